//! Commands that fill an ML2B suite, set it up and report on it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use api::ml2b::{BaselineSource, BoardQuery, ImportOptions, Imported, Marking, NewBaseline};
use serde_json::json;

use super::options::{Baseline, Import, Mark, Ml2bView, MtmView, Report, TaskSettings};
use super::output::{self, Output};
use super::site::Site;
use super::{Globals, files};

pub async fn import(import: Import, globals: &Globals, output: &Output) -> Result<()> {
    let Import { sources, suite, labels, ml2b, .. } = import;
    let TaskSettings { repeats, time_limit, memory_limit, folds, runtime, gpu, network, private } = ml2b;
    ensure!(labels.is_none(), "--labels is for mtm");
    let site = Site::open(globals).await?;
    let mut total = Imported { suite: suite.clone(), ..Imported::default() };
    let options = ImportOptions { suite, repeats, time_limit, memory_limit, folds, runtime, gpu, network, private };
    for source in &sources {
        let downloaded =
            if source.contains("://") { Some(files::download(source, &output.report).await?) } else { None };
        let path = downloaded.as_ref().map_or(Path::new(source), |file| file.path());
        total
            .add(site.import(path, &options, &output.report).await.with_context(|| format!("cannot import {source}"))?);
    }
    output.print(&total, output::imported)
}

pub async fn baseline(
    Baseline { name, suite, scores, autogluon, default }: Baseline,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    let source = match (name, scores) {
        (Some(name), Some(file)) => Some(BaselineSource::Scores { name, csv: files::read_table(&file)? }),
        (name, _) => name.map(BaselineSource::Named).or(autogluon.then_some(BaselineSource::Autogluon)),
    };
    ensure!(source.is_some() || !default, "name the baseline that is to be the default");
    let new = source.map(|source| NewBaseline { source, make_default: default });
    let baselines = Site::open_existing(globals).await?.baselines(&suite, new).await?;
    output.print(&json!({"baselines": baselines}), |_| output::baselines(&baselines))
}

pub async fn mark(Mark { tasks, suite, published_solutions }: Mark, globals: &Globals, output: &Output) -> Result<()> {
    let site = Site::open_existing(globals).await?;
    let marking =
        Marking { published_solutions: (published_solutions != "unknown").then(|| published_solutions == "yes") };
    for task in &tasks {
        site.mark(&suite, task, &marking).await?;
    }
    output.print(&json!({"tasks": tasks.len()}), |_| format!("Marked {} task(s).", tasks.len()))
}

pub async fn report(report: Report, globals: &Globals, output: &Output) -> Result<()> {
    let Report {
        suite,
        analysis,
        system,
        ml2b: Ml2bView { language, labels, baseline, clean, validated, versus },
        mtm,
        published,
        ..
    } = report;
    ensure!(
        mtm == MtmView::default() && !published,
        "--scorer, --family, --metric, --audit and --published are not for ml2b"
    );
    let query = BoardQuery {
        suite,
        language,
        labels,
        system,
        versus,
        baseline,
        clean: clean.then_some(true),
        validated: validated.then_some(true),
    };
    let site = Site::open_existing(globals).await?;
    match analysis {
        true => output.print(&site.analysis(&query).await?, output::analysis),
        false => output.print(&site.board(&query).await?, output::board),
    }
}
