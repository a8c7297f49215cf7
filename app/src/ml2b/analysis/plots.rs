//! The charts of the analysis. Each is named for the sheet that is its table equivalent.

use api::Estimate;
use api::ml2b::{Analysis, SystemFigures, TaskSpread};
use plotters::prelude::*;

use crate::charts::{ACCENT, Area, Axis, Drawn, PALETTE, WIDTH, differences, legend, plot, shorten, svg};

const HEIGHT: u32 = 360;
const LEGEND_WIDTH: u32 = 240;

/// `None` if that sheet has no chart, or nothing to draw.
pub fn chart(analysis: &Analysis, sheet: &str) -> Option<String> {
    let systems: Vec<&SystemFigures> =
        analysis.systems.iter().filter(|own| own.aup.value.is_some()).take(PALETTE.len()).collect();
    match sheet {
        "profiles" if !systems.is_empty() => Some(with_legend(&systems, profiles)),
        "quality" if !systems.is_empty() => Some(with_legend(&systems, quality)),
        "languages" if !analysis.languages.is_empty() => {
            let rows = analysis
                .languages
                .iter()
                .map(|gap| (format!("{} ({})", gap.language.name(), gap.resource.to_string().to_lowercase()), gap.aup));
            Some(differences("AUP less that in English, with its 95% interval", rows.collect()))
        }
        "comparison" => analysis.comparison.as_ref().filter(|both| !both.tasks.is_empty()).map(|both| {
            let point = |value| Estimate { value: Some(value), ..Estimate::default() };
            let tasks = both.tasks.iter().map(|task| (shorten(&task.task), point(task.first - task.second)));
            let title = format!("AUP of {} less that of {}", shorten(&both.first), shorten(&both.second));
            differences(&title, [("All tasks".into(), both.difference)].into_iter().chain(tasks).collect())
        }),
        "tasks" if !analysis.tasks.is_empty() => Some(svg((WIDTH, HEIGHT - 40), |area| {
            let (left, right) = area.split_horizontally(WIDTH / 2);
            spread(&left, &analysis.tasks, "Features", 0, |task| task.features.map(|count| count as f64))?;
            spread(&right, &analysis.tasks, "Density of domain terms", 2, |task| task.term_density)
        })),
        _ => None,
    }
}

fn share(value: &f64) -> String {
    format!("{:.0}%", value * 100.0)
}

fn with_legend(systems: &[&SystemFigures], draw: fn(&Area, &[&SystemFigures]) -> Drawn) -> String {
    svg((WIDTH, HEIGHT), |area| {
        let (chart, key) = area.split_horizontally(WIDTH - LEGEND_WIDTH);
        draw(&chart, systems).and(legend(&key, systems.iter().map(|own| &*own.system)))
    })
}

fn profiles(area: &Area, systems: &[&SystemFigures]) -> Drawn {
    let ratio = |power: &f64| format!("{:.2}", power.exp2());
    let x =
        Axis { title: "Error as a multiple of the baseline's (log scale)", range: -1.0..1.0, ticks: 5, label: &ratio };
    let mut plot =
        plot(area, x, Axis { title: "Runs with at most that error", range: 0.0..1.0, ticks: 6, label: &share }, 64)?;
    for (own, colour) in systems.iter().zip(PALETTE).rev() {
        let steps = own.profile.windows(2).flat_map(|pair| [pair[0], [pair[1][0], pair[0][1]], pair[1]]);
        plot.draw_series(LineSeries::new(steps.map(|[ratio, share]| (ratio.log2(), share)), colour.stroke_width(2)))?;
    }
    Ok(())
}

fn quality(area: &Area, systems: &[&SystemFigures]) -> Drawn {
    let y = Axis { title: "AUP of the scored runs", range: 0.0..1.0, ticks: 6, label: &|aup| format!("{aup:.1}") };
    let mut plot = plot(area, Axis { title: "Pass rate", range: 0.0..1.02, ticks: 6, label: &share }, y, 64)?;
    for (own, colour) in systems.iter().zip(PALETTE).rev() {
        let Some((x, y)) = own.pass_rate.value.zip(own.quality.value) else { continue };
        let whiskers = [
            own.pass_rate.interval.map(|ends| ends.map(|end| (end, y))),
            own.quality.interval.map(|ends| ends.map(|end| (x, end))),
        ];
        plot.draw_series(whiskers.into_iter().flatten().map(|ends| PathElement::new(ends, colour.mix(0.6))))?;
        plot.draw_series([Circle::new((x, y), 5, colour.filled())])?;
    }
    Ok(())
}

fn spread(area: &Area, tasks: &[TaskSpread], title: &str, digits: usize, of: fn(&TaskSpread) -> Option<f64>) -> Drawn {
    let points: Vec<(f64, f64)> = tasks.iter().filter_map(|task| Some((of(task)?, task.variance))).collect();
    let range = |least: f64, of: fn(&(f64, f64)) -> f64| 0.0..points.iter().map(of).fold(least, f64::max) * 1.08;
    let x = Axis {
        title,
        range: range(5.0 / 10f64.powi(digits as i32), |point| point.0),
        ticks: 6,
        label: &|value| format!("{value:.digits$}"),
    };
    let y = Axis {
        title: "Variance across languages",
        range: range(0.005, |point| point.1),
        ticks: 6,
        label: &|value| format!("{value:.3}"),
    };
    plot(area, x, y, 72)?
        .draw_series(points.iter().map(|&point| Circle::new(point, 4, ACCENT.mix(0.7).filled())))
        .map(drop)
}
