//! Boards and breakdowns, computed once for each revision of a suite.

use std::collections::HashSet;
use std::sync::Arc;

use api::Origin;
use api::mtm::{Breakdown, Leaderboard, View};
use tracks::mtm::board::{IMPORTED_SUFFIX, Results};

use super::banks::Suite;
use crate::views::Views;
use crate::{Engine, Result, blocking};

pub(super) struct Counted {
    revision: i64,
    pub results: Results,
    boards: Views<View, Leaderboard>,
    breakdowns: Views<View, Breakdown>,
}

impl Engine {
    pub async fn mtm_board(&self, view: &View) -> Result<Arc<Leaderboard>> {
        let counted = self.mtm_counted(&self.mtm_suite(view.suite.as_deref()).await?).await?;
        let (view, own) = (View { suite: None, metric: None, system: None, ..view.clone() }, counted.clone());
        counted.boards.get(view, move |view| own.results.board(view)).await
    }

    pub async fn mtm_breakdown(&self, view: &View) -> Result<Arc<Breakdown>> {
        let counted = self.mtm_counted(&self.mtm_suite(view.suite.as_deref()).await?).await?;
        let own = counted.clone();
        counted.breakdowns.get(View { suite: None, ..view.clone() }, move |view| own.results.breakdown(view)).await
    }

    pub(super) async fn mtm_counted(&self, suite: &Suite) -> Result<Arc<Counted>> {
        let mut cache = self.mtm.boards.lock().await;
        if let Some(counted) = cache.get(&suite.id).filter(|counted| counted.revision >= suite.revision) {
            return Ok(counted.clone());
        }
        let (judging, mut systems) = (self.count_judging(suite).await?, self.scored_systems(suite, None).await?);
        let graded = systems.iter().filter(|system| system.origin == Origin::Graded);
        let graded: HashSet<String> = graded.map(|system| system.name.to_lowercase()).collect();
        for system in systems
            .iter_mut()
            .filter(|system| system.origin == Origin::Imported && graded.contains(&system.name.to_lowercase()))
        {
            system.name += IMPORTED_SUFFIX;
        }
        let (summary, scorer) = (suite.summary(), suite.scorer.clone());
        let results = blocking(move || Results::new(summary, scorer, systems, judging)).await?;
        let counted = Arc::new(Counted {
            revision: suite.revision,
            results,
            boards: Views::default(),
            breakdowns: Views::default(),
        });
        cache.insert(suite.id, counted.clone());
        Ok(counted)
    }
}
