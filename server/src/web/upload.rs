//! Reads an upload's form, for the page and the JSON API alike.

use api::{Destination, MAX_UPLOAD_BYTES};
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, Multipart};
use axum::http::StatusCode;
use engine::Action;
use engine::uploads::{File, MAX_FILES};

use super::error::Refusal;
use super::{Result, Visitor};

pub const LIMIT: DefaultBodyLimit = DefaultBodyLimit::max(MAX_UPLOAD_BYTES);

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

pub async fn read(visitor: &Visitor, mut form: Multipart) -> Result<(Destination, Vec<File>)> {
    // Before the body, so that strangers cannot fill the server's memory.
    visitor.viewer.require(Action::Participate)?;
    let (mut to, mut files) = (Destination::default(), Vec::new());
    while let Some(field) = form.next_field().await.map_err(unreadable)?.filter(|_| files.len() <= MAX_FILES) {
        let name = field.name().unwrap_or_default().to_owned();
        if name == "file" {
            files.push(File {
                path: field.file_name().unwrap_or("solution.py").into(),
                bytes: field.bytes().await.map_err(unreadable)?,
            });
            continue;
        }
        let value = Some(field.text().await.map_err(unreadable)?).filter(|value| !value.is_empty());
        match name.as_str() {
            "suite" => to.suite = value.unwrap_or_default(),
            "system" => to.system = value.unwrap_or_default(),
            "task" => to.task = value,
            "language" => to.language = value,
            _ => {
                return Err(engine::Error::invalid(format!(
                    "unknown field {name:?}; send suite, system, task, language and file"
                ))
                .into());
            }
        }
    }
    if files.len() > MAX_FILES {
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("an upload may hold {MAX_FILES} files")));
    }
    Ok((to, files))
}
