//! Campaigns, their annotators and their dashboards.

use std::collections::{HashMap, HashSet};

use api::Language;
use api::ml2b::BoardQuery;
use api::translation::{Campaign, CampaignRules, CampaignSettings, Contribution, Dashboard, Post, Progress, TextTrack};
use tracks::translation::{Texts, files, finding, suspects};

use crate::db::{language, revise_suite, user_named};
use crate::{Action, Engine, Error, Result, Viewer};

const MAX_RATINGS: u8 = 10;

pub(crate) fn check_language(campaign: &Campaign, language: Language) -> Result<()> {
    let lacking = || Error::not_found(format!("{} in the campaign on {}", language.name(), campaign.suite));
    campaign.rules.languages.contains(&language).then_some(()).ok_or_else(lacking)
}

fn contribution(texts: &Texts, name: String, post: Post, hidden_tasks: usize) -> Contribution {
    let own = || texts.all.iter().flat_map(|text| &text.ratings).filter(|own| own.rater == name && own.work.is_final);
    let checks = || own().filter(|own| own.is_check);
    let checks_passed = checks().filter(|own| own.work.rating.same_meaning == Some(false)).count();
    Contribution {
        ratings: own().count() - checks().count(),
        checks: checks().count(),
        checks_passed,
        hidden_tasks,
        name,
        post,
    }
}

impl Engine {
    /// All of them, or that one.
    async fn campaign_rows(&self, viewer: &Viewer, only: Option<i64>) -> Result<Vec<Campaign>> {
        let rows = "SELECT c.id, s.track, s.name, c.rules FROM campaigns c JOIN suites s ON s.id = c.id WHERE c.id = COALESCE($1, c.id) ORDER BY c.id";
        let rows: Vec<(i64, String, String, String)> = sqlx::query_as(rows).bind(only).fetch_all(&self.db).await?;
        let posts =
            sqlx::query_as("SELECT campaign_id, language, adjudicates FROM posts WHERE user_id = $1 ORDER BY language");
        let posts: Vec<(i64, String, i64)> = posts.bind(viewer.user().map(|user| user.id)).fetch_all(&self.db).await?;
        let campaign = |(id, track, suite, rules): (i64, String, String, String)| {
            let post = |(_, code, adjudicates): &(_, String, i64)| {
                Ok(Post { language: language(code)?, adjudicates: *adjudicates == 1 })
            };
            let (rules, mut posts): (CampaignRules, _) = (
                serde_json::from_str(&rules)?,
                posts.iter().filter(|post| post.0 == id).map(post).collect::<Result<Vec<_>>>()?,
            );
            posts.retain(|post| rules.languages.contains(&post.language));
            Ok(Campaign { id, track: track.parse()?, suite, rules, posts })
        };
        let mut campaigns = rows.into_iter().map(campaign).collect::<Result<Vec<_>>>()?;
        // Its terms may come from a private task or a sealed bank.
        for campaign in campaigns.iter_mut().filter(|_| !viewer.may(Action::Administer)) {
            campaign.rules.glossary.retain(|term| campaign.posts.iter().any(|post| post.language == term.language));
        }
        Ok(campaigns)
    }

    pub async fn campaigns(&self, viewer: &Viewer) -> Result<Vec<Campaign>> {
        self.campaign_rows(viewer, None).await
    }

    pub async fn campaign(&self, viewer: &Viewer, id: i64) -> Result<Campaign> {
        self.campaign_rows(viewer, Some(id)).await?.pop().ok_or_else(|| Error::not_found(format!("campaign {id}")))
    }

