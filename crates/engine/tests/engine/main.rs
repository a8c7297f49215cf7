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

/// Runs each named test in bubblewrap and in Docker, and checks that it leaves no container or scratch file.
macro_rules! in_both_sandboxes {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use engine::SandboxKind;

            async fn run(kind: SandboxKind) {
                let site = crate::Site::in_sandbox(kind, |_| {}).await;
                super::$test(&site).await;
                site.assert_nothing_is_left().await;
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn bubblewrap() {
                run(SandboxKind::Bubblewrap).await;
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn docker() {
                run(SandboxKind::Docker).await;
            }
        }
    )*};
}

mod accounts;
mod baselines;
mod conformance;
mod contract;
mod forecasts;
mod importing;
mod kinds;
mod leaks;
mod log;
mod mtm;
mod mtm_papers;
mod postgres;
mod queue;
mod site;
mod starter;
mod submitting;
mod translation;

use site::Site;
