//! A study's leaderboard and analyses. Changes are in sigmas, and positive is better.

use super::Source;
use crate::{Estimate, Origin, Provenance};

wire! {
    #[derive(Default, Eq, Hash)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct StudyView {
        /// The study. By default your own, or else the first.
        #[serde(alias = "study")]
        pub suite: Option<String>,
        /// Whichever most ideas have, by default.
        pub outcomes: Option<Source>,
        pub task: Option<String>,
        /// Count only forecasts at this reasoning level.
        pub reasoning: Option<String>,
        /// Count only forecasts with this context.
        pub context: Option<String>,
        /// The scatter's forecaster. The best by default.
        pub system: Option<String>,
    }

    /// Each is null where there is not enough data. Intervals are 95%, over ideas.
    #[derive(Copy, Default)]
    pub struct Figures {
        pub skill: Option<f64>,
        pub skill_interval: Option<[f64; 2]>,
        pub r2: Option<f64>,
        pub r2_interval: Option<[f64; 2]>,
        pub slope: Option<f64>,
        pub slope_interval: Option<[f64; 2]>,
        pub calibration_slope: Option<f64>,
        pub calibration_slope_interval: Option<[f64; 2]>,
        pub rank_correlation: Option<f64>,
        pub rank_correlation_interval: Option<[f64; 2]>,
        pub n: usize,
    }

    pub struct Forecaster {
        pub rank: Option<u32>,
        pub within_noise_of: Option<String>,
        pub system: String,
        /// The account that sent a model's forecasts.
        pub owner: Option<String>,
        pub provenance: Option<Provenance>,
        pub origin: Origin,
        #[serde(flatten)]
        pub figures: Figures,
        /// Of the counted ideas. The rest count as forecasts of no change.
        pub forecasts: usize,
        /// Those of them on ideas that it wrote or added.
        pub own_ideas: usize,
        /// Those that came after its account had had code run on the idea's task.
        pub after_own_runs: usize,
        /// Its forecasts on closed ideas that have no outcome.
        pub unresolved: usize,
        pub by_task: Vec<OnTask>,
    }

    pub struct OnTask {
        pub task: String,
        pub figures: Figures,
        /// Of its forecasts, in the metric's units: how much more gain it expected than came.
        pub mean_error: Option<f64>,
        pub mean_absolute_error: Option<f64>,
        pub forecasts: usize,
    }

    pub struct Point {
        pub idea: i64,
        pub title: String,
        pub task: String,
        pub real: f64,
        /// Null if it was skipped.
        pub predicted: Option<f64>,
    }

    /// One forecaster in one setting, against itself in another, on the ideas that it forecast in both.
    pub struct Effect {
        pub system: String,
        /// The part of the setting that stays the same.
        pub held: Option<String>,
        pub from: String,
        pub to: String,
        pub r2_before: Estimate,
        pub r2_after: Estimate,
        pub r2_change: Estimate,
        pub skill_change: Estimate,
    }

    #[derive(Copy, Default)]
    pub struct Implementers {
        pub pairs: usize,
        /// The share within a quarter of a sigma.
        pub close: Estimate,
        pub exact: Estimate,
    }

    pub struct Exclusion {
        pub reason: String,
        pub ideas: usize,
    }

    pub struct Standings {
        pub suite: String,
        pub outcomes: Source,
        pub finding: Option<String>,
        /// Those that the figures count.
        pub ideas: usize,
        pub open: usize,
        /// Of those counted and graded here, the ones whose current value is their writer's word.
        pub ungraded_baselines: usize,
        /// Closed, with no outcome yet.
        pub unresolved: usize,
        pub excluded: Vec<Exclusion>,
        /// Ranked by skill.
        pub rows: Vec<Forecaster>,
        /// The forecaster of `points`.
        pub system: Option<String>,
        pub points: Vec<Point>,
        pub reasoning: Vec<Effect>,
        pub context: Vec<Effect>,
        /// The extra signed error on a forecaster's own ideas, net of idea and forecaster.
        pub self_preference: Estimate,
        pub implementers: Implementers,
        /// `predicted` is the forecasters' mean.
        pub underrated: Vec<Point>,
        /// The best R² that the noise between seeds allows.
        pub ceiling: Estimate,
        pub choices: Choices,
    }

    /// What a view of the study may ask for.
    pub struct Choices {
        pub outcomes: Vec<Source>,
        pub tasks: Vec<String>,
        pub reasoning: Vec<String>,
        pub context: Vec<String>,
    }

    pub struct PublishedStudy {
        pub citation: String,
        pub finding: String,
        pub notes: Vec<String>,
        pub rows: Vec<Forecaster>,
    }
}

impl Figures {
    pub const TITLES: [&str; 5] = ["Skill", "R²", "Slope", "Calibration slope", "Rank correlation"];

    pub fn of([skill, r2, slope, calibration, rank]: [Estimate; 5]) -> Self {
        Self {
            skill: skill.value,
            skill_interval: skill.interval,
            r2: r2.value,
            r2_interval: r2.interval,
            slope: slope.value,
            slope_interval: slope.interval,
            calibration_slope: calibration.value,
            calibration_slope_interval: calibration.interval,
            rank_correlation: rank.value,
            rank_correlation_interval: rank.interval,
            n: skill.n,
        }
    }

    /// In the order of the titles.
    pub fn all(&self) -> [Estimate; 5] {
        [
            (self.skill, self.skill_interval),
            (self.r2, self.r2_interval),
            (self.slope, self.slope_interval),
            (self.calibration_slope, self.calibration_slope_interval),
            (self.rank_correlation, self.rank_correlation_interval),
        ]
        .map(|(value, interval)| Estimate { value, interval, n: self.n })
    }
}