    /// Starts a suite's campaign, or changes it.
    pub async fn set_campaign(&self, viewer: &Viewer, settings: CampaignSettings) -> Result<Campaign> {
        viewer.require(Action::Administer)?;
        let CampaignSettings { track, suite, languages, ratings, min_bleu, min_ac1, attention_checks, glossary } =
            settings;
        let mut offered = match track {
            TextTrack::Ml2b => self.suite(viewer, &suite).await?.languages,
            TextTrack::Mtm => self.mtm_bank(Some(&suite)).await?.languages,
        };
        if offered.extract_if(.., |own| *own == Language::En).count() == 0 {
            return Err(Error::invalid(format!("{suite} has no texts in English, which is the source")));
        }
        let id = sqlx::query_scalar("SELECT id FROM suites WHERE track = $1 AND name = $2")
            .bind(track.to_string())
            .bind(&suite);
        let id: i64 = id.fetch_one(&self.db).await?;
        let usual = CampaignRules {
            languages: offered.clone(),
            ratings: 2,
            min_bleu: 0.35,
            min_ac1: 0.8,
            attention_checks: false,
            glossary: Vec::new(),
        };
        let before = self.campaign_rows(viewer, Some(id)).await?.pop().map_or(usual, |campaign| campaign.rules);
        let glossary = glossary
            .map(|csv| files::read_glossary(&csv))
            .transpose()
            .map_err(|reason| Error::invalid(format!("the glossary: {reason}")))?;
        let languages = languages.unwrap_or(before.languages);
        let rules = CampaignRules {
            languages: Language::ALL[1..].iter().copied().filter(|own| languages.contains(own)).collect(),
            ratings: ratings.unwrap_or(before.ratings),
            min_bleu: min_bleu.unwrap_or(before.min_bleu),
            min_ac1: min_ac1.unwrap_or(before.min_ac1),
            attention_checks: attention_checks.unwrap_or(before.attention_checks),
            glossary: glossary.unwrap_or(before.glossary),
        };
        if rules.languages.is_empty() {
            return Err(Error::invalid("a campaign needs a language other than English, which is the source"));
        } else if let Some(lacking) =
            rules.languages.iter().find(|own| track == TextTrack::Mtm && !offered.contains(own))
        {
            return Err(Error::invalid(format!("the bank {suite} has no items in {}", lacking.name())));
        } else if !(1..=MAX_RATINGS).contains(&rules.ratings)
            || [rules.min_bleu, rules.min_ac1].iter().any(|gate| !(0.0..1.0).contains(gate))
        {
            return Err(Error::invalid(format!(
                "a text needs 1 to {MAX_RATINGS} ratings, and a gate is at least 0 and under 1, such as 0.35"
            )));
        }
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, id).await?;
        let store =
            sqlx::query("INSERT INTO campaigns (id, rules) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET rules = $2");
        store.bind(id).bind(serde_json::to_string(&rules)?).execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.campaign(viewer, id).await
    }

    /// Their ratings stay.
    pub async fn end_post(&self, viewer: &Viewer, campaign: i64, language: Language, name: &str) -> Result<()> {
        viewer.require(Action::Administer)?;
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, campaign).await?;
        let delete = sqlx::query("DELETE FROM posts WHERE campaign_id = $1 AND language = $2 AND user_id = $3")
            .bind(campaign)
            .bind(language.code());
        delete.bind(user_named(&mut transaction, name).await?).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// By language, the tasks on which systems do unusually badly in it.
    pub(super) async fn suspects(
        &self,
        viewer: &Viewer,
        campaign: &Campaign,
    ) -> Result<HashMap<Language, HashSet<String>>> {
        if campaign.track == TextTrack::Mtm {
            return Ok(campaign.rules.languages.iter().map(|&language| (language, HashSet::new())).collect());
        }
        let board =
            self.board(viewer, &BoardQuery { suite: Some(campaign.suite.clone()), ..BoardQuery::default() }).await?;
        Ok(campaign.rules.languages.iter().map(|&language| (language, suspects(&board, language))).collect())
    }

    pub async fn language_progress(
        &self,
        viewer: &Viewer,
        id: i64,
        language: Language,
    ) -> Result<(Campaign, Progress)> {
        let campaign = self.campaign(viewer, id).await?;
        let suspects = self.suspects_shown(viewer, &campaign).await?;
        let progress = self.texts(viewer, &campaign, language).await?.progress(suspects.get(&language));
        Ok((campaign, progress))
    }

    /// An annotator who knew would look for a fault.
    async fn suspects_shown(&self, viewer: &Viewer, campaign: &Campaign) -> Result<HashMap<Language, HashSet<String>>> {
        if viewer.may(Action::Administer) { self.suspects(viewer, campaign).await } else { Ok(HashMap::new()) }
    }

    pub async fn dashboard(&self, viewer: &Viewer, id: i64) -> Result<Dashboard> {
        let (campaign, is_host) = (self.campaign(viewer, id).await?, viewer.may(Action::Administer));
        let suspects = self.suspects_shown(viewer, &campaign).await?;
        let posts = "SELECT u.name, p.language, p.adjudicates,
                (SELECT COUNT(*) FROM tasks t WHERE t.suite_id = $1 AND t.private = 1 AND u.role <> 'host'
                 AND NOT EXISTS (SELECT 1 FROM task_members m WHERE m.task_id = t.id AND m.user_id = u.id))
             FROM posts p JOIN users u ON u.id = p.user_id WHERE p.campaign_id = $1 ORDER BY u.name_key";
        let posts: Vec<(String, String, i64, i64)> = sqlx::query_as(posts).bind(id).fetch_all(&self.db).await?;
        let (mut languages, mut annotators) = (Vec::new(), Vec::new());
        for &language in &campaign.rules.languages {
            let texts = self.texts(viewer, &campaign, language).await?;
            languages.push(texts.progress(suspects.get(&language)));
            let own = posts.iter().filter(|post| post.1 == language.code());
            annotators.extend(own.map(|(name, _, adjudicates, hidden)| {
                contribution(&texts, name.clone(), Post { language, adjudicates: *adjudicates == 1 }, *hidden as usize)
            }));
        }
        let revised = languages
            .iter()
            .flat_map(|own| &own.texts)
            .filter(|text| text.revision > 1 && campaign.track == TextTrack::Mtm)
            .count();
        let apart = (revised > 0).then(|| {
            format!(" Of them, {revised} have been revised here, while the suite's prompts keep their first wording.")
        });
        Ok(Dashboard {
            finding: finding(&languages) + &apart.unwrap_or_default(),
            languages,
            annotators: is_host.then_some(annotators),
            translator: self.config.translator.as_ref().filter(|_| is_host).map(|translator| translator.name().into()),
            campaign,
        })
    }
}
