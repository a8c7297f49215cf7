//! Stores a text's next revision, or a note on its current one.

use api::ml2b::{Statement, StatementOrigin};
use api::translation::{Campaign, Revision, TextTrack};
use proofread::{MAX_FIELD_BYTES, tidy};
use sqlx::AssertSqlSafe;
use tracks::translation::back::Back;
use tracks::translation::{Text, Texts};

use crate::db::{now, revise_suite};
use crate::{Engine, Error, Result, ml2b};

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub campaign: &'a Campaign,
    pub texts: &'a Texts,
    pub text: &'a Text,
}

#[derive(Default)]
pub(super) struct Change {
    pub texts: Vec<String>,
    pub title: Option<String>,
    pub origin: StatementOrigin,
    pub maker: Option<String>,
    pub accepted_by: Option<String>,
}

pub(super) fn overtaken() -> Error {
    Error::Conflict("this text has just changed or been rated; look at it again".into())
}

impl Subject<'_> {
    fn checked(&self, texts: &[String]) -> Result<Vec<String>> {
        let (texts, fields) = (Vec::from_iter(texts.iter().map(|text| tidy(text))), self.texts.fields);
        if texts.len() != fields.len() || texts.iter().any(|text| text.len() > MAX_FIELD_BYTES) {
            return Err(Error::invalid(format!(
                "give a text of up to {} KiB for each of: {}",
                MAX_FIELD_BYTES >> 10,
                fields.join(", ")
            )));
        }
        let is_needed = |name: &str| !["domain", "data_card"].contains(&name);
        match fields.iter().zip(&texts).find(|(name, text)| text.is_empty() && is_needed(name)) {
            Some((name, _)) => Err(Error::invalid(format!("the {name} is empty"))),
            None => Ok(texts),
        }
    }
}

impl Engine {
    /// False if it changes nothing.
    pub(super) async fn revise_text(&self, subject: Subject<'_>, change: Change) -> Result<bool> {
        let (Subject { campaign, text, .. }, language) = (subject, subject.texts.language);
        let (texts, Change { title, origin, maker, accepted_by, .. }) = (subject.checked(&change.texts)?, change);
        let described = origin.describe(maker.as_deref());
        let last_alike = text.history.iter().rfind(|own| own.origin == described && accepted_by.is_none());
        if text.history.last().into_iter().chain(last_alike).any(|own| own.texts == texts) {
            return Ok(false);
        }
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, campaign.id).await?;
        let is_stored = if let (TextTrack::Ml2b, [domain, description, data_card]) = (campaign.track, &texts[..]) {
            let [domain, description, data_card] = [domain, description, data_card].map(Clone::clone);
            let (title, revision) = (title.unwrap_or(text.title.clone()), text.revision());
            let statement = Statement {
                language,
                title,
                domain,
                description,
                data_card,
                origin,
                maker,
                revision,
                validated: false,
            };
            ml2b::revise_named(&mut transaction, campaign.id, &text.name, &statement, accepted_by.as_deref())
                .await?
                .is_some()
        } else {
            let author = maker.filter(|_| origin == StatementOrigin::Corrected);
            let record =
                Revision { revision: text.revision() + 1, origin: described, author, accepted_by, time: now(), texts };
            let insert =
                sqlx::query("INSERT INTO item_revisions VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING");
            let insert =
                insert.bind(campaign.id).bind(language.code()).bind(&text.name).bind(text.stamp).bind(record.revision);
            insert.bind(serde_json::to_string(&record)?).execute(&mut *transaction).await?.rows_affected() == 1
        };
        is_stored.then_some(()).ok_or_else(overtaken)?;
        transaction.commit().await?;
        Ok(true)
    }

    pub(super) async fn note_back(&self, subject: Subject<'_>, origin: String, texts: &[String]) -> Result<()> {
        let back = Back::new(origin, subject.checked(texts)?, &subject.text.source);
        self.note(subject, "back", &serde_json::to_string(&back)?, None).await
    }

    /// Sets that column, and the turn if it is given.
    pub(super) async fn note(
        &self,
        Subject { campaign, texts, text }: Subject<'_>,
        column: &'static str,
        value: &str,
        turn: Option<i64>,
    ) -> Result<()> {
        let mut transaction = self.db.begin().await?;
        if turn.is_some() {
            revise_suite(&mut transaction, campaign.id).await?;
        }
        let store = sqlx::query(AssertSqlSafe(format!(
            "INSERT INTO text_notes (campaign_id, language, name, stamp, revision, {column}, kept_turn) VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (campaign_id, language, name, stamp, revision)
             DO UPDATE SET {column} = $6, kept_turn = COALESCE($7, text_notes.kept_turn)"
        )));
        let store =
            store.bind(campaign.id).bind(texts.language.code()).bind(&text.name).bind(text.stamp).bind(text.revision());
        store.bind(value).bind(turn).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}
