//! The forecasts track's commands.

mod calls;
mod options;
mod run;
mod writing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use api::forecasts::{IdeaPage, IdeaQuery, NewForecast, NewIdea, NewOutcome, Stage, StudySettings, StudyView};
use app::forecasts::{board_sheet, counts, figures, forecasts_sheet, ideas_sheet, state};
use serde_json::json;

pub use options::{Forecast, Forecasting, StudyFilters};
pub use run::run;

use super::options::{Import, Report};
use super::output::{self, Output};
use super::site::Site;
use super::{Globals, files};
use options::Add;

pub async fn import(
    Import { sources, suite, labels, ml2b, .. }: Import,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    ensure!(ml2b == Default::default() && labels.is_none(), "import forecasts takes only --suite");
    let files = files::read_sources(&sources, &[".jsonl"], &output.report).await?;
    output.print(&Site::open(globals).await?.import_forecasts(suite, files).await?, |imported| imported.describe())
}

pub async fn forecast(command: Forecast, globals: &Globals, output: &Output) -> Result<()> {
    let site = match &command {
        Forecast::Add(add) if add.code.is_some() || add.parent_code.is_some() => {
            Site::open_for(
                add.task.as_deref().and_then(|task| task.split('/').next()).unwrap_or_default(),
                globals,
                output,
            )
            .await?
        }
        _ => Site::open_as_member(globals).await?,
    };
    let page = match command {
        Forecast::Add(options) => add(*options, &site, output).await?,
        Forecast::Show { idea, study } => site.idea_in(study.as_deref(), idea).await?,
        Forecast::Outcome { idea, value, note } => site.record_outcome(idea, NewOutcome { value, note }).await?,
        Forecast::Predict { idea, value, reasoning, model, reasoning_level, context } => {
            let stamp = site.forecast(idea, NewForecast { value, reasoning, model, reasoning_level, context }).await?;
            return output.print(&stamp, |own| {
                format!("Sealed as entry {0}. For its receipt: sealbench forecast receipt {0}", own.entry)
            });
        }
        Forecast::Close { mut ideas, all, wait } => {
            if all.is_some() {
                let open =
                    site.ideas(IdeaQuery { suite: all, stage: Some(Stage::Open), ..IdeaQuery::default() }).await?;
                ideas.extend(open.iter().rev().map(|idea| idea.id));
            }
            let mut closed = Vec::new();
            for idea in ideas {
                closed.push(site.close_idea(idea).await?);
            }
            let closed = if wait { site.graded(closed, &output.report).await? } else { closed };
            return print_list(closed.into_iter().map(|page| page.idea).collect(), output);
        }
        Forecast::List { study, open } => {
            let query =
                IdeaQuery { suite: study, stage: open.then_some(Stage::Open), by_expectation: Some(true), page: None };
            return print_list(site.ideas(query).await?, output);
        }
        Forecast::Study { name, public, private, scale, members } => {
            let members = members.map(|names| names.into_iter().filter(|name| !name.is_empty()).collect());
            let study = site
                .set_study(&StudySettings { name, private: (public || private).then_some(private), scale, members })
                .await?;
            return output.print(&study, app::forecasts::describe);
        }
        Forecast::Receipt { entry } => {
            return output.print(&json!({"receipt": site.receipt(entry).await?}), |own| {
                own["receipt"].as_str().unwrap_or_default().into()
            });
        }
    };
    output.print(&page, |IdeaPage { idea, study, .. }| {
        let forecasts = if idea.forecasts.is_empty() { String::new() } else { output::sheet(&forecasts_sheet(idea)) };
        let address = site.address(&format!("/forecasts/ideas/{}", idea.id));
        format!(
            "Idea {}: {}\n{}\n{}\n{forecasts}{address}",
            idea.id,
            idea.proposal.title(),
            state(&page),
            app::forecasts::describe(study)
        )
    })
}

fn print_list(ideas: Vec<api::forecasts::Idea>, output: &Output) -> Result<()> {
    output.print(&json!({"ideas": ideas}), |_| output::sheet(&ideas_sheet(&ideas)))
}

async fn add(options: Add, site: &Site, output: &Output) -> Result<IdeaPage> {
    let Add {
        description,
        study,
        metric,
        better,
        current,
        predict,
        reasoning,
        task,
        parent,
        writer,
        same_as,
        seeds,
        close,
        ..
    } = options;
    let read = |path: Option<PathBuf>| path.map(|path| files::read_text(&path)).transpose();
    let (code, parent_code, diff) = (read(options.code)?, read(options.parent_code)?, read(options.diff)?);
    let idea = NewIdea {
        study,
        description,
        metric,
        better,
        current,
        task,
        code,
        parent,
        parent_code,
        diff,
        writer,
        same_as,
        seeds,
        predict,
        reasoning,
        close,
    };
    let added = site.add_idea(idea).await?;
    Ok(if options.wait { site.graded(vec![added], &output.report).await?.remove(0) } else { added })
}

pub async fn report(report: Report, globals: &Globals, output: &Output) -> Result<()> {
    let Report { suite, analysis, published, system, ml2b, mtm, forecasts, .. } = report;
    ensure!(ml2b == Default::default() && mtm == Default::default(), "an option is for another track; see --help");
    if published {
        return output.print(&tracks::forecasts::published::published(), |all| {
            format!("{}\n{}{}", all.citation, output::sheet(&board_sheet(&all.rows)), all.notes.join("\n"))
        });
    }
    let StudyFilters { outcomes, task, reasoning, context } = forecasts;
    let view = StudyView { suite, outcomes, task, reasoning, context, system };
    output.print(&Site::open_existing(globals).await?.study_board(&view).await?, |board| {
        let shown = figures(board, &view).into_iter().map(|figure| figure.sheet);
        let shown = shown.filter(|sheet| {
            if analysis { sheet.name != "fits" } else { sheet.name == "errors" && board.finding.is_none() }
        });
        let sheets: String =
            [board_sheet(&board.rows)].into_iter().chain(shown).map(|sheet| output::sheet(&sheet)).collect();
        format!("{}\n{}\n{sheets}", app::forecasts::finding(board), counts(board))
    })
}
