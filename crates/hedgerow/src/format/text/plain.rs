//! Making the text of a maze plain: one kind of line end, one kind of space, and nothing invisible.

use std::borrow::Cow;

use crate::base::error::{Place, Result};

/// This is for art and tables alone. JSON, XML and TOML say for themselves what their characters mean.
pub(crate) fn cleaned(text: &str) -> Result<Cow<'_, str>> {
    let is_odd = |c: char| c.is_control() && !matches!(c, '\n' | '\t') || is_invisible(c) || is_space(c);
    if !text.contains(is_odd) {
        return Ok(text.into());
    }

    let mut plain = String::new();
    plain.try_reserve_exact(text.len()).map_err(std::io::Error::from)?;
    let mut chars = text.trim_end_matches(['\0', '\x1a']).chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' if matches!(chars.peek(), Some('\n')) => {}
            '\r' | '\x0c' | '\u{85}' => plain.push('\n'),
            // A colour code, in text that was copied from a terminal.
            '\x1b' if chars.next_if_eq(&'[').is_some() => drop(chars.find(char::is_ascii_alphabetic)),
            _ if is_invisible(c) => {}
            _ if is_space(c) => plain.push(' '),
            _ if is_odd(c) => {
                return Err(Place::of(&plain, plain.len()).error(format!(
                    "this is binary data (byte 0x{:02x}) of no format that is read here; if it is text, save the file as UTF-8, or else give a picture such as a PNG or a JPEG",
                    u32::from(c)
                )));
            }
            _ => plain.push(c),
        }
    }
    Ok(plain.into())
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}')
}

fn is_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}')
}
