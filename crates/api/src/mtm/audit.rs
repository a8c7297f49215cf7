//! People's checks of the scorer's verdicts.

use strum::Display;

use super::{Exchange, Scores};
use crate::{Estimate, Language, Origin};

wire! {
    /// Why a row was audited.
    #[derive(Copy, Eq, Display)]
    pub enum Subset {
        Flagged,
        Random,
    }

    pub struct AuditLabel {
        pub submission: i64,
        pub item_id: String,
        pub sc: bool,
        pub lc: bool,
        pub cc: bool,
    }

    pub struct AuditQueue {
        pub waiting: usize,
        /// By this annotator.
        pub done: usize,
        pub row: Option<Exchange>,
        /// This annotator's labels for the row, if it is one that they return to.
        pub label: Option<AuditLabel>,
        /// The last that they gave before it.
        pub previous: Option<AuditLabel>,
    }

    pub struct AuditSummary {
        pub suite: String,
        pub agreement: Vec<Agreement>,
        pub systems: Vec<AuditedSystem>,
    }

    /// Of one scorer with people, on one set of rows.
    pub struct Agreement {
        /// Imported for the authors' annotators, graded for this site's.
        pub origin: Origin,
        pub subset: Subset,
        pub scorer: String,
        pub rows: usize,
        /// Null if a row is unjudged. Here `n` counts rows.
        pub sc: Estimate,
        pub family_b_sc: Estimate,
        pub lc: Estimate,
        pub cc: Estimate,
        /// The share of rows in which a person changed a verdict.
        pub adjudication_rate: Estimate,
    }

    pub struct AuditedSystem {
        pub system: String,
        pub scorer: String,
        pub audited: usize,
        pub changed: usize,
        pub before: Scores,
        pub after: Scores,
    }

    pub struct Annotator {
        pub name: String,
        /// Of the responses that they audit. None ends the appointment.
        #[serde(default)]
        pub languages: Vec<Language>,
    }
}
