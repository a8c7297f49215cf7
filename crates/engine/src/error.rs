pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every message but an internal one is written for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Unauthenticated(&'static str),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Conflict(String),
    #[error("too many attempts; try again in {seconds} s")]
    Throttled { seconds: u64 },
    #[error("{0}")]
    OverQuota(String),
    #[error("{0}")]
    Unavailable(String),
    #[error("{0:#}")]
    Internal(anyhow::Error),
}

impl Error {
    pub fn invalid(reason: impl ToString) -> Self {
        Self::Invalid(reason.to_string())
    }

    pub(crate) fn unavailable(error: anyhow::Error) -> Self {
        Self::Unavailable(format!("{error:#}"))
    }

    pub fn not_found(what: impl std::fmt::Display) -> Self {
        Self::NotFound(format!("there is no {what}"))
    }
}

macro_rules! internal {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::Internal(error.into())
            }
        }
    )*};
}

internal!(anyhow::Error, sqlx::Error, object_store::Error, serde_json::Error, std::io::Error, strum::ParseError);
