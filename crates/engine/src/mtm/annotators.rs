//! The members whom the host has asked to check verdicts, each in given languages.

use api::Language;
use api::mtm::Annotator;

use crate::db::{language, reserve_ids, user_named};
use crate::{Action, Engine, Result, Viewer};

impl Engine {
    pub async fn annotators(&self, viewer: &Viewer) -> Result<Vec<Annotator>> {
        viewer.require(Action::Administer)?;
        let rows = "SELECT u.name, a.language FROM annotators a JOIN users u ON u.id = a.user_id ORDER BY u.name_key, a.language";
        let rows: Vec<(String, String)> = sqlx::query_as(rows).fetch_all(&self.db).await?;
        let annotator = |rows: &[(String, String)]| {
            Ok(Annotator {
                name: rows[0].0.clone(),
                languages: rows.iter().map(|row| language(&row.1)).collect::<Result<_>>()?,
            })
        };
        rows.chunk_by(|a, b| a.0 == b.0).map(annotator).collect()
    }

    pub async fn appoint(&self, viewer: &Viewer, Annotator { name, languages }: &Annotator) -> Result<Vec<Annotator>> {
        viewer.require(Action::Administer)?;
        let mut transaction = self.db.begin().await?;
        reserve_ids(&mut transaction, "annotators", 0).await?;
        let user = user_named(&mut transaction, name).await?;
        sqlx::query("DELETE FROM annotators WHERE user_id = $1").bind(user).execute(&mut *transaction).await?;
        for language in languages {
            let insert =
                sqlx::query("INSERT INTO annotators (user_id, language) VALUES ($1, $2) ON CONFLICT DO NOTHING");
            insert.bind(user).bind(language.code()).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        self.annotators(viewer).await
    }

    /// All of them for a host.
    pub async fn audited_languages(&self, viewer: &Viewer) -> Result<Vec<Language>> {
        if viewer.may(Action::Administer) {
            return Ok(Language::ALL.into());
        }
        let own = sqlx::query_scalar("SELECT language FROM annotators WHERE user_id = $1")
            .bind(viewer.user().map_or(0, |user| user.id));
        own.fetch_all(&self.db).await?.iter().map(|code: &String| language(code)).collect()
    }
}
