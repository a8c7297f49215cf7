use api::forecasts::{
    Better, IdeaPage, IdeaQuery, NewForecast, NewIdea, NewOutcome, Source, Stage, StudySettings, StudyView,
};
use api::log::Range;
use api::ml2b::{Access, ImportOptions};
use api::{Quotas, Role};
use engine::{Error, Viewer};

use crate::Site;
use crate::site::{DOUBLE, eventually, file, shared};

on_both_databases!(a_private_study_and_open_forecasts_stay_unseen, closing_code_has_it_graded);

pub fn idea(description: &str) -> NewIdea {
    let (study, metric) = (Some("team".into()), Some("accuracy".into()));
    NewIdea {
        description: description.into(),
        study,
        metric,
        better: Some(Better::Higher),
        current: Some(0.5),
        ..NewIdea::default()
    }
}

pub fn guess(value: f64) -> NewForecast {
    NewForecast { value, ..NewForecast::default() }
}

impl Site {
    pub async fn open_study(&self, owner: &Viewer) {
        let settings = StudySettings { name: "team".into(), private: Some(false), ..StudySettings::default() };
        self.engine.set_study(owner, &settings).await.unwrap();
    }

    async fn whole_log(&self, viewer: &Viewer) -> String {
        format!("{:?}", self.engine.log_entries(viewer, Range::default()).await.unwrap())
    }

    async fn resolved(&self, page: IdeaPage) -> IdeaPage {
        let now = async || self.engine.idea(&Viewer::Operator, page.idea.id, None).await.unwrap();
        eventually("it has its outcome", async || now().await.idea.stage == Stage::Resolved).await;
        now().await
    }
}

async fn a_private_study_and_open_forecasts_stay_unseen(site: Site) {
    let (engine, owner, other) =
        (&site.engine, site.user("owner", Role::Member).await, site.user("other", Role::Member).await);
    let id = engine.add_idea(&owner, NewIdea { predict: Some(0.625), ..idea("secret\0plan") }).await.unwrap().idea.id;
    let leaves = engine.log_entries(&other, Range::default()).await.unwrap();
    assert!(
        leaves.len() == 3 && leaves.iter().all(|entry| entry.leaf.starts_with("private ") && entry.statement.is_none())
    );
    assert!(matches!(engine.forecast(&other, id, guess(0.1)).await, Err(Error::NotFound(_))));
    assert!(
        engine.receipt(&other, id).await.is_err() && engine.study_board(&other, &StudyView::default()).await.is_err()
    );
    assert!(matches!(engine.add_idea(&other, idea("squat")).await, Err(Error::Conflict(_))));

    site.open_study(&owner).await;
    let sealed = engine.forecast(&other, id, guess(0.375)).await.unwrap();
    for (viewer, sees) in [
        (&Viewer::Reader, [false; 2]),
        (&Viewer::Operator, [false; 2]),
        (&owner, [true, false]),
        (&other, [false, true]),
    ] {
        let (page, list) =
            (engine.idea(viewer, id, None).await.unwrap(), engine.ideas(viewer, &IdeaQuery::default()).await.unwrap());
        let board = engine.study_board(viewer, &StudyView::default()).await.unwrap();
        let shown = format!("{page:?} {list:?} {board:?} {}", site.whole_log(viewer).await);
        assert_eq!(["0.625", "0.375"].map(|value| shown.contains(value)), sees);
        assert_eq!(engine.receipt(viewer, sealed.entry).await.is_ok(), sees[1]);
    }
    let second = engine.add_idea(&owner, NewIdea { predict: Some(0.55), ..idea("smaller") }).await.unwrap().idea.id;
    let hoped = engine.ideas(&owner, &IdeaQuery { by_expectation: Some(true), ..IdeaQuery::default() }).await.unwrap();
    assert_eq!(Vec::from_iter(hoped.ideas.iter().map(|idea| idea.id)), [id, second]);
    assert!(matches!(
        engine.add_idea(&owner, NewIdea { better: Some(Better::Lower), ..idea("typo") }).await,
        Err(Error::Conflict(_))
    ));

    let outcome = |value| NewOutcome { value: Some(value), note: None };
    assert!(matches!(engine.close_idea(&other, id).await, Err(Error::Forbidden(_))));
    assert!(matches!(engine.record_outcome(&other, id, outcome(0.9)).await, Err(Error::Forbidden(_))));
    engine.record_outcome(&owner, id, outcome(75.0)).await.unwrap();
    let corrected = engine.record_outcome(&owner, id, outcome(0.75)).await.unwrap().idea;
    assert_eq!((corrected.source, corrected.outcomes.len(), corrected.value()), (Source::SelfReported, 2, Some(0.75)));
    assert!(matches!(engine.forecast(&other, id, guess(0.75)).await, Err(Error::Conflict(_))));
    assert!(site.whole_log(&Viewer::Reader).await.contains("0.375"));
    let rows = engine.study_board(&Viewer::Reader, &StudyView::default()).await.unwrap().rows.clone();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| (row.by_task[0].mean_absolute_error, row.own_ideas))),
        [(Some(0.375), 0), (Some(0.125), 0)]
    );

    engine.set_quotas(&Viewer::Operator, Quotas { log_entries: 1, ..Quotas::default() }).await.unwrap();
    assert!(matches!(engine.forecast(&other, second, guess(0.1)).await, Err(Error::OverQuota(_))));
}

