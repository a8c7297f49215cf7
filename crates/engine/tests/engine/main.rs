//! The use cases, on real databases and in the real sandbox.

/// Runs each named test on SQLite and on PostgreSQL.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test(flavor = "multi_thread")]
            async fn sqlite() {
                super::$test(crate::Site::on(None).await).await;
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn postgres() {
                super::$test(crate::Site::on(Some(crate::postgres::new_database().await)).await).await;
            }
        }
    )*};
}

mod accounts;
mod contract;
mod hostile;
mod importing;
mod postgres;
mod site;
mod starter;
mod submitting;

use site::Site;
