//! The responses behind a figure, each with its verdicts and their reasons.

use api::mtm::{Exchange, ResponsePage, ResponseQuery, Verdict, View};
use tracks::mtm::board::{Member, Scoring};
use tracks::mtm::scorer::RULES;

use super::banks::Suite;
use super::judging::{judge_in, question};
use crate::{Action, Engine, Error, Result, Viewer, blocking};

const PAGE_ROWS: usize = 30;

impl Engine {
    /// Reasons are not stored, since the rules give the same ones again.
    pub(super) async fn verdicts(
        &self,
        suite: &Suite,
        scoring: &Scoring,
        texts: Vec<(usize, String)>,
    ) -> Result<Vec<Verdict>> {
        let (scorer, Scoring { scorer: name, marks }) = (suite.scorer.clone(), scoring.clone());
        let explain = move || {
            let explain = |(place, text): &(usize, String)| {
                let (scored, instance) = (scorer.score(*place, text), &scorer.bank.instances[*place]);
                let asked =
                    judge_in(&name).filter(|_| scored.marks.sc.is_none()).map(|judge| question(judge, instance, text));
                (scored.verdict(&scorer.bank, *place, marks[*place], name == RULES || judge_in(&name).is_some()), asked)
            };
            texts.iter().map(explain).collect::<(Vec<_>, Vec<_>)>()
        };
        let (mut verdicts, questions) = blocking(explain).await?;
        let judgements = self.judgements(&Vec::from_iter(questions.iter().flatten())).await?;
        for (verdict, question) in verdicts.iter_mut().zip(questions).filter(|(verdict, _)| verdict.sc.is_some()) {
            if let Some((reasons, (_, reason))) =
                verdict.reasons.as_mut().zip(question.and_then(|question| judgements.get(&question)))
            {
                reasons[0] = format!("The judge: {}", if reason.is_empty() { "no reason given." } else { reason });
            }
        }
        Ok(verdicts)
    }

    pub(super) async fn exchanges(
        &self,
        suite: &Suite,
        (system, scoring): Member<'_>,
        places: &[usize],
    ) -> Result<Vec<Exchange>> {
        let (submission, bank) = (system.submission.unwrap_or_default(), &suite.scorer.bank);
        let texts = self.responses_of(submission).await?;
        let given = places.iter().filter_map(|&place| Some((place, texts[place].clone()?))).collect();
        let mut verdicts = self.verdicts(suite, scoring, given).await?.into_iter();
        let exchange = |&place: &usize| Exchange {
            submission,
            system: Some(system.name.clone()),
            prompt: bank.prompt(&bank.instances[place]),
            gold: bank.instances[place].gold.clone(),
            verdict: texts[place].as_ref().and_then(|_| verdicts.next()),
        };
        Ok(places.iter().map(exchange).collect())
    }

    pub async fn mtm_responses(&self, viewer: &Viewer, query: &ResponseQuery) -> Result<ResponsePage> {
        let suite = self.mtm_suite(query.suite.as_deref()).await?;
        viewer.require(Action::SeeVerdicts(suite.labels))?;
        let (counted, bank) = (self.mtm_counted(&suite).await?, &suite.scorer.bank);
        let view = View {
            scorer: query.scorer.clone(),
            system: query.system.clone(),
            family: query.family,
            ..View::default()
        };
        let (_, members) = counted.results.chosen(&view, true).map_err(Error::not_found)?;
        let is_asked = |&place: &usize| {
            let (triplet, family) = (bank.instances[place].triplet, bank.family(&bank.instances[place]));
            let roles = [
                (query.instruction, triplet.instruction),
                (query.content, triplet.content),
                (query.response, triplet.response),
            ];
            roles.iter().all(|(only, own)| only.is_none_or(|only| only == *own))
                && query.family.is_none_or(|only| only == family)
                && query.class.is_none_or(|only| only == triplet.mismatch())
        };
        let places = Vec::from_iter((0..bank.instances.len()).filter(is_asked));
        let (page, mut total, mut rows) = (query.page.unwrap_or(1).max(1), 0, Vec::new());
        for member in members {
            let own = Vec::from_iter(
                places
                    .iter()
                    .copied()
                    .filter(|&place| query.failing.is_none_or(|measure| member.1.marks[place].fails(measure))),
            );
            let skipped = (page - 1).saturating_mul(PAGE_ROWS).saturating_sub(total).min(own.len());
            let shown = &own[skipped..own.len().min(skipped + PAGE_ROWS - rows.len())];
            if !shown.is_empty() {
                rows.extend(self.exchanges(&suite, member, shown).await?);
            }
            total += own.len();
        }
        Ok(ResponsePage { total, page, pages: total.div_ceil(PAGE_ROWS), rows })
    }
}
