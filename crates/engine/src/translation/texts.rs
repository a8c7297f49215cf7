//! Loads a campaign's texts in one language, with all that has been said of them.

use std::collections::{HashMap, HashSet};

use api::ml2b::StatementOrigin;
use api::translation::{Campaign, Revision, TextState, TextTrack, Work};
use api::{Labels, Language};
use tracks::translation::{Rated, Text, Texts, items};

use crate::db::now;
use crate::{Engine, Error, Result, STARTER, Viewer, ml2b};

#[derive(sqlx::FromRow)]
struct RatingRow {
    name: String,
    stamp: i64,
    rater: String,
    revision: i64,
    is_check: i64,
    is_final: i64,
    updated: i64,
    turn: i64,
    saved_at: i64,
    rating: String,
}

#[derive(sqlx::FromRow)]
struct NoteRow {
    name: String,
    stamp: i64,
    revision: i64,
    back: Option<String>,
    kept_by: Option<String>,
    kept_turn: Option<i64>,
}

impl Engine {
    /// Annotators may also be members who submit, so a sealed bank's gold is left out.
    async fn item_texts(
        &self,
        campaign: &Campaign,
        language: Language,
    ) -> Result<(&'static [&'static str], Vec<Text>)> {
        let suite = self.mtm_suite(Some(&campaign.suite)).await?;
        let (bank, fields) = (&suite.scorer.bank, &items::FIELDS[..if suite.labels == Labels::Sealed { 2 } else { 3 }]);
        let rows = sqlx::query_as(
            "SELECT name, stamp, record FROM item_revisions WHERE campaign_id = $1 AND language = $2 ORDER BY revision",
        );
        let mut later = HashMap::<(String, i64), Vec<Revision>>::new();
        for (name, stamp, record) in
            rows.bind(campaign.id).bind(language.code()).fetch_all(&self.db).await? as Vec<(_, _, String)>
        {
            later.entry((name, stamp)).or_default().push(serde_json::from_str(&record)?);
        }
        let origin = if campaign.suite == STARTER { StatementOrigin::ModelWritten } else { StatementOrigin::Imported }
            .describe(None);
        let own = items::texts(bank, language);
        let text = |(name, source): (&str, [&str; 3])| {
            let [source, texts] = [&source, own.get(name)?]
                .map(|all| Vec::from_iter(all[..fields.len()].iter().map(|&text| text.to_owned())));
            let stamp = i64::from_le_bytes(
                *blake3::hash([&source[..], &texts].concat().join("\0").as_bytes()).as_bytes().first_chunk()?,
            );
            let first =
                Revision { revision: 1, origin: origin.clone(), author: None, accepted_by: None, time: 0, texts };
            let history = [first].into_iter().chain(later.remove(&(name.into(), stamp)).unwrap_or_default()).collect();
            Some(Text::new(name.into(), name.into(), source, stamp, history))
        };
        Ok((fields, items::texts(bank, Language::En).into_iter().filter_map(text).collect()))
    }

    pub(super) async fn texts(&self, viewer: &Viewer, campaign: &Campaign, language: Language) -> Result<Texts> {
        super::check_language(campaign, language)?;
        let (fields, mut all) = match campaign.track {
            TextTrack::Ml2b => (&ml2b::FIELDS[..], self.statement_texts(viewer, campaign.id, language).await?),
            TextTrack::Mtm => self.item_texts(campaign, language).await?,
        };
        let (id, code) = (campaign.id, language.code());
        let ratings = "SELECT r.*, u.name AS rater FROM ratings r JOIN users u ON u.id = r.user_id WHERE campaign_id = $1 AND language = $2 ORDER BY turn";
        let ratings: Vec<RatingRow> = sqlx::query_as(ratings).bind(id).bind(code).fetch_all(&self.db).await?;
        let notes = sqlx::query_as("SELECT * FROM text_notes WHERE campaign_id = $1 AND language = $2");
        let notes: Vec<NoteRow> = notes.bind(id).bind(code).fetch_all(&self.db).await?;
        let posted =
            "SELECT u.name FROM posts p JOIN users u ON u.id = p.user_id WHERE campaign_id = $1 AND language = $2";
        let posted: Vec<String> = sqlx::query_scalar(posted).bind(id).bind(code).fetch_all(&self.db).await?;
        let invited = sqlx::query_scalar(
            "SELECT COUNT(*) FROM links WHERE campaign_id = $1 AND language = $2 AND expires_at > $3",
        );
        let invited: i64 = invited.bind(id).bind(code).bind(now()).fetch_one(&self.db).await?;

        let annotators = posted
            .into_iter()
            .chain(ratings.iter().filter(|row| row.is_final == 1).map(|row| row.rater.clone()))
            .collect();
        let mut by_name: HashMap<_, _> = all.iter_mut().map(|text| ((text.name.clone(), text.stamp), text)).collect();
        for RatingRow { name, stamp, rater, revision, is_check, is_final, updated, turn, saved_at, rating } in ratings {
            let work = Work { rating: serde_json::from_str(&rating)?, is_final: is_final == 1, updated };
            by_name.entry((name, stamp)).and_modify(|text| {
                text.ratings.push(Rated { rater, revision, is_check: is_check == 1, turn, saved_at, work })
            });
        }
        for NoteRow { name, stamp, revision, back, kept_by, kept_turn } in notes {
            let back = back.map(|json| serde_json::from_str(&json)).transpose()?;
            match by_name.get_mut(&(name, stamp)) {
                Some(text) if text.revision() == revision => (text.back, text.kept) = (back, kept_by.zip(kept_turn)),
                Some(text) => text.stale_backs.extend(back),
                None => {}
            }
        }
        Ok(Texts { language, rules: campaign.rules.clone(), fields, all, annotators, invited: invited as usize })
    }

    /// Their names, in those of the languages that the suite's campaign has.
    pub(crate) async fn approved_texts(
        &self,
        suite: i64,
        languages: &[Language],
    ) -> Result<HashSet<(String, Language)>> {
        let (campaign, mut approved) = match self.campaign(&Viewer::Operator, suite).await {
            Err(Error::NotFound(_)) => return Ok(HashSet::new()),
            campaign => (campaign?, HashSet::new()),
        };
        for &language in campaign.rules.languages.iter().filter(|own| languages.contains(own)) {
            let texts = self.texts(&Viewer::Operator, &campaign, language).await?;
            approved.extend(
                texts
                    .all
                    .iter()
                    .filter(|text| texts.state(text) == TextState::Approved)
                    .map(|text| (text.name.clone(), language)),
            );
        }
        Ok(approved)
    }
}
