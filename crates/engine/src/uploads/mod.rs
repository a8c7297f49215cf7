//! Unpacks an upload. Nothing of it is written under a name that the submitter chose.

mod spool;

use std::cell::Cell;
use std::collections::HashMap;
use std::fs;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use api::{MAX_UPLOAD_BYTES, TRANSCRIPT_SUFFIX, Transcript, is_litter};
use bytes::Bytes;
use zip::ZipArchive;

pub(crate) use spool::Section;
pub use spool::Upload;

use crate::queue::Kind;
use crate::{Error, Result, blocking};

const MAX_FILES: usize = 20_000;
const MAX_CODE_BYTES: u64 = pycheck::MAX_BYTES as u64;
const MAX_TRANSCRIPT_BYTES: u64 = 8 << 20;
const MAX_PATH_BYTES: usize = 1024;
/// A zip's list of files is held in memory.
const MAX_LISTING_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub struct File {
    /// With `/` between folders.
    pub path: String,
    pub bytes: Bytes,
}

pub(crate) struct Received {
    pub kind: Kind,
    pub path: String,
    pub hash: String,
    pub content: Section,
    /// The hash and content of the one that came with it.
    pub transcript: Option<(String, Section)>,
}

impl Received {
    /// A solution with no code, in the same upload.
    pub fn emptied(&self) -> Self {
        let (hash, content) = (crate::blobs::hash(&[]), self.content.emptied());
        Self { kind: Kind::Code, path: String::new(), hash, content, transcript: None }
    }
}

#[derive(Default)]
pub(crate) struct Unpacked {
    pub files: Vec<Received>,
    pub ignored: Vec<String>,
    pub size: u64,
    /// Of the statements that transcripts say were read, by their hashes.
    pub revisions: HashMap<String, i64>,
    /// By the path of their solutions, without its extension.
    transcripts: HashMap<String, (String, Section)>,
}

/// Whether an upload keeps it.
pub fn is_wanted(path: &str) -> bool {
    Kind::of(path).is_some() || path.ends_with(TRANSCRIPT_SUFFIX)
}

fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

impl Kind {
    fn of(path: &str) -> Option<Self> {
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

fn too_many_files() -> Error {
    Error::invalid(format!("an upload may hold {MAX_FILES} files"))
}

pub(crate) async fn unpack(upload: Upload) -> Result<Unpacked> {
    let (spool, parts) = upload.finish().await?;
    let unpack = move || {
        let mut unpacked = Unpacked::default();
        for (path, content) in parts {
            if extension(&path) == "zip" && !path.contains('/') {
                unpacked.add_zip(&path, content, &spool)?;
            } else {
                unpacked.add(&path, content.size(), || Ok(content))?;
            }
        }
        if unpacked.files.is_empty() {
            return Err(Error::invalid("the upload holds no .py file and no .csv file of predictions"));
        }
        for file in &mut unpacked.files {
            file.transcript = file.path.rsplit_once('.').and_then(|(stem, _)| unpacked.transcripts.get(stem)).cloned();
        }
        Ok(unpacked)
    };
    blocking(unpack).await?
}

impl Unpacked {
    fn add_zip(&mut self, path: &str, zip: Section, spool: &Arc<fs::File>) -> Result<()> {
        let budget = Cell::new(MAX_LISTING_BYTES);
        let unreadable = |error| match budget.get() {
            0 => refuse(path, "this zip is cut short, or lists too many files"),
            _ => refuse(path, format!("this is not a readable zip ({error})")),
        };
        let mut archive = ZipArchive::new(Budgeted(BufReader::new(zip), &budget)).map_err(unreadable)?;
        budget.set(usize::MAX);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(unreadable)?;
            let (name, size) = (entry.name().map_err(unreadable)?.into_owned(), entry.size());
            if entry.is_symlink() && !is_litter(&name) {
                return Err(refuse(&name, "links are not accepted"));
            } else if entry.is_dir() {
                continue;
            }
            self.add(&name, size, || {
                let start = spool.metadata()?.len();
                // One byte more, which reaches the checksum or shows that the stated size is a lie.
                match io::copy(&mut entry.take(size + 1), &mut &**spool)? == size {
                    true => Ok(Section::new(spool, start..start + size)),
                    false => Err(io::Error::other("it is not the size that the zip states")),
                }
            })?;
        }
        Ok(())
    }

    /// Calls `open` only for a file that is wanted and within the limits.
    fn add(&mut self, path: &str, size: u64, open: impl FnOnce() -> io::Result<Section>) -> Result<()> {
        let path = path.replace('\\', "/").trim_start_matches("./").to_owned();
        if path.len() > MAX_PATH_BYTES || path.starts_with('/') || path.split('/').any(|part| part == "..") {
            return Err(refuse(&path, "the path is too long or leads outside the upload"));
        } else if is_litter(&path) {
            return Ok(());
        } else if self.files.len() + self.ignored.len() + self.transcripts.len() >= MAX_FILES {
            return Err(too_many_files());
        }
        if !is_wanted(&path) {
            self.ignored.push(path);
            return Ok(());
        }
        let kind = Kind::of(&path);
        self.size = self.size.saturating_add(size);
        if self.size > MAX_UPLOAD_BYTES as u64 || (kind == Some(Kind::Code) && size > MAX_CODE_BYTES) {
            return Err(refuse(
                &path,
                format!(
                    "a solution may have {} MiB, and an unpacked upload {} MiB",
                    MAX_CODE_BYTES >> 20,
                    MAX_UPLOAD_BYTES >> 20
                ),
            ));
        }
        let content = open().map_err(|error| refuse(&path, error))?;
        let hash = blake3::Hasher::new().update_reader(content.clone())?.finalize().to_string();
        match kind {
            Some(kind) => self.files.push(Received { kind, path, hash, content, transcript: None }),
            None if size > MAX_TRANSCRIPT_BYTES => {
                return Err(refuse(&path, format!("a transcript may have {} MiB", MAX_TRANSCRIPT_BYTES >> 20)));
            }
            None => {
                let read = serde_json::from_reader::<_, Transcript>(BufReader::new(content.clone()));
                let read = read.map_err(|error| refuse(&path, format!("this is not a transcript ({error})")))?;
                self.revisions.extend(read.statement_revision.map(|revision| (hash.clone(), revision)));
                self.transcripts.insert(path.trim_end_matches(TRANSCRIPT_SUFFIX).into(), (hash, content));
            }
        }
        Ok(())
    }
}

/// Fails once it has read as many bytes as its budget holds.
struct Budgeted<'a, R>(R, &'a Cell<usize>);

impl<R: Read> Read for Budgeted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.update(|left| left.saturating_sub(count));
        if self.1.get() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(count) }
    }
}

impl<R: Seek> Seek for Budgeted<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.0.stream_position()
    }
}
