//! Glyphs as paths, and paths as pixels.

use kurbo::{Affine, BezPath, PathEl, Point};
use rustybuzz::ttf_parser::{Face, GlyphId, OutlineBuilder};
use tiny_skia::{FillRule, PathBuilder, Transform};

use super::shaping::{Faces, Weight};
use crate::{base::error::Result, raster::field::Field};

struct PathOfGlyph(BezPath);

impl OutlineBuilder for PathOfGlyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

/// The outline of a glyph in ems, from its origin, with y downwards. That of a blank is empty.
pub(crate) fn path_of(face: &Face<'_>, glyph: u16) -> BezPath {
    let (mut path, scale) = (PathOfGlyph(BezPath::new()), 1.0 / f64::from(face.units_per_em()));
    face.outline_glyph(GlyphId(glyph), &mut path);
    Affine::scale_non_uniform(scale, -scale) * path.0
}

/// The outline of a line of Latin letters in the built-in regular font, and its width, in ems.
pub(crate) fn plain_line(text: &str) -> (BezPath, f64) {
    let face = Face::parse(dejavu::sans::regular(), 0).expect("the font is built in");
    let (mut line, mut width) = (BezPath::new(), 0.0);
    for glyph in text.chars().filter_map(|c| face.glyph_index(c)) {
        line.extend(Affine::translate((width, 0.0)) * path_of(&face, glyph.0));
        width += f64::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(face.units_per_em());
    }
    (line, width)
}

/// The outline of a line in the built-in fonts, and its width, in ems.
pub(crate) fn line_of(text: &str, faces: &Faces<'_>, weight: Weight) -> Result<(BezPath, f64)> {
    let (mut line, mut width) = (BezPath::new(), 0.0);
    for run in faces.line(text, weight)? {
        for glyph in run.glyphs {
            let origin = (width + f64::from(glyph.offset.0), -f64::from(glyph.offset.1));
            line.extend(Affine::translate(origin) * path_of(&faces.all[run.face], glyph.id));
            width += f64::from(glyph.advance);
        }
    }
    Ok((line, width))
}

/// A field in which each path in turn has set its pixels to its value. The rest are 0.
pub(crate) fn painted(
    paths: impl IntoIterator<Item = (u8, BezPath)>,
    width: usize,
    height: usize,
) -> Result<Field<u8>> {
    let mut pixmap = tiny_skia::Pixmap::new(width as u32, height as u32).expect("a drawing has some pixels");
    for (value, path) in paths {
        let (mut built, mut paint) = (PathBuilder::new(), tiny_skia::Paint { anti_alias: false, ..Default::default() });
        paint.set_color_rgba8(value, 0, 0, u8::MAX);
        let short = |point: Point| (point.x as f32, point.y as f32);
        for element in path {
            let (x, y) = short(element.end_point().unwrap_or_default());
            match element {
                PathEl::MoveTo(_) => built.move_to(x, y),
                PathEl::LineTo(_) => built.line_to(x, y),
                PathEl::QuadTo(control, _) => built.quad_to(short(control).0, short(control).1, x, y),
                PathEl::CurveTo(a, b, _) => built.cubic_to(short(a).0, short(a).1, short(b).0, short(b).1, x, y),
                PathEl::ClosePath => built.close(),
            }
        }
        if let Some(built) = built.finish() {
            pixmap.fill_path(&built, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }
    let pixels = pixmap.pixels();
    Field::from_fn(width, height, |(x, y)| pixels[y as usize * width + x as usize].red())
}
