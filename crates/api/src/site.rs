wire! {
    #[derive(Default)]
    pub struct SiteStatus {
        /// What the site is setting up, if anything.
        pub activity: Option<String>,
        /// Why nothing can be graded, and what to do about it.
        pub problem: Option<String>,
        /// Distinct pieces of work that are queued or running.
        pub waiting: i64,
        /// Those that have ended since the oldest of them was queued.
        pub finished: i64,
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
        self.activity.is_some() || (self.waiting > 0 && self.problem.is_none())
    }
}

impl Default for Limits {
    /// Time and memory are ML2B's.
    fn default() -> Self {
        Self { seconds: 3600, memory_mib: 16 << 10, processes: 256, disk_mib: 1 << 10, log_mib: 8 }
    }
}
