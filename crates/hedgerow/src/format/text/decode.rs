//! From bytes to text: UTF-8, or UTF-16 by its mark.

use std::borrow::Cow;

use crate::base::error::{Error, Place, Result};

pub(crate) struct Decoded<'a> {
    /// Each invalid byte is U+FFFD in it, which does no harm in a title above a maze.
    pub text: Cow<'a, str>,
    has_invalid_bytes: bool,
}

impl<'a> Decoded<'a> {
    #[cfg(feature = "encodings")]
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let (text, _, has_invalid_bytes) = encoding_rs::UTF_8.decode(bytes);
        Ok(Self { text, has_invalid_bytes })
    }

    #[cfg(not(feature = "encodings"))]
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let text = str::from_utf8(bytes).map_err(|_| Error::left_out("encodings"))?;
        Ok(Self { text: text.trim_start_matches('\u{feff}').into(), has_invalid_bytes: false })
    }

    /// Refuses invalid bytes and zero bytes, for the formats in which every character counts.
    pub fn check(&self) -> Result<()> {
        let is_bad = |c| c == '\0' || self.has_invalid_bytes && c == char::REPLACEMENT_CHARACTER;
        self.text.find(is_bad).map_or(Ok(()), |at| Err(not_utf8(Place::of(&self.text, at))))
    }
}

pub(crate) fn not_utf8(place: Place) -> Error {
    place.error("this is not valid UTF-8; save the file as UTF-8")
}
