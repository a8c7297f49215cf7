//! Turns an upload, a reference system or an earlier version's submissions into runs.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use api::Labels;
use api::ml2b::{Conditions, Regraded};
use api::{Destination, Submission};
use futures::{StreamExt, TryStreamExt, stream};
use tracks::ml2b::layout::{self, Slot};
use tracks::ml2b::solutions::Reference;

use super::catalog::{StoredTask, SuiteRow};
use crate::db::language;
use crate::queue::{Kind, Work};
use crate::runs::{NewRun, NewSubmission};
use crate::systems::Submitter;
use crate::uploads::{self, Received, Unpacked, Upload};
use crate::{Action, Engine, Error, Result, Viewer};

const PARALLEL_WRITES: usize = 8;

/// A run's system, language, repeat, kind, file, transcript and statement's revision.
type Earlier = (String, String, i64, String, String, Option<String>, Option<i64>);

/// Each file's task, language and repeat, or why the upload is refused.
pub(super) fn place(
    suite: &SuiteRow,
    tasks: &[StoredTask],
    upload: &mut Unpacked,
    task: Option<&str>,
    language: Option<&str>,
) -> Result<Vec<Slot>> {
    let paths: Vec<&str> = upload.files.iter().map(|file| file.path.as_str()).collect();
    if let Some(outputs) = layout::agent_outputs(&paths, &upload.ignored) {
        let nothing = upload.files[0].emptied();
        let mut files: Vec<_> = upload.files.drain(..).map(Some).collect();
        let take = |(path, file): (String, Option<usize>)| Received {
            path,
            ..file.and_then(|file| files[file].take()).unwrap_or_else(|| nothing.emptied())
        };
        upload.files = outputs.into_iter().map(take).collect();
        upload.ignored.extend(files.into_iter().flatten().map(|file| file.path));
    }
    let takes_files = |task: &StoredTask| task.spec.rules.id_column.is_some();
    if upload.files.iter().any(|file| file.kind == Kind::Code) {
        // Beside code, a table is data or results unless it is named for a task that takes one.
        let is_meant = |file: &Received| {
            tasks.iter().any(|task| takes_files(task) && file.path.replace('_', "-").contains(&task.summary.name))
        };
        upload.ignored.extend(
            upload.files.extract_if(.., |file| file.kind == Kind::Predictions && !is_meant(file)).map(|file| file.path),
        );
    }
    let layout = layout::Suite {
        tasks: tasks.iter().map(|task| (&*task.summary.name, &*task.summary.languages)).collect(),
        repeats: suite.repeats,
    };
    let paths: Vec<&str> = upload.files.iter().map(|file| file.path.as_str()).collect();
    let slots = layout::place(&layout, &paths, task, language).map_err(Error::Invalid)?;
    match slots.iter().find(|slot| upload.files[slot.file].kind == Kind::Predictions && !takes_files(&tasks[slot.task]))
    {
        Some(slot) => Err(Error::invalid(format!(
            "{}: {} takes code, not a predictions file",
            paths[slot.file], tasks[slot.task].summary.name
        ))),
        None if slots.is_empty() => Err(Error::invalid("the suite has no task for this upload")),
        None => Ok(slots),
    }
}

impl StoredTask {
    fn work(&self, kind: Kind, file: &str, repeat: i64) -> Work {
        Work::new(self.version_id, &self.spec.rules.conditions, kind, file.into(), repeat)
    }
}

impl Engine {
    /// Stores all of an upload or none of it. Sent again, it gives the same submission.
    pub async fn submit(&self, viewer: &Viewer, to: &Destination, upload: Upload) -> Result<Submission> {
        self.check_system(viewer, &to.system).await?;
        let suite = self.suite_row(&to.suite).await?;
        let (tasks, mut upload) = (self.stored_tasks(viewer, &suite).await?, uploads::unpack(upload).await?);
        let slots = place(&suite, &tasks, &mut upload, to.task.as_deref(), to.language.as_deref())?;
        let revisions = self.revisions(suite.id).await?;
        let run = |&Slot { task, language, repeat, file }: &Slot| {
            let transcript = upload.files[file].transcript.as_ref().map(|(hash, _)| hash.clone());
            let (current, read) = (
                revisions.get(&(tasks[task].id, language)),
                transcript.as_ref().and_then(|hash| upload.revisions.get(hash)),
            );
            let revision = current.map(|&current| read.map_or(current, |&read| read.clamp(1, current)));
            NewRun {
                work: tasks[task].work(upload.files[file].kind, &upload.files[file].hash, repeat),
                language,
                repeat,
                transcript,
                revision,
            }
        };
        let sealed = tasks
            .iter()
            .filter(|task| task.summary.labels == Labels::Sealed)
            .map(|task| (task.version_id, task.summary.name.clone()));
        let allowance = self.allowance(viewer, sealed.collect()).await?;
        let submission = NewSubmission {
            ignored: upload.ignored,
            bytes: upload.size.max(1),
            allowance,
            ..NewSubmission::new(Submitter::Viewer(viewer), &to.system, suite.id, slots.iter().map(run).collect())
        };
        // Also before the files are stored, so that refused uploads cannot fill the disk.
        submission.check_quotas(&mut *self.db.acquire().await?).await?;
        let distinct: HashMap<_, _> = upload
            .files
            .into_iter()
            .flat_map(|file| file.transcript.into_iter().chain([(file.hash, file.content)]))
            .collect();
        let store = async |(hash, content): (String, _)| self.blobs.put_stream(&hash, content).await;
        stream::iter(distinct).map(store).buffer_unordered(PARALLEL_WRITES).try_collect::<()>().await?;
        self.submission(viewer, self.record(submission).await?, Duration::ZERO).await
    }

