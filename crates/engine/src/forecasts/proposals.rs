//! Adds an idea, filling in what its task or its parent tells.

use api::forecasts::{Better, IdeaPage, NewForecast, NewIdea, Proposal, Stage, StudySettings, Trial};
use api::log::Event;
use tracks::forecasts::checks::{self, MAX_IDEAS};

use super::reading::Loaded;
use super::studies::{self, StudyRow};
use crate::blobs::hash;
use crate::log::{self, Subject};
use crate::queue::essence;
use crate::{Action, Engine, Error, Result, Viewer, blocking};

/// Takes from a parent, or from a first implementation, all that must be the same.
fn inherit(new: &mut NewIdea, study: &Loaded) -> Result<Option<Trial>> {
    let Some(id) = new.same_as.or(new.parent) else { return Ok(None) };
    let (idea, is_second) = (study.idea(id)?, new.same_as.is_some());
    let Proposal { metric, better, current, task, parent, trial, .. } = idea.proposal.clone();
    if is_second && idea.stage == Stage::Open {
        return Err(Error::Conflict(format!(
            "idea {id} is still open, and a second implementation would give its outcome away"
        )));
    }
    if new.metric.as_ref().is_some_and(|own| own.to_lowercase() != metric.to_lowercase())
        || new.better.is_some_and(|own| own != better)
    {
        return Err(Error::invalid(format!("idea {id} gives the metric: {metric}, where {better} is better")));
    }
    let current = if is_second { current } else { idea.value() };
    let current = current.ok_or_else(|| Error::Conflict(format!("idea {id} has no score to start from")))?;
    (new.metric, new.better, new.current, new.task) = (Some(metric), Some(better), Some(current), task);
    new.parent = if is_second { parent } else { new.parent };
    new.seeds = new.seeds.or(trial.as_ref().map(|trial| trial.seeds));
    Ok(trial.map(|trial| Trial {
        parent_code: if is_second { trial.parent_code } else { Some(trial.code.clone()) },
        ..trial
    }))
}

/// Makes the code from the diff, or else the diff from the code, so that forecasters see what will run.
fn reconcile(mut new: NewIdea) -> Result<NewIdea, String> {
    let Some(parent) = &new.parent_code else {
        return Ok(NewIdea { diff: new.diff.filter(|_| new.code.is_none()), ..new });
    };
    if let (None, Some(diff)) = (&new.code, &new.diff) {
        let (diff, parent) =
            (diff.replace("\r\n", "\n").trim_end_matches('\n').to_owned() + "\n", parent.replace("\r\n", "\n"));
        let patch = diffy::Patch::from_str(&diff)
            .map_err(|error| format!("the diff must be a unified diff of one file: {error}"))?;
        let code =
            diffy::apply(&parent, &patch).map_err(|error| format!("the diff does not fit its parent: {error}"))?;
        new.code = Some(
            Some(code).filter(|code| *code != parent).ok_or("the diff changes nothing; it must be a unified diff")?,
        );
        checks::code("the code", &mut new.code)?;
    }
    let code = new.code.as_ref().ok_or("an idea that builds on code needs its own code, or a diff")?;
    let [parent, code] = [parent, code].map(|text| text.replace("\r\n", "\n"));
    Ok(NewIdea { diff: Some(diffy::create_patch(&parent, &code).to_string()), ..new })
}

/// One metric has one direction, and a declared scale fits one metric.
fn check_against(study: &Loaded, new: &Proposal) -> Result<()> {
    let reported =
        || study.ideas.all.values().map(|idea| &idea.proposal).filter(|own| own.trial.is_none() && new.trial.is_none());
    let is_same = |own: &Proposal| own.metric.to_lowercase() == new.metric.to_lowercase();
    let conflict = match reported().find(|own| is_same(own) || study.ideas.scale.is_some()) {
        _ if study.ideas.all.len() >= MAX_IDEAS => format!("a study may have {MAX_IDEAS} ideas; begin another"),
        Some(own) if !is_same(own) => {
            format!("this study's scale is for {}; use another study for {}", own.metric, new.metric)
        }
        Some(own) if own.better != new.better => format!("in this study, {} {} is better", own.better, own.metric),
        _ => return Ok(()),
    };
    Err(Error::Conflict(conflict))
}

impl Engine {
    /// The study's name, and its row unless it is new.
    async fn study_for(&self, viewer: &Viewer, new: &NewIdea) -> Result<(String, Option<StudyRow>)> {
        let usual = studies::usual_name(viewer);
        let (name, found) = match (&new.study, new.same_as.or(new.parent)) {
            (Some(name), _) => (name.as_str(), self.find_study(viewer, name).await?),
            (_, Some(idea)) => ("", Some(self.locate(viewer, idea).await?.0)),
            // Someone else's study of that name must not get the idea unasked.
            _ => (usual, self.find_study(viewer, usual).await?.filter(|study| study.is_owned_by(viewer))),
        };
        match &found {
            Some(study) if study.imported.is_some() => {
                return Err(Error::Conflict("an imported study takes no ideas".into()));
            }
            Some(study) => viewer.require(Action::AddIdeas { named: study.names(viewer) })?,
            None => crate::check_suite_name(name)?,
        }
        Ok((found.as_ref().map_or(name, |study| &study.name).into(), found))
    }

