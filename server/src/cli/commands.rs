//! Commands for accounts, runtimes and single solutions.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use api::mtm::Annotator;
use api::{Checked, Destination, NewUser, RunSummary, RuntimeRecipe, RuntimeSource, Submission};
use serde_json::json;
use stats::ScoreError;
use tokio_util::sync::CancellationToken;

use super::options::{Check, Grade, Runtime, Score, Submit, User};
use super::output::{self, Output};
use super::site::{Site, provide_starter};
use super::{Globals, files, mtm};

pub async fn user(command: User, globals: &Globals, output: &Output) -> Result<()> {
    let site = Site::open(globals).await?;
    let link = match command {
        User::Add { name, role } => {
            return output.print(&site.add_user(NewUser { name, role }).await?, |user| {
                format!(
                    "Added {} as a {}.\nAPI token: {}\nSet a password at: {}",
                    user.name,
                    user.role,
                    user.token,
                    site.address(&user.link.path)
                )
            });
        }
        User::Annotate { name, languages } => {
            let annotators = site.appoint(Annotator { name, languages }).await?;
            let line = |own: &Annotator| {
                format!(
                    "{}: {}\n",
                    own.name,
                    Vec::from_iter(own.languages.iter().map(|language| language.name())).join(", ")
                )
            };
            return output.print(&json!({"annotators": annotators}), |_| {
                format!("Annotators:\n{}", annotators.iter().map(line).collect::<String>())
            });
        }
        User::Invite => site.invite().await?,
        User::Reset { name } => site.reset_link(&name).await?,
    };
    output.print(&link, |link| site.address(&link.path))
}

pub async fn runtime(command: Runtime, globals: &Globals, output: &Output) -> Result<()> {
    let recipe = match command {
        Runtime::Add { name, requirements: Some(file), .. } => {
            let text = std::fs::read_to_string(&file)
                .with_context(|| format!("cannot read {} as UTF-8 text", file.display()))?;
            Some(RuntimeRecipe { name, source: RuntimeSource::Requirements(text) })
        }
        Runtime::Add { name, image, .. } => {
            Some(RuntimeRecipe { name, source: RuntimeSource::Image(image.unwrap_or_default()) })
        }
        Runtime::List => None,
    };
    let names = Site::open(globals).await?.runtimes(recipe).await?;
    output.print(&json!({"runtimes": names}), |_| names.join("\n"))
}

pub async fn submit(
    Submit { file, suite, system, task, language, wait }: Submit,
    globals: &Globals,
    output: &Output,
) -> Result<()> {
    let files = files::read_upload(&file)?;
    if let ([file], None) = (&files[..], &task)
        && mtm::takes(file, &suite, globals).await?
    {
        ensure!(language.is_none(), "--language is for ML2B; a file of responses covers every language");
        return mtm::submit(file, &suite, &system, wait, globals, output).await;
    }
    let site = Site::open_for(&suite, globals, output).await?;
    let mut submission = site.submit(Destination { suite, system, task, language }, files).await?;
    if wait {
        let (id, stop) = (submission.id, CancellationToken::new());
        let grading = async {
            let Site::Local(engine, _) = &site else { return Ok(()) };
            Ok(engine.work_on(&engine::Scope::Submission(id), &output.report, &stop).await?)
        };
        let waiting = async {
            let _stop_after = stop.drop_guard_ref();
            follow(&site, submission, output).await
        };
        ((), submission) = tokio::try_join!(grading, waiting)?;
    }
    // One file for one task is answered with its run; its other repeats are under `runs`.
    let cell = |run: &RunSummary| (run.task.clone(), run.language);
    let Some(first) =
        submission.runs.first().filter(|first| submission.runs.iter().all(|run| cell(run) == cell(first)))
    else {
        return output.print(&submission, output::submission);
    };
    let run = site.run(first.id).await?;
    let mut answer = json!(run);
    (answer["runs"], answer["ignored"]) = (json!(submission.runs), json!(submission.ignored));
    answer["missing_repeats"] = submission.missing_repeats.into();
    output.print(&answer, |_| match submission.runs.len() {
        1 if submission.missing_repeats == 0 && submission.ignored.is_empty() => format!(
            "{}\nrun {} ({} in {}): {}",
            output::outcome(&run.outcome),
            run.id,
            run.task,
            run.language.name(),
            site.address(&submission.page())
        ),
        _ => format!("{}\n\n{}", output::outcome(&run.outcome), output::submission(&submission)),
    })
}

