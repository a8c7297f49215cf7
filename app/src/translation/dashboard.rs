//! A campaign's progress and agreement, by language.

use api::Estimate;
use api::translation::{Dashboard, Progress, Reliability, TextState};
use leptos::prelude::*;

use super::{SECTION, address, hosting, own_work, title};
use crate::parts::fact;
use crate::sheet::{Cell, PLAIN, text, whole};
use crate::{Notice, Page, Sheet};

fn coefficients(own: Reliability) -> [Cell; 3] {
    [(own.ac1, own.ac1_interval), (own.kappa, own.kappa_interval), (own.alpha, own.alpha_interval)]
        .map(|(value, interval)| Cell::Estimate(Estimate { value, interval, n: own.items }, PLAIN))
}

fn gate(passes: Option<bool>) -> Cell {
    text(passes.map_or("not measured", |passes| if passes { "passed" } else { "failed" }))
}

pub fn sheets(Dashboard { campaign, languages, .. }: &Dashboard) -> [Sheet; 2] {
    let name = |own: &Progress| text(own.language.name()).linked(Some(address(campaign.id, own.language)));
    let progress = |own: &Progress| {
        let (approved, disputed) = (own.count(TextState::Approved), own.count(TextState::Disputed));
        [
            name(own),
            text(own.status),
            whole(own.texts.len()),
            whole(approved),
            whole(disputed),
            whole(own.annotators),
            Cell::Estimate(own.bleu, PLAIN),
            Cell::Estimate(own.chrf, PLAIN),
            gate(own.passes_bleu),
            gate(own.passes_ac1),
        ]
    };
    let agreement = |own: &Progress| {
        let figures = [own.same_meaning, own.natural].into_iter().flat_map(coefficients);
        Vec::from_iter([name(own), whole(own.same_meaning.items)].into_iter().chain(figures))
    };
    let rules = &campaign.rules;
    let about = format!(
        "A text needs {} independent rating(s). The gates are a mean BLEU above {} and an AC1 above {}.",
        rules.ratings, rules.min_bleu, rules.min_ac1
    );
    [
        Sheet::new("progress", "Progress", about, &["Language", "Status", "#Texts", "#Approved", "#Disputed", "#Annotators", "#BLEU", "#chrF", "BLEU gate", "AC1 gate"]).with(languages.iter().map(progress)),
        Sheet::new(
            "agreement",
            "Agreement",
            "On “same meaning?” and on “natural?”, with 95% intervals. Each rated revision is an item; attention checks are left out.",
            &["Language", "#Items", "#Meaning: AC1", "#Meaning: kappa", "#Meaning: alpha", "#Natural: AC1", "#Natural: kappa", "#Natural: alpha"],
        )
        .with(languages.iter().filter(|own| own.same_meaning.items > 0).map(agreement))
        .or_else("It fills once two annotators have rated the same text."),
    ]
}

/// `glossary` is the campaign's, as CSV.
pub fn dashboard(dashboard: &Dashboard, glossary: &str, notice: Notice) -> Page {
    let campaign = &dashboard.campaign;
    let section = |sheet: Sheet| {
        sheet.section(None, |ending| format!("/api/v1/campaigns/{}/tables/{}.{ending}", campaign.id, sheet.name))
    };
    let body = view! {
        <h1>{format!("Translations of {}", title(campaign))}</h1>
        {notice.view()}
        <p class="finding">{dashboard.finding.clone()}</p>
        {own_work(campaign, None)}
        <div class="wide-sheets">{sheets(dashboard).map(section).collect_view()}</div>
        <dl class="facts terms">
            {fact(
                "Validated",
                "Every text is approved and both gates are passed. Where a gate cannot be measured, the language is “reviewed”.",
            )}
            {fact(
                "BLEU and chrF",
                "How much of the English source a back-translation recovers, in words and in characters, from 0 to 1.",
            )}
            {fact(
                "AC1, kappa and alpha",
                "Agreement beyond chance, by Gwet, Fleiss and Krippendorff. The last two fall when nearly every answer is yes; AC1 does not.",
            )}
        </dl>
        {dashboard.annotators.as_ref().map(|annotators| hosting::controls(dashboard, annotators, glossary))}
    };
    Page::new(title(campaign), SECTION, body)
}
