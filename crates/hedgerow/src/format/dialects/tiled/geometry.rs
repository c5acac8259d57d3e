//! Where Tiled draws an object, in tiles of our map.
//!
//! Tiled has three spaces. Objects are placed in *pixels* along the map's axes, which on an isometric
//! map are both measured in tile heights. Offsets, rotations and the pictures of tiles are on the
//! *screen*. Here all goes by way of the screen to *tiles*.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::{
    level::{Form, Layer, Level, Object, RenderSize, ResolvedTile},
    meaning::is_solid,
    source::TiledSource,
};
use crate::base::error::Result;

/// The corners that stand for an ellipse. It is then within a 500th of its radius of the true one.
const ROUND_CORNERS: u32 = 64;
/// No map is this many tiles across, and sums of such numbers are still exact enough.
const FARTHEST: f64 = 1e11;
/// Tiled rounds what it saves, so a point within this many tiles of a half or whole tile is on it.
const SNAP: f64 = 1e-4;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// A polygon or a line, or with one corner a point.
#[derive(Clone)]
pub(super) struct Contour {
    pub corners: Vec<Point>,
    pub is_closed: bool,
}

impl Contour {
    fn mapped(mut self, place: impl Fn(Point) -> Point) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner = place(*corner));
        self
    }

    pub fn moved(self, by: Vec2) -> Self {
        self.mapped(|point| point + by)
    }

    pub fn bounds(&self) -> Rect {
        let first = Rect::from_points(self.corners[0], self.corners[0]);
        self.corners.iter().fold(first, |bounds, &corner| bounds.union_pt(corner))
    }

    pub fn centre(&self) -> Point {
        self.bounds().center()
    }

    pub fn sides(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        let ends = self.corners.iter().skip(1).chain(self.corners.first().filter(|_| self.is_closed));
        self.corners.iter().copied().zip(ends.copied())
    }

    pub fn is_point(&self) -> bool {
        self.corners.iter().all(|&corner| corner == self.corners[0])
    }
}

fn rectangle(Rect { x0, y0, x1, y1 }: Rect) -> Contour {
    Contour { corners: [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).into(), is_closed: true }
}

/// A box of `size` whose corners are rounded by the two `radii`.
fn rounded(size: Size, radii: Vec2) -> Contour {
    let corner = |i: u32| {
        let (sin, cos) = (TAU * (f64::from(i) + 0.5) / f64::from(ROUND_CORNERS)).sin_cos();
        let hub = |along: f64, length: f64, radius: f64| if along > 0.0 { length - radius } else { radius };
        Point::new(hub(cos, size.width, radii.x) + cos * radii.x, hub(sin, size.height, radii.y) + sin * radii.y)
    };
    Contour { corners: (0..ROUND_CORNERS).map(corner).collect(), is_closed: true }
}

/// The contour of an object that is no tile, from its position and before it is rotated.
fn own_contour(object: &Object) -> Contour {
    let size = Size::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    match &object.form {
        Some(Form::Polygon(corners)) if !corners.is_empty() => Contour { corners: corners.to_vec(), is_closed: true },
        Some(Form::Polyline(corners)) if !corners.is_empty() => Contour { corners: corners.to_vec(), is_closed: false },
        Some(Form::Ellipse) => rounded(size, size.to_vec2() / 2.0),
        Some(Form::Capsule) => rounded(size, Vec2::splat(size.min_side() / 2.0)),
        Some(Form::Text) | None => rectangle(size.to_rect()),
        _ => rectangle(Rect::ZERO),
    }
}

fn rotation(object: &Object) -> impl Fn(Point) -> Point {
    let turn = Affine::rotate(object.rotation.unwrap_or(0.0).to_radians());
    move |point| turn * point
}

/// The solid shapes of a tile of `size` as it is flipped, from 0,0 to 1,1 across its picture.
fn shapes_in_picture(tile: &ResolvedTile, size: Size) -> impl Iterator<Item = Contour> {
    let flipped = move |Point { x, y }| {
        let (x, y) = (x / size.width, y / size.height);
        let (x, y) = if tile.id & FLIPPED_DIAGONALLY != 0 { (y, x) } else { (x, y) };
        Point::new(
            if tile.id & FLIPPED_ACROSS != 0 { 1.0 - x } else { x },
            if tile.id & FLIPPED_DOWN != 0 { 1.0 - y } else { y },
        )
    };
    let solid = tile.shapes.iter().filter(|shape| is_solid(shape));
    let contours = solid
        .map(move |shape| own_contour(shape).mapped(rotation(shape)).moved(shape.position.to_vec2()).mapped(flipped));
    contours.filter(|contour| !contour.is_point())
}

#[derive(Clone, Copy)]
pub(super) struct Projection {
    tile: Size,
    is_isometric: bool,
    /// Our tile 0,0 in Tiled's numbering.
    pub origin: (i64, i64),
}

impl Projection {
    pub fn of(level: &Level) -> Self {
        Self { tile: level.tile_size, is_isometric: level.orientation == "isometric", origin: (0, 0) }
    }

    pub fn of_source(source: &TiledSource) -> Self {
        Self { tile: source.tile_size, is_isometric: source.is_isometric, origin: source.origin }
    }

    /// The size of a tile in the pixels of objects.
    pub fn tile_pixels(self) -> Size {
        if self.is_isometric { Size::new(self.tile.height, self.tile.height) } else { self.tile }
    }

    fn to_screen(self, point @ Point { x, y }: Point) -> Point {
        if self.is_isometric {
            Point::new((x - y) * self.tile.width / self.tile.height / 2.0, (x + y) / 2.0)
        } else {
            point
        }
    }

