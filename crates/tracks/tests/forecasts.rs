use api::forecasts::{Better, NewForecast, Outcome, Proposal, Source, Standings, StudyView, Trial};
use api::log::{Event, Statement};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tracks::forecasts::Ideas;
use tracks::forecasts::authors::Files;

#[derive(Default)]
struct Study(Ideas, i64);

impl Study {
    fn log(&mut self, idea: i64, event: Event) {
        self.0.apply(
            self.1,
            Statement { salt: String::new(), time: 0, by: None, by_host: true, study: None, idea: Some(idea), event },
        );
        self.1 += 1;
    }

    /// A loss from 10. Forecasters are named `model` or `model level`, and several scores are seeds graded here.
    fn idea(&mut self, writer: &str, forecasts: &[(&str, f64)], scores: &[f64]) {
        let trial = (scores.len() > 1).then(|| Trial {
            version: 1,
            code: String::new(),
            essence: String::new(),
            parent_code: None,
            current_is_graded: true,
            seeds: 2,
        });
        let (id, metric) = (self.1, "loss".into());
        self.log(
            id,
            Event::Idea(
                Proposal {
                    metric,
                    better: Better::Lower,
                    current: Some(10.0),
                    writer: writer.into(),
                    trial,
                    ..Proposal::default()
                }
                .into(),
            ),
        );
        for &(name, value) in forecasts {
            let mut words = name.split(' ').map(String::from);
            self.log(
                id,
                Event::Forecast {
                    forecast: NewForecast {
                        value,
                        model: words.next(),
                        reasoning_level: words.next(),
                        ..NewForecast::default()
                    },
                    after_own_run: false,
                },
            );
        }
        self.log(id, Event::Close { graded_before: false });
        if let value @ Some(_) = stats::describe::mean(scores.iter().copied()) {
            self.log(id, Event::Outcome(Outcome { value, scores: scores.into(), note: None }));
        }
    }

    fn board(&self) -> Standings {
        self.0.standings("study", &StudyView::default()).unwrap()
    }
}

fn near(value: Option<f64>, expected: f64) -> bool {
    (value.unwrap() - expected).abs() < 1e-9
}

#[test]
fn skill_ranks_the_last_forecast_and_a_skip_is_no_change() {
    let mut study = Study::default();
    for real in [8.0, 9.0, 11.0, 12.0] {
        let forecasts = [
            ("right low", 10.0 + (real - 10.0f64).abs()),
            ("right high", real),
            ("backwards", 20.0 - real),
            ("choosy", real),
        ];
        study.idea("", &forecasts[..if real == 8.0 { 4 } else { 3 }], &[real]);
    }
    study.idea("", &[("choosy", 1.0)], &[]);
    study.idea("", &[("backwards", 1.0)], &[1.0, 1.0]);
    let board = study.board();
    let [right, choosy, backwards] = &board.rows[..] else { panic!("{board:?}") };
    assert_eq!([&right.system, &choosy.system, &backwards.system], ["right", "choosy", "backwards"]);
    assert!(near(right.figures.skill, 1.0) && near(choosy.figures.skill, 0.4) && near(backwards.figures.skill, -3.0));
    assert!(near(backwards.figures.r2, 1.0) && near(backwards.figures.slope, -1.0));
    assert_eq!(
        (board.outcomes, board.ideas, board.unresolved, choosy.forecasts, choosy.unresolved),
        (Source::SelfReported, 4, 1, 1, 1)
    );
    assert!(board.points[0].real > 0.0 && near(board.reasoning[0].r2_change.value, 1.0));
    assert_eq!(Vec::from_iter(board.underrated.iter().map(|point| point.real > 0.0)), [false, true]);
}

#[test]
fn raw_errors_come_before_any_figure_and_a_declared_scale_stands_for_sigma() {
    let mut study = Study::default();
    (0..3).for_each(|_| study.idea("", &[("m", 9.0)], &[9.75]));
    let board = study.board();
    let own = &board.rows[0];
    assert_eq!((board.ideas, board.excluded[0].ideas, own.rank, own.by_task[0].mean_error), (0, 3, None, Some(0.75)));
    study.0.scale = Some(0.5);
    assert_eq!((study.board().points[0].real, study.board().rows[0].figures.skill), (0.5, None));
}

#[test]
fn a_planted_self_preference_and_seed_noise_are_found() {
    let mut study = Study::default();
    for (writer, real) in [("a", 8.0), ("b", 10.0), ("a", 12.0)] {
        let forecast = |name: &'static str, bias: f64| (name, real + bias - f64::from(name == writer));
        study.idea(writer, &[forecast("a", 0.3), forecast("b", -2.0), forecast("c", 0.0)], &[real - 1.0, real + 1.0]);
    }
    let board = study.board();
    // Sigma is 2, and a mean of two seeds has a variance of 1.
    assert!(near(board.self_preference.value, 0.5) && near(board.ceiling.value, 0.75), "{board:?}");
}

#[test]
fn an_import_counts_the_main_setting_and_states_what_it_leaves_out() {
    let idea = |id: u8, rest: &str| {
        format!(
            r#"{{"id": "{id}", "metric": "m", "lower_is_better": true, "parent_score": 5, "new_score": {id}, "sigma": 2{rest}}}"#
        )
    };
    let prediction = |id: u8, level: &str, value: &str| {
        format!(r#"{{"id": "{id}", "model": "m", "reasoning_level": "{level}", "context": "idea_and_diff", {value}}}"#)
    };
    let mut lines = vec![
        idea(4, r#", "in_main_results": false, "excluded_reason": "collapse""#),
        prediction(9, "max", r#""predicted_score": 1"#),
        prediction(4, "max", r#""predicted_score": null"#),
    ];
    for id in 1..4 {
        let change = format!(r#""predicted_change_sigma": {}"#, f64::from(5 - id) / 2.0);
        lines.extend([idea(id, ""), prediction(id, "max", &change), prediction(id, "low", r#""predicted_score": 5"#)]);
        lines.push(format!(r#"{{"idea_writer": "w", "fable_change_sigma": 0.2, "kimi_change_sigma": 0.{}}}"#, 2 * id));
    }
    let mut files = Files::default();
    (0..2).for_each(|_| files.add(format!("\u{feff}{}", lines.join("\r\n\r\n")).as_bytes()).unwrap());
    let (ideas, skipped) = files.study();
    let board = Study(ideas, 0).board();
    assert!(
        near(board.rows[0].figures.skill, 1.0) && board.excluded[0].reason.contains("collapse") && skipped.len() == 2
    );
    assert!(
        board.implementers.pairs == 3
            && near(board.implementers.close.value, 2.0 / 3.0)
            && near(board.implementers.exact.value, 1.0 / 3.0)
    );
    assert_eq!(format!("{:.4?}", board.implementers.close.interval), "Some([0.2077, 0.9385])", "as statsmodels has it");
    assert_eq!(Files::default().add(br#"{"id": "1"}"#).unwrap_err(), "row 1: missing field `metric`");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 48, ..ProptestConfig::default() })]

    #[test]
    fn no_figure_is_ever_nan(ideas in vec(vec(prop::sample::select(&[10.0, 0.1, 0.3, 1e-300, -1e30][..]), 2..5), 0..7)) {
        let mut study = Study::default();
        ideas.iter().for_each(|values| study.idea("a", &[("a", values[0]), ("b", values[1])], &values[2..]));
        let shown = format!("{:?}", study.board());
        prop_assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
}
