//! Turns an upload into runs.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use api::{Destination, Language, Submission};
use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use tracks::ml2b::layout::{self, Slot};
use tracks::ml2b::solutions::Reference;

use super::catalog::{StoredTask, SuiteRow};
use crate::blobs::hash;
use crate::db::{now, reserve_ids};
use crate::queue::{self, Kind, Priority, Work};
use crate::systems::{self, Submitter};
use crate::uploads::{self, File, Unpacked};
use crate::{Action, Engine, Error, Result, Viewer, blocking};

const PARALLEL_WRITES: usize = 16;

struct NewRun {
    work: Work,
    language: Language,
    repeat: i64,
}

/// Each file's task, language and repeat, or why the upload is refused.
pub(super) fn place(
    suite: &SuiteRow,
    tasks: &[StoredTask],
    upload: &Unpacked,
    task: Option<&str>,
    language: Option<&str>,
) -> Result<Vec<Slot>> {
    let layout = layout::Suite {
        tasks: tasks.iter().map(|task| (&*task.summary.name, &*task.summary.languages)).collect(),
        repeats: suite.repeats,
    };
    let paths: Vec<&str> = upload.files.iter().map(|(_, file)| file.path.as_str()).collect();
    let slots = layout::place(&layout, &paths, task, language).map_err(Error::Invalid)?;
    match slots
        .iter()
        .find(|slot| upload.files[slot.file].0 == Kind::Predictions && tasks[slot.task].spec.rules.id_column.is_none())
    {
        Some(slot) => Err(Error::invalid(format!(
            "{}: {} takes code, not a predictions file",
            paths[slot.file], tasks[slot.task].summary.name
        ))),
        None => Ok(slots),
    }
}

impl Engine {
    /// Stores all of an upload or none of it.
    pub async fn submit(&self, viewer: &Viewer, to: &Destination, files: Vec<File>) -> Result<Submission> {
        viewer.require(Action::Participate)?;
        let submitter = Submitter::Viewer(viewer);
        systems::check(&mut *self.db.acquire().await?, submitter, &to.system).await?;
        let suite = self.suite_row(&to.suite).await?;
        let tasks = self.stored_tasks(&suite).await?;
        let upload = blocking(move || uploads::unpack(files)).await??;
        let slots = place(&suite, &tasks, &upload, to.task.as_deref(), to.language.as_deref())?;
        let keys: Vec<String> = upload.files.iter().map(|(_, file)| hash(&file.bytes)).collect();
        self.put_all(keys.iter().cloned().zip(upload.files.iter().map(|(_, file)| file.bytes.clone())).collect())
            .await?;
        let run = |&Slot { task, language, repeat, file }: &Slot| NewRun {
            work: Work::new(tasks[task].version_id, upload.files[file].0, keys[file].clone(), repeat),
            language,
            repeat,
        };
        let id = self.record(submitter, &to.system, &suite, slots.iter().map(run).collect(), &upload.ignored).await?;
        self.submission(viewer, id, Duration::ZERO).await
    }

    /// Queues a reference system on every cell where its current code has not been submitted.
    pub(super) async fn submit_reference(&self, suite: &str, reference: Reference) -> Result<()> {
        let suite = self.suite_row(suite).await?;
        let earlier: Vec<(i64, String, i64, String)> = sqlx::query_as(
            "SELECT r.version_id, r.language, r.repeat, j.work FROM systems s JOIN runs r ON r.system_id = s.id JOIN jobs j ON j.id = r.job_id
             WHERE s.name_key = $1 AND j.status <> 'error' ORDER BY r.id",
        )
        .bind(reference.name())
        .fetch_all(&self.db)
        .await?;
        let latest: HashMap<_, _> =
            earlier.into_iter().map(|(version, language, repeat, work)| ((version, language, repeat), work)).collect();
        let (mut files, mut runs) = (BTreeMap::new(), Vec::new());
        for task in self.stored_tasks(&suite).await? {
            for statement in self.statements(task.id).await? {
                let (code, language) = (reference.solution(&task.spec.rules, &statement), statement.language);
                let key = hash(code.as_bytes());
                let run = |repeat| NewRun {
                    work: Work::new(task.version_id, Kind::Code, key.clone(), repeat),
                    language,
                    repeat,
                };
                let cell: Vec<NewRun> = (1..=suite.repeats).map(run).collect();
                if cell.iter().any(|run| {
                    latest.get(&(task.version_id, language.code().into(), run.repeat)) != Some(&run.work.key())
                }) {
                    runs.extend(cell);
                    files.insert(key, code.into());
                }
            }
        }
        if !runs.is_empty() {
            self.put_all(files).await?;
            self.record(Submitter::Site, reference.name(), &suite, runs, &[]).await?;
        }
        Ok(())
    }

    async fn put_all(&self, files: BTreeMap<String, Bytes>) -> Result<()> {
        stream::iter(files.into_values())
            .map(|bytes| self.blobs.put(bytes))
            .buffer_unordered(PARALLEL_WRITES)
            .map_ok(drop)
            .try_collect()
            .await
    }

    async fn record(
        &self,
        submitter: Submitter<'_>,
        system: &str,
        suite: &SuiteRow,
        runs: Vec<NewRun>,
        ignored: &[String],
    ) -> Result<i64> {
        let mut transaction = self.db.begin().await?;
        let id = reserve_ids(&mut transaction, "submissions", 1).await?;
        sqlx::query("UPDATE suites SET revision = revision + 1 WHERE id = $1")
            .bind(suite.id)
            .execute(&mut *transaction)
            .await?;
        let system = systems::claim(&mut transaction, submitter, system).await?;
        sqlx::query(
            "INSERT INTO submissions (id, suite_id, system_id, ignored, created_at) VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(id)
        .bind(suite.id)
        .bind(system)
        .bind(serde_json::to_string(ignored)?)
        .bind(now())
        .execute(&mut *transaction)
        .await?;
        let priority = if matches!(submitter, Submitter::Site) { Priority::Reference } else { Priority::Submission };
        let first = reserve_ids(&mut transaction, "runs", runs.len()).await?;
        for (run, run_id) in runs.iter().zip(first..) {
            // A job takes the id of the run that first asked for it.
            let job = queue::enqueue(&mut transaction, &run.work, priority, run_id).await?;
            sqlx::query("INSERT INTO runs (id, submission_id, system_id, version_id, language, repeat, job_id) VALUES ($1, $2, $3, $4, $5, $6, $7)")
                .bind(run_id)
                .bind(id)
                .bind(system)
                .bind(run.work.version)
                .bind(run.language.code())
                .bind(run.repeat)
                .bind(job)
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        self.changes.send_replace(());
        Ok(id)
    }
}
