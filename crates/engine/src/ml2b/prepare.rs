//! Splits a task's source into folds, checks it, and stores each side's files.

use std::collections::HashSet;
use std::io::Seek;
use std::sync::Arc;

use anyhow::anyhow;
use api::ml2b::Loader;
use sandbox::Sandbox;
use serde_json::json;
use stats::split::Split;
use stats::{Column, Output, Truth};
use table::Table;
use tracks::ml2b::probe::Plan;
use tracks::ml2b::{Rules, Splitter, checks, columns};

use super::frames::{Loading, Preparer, lost, reply};
use super::source::Source;
use super::spec::{Fold, IMAGES_SUFFIX, Side, Spec};
use crate::{Engine, Error, Result, blocking};

/// Images beyond this size are added to a run's disk limit.
const IMAGES_WITHIN_LIMIT_MIB: u64 = 64;

/// A source with its rows read: for arrays, each one's digest and label.
struct Indexed {
    source: Source,
    table: Table,
}

impl Indexed {
    fn groups(&self) -> Option<&table::TextColumn> {
        self.table.column(self.source.rules.group_column.as_ref()?).ok()
    }

    fn split(&self, strata: &[u8]) -> Result<Vec<Split>> {
        let (rules, rows) = (&self.source.rules, self.table.rows());
        let classes = match (rules.splitter, columns::decode(strata, rows).map_err(Error::invalid)?.columns.as_slice())
        {
            (Splitter::Stratified, [target]) => target.classes().1,
            (Splitter::Stratified, _) => return Err(Error::invalid("a stratified split takes one target column")),
            (Splitter::ByGroup, _) => {
                let groups = self.groups().ok_or(Error::invalid("a split by user needs user_col to name a column"))?;
                Column::Labels(groups.cells().map(str::to_owned).collect()).classes().1
            }
            _ => Vec::new(),
        };
        rules.split(rows, &classes).map_err(Error::invalid)
    }

    fn warnings(&self, split: &Split) -> Vec<String> {
        let Source { rules, images, .. } = &self.source;
        let digests: Vec<String> = match rules.loader {
            Loader::Arrays => self.table.columns[0].cells().map(str::to_owned).collect(),
            _ => images.iter().map(|image| image.digest.clone()).collect(),
        };
        checks::warnings(rules, &self.table, (!digests.is_empty()).then_some(&digests), split)
    }

    /// There is none where all the rows belong together: in a ranking, or in a series.
    fn probe(&self, rows: &[usize]) -> Option<Plan> {
        let rules = &self.source.rules;
        match self.groups() {
            _ if rules.ranking.is_some() || rules.splitter == Splitter::InOrder => None,
            Some(groups) => Plan::new(rows.iter().map(|&row| groups.cell(row))),
            None => Plan::new(rows.iter()),
        }
    }

    /// The other tables, cut down to the items or else the users of some rows.
    fn tables(&self, rows: &[usize]) -> Vec<(&String, Vec<u8>)> {
        let keys = self.source.rules.ranking.iter().flat_map(|ranking| [&ranking.item_column, &ranking.user_column]);
        let cut_down = |table: &Table| {
            let shared = keys.clone().find_map(|key| Some((self.table.column(key).ok()?, table.column(key).ok()?)));
            let Some((main, own)) = shared else { return table.to_csv() };
            let wanted: HashSet<&str> = rows.iter().map(|&row| main.cell(row)).collect();
            let kept: Vec<usize> = (0..table.rows()).filter(|&row| wanted.contains(own.cell(row))).collect();
            Table { columns: table.columns.iter().map(|column| column.select(&kept)).collect(), separator: b',' }
                .to_csv()
        };
        self.source.tables.iter().map(|(key, table)| (key, cut_down(table))).collect()
    }

    /// The archive of some rows' images, and its hash.
    fn archive(&self, rows: &[usize], file: std::fs::File) -> std::io::Result<(String, std::fs::File)> {
        let mut archive = tar::Builder::new(std::io::BufWriter::new(file));
        archive.mode(tar::HeaderMode::Deterministic);
        for image in rows.iter().map(|&row| &self.source.images[row]) {
            archive.append_path_with_name(&image.file, &image.name)?;
        }
        let mut file = archive.into_inner()?.into_inner()?;
        file.rewind()?;
        let hash = blake3::Hasher::new().update_reader(&file)?.finalize().to_string();
        file.rewind().map(|()| (hash, file))
    }
}

impl Fold {
    /// The training side, the validation side, and the probe's part of it.
    pub fn loadings<'a>(&'a self, rules: &'a Rules) -> (Loading<'a>, Loading<'a>, Option<Loading<'a>>) {
        let features = Loading { loader: &rules.loader, side: &self.features, targets: &[], rows: None };
        let probed = self.probe.as_ref().map(|plan| Loading { rows: Some(&plan.rows), ..features });
        (Loading { side: &self.train, targets: &rules.targets, ..features }, features, probed)
    }
}

