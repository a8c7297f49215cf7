//! Scores a predictions file: rows are joined by id and columns matched by name.

use std::io::Read;

use stats::{Column, Frame, Metric, Output, ScoreError, Truth, class_column};
use table::{Index, NumberError, Table, TextColumn};

type Result<T> = std::result::Result<T, ScoreError>;

fn bad_truth(error: impl ToString) -> ScoreError {
    ScoreError::Truth(error.to_string())
}

fn bad_predictions(error: impl ToString) -> ScoreError {
    ScoreError::Predictions(error.to_string())
}

/// The first column of `truth` is the id. The rest are targets, but for the one named by `weights`.
pub fn score_files(
    metric: Metric,
    truth: impl Read + Send,
    predictions: impl Read + Send,
    weights: Option<&str>,
    beta: Option<f64>,
) -> Result<f64> {
    let (truth, predictions) = rayon::join(|| Table::read(truth), || Table::read(predictions));
    let (truth, predictions) = (truth.map_err(bad_truth)?, predictions.map_err(bad_predictions)?);
    let (ids, truth) = read_truth(metric, truth, weights, &predictions)?;
    score_table(metric, &ids, &Truth { beta, ..truth }, predictions)
}

fn read_truth(
    metric: Metric,
    mut table: Table,
    weights: Option<&str>,
    predictions: &Table,
) -> Result<(TextColumn, Truth)> {
    drop_row_numbers(&mut table);
    let ids = table.columns.remove(0);
    if table.columns.is_empty() {
        return Err(bad_truth("the file needs an id column and then a target column"));
    }
    let numbers = |column: &TextColumn| column.numbers().map_err(|error| bad_truth(locate(&error, &ids, column)));
    let weights = weights.map(|name| table.position(name)).transpose().map_err(bad_truth)?;
    let weights = weights.map(|position| numbers(&table.columns.remove(position))).transpose()?;
    // Among columns such as Kaggle's `Usage`, a lone target is the one that is predicted.
    let predicted = |column: &TextColumn| predictions.position(&column.name).is_ok();
    if metric.output() != Output::NumberPerTarget
        && table.columns.iter().filter(|column| predicted(column)).count() == 1
    {
        table.columns.retain(predicted);
    }
    let read = |column: &TextColumn| {
        let values = match numbers(column) {
            _ if metric.output() == Output::LabelSet => Column::Labels(column.cells().map(str::to_owned).collect()),
            Ok(values) => Column::Numbers(values),
            Err(error) if matches!(metric.output(), Output::Number | Output::NumberPerTarget) => return Err(error),
            Err(_) => Column::Labels(labels(&ids, column, 0..column.rows()).map_err(bad_truth)?),
        };
        Ok((column.name.trim().to_owned(), values))
    };
    let targets = table.columns.iter().map(read).collect::<Result<Frame>>()?;
    Ok((ids, Truth { targets, weights, ..Truth::default() }))
}

/// `ids` names the rows of `truth`.
pub fn score_table(metric: Metric, ids: &TextColumn, truth: &Truth, mut table: Table) -> Result<f64> {
    if !ids.name.is_empty() {
        drop_row_numbers(&mut table);
    }
    let own_ids = table.columns.remove(table.position(&ids.name).map_err(bad_predictions)?);
    let chosen = choose_columns(metric, truth, &table)?;
    let wants_labels = matches!(
        (metric.output(), truth.targets.columns.first()),
        (Output::RankedLabels | Output::LabelSet, _) | (Output::Label, Some(Column::Labels(_)))
    );
    let (order, numbers) = rayon::join(
        || Index::new(ids).map_err(bad_truth)?.join(&own_ids).map_err(bad_predictions),
        || chosen.iter().map(|column| (!wants_labels).then(|| finite_numbers(&own_ids, column))).collect::<Vec<_>>(),
    );
    let order = order?;
    let rows = || order.iter().map(|&row| row as usize);
    let arrange = |(column, numbers): (&&TextColumn, Option<Result<Vec<f64>>>)| {
        let values = match numbers.transpose()? {
            Some(numbers) => Column::Numbers(rows().map(|row| numbers[row]).collect()),
            None if metric.output() == Output::LabelSet => {
                Column::Labels(rows().map(|row| column.cell(row).into()).collect())
            }
            None => Column::Labels(labels(&own_ids, column, rows()).map_err(bad_predictions)?),
        };
        Ok((String::new(), values))
    };
    let predictions = chosen.iter().zip(numbers).map(arrange).collect::<Result<Frame>>()?;
    drop((table, own_ids, order));
    metric.score(truth, &predictions)
}

/// pandas writes its index as a first column with no name.
fn drop_row_numbers(table: &mut Table) {
    if table.columns.len() > 2 && table.columns[0].name.is_empty() {
        table.columns.remove(0);
    }
}

/// The columns to score, in the metric's order. A lone column needs no particular name.
fn choose_columns<'a>(metric: Metric, truth: &Truth, table: &'a Table) -> Result<Vec<&'a TextColumn>> {
    let names: Vec<&str> = table.columns.iter().map(|column| column.name.as_str()).collect();
    if names.is_empty() {
        return Err(bad_predictions("the file has ids but no predictions"));
    }
    if let (Output::Probabilities, Some(target), 2..) = (metric.output(), truth.targets.columns.first(), names.len()) {
        let find = |class: &String| {
            let missing =
                || bad_predictions(format!("no column is named for class {class:?}; name each for its class"));
            class_column(&names, class).map(|position| &table.columns[position]).ok_or_else(missing)
        };
        return target.classes().0.iter().map(find).collect();
    }
    if let ([only], [_]) = (table.columns.as_slice(), truth.targets.names.as_slice()) {
        return Ok(vec![only]);
    }
    truth.targets.names.iter().map(|name| table.column(name).map_err(bad_predictions)).collect()
}

fn finite_numbers(ids: &TextColumn, column: &TextColumn) -> Result<Vec<f64>> {
    let values = column.numbers().map_err(|error| bad_predictions(locate(&error, ids, column)))?;
    match values.iter().position(|value| !value.is_finite()) {
        Some(row) => Err(bad_predictions(format!("{}: {} is not finite", place(ids, column, row), values[row]))),
        None => Ok(values),
    }
}

fn labels(
    ids: &TextColumn,
    column: &TextColumn,
    rows: impl Iterator<Item = usize>,
) -> std::result::Result<Vec<String>, String> {
    let label = |row| match column.cell(row).trim() {
        "" => Err(format!("{}: the value is missing", place(ids, column, row))),
        label => Ok(label.to_owned()),
    };
    rows.map(label).collect()
}

fn locate(error: &NumberError, ids: &TextColumn, column: &TextColumn) -> String {
    format!("{}: {error}", place(ids, column, error.row()))
}

fn place(ids: &TextColumn, column: &TextColumn, row: usize) -> String {
    format!("id {:.60}, column {:.60}", ids.cell(row), column.name)
}
