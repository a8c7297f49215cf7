//! Fitting, transforming, predicting and scoring, by the conventions that ML libraries share.

use std::rc::Rc;

use ruff_text_size::TextSize;

use super::calls::Call;
use super::data::{Data, Learns, Shape, Statistic};
use super::frames::is_among;
use super::values::{Fit, Id, Key, Kind, Object};
use super::{Evaluation, Machine};

const STATELESS: &str = "Normalizer PolynomialFeatures FunctionTransformer HashingVectorizer FeatureHasher Binarizer";
const ENCODERS: &str = "LabelEncoder OneHotEncoder OrdinalEncoder LabelBinarizer MultiLabelBinarizer DictVectorizer";
const COMPOSITES: &str = "Pipeline make_pipeline ColumnTransformer make_column_transformer FeatureUnion make_union";
/// What these predict is a feature, not an answer.
const UNSUPERVISED: &str = "KMeans MiniBatchKMeans DBSCAN HDBSCAN AgglomerativeClustering GaussianMixture Birch \
    IsolationForest LocalOutlierFactor NearestNeighbors";
const UNDERSAMPLERS: &str = "RandomUnderSampler NearMiss TomekLinks EditedNearestNeighbours ClusterCentroids";
const PREDICTORS: &str = "predict predict_proba predict_log_proba decision_function forecast predict_on_batch";
const INPUTS: [&str; 6] = ["X", "x", "data", "raw_documents", "train_data", "dataset"];
const WATCHED: [&str; 4] = ["eval_set", "validation_data", "evals", "valid_sets"];

impl<'a> Machine<'a> {
    /// An object of a library's class. One that is given rows, such as a data loader, stands for them.
    pub(super) fn construct(&mut self, class: &'a str, call: &Call<'a>) -> Id {
        let mut data = Data::default();
        call.all().into_iter().for_each(|argument| data.absorb(&self.loaded(argument)));
        if !data.rows.is_empty() {
            let shape = if data.shape == Shape::Row { Shape::Row } else { Shape::Table };
            return self.of_data(Data { shape, ..data });
        }
        let mut parts = Vec::new();
        call.all().into_iter().for_each(|argument| self.find_parts(argument, &mut parts, 3));
        let is_told =
            call.keyword(&["categories", "vocabulary", "classes"]).is_some_and(|told| !self[told].is_constant())
                || call.keyword(&["strategy"]).is_some_and(|how| matches!(self[how].kind, Kind::Text("constant")));
        let learns = match class {
            _ if is_told || is_among(class, STATELESS) => Learns::Nothing,
            _ if is_among(class, ENCODERS) => Learns::Names,
            _ if is_among(class, COMPOSITES) => parts.iter().map(|&part| self[part].learns).max().unwrap_or_default(),
            _ => Learns::Statistics,
        };
        let stops_early = is_among(class, "EarlyStopping ModelCheckpoint early_stopping")
            || (class.starts_with("CatBoost") && !call.text.contains("use_best_model=False"))
            || self.stops_early(call);
        let fields = parts.into_iter().map(|part| (Key::Position, part)).collect();
        self.add(Object {
            class,
            learns,
            stops_early,
            fields,
            data: data.without_rows(Shape::Unknown),
            ..Object::default()
        })
    }

    /// The estimators and functions among a constructor's arguments.
    fn find_parts(&self, value: Id, parts: &mut Vec<Id>, depth: usize) {
        if !self[value].class.is_empty() || matches!(self[value].kind, Kind::Function { .. }) {
            parts.extend((parts.len() < 16).then_some(value));
        } else if depth > 0 && self[value].is_container() {
            self[value].items().into_iter().take(16).for_each(|item| self.find_parts(item, parts, depth - 1));
        }
    }

    fn stops_early(&self, call: &Call<'a>) -> bool {
        let callbacks = call.keyword(&["callbacks"]).map_or(Vec::new(), |callbacks| self[callbacks].items());
        call.keyword(&["early_stopping_rounds"]).is_some() || callbacks.iter().any(|&part| self[part].stops_early)
    }

