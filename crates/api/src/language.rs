use std::str::FromStr;

use strum::{Display, VariantArray};

wire! {
    /// ML2B's 14 languages, from high to low resource.
    #[derive(Copy, Default, Eq, Hash, PartialOrd, Ord, VariantArray)]
    pub enum Language {
        #[default]
        En, Fr, Es, It, Zh, Ja, Ru, Pl, Tr, Ar, Uk, Ro, Kk, Be,
    }

    /// How much text a language has to learn from, as ML2B groups them.
    #[derive(Copy, Eq, Display, VariantArray)]
    pub enum Resource {
        High,
        Medium,
        Low,
    }
}

impl Language {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The code, the English name, the native name, then the spelling in ML2B's files where it differs.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::En => &["en", "English", "English"],
            Self::Fr => &["fr", "French", "Français"],
            Self::Es => &["es", "Spanish", "Español"],
            Self::It => &["it", "Italian", "Italiano"],
            Self::Zh => &["zh", "Chinese", "中文"],
            Self::Ja => &["ja", "Japanese", "日本語"],
            Self::Ru => &["ru", "Russian", "Русский"],
            Self::Pl => &["pl", "Polish", "Polski"],
            Self::Tr => &["tr", "Turkish", "Türkçe"],
            Self::Ar => &["ar", "Arabic", "العربية", "Arab"],
            Self::Uk => &["uk", "Ukrainian", "Українська", "Ukranian"],
            Self::Ro => &["ro", "Romanian", "Română"],
            Self::Kk => &["kk", "Kazakh", "Қазақша"],
            Self::Be => &["be", "Belarusian", "Беларуская", "Belarus"],
        }
    }

    pub fn code(self) -> &'static str {
        self.names()[0]
    }

    pub fn name(self) -> &'static str {
        self.names()[1]
    }

    pub fn native_name(self) -> &'static str {
        self.names()[2]
    }

    /// As ML2B's authors name its file of statements.
    pub fn file_name(self) -> String {
        format!("{}.csv", self.names().get(3).unwrap_or(&self.name()))
    }

    pub fn resource(self) -> Resource {
        match self {
            _ if self <= Self::Zh => Resource::High,
            _ if self <= Self::Uk => Resource::Medium,
            _ => Resource::Low,
        }
    }

    pub fn direction(self) -> &'static str {
        if self == Self::Ar { "rtl" } else { "ltr" }
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = |language: &Self| language.names().iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        Self::ALL.iter().copied().find(named).ok_or_else(|| {
            let codes: Vec<_> = Self::ALL.iter().map(|language| language.code()).collect();
            format!("unknown language {text:?}; use one of {}", codes.join(", "))
        })
    }
}
