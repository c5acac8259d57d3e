//! Lines of type for a page: measured, fitted and wrapped.

use std::sync::Arc;

use krilla::text::{Font, GlyphId, KrillaGlyph};
use kurbo::{Affine, BezPath, Point, Size, Vec2};

use crate::{
    art::{
        glyphs::path_of,
        shaping::{Faces, Glyph, Shaped, Weight, built_in, unreadable},
    },
    base::error::{Error, Result, quoted},
};

/// The smallest type in a book, in points.
pub(super) const LEAST_SIZE: f64 = 7.0;

pub(crate) struct Fonts<'a> {
    pub faces: Faces<'a>,
    /// The same fonts, for the PDF.
    embedded: Vec<Font>,
}

/// Text in one font and direction. Its measures are for type of one point.
pub(crate) struct Run {
    pub font: Font,
    face: usize,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    pub width: f64,
}

/// One line of type, from left to right.
pub(crate) struct TextLine {
    pub runs: Vec<Run>,
    pub size: f64,
}

impl TextLine {
    pub fn width(&self) -> f64 {
        self.runs.iter().map(|run| run.width).sum::<f64>() * self.size
    }
}

pub(super) fn too_long(text: &str) -> Error {
    Error::usage(format!("{} is too long for its place on the page; shorten it, or use larger paper", quoted(text)))
}

impl<'a> Fonts<'a> {
    /// `text` is all that the user gave to be set.
    pub fn new(own: &'a [Arc<Vec<u8>>], text: &str) -> Result<Self> {
        let data = own.iter().map(|bytes| bytes.clone().into()).chain(built_in().map(Into::into));
        let embedded = data.map(|data| Font::new(data, 0).ok_or_else(unreadable)).collect::<Result<_>>()?;
        Ok(Self { faces: Faces::new(own, text)?, embedded })
    }

    /// A line of `size` points. A character that no font has is an error.
    pub fn line(&self, text: &str, weight: Weight, size: f64) -> Result<TextLine> {
        let run = |Shaped { face, text, glyphs }| {
            let width = glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum();
            let embed = |Glyph { id, advance, offset, letter }| {
                KrillaGlyph::new(GlyphId::new(id.into()), advance, offset.0, offset.1, 0.0, letter, None)
            };
            Run {
                font: self.embedded[face].clone(),
                face,
                text,
                glyphs: glyphs.into_iter().map(embed).collect(),
                width,
            }
        };
        Ok(TextLine { runs: self.faces.line(text, weight)?.into_iter().map(run).collect(), size: size.max(LEAST_SIZE) })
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
    pub fn wrapped(
        &self,
        text: &str,
        weight: Weight,
        size: f64,
        Size { width, height }: Size,
    ) -> Result<Vec<TextLine>> {
        let sizes = std::iter::successors(Some(size), |size| Some(size * 0.93)).take_while(|&size| size >= LEAST_SIZE);
        'sizes: for tried in sizes {
            let is_too_tall = |lines: usize| lines as f64 * tried * 1.25 > height;
            let fits = |line: &str| Ok::<_, Error>(self.line(line, weight, tried)?.width() <= width);
            let mut lines: Vec<String> = Vec::new();
            for paragraph in text.lines() {
                lines.push(String::new());
                for word in paragraph.split_inclusive([' ', '-']) {
                    let is_broken = tried < size * 0.6 && !fits(word)?;
                    for piece in word.split_inclusive(|_| is_broken) {
                        if is_too_tall(lines.len()) {
                            continue 'sizes;
                        }
                        match lines.last_mut() {
                            Some(last) if last.is_empty() || fits(format!("{last}{piece}").trim())? => *last += piece,
                            _ => lines.push(piece.into()),
                        }
                    }
                }
            }
            let lines = lines.iter().map(|line| self.line(line.trim(), weight, tried)).collect::<Result<Vec<_>>>()?;
            if !is_too_tall(lines.len()) && lines.iter().all(|line| line.width() <= width) {
                return Ok(lines);
            }
        }
        Err(too_long(text))
    }

    /// The same, in type that is small enough for its longest word, if any is.
    pub fn wrapped_whole(&self, text: &str, weight: Weight, size: f64, room: Size) -> Result<Vec<TextLine>> {
        let widths =
            text.split_inclusive([' ', '-', '\n']).map(|word| Ok(self.line(word.trim(), weight, size)?.width()));
        let fitting =
            size * (room.width / widths.collect::<Result<Vec<_>>>()?.into_iter().fold(1.0, f64::max)).min(1.0) * 0.999;
        self.wrapped(text, weight, if 4.0 * fitting >= size { fitting } else { size }, room)
    }

    /// The outlines of a line whose baseline begins at `at`.
    pub fn outline(&self, line: &TextLine, mut at: Point) -> BezPath {
        let mut outline = BezPath::new();
        for (face, glyph) in
            line.runs.iter().flat_map(|run| run.glyphs.iter().map(|glyph| (&self.faces.all[run.face], glyph)))
        {
            let origin = at.to_vec2() + Vec2::new(glyph.x_offset.into(), (-glyph.y_offset).into()) * line.size;
            outline.extend(
                Affine::scale(line.size).then_translate(origin) * path_of(face, glyph.glyph_id.to_u32() as u16),
            );
            at.x += f64::from(glyph.x_advance) * line.size;
        }
        outline
    }
}
