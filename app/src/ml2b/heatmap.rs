//! AUP by language, drawn with plotters.

use api::ml2b::{Board, BoardQuery, Heatmap, HeatmapCell};
use api::{Language, RunQuery};
use html_escape::{encode_double_quoted_attribute, encode_text};

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use crate::charts::{Area, Drawn, INK, shorten, write};
use crate::format::{MISSING, count};

const CELL: (i32, i32) = (66, 30);
const LABELS_WIDTH: i32 = 200;
const HEADER_HEIGHT: i32 = 46;
const LEGEND: (i32, i32) = (300, 58);
/// `style/charts.css` turns it into the theme's colour.
const EMPTY: RGBColor = RGBColor(0xee, 0xee, 0xec);
/// Brown to teal through the baseline, which stays distinct with colour blindness.
const SCALE: [(f64, f64, f64); 5] =
    [(140., 81., 10.), (223., 184., 115.), (243., 241., 234.), (112., 194., 183.), (1., 102., 94.)];

#[derive(Clone, Copy, PartialEq)]
pub enum Chart {
    Systems,
    Tasks,
}

impl Chart {
    pub(super) fn heatmap(self, board: &Board) -> &Heatmap {
        match self {
            Self::Systems => &board.system_by_language,
            Self::Tasks => &board.task_by_language,
        }
    }

    pub(super) fn subject(self) -> &'static str {
        if self == Self::Systems { "System" } else { "Task" }
    }

    pub(super) fn runs_url(self, board: &Board, view: &BoardQuery, row: &str, language: Language) -> String {
        let (system, task) =
            if self == Self::Systems { (Some(row.into()), None) } else { (view.system.clone(), Some(row.into())) };
        api::url(
            "/runs",
            &RunQuery {
                suite: Some(board.suite.clone()),
                system,
                task,
                language: Some(language),
                ..RunQuery::default()
            },
        )
    }

    /// With `links`, each cell has a tooltip and leads to its runs in that view.
    pub fn svg(self, board: &Board, links: Option<&BoardQuery>) -> String {
        let rows = &self.heatmap(board).rows;
        let (right, bottom) = corner(rows.len(), board.languages.len());

        let size = (right.max(LABELS_WIDTH + LEGEND.0 + 60) as u32, (bottom + LEGEND.1) as u32);
        let svg = crate::charts::svg(size, |area| self.draw(area, board));
        let Some(view) = links else { return svg };
        // plotters has no links, so transparent ones lie over its cells.
        let mut overlay = String::new();
        for (row, heat) in rows.iter().enumerate() {
            for (column, (cell, &language)) in heat.cells.iter().zip(&board.languages).enumerate() {
                let Some(cell) = cell else { continue };
                let ((x, y), (width, height)) = (corner(row, column), (CELL.0 - 2, CELL.1 - 2));
                let (href, title) = (
                    self.runs_url(board, view, &heat.name, language),
                    format!("{} in {}: {}", heat.name, language.name(), self.describe(cell)),
                );
                let (href, title) = (encode_double_quoted_attribute(&href), encode_text(&title));
                overlay += &format!(
                    r#"<a href="{href}" tabindex="-1"><title>{title}</title><rect x="{x}" y="{y}" width="{width}" height="{height}"/></a>"#
                );
            }
        }
        svg.replacen("</svg>", &(overlay + "</svg>"), 1)
    }

    pub(super) fn describe(self, cell: &HeatmapCell) -> String {
        let interval = cell.interval.map_or(String::new(), |[low, high]| format!(" ({low:.3}–{high:.3})"));
        format!(
            "AUP {:.3}{interval}, {}",
            cell.aup,
            count(cell.n, if self == Self::Systems { "task" } else { "system" })
        )
    }

    fn draw(self, area: &Area, board: &Board) -> Drawn {
        let (rows, middle) = (&self.heatmap(board).rows, (CELL.0 / 2 - 1, CELL.1 / 2 - 1));
        write(area, self.subject(), (LABELS_WIDTH - 10, HEADER_HEIGHT - 12), HPos::Right, 14.0, &INK)?;
        write(
            area,
            "Language of the statement, from high to low resource",
            (LABELS_WIDTH, 10),
            HPos::Left,
            14.0,
            &INK,
        )?;
        for (column, language) in board.languages.iter().enumerate() {
            write(
                area,
                language.name(),
                (corner(0, column).0 + middle.0, HEADER_HEIGHT - 12),
                HPos::Center,
                14.0,
                &INK,
            )?;
        }
        for (row, heat) in rows.iter().enumerate() {
            write(
                area,
                &shorten(&heat.name),
                (LABELS_WIDTH - 10, corner(row, 0).1 + middle.1),
                HPos::Right,
                16.0,
                &INK,
            )?;
            for (column, cell) in heat.cells.iter().enumerate() {
                let (x, y) = corner(row, column);
                let (fill, ink, text) = match cell {
                    Some(cell) => (
                        shade(cell.aup),
                        if (0.09..0.89).contains(&cell.aup) { BLACK } else { WHITE },
                        format!("{:.2}", cell.aup),
                    ),
                    None => (EMPTY, INK, MISSING.into()),
                };
                area.draw(&Rectangle::new([(x, y), (x + CELL.0 - 2, y + CELL.1 - 2)], fill.filled()))?;
                write(area, &text, (x + middle.0, y + middle.1), HPos::Center, 16.0, &ink)?;
            }
        }
        legend(area, corner(rows.len(), 0))
    }
}

fn corner(row: usize, column: usize) -> (i32, i32) {
    (LABELS_WIDTH + column as i32 * CELL.0, HEADER_HEIGHT + row as i32 * CELL.1)
}

fn legend(area: &Area, (left, top): (i32, i32)) -> Drawn {
    const STEPS: i32 = 20;
    let step = LEGEND.0 / STEPS;
    for index in 0..STEPS {
        let colour = shade((f64::from(index) + 0.5) / f64::from(STEPS));
        area.draw(&Rectangle::new(
            [(left + index * step, top + 16), (left + (index + 1) * step, top + 26)],
            colour.filled(),
        ))?;
    }
    write(area, "AUP", (left - 10, top + 21), HPos::Right, 14.0, &INK)?;
    let ticks = ["0: failed, or twice the error", "0.5: baseline", "1: half the error"];
    (0..).zip(ticks).try_for_each(|(index, text)| {
        write(area, text, (left + index * LEGEND.0 / 2, top + 40), HPos::Center, 14.0, &INK)
    })
}

fn shade(aup: f64) -> RGBColor {
    let place = aup.clamp(0.0, 1.0) * (SCALE.len() - 1) as f64;
    let (from, to) = (SCALE[place.floor() as usize], SCALE[place.ceil() as usize]);
    let mix = |from: f64, to: f64| (from + (to - from) * place.fract()).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
