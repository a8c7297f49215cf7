//! `run forecasts`: a model forecasts a study's open ideas. Each answer is sealed as it comes, so a rerun goes on.

use std::cell::RefCell;
use std::collections::HashMap;

use agent::forecasts::{Context, forecast_prompt, read_forecast};
use agent::{Client, Fault};
use anyhow::{Context as _, Result, bail, ensure};
use api::forecasts::{Idea, IdeaQuery, NewForecast, Stage};
use api::ml2b::Task;
use api::{Message, Speaker};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use crate::cli::Globals;
use crate::cli::output::Output;
use crate::cli::run::Run;
use crate::cli::serve::stop_on_signal;
use crate::cli::site::Site;

const SAMPLE_ROWS: usize = 20;
const SAMPLE_CHARS: usize = 20_000;

pub(super) struct Session<'a> {
    pub site: Site,
    pub options: &'a Run,
    pub output: &'a Output,
    pub name: String,
    /// `None` in a dry run.
    client: Option<Client>,
    pub tally: RefCell<Tally>,
}

#[derive(Default, serde::Serialize)]
pub(super) struct Tally {
    pub written: usize,
    pub done_before: usize,
    gaps: Vec<Value>,
    most_calls: usize,
    /// The first.
    prompt: Option<String>,
}

pub async fn run(mut options: Run, globals: &Globals, output: &Output) -> Result<()> {
    options.refuse_ml2b_choices()?;
    ensure!(options.language.is_empty(), "--language is for ml2b and mtm");
    if let Some(level) = &options.forecasting.reasoning {
        options.model.extra.get_or_insert_default().insert("reasoning_effort".into(), level.as_str().into());
    }
    let starter = options.task.iter().filter_map(|task| task.split('/').next()).find(|suite| *suite == engine::STARTER);
    let site = Site::open_for(starter.unwrap_or_default(), globals, output).await?;
    let client = (!options.dry_run).then(|| options.model.connect(None)).transpose()?;
    let session =
        Session { site, options: &options, output, name: options.system(), client, tally: RefCell::default() };
    let work = async {
        match options.forecasting.propose {
            Some(count) => session.propose(count.into()).await,
            None if options.forecasting.reimplement => session.reimplement().await,
            None => session.forecast().await,
        }
    };
    let ended = stop_on_signal()?.run_until_cancelled(work).await.context("interrupted").flatten();
    let (tally, name) = (session.tally.take(), &session.name);
    match ended {
        Err(error) if tally.written > 0 => {
            bail!("{error:#}\nWhat is written is kept; the same command goes on from there.")
        }
        ended => ended?,
    }
    let tokens = if let Some(client) = &session.client { client.usage().await.tokens } else { Default::default() };
    let mut answer = json!(tally);
    (answer["system"], answer["tokens"]) = (json!(name), json!(tokens));
    let Tally { written, done_before, gaps, most_calls, prompt } = tally;
    output.print(&answer, |_| match gaps.last() {
        _ if options.dry_run => {
            format!("{}\n\n{name}: {most_calls} call(s), and {done_before} done before.", prompt.unwrap_or_default())
        }
        gap => {
            let gap = gap.map(|gap| {
                format!("\n{} gap(s); run the same command again to fill them. The last: {}", gaps.len(), gap["reason"])
            });
            let (asked, given) = (tokens.prompt_tokens, tokens.completion_tokens);
            format!(
                "{name}: {written} written, {done_before} done before; {asked} prompt and {given} completion tokens.{}",
                gap.unwrap_or_default()
            )
        }
    })
}

