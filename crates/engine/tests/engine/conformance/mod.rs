//! What must hold in every sandbox back end, with or without root.

mod hostile;
mod limits;
mod network;
mod runtimes;

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// Run by anyone else, the tests above already show this.
#[test]
fn it_all_holds_for_a_host_who_is_not_root() {
    if !rustix::process::geteuid().is_root() {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    std::fs::set_permissions(home.path(), PermissionsExt::from_mode(0o777)).unwrap();
    std::fs::copy(std::env::current_exe().unwrap(), home.path().join("tests")).unwrap();
    let mut tests = Command::new("setpriv");
    tests.args(["--reuid=65534", "--regid=65534", "--clear-groups", "./tests", "::bubblewrap", "--skip", "runtimes::"]);
    tests.current_dir(home.path()).env("HOME", home.path()).env("PATH", "/usr/bin:/bin").env_remove("XDG_CACHE_HOME");
    let output = tests.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && printed.contains("limits::each_limit"),
        "{}",
        printed.replace("test result:", "result:")
    );
}
