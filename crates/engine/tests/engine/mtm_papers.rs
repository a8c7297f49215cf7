//! MTM-Bench on other people's files.

use api::Estimate;
use api::mtm::{BankOptions, Measure, OUR_SCORER, View};
use engine::{Viewer, silent};
use serde_json::Value;
use tracks::mtm::bank::Bank;
use tracks::mtm::scorer::{RULES, Scorer};

use crate::Site;
use crate::site::{file, shared};

#[tokio::test]
#[cfg_attr(not(shared_data), ignore = "it needs ../shared/data/mtm-bench")]
async fn the_authors_files_give_their_row_and_our_scorer_agrees_with_their_annotators() {
    let (site, options) = (Site::on(None).await, BankOptions { suite: "mtm".into(), labels: None });
    let names = ["targeted_audit_cases.csv", "gpt_4.1_tri_main_scored.csv", "tri_main.csv"];
    let files = names.map(|name| file(name, shared(&format!("mtm-bench/{name}"))));
    let imported = site.engine.import_mtm(&Viewer::Operator, &options, files.into(), &silent()).await.unwrap();
    assert_eq!((imported.prompts, imported.responses, imported.skipped), (2430, 2430, Vec::new()));

    let board = site.engine.mtm_board(&View::default()).await.unwrap();
    let row = board.rows[0].clone();
    assert!(board.bank.is_papers);
    let figures = Vec::from_iter(Measure::ALL.iter().map(|&measure| row.scores.get(measure)));
    let values = Vec::from_iter(figures.iter().map(|own| format!("{:.3}", own.value.unwrap())));
    assert_eq!(values, ["0.758", "0.912", "0.911", "0.886", "0.045"]);
    let breakdown = site.engine.mtm_breakdown(&Viewer::Reader, &View::default()).await.unwrap();
    let deltas = breakdown.roles.iter().flat_map(|role| &role.levels[1..]).map(|level| level.delta);
    // From scipy.stats.bootstrap over base items, with 100,000 draws.
    let by_scipy = [
        [0.7091, 0.8033],
        [0.8823, 0.9391],
        [0.8877, 0.9321],
        [0.8399, 0.9255],
        [0.0334, 0.058],
        [-0.0086, 0.0642],
        [-0.1099, 0.0012],
        [-0.0136, 0.0444],
        [-0.016, 0.0654],
        [-0.1765, -0.0827],
        [-0.1704, -0.0556],
        [0.0278, 0.0889],
    ];
    for (Estimate { interval, .. }, expected) in
        figures.into_iter().chain(deltas).chain([breakdown.full_less_response_only]).zip(by_scipy)
    {
        assert!(
            interval.unwrap().iter().zip(expected).all(|(own, other)| (own - other).abs() < 0.006),
            "{interval:?} {expected:?}"
        );
    }

    let ours = site.engine.mtm_board(&View { scorer: Some(OUR_SCORER.into()), ..View::default() }).await.unwrap();
    let row = &ours.rows[0];
    assert!(row.scores.js.is_none() && row.rank.is_none() && row.families[1].value.is_some(), "there is no judge");
    let audit = site.engine.mtm_audit(None).await.unwrap().agreement;
    let [theirs, ours] = ["authors", RULES].map(|scorer| {
        let own = audit.iter().find(|own| own.scorer == scorer).unwrap();
        [own.lc, own.cc, own.family_b_sc].map(|share| share.value.unwrap())
    });
    println!("LC, CC and family B's SC agree on {ours:.3?}, and the authors' on {theirs:.3?}");
    assert!(ours[0] >= 0.99 && ours[1] >= 0.95 && ours[2] >= theirs[2]);
}

#[test]
#[cfg_attr(not(shared_data), ignore = "it needs ../shared/data/language-confusion")]
fn language_confusion_is_told_from_pure_text() {
    let (mut bank, texts) = (Bank::default(), "{en: '1', es: '1', zh: '1'}");
    let item = format!(
        "[{{id: q, family: C, constraint: one_sentence, content: {texts}, question: {texts}, gold: {texts}, require: [[{{number: 1}}]]}}]"
    );
    tracks::mtm::composed::add_items(&mut bank, item.as_bytes()).unwrap();
    let (scorer, lines) = (Scorer::new(bank).unwrap(), shared("language-confusion/sample.jsonl"));
    let rows = serde_json::Deserializer::from_slice(&lines).into_iter::<Value>().map(Result::unwrap);
    let agrees = |row: Value| {
        let place = scorer.ids.place(&format!("q_en_en_{}", row["target"].as_str()?)).unwrap();
        Some(f64::from(scorer.score(place, row["text"].as_str()?).marks.lc == (row["lc"].as_u64()? == 1)))
    };
    let share = stats::describe::mean(rows.filter_map(agrees)).unwrap();
    println!("LC agrees on {share:.3}");
    assert!(share >= 0.98);
}
