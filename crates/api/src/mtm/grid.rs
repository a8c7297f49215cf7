//! The axes of the benchmark, and its five metrics.

use std::fmt;

use strum::{Display, EnumString, VariantArray};

use crate::{Estimate, Language};

wire! {
    #[derive(Copy, Eq, Hash, Display, EnumString, VariantArray)]
    #[strum(ascii_case_insensitive)]
    pub enum Family {
        #[serde(rename = "A", alias = "a")]
        A,
        #[serde(rename = "B", alias = "b")]
        B,
        #[serde(rename = "C", alias = "c")]
        C,
    }

    #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
    pub struct Triplet {
        #[serde(rename = "instruction_language")]
        pub instruction: Language,
        #[serde(rename = "content_language")]
        pub content: Language,
        #[serde(rename = "response_language")]
        pub response: Language,
    }

    #[derive(Copy, Eq, Display, VariantArray)]
    #[strum(serialize_all = "snake_case")]
    pub enum LanguageRole {
        Instruction,
        Content,
        Response,
    }

    /// Which role's language differs from the other two.
    #[derive(Copy, Eq, Hash, VariantArray)]
    pub enum Mismatch {
        Same,
        Instruction,
        Content,
        Response,
        Full,
    }

    #[derive(Copy, Default, Eq, Hash, Display, EnumString, VariantArray)]
    #[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
    pub enum Measure {
        #[default]
        Js,
        Sc,
        Lc,
        Cc,
        Ctr,
    }

    /// SC and JS are null while any row behind them is unjudged. Intervals are 95%, over base items.
    #[derive(Copy, Default)]
    pub struct Scores {
        pub js: Option<f64>,
        pub js_interval: Option<[f64; 2]>,
        pub sc: Option<f64>,
        pub sc_interval: Option<[f64; 2]>,
        pub lc: Option<f64>,
        pub lc_interval: Option<[f64; 2]>,
        pub cc: Option<f64>,
        pub cc_interval: Option<[f64; 2]>,
        pub ctr: Option<f64>,
        pub ctr_interval: Option<[f64; 2]>,
        /// Base items.
        pub n: usize,
    }
}

impl Family {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn title(self) -> &'static str {
        match self {
            Self::A => "A: the real stance",
            Self::B => "B: the final value",
            Self::C => "C: a pure retelling",
        }
    }
}

impl LanguageRole {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl Triplet {
    pub fn language(self, role: LanguageRole) -> Language {
        [self.instruction, self.content, self.response][role as usize]
    }

    pub fn mismatch(self) -> Mismatch {
        match (self.instruction == self.content, self.content == self.response, self.instruction == self.response) {
            (true, true, _) => Mismatch::Same,
            (_, true, _) => Mismatch::Instruction,
            (_, _, true) => Mismatch::Content,
            (true, ..) => Mismatch::Response,
            _ => Mismatch::Full,
        }
    }
}

impl fmt::Display for Triplet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { instruction, content, response } = self;
        write!(out, "{} instruction, {} content, {} response", instruction.name(), content.name(), response.name())
    }
}

impl Mismatch {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn title(self) -> &'static str {
        ["All the same", "Instruction only", "Content only", "Response only", "All differ"][self as usize]
    }
}

impl Measure {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn title(self) -> &'static str {
        [
            "Joint success",
            "Semantic correctness",
            "Language correctness",
            "Constraint correctness",
            "Contamination ratio",
        ][self as usize]
    }
}

impl Scores {
    pub fn of(estimate: impl FnMut(Measure) -> Estimate) -> Self {
        let [js, sc, lc, cc, ctr] = [Measure::Js, Measure::Sc, Measure::Lc, Measure::Cc, Measure::Ctr].map(estimate);
        Self {
            js: js.value,
            js_interval: js.interval,
            sc: sc.value,
            sc_interval: sc.interval,
            lc: lc.value,
            lc_interval: lc.interval,
            cc: cc.value,
            cc_interval: cc.interval,
            ctr: ctr.value,
            ctr_interval: ctr.interval,
            n: lc.n,
        }
    }

    pub fn get(&self, measure: Measure) -> Estimate {
        let (value, interval) = match measure {
            Measure::Js => (self.js, self.js_interval),
            Measure::Sc => (self.sc, self.sc_interval),
            Measure::Lc => (self.lc, self.lc_interval),
            Measure::Cc => (self.cc, self.cc_interval),
            Measure::Ctr => (self.ctr, self.ctr_interval),
        };
        Estimate { value, interval, n: self.n }
    }
}
