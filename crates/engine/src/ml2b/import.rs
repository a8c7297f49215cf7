//! Imports a folder or zip in the ML2B authors' layout.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use api::ml2b::{Conditions, ImportOptions, Imported};
use api::{Language, Limits, RuntimeSource};
use tokio::io::{AsyncRead, AsyncReadExt};

use tracks::ml2b::{Rules, competitions};

use super::folder::{INDEX, MAX_UNZIPPED_BYTES, empty_statement, find_root, read_statements, remark, unreadable};
use super::source::Source;
use super::store::{Change, NewTask};
use crate::{Action, Engine, Error, Report, Result, Viewer, blocking};

const DEFAULT_REPEATS: u8 = 3;
const MAX_REPEATS: u8 = 10;

const CREDIT: &str = "Imported by the host, in the layout of the ML2B benchmark.";

const NEW_VERSION: &str =
    "its data or settings have changed, so earlier runs no longer count; its page can regrade them";

impl Engine {
    /// Safe to repeat. A competition that cannot be imported is reported, and the rest go on.
    pub async fn import_ml2b(
        &self,
        viewer: &Viewer,
        source: &Path,
        options: &ImportOptions,
        report: &Report,
    ) -> Result<Imported> {
        viewer.require(Action::Administer)?;
        let (repeats, network) = self.check_options(options).await?;
        let scratch = tempfile::tempdir_in(self.sandboxes().await?.scratch())?;
        let (source, unzip_into) = (source.to_owned(), scratch.path().to_owned());
        let root = blocking(move || find_root(&source, &unzip_into)).await??;
        let index = fs::read_to_string(root.join(INDEX)).map_err(|error| unreadable(INDEX.as_ref(), error))?;
        let competitions = competitions::parse(&index, |id| root.join("data").join(id).is_dir())
            .map_err(|error| unreadable(INDEX.as_ref(), error))?;
        let mut imported = Imported { suite: options.suite.clone(), ..Imported::default() };
        let mut statements = read_statements(&root.join("tasks"), &mut imported.notes)?;
        let known = match self.find_suite(&options.suite).await? {
            Some(suite) => self.stored_tasks(viewer, &suite).await?,
            None => Vec::new(),
        };
        let mut preparer = self.preparer(report).await?;
        let total = competitions.len();
        let languages: BTreeSet<Language> = statements.values().flatten().map(|statement| statement.language).collect();
        for (place, (name, competition)) in competitions.into_iter().enumerate() {
            report(&format!("Importing {name} ({} of {total})", place + 1));
            let mut statements = statements.remove(&name).unwrap_or_default();
            let (statement_count, mut notes) = (statements.len(), Vec::new());
            let earlier = known.iter().find(|task| task.summary.name == name).map(|task| &task.spec.rules);
            let lacking = languages.iter().filter(|&&language| statements.iter().all(|own| own.language != language));
            if let lacking @ [_, ..] = &Vec::from_iter(lacking.map(|language| language.name()))[..]
                && !statements.is_empty()
            {
                notes.push(format!("it has no statement in {}", lacking.join(", ")));
            } else if statements.is_empty() && earlier.is_none() {
                notes.push("no file in tasks/ has its statement, so it has an empty one in English".to_owned());
                statements.push(empty_statement(&name));
            }
            let store = async {
                let mut competition = competition.map_err(Error::Invalid)?;
                self.apply_options(&mut competition.rules, &name, earlier, options, network.clone()).await?;
                let (root, folder, mut found) =
                    (root.clone(), Path::new("data").join(&name), competition.notes.clone());
                let read = move || Source::read(&root, &folder, competition, &mut found).map(|source| (source, found));
                let (source, found) = blocking(read).await??;
                notes.extend(found);
                let task = NewTask {
                    suite: &options.suite,
                    repeats,
                    name: &name,
                    credit: CREDIT,
                    private: options.private,
                    statements,
                };
                self.store_task(&mut preparer, task, source).await
            };
            let change = match store.await {
                Err(Error::Invalid(reason)) => {
                    imported.skipped.push(remark(&name, reason));
                    continue;
                }
                stored => stored?,
            };
            notes.extend(self.stored_task(viewer, &options.suite, &name).await?.spec.warnings);
            notes.extend((change == Change::NewVersion).then(|| NEW_VERSION.into()));
            imported.notes.extend(notes.iter().map(|note| remark(&name, note)));
            imported.statements += statement_count;
            imported.tasks += 1;
            *match change {
                Change::New => &mut imported.new,
                Change::NewVersion => &mut imported.updated,
                Change::None => &mut imported.unchanged,
            } += 1;
        }
        imported.notes.extend(
            statements.keys().map(|name| remark(name, "its statements are left out, as no competition has this name")),
        );
        if imported.tasks == 0 {
            let reasons: String =
                imported.skipped.iter().map(|skip| format!("\n{}: {}", skip.subject, skip.message)).collect();
            return Err(Error::invalid(format!("no competition could be imported{reasons}")));
        }
        self.queue_baselines(&options.suite).await?;
        Ok(imported)
    }

