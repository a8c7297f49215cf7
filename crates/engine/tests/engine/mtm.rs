use api::mtm::{Annotator, AuditLabel, BankImport, BankOptions, Entry, ResponseQuery, View};
use api::{Labels, Language, Quotas, Role};
use engine::{Error, Result, Viewer, silent};
use serde_json::json;

use crate::Site;
use crate::site::file;

const BANK: &str = include_str!("../../../tracks/tests/mtm/bank.yaml");

on_both_databases!(a_sealed_bank_shows_scores_alone, a_corrected_bank_scores_everything_anew, audits_leave_ranks_alone);

impl Site {
    async fn import_bank(&self, yaml: &str, labels: Option<Labels>) -> Result<BankImport> {
        let options = BankOptions { suite: "own".into(), labels };
        self.engine.import_mtm(&Viewer::Operator, &options, vec![file("bank.yaml", yaml)], &silent()).await
    }

    /// Gives that response to all 27 prompts of one base item.
    async fn respond(&self, viewer: &Viewer, item: &str, response: &str) -> Result<i64> {
        let prompts = self.engine.mtm_prompts(viewer, "own").await?.into_iter().filter(|own| own.core_id == item);
        let lines = prompts.map(|own| format!("{}\n", json!({"item_id": own.item_id, "output_text": response})));
        self.engine.mtm_submit(viewer, "own", "model", String::from_iter(lines).into()).await
    }

    async fn first_entry(&self) -> Entry {
        self.engine.mtm_board(&View::default()).await.unwrap().rows[0].clone()
    }
}

async fn a_sealed_bank_shows_scores_alone(site: Site) {
    let (engine, member) = (&site.engine, site.user("member", Role::Member).await);
    assert_eq!(site.import_bank(BANK, None).await.unwrap().labels, Some(Labels::Sealed));
    engine.set_quotas(&Viewer::Operator, Quotas { response_files: 2, ..Quotas::default() }).await.unwrap();
    site.respond(&member, "count", "86\0").await.unwrap();
    let id = site.respond(&member, "count", "86").await.unwrap();
    let own = engine.mtm_submission(&member, id, true).await.unwrap();
    assert_eq!((own.score, own.entry.coverage, own.entry.attempts, own.items), (Some(0.2), 0.2, 2, None));
    assert_eq!(engine.mtm_submission(&Viewer::Operator, id, true).await.unwrap().items.unwrap().len(), 27);
    assert!(matches!(engine.mtm_responses(&member, &ResponseQuery::default()).await, Err(Error::Forbidden(_))));
    for (viewer, systems) in [(&member, 0), (&Viewer::Operator, 1)] {
        assert_eq!(engine.mtm_breakdown(viewer, &View::default()).await.unwrap().by_system.len(), systems);
    }
    assert!(matches!(engine.mtm_prompts(&Viewer::Reader, "own").await, Err(Error::Unauthenticated(_))));
    assert!(matches!(site.respond(&member, "count", "52").await, Err(Error::OverQuota(_))));
    // An annotator sees gold, so nobody both audits and submits.
    let annotator = Annotator { name: "member".into(), languages: vec![Language::En] };
    engine.appoint(&Viewer::Operator, &annotator).await.unwrap();
    assert!(matches!(engine.mtm_audit_queue(&member, "own", 0, None).await, Err(Error::Forbidden(_))));
    assert!(matches!(site.respond(&member, "count", "52").await, Err(Error::Forbidden(_))));
}

async fn a_corrected_bank_scores_everything_anew(site: Site) {
    site.import_bank(BANK, Some(Labels::Public)).await.unwrap();
    let first = site.respond(&Viewer::Operator, "count", "87").await.unwrap();
    assert_eq!(site.respond(&Viewer::Operator, "count", "87").await.unwrap(), first);
    assert_eq!(
        (site.import_bank(BANK, None).await.unwrap().version, site.first_entry().await.scores.js),
        (1, Some(0.0))
    );
    let corrected = BANK.replacen("[[{number: 86}]]", "[[{number: 86}, {number: 87}]]", 1);
    assert_eq!(site.import_bank(&corrected, None).await.unwrap().version, 2);
    assert_eq!(site.first_entry().await.scores.js, Some(0.2));
    assert!(matches!(site.import_bank(&BANK.replace("chairs", "stools"), None).await, Err(Error::Conflict(_))));

    site.respond(&Viewer::Operator, "room", "The seminar is now being held in Room 86.").await.unwrap();
    let entry = site.first_entry().await;
    assert_eq!((entry.verbatim_gold, entry.copies_gold), (9, true));
    assert_eq!((site.engine.log_head().await.unwrap().size, site.audit(None).await), (3, Ok(())));
    assert!(site.engine.log_discrepancies(&Viewer::Operator).await.unwrap().is_empty());
}

async fn audits_leave_ranks_alone(site: Site) {
    let (engine, annotator) = (&site.engine, site.user("annotator", Role::Member).await);
    site.import_bank(BANK, None).await.unwrap();
    site.respond(&Viewer::Operator, "count", "52").await.unwrap();
    assert!(matches!(engine.mtm_audit_queue(&annotator, "own", 0, None).await, Err(Error::Forbidden(_))));
    let appointment = Annotator { name: "Annotator".into(), languages: vec![Language::Es] };
    engine.appoint(&Viewer::Operator, &appointment).await.unwrap();
    for (waiting, sc) in [(9, true), (8, false)] {
        let queue = engine.mtm_audit_queue(&annotator, "own", 0, None).await.unwrap();
        let row = queue.row.unwrap();
        assert_eq!((queue.waiting, row.system, row.prompt.triplet.response), (waiting, None, Language::Es));
        let label = AuditLabel { submission: row.submission, item_id: row.prompt.item_id, sc, lc: true, cc: true };
        engine.mtm_audit_label(&annotator, "own", &label).await.unwrap();
    }
    let audit = engine.mtm_audit(None).await.unwrap();
    let (agreement, system) = (&audit.agreement[0], &audit.systems[0]);
    assert_eq!(
        [agreement.sc, agreement.lc, agreement.adjudication_rate].map(|own| own.value.unwrap()),
        [0.5, 1.0, 0.5]
    );
    assert_eq!((system.before.js, (system.after.js.unwrap() * 135.0).round()), (Some(0.0), 1.0));
    assert_eq!(site.first_entry().await.scores.js, Some(0.0));
}
