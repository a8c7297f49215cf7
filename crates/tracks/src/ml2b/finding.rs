//! A board's main finding, in words.

use api::ml2b::{Board, HeatmapRow};

/// Smaller gaps would read as zero at two decimals.
const VISIBLE_GAP: f64 = 0.01;

pub(super) fn finding(board: &Board) -> Option<String> {
    let leader = board.rows.first().filter(|row| row.cells > 0)?;
    let tasks = match board.tasks_with_baseline {
        1 => "1 task".into(),
        count => format!("{count} tasks"),
    };
    let mut text = format!("{} leads with an AUP of {:.3} over {tasks}", leader.system, leader.aup?);
    if let Some(second) = board.rows.get(1).filter(|row| row.within_noise_of.is_some()) {
        text += &format!(", within noise of {}", second.system);
    }
    text.push('.');
    // A system that skipped a language has a gap in coverage, not in skill.
    let complete = |heat: &&HeatmapRow| board.rows.iter().any(|row| row.system == heat.name && row.coverage == 1.0);
    let gaps = board.system_by_language.rows.iter().filter(complete).filter_map(|heat| {
        let values = || heat.cells.iter().flatten().map(|cell| cell.aup);
        let (best, worst) = (values().reduce(f64::max)?, values().reduce(f64::min)?);
        (best - worst >= VISIBLE_GAP).then_some((heat, best, worst))
    });
    if let Some((heat, best, worst)) = gaps.max_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2))) {
        let (best, worst) = (where_it_scores(board, heat, best), where_it_scores(board, heat, worst));
        text += &format!(" Language matters most to {}: {best}, but {worst}.", heat.name);
    }
    Some(text)
}

fn where_it_scores(board: &Board, heat: &HeatmapRow, aup: f64) -> String {
    let cells = board.languages.iter().zip(&heat.cells);
    let languages: Vec<_> = cells
        .filter(|(_, cell)| cell.as_ref().is_some_and(|cell| cell.aup == aup))
        .map(|(language, _)| language.name())
        .collect();
    match languages.len() {
        ..=2 => format!("{aup:.2} in {}", languages.join(" and ")),
        count => format!("{aup:.2} in {count} languages"),
    }
}
