//! A member pays for the jobs that they were first to ask for, over the last 24 hours.

use std::collections::HashMap;

use api::Quotas;
use sqlx::AnyConnection;

use super::Work;
use crate::db::now;
use crate::{Action, Engine, Error, Result, Viewer};

const QUOTAS: &str = "quotas";
const DAY: i64 = 24 * 3600;

/// A member's quotas, as they bear on one upload.
pub(crate) struct Allowance {
    user: i64,
    quotas: Quotas,
    /// The names of sealed tasks, by the id of their current version.
    sealed: HashMap<i64, String>,
}

impl Engine {
    pub(crate) async fn quotas(&self) -> Result<Quotas> {
        Ok(self.setting(QUOTAS).await?.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
    }

    pub async fn set_quotas(&self, viewer: &Viewer, quotas: Quotas) -> Result<()> {
        viewer.require(Action::Administer)?;
        self.set_setting(QUOTAS, &serde_json::to_string(&quotas)?).await
    }

    /// `None` for those who have no quota.
    pub(crate) async fn allowance(&self, viewer: &Viewer, sealed: HashMap<i64, String>) -> Result<Option<Allowance>> {
        if viewer.may(Action::ExceedQuotas) {
            return Ok(None);
        }
        Ok(Some(Allowance { user: viewer.account()?.id, quotas: self.quotas().await?, sealed }))
    }
}

impl Allowance {
    /// Holds against concurrent uploads if `connection` has locked out other submissions.
    pub async fn check(&self, connection: &mut AnyConnection, asked: &[&Work]) -> Result<()> {
        let mut fresh = HashMap::<i64, u32>::new();
        for (key, version) in asked.iter().map(|work| (&work.key, work.version)).collect::<HashMap<_, _>>() {
            let known =
                sqlx::query("SELECT id FROM jobs WHERE work = $1 AND status NOT IN ('error', 'cancelled')").bind(key);
            if known.fetch_optional(&mut *connection).await?.is_none() {
                *fresh.entry(version).or_default() += 1;
            }
        }
        // A job that was cancelled before it started has no attempts.
        let paid: Vec<(i64, String, i64)> = sqlx::query_as(
            "SELECT version_id, status, COUNT(*) FROM jobs WHERE payer = $1 AND created_at > $2
             AND status <> 'error' AND (status <> 'cancelled' OR attempts > 0) GROUP BY version_id, status",
        )
        .bind(self.user)
        .bind(now() - DAY)
        .fetch_all(connection)
        .await?;
        let used = |failed: bool, only: Option<i64>| -> u32 {
            paid.iter()
                .filter(|(version, status, _)| {
                    (status == "failed") == failed && only.is_none_or(|only| only == *version)
                })
                .map(|row| row.2 as u32)
                .sum()
        };
        let within = |used: u32, wanted: u32, quota: u32, what: &str| match used + wanted > quota && wanted > 0 {
            true => Err(Error::OverQuota(format!(
                "you may have {quota} {what} in 24 hours; you have had {used}, and this upload needs {wanted} more"
            ))),
            false => Ok(()),
        };
        if !fresh.is_empty() && used(true, None) >= self.quotas.failures {
            return Err(Error::OverQuota(format!(
                "{} of your runs have failed in 24 hours, which is the limit; try files with `sealbench grade` first",
                used(true, None)
            )));
        }
        within(used(false, None), fresh.values().sum(), self.quotas.runs, "runs")?;
        self.sealed.iter().try_for_each(|(version, task)| {
            let wanted = fresh.get(version).copied().unwrap_or(0);
            within(
                used(false, Some(*version)),
                wanted,
                self.quotas.runs_a_sealed_task,
                &format!("runs on the sealed task {task}"),
            )
        })
    }
}
