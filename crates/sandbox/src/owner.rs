//! Marks what this process has made, so that another can sweep it away if this one is killed.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const LOCK: &str = "lock";

/// A scratch folder whose lock the kernel releases when the process ends, however it ends.
pub(crate) struct Owner {
    pub name: String,
    /// Shared by the processes that can see each other's locks.
    pub family: String,
    all: PathBuf,
    _lock: File,
}

impl Owner {
    pub fn new(cache: &Path) -> Result<Self> {
        let (all, name) = (cache.join("owners"), random_name());
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&all)
            .with_context(|| format!("cannot create {}", all.display()))?;
        // Keeps a sweep from taking a folder that is made but not yet locked.
        let register = File::create(all.join(LOCK))?;
        register.lock()?;
        if !all.join("family").exists() {
            fs::write(all.join("family"), random_name())?;
        }
        fs::create_dir(all.join(&name))?;
        let lock = File::create(all.join(&name).join(LOCK))?;
        lock.lock()?;
        let owner = Self { name, family: fs::read_to_string(all.join("family"))?, all, _lock: lock };
        for entry in fs::read_dir(&owner.all)?.flatten().filter(|entry| entry.path().is_dir()) {
            if owner.is_gone(&entry.file_name().to_string_lossy()) {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
        Ok(owner)
    }

    pub fn scratch(&self) -> PathBuf {
        self.all.join(&self.name)
    }

    pub fn is_gone(&self, name: &str) -> bool {
        match File::open(self.all.join(name).join(LOCK)) {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(error) => error.kind() == std::io::ErrorKind::NotFound,
        }
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        fs::remove_dir_all(self.scratch()).ok();
    }
}

pub(crate) fn random_name() -> String {
    format!("{:012x}", rand::random::<u64>() >> 16)
}
