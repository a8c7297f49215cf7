pub const DEFAULT_RUNTIME: &str = "default";
/// Solutions to ML2B's competitions count on its boosting and deep-learning libraries.
pub const FULL_RUNTIME: &str = "full";

wire! {
    #[derive(Default)]
    pub struct SiteStatus {
        /// What the site is setting up, if anything.
        pub activity: Option<String>,
        /// Why nothing can be graded, and what to do about it.
        pub problem: Option<String>,
        /// Why waiting runs stand still: the queue is paused, or no worker can take them.
        pub stalled: Option<String>,
        /// Distinct pieces of work that are queued or running.
        pub waiting: i64,
        /// Those that have ended since the oldest of them was queued.
        pub finished: i64,
    }

    /// What an import has to say about one of its parts.
    pub struct Remark {
        pub subject: String,
        pub message: String,
    }

    /// A process that grades.
    pub struct Worker {
        pub name: String,
        pub sandbox: String,
        /// Runs that it grades at once.
        pub slots: usize,
        pub gpus: Vec<String>,
        /// Whether runs can read a folder of model weights.
        pub weights: bool,
        pub running: i64,
    }

    pub struct Queue {
        pub paused: bool,
        /// Those online.
        pub workers: Vec<Worker>,
        pub queued: i64,
        /// Of those queued.
        pub need_gpu: i64,
        /// Of those queued, the ones that no worker online can take.
        pub unserved: i64,
        pub running: i64,
        pub quotas: Quotas,
    }

    pub struct Pause {
        pub paused: bool,
    }

    /// What a member may have graded in any 24 hours. Identical work counts once.
    #[derive(Copy)]
    pub struct Quotas {
        /// Runs that wait or are scored.
        pub runs: u32,
        /// Failed runs, which do not count as runs.
        pub failures: u32,
        /// Runs on any one sealed task, failed ones too, since each tells a little about its secrets.
        pub runs_a_sealed_task: u32,
        /// Files of MTM responses, each of which costs a judge's calls, or tells a little about a sealed bank.
        pub response_files: u32,
        /// Ideas, forecasts, closes and outcomes in one UTC day. A long one counts once for every 8 KiB.
        pub log_entries: u32,
        pub uploads: u32,
        /// The unpacked size of those uploads.
        pub upload_mib: u32,
    }

    pub enum RuntimeSource {
        /// The text of a pip requirements file.
        Requirements(String),
        /// A Docker image with `python3` and pandas.
        Image(String),
    }

    /// A runtime that tasks can name.
    pub struct RuntimeRecipe {
        pub name: String,
        pub source: RuntimeSource,
    }

    /// The body of every error reply.
    pub struct Problem {
        pub error: String,
    }

    /// What a sandbox enforces. Pages show this same value.
    #[derive(Copy)]
    pub struct Limits {
        pub seconds: u64,
        pub memory_mib: u64,
        /// Processes and threads together.
        pub processes: u64,
        pub disk_mib: u64,
        pub log_mib: u64,
    }

    /// The Python environment that a run used.
    pub struct Runtime {
        pub id: String,
        pub python: String,
        pub packages: Vec<String>,
    }
}

impl SiteStatus {
    pub fn is_busy(&self) -> bool {
        self.activity.is_some() || (self.waiting > 0 && self.problem.is_none() && self.stalled.is_none())
    }
}

impl Default for Limits {
    /// Time and memory are ML2B's.
    fn default() -> Self {
        Self { seconds: 3600, memory_mib: 16 << 10, processes: 256, disk_mib: 1 << 10, log_mib: 8 }
    }
}

impl Default for Quotas {
    /// Room for a whole ML2B study, of 1,470 runs.
    fn default() -> Self {
        Self {
            runs: 2000,
            failures: 1500,
            runs_a_sealed_task: 50,
            response_files: 20,
            log_entries: 20_000,
            uploads: 2000,
            upload_mib: 2048,
        }
    }
}

/// What a job asks of a worker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Equipment {
    pub gpu: bool,
    pub docker: bool,
}

impl Queue {
    /// Why a queued run does not start, if it is not just waiting its turn.
    pub fn holds_up(&self, needs: Equipment) -> Option<&'static str> {
        let suits =
            |worker: &Worker| (!needs.gpu || !worker.gpus.is_empty()) && (!needs.docker || worker.sandbox == "docker");
        match needs {
            _ if self.paused => Some("the host has paused grading"),
            _ if self.workers.is_empty() => Some("no worker online"),
            _ if self.workers.iter().any(suits) => None,
            Equipment { docker: false, .. } => Some("it takes a GPU, and no worker with one is online"),
            Equipment { gpu: false, .. } => Some("its runtime is an image, and no Docker worker is online"),
            _ => Some("it takes a GPU in Docker, and no such worker is online"),
        }
    }
}
