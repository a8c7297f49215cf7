//! Studies, which hold ideas.

use crate::Remark;

wire! {
    pub struct Study {
        pub name: String,
        pub owner: Option<String>,
        pub private: bool,
        /// One sigma, in the metric's units, if it was declared beforehand.
        pub scale: Option<f64>,
        /// Its forecasts came from files, and were not sealed here.
        pub imported: bool,
        /// Those who may add ideas, and see it while it is private. Null unless you may change them.
        pub members: Option<Vec<String>>,
        pub may_add: bool,
    }

    /// What is left out stays as it is.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct StudySettings {
        pub name: String,
        /// A new study is private.
        pub private: Option<bool>,
        /// Only for a new study.
        pub scale: Option<f64>,
        pub members: Option<Vec<String>>,
    }

    #[derive(Default)]
    pub struct StudyImport {
        pub suite: String,
        pub ideas: usize,
        pub forecasts: usize,
        /// Ideas that two models implemented.
        pub pairs: usize,
        pub skipped: Vec<Remark>,
    }
}

impl StudyImport {
    pub fn describe(&self) -> String {
        let Self { suite, ideas, forecasts, pairs, skipped } = self;
        let skipped: String =
            skipped.iter().map(|skip| format!("skipped: {}: {}\n", skip.subject, skip.message)).collect();
        format!(
            "{skipped}{suite} has {ideas} idea(s), {forecasts} forecast(s) that were not sealed here, and {pairs} idea(s) implemented twice."
        )
    }
}
