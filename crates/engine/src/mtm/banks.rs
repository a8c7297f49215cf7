//! A suite's bank: storing it, loading it and handing out its prompts.

use std::sync::Arc;

use api::Labels;
use api::mtm::{BankSummary, Prompt};
use sqlx::AnyConnection;
use tracks::mtm::authors::{self, AUTHORS};
use tracks::mtm::bank::Bank;
use tracks::mtm::composed;
use tracks::mtm::references::REFERENCES;
use tracks::mtm::scorer::Scorer;

use super::submit::Entrant;
use crate::db::{reserve_ids, revise_suite};
use crate::systems::Submitter;
use crate::{Action, Engine, Error, Result, STARTER, Viewer, blocking};

#[derive(Clone)]
pub(crate) struct Suite {
    pub id: i64,
    pub name: String,
    pub revision: i64,
    pub version: i64,
    pub labels: Labels,
    pub scorer: Arc<Scorer>,
}

impl Suite {
    pub fn summary(&self) -> BankSummary {
        let bank = &self.scorer.bank;
        BankSummary {
            suite: self.name.clone(),
            version: self.version,
            labels: self.labels,
            is_papers: authors::has_papers_wording(bank),
            items: bank.items.len(),
            prompts: bank.instances.len(),
            judged_prompts: bank.instances.iter().filter(|instance| bank.needs_judge(instance)).count(),
            languages: bank.languages(),
        }
    }

    /// Begins a change to its results, and locks out others. Fails if the bank has changed since it was loaded.
    pub async fn revise(&self, transaction: &mut AnyConnection) -> Result<()> {
        revise_suite(transaction, self.id).await?;
        let version = sqlx::query_scalar("SELECT version FROM mtm_banks WHERE suite_id = $1").bind(self.id);
        let version: i64 = version.fetch_one(transaction).await?;
        (version == self.version).then_some(()).ok_or(Error::Conflict("the bank has just changed; try again".into()))
    }
}

impl Engine {
    pub async fn mtm_suite_names(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM suites WHERE track = 'mtm' ORDER BY id").fetch_all(&self.db).await?)
    }

    /// The first, if none is named.
    pub(crate) async fn mtm_suite(&self, name: Option<&str>) -> Result<Suite> {
        let found: Option<(i64, String, i64, i64, String, String)> = sqlx::query_as(
            "SELECT s.id, s.name, s.revision, b.version, b.labels, b.bank FROM suites s JOIN mtm_banks b ON b.suite_id = s.id
             WHERE s.name = $1 OR $2 = 1 ORDER BY s.id LIMIT 1",
        )
        .bind(crate::db::storable(name.unwrap_or_default()))
        .bind(i64::from(name.is_none()))
        .fetch_optional(&self.db)
        .await?;
        let missing = || Error::not_found(name.map_or("MTM suite yet".into(), |name| format!("MTM suite {name:?}")));
        let (id, name, revision, version, labels, key) = found.ok_or_else(missing)?;
        let mut scorers = self.mtm.scorers.lock().await;
        if scorers.get(&id).is_none_or(|(cached, _)| *cached != key) {
            let json = self.blobs.get(&key).await?;
            let load = move || Scorer::new(serde_json::from_slice(&json)?).map_err(anyhow::Error::msg);
            scorers.insert(id, (key, Arc::new(blocking(load).await??)));
        }
        Ok(Suite { id, name, revision, version, labels: labels.parse()?, scorer: scorers[&id].1.clone() })
    }

    pub async fn mtm_bank(&self, suite: Option<&str>) -> Result<BankSummary> {
        Ok(self.mtm_suite(suite).await?.summary())
    }

    pub async fn mtm_prompts(&self, viewer: &Viewer, suite: &str) -> Result<Vec<Prompt>> {
        let Suite { labels, scorer, .. } = self.mtm_suite(Some(suite)).await?;
        if labels == Labels::Sealed {
            viewer.require(Action::Participate)?;
        }
        Ok(scorer.bank.instances.iter().map(|instance| scorer.bank.prompt(instance)).collect())
    }

