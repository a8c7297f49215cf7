//! `run forecasts --propose` and `--reimplement`: a model writes a level of a tree of ideas, or others' ideas again.

use std::collections::{HashMap, HashSet};

use agent::forecasts::{implementation_prompt, proposal_prompt, read_proposal};
use anyhow::{Result, ensure};
use api::forecasts::{Idea, NewIdea, Stage};
use rand::seq::SliceRandom;

use super::options::Direction;
use super::run::Session;
use crate::cli::files::read_text;

fn is_start(idea: &Idea) -> bool {
    idea.proposal.trial.is_some() && idea.proposal.current.is_none()
}

impl Session<'_> {
    fn wrote(&self, idea: &Idea) -> bool {
        idea.proposal.writer.eq_ignore_ascii_case(&self.name)
    }

    /// All the study's ideas, once each chosen task has a graded starting point.
    async fn with_starting_points(&self) -> Result<Vec<Idea>> {
        let (options, mut starts) = (self.options, Vec::new());
        let exists = self.site.study_names().await?.iter().any(|name| name.eq_ignore_ascii_case(&options.suite));
        let known = if exists { self.ideas(None).await? } else { Vec::new() };
        let usable = Vec::from_iter(
            known.iter().filter(|idea| is_start(idea) && (idea.stage != Stage::Resolved || idea.value().is_some())),
        );
        for name in
            options.task.iter().filter(|name| usable.iter().all(|idea| idea.proposal.task.as_ref() != Some(name)))
        {
            ensure!(!options.dry_run, "{name} has no starting point yet, and a dry run grades none");
            let code =
                Some(options.forecasting.start.as_deref().map_or(Ok(self.task(name).await?.template), read_text)?);
            let (study, task, seeds) = (Some(options.suite.clone()), Some(name.clone()), options.forecasting.seeds);
            starts.push(
                self.site
                    .add_idea(NewIdea {
                        description: format!("The starting point on {name}"),
                        study,
                        task,
                        code,
                        seeds,
                        ..NewIdea::default()
                    })
                    .await?,
            );
        }
        for idea in &usable {
            starts.push(self.site.idea(idea.id).await?);
        }
        ensure!(!starts.is_empty(), "name the tasks with --task SUITE/TASK");
        for start in self.site.graded(starts, &self.output.report).await? {
            ensure!(
                start.idea.value().is_some(),
                "the starting point, idea {}, failed; try its code with `sealbench grade`",
                start.idea.id
            );
        }
        self.ideas(None).await
    }

    pub async fn propose(&self, count: usize) -> Result<()> {
        let (options, all) = (&self.options.forecasting, self.with_starting_points().await?);
        let mut children = HashMap::<_, Vec<&Idea>>::new();
        for idea in all.iter().filter(|idea| self.wrote(idea) && idea.proposal.same_as.is_none()) {
            children.entry(idea.proposal.parent).or_default().push(idea);
        }
        let of = |parent: &Idea| children.get(&Some(parent.id)).into_iter().flatten().copied();
        let below = |parents: Vec<Idea>, _| parents.iter().flat_map(of).cloned().collect();
        let mut parents: Vec<Idea> =
            (1..options.level.unwrap_or(1)).fold(all.iter().filter(|idea| is_start(idea)).cloned().collect(), below);
        parents.retain(|idea| idea.value().is_some());
        ensure!(
            !parents.is_empty(),
            "{} has no graded idea on the level above; close those first with `sealbench forecast close`",
            self.name
        );
        let tasks = self.tasks(&parents).await?;
        // One parent's ideas come in turn, so that each can differ from the last.
        let grow = async |parent: &Idea| {
            let (page, mut taken) =
                (self.site.idea(parent.id).await?, Vec::from_iter(of(parent).map(|idea| idea.proposal.title())));
            self.tally.borrow_mut().done_before += taken.len();
            // Shuffled and never stored, since forecasters must not know them.
            let first = rand::random_range(0..2);
            let aim =
                |place: usize| options.direction.map_or(place.is_multiple_of(2), |only| only == Direction::Improve);
            let mut aims = Vec::from_iter((first + taken.len()..first + count).map(aim));
            aims.shuffle(&mut rand::rng());
            for should_improve in aims {
                let prompt = proposal_prompt(&tasks[&parent.proposal.task], &page, should_improve, &taken);
                let keep = async |reply: String| {
                    let (description, code) = read_proposal(&reply);
                    taken.extend(description.lines().next().map(String::from));
                    self.keep(NewIdea {
                        description,
                        code: Some(code),
                        parent: Some(parent.id),
                        seeds: options.seeds,
                        ..NewIdea::default()
                    })
                    .await
                };
                self.ask(parent.id, prompt, keep).await?;
            }
            Ok(())
        };
        self.for_each(&parents, grow).await
    }

    pub async fn reimplement(&self) -> Result<()> {
        let mut ideas = self.ideas(None).await?;
        let done: HashSet<i64> =
            ideas.iter().filter(|idea| self.wrote(idea)).filter_map(|idea| idea.proposal.same_as).collect();
        let builds_on_code =
            |idea: &Idea| idea.proposal.trial.as_ref().is_some_and(|trial| trial.parent_code.is_some());
        ideas.retain(|idea| {
            idea.stage != Stage::Open && builds_on_code(idea) && idea.proposal.same_as.is_none() && !self.wrote(idea)
        });
        ensure!(!ideas.is_empty(), "{} has no closed idea in code by another writer", self.options.suite);
        self.tally.borrow_mut().done_before = ideas.extract_if(.., |idea| done.contains(&idea.id)).count();
        let tasks = self.tasks(&ideas).await?;
        let implement = async |first: &Idea| {
            let prompt = implementation_prompt(&tasks[&first.proposal.task], &self.site.idea(first.id).await?);
            let second = NewIdea {
                description: first.proposal.description.clone(),
                same_as: Some(first.id),
                ..NewIdea::default()
            };
            self.ask(first.id, prompt, async |reply| {
                self.keep(NewIdea { code: Some(read_proposal(&reply).1), ..second }).await
            })
            .await
        };
        self.for_each(&ideas, implement).await?;
        if !self.options.no_wait && !self.options.dry_run {
            let mut seconds = Vec::new();
            for idea in self
                .ideas(Some(Stage::Closed))
                .await?
                .iter()
                .filter(|idea| self.wrote(idea) && idea.proposal.same_as.is_some())
            {
                seconds.push(self.site.idea(idea.id).await?);
            }
            self.site.graded(seconds, &self.output.report).await?;
        }
        Ok(())
    }

    /// Adds the idea, or says what the reply lacks.
    async fn keep(&self, mut idea: NewIdea) -> Result<Option<String>> {
        match tracks::forecasts::checks::idea(&mut idea) {
            Err(reason) => Ok(Some(reason)),
            Ok(()) if idea.code.is_none() => Ok(Some("the reply has no code".into())),
            Ok(()) => self.site.add_idea(NewIdea { writer: Some(self.name.clone()), ..idea }).await.map(|_| None),
        }
    }
}
