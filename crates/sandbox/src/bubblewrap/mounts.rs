//! What every sandbox of a runtime can see: system libraries and that runtime, read-only.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Python;

const SYSTEM: [&str; 7] = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"];

/// `private` folders stay hidden even if they lie under a system folder.
pub(super) fn mounts(python: &Python, private: &[PathBuf]) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = Vec::new();
    let mut add = |option: &str, paths: &[&Path]| {
        arguments.push(option.into());
        arguments.extend(paths.iter().map(OsString::from));
    };
    // Python may live under a home folder, so only its libraries and its executable are mounted.
    let own = [python.base.stdlib.parent().unwrap_or(&python.base.stdlib), &python.base.executable];
    let mut visible: Vec<&Path> = Vec::new();
    for path in SYSTEM.map(Path::new).into_iter().chain(own) {
        if let Ok(target) = fs::read_link(path) {
            add("--symlink", &[&target, path]);
        } else if path.exists() && !visible.iter().any(|folder| path.starts_with(folder)) {
            // Parents that bubblewrap makes by itself are closed to other users.
            add("--dir", &[path.parent().unwrap_or(path)]);
            add("--ro-bind", &[path, path]);
            visible.push(path);
        }
    }
    // The machine's own Python and R packages may hold data sets with their labels.
    let libraries = visible.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let packages = libraries.flat_map(|library| {
        ["site-packages", "dist-packages", "site-library", "library"].map(|name| library.join(name))
    });
    let mut hidden: Vec<PathBuf> = packages.chain(private.iter().cloned()).flat_map(fs::canonicalize).collect();
    hidden.retain(|path| path.is_dir() && visible.iter().any(|folder| path.starts_with(folder)));
    hidden.sort();
    hidden.dedup_by(|inner, outer| inner.starts_with(outer));
    for folder in &hidden {
        add("--tmpfs", &[folder]);
        add("--remount-ro", &[folder]);
    }
    add("--ro-bind", &[&python.environment, Path::new("/runtime")]);
    add("--ro-bind", &[&python.programs, Path::new("/sealbench")]);
    arguments
}
