//! Argon2id, and the throttle in front of it.

use std::net::IpAddr;
use std::num::NonZeroU32;

use anyhow::Context;
use api::MIN_PASSWORD_CHARS;
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::Semaphore;

use crate::db::name_key;
use crate::{Error, Result, blocking};

const MAX_PASSWORD_CHARS: usize = 1000;
const TRIES_A_MINUTE_A_NAME: NonZeroU32 = NonZeroU32::new(8).unwrap();
const TRIES_A_MINUTE_AN_ADDRESS: NonZeroU32 = NonZeroU32::new(60).unwrap();

pub struct Passwords {
    by_name: DefaultKeyedRateLimiter<blake3::Hash>,
    by_address: DefaultKeyedRateLimiter<IpAddr>,
    /// Each hash takes 19 MiB.
    hashing: Semaphore,
}

impl Default for Passwords {
    fn default() -> Self {
        Self {
            by_name: RateLimiter::keyed(Quota::per_minute(TRIES_A_MINUTE_A_NAME)),
            by_address: RateLimiter::keyed(Quota::per_minute(TRIES_A_MINUTE_AN_ADDRESS)),
            hashing: Semaphore::new(2),
        }
    }
}

impl Passwords {
    pub fn throttle(&self, client: IpAddr, name: &str) -> Result<()> {
        let refuse = |wait: governor::NotUntil<_>| Error::Throttled {
            seconds: wait.wait_time_from(self.by_name.clock().now()).as_secs() + 1,
        };
        self.by_address.check_key(&client).map_err(refuse)?;
        self.by_address.retain_recent();
        self.by_name.retain_recent();
        self.by_name.check_key(&blake3::hash(name_key(name).as_bytes())).map_err(refuse)
    }

    pub async fn hash(&self, password: &str) -> Result<String> {
        if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count()) {
            return Err(Error::invalid(format!(
                "a password needs {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters"
            )));
        }
        let (password, _turn) = (password.to_owned(), self.hashing.acquire().await);
        Ok(blocking(move || Argon2::default().hash_password(password.as_bytes()))
            .await?
            .context("cannot hash a password")?
            .to_string())
    }

    /// Takes as long without a hash as with one, so that timing does not tell which names exist.
    pub async fn matches(&self, password: &str, hash: Option<String>) -> Result<bool> {
        let (password, _turn) = (password.to_owned(), self.hashing.acquire().await);
        blocking(move || match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
            Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
            None => {
                std::hint::black_box(Argon2::default().hash_password(password.as_bytes())).ok();
                false
            }
        })
        .await
    }
}
