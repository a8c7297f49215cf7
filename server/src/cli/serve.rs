use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::serve::ListenerExt;
use engine::Engine;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::Globals;
use super::options::Serve;
use super::output::Output;
use crate::web;

/// For requests in flight when the server is stopped.
const GRACE: Duration = Duration::from_secs(3);

pub async fn serve(Serve { listen, no_starter, public_url }: Serve, globals: &Globals, output: &Output) -> Result<()> {
    let listener = tokio::net::TcpListener::bind(listen)
        .await
        .with_context(|| format!("cannot listen on {listen}; choose another address with --listen"))?;
    let engine = globals.engine().await?;
    let public_url = public_url.map(|url| url.origin().ascii_serialization());
    let url = public_url.clone().unwrap_or(format!("http://{}", listener.local_addr()?));
    let router = web::router(engine.clone(), public_url)?.into_make_service_with_connect_info::<SocketAddr>();
    let stop = stop_on_signal()?;
    let setup_link = engine.setup_link().await?.map(|link| format!("{url}{}", link.path));
    output.print(&json!({"url": url, "setup_link": setup_link}), |_| {
        let setup =
            setup_link.iter().map(|link| format!("\nCreate the host's account with this one-time link:\n  {link}"));
        format!("Sealbench is serving {url}{}", setup.collect::<String>())
    })?;

    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let serving = axum::serve(listener, router).with_graceful_shutdown(stop.clone().cancelled_owned());
    let serving = async {
        tokio::select! {
            served = serving => served,
            () = async { stop.cancelled().await; sleep(GRACE).await } => Ok(()),
        }
    };
    let working = engine.work(!no_starter, output.report.clone(), stop.clone());
    let (served, ..) = tokio::join!(serving, working, stop.run_until_cancelled(show_first_runs(&engine, output)));
    Ok(served?)
}

pub async fn worker(globals: &Globals, output: &Output) -> Result<()> {
    let config = globals.config();
    ensure!(
        config.data.join("blobs").exists(),
        "there is no data folder {}; a worker needs its server's",
        config.data.display()
    );
    ensure!(config.sandbox.workers > 0, "a worker needs --workers of 1 or more");
    let (engine, stop) = (globals.engine().await?, stop_on_signal()?);
    output.print(&json!({"data": config.data}), |_| format!("Grading the queue of {}", config.data.display()))?;
    let working = engine.work(false, output.report.clone(), stop.clone());
    tokio::join!(working, stop.run_until_cancelled(show_first_runs(&engine, output)));
    Ok(())
}

pub fn stop_on_signal() -> Result<CancellationToken> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let stop = CancellationToken::new();
    let guard = stop.clone().drop_guard();
    tokio::spawn(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        drop(guard);
    });
    Ok(stop)
}

/// Follows the queue on the terminal until it is first empty.
async fn show_first_runs(engine: &Engine, output: &Output) -> Result<()> {
    loop {
        sleep(Duration::from_secs(1)).await;
        let status = engine.status().await?;
        if !status.is_busy() {
            output.end_progress();
            return Ok(());
        } else if status.activity.is_none() {
            (output.report)(&format!("Grading: {} of {} done", status.finished, status.finished + status.waiting));
        }
    }
}
