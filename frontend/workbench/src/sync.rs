//! Sends what is unsent and fetches more texts, for as long as the page is open.

use api::Problem;
use gloo_net::http::{Request, RequestBuilder, Response};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use web_sys::AbortSignal;

use crate::desk::Desk;

const TICK_MILLISECONDS: u32 = 400;
const TICKS_BETWEEN_FETCHES: u32 = 75;
const TICKS_AFTER_A_FAILURE: u32 = 4;
const OFFLINE: &str = "No connection";

/// A request on a dead connection would otherwise hang for minutes.
fn patient(request: RequestBuilder) -> RequestBuilder {
    request.abort_signal(Some(&AbortSignal::timeout_with_u32(30_000)))
}

async fn send(request: Result<Request, gloo_net::Error>) -> Result<Response, &'static str> {
    let reply = request.map_err(|_| OFFLINE)?.send().await.map_err(|_| OFFLINE)?;
    match reply.status() {
        401 => Err("You are signed out; sign in again in another tab"),
        403 | 404 => Err("You are no longer an annotator here"),
        200..300 | 400 | 409 | 413 | 422 => Ok(reply),
        _ => Err("The site does not answer"),
    }
}

/// Whether a rating was handed in.
async fn send_all(desk: Desk) -> Result<bool, &'static str> {
    let unsent = desk.saved.with_untracked(|all| {
        Vec::from_iter(
            all.iter().filter(|(_, own)| !own.is_sent).map(|(ticket, own)| (ticket.clone(), own.work.clone())),
        )
    });
    for (ticket, work) in &unsent {
        let request = patient(Request::put(&format!("{}/work/{ticket}", desk.path.get_value())));
        let reply = send(request.json(work)).await?;
        let refusal = if reply.ok() { None } else { Some(reply.json::<Problem>().await.map_err(|_| OFFLINE)?.error) };
        desk.store(|all| {
            if let Some(own) = all.get_mut(ticket).filter(|own| own.work.updated == work.updated) {
                (own.is_sent, own.refusal) = (true, refusal);
            }
        });
    }
    Ok(unsent.iter().any(|(_, work)| work.is_final))
}

pub async fn follow(desk: Desk) {
    let mut ticks_to_fetch = 0;
    loop {
        let round = async {
            if send_all(desk).await? || ticks_to_fetch == 0 {
                let reply =
                    send(patient(Request::get(&format!("{}/assignments", desk.path.get_value()))).build()).await?;
                desk.receive(reply.json().await.map_err(|_| OFFLINE)?);
                return Ok(TICKS_BETWEEN_FETCHES);
            }
            Ok(ticks_to_fetch - u32::from(!document().hidden()))
        };
        let outcome = round.await;
        ticks_to_fetch = outcome.unwrap_or(0);
        desk.problem.maybe_update(|problem| std::mem::replace(problem, outcome.err()) != outcome.err());
        TimeoutFuture::new(TICK_MILLISECONDS * if outcome.is_ok() { 1 } else { TICKS_AFTER_A_FAILURE }).await;
    }
}