impl Session<'_> {
    /// Of the chosen tasks, oldest first.
    pub async fn ideas(&self, stage: Option<Stage>) -> Result<Vec<Idea>> {
        let mut ideas = self
            .site
            .ideas(IdeaQuery { suite: Some(self.options.suite.clone()), stage, ..IdeaQuery::default() })
            .await?;
        let only = &self.options.task;
        ideas.retain(|idea| only.is_empty() || idea.proposal.task.as_ref().is_some_and(|task| only.contains(task)));
        ideas.sort_by_key(|idea| idea.id);
        ideas.dedup_by_key(|idea| idea.id);
        Ok(ideas)
    }

    pub async fn task(&self, name: &str) -> Result<Task> {
        let (suite, task) =
            name.split_once('/').with_context(|| format!("name {name} as SUITE/TASK, such as starter/credit-risk"))?;
        self.site.task(suite, task, None).await
    }

    /// Those of the ideas that are code, by name.
    pub async fn tasks(&self, ideas: &[Idea]) -> Result<HashMap<Option<String>, Task>> {
        let mut tasks = HashMap::new();
        for name in ideas.iter().filter(|idea| idea.proposal.trial.is_some()).map(|idea| &idea.proposal.task) {
            if !tasks.contains_key(name) {
                tasks.insert(name.clone(), self.task(name.as_deref().unwrap_or_default()).await?);
            }
        }
        Ok(tasks)
    }

    pub async fn for_each(&self, ideas: &[Idea], work: impl AsyncFn(&Idea) -> Result<()>) -> Result<()> {
        stream::iter(ideas)
            .map(|idea| work(idea))
            .buffer_unordered(self.options.concurrency.map_or(4, usize::from))
            .try_collect()
            .await
    }

    /// Asks about an idea, and has `keep` store the reply or say why it cannot.
    pub async fn ask(
        &self,
        idea: i64,
        prompt: String,
        keep: impl AsyncFnOnce(String) -> Result<Option<String>>,
    ) -> Result<()> {
        self.tally.borrow_mut().most_calls += 1;
        self.tally.borrow_mut().prompt.get_or_insert_with(|| prompt.clone());
        let Some(client) = &self.client else { return Ok(()) };
        let gap = match client.complete(&[Message { role: Speaker::User, content: prompt }]).await {
            Ok((reply, _)) => keep(reply).await?,
            Err(Fault::Fatal(reason)) => bail!(reason),
            Err(fault) => Some(fault.to_string()),
        };
        let mut tally = self.tally.borrow_mut();
        tally.written += usize::from(gap.is_none());
        tally.gaps.extend(gap.map(|reason| json!({"idea": idea, "reason": reason})));
        (self.output.report)(&format!("Written {}; {} gap(s)", tally.written, tally.gaps.len()));
        Ok(())
    }

    async fn forecast(&self) -> Result<()> {
        let context = self.options.forecasting.context.unwrap_or_default();
        let reasoning_level = self
            .options
            .model
            .extra
            .as_ref()
            .and_then(|extra| Some(extra.get("reasoning_effort")?.as_str()?.to_lowercase()));
        let setting = NewForecast {
            model: Some(self.name.clone()),
            reasoning_level,
            context: Some(context.to_string()),
            ..NewForecast::default()
        };
        let is_alike = |own: &NewForecast| NewForecast { value: 0.0, reasoning: None, ..own.clone() } == setting;
        let mut ideas = self.ideas(Some(Stage::Open)).await?;
        ensure!(
            !ideas.is_empty(),
            "{} has no open idea{}",
            self.options.suite,
            if self.options.task.is_empty() { "" } else { " on those tasks" }
        );
        self.tally.borrow_mut().done_before =
            ideas.extract_if(.., |idea| idea.forecasts.iter().any(|own| is_alike(&own.forecast))).count();
        let (tasks, mut samples) = (self.tasks(&ideas).await?, HashMap::new());
        for (name, task) in tasks.iter().filter(|_| context == Context::WithData) {
            let Some(file) = task.train_files.last() else { continue };
            let table = table::Table::read(&self.site.task_file(task, file).await?[..])?;
            let rows =
                (0..table.rows().min(SAMPLE_ROWS)).map(|row| table.columns.iter().map(move |column| column.cell(row)));
            let csv = table::write(table.columns.iter().map(|column| &column.name), rows);
            samples.insert(name, format!("{:.SAMPLE_CHARS$}", String::from_utf8_lossy(&csv)));
        }
        let forecast = async |idea: &Idea| {
            let (page, task) = (self.site.idea(idea.id).await?, &idea.proposal.task);
            let keep = async |reply: String| {
                let Some((value, reasoning)) = read_forecast(&reply)
                    .filter(|(value, _)| tracks::forecasts::checks::number("", Some(*value)).is_ok())
                else {
                    return Ok(Some(format!("the reply gives no score: {reply:.200}")));
                };
                match self
                    .site
                    .forecast(idea.id, NewForecast { value, reasoning: Some(reasoning), ..setting.clone() })
                    .await
                {
                    Err(late) if self.site.idea(idea.id).await?.idea.stage != Stage::Open => Ok(Some(late.to_string())),
                    sealed => sealed.map(|_| None),
                }
            };
            self.ask(
                idea.id,
                forecast_prompt(&page, tasks.get(task), context, samples.get(task).map(String::as_str)),
                keep,
            )
            .await
        };
        self.for_each(&ideas, forecast).await
    }
}
