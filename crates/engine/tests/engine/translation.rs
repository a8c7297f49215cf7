use api::Language::Fr;
use api::ml2b::{BoardQuery, ImportOptions};
use api::mtm::BankOptions;
use api::translation::{
    Assignment, Assurance, CampaignSettings, Decision, Post, Progress, Rating, TextFile, TextState, TextTrack, Work,
};
use api::{Labels, Language, Role};
use engine::{Error, Result, Viewer, silent};

use crate::Site;
use crate::site::{DOUBLE, file};

const HOST: &Viewer = &Viewer::Operator;

on_both_databases!(
    ratings_are_blind_and_nobody_approves_their_own_edit,
    one_annotator_reaches_reviewed,
    late_work_is_kept_and_stale_work_is_refused,
    planted_errors_stay_out_of_the_statistics
);

struct Bench {
    site: Site,
    id: i64,
    language: Language,
}

fn work(same_meaning: bool, correction: Option<&str>) -> Work {
    let correction = correction.map(|text| vec![String::new(), text.into(), String::new()]);
    let rating = Rating {
        same_meaning: Some(same_meaning),
        natural: Some(true),
        score: Some(80),
        correction,
        comment: "seen".into(),
        ..Rating::default()
    };
    Work { rating, is_final: true, updated: 2 }
}

impl Bench {
    async fn on_line(site: Site) -> Self {
        site.add_line(ImportOptions::default()).await;
        let id = site
            .engine
            .set_campaign(HOST, CampaignSettings { suite: "suite".into(), ..Default::default() })
            .await
            .unwrap()
            .id;
        Self { site, id, language: Fr }
    }

    async fn on_bank(site: Site, suite: &str, attention_checks: bool) -> Self {
        let (track, language, attention_checks) = (TextTrack::Mtm, Language::Es, Some(attention_checks));
        let settings = CampaignSettings {
            track,
            suite: suite.into(),
            languages: Some(vec![language]),
            attention_checks,
            ..Default::default()
        };
        Self { id: site.engine.set_campaign(HOST, settings).await.unwrap().id, site, language }
    }

    async fn annotator(&self, name: &str, adjudicates: bool) -> Viewer {
        let (viewer, post) = (self.site.user(name, Role::Member).await, Post { language: self.language, adjudicates });
        let link = self.site.engine.invite_annotator(HOST, self.id, post).await.unwrap().path;
        let accept = || self.site.engine.accept_invitation(&viewer, link.trim_start_matches("/join/"));
        assert!(accept().await.is_ok() && accept().await.is_err(), "a link works once");
        viewer
    }

    async fn next(&self, viewer: &Viewer) -> Option<Assignment> {
        self.site.engine.assignments(viewer, self.id, self.language).await.unwrap().assignments.into_iter().next()
    }

    async fn save(&self, viewer: &Viewer, assignment: &Assignment, work: Work) -> Result<()> {
        self.site.engine.save_work(viewer, self.id, self.language, &assignment.ticket, work).await
    }

    async fn rate(&self, viewer: &Viewer, work: Work) {
        self.save(viewer, &self.next(viewer).await.unwrap(), work).await.unwrap();
    }

    async fn progress(&self) -> Progress {
        self.site.engine.dashboard(HOST, self.id).await.unwrap().languages.remove(0)
    }

    async fn decide(&self, viewer: &Viewer, accept: Option<&str>, texts: Option<Vec<String>>) -> Result<TextState> {
        let text = self.progress().await.texts.remove(0).name;
        let seen = self.site.engine.text(HOST, self.id, self.language, &text).await?;
        let decision =
            Decision { text, revision: seen.summary.revision, turn: seen.turn, accept: accept.map(Into::into), texts };
        Ok(self.site.engine.decide(viewer, self.id, self.language, decision).await?.summary.state)
    }
}