    /// With the id of its task, if it is code.
    async fn trial(
        &self,
        viewer: &Viewer,
        new: &mut NewIdea,
        inherited: Option<Trial>,
        study: Option<&StudyRow>,
    ) -> Result<Option<(i64, Trial)>> {
        let Some(code) = &new.code else {
            return new.seeds.map_or(Ok(None), |_| Err(Error::invalid("seeds are for code that this site runs")));
        };
        let (task, version, summary) = self.task_for_idea(viewer, new.task.as_deref().unwrap_or_default()).await?;
        // It hides the study from all who may not see the task, so that is the owner's decision.
        if summary.private && study.is_some_and(|study| study.private == 0 || !study.is_owned_by(viewer)) {
            return Err(Error::invalid("an idea on a private task needs a private study of your own"));
        } else if new.same_as.or(new.parent).is_some()
            && inherited.as_ref().is_none_or(|trial| trial.version != version)
        {
            return Err(Error::Conflict(
                "the idea that it builds on was not graded on this version of the task".into(),
            ));
        }
        let files = (code.clone(), new.parent_code.clone().unwrap_or_default());
        let [essence, parents_essence] =
            blocking(move || [files.0, files.1].map(|file| essence(file.as_bytes()))).await?;
        let parent_code = new.parent_code.as_ref().map(|code| hash(code.as_bytes()));
        let mut current_is_graded = inherited.is_some_and(|trial| new.same_as.is_none() || trial.current_is_graded);
        if new.same_as.or(new.parent).is_none() && parent_code.is_some() {
            // The scores of ideas are left out, since their studies may be private.
            let graded = "SELECT AVG(score) FROM jobs WHERE essence = $1 AND version_id = $2 AND id NOT IN (SELECT job_id FROM trials)";
            let graded: Option<f64> =
                sqlx::query_scalar(graded).bind(parents_essence).bind(version).fetch_one(&self.db).await?;
            let advice =
                "the parent's code has no score here; give the current value, or add that code as an idea to build on";
            (new.current, current_is_graded) =
                (Some(graded.or(new.current).ok_or(Error::invalid(advice))?), graded.is_some());
        }
        (new.metric, new.better) =
            (Some(summary.metric_title), Some(if summary.higher_is_better { Better::Higher } else { Better::Lower }));
        Ok(Some((
            task,
            Trial {
                version,
                code: hash(code.as_bytes()),
                essence,
                parent_code,
                current_is_graded,
                seeds: new.seeds.unwrap_or(1),
            },
        )))
    }

    /// With its first forecast and its close, if it asks for them, all or nothing.
    pub async fn add_idea(&self, viewer: &Viewer, mut new: NewIdea) -> Result<IdeaPage> {
        viewer.require(Action::Participate)?;
        checks::idea(&mut new).map_err(Error::Invalid)?;
        let (name, study) = self.study_for(viewer, &new).await?;
        let loaded = if let Some(study) = &study { self.loaded(study).await? } else { Default::default() };
        let inherited = inherit(&mut new, &loaded)?;
        new.parent_code =
            self.code(inherited.as_ref().and_then(|trial| trial.parent_code.as_ref())).await?.or(new.parent_code);
        let mut new = blocking(move || reconcile(new)).await?.map_err(Error::Invalid)?;
        let (task, trial) = self.trial(viewer, &mut new, inherited, study.as_ref()).await?.unzip();
        let is_forecast = new.current.is_some() && new.same_as.is_none();
        let (Some(metric), Some(better), true) = (new.metric, new.better, new.current.is_some() || trial.is_some())
        else {
            return Err(Error::invalid(
                "an idea needs its metric, whether higher or lower is better, and the current value",
            ));
        };
        if new.predict.is_some() && !is_forecast {
            return Err(Error::invalid(
                "a forecast needs a current value or a parent, and a second implementation takes none",
            ));
        }
        let NewIdea { description, current, parent, same_as, diff, .. } = new;
        let writer = new.writer.unwrap_or(viewer.name().into());
        let proposal =
            Proposal { description, metric, better, current, task: new.task, parent, same_as, diff, writer, trial };
        check_against(&loaded, &proposal)?;
        let closing = if new.close || !is_forecast { Some(self.closing(viewer, &proposal).await?) } else { None };

        let files = Vec::from_iter([new.code, new.parent_code].into_iter().flatten());
        let bytes = files.iter().chain(&proposal.diff).chain([&proposal.description]).map(String::len).sum();
        let mut transaction = self.begin_entry(viewer, bytes).await?;
        let subject = match study {
            Some(study) => study.subject(),
            None => studies::begin(&mut transaction, viewer, &StudySettings { name, ..Default::default() }).await?,
        };
        let id = log::lock(&mut transaction).await?;
        let subject = Subject { idea: Some(id), task, ..subject };
        log::append(&mut transaction, viewer, &subject, Event::Idea(proposal.into())).await?;
        if let Some(value) = new.predict {
            let forecast = NewForecast { value, reasoning: new.reasoning, ..NewForecast::default() };
            log::append(&mut transaction, viewer, &subject, Event::Forecast { forecast, after_own_run: false }).await?;
        }
        if let Some(closing) = closing {
            closing.close(&mut transaction, viewer, &subject).await?;
        }
        // Only now, so that refused ideas cannot fill the disk.
        for file in files {
            self.blobs.put(file.into()).await?;
        }
        transaction.commit().await?;
        self.changes.send_replace(());
        self.idea(viewer, id, None).await
    }
}