impl Engine {
    pub(super) async fn truth(&self, rules: &Rules, fold: &Fold) -> Result<Truth> {
        let labels = columns::decode(&self.blobs.get(&fold.labels).await?, fold.validation_rows);
        let labels = labels.map_err(|error| anyhow!("cannot read the labels: {error}"))?;
        rules.truth(labels, fold.classes.clone()).map_err(Error::invalid)
    }

    pub(super) async fn prepare(&self, preparer: &mut Preparer<'_>, source: Source) -> Result<Spec> {
        let (mut rules, mut sandbox) = (source.rules.clone(), preparer.take().await?);
        let request = json!({
            "message": "split", "loader": rules.loader, "targets": rules.targets, "withheld": rules.withheld,
            "truth": rules.truth_columns(), "folds": rules.folds, "stratified": rules.splitter == Splitter::Stratified,
            "classes": rules.metric.output() == Output::Probabilities,
        });
        sandbox.send(request, &source.rows).await.map_err(lost)?;
        let ((read, strata), (_, index)) = (reply(&mut sandbox).await?, reply(&mut sandbox).await?);
        let divide = move || {
            let table =
                Table::read(if index.is_empty() { &source.rows[..] } else { &index }).map_err(Error::invalid)?;
            let indexed = Indexed { source, table };
            let (mut splits, mut left_out) = (indexed.split(&strata)?, 0);
            for Split { validation, .. } in &mut splits {
                left_out += validation.extract_if(.., |row| read.unlabelled.binary_search(row).is_ok()).count();
            }
            let mut warnings = indexed.warnings(&splits[0]);
            warnings
                .extend((left_out > 0).then(|| format!("{left_out} validation row(s) have no label and are left out")));
            Ok::<_, Error>((Arc::new(indexed), splits, warnings))
        };
        let ((indexed, splits, warnings), mut folds) = (blocking(divide).await??, Vec::new());
        for split in splits {
            folds.push(self.store_fold(&mut sandbox, &indexed, split).await?);
        }
        preparer.idle = Some(sandbox);
        let mut columns = Vec::new();
        for fold in folds.iter().rev() {
            rules.metric.check(&self.truth(&rules, fold).await?).map_err(Error::invalid)?;
            let (train, features, probed) = fold.loadings(&rules);
            for loading in probed.into_iter().chain([features, train]) {
                columns = self.cache_frame(preparer, loading).await?;
            }
        }
        let mut image_mib = 0;
        for blob in [&folds[0].train, &folds[0].features].into_iter().filter_map(Side::images) {
            // A scratch file takes whole pages.
            image_mib += (self.blobs.size(blob).await?.unwrap_or(0) + 2048 * indexed.table.rows() as u64) >> 20;
        }
        if image_mib > IMAGES_WITHIN_LIMIT_MIB {
            rules.conditions.limits.disk_mib += image_mib;
        }
        Ok(Spec { rules, columns, warnings, folds })
    }

    async fn store_fold(&self, sandbox: &mut Sandbox, indexed: &Arc<Indexed>, split: Split) -> Result<Fold> {
        for rows in [&split.train, &split.validation] {
            let rows: Vec<u8> = rows.iter().flat_map(|&row| (row as u32).to_le_bytes()).collect();
            sandbox.send(json!({"message": "rows"}), &rows).await.map_err(lost)?;
        }
        let train = self.store_side(sandbox, indexed, &split.train, ["train", "train"]).await?;
        let features = self.store_side(sandbox, indexed, &split.validation, ["features", "val"]).await?;
        let labels = self.blobs.put(reply(sandbox).await?.1).await?;
        let classes = columns::decode(&reply(sandbox).await?.1, split.train.len()).map_err(Error::invalid)?;
        Ok(Fold {
            classes: classes.columns.first().map(|column| column.classes().0).filter(|classes| !classes.is_empty()),
            probe: indexed.probe(&split.validation),
            train_rows: split.train.len(),
            validation_rows: split.validation.len(),
            train,
            features,
            labels,
        })
    }

    /// The files are named as in ML2B's folds.
    async fn store_side(
        &self,
        sandbox: &mut Sandbox,
        indexed: &Arc<Indexed>,
        rows: &[usize],
        [name, suffix]: [&str; 2],
    ) -> Result<Side> {
        let mut files = Vec::new();
        if !indexed.source.images.is_empty() {
            let (file, indexed, rows) =
                (tempfile::tempfile_in(self.sandboxes().await?.scratch())?, indexed.clone(), rows.to_vec());
            let (hash, archive) = blocking(move || indexed.archive(&rows, file)).await??;
            self.blobs.put_stream(&hash, archive).await?;
            files.push((format!("{name}{IMAGES_SUFFIX}"), hash));
        }
        for (key, csv) in indexed.tables(rows) {
            files.push((format!("{key}_{suffix}.csv"), self.blobs.put(csv.into()).await?));
        }
        let extension = if indexed.source.rules.loader == Loader::Arrays { "npz" } else { "csv" };
        files.push((format!("{name}.{extension}"), self.blobs.put(reply(sandbox).await?.1).await?));
        Ok(Side(files))
    }
}
