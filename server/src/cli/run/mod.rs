//! `run`: gets a solution for every task, language and repeat that a system lacks, and submits them.

mod container;
mod options;
mod plan;
mod solver;
mod summary;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use agent::Fault;
use anyhow::{Context, Result, bail};
use api::ml2b::{BoardQuery, Task};
use api::{Destination, RunQuery, Status};
use futures::{StreamExt, TryStreamExt, future, stream};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use options::{Run, json_object, key_in};

use super::Globals;
use super::output::{self, Output};
use super::serve::stop_on_signal;
use super::site::Site;

use options::Loop;
use plan::{Draft, Plan};
use solver::Solver;
use summary::{Gap, Summary};

/// A rough guide: scripts other than Latin take more tokens, and also more bytes.
pub const BYTES_A_TOKEN: usize = 4;

struct Study<'a> {
    site: Site,
    options: &'a Run,
    output: &'a Output,
    plan: Plan,
    drafts: PathBuf,
    /// All that decides a solution but the task.
    maker: String,
    summary: RefCell<Summary>,
}

pub async fn run(options: Run, globals: &Globals, output: &Output) -> Result<()> {
    let config = options.container.container.as_deref().map(container::read_config).transpose()?.map(|(yaml, _)| yaml);
    let (site, system, model) =
        (Site::open_for(&options.suite, globals, output).await?, options.system(), &options.model);
    site.check_system(&system).await?;
    let plan = Plan::make(&site, &options, &system).await?;
    let settings = (&model.model, model.agent, model.steps, model.max_tokens, model.temperature, &model.extra, config);
    let study = Study {
        drafts: globals.drafts(),
        maker: format!("{:?} {system} {:?} {settings:?}", globals.server(), options.prompt()),
        summary: RefCell::new(Summary { system, done_before: plan.done * plan.repeats, ..Summary::default() }),
        options: &options,
        site,
        output,
        plan,
    };
    if options.dry_run {
        return study.size();
    }
    let solver = Solver::new(&options, globals, &output.report).await?;
    let ended = study.conduct(&solver).await;
    let usage = solver.close().await?;
    let mut summary = Summary {
        tokens: usage.map(|usage| usage.tokens),
        cut_off: usage.map_or(0, |usage| usage.cut_off),
        ..study.summary.take()
    };
    let kept = "What is written is kept; the same command goes on from there.";
    match (ended, summary.gaps.first()) {
        (Err(error), _) if summary.written > 0 => bail!("{error:#}\n{}{kept}", summary.describe()),
        (Err(error), _) => return Err(error),
        (Ok(()), Some(gap)) if summary.written + summary.submitted + summary.done_before == 0 => {
            bail!("no solution was written: {}", gap.reason)
        }
        _ => {}
    }
    let board = study.site.board(&BoardQuery { suite: Some(options.suite.clone()), ..BoardQuery::default() }).await?;
    summary.rows.clone_from(&board.rows);
    output.print(&summary, |summary| format!("{}\n{}", summary.describe(), output::board(&board)))
}

