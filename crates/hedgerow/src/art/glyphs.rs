//! Glyphs as paths, and paths as pixels.

use rustybuzz::ttf_parser::{Face, GlyphId, OutlineBuilder};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{FillRule, Path, PathBuilder, Transform};

use crate::{base::error::Result, raster::field::Field};

struct PathOfGlyph(PathBuilder);

impl OutlineBuilder for PathOfGlyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// The outline of a glyph in ems, from its origin, with y downwards. A blank has none.
pub(crate) fn path_of(face: &Face<'_>, glyph: u16) -> Option<Path> {
    let (mut path, scale) = (PathOfGlyph(PathBuilder::new()), 1.0 / f32::from(face.units_per_em()));
    face.outline_glyph(GlyphId(glyph), &mut path)?;
    path.0.finish()?.transform(Transform::from_scale(scale, -scale))
}

/// The drawing of an emoji in Noto Emoji, which has those of 2010 in black.
pub(crate) fn emoji(symbol: char) -> Option<Path> {
    let face = Face::parse(epaint_default_fonts::NOTO_EMOJI_REGULAR, 0).ok()?;
    // Its wolf is as good a fox.
    path_of(&face, face.glyph_index(if symbol == '🦊' { '🐺' } else { symbol })?.0)
}

/// One of the Material Design Icons, for an emoji that the font lacks or that has a poor silhouette there.
pub(crate) fn icon(symbol: char) -> Option<Path> {
    use material_design_icons as icons;
    let icon = match symbol {
        '🐘' => icons::ELEPHANT,
        '🐰' => icons::RABBIT_VARIANT,
        '🐁' => icons::RODENT,
        '🧸' => icons::TEDDY_BEAR,
        '🦄' => icons::UNICORN_VARIANT,
        '🦇' => icons::BAT,
        '🐬' => icons::DOLPHIN,
        '🦈' => icons::SHARK,
        '🐟' => icons::FISH,
        '🐢' => icons::TORTOISE,
        '🐌' => icons::SNAIL,
        '🐦' => icons::BIRD,
        '🦆' => icons::DUCK,
        '🦉' => icons::OWL,
        '🐧' => icons::PENGUIN,
        '🚌' => icons::BUS_SIDE,
        '🚚' => icons::TRUCK,
        '🚜' => icons::TRACTOR,
        '✈' => icons::AIRPLANE,
        '🚀' => icons::ROCKET,
        '🍎' => icons::FOOD_APPLE,
        '🥕' => icons::CARROT,
        '🍄' => icons::MUSHROOM,
        '🍦' => icons::ICE_CREAM,
        '🧀' => icons::CHEESE,
        '🍕' => icons::PIZZA,
        '🍪' => icons::COOKIE,
        '🎂' => icons::CAKE_VARIANT,
        '🥚' => icons::EGG,
        '👻' => icons::GHOST,
        '🔔' => icons::BELL,
        '🧦' => icons::STOCKING,
        '👑' => icons::CROWN,
        '☂' => icons::UMBRELLA,
        '🦴' => icons::BONE,
        '🤖' => icons::ROBOT,
        '🏆' => icons::TROPHY,
        '🦷' => icons::TOOTH,
        '❤' => icons::HEART,
        '🦋' => icons::BUTTERFLY,
        _ => return None,
    };
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(icon) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}

/// The pixels of a field that a path covers once it is transformed.
pub(crate) fn filled(path: &Path, transform: Transform, width: usize, height: usize) -> Result<Field<bool>> {
    let mut cover = tiny_skia::Mask::new(width as u32, height as u32).expect("a drawing has some pixels");
    cover.fill_path(path, FillRule::Winding, true, transform);
    Field::from_fn(width, height, |(x, y)| cover.data()[y as usize * width + x as usize] > 127)
}
