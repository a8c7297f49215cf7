//! MTM-Bench's commands.

mod calls;
mod run;

use anyhow::{Result, ensure};
use api::mtm::{BankOptions, Leaderboard, ScoredFile, View};
use app::Figure;
use app::mtm::{audit_sheets, board_sheet, describe, figures, published_figures};
use engine::uploads::File;
use serde::Serialize;
use tracks::mtm::prompts::{to_csv, to_json_lines};
use tracks::mtm::scorer::RULES;

pub use run::run;

use super::options::{Import, Ml2bView, MtmView, Prompts, Report, TaskSettings};
use super::output::{self, Output};
use super::site::Site;
use super::{Globals, files};

/// Whether `submit` and `grade` take a file as MTM responses: by its content, or else by its suite.
pub async fn takes(file: &File, suite: &str, globals: &Globals) -> Result<bool> {
    if [".py", ".zip"].iter().any(|ending| file.path.to_lowercase().ends_with(ending)) {
        return Ok(false);
    } else if responses::resembles(&file.bytes) {
        return Ok(true);
    }
    let site = Site::open(globals).await?;
    Ok(site.mtm_suites().await?.iter().any(|name| name == suite)
        && suite != engine::STARTER
        && site.suite(suite).await.is_err())
}

pub async fn import(
    Import { sources, suite, labels, ml2b, .. }: Import,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    ensure!(ml2b == TaskSettings::default(), "import mtm takes only --suite and --labels");
    let files = files::read_sources(&sources, &[".csv", ".tsv", ".yaml", ".yml"], &output.report).await?;
    let imported = Site::open(globals).await?.import_mtm(BankOptions { suite, labels }, files, &output.report).await?;
    output.print(&imported, |imported| imported.describe())
}

pub async fn prompts(Prompts { suite, csv, batch }: Prompts, globals: &Globals, output: &Output) -> Result<()> {
    let prompts = Site::open_as_member(globals).await?.with_bank(Some(&suite)).await?.prompts(&suite).await?;
    if globals.json {
        return output.print(&serde_json::json!({"prompts": prompts}), |_| String::new());
    }
    let file = if csv { to_csv(&prompts) } else { to_json_lines(&prompts, batch.as_deref()) };
    output::write(&file)
}

pub async fn submit(
    file: &File,
    suite: &str,
    system: &str,
    wait: bool,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    let site = Site::open_as_member(globals).await?.with_bank(Some(suite)).await?;
    let mut scored = site.submit_responses(suite, system, file.bytes.clone(), globals.json).await?;
    if wait {
        scored = site.judged(scored, &output.report).await?;
    }
    print(&scored, &site, output)
}

pub async fn grade(file: File, suite: &str, globals: &Globals, output: &Output) -> Result<()> {
    let engine = globals.engine().await?;
    let site = Site::Local(engine.clone(), engine::Viewer::Operator).with_bank(Some(suite)).await?;
    print(&engine.mtm_grade(suite, &file.path, file.bytes, &output.report).await?, &site, output)
}

/// With the keys that a run has in every track.
fn print(file: &ScoredFile, site: &Site, output: &Output) -> Result<()> {
    #[derive(Serialize)]
    struct Run<'a> {
        #[serde(flatten)]
        file: &'a ScoredFile,
        failure: (),
        findings: [(); 0],
        log: String,
    }
    output.print(&Run { file, failure: (), findings: [], log: file.receipt.describe().join("\n") }, |_| {
        result(file, site)
    })
}

fn result(file: &ScoredFile, site: &Site) -> String {
    let state = match &file.problem {
        _ if !file.status.is_final() => "The judge has yet to score families A and C.\n".into(),
        Some(problem) => {
            format!("{} response(s) are unjudged, so SC and JS are unknown: {problem}.\n", file.entry.unjudged)
        }
        None => String::new(),
    };
    let sheet = app::mtm::result_sheet(&file.entry);
    let page = file.id.map(|id| site.address(&format!("/mtm/submissions/{id}"))).unwrap_or_default();
    format!("{}\n{state}{}\n{page}", file.receipt.describe().join("\n"), output::sheet(&sheet))
}

pub async fn rescore(suite: &str, globals: &Globals, output: &Output) -> Result<()> {
    let site = Site::open_existing(globals).await?;
    let scorer = site.rescore(suite).await?.scorer;
    let view = View { suite: Some(suite.into()), scorer: Some(scorer), ..View::default() };
    loop {
        match site.leaderboard(&view).await? {
            board if board.judging == 0 => return output.print(&board, leaderboard),
            _ => site.give_the_judge_time(None, &output.report).await?,
        }
    }
}

fn leaderboard(board: &Leaderboard) -> String {
    let unjudged = match board.rows.iter().find(|entry| entry.unjudged > 0) {
        Some(entry) if entry.scorer == RULES => {
            "Rows that no judge has seen leave a system without SC, JS and rank. The site's own process needs --judge-url; \
            then run `sealbench rescore`. --family B needs no judge.\n".into()
        }
        Some(entry) => format!("The judge has not scored every row; /mtm/submissions/{} says why.\n", entry.submission.unwrap_or_default()),
        None => String::new(),
    };
    format!(
        "{}\n{}\nIn brackets: 95% intervals over base items.\n{unjudged}",
        describe(&board.bank),
        output::sheet(&board_sheet(&board.rows))
    )
}

pub async fn report(
    Report { suite, analysis, system, published, ml2b, mtm, .. }: Report,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    ensure!(
        ml2b == Ml2bView::default(),
        "--language, --labels, --baseline, --clean, --validated and --versus are for ml2b"
    );
    let MtmView { scorer, family, metric, audit } = mtm;
    let sheets = |figures: Vec<Figure>| {
        figures
            .iter()
            .filter(|figure| figure.sheet.name != "systems")
            .map(|figure| output::sheet(&figure.sheet))
            .collect::<String>()
    };
    if published {
        return output.print(&tracks::mtm::published::published(), |all| {
            format!("{}\n{}{}", all.citation, output::sheet(&board_sheet(&all.rows)), sheets(published_figures(all)))
        });
    }
    let site = Site::open_existing(globals).await?.with_bank(suite.as_deref()).await?;
    let view = View { suite, scorer, family, metric, system };
    if analysis {
        return output.print(&site.breakdown(&view).await?, |own| {
            own.finding.clone().unwrap_or_default() + "\n" + &sheets(figures(own, &view, None))
        });
    }
    let board = site.leaderboard(&view).await?;
    match audit {
        true => output.print(&site.audit(&board.bank.suite).await?, |summary| {
            audit_sheets(summary).iter().map(output::sheet).collect()
        }),
        false => output.print(&board, leaderboard),
    }
}
