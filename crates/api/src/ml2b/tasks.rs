//! Tasks and their import.

use strum::{Display, EnumString};

use crate::{Contract, Labels, Language, Limits, Remark};

wire! {
    pub struct Suite {
        pub name: String,
        /// Runs a cell.
        pub repeats: i64,
        pub languages: Vec<Language>,
        pub tasks: Vec<TaskSummary>,
    }

    pub struct TaskSummary {
        pub name: String,
        pub title: String,
        pub domain: String,
        pub version: i64,
        pub metric: String,
        pub metric_title: String,
        pub higher_is_better: bool,
        pub labels: Labels,
        pub private: bool,
        pub train_rows: usize,
        pub validation_rows: usize,
        /// 1 for a hold-out. With more, the row counts are those of the first.
        pub folds: usize,
        /// Whether solutions to its competition have been published, if the host has said.
        pub published_solutions: Option<bool>,
        pub languages: Vec<Language>,
    }

    /// What a solution is given for each side of a split.
    #[derive(Default)]
    #[serde(tag = "kind")]
    pub enum Loader {
        /// A DataFrame.
        #[default]
        Table,
        /// A DataFrame whose target holds lists.
        LabelLists,
        /// A dict of image arrays and labels.
        Arrays,
        /// A dict of image paths, under `key`, and labels. The paths are `folder` and then the cell in `column`.
        Images { key: String, column: String, folder: String },
        /// A dict of image paths, lists of labels, and captions.
        Captions { column: String, folder: String, caption: String },
        /// A dict of `tables`, cut down to that side's users and items, and then `data`.
        Recommender { tables: Vec<String> },
    }

    pub struct Task {
        pub suite: String,
        #[serde(flatten)]
        pub summary: TaskSummary,
        pub statement: Statement,
        pub targets: Vec<String>,
        /// Other columns that the validation side lacks.
        pub withheld: Vec<String>,
        pub columns: Vec<DataColumn>,
        /// Set where a predictions file may be submitted: the column that joins it.
        pub id_column: Option<String>,
        pub loader: Loader,
        pub contract: Contract,
        /// What a solution returns, in words.
        pub answer: String,
        /// What members may download. There are none where folds make every label a held-out one.
        pub train_files: Vec<String>,
        /// Empty where the validation features are secret.
        pub feature_files: Vec<String>,
        /// What the import's checks found.
        pub warnings: Vec<String>,
        pub credit: String,
        #[serde(flatten)]
        pub conditions: Conditions,
        /// For the host.
        pub access: Option<Access>,
        /// Those that the runtime's requirements name.
        pub libraries: Vec<String>,
        /// All that the runtime has, once it is installed.
        pub packages: Vec<String>,
        /// A working solution to start from.
        pub template: String,
    }

    /// What a task's runs are given.
    pub struct Conditions {
        pub limits: Limits,
        pub runtime: String,
        /// Whether that runtime is an image, which only Docker can run.
        pub docker: bool,
        pub gpu: bool,
        /// The hosts that a run may reach.
        pub network: Vec<String>,
    }

    /// Who may see a task, with its data and results.
    pub struct Access {
        pub private: bool,
        /// The names of those who may see it while it is private, besides the host.
        pub members: Vec<String>,
    }

    pub struct Marking {
        /// Whether solutions to the competition have been published; null if that is not known.
        pub published_solutions: Option<bool>,
    }

    pub struct Regraded {
        /// New runs on the current version.
        pub runs: usize,
    }

    pub struct DataColumn {
        pub name: String,
        /// As pandas names it.
        pub dtype: String,
    }

    #[derive(Copy, Default, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum StatementOrigin {
        ModelWritten,
        #[default]
        Imported,
        MachineTranslated,
        /// By an annotator or an adjudicator.
        Corrected,
    }

    #[derive(Default)]
    pub struct Statement {
        pub language: Language,
        pub title: String,
        pub domain: String,
        /// Markdown.
        pub description: String,
        /// Markdown.
        pub data_card: String,
        pub origin: StatementOrigin,
        /// The model, the file's maker or the annotator behind it, where that is known.
        pub maker: Option<String>,
        /// From 1.
        pub revision: i64,
        /// Whether annotators have approved this revision on this site. English is the source, and needs no approval.
        pub validated: bool,
    }

    /// A task that is already there keeps whatever is left out.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    pub struct ImportOptions {
        pub suite: String,
        /// Runs a cell; 3 by default, and fixed once the suite exists.
        pub repeats: Option<u8>,
        /// Seconds a run; 3600 by default.
        pub time_limit: Option<u64>,
        /// MiB a run; 16384 by default.
        pub memory_limit: Option<u64>,
        /// Cross-validates with this many folds; 1, the default, is one hold-out.
        pub folds: Option<u8>,
        /// By default `full` for ML2B's own competitions, and otherwise `default`.
        pub runtime: Option<String>,
        pub gpu: Option<bool>,
        /// Hosts that runs may reach, separated by commas, or `none`.
        pub network: Option<String>,
        pub private: Option<bool>,
    }

    #[derive(Default)]
    pub struct Imported {
        pub suite: String,
        /// Tasks imported: new, updated and unchanged together.
        pub tasks: usize,
        pub new: usize,
        /// Tasks that got a new version.
        pub updated: usize,
        pub unchanged: usize,
        pub statements: usize,
        pub skipped: Vec<Remark>,
        pub notes: Vec<Remark>,
    }


}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            runtime: crate::DEFAULT_RUNTIME.into(),
            docker: false,
            gpu: false,
            network: Vec::new(),
        }
    }
}

impl Loader {
    /// The keys of the training side's dict and of the validation side's, in order.
    pub fn keys(&self) -> [Vec<String>; 2] {
        let (train, validation): (Vec<&str>, Vec<&str>) = match self {
            Self::Table | Self::LabelLists => Default::default(),
            Self::Arrays => (vec!["images", "labels"], vec!["images"]),
            Self::Images { key, .. } => (vec![key, "label"], vec![key]),
            Self::Captions { .. } => (vec!["image", "labels", "caption"], vec!["image", "caption"]),
            Self::Recommender { tables } => {
                let keys: Vec<&str> = tables.iter().map(String::as_str).chain(["data"]).collect();
                (keys.clone(), keys)
            }
        };
        [train, validation].map(|keys| keys.into_iter().map(str::to_owned).collect())
    }

    /// The column that names each row's image, and the folder that the names start from.
    pub fn images(&self) -> Option<(&str, &str)> {
        match self {
            Self::Images { column, folder, .. } | Self::Captions { column, folder, .. } => Some((column, folder)),
            _ => None,
        }
    }
}

impl Imported {
    pub fn add(&mut self, other: Self) {
        self.tasks += other.tasks;
        self.new += other.new;
        self.updated += other.updated;
        self.unchanged += other.unchanged;
        self.statements += other.statements;
        self.skipped.extend(other.skipped);
        self.notes.extend(other.notes);
    }
}

impl StatementOrigin {
    pub fn describe(self, maker: Option<&str>) -> String {
        let how = ["Model-written", "Imported", "Machine-translated", "Corrected"][self as usize];
        match maker {
            Some(maker) if self == Self::Imported => format!("{how}, from {maker}"),
            Some(maker) => format!("{how} by {maker}"),
            None => how.into(),
        }
    }
}
