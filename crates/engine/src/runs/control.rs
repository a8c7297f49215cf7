//! Cancelling, rerunning and publishing.

use api::Control;
use sqlx::AssertSqlSafe;

use super::{Found, Target};
use crate::db::{now, revise_suite};
use crate::{Action, Engine, Result, Viewer};

impl Found {
    fn needs(&self, control: Control) -> Action<'_> {
        match control {
            Control::Cancel if self.rows.iter().all(|row| row.rerun == 1) => Action::Administer,
            Control::Cancel => Action::Manage(&self.system),
            Control::Rerun => Action::Administer,
            Control::Publish | Control::Unpublish => Action::SubmitAs(&self.system),
        }
    }

    /// Those that the viewer may use, and that would change something.
    pub(super) fn controls(&self, viewer: &Viewer) -> Vec<Control> {
        let waits = self.rows.iter().any(|row| matches!(&*row.status, "queued" | "running"));
        let publishing = if self.rows[0].published == 1 { Control::Unpublish } else { Control::Publish };
        [if waits { Control::Cancel } else { Control::Rerun }, publishing]
            .into_iter()
            .filter(|&control| viewer.may(self.needs(control)))
            .collect()
    }
}

impl Engine {
    /// Does nothing to runs that it does not apply to, such as cancelling one that has ended.
    pub async fn control(&self, viewer: &Viewer, target: Target, control: Control) -> Result<()> {
        let found = self.find(viewer, target).await?;
        viewer.require(found.needs(control))?;
        let (chosen, submission) =
            (format!("SELECT r.id FROM run_states r WHERE {}", target.condition()), found.rows[0].submission_id);
        let jobs = format!("SELECT job_id FROM runs WHERE id IN ({chosen})");
        // Were an owner to cancel the host's rerun, an earlier and better submission would count again.
        let cancellable =
            if viewer.may(Action::Administer) { "" } else { "AND job_id IN (SELECT id FROM jobs WHERE rerun = 0)" };
        let unwanted = format!(
            "id IN ({jobs}) AND NOT EXISTS (SELECT 1 FROM runs w WHERE w.job_id = jobs.id AND w.cancelled = 0)"
        );
        let (now, published) = (now(), u8::from(control == Control::Publish));
        let statements = match control {
            // Without its lease a running job is killed. A job that another run shares goes on.
            Control::Cancel => vec![
                format!(
                    "UPDATE runs SET cancelled = 1
                     WHERE id IN ({chosen} AND r.status IN ('queued', 'running')) {cancellable}"
                ),
                format!(
                    "INSERT INTO abandoned (payer, version_id, created_at)
                     SELECT payer, version_id, created_at FROM jobs WHERE status = 'running' AND {unwanted}"
                ),
                format!(
                    "UPDATE jobs SET status = 'cancelled', lease = NULL, finished_at = {now}
                     WHERE status IN ('queued', 'running') AND {unwanted}"
                ),
            ],
            Control::Rerun => vec![
                format!("UPDATE runs SET cancelled = 0 WHERE id IN ({chosen})"),
                format!(
                    "UPDATE jobs SET status = 'queued', attempts = 0, rerun = 1, lease_until = 0,
                     score = NULL, record = NULL, live_log = NULL,
                     turn = (SELECT COALESCE(MIN(o.turn), 0) FROM jobs o
                             WHERE o.status = 'queued' AND o.priority = jobs.priority AND o.needs = jobs.needs)
                     WHERE id IN ({jobs}) AND status NOT IN ('queued', 'running')"
                ),
            ],
            Control::Publish | Control::Unpublish => {
                vec![format!("UPDATE submissions SET published = {published} WHERE id = {submission}")]
            }
        };
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, found.rows[0].suite_id).await?;
        for statement in statements {
            sqlx::query(AssertSqlSafe(statement)).persistent(false).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        self.changes.send_replace(());
        Ok(())
    }
}