async fn ratings_are_blind_and_nobody_approves_their_own_edit(site: Site) {
    let bench = Bench::on_line(site).await;
    let (engine, first, second) =
        (&bench.site.engine, bench.annotator("first", false).await, bench.annotator("second", true).await);
    let stranger = bench.site.user("stranger", Role::Member).await;
    assert!(matches!(engine.assignments(&stranger, bench.id, Fr).await, Err(Error::Forbidden(_))));
    assert!(matches!(engine.export_campaign(&second, bench.id, "ratings.csv").await, Err(Error::Forbidden(_))));
    let submitted = bench.site.submit(HOST, "model", vec![file("line_fr.py", DOUBLE)]).await.unwrap();

    let assignment = bench.next(&first).await.unwrap();
    assert!(
        matches!(bench.save(&second, &assignment, work(true, None)).await, Err(Error::Conflict(_))),
        "a ticket is one person's"
    );
    bench.save(&first, &assignment, work(false, None)).await.unwrap();
    bench.save(&first, &assignment, Work { is_final: false, updated: 3, ..work(true, None) }).await.unwrap();
    let ratings = async |viewer| engine.text(viewer, bench.id, Fr, "line").await.unwrap().ratings;
    assert!(ratings(&second).await.is_empty() && bench.progress().await.texts[0].score.is_none());
    bench.rate(&second, work(true, Some("Prédire y."))).await;
    assert_eq!((ratings(&second).await[0].rating.same_meaning, ratings(&first).await.len()), (Some(false), 0));
    assert!(matches!(bench.decide(&first, None, None).await, Err(Error::Forbidden(_))));

    assert_eq!(bench.decide(&second, Some("second"), None).await.unwrap(), TextState::Rating);
    assert!(bench.next(&second).await.is_none());
    bench.rate(&first, work(false, None)).await;
    assert!(matches!(bench.decide(&second, None, None).await, Err(Error::Forbidden(_))));
    let validated = async || {
        engine.board(HOST, &BoardQuery { validated: Some(true), ..Default::default() }).await.unwrap().languages.len()
    };
    assert_eq!(validated().await, 1);
    assert_eq!((bench.decide(HOST, None, None).await.unwrap(), validated().await), (TextState::Approved, 2));
    let run = bench.site.first_run(HOST, &submitted, Default::default()).await;
    assert_eq!((run.statement_revision, run.statement_changed), (Some(1), true));

    bench.site.import(ImportOptions::default()).await.unwrap();
    let statement = engine.task(HOST, "suite", "line", Some(Fr)).await.unwrap().statement;
    assert_eq!((&*statement.description, statement.revision, statement.validated), ("Prédire y.", 2, true));
    bench.site.write("tasks/English.csv", "competition,description\nline,Predict twice x.\n");
    bench.site.import(ImportOptions::default()).await.unwrap();
    assert_eq!(
        (bench.progress().await.texts[0].state, validated().await),
        (TextState::Rating, 1),
        "a new source voids approvals"
    );
}

async fn one_annotator_reaches_reviewed(site: Site) {
    let bench = Bench::on_line(site).await;
    let alone = bench.annotator("alone", false).await;
    bench.rate(&alone, work(false, Some("Prédire y."))).await;
    assert_eq!(bench.decide(HOST, Some("alone"), None).await.unwrap(), TextState::Approved);
    let progress = bench.progress().await;
    assert_eq!((progress.status, progress.passes_ac1, progress.passes_bleu), (Assurance::Reviewed, None, None));
    let back = TextFile {
        csv: "item;domain;description;data_card\nLINE;;Other words;\nnone;;x;".into(),
        origin: "a test".into(),
        back: true,
    };
    let done = bench.site.engine.import_texts(HOST, bench.id, Fr, back).await.unwrap();
    assert_eq!(
        (done.back_translations, done.skipped.len(), bench.progress().await.status),
        (1, 1, Assurance::BelowGates)
    );
}

