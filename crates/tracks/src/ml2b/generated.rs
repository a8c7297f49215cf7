//! Simulated tasks whose labels no one can download: the rows and the laws behind them come from a secret seed.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use rand_distr::StandardNormal;
use serde::Deserialize;

const ROWS: usize = 5000;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Generator {
    Pumps,
    Deliveries,
}

/// Takes the row's id and the coefficients of this site's law.
type WriteRow = fn(usize, &[f64; 8], &mut Dice) -> String;

struct Dice(ChaCha20Rng);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    fn normal(&mut self, mean: f64, deviation: f64) -> f64 {
        mean + deviation * self.0.sample::<f64, _>(StandardNormal)
    }

    fn sometimes_missing(&mut self, value: f64) -> String {
        if self.0.random_bool(0.07) { String::new() } else { format!("{value:.2}") }
    }
}

impl Generator {
    pub fn csv(self, seed: [u8; 32]) -> Vec<u8> {
        let mut dice = Dice(ChaCha20Rng::from_seed(seed));
        dice.0.set_stream(self as u64);
        let law: [f64; 8] = std::array::from_fn(|_| dice.between(0.6, 1.4));
        let (header, row): (_, WriteRow) = match self {
            Self::Pumps => {
                ("model,age_months,load_percent,temperature,vibration,pressure,days_since_service,failed\n", pump)
            }
            Self::Deliveries => ("id,distance_km,weight_kg,stops,hour,vehicle,rain_mm,minutes\n", delivery),
        };
        (1..=ROWS).fold(header.to_owned(), |csv, id| csv + &row(id, &law, &mut dice)).into_bytes()
    }
}

fn pump(_id: usize, law: &[f64; 8], dice: &mut Dice) -> String {
    let model = dice.0.random_range(0..4);
    let (age, load, days) = (dice.between(1.0, 120.0), dice.between(20.0, 100.0), dice.between(0.0, 365.0));
    let temperature = dice.normal(45.0 + 0.3 * load, 6.0);
    let vibration = dice.normal(0.6 + age / 150.0, 0.35).exp();
    let pressure = dice.normal(6.0, 1.2);
    let strain = 2.0 * law[model]
        + law[4] * vibration * load / 150.0
        + law[5] * (temperature - 68.0).max(0.0) / 4.0
        + 0.5 * (pressure - 4.5 - 1.5 * law[6]).powi(2)
        + law[7] * days / 250.0;
    let failed = u8::from(dice.0.random_bool(1.0 / (1.0 + (7.0 - strain).exp())));
    let (model, vibration) = (["A", "B", "C", "D"][model], dice.sometimes_missing(vibration));
    format!("{model},{age:.0},{load:.0},{temperature:.1},{vibration},{pressure:.2},{days:.0},{failed}\n")
}

fn delivery(id: usize, law: &[f64; 8], dice: &mut Dice) -> String {
    let vehicle = dice.0.random_range(0..3);
    let (distance, weight) = (dice.normal(1.5, 0.6).exp(), dice.normal(0.7, 0.9).exp());
    let (stops, hour) = (dice.0.random_range(0..9u8), dice.0.random_range(0..24u8));
    let rain = dice.normal(-1.0, 3.0).max(0.0);
    let rush: f64 =
        [8.0 * law[3], 13.0 + 4.0 * law[4]].iter().map(|peak| (-(f64::from(hour) - peak).powi(2) / 4.0).exp()).sum();
    let delay = if vehicle == 0 { 0.08 * law[5] * rain + 0.02 * weight } else { law[6] * rush };
    let pace = [3.5, 2.0, 2.4][vehicle] * law[vehicle] * (1.0 + delay);
    let minutes = (5.0 + distance * pace + 3.0 * law[7] * f64::from(stops)) * dice.normal(0.0, 0.1).exp();
    let (vehicle, rain) = (["bike", "car", "van"][vehicle], dice.sometimes_missing(rain));
    format!("{id},{distance:.2},{weight:.2},{stops},{hour},{vehicle},{rain},{minutes:.1}\n")
}
