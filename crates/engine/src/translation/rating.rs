//! An annotator's queue, and the saving of their work. Neither shows them another's rating.

use std::collections::HashMap;

use api::Language;
use api::translation::{Assignment, Batch, Campaign, TextTrack, Work};
use tracks::translation::{Texts, Ticket};

use crate::db::{now, reserve_ids, revise_suite};
use crate::{Action, Engine, Error, Result, Viewer};

/// Enough to work on through a long gap in the connection.
const BATCH: usize = 20;

/// One annotator at one language of a campaign.
struct Desk {
    campaign: Campaign,
    texts: Texts,
    user: i64,
    secret: [u8; 32],
}

impl Desk {
    fn hash(&self, subject: &str) -> blake3::Hash {
        blake3::keyed_hash(
            &self.secret,
            format!("{} {} {} {subject}", self.user, self.campaign.id, self.texts.language.code()).as_bytes(),
        )
    }

    fn name(&self, Ticket { text, revision, is_check }: Ticket) -> String {
        format!("{:.32}", self.hash(&format!("{} {revision} {is_check} {}", text.stamp, text.name)).to_hex())
    }
}

impl Engine {
    /// Fails unless the caller annotates that language.
    pub async fn annotated_campaign(&self, viewer: &Viewer, id: i64, language: Language) -> Result<Campaign> {
        viewer.account()?;
        let campaign = self.campaign(viewer, id).await?;
        campaign
            .post(language)
            .ok_or(Error::Forbidden("this is for the annotators of that language; the host invites them"))?;
        Ok(campaign)
    }

    async fn desk(&self, viewer: &Viewer, campaign: i64, language: Language) -> Result<Desk> {
        let (user, campaign) = (viewer.account()?.id, self.annotated_campaign(viewer, campaign, language).await?);
        let secret = *self.translation.secret.get_or_try_init(|| self.secret("ticket_key")).await?;
        Ok(Desk { texts: self.texts(viewer, &campaign, language).await?, campaign, user, secret })
    }

    pub async fn assignments(&self, viewer: &Viewer, campaign: i64, language: Language) -> Result<Batch> {
        let desk = self.desk(viewer, campaign, language).await?;
        let (Desk { campaign, texts, .. }, rater) = (&desk, viewer.name());
        let suspects = self.suspects(viewer, campaign).await?.remove(&language).unwrap_or_default();
        let luck = |name: &str| desk.hash(name).as_bytes().first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        let queue = texts.queue(rater, &suspects, now(), luck);
        let mut columns = if campaign.track == TextTrack::Ml2b {
            self.column_names(viewer, &campaign.suite).await?
        } else {
            HashMap::new()
        };
        let assignment = |&ticket: &Ticket| {
            let (text, mut columns) = (ticket.text, columns.remove(&ticket.text.name).unwrap_or_default());
            columns.retain(|column| text.source.iter().any(|field| field.contains(column)));
            Some(Assignment {
                ticket: desk.name(ticket),
                title: text.title.clone(),
                origin: text.history.iter().find(|own| own.revision == ticket.revision)?.origin.clone(),
                fields: texts.fields(text, &texts.shown(ticket)?),
                columns,
                back: text
                    .back
                    .as_ref()
                    .filter(|_| ticket.revision == text.revision())
                    .map(|back| back.against(&text.source)),
                draft: ticket.work(rater).cloned(),
            })
        };
        Ok(Batch {
            assignments: queue.iter().take(BATCH).filter_map(assignment).collect(),
            glossary: texts.rules.glossary.iter().filter(|term| term.language == language).cloned().collect(),
            done: texts
                .all
                .iter()
                .flat_map(|text| &text.ratings)
                .filter(|own| own.rater == rater && own.work.is_final)
                .count(),
            waiting: queue.len(),
        })
    }

    /// Safe to repeat. A rating that arrives after a correction is kept, on the revision that it is of.
    pub async fn save_work(
        &self,
        viewer: &Viewer,
        campaign: i64,
        language: Language,
        name: &str,
        mut work: Work,
    ) -> Result<()> {
        let desk = self.desk(viewer, campaign, language).await?;
        let (Desk { campaign, texts, .. }, rater) = (&desk, viewer.name());
        let found = texts
            .tickets()
            .find(|&ticket| desk.name(ticket) == name)
            .and_then(|ticket| Some((ticket, texts.shown(ticket)?)));
        let (ticket, shown) =
            found.ok_or(Error::Conflict("this text's source has changed, or it is no longer yours to rate".into()))?;
        let (text, before) = (ticket.text, ticket.work(rater));
        proofread::check_rating(&mut work.rating, &texts.fields(text, &shown), work.is_final)
            .map_err(Error::Invalid)?;
        if before.is_some_and(|before| (before.is_final, before.updated) >= (work.is_final, work.updated)) {
            return Ok(());
        }
        let (is_amended, is_current) =
            (before.is_some_and(|before| before.is_final), ticket.revision == text.revision());
        // Others' ratings are kept from an adjudicator for as long as they have a draft.
        let may_have_seen_others = viewer.may(Action::Adjudicate { appointed: campaign.appoints(language) })
            && (texts.is_rated(text) || !is_current)
            && (is_amended || before.is_none());
        if !ticket.is_check && (may_have_seen_others || (is_amended && (text.kept.is_some() || !is_current))) {
            return Err(Error::Conflict("the ratings of this text are in, and have gone to adjudication".into()));
        }
        let mut transaction = self.db.begin().await?;
        if work.is_final {
            revise_suite(&mut transaction, campaign.id).await?;
        }
        let turn = reserve_ids(&mut transaction, "ratings", 1).await?;
        sqlx::query(
            "INSERT INTO ratings (ticket, campaign_id, language, name, stamp, revision, is_check, user_id, is_final, updated, turn, saved_at, rating)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
             ON CONFLICT (ticket) DO UPDATE SET is_final = $9, updated = $10, turn = $11, saved_at = $12, rating = $13
             WHERE (ratings.is_final, ratings.updated) < ($9, $10)",
        )
        .bind(name)
        .bind(campaign.id)
        .bind(language.code())
        .bind(&text.name)
        .bind(text.stamp)
        .bind(ticket.revision)
        .bind(i64::from(ticket.is_check))
        .bind(desk.user)
        .bind(i64::from(work.is_final))
        .bind(work.updated)
        .bind(turn)
        .bind(now())
        .bind(serde_json::to_string(&work.rating)?)
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }
}
