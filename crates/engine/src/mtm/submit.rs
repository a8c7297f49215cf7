//! Takes a file of responses, and tells what it came to.

use api::mtm::{Receipt, ScoredFile};
use api::{Origin, Status};
use bytes::Bytes;
use responses::Row;
use tracks::mtm::board::{Results, Scoring, System};
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::{RULES, Scorer};

use super::banks::Suite;
use super::scorings;
use crate::db::{name_key, now, reserve_ids};
use crate::log::record_responses;
use crate::systems::{self, Submitter};
use crate::{Action, Engine, Error, Report, Result, Viewer, blocking};

/// Responses in the order of the prompts, as the rules score them.
pub(super) struct Answers {
    texts: Vec<Option<String>>,
    marks: Vec<Marks>,
    pub receipt: Receipt,
}

impl Answers {
    pub fn of(scorer: &Scorer, rows: Vec<Row>) -> Result<Self> {
        let (texts, receipt) = scorer.ids.arrange(rows).map_err(Error::Invalid)?;
        Ok(Self { marks: scorer.mark_all(&texts), texts, receipt })
    }

    async fn read(suite: &Suite, file: Bytes) -> Result<Self> {
        let scorer = suite.scorer.clone();
        blocking(move || Self::of(&scorer, responses::read(&file).map_err(Error::Invalid)?)).await?
    }
}

#[derive(Clone, Copy)]
pub(super) enum Entrant<'a> {
    System(Submitter<'a>, &'a str),
    /// A model, with the name of the scorer that labelled its responses.
    Imported(&'a str, &'a str, &'a [Marks]),
}

impl Engine {
    pub async fn mtm_submit(&self, viewer: &Viewer, suite: &str, system: &str, file: Bytes) -> Result<i64> {
        self.check_system(viewer, system).await?;
        let suite = self.mtm_suite(Some(suite)).await?;
        if !viewer.may(Action::SeeVerdicts(suite.labels)) && !self.audited_languages(viewer).await?.is_empty() {
            return Err(Error::Forbidden("annotators see the gold of a sealed bank, and so may not submit to it"));
        }
        let answers = Answers::read(&suite, file).await?;
        let id = self.store_answers(&suite, Entrant::System(Submitter::Viewer(viewer), system), &answers).await?;
        self.queue_for_judge(&suite).await?;
        self.changes.send_replace(());
        Ok(id)
    }

    /// The same responses as the entrant's latest are that submission again.
    pub(super) async fn store_answers(&self, suite: &Suite, entrant: Entrant<'_>, answers: &Answers) -> Result<i64> {
        let allowance = match entrant {
            Entrant::System(Submitter::Viewer(viewer), _) => self.allowance(viewer, Default::default()).await?,
            _ => None,
        };
        if let Some(allowance) = &allowance {
            // Before the blob too, so that refused files cannot fill the disk.
            allowance.check_response_file(&mut *self.db.acquire().await?).await?;
        }
        let key = self.blobs.put(serde_json::to_vec(&answers.texts)?.into()).await?;
        let mut transaction = self.db.begin().await?;
        suite.revise(&mut transaction).await?;
        let fresh_id = reserve_ids(&mut transaction, "mtm_submissions", 1).await?;
        let (system, name) = match entrant {
            Entrant::System(submitter, name) => (Some(systems::claim(&mut transaction, submitter, name).await?), name),
            Entrant::Imported(model, ..) => (None, model),
        };
        let entrant_key = system.map_or_else(|| format!("model {}", name_key(name)), |id| format!("system {id}"));
        let latest =
            "SELECT id, responses, name FROM mtm_submissions WHERE suite_id = $1 AND entrant = $2 AND is_latest = 1";
        let latest: Option<(i64, String, String)> =
            sqlx::query_as(latest).bind(suite.id).bind(&entrant_key).fetch_optional(&mut *transaction).await?;
        let id = latest.as_ref().filter(|(_, responses, _)| *responses == key).map_or(fresh_id, |latest| latest.0);
        if id == fresh_id {
            if let Some(allowance) = allowance {
                allowance.check_response_file(&mut transaction).await?;
            }
            let replace = sqlx::query("UPDATE mtm_submissions SET is_latest = 0 WHERE suite_id = $1 AND entrant = $2");
            replace.bind(suite.id).bind(&entrant_key).execute(&mut *transaction).await?;
            sqlx::query(
                "INSERT INTO mtm_submissions (id, suite_id, system_id, name, entrant, is_latest, for_judge, responses, receipt, created_at)
                 VALUES ($1, $2, $3, $4, $5, 1, $6, $7, $8, $9)",
            )
            .bind(id)
            .bind(suite.id)
            .bind(system)
            .bind(latest.map_or(name.trim().into(), |latest| latest.2))
            .bind(&entrant_key)
            .bind(i64::from(system.is_some()))
            .bind(&key)
            .bind(serde_json::to_string(&answers.receipt)?)
            .bind(now())
            .execute(&mut *transaction)
            .await?;
            scorings::put(&mut transaction, id, RULES, &answers.marks).await?;
            record_responses(&mut transaction, id, RULES, &answers.marks).await?;
        }
        if let Entrant::Imported(_, scorer, marks) = entrant {
            scorings::put(&mut transaction, id, scorer, marks).await?;
        }
        transaction.commit().await?;
        Ok(id)
    }

