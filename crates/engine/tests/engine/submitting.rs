use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::time::Duration;

use api::Language::{En, Fr};
use api::Provenance;
use api::ml2b::{BoardQuery, ImportOptions};
use api::{FailureKind, Role, RunQuery, Status};
use engine::uploads::File;
use engine::{Error, Viewer};

use crate::Site;
use crate::site::{DOUBLE, WAIT, file};

on_both_databases!(
    identical_work_is_graded_once_and_the_latest_counts,
    a_refused_upload_stores_nothing,
    code_and_logs_are_for_the_owner_and_the_host,
    a_silent_workers_run_is_retried_and_then_given_up,
    concurrent_uploads_are_all_kept,
);

type Archive = zip::ZipWriter<Cursor<Vec<u8>>>;

fn zip(entries: &[(&str, &str)]) -> Vec<File> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in entries {
        archive.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    vec![file("upload.zip", archive.finish().unwrap().into_inner())]
}

async fn identical_work_is_graded_once_and_the_latest_counts(site: Site) {
    site.add_line(ImportOptions { repeats: Some(2), ..Default::default() }).await;
    let member = site.user("member", Role::Member).await;
    let noisy = format!("import os, random\nprint(random.random(), os.urandom(8))\n{DOUBLE}");
    let entries = [
        ("out/line/en.py", &*noisy),
        ("out/line/French/main.py", &noisy),
        ("out/notes.txt", ""),
        ("__MACOSX/out/._en.py", ""),
        ("out/.DS_Store", ""),
    ];
    let submission = site.submit(&member, "model", zip(&entries)).await.unwrap();
    let cells: Vec<_> = submission.runs.iter().map(|run| (run.language, run.repeat, run.same_code)).collect();
    assert_eq!(
        (cells, &submission.ignored[..]),
        (vec![(En, 1, true), (En, 2, true), (Fr, 1, true), (Fr, 2, true)], &["out/notes.txt".to_owned()][..])
    );
    assert_eq!(
        site.first_run(&member, &submission, Duration::ZERO).await.queue_position,
        Some(1),
        "ahead of the baseline"
    );
    assert_eq!(site.engine.status().await.unwrap().waiting, 4, "two seeds of ours, and two of the baseline");

    let _working = site.work(false);
    site.idle().await;
    let run = async |index: usize| site.engine.run(&member, submission.runs[index].id, WAIT).await.unwrap();
    let (english, second, french) = (run(0).await, run(1).await, run(2).await);
    assert_eq!((&english.outcome, english.same_code_in, french.reused), (&french.outcome, vec![Fr], true));
    assert!(
        english.outcome.log.unwrap().starts_with("0.134364") && second.outcome.log.unwrap().starts_with("0.956034"),
        "seeded by the repeat"
    );
    let row = async || {
        site.engine
            .board(&Viewer::Operator, &BoardQuery::default())
            .await
            .unwrap()
            .rows
            .iter()
            .find(|row| row.system == "model")
            .unwrap()
            .clone()
    };
    let first = row().await;
    assert_eq!(
        (first.rank, first.aup, first.provenance, first.same_code_cells),
        (Some(1), Some(1.0), Provenance::SelfReported, 2)
    );

    // It replaces the whole French cell, whose missing second repeat then counts as failed.
    let partial = site.submit(&member, "MODEL", zip(&[("line/fr/1.py", &noisy)])).await.unwrap();
    assert_eq!((partial.runs[0].status, partial.missing_repeats), (Status::Scored, 1));
    let latest = row().await;
    assert_eq!((latest.aup, latest.pass_rate, latest.coverage, latest.attempts), (Some(0.75), Some(0.75), 0.75, 3));
    let query = RunQuery {
        system: Some("model".into()),
        language: Some(Fr),
        before: Some(partial.runs[0].id),
        ..Default::default()
    };
    assert_eq!(site.engine.runs(&Viewer::Operator, &query).await.unwrap().runs.len(), 2);
}

