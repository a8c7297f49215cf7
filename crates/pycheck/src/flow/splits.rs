//! Where rows come from, and how they are split, sampled and copied.

use ruff_text_size::TextSize;

use super::Machine;
use super::calls::Call;
use super::data::{Data, Shape};
use super::rows::{Cut, FIRST, How, SECOND, key};
use super::values::{Id, Kind};

impl<'a> Machine<'a> {
    /// Rows that a script reads or generates. The same file read twice gives the same rows.
    pub(super) fn read(&mut self, name: &str, call: &Call<'a>) -> Id {
        let source = match self.constants(&call.all()) {
            Some(arguments) if name.starts_with("read_") || name.starts_with("load") => key((name, arguments)),
            _ => key(self.objects.len()),
        };
        let note = || format!("`{name}` gives the rows");
        if name != "load_data" {
            return self.new_rows(source, note(), call.at);
        }
        // Keras gives (x_train, y_train), (x_test, y_test).
        let sides = [FIRST, SECOND].map(|side| self.new_rows(key((source, side)), note(), call.at));
        self.sequence(sides)
    }

    fn constants(&self, values: &[Id]) -> Option<Vec<u64>> {
        let constant = |&value: &Id| match self[value].kind {
            Kind::Number(number) => Some(number.to_bits()),
            Kind::Text(text) => Some(key(text)),
            Kind::Flag(flag) => Some(flag.into()),
            _ => None,
        };
        values.iter().map(constant).collect()
    }

    /// With one seed and one size, two calls split alike.
    fn new_split(&mut self, of: &Data, call: &Call<'a>, how: How) -> Cut {
        let settings = [["random_state", "seed"], ["test_size", "train_size"]].map(|names| call.keyword(&names));
        let same = |value: Id| self.constants(&[value]).map_or(key(value), key);
        let earlier = of.cuts.iter().filter(|cut| cut.how == How::Random).count();
        let key = match settings {
            [Some(seed), size] => key((same(seed), size.map(same), earlier)),
            _ => key(self.objects.len()),
        };
        Cut { key, side: FIRST, how, at: call.at }
    }

    fn side_of(&mut self, mut data: Data, cut: Cut) -> Id {
        data.cut(&[cut]);
        let side = self.of_data(Data { is_stacked: false, ..data });
        self.note(side, cut.at, || "they are split".into());
        side
    }

    /// `train_test_split` and its like: two sides for each array.
    pub(super) fn split(&mut self, arrays: &[Id], call: &Call<'a>) -> Id {
        let arrays: Vec<Data> = arrays.iter().map(|&array| self.loaded(array)).collect();
        let in_order = call.keyword(&["shuffle"]).is_some_and(|shuffle| self.truth(shuffle) == Some(false));
        let how = if in_order { How::Rule } else { How::Random };
        let cut = self.new_split(&arrays.first().cloned().unwrap_or_default(), call, how);
        let sides = arrays.into_iter().flat_map(|data| [(data.clone(), cut), (data, cut.other_side())]);
        let sides: Vec<Id> = sides.map(|(data, cut)| self.side_of(data, cut)).collect();
        self.sequence(sides)
    }

    /// `np.split` and `random_split`: one piece more than the bounds, or as many as the sizes.
    pub(super) fn pieces(&mut self, whole: Id, is_random: bool, call: &Call<'a>) -> Id {
        let data = self.loaded(whole);
        let listed = call.argument(1, &["lengths"]).map_or(0, |sizes| self[sizes].fields.len());
        let count = (listed + usize::from(!is_random)).max(2);
        let cut = self.new_split(&data, call, if is_random { How::Random } else { How::Rule });
        let piece = |place: usize| match data.is_stacked && data.rows.len() == count && !is_random {
            true => self.of_data(Data { rows: vec![data.rows[place].clone()], ..data.clone() }),
            false => self.side_of(data.clone(), Cut { side: place as u64, ..cut }),
        };
        let pieces: Vec<Id> = (0..count).map(piece).collect();
        self.sequence(pieces)
    }

    /// The training and held-out sides of a fold that `splitter` makes.
    pub(super) fn fold(&mut self, splitter: Option<Id>, of: &Data, at: TextSize) -> [Id; 2] {
        // A split by group or by time keeps a row and its copies together.
        let is_rule =
            splitter.is_some_and(|splitter| ["Group", "Time"].iter().any(|word| self[splitter].class.contains(word)));
        let cut =
            Cut { key: key(self.objects.len()), side: FIRST, how: if is_rule { How::Rule } else { How::Random }, at };
        [cut, cut.other_side()].map(|cut| self.side_of(of.clone(), cut))
    }

    pub(super) fn sample(&mut self, data: &mut Data, name: &str, call: &Call<'a>) {
        let replaces = call.keyword(&["replace"]).map_or(name != "sample", |flag| self.truth(flag) != Some(false));
        let share = call.keyword(&["frac"]).map(|share| self[share].kind);
        let is_shuffle = matches!(share, Some(Kind::Number(1.0)));
        let is_widened = call.keyword(&["axis"]).is_some_and(|axis| !self.includes_rows(axis));
        if replaces && !is_widened && data.shape != Shape::Row {
            data.cut(&[copied(call.at)]);
        } else if !replaces && !is_shuffle {
            let cut = self.new_split(data, call, How::Random);
            data.cut(&[if matches!(share, Some(Kind::Number(0.5..))) { cut } else { cut.other_side() }]);
        }
    }

    pub(super) fn mark_copied(&mut self, object: Id, at: TextSize) {
        self[object].data.cut(&[copied(at)]);
    }
}

fn copied(at: TextSize) -> Cut {
    Cut { key: key(at.to_u32()), side: FIRST, how: How::Copy, at }
}
