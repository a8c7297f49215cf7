//! The analyses of a study: each a table, and most of them a chart too.

use api::Estimate;
use api::forecasts::{Effect, Forecaster, OnTask, Point, PublishedStudy, Standings, StudyView};

use super::plots::{MAX_POINTS, fits, scatter};
use super::{address, board_sheet, sigmas};
use crate::charts::{Heatmap, SCALE, Tile, differences, shorten};
use crate::format::{percent, score};
use crate::sheet::{Cell, Figure, Format, PLAIN, SIGNED, Sheet, text, whole};

const HEATMAP: (usize, usize) = (30, 12);

pub fn figures(board: &Standings, view: &StudyView) -> Vec<Figure> {
    let idea = |id| address(&board.suite, board.outcomes, id);
    let behind = |row: &Forecaster, task: Option<&str>| {
        let view = StudyView {
            system: Some(row.system.clone()),
            task: task.map(String::from).or(view.task.clone()),
            ..view.clone()
        };
        api::url("/forecasts", &view) + "#scatter"
    };
    let points = |sheet: Sheet, points: &[Point]| {
        let row = |point: &Point| {
            [
                text(&point.title).linked(Some(idea(point.idea))),
                text(&point.task),
                Cell::Number(point.predicted, sigmas),
                Cell::Number(Some(point.real), sigmas),
            ]
        };
        sheet.with(points.iter().map(row))
    };
    let thinned = if board.points.len() > MAX_POINTS { " It shows an even sample of them." } else { "" };
    let about = format!(
        "Each point is an idea: hover for its name, and click for its diff, forecasts and receipts. A forecast far off the scale is drawn at the edge.{thinned}"
    );
    let shown = board.rows.iter().find(|row| Some(&row.system) == board.system.as_ref());
    let fitted = with_fit(&board.rows);
    let fit = |row: &&Forecaster| {
        [text(&row.system), Cell::Estimate(row.figures.all()[1], PLAIN), Cell::Estimate(row.figures.all()[2], PLAIN)]
    };
    let underrated = "Changes of a sigma or more, by how far the forecasters' mean fell short of them.";
    vec![
        points(
            Sheet::new("scatter", "Predicted against real change", about, &["Idea", "Task", "#Predicted", "#Real"]),
            &board.points,
        )
        .or_else("Not enough data. It fills once a forecast idea has an outcome and its task has a sigma.")
        .beside(shown.map(|row| scatter(row, &board.points, idea))),
        Sheet::new(
            "fits",
            "R² against slope",
            "Higher is a closer fit, and further right is bolder. Lines are 95% intervals, and numbers are ranks. A slope past -2 or 3 is drawn at the edge.",
            &["Forecaster", "#R²", "#Slope"],
        )
        .with(fitted.iter().map(fit))
        .or_else("Not enough data. It takes three outcomes, and forecasts that differ.")
        .beside(Some(fits(&fitted, |row| Some(behind(row, None))))),
        by_task(board, &behind),
        errors(board),
        effects("reasoning", "The effect of reasoning", "levels", &board.reasoning),
        effects("context", "The effect of context", "contexts", &board.context),
        points(
            Sheet::new("underrated", "Most underrated", underrated, &["Idea", "Task", "#Mean forecast", "#Real"]),
            &board.underrated,
        )
        .or_else("No large change has been underrated yet.")
        .beside(None),
        checks(board),
    ]
}

fn with_fit(rows: &[Forecaster]) -> Vec<&Forecaster> {
    rows.iter().filter(|row| row.figures.r2.is_some()).collect()
}

pub fn published_figure(published: &PublishedStudy) -> Figure {
    let sheet = Sheet { name: "published", ..board_sheet(&published.rows) };
    sheet.beside(Some(fits(&with_fit(&published.rows), |_| None)))
}

fn cells(board: &Standings) -> impl Iterator<Item = (&Forecaster, &OnTask)> {
    board.rows.iter().flat_map(|row| row.by_task.iter().map(move |own| (row, own)))
}

