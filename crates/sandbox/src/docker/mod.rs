//! The Docker back end, which also works where bubblewrap cannot.

pub(crate) mod agents;
mod container;
mod image;

use std::collections::HashMap;

use anyhow::{Context, Result};
use async_trait::async_trait;
use bollard::query_parameters::ListContainersOptions;

use crate::backend::{Backend, Launcher};
use crate::owner::Owner;
use crate::{Recipe, Report, Settings};

const OWNER_LABEL: &str = "sealbench.owner";
const FAMILY_LABEL: &str = "sealbench.family";

pub(crate) struct Docker {
    client: bollard::Docker,
    base: String,
    labels: HashMap<String, String>,
}

impl Docker {
    /// At `DOCKER_HOST`, or the usual socket.
    pub async fn connect(settings: &Settings, owner: &Owner) -> Result<Self> {
        let client = async { bollard::Docker::connect_with_defaults()?.negotiate_version().await }
            .await
            .context("no Docker engine answers")?;
        let labels = [(OWNER_LABEL.into(), owner.name.clone()), (FAMILY_LABEL.into(), owner.family.clone())];
        Ok(Self { client, base: settings.docker_base.clone(), labels: labels.into() })
    }
}

#[async_trait]
impl Backend for Docker {
    async fn install(&self, recipe: &Recipe, report: &Report) -> Result<Box<dyn Launcher>> {
        let id = image::provide(&self.client, &self.base, recipe, report).await?;
        Ok(Box::new(container::Image { client: self.client.clone(), id, labels: self.labels.clone() }))
    }

    async fn lacks_base(&self) -> bool {
        image::inspect(&self.client, &self.base).await.is_err()
    }

    async fn sweep(&self, is_gone: &(dyn for<'a> Fn(&'a str) -> bool + Sync)) -> Result<()> {
        let filters = HashMap::from([("label".into(), vec![format!("{FAMILY_LABEL}={}", self.labels[FAMILY_LABEL])])]);
        let listed = self
            .client
            .list_containers(Some(ListContainersOptions { all: true, filters: Some(filters), ..Default::default() }))
            .await?;
        for found in listed.iter().filter(|found| {
            found.labels.as_ref().and_then(|labels| labels.get(OWNER_LABEL)).is_some_and(|owner| is_gone(owner))
        }) {
            container::remove(&self.client, found.id.as_deref().unwrap_or_default()).await?;
        }
        Ok(())
    }
}
