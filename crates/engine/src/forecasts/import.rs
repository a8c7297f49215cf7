//! Imports a study whose forecasts were made elsewhere. They stay out of the log, which could not vouch for them.

use api::forecasts::StudyImport;
use tracks::forecasts::authors::Files;

use super::studies;
use crate::uploads::File;
use crate::{Action, Engine, Error, Result, Viewer, blocking};

impl Engine {
    /// Rows join those of earlier imports, and replace the ones with the same ids.
    pub async fn import_forecasts(&self, viewer: &Viewer, suite: &str, files: Vec<File>) -> Result<StudyImport> {
        viewer.require(Action::Administer)?;
        crate::check_suite_name(suite)?;
        let before = self.find_study(viewer, suite).await?;
        let stored = match before.as_ref().map(|study| &study.imported) {
            Some(Some(key)) => self.blobs.get(key).await?,
            Some(None) => {
                return Err(Error::Conflict(format!("{suite} is sealed here; import into a study of its own")));
            }
            None => serde_json::to_vec(&Files::default())?.into(),
        };
        let read = move || {
            let mut all: Files = serde_json::from_slice(&stored)?;
            files.iter().try_for_each(|file| {
                all.add(&file.bytes).map_err(|reason| Error::Invalid(format!("{}: {reason}", file.path)))
            })?;
            Ok::<_, Error>((serde_json::to_vec(&all)?, all.study()))
        };
        let (json, (ideas, skipped)) = blocking(read).await??;
        if ideas.all.is_empty() {
            return Err(Error::invalid(format!("{suite} has no ideas yet; import ideas.jsonl too")));
        }
        let key = self.blobs.put(json.into()).await?;
        let mut transaction = self.begin_entry(viewer, 0).await?;
        let (id, earlier) = match before {
            Some(study) => (study.id, study.imported),
            None => (studies::insert(&mut transaction, viewer, suite, false).await?, None),
        };
        let update = sqlx::query("UPDATE studies SET imported = $1 WHERE id = $2 AND COALESCE(imported, '') = $3");
        if update.bind(key).bind(id).bind(earlier.unwrap_or_default()).execute(&mut *transaction).await?.rows_affected()
            == 0
        {
            return Err(Error::Conflict("another import has just changed this study; try again".into()));
        }
        transaction.commit().await?;
        let forecasts = ideas.all.values().map(|idea| idea.forecasts.len()).sum();
        Ok(StudyImport { suite: suite.into(), ideas: ideas.all.len(), forecasts, pairs: ideas.pairs.len(), skipped })
    }
}
