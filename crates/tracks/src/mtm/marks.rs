//! A response's verdicts without their reasons, as boards count and store them.

use api::mtm::{Family, Measure};

const PACKED_BYTES: usize = 5;
/// Up to this CTR, one word may have decided LC.
const SLIGHT_CTR: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marks {
    pub answered: bool,
    /// `None` while unjudged.
    pub sc: Option<bool>,
    pub lc: bool,
    pub cc: bool,
    pub ctr: Option<f32>,
    /// The rules are inexact for it.
    pub doubtful: bool,
    /// It repeats a long gold answer.
    pub verbatim: bool,
}

impl Marks {
    pub const MISSING: Self =
        Self { answered: false, sc: Some(false), lc: false, cc: false, ctr: None, doubtful: false, verbatim: false };

    pub fn js(self) -> Option<bool> {
        self.sc.map(|sc| sc && self.lc && self.cc)
    }

    pub fn value(self, measure: Measure) -> Option<f32> {
        match measure {
            Measure::Js => self.js().map(f32::from),
            Measure::Sc => self.sc.map(f32::from),
            Measure::Lc => Some(self.lc.into()),
            Measure::Cc => Some(self.cc.into()),
            Measure::Ctr => self.ctr,
        }
    }

    pub fn fails(self, measure: Measure) -> bool {
        self.value(measure).is_some_and(|value| (value == 0.0) != (measure == Measure::Ctr))
    }

    /// The authors' reasons to have a person look, and ours.
    pub fn is_flagged(self, family: Family) -> bool {
        let Self { sc, lc, cc, ctr, doubtful, .. } = self;
        doubtful
            || sc == Some(!lc)
            || (sc != Some(false) && lc && !cc)
            || ctr.is_some_and(|ctr| ctr > 0.0 && ctr <= SLIGHT_CTR)
            || (sc == Some(false) && cc && family != Family::C)
    }

    /// For each, a byte of flags and CTR as a little-endian float, NaN if there is none.
    pub fn pack(all: &[Self]) -> Vec<u8> {
        let pack = |&Self { answered, sc, lc, cc, ctr, doubtful, verbatim }| {
            let flags = [answered, sc.is_some(), sc == Some(true), lc, cc, doubtful, verbatim];
            let flags = (0..).zip(flags).fold(0, |byte, (bit, flag)| byte | u8::from(flag) << bit);
            [flags].into_iter().chain(ctr.unwrap_or(f32::NAN).to_le_bytes())
        };
        all.iter().flat_map(pack).collect()
    }

    pub fn unpack(bytes: &[u8]) -> Vec<Self> {
        let unpack = |&[flags, a, b, c, d]: &[u8; PACKED_BYTES]| {
            let [answered, judged, sc, lc, cc, doubtful, verbatim] = std::array::from_fn(|bit| flags >> bit & 1 == 1);
            let ctr = Some(f32::from_le_bytes([a, b, c, d])).filter(|ctr| !ctr.is_nan());
            Self { answered, sc: judged.then_some(sc), lc, cc, ctr, doubtful, verbatim }
        };
        bytes.as_chunks().0.iter().map(unpack).collect()
    }
}
