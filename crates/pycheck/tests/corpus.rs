//! Model-written, model-labelled programs. Their writers did not see the analyser.

use std::collections::BTreeSet;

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

/// Counted by kind of leak in each program, so the wrong kind is both a false flag and a miss.
#[test]
fn precision_is_95_percent_and_recall_90() {
    let (mut programs, mut hits, mut flagged, mut labelled) = (0, 0.0, 0.0, 0.0);
    for file in std::fs::read_dir(std::env::var("CORPUS").unwrap_or("tests/corpus".into())).unwrap() {
        for program in toml::from_slice::<File>(&std::fs::read(file.unwrap().path()).unwrap()).unwrap().program {
            let findings = pycheck::check(&program.source, None);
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
    }
    println!("{programs} programs: {hits} of {flagged} flags are right, of {labelled} labelled");
    assert!(programs >= 100 && hits / flagged >= 0.95 && hits / labelled >= 0.9);
}
