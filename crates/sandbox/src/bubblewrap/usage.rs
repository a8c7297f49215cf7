//! Measures a sandbox from outside, through its own `/proc`, and names the limit that it has passed.

use std::fs;
use std::path::{Path, PathBuf};

use api::Limits;

use super::SCRATCH;
use crate::breach::Limit;

/// What the kernel spends on a file, however empty.
const BYTES_A_FILE: u64 = 1024;
/// What a socket can hold unread, by the kernel's defaults.
const KIB_A_SOCKET: u64 = 512;

/// `root` is the sandbox's file system as the host sees it.
pub(crate) fn breach(root: &Path, limits: Limits) -> Option<Limit> {
    let is_process = |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit());
    let processes = fs::read_dir(root.join("proc")).ok()?.flatten().map(|entry| entry.path()).filter(is_process);
    let processes: Vec<Process> = processes.filter_map(Process::read).collect();
    let sockets = sum(&fs::read(root.join("proc/1/net/sockstat")).unwrap_or_default(), &["sockets: used"]).unwrap_or(0);
    let memory = (limits.memory_mib << 10).saturating_sub(sockets * KIB_A_SOCKET);
    if processes.iter().map(|process| process.threads).sum::<u64>() > limits.processes {
        Some(Limit::Processes)
    } else if processes.iter().map(|process| process.resident_kib).sum::<u64>() > memory
        && processes.iter().map(Process::proportional_kib).sum::<u64>() > memory
    {
        Some(Limit::Memory)
    } else if SCRATCH.iter().map(|folder| disk_used(&root.join(&folder[1..]))).sum::<u64>() >= limits.disk_mib << 20 {
        Some(Limit::Disk)
    } else {
        None
    }
}

struct Process {
    folder: PathBuf,
    threads: u64,
    resident_kib: u64,
}

impl Process {
    fn read(mut folder: PathBuf) -> Option<Self> {
        let mut status = fs::read(folder.join("status")).ok()?;
        let threads = sum(&status, &["Threads:"])?;
        if sum(&status, &["RssAnon:"]).is_none() && threads > 1 {
            // A main thread that has exited reports no memory; the others still do.
            folder = fs::read_dir(folder.join("task")).ok()?.flatten().last()?.path();
            status = fs::read(folder.join("status")).ok()?;
        }
        Some(Self {
            folder,
            threads,
            resident_kib: sum(&status, &["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"]).unwrap_or(0),
        })
    }

    /// Counts pages that forks share only once, but is slow to read.
    fn proportional_kib(&self) -> u64 {
        let rollup = fs::read(self.folder.join("smaps_rollup")).unwrap_or_default();
        sum(&rollup, &["Pss_Anon:", "Pss_Shmem:", "SwapPss:"]).unwrap_or(self.resident_kib)
    }
}

/// Takes bytes, since a process chooses its own name and that need not be text.
fn sum(report: &[u8], fields: &[&str]) -> Option<u64> {
    let value = |line: &str| {
        fields.iter().find_map(|field| line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok())
    };
    String::from_utf8_lossy(report).lines().filter_map(value).reduce(|total, value| total + value)
}

fn disk_used(folder: &Path) -> u64 {
    rustix::fs::statvfs(folder)
        .map_or(0, |disk| (disk.f_blocks - disk.f_bfree) * disk.f_frsize + (disk.f_files - disk.f_ffree) * BYTES_A_FILE)
}