    pub(super) fn model_method(&mut self, model: Id, name: &'a str, call: &Call<'a>) -> Option<Id> {
        let (class, input) = (self[model].class, call.argument(0, &INPUTS));
        if self[model].has_rows() && self[model].fit.is_none() && !matches!(self[model].kind, Kind::Instance(_)) {
            // statsmodels takes its data first and is fitted afterwards.
            let fitted = (name == "fit").then(|| self.unknown())?;
            self.fit(fitted, &Call::positional(vec![model], call.at));
            return Some(fitted);
        }
        Some(match (name, input) {
            ("fit" | "partial_fit" | "adapt" | "fit_on_texts" | "train_on_batch", Some(_)) => self.fit(model, call),
            ("fit_transform" | "fit_predict", Some(input)) => {
                self.fit(model, call);
                self.transform(model, input, call.at)
            }
            ("transform" | "texts_to_sequences" | "texts_to_matrix", Some(input)) => {
                self.transform(model, input, call.at)
            }
            ("inverse_transform", Some(input)) => input,
            ("fit_resample" | "fit_sample", Some(_)) => {
                let data = self.blend(&call.all());
                let resampled = self.of_data(data);
                if !is_among(class, UNDERSAMPLERS) {
                    self.mark_copied(resampled, call.at);
                }
                let labels = self.add(self[resampled].clone());
                self.sequence([resampled, labels])
            }
            ("split", Some(_)) if !class.is_empty() => {
                let sides = self.fold(Some(model), &Data::default(), call.at);
                let fold = self.sequence(sides);
                self.sequence([fold])
            }
            ("optimize", Some(objective)) => {
                let trial = self.unknown();
                let score = self.deeper(|this| this.call(objective, &Call::positional(vec![trial], call.at)))?;
                self.select_by(&self[score].data.clone(), call.at);
                model
            }
            (_, Some(input)) if is_among(class, UNSUPERVISED) => self.transform(model, input, call.at),
            (_, Some(input)) if is_among(name, PREDICTORS) => self.predict(model, input, call.at),
            ("score" | "evaluate", Some(input)) => {
                let predictions = self.predict(model, input, call.at);
                let score = self.score(self[predictions].data.clone());
                self.of_data(score.without_rows(Shape::Unknown))
            }
            ("get_support" | "get_feature_names_out", _) => self.fitted_attribute(model, "support_"),
            ("to" | "cuda" | "cpu" | "eval" | "train" | "set_params" | "set_output", _) => model,
            _ => return None,
        })
    }

    pub(super) fn fit(&mut self, model: Id, call: &Call<'a>) -> Id {
        let Some(input) = call.argument(0, &INPUTS) else { return model };
        let mut data = self.loaded(input);
        let given = call.arguments.iter().copied().chain(call.keyword(&["y"])).chain(call.keyword(&["sample_weight"]));
        data.absorb(&self.blend(&given.collect::<Vec<_>>()));
        data.absorb(&self[model].data);
        if self[model].class.ends_with("SearchCV") {
            let score = self.cross_validate(model, &data, call);
            self.select_by(&self[score].data.clone(), call.at);
        }
        self.set_fit(model, data, call.at);
        for watched in call.keyword(&WATCHED).map_or(Vec::new(), |sets| self.watched_sets(sets)) {
            let predictions = self.predict(model, watched, call.at);
            let score = self.score(self[predictions].data.clone());
            if self[model].stops_early || self.stops_early(call) {
                self.select_by(&score, call.at);
            }
        }
        model
    }

    /// `(X, y)`, a data set, or a list of either.
    fn watched_sets(&self, sets: Id) -> Vec<Id> {
        if matches!(self[sets].kind, Kind::Sequence) { self[sets].items() } else { vec![sets] }
    }

    fn set_fit(&mut self, model: Id, data: Data, at: TextSize) {
        let Object { class, learns, .. } = self[model];
        let what = if class.is_empty() { "fit".into() } else { format!("{class}.fit") };
        let own = Rc::new(Statistic { rows: data.rows, learns, what, at });
        self[model].fit = Some(Rc::new(Fit { own, earlier: data.statistics }));
        self.trace.trains = true;
    }

    /// `loss.backward()`: the calls that led to the loss were training, not evaluation.
    pub(super) fn learn_from(&mut self, loss: &Data, at: TextSize) {
        for &evaluation in &loss.evaluations {
            let Evaluation { input, model, fit, .. } = &mut self.trace.evaluations[evaluation];
            let (mut data, model) = (input.clone(), *model);
            if let Some(earlier) = fit.take() {
                data.unite(&Data {
                    rows: earlier.own.rows.clone(),
                    statistics: earlier.earlier.clone(),
                    ..Data::default()
                });
            }
            if !is_among(self[model].class, "Compose Normalize") && !self[model].class.ends_with("Loss") {
                self.set_fit(model, data, at);
            }
        }
    }

    /// What an object has learnt, as it reaches whatever it is applied to.
    fn learnt(&self, model: Id) -> Data {
        let mut data = self[model].data.clone().without_rows(Shape::Unknown);
        if let Some(fit) = &self[model].fit {
            let own = (fit.own.learns > Learns::Nothing && !fit.own.rows.is_empty()).then_some(&fit.own);
            fit.earlier.iter().chain(own).for_each(|statistic| data.add_statistic(statistic));
        }
        data
    }

