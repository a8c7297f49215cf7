//! Private tasks, which exist only for the host and their named members.

use api::ml2b::Access;

use crate::db::{revise_suite, user_named};
use crate::{Action, Engine, Result, Viewer};

impl Engine {
    /// The ids of the tasks that the viewer may not see, in order.
    pub(crate) async fn hidden_tasks(&self, viewer: &Viewer) -> Result<Vec<i64>> {
        let private: Vec<(i64, Option<i64>)> = sqlx::query_as(
            "SELECT t.id, m.user_id FROM tasks t LEFT JOIN task_members m ON m.task_id = t.id
             AND m.user_id = $1 WHERE t.private = 1 ORDER BY t.id",
        )
        .bind(viewer.user().map_or(0, |user| user.id))
        .fetch_all(&self.db)
        .await?;
        Ok(private
            .into_iter()
            .filter(|(_, member)| !viewer.may(Action::SeePrivateTask { named: member.is_some() }))
            .map(|(id, _)| id)
            .collect())
    }

    pub(super) async fn task_members(&self, task: i64) -> Result<Vec<String>> {
        let select = sqlx::query_scalar(
            "SELECT u.name FROM task_members m JOIN users u ON u.id = m.user_id
             WHERE m.task_id = $1 ORDER BY u.name_key",
        );
        Ok(select.bind(task).fetch_all(&self.db).await?)
    }

    pub async fn set_access(&self, viewer: &Viewer, suite: &str, task: &str, access: &Access) -> Result<()> {
        viewer.require(Action::Administer)?;
        let (task, suite) = (self.stored_task(viewer, suite, task).await?.id, self.suite_row(suite).await?.id);
        let mut transaction = self.db.begin().await?;
        revise_suite(&mut transaction, suite).await?;
        sqlx::query("UPDATE tasks SET private = $1 WHERE id = $2")
            .bind(i64::from(access.private))
            .bind(task)
            .execute(&mut *transaction)
            .await?;
        sqlx::query("DELETE FROM task_members WHERE task_id = $1").bind(task).execute(&mut *transaction).await?;
        for name in &access.members {
            let user = user_named(&mut transaction, name).await?;
            let insert =
                sqlx::query("INSERT INTO task_members (task_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING");
            insert.bind(task).bind(user).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}
