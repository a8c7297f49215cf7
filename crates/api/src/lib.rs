//! The types that pages, the JSON API and the command line share.

/// Declares types that cross the wire and appear in the OpenAPI document.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}

mod accounts;
mod boards;
mod findings;
pub mod forecasts;
mod language;
pub mod log;
pub mod ml2b;
pub mod mtm;
mod runs;
mod site;
mod transcript;
pub mod translation;

pub use accounts::*;
pub use boards::*;
pub use findings::*;
pub use language::{Language, Resource};
pub use runs::*;
pub use site::*;
pub use transcript::*;

/// `path` with `query` appended, escaped.
pub fn url(path: &str, query: &impl serde::Serialize) -> String {
    match serde_urlencoded::to_string(query).expect("queries are flat") {
        query if query.is_empty() => path.into(),
        query => format!("{path}?{query}"),
    }
}
