//! AUP by language, drawn with plotters.

use api::ml2b::{Board, BoardQuery, Heatmap, HeatmapCell, HeatmapRow};
use api::{Language, RunQuery};

use crate::charts::{self, SCALE, Tile};
use crate::format::count;

const MARKS: [(char, &str); 2] = [('*', "translation not validated"), ('†', "statement changed since the run")];

fn marks(cell: &HeatmapCell) -> impl Iterator<Item = (char, &'static str)> {
    MARKS.into_iter().zip([cell.unvalidated, cell.changed]).filter_map(|(mark, is_set)| is_set.then_some(mark))
}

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
        let row = |heat: &HeatmapRow| {
            let tile = |(cell, &language): (&Option<HeatmapCell>, &Language)| {
                let cell = cell.as_ref()?;
                let title = || format!("{} in {}: {}", heat.name, language.name(), self.describe(cell));
                let link = links.map(|view| (self.runs_url(board, view, &heat.name, language), title()));
                Some(Tile {
                    shade: cell.aup,
                    text: format!("{:.2}{}", cell.aup, String::from_iter(marks(cell).map(|(mark, _)| mark))),
                    link,
                })
            };
            (heat.name.clone(), heat.cells.iter().zip(&board.languages).map(tile).collect())
        };
        let cells = self.heatmap(board).rows.iter().flat_map(|heat| heat.cells.iter().flatten());
        let used = std::collections::BTreeSet::from_iter(cells.flat_map(marks));
        let heatmap = charts::Heatmap {
            notes: used.into_iter().map(|(mark, meaning)| format!("{mark} {meaning}")).collect(),
            title: Some("Language of the statement, from high to low resource"),
            headers: vec![(self.subject(), board.languages.iter().map(|language| language.name().into()).collect())],
            rows: self.heatmap(board).rows.iter().map(row).collect(),
            column_width: 66,
            scale: &SCALE,
            legend: (
                "AUP".into(),
                ["0: failed, or twice the error", "0.5: baseline", "1: half the error"].map(Into::into),
            ),
        };
        heatmap.svg()
    }

    pub(super) fn describe(self, cell: &HeatmapCell) -> String {
        let interval = cell.interval.map_or(String::new(), |[low, high]| format!(" ({low:.3}–{high:.3})"));
        format!(
            "AUP {:.3}{interval}, {}{}",
            cell.aup,
            count(cell.n, if self == Self::Systems { "task" } else { "system" }),
            String::from_iter(marks(cell).map(|(_, meaning)| format!("; {meaning}")))
        )
    }
}
