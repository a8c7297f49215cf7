use api::{Failure, FailureKind, Limits};

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Time,
    Memory,
    Processes,
    #[cfg(target_os = "linux")]
    Disk,
    Log,
}

impl Limit {
    pub fn passed(self, limits: Limits) -> Failure {
        let (kind, limit) = match self {
            Self::Time => (FailureKind::Timeout, format!("time limit of {} s", limits.seconds)),
            Self::Memory => (FailureKind::Memory, format!("memory limit of {} MiB", limits.memory_mib)),
            Self::Processes => (FailureKind::Processes, format!("limit of {} processes and threads", limits.processes)),
            #[cfg(target_os = "linux")]
            Self::Disk => (FailureKind::Disk, format!("disk limit of {} MiB", limits.disk_mib)),
            Self::Log => (FailureKind::Log, format!("log limit of {} MiB", limits.log_mib)),
        };
        Failure::new(kind, format!("the run went over its {limit}"))
    }
}
