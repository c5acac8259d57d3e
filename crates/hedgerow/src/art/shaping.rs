//! Setting a line of text: each character in the first font that can draw it, shaped, and in visual order.

use std::{ops::Range, sync::Arc};

use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;

use crate::base::error::{Error, Result, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// The user's fonts, then DejaVu Sans in bold and regular.
pub(crate) struct Faces<'a> {
    pub all: Vec<Face<'a>>,
    /// Whether each is there for another script, and so leaves the usual ones to the fonts after it.
    is_reserved: Vec<bool>,
}

/// Its measures are in ems, with y upwards.
pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f32,
    pub offset: (f32, f32),
    /// The bytes of its run's text that it stands for, with the other glyphs of the same letter.
    pub letter: Range<usize>,
}

/// Text in one font and direction, with its glyphs from left to right.
pub(crate) struct Shaped {
    pub face: usize,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

pub(crate) fn built_in() -> [&'static [u8]; 2] {
    [dejavu::sans::bold(), dejavu::sans::regular()]
}

pub(crate) fn unreadable() -> Error {
    Error::input("the font cannot be read; give a TrueType or OpenType file (.ttf, .otf or .ttc)")
}

/// Whether a character is Latin, Greek, Cyrillic, a digit or a punctuation mark.
fn is_usual(c: char) -> bool {
    matches!(c, '\0'..='\u{52f}' | '\u{1e00}'..='\u{20cf}')
}

pub(crate) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

impl<'a> Faces<'a> {
    /// `text` is all that is to be set, which shows the script that each of the user's fonts was given for.
    pub fn new(own: &'a [Arc<Vec<u8>>], text: &str) -> Result<Self> {
        let all = own.iter().map(|bytes| &bytes[..]).chain(built_in());
        let all = all.map(|bytes| Face::from_slice(bytes, 0).ok_or_else(unreadable)).collect::<Result<Vec<_>>>()?;
        let is_needed =
            |face: &Face<'_>| text.chars().any(|c| c.is_alphabetic() && !is_usual(c) && face.glyph_index(c).is_some());
        let is_reserved = all.iter().enumerate().map(|(i, face)| i < own.len() && is_needed(face)).collect();
        Ok(Self { all, is_reserved })
    }

    /// The runs of a line from left to right. A character that no font can draw is an error.
    pub fn line(&self, text: &str, weight: Weight) -> Result<Vec<Shaped>> {
        let (text, mut runs) = (text.replace(['\t', '\n', '\r'], " "), Vec::new());
        if text.is_empty() {
            return Ok(runs);
        }
        let bidi = ParagraphBidiInfo::new(&text, None);
        let (levels, ranges) = bidi.visual_runs(0..text.len());
        for range in ranges {
            let backwards = levels[range.start].is_rtl();
            let mut parts = self.by_font(&text[range], weight);
            if backwards {
                parts.reverse();
            }
            for (face, part) in parts {
                runs.push(self.shape(face, part, backwards, &text)?);
            }
        }
        Ok(runs)
    }

    /// Cuts text where the font has to change.
    fn by_font(&self, text: &str, weight: Weight) -> Vec<(usize, String)> {
        let (bold, regular) = (self.all.len() - 2, self.all.len() - 1);
        // A colour font has glyphs with no outline, even for the digits.
        let draws = |font: usize, c| {
            self.all[font].glyph_index(c).and_then(|id| self.all[font].glyph_bounding_box(id)).is_some()
        };
        let mut parts: Vec<(usize, String)> = Vec::new();
        for c in text.chars() {
            let current = parts.last().map(|part| part.0);
            let able = (0..self.all.len()).filter(|&font| (font != bold || weight == Weight::Bold) && draws(font, c));
            let first = able.min_by_key(|&font| self.is_reserved[font] && is_usual(c));
            // Marks and joiners stay with their letter.
            let stays = current.filter(|&font| !c.is_alphanumeric() && draws(font, c));
            let font = stays.or(first).or(current).unwrap_or(regular);
            match parts.last_mut() {
                Some((last, part)) if *last == font => part.push(c),
                _ => parts.push((font, c.into())),
            }
        }
        parts
    }

    fn shape(&self, number: usize, text: String, backwards: bool, whole: &str) -> Result<Shaped> {
        let (face, mut buffer) = (&self.all[number], UnicodeBuffer::new());
        buffer.push_str(&text);
        buffer.set_direction(if backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(face, &[], buffer);
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let em = |units: i32| units as f32 / face.units_per_em() as f32;
        let mut glyphs = Vec::new();
        for (info, at) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start)).map_or(text.len(), |&end| end);
            if info.glyph_id == 0 {
                let c = text[start..end].chars().find(|&c| face.glyph_index(c).is_none()).unwrap_or(' ');
                let (shown, code) = (quoted(&c.to_string()), u32::from(c));
                return Err(Error::usage(format!("no font here has {shown} (U+{code:04X}), in {}", quoted(whole)))
                    .hint("font", "add one that has it in outline, not in colour"));
            }
            let offset = (em(at.x_offset), em(at.y_offset));
            glyphs.push(Glyph { id: info.glyph_id as u16, advance: em(at.x_advance), offset, letter: start..end });
        }
        Ok(Shaped { face: number, text, glyphs })
    }
}
