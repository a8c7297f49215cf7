use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use crate::{ID_FIELDS, Row, TEXT_FIELDS};

pub fn is_json(bytes: &[u8]) -> bool {
    let mut marks = bytes.iter().filter(|byte| byte.is_ascii_graphic());
    matches!((marks.next(), marks.next()), (Some(b'{'), _) | (Some(b'['), Some(b'{' | b']')))
}

pub fn read(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let (mut text, mut rows) = (String::new(), Vec::new());
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    decoder.read_to_string(&mut text).map_err(|_| "the file is not UTF-8 text")?;
    for value in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let value = value.map_err(|error| format!("the file is not valid JSON Lines: {error}"))?;
        for record in value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
            rows.push(row(record).map_err(|reason| format!("record {} {reason}", rows.len() + 1))?);
        }
    }
    Ok(rows)
}

fn row(record: &Value) -> Result<Row, String> {
    let field = |names: [&str; 3]| {
        let named = |name| record.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        names.into_iter().find_map(named).map(|(_, value)| value).ok_or_else(|| format!("has no {:?}", names[0]))
    };
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let text = match field(TEXT_FIELDS) {
        Err(_) if !record["error"].is_null() => None,
        Err(_) if record["body"].is_object() => return Err("is a batch's request; send the batch's output file".into()),
        Err(reason) => return Err(reason),
        Ok(Value::Null) => None,
        Ok(reply) if reply["status_code"].is_number() => batch_reply(reply),
        Ok(Value::Array(_) | Value::Object(_)) => return Err("has a response that is not text".into()),
        Ok(text) => Some(plain(text)),
    };
    Ok(Row::new(&plain(field(ID_FIELDS)?), text.as_deref()))
}

/// From the Chat Completions, Completions or Responses API.
fn batch_reply(reply: &Value) -> Option<String> {
    let (body, choice) = (&reply["body"], &reply["body"]["choices"][0]);
    if reply["status_code"] != 200 || !body["error"].is_null() || choice["finish_reason"] == "content_filter" {
        return None;
    }
    let messages = body["output"].as_array().into_iter().flatten().filter(|item| item["type"] == "message");
    let parts = messages.chain([&choice["message"]]).filter_map(|message| message["content"].as_array()).flatten();
    let texts = parts.map(|part| &part["text"]).chain([&choice["message"]["content"], &choice["text"]]);
    Some(texts.filter_map(Value::as_str).collect())
}
