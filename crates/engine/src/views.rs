//! Keeps the views of one revision of a board.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use tokio::sync::{Mutex, OnceCell};

use crate::{Error, Result, blocking};

const MAX_VIEWS: usize = 64;

/// A view that is being computed holds up only those who ask for the same.
pub struct Views<Query, View>(Mutex<HashMap<Query, Arc<OnceCell<Arc<View>>>>>);

impl<Query, View> Default for Views<Query, View> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Query: Clone + Default + Eq + Hash + Send + 'static, View: Send + Sync + 'static> Views<Query, View> {
    /// `compute` fails by naming what the query asks for in vain.
    pub async fn get(
        &self,
        query: Query,
        compute: impl FnOnce(&Query) -> Result<View, String> + Send + 'static,
    ) -> Result<Arc<View>> {
        let slot = {
            let mut views = self.0.lock().await;
            if views.len() >= MAX_VIEWS {
                views.retain(|query, _| *query == Query::default());
            }
            views.entry(query.clone()).or_default().clone()
        };
        let compute = async || Ok(Arc::new(blocking(move || compute(&query)).await?.map_err(Error::not_found)?));
        slot.get_or_try_init(compute).await.cloned()
    }
}
