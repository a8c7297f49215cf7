//! One text with its history, and an adjudicator's decision on it.

use api::Language;
use api::ml2b::StatementOrigin;
use api::translation::{Decision, GivenRating, TextPage};
use proofread::tidy;
use tracks::translation::{Text, Texts};

use super::revising::{Change, Subject, overtaken};
use crate::{Action, Engine, Error, Result, Viewer};

fn find<'a>(texts: &'a Texts, name: &str) -> Result<&'a Text> {
    texts.named(name).ok_or_else(|| Error::not_found(format!("text {name:?} in this campaign")))
}

impl Engine {
    pub async fn text(&self, viewer: &Viewer, campaign: i64, language: Language, name: &str) -> Result<TextPage> {
        viewer.require(Action::Participate)?;
        let campaign = self.campaign(viewer, campaign).await?;
        let texts = self.texts(viewer, &campaign, language).await?;
        let text = find(&texts, name)?;
        let awaits_yours = text.draft_by(viewer.name()).is_some();
        let may_decide = viewer.may(Action::Adjudicate { appointed: campaign.appoints(language) })
            && texts.is_rated(text)
            && !awaits_yours;
        let given = text.given().filter(|_| may_decide);
        let own = text.history.last().map_or(vec![String::new(); text.source.len()], |last| last.texts.clone());
        Ok(TextPage {
            language,
            summary: texts.summary(text),
            fields: texts.fields(text, &own),
            back: text.back.as_ref().map(|back| back.against(&text.source)),
            history: text.history.clone(),
            ratings: given
                .map(|own| GivenRating {
                    rater: own.rater.clone(),
                    revision: own.revision,
                    rating: own.work.rating.clone(),
                })
                .collect(),
            turn: text.turn(),
            may_decide,
            awaits_yours,
            kept_by: text.kept.as_ref().map(|(name, _)| name.clone()),
        })
    }

    /// A correction becomes a new revision, which others than its author then rate.
    pub async fn decide(&self, viewer: &Viewer, id: i64, language: Language, decision: Decision) -> Result<TextPage> {
        let campaign = self.campaign(viewer, id).await?;
        viewer.require(Action::Adjudicate { appointed: campaign.appoints(language) })?;
        let texts = self.texts(viewer, &campaign, language).await?;
        let (text, name) = (find(&texts, &decision.text)?, viewer.name());
        if (decision.revision, decision.turn) != (text.revision(), text.turn()) {
            return Err(overtaken());
        } else if !texts.is_rated(text) || text.draft_by(name).is_some() {
            return Err(Error::Conflict("this text is still being rated".into()));
        }
        let mut proposals =
            text.current().filter_map(|own| Some((own.rater.as_str(), own.work.rating.correction.clone()?)));
        let correction = match (decision.accept, decision.texts) {
            (Some(_), Some(_)) => return Err(Error::invalid("accept a correction or give your own, not both")),
            (Some(rater), _) => Some(
                proposals
                    .find(|(own, _)| *own == rater)
                    .ok_or_else(|| Error::not_found(format!("correction by {rater:?}")))?,
            ),
            (_, Some(own)) => {
                let own = Vec::from_iter(own.iter().map(|text| tidy(text)));
                Some(proposals.find(|(rater, texts)| *texts == own && *rater != name).unwrap_or((name, own)))
            }
            _ => None,
        };
        let subject = Subject { campaign: &campaign, texts: &texts, text };
        match correction {
            Some((author, texts)) => {
                let (maker, accepted_by) = (Some(author.into()), Some(name.into()));
                let change = Change { texts, title: None, origin: StatementOrigin::Corrected, maker, accepted_by };
                self.revise_text(subject, change)
                    .await?
                    .then_some(())
                    .ok_or(Error::invalid("that is the text as it is; change it, or keep it"))?;
            }
            None if text.author().is_some_and(|author| author == name) => {
                return Err(Error::Forbidden("nobody approves their own edit"));
            }
            None => self.note(subject, "kept_by", name, Some(text.turn())).await?,
        }
        self.text(viewer, id, language, &decision.text).await
    }
}
