//! A member pays for the jobs that they were first to ask for, over the last 24 hours.

use std::collections::HashMap;

use api::Quotas;
use sqlx::AnyConnection;

use super::Work;
use crate::db::{now, reserve_ids};
use crate::{Action, Engine, Error, Result, Viewer};

const QUOTAS: &str = "quotas";
const DAY: i64 = 24 * 3600;
const BYTES_AN_ENTRY: usize = 8 << 10;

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
    pub async fn check(&self, connection: &mut AnyConnection, asked: &[&Work], bytes: u64) -> Result<()> {
        let mut fresh = HashMap::<i64, i64>::new();
        for (key, version) in asked.iter().map(|work| (&work.key, work.version)).collect::<HashMap<_, _>>() {
            let known =
                sqlx::query("SELECT id FROM jobs WHERE work = $1 AND status NOT IN ('error', 'cancelled')").bind(key);
            if known.fetch_optional(&mut *connection).await?.is_none() {
                *fresh.entry(version).or_default() += 1;
            }
        }
        let paid: Vec<(i64, String, i64)> = sqlx::query_as(
            "SELECT version_id, status, COUNT(*) FROM jobs WHERE payer = $1 AND created_at > $2
                 AND status NOT IN ('error', 'cancelled') GROUP BY version_id, status
             UNION ALL SELECT version_id, 'cancelled', COUNT(*) FROM abandoned WHERE payer = $1 AND created_at > $2
                 GROUP BY version_id",
        )
        .bind(self.user)
        .bind(now() - DAY)
        .fetch_all(&mut *connection)
        .await?;
        let (uploads, stored): (i64, i64) = sqlx::query_as(
            "SELECT COUNT(*), CAST(COALESCE(SUM(sub.bytes), 0) AS BIGINT) FROM systems s
             JOIN submissions sub ON sub.system_id = s.id
             WHERE s.owner_id = $1 AND sub.created_at > $2 AND sub.bytes > 0",
        )
        .bind(self.user)
        .bind(now() - DAY)
        .fetch_one(connection)
        .await?;
        let used = |chosen: &dyn Fn(i64, &str) -> bool| {
            paid.iter().filter(|row| chosen(row.0, &row.1)).map(|row| row.2).sum::<i64>()
        };
        let (Quotas { runs, failures, runs_a_sealed_task, .. }, failed) =
            (self.quotas, used(&|_, status| status == "failed"));
        if !fresh.is_empty() && failed >= failures.into() {
            return Err(Error::OverQuota(format!(
                "{failed} of your runs have failed in 24 hours, which is the limit; try files with `sealbench grade` first"
            )));
        }
        within(used(&|_, status| status != "failed"), fresh.values().sum(), runs, "runs")?;
        within(uploads, 1, self.quotas.uploads, "uploads")?;
        within(stored >> 20, bytes.div_ceil(1 << 20) as i64, self.quotas.upload_mib, "MiB of uploads")?;
        self.sealed.iter().try_for_each(|(&version, task)| {
            let (wanted, what) = (fresh.get(&version).copied().unwrap_or(0), format!("runs on the sealed task {task}"));
            within(used(&|other, _| other == version), wanted, runs_a_sealed_task, &what)
        })
    }

    /// Counts an entry of that size, unless the transaction is rolled back.
    pub async fn charge_entry(&self, transaction: &mut AnyConnection, bytes: usize) -> Result<()> {
        let (counter, weight) =
            (format!("log entries of {} on {}", self.user, now() / DAY), 1 + bytes / BYTES_AN_ENTRY);
        match reserve_ids(transaction, &counter, weight).await? - 1 + weight as i64 <= self.quotas.log_entries.into() {
            true => Ok(()),
            false => Err(Error::OverQuota(format!(
                "you may add {} entries to the log in one UTC day",
                self.quotas.log_entries
            ))),
        }
    }

    pub async fn check_response_file(&self, connection: &mut AnyConnection) -> Result<()> {
        let sent = "SELECT COUNT(*) FROM systems s JOIN mtm_submissions m ON m.system_id = s.id
                    WHERE s.owner_id = $1 AND m.created_at > $2";
        let sent = sqlx::query_scalar(sent).bind(self.user).bind(now() - DAY).fetch_one(connection).await?;
        within(sent, 1, self.quotas.response_files, "files of responses")
    }
}

fn within(used: i64, wanted: i64, quota: u32, what: &str) -> Result<()> {
    if wanted > 0 && used + wanted > quota.into() {
        return Err(Error::OverQuota(format!(
            "you may have {quota} {what} in 24 hours; you have had {used}, and this upload needs {wanted} more"
        )));
    }
    Ok(())
}