impl Study<'_> {
    fn drafts(&self, task: &Task) -> Vec<Draft> {
        (1..=self.plan.repeats).map(|repeat| Draft::new(&self.drafts, &self.maker, task, repeat)).collect()
    }

    fn size(&self) -> Result<()> {
        let Summary { system, done_before, .. } = &*self.summary.borrow();
        let (options, prompt) = (self.options, |task| self.options.prompt().write(task));
        let left = |task: &Task| self.drafts(task).iter().filter(|draft| !draft.exists()).count();
        let runs: usize = self.plan.cells.iter().map(left).sum();
        let tokens = self.plan.cells.iter().map(|task| left(task) * prompt(task).len()).sum::<usize>() / BYTES_A_TOKEN;
        let steps = if options.model.agent == Loop::React { options.model.steps as usize } else { 1 };
        let (calls, example) =
            (options.container.container.is_none().then_some(runs * steps), self.plan.cells.first().map(prompt));
        let sized = json!({
            "system": system, "runs": runs, "done_before": done_before,
            "most_calls": calls, "prompt_tokens": tokens, "prompt": example,
        });
        let calls = calls.map_or(String::new(), |calls| format!(", in up to {calls} call(s)"));
        self.output.print(&sized, |_| {
            format!(
                "{}\n\n{system}: {runs} solution(s) to write{calls}, and {done_before} done before. Their first prompts have about {tokens} tokens.",
                example.as_deref().unwrap_or_default()
            )
        })
    }

    /// On a data folder this also grades, the baseline included.
    async fn conduct(&self, solver: &Solver) -> Result<()> {
        let (interrupted, stop) = (stop_on_signal()?, CancellationToken::new());
        let grading = async {
            match &self.site {
                Site::Local(engine, viewer) if !self.options.no_wait => {
                    let scope = engine.scope_of(viewer, &self.options.suite, &self.options.task).await?;
                    Ok(engine.work_on(&scope, &self.output.report, &stop).await?)
                }
                _ => anyhow::Ok(()),
            }
        };
        let solving = async {
            let _stop_after = stop.drop_guard_ref();
            let usual = if matches!(solver, Solver::Container(_)) { 1 } else { 4 };
            let at_once = self.options.concurrency.map_or(usual, usize::from);
            let turns = Semaphore::new(at_once);
            let cells = stream::iter(&self.plan.cells).map(|task| self.answer(solver, task, &turns));
            let all = async {
                cells.buffer_unordered(at_once).try_collect::<()>().await?;
                self.wait_for_scores().await?;
                self.discard_graded().await
            };
            interrupted.run_until_cancelled(all).await.context("interrupted")?
        };
        // A failure of the solving waits for the workers to hand their jobs back.
        tokio::try_join!(grading, async { Ok(solving.await) })?.1
    }

    async fn answer(&self, solver: &Solver, task: &Task, turns: &Semaphore) -> Result<()> {
        let drafts = self.drafts(task);
        let gap =
            |repeat, reason| Gap { task: task.summary.name.clone(), language: task.statement.language, repeat, reason };
        let write = async |(repeat, draft): (usize, &Draft)| {
            let _turn = turns.acquire().await?;
            self.show_progress();
            let solved = solver.solve(&self.site, self.options, task, repeat, &self.output.report).await;
            let summary = &mut *self.summary.borrow_mut();
            match solved {
                Ok(mut solution) => {
                    solution.transcript.statement_revision = Some(task.statement.revision);
                    draft.save(solution).map(|()| summary.written += 1)
                }
                Err(Fault::Fatal(reason)) => bail!(reason),
                Err(Fault::Gap(reason) | Fault::TooLong(reason)) => {
                    summary.gaps.push(gap(repeat, reason));
                    Ok(())
                }
            }
        };
        future::try_join_all((1..).zip(&drafts).filter(|(_, draft)| !draft.exists()).map(write)).await?;
        if drafts.iter().all(Draft::exists) {
            let files = drafts.iter().map(Draft::files).collect::<Result<Vec<_>>>()?.concat();
            let to =
                Destination { suite: task.suite.clone(), system: self.options.system(), task: None, language: None };
            let (submitted, summary) = (self.site.submit(to, files).await, &mut *self.summary.borrow_mut());
            match submitted {
                Ok(_) => summary.submitted += drafts.len(),
                Err(error) => summary.gaps.extend(
                    (1..=drafts.len()).map(|repeat| gap(repeat, format!("written, but not submitted: {error:#}"))),
                ),
            }
        }
        Ok(())
    }

    async fn discard_graded(&self) -> Result<()> {
        let answered = plan::answered(&self.site, &self.options.suite, &self.options.system()).await?;
        let is_graded = |task: &&Task| {
            let states = answered.get(&(task.summary.name.clone(), task.summary.version, task.statement.language));
            states.is_some_and(|states| {
                states.iter().filter(|status| matches!(status, Status::Scored | Status::Failed)).count()
                    == self.plan.repeats
            })
        };
        self.plan.cells.iter().filter(is_graded).flat_map(|task| self.drafts(task)).for_each(Draft::discard);
        Ok(())
    }

    fn show_progress(&self) {
        let (summary, total) = (self.summary.borrow(), self.plan.cells.len() * self.plan.repeats);
        let gaps = summary
            .gaps
            .last()
            .map_or(String::new(), |gap| format!("; {} gap(s), last: {:.80}", summary.gaps.len(), gap.reason));
        (self.output.report)(&format!("Written {} of up to {total}{gaps}", summary.written));
    }

    async fn wait_for_scores(&self) -> Result<()> {
        let Run { suite, task: tasks, no_wait, .. } = self.options;
        // On a server, other systems' runs are no concern of this command.
        let system = matches!(self.site, Site::Remote(_)).then(|| self.options.system());
        for task in tasks.iter().cloned().map(Some).chain(tasks.is_empty().then_some(None)).filter(|_| !no_wait) {
            let waiting = RunQuery {
                suite: Some(suite.clone()),
                system: system.clone(),
                task,
                waiting: Some(true),
                ..RunQuery::default()
            };
            while let page = self.site.runs(&waiting).await?
                && !page.runs.is_empty()
            {
                let left =
                    format!("Grading: {}{} run(s) left", page.runs.len(), if page.next.is_some() { "+" } else { "" });
                (self.output.report)(&self.site.problem().await?.map_or(left, |problem| format!("Waiting: {problem}")));
                tokio::time::sleep(Duration::from_millis(300)).await;
            }
        }
        Ok(())
    }
}
