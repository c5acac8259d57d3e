//! The languages that words and captions come in.

use super::names::named_enum;

named_enum! {
    /// The language of a book's fixed words and captions. It parses from its code or its name.
    #[derive(Default)]
    pub enum Language as "language" or is_name_of {
        /// English.
        #[default]
        English = "en",
        /// German.
        German = "de",
        /// Spanish.
        Spanish = "es",
        /// French.
        French = "fr",
        /// Portuguese, as in Brazil.
        Portuguese = "pt",
        /// Turkish.
        Turkish = "tr",
    }
}

/// Whether a text names a language in English or in itself, or is its code with a region.
fn is_name_of(language: Language, text: &str) -> bool {
    let own = ["english", "deutsch", "español", "français", "português", "türkçe"][language as usize];
    text == own || text == format!("{language:?}").to_lowercase() || text.split('-').next() == Some(language.name())
}
