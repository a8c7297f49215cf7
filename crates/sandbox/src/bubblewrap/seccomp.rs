//! System calls that a submission has no use for, and that lead out of a sandbox or around its limits.

use std::collections::BTreeMap;

use anyhow::Result;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

const REFUSED: &[libc::c_long] = &[
    // New namespaces would allow mounts without a size limit.
    // clone3 hides its flags from a filter; glibc falls back to clone.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_clone3,
    // Memory that no process's usage shows.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    // Kernel interfaces that are shared with the host or often exploited.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_io_uring_setup,
    libc::SYS_syslog,
];
/// The rest, such as vsock, are not all confined by a network namespace.
const SOCKET_FAMILIES: [libc::c_int; 4] = [libc::AF_UNIX, libc::AF_INET, libc::AF_INET6, libc::AF_NETLINK];
/// On x86-64 the same calls are also reachable with this bit set.
const X32: i64 = 0x4000_0000;

/// The filter as bubblewrap reads it.
pub(crate) fn program(for_gpu: bool) -> Result<Vec<u8>> {
    let first_argument =
        |test, value: libc::c_int| SeccompCondition::new(0, SeccompCmpArgLen::Dword, test, value as u64);
    let new_user = first_argument(SeccompCmpOp::MaskedEq(libc::CLONE_NEWUSER as u64), libc::CLONE_NEWUSER)?;
    let other_family = SOCKET_FAMILIES.into_iter().map(|family| first_argument(SeccompCmpOp::Ne, family));
    let mut rules: BTreeMap<_, _> = REFUSED.iter().map(|&call| (call, Vec::new())).collect();
    rules.insert(libc::SYS_clone, vec![SeccompRule::new(vec![new_user])?]);
    rules.insert(libc::SYS_socket, vec![SeccompRule::new(other_family.collect::<Result<_, _>>()?)?]);
    if !for_gpu {
        // Shared anonymous memory stays allocated after it is unmapped, and so could be hidden. CUDA uses it.
        let flags = (libc::MAP_SHARED | libc::MAP_ANONYMOUS) as u64;
        let shared = SeccompCondition::new(3, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flags), flags)?;
        rules.insert(libc::SYS_mmap, vec![SeccompRule::new(vec![shared])?]);
    }
    rules.extend(rules.clone().into_iter().map(|(call, rule)| (call | X32, rule)));
    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter: BpfProgram =
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?.try_into()?;
    Ok(filter
        .iter()
        .flat_map(|step| [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat())
        .collect())
}
