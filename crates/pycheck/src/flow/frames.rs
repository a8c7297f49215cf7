//! What pandas, NumPy and PyTorch do to a table: which operations cross rows, and which keep to each row.

use std::rc::Rc;

use ruff_text_size::TextSize;

use super::Machine;
use super::calls::Call;
use super::data::{Data, Learns, Shape, Statistic};
use super::expressions::rule;
use super::rows::{FIRST, key};
use super::values::{Id, Kind, Object};

/// These give one value for many rows, unless an axis says otherwise.
const AGGREGATES: &str = "mean median std var min max sum quantile percentile mode nanmean nanmedian nanstd nanvar nanmin \
    nanmax nansum nanpercentile nanquantile amin amax average ptp skew kurt kurtosis iqr value_counts corr corrwith \
    corrcoef cov describe agg aggregate pivot_table crosstab bincount histogram Counter svd";
/// These give each row a value that depends on the others.
const RANKINGS: &str = "rank rankdata qcut zscore scale minmax_scale robust_scale maxabs_scale quantile_transform \
    power_transform winsorize";
/// These act within a group as they do outside one.
const NEIGHBOURS: &str = "shift diff pct_change cumsum cumcount ffill head tail sample ngroup";

pub(super) fn is_among(name: &str, words: &str) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b' ');
    let bytes = words.as_bytes();
    let is_word = |at: usize| is_edge(bytes[..at].last()) && is_edge(bytes.get(at + name.len()));
    !name.is_empty() && words.match_indices(name).any(|(at, _)| is_word(at))
}

impl<'a> Machine<'a> {
    pub(super) fn table_attribute(&mut self, object: Id, name: &str, at: TextSize) -> Id {
        if (!self[object].class.is_empty() && !self[object].has_rows()) || name == "cat" {
            return object;
        }
        let data = self[object].data.clone();
        let shape = match name {
            "shape" | "size" | "ndim" => return self.of_data(Data::shaped(Shape::Integer)),
            "codes" if self[object].class == "category" => {
                let codes = self.across_rows(data, "factorize", &Call::positional(Vec::new(), at), 0);
                return self.of_data(codes);
            }
            "dtype" | "device" => return self.unknown(),
            "columns" | "dtypes" | "feature_names" => return self.of_data(data.without_rows(Shape::ColumnNames)),
            "index" if data.rows.is_empty() && data.cuts.is_empty() => Shape::ColumnNames,
            _ if data.shape != Shape::Table && data.shape != Shape::Column && data.shape != Shape::Accessor => {
                data.shape
            }
            "str" | "dt" => Shape::Accessor,
            "loc" | "iloc" | "values" | "T" | "data" => data.shape,
            _ => Shape::Column,
        };
        self.of_data(Data { shape, ..data })
    }

    pub(super) fn table_method(&mut self, object: Id, name: &'a str, call: &Call<'a>) -> Id {
        let mut data = self.loaded(object);
        let first = call.arguments.first().copied();
        match name {
            "pipe" | "apply" | "map" | "applymap" | "transform" | "assign" | "progress_apply" => {
                if let Some(result) = self.apply(&data, name, call) {
                    return result;
                }
            }
            "glob" | "rglob" | "iterdir" if self.is_script => return self.read(name, call),
            "iterrows" | "itertuples" => data.shape = Shape::Column,
            "append" if !data.rows.is_empty() => {
                data = self.stack(&[vec![object], call.arguments.clone()].concat(), call.at);
            }
            "groupby" | "resample" if data.shape != Shape::Row => {
                let by = call.argument(0, &["by"]).map_or(Vec::new(), |by| [self[by].items(), vec![by]].concat());
                let is_own = |&by: &Id| matches!(self[by].kind, Kind::Text(by) if Some(by) == self.group_column);
                data.shape = if by.iter().any(is_own) { Shape::OwnGroups } else { Shape::Groups };
            }
            // A window looks at neighbours, which is how a series is meant to be read.
            "rolling" | "expanding" | "ewm" => data.shape = Shape::OwnGroups,
            "isin" => {
                let listed = first.and_then(|listed| self[listed].data.cuts.last().copied());
                data.cuts = vec![listed.unwrap_or(rule(key(call.text), FIRST, call.at))];
                return self.of_data(data);
            }
            "query" | "head" | "tail" | "take" | "skip" if !data.rows.is_empty() => {
                let cut = Some(rule(key((name, call.text)), FIRST, call.at));
                data.take(match name {
                    "tail" => [cut, None],
                    "head" => [None, cut],
                    _ => [cut, cut],
                });
            }
            "drop" => {
                let dropped = call.argument(0, &["index"]).and_then(|rows| self[rows].data.cuts.last().copied());
                data.cut(&Vec::from_iter(dropped.filter(|cut| !data.cuts.contains(cut)).map(|cut| cut.other_side())));
            }
            "sample" | "repeat" => self.sample(&mut data, name, call),
            "astype"
                if first.is_some_and(|kind| matches!(self[kind].kind, Kind::Text("category")))
                    && !data.rows.is_empty() =>
            {
                return self.add(Object { class: "category", data, ..Object::default() });
            }
            "select_dtypes" => data.shape = Shape::Table,
            "sort_values" if data.is_score => data.shape = Shape::Ranking,
            "backward" => self.learn_from(&data, call.at),
            "tolist" | "to_list" if !data.rows.is_empty() => {
                return self.add(Object { kind: Kind::Sequence, data, ..Object::default() });
            }
            "update" if self[object].class == "Counter" => {
                let mut counted = self.blend(&call.arguments);
                if counted.is_collected_by(&self[object]) {
                    counted.shape = Shape::Column;
                }
                let counts = self.across_rows(counted, "Counter", call, 1);
                self[object].data.absorb(&counts);
            }
            _ => {}
        }
        let arguments = self.blend(&call.all());
        let mut data = self.across_rows(data, name, call, 0);
        let is_set_of_names = data.shape == Shape::ColumnNames;
        data.absorb(&if is_set_of_names { arguments.without_rows(Shape::Unknown) } else { arguments });
        if call.keyword(&["inplace"]).is_some_and(|flag| self.truth(flag) == Some(true)) || name == "insert" {
            self[object].data = data.clone();
            // `table[column].fillna(..., inplace=True)` changes the table.
            if let Some(table) = self[object].view_of {
                self[table].data.absorb(&data);
            }
        }
        self.of_data(data)
    }

