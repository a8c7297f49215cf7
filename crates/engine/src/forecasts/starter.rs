//! Fills the starter study. Each step is skipped if it is done, so a restart goes on from where it stopped.

use std::time::Duration;

use api::forecasts::{Idea, NewIdea, Stage, StudySettings};
use tracks::forecasts::starter::{self, ROOT, SEEDS, TASKS};

use super::studies;
use crate::{Engine, Result, STARTER, Viewer};

const SITE: &Viewer = &Viewer::Operator;

impl Engine {
    /// Queues the solutions that its ideas build on, and gives their ids.
    async fn begin_starter_study(&self) -> Result<Vec<i64>> {
        if self.find_study(SITE, STARTER).await?.is_none() {
            let settings = StudySettings { name: STARTER.into(), private: Some(false), ..StudySettings::default() };
            let mut transaction = self.begin_entry(SITE, 0).await?;
            studies::begin(&mut transaction, SITE, &settings).await?;
            transaction.commit().await?;
        }
        let mut roots = Vec::new();
        for task in TASKS {
            let (description, task) = (format!("A small random forest on {task}"), Some(format!("{STARTER}/{task}")));
            roots.push(
                self.starter_idea(NewIdea {
                    description,
                    task,
                    code: Some(ROOT.into()),
                    seeds: Some(SEEDS),
                    ..NewIdea::default()
                })
                .await?
                .id,
            );
        }
        Ok(roots)
    }

    /// Returns once each idea is forecast, and closed unless it is left for members.
    pub(crate) async fn fill_starter_study(&self) -> Result<()> {
        for root in self.begin_starter_study().await? {
            while self.idea(SITE, root, None).await?.waiting > 0 {
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
            for (description, code, stays_open) in starter::ideas() {
                let new = NewIdea {
                    description: description.into(),
                    parent: Some(root),
                    code: Some(code),
                    ..NewIdea::default()
                };
                let idea = self.starter_idea(new).await?;
                let is_due = |model: &_| {
                    idea.stage == Stage::Open && idea.forecasts.iter().all(|own| own.forecast.model != *model)
                };
                for forecast in starter::forecasts(&idea.proposal).into_iter().filter(|own| is_due(&own.model)) {
                    self.seal_forecast(SITE, idea.id, forecast).await?;
                }
                if !stays_open && idea.stage == Stage::Open {
                    self.close_idea(SITE, idea.id).await?;
                }
            }
        }
        Ok(())
    }

    async fn starter_idea(&self, new: NewIdea) -> Result<Idea> {
        let study = self.loaded(&self.study_row(SITE, Some(STARTER)).await?).await?;
        match study
            .ideas
            .all
            .values()
            .find(|own| own.proposal.description == new.description && own.proposal.parent == new.parent)
        {
            Some(idea) => Ok(Idea::clone(idea)),
            None => Ok(self
                .add_idea(SITE, NewIdea { study: Some(STARTER.into()), writer: Some("Sealbench".into()), ..new })
                .await?
                .idea),
        }
    }
}
