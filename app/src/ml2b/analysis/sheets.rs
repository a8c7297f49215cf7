//! Each part of the analysis as a table, with the words that explain it.

use std::collections::BTreeSet;

use api::Estimate;
use api::ml2b::{Analysis, Failures, SystemFigures};

use crate::format::percent;
use crate::sheet::{Cell, PLAIN, POINTS, SIGNED, Sheet, WHOLE, text, whole};

pub fn sheets(analysis: &Analysis) -> Vec<Sheet> {
    let systems = || analysis.systems.iter().filter(|own| own.aup.value.is_some());
    let [profiles, quality, solutions, legacy] = of_systems(systems);
    let by_system = analysis.systems.iter().map(|own| (&*own.system, &own.failures));
    let by_language = analysis.failures_by_language.iter().map(|own| (own.language.name(), &own.failures));
    let published = Sheet::new(
        "published",
        "Published figures",
        "The ML2B authors' own, from their runs and baselines. They share no ranking with this site's.",
        &["Figure", "Published value", "Citation"],
    );
    let rest = [
        profiles,
        quality,
        failures("failures", "Failures by system", "System", by_system.collect()),
        failures("failures-by-language", "Failures by language", "Language", by_language.collect()),
        solutions,
        comparison(analysis),
        legacy,
        published.with(analysis.published.iter().map(|own| [&own.figure, &own.value, &own.citation].map(text))),
    ];
    of_languages(analysis).into_iter().chain(rest).collect()
}

fn of_languages(analysis: &Analysis) -> [Sheet; 4] {
    let needs_languages =
        "It fills once a system has answered a task with different code in English and another language.";
    let systems = match &analysis.language_systems[..] {
        names @ ([_] | [_, _] | [_, _, _]) => format!("For {}.", names.join(", ")),
        names => format!("Over the {} systems whose code differs between languages.", names.len()),
    };
    let gaps = Sheet::new(
        "languages",
        "Each language against English",
        format!("The difference on the tasks that a system answered in both. {systems}"),
        &["Language", "Resource", "#AUP gap", "#Pass rate gap, points", "#Tasks"],
    );
    let gaps = gaps.with(analysis.languages.iter().map(|gap| {
        [
            text(gap.language.name()),
            text(gap.resource),
            Cell::Estimate(gap.aup, SIGNED),
            Cell::Estimate(gap.pass_rate, POINTS),
            whole(gap.aup.n),
        ]
    }));
    let groups = Sheet::new(
        "resources",
        "Within and between resource groups",
        "Spread is the standard deviation of the languages' AUP in a group, or of the groups' means.",
        &["Group", "#Languages", "#Mean AUP", "#Spread", "#Tasks"],
    );
    let group = |name: String, languages, aup, spread: Estimate| {
        [
            text(name),
            Cell::Number(languages, WHOLE),
            Cell::Estimate(aup, PLAIN),
            Cell::Estimate(spread, PLAIN),
            whole(spread.n),
        ]
    };
    let each = analysis
        .resources
        .iter()
        .map(|own| group(format!("{} resource", own.resource), Some(own.languages as f64), own.aup, own.spread));
    let overall = [("Within groups, pooled", analysis.spread_within), ("Between groups", analysis.spread_between)];
    let overall = overall
        .into_iter()
        .filter(|(_, spread)| spread.value.is_some())
        .map(|(name, spread)| group(name.into(), None, Estimate::default(), spread));
    let correlations = Sheet::new(
        "correlations",
        "What makes a task sensitive to language?",
        "Spearman's correlation with the variance of a task's AUP across languages. A domain term is a word of four letters \
         or more in its English statement that no other statement of the suite has.",
        &["With", "#Correlation", "#Tasks"],
    );
    let both =
        [("Feature count", analysis.features_correlation), ("Density of domain terms", analysis.terms_correlation)];
    let both = both
        .into_iter()
        .filter(|_| !analysis.tasks.is_empty())
        .map(|(name, own)| [text(name), Cell::Estimate(own, SIGNED), whole(own.n)]);
    let tasks = Sheet::new(
        "tasks",
        "The tasks behind those correlations",
        "Each point is a task.",
        &["Task", "#Variance", "#Features", "#Term density"],
    );
    let tasks = tasks.with(analysis.tasks.iter().map(|own| {
        let features = own.features.map(|count| count as f64);
        [
            text(&own.task),
            Cell::Number(Some(own.variance), |value| format!("{value:.4}")),
            Cell::Number(features, WHOLE),
            Cell::Number(own.term_density, PLAIN),
        ]
    }));
    [gaps, groups.with(each.chain(overall)), correlations.with(both), tasks].map(|sheet| sheet.or_else(needs_languages))
}

