//! Functions that are built in or imported. An unknown one is taken to work row by row.

use super::Machine;
use super::calls::Call;
use super::data::{Data, Shape};
use super::frames::is_among;
use super::values::{Id, Key, Kind, Object};

const STACKERS: &str = "concat concatenate vstack cat append row_stack ConcatDataset";
const SOURCES: &str = "DataFrame genfromtxt loadtxt rand randn normal uniform random glob listdir \
    image_dataset_from_directory";
/// These take their rows at once, and keep what they learn.
const LEARNERS: &str =
    "Word2Vec FastText Doc2Vec mutual_info_classif mutual_info_regression chi2 f_classif f_regression";

impl<'a> Machine<'a> {
    pub(super) fn call_library(&mut self, module: &'a str, name: &'a str, call: &Call<'a>) -> Id {
        if (module.is_empty() || name == "tqdm")
            && let Some(result) = self.built_in(name, call)
        {
            return result;
        }
        let package = module.split('.').next().unwrap_or(module);
        let (first, mut data) = (call.arguments.first().copied(), self.blend(&call.all()));
        let reads =
            ["read_", "load", "fetch_"].iter().any(|verb| name.starts_with(verb)) || module.contains("datasets");
        if self.is_script
            && data.rows.is_empty()
            && (reads || (is_among(name, SOURCES) && !call.arguments.is_empty()))
            && data.statistics.is_empty()
            && !data.is_score
        {
            return self.read(name, call);
        }
        match (name, first) {
            ("train_test_split", _) => return self.split(&call.arguments, call),
            ("random_split" | "split" | "array_split" | "vsplit", Some(whole))
                if package != "re" && !module.starts_with("os") =>
            {
                return self.pieces(whole, name == "random_split", call);
            }
            ("deepcopy" | "copy", Some(original)) => return self.add(self[original].clone()),
            ("clone", Some(original)) => return self.add(Object { fit: None, ..self[original].clone() }),
            ("partial", Some(function)) if call.arguments.len() == 1 => return function,
            ("defaultdict" | "OrderedDict", _) => return self.of_kind(Kind::Dict),
            ("SimpleNamespace", _) => {
                let fields = call.keywords.iter().map(|&(name, value)| (Key::Text(name), value)).collect();
                return self.add(Object { fields, ..Object::default() });
            }
            ("cross_val_score" | "cross_validate" | "cross_val_predict", Some(model)) => {
                let input = call.argument(1, &["X"]).map(|input| self.loaded(input)).unwrap_or_default();
                let scores = self.cross_validate(model, &input, call);
                let data = self[scores].data.clone();
                return self.of_data(match name {
                    "cross_val_predict" => Data { rows: input.rows, is_score: false, is_prediction: true, ..data },
                    _ => data.without_rows(Shape::Unknown),
                });
            }
            ("train", Some(_)) if matches!(package, "xgboost" | "lightgbm") => {
                let input = call.argument(1, &["dtrain", "train_set"]);
                let model = self.unknown();
                return self.fit(model, &Call { arguments: Vec::from_iter(input), ..call.clone() });
            }
            ("Subset", Some(_)) => {
                data.cut(&call.arguments.get(1).map_or(Vec::new(), |&rows| self[rows].data.cuts.clone()))
            }
            ("resample" | "repeat" | "tile", _) => self.sample(&mut data, name, call),
            ("arange" | "permutation", _) if data.rows.is_empty() => return self.of_data(data),
            ("shuffle", _) if call.arguments.len() > 1 => return self.sequence(call.arguments.clone()),
            (_, Some(first)) if is_among(name, STACKERS) => {
                let axis =
                    call.keyword(&["axis", "dim"]).or(call.arguments.get(1).copied().filter(|_| name != "append"));
                if axis.is_none_or(|axis| self.includes_rows(axis)) {
                    let listed = if name == "append" { call.arguments.clone() } else { self[first].items() };
                    data = self.stack(&if listed.is_empty() { vec![first] } else { listed }, call.at);
                }
            }
            _ if is_among(name, LEARNERS) => {
                let model = self.add(Object { class: name, ..Object::default() });
                let input = self.of_data(data);
                self.fit(model, &Call::positional(vec![input], call.at));
                return self.fitted_attribute(model, "learnt_");
            }
            ("Counter", _) => {
                let data = self.across_rows(data, name, call, 1);
                return self.add(Object { class: name, data, ..Object::default() });
            }
            ("make_pipeline" | "make_column_transformer" | "make_union" | "early_stopping", _) => {
                return self.construct(name, call);
            }
            _ if name.starts_with(char::is_uppercase) && package != "pandas" => {
                return self.construct(name, call);
            }
            _ if !matches!(package, "numpy" | "pandas" | "") => self.compare_with_labels(&call.arguments, &mut data),
            _ => {}
        }
        // The mean of a list of columns is a column, and fixed bins do not come from the rows.
        let is_of_list = first.is_some_and(|first| self[first].is_container() && !self[first].has_rows());
        let counts_bins = call.argument(1, &["bins"]).is_some_and(|bins| matches!(self[bins].kind, Kind::Number(_)));
        if !is_of_list || data.is_score {
            data = self.across_rows(data, if name == "cut" && counts_bins { "qcut" } else { name }, call, 1);
        }
        if data.is_score && !data.is_prediction && package.starts_with("sklearn") {
            data = data.without_rows(Shape::Unknown);
        }
        self.of_data(data)
    }