    /// `data` after the operation `name`, whose axis may be the argument at `axis_place`.
    pub(super) fn across_rows(&mut self, mut data: Data, name: &str, call: &Call<'a>, axis_place: usize) -> Data {
        if is_among(name, "argmax argmin idxmax idxmin nanargmax nlargest nsmallest argsort index") {
            self.select_by(&data, call.at);
        }
        let learns = if name == "factorize" { Learns::Names } else { Learns::Statistics };
        let keeps_rows = match data.shape {
            _ if is_among(name, "groupby resample rolling expanding ewm") => return data,
            Shape::Accessor | Shape::OwnGroups => return Data { shape: Shape::Column, ..data },
            Shape::Groups if is_among(name, NEIGHBOURS) => return Data { shape: Shape::Column, ..data },

            Shape::Row => return data,
            Shape::Groups => matches!(name, "transform" | "rank" | "apply"),
            _ if data.rows.is_empty() => return data,
            _ if is_among(name, RANKINGS) || name == "factorize" => true,
            _ if is_among(name, AGGREGATES) => false,
            _ => return data,
        };
        let by_place = call.arguments.get(axis_place).filter(|_| is_among(name, "mean std var min max sum median"));
        let axis = call.keyword(&["axis", "dim"]).or(by_place.copied());
        if axis.is_some_and(|axis| !self.includes_rows(axis)) {
            return data;
        }
        if !data.is_prediction && !data.is_score {
            let what = if data.shape == Shape::Groups { format!("groupby().{name}") } else { name.into() };
            data.add_statistic(&Rc::new(Statistic { rows: data.rows.clone(), learns, what, at: call.at }));
        }
        if keeps_rows { Data { shape: Shape::Column, ..data } } else { data.without_rows(Shape::Unknown) }
    }

    pub(super) fn includes_rows(&self, axis: Id) -> bool {
        let is_rows = |axis: Id| matches!(self[axis].kind, Kind::Number(0.0) | Kind::None | Kind::Text("index"));
        is_rows(axis) || self[axis].items().into_iter().any(is_rows)
    }

    /// A method that calls a function on the table, or on each of its columns, groups or rows.
    fn apply(&mut self, data: &Data, name: &str, call: &Call<'a>) -> Option<Id> {
        let is_callable =
            |&value: &Id| matches!(self[value].kind, Kind::Function { .. } | Kind::Library(..) | Kind::Method(..));
        let functions: Vec<Id> = call.all().into_iter().filter(is_callable).collect();
        let by_row = call.keyword(&["axis"]).is_some_and(|axis| !self.includes_rows(axis));
        let shape = match (name, data.shape) {
            _ if functions.is_empty() => return None,
            ("pipe" | "assign", shape) => shape,
            (_, Shape::Groups) => Shape::Column,
            ("apply" | "transform", Shape::Table) if !by_row => Shape::Column,
            _ => Shape::Row,
        };
        let mut all =
            Data { shape: if data.shape == Shape::Table { Shape::Table } else { Shape::Column }, ..data.clone() };
        for function in functions {
            let mut inner = Call { at: call.at, ..call.clone() };
            inner.arguments.splice(
                ..inner.arguments.len().min(1),
                [self.of_data(Data { shape, row_loops: self.loops, ..data.clone() })],
            );
            inner.keywords.retain(|(keyword, _)| name != "assign" && *keyword != "axis");
            let result = self.deeper(|this| this.call(function, &inner))?;
            if name == "pipe" {
                return Some(result);
            }
            all.absorb(&self.contents(result));
        }
        all.absorb(&self.blend(&call.all()));
        Some(self.of_data(all))
    }

    /// Tables put one under another. Rows that come twice are copies.
    pub(super) fn stack(&mut self, tables: &[Id], at: TextSize) -> Data {
        let (mut all, mut repeats) = (Data::default(), false);
        for &table in tables {
            let data = self.contents(table);
            let is_there = |part| all.rows.iter().any(|own| own.is_within(part) || part.is_within(own));
            repeats |= !data.is_prediction && data.shape != Shape::Row && data.rows.iter().any(is_there);
            all.unite(&data);
        }
        (all.cuts, all.is_stacked) = (Vec::new(), !repeats);
        let stacked = self.of_data(all);
        if repeats {
            self.mark_copied(stacked, at);
        } else if self[stacked].data.rows.len() > 1 {
            self.note(stacked, at, || "they are stacked with other rows".into());
        }
        self[stacked].data.clone()
    }
}