fn of_systems<'a, Systems: Iterator<Item = &'a SystemFigures>>(systems: impl Fn() -> Systems) -> [Sheet; 4] {
    let profiles = Sheet::new(
        "profiles",
        "Performance profiles",
        "The share of a system's runs whose error is at most some multiple of the baseline's. AUP is the area under the curve.",
        &["System", "#AUP", "#At most 0.5", "#0.75", "#1", "#1.5", "#2"],
    );
    let profile = |own: &SystemFigures| {
        let points = own
            .profile
            .iter()
            .filter(|[ratio, _]| [0.5, 0.75, 1.0, 1.5, 2.0].contains(ratio))
            .map(|[_, share]| Cell::Number(Some(*share), percent));
        Vec::from_iter([text(&own.system), Cell::Estimate(own.aup, PLAIN)].into_iter().chain(points))
    };
    let quality = Sheet::new(
        "quality",
        "Quality against pass rate",
        "How good a system's solutions are when they run, beside how often they do, on the tasks with a baseline.",
        &["System", "#Pass rate", "#AUP of the scored runs", "#Tasks"],
    );
    let solutions = Sheet::new(
        "solutions",
        "With and without published solutions",
        "AUP on competitions whose solutions a model may have seen, and on those without any, which the paper calls private.",
        &["System", "#With", "#Tasks with", "#Without", "#Tasks without", "#Difference"],
    );
    let solutions = solutions.with(systems().filter(|own| own.solutions_gap.n > 0).map(|own| {
        let [with, without] = [own.with_solutions, own.without_solutions];
        [
            text(&own.system),
            Cell::Estimate(with, PLAIN),
            whole(with.n),
            Cell::Estimate(without, PLAIN),
            whole(without.n),
            Cell::Estimate(own.solutions_gap, SIGNED),
        ]
    }));
    let legacy = Sheet::new(
        "legacy",
        "Legacy AUP, as ML2B's code computes it",
        "That code rewards failure: failing every task scores 1, and always beating the baseline 0. These rank nothing here.",
        &["System", "#Legacy AUP_std", "#Legacy AUP_ln", "#Legacy AUP_invln"],
    );
    let legacy = legacy.with(systems().filter_map(|own| {
        let figures = own.legacy.map(|old| [old.aup_std, old.aup_ln, old.aup_invln])?;
        Some(Vec::from_iter(
            [text(&own.system)].into_iter().chain(figures.map(|value| Cell::Number(Some(value), PLAIN))),
        ))
    }));
    [
        profiles.with(systems().map(profile)),
        quality.with(systems().map(|own| {
            [
                text(&own.system),
                Cell::Estimate(own.pass_rate, percent),
                Cell::Estimate(own.quality, PLAIN),
                whole(own.aup.n),
            ]
        })),
        solutions
            .or_else("It fills once the host says, on the tasks' pages, which competitions have published solutions."),
        legacy,
    ]
}

fn failures(name: &'static str, title: &'static str, subject: &str, all: Vec<(&str, &Failures)>) -> Sheet {
    let kinds: BTreeSet<_> = all.iter().flat_map(|(_, own)| &own.kinds).map(|count| count.kind).collect();
    let mut sheet = Sheet::new(
        name,
        title,
        "Counted runs that failed, by cause. Those by language follow the choice of system.",
        &[subject, "#Runs"],
    )
    .or_else("No counted run in this view has failed.");
    sheet.headings.extend(kinds.iter().map(|kind| format!("#{}", kind.title())));
    sheet.with(all.iter().filter(|_| !kinds.is_empty()).map(|(name, own)| {
        let counts = kinds
            .iter()
            .map(|&kind| whole(own.kinds.iter().find(|count| count.kind == kind).map_or(0, |count| count.runs)));
        Vec::from_iter([text(name), whole(own.runs)].into_iter().chain(counts))
    }))
}

fn comparison(analysis: &Analysis) -> Sheet {
    let sheet = |about, headings: &[&str]| Sheet::new("comparison", "Two systems side by side", about, headings);
    let Some(both) = &analysis.comparison else { return sheet(String::new(), &["Task"]) };
    let [ahead, behind] =
        [1.0, -1.0].map(|sign| both.tasks.iter().filter(|task| sign * (task.first - task.second) > 0.0).count());
    let about = format!(
        "{} is ahead of {} on {ahead} of the {} tasks that both answered, and behind on {behind}. \
         The difference in AUP is {}.",
        both.first,
        both.second,
        both.tasks.len(),
        Cell::Estimate(both.difference, SIGNED)
    );
    sheet(about, &["Task", &format!("#{}", both.first), &format!("#{}", both.second), "#Difference"]).with(
        both.tasks.iter().map(|task| {
            [
                text(&task.task),
                Cell::Number(Some(task.first), PLAIN),
                Cell::Number(Some(task.second), PLAIN),
                Cell::Number(Some(task.first - task.second), SIGNED),
            ]
        }),
    )
}
