//! A client of the JSON API.

use anyhow::{Context, Result, bail};
use api::Problem;
use reqwest::{Client, ClientBuilder, Method, RequestBuilder};
use serde::de::DeserializeOwned;

pub fn client() -> ClientBuilder {
    Client::builder().connect_timeout(std::time::Duration::from_secs(30))
}

pub struct Remote {
    pub url: String,
    client: Client,
    token: Option<String>,
}

impl Remote {
    pub fn new(url: &str, token: Option<String>) -> Result<Self> {
        let client = match url.split_once("://") {
            Some(("https", _)) => client(),
            // Loading the machine's certificates would take longer than the request.
            Some(("http", _)) => client().tls_certs_only([]),
            _ => bail!("the server's address must start with http:// or https://"),
        };
        Ok(Self { url: url.trim_end_matches('/').into(), client: client.build()?, token })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}/api/v1{path}", self.url));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }
}

/// The reply, or the server's own words as the error.
pub async fn send(request: RequestBuilder) -> Result<reqwest::Response> {
    let reply = request.send().await.context("cannot reach the server")?;
    let status = reply.status();
    if status.is_success() {
        return Ok(reply);
    }
    match reply.json().await {
        Ok(Problem { error }) => bail!(error),
        Err(_) => bail!("the server answered {status}"),
    }
}

pub async fn call<T: DeserializeOwned>(request: RequestBuilder) -> Result<T> {
    send(request).await?.json().await.context("the reply is not from a Sealbench server of this version")
}