    /// What the options leave out stays as it was in the task's `earlier` rules.
    async fn apply_options(
        &self,
        rules: &mut Rules,
        name: &str,
        earlier: Option<&Rules>,
        options: &ImportOptions,
        network: Option<Vec<String>>,
    ) -> Result<()> {
        let runtime = if competitions::is_authors(name) { api::FULL_RUNTIME } else { api::DEFAULT_RUNTIME };
        let usual = Conditions { runtime: runtime.into(), ..Conditions::default() };
        let conditions = conditions(options, network, earlier.map_or(usual, |rules| rules.conditions.clone()));
        let docker = matches!(self.recipe(&conditions.runtime).await?.source, RuntimeSource::Image(_));
        rules.conditions = Conditions { docker, ..conditions };
        let kept_folds = earlier.map(|earlier| earlier.folds).filter(|_| rules.folds == 1);
        rules.folds = options.folds.map(usize::from).or(kept_folds).unwrap_or(rules.folds);
        if earlier.is_some_and(|earlier| earlier.hides_training() != rules.hides_training()) {
            return Err(Error::invalid(
                "a task cannot change between a hold-out and folds, as the one's training labels are held out by \
                 the other; import it into a new suite",
            ));
        }
        Ok(())
    }

    /// The same, from a zip that is still arriving.
    pub async fn import_ml2b_zip(
        &self,
        viewer: &Viewer,
        zip: impl AsyncRead + Unpin,
        options: &ImportOptions,
    ) -> Result<Imported> {
        viewer.require(Action::Administer)?;
        let stored = tempfile::NamedTempFile::new_in(self.sandboxes().await?.scratch())?;
        tokio::io::copy(&mut zip.take(MAX_UNZIPPED_BYTES), &mut tokio::fs::File::from_std(stored.reopen()?)).await?;
        self.import_ml2b(viewer, stored.path(), options, &crate::silent()).await
    }

    /// The repeats, and the hosts that runs may reach if the options name any.
    async fn check_options(&self, options: &ImportOptions) -> Result<(i64, Option<Vec<String>>)> {
        crate::check_suite_name(&options.suite)?;
        let Conditions { limits: Limits { seconds, memory_mib, .. }, runtime, .. } =
            conditions(options, None, Conditions::default());
        let repeats = options.repeats.unwrap_or(DEFAULT_REPEATS);
        if !(1..=MAX_REPEATS).contains(&repeats)
            || !(1..=7 * 24 * 3600).contains(&seconds)
            || !(256..=4 << 20).contains(&memory_mib)
        {
            return Err(Error::invalid(format!(
                "a suite takes 1 to {MAX_REPEATS} repeats, a time limit of 1 s to a week, and 256 MiB to 4 TiB of memory"
            )));
        }
        if options.folds.is_some_and(|folds| !(1..=competitions::MAX_FOLDS).contains(&folds.into())) {
            return Err(Error::invalid(format!("a task takes 1 to {} folds", competitions::MAX_FOLDS)));
        }
        self.recipe(&runtime).await?;
        let host = |text: &str| text.parse::<sandbox::Allowed>().map(|_| text.to_lowercase()).map_err(Error::Invalid);
        let hosts = |list: &String| {
            list.split(',').map(str::trim).filter(|text| !matches!(*text, "" | "none")).map(host).collect()
        };
        let network = options.network.as_ref().map(hosts).transpose()?;
        match self.find_suite(&options.suite).await? {
            Some(suite) if options.repeats.is_some() && suite.repeats != i64::from(repeats) => {
                Err(Error::Conflict(format!(
                    "{} already counts {} repeat(s); import into a new suite to change that",
                    suite.name, suite.repeats
                )))
            }
            _ => Ok((repeats.into(), network)),
        }
    }
}

fn conditions(options: &ImportOptions, network: Option<Vec<String>>, earlier: Conditions) -> Conditions {
    let Conditions { limits, runtime, docker, gpu, network: earlier_network } = earlier;
    Conditions {
        limits: Limits {
            seconds: options.time_limit.unwrap_or(limits.seconds),
            memory_mib: options.memory_limit.unwrap_or(limits.memory_mib),
            ..Limits::default()
        },
        runtime: options.runtime.clone().unwrap_or(runtime),
        docker,
        gpu: options.gpu.unwrap_or(gpu),
        network: network.unwrap_or(earlier_network),
    }
}
