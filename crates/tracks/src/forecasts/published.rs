//! The paper's figures.

use api::forecasts::{Figures, Forecaster, PublishedStudy};
use api::{Estimate, Origin};
use serde::Deserialize;
use stats::rank::rank;

#[derive(Deserialize)]
struct File {
    citation: String,
    ideas: usize,
    notes: Vec<String>,
    models: Vec<(String, [f64; 5])>,
}

pub fn published() -> PublishedStudy {
    let File { citation, ideas, notes, models } =
        toml::from_str(include_str!("../../../../suites/forecasts/published.toml")).expect("the tests read it");
    let row = |(index, rank): (usize, _)| Forecaster {
        rank,
        within_noise_of: None,
        system: models[index].0.clone(),
        owner: None,
        provenance: None,
        origin: Origin::Published,
        figures: Figures::of(models[index].1.map(|value| Estimate { value: Some(value), interval: None, n: ideas })),
        forecasts: ideas,
        own_ideas: 0,
        after_own_runs: 0,
        unresolved: 0,
        by_task: Vec::new(),
    };
    let rows =
        Vec::from_iter(rank(&Vec::from_iter(models.iter().map(|(_, [skill, ..])| Some(*skill)))).into_iter().map(row));
    PublishedStudy { finding: super::board::finding(&rows).unwrap_or_default(), citation, notes, rows }
}