    fn built_in(&mut self, name: &'a str, call: &Call<'a>) -> Option<Id> {
        let arguments = &call.arguments[..];
        Some(match (name, arguments) {
            ("print" | "isinstance" | "open", _) => self.unknown(),
            ("len", &[row]) if self[row].data.shape == Shape::Row => self.of_data(self[row].data.clone()),
            ("len" | "range", _) => self.of_data(Data::shaped(Shape::Integer)),
            ("super", _) => self.super_object().unwrap_or_else(|| self.unknown()),
            ("list" | "set", []) => self.sequence([]),
            ("list" | "tuple" | "set" | "iter" | "reversed" | "tqdm", &[items, ..]) => match self[items].kind {
                Kind::Dict => self.container_method(items, "keys", &Call::positional(Vec::new(), call.at))?,
                _ if self[items].has_rows() => self.add(Object { kind: Kind::Sequence, ..self[items].clone() }),
                _ => self.add(self[items].clone()),
            },
            ("dict", _) => {
                let dict = self.of_kind(Kind::Dict);
                let listed = arguments.first().filter(|&&pairs| matches!(self[pairs].kind, Kind::Sequence));
                for pair in listed.map_or(Vec::new(), |&pairs| self[pairs].items()) {
                    if let [key, value] = self[pair].items()[..] {
                        self.set_field(dict, self.key(key), value);
                    }
                }
                let others = if listed.is_some() { Vec::new() } else { arguments.to_vec() };
                self.container_method(dict, "update", &Call { arguments: others, ..call.clone() });
                dict
            }
            ("next", &[items, ..]) => self.iterations(items)[0],
            ("enumerate" | "zip", _) => {
                let mut columns: Vec<Vec<Id>> = arguments.iter().map(|&items| self.iterations(items)).collect();
                // Names stay paired with what they name.
                let most = columns.iter().map(Vec::len).max()?;
                for (column, &items) in columns.iter_mut().zip(arguments).filter(|(_, items)| {
                    matches!(self[**items].kind, Kind::Sequence) && self[**items].fields.len() == most
                }) {
                    *column = self[items].items();
                }
                if name == "enumerate" {
                    columns.truncate(1);
                    columns.insert(0, vec![self.of_data(Data::shaped(Shape::Integer))]);
                }
                let passes = 0..columns.iter().map(Vec::len).max()?;
                let pass = |pass: usize| self.sequence(columns.iter().map(|items| items[pass.min(items.len() - 1)]));
                let passes: Vec<Id> = passes.map(pass).collect();
                self.sequence(passes)
            }
            ("map", &[function, items]) => {
                let (results, items) = (self.sequence([]), self.iterations(items));
                self.loops += 1;
                for item in items {
                    let result = self.deeper(|this| this.call(function, &Call::positional(vec![item], call.at)));
                    result.into_iter().for_each(|result| self.put(results, Key::Position, result));
                }
                self.loops -= 1;
                results
            }
            ("hasattr" | "getattr", &[object, attribute, ..]) => {
                let (Kind::Instance(_), Kind::Text(attribute)) = (self[object].kind, self[attribute].kind) else {
                    return None;
                };
                let member = self.member(object, attribute, call.at);
                if name == "getattr" {
                    member.or(arguments.get(2).copied())?
                } else {
                    self.of_kind(Kind::Flag(member.is_some()))
                }
            }
            ("max" | "min" | "sorted", &[items]) => {
                let mut data = self.contents(items);
                if let Some(rank) = call.keyword(&["key"]) {
                    let item = self.iterations(items);
                    let item = self.any_of(item);
                    let rank = self.deeper(|this| this.call(rank, &Call::positional(vec![item], call.at)))?;
                    data.absorb(&self.contents(rank));
                }
                match name {
                    "sorted" if data.is_score => {
                        self.add(Object { data: Data { shape: Shape::Ranking, ..data }, ..self[items].clone() })
                    }
                    "sorted" => self.add(self[items].clone()),
                    _ if data.is_score => {
                        // The best of bare scores is only a figure; the best of anything else is a choice.
                        let candidates = self.iterations(items);
                        if call.keyword(&["key"]).is_some() || self[candidates[0]].is_container() {
                            self.select_by(&data, call.at);
                        }
                        self.any_of(candidates)
                    }
                    _ => return None,
                }
            }
            ("max" | "min", _) => {
                let data = self.blend(arguments);
                if self.loops > 0 && call.text.split(['(', ',', ')']).all(|part| part.trim().parse::<f64>().is_err()) {
                    // The best so far.
                    self.select_by(&data, call.at);
                }
                self.of_data(data)
            }
            _ => return None,
        })
    }
}
