//! Choices that users make by name: enums, and the options of builders. The names are given once,
//! here in the library, and every front parses and lists them the same way.

use super::error::{Error, quoted};

/// Declares a public enum with `ALL`, `name`, `Display` and `FromStr`. After `or` comes a test for other names.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident as $noun:literal $(or $is_alias:path)? {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every choice. Later releases may add more.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name used on the command line and in files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::base::error::Error;

            fn from_str(text: &str) -> $crate::base::error::Result<Self> {
                let wanted = text.trim().to_lowercase().replace('_', "-");
                let found = Self::ALL.iter().find(|choice| choice.name() == wanted);
                $(let found = found.or_else(|| Self::ALL.iter().find(|&&choice| $is_alias(choice, &wanted)));)?
                found.copied().ok_or_else(|| $crate::base::names::unknown($noun, text, &[$($name),+]))
            }
        }
    };
}
pub(crate) use named_enum;

/// Declares a builder's setters for fields that are `Option`s.
macro_rules! optional_setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)+) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $name(mut self, $name: impl Into<Option<$type>>) -> Self {
                self.$name = $name.into();
                self
            }
        )+
    };
}
pub(crate) use optional_setters;

/// The name among `known` that `text` is most likely a slip for.
pub(crate) fn nearest<'a>(text: &str, known: &[&'a str]) -> Option<&'a str> {
    /// Below this Jaro-Winkler similarity, a suggestion misleads more often than it helps.
    const LEAST_LIKENESS: f64 = 0.8;
    let lower = text.to_lowercase();
    let ranked = known.iter().map(|&name| (strsim::jaro_winkler(&lower, &name.to_lowercase()), name));
    ranked.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness > LEAST_LIKENESS).map(|(_, name)| name)
}

/// The error for a name that is not among `known`, with the nearest one as a suggestion.
pub(crate) fn unknown(noun: &str, text: &str, known: &[&str]) -> Error {
    let hint = nearest(text, known).map_or(";".into(), |name| format!(" (did you mean '{name}'?);"));
    Error::usage(format!("unknown {noun} {}{hint} use one of: {}", quoted(text), known.join(", ")))
}
