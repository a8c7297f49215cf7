//! What the command line reads from disk or from the web before it calls a site.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use api::{MAX_UPLOAD_BYTES, is_litter};
use engine::Report;
use engine::uploads::{File, is_wanted};
use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;

/// Each file with its path from `root`'s own name on.
fn walk(root: &Path) -> Result<Vec<(String, PathBuf)>> {
    let named = if root.is_dir() { root.canonicalize()? } else { root.to_owned() };
    let name = PathBuf::from(named.file_name().unwrap_or_default());
    let walker = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walker.filter_entry(|entry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path: PathBuf = name.join(entry.path().strip_prefix(root)?).components().collect();
            files.push((path.to_string_lossy().trim_start_matches('.').into(), entry.into_path()));
        }
    }
    Ok(files)
}

/// A file, or the files of a folder. Those of a folder that the site would ignore are sent empty, to be listed.
pub fn read_upload(path: &Path) -> Result<Vec<File>> {
    let mut total = 0;
    let read = |(name, path): (String, PathBuf)| {
        if name.contains('/') && !is_wanted(&name) {
            return Ok(File { path: name, bytes: Default::default() });
        }
        total += fs::metadata(&path)?.len();
        ensure!(total <= MAX_UPLOAD_BYTES as u64, "an upload may have {} MiB", MAX_UPLOAD_BYTES >> 20);
        Ok(File { path: name, bytes: fs::read(&path).with_context(|| path.display().to_string())?.into() })
    };
    walk(path)?.into_iter().map(read).collect()
}

/// Each source is a path or an https address.
pub async fn read_sources(sources: &[String], endings: &[&str], report: &Report) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for source in sources {
        let downloaded = if source.contains("://") { Some(download(source, report).await?) } else { None };
        let path = downloaded.as_ref().map_or(Path::new(source), |file| file.path());
        // With its folder, which tells whose labels the authors' files hold.
        let folder = path
            .canonicalize()
            .ok()
            .filter(|_| downloaded.is_none())
            .and_then(|path| Some(path.parent()?.file_name()?.to_owned()));
        let name = Path::new(&folder.unwrap_or_default()).join(Path::new(source).file_name().unwrap_or_default());
        files.extend(
            read_tables(path, &name.to_string_lossy(), endings).with_context(|| format!("cannot read {source}"))?,
        );
    }
    Ok(files)
}

/// As any editor saves it.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{} is not UTF-8 text", path.display());
    Ok(text.into())
}

/// A file, or those files of a folder or zip that have one of the endings.
fn read_tables(path: &Path, name: &str, endings: &[&str]) -> Result<Vec<File>> {
    let is_table = |name: &str| {
        endings.iter().any(|ending| name.to_lowercase().ends_with(ending)) && !is_litter(name) && !name.contains("/.")
    };
    let (mut files, mut room) = (Vec::new(), MAX_UPLOAD_BYTES as u64);
    let mut add = |path: String, content: &mut dyn Read| {
        let mut bytes = Vec::new();
        let size = content.take(room + 1).read_to_end(&mut bytes).with_context(|| path.clone())?;
        room = room
            .checked_sub(size as u64)
            .with_context(|| format!("an import may have {} MiB", MAX_UPLOAD_BYTES >> 20))?;
        files.push(File { path, bytes: bytes.into() });
        anyhow::Ok(())
    };
    if path.is_dir() {
        walk(path)?
            .into_iter()
            .filter(|(name, _)| is_table(name))
            .try_for_each(|(name, path)| add(name, &mut fs::File::open(path)?))?;
    } else if let Ok(mut archive) = zip::ZipArchive::new(fs::File::open(path)?) {
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            let name = entry.name()?.into_owned();
            if is_table(&name) {
                add(name, &mut entry)?;
            }
        }
    } else {
        add(name.into(), &mut fs::File::open(path)?)?;
    }
    Ok(files)
}

/// As plain CSV, however it was saved.
pub fn read_table(path: &Path) -> Result<String> {
    let table = std::fs::File::open(path).map_err(Into::into).and_then(table::Table::read);
    Ok(table.with_context(|| path.display().to_string())?.to_text())
}

pub fn zip_folder(folder: &Path) -> Result<NamedTempFile> {
    let mut archive = zip::ZipWriter::new(NamedTempFile::new()?);
    for (name, path) in walk(folder)? {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1)).large_file(true))?;
        std::io::copy(&mut fs::File::open(path)?, &mut archive)?;
    }
    Ok(archive.finish()?)
}

pub async fn download(address: &str, report: &Report) -> Result<NamedTempFile> {
    let mut reply = super::remote::client().https_only(true).build()?.get(address).send().await?.error_for_status()?;
    let (mut file, mut size) = (NamedTempFile::new()?, 0);
    while let Some(chunk) = reply.chunk().await? {
        file.write_all(&chunk)?;
        size += chunk.len();
        report(&format!("Downloading: {} MiB", size >> 20));
    }
    Ok(file)
}
