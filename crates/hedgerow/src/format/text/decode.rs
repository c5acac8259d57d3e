//! From bytes to text: UTF-8, UTF-16 and code page 437, with any line ends.

use std::borrow::Cow;

use crate::base::error::{Place, Result};

/// The upper half of code page 437, in which DOS programs draw blocks and boxes.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
                     αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Whether UTF-16 without a byte-order mark has its high bytes at `offset`: text of ASCII and
/// box-drawing characters has nothing there but 0 and 0x25.
fn has_high_bytes_at(bytes: &[u8], offset: usize) -> bool {
    let high = || bytes.iter().skip(offset).step_by(2).take(4096);
    bytes.len().is_multiple_of(2)
        && high().any(|&byte| byte == 0)
        && high().filter(|&&byte| byte == 0 || byte == 0x25).count() * 10 >= high().count() * 9
}

/// The text of a file, with `\n` for every line end and with nothing invisible left in it.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text: Cow<'_, str> = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        _ if has_high_bytes_at(bytes, 1) => utf16(bytes, u16::from_le_bytes).into(),
        _ if has_high_bytes_at(bytes, 0) => utf16(bytes, u16::from_be_bytes).into(),
        _ => str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
            let upper: Vec<_> = CP437.chars().collect();
            bytes
                .iter()
                .map(|&byte| byte.checked_sub(128).map_or(byte.into(), |index| upper[usize::from(index)]))
                .collect()
        }),
    };
    let is_odd = |c: char| c.is_control() && !matches!(c, '\n' | '\t') || is_invisible(c) || is_space(c);
    if !text.contains(is_odd) {
        return Ok(text);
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
                    "this is binary data (byte 0x{:02x}) of no known format; give text, or a PNG, JPEG, GIF, BMP, WebP or PBM picture",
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
