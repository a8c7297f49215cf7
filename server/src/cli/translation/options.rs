use std::path::PathBuf;

use api::Language;
use api::translation::TextTrack;
use clap::{Args, Subcommand};

use crate::cli::options::one_of;

#[derive(Subcommand)]
pub enum Campaign {
    /// Start a suite's campaign, or change it; it keeps the settings that you leave out
    Start {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        settings: Settings,
    },
    /// Make a link that admits one annotator
    Invite {
        #[command(flatten)]
        which: Which,
        #[arg(long)]
        language: Language,
        /// They also decide disputed texts
        #[arg(long)]
        adjudicates: bool,
    },
    /// Add translations or back-translations from a CSV file
    Import {
        file: PathBuf,
        #[command(flatten)]
        which: Which,
        #[arg(long)]
        language: Language,
        /// Who or what made them
        #[arg(long, value_name = "NAME")]
        origin: String,
        /// They are back-translations into English
        #[arg(long)]
        back: bool,
    },
    /// Have the site's translator supply the missing translations and back-translations
    Translate(Which),
    /// Print progress and agreement by language
    Report(Which),
    /// Write the texts and the ratings into a folder
    Export {
        folder: PathBuf,
        #[command(flatten)]
        which: Which,
    },
    /// Make a new MTM suite from the corrected items
    Publish {
        /// The new suite's
        name: String,
        #[arg(long)]
        suite: String,
    },
}

#[derive(Args)]
pub struct Which {
    #[arg(long)]
    pub suite: String,
    #[arg(long, default_value = "ml2b", value_parser = one_of::<TextTrack>(&["ml2b", "mtm"]))]
    pub track: TextTrack,
}

#[derive(Args)]
pub struct Settings {
    /// [default: all of the suite's]
    #[arg(long = "language", value_name = "LANGUAGE", value_delimiter = ',')]
    pub languages: Option<Vec<Language>>,
    /// The independent ratings that a text needs [default: 2]
    #[arg(long, value_name = "N")]
    pub ratings: Option<u8>,
    /// [default: 0.35]
    #[arg(long)]
    pub min_bleu: Option<f64>,
    /// [default: 0.8]
    #[arg(long)]
    pub min_ac1: Option<f64>,
    /// Mix in texts with a planted error
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub attention_checks: Option<bool>,
    /// A CSV file with the columns language, source and target
    #[arg(long, value_name = "FILE")]
    pub glossary: Option<PathBuf>,
}

#[derive(Args)]
pub struct Agreement {
    /// A CSV file with the columns item, rater and answer
    pub file: PathBuf,
    /// Only the rows whose column `language` names this one
    #[arg(long)]
    pub language: Option<Language>,
    /// The whole scale, if it has answers that nobody gave
    #[arg(long, value_delimiter = ',')]
    pub categories: Vec<String>,
}
