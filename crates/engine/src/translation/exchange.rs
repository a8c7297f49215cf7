//! Translations from a model or a file, and what a campaign gives back.

use agent::Fault;
use api::ml2b::StatementOrigin;
use api::translation::{TextFile, TextState, TextTrack, Translated};
use api::{Language, Remark};
use futures::{StreamExt, stream};
use tracks::translation::{Text, files, items};

use super::revising::{Change, Subject};
use crate::{Action, Engine, Error, Report, Result, Viewer, blocking, mtm, silent};

const CALLS_AT_ONCE: usize = 4;
/// Work ends once failures outnumber translations by this many.
const PATIENCE: usize = 8;

/// What is wrong with one text does not stop the others.
fn tally(done: &mut Translated, name: &str, is_back: bool, stored: Result<bool>) -> Result<()> {
    match stored {
        Ok(true) if is_back => done.back_translations += 1,
        Ok(true) => done.translations += 1,
        Ok(false) => done.unchanged += 1,
        Err(Error::Invalid(message) | Error::Conflict(message)) => {
            done.skipped.push(Remark { subject: format!("{name:.80}"), message })
        }
        Err(error) => return Err(error),
    }
    Ok(())
}

impl Engine {
    pub async fn import_texts(
        &self,
        viewer: &Viewer,
        id: i64,
        language: Language,
        TextFile { csv, origin, back }: TextFile,
    ) -> Result<Translated> {
        viewer.require(Action::Administer)?;
        let (campaign, maker) = (self.campaign(viewer, id).await?, origin.trim());
        if !(1..=100).contains(&maker.chars().count()) || maker.contains(char::is_control) {
            return Err(Error::invalid("say who or what made these texts, in up to 100 characters"));
        }
        let (texts, mut done) = (self.texts(viewer, &campaign, language).await?, Translated::default());
        let described = StatementOrigin::Imported.describe(Some(maker));
        for (name, fields) in files::read_texts(&csv, texts.fields).map_err(Error::Invalid)? {
            let stored = match texts.named(&name).map(|text| Subject { campaign: &campaign, texts: &texts, text }) {
                None => Err(Error::invalid("the suite has no such text in English")),
                Some(Subject { text, .. }) if back && text.history.is_empty() => {
                    Err(Error::invalid("it has no translation yet"))
                }
                Some(Subject { text, .. }) if back && text.back.as_ref().is_some_and(|own| own.texts == fields) => {
                    Ok(false)
                }
                Some(Subject { text, .. })
                    if back && text.stale_backs.iter().any(|own| own.texts == fields && own.origin == described) =>
                {
                    Err(Error::invalid(
                        "this back-translation was of an earlier revision; if it is made anew, give it another origin",
                    ))
                }
                Some(subject) if back => self.note_back(subject, described.clone(), &fields).await.map(|()| true),
                Some(subject) => {
                    self.revise_text(subject, Change { texts: fields, maker: Some(maker.into()), ..Change::default() })
                        .await
                }
            };
            tally(&mut done, &name, back, stored)?;
        }
        if done.translations > 0 && campaign.track == TextTrack::Ml2b {
            self.queue_baselines(&campaign.suite).await?;
        }
        Ok(done)
    }

    /// Has the host's model supply each missing translation, and then each missing back-translation.
    pub async fn translate(&self, viewer: &Viewer, id: i64, report: &Report) -> Result<Translated> {
        viewer.require(Action::Administer)?;
        let advice =
            "the site has no translator; start it with --translator-url and --translator-model, or import a file";
        let (campaign, translator) =
            (self.campaign(viewer, id).await?, self.config.translator.as_ref().ok_or(Error::invalid(advice))?);
        let _alone = self
            .translation
            .translating
            .try_lock()
            .map_err(|_| Error::Conflict("the translator is still at work".into()))?;
        let (mut done, maker) = (Translated::default(), translator.name());
        'all: for (language, is_back) in
            Vec::from_iter(campaign.rules.languages.iter().flat_map(|&own| [(own, false), (own, true)]))
        {
            let texts = self.texts(viewer, &campaign, language).await?;
            let (from, to) = if is_back { (language, Language::En) } else { (Language::En, language) };
            let input = |text: &Text| match text.history.last() {
                Some(last) => (is_back && text.back.is_none()).then(|| last.texts.clone()),
                None => (!is_back).then(|| [&text.source[..], std::slice::from_ref(&text.title)].concat()),
            };
            let calls = Vec::from_iter(texts.all.iter().filter_map(|text| Some((text, input(text)?))).map(
                |(text, fields)| async move {
                    (
                        text,
                        futures::future::try_join_all(fields.iter().map(|field| translator.translate(field, from, to)))
                            .await,
                    )
                },
            ));
            let mut calls = stream::iter(calls).buffer_unordered(CALLS_AT_ONCE);
            while let Some((text, translated)) = calls.next().await {
                let (subject, origin) =
                    (Subject { campaign: &campaign, texts: &texts, text }, StatementOrigin::MachineTranslated);
                let is_fatal = matches!(translated, Err(Fault::Fatal(_)));
                let stored = match translated {
                    Err(fault) => Err(Error::invalid(fault)),
                    Ok(fields) if is_back => {
                        self.note_back(subject, origin.describe(Some(maker)), &fields).await.map(|()| true)
                    }
                    Ok(mut texts) => {
                        let title =
                            texts.pop().map(|title| format!("{:.200}", title.lines().next().unwrap_or_default()));
                        self.revise_text(
                            subject,
                            Change { texts, title, origin, maker: Some(maker.into()), accepted_by: None },
                        )
                        .await
                    }
                };
                tally(&mut done, &format!("{} in {}", text.name, language.name()), is_back, stored)?;
                report(&format!("Translated {}, and {} back", done.translations, done.back_translations));
                if is_fatal || done.skipped.len() >= done.translations + done.back_translations + PATIENCE {
                    break 'all;
                }
            }
        }
        if done.translations > 0 {
            self.queue_baselines(&campaign.suite).await?;
        }
        match done.skipped.last() {
            Some(last) if done.translations + done.back_translations == 0 => {
                Err(Error::invalid(format!("nothing was translated: {}", last.message)))
            }
            _ => Ok(done),
        }
    }