    /// A way on the screen, in tiles.
    pub fn in_tiles(self, way: Vec2) -> Vec2 {
        if way == Vec2::ZERO {
            return way;
        }
        let (across, down) = (way.x / self.tile.width, way.y / self.tile.height);
        if self.is_isometric { Vec2::new(down + across, down - across) } else { Vec2::new(across, down) }
    }

    /// The whole tiles by which a layer's tiles are moved: each stands where it covers a centre.
    pub fn shift(self, layer: &Layer) -> (i64, i64) {
        let Vec2 { x, y } = self.in_tiles(layer.own.offset);
        let whole = |tiles: f64| (tiles + 0.5).floor().clamp(-FARTHEST, FARTHEST) as i64;
        (whole(x), whole(y))
    }

    /// Places a contour that is on the screen, from the position of `object`.
    fn placed(self, contour: Contour, object: &Object, layer: &Layer) -> Result<Contour> {
        let snapped =
            |at: f64| if (at - (2.0 * at).round() / 2.0).abs() < SNAP { (2.0 * at).round() / 2.0 } else { at };
        let on_screen =
            contour.mapped(rotation(object)).moved(self.to_screen(object.position).to_vec2()).moved(layer.own.offset);
        let contour = on_screen
            .mapped(|point| self.in_tiles(point.to_vec2()).to_point())
            .moved(Vec2::new(-self.origin.0 as f64, -self.origin.1 as f64));
        if !contour.corners.iter().all(|corner| corner.x.abs() < FARTHEST && corner.y.abs() < FARTHEST) {
            return Err(object
                .place
                .error("this object is at no place on the map; correct it, or the map's size of tile"));
        }
        Ok(contour.mapped(|Point { x, y }| Point::new(snapped(x), snapped(y))))
    }

    /// The top left and the size of the picture of a tile object, on the screen from its position.
    fn picture(self, object: &Object, tile: &ResolvedTile) -> (Vec2, Size) {
        let natural = tile.size.unwrap_or(self.tile);
        let given = |length: Option<f64>, natural: f64| length.filter(|&length| length != 0.0).unwrap_or(natural);
        let size = Size::new(given(object.width, natural.width), given(object.height, natural.height));
        let alignment = match &*tile.alignment {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            other => other,
        };
        let share = |least: &str, most: &str| match (alignment.contains(least), alignment.contains(most)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let offset =
            Vec2::new(tile.offset.x * size.width / natural.width, tile.offset.y * size.height / natural.height);
        (offset - Vec2::new(share("left", "right") * size.width, share("top", "bottom") * size.height), size)
    }

    /// The ground that an object stands on. On an isometric map, a picture stands on the diamond at its foot.
    pub fn footprint(self, object: &Object, layer: &Layer) -> Result<Contour> {
        let Some(tile) = &object.tile else {
            return self.placed(own_contour(object).mapped(|point| self.to_screen(point)), object, layer);
        };
        let (Vec2 { x: left, y: top }, Size { width, height }) = self.picture(object, tile);
        let (right, bottom) = (left + width, top + height);
        let contour = if self.is_isometric {
            let (middle, half) = (left + width / 2.0, height.min(width * self.tile.height / self.tile.width) / 2.0);
            let corners =
                [(middle, bottom - 2.0 * half), (right, bottom - half), (middle, bottom), (left, bottom - half)];
            Contour { corners: corners.map(Point::from).into(), is_closed: true }
        } else {
            rectangle(Rect::new(left, top, right, bottom))
        };
        self.placed(contour, object, layer)
    }

    /// What blocks the way of an object: the shapes of its tile if that has any, or else its footprint.
    pub fn solid_parts(self, object: &Object, layer: &Layer) -> Result<Vec<Contour>> {
        let mut parts = Vec::new();
        if let Some(tile) = &object.tile {
            let (corner, size) = self.picture(object, tile);
            for shape in shapes_in_picture(tile, tile.size.unwrap_or(self.tile)) {
                parts.push(self.placed(
                    shape.mapped(|Point { x, y }| Point::new(x * size.width, y * size.height)).moved(corner),
                    object,
                    layer,
                )?);
            }
        }
        if parts.is_empty() {
            parts.push(self.footprint(object, layer)?);
        }
        Ok(parts)
    }

    /// The solid shapes of a tile in a tile layer, in tiles from the top left of its place.
    pub fn shapes_in_layer(self, tile: &ResolvedTile) -> Vec<Contour> {
        let natural = tile.size.unwrap_or(self.tile);
        let size = if tile.id & FLIPPED_DIAGONALLY != 0 { Size::new(natural.height, natural.width) } else { natural };
        let (across, down) = (self.tile.width / size.width, self.tile.height / size.height);
        let (across, down) = match tile.render_size {
            RenderSize::Own => (1.0, 1.0),
            RenderSize::Stretched => (across, down),
            RenderSize::Fitted => (across.min(down), across.min(down)),
        };
        let size = Size::new(size.width * across, size.height * down);
        // A picture stands on the bottom left of the box round its place, or if it is fitted to that, in the middle.
        let spare = if tile.render_size == RenderSize::Own { Size::ZERO } else { (self.tile - size) / 2.0 };
        let left = spare.width - if self.is_isometric { self.tile.width / 2.0 } else { 0.0 };
        let top = self.tile.height - size.height - spare.height;
        let corner = Vec2::new(left + tile.offset.x * across, top + tile.offset.y * down);
        let place = |shape: Contour| {
            shape.mapped(|Point { x, y }| self.in_tiles(corner + Vec2::new(x * size.width, y * size.height)).to_point())
        };
        let is_near =
            |shape: &Contour| shape.corners.iter().all(|corner| corner.x.abs() < FARTHEST && corner.y.abs() < FARTHEST);
        shapes_in_picture(tile, natural).map(place).filter(is_near).collect()
    }
}
