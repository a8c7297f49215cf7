//! Reads an upload's form, for the page and the JSON API alike.

use api::{Destination, MAX_UPLOAD_BYTES};
use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, Multipart};
use axum::http::StatusCode;
use engine::uploads::Upload;
use engine::{Action, Error};

use super::error::Refusal;
use super::{Result, Visitor};

pub const LIMIT: DefaultBodyLimit = DefaultBodyLimit::max(MAX_UPLOAD_BYTES);

const MAX_FIELD_BYTES: usize = 1024;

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

pub async fn read(visitor: &Visitor, mut form: Multipart) -> Result<(Destination, Upload)> {
    // Before the body, so that strangers cannot fill the server's disk.
    visitor.viewer.require(Action::Participate)?;
    let (mut to, mut upload) = (Destination::default(), visitor.engine.new_upload()?);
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
        let value = Some(String::from_utf8_lossy(&text).into_owned()).filter(|value| !value.is_empty());
        match name.as_str() {
            "suite" => to.suite = value.unwrap_or_default(),
            "system" => to.system = value.unwrap_or_default(),
            "task" => to.task = value,
            "language" => to.language = value,
            _ => {
                return Err(Error::invalid(format!(
                    "unknown field {name:?}; send suite, system, task, language and file"
                ))
                .into());
            }
        }
    }
    Ok((to, upload))
}
