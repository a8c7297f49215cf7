//! One set of queries for SQLite and PostgreSQL.

use std::os::unix::fs::OpenOptionsExt;
use std::time::SystemTime;

use anyhow::Context;
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, Executor};

use crate::{Config, Engine, Error, Result, blocking};

pub type Pool = sqlx::AnyPool;

const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";

pub async fn open(config: &Config) -> Result<Pool> {
    sqlx::any::install_default_drivers();
    let private_file =
        |name| std::fs::File::options().create(true).append(true).mode(0o600).open(config.data.join(name));
    // SQLite has no lock of its own for two processes that migrate at once.
    let lock = private_file("migration.lock")?;
    let _lock = blocking(move || lock.lock().map(|()| lock)).await??;
    let options = AnyPoolOptions::new().max_connections(8).test_before_acquire(config.database_url.is_some());
    let pool = match &config.database_url {
        Some(url) => options.connect(url).await.context("cannot connect to the database")?,
        None => {
            let file = std::path::absolute(config.data.join("sealbench.db"))?;
            // Only if it is new: closing any handle on the file would drop this process's SQLite locks.
            if !file.exists() {
                private_file("sealbench.db")?;
            }
            let url = url::Url::from_file_path(file).ok().context("the data folder has no absolute path")?;
            let options = options.after_connect(|connection, _| {
                Box::pin(async move { connection.execute(SQLITE_SETTINGS).await.map(drop) })
            });
            options.connect(&format!("sqlite://{}", url.path())).await.context("cannot open the database")?
        }
    };
    sqlx::migrate!("../../migrations").run(&pool).await.context("cannot bring the database up to date")?;
    Ok(pool)
}

/// The first of `count` fresh ids. It also locks out other writers of `table` until the transaction ends,
/// so a transaction that reads before it writes starts with this.
pub async fn reserve_ids(transaction: &mut AnyConnection, table: &str, count: usize) -> Result<i64> {
    let last: i64 = sqlx::query_scalar(
        "INSERT INTO counters (name, value) VALUES ($1, $2)
         ON CONFLICT (name) DO UPDATE SET value = counters.value + $2 RETURNING value",
    )
    .bind(table)
    .bind(count as i64)
    .fetch_one(transaction)
    .await?;
    Ok(last - count as i64 + 1)
}

pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
}

/// For `IN`, which needs at least one value; no row has the id 0.
pub fn id_list(ids: impl IntoIterator<Item = i64>) -> String {
    ids.into_iter().fold("(0".to_owned(), |list, id| format!("{list}, {id}")) + ")"
}

/// Tells readers that the suite's boards have changed. A transaction that also changes jobs does this first,
/// so that all take their locks in one order.
pub async fn revise_suite(transaction: &mut AnyConnection, suite: i64) -> Result<()> {
    sqlx::query("UPDATE suites SET revision = revision + 1 WHERE id = $1").bind(suite).execute(transaction).await?;
    Ok(())
}

pub async fn user_named(connection: &mut AnyConnection, name: &str) -> Result<i64> {
    let user = sqlx::query_scalar("SELECT id FROM users WHERE name_key = $1").bind(name_key(name));
    user.fetch_optional(connection).await?.ok_or_else(|| Error::invalid(format!("there is no user {name:?}")))
}

/// What names are compared by.
pub fn name_key(name: &str) -> String {
    storable(name.trim()).to_lowercase()
}

/// PostgreSQL's text cannot hold NUL.
pub fn storable(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

pub fn language(code: &str) -> Result<api::Language> {
    Ok(code.parse().map_err(anyhow::Error::msg)?)
}

impl Engine {
    pub(crate) async fn setting(&self, name: &str) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT value FROM settings WHERE name = $1").bind(name).fetch_optional(&self.db).await?)
    }

    pub(crate) async fn set_setting(&self, name: &str, value: &str) -> Result<()> {
        sqlx::query("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2")
            .bind(name)
            .bind(value)
            .execute(&self.db)
            .await?;
        Ok(())
    }

    /// Random bytes that this installation makes once and keeps.
    pub(crate) async fn secret(&self, name: &str) -> Result<[u8; 32]> {
        let secret: String = sqlx::query_scalar(
            "INSERT INTO settings (name, value) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value",
        )
        .bind(name)
        .bind(hex::encode(rand::random::<[u8; 32]>()))
        .fetch_one(&self.db)
        .await?;
        Ok(hex::FromHex::from_hex(secret).context("a stored secret is damaged")?)
    }
}
