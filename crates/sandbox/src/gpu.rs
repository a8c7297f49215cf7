//! NVIDIA cards, each leased to one run at a time.

use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Gpu {
    pub uuid: String,
    pub name: String,
    /// The device nodes that bubblewrap passes in: the card's own, and the driver's.
    pub devices: Vec<PathBuf>,
    /// The folder of the driver's libraries, if it lies outside the system's, as it does on many clouds.
    pub driver: Option<PathBuf>,
}

/// A file lock, so that it also holds between the workers of one machine, and ends if its process is killed.
pub struct GpuLease {
    pub gpu: Gpu,
    lock: File,
}

impl Gpu {
    pub(crate) fn try_lease(&self, cache: &Path) -> Option<GpuLease> {
        let lock = File::create(cache.join(format!("{}.lock", self.uuid))).ok()?;
        lock.try_lock().ok().map(|()| GpuLease { gpu: self.clone(), lock })
    }
}

impl Drop for GpuLease {
    fn drop(&mut self) {
        // A child that is just being forked may hold a copy of the handle.
        self.lock.unlock().ok();
    }
}

/// Empty where there is no NVIDIA driver.
#[cfg(target_os = "linux")]
pub(crate) fn find() -> Vec<Gpu> {
    let Ok(nvml) = nvml_wrapper::Nvml::init() else { return Vec::new() };
    let loaded = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let library = loaded
        .lines()
        .filter(|line| line.contains("/libnvidia-ml.so"))
        .find_map(|line| Some(Path::new(&line[line.find('/')?..])));
    let driver = library
        .and_then(Path::parent)
        .filter(|folder| !["/usr/lib", "/usr/lib64", "/lib", "/lib64"].iter().any(|system| folder.starts_with(system)));
    let describe = |index| {
        let card = nvml.device_by_index(index).ok()?;
        let own = format!("/dev/nvidia{}", card.minor_number().ok()?);
        let devices = [&*own, "/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia-uvm-tools"].map(PathBuf::from);
        Some(Gpu {
            uuid: card.uuid().ok()?,
            name: card.name().ok()?,
            devices: devices.into(),
            driver: driver.map(Into::into),
        })
    };
    (0..nvml.device_count().unwrap_or(0)).filter_map(describe).collect()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn find() -> Vec<Gpu> {
    Vec::new()
}
