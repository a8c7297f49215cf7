//! A back-translation, set against the source.

use api::translation::BackTranslation;
use proofread::diff;
use serde::{Deserialize, Serialize};
use stats::overlap::{bleu, chrf};

/// As it is stored.
#[derive(Serialize, Deserialize)]
pub struct Back {
    pub origin: String,
    pub texts: Vec<String>,
    pub bleu: f64,
    pub chrf: f64,
}

impl Back {
    pub fn new(origin: String, texts: Vec<String>, source: &[String]) -> Self {
        let (text, source) = (texts.join("\n"), source.join("\n"));
        Self { bleu: bleu(&text, &source), chrf: chrf(&text, &source), origin, texts }
    }

    pub fn against(&self, source: &[String]) -> BackTranslation {
        BackTranslation {
            origin: self.origin.clone(),
            bleu: self.bleu,
            chrf: self.chrf,
            diff: diff(&source.join("\n"), &self.texts.join("\n")),
        }
    }
}
