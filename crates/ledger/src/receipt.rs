//! A receipt is a c2sp.org/tlog-proof of one entry. Its extra data has that entry's leaf and statement, and also
//! its idea, close and outcomes, each proved against the same checkpoint.

use api::log::{Event, Statement};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use tlog_tiles::{Hash, check_record, record_hash};

use crate::{as_written, checkpoint, leaf};

const HEADER: &str = "c2sp.org/tlog-proof@v1";

#[derive(Serialize, Deserialize)]
pub struct Included {
    pub index: u64,
    pub leaf: String,
    pub statement: String,
    pub proof: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Proven {
    pub entry: u64,
    pub statement: Statement,
    /// Null unless it is a forecast with an outcome.
    pub precedes_outcome: Option<bool>,
    pub findings: Vec<String>,
}

/// The first entry is the one that it is for.
pub fn receipt(entries: &[Included], checkpoint: &str) -> String {
    let extra = BASE64_STANDARD.encode(serde_json::to_vec(entries).expect("plain data"));
    let proof: String = entries[0].proof.iter().map(|hash| format!("{hash}\n")).collect();
    format!("{HEADER}\nextra {extra}\nindex {}\n{proof}\n{checkpoint}", entries[0].index)
}

/// The checkpoint of a receipt, or the text itself if it is none.
pub(crate) fn checkpoint_in(text: &str) -> &str {
    text.strip_prefix(HEADER).and_then(|rest| rest.split_once("\n\n")).map_or(text, |(_, checkpoint)| checkpoint)
}

pub fn verify_receipt(key: &str, text: &str) -> Result<Proven, String> {
    let text = as_written(text);
    let rest = text.strip_prefix(HEADER).ok_or(format!("this is not a receipt, which begins with {HEADER}"))?;
    let extra = rest.strip_prefix("\nextra ").and_then(|rest| BASE64_STANDARD.decode(rest.lines().next()?).ok());
    let entries: Option<Vec<Included>> = extra.and_then(|json| serde_json::from_slice(&json).ok());
    // Written out again, so that no byte goes unchecked.
    let entries = entries.filter(|entries| !entries.is_empty() && receipt(entries, checkpoint_in(&text)) == text);
    let entries = entries.ok_or("the receipt has been changed or cut short")?;
    let (size, root) = checkpoint::verify(key, checkpoint_in(&text))?;
    let open = |Included { index, leaf, statement, proof }: &Included| {
        let proof: Result<Vec<_>, _> = proof.iter().map(|hash| Hash::parse_hash(hash)).collect();
        let included = proof.and_then(|proof| check_record(&proof, size, root, *index, record_hash(leaf.as_bytes())));
        included.map_err(|_| format!("entry {index} is not in the log that the checkpoint signs"))?;
        Ok((*index, leaf::open(*index, leaf, statement)?))
    };
    let mut opened = entries.iter().map(open).collect::<Result<Vec<_>, String>>()?;
    let (entry, statement) = opened[0].clone();
    if opened.iter().any(|(_, other)| other.idea != statement.idea) {
        return Err("the receipt mixes entries of different ideas".into());
    }
    opened.sort_by_key(|(index, _)| *index);
    let first =
        |is_kind: fn(&Event) -> bool| opened.iter().find(|(_, own)| is_kind(&own.event)).map(|(index, _)| *index);
    let (close, outcome) =
        (first(|event| matches!(event, Event::Close { .. })), first(|event| matches!(event, Event::Outcome(_))));
    let is_forecast = matches!(statement.event, Event::Forecast { .. });
    if is_forecast && close.into_iter().chain(outcome).any(|index| index < entry) {
        return Err(format!("the forecast, entry {entry}, came after its idea had closed"));
    }
    let mut findings = vec![format!("The key has signed a log of {size} entries, which includes these.")];
    findings.extend(opened.iter().map(|(index, own)| format!("Entry {index}: {}", own.describe())));
    findings.extend(is_forecast.then(|| match (close, outcome) {
        (_, Some(_)) => "The forecast was sealed before the idea closed, and before its outcome.".into(),
        (Some(_), _) => "The forecast was sealed before the idea closed. This receipt has no outcome.".into(),
        _ => "The forecast is sealed. This receipt has no close or outcome.".into(),
    }));
    findings.push("A receipt cannot show a later revision, or a rewrite of the log. An audit against it can.".into());
    Ok(Proven { entry, statement, precedes_outcome: outcome.filter(|_| is_forecast).map(|_| true), findings })
}
