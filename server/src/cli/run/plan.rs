//! What is left to do, and the solutions that wait for the rest of their cell.
//! The site is the record of what is done, so a run can be resumed from anywhere.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use agent::ml2b::Solution;
use anyhow::{Context, Result, bail, ensure};
use api::ml2b::{Statement, Suite, Task};
use api::{Language, RunQuery, Status, TRANSCRIPT_SUFFIX, Transcript};
use engine::uploads::File;

use super::Run;
use super::options::Loop;
use crate::cli::site::Site;

/// Leaves room for JSON's escapes within an upload's limit.
const MAX_TRANSCRIPT_TEXT_BYTES: usize = 4 << 20;

pub struct Plan {
    /// Each task in each language that the system has not answered.
    pub cells: Vec<Task>,
    pub done: usize,
    pub repeats: usize,
}

impl Plan {
    pub async fn make(site: &Site, options: &Run, system: &str) -> Result<Self> {
        let Suite { name: suite, repeats, tasks, languages } = site.suite(&options.suite).await?;
        let names = || tasks.iter().map(|task| &*task.name).collect::<Vec<_>>().join(", ");
        for wanted in &options.task {
            ensure!(
                tasks.iter().any(|task| task.name == *wanted),
                "there is no task {wanted:?}; the suite has: {}",
                names()
            );
        }
        if let Some(absent) = options.language.iter().find(|wanted| !languages.contains(wanted)) {
            bail!("{suite} has no statement in {}", absent.name());
        }
        let needs_data = options.model.agent == Loop::React || options.container.container.is_some();
        let answered = answered(site, &suite, system).await?;
        let (mut cells, mut done) = (Vec::new(), 0);
        for task in tasks.iter().filter(|task| options.task.is_empty() || options.task.contains(&task.name)) {
            ensure!(
                task.folds == 1 || !needs_data,
                "{} is cross-validated, so its data is secret and only a single shot can answer it",
                task.name
            );
            for &language in
                task.languages.iter().filter(|own| options.language.is_empty() || options.language.contains(own))
            {
                match answered.get(&(task.name.clone(), task.version, language)) {
                    Some(latest)
                        if latest.len() as i64 == repeats
                            && latest.iter().all(|status| !matches!(status, Status::Error | Status::Cancelled)) =>
                    {
                        done += 1
                    }
                    _ => cells.push(site.task(&suite, &task.name, Some(language)).await?),
                }
            }
        }
        ensure!(cells.len() + done > 0, "none of those tasks has a statement in those languages");
        Ok(Self { cells, done, repeats: repeats as usize })
    }
}

/// For each task version and language, the states of its latest submission's runs, unless the statement has changed since.
pub async fn answered(site: &Site, suite: &str, system: &str) -> Result<HashMap<(String, i64, Language), Vec<Status>>> {
    let mut query = RunQuery { suite: Some(suite.into()), system: Some(system.into()), ..RunQuery::default() };
    let mut cells = HashMap::new();
    loop {
        let page = site.runs(&query).await?;
        for run in page.runs.into_iter().filter(|run| !run.statement_changed) {
            let (latest, states) =
                cells.entry((run.task, run.task_version, run.language)).or_insert((run.submission, Vec::new()));
            states.extend((*latest == run.submission).then_some(run.status));
        }
        query.before = page.next;
        if page.next.is_none() {
            return Ok(cells.into_iter().map(|(cell, (_, states))| (cell, states)).collect());
        }
    }
}

/// One repeat's solution. A cell is submitted whole, or else its missing repeats would count as failed.
/// A draft is kept until it is graded, so that a fault of the site does not cost a new one.
pub struct Draft {
    file: PathBuf,
    /// Its place in an upload, without an extension.
    stem: String,
}

impl Draft {
    /// `maker` describes all that decides a solution but the task.
    pub fn new(folder: &std::path::Path, maker: &str, task: &Task, repeat: usize) -> Self {
        let stem = format!("{}/{}/{repeat}", task.summary.name, task.statement.language.code());
        let read = Statement { validated: false, ..task.statement.clone() };
        let key = blake3::hash(format!("{maker} {} {} {stem} {read:?}", task.suite, task.summary.version).as_bytes());
        Self { file: folder.join(format!("{key}.json")), stem }
    }

    pub fn exists(&self) -> bool {
        self.file.exists()
    }

    /// Cut to what an upload takes.
    pub fn save(&self, Solution { mut code, mut transcript }: Solution) -> Result<()> {
        let share = MAX_TRANSCRIPT_TEXT_BYTES / transcript.messages.len().max(1);
        let texts = transcript.messages.iter_mut().map(|message| (&mut message.content, share));
        texts
            .chain([(&mut code, pycheck::MAX_BYTES)])
            .for_each(|(text, most)| text.truncate(text.floor_char_boundary(most)));
        let folder = self.file.parent().context("a draft has a folder")?;
        fs::create_dir_all(folder)?;
        let unfinished = tempfile::NamedTempFile::new_in(folder)?;
        fs::write(&unfinished, serde_json::to_vec(&(code, transcript))?)?;
        unfinished.as_file().sync_all()?;
        Ok(unfinished.persist(&self.file).map(drop)?)
    }

    pub fn files(&self) -> Result<[File; 2]> {
        let (code, transcript): (String, Transcript) = serde_json::from_slice(&fs::read(&self.file)?)?;
        let file = |ending: &str, bytes: Vec<u8>| File { path: format!("{}{ending}", self.stem), bytes: bytes.into() };
        Ok([file(".py", code.into()), file(TRANSCRIPT_SUFFIX, serde_json::to_vec(&transcript)?)])
    }

    pub fn discard(self) {
        fs::remove_file(self.file).ok();
    }
}
