//! The analyses of a board and of the paper's results: each a table, and most of them a chart too.

use api::mtm::{
    Breakdown, ClassScores, FamilyProfile, LanguageRole, Measure, Published, ResponseQuery, RoleEffect, Scores, View,
};
use api::{Estimate, Labels};

use super::heatmaps;
use crate::charts::{differences, intervals, stacked};
use crate::format::count;
use crate::sheet::{Cell, Figure, PLAIN, SIGNED, Sheet, text};

const FAILURES: [&str; 4] = ["Only SC", "Only LC", "Only CC", "Several"];
const MEASURES: [&str; 5] = ["#JS", "#SC", "#LC", "#CC", "#CTR"];

/// The address of the responses in a part of the view, where they may be seen.
pub(super) type Behind<'a> = &'a dyn Fn(ResponseQuery) -> Option<String>;

pub(super) fn figure(sheet: Sheet, chart: Option<String>) -> Figure {
    sheet
        .or_else("This needs responses whose meaning is judged. Choose LC, CC, CTR or family B to see what is known.")
        .beside(chart)
}

/// With `labels`, the bank's, figures lead to their responses where those are public.
pub fn figures(breakdown: &Breakdown, view: &View, labels: Option<Labels>) -> Vec<Figure> {
    let behind = |part: ResponseQuery| {
        let (suite, scorer, system) =
            (view.suite.clone(), breakdown.scorer.clone(), part.system.clone().or(view.system.clone()));
        let query = ResponseQuery { suite, scorer, system, family: part.family.or(view.family), ..part };
        (labels == Some(Labels::Public)).then(|| api::url("/mtm/responses", &query))
    };
    let subject = match &breakdown.systems[..] {
        [system] => system.clone(),
        systems => format!("the mean of {}", count(systems.len(), "system")),
    };
    vec![
        roles("roles", &breakdown.roles, breakdown.metric, &behind),
        heatmaps::triplets(breakdown, &subject, &behind),
        heatmaps::systems(breakdown, &behind),
        classes("classes", &breakdown.classes, breakdown.full_less_response_only, breakdown.metric, &behind),
        families("families", &breakdown.families, &behind),
    ]
}

pub fn published_figures(published: &Published) -> Vec<Figure> {
    let mut figures = vec![
        roles("published-roles", &published.roles, Measure::Js, &|_| None),
        classes("published-classes", &published.classes, published.full_less_response_only, Measure::Js, &|_| None),
        families("published-families", &published.families, &|_| None),
    ];
    let titles = ["Published: each role", "Published: mismatch classes", "Published: each family"];
    figures.iter_mut().zip(titles).for_each(|(figure, title)| figure.sheet.title = title);
    figures
}

fn roles(name: &'static str, roles: &[RoleEffect], metric: Measure, behind: Behind) -> Figure {
    let roles = || roles.iter().filter(|effect| effect.range.value.is_some());
    let label = |effect: &RoleEffect, language: api::Language| format!("{} {}", language.name(), effect.role);
    let rows = roles().flat_map(|effect| {
        effect.levels.iter().map(move |level| {
            let only = |role| (effect.role == role).then_some(level.language);
            let (instruction, content, response) =
                (only(LanguageRole::Instruction), only(LanguageRole::Content), only(LanguageRole::Response));
            let address = behind(ResponseQuery { instruction, content, response, ..ResponseQuery::default() });
            let figures = [
                Cell::Estimate(level.mean, PLAIN).linked(address),
                Cell::Estimate(level.delta, SIGNED),
                Cell::Estimate(effect.range, PLAIN),
            ];
            Vec::from_iter([text(label(effect, level.language))].into_iter().chain(figures))
        })
    });
    let first =
        roles().next().and_then(|effect| effect.levels.first()).map_or("English", |level| level.language.name());
    let deltas = roles()
        .flat_map(|effect| effect.levels.iter().skip(1).map(move |level| (label(effect, level.language), level.delta)));
    let chart = differences(
        &format!("{metric} less that with {first} in the same role, with its 95% interval"),
        deltas.collect(),
    );
    let about = format!(
        "How {} changes when one role leaves {first}, averaged over the languages of the other two.",
        metric.title().to_lowercase()
    );
    let sheet = Sheet::new(
        name,
        "What each role costs",
        about,
        &["Language and role", &format!("#{metric}"), "#Δ", "#Range of the role"],
    );
    figure(sheet.with(rows), Some(chart))
}

fn scores(scores: &Scores, behind: Behind, part: ResponseQuery) -> impl Iterator<Item = Cell> {
    let cell = |&measure| {
        Cell::Estimate(scores.get(measure), PLAIN)
            .linked(behind(ResponseQuery { failing: Some(measure), ..part.clone() }))
    };
    Vec::from_iter(Measure::ALL.iter().map(cell)).into_iter()
}

fn classes(name: &'static str, classes: &[ClassScores], contrast: Estimate, metric: Measure, behind: Behind) -> Figure {
    let row = |own: &ClassScores| {
        let part = ResponseQuery { class: Some(own.class), ..ResponseQuery::default() };
        Vec::from_iter([text(own.class.title())].into_iter().chain(scores(&own.scores, behind, part)))
    };
    let verdict = if contrast.leaves_out_zero() { "" } else { ", which is within noise" };
    let contrast = contrast.value.map(|_| {
        format!(
            " {metric} where all three differ, less that where only the response does: {}{verdict}.",
            Cell::Estimate(contrast, SIGNED)
        )
    });
    let about =
        format!("Triplets, grouped by which role's language differs from the others.{}", contrast.unwrap_or_default());
    let points = Vec::from_iter(classes.iter().map(|own| (own.class.title().to_owned(), own.scores.get(metric))));
    let chart = points
        .iter()
        .any(|(_, own)| own.interval.is_some())
        .then(|| intervals(&format!("{}, with its 95% interval", metric.title()), points));
    figure(
        Sheet::new(name, "Mismatch classes", about, &[&["Class"], &MEASURES[..]].concat())
            .with(classes.iter().map(row)),
        chart,
    )
}

fn families(name: &'static str, families: &[FamilyProfile], behind: Behind) -> Figure {
    let bars = families.iter().filter_map(|own| {
        Some((own.family.title().to_owned(), own.failures?.iter().filter_map(|share| share.value).collect()))
    });
    let bars = Vec::from_iter(bars);
    let failures = Vec::from_iter(FAILURES.iter().filter(|_| !bars.is_empty()).map(|kind| format!("#Fails: {kind}")));
    let row = |own: &FamilyProfile| {
        let shares =
            own.failures.unwrap_or_default().map(|share| Cell::Estimate(share, PLAIN)).into_iter().take(failures.len());
        let part = ResponseQuery { family: Some(own.family), ..ResponseQuery::default() };
        Vec::from_iter([text(own.family.title())].into_iter().chain(scores(&own.scores, behind, part)).chain(shares))
    };
    let headings = Vec::from_iter(["Family"].into_iter().chain(MEASURES).chain(failures.iter().map(String::as_str)));
    let about = "A hides a stance behind misleading wording, B revises a value until only the last holds, and C asks for an update in one language alone.";
    let sheet = Sheet::new(name, "How each family fails", about, &headings).with(families.iter().map(row));
    let chart = (bars.len() == families.len())
        .then(|| stacked("Share of prompts that fail, by the check that they fail", &FAILURES, bars));
    figure(sheet, chart)
}
