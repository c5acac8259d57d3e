//! The signs of stairs and seams, the headings of floors, and the tabs and folds of a cube's net.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::tokens::TokenPainter;
use crate::{
    base::error::Result,
    draw::{
        canvas::{Paint, Pen},
        ends::EndMark,
        scene::Scene,
    },
    graph::Link,
    grid::{floors::gap_between, spec::SEAM_ROOM, tilings::cube::Cube},
    model::{links::LinkSign, maze::Maze},
};

/// The sign of stairs that go up, in radii: a house, whose roof points the way.
const HOUSE: [(f64, f64); 5] = [(0.0, -1.0), (0.84, -0.3), (0.84, 0.84), (-0.84, 0.84), (-0.84, -0.3)];
/// The size of a seam's number, in cells.
const SEAM_TYPE: f64 = 0.56;
/// A heading takes this share of the gap above its floor. It shows no more floors than this as a pile.
const HEADING: f64 = 0.56;
const HIGHEST_PILE: u32 = 8;
/// The faces of the net that have tabs, and the sides that those are on. The left and the right face close as lids.
const TABS: [(usize, usize); 7] = [(0, 0), (0, 1), (0, 3), (4, 1), (4, 3), (5, 1), (5, 3)];
/// A tab narrows by this share of its depth at each end, which keeps its edge off the numbers.
const TAPER: f64 = 0.3;
/// The shares of the ink in a tab and in a fold, which must not pass for a wall.
const GREY_OF_TABS: f64 = 0.1;
const GREY_OF_FOLDS: f64 = 0.55;
/// A fold has so many dots to a cell, and they are so wide.
const DOTS: u32 = 5;
const DOT: f64 = 0.07;

/// What lies under the walls of a cube.
pub(super) fn paint_net(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    if !maze.grid.kind().is_cube() {
        return Ok(());
    }
    let (cube, ink) = (Cube { side: maze.grid.width() / 3 }, scene.palette.wall);
    let (depth, side, faces) = (cube.tab_depth(), f64::from(cube.side), cube.faces());
    let edge = |face: usize, side: usize| {
        let Rect { x0, y0, x1, y1 } = faces[face];
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        (corners[side], corners[(side + 1) % 4])
    };
    let tabs = TABS.map(|(face, own)| {
        let (from, to) = edge(face, own);
        let along = (to - from) / side;
        let (out, inset) = (along.turn_90() * -depth, along * TAPER * depth);
        [from, from + out + inset, to + out - inset, to]
    });
    // A scene has a ground, which may be grey itself.
    let grey = if scene.illustration.is_some() { 0.0 } else { GREY_OF_TABS };
    let (dots, dot) = (DOTS * cube.side, DOT.max(scene.thinnest));
    scene.each_part(maze, pen, |_, pen| {
        pen.path("tabs", Paint::Fill(scene.floor.towards(ink, grey)), |pen| {
            tabs.into_iter().try_for_each(|tab| pen.polygon(tab))
        })?;
        pen.path("tabs", Paint::Stroke(ink, (DOT / 2.0).max(scene.thinnest)), |pen| {
            tabs.iter().flat_map(|tab| tab.windows(2)).try_for_each(|line| pen.line(line[0], line[1]))
        })?;
        pen.path("folds", Paint::Fill(scene.floor.towards(ink, GREY_OF_FOLDS)), |pen| {
            let edges = (0..faces.len()).flat_map(|face| (0..4).map(move |own| edge(face, own)));
            let mut places = edges
                .flat_map(|(from, to)| (0..dots).map(move |i| from.lerp(to, (f64::from(i) + 0.5) / f64::from(dots))));
            places.try_for_each(|place| pen.circle(place, dot / 2.0))
        })
    })
}

pub(super) fn paint(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    let Some(unfolding) = scene.unfolding(maze)? else { return Ok(()) };
    let painter = TokenPainter::new(scene)?;
    // The two ends of a link come together.
    for (number, sign) in unfolding.signs.iter().enumerate().map(|(i, sign)| (i / 2, sign)) {
        if sign.is_stairs() {
            paint_stairs(scene, &painter, sign, number, pen)?;
        } else {
            let place = sign.place_of_number(&maze.grid, SEAM_ROOM / 2.0 + scene.wall / 4.0);
            if is_on_dark_ground(scene) || maze.grid.kind().is_cube() && is_by_a_tab(maze, sign) {
                painter.plate("token", &kurbo::Circle::new(place, 0.4 * SEAM_ROOM), painter.paper, None, pen)?;
            }
            painter.write(&sign.text, place, [SEAM_TYPE, 0.7 * SEAM_ROOM], painter.ink, pen)?;
        }
    }
    (0..maze.grid.floors()).try_for_each(|floor| paint_heading(scene, &painter, maze, floor, pen))
}

