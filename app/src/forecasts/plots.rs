//! The scatter of forecasts, and that of forecasters.

use std::ops::Range;

use api::forecasts::{Forecaster, Point};
use html_escape::{encode_double_quoted_attribute, encode_text};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use stats::describe::mean;

use super::sigmas;
use crate::charts::{ACCENT, Area, Axis, Drawn, INK, PALETTE, WIDTH, plot, shorten, svg, write};
use crate::sheet::{Cell, PLAIN};

pub const MAX_POINTS: usize = 1_500;
const KEY_WIDTH: u32 = 250;
const NAMED: usize = 14;
const FITTED: RGBColor = PALETTE[1];
const SKIPPED: RGBColor = PALETTE[6];

fn span(values: impl Iterator<Item = f64>, least: Range<f64>) -> Range<f64> {
    let Range { start, end } = values.fold(least, |range, value| range.start.min(value)..range.end.max(value));
    start - (end - start) * 0.05..end + (end - start) * 0.05
}

fn tick(value: &f64) -> String {
    if value.abs() < 1e5 { ((value * 100.0).round() / 100.0 + 0.0).to_string() } else { format!("{value:.0e}") }
}

/// plotters has no links or tooltips, so transparent ones lie over its points.
fn with_links(svg: String, links: Vec<((i32, i32), Option<String>, String)>) -> String {
    let link = |((x, y), address, title): (_, Option<String>, String)| {
        let circle = format!(
            r#"<title>{}</title><circle cx="{x}" cy="{y}" r="7" fill-opacity="0"/>"#,
            encode_text(&title.replace(char::is_control, " "))
        );
        address.map_or(format!("<g>{circle}</g>"), |address| {
            format!(r#"<a href="{}" tabindex="-1">{circle}</a>"#, encode_double_quoted_attribute(&address))
        })
    };
    svg.replacen("</svg>", &(String::from_iter(links.into_iter().map(link)) + "</svg>"), 1)
}

pub fn scatter(row: &Forecaster, points: &[Point], address: impl Fn(i64) -> String) -> String {
    let predicted = |point: &Point| point.predicted.unwrap_or(0.0);
    let real = span(points.iter().map(|point| point.real), -1.0..1.0);
    // One wild forecast would squeeze all others into a line.
    let reach = real.end - real.start;
    let range = span(
        points.iter().map(|point| predicted(point).clamp(real.start - reach / 2.0, real.end + reach / 2.0)),
        real.start..real.end,
    );
    let mut links = Vec::new();
    let chart = svg((WIDTH, 590), |area| {
        let (square, key) = area.split_horizontally(WIDTH - KEY_WIDTH);
        let axis = |title| Axis { title, range: range.clone(), ticks: 9, label: &tick };
        let mut plot = plot(
            &square,
            axis("Real change, in sigmas (better to the right)"),
            axis("Predicted change, in sigmas"),
            56,
        )?;
        plot.draw_series(DashedLineSeries::new([range.start, range.end].map(|end| (end, end)), 5, 5, INK.into()))?;
        let centre = mean(points.iter().map(|point| point.real)).zip(mean(points.iter().map(predicted)));
        if let Some((slope, (x, y))) = row.figures.slope.zip(centre) {
            let steps = (0..=200).map(|step| range.start + (range.end - range.start) * f64::from(step) / 200.0);
            let inside = Vec::from_iter(steps.map(|at| (at, y + slope * (at - x))).filter(|(_, y)| range.contains(y)));
            plot.draw_series([PathElement::new(
                Vec::from_iter(inside.first().into_iter().chain(inside.last()).copied()),
                FITTED.stroke_width(2),
            )])?;
        }
        for point in points.iter().step_by(points.len().div_ceil(MAX_POINTS).max(1)) {
            let at = (point.real, predicted(point).clamp(range.start, range.end));
            let style = if point.predicted.is_some() { ACCENT.mix(0.6).filled() } else { SKIPPED.into() };
            plot.draw_series([Circle::new(at, 4, style)])?;
            let said = point.predicted.map_or("skipped".into(), |change| format!("predicted {}", sigmas(change)));
            links.push((
                plot.backend_coord(&at),
                Some(address(point.idea)),
                format!("{} ({}): {said}, real {}", point.title, point.task, sigmas(point.real)),
            ));
        }
        scatter_key(&key, row, points.iter().any(|point| point.predicted.is_none()))
    });
    with_links(chart, links)
}

fn scatter_key(key: &Area, row: &Forecaster, has_skipped: bool) -> Drawn {
    let ([skill, r2, slope, ..], line) = (row.figures.all(), |place: i32| 24 + 24 * place);
    write(key, &shorten(&row.system), (0, line(0)), HPos::Left, 19.0, &INK)?;
    write(key, &format!("{} ideas, with 95% intervals", row.figures.n), (0, line(1)), HPos::Left, 15.0, &INK)?;
    for (place, (name, figure)) in (2..).zip([("R²", r2), ("Slope", slope), ("Skill", skill)]) {
        let text = figure.value.map_or("not enough data".into(), |_| Cell::Estimate(figure, PLAIN).to_string());
        write(key, name, (0, line(place)), HPos::Left, 15.0, &INK)?;
        write(key, &text, (48, line(place)), HPos::Left, 15.0, &INK)?;
    }
    key.draw(&Circle::new((12, line(6)), 4, ACCENT.mix(0.6).filled()))?;
    key.draw(&PathElement::new([(0, line(7)), (24, line(7))], FITTED.stroke_width(2)))?;
    [0, 9, 18].iter().try_for_each(|&x| key.draw(&PathElement::new([(x, line(8)), (x + 5, line(8))], INK)))?;
    has_skipped.then(|| key.draw(&Circle::new((12, line(9)), 4, SKIPPED))).transpose()?;
    let names = ["An idea", "Fitted line", "A perfect forecaster", "Skipped: counts as no change"];
    (6..)
        .zip(&names[..3 + usize::from(has_skipped)])
        .try_for_each(|(place, name)| write(key, name, (32, line(place)), HPos::Left, 15.0, &INK))
}

/// R² against slope, of the forecasters that have both.
pub fn fits(rows: &[&Forecaster], address: impl Fn(&Forecaster) -> Option<String>) -> String {
    let slopes = rows
        .iter()
        .flat_map(|row| row.figures.slope.into_iter().chain(row.figures.slope_interval.into_iter().flatten()));
    let (range, mut links) = (span(slopes.map(|slope| slope.clamp(-2.0, 3.0)), 0.0..1.0), Vec::new());
    let chart = svg((WIDTH, 400), |area| {
        let (left, key) = area.split_horizontally(WIDTH - KEY_WIDTH);
        let x = Axis {
            title: "Slope: how much of a real change is predicted",
            range: range.clone(),
            ticks: 8,
            label: &tick,
        };
        let mut plot = plot(&left, x, Axis { title: "R²", range: 0.0..1.05, ticks: 6, label: &tick }, 56)?;
        for (place, row) in rows.iter().enumerate() {
            let (figures, colour) = (row.figures, if place < NAMED { PALETTE[place % PALETTE.len()] } else { SKIPPED });
            let (slope, r2) = (figures.slope.unwrap_or_default(), figures.r2.unwrap_or_default());
            let (at, number) = ((slope.clamp(range.start, range.end), r2), row.rank.unwrap_or_default().to_string());
            let (x, y) = plot.backend_coord(&at);
            plot.draw_series([Circle::new(at, 5, colour.filled())])?;
            links.push(((x, y), address(row), format!("{}: R² {r2:.3}, slope {slope:.3}", row.system)));
            if place < NAMED {
                plot.draw_series(
                    figures.slope_interval.map(|ends| PathElement::new(ends.map(|end| (end, r2)), colour)),
                )?;
                plot.draw_series(
                    figures.r2_interval.map(|ends| PathElement::new(ends.map(|end| (at.0, end)), colour)),
                )?;
                // Neighbours in rank are often neighbours here.
                write(
                    area,
                    &number,
                    (x + 7, y + if place % 2 == 0 || r2 < 0.05 { -11 } else { 13 }),
                    HPos::Left,
                    15.0,
                    &INK,
                )?;
                key.draw(&Circle::new((8, 22 + 24 * place as i32), 5, colour.filled()))?;
                write(
                    &key,
                    &format!("{number}. {}", shorten(&row.system)),
                    (20, 22 + 24 * place as i32),
                    HPos::Left,
                    16.0,
                    &INK,
                )?;
            }
        }
        Ok(())
    });
    with_links(chart, links)
}
