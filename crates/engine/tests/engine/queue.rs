//! Turns, quotas, cancelling and GPUs.

use std::time::Duration;

use api::Labels;
use api::ml2b::{BoardQuery, ImportOptions};
use api::{Control, Destination, Quotas, Role, Status, Submission};
use engine::STARTER;
use engine::{Engine, Error, Result, SandboxKind, Target, Viewer};
use sandbox::Gpu;

use crate::Site;
use crate::site::{DOUBLE, WAIT, eventually, file, mono, quiet};

on_both_databases!(
    members_take_turns,
    quotas_hold_and_only_real_work_costs,
    sealed_tasks_have_a_quota_of_their_own,
    cancelling_cannot_pick_the_best,
    a_gpu_serves_one_run_at_a_time
);

const HOST: &Viewer = &Viewer::Operator;

async fn submit(site: &Site, viewer: &Viewer, code: String) -> Result<Submission> {
    site.submit(viewer, viewer.user().map_or("host", |user| &user.name), vec![file("line.py", code)]).await
}

async fn members_take_turns(site: Site) {
    site.add_line(ImportOptions { repeats: Some(10), ..Default::default() }).await;
    let (busy, other) = (site.user("busy", Role::Member).await, site.user("other", Role::Member).await);
    for upload in 0..5 {
        submit(&site, &busy, format!("# {upload}")).await.unwrap();
    }
    let late = submit(&site, &other, DOUBLE.into()).await.unwrap();
    for (index, place) in [(0, 2), (1, 4), (9, 20)] {
        let run = site.engine.run(&other, late.runs[index].id, Duration::ZERO).await.unwrap();
        assert_eq!((run.queue_position, run.held_up.as_deref()), (Some(place), Some("no worker online")));
    }
}

async fn quotas_hold_and_only_real_work_costs(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let member = site.user("member", Role::Member).await;
    site.engine.set_quotas(HOST, Quotas { runs: 3, failures: 2, ..Quotas::default() }).await.unwrap();
    let upload = |index: usize| submit(&site, &member, format!("{DOUBLE}# {index}"));
    let over = |outcome: Result<Submission>| matches!(outcome, Err(Error::OverQuota(_)));
    let raced = futures::future::join_all((0..12).map(upload)).await;
    let kept: Vec<usize> = (0..12).filter(|&index| raced[index].is_ok()).collect();
    assert_eq!(
        (kept.len(), raced.iter().filter(|outcome| matches!(outcome, Err(Error::OverQuota(_)))).count()),
        (3, 9)
    );

    let cancel = async |submission: &Submission| {
        site.engine.control(&member, Target::Submission(submission.id), Control::Cancel).await.unwrap()
    };
    cancel(raced[kept[0]].as_ref().unwrap()).await;
    site.sql("UPDATE jobs SET status = 'error' WHERE id = (SELECT MAX(id) FROM jobs WHERE status = 'queued')").await;
    for index in 0..2 {
        submit(&site, &member, format!("broken {index}"))
            .await
            .expect("a cancelled run and a platform fault were free");
    }
    assert!(over(upload(20).await));
    submit(&site, &member, "broken 0".into()).await.expect("identical work is free");
    submit(&site, HOST, "the host has no quota".into()).await.unwrap();

    let _working = site.work(false);
    site.idle().await;
    assert!(upload(20).await.unwrap_err().to_string().contains("2 of your runs have failed"));
    site.engine.set_quotas(HOST, Quotas { runs: 3, ..Quotas::default() }).await.unwrap();
    assert!(
        upload(20).await.is_ok() && upload(21).await.is_ok() && over(upload(22).await),
        "failures do not count as runs"
    );
    site.sql("UPDATE jobs SET created_at = 1").await;
    upload(22).await.expect("a day has passed");
    site.idle().await;

    site.engine.set_paused(HOST, true).await.unwrap();

    site.sql("UPDATE jobs SET created_at = 1").await;
    for _ in 0..3 {
        let again = upload(30).await.unwrap();
        site.sql("UPDATE jobs SET status = 'running', lease_until = 9999999999 WHERE status = 'queued'").await;
        cancel(&again).await;
    }
    assert!(over(upload(30).await), "each start was paid for");
    site.engine.set_quotas(HOST, Quotas { uploads: 5, ..Quotas::default() }).await.unwrap();
    assert!(upload(22).await.unwrap_err().to_string().contains("5 uploads"));
}

async fn sealed_tasks_have_a_quota_of_their_own(site: Site) {
    site.engine.install_starter(&quiet()).await.unwrap();
    site.engine.set_quotas(HOST, Quotas { runs_a_sealed_task: 1, ..Quotas::default() }).await.unwrap();
    let member = site.user("member", Role::Member).await;
    for task in site.engine.suite(&member, STARTER).await.unwrap().tasks {
        let to = Destination { suite: STARTER.into(), system: "model".into(), task: Some(task.name), language: None };
        let upload = async |code| {
            site.engine.submit(&member, &to, site.engine.upload_of(vec![file("a.py", code)]).await.unwrap()).await
        };
        upload("first").await.unwrap();
        assert_eq!(upload("second").await.is_ok(), task.labels == Labels::Public);
    }
}