/// Whether ink needs a light plate under it.
fn is_on_dark_ground(scene: &Scene<'_>) -> bool {
    scene.diagram.style.is_in_color() && scene.illustration.as_ref().is_some_and(|own| !own.colors.ground.is_light())
}

/// Whether the edge of a tab may run through a number, as it does near an inner corner of a net.
fn is_by_a_tab(maze: &Maze, sign: &LinkSign) -> bool {
    let ((across, down), cube) = (sign.at.offset_to(sign.beyond), Cube { side: maze.grid.width() / 3 });
    across.abs() == down.abs()
        && sign.side.is_multiple_of(2)
        && (across.abs() as f64 - 0.5 - cube.tab_depth()).abs() < 0.5
}

/// Stairs up are open and point up, and stairs down are filled and point down.
fn paint_stairs(
    scene: &Scene<'_>,
    painter: &TokenPainter<'_>,
    sign: &LinkSign,
    number: usize,
    pen: &mut Pen<'_>,
) -> Result<()> {
    let ((middle, radius), color) = (painter.spot(sign.at), painter.lock_color(number));
    let (way, fill, letters) =
        if sign.link == Link::Upstairs { (1.0, painter.paper, color) } else { (-1.0, color, painter.paper) };
    let mut shape = BezPath::new();
    for (i, (x, y)) in HOUSE.into_iter().enumerate() {
        let corner = middle + Vec2::new(x, way * y) * 0.92 * radius;
        if i == 0 { shape.move_to(corner) } else { shape.line_to(corner) }
    }
    shape.close_path();
    painter.plate("stairs", &shape, fill, Some((color, (0.12 * radius).min(scene.wall))), pen)?;
    painter.write(&sign.text, middle + Vec2::new(0.0, way * 0.14 * radius), [1.3 * radius, 1.35 * radius], letters, pen)
}

/// The number of a floor, beside a pile of all floors in which its own is filled. It keeps away from the arrows.
fn paint_heading(
    scene: &Scene<'_>,
    painter: &TokenPainter<'_>,
    maze: &Maze,
    floor: u32,
    pen: &mut Pen<'_>,
) -> Result<()> {
    let Some(walls) = maze.grid.bounds_of(floor) else { return Ok(()) };
    let (gap, floors) = (gap_between(walls.size()), maze.grid.floors());
    let height = HEADING * gap;
    let arrows = scene
        .end_marks(maze)
        .filter_map(|mark| if let EndMark::Door(near, far) = mark { Some(near.midpoint(far)) } else { None });
    let arrows = arrows.map(|middle| Rect::from_center_size(middle, (2.0 * height, height)));
    let taken: Vec<_> = arrows.chain(scene.pictures.iter().flatten().map(|placed| placed.bounds(0.0))).collect();
    let sideways = (walls.width() / 2.0 - 0.7 * height).max(0.0);
    let places = [0.0, 0.33, -0.33, 0.67, -0.67, 1.0, -1.0]
        .map(|share| Point::new(walls.center().x + share * sideways, walls.y0 - 0.45 * gap));
    let room = |&Point { x, y }: &Point| {
        let gap =
            |other: &Rect| Point::new(x.clamp(other.x0, other.x1), y.clamp(other.y0, other.y1)).distance((x, y).into());
        taken.iter().map(gap).fold(f64::INFINITY, f64::min)
    };
    let farthest = places.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default();
    let middle = places.into_iter().find(|place| room(place) > 2.0 * height).unwrap_or(farthest);
    // Over a narrow floor it shrinks to the room that is left.
    let height = (room(&middle) / 1.1).clamp(0.5 * height, height);
    if is_on_dark_ground(scene) {
        let plate = Rect::from_center_size(middle, (2.5 * height, 1.4 * height)).to_rounded_rect(0.2 * height);
        painter.plate("heading", &plate, painter.paper, None, pen)?;
    }
    let storey = height / f64::from(floors);
    for own in (0..floors).filter(|_| floors <= HIGHEST_PILE) {
        let bottom = middle.y + height / 2.0 - f64::from(own) * storey;
        let slab = Rect::new(middle.x - 1.0 * height, bottom - storey, middle.x - 0.1 * height, bottom);
        painter.plate(
            "heading",
            &slab,
            if own == floor { painter.ink } else { painter.paper },
            Some((painter.ink, 0.04 * height)),
            pen,
        )?;
    }
    painter.write(
        &(floor + 1).to_string(),
        middle + Vec2::new(0.6 * height, 0.0),
        [1.3 * height, 1.2 * height],
        painter.ink,
        pen,
    )
}