    /// A bank with other answers to the same prompts is a new version, on which every submission is scored anew.
    pub(crate) async fn store_bank(&self, name: &str, scorer: Scorer, labels: Option<Labels>) -> Result<Suite> {
        let before = match self.mtm_suite(Some(name)).await {
            Err(Error::NotFound(_)) => None,
            before => Some(before?),
        };
        let usual = if authors::is_papers(&scorer.bank) { Labels::Public } else { Labels::Sealed };
        let labels = labels.or(before.as_ref().map(|suite| suite.labels)).unwrap_or(usual);
        let key = self.blobs.put(serde_json::to_vec(&scorer.bank)?.into()).await?;
        let mut transaction = self.db.begin().await?;
        let fresh_id = reserve_ids(&mut transaction, "catalog", 1).await?;
        let id: i64 = sqlx::query_scalar(
            "INSERT INTO suites (id, track, name, repeats, revision) VALUES ($1, 'mtm', $2, 1, 0)
             ON CONFLICT (track, name) DO UPDATE SET revision = suites.revision + 1 RETURNING id",
        )
        .bind(fresh_id)
        .bind(name)
        .fetch_one(&mut *transaction)
        .await?;
        let stored = sqlx::query_as("SELECT version, bank FROM mtm_banks WHERE suite_id = $1").bind(id);
        let stored: Option<(i64, String)> = stored.fetch_optional(&mut *transaction).await?;
        let mut version = stored.as_ref().map_or(1, |stored| stored.0);
        if stored.is_some_and(|(_, stored)| stored != key) {
            let asks_the_same =
                before.is_some_and(|suite| suite.version == version && suite.scorer.bank.asks_the_same(&scorer.bank));
            forget_scorings(&mut transaction, id, name, asks_the_same).await?;
            version += 1;
        }
        sqlx::query(
            "INSERT INTO mtm_banks (suite_id, version, labels, bank) VALUES ($1, $2, $3, $4)
             ON CONFLICT (suite_id) DO UPDATE SET version = $2, labels = $3, bank = $4",
        )
        .bind(id)
        .bind(version)
        .bind(labels.to_string())
        .bind(&key)
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
        self.mtm.scorers.lock().await.insert(id, (key, Arc::new(scorer)));
        self.mtm_suite(Some(name)).await
    }

    /// Adds the starter bank and its baselines, unless they are there.
    pub async fn install_mtm_starter(&self) -> Result<()> {
        let present =
            "SELECT COUNT(*) FROM mtm_submissions m JOIN systems s ON s.id = m.system_id WHERE s.is_reference = 1";
        if sqlx::query_scalar::<_, i64>(present).fetch_one(&self.db).await? >= REFERENCES.len() as i64 {
            return Ok(());
        }
        let compose = || {
            let mut bank = Bank::default();
            composed::STARTER.iter().try_for_each(|yaml| composed::add_items(&mut bank, yaml.as_bytes()))?;
            Scorer::new(bank)
        };
        let suite =
            self.store_bank(STARTER, blocking(compose).await?.map_err(Error::Invalid)?, Some(Labels::Public)).await?;
        for (name, answer) in REFERENCES {
            let scorer = suite.scorer.clone();
            let row =
                |instance: &tracks::mtm::bank::Instance| responses::Row::new(&instance.id, Some(&answer(instance)));
            let rows = Vec::from_iter(scorer.bank.instances.iter().map(row));
            let answers = blocking(move || super::submit::Answers::of(&scorer, rows)).await??;
            self.store_answers(&suite, Entrant::System(Submitter::Site, name), &answers).await?;
        }
        Ok(())
    }
}

async fn forget_scorings(transaction: &mut AnyConnection, suite: i64, name: &str, asks_the_same: bool) -> Result<()> {
    let results = "SELECT id FROM mtm_submissions WHERE suite_id = $1 UNION ALL SELECT id FROM mtm_audits WHERE suite_id = $1 LIMIT 1";
    if !asks_the_same && sqlx::query(results).bind(suite).fetch_optional(&mut *transaction).await?.is_some() {
        return Err(Error::Conflict(format!("{name} has results on other prompts; import this bank into a new suite")));
    }
    sqlx::query("DELETE FROM mtm_scorings WHERE scorer NOT LIKE $1 AND submission_id IN (SELECT id FROM mtm_submissions WHERE suite_id = $2)")
        .bind(format!("{AUTHORS}%"))
        .bind(suite)
        .execute(transaction)
        .await?;
    Ok(())
}
