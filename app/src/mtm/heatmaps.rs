//! A figure for each triplet: of one subject, and of every system.

use std::collections::BTreeSet;

use api::Estimate;
use api::mtm::{Breakdown, Measure, ResponseQuery, Triplet};

use super::figures::{Behind, figure};
use crate::charts::{Heatmap, SCALE, Tile};
use crate::sheet::{Cell, Figure, PLAIN, Sheet, text};

const BROWN: [[u8; 3]; 3] = [SCALE[2], SCALE[1], SCALE[0]];

struct Shading<'a> {
    breakdown: &'a Breakdown,
    behind: Behind<'a>,
    /// In tenths.
    range: (f64, f64),
}

impl<'a> Shading<'a> {
    fn new(breakdown: &'a Breakdown, behind: Behind<'a>, cells: impl Iterator<Item = &'a Estimate> + Clone) -> Self {
        let tenths = cells.filter_map(|cell| cell.value).map(|value| value * 10.0);
        let least = tenths.clone().fold(9.0, f64::min).floor();
        Self { breakdown, behind, range: (least, tenths.fold(least + 1.0, f64::max).ceil()) }
    }

    fn address(&self, system: Option<&String>, Triplet { instruction, content, response }: Triplet) -> Option<String> {
        let (instruction, content, response) = (Some(instruction), Some(content), Some(response));
        (self.behind)(ResponseQuery {
            system: system.cloned(),
            instruction,
            content,
            response,
            ..ResponseQuery::default()
        })
    }

    fn tile(&self, system: Option<&String>, triplet: Triplet, cell: Estimate, text: fn(f64) -> String) -> Option<Tile> {
        let title = format!("{triplet}: {} {}", self.breakdown.metric, Cell::Estimate(cell, PLAIN));
        let shade = (cell.value? * 10.0 - self.range.0) / (self.range.1 - self.range.0);
        Some(Tile {
            shade,
            text: text(cell.value?),
            link: self.address(system, triplet).map(|address| (address, title)),
        })
    }

    fn svg(
        &self,
        headers: Vec<(&str, Vec<String>)>,
        rows: Vec<(String, Vec<Option<Tile>>)>,
        column_width: i32,
    ) -> String {
        let ((least, most), metric) = (self.range, self.breakdown.metric);
        let legend =
            (metric.title().into(), [least, (least + most) / 2.0, most].map(|tenths| format!("{:.2}", tenths / 10.0)));
        let scale = if metric == Measure::Ctr { &BROWN[..] } else { &SCALE[2..] };
        Heatmap { title: None, headers, rows, column_width, scale, legend, notes: Vec::new() }.svg()
    }
}

pub fn triplets(breakdown: &Breakdown, subject: &str, behind: Behind) -> Figure {
    let (shading, metric) = (Shading::new(breakdown, behind, breakdown.pooled.iter()), breakdown.metric);
    let cells = || breakdown.triplets.iter().copied().zip(breakdown.pooled.iter().copied());
    let columns = BTreeSet::from_iter(breakdown.triplets.iter().map(|triplet| (triplet.response, triplet.content)));
    let row = |instruction: api::Language| {
        let tile = |&(response, content)| {
            let (triplet, cell) =
                cells().find(|(triplet, _)| *triplet == Triplet { instruction, content, response })?;
            shading.tile(None, triplet, cell, PLAIN)
        };
        (format!("{} instruction", instruction.name()), columns.iter().map(tile).collect())
    };
    let headers = vec![
        ("Response", columns.iter().map(|column| column.0.name().into()).collect()),
        ("Content", columns.iter().map(|column| column.1.name().into()).collect()),
    ];
    let rows = BTreeSet::from_iter(breakdown.triplets.iter().map(|triplet| triplet.instruction))
        .into_iter()
        .map(row)
        .collect();
    let line = |(triplet, cell): (Triplet, Estimate)| {
        let [instruction, content, response] =
            [triplet.instruction, triplet.content, triplet.response].map(|language| text(language.name()));
        [instruction, content, response, Cell::Estimate(cell, PLAIN).linked(shading.address(None, triplet))]
    };
    let about = format!("{} of {subject}, by the language of instruction, content and response.", metric.title());
    let sheet =
        Sheet::new("triplets", "Every triplet", about, &["Instruction", "Content", "Response", &format!("#{metric}")]);
    figure(sheet.with(cells().filter(|(_, cell)| cell.value.is_some()).map(line)), Some(shading.svg(headers, rows, 72)))
}

pub fn systems(breakdown: &Breakdown, behind: Behind) -> Figure {
    let (rows, triplets) = (&breakdown.by_system, &breakdown.triplets);
    let shading = Shading::new(breakdown, behind, rows.iter().flat_map(|row| &row.cells));
    let short = |value: f64| format!("{value:.2}").trim_start_matches('0').replace("1.00", "1");
    let tiles = rows.iter().map(|row| {
        let tile = |(&triplet, &cell)| shading.tile(Some(&row.system), triplet, cell, short);
        (row.system.clone(), triplets.iter().zip(&row.cells).map(tile).collect())
    });
    let labels = |label: fn(&Triplet) -> &str| Vec::from_iter(triplets.iter().map(|triplet| label(triplet).to_owned()));
    let headers = vec![
        ("Response", labels(|triplet| triplet.response.name())),
        ("Instruction", labels(|triplet| triplet.instruction.code())),
        ("Content", labels(|triplet| triplet.content.code())),
    ];
    let chart = shading.svg(headers, tiles.collect(), 34);
    let names = Vec::from_iter(
        triplets
            .iter()
            .map(|own| format!("#{} {} {}", own.instruction.code(), own.content.code(), own.response.code())),
    );
    let headings = Vec::from_iter(["System"].into_iter().chain(names.iter().map(String::as_str)));
    let lines = rows.iter().filter(|row| row.cells.iter().any(|cell| cell.value.is_some())).map(|row| {
        let cell = |(&triplet, &cell)| Cell::Estimate(cell, PLAIN).linked(shading.address(Some(&row.system), triplet));
        Vec::from_iter([text(&row.system)].into_iter().chain(triplets.iter().zip(&row.cells).map(cell)))
    });
    let about = format!(
        "{} in each triplet, for the top of the ranking. The table names a triplet by instruction, content and response.",
        breakdown.metric.title()
    );
    figure(Sheet::new("systems", "Every system", about, &headings).with(lines), Some(chart))
}