    fn transform(&mut self, model: Id, input: Id, at: TextSize) -> Id {
        let mut data = self.through_own_steps(model, input, at);
        data.absorb(&self.learnt(model));
        self.of_data(data)
    }

    /// A pipeline's steps that the program wrote may compute across whatever rows they are given.
    fn through_own_steps(&mut self, model: Id, input: Id, at: TextSize) -> Data {
        let mut data = self.loaded(input);
        let class = self[model].class;
        let is_pipeline = is_among(class, COMPOSITES) || class == "FunctionTransformer";
        for step in if is_pipeline { self[model].items() } else { Vec::new() } {
            let call = Call::positional(vec![self.of_data(data.clone())], at);
            let kind = self[step].kind;
            let output = self.deeper(|this| match kind {
                Kind::Function { .. } => this.call(step, &call),
                _ if this.member(step, "transform", at).is_some() => this.call_method(step, "transform", &call),
                _ => {
                    let data = this.through_own_steps(step, input, at);
                    this.of_data(data)
                }
            });
            output.into_iter().for_each(|output| data.absorb(&self[output].data));
        }
        data
    }

    pub(super) fn predict(&mut self, model: Id, input: Id, at: TextSize) -> Id {
        let (mut input, fit) = (self.through_own_steps(model, input, at), self[model].fit.clone());
        input.absorb(&self[model].data.clone().without_rows(Shape::Unknown));
        let mut output = Data { is_prediction: fit.is_some(), is_score: false, ..input.clone() };
        fit.iter().flat_map(|fit| &fit.earlier).for_each(|statistic| output.add_statistic(statistic));
        output.absorb(&Data { evaluations: vec![self.trace.evaluations.len()], ..Data::default() });
        self.trace.evaluations.push(Evaluation { input, model, fit, at, is_scored: false, selects_at: None });
        self.of_data(output)
    }

    /// Calling an object: a network, a loss, an image transform or an adapted layer.
    pub(super) fn call_model(&mut self, model: Id, call: &Call<'a>) -> Id {
        let mut data = self.blend(&call.all());
        self.compare_with_labels(&call.arguments, &mut data);
        let (is_score, input) = (data.is_score, self.of_data(data));
        match self[model].class {
            _ if is_score => input,
            "Normalization" | "TextVectorization" => self.transform(model, input, call.at),
            _ if self[input].has_rows() => self.predict(model, input, call.at),
            // A Keras layer applied to another.
            _ => model,
        }
    }

    pub(super) fn cross_validate(&mut self, model: Id, data: &Data, call: &Call<'a>) -> Id {
        let splitter =
            call.keyword(&["cv"]).or(self[model].items().into_iter().find(|&part| self[part].class.contains("Fold")));
        let [train, held_out] = self.fold(splitter, data, call.at);
        let copy = self.add(self[model].clone());
        self.set_fit(copy, self[train].data.clone(), call.at);
        let predictions = self.predict(copy, held_out, call.at);
        self[predictions].data = self.score(self[predictions].data.clone());
        predictions
    }

    /// Makes `result` a score if `operands` are predictions and something else with rows.
    pub(super) fn compare_with_labels(&mut self, operands: &[Id], result: &mut Data) {
        let operands: Vec<Data> = operands.iter().map(|&operand| self.contents(operand)).collect();
        let is_fitted = |&evaluation: &usize| self.trace.evaluations[evaluation].fit.is_some();
        let predicts = |data: &&Data| data.evaluations.iter().any(is_fitted);
        let others = operands.iter().filter(|data| !data.rows.is_empty() && !data.is_prediction);
        if operands.iter().filter(|data| !data.rows.is_empty()).count() > 1
            && others.count() > 0
            && operands.iter().any(|data| predicts(&data))
        {
            *result = self.score(result.clone());
        }
    }

    fn score(&mut self, predictions: Data) -> Data {
        predictions.evaluations.iter().for_each(|&evaluation| self.trace.evaluations[evaluation].is_scored = true);
        Data { is_score: true, is_prediction: false, ..predictions }
    }

    pub(super) fn select_by(&mut self, score: &Data, at: TextSize) {
        for &evaluation in score.evaluations.iter().filter(|_| score.is_score) {
            self.trace.evaluations[evaluation].selects_at.get_or_insert(at);
        }
    }

    pub(super) fn fitted_attribute(&mut self, model: Id, name: &str) -> Id {
        match name {
            "best_estimator_" => self.add(Object { class: "Pipeline", ..self[model].clone() }),
            _ if name.starts_with("best_") || name.starts_with("n_") || name == "cv_results_" => self.unknown(),
            "classes_" if self[model].learns != Learns::Names => self.unknown(),
            _ if name.ends_with('_') || name == "word_index" => self.of_data(self.learnt(model)),
            _ => model,
        }
    }
}
