//! The forecasts track's use cases.

mod closing;
mod entries;
mod import;
mod proposals;
mod reading;
mod starter;
mod studies;

pub(crate) use closing::conclude;
pub(crate) use entries::subject_of;
pub(crate) use reading::Cache;
