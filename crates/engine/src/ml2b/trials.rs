//! What the forecasts track needs of a task in order to grade an idea on it.

use api::Labels;
use api::forecasts::Trial;
use api::ml2b::TaskSummary;

use crate::queue::{Kind, Work};
use crate::{Engine, Error, Result, Viewer};

impl Engine {
    /// The ids of the task and of its current version. `name` is `SUITE/TASK`.
    pub(crate) async fn task_for_idea(&self, viewer: &Viewer, name: &str) -> Result<(i64, i64, TaskSummary)> {
        let (suite, task) = name
            .split_once('/')
            .ok_or(Error::invalid("code needs a task of this site, as SUITE/TASK, such as starter/credit-risk"))?;
        let task = self.stored_task(viewer, suite, task).await?;
        Ok((task.id, task.version_id, task.summary))
    }

    /// One for each seed.
    pub(crate) async fn work_of(&self, trial: &Trial) -> Result<(Vec<Work>, Labels)> {
        let rules = self.spec(trial.version).await?.rules;
        let work = |seed: u8| Work::new(trial.version, &rules.conditions, Kind::Code, trial.code.clone(), seed.into());
        Ok(((1..=trial.seeds).map(work).collect(), rules.labels))
    }
}