async fn cancelling_cannot_pick_the_best(site: Site) {
    site.add_line(ImportOptions { repeats: Some(2), ..Default::default() }).await;
    let (owner, twin, _working) =
        (site.user("owner", Role::Member).await, site.user("twin", Role::Member).await, site.work(false));
    submit(&site, &owner, DOUBLE.into()).await.unwrap();
    site.idle().await;
    site.engine.set_paused(HOST, true).await.unwrap();
    let worse = mono("return X_val.x * 100");
    let (own, shared) =
        (submit(&site, &owner, worse.clone()).await.unwrap(), submit(&site, &twin, worse).await.unwrap());
    let cancel = async |viewer, id| site.engine.control(viewer, Target::Run(id), Control::Cancel).await;
    assert!(matches!(cancel(&twin, own.runs[1].id).await, Err(Error::Forbidden(_))));
    assert!(matches!(
        site.engine.control(&owner, Target::Run(own.runs[1].id), Control::Rerun).await,
        Err(Error::Forbidden(_))
    ));
    cancel(&owner, own.runs[1].id).await.unwrap();
    site.engine.set_paused(HOST, false).await.unwrap();

    let states = async |id| {
        site.engine.submission(HOST, id, WAIT).await.unwrap().runs.iter().map(|run| run.status).collect::<Vec<_>>()
    };
    assert_eq!(
        (states(shared.id).await, states(own.id).await),
        (vec![Status::Scored; 2], vec![Status::Scored, Status::Cancelled])
    );
    let board = site.engine.board(HOST, &BoardQuery::default()).await.unwrap();
    assert_eq!(
        board.rows.iter().find(|row| row.system == "owner").unwrap().aup,
        Some(0.0),
        "the earlier, better one stays superseded"
    );
    site.engine.set_paused(HOST, true).await.unwrap();
    site.engine.control(HOST, Target::Run(own.runs[0].id), Control::Rerun).await.unwrap();
    site.engine.control(&owner, Target::Submission(own.id), Control::Cancel).await.unwrap();
    assert_eq!(
        site.first_run(HOST, &own, Duration::ZERO).await.outcome.status,
        Status::Queued,
        "a rerun is the host's"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_broken_machine_spends_no_attempts() {
    let weights = tempfile::tempdir().unwrap();
    let adjust = |config: &mut engine::Config| {
        (config.sandbox.weights, config.sandbox.workers) = (Some(weights.path().into()), 1)
    };
    let site = Site::in_sandbox(SandboxKind::Bubblewrap, adjust).await;
    // With a proxy, a run cannot use a spare that was started earlier.
    site.add_line(ImportOptions { network: Some("localhost".into()), ..Default::default() }).await;
    let _working = site.work(false);
    site.idle().await;
    std::fs::remove_dir(&weights).unwrap();
    let submission = submit(&site, HOST, DOUBLE.into()).await.unwrap();
    site.sql("UPDATE jobs SET attempts = attempts + 2").await;
    eventually("the site names the problem", async || site.engine.status().await.unwrap().problem.is_some()).await;
    std::fs::create_dir(&weights).unwrap();
    assert_eq!(site.first_run(HOST, &submission, WAIT).await.outcome.score, Some(0.0));
}

/// A plain file stands in for the card's device node.
async fn a_gpu_serves_one_run_at_a_time(mut site: Site) {
    let card = site.folder.path().join("card");
    std::fs::write(&card, "").unwrap();
    site.add_line(ImportOptions { repeats: Some(3), gpu: Some(true), ..Default::default() }).await;
    let code = mono(&format!(
        "print(os.path.exists({card:?}), time.time())\ntime.sleep(1)\nprint(time.time())\nreturn X_val.x"
    ));
    let (submission, _without_gpu) = (submit(&site, HOST, code.clone()).await.unwrap(), site.work(false));
    let held_up = async || site.first_run(HOST, &submission, Duration::ZERO).await.held_up;
    eventually("it says why it waits", async || held_up().await.is_some_and(|reason| reason.contains("takes a GPU")))
        .await;

    let uuid =
        format!("stand-in-{}", std::process::id() as usize * 2 + usize::from(site.config.database_url.is_some()));
    site.config.sandbox.gpus =
        Some(vec![Gpu { uuid: uuid.clone(), name: "Stand-in".into(), devices: vec![card], driver: None }]);
    site.engine = Engine::open(site.config.clone()).await.unwrap();
    let (with_gpu, mut spans) = (site.work(false), Vec::new());
    for run in &submission.runs {
        let outcome = site.engine.run(HOST, run.id, WAIT).await.unwrap().outcome;
        let words: Vec<&str> = outcome.log.as_ref().unwrap().split_whitespace().collect();
        assert_eq!((words[0], outcome.gpu.as_deref()), ("True", Some("Stand-in")));
        spans.push([words[1], words[2]].map(|time| time.parse::<f64>().unwrap()));
    }
    assert!(spans.concat().is_sorted(), "{spans:?}");
    site.add_line(ImportOptions { repeats: Some(3), gpu: Some(false), ..Default::default() }).await;
    assert!(site.grade("line", &code).await.log.unwrap().starts_with("False"), "a CPU task sees no card");
    drop(with_gpu);
    std::fs::remove_file(site.config.sandbox.cache.join(format!("{uuid}.lock"))).ok();
}
