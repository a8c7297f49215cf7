use std::collections::BTreeMap;

use api::Language;
use api::translation::{Category, ErrorSpan, Field, Rating, Term};
use proofread::{align, check_rating, checks, units};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn field(source: &str, text: &str) -> [Field; 1] {
    [Field { name: "text".into(), source: source.into(), text: text.into() }]
}

#[test]
fn each_check_fires_on_its_fault_and_not_on_a_sound_text() {
    let long = "Each row of the table describes one customer who has applied for a loan at some point during the previous decade.";
    let glossary =
        [Term {
            language: Language::Fr, source: "Training set".into(), target: "jeu d'entraînement | données".into()
        }];
    for (language, source, sound, faulty, message) in [
        (
            "ar",
            "It has 12,500 rows, 0.5 each.",
            "فيه ١٢٬٥٠٠ صف، ٠٫٥ لكل منها.",
            "فيه ١٢٬٥٠٠ صف، ٥ لكل منها.",
            "Numbers are missing: 0.5.",
        ),
        (
            "fr",
            "It has 12500 rows at 2:15 p.m.",
            "Il a 12 500 lignes à 14 h 15.",
            "Il a 1 250 lignes à 14 h 15.",
            "Numbers are missing: 12500.",
        ),
        ("zh", "Classes are 1,2,3.", "类别为１、2、3。", "类别为1、2。", "Numbers are missing"),
        ("zh", "Call `fit(x)`.", "调用`fit(x)`。", "调用`fit（x）`。", "Code is missing or changed: fit(x)."),
        (
            "ja",
            "Read user_id in train.csv.",
            "train.csvのuser_idを読む。",
            "train.csvのユーザーIDを読む。",
            "names are missing: user_id.",
        ),
        ("es", "- price: the price", "- price: el precio", "- precio: el precio", "names are missing: price."),
        ("ru", "We use RMSE.", "Мы используем RMSE.", "Мы используем СКО.", "Metric names are missing: RMSE."),
        (
            "ru",
            "Predict it for Kaggle.",
            "Предскажите для Kaggle.",
            "Predskazhite dlya Kaggle.",
            "not in the script of Russian",
        ),
        ("zh", "Please predict it.", "请预测。", "予測してください。", "not in the script of Chinese"),
        (
            "it",
            "Hello. Then guess what they will buy.",
            "Ciao. Indovina cosa compreranno.",
            "Ciao. Then guess what they will buy.",
            "still in English",
        ),
        ("ar", "Finance", "التمويل", "Finance", "still in English"),
        ("it", "Finance", "Finanza", " ", "It is empty."),
        ("fr", "Summer", "Été", "Ã©tÃ©", "junk"),
        ("zh", "Data", "数据", "数据数据数据数据数据数据", "junk"),
        ("zh", long, "表中每一行描述一位在过去十年中某个时候申请过贷款的客户。", "每行一位客户。", "far shorter"),
        (
            "fr",
            "Use the training sets.",
            "Utilisez les Données.",
            "Utilisez le train.",
            "The glossary gives “Training set”",
        ),
    ] {
        let found = |text| checks(&field(source, text), None, language.parse().unwrap(), &["price".into()], &glossary);
        assert_eq!(found(sound), Vec::<String>::new(), "{sound}");
        assert!(found(faulty).concat().contains(message), "{faulty}: {:?}", found(faulty));
    }
}

#[test]
fn the_starter_statements_raise_no_alarm() {
    let read = |language: Language| -> BTreeMap<String, BTreeMap<String, String>> {
        toml::from_slice(&std::fs::read(format!("../../suites/starter/statements/{}.toml", language.code())).unwrap())
            .unwrap()
    };
    let (english, mut alarms) = (read(Language::En), Vec::new());
    for &language in &Language::ALL[1..] {
        for (task, fields) in read(language) {
            let fields = Vec::from_iter(fields.into_iter().map(|(name, text)| Field {
                source: english[&task][&name].clone(),
                name,
                text,
            }));
            alarms.extend(
                checks(&fields, None, language, &[], &[])
                    .into_iter()
                    .map(|alarm| format!("{language:?} {task}: {alarm}")),
            );
        }
    }
    assert!(alarms.is_empty(), "{}", alarms.join("\n"));
}

#[test]
fn a_span_is_in_code_points_and_splits_no_letter() {
    let fields = field("Sort it", "𠮷 صَنِّف e\u{301}");
    let words =
        Vec::from_iter(units(&fields[0].text, false).into_iter().map(|unit| (unit.place.start, unit.place.end)));
    assert_eq!(words, [(0, 1), (1, 2), (2, 8), (8, 9), (9, 11)]);
    let fits = |start, end, text: &str, category| {
        let spans = vec![ErrorSpan { field: 0, start, end, text: text.into(), category, major: true }];
        check_rating(
            &mut Rating { same_meaning: Some(false), natural: Some(true), score: Some(1), spans, ..Rating::default() },
            &fields,
            true,
        )
        .is_ok()
    };
    assert!(fits(2, 4, "صَ", Category::Spelling) && fits(0, 4, "Sort", Category::Omission));
    assert!(
        !fits(2, 3, "ص", Category::Spelling)
            && !fits(0, 2, "𠮷", Category::Spelling)
            && !fits(9, 2, "", Category::Style)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn the_layout_shows_every_letter_once(source in "[a1 \n`.]{0,30}", text in "(\\PC|[ \n`\u{301}\u{64e}\u{200d}٣,]){0,30}", by_letter: bool) {
        let (letters, rows) = (Vec::from_iter(text.chars()), align(&source, &text));
        let shown = String::from_iter(rows.iter().flat_map(|[_, own]| &letters[own.clone()]));
        prop_assert!(shown.chars().filter(|own| !own.is_whitespace()).eq(text.chars().filter(|own| !own.is_whitespace())));
        let units = units(&text, by_letter);
        prop_assert!(units.iter().all(|unit| String::from_iter(&letters[unit.place.clone()]) == unit.text));
        prop_assert_eq!(String::from_iter(units.iter().map(|unit| &*unit.text)), text.clone());
        prop_assert!(!checks(&field(&text, &text), None, Language::Ar, &[], &[]).concat().contains("missing"));
    }
}