async fn closing_code_has_it_graded(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let (engine, owner, _working) = (&site.engine, site.user("owner", Role::Member).await, site.work(false));
    site.open_study(&owner).await;
    let (study, task) = (Some("team".into()), Some("suite/line".into()));
    let start = NewIdea {
        description: "start".into(),
        study,
        task,
        code: Some(DOUBLE.replace("2\n", "2 + 3\n")),
        seeds: Some(2),
        ..NewIdea::default()
    };
    let start = site.resolved(engine.add_idea(&owner, start).await.unwrap()).await.idea;
    let child =
        NewIdea { description: "child".into(), parent: Some(start.id), predict: Some(0.5), ..NewIdea::default() };
    let diff = "@@ -2 +2 @@\r\n-    return X_val.x * 2 + 3\r\n+    return X_val.x * 2 + 1\r\n";
    let open = engine
        .add_idea(&owner, NewIdea { diff: Some(diff.into()), current: Some(99.0), ..child.clone() })
        .await
        .unwrap();
    assert_eq!((open.waiting, open.idea.proposal.current, open.idea.proposal.better), (0, Some(3.0), Better::Lower));
    assert!(engine.record_outcome(&owner, open.idea.id, NewOutcome { value: Some(0.0), note: None }).await.is_err());
    let peeker = site.user("peeker", Role::Member).await;
    engine.forecast(&peeker, open.idea.id, guess(2.0)).await.unwrap();
    site.submit(&peeker, "peek", vec![file("line.py", open.code.unwrap() + "pass")]).await.unwrap();
    engine.forecast(&peeker, open.idea.id, guess(1.0)).await.unwrap();
    let graded = site.resolved(engine.close_idea(&owner, open.idea.id).await.unwrap()).await;
    assert_eq!(graded.idea.outcomes[0].outcome.scores, [1.0, 1.0]);
    assert_eq!(Vec::from_iter(graded.idea.forecasts.iter().map(|own| own.after_own_run)), [false, false, true]);
    let receipt =
        engine.receipt(&Viewer::Reader, graded.idea.forecasts[0].sealed.as_ref().unwrap().entry).await.unwrap();
    assert_eq!(
        ledger::verify_receipt(&engine.log_head().await.unwrap().key, &receipt).unwrap().precedes_outcome,
        Some(true)
    );

    site.submit(&owner, "model", vec![file("line.py", DOUBLE)]).await.unwrap();
    site.idle().await;
    let respelled = format!("\u{feff}# Mine\r\n{}", DOUBLE.replace("    ", "\t").replace(" * ", "*").trim_end());
    for (code, reason) in [(&*respelled, "graded here before"), ("1 / 0", "ended with no score")] {
        let added = engine
            .add_idea(&owner, NewIdea { code: Some(code.into()), seeds: Some(1), close: true, ..child.clone() })
            .await;
        assert!(site.resolved(added.unwrap()).await.idea.excluded.unwrap().contains(reason));
    }
    site.idle().await;
    assert_eq!(
        (site.audit(None).await, engine.log_discrepancies(&Viewer::Operator).await.unwrap()),
        (Ok(()), Vec::new())
    );
    site.sql("UPDATE jobs SET score = 0.125 WHERE score = 3").await;
    site.sql("UPDATE runs SET job_id = (SELECT MIN(job_id) FROM trials)").await;
    let found = engine.log_discrepancies(&Viewer::Operator).await.unwrap().concat();
    assert!(found.contains("0.125") && found.contains(r#""system":"model""#), "{found}");

    engine
        .set_access(&Viewer::Operator, "suite", "line", &Access { private: true, members: Vec::new() })
        .await
        .unwrap();
    assert!(
        engine.idea(&Viewer::Reader, start.id, None).await.is_err()
            && !site.whole_log(&Viewer::Reader).await.contains("Some")
    );
}

#[tokio::test]
#[cfg_attr(not(shared_data), ignore = "it needs ../shared/data/ev-estimation")]
async fn the_authors_files_give_the_published_table() {
    let (site, files) = (
        Site::on(None).await,
        ["ideas", "predictions"].map(|name| file(name, shared(&format!("ev-estimation/{name}.jsonl")))),
    );
    for file in files {
        site.engine.import_forecasts(&Viewer::Operator, "paper", vec![file]).await.unwrap();
    }
    let board = site.engine.study_board(&Viewer::Reader, &StudyView::default()).await.unwrap();
    for (place, published) in tracks::forecasts::published::published().rows.iter().enumerate() {
        let (own, mut figures) =
            (&board.rows[place], board.rows[place].figures.all().into_iter().zip(published.figures.all()));
        assert!(own.system == published.system && own.figures.n == 269);
        assert!(figures.all(|(own, other)| (own.value.unwrap() - other.value.unwrap()).abs() < 0.0006), "{own:?}");
    }
    // From scipy.stats.bootstrap with 20,000 draws, and from a regression on dummies by statsmodels.
    let by_scipy = [0.261, 0.598, 0.352, 0.615, 0.474, 0.732, 0.663, 0.961, 0.668, 0.815];
    let ends = board.rows[0].figures.all().into_iter().flat_map(|own| own.interval.unwrap());
    assert!(ends.zip(by_scipy).all(|(own, other)| (own - other).abs() < 0.01));
    assert!((board.self_preference.value.unwrap() - 0.017481622).abs() < 1e-8);
    let on_task = |task| board.rows[0].by_task.iter().find(|own| own.task == task).unwrap().figures.r2.unwrap();
    assert_eq!(format!("{:.2?}", ["jigsaw", "denoise", "dogbreed"].map(on_task)), "[0.94, 0.43, 0.39]");
    assert_eq!(site.engine.log_head().await.unwrap().size, 0, "they were not sealed here");
}
