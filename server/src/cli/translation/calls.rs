//! A campaign's calls, on a data folder or a server.

use anyhow::Result;
use api::mtm::BankSummary;
use api::translation::{Campaign, CampaignSettings, Dashboard, Post, SuiteName, TextFile, Translated};
use api::{Language, Link};
use engine::Report;
use reqwest::Method;

use crate::cli::remote::{call, send};
use crate::cli::site::Site;

impl Site {
    pub async fn campaigns(&self) -> Result<Vec<Campaign>> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.campaigns(viewer).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, "/campaigns")).await,
        }
    }

    pub async fn set_campaign(&self, settings: CampaignSettings) -> Result<Campaign> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.set_campaign(viewer, settings).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, "/campaigns").json(&settings)).await,
        }
    }

    pub async fn dashboard(&self, id: i64) -> Result<Dashboard> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.dashboard(viewer, id).await?),
            Self::Remote(remote) => call(remote.request(Method::GET, &format!("/campaigns/{id}"))).await,
        }
    }

    pub async fn invite_annotator(&self, id: i64, post: Post) -> Result<Link> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.invite_annotator(viewer, id, post).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::POST, &format!("/campaigns/{id}/invitations")).json(&post)).await
            }
        }
    }

    pub async fn import_texts(&self, id: i64, language: Language, file: TextFile) -> Result<Translated> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.import_texts(viewer, id, language, file).await?),
            Self::Remote(remote) => {
                call(remote.request(Method::POST, &format!("/campaigns/{id}/{}/imports", language.code())).json(&file))
                    .await
            }
        }
    }

    pub async fn translate(&self, id: i64, report: &Report) -> Result<Translated> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.translate(viewer, id, report).await?),
            Self::Remote(remote) => call(remote.request(Method::POST, &format!("/campaigns/{id}/translations"))).await,
        }
    }

    pub async fn campaign_file(&self, id: i64, name: &str) -> Result<Vec<u8>> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.export_campaign(viewer, id, name).await?),
            Self::Remote(remote) => Ok(send(remote.request(Method::GET, &format!("/campaigns/{id}/files/{name}")))
                .await?
                .bytes()
                .await?
                .into()),
        }
    }

    pub async fn publish_corrections(&self, id: i64, name: &str) -> Result<BankSummary> {
        match self {
            Self::Local(engine, viewer) => Ok(engine.publish_corrections(viewer, id, name).await?),
            Self::Remote(remote) => {
                call(
                    remote
                        .request(Method::POST, &format!("/campaigns/{id}/suites"))
                        .json(&SuiteName { suite: name.into() }),
                )
                .await
            }
        }
    }
}
