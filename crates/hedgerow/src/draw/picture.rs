//! Pictures for the ends of a maze.

use std::{fmt, sync::Arc};

use kurbo::{Affine, Point, Rect, Size, TranslateScale};

use super::{
    canvas::{Artwork, Pen},
    clipart::{self, Inking},
};
use crate::{
    art::emoji::{Emoji, is_emoji},
    base::{error::Result, names},
    grid::shape::Shape,
};

/// The pictures that are no shapes, or that differ from their shape.
#[rustfmt::skip]
const DRAWINGS: &[(&str, &str)] = &[
    ("heart", "❤"), ("star", "⭐"), ("diamond", "💎"), ("ring", "💍"), ("disc", "⚫"), ("cross", "➕"), ("moon", "🌙"),
    ("house", "🏠"), ("tree", "🌳"), ("flower", "🌼"), ("cat", "🐈"), ("rabbit", "🐇"), ("pig", "🐖"), ("bear", "🐻"),
    ("teddy", "🧸"), ("sheep", "🐑"), ("chick", "🐤"), ("banana", "🍌"), ("strawberry", "🍓"), ("sun", "☀"),
    ("monkey", "🐒"), ("cow", "🐄"), ("dinosaur", "🦕"),
    ("ant", "🐜"), ("baby", "👶"), ("ball", "⚽"), ("bee", "🐝"), ("bicycle", "🚲"), ("bottle", "🍼"), ("boy", "👦"),
    ("caterpillar", "🐛"), ("christmas-tree", "🎄"), ("corn", "🌽"), ("dragon", "🐉"), ("earth", "🌍"),
    ("fire", "🔥"), ("fire-engine", "🚒"), ("flag", "🏁"), ("gift", "🎁"), ("girl", "👧"), ("honey", "🍯"), ("koala", "🐨"),
    ("ladybird", "🐞"), ("palm", "🌴"), ("panda", "🐼"), ("princess", "👸"), ("rainbow", "🌈"), ("santa", "🎅"),
    ("school", "🏫"), ("shell", "🐚"), ("tent", "⛺"), ("tiger", "🐅"), ("treasure", "💰"), ("wave", "🌊"),
];

/// A picture to stand at the start or the goal of a maze. Cloning is cheap.
#[derive(Clone, PartialEq)]
pub struct Picture(Arc<Depiction>);

#[derive(PartialEq)]
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
enum Depiction {
    BuiltIn(&'static Emoji),
    File(Arc<Artwork>),
}

// Its numbers are all finite.
impl Eq for Picture {}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Picture")
    }
}

fn drawings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let shapes = Shape::ALL.iter().filter_map(|shape| Some((shape.name(), shape.drawing()?)));
    DRAWINGS.iter().copied().chain(shapes.filter(|(name, _)| DRAWINGS.iter().all(|drawing| drawing.0 != *name)))
}

impl Picture {
    /// The names of the built-in pictures. Later releases may add more.
    pub fn names() -> impl Iterator<Item = &'static str> {
        drawings().map(|(name, _)| name)
    }

    /// A built-in picture by its name, any emoji, or the name that Unicode gives one, such as `t-rex`.
    pub fn named(name: &str) -> Result<Self> {
        let known = drawings().find(|drawing| drawing.0.eq_ignore_ascii_case(name.trim())).map(|drawing| drawing.1);
        let unknown = || names::unknown("picture", name, &Self::names().collect::<Vec<_>>());
        match known.or(is_emoji(name).then_some(name)) {
            Some(symbol) => Emoji::of(symbol).map(Self::of_emoji),
            None => Emoji::named(name)?.map(Self::of_emoji).ok_or_else(unknown),
        }
    }

    pub(crate) fn of_emoji(emoji: &'static Emoji) -> Self {
        Self(Arc::new(Depiction::BuiltIn(emoji)))
    }

    pub(crate) fn emoji(&self) -> Option<&'static Emoji> {
        if let Depiction::BuiltIn(emoji) = *self.0 { Some(emoji) } else { None }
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
            Depiction::BuiltIn(emoji) => emoji.clipart().size,
            Depiction::File(artwork) => artwork.size,
        };
        size / size.max_side()
    }

    /// The radius of a circle round its middle that holds it, when its longer side is 1.
    pub(crate) fn radius(&self) -> f64 {
        self.emoji().map_or(self.proportions().to_vec2().length() / 2.0, |emoji| emoji.clipart().radius)
    }
}

/// A picture in its place.
#[derive(Clone)]
pub(crate) struct Placed {
    pub picture: Picture,
    pub middle: Point,
    /// The longer one.
    pub side: f64,
    /// A picture from a file never is.
    pub is_mirrored: bool,
}

impl Placed {
    pub fn new(picture: &Picture, middle: Point, side: f64) -> Self {
        Self { picture: picture.clone(), middle, side, is_mirrored: false }
    }

    /// The same, turned to look towards a point if it is an animal or a vehicle.
    pub fn facing(self, point: Point) -> Self {
        Self { is_mirrored: self.picture.emoji().is_some_and(Emoji::faces_left) && point.x > self.middle.x, ..self }
    }

    /// Its box, widened by `gap`.
    pub fn bounds(&self, gap: f64) -> Rect {
        Rect::from_center_size(self.middle, self.picture.proportions() * self.side).inflate(gap, gap)
    }

    pub fn paint(&self, name: &'static str, inking: Inking, pen: &mut Pen<'_>) -> Result<()> {
        let bounds = self.bounds(0.0);
        match &*self.picture.0 {
            Depiction::BuiltIn(emoji) => {
                let (left, across) = if self.is_mirrored { (bounds.x1, -self.side) } else { (bounds.x0, self.side) };
                let placed = Affine::new([across, 0.0, 0.0, self.side, left, bounds.y0]);
                clipart::paint(name, emoji.clipart(), placed, self.side, inking, pen)
            }
            Depiction::File(artwork) => {
                let placed = TranslateScale::new(bounds.origin().to_vec2(), bounds.width() / artwork.size.width);
                pen.canvas.artwork(name, artwork, pen.transform * placed)
            }
        }
    }
}
