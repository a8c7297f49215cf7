//! MTM-Bench's routes.

mod audit;
mod boards;
mod submissions;

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

pub fn routes() -> OpenApiRouter {
    boards::routes().merge(submissions::routes()).merge(audit::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct InSuite {
    suite: String,
}
