//! Who is grading and what waits, and the host's switch to pause it.

use api::{Equipment, Queue, SiteStatus, Worker};

use super::from_bits;
use crate::db::now;
use crate::{Action, Engine, Result, Viewer};

pub(super) const PAUSED: &str = "paused";
/// Workers report every two seconds.
const OFFLINE_AFTER_SECONDS: i64 = 10;

impl Engine {
    pub(crate) async fn report_for_duty(&self, worker: &Worker) -> Result<()> {
        sqlx::query(
            "INSERT INTO workers (id, description, seen_at) VALUES ($1, $2, $3)
         ON CONFLICT (id) DO UPDATE SET seen_at = $3",
        )
        .bind(&self.worker_id)
        .bind(serde_json::to_string(worker)?)
        .bind(now())
        .execute(&self.db)
        .await?;
        Ok(())
    }

    /// Also forgets workers that were killed.
    pub(crate) async fn leave_duty(&self) -> Result<()> {
        let delete = sqlx::query("DELETE FROM workers WHERE id = $1 OR seen_at < $2");
        delete.bind(&self.worker_id).bind(now() - OFFLINE_AFTER_SECONDS).execute(&self.db).await?;
        Ok(())
    }

    pub async fn set_paused(&self, viewer: &Viewer, paused: bool) -> Result<()> {
        viewer.require(Action::Administer)?;
        self.set_setting(PAUSED, &paused.to_string()).await?;
        self.changes.send_replace(());
        Ok(())
    }

    pub async fn queue(&self) -> Result<Queue> {
        let workers: Vec<(String, i64)> = sqlx::query_as(
            "SELECT w.description, (SELECT COUNT(*) FROM jobs j WHERE j.status = 'running' AND j.worker = w.id)
             FROM workers w WHERE w.seen_at >= $1 ORDER BY w.id",
        )
        .bind(now() - OFFLINE_AFTER_SECONDS)
        .fetch_all(&self.db)
        .await?;
        let counts: Vec<(String, i64, i64)> = sqlx::query_as(
            "SELECT status, needs, COUNT(*) FROM jobs WHERE status IN ('queued', 'running') GROUP BY status, needs",
        )
        .fetch_all(&self.db)
        .await?;
        let count = |wanted: &str, chosen: &dyn Fn(Equipment) -> bool| {
            counts
                .iter()
                .filter(|(status, needs, _)| status == wanted && chosen(from_bits(*needs)))
                .map(|row| row.2)
                .sum()
        };
        let worker = |(worker, running): (String, i64)| Ok(Worker { running, ..serde_json::from_str(&worker)? });
        let mut queue = Queue {
            paused: self.setting(PAUSED).await?.is_some_and(|value| value == "true"),
            workers: workers.into_iter().map(worker).collect::<Result<_>>()?,
            quotas: self.quotas().await?,
            queued: count("queued", &|_| true),
            need_gpu: count("queued", &|needs| needs.gpu),
            running: count("running", &|_| true),
            unserved: 0,
        };
        queue.unserved = count("queued", &|needs| queue.holds_up(needs).is_some());
        Ok(queue)
    }

    /// 1 for the job that is next.
    pub(crate) async fn queue_position(&self, job: i64) -> Result<i64> {
        Ok(sqlx::query_scalar(
            "SELECT 1 + COUNT(*) FROM jobs own JOIN jobs other ON other.status = 'queued' AND other.needs = own.needs
             AND (other.priority, other.turn, other.id) < (own.priority, own.turn, own.id) WHERE own.id = $1",
        )
        .bind(job)
        .fetch_one(&self.db)
        .await?)
    }

    pub async fn status(&self) -> Result<SiteStatus> {
        // Read first: set-up queues its runs before it reports that it is done.
        let setup = self.setup.borrow().clone();
        let (waiting, finished) = sqlx::query_as(
            "SELECT waiting, (SELECT COUNT(*) FROM jobs
             WHERE finished_at >= since AND status NOT IN ('queued', 'running'))
             FROM (SELECT COUNT(*) AS waiting, MIN(created_at) AS since FROM jobs
             WHERE status IN ('queued', 'running')) AS unfinished",
        )
        .fetch_one(&self.db)
        .await?;
        let queue = if waiting > 0 { Some(self.queue().await?) } else { None };
        let stalled = queue.filter(|queue| queue.unserved == waiting).map(|queue| {
            queue.holds_up(Equipment::default()).unwrap_or("they take a GPU or Docker, and no such worker is online")
        });
        Ok(SiteStatus { waiting, finished, stalled: stalled.map(str::to_owned), ..setup })
    }
}