    pub async fn mtm_submission(&self, viewer: &Viewer, id: i64, with_items: bool) -> Result<ScoredFile> {
        let found = "SELECT s.name, m.receipt, m.is_latest FROM mtm_submissions m JOIN suites s ON s.id = m.suite_id WHERE m.id = $1";
        let found: Option<(String, String, i64)> = sqlx::query_as(found).bind(id).fetch_optional(&self.db).await?;
        let (suite, receipt, is_latest) = found.ok_or_else(|| Error::not_found(format!("submission {id}")))?;
        let suite = self.mtm_suite(Some(&suite)).await?;
        // Before the marks, so that a pass that ends meanwhile is not reported as ended with its old ones.
        let (is_waiting, problem) = self.judging_state(viewer, id).await?;
        let system = self
            .scored_systems(&suite, Some(id))
            .await?
            .pop()
            .ok_or_else(|| Error::not_found(format!("submission {id}")))?;
        let texts = match with_items && viewer.may(Action::SeeVerdicts(suite.labels)) {
            true => Some(self.responses_of(id).await?),
            false => None,
        };
        let file = self.describe(&suite, system, serde_json::from_str(&receipt)?, texts, problem).await?;
        let status = if is_waiting && is_latest == 1 { Status::Running } else { Status::Scored };
        Ok(ScoredFile {
            status,
            is_latest: is_latest == 1,
            problem: file.problem.filter(|_| status.is_final()),
            ..file
        })
    }

    /// Stores nothing but the judge's verdicts.
    pub async fn mtm_grade(&self, suite: &str, name: &str, file: Bytes, report: &Report) -> Result<ScoredFile> {
        let suite = self.mtm_suite(Some(suite)).await?;
        let Answers { texts, mut marks, receipt } = Answers::read(&suite, file).await?;
        let problem = self.ask_judge(&suite, &texts, &mut marks, report).await?;
        let system = System {
            name: name.into(),
            owner: None,
            provenance: None,
            origin: Origin::Graded,
            is_reference: false,
            submission: None,
            attempts: 1,
            scorings: vec![Scoring { scorer: self.scorer_name(&suite), marks }],
        };
        self.describe(&suite, system, receipt, Some(texts), problem).await
    }

    async fn describe(
        &self,
        suite: &Suite,
        system: System,
        receipt: Receipt,
        texts: Option<Vec<Option<String>>>,
        problem: Option<String>,
    ) -> Result<ScoredFile> {
        let results = Results::new(suite.summary(), suite.scorer.clone(), Vec::new(), 0);
        let scoring = system.scoring(None).ok_or_else(|| Error::not_found("score for it"))?;
        let entry = results.entry((&system, scoring), None);
        let items = match texts {
            Some(texts) => Some(
                self.verdicts(
                    suite,
                    scoring,
                    texts.into_iter().enumerate().filter_map(|(place, text)| Some((place, text?))).collect(),
                )
                .await?,
            ),
            None => None,
        };
        let problem = problem.unwrap_or("the host has set up no judge".into());
        Ok(ScoredFile {
            id: system.submission,
            status: Status::Scored,
            bank: results.bank,
            score: entry.scores.js,
            problem: (entry.unjudged > 0).then_some(problem),
            entry,
            receipt,
            is_latest: false,
            items,
        })
    }
}
