//! The built-in art: a drawing for every emoji.

use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::clipart::Clipart;
use crate::base::error::{Error, Result, quoted};

/// What the licence of the art asks to be printed with it, in full and where there is little room.
#[cfg(feature = "book")]
pub(crate) const CREDIT: &str = "Art adapted from Twemoji, © Twitter, Inc. and other contributors, CC BY 4.0";
pub(crate) const SHORT_CREDIT: &str = "Art: Twemoji, CC BY 4.0";

#[cfg_attr(not(feature = "art"), expect(dead_code, reason = "there are no drawings"))]
pub(crate) struct Emoji {
    /// Without variation selectors.
    pub symbol: &'static str,
    /// Its name in Unicode, such as `t-rex`.
    pub name: &'static str,
    /// Where its drawing is packed.
    stream: Range<usize>,
    line: usize,
    clipart: OnceLock<Arc<Clipart>>,
}

impl PartialEq for Emoji {
    fn eq(&self, other: &Self) -> bool {
        self.symbol == other.symbol
    }
}

impl Eq for Emoji {}

impl fmt::Debug for Emoji {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol)
    }
}

/// Whether a text is symbols alone, and so no name and no file.
pub(crate) fn is_emoji(text: &str) -> bool {
    let is_symbol = |c| matches!(c, '©' | '®' | '\u{2000}'..='\u{303f}' | '㊗' | '㊙' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f000}'..='\u{1ffff}' | '\u{e0000}'..);
    let text = text.trim();
    !text.is_empty() && (text.chars().all(is_symbol) || text.ends_with('\u{20e3}'))
}

/// In the order of their symbols.
#[cfg(feature = "art")]
fn all() -> Result<&'static [Emoji]> {
    static ALL: OnceLock<Vec<Emoji>> = OnceLock::new();
    let entry = |line: &'static str| {
        let mut fields = line.split('\t');
        let (symbol, name) = (fields.next()?, fields.next()?);
        let mut number = || fields.next()?.parse().ok();
        Some(Emoji { symbol, name, stream: number()?..number()?, line: number()?, clipart: OnceLock::new() })
    };
    Ok(ALL.get_or_init(|| {
        let mut all: Vec<_> = super::twemoji::INDEX.lines().filter_map(entry).collect();
        all.sort_unstable_by_key(|emoji| emoji.symbol);
        all
    }))
}

#[cfg(not(feature = "art"))]
fn all() -> Result<&'static [Emoji]> {
    Err(Error::left_out("art"))
}

impl Emoji {
    pub fn of(symbol: &str) -> Result<&'static Self> {
        let (all, bare) = (all()?, symbol.trim().replace(['\u{fe0e}', '\u{fe0f}'], ""));
        let found = all.binary_search_by_key(&&*bare, |emoji| emoji.symbol);
        found.map(|at| &all[at]).map_err(|_| {
            Error::usage(format!(
                "{} is not one emoji that has a drawing; choose another, or give a file",
                quoted(symbol)
            ))
        })
    }

    /// The emoji that has this name in Unicode.
    pub fn named(name: &str) -> Result<Option<&'static Self>> {
        let name = name.trim().to_lowercase().replace([' ', '_'], "-");
        Ok(all()?.iter().find(|emoji| emoji.name == name))
    }

    pub fn clipart(&self) -> &Arc<Clipart> {
        #[cfg(feature = "art")]
        return self
            .clipart
            .get_or_init(|| Arc::new(super::twemoji::unpacked(self.symbol, self.stream.clone(), self.line)));
        #[cfg(not(feature = "art"))]
        unreachable!("there are no emoji")
    }

    /// Whether it is an animal or a vehicle, which are drawn heading left.
    pub fn faces_left(&self) -> bool {
        let heads_left = |first| matches!(first, '🐀'..='🐿' | '🦀'..='🦮' | '🪼'..='🪿' | '🫎' | '🫏' | '🚁'..='🚜' | '🚢'..='🚤' | '🏍' | '🚴' | '🛵' | '🛻');
        self.symbol.chars().next().is_some_and(heads_left)
    }
}

#[cfg(all(test, feature = "art"))]
mod tests {
    use super::*;

    #[test]
    fn every_emoji_has_a_drawing() {
        let all = all().unwrap();
        assert!(all.len() > 3_900 && all.iter().all(|emoji| is_emoji(emoji.symbol)));
        for emoji in all.iter().filter(|emoji| emoji.line == 0).step_by(3) {
            assert!(emoji.clipart().radius > 0.3 && emoji.clipart().size.min_side() > 0.0, "{emoji:?}");
        }
        let [plain, brown] = ["👧", "👧🏾"].map(|symbol| Emoji::of(symbol).unwrap().clipart());
        assert!(plain.shapes.iter().zip(&brown.shapes).any(|(one, other)| one.color != other.color));
        assert!(Emoji::of("🦖🦖").is_err() && !is_emoji("迷路"));
    }
}
