//! Setting text: each character in the first font that has it, shaped, and in visual order.

use std::sync::Arc;

use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustybuzz::{Direction, Face, UnicodeBuffer, ttf_parser};
use unicode_bidi::ParagraphBidiInfo;

use crate::{
    base::error::{Error, Result, quoted},
    draw::canvas::Segment,
    grid::plane::{Point, between},
};

/// The smallest type in a book, in points.
pub(super) const LEAST_SIZE: f64 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// The user's fonts, then DejaVu Sans in bold and regular.
pub(super) struct Fonts<'a>(Vec<(Face<'a>, Font)>);

/// Text in one font and direction. Its measures are for type of one point.
pub(super) struct Run {
    pub font: Font,
    face: usize,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    pub width: f64,
}

/// One line of type, from left to right.
pub(super) struct TextLine {
    pub runs: Vec<Run>,
    pub size: f64,
}

impl TextLine {
    pub fn width(&self) -> f64 {
        self.runs.iter().map(|run| run.width).sum::<f64>() * self.size
    }
}

pub(super) fn unreadable() -> Error {
    Error::input("the font cannot be read; give a TrueType or OpenType file (.ttf, .otf or .ttc)")
}

pub(super) fn too_long(text: &str) -> Error {
    Error::usage(format!("{} is too long for its place on the page; shorten it, or use larger paper", quoted(text)))
}

impl<'a> Fonts<'a> {
    pub fn new(own: &'a [Arc<Vec<u8>>]) -> Result<Self> {
        let own = own.iter().map(|bytes| (&bytes[..], bytes.clone().into()));
        let built_in = [dejavu::sans::bold(), dejavu::sans::regular()].map(|bytes| (bytes, bytes.into()));
        let open = |(bytes, data)| Face::from_slice(bytes, 0).zip(Font::new(data, 0)).ok_or_else(unreadable);
        own.chain(built_in).map(open).collect::<Result<_>>().map(Self)
    }

    /// A line of `size` points. A character that no font has is an error.
    pub fn line(&self, text: &str, weight: Weight, size: f64) -> Result<TextLine> {
        let text = text.replace(['\t', '\n', '\r'], " ");
        let mut runs = Vec::new();
        if text.is_empty() {
            return Ok(TextLine { runs, size });
        }
        let bidi = ParagraphBidiInfo::new(&text, None);
        let (levels, ranges) = bidi.visual_runs(0..text.len());
        for range in ranges {
            let backwards = levels[range.start].is_rtl();
            let mut parts = self.by_font(&text[range], weight);
            if backwards {
                parts.reverse();
            }
            for (font, part) in parts {
                runs.push(self.shape(font, part, backwards, &text)?);
            }
        }
        Ok(TextLine { runs, size: size.max(LEAST_SIZE) })
    }

    /// A line of up to `size` points that is no wider than `room`.
    pub fn fitted(&self, text: &str, weight: Weight, size: f64, room: f64) -> Result<TextLine> {
        let mut line = self.line(text, weight, size)?;
        if line.width() > room {
            line.size *= room / line.width();
        }
        if line.size < LEAST_SIZE { Err(too_long(text)) } else { Ok(line) }
    }

    /// The text in the largest type, up to `size`, in which it fills no more than a box. A word is
    /// broken only when it is too long for a line of small type, as text without spaces is.
    pub fn wrapped(&self, text: &str, weight: Weight, size: f64, (width, height): (f64, f64)) -> Result<Vec<TextLine>> {
        let sizes = std::iter::successors(Some(size), |size| Some(size * 0.93)).take_while(|&size| size >= LEAST_SIZE);
        for tried in sizes {
            let fits = |line: &str| Ok::<_, Error>(self.line(line, weight, tried)?.width() <= width);
            let mut lines: Vec<String> = Vec::new();
            for paragraph in text.lines() {
                lines.push(String::new());
                for word in paragraph.split_inclusive(' ') {
                    let is_broken = tried < size * 0.6 && !fits(word)?;
                    for piece in word.split_inclusive(|_| is_broken) {
                        match lines.last_mut() {
                            Some(last) if last.is_empty() || fits(format!("{last}{piece}").trim())? => *last += piece,
                            _ => lines.push(piece.into()),
                        }
                    }
                }
            }
            let lines = lines.iter().map(|line| self.line(line.trim(), weight, tried)).collect::<Result<Vec<_>>>()?;
            if lines.len() as f64 * tried * 1.25 <= height && lines.iter().all(|line| line.width() <= width) {
                return Ok(lines);
            }
        }
        Err(too_long(text))
    }