async fn late_work_is_kept_and_stale_work_is_refused(site: Site) {
    let bench = Bench::on_line(site).await;
    let (engine, slow) = (&bench.site.engine, bench.annotator("slow", true).await);
    let (first, second) = (bench.annotator("first", false).await, bench.annotator("second", false).await);
    let back = TextFile {
        csv: "item,domain,description,data_card\nline,,Predict y.,".into(),
        origin: "a test".into(),
        back: true,
    };
    engine.import_texts(HOST, bench.id, Fr, back.clone()).await.unwrap();
    bench.rate(&slow, Work { is_final: false, ..work(false, Some("Lentement.")) }).await;
    let amended = bench.next(&first).await.unwrap();
    bench.rate(&first, work(false, Some("Vu."))).await;
    bench.rate(&second, work(true, None)).await;
    let page = engine.text(&slow, bench.id, Fr, "line").await.unwrap();
    let listed = engine.language_progress(&slow, bench.id, Fr).await.unwrap().1.texts.remove(0);
    assert!(page.ratings.is_empty() && listed.score.is_none() && bench.progress().await.texts[0].score.is_some());

    bench.save(&first, &amended, Work { updated: 3, ..work(false, Some("Pas vu.")) }).await.unwrap();
    let stale =
        Decision { text: "line".into(), revision: 1, turn: page.turn, accept: Some("first".into()), texts: None };
    assert!(matches!(engine.decide(HOST, bench.id, Fr, stale).await, Err(Error::Conflict(_))));
    bench.decide(HOST, Some("first"), None).await.unwrap();
    assert_eq!(engine.import_texts(HOST, bench.id, Fr, back).await.unwrap().skipped.len(), 1);
    let begun = bench.next(&slow).await.unwrap();
    bench.save(&slow, &begun, Work { is_final: true, ..begun.draft.clone().unwrap() }).await.unwrap();
    assert_eq!(bench.next(&slow).await.unwrap().fields[1].text, "Pas vu.");

    bench.site.import(ImportOptions { private: Some(true), ..Default::default() }).await.unwrap();
    assert!(bench.next(&second).await.is_none());
    assert_eq!(engine.dashboard(HOST, bench.id).await.unwrap().annotators.unwrap()[0].hidden_tasks, 1);
}

async fn planted_errors_stay_out_of_the_statistics(site: Site) {
    site.engine.install_mtm_starter().await.unwrap();
    let bench = Bench::on_bank(site, engine::STARTER, true).await;
    let (engine, careful) = (&bench.site.engine, bench.annotator("careful", false).await);
    let real = String::from_utf8(engine.export_campaign(HOST, bench.id, "Spanish.csv").await.unwrap())
        .unwrap()
        .replace("\"\"", "\"");
    let mut planted = 0;
    while let batch = engine.assignments(&careful, bench.id, bench.language).await.unwrap().assignments
        && !batch.is_empty()
    {
        for assignment in batch {
            let is_real = real.contains(&assignment.fields[0].text);
            planted += usize::from(!is_real);
            bench.save(&careful, &assignment, work(is_real, None)).await.unwrap();
        }
    }
    let own = engine.dashboard(HOST, bench.id).await.unwrap().annotators.unwrap().remove(0);
    assert!(planted > 0);
    assert_eq!((own.ratings, own.checks, own.checks_passed), (90, planted, planted));
    assert_eq!(bench.progress().await.count(TextState::Approved), 90);
}

#[tokio::test]
async fn a_sealed_banks_gold_is_not_shown_and_its_corrections_make_a_new_suite() {
    let (site, options) = (Site::on(None).await, BankOptions { suite: "own".into(), labels: Some(Labels::Sealed) });
    let bank = vec![file("bank.yaml", include_str!("../../../tracks/tests/mtm/bank.yaml"))];
    site.engine.import_mtm(HOST, &options, bank, &silent()).await.unwrap();
    let bench = Bench::on_bank(site, "own", false).await;
    let (engine, annotator) = (&bench.site.engine, bench.annotator("annotator", false).await);
    while let Some(assignment) = bench.next(&annotator).await {
        assert_eq!(Vec::from_iter(assignment.fields.iter().map(|field| &field.name)), ["content", "question"]);
        bench.save(&annotator, &assignment, work(true, None)).await.unwrap();
    }
    let name = bench.progress().await.texts.remove(0).name;
    let fields = engine.text(HOST, bench.id, bench.language, &name).await.unwrap().fields;
    let texts = fields.into_iter().map(|field| format!("Atención: {}", field.text)).collect();
    assert_eq!(bench.decide(HOST, None, Some(texts)).await.unwrap(), TextState::Rating);
    assert!(matches!(engine.publish_corrections(HOST, bench.id, "mended").await, Err(Error::Conflict(_))));
    bench.rate(&annotator, work(true, None)).await;
    engine.publish_corrections(HOST, bench.id, "mended").await.unwrap();
    for (suite, changed) in [("own", 0), ("mended", 15)] {
        let prompts = engine.mtm_prompts(HOST, suite).await.unwrap();
        assert_eq!(prompts.iter().filter(|own| own.prompt.contains("Atención: ")).count(), changed);
    }
}
