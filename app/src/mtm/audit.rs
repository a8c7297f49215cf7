//! The audit's figures, and its annotators.

use api::mtm::{Agreement, Annotator, AuditSummary, AuditedSystem, Measure};
use api::{Language, Origin};
use leptos::prelude::*;

use crate::parts::suite_tabs;
use crate::sheet::{Cell, PLAIN, Sheet, text, whole};
use crate::{Notice, Page};

pub fn audit_sheets(summary: &AuditSummary) -> [Sheet; 2] {
    let share = |estimate| Cell::Estimate(estimate, |share| format!("{:.1}%", share * 100.0));
    let agreement = |own: &Agreement| {
        let people = if own.origin == Origin::Imported { "The authors' annotators" } else { "This site's annotators" };
        let names = [text(people), text(own.subset), text(&own.scorer), whole(own.rows)];
        Vec::from_iter(
            names.into_iter().chain([own.sc, own.family_b_sc, own.lc, own.cc, own.adjudication_rate].map(share)),
        )
    };
    let system = |own: &AuditedSystem| {
        let both = |&measure| [own.before, own.after].map(|scores| Cell::Estimate(scores.get(measure), PLAIN));
        Vec::from_iter(
            [text(&own.system), text(&own.scorer), whole(own.audited), whole(own.changed)]
                .into_iter()
                .chain(Measure::ALL[..4].iter().flat_map(both)),
        )
    };
    let empty = "It fills as annotators work through the queue, or when the host imports the authors' audit labels.";
    [
        Sheet::new(
            "agreement",
            "Agreement with people",
            "How often a scorer gave the verdict that a person did. The adjudication rate is the share of rows in which they differ.",
            &["People", "Sample", "Scorer", "#Rows", "#SC", "#SC in B", "#LC", "#CC", "#Adjudication rate"],
        )
        .with(summary.agreement.iter().map(agreement))
        .or_else(empty),
        Sheet::new(
            "audited",
            "Scores before and after",
            "With the audited verdicts in place of the scorer's. Ranks use the scores before, as some systems are audited more than others.",
            &["System", "Scorer", "#Audited", "#Changed", "#JS", "#JS after", "#SC", "#SC after", "#LC", "#LC after", "#CC", "#CC after"],
        )
        .with(summary.systems.iter().map(system))
        .or_else(empty),
    ]
}

fn appointments(annotators: &[Annotator], languages: &[Language]) -> AnyView {
    let names = |own: &Annotator| {
        format!("{} ({})", own.name, Vec::from_iter(own.languages.iter().map(|language| language.name())).join(", "))
    };
    let present =
        if annotators.is_empty() { "None yet".into() } else { Vec::from_iter(annotators.iter().map(names)).join("; ") };
    let language = |language: &Language| {
        view! {
            <label class="check">
                <input type="checkbox" name="languages" value=language.code() />
                {language.name()}
            </label>
        }
    };
    view! {
        <h2>"Annotators"</h2>
        <p>
            {present}
            ". An annotator audits the responses in their languages, and sees the gold even of a sealed bank. With no language ticked, the appointment ends."
        </p>
        <form id="appoint" class="filters" method="post">
            <label>"Member"<input name="name" required /></label>
            {languages.iter().map(language).collect_view()}
            <button>"Appoint"</button>
        </form>
    }
    .into_any()
}

/// `waiting` is given for an annotator, and `annotators` for a host.
pub fn audit(
    summary: &AuditSummary,
    suites: &[String],
    waiting: Option<usize>,
    annotators: Option<(&[Annotator], &[Language])>,
    notice: Notice,
) -> Page {
    let suite = [("suite", &summary.suite)];
    let section = |sheet: Sheet| {
        sheet.section(None, |extension| api::url(&format!("/api/v1/mtm/exports/{}.{extension}", sheet.name), &suite))
    };
    let start = waiting.map(|rows| {
        view! {
            <p class="actions">
                <a class="button primary" href=api::url("/mtm/audit/queue", &suite)>
                    {format!("Audit: {rows} waiting")}
                </a>
            </p>
        }
    });
    let body = view! {
        <h1>"Audit"</h1>
        <p class="lede">
            "Rules are inexact, so people check them: every row that the scorer flags as doubtful, and one in fifty of the rest."
        </p>
        {suite_tabs("/mtm/audit", suites, &summary.suite)}
        {notice.view()}
        {start}
        <div class="wide-sheets">{audit_sheets(summary).map(section).collect_view()}</div>
        {annotators.map(|(annotators, languages)| appointments(annotators, languages))}
    };
    Page::new("Audit", "/mtm/audit", body).of_suite(&summary.suite)
}