async fn a_refused_upload_stores_nothing(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let (owner, other, host) = (
        site.user("owner", Role::Member).await,
        site.user("other", Role::Member).await,
        site.user("host", Role::Host).await,
    );
    let valid = || vec![file("line.py", DOUBLE)];
    site.submit(&owner, "taken", valid()).await.unwrap();
    let before = site.engine.runs(&Viewer::Operator, &RunQuery::default()).await.unwrap();
    for (viewer, system, files, cause) in [
        (&Viewer::Reader, "new", valid(), "sign in"),
        (&other, "Taken", valid(), "someone else"),
        (&host, "taken", valid(), "someone else"),
        (&other, "reference-linear", valid(), "kept for the site"),
        (&other, " ", valid(), "needs a name"),
        (&other, "new", vec![file("line.csv", "id,y")], "takes code"),
        (&other, "new", vec![file("notebook.ipynb", "{}")], "no .py file"),
        (&other, "new", vec![file("upload.zip", "PK")], "not a readable zip"),
        (&other, "new", zip(&[("line/en.py", DOUBLE), ("../line/fr.py", DOUBLE)]), "leads outside"),
        (&other, "new", zip(&[("line/en.py", DOUBLE), ("line/ja.py", DOUBLE)]), "no statement in Japanese"),
        (&other, "new", zip(&[("line/en.py", &"#".repeat(2 << 20))]), "may have 1 MiB"),
    ] {
        let refusal = site.submit(viewer, system, files).await.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(site.engine.runs(&Viewer::Operator, &RunQuery::default()).await.unwrap(), before);
}

async fn code_and_logs_are_for_the_owner_and_the_host(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let (owner, _working) = (site.user("owner", Role::Member).await, site.work(false));
    let submission = site
        .submit(&owner, "model", vec![file("line.py", "print('private\\0')\nraise ValueError('private\\0')")])
        .await
        .unwrap();
    let (host, other, id) =
        (site.user("host", Role::Host).await, site.user("other", Role::Member).await, submission.runs[0].id);
    for (viewer, may) in [(&owner, true), (&host, true), (&other, false), (&Viewer::Reader, false)] {
        let run = site.first_run(viewer, &submission, WAIT).await;
        assert_eq!((run.outcome.status, format!("{run:?}").contains("private")), (Status::Failed, may));
        assert_eq!(site.engine.run_log(viewer, id).await.is_ok(), may);
        assert_eq!(site.engine.run_file(viewer, id).await.is_ok(), may);
        assert_eq!(site.engine.run_code(viewer, id).await.unwrap().is_some(), may);
    }
    assert!(matches!(site.engine.run(&owner, 999, Duration::ZERO).await, Err(Error::NotFound(_))));
}

async fn a_silent_workers_run_is_retried_and_then_given_up(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let submit = async |code: &str| site.submit(&Viewer::Operator, "model", vec![file("line.py", code)]).await.unwrap();
    let hopeless = submit(&format!("{DOUBLE}#")).await;
    site.sql("UPDATE jobs SET attempts = 2 WHERE priority = 0").await;
    let interrupted = submit(DOUBLE).await;
    site.sql("UPDATE jobs SET status = 'running', attempts = attempts + 1, lease = 'gone', lease_until = 1").await;
    let _working = site.work(false);
    assert_eq!(site.first_run(&Viewer::Operator, &interrupted, WAIT).await.outcome.score, Some(0.0));
    let given_up = site.first_run(&Viewer::Operator, &hopeless, WAIT).await.outcome;
    assert_eq!((given_up.status, given_up.failure.unwrap().kind), (Status::Error, FailureKind::Platform));
    let again = submit(&format!("{DOUBLE}#")).await;
    let outcome = site.first_run(&Viewer::Operator, &again, WAIT).await.outcome;
    assert_eq!((outcome.score, outcome.failure), (Some(0.0), None));
}

async fn concurrent_uploads_are_all_kept(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let _working = site.work(false);
    let systems: Vec<String> = (0..30).map(|index| format!("model {}", index % 10)).collect();
    let upload = |index: usize| {
        site.submit(&Viewer::Operator, &systems[index], vec![file("line.py", format!("{DOUBLE}# {}", index % 2))])
    };
    let submissions = futures::future::try_join_all((0..30).map(upload)).await.unwrap();
    assert_eq!(
        submissions.iter().map(|submission| submission.id).collect::<HashSet<_>>().len(),
        10,
        "each was sent three times"
    );
    site.idle().await;
    let runs = site.engine.runs(&Viewer::Reader, &RunQuery::default()).await.unwrap().runs;
    assert_eq!(runs.iter().filter(|run| run.score == Some(0.0)).count(), 10);
}

#[tokio::test]
async fn a_hostile_or_damaged_zip_is_refused() {
    let site = Site::with_line(ImportOptions::default()).await;
    let build = |fill: &dyn Fn(&mut Archive)| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        fill(&mut archive);
        archive.finish().unwrap().into_inner()
    };
    let options = zip::write::SimpleFileOptions::default();
    let link = build(&|archive| archive.add_symlink("line/en.py", "../../sealbench.db", options).unwrap());
    let crowd =
        build(&|archive| (0..5000).for_each(|index| archive.start_file(format!(".{index:04000}"), options).unwrap()));
    let whole = zip(&[("line/en.py", &DOUBLE.repeat(1000))]).remove(0).bytes.to_vec();
    let stating = |size: u32| {
        let (mut bytes, listing) = (whole.clone(), whole.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap());
        bytes[listing + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    for (bytes, cause) in [
        (link, "links are not accepted"),
        (crowd, "lists too many files"),
        (whole[..whole.len() - 30].to_vec(), "not a readable zip"),
        (stating(4_000_000_000), "may have 1 MiB"),
        (stating(10), "line/en.py"),
    ] {
        let refusal =
            site.submit(&Viewer::Operator, "model", vec![file("upload.zip", bytes)]).await.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
