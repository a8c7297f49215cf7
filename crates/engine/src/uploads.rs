//! Unpacks an upload in memory. Nothing of it is written under a name that the submitter chose.

use std::io::{Cursor, Read};

use api::MAX_UPLOAD_BYTES;
use bytes::Bytes;
use zip::ZipArchive;

pub use crate::queue::Kind;
use crate::{Error, Result};

pub const MAX_FILES: usize = 20_000;
const MAX_CODE_BYTES: usize = 1 << 20;
const MAX_PATH_BYTES: usize = 1024;

#[derive(Clone, Debug)]
pub struct File {
    /// With `/` between folders.
    pub path: String,
    pub bytes: Bytes,
}

#[derive(Default)]
pub(crate) struct Unpacked {
    pub files: Vec<(Kind, File)>,
    pub ignored: Vec<String>,
    size: usize,
}

/// What tools and operating systems leave in a folder.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(|part| {
        matches!(part, "__MACOSX" | "__pycache__" | "__init__.py" | "Thumbs.db")
            || (part.starts_with('.') && !matches!(part, "." | ".."))
    })
}

fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

impl Kind {
    /// `None` for a file that an upload ignores.
    pub fn of(path: &str) -> Option<Self> {
        match extension(path).as_str() {
            "py" => Some(Self::Code),
            "csv" | "tsv" => Some(Self::Predictions),
            _ => None,
        }
    }
}

fn refuse(path: &str, reason: impl std::fmt::Display) -> Error {
    Error::invalid(format!("{path:.200}: {reason}"))
}

pub(crate) fn unpack(files: Vec<File>) -> Result<Unpacked> {
    let mut unpacked = Unpacked::default();
    for File { path, bytes } in files {
        if extension(&path) != "zip" || path.contains('/') {
            unpacked.add(&path, bytes.as_ref())?;
            continue;
        }
        let unreadable = |error| refuse(&path, format!("this is not a readable zip ({error})"));
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        if archive.len() > 5 * MAX_FILES {
            return Err(too_many_files());
        }
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(unreadable)?;
            let name = entry.name().map_err(unreadable)?.into_owned();
            if entry.is_symlink() && !is_litter(&name) {
                return Err(refuse(&name, "links are not accepted"));
            } else if !entry.is_dir() {
                unpacked.add(&name, entry)?;
            }
        }
    }
    if unpacked.files.is_empty() {
        return Err(Error::invalid("the upload holds no .py file and no .csv file of predictions"));
    }
    Ok(unpacked)
}

fn too_many_files() -> Error {
    Error::invalid(format!("an upload may hold {MAX_FILES} files"))
}

impl Unpacked {
    fn add(&mut self, path: &str, content: impl Read) -> Result<()> {
        let path = path.replace('\\', "/").trim_start_matches("./").to_owned();
        if path.len() > MAX_PATH_BYTES || path.starts_with('/') || path.split('/').any(|part| part == "..") {
            return Err(refuse(&path, "the path is too long or leads outside the upload"));
        } else if self.files.len() + self.ignored.len() >= MAX_FILES {
            return Err(too_many_files());
        }
        let room = MAX_UPLOAD_BYTES - self.size;
        let (kind, cap) = match Kind::of(&path) {
            _ if is_litter(&path) => return Ok(()),
            Some(Kind::Code) => (Kind::Code, MAX_CODE_BYTES.min(room)),
            Some(Kind::Predictions) => (Kind::Predictions, room),
            None => {
                self.ignored.push(path);
                return Ok(());
            }
        };
        let mut bytes = Vec::new();
        content.take(cap as u64 + 1).read_to_end(&mut bytes).map_err(|error| refuse(&path, error))?;
        if bytes.len() > cap {
            return Err(refuse(
                &path,
                format!(
                    "a solution may have {} MiB, and an unpacked upload {} MiB",
                    MAX_CODE_BYTES >> 20,
                    MAX_UPLOAD_BYTES >> 20
                ),
            ));
        }
        self.size += bytes.len();
        self.files.push((kind, File { path, bytes: bytes.into() }));
        Ok(())
    }
}
