//! Numbers as text that needs no quoting in a shell or a link. Each is written five bits to a character,
//! lowest first: from the first half of the alphabet for its last character, and from the second for the others.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const MOST_BITS: u32 = 35;

pub(crate) fn encode(numbers: impl IntoIterator<Item = u64>) -> String {
    let mut text = String::new();
    for mut number in numbers {
        while number >= 32 {
            text.push(ALPHABET[32 + (number % 32) as usize].into());
            number /= 32;
        }
        text.push(ALPHABET[number as usize].into());
    }
    text
}

/// `None` when the text is damaged or cut short.
pub(crate) fn decode(text: &str) -> Option<Vec<u64>> {
    let (mut numbers, mut number, mut shift) = (Vec::new(), 0, 0);
    for byte in text.bytes() {
        let digit = ALPHABET.iter().position(|&known| known == byte).filter(|_| shift < MOST_BITS)?;
        number |= (digit as u64 % 32) << shift;
        shift += 5;
        if digit < 32 {
            numbers.push(number);
            (number, shift) = (0, 0);
        }
    }
    (shift == 0).then_some(numbers)
}

/// A text that needs no quoting either: each byte but a letter, a digit and `.,/-` is `_` and two hex digits.
pub(crate) fn escape(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".,/-".contains(&byte);
    text.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("_{byte:02x}") }).collect()
}

/// `None` when the text is damaged.
pub(crate) fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('_');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.extend([u8::from_str_radix(digits, 16).ok()?].into_iter().chain(rest.bytes()));
    }
    String::from_utf8(bytes).ok()
}
