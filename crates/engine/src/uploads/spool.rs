//! An upload on disk, in one file with no name: nothing is left of it if the process is killed.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use api::MAX_UPLOAD_BYTES;
use tokio::io::{AsyncWriteExt, BufWriter};

use super::{File, MAX_FILES, too_many_files};
use crate::{Engine, Error, Result};

pub struct Upload {
    writer: BufWriter<tokio::fs::File>,
    parts: Vec<(String, Range<u64>)>,
    size: u64,
}

impl Engine {
    pub fn new_upload(&self) -> Result<Upload> {
        let file = tempfile::tempfile_in(&self.config.data)?;
        Ok(Upload { writer: BufWriter::with_capacity(1 << 18, file.into()), parts: Vec::new(), size: 0 })
    }

    pub async fn upload_of(&self, files: Vec<File>) -> Result<Upload> {
        let mut upload = self.new_upload()?;
        for File { path, bytes } in files {
            upload.begin_file(path)?;
            upload.write(&bytes).await?;
        }
        Ok(upload)
    }
}

impl Upload {
    pub fn begin_file(&mut self, path: String) -> Result<()> {
        self.parts.push((path, self.size..self.size));
        if self.parts.len() > MAX_FILES { Err(too_many_files()) } else { Ok(()) }
    }

    /// Adds to the file that was last begun.
    pub async fn write(&mut self, chunk: &[u8]) -> Result<()> {
        self.size += chunk.len() as u64;
        if self.size > MAX_UPLOAD_BYTES as u64 {
            return Err(Error::invalid(format!("an upload may have {} MiB", MAX_UPLOAD_BYTES >> 20)));
        }
        self.parts.last_mut().into_iter().for_each(|(_, range)| range.end = self.size);
        Ok(self.writer.write_all(chunk).await?)
    }

    /// In memory, and not unpacked. A form sends an empty file with no name where none was chosen.
    pub async fn into_files(self) -> Result<Vec<File>> {
        let (_, parts) = self.finish().await?;
        let read = |(path, mut section): (String, Section)| {
            let mut bytes = Vec::with_capacity(section.size() as usize);
            section.read_to_end(&mut bytes).map(|_| File { path, bytes: bytes.into() })
        };
        Ok(crate::blocking(move || {
            parts.into_iter().filter(|(path, _)| !path.is_empty()).map(read).collect::<io::Result<_>>()
        })
        .await??)
    }

    /// The spool, which can be appended to, and its files.
    pub(super) async fn finish(mut self) -> Result<(Arc<fs::File>, Vec<(String, Section)>)> {
        self.writer.flush().await?;
        let file = Arc::new(self.writer.into_inner().into_std().await);
        Ok((file.clone(), self.parts.into_iter().map(|(path, range)| (path, Section::new(&file, range))).collect()))
    }
}

/// A part of the spool, read as a file of its own.
#[derive(Clone)]
pub(crate) struct Section {
    file: Arc<fs::File>,
    range: Range<u64>,
    position: u64,
}

impl Section {
    pub(super) fn new(file: &Arc<fs::File>, range: Range<u64>) -> Self {
        Self { file: file.clone(), range, position: 0 }
    }

    pub(super) fn emptied(&self) -> Self {
        Self::new(&self.file, 0..0)
    }

    pub fn size(&self) -> u64 {
        self.range.end - self.range.start
    }
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = self.size().saturating_sub(self.position).min(buffer.len() as u64) as usize;
        let count = self.file.read_at(&mut buffer[..room], self.range.start + self.position.min(self.size()))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Section {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
