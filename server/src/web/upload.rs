//! Reads an upload's form, for the page and the JSON API alike.

use api::mtm::BankOptions;
use api::translation::TextFile;
use api::{Destination, Language, MAX_UPLOAD_BYTES};
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, FromRequestParts, Multipart};
use axum::http::StatusCode;
use axum::http::request::Parts;
use bytes::Bytes;
use engine::uploads::{File, Upload};
use engine::{Action, Error, Viewer};

use super::error::Refusal;
use super::{Result, Visitor};

pub const LIMIT: DefaultBodyLimit = DefaultBodyLimit::max(MAX_UPLOAD_BYTES);

const MAX_FIELD_BYTES: usize = 1024;

/// Refuses anyone else before a large body is read.
pub struct Host;

impl FromRequestParts<()> for Host {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, (): &()) -> Result<Self> {
        let viewer = parts.extensions.get::<Visitor>().map_or(&Viewer::Reader, |visitor| &visitor.viewer);
        Ok(viewer.require(Action::Administer).map(|()| Self)?)
    }
}

fn unreadable(error: MultipartError) -> Refusal {
    match error.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::new(status, format!("an upload may have {} MiB", MAX_UPLOAD_BYTES >> 20))
        }
        _ => Refusal::new(
            StatusCode::BAD_REQUEST,
            format!("the upload is cut short or malformed: {}", error.body_text()),
        ),
    }
}

pub async fn solutions(visitor: &Visitor, form: Multipart) -> Result<(Destination, Upload)> {
    let ([suite, system, task, language], upload) =
        read(visitor, form, ["suite", "system", "task", "language"]).await?;
    Ok((Destination { suite: suite.unwrap_or_default(), system: system.unwrap_or_default(), task, language }, upload))
}

/// The suite, the system and the file.
pub async fn responses(visitor: &Visitor, form: Multipart) -> Result<(String, String, Bytes)> {
    let ([suite, system], upload) = read(visitor, form, ["suite", "system"]).await?;
    let [file] = upload
        .into_files()
        .await?
        .try_into()
        .map_err(|_| Error::invalid("send one file of responses, in the field \"file\""))?;
    Ok((suite.unwrap_or_default(), system.unwrap_or_default(), file.bytes))
}

pub async fn bank(visitor: &Visitor, form: Multipart) -> Result<(BankOptions, Vec<File>)> {
    visitor.viewer.require(Action::Administer)?;
    let ([suite, labels], upload) = read(visitor, form, ["suite", "labels"]).await?;
    let labels = labels
        .map(|labels| labels.parse())
        .transpose()
        .map_err(|_| Error::invalid("labels must be public or sealed"))?;
    Ok((BankOptions { suite: suite.unwrap_or_default(), labels }, upload.into_files().await?))
}

/// The study's name, and its files.
pub async fn study(visitor: &Visitor, form: Multipart) -> Result<(String, Vec<File>)> {
    visitor.viewer.require(Action::Administer)?;
    let ([suite], upload) = read(visitor, form, ["suite"]).await?;
    Ok((suite.unwrap_or_default(), upload.into_files().await?))
}

pub async fn texts(visitor: &Visitor, form: Multipart) -> Result<(Language, TextFile)> {
    visitor.viewer.require(Action::Administer)?;
    let ([language, origin, back], upload) = read(visitor, form, ["language", "origin", "back"]).await?;
    let [file] = upload.into_files().await?.try_into().map_err(|_| Error::invalid("choose one file"))?;
    let csv = table::Table::read(&file.bytes[..]).map_err(Error::invalid)?.to_text();
    let file = TextFile { csv, origin: origin.unwrap_or_default(), back: back.is_some() };
    Ok((language.unwrap_or_default().parse().map_err(Error::invalid)?, file))
}

async fn read<const N: usize>(
    visitor: &Visitor,
    mut form: Multipart,
    names: [&str; N],
) -> Result<([Option<String>; N], Upload)> {
    // Before the body, so that strangers cannot fill the server's disk.
    visitor.viewer.require(Action::Participate)?;
    let (mut values, mut upload) = ([const { None }; N], visitor.engine.new_upload()?);
    while let Some(mut field) = form.next_field().await.map_err(unreadable)? {
        let name = field.name().unwrap_or_default().to_owned();
        if name == "file" {
            let path = field
                .file_name()
                .ok_or(Error::invalid("the field \"file\" must be a file; with curl, write file=@solution.py"))?;
            upload.begin_file(path.into())?;
            while let Some(chunk) = field.chunk().await.map_err(unreadable)? {
                upload.write(&chunk).await?;
            }
            continue;
        }
        let mut text = Vec::new();
        while let Some(chunk) = field.chunk().await.map_err(unreadable)? {
            text.extend(chunk);
            if text.len() > MAX_FIELD_BYTES {
                return Err(Error::invalid(format!("the field {name:.40?} is too long")).into());
            }
        }
        let unknown = || Error::invalid(format!("unknown field {name:?}; send {} and file", names.join(", ")));
        values[names.iter().position(|known| *known == name).ok_or_else(unknown)?] =
            Some(String::from_utf8_lossy(&text).into_owned()).filter(|value| !value.is_empty());
    }
    Ok((values, upload))
}
