//! The suite that every site starts with. Its data comes from packages, or from the site's secret seed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use api::Labels;
use api::ml2b::{Conditions, Statement, StatementOrigin};
use api::{Language, Limits};
use include_dir::{Dir, include_dir};
use sandbox::{Python, Recipe};
use serde::Deserialize;
use stats::Metric;
use tracks::ml2b::Rules;
use tracks::ml2b::generated::Generator;
use tracks::ml2b::solutions::Reference;

use super::source::Source;
use super::store::NewTask;
use crate::blobs::hash;

use crate::{Engine, Error, Report, Result, STARTER, Viewer, blocking};

const MANIFEST: &str = include_str!("../../../../suites/starter/tasks.toml");
const EXTRACT: &str = include_str!("../../../../suites/starter/extract.py");
static STATEMENTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../suites/starter/statements");

#[derive(Clone, Deserialize)]
struct Manifest {
    packages: Vec<String>,
    tasks: BTreeMap<String, Entry>,
}

#[derive(Clone, Deserialize)]
struct Entry {
    metric: Metric,
    target: String,
    credit: String,
    /// Read by `extract.py`.
    source: Option<serde_json::Value>,
    generator: Option<Generator>,
    id_column: Option<String>,
}

#[derive(Deserialize)]
struct Text {
    title: String,
    domain: String,
    description: String,
    data_card: String,
}

impl Engine {
    /// Adds the starter tasks, and queues the reference systems on them.
    pub(crate) async fn fill_starter(&self, report: &Report) -> Result<()> {
        self.install_starter(report).await?;
        for reference in Reference::STARTER {
            self.submit_reference(STARTER, reference).await?;
        }
        Ok(())
    }

    /// Adds whichever starter tasks are missing.
    pub async fn install_starter(&self, report: &Report) -> Result<()> {
        let manifest: Manifest = toml::from_str(MANIFEST).context("the starter manifest")?;
        let mut missing = manifest.tasks.clone();
        if let Some(suite) = self.find_suite(STARTER).await? {
            self.stored_tasks(&Viewer::Operator, &suite)
                .await?
                .iter()
                .for_each(|task| drop(missing.remove(&task.summary.name)));
        }
        if missing.is_empty() {
            return Ok(());
        }
        let (mut statements, mut preparer, total) = (statements()?, self.preparer(report).await?, missing.len());
        let (cache, reporter) = (self.config.sandbox.cache.clone(), report.clone());
        let data = blocking(move || fetch_data(&manifest, &cache, &reporter)).await?.map_err(Error::unavailable)?;
        for (place, (name, entry)) in missing.into_iter().enumerate() {
            report(&format!("Preparing the starter task {name} ({} of {total})", place + 1));
            let (labels, csv) = match entry.generator {
                Some(generator) => (Labels::Sealed, generator.csv(self.secret("starter_seed").await?)),
                None => (Labels::Public, tokio::fs::read(data.join(format!("{name}.csv"))).await?),
            };
            let rules = Rules {
                labels,
                id_column: entry.id_column,
                conditions: Conditions {
                    limits: Limits { seconds: 300, memory_mib: 2 << 10, ..Limits::default() },
                    ..Conditions::default()
                },
                ..Rules::new(entry.metric, vec![entry.target])
            };
            let statements = statements.remove(&name).unwrap_or_default();
            self.store_task(
                &mut preparer,
                NewTask { suite: STARTER, repeats: 1, name: &name, credit: &entry.credit, private: None, statements },
                Source::of_csv(rules, csv),
            )
            .await?;
        }
        Ok(())
    }
}

fn statements() -> anyhow::Result<BTreeMap<String, Vec<Statement>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for &language in Language::ALL {
        let file =
            STATEMENTS.get_file(format!("{}.toml", language.code())).context("a language has no starter statements")?;
        for (task, Text { title, domain, description, data_card }) in
            toml::from_slice::<BTreeMap<String, Text>>(file.contents())?
        {
            let origin = StatementOrigin::ModelWritten;
            all.entry(task).or_default().push(Statement {
                language,
                title,
                domain,
                description,
                data_card,
                origin,
                ..Statement::default()
            });
        }
    }
    Ok(all)
}

/// A cached folder with one CSV for each task on public data. The packages themselves are not kept.
fn fetch_data(manifest: &Manifest, cache: &Path, report: &Report) -> anyhow::Result<PathBuf> {
    let sources =
        manifest.tasks.iter().filter_map(|(name, entry)| Some((name, (&entry.target, entry.source.as_ref()?))));
    let sources = serde_json::to_string(&sources.collect::<BTreeMap<_, _>>())?;
    let folder =
        cache.join(format!("starter-{:.12}", hash(format!("{:?}{sources}{EXTRACT}", manifest.packages).as_bytes())));
    let lock = fs::File::create(cache.join("starter.lock"))?;
    lock.lock()?;
    if !folder.exists() {
        let (packages, tables) = (tempfile::tempdir_in(cache)?, tempfile::tempdir_in(cache)?);
        let python = Python::install(cache, &Recipe::default(), report)?;
        let mut arguments =
            vec!["--no-deps".as_ref(), "--no-compile".as_ref(), "--target".as_ref(), packages.path().as_os_str()];
        arguments.extend(manifest.packages.iter().map(std::ffi::OsStr::new));
        python.pip_install("the starter data", &arguments, report).context("cannot fetch the starter data")?;
        python.run_script(EXTRACT, &[packages.path().as_os_str(), tables.path().as_os_str(), sources.as_ref()])?;
        fs::rename(tables.keep(), &folder)?;
    }
    Ok(folder)
}
