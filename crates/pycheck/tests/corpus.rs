//! Model-written, model-labelled programs. Their writers did not see the analyser.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;

#[derive(serde::Deserialize)]
struct Program {
    name: String,
    leaks: BTreeSet<String>,
    source: String,
}

#[derive(serde::Deserialize)]
struct File {
    program: Vec<Program>,
}

static PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| {
    let mut files: Vec<_> = std::fs::read_dir("tests/corpus").unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files.iter().flat_map(|file| toml::from_slice::<File>(&std::fs::read(file).unwrap()).unwrap().program).collect()
});

fn kinds(source: &str) -> Vec<api::FindingKind> {
    pycheck::check(source.as_bytes(), None).iter().map(|finding| finding.kind).collect()
}

/// Counted by kind of leak in each program, so the wrong kind is both a false flag and a miss.
#[test]
fn precision_is_95_percent_and_recall_90() {
    let (mut programs, mut hits, mut flagged, mut labelled) = (0, 0.0, 0.0, 0.0);
    for program in &*PROGRAMS {
        let findings = pycheck::check(program.source.as_bytes(), None);
        let leaks = || findings.iter().filter(|finding| finding.kind.is_leak());
        assert!(leaks().all(|leak| leak.path.len() > 2), "{}", program.name);
        let found: BTreeSet<String> = leaks().map(|leak| leak.kind.to_string()).collect();
        if found != program.leaks {
            let lines: Vec<_> = leaks().map(|leak| leak.line).collect();
            println!("{}: labelled {:?}, found {found:?} on {lines:?}", program.name, program.leaks);
        }
        hits += found.intersection(&program.leaks).count() as f64;
        (programs, flagged, labelled) =
            (programs + 1, flagged + found.len() as f64, labelled + program.leaks.len() as f64);
    }
    println!("{programs} programs: {hits} of {flagged} flags are right, of {labelled} labelled");
    assert!(programs >= 100 && hits / flagged >= 0.95 && hits / labelled >= 0.9);
}

#[test]
fn names_and_comments_make_no_difference() {
    for Program { name, source, .. } in &*PROGRAMS {
        let renamed =
            source.replace("X_val", "X_train_rows").replace("X_test", "fitting_part").replace("X_train", "held_out");
        assert_eq!(kinds(&format!("# scaler.fit(pd.concat([data, X_val]))\n{renamed}")), kinds(source), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn any_splice_of_two_programs_gives_findings_on_its_own_lines(programs: [Index; 2], cuts: [Index; 2], gap: Index) {
        let [first, second] = programs.map(|index| Vec::from_iter(index.get(&PROGRAMS).source.lines()));
        let mut lines = [&first[..cuts[0].index(first.len())], &second[cuts[1].index(second.len())..]].concat();
        lines.remove(gap.index(lines.len()));
        for finding in pycheck::check(lines.join("\n").as_bytes(), None) {
            let mut all = finding.line.into_iter().chain(finding.path.iter().map(|step| step.line));
            prop_assert!(all.all(|line| (1..=lines.len().max(1) as u32).contains(&line)));
        }
    }
}