    /// It goes on if the caller stops waiting.
    pub async fn translate_unattended(&self, viewer: &Viewer, id: i64) -> Result<Translated> {
        let (engine, viewer) = (self.clone(), viewer.clone());
        tokio::spawn(async move { engine.translate(&viewer, id, &silent()).await })
            .await
            .map_err(anyhow::Error::from)?
    }

    /// `file` is `ratings.csv`, `ratings.jsonl`, or a language's name and `.csv`.
    pub async fn export_campaign(&self, viewer: &Viewer, id: i64, file: &str) -> Result<Vec<u8>> {
        viewer.require(Action::Administer)?;
        let (campaign, mut all) = (self.campaign(viewer, id).await?, Vec::new());
        match file.rsplit_once('.').map(|(stem, ending)| (stem, stem.parse(), ending)) {
            Some((_, Ok(language), "csv")) if campaign.track == TextTrack::Ml2b => {
                self.statements_csv(viewer, &campaign.suite, language).await
            }
            Some((_, Ok(language), "csv")) => Ok(self.texts(viewer, &campaign, language).await?.to_csv()),
            Some(("ratings", _, ending @ ("csv" | "jsonl"))) => {
                for &language in &campaign.rules.languages {
                    all.push(self.texts(viewer, &campaign, language).await?);
                }
                let ratings = Vec::from_iter(
                    all.iter().flat_map(|texts| texts.exported(campaign.post(texts.language).map(|_| viewer.name()))),
                );
                let lines =
                    || String::from_iter(ratings.iter().map(|own| format!("{}\n", serde_json::json!(own)))).into();
                Ok(if ending == "csv" { files::ratings_csv(&ratings) } else { lines() })
            }
            _ => Err(Error::not_found(format!(
                "file {file:?}; ask for ratings.csv, ratings.jsonl, or one such as Chinese.csv"
            ))),
        }
    }

    /// An MTM suite's prompts cannot change once they are answered, so its corrections make a new suite.
    pub async fn publish_corrections(&self, viewer: &Viewer, id: i64, name: &str) -> Result<api::mtm::BankSummary> {
        viewer.require(Action::Administer)?;
        crate::check_suite_name(name)?;
        let campaign = self.campaign(viewer, id).await?;
        if campaign.track != TextTrack::Mtm {
            return Err(Error::invalid("an ML2B statement's corrections take effect at once, and need no new suite"));
        } else if self.mtm_suite_names().await?.iter().any(|own| own == name) {
            return Err(Error::Conflict(format!("there is a suite {name} already; choose a new name")));
        }
        let suite = self.mtm_suite(Some(&campaign.suite)).await?;
        let mut bank = suite.scorer.bank.clone();
        for &language in &campaign.rules.languages {
            let texts = self.texts(viewer, &campaign, language).await?;
            let revised = || texts.all.iter().filter(|text| text.revision() > 1);
            if let Some(open) = revised().find(|text| texts.state(text) != TextState::Approved) {
                return Err(Error::Conflict(format!(
                    "the correction of {} in {} is not approved yet",
                    open.name,
                    language.name()
                )));
            }
            let corrected = revised().filter_map(|text| Some((text.name.clone(), text.history.last()?.texts.clone())));
            items::correct(&mut bank, language, &corrected.collect()).map_err(Error::Invalid)?;
        }
        Ok(self.store_bank(name, blocking(move || mtm::checked(bank)).await??, Some(suite.labels)).await?.summary())
    }
}
