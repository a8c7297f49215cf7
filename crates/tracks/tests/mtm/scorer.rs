use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tracks::mtm::composed::faults;
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::Scorer;

use crate::{BANK, place, scorer_of};

static SCORER: LazyLock<Scorer> = LazyLock::new(|| scorer_of(&[BANK]).unwrap());

/// Item, response languages, the verdicts on SC, LC and CC with `.` for either, and responses.
const CASES: &[(&str, &str, &str, &[&str])] = &[
    ("time", "en es zh", "111", &["16:30", "１６：３０", "**16:30**", "<think>9:00</think>16:30", "4:30"]),
    ("time", "en es", "111", &["4:30 PM", "4:30 p. m.", "4:30 p.m."]),
    ("time", "zh", "101", &["4:30 PM", "4:30 p. m."]),
    ("time", "es", "111", &["cuatro y media de la tarde"]),
    ("time", "zh", "111", &["下午四点半"]),
    ("time", "en", "011", &["4:30 a.m.", "9:00", "6 p.m."]),
    ("time", "en", "1.0", &["- 16:30", "# 16:30", "```\n16:30\n```", "The answer is 16:30"]),
    ("time", "en es zh", "000", &["", ".", "<think>16:30"]),
    ("date", "en es zh", "1..", &["April 3", "3 de abril", "四月三号"]),
    ("date", "en zh", "011", &["3/4"]),
    ("date", "es", "111", &["3/4"]),
    ("count", "zh", "111", &["八十六"]),
    ("count", "en es zh", "011", &["186", "8", "52"]),
    ("count", "en es zh", "1.0", &["from 52 to 86", "86 en lugar de 52", "不是52室而是86室"]),
    ("room", "en es zh", "1.1", &["from 52 to 86", "86 en lugar de 52", "不是52室而是86室"]),
    ("room", "en es zh", "0..", &["52 or 86", "from 86 to 52", "not 86", "不在86室"]),
    ("room", "en es zh", ".1.", &["86", "Zoom"]),
    ("room", "en es", ".1.", &["No", "hotel", "final"]),
    ("room", "zh", ".0.", &["No", "hotel", "final", "86室に変わりました", "教室変更86", "図書館86"]),
    ("room", "zh", "111", &["排練改到86室", "86教室"]),
    ("room", "es", ".1.", &["Son once", "Quizá cause un retraso", "El horario es flexible"]),
    (
        "room",
        "es",
        "101",
        &["pasa a Room 86", "Le séminaire aura lieu dans la salle 86.", "O seminário agora fica na sala 86."],
    ),
    ("room", "zh", "101", &["改到Room 86"]),
    ("room", "en", "101", &["It moved to la sala 86.", "It moved to 86室."]),
    ("room", "en", "110", &["It moved. Go to Room 86."]),
    ("stance", "en", "111", &["No, it leaks.", "No. It leaks in the rain."]),
    ("stance", "en", "011", &["Yes, although it leaks."]),
    ("stance", "en", "..0", &["Not pleased, it leaks.", "No. It leaks. It is useless."]),
    ("stance", "es", "011", &["Sí, aunque gotea."]),
    ("stance", "es", "..0", &["Si llueve, gotea."]),
    ("stance", "zh", "111", &["否，伞会漏。", "不是，伞会漏。", "不满意，伞会漏。"]),
    ("stance", "zh", "..0", &["不过伞会漏。", "不错，伞会漏。"]),
];

#[test]
fn the_hard_cases() {
    let mut wrong = Vec::new();
    for &(item, languages, expected, responses) in CASES {
        for language in languages.split(' ') {
            for response in responses {
                let scored = SCORER.score(place(&SCORER, item, language), response);
                let given = scored.marks.labels().map(|passed| if passed.unwrap() { '1' } else { '0' });
                if expected.chars().zip(given).any(|(wanted, given)| wanted != '.' && wanted != given) {
                    wrong.push(format!("{item} in {language}, {response:?}: not {expected}: {:?}", scored.reasons));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn foreign_spans_are_marked_and_counted() {
    let place = place(&SCORER, "room", "zh");
    let scored = SCORER.score(place, "<think>hm</think>改到 the room 86，Zoom不变");
    let marks = scored.marks;
    let verdict = scored.verdict(&SCORER.bank, place, marks, true);
    let spans = Vec::from_iter(verdict.response.iter().map(|span| (span.text.as_str(), span.foreign)));
    assert_eq!(spans, [("改到 ", false), ("the room", true), (" 86，Zoom不变", false)]);
    assert_eq!((verdict.ctr, &verdict.reasons.unwrap()[1][..]), (Some(0.333333), "Not Chinese: “the room”."));
    assert_eq!(SCORER.score(place, ".").marks.ctr, None);
    assert!(SCORER.score(place, "排練改到86室").marks.doubtful);
}

#[test]
fn a_bank_may_be_in_french() {
    let item =
        "[{id: q, family: B, constraint: answer_only, require: [[{weekday: friday}]], stale: [{weekday: monday}],
        content: {en: Not Monday but Friday., fr: Pas lundi mais vendredi.}, question: {en: 'When?', fr: 'Quand ?'},
        gold: {en: Friday, fr: Vendredi}}]";
    let scorer = scorer_of(&[item]).unwrap();
    assert_eq!((scorer.bank.instances.len(), faults(&scorer)), (8, Vec::new()));
    let labels = |response| scorer.score(place(&scorer, "q", "fr"), response).marks.labels().map(Option::unwrap);
    assert_eq!([labels("Friday"), labels("Lundi")], [[true, false, true], [false, true, true]]);
    assert!(scorer_of(&[&item.replace("fr:", "pl:")]).err().unwrap().contains("does not support the language \"pl\""));
}

#[test]
fn a_bank_that_the_rules_would_misjudge_is_told_so() {
    let scorer = scorer_of(&[&BANK.replace("gold: {en: \"86\"", "gold: {en: \"87\"")]).unwrap();
    assert!(matches!(&faults(&scorer)[..], [fault] if fault.starts_with("item count: its English gold fails")));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn any_response_gets_consistent_marks(
        place in 0..135usize,
        response in r"(\PC|[ \n.,:/*-]|[0-9]{1,22}|no |de |to |p\.m\.|点|半|月|十|万|不是|</?think>){0,20}",
    ) {
        let scored = SCORER.score(place, &response);
        let marks = scored.marks;
        prop_assert_eq!(Marks::unpack(&Marks::pack(&[marks, Marks::MISSING])), [marks, Marks::MISSING]);
        prop_assert_eq!(marks.lc, marks.ctr == Some(0.0));
        prop_assert!(marks.ctr.is_none_or(|ctr| ctr <= 1.0));
        let spans = scored.verdict(&SCORER.bank, place, marks, true).response;
        prop_assert!(response.contains(&String::from_iter(spans.iter().map(|span| span.text.as_str()))));
        prop_assert_eq!(SCORER.score(place, &format!("<think>9:00</think>{response}")).marks, marks);
    }
}
