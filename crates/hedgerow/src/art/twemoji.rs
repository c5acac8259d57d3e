//! Unpacking the drawings of Twemoji, which the build script has packed.

use std::{io::Read, ops::Range};

use kurbo::{Affine, BezPath, PathEl, Rect, Shape};
use usvg::{FillRule, Group, Node, Paint, tiny_skia_path::PathSegment};

use super::clipart::{Clipart, with_holes};

pub(super) const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/emoji.tsv"));
static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/emoji.bin"));

/// These are drawn on a slab of water, which looks like an empty box on any other ground.
const BOATS: [&str; 6] = ["⛵", "🚢", "🚤", "🛳", "⛴", "🛥"];
/// The slab is nearly as wide as the drawing, whose side is 36, and lies in its lower third.
const WATER: Rect = Rect::new(1.0, 24.0, 35.0, 35.0);

/// The drawing of `symbol`, which is on one `line` of a `stream`.
pub(super) fn unpacked(symbol: &str, stream: Range<usize>, line: usize) -> Clipart {
    let (mut text, mut paths) = (String::new(), Vec::new());
    flate2::read::DeflateDecoder::new(&PACKED[stream]).read_to_string(&mut text).expect("the stream was packed");
    let svg = text.lines().nth(line).expect("the line was packed");
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).expect("Twemoji is SVG");
    add_paths(tree.root(), 1.0, &mut paths);
    let is_water = |own: Rect| own.x0 <= WATER.x0 && own.x1 >= WATER.x1 && own.y0 >= WATER.y0 && own.y1 >= WATER.y1;
    paths.retain(|(_, path)| !BOATS.contains(&symbol) || !is_water(path.bounding_box()));
    Clipart::new(paths)
}

fn add_paths(group: &Group, opacity: f32, paths: &mut Vec<([u8; 3], BezPath)>) {
    let opacity = opacity * group.opacity().get();
    for node in group.children() {
        match node {
            Node::Group(inner) => add_paths(inner, opacity, paths),
            Node::Path(own) => {
                let Some((fill, Paint::Color(color))) = own.fill().map(|fill| (fill, fill.paint())) else { continue };
                let path = if fill.rule() == FillRule::EvenOdd { with_holes(&path_of(own)) } else { path_of(own) };
                // Print forbids transparency, so a tint is mixed with what lies under its middle.
                let (middle, share) = (path.bounding_box().center(), opacity * fill.opacity().get());
                let under =
                    paths.iter().rev().find(|(_, under)| under.contains(middle)).map_or([255; 3], |under| under.0);
                let mixed = |own: u8, under: u8| (f32::from(own) * share + f32::from(under) * (1.0 - share)) as u8;
                paths.push((
                    [mixed(color.red, under[0]), mixed(color.green, under[1]), mixed(color.blue, under[2])],
                    path,
                ));
            }
            _ => {}
        }
    }
}

fn path_of(own: &usvg::Path) -> BezPath {
    let at = |point: usvg::tiny_skia_path::Point| kurbo::Point::from((point.x, point.y));
    let mut path = BezPath::new();
    for segment in own.data().segments() {
        let is_open = path.elements().last().is_some_and(|last| *last != PathEl::ClosePath);
        match segment {
            PathSegment::MoveTo(to) if is_open => path.extend([PathEl::ClosePath, PathEl::MoveTo(at(to))]),
            PathSegment::MoveTo(to) => path.move_to(at(to)),
            PathSegment::LineTo(to) => path.line_to(at(to)),
            PathSegment::QuadTo(control, to) => path.quad_to(at(control), at(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(at(first), at(second), at(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    if path.elements().last() != Some(&PathEl::ClosePath) {
        path.close_path();
    }
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = own.abs_transform();
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from)) * path
}
