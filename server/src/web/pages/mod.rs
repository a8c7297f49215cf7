//! Each handler fetches what its page shows, and `app` renders it.

mod account;
mod entry;
mod forecasts;
mod log;
mod ml2b;
mod mtm;
mod runs;
mod translation;

use app::Notice;
use axum::Router;
use axum::routing::{get, post};

use super::{Result, upload};

type Html = axum::response::Html<String>;

pub fn router() -> Router {
    Router::new()
        .route("/", get(ml2b::home))
        .route("/ml2b", get(ml2b::board))
        .route("/ml2b/analysis", get(ml2b::analysis))
        .route("/ml2b/tasks", get(ml2b::tasks).post(ml2b::change_baselines))
        .route("/ml2b/tasks/{suite}/{task}", get(ml2b::task).post(ml2b::change_task))
        .route("/upload", get(ml2b::upload_form).post(ml2b::upload).layer(upload::LIMIT))
        .route("/mtm", get(mtm::board))
        .route("/mtm/responses", get(mtm::responses))
        .route("/mtm/submissions/{id}", get(mtm::submission))
        .route("/mtm/upload", get(mtm::upload_form).post(mtm::upload).layer(upload::LIMIT))
        .route("/mtm/import", post(mtm::import).layer(upload::LIMIT))
        .route("/mtm/rescore", post(mtm::rescore))
        .route("/mtm/audit", get(mtm::audit).post(mtm::appoint))
        .route("/mtm/audit/queue", get(mtm::queue).post(mtm::label))
        .route("/forecasts", get(forecasts::board))
        .route("/forecasts/ideas", get(forecasts::ideas).post(forecasts::forecast_in_list))
        .route("/forecasts/ideas/{id}", get(forecasts::idea).post(forecasts::change_idea))
        .route("/forecasts/new", get(forecasts::idea_form).post(forecasts::add_idea))
        .route("/forecasts/studies", get(forecasts::studies).post(forecasts::set_study))
        .route("/translations", get(translation::campaigns).post(translation::start))
        .route("/translations/{id}", get(translation::dashboard).post(translation::change))
        .route("/translations/{id}/import", get(translation::dashboard).post(translation::import).layer(upload::LIMIT))
        .route("/translations/{id}/{language}", get(translation::language))
        .route("/translations/{id}/{language}/work", get(translation::workbench))
        .route("/translations/{id}/{language}/text", get(translation::text).post(translation::decide))
        .route("/log", get(log::entries))
        .route("/log/verify", get(log::verify))
        .route("/runs", get(runs::list))
        .route("/runs/{id}", get(runs::run).post(runs::control_run))
        .route("/submissions/{id}", get(runs::submission).post(runs::control_submission))
        .route("/status", get(runs::status))
        .route("/status/pause", post(runs::pause))
        .route("/status/quotas", post(runs::set_quotas))
        .route("/sign-in", get(entry::sign_in_form).post(entry::sign_in))
        .route("/sign-up", get(entry::sign_up_form).post(entry::sign_up))
        .route("/sign-out", post(entry::sign_out))
        .route("/join/{secret}", get(entry::join_form).post(entry::join))
        .route("/join/{secret}/accept", post(entry::accept))
        .route("/account", get(account::account).post(account::change_account))
        .route("/members", get(account::members).post(account::change_members))
}

fn notice(done: engine::Result<String>) -> Result<Notice> {
    Ok(match done {
        Err(engine::Error::Invalid(reason) | engine::Error::Conflict(reason)) => Notice::Refused(reason),
        done => Notice::Done(done?),
    })
}
