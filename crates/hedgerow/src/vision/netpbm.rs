//! The header of a netpbm file, in which a comment may stand anywhere.

/// The numbers of a header, and the pixels after it.
pub(super) struct Netpbm<'a> {
    kind: u8,
    /// The width, the height and, unless a pixel is a bit, the greatest value.
    pub numbers: Vec<u64>,
    pub raster: &'a [u8],
}

/// What follows the comment that `text` begins with, from the end of its line.
fn after_comment(text: &[u8]) -> Option<&[u8]> {
    Some(&text[text.iter().position(|byte| b"\r\n".contains(byte))?..])
}

impl<'a> Netpbm<'a> {
    /// `None` for any other file, and for a header that lacks a number.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let &[b'P', kind @ b'1'..=b'6', ref rest @ ..] = bytes else { return None };
        let (mut rest, mut numbers) = (rest, Vec::new());
        while numbers.len() < if matches!(kind, b'1' | b'4') { 2 } else { 3 } {
            rest = rest.trim_ascii_start();
            while rest.starts_with(b"#") {
                rest = after_comment(rest)?.trim_ascii_start();
            }
            let digits;
            (digits, rest) = rest.split_at(rest.iter().position(|byte| !byte.is_ascii_digit())?);
            numbers.push(str::from_utf8(digits).ok()?.parse().ok()?);
        }
        let (mut file, has_comment) = (Self { kind, numbers, raster: rest }, rest.starts_with(b"#"));
        while file.raster.starts_with(b"#") {
            file.raster = &after_comment(file.raster)?[1..];
        }
        // One white space ends the header. The specification wants it after a comment too, and netpbm does not.
        if !has_comment || file.raster.len() as u64 > file.length() && file.raster[0].is_ascii_whitespace() {
            file.raster = &file.raster[1..];
        }
        Some(file)
    }

    /// The bytes that the pixels take, unless they are text.
    pub fn length(&self) -> u64 {
        let sample = if self.numbers.get(2) > Some(&255) { 2 } else { 1 };
        let row = match self.kind {
            b'4' => self.numbers[0].div_ceil(8),
            b'5' => self.numbers[0].saturating_mul(sample),
            b'6' => self.numbers[0].saturating_mul(3 * sample),
            _ => 0,
        };
        row.saturating_mul(self.numbers[1])
    }

    /// The file without its comments, which the general decoder takes only between numbers.
    pub fn plain(&self) -> Vec<u8> {
        let numbers: Vec<_> = self.numbers.iter().map(u64::to_string).collect();
        [&[b'P', self.kind, b'\n'], numbers.join(" ").as_bytes(), b"\n", self.raster].concat()
    }
}
