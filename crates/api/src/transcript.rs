//! How a model came to write a solution.

use strum::Display;

/// Beside `NAME.py` in an upload, a transcript is `NAME` and then this.
pub const TRANSCRIPT_SUFFIX: &str = ".transcript.json";

wire! {
    #[derive(Default)]
    pub struct Transcript {
        pub model: String,
        /// How the model was driven, in words.
        pub agent: String,
        pub messages: Vec<Message>,
        #[serde(default)]
        pub tokens: Tokens,
        /// Of the statement that the model read. Without it, the current one is assumed.
        pub statement_revision: Option<i64>,
    }

    pub struct Message {
        pub role: Speaker,
        pub content: String,
    }

    #[derive(Copy, Eq, Display)]
    pub enum Speaker {
        System,
        User,
        Assistant,
    }

    /// As the provider counted them.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Tokens {
        pub prompt_tokens: u64,
        pub completion_tokens: u64,
    }
}

impl std::ops::AddAssign for Tokens {
    fn add_assign(&mut self, other: Self) {
        self.prompt_tokens = self.prompt_tokens.saturating_add(other.prompt_tokens);
        self.completion_tokens = self.completion_tokens.saturating_add(other.completion_tokens);
    }
}
