//! What the site's plotters charts share.

mod heatmap;
mod rows;

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub use heatmap::{Heatmap, SCALE, Tile};
pub use rows::{differences, intervals, stacked};

pub const WIDTH: u32 = 860;

/// `style/charts.css` turns these, and the white ground, into the theme's colours.
pub const INK: RGBColor = RGBColor(0x20, 0x28, 0x2c);
pub const RULE: RGBColor = RGBColor(0xde, 0xdb, 0xd2);
pub const ACCENT: RGBColor = RGBColor(0x09, 0x6b, 0x67);
/// Okabe and Ito's colours, which stay distinct with colour blindness.
pub const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(128, 128, 128),
];
/// In Latin letters; others count double.
const LABEL_LETTERS: usize = 27;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    area.fill(&WHITE).and_then(|()| draw(&area)).and_then(|()| area.present()).expect("drawing into a string");
    drop(area);
    svg
}

pub fn write(area: &Area, text: &str, at: (i32, i32), side: HPos, size: f64, colour: &RGBColor) -> Drawn {
    area.draw_text(text, &("sans-serif", size).into_font().color(colour).pos(Pos::new(side, VPos::Center)), at)
}

pub struct Axis<'a> {
    pub title: &'a str,
    pub range: Range<f64>,
    pub ticks: usize,
    pub label: &'a dyn Fn(&f64) -> String,
}

pub type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Labelled axes on a faint grid, with `left` pixels for the upright one.
pub fn plot<'a, 'b>(area: &'a Area<'b>, x: Axis, y: Axis, left: u32) -> Drawn<Plot<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(12).margin_right(24).x_label_area_size(48).y_label_area_size(left);
    let mut plot = builder.build_cartesian_2d(x.range, y.range)?;
    let font = ("sans-serif", 16).into_font().color(&INK);
    let mut mesh = plot.configure_mesh();
    mesh.x_desc(x.title).x_labels(x.ticks).x_label_formatter(x.label);
    mesh.y_desc(y.title).y_labels(y.ticks).y_label_formatter(y.label);
    mesh.max_light_lines(0)
        .bold_line_style(RULE)
        .axis_style(INK)
        .label_style(font.clone())
        .axis_desc_style(font)
        .draw()?;
    Ok(plot)
}

/// Each name beside its colour in the palette.
pub fn legend<'a>(area: &Area, names: impl Iterator<Item = &'a str>) -> Drawn {
    (0..).zip(names).zip(PALETTE).try_for_each(|((row, name), colour)| {
        area.draw(&Circle::new((8, 22 + 24 * row), 5, colour.filled()))?;
        write(area, &shorten(name), (20, 22 + 24 * row), HPos::Left, 16.0, &INK)
    })
}

/// Cuts from the middle, since the names of one family differ at the end.
pub fn shorten(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let width: usize = letters.iter().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
    if width <= LABEL_LETTERS {
        return name.into();
    }
    let half = (LABEL_LETTERS - 1) * letters.len() / width / 2;
    letters[..half].iter().chain(&['…']).chain(&letters[letters.len() - half..]).collect()
}
