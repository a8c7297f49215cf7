//! What is left to do, and the solutions that wait for the rest of their cell.
//! The site is the record of what is done, so a run can be resumed from anywhere.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use agent::ml2b::Solution;
use anyhow::{Context, Result, ensure};
use api::ml2b::{Suite, Task};
use api::{Language, RunQuery, Status, TRANSCRIPT_SUFFIX, Transcript};
use engine::uploads::File;

use super::Run;
use crate::cli::site::Site;

pub struct Plan {
    /// Each task in each language that the system has not answered.
    pub cells: Vec<Task>,
    pub done: usize,
    pub repeats: usize,
}

impl Plan {
    pub async fn make(site: &Site, options: &Run, system: &str) -> Result<Self> {
        let Suite { name: suite, repeats, tasks, .. } = site.suite(&options.suite).await?;
        let names = || tasks.iter().map(|task| &*task.name).collect::<Vec<_>>().join(", ");
        for wanted in &options.task {
            ensure!(
                tasks.iter().any(|task| task.name == *wanted),
                "there is no task {wanted:?}; the suite has: {}",
                names()
            );
        }
        let answered = answered(site, &suite, system).await?;
        let (mut cells, mut done) = (Vec::new(), 0);
        for task in tasks.iter().filter(|task| options.task.is_empty() || options.task.contains(&task.name)) {
            for &language in
                task.languages.iter().filter(|own| options.language.is_empty() || options.language.contains(own))
            {
                match answered.get(&(task.name.clone(), task.version, language)) {
                    Some(&(_, count)) if count == repeats => done += 1,
                    _ => cells.push(site.task(&suite, &task.name, Some(language)).await?),
                }
            }
        }
        ensure!(cells.len() + done > 0, "none of those tasks has a statement in those languages");
        Ok(Self { cells, done, repeats: repeats as usize })
    }
}

/// For each task version and language, its latest submission and how many of that one's runs stand.
async fn answered(site: &Site, suite: &str, system: &str) -> Result<HashMap<(String, i64, Language), (i64, i64)>> {
    let mut query = RunQuery { suite: Some(suite.into()), system: Some(system.into()), ..RunQuery::default() };
    let mut cells = HashMap::new();
    loop {
        let page = site.runs(&query).await?;
        for run in page.runs {
            let (latest, count) =
                cells.entry((run.task, run.task_version, run.language)).or_insert((run.submission, 0));
            *count += i64::from(*latest == run.submission && !matches!(run.status, Status::Error | Status::Cancelled));
        }
        query.before = page.next;
        if page.next.is_none() {
            return Ok(cells);
        }
    }
}

/// One repeat's solution. A cell is submitted whole, or else its missing repeats would count as failed.
pub struct Draft {
    file: PathBuf,
    /// Its place in an upload, without an extension.
    stem: String,
}

impl Draft {
    /// `maker` describes all that decides a solution but the task.
    pub fn new(folder: &std::path::Path, maker: &str, task: &Task, repeat: usize) -> Self {
        let stem = format!("{}/{}/{repeat}", task.summary.name, task.statement.language.code());
        let key = blake3::hash(
            format!("{maker} {} {} {stem} {:?}", task.suite, task.summary.version, task.statement).as_bytes(),
        );
        Self { file: folder.join(format!("{key}.json")), stem }
    }

    pub fn exists(&self) -> bool {
        self.file.exists()
    }

    pub fn save(&self, Solution { code, transcript }: &Solution) -> Result<()> {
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

    pub fn discard(&self) -> Result<()> {
        Ok(fs::remove_file(&self.file)?)
    }
}
