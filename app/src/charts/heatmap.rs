//! A grid of shaded figures, each of which may lead somewhere.

use html_escape::{encode_double_quoted_attribute, encode_text};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Area, Drawn, INK, RULE, shorten, svg, write};
use crate::format::MISSING;

/// Brown to teal through white, which stays distinct with colour blindness.
pub const SCALE: [[u8; 3]; 5] = [[140, 81, 10], [223, 184, 115], [243, 241, 234], [112, 194, 183], [1, 102, 94]];
const ROW_HEIGHT: i32 = 30;
const HEADER_HEIGHT: i32 = 23;
const NOTE_HEIGHT: i32 = 17;
const LABELS_WIDTH: i32 = 200;
const LEGEND: (i32, i32) = (300, 58);
/// `style/charts.css` turns it into the theme's colour.
const EMPTY: RGBColor = RGBColor(0xee, 0xee, 0xec);

pub struct Tile {
    /// Its place on the scale, from 0 to 1.
    pub shade: f64,
    pub text: String,
    /// An address and a tooltip.
    pub link: Option<(String, String)>,
}

pub struct Heatmap<'a> {
    pub title: Option<&'a str>,
    /// Lines of a name and a label for each column. Equal neighbours are joined, but in the last line.
    pub headers: Vec<(&'a str, Vec<String>)>,
    pub rows: Vec<(String, Vec<Option<Tile>>)>,
    pub column_width: i32,
    pub scale: &'a [[u8; 3]],
    /// The figure's name, and labels for the ends and the middle of the scale.
    pub legend: (String, [String; 3]),
    /// Lines under the scale.
    pub notes: Vec<String>,
}

impl Heatmap<'_> {
    pub fn svg(&self) -> String {
        let (right, bottom) = self.corner(self.rows.len(), self.headers.last().map_or(0, |(_, labels)| labels.len()));
        let svg = svg(
            (
                right.max(LABELS_WIDTH + LEGEND.0 + 60) as u32,
                (bottom + LEGEND.1 + NOTE_HEIGHT * self.notes.len() as i32) as u32,
            ),
            |area| self.draw(area),
        );
        // plotters has no links, so transparent ones lie over its cells.
        let (mut overlay, width, height) = (String::new(), self.column_width - 2, ROW_HEIGHT - 2);
        for (row, (_, tiles)) in self.rows.iter().enumerate() {
            for (column, tile) in tiles.iter().enumerate() {
                let Some((href, title)) = tile.as_ref().and_then(|tile| tile.link.as_ref()) else { continue };
                let ((x, y), href, title) =
                    (self.corner(row, column), encode_double_quoted_attribute(href), encode_text(title));
                overlay += &format!(
                    r#"<a href="{href}" tabindex="-1"><title>{title}</title><rect x="{x}" y="{y}" width="{width}" height="{height}"/></a>"#
                );
            }
        }
        svg.replacen("</svg>", &(overlay + "</svg>"), 1)
    }

    fn corner(&self, row: usize, column: usize) -> (i32, i32) {
        let lines = self.headers.len() + usize::from(self.title.is_some());
        (LABELS_WIDTH + column as i32 * self.column_width, lines as i32 * HEADER_HEIGHT + row as i32 * ROW_HEIGHT)
    }

    fn draw(&self, area: &Area) -> Drawn {
        self.title.iter().try_for_each(|title| write(area, title, (LABELS_WIDTH, 10), HPos::Left, 14.0, &INK))?;
        for (up, (name, labels)) in (0..).zip(self.headers.iter().rev()) {
            let (y, mut left) = (self.corner(0, 0).1 - 12 - up * HEADER_HEIGHT, LABELS_WIDTH);
            write(area, name, (LABELS_WIDTH - 10, y), HPos::Right, 14.0, &INK)?;
            for same in labels.chunk_by(|a, b| up > 0 && a == b) {
                let right = left + same.len() as i32 * self.column_width;
                write(area, &same[0], ((left + right) / 2 - 1, y), HPos::Center, 14.0, &INK)?;
                if up > 0 {
                    area.draw(&PathElement::new([(left + 3, y + 11), (right - 5, y + 11)], RULE))?;
                }
                left = right;
            }
        }
        for (row, (name, tiles)) in self.rows.iter().enumerate() {
            write(
                area,
                &shorten(name),
                (LABELS_WIDTH - 10, self.corner(row, 0).1 + ROW_HEIGHT / 2 - 1),
                HPos::Right,
                16.0,
                &INK,
            )?;
            for (column, tile) in tiles.iter().enumerate() {
                let ((x, y), fill) =
                    (self.corner(row, column), tile.as_ref().map_or(EMPTY, |tile| self.shade(tile.shade)));
                let is_dark = 3 * u32::from(fill.0) + 6 * u32::from(fill.1) + u32::from(fill.2) < 1150;
                let (text, ink) =
                    tile.as_ref().map_or((MISSING, INK), |tile| (&tile.text, if is_dark { WHITE } else { BLACK }));
                area.draw(&Rectangle::new([(x, y), (x + self.column_width - 2, y + ROW_HEIGHT - 2)], fill.filled()))?;
                write(area, text, (x + self.column_width / 2 - 1, y + ROW_HEIGHT / 2 - 1), HPos::Center, 16.0, &ink)?;
            }
        }
        self.draw_legend(area, self.corner(self.rows.len(), 0))
    }

    fn draw_legend(&self, area: &Area, (left, top): (i32, i32)) -> Drawn {
        const STEPS: i32 = 20;
        let step = LEGEND.0 / STEPS;
        for index in 0..STEPS {
            let colour = self.shade((f64::from(index) + 0.5) / f64::from(STEPS));
            area.draw(&Rectangle::new(
                [(left + index * step, top + 16), (left + (index + 1) * step, top + 26)],
                colour.filled(),
            ))?;
        }
        write(area, &self.legend.0, (left - 10, top + 21), HPos::Right, 14.0, &INK)?;
        for (line, note) in (0..).zip(&self.notes) {
            write(area, note, (left, top + LEGEND.1 + 4 + line * NOTE_HEIGHT), HPos::Left, 14.0, &INK)?;
        }
        (0..).zip(&self.legend.1).try_for_each(|(index, text)| {
            write(area, text, (left + index * LEGEND.0 / 2, top + 40), HPos::Center, 14.0, &INK)
        })
    }

    fn shade(&self, share: f64) -> RGBColor {
        let place = share.clamp(0.0, 1.0) * (self.scale.len() - 1) as f64;
        let (from, to) =
            (self.scale[place.floor() as usize].map(f64::from), self.scale[place.ceil() as usize].map(f64::from));
        let mix = |part: usize| (from[part] + (to[part] - from[part]) * place.fract()).round() as u8;
        RGBColor(mix(0), mix(1), mix(2))
    }
}
