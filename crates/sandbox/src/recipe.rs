//! What a runtime is made from.

use api::RuntimeSource;

const DEFAULT: &str = include_str!("../../../runtime/requirements.txt");
const FULL: &str = include_str!("../../../runtime/full.txt");
const AUTOGLUON: &str = include_str!("../../../runtime/autogluon.txt");

/// Mounted at `/sealbench`.
pub(crate) const PROGRAMS: [(&str, &str); 7] = [
    ("loaders.py", include_str!("../../../runtime/loaders.py")),
    ("subsets.py", include_str!("../../../runtime/subsets.py")),
    ("wire.py", include_str!("../../../runtime/wire.py")),
    ("columns.py", include_str!("../../../runtime/columns.py")),
    ("relay.py", include_str!("../../../runtime/relay.py")),
    ("grade.py", include_str!("../../../runtime/grade.py")),
    ("prepare.py", include_str!("../../../runtime/prepare.py")),
];
pub(crate) const WITHHOLD: &str = include_str!("../../../runtime/withhold.py");

#[derive(Clone, Debug)]
pub struct Recipe {
    pub name: String,
    pub source: RuntimeSource,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { name: api::DEFAULT_RUNTIME.into(), source: RuntimeSource::Requirements(DEFAULT.into()) }
    }
}

impl Recipe {
    pub fn built_in() -> [Self; 3] {
        let of = |name: &str, text: String| Self { name: name.into(), source: RuntimeSource::Requirements(text) };
        [Self::default(), of(api::FULL_RUNTIME, [DEFAULT, FULL].concat()), of("autogluon", AUTOGLUON.into())]
    }

    /// Changes with its source.
    pub fn id(&self) -> String {
        let (RuntimeSource::Requirements(text) | RuntimeSource::Image(text)) = &self.source;
        format!("{}-{}", self.name, short_hash(text))
    }

    /// What pip installs, unless the runtime is an image. The sandbox's own programs need pandas.
    pub(crate) fn requirements(&self) -> Option<String> {
        let RuntimeSource::Requirements(text) = &self.source else { return None };
        Some(format!("{text}\npandas\n"))
    }
}

pub(crate) fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..12].into()
}
