//! Boards and breakdowns, computed once for each revision of a suite.

use std::collections::HashSet;
use std::sync::Arc;

use api::Origin;
use api::mtm::{Breakdown, Leaderboard, View};
use tracks::mtm::board::{IMPORTED_SUFFIX, Results};

use super::banks::Suite;
use crate::views::Views;
use crate::{Action, Engine, Result, Viewer, blocking};

pub(super) struct Counted {
    revision: i64,
    pub results: Results,
    boards: Views<View, Leaderboard>,
    breakdowns: Views<(View, bool), Breakdown>,
}

impl Engine {
    pub async fn mtm_board(&self, view: &View) -> Result<Arc<Leaderboard>> {
        let counted = self.mtm_counted(&self.mtm_suite(view.suite.as_deref()).await?).await?;
        let (view, own) = (View { suite: None, metric: None, system: None, ..view.clone() }, counted.clone());
        counted.boards.get(view, move |view| own.results.board(view)).await
    }

    /// A member could read single verdicts from the cells of their own file, so a sealed bank leaves theirs out.
    pub async fn mtm_breakdown(&self, viewer: &Viewer, view: &View) -> Result<Arc<Breakdown>> {
        let suite = self.mtm_suite(view.suite.as_deref()).await?;
        let (counted, with_members) = (self.mtm_counted(&suite).await?, viewer.may(Action::SeeVerdicts(suite.labels)));
        let (key, own) = ((View { suite: None, ..view.clone() }, with_members), counted.clone());
        counted.breakdowns.get(key, move |(view, with_members)| own.results.breakdown(view, *with_members)).await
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