    /// Queues a reference system on every cell where its current code has not been submitted.
    pub(super) async fn submit_reference(&self, suite: &str, reference: Reference) -> Result<()> {
        let suite = self.suite_row(suite).await?;
        let earlier: Vec<(i64, String, i64, String, Option<i64>)> = sqlx::query_as(
            "SELECT r.version_id, r.language, r.repeat, j.work, r.revision
             FROM systems s JOIN runs r ON r.system_id = s.id JOIN jobs j ON j.id = r.job_id
             WHERE s.name_key = $1 AND j.status <> 'error' ORDER BY r.id",
        )
        .bind(reference.name())
        .fetch_all(&self.db)
        .await?;
        let latest: HashMap<_, _> = earlier
            .into_iter()
            .map(|(version, language, repeat, work, read)| ((version, language, repeat), (work, read)))
            .collect();
        let mut runs = Vec::new();
        for task in self.stored_tasks(&Viewer::Operator, &suite).await? {
            // With a runtime of its own and no GPU, a baseline never waits for the task's.
            let conditions = Conditions {
                gpu: false,
                docker: false,
                runtime: reference.runtime().into(),
                ..task.spec.rules.conditions.clone()
            };
            for statement in self.statements(task.id).await? {
                let Some(code) = reference.solution(&task.spec.rules, &statement) else { continue };
                let (file, language) = (self.blobs.put(code.into()).await?, statement.language);
                let run = |repeat| NewRun {
                    work: Work::new(task.version_id, &conditions, Kind::Code, file.clone(), repeat),
                    language,
                    repeat,
                    transcript: None,
                    revision: (reference == Reference::KeywordAgent).then_some(statement.revision),
                };
                let cell: Vec<NewRun> = (1..=suite.repeats).map(run).collect();
                if cell.iter().any(|run| {
                    latest.get(&(task.version_id, language.code().into(), run.repeat))
                        != Some(&(run.work.key.clone(), run.revision))
                }) {
                    runs.extend(cell);
                }
            }
        }
        if !runs.is_empty() {
            self.record(NewSubmission::new(Submitter::Site, reference.name(), suite.id, runs)).await?;
        }
        Ok(())
    }

    /// Submits again, on a task's current version, each system's latest files from earlier ones. It costs no quota.
    pub async fn regrade(&self, viewer: &Viewer, suite: &str, task: &str) -> Result<Regraded> {
        viewer.require(Action::Administer)?;
        let (task, suite) = (self.stored_task(viewer, suite, task).await?, self.suite_row(suite).await?);
        let latest: Vec<Earlier> = sqlx::query_as(
            "SELECT s.name, r.language, r.repeat, j.kind, j.file, r.transcript, r.revision
             FROM runs r JOIN jobs j ON j.id = r.job_id JOIN systems s ON s.id = r.system_id
             JOIN task_versions v ON v.id = r.version_id
             JOIN (SELECT o.system_id, o.language, MAX(o.submission_id) AS id
             FROM runs o JOIN task_versions ov ON ov.id = o.version_id
                   WHERE ov.task_id = $1 AND o.cancelled = 0 GROUP BY o.system_id, o.language) latest
                 ON latest.system_id = r.system_id AND latest.language = r.language AND latest.id = r.submission_id
             WHERE v.task_id = $1 AND r.version_id <> $2 AND r.cancelled = 0 AND s.is_reference = 0 ORDER BY r.id",
        )
        .bind(task.id)
        .bind(task.version_id)
        .fetch_all(&self.db)
        .await?;
        let (regraded, mut by_system) = (Regraded { runs: latest.len() }, BTreeMap::<_, Vec<_>>::new());
        for (system, code, repeat, kind, file, transcript, revision) in latest {
            by_system.entry(system).or_default().push(NewRun {
                work: task.work(kind.parse()?, &file, repeat),
                language: language(&code)?,
                repeat,
                transcript,
                revision,
            });
        }
        for (system, runs) in by_system {
            self.record(NewSubmission::new(Submitter::Site, &system, suite.id, runs)).await?;
        }
        Ok(regraded)
    }
}
