//! The words that every track's board uses.

use strum::{Display, EnumString};

wire! {
    #[derive(Copy, Default)]
    pub struct Estimate {
        pub value: Option<f64>,
        /// 95%, from resampling the independent units: ML2B's tasks, MTM's base items, or ideas.
        pub interval: Option<[f64; 2]>,
        /// Those units.
        pub n: usize,
    }

    /// Whether the site vouches for what a system is, or that is its submitter's word.
    #[derive(Copy, Eq, Hash, Display)]
    #[strum(serialize_all = "kebab-case")]
    pub enum Provenance {
        #[serde(rename = "host-run")]
        HostRun,
        #[serde(rename = "self-reported")]
        SelfReported,
    }

    #[derive(Copy, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum Origin {
        Graded,
        Imported,
        Published,
    }

    /// Whether anyone could rebuild the answers from a download, or only this site has them.
    #[derive(Copy, Eq, Hash, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum Labels {
        Public,
        Sealed,
    }
}

impl Provenance {
    pub fn of(host_run: bool) -> Self {
        if host_run { Self::HostRun } else { Self::SelfReported }
    }
}

impl Estimate {
    pub fn leaves_out_zero(&self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}
