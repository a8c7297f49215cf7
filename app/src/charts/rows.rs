//! Charts with a named row for each figure.

use std::ops::Range;

use api::Estimate;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{ACCENT, Area, Axis, Drawn, INK, PALETTE, Plot, WIDTH, legend, plot, svg, write};

const ROW_HEIGHT: u32 = 26;
const LABELS_WIDTH: u32 = 220;

/// Row `n` is at the height `-n`.
fn frame<'a, 'b>(area: &'a Area<'b>, title: &str, range: Range<f64>, names: &[&String]) -> Drawn<Plot<'a, 'b>> {
    let x = Axis { title, range, ticks: 9, label: &|value| format!("{:.2}", value + 1e-9) };
    let y = Axis { title: "", range: 0.5 - names.len() as f64..0.5, ticks: 0, label: &|_| String::new() };
    let plot = plot(area, x, y, LABELS_WIDTH)?;
    for (place, name) in names.iter().enumerate() {
        let at = (LABELS_WIDTH as i32 - 10, plot.backend_coord(&(0.0, -(place as f64))).1);
        write(area, name, at, HPos::Right, 16.0, &INK)?;
    }
    Ok(plot)
}

fn ends(rows: &[(String, Estimate)]) -> impl Iterator<Item = f64> {
    rows.iter().flat_map(|(_, own)| own.interval.into_iter().flatten().chain(own.value))
}

/// About a line at zero.
pub fn differences(title: &str, rows: Vec<(String, Estimate)>) -> String {
    let reach = ends(&rows).map(f64::abs).fold(0.05, f64::max) * 1.1;
    whiskers(title, &rows, -reach..reach)
}

pub fn intervals(title: &str, rows: Vec<(String, Estimate)>) -> String {
    let (least, most) = (ends(&rows).fold(1.0, f64::min), ends(&rows).fold(0.0, f64::max));
    whiskers(title, &rows, (least - 0.05).max(0.0)..(most + 0.05).min(1.0))
}

fn whiskers(title: &str, rows: &[(String, Estimate)], range: Range<f64>) -> String {
    svg((WIDTH, 60 + ROW_HEIGHT * rows.len() as u32), |area| {
        let zero = (range.start < 0.0).then(|| PathElement::new([(0.0, 0.5 - rows.len() as f64), (0.0, 0.5)], INK));
        let mut plot = frame(area, title, range, &Vec::from_iter(rows.iter().map(|row| &row.0)))?;
        plot.draw_series(zero)?;
        for (place, (_, own)) in rows.iter().enumerate() {
            let y = -(place as f64);
            plot.draw_series(
                own.interval.map(|ends| PathElement::new(ends.map(|end| (end, y)), ACCENT.stroke_width(2))),
            )?;
            plot.draw_series(own.value.map(|value| Circle::new((value, y), 4, ACCENT.filled())))?;
        }
        Ok(())
    })
}

/// Each row has a share for each of the `parts`.
pub fn stacked(title: &str, parts: &[&str], rows: Vec<(String, Vec<f64>)>) -> String {
    let longest = rows.iter().map(|(_, shares)| shares.iter().sum()).fold(0.05, f64::max);
    svg((WIDTH, 60 + (40 * rows.len() as u32).max(60)), |area| {
        let (bars, key) = area.split_horizontally(WIDTH - 130);
        let mut plot =
            frame(&bars, title, 0.0..(longest * 1.05).min(1.0), &Vec::from_iter(rows.iter().map(|row| &row.0)))?;
        for (place, (_, shares)) in rows.iter().enumerate() {
            let (y, mut left) = (-(place as f64), 0.0);
            for (share, colour) in shares.iter().zip(PALETTE).filter(|(share, _)| **share > 0.0) {
                plot.draw_series([Rectangle::new([(left, y - 0.3), (left + share, y + 0.3)], colour.filled())])?;
                left += share;
            }
        }
        legend(&key, parts.iter().copied())
    })
}
