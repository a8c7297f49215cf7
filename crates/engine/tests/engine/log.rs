use std::collections::BTreeSet;

use api::Role;
use api::log::Range;
use engine::{Error, Viewer};
use futures::future::join_all;
use ledger::Audit;

use crate::Site;
use crate::forecasts::{guess, idea};

on_both_databases!(forecasts_that_race_a_close_leave_a_consistent_log, edited_rows_are_caught);

impl Site {
    /// As a reader would.
    pub async fn audit(&self, kept: Option<&str>) -> Result<(), String> {
        let head = self.engine.log_head().await.unwrap();
        let mut audit = Audit::new(&head.key, &head, kept)?;
        self.engine
            .log_entries(&Viewer::Reader, Range::default())
            .await
            .unwrap()
            .iter()
            .try_for_each(|entry| audit.add(entry))?;
        audit.finish().map(drop)
    }
}

async fn forecasts_that_race_a_close_leave_a_consistent_log(site: Site) {
    let (owner, member) = (site.user("owner", Role::Member).await, site.user("member", Role::Member).await);
    site.open_study(&owner).await;
    let id = site.engine.add_idea(&owner, idea("race")).await.unwrap().idea.id;
    let kept = site.engine.log_head().await.unwrap().checkpoint;
    // A second engine has connections of its own, as another process would.
    let engines = [site.engine.clone(), engine::Engine::open(site.config.clone()).await.unwrap()];
    let forecast = |place: usize| {
        let (engine, member) = (engines[place % 2].clone(), member.clone());
        tokio::spawn(async move { engine.forecast(&member, id, guess(place as f64)).await })
    };
    let (mut racing, closer) =
        (Vec::from_iter((0..200).map(forecast)), engine::Engine::open(site.config.clone()).await.unwrap());
    let first = racing.remove(0).await;
    let (closed, again, rest) =
        tokio::join!(closer.close_idea(&owner, id), closer.close_idea(&owner, id), join_all(racing));
    let accepted = rest.into_iter().chain([first]).filter_map(|sent| match sent.unwrap() {
        Err(Error::Conflict(_)) => None,
        stamp => Some(stamp.unwrap().entry),
    });
    let (accepted, idea) = (BTreeSet::from_iter(accepted), closed.and(again).unwrap().idea);
    let close = idea.closed.unwrap().entry;
    assert_eq!(accepted, BTreeSet::from_iter(id + 1..close), "each forecast that was accepted precedes the close");
    assert_eq!((idea.forecasts.len(), site.engine.log_head().await.unwrap().size), (accepted.len(), close + 1));
    assert_eq!(site.audit(Some(&kept)).await, Ok(()));
}

async fn edited_rows_are_caught(site: Site) {
    site.open_study(&Viewer::Operator).await;
    let added = api::forecasts::NewIdea { predict: Some(0.625), close: true, ..idea("edit") };
    site.engine.add_idea(&Viewer::Operator, added).await.unwrap();
    site.sql("UPDATE log_entries SET statement = REPLACE(statement, '0.625', '0.75')").await;
    assert_eq!(site.audit(None).await.unwrap_err(), "entry 2 is not the statement that was sealed");
    site.sql("UPDATE log_entries SET study_id = NULL WHERE kind = 'close'").await;
    assert_eq!(
        site.engine.log_discrepancies(&Viewer::Operator).await.unwrap(),
        [2, 3].map(|entry| format!("the row of entry {entry} has been edited"))
    );
}
