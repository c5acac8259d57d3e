//! Pictures for the ends of a maze.

use std::{fmt, sync::Arc};

use kurbo::{Point, Size, TranslateScale};

use super::{
    canvas::{Artwork, Paint, Pen, Segment},
    color::Color,
};
use crate::{
    base::{error::Result, names},
    grid::{named::emoji_in, shape::Shape},
};

/// The pictures that are no shapes, or that differ from their shape.
#[rustfmt::skip]
const DRAWINGS: &[(&str, char)] = &[
    ("heart", '❤'), ("star", '⭐'), ("diamond", '💎'), ("ring", '💍'), ("disc", '⚫'), ("cross", '➕'), ("moon", '🌙'),
    ("house", '🏠'), ("tree", '🌳'), ("flower", '🌼'), ("cat", '🐈'), ("rabbit", '🐇'), ("pig", '🐖'), ("bear", '🐻'),
    ("teddy", '🧸'), ("sheep", '🐑'), ("chick", '🐤'), ("banana", '🍌'), ("strawberry", '🍓'), ("sun", '☀'),
    ("monkey", '🐒'), ("cow", '🐄'), 
    ("ant", '🐜'), ("baby", '👶'), ("ball", '⚽'), ("bee", '🐝'), ("bicycle", '🚲'), ("bottle", '🍼'), ("boy", '👦'),
    ("caterpillar", '🐛'), ("christmas-tree", '🎄'), ("corn", '🌽'), ("dragon", '🐉'), ("earth", '🌍'),
    ("fire", '🔥'), ("fire-engine", '🚒'), ("flag", '🏁'), ("gift", '🎁'), ("girl", '👧'), ("honey", '🍯'), ("koala", '🐨'),
    ("ladybird", '🐞'), ("palm", '🌴'), ("panda", '🐼'), ("princess", '👸'), ("rainbow", '🌈'), ("santa", '🎅'),
    ("school", '🏫'), ("shell", '🐚'), ("tent", '⛺'), ("tiger", '🐅'), ("treasure", '💰'), ("wave", '🌊'),
];

/// A picture to stand at the start or the goal of a maze. Cloning is cheap.
#[derive(Clone, PartialEq)]
pub struct Picture(Arc<Depiction>);

#[derive(PartialEq)]
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
enum Depiction {
    /// Paths in the colour of the walls, and the size of their box, whose longer side is 1.
    Ink(Vec<Segment>, Size),
    File(Arc<Artwork>),
}

// Its numbers are all finite.
impl Eq for Picture {}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Picture")
    }
}

fn drawings() -> impl Iterator<Item = (&'static str, char)> {
    let shapes = Shape::ALL.iter().filter_map(|shape| Some((shape.name(), shape.drawing()?.emoji)));
    DRAWINGS.iter().copied().chain(shapes.filter(|(name, _)| DRAWINGS.iter().all(|drawing| drawing.0 != *name)))
}

impl Picture {
    /// The names of the built-in pictures. Later releases may add more.
    pub fn names() -> impl Iterator<Item = &'static str> {
        drawings().map(|(name, _)| name)
    }

    /// A built-in picture by its name, or an emoji. It is drawn in the colour of the walls.
    pub fn named(name: &str) -> Result<Self> {
        let known = || drawings().find(|drawing| drawing.0.eq_ignore_ascii_case(name.trim())).map(|drawing| drawing.1);
        let unknown = || names::unknown("picture", name, &Self::names().collect::<Vec<_>>());
        Self::of_emoji(emoji_in(name).or_else(known).ok_or_else(unknown)?)
    }

    #[cfg(feature = "art")]
    fn of_emoji(emoji: char) -> Result<Self> {
        let path = crate::grid::named::drawing_of(emoji)?;
        let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
        let scale = 1.0 / f64::from(bounds.width().max(bounds.height()));
        let scaled = |x: f32, y: f32| kurbo::Vec2::new(f64::from(x) * scale, f64::from(y) * scale);
        let segments = segments_of(&path, TranslateScale::new(scaled(-bounds.x(), -bounds.y()), scale));
        Ok(Self(Arc::new(Depiction::Ink(segments, scaled(bounds.width(), bounds.height()).to_size()))))
    }

    #[cfg(not(feature = "art"))]
    fn of_emoji(_: char) -> Result<Self> {
        Err(crate::base::error::Error::left_out("art"))
    }

    #[cfg(feature = "svg")]
    pub(crate) fn of_tree(tree: &resvg::usvg::Tree) -> Self {
        use resvg::usvg::{Indent, WriteOptions};
        let written =
            |id_prefix| tree.to_string(&WriteOptions { id_prefix, indent: Indent::None, ..WriteOptions::default() });
        // Two pictures can share a document, so each has ids of its own.
        let hash = crate::base::rng::fingerprint(written(None).bytes().map(u64::from)) as u32;
        let size = Size::new(tree.size().width().into(), tree.size().height().into());
        Self(Arc::new(Depiction::File(Arc::new(Artwork { svg: written(Some(format!("p{hash:x}-"))), size }))))
    }

    /// Its width and height when the longer is 1.
    pub(crate) fn proportions(&self) -> Size {
        let size = match &*self.0 {
            Depiction::Ink(_, size) => *size,
            Depiction::File(artwork) => artwork.size,
        };
        size / size.max_side()
    }

    /// Paints it round `middle`, with a longer side of `side`.
    pub(crate) fn paint(
        &self,
        name: &'static str,
        middle: Point,
        side: f64,
        ink: Color,
        pen: &mut Pen<'_>,
    ) -> Result<()> {
        let size = self.proportions();
        let placed = TranslateScale::new(middle.to_vec2() - size.to_vec2() * side / 2.0, side);
        match &*self.0 {
            Depiction::Ink(segments, _) => pen.path(name, Paint::Whole(ink), |pen| {
                segments.iter().try_for_each(|&segment| pen.add(segment.transformed(placed)))
            }),
            Depiction::File(artwork) => {
                let to_unit = TranslateScale::scale(size.width / artwork.size.width);
                pen.canvas.artwork(name, artwork, pen.transform * placed * to_unit)
            }
        }
    }
}

/// A path for a canvas. Two quadratic curves are near enough to a cubic one of a font.
#[cfg(feature = "art")]
pub(crate) fn segments_of(path: &tiny_skia::Path, transform: TranslateScale) -> Vec<Segment> {
    use tiny_skia::PathSegment;

    let (at, mut segments) = (|point: tiny_skia::Point| transform * Point::from((point.x, point.y)), Vec::new());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => segments.push(Segment::Move(at(to))),
            PathSegment::LineTo(to) => segments.push(Segment::Line(at(to))),
            PathSegment::QuadTo(control, to) => segments.push(Segment::Quad(at(control), at(to))),
            PathSegment::CubicTo(first, second, to) => {
                let from = segments.last().and_then(|last| last.end()).unwrap_or(at(first));
                let (first, second) = (from.lerp(at(first), 0.75), at(to).lerp(at(second), 0.75));
                segments.extend([Segment::Quad(first, first.lerp(second, 0.5)), Segment::Quad(second, at(to))]);
            }
            PathSegment::Close => segments.push(Segment::Close),
        }
    }
    segments
}
