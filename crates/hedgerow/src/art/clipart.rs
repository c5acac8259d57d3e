//! A drawing in flat colours, with what is needed to turn it into line art.

#![cfg_attr(not(feature = "art"), allow(dead_code, reason = "there are no drawings"))]

use kurbo::{Affine, BezPath, ParamCurve, PathEl, Point, Rect, Shape, Size};

/// Lengths and areas are exact to this share of a drawing's side.
const ACCURACY: f64 = 1e-3;

/// The colours of the letters of a word, in turn. Neighbours differ in grey too.
pub(super) const LETTER_COLORS: [[u8; 3]; 6] =
    [[240, 78, 69], [255, 184, 28], [46, 144, 230], [110, 196, 70], [158, 96, 216], [255, 140, 46]];

/// One area of one colour, filled by the nonzero rule.
pub(crate) struct ClipShape {
    pub color: [u8; 3],
    pub path: BezPath,
    pub area: f64,
    /// The width of a line with its area and its edge.
    pub thickness: f64,
    /// The colour that it lies on, if it lies wholly on earlier shapes.
    pub beneath: Option<[u8; 3]>,
}

/// Its box begins at the origin, and its longer side is 1.
pub(crate) struct Clipart {
    /// From the bottom up.
    pub shapes: Vec<ClipShape>,
    pub size: Size,
    /// Of the least circle round the middle of its box.
    pub radius: f64,
}

/// How light a colour looks, from 0 to 255.
pub(crate) fn lightness([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

impl ClipShape {
    /// Whether it is as dark as an eye.
    pub fn is_dark(&self) -> bool {
        /// The browns of eyes and mouths are up to this light, and those of fur are lighter.
        const DARK: u8 = 76;
        lightness(self.color) < DARK
    }
}

/// The box round some paths.
pub(super) fn bounds_of(paths: &[([u8; 3], BezPath)]) -> Rect {
    paths.iter().map(|(_, path)| path.bounding_box()).reduce(|one, other| one.union(other)).unwrap_or_default()
}

fn loops_of(path: &BezPath) -> Vec<BezPath> {
    let loops = path.elements().split_inclusive(|element| *element == PathEl::ClosePath);
    loops.map(|own| own.iter().copied().collect()).collect()
}

/// The area that the nonzero rule fills. Loops that lie side by side may turn either way.
fn filled_area(path: &BezPath) -> f64 {
    let loops = loops_of(path);
    let boxes: Vec<_> = loops.iter().map(Shape::bounding_box).collect();
    let outermost = |i: usize| {
        let around = (0..loops.len()).filter(|&j| boxes[j].contains_rect(boxes[i]));
        around.max_by(|&one, &other| boxes[one].area().total_cmp(&boxes[other].area())).unwrap_or(i)
    };
    loops.iter().enumerate().map(|(i, own)| own.area() * loops[outermost(i)].area().signum()).sum::<f64>().abs()
}

/// A path that the nonzero rule fills as the even-odd rule fills this one.
pub(crate) fn with_holes(path: &BezPath) -> BezPath {
    let loops = loops_of(path);
    let turned = loops.iter().enumerate().flat_map(|(i, own)| {
        let first = own.elements()[0].end_point().unwrap_or_default();
        let depth = loops.iter().enumerate().filter(|&(j, other)| i != j && other.contains(first)).count();
        if (own.area() > 0.0) == (depth % 2 == 0) { own.clone() } else { own.reverse_subpaths() }
    });
    turned.collect()
}

impl Clipart {
    pub(super) fn new(paths: Vec<([u8; 3], BezPath)>) -> Self {
        let bounds = bounds_of(&paths);
        let scale = 1.0 / bounds.size().max_side().max(f64::MIN_POSITIVE);
        let (size, mut shapes, mut radius) = (bounds.size() * scale, Vec::<ClipShape>::new(), 0.0f64);
        for (color, path) in paths {
            let path = Affine::translate(-bounds.origin().to_vec2()).then_scale(scale) * path;
            let edge: Vec<Point> = path.segments().flat_map(|curve| [curve.eval(0.25), curve.eval(0.75)]).collect();
            radius = edge.iter().map(|point| point.distance(size.to_rect().center())).fold(radius, f64::max);
            let under = |point: &Point| shapes.iter().rev().find(|shape| shape.path.contains(*point));
            let beneath = edge.first().and_then(under).filter(|_| edge.iter().all(|point| under(point).is_some()));
            let (beneath, area) = (beneath.map(|shape| shape.color), filled_area(&path));
            let thickness = 2.0 * area / path.perimeter(ACCURACY).max(ACCURACY);
            shapes.push(ClipShape { color, path, area, thickness, beneath });
        }
        Self { shapes, size, radius }
    }

    /// The colour that shows most.
    pub fn main_color(&self) -> [u8; 3] {
        const STEPS: u32 = 16;
        let points = (0..STEPS * STEPS).map(|i| Point::new(f64::from(i % STEPS) + 0.5, f64::from(i / STEPS) + 0.5));
        let shown = |point: Point| {
            self.shapes.iter().rev().find(|shape| shape.path.contains((point.to_vec2() / f64::from(STEPS)).to_point()))
        };
        let mut colors: Vec<_> = points.filter_map(shown).map(|shape| shape.color).collect();
        colors.sort_unstable();
        colors.chunk_by(|one, other| one == other).max_by_key(|same| same.len()).map_or([255; 3], |same| same[0])
    }
}
