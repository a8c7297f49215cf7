//! The submissions that wait for the judge. A pass holds a lease, and one that fails is repeated later.

use std::time::Duration;

use api::mtm::Rescored;
use tracks::mtm::marks::Marks;
use tracks::mtm::scorer::RULES;

use super::banks::Suite;
use super::scorings;
use crate::db::{now, storable};
use crate::log::record_responses;
use crate::{Action, Engine, Report, Result, Viewer};

const LEASE_SECONDS: i64 = 15;
const PASSES: i64 = 3;
const SECONDS_BETWEEN_PASSES: i64 = 300;

impl Engine {
    /// Gives each latest submission that is meant for the judge a scoring for it to fill.
    pub(super) async fn queue_for_judge(&self, suite: &Suite) -> Result<()> {
        let scorer = self.scorer_name(suite);
        if scorer == RULES {
            return Ok(());
        }
        self.apply_rules(suite, None).await?;
        let lacking = || {
            sqlx::query_as::<_, (i64, Vec<u8>)>(
                "SELECT m.id, c.marks FROM mtm_submissions m JOIN mtm_scorings c ON c.submission_id = m.id AND c.scorer = $1
                 WHERE m.suite_id = $2 AND m.is_latest = 1 AND m.for_judge = 1
                 AND NOT EXISTS (SELECT 1 FROM mtm_scorings WHERE submission_id = m.id AND scorer = $3)",
            )
            .bind(RULES)
            .bind(suite.id)
            .bind(scorer.clone())
        };
        if lacking().fetch_optional(&self.db).await?.is_none() {
            return Ok(());
        }
        let mut transaction = self.db.begin().await?;
        suite.revise(&mut transaction).await?;
        for (id, marks) in lacking().fetch_all(&mut *transaction).await? {
            scorings::put(&mut transaction, id, &scorer, &Marks::unpack(&marks)).await?;
            let due = sqlx::query("UPDATE mtm_scorings SET due_at = 0 WHERE submission_id = $1 AND scorer = $2");
            due.bind(id).bind(&scorer).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Judges the submissions that are due, or only that one.
    pub async fn mtm_judge_waiting(&self, only: Option<i64>, report: &Report) -> Result<()> {
        let Some(scorer) = self.judged_name() else { return Ok(()) };
        for name in self.mtm_suite_names().await? {
            let suite = self.mtm_suite(Some(&name)).await?;
            self.queue_for_judge(&suite).await?;
            let due: Vec<(i64, i64, i64)> = sqlx::query_as(
                "SELECT c.id, m.id, c.due_at FROM mtm_scorings c JOIN mtm_submissions m ON m.id = c.submission_id
                 WHERE c.scorer = $1 AND c.due_at <= $2 AND m.suite_id = $3 AND m.is_latest = 1 ORDER BY c.id",
            )
            .bind(&scorer)
            .bind(now())
            .bind(suite.id)
            .fetch_all(&self.db)
            .await?;
            for (scoring, submission, due_at) in due.into_iter().filter(|row| only.is_none_or(|only| only == row.1)) {
                let lease = sqlx::query("UPDATE mtm_scorings SET due_at = $1 WHERE id = $2 AND due_at = $3");
                if lease.bind(now() + LEASE_SECONDS).bind(scoring).bind(due_at).execute(&self.db).await?.rows_affected()
                    == 1
                {
                    self.pass(&suite, scoring, submission, report).await?;
                }
            }
        }
        Ok(())
    }

    async fn pass(&self, suite: &Suite, scoring: i64, submission: i64, report: &Report) -> Result<()> {
        let marks = sqlx::query_scalar("SELECT marks FROM mtm_scorings WHERE id = $1").bind(scoring);
        let (marks, texts): (Vec<u8>, _) = (marks.fetch_one(&self.db).await?, self.responses_of(submission).await?);
        let mut marks = Marks::unpack(&marks);
        let problem = tokio::select! {
            problem = self.ask_judge(suite, &texts, &mut marks, report) => problem?,
            replaced = self.keep_judging(scoring) => return replaced,
        };
        let mut transaction = self.db.begin().await?;
        suite.revise(&mut transaction).await?;
        sqlx::query(
            "UPDATE mtm_scorings SET marks = $1, problem = $2, passes = passes + 1,
                 due_at = CASE WHEN passes + 1 < $3 THEN $4 END WHERE id = $5",
        )
        .bind(Marks::pack(&marks))
        .bind(problem.as_deref().map(storable))
        .bind(if problem.is_some() { PASSES } else { 0 })
        .bind(now() + SECONDS_BETWEEN_PASSES)
        .bind(scoring)
        .execute(&mut *transaction)
        .await?;
        record_responses(&mut transaction, submission, &self.scorer_name(suite), &marks).await?;
        Ok(transaction.commit().await?)
    }

    /// Renews the lease, and returns once a newer submission has replaced that one.
    async fn keep_judging(&self, scoring: i64) -> Result<()> {
        let renew = "UPDATE mtm_scorings SET due_at = $1 WHERE id = $2 AND due_at IS NOT NULL
                     AND submission_id IN (SELECT id FROM mtm_submissions WHERE is_latest = 1)";
        loop {
            tokio::time::sleep(Duration::from_secs(LEASE_SECONDS as u64 / 3)).await;
            if sqlx::query(renew).bind(now() + LEASE_SECONDS).bind(scoring).execute(&self.db).await?.rows_affected()
                == 0
            {
                return Ok(());
            }
        }
    }

    /// Whether this site's judge has yet to finish its first pass, and how the last one failed.
    pub(super) async fn judging_state(&self, viewer: &Viewer, submission: i64) -> Result<(bool, Option<String>)> {
        let state = "SELECT scorer, due_at, passes, problem FROM mtm_scorings WHERE submission_id = $1 AND (due_at IS NOT NULL OR passes > 0) ORDER BY id DESC";
        let state: Option<(String, Option<i64>, i64, Option<String>)> =
            sqlx::query_as(state).bind(submission).fetch_optional(&self.db).await?;
        let Some((scorer, due_at, passes, problem)) = state else { return Ok((false, None)) };
        // An endpoint's words, and what its model quotes of a sealed bank, are for the host.
        let problem = problem
            .filter(|_| viewer.may(Action::Administer))
            .unwrap_or(if passes == 0 { "it waits for the judge" } else { "the judge failed" }.into());
        let next = if due_at.is_some() && passes > 0 { "; it will be asked again" } else { "" };
        Ok((passes == 0 && Some(scorer) == self.judged_name(), Some(problem + next)))
    }

    pub(super) async fn count_judging(&self, suite: &Suite) -> Result<usize> {
        let count: i64 = sqlx::query_scalar(
            "SELECT COUNT(*) FROM mtm_scorings c JOIN mtm_submissions m ON m.id = c.submission_id
             WHERE c.scorer = $1 AND c.due_at IS NOT NULL AND c.passes = 0 AND m.suite_id = $2 AND m.is_latest = 1",
        )
        .bind(self.scorer_name(suite))
        .bind(suite.id)
        .fetch_one(&self.db)
        .await?;
        Ok(count as usize)
    }

    /// Sends imported outputs to the judge too, and has it try again where it failed.
    pub async fn mtm_rescore(&self, viewer: &Viewer, suite: &str) -> Result<Rescored> {
        viewer.require(Action::Administer)?;
        let suite = self.mtm_suite(Some(suite)).await?;
        let (scorer, mut transaction) = (self.scorer_name(&suite), self.db.begin().await?);
        suite.revise(&mut transaction).await?;
        let all = sqlx::query("UPDATE mtm_submissions SET for_judge = 1 WHERE suite_id = $1 AND is_latest = 1")
            .bind(suite.id);
        let submissions = all.execute(&mut *transaction).await?.rows_affected() as usize;
        sqlx::query(
            "UPDATE mtm_scorings SET due_at = 0, passes = 0, problem = NULL WHERE scorer = $1 AND problem IS NOT NULL
             AND submission_id IN (SELECT id FROM mtm_submissions WHERE suite_id = $2)",
        )
        .bind(&scorer)
        .bind(suite.id)
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
        self.queue_for_judge(&suite).await?;
        self.changes.send_replace(());
        Ok(Rescored { scorer, submissions, judging: self.count_judging(&suite).await? })
    }
}
