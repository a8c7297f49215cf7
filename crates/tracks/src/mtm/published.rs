//! The paper's figures.

use api::mtm::{
    ClassScores, Entry, Family, FamilyProfile, LanguageRole, Marginal, Measure, Mismatch, Published, RoleEffect, Scores,
};
use api::{Estimate, Language, Origin};
use serde::Deserialize;
use stats::rank::rank;

use super::authors::AUTHORS;
use super::breakdown::finding;

const ITEMS: usize = 90;

#[derive(Deserialize)]
struct Figures {
    citation: String,
    models: Vec<(String, [f64; 8])>,
    classes: [[f64; 5]; 5],
    families: [[f64; 5]; 3],
    full_less_response_only: [f64; 3],
    roles: [Role; 3],
}

#[derive(Deserialize)]
struct Role {
    marginals: [f64; 3],
    deltas: [[f64; 3]; 2],
    range: [f64; 3],
}

fn point(thousandths: f64, n: usize) -> Estimate {
    Estimate { value: Some(thousandths / 1000.0), interval: None, n }
}

fn estimate([value, low, high]: [f64; 3]) -> Estimate {
    Estimate { interval: Some([low / 1000.0, high / 1000.0]), ..point(value, ITEMS) }
}

fn scores(figures: &[f64], n: usize) -> Scores {
    Scores::of(|measure| point(figures[if measure == Measure::Js { 4 } else { measure as usize - 1 }], n))
}

pub fn published() -> Published {
    let figures: Figures =
        toml::from_str(include_str!("../../../../suites/mtm/published.toml")).expect("the tests read it");
    let entry = |(index, rank): (usize, _)| {
        let (system, figures) = &figures.models[index];
        Entry {
            rank,
            within_noise_of: None,
            system: system.clone(),
            owner: None,
            provenance: None,
            origin: Origin::Published,
            scorer: AUTHORS.into(),
            submission: None,
            scores: scores(figures, ITEMS),
            families: std::array::from_fn(|family| point(figures[5 + family], ITEMS / 3)),
            coverage: 1.0,
            unjudged: 0,
            verbatim_gold: 0,
            copies_gold: false,
            attempts: 1,
        }
    };
    let effect = |(&role, own): (&LanguageRole, &Role)| {
        let deltas = [point(0.0, ITEMS), estimate(own.deltas[0]), estimate(own.deltas[1])];
        let levels = [Language::En, Language::Es, Language::Zh].into_iter().zip(own.marginals).zip(deltas);
        let levels = levels.map(|((language, mean), delta)| Marginal { language, mean: point(mean, ITEMS), delta });
        RoleEffect { role, range: estimate(own.range), levels: levels.collect() }
    };
    let classes = Mismatch::ALL
        .iter()
        .zip(figures.classes)
        .map(|(&class, own)| ClassScores { class, scores: scores(&own, ITEMS) });
    let families = Family::ALL.iter().zip(figures.families);
    let roles = Vec::from_iter(LanguageRole::ALL.iter().zip(&figures.roles).map(effect));
    Published {
        finding: finding(&format!("Across the paper's {} models", figures.models.len()), Measure::Js, &roles),
        rows: rank(&Vec::from_iter(figures.models.iter().map(|model| Some(model.1[4]))))
            .into_iter()
            .map(entry)
            .collect(),
        roles,
        classes: classes.collect(),
        full_less_response_only: estimate(figures.full_less_response_only),
        families: families
            .map(|(&family, own)| FamilyProfile { family, scores: scores(&own, ITEMS / 3), failures: None })
            .collect(),
        citation: figures.citation,
    }
}