async fn follow(site: &Site, mut submission: Submission, output: &Output) -> Result<Submission> {
    while !submission.is_final() {
        submission = site.submission(submission.id, 1).await?;
        let (done, total) = (submission.runs.iter().filter(|run| run.status.is_final()).count(), submission.runs.len());
        if done < total {
            (output.report)(
                &site
                    .problem()
                    .await?
                    .map_or(format!("Graded {done} of {total}"), |problem| format!("Waiting: {problem}")),
            );
        }
    }
    Ok(submission)
}

pub async fn grade(Grade { file, suite, task }: Grade, globals: &Globals, output: &Output) -> Result<()> {
    let Ok([file]) = <[_; 1]>::try_from(files::read_upload(&file)?) else {
        bail!("grade takes one file; use submit for a folder")
    };
    if task.is_none() && mtm::takes(&file, &suite, globals).await? {
        return mtm::grade(file, &suite, globals, output).await;
    }
    let engine = globals.engine().await?;
    provide_starter(&engine, &suite, output).await?;
    let outcome = match engine.grade(&suite, task.as_deref(), file, &output.report).await {
        Err(engine::Error::NotFound(what)) => {
            bail!("{what} (grade looks only in the data folder {})", globals.config().data.display())
        }
        outcome => outcome?,
    };
    output.print(&outcome, output::outcome)
}

pub fn score(Score { truth, predictions, metric, weights, beta }: &Score, output: &Output) -> Result<()> {
    let open = |path: &Path| File::open(path).with_context(|| path.display().to_string());
    let score = tracks::ml2b::files::score_files(*metric, open(truth)?, open(predictions)?, weights.as_deref(), *beta)
        .map_err(|error| match error {
            ScoreError::Truth(reason) => anyhow!("{}: {reason}", truth.display()),
            ScoreError::Predictions(reason) => anyhow!("{}: {reason}", predictions.display()),
        })?;
    output.print(&json!({"metric": metric, "score": score}), |_| score.to_string())
}

pub async fn check(Check { file, suite, task }: Check, globals: &Globals, output: &Output) -> Result<()> {
    let mut code = Vec::new();
    let read = File::open(&file).and_then(|file| file.take(pycheck::MAX_BYTES as u64 + 1).read_to_end(&mut code));
    read.with_context(|| file.display().to_string())?;
    let mut contract = None;
    if let Some(suite) = suite {
        let site = Site::open_for(&suite, globals, output).await?;
        let task = match (task, &site.suite(&suite).await?.tasks[..]) {
            (Some(task), _) => task,
            (None, [only]) => only.name.clone(),
            (None, _) => bail!("which task of {suite} is it for? Name it with --task"),
        };
        contract = Some(site.task(&suite, &task, None).await?.contract);
    }
    output.print(&Checked { findings: pycheck::check(&code, contract.as_ref()) }, |checked| match &checked.findings[..]
    {
        [] => "Nothing found.".into(),
        findings => output::findings(findings),
    })
}

pub async fn doctor(globals: &Globals, output: &Output) -> Result<ExitCode> {
    let diagnosis = engine::doctor::examine(&globals.config(), &output.report).await;
    let line = |check: &engine::doctor::Check| {
        format!("{:<3} {:<10} {}\n", if check.ok { "ok" } else { "no" }, check.name, check.detail)
    };
    let gpus = if diagnosis.gpus.is_empty() { "no GPU".into() } else { diagnosis.gpus.join(", ") };
    let verdict =
        diagnosis.sandbox.as_ref().filter(|_| diagnosis.ok).map_or("This machine cannot grade.".into(), |sandbox| {
            format!("This machine grades with {sandbox}, and has {gpus}.")
        });
    output.print(&diagnosis, |diagnosis| diagnosis.checks.iter().map(line).collect::<String>() + &verdict)?;
    Ok(if diagnosis.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