    /// Cuts text where the font has to change.
    fn by_font(&self, text: &str, weight: Weight) -> Vec<(usize, String)> {
        let bold = self.0.len() - 2;
        let has = |font: usize, c| self.0[font].0.glyph_index(c).is_some();
        let mut parts: Vec<(usize, String)> = Vec::new();
        for c in text.chars() {
            let current = parts.last().map(|part| part.0);
            let first = (0..self.0.len()).find(|&font| (font != bold || weight == Weight::Bold) && has(font, c));
            // Marks and joiners stay with their letter.
            let stays = current.filter(|&font| !c.is_alphanumeric() && has(font, c));
            let font = stays.or(first).or(current).unwrap_or(bold + 1);
            match parts.last_mut() {
                Some((last, part)) if *last == font => part.push(c),
                _ => parts.push((font, c.into())),
            }
        }
        parts
    }

    /// The outlines of a line whose baseline begins at `at`.
    pub fn outline(&self, line: &TextLine, mut at: Point) -> Vec<Segment> {
        let mut pen = Tracer { segments: Vec::new(), origin: at, scale: 0.0 };
        for (face, glyph) in
            line.runs.iter().flat_map(|run| run.glyphs.iter().map(|glyph| (&self.0[run.face].0, glyph)))
        {
            pen.origin = (at.0 + f64::from(glyph.x_offset) * line.size, at.1 - f64::from(glyph.y_offset) * line.size);
            pen.scale = line.size / f64::from(face.units_per_em());
            face.outline_glyph(ttf_parser::GlyphId(glyph.glyph_id.to_u32() as u16), &mut pen);
            at.0 += f64::from(glyph.x_advance) * line.size;
        }
        pen.segments
    }

    fn shape(&self, number: usize, text: String, backwards: bool, whole: &str) -> Result<Run> {
        let (face, font) = &self.0[number];
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
        buffer.set_direction(if backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(face, &[], buffer);
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let em = |units: i32| units as f32 / face.units_per_em() as f32;
        let (mut glyphs, mut width) = (Vec::new(), 0.0);
        for (info, at) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start)).map_or(text.len(), |&end| end);
            if info.glyph_id == 0 {
                let c = text[start..end].chars().find(|&c| face.glyph_index(c).is_none()).unwrap_or(' ');
                return Err(Error::usage(format!(
                    "no font here has {} (U+{:04X}), in {}",
                    quoted(&c.to_string()),
                    u32::from(c),
                    quoted(whole)
                ))
                .hint("font", "add a font that does"));
            }
            let (id, advance) = (GlyphId::new(info.glyph_id), em(at.x_advance));
            glyphs.push(KrillaGlyph::new(id, advance, em(at.x_offset), em(at.y_offset), 0.0, start..end, None));
            width += f64::from(advance);
        }
        Ok(Run { font: font.clone(), face: number, text, glyphs, width })
    }
}

struct Tracer {
    segments: Vec<Segment>,
    origin: Point,
    scale: f64,
}

impl Tracer {
    fn at(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + f64::from(x) * self.scale, self.origin.1 - f64::from(y) * self.scale)
    }
}

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(self.at(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(self.at(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.segments.push(Segment::Quad(self.at(x1, y1), self.at(x, y)));
    }

    /// Two quadratic curves are near enough for a screen.
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (from, to) = (self.segments.last().and_then(|last| last.end()).unwrap_or(self.origin), self.at(x, y));
        let (first, second) = (between(from, self.at(x1, y1), 0.75), between(to, self.at(x2, y2), 0.75));
        self.segments.extend([Segment::Quad(first, between(first, second, 0.5)), Segment::Quad(second, to)]);
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}
