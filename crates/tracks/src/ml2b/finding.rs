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
        let cells = || {
            board
                .languages
                .iter()
                .zip(&heat.cells)
                .filter_map(|(language, cell)| Some((cell.as_ref()?.aup, language.name())))
        };
        let best = cells().rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let worst = cells().min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((best.0 - worst.0, &heat.name, best, worst))
    });
    if let Some((_, system, best, worst)) = gaps.filter(|gap| gap.0 >= VISIBLE_GAP).max_by(|a, b| a.0.total_cmp(&b.0)) {
        text +=
            &format!(" Language matters most to {system}: {:.2} in {}, {:.2} in {}.", best.0, best.1, worst.0, worst.1);
    }
    Some(text)
}
