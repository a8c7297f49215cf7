use agent::ml2b::config::Config;
use agent::ml2b::extract_code;
use proptest::prelude::*;

const WHOLE: &str = "def train_and_predict(data, X_val):\n    return X_val.x\n";

fn code(reply: &str) -> String {
    extract_code(reply, str::to_owned)
}

#[test]
fn the_solution_is_found_among_other_blocks_and_thoughts() {
    for reply in [
        format!(
            "Here:\n```python\n{WHOLE}```\nUse it so:\n```python\ntrain_and_predict(a, b)\n```\n```sh\npip install x\n```"
        ),
        format!(
            "<think>\n```python\n{}```\n</think>\n1. The file:\n   ```py\n   {}```",
            WHOLE.replace(".x", ".y"),
            WHOLE.replace('\n', "\n   ")
        ),
        format!("Cut off:\n```\n{WHOLE}"),
        WHOLE.into(),
    ] {
        assert_eq!(code(&reply), WHOLE, "{reply}");
    }
    assert_eq!(code("I cannot do that."), "");
    assert_eq!(code("```python\ndef train(:\n```"), "def train(:\n", "it is not repaired");
}

#[test]
fn a_config_gives_arguments_in_order_and_looks_up_its_secrets() {
    let yaml = "default_kwargs: &defaults\n  agent.steps: 50\n  copy_data: true\nstart: aide/start.sh\nkwargs_type: omegaconf\n\
        kwargs:\n  model: m\n  <<: *defaults\nenv_vars:\n  KEY: ${{ secrets.MY_KEY }}\n";
    let config = Config::read(yaml, |name| Some(format!("value of {name}"))).unwrap();
    assert_eq!(config.arguments, ["model=m", "agent.steps=50", "copy_data=True"]);
    assert_eq!(
        (&*config.environment[0].1, &*config.secrets.hide("a value of MY_KEY")),
        ("value of MY_KEY", "a [secret]")
    );
    assert!(Config::read(yaml, |_| None).is_err_and(|error| error.to_string().contains("MY_KEY")));
    assert_eq!(
        Config::read("react:\n  kwargs:\n    max-steps: 3\n", |_| None).unwrap().arguments,
        ["--max-steps", "3"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn prose_around_a_block_changes_nothing(before in "[\\w .,é中]{0,80}", after in "[\\w .,\n]{0,80}") {
        prop_assert_eq!(code(&format!("{before}\n\n```python\n{WHOLE}```\n{after}")), WHOLE);
    }
}

#[test]
fn only_a_judges_first_word_is_its_ruling() {
    let ruling = |reply| agent::mtm::ruling(reply).ok().map(|(correct, _)| correct);
    assert_eq!(ruling("**Correct.** The same stance."), Some(true));
    assert_eq!(ruling("INCORRECT: it only says \"CORRECT\"."), Some(false));
    assert_eq!(["", "The response is CORRECT", "Correctness is unclear"].map(ruling), [None; 3]);
}

#[test]
fn a_forecast_is_its_last_score_and_never_a_guess() {
    let value = |reply| agent::forecasts::read_forecast(reply).map(|(value, _)| value);
    for reply in
        ["<think>SCORE: 1</think>Its score: 0.9 will fall.\n**Score:** −2.5e-1.", "-0.25", r#"{"score": -0.25}"#]
    {
        assert_eq!(value(reply), Some(-0.25), "{reply}");
    }
    assert_eq!(["It stays near 0.9", "SCORE: NaN", "SCORE: 0.8-0.9", "SCORE: 91%"].map(value), [None; 4]);
}
