//! A language's figures, and whether it passes its gates.

use std::collections::{BTreeMap, HashSet};

use api::ml2b::Board;
use api::translation::{Assurance, Progress, Rating, Reliability, TextState, TextSummary};
use api::{Estimate, Language};
use stats::agreement::{Agreement, agreement};
use stats::describe::mean;
use stats::resample::Bootstrap;

use super::back::Back;
use super::text::{Text, Texts};

/// In AUP.
const LEAST_DROP: f64 = 0.1;

/// Each item has its number of ratings in each category.
pub fn reliability(items: &[Vec<f64>]) -> Reliability {
    let Agreement { ac1, kappa, alpha, observed } = agreement(items);
    let [(ac1, ac1_interval), (kappa, kappa_interval), (alpha, alpha_interval)] =
        [ac1, kappa, alpha].map(|own| (own.map(|own| own.value), own.and_then(|own| own.interval)));
    Reliability {
        ac1,
        ac1_interval,
        kappa,
        kappa_interval,
        alpha,
        alpha_interval,
        percent_agreement: observed,
        items: items.len(),
    }
}

impl Texts {
    pub fn summary(&self, text: &Text) -> TextSummary {
        TextSummary {
            name: text.name.clone(),
            state: self.state(text),
            revision: text.revision(),
            origin: text.history.last().map(|last| last.origin.clone()).unwrap_or_default(),
            ratings: text.current().count(),
            needed: self.needed(text),
            score: None,
            bleu: text.back.as_ref().map(|back| back.bleu),
            suspect: false,
        }
    }

    /// Each revision is an item. Without the corrected ones, the very texts that raters differed on would be left out.
    fn agreement_on(&self, answer: fn(&Rating) -> Option<bool>) -> Reliability {
        let mut items = BTreeMap::new();
        for (text, own) in self.all.iter().flat_map(|text| text.given().map(move |own| (text, own))) {
            items.entry((&text.name, own.revision)).or_insert(vec![0.0; 2])
                [usize::from(answer(&own.work.rating) == Some(true))] += 1.0;
        }
        reliability(&Vec::from_iter(items.into_values()))
    }

    /// With what would sway a rater.
    fn summary_for_host(&self, text: &Text, suspects: &HashSet<String>) -> TextSummary {
        let score = mean(text.current().filter_map(|own| own.work.rating.score.map(f64::from)));
        TextSummary {
            score: score.filter(|_| self.is_rated(text)),
            suspect: suspects.contains(&text.name),
            ..self.summary(text)
        }
    }

    /// `suspects` is given for the host alone.
    pub fn progress(&self, suspects: Option<&HashSet<String>>) -> Progress {
        let backs = Vec::from_iter(self.all.iter().filter_map(|text| text.back.as_ref()));
        let bootstrap = Bootstrap::with_draws(&vec![1.0; backs.len()], 2_000);
        let estimate = |score: fn(&Back) -> f64| {
            let scores = Vec::from_iter(backs.iter().map(|back| score(back)));
            Estimate {
                value: bootstrap.mean(&scores),
                interval: bootstrap.interval(&scores).map(Into::into),
                n: scores.len(),
            }
        };
        let (bleu, same_meaning) = (estimate(|back| back.bleu), self.agreement_on(|own| own.same_meaning));
        let passes_bleu = bleu.value.filter(|_| bleu.n == self.all.len()).map(|value| value > self.rules.min_bleu);
        let passes_ac1 = same_meaning.ac1.map(|value| value > self.rules.min_ac1);
        let status = match [passes_bleu, passes_ac1] {
            _ if self.all.is_empty() || self.all.iter().any(|text| self.state(text) != TextState::Approved) => {
                Assurance::InProgress
            }
            [Some(true), Some(true)] => Assurance::Validated,
            gates if gates.contains(&Some(false)) => Assurance::BelowGates,
            _ => Assurance::Reviewed,
        };
        Progress {
            language: self.language,
            status,
            texts: self
                .all
                .iter()
                .map(|text| {
                    suspects.map_or_else(|| self.summary(text), |suspects| self.summary_for_host(text, suspects))
                })
                .collect(),
            annotators: self.annotators.len() + self.invited,
            bleu,
            chrf: estimate(|back| back.chrf),
            same_meaning,
            natural: self.agreement_on(|own| own.natural),
            passes_bleu,
            passes_ac1,
        }
    }
}

pub fn finding(languages: &[Progress]) -> String {
    let total = |count: fn(&Progress) -> usize| languages.iter().map(count).sum::<usize>();
    let group = |status: Assurance| {
        let names = Vec::from_iter(languages.iter().filter(|own| own.status == status).map(|own| own.language.name()));
        (!names.is_empty())
            .then(|| format!(" {} {} {status}.", names.join(", "), if names.len() == 1 { "is" } else { "are" }))
    };
    format!(
        "{} of {} texts are approved, and {} disputed.{}",
        total(|own| own.count(TextState::Approved)),
        total(|own| own.texts.len()),
        total(|own| own.count(TextState::Disputed)),
        String::from_iter(
            [Assurance::Validated, Assurance::Reviewed, Assurance::BelowGates].into_iter().filter_map(group)
        )
    )
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0)
}

/// The tasks whose AUP in that language is three robust deviations under their median in the others.
pub fn suspects(board: &Board, language: Language) -> HashSet<String> {
    let place = board.languages.iter().position(|own| *own == language);
    let drops = |cells: &[Option<api::ml2b::HeatmapCell>]| {
        let others = Vec::from_iter(
            cells
                .iter()
                .enumerate()
                .filter(|(at, _)| Some(*at) != place)
                .filter_map(|(_, cell)| Some(cell.as_ref()?.aup)),
        );
        let usual = median(others.clone())?;
        let deviation = 1.4826 * median(others.iter().map(|aup| (aup - usual).abs()).collect())?;
        Some(usual - cells[place?].as_ref()?.aup >= LEAST_DROP.max(3.0 * deviation))
    };
    board
        .task_by_language
        .rows
        .iter()
        .filter(|row| drops(&row.cells) == Some(true))
        .map(|row| row.name.clone())
        .collect()
}
