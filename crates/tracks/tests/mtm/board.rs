use std::sync::Arc;

use api::mtm::{BankSummary, Family, Measure, View};
use api::{Labels, Language, Origin};
use tracks::mtm::bank::Instance;
use tracks::mtm::board::{Results, Scoring, System};
use tracks::mtm::marks::Marks;

use crate::{BANK, scorer_of};

const RIGHT: Marks = Marks { answered: true, sc: Some(true), lc: true, cc: true, ctr: Some(0.0), ..Marks::MISSING };

type Entrant = (&'static str, &'static str, fn(&Instance) -> Marks);

fn results(entrants: &[Entrant]) -> Results {
    let scorer = scorer_of(&[BANK]).unwrap();
    let system = |&(name, by, marks): &Entrant| System {
        name: name.into(),
        owner: None,
        provenance: None,
        origin: Origin::Graded,
        is_reference: false,
        submission: None,
        attempts: 1,
        scorings: vec![Scoring { scorer: by.into(), marks: scorer.bank.instances.iter().map(marks).collect() }],
    };
    let (systems, languages) = (entrants.iter().map(system).collect(), scorer.bank.languages());
    let (suite, labels) = ("suite".into(), Labels::Public);
    let bank = BankSummary {
        suite,
        version: 1,
        labels,
        is_papers: false,
        items: 5,
        prompts: 135,
        judged_prompts: 0,
        languages,
    };
    Results::new(bank, Arc::new(scorer), systems, 0)
}

#[test]
fn gaps_fail_unjudged_rows_do_not_rank_and_scorers_rank_apart() {
    let results = results(&[
        ("choosy", "rules-1", |own| if own.item == 0 { RIGHT } else { Marks::MISSING }),
        ("whole", "rules-1", |_| RIGHT),
        ("unjudged", "rules-1", |own| Marks { sc: (own.item < 3).then_some(true), ..RIGHT }),
        ("elsewhere", "rules-1 + judge", |_| Marks { cc: false, ..RIGHT }),
    ]);
    let rows = results.board(&View::default()).unwrap().rows;
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| (&*row.system, row.rank, row.scores.js, row.coverage))),
        [
            ("whole", Some(1), Some(1.0), 1.0),
            ("choosy", Some(2), Some(0.2), 0.2),
            ("unjudged", None, None, 1.0),
            ("elsewhere", Some(1), Some(0.0), 1.0)
        ]
    );
    assert_eq!((rows[2].scores.lc, rows[2].families[1].value, rows[2].unjudged), (Some(1.0), Some(1.0), 54));
    let family_b = results.board(&View { family: Some(Family::B), ..View::default() }).unwrap().rows;
    assert_eq!(Vec::from_iter(family_b[..3].iter().map(|row| row.rank.unwrap())), [1, 1, 3]);
}

#[test]
fn a_planted_cost_is_found_in_its_role_alone() {
    let results = results(&[("m", "rules-1", |own| Marks { lc: own.triplet.response != Language::Zh, ..RIGHT })]);
    let breakdown = results.breakdown(&View::default(), true).unwrap();
    let deltas = breakdown.roles.iter().flat_map(|role| &role.levels).map(|level| level.delta.value.unwrap().round());
    assert_eq!(Vec::from_iter(deltas), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0]);
    assert!(breakdown.finding.unwrap().starts_with("For m, the response language moves joint success most: by 1.000"));
    let meaning = results.breakdown(&View { metric: Some(Measure::Sc), ..View::default() }, true).unwrap();
    assert!(meaning.finding.unwrap().contains("no language role"));
}