fn by_task(board: &Standings, behind: &dyn Fn(&Forecaster, Option<&str>) -> String) -> Figure {
    let known = || cells(board).filter(|(_, own)| own.figures.skill.is_some());
    let tasks = Vec::from_iter(
        board.choices.tasks.iter().filter(|task| known().any(|(_, own)| own.task == **task)).take(HEATMAP.1),
    );
    let tile = |row: &Forecaster, task: &String| {
        let own = row.by_task.iter().find(|own| own.task == *task)?;
        let (r2, figure) = (own.figures.r2?, Cell::Estimate(own.figures.all()[1], PLAIN));
        let link = Some((
            behind(row, Some(task)),
            format!("{} on {task}: R² {figure} over {} ideas", row.system, own.figures.n),
        ));
        Some(Tile { shade: r2, text: format!("{r2:.2}"), link })
    };
    let labels = Vec::from_iter(tasks.iter().map(|task| shorten(task)));
    let longest = labels.iter().map(|label| label.len()).max().unwrap_or(0) as i32;
    let heatmap = Heatmap {
        notes: Vec::new(),
        title: None,
        column_width: (longest * 7 + 10).max(660 / tasks.len().max(1) as i32),
        headers: vec![("Task", labels)],
        rows: board
            .rows
            .iter()
            .take(HEATMAP.0)
            .map(|row| (row.system.clone(), tasks.iter().map(|task| tile(row, task)).collect()))
            .collect(),
        scale: &SCALE[2..],
        legend: ("R²".into(), ["0", "0.5", "1"].map(String::from)),
    };
    let row = |(row, own): (&Forecaster, &OnTask)| {
        let [skill, r2, slope, ..] = own.figures.all().map(|figure| Cell::Estimate(figure, PLAIN));
        [
            text(&row.system),
            text(&own.task).linked(Some(behind(row, Some(&own.task)))),
            whole(own.figures.n),
            r2,
            slope,
            skill,
        ]
    };
    let about = "R² on each task alone. A cell leads to its scatter.";
    Sheet::new("tasks", "Forecaster by task", about, &["Forecaster", "Task", "#Ideas", "#R²", "#Slope", "#Skill"])
        .with(known().map(row))
        .or_else("Not enough data. It takes three outcomes on a task.")
        .beside(Some(heatmap.svg()))
}

fn errors(board: &Standings) -> Figure {
    let row = |(row, own): (&Forecaster, &OnTask)| {
        [
            text(&row.system),
            text(&own.task),
            whole(own.forecasts),
            Cell::Number(own.mean_absolute_error, score),
            Cell::Number(own.mean_error, score),
        ]
    };
    let about = "In each metric's own units, over the forecasts that were made. Optimism is the gain that was expected, less the gain that came.";
    Sheet::new(
        "errors",
        "Raw errors",
        about,
        &["Forecaster", "Task or metric", "#Forecasts", "#Mean absolute error", "#Optimism"],
    )
    .with(cells(board).map(row))
    .or_else("It fills with the first outcome of a forecast idea.")
    .beside(None)
}

fn effects(name: &'static str, title: &'static str, settings: &str, effects: &[Effect]) -> Figure {
    let row = |own: &Effect| {
        let setting = format!(
            "{} to {}{}",
            own.from,
            own.to,
            own.held.as_ref().map(|held| format!(", with {held}")).unwrap_or_default()
        );
        let [before, after] = [own.r2_before, own.r2_after].map(|figure| Cell::Estimate(figure, PLAIN));
        [
            text(&own.system),
            text(setting),
            whole(own.r2_change.n),
            before,
            after,
            Cell::Estimate(own.r2_change, SIGNED),
            Cell::Estimate(own.skill_change, SIGNED),
        ]
    };
    let about = "Each forecaster against itself, on the ideas that it forecast in both settings.";
    let changes = effects.iter().filter(|own| own.r2_change.value.is_some()).take(HEATMAP.0);
    let changes = Vec::from_iter(changes.map(|own| (shorten(&format!("{}: {}", own.system, own.to)), own.r2_change)));
    let from = effects.first().map(|first| &first.from).filter(|from| effects.iter().all(|own| own.from == **from));
    let axis =
        format!("R² less that with {}, with its 95% interval", from.unwrap_or(&format!("the first of its {settings}")));
    Sheet::new(name, title, about, &["Forecaster", "Setting", "#Ideas", "#R² before", "#R² after", "#Δ R²", "#Δ skill"])
        .with(effects.iter().map(row))
        .or_else("Not enough data. It takes one forecaster in two settings on the same ideas.")
        .beside((!changes.is_empty()).then(|| differences(&axis, changes)))
}

fn checks(board: &Standings) -> Figure {
    let rows: [(_, Estimate, Format, _); 4] = [
        (
            "Self-preference",
            board.self_preference,
            SIGNED,
            "The extra optimism, in sigmas, of a forecaster on ideas that it wrote, net of idea and forecaster.",
        ),
        (
            "Implementers agree",
            board.implementers.close,
            percent,
            "Ideas that were implemented twice, whose outcomes are within a quarter of a sigma.",
        ),
        ("Implementers agree exactly", board.implementers.exact, percent, "Those whose outcomes are identical."),
        (
            "Ceiling on R²",
            board.ceiling,
            PLAIN,
            "The best that anyone could reach, given the noise between an idea's seeds.",
        ),
    ];
    let row = |(name, figure, format, about): (_, Estimate, _, &str)| {
        let lack = if figure.value.is_none() { "Not enough data. " } else { "" };
        [text(name), Cell::Estimate(figure, format), whole(figure.n), text(format!("{lack}{about}"))]
    };
    let about = "Whether forecasters favour their own ideas, and how much of an outcome is the idea's doing.";
    Sheet::new("bias", "Bias and noise", about, &["Figure", "#Value", "#Ideas", "What it tells"])
        .with(rows.map(row))
        .beside(None)
}
