//! The ground plan of a maze: its walls united as polygons, and the plate that they stand on.

use std::f64::consts::TAU;

use i_triangle::i_overlay::{
    core::{fill_rule::FillRule, simplify::Simplify},
    i_float::int::point::IntPoint,
    mesh::float::{
        stroke::offset::StrokeOffset,
        style::{LineCap, LineJoin, StrokeStyle},
    },
};
use kurbo::TranslateScale;

use crate::{
    base::{
        error::{Error, Result, grouped},
        limits,
        pos::Pos,
    },
    draw::{
        Diagram,
        profile::{Base, Profile},
        scene::Scene,
        style::{Length, MM_IN_AN_INCH, Style},
        wall_lines::WallLines,
    },
    grid::{Grid, plane::polar, spec::Surface},
    model::maze::Maze,
};

/// A closed line in micrometres, with y upwards. It runs anticlockwise round what is solid.
pub(super) type Ring = Vec<IntPoint<i32>>;
pub(super) const MICRONS: f64 = 1000.0;

/// A corridor of this pitch takes a pencil, or a ball of 6 mm.
const CELL: Length = Length::mm(10.0);
/// A wall's width and height as shares of a cell, and the base in millimetres, unless the style says.
const WALL_SHARE: f64 = 0.2;
const HEIGHT_SHARE: f64 = 0.6;
const BASE: f64 = 2.0;
/// No wall or base is thinner, in millimetres. It is two lines from the usual nozzle.
const THINNEST_WALL: f64 = 0.8;
/// The cup at a goal and the ring at the start take this share of their cell's room, and the ring's hole this.
pub(super) const MARK: f64 = 0.72;
const WITHIN_RING: f64 = 0.5;
/// The cup at a goal and the groove round the start are sunk by these shares of the base. A marble rolls over the groove.
pub(super) const CUP: f64 = 0.6;
pub(super) const GROOVE: f64 = 0.2;
/// The room round each part that is cut, in millimetres.
pub(super) const CUT_MARGIN: f64 = 3.0;
/// The plate reaches this many millimetres beyond the walls.
const LIP: f64 = 1.0;
/// No machine is larger than this many millimetres, and the coordinates stay well within 32 bits.
const LONGEST_SIDE: f64 = 100_000.0;
/// Curves become lines of this share of a cell, and round ends turn by this angle at a time.
const CHORD: f64 = 0.15;
const TURN: f64 = 0.4;

fn millimetres(length: Length) -> f64 {
    length.measure(MM_IN_AN_INCH, MM_IN_AN_INCH / 96.0)
}

pub(super) fn cell_of(style: &Style) -> f64 {
    millimetres(style.cell_size.unwrap_or(CELL))
}

pub(super) fn wall_of(style: &Style) -> f64 {
    style.wall_width.map_or((cell_of(style) * WALL_SHARE).max(THINNEST_WALL), millimetres)
}

/// The heights of the floor and of the tops of the walls.
pub(super) fn heights_of(style: &Style) -> [f64; 2] {
    let floor = style.base.map_or(BASE, millimetres);
    [floor, floor + style.wall_height.map_or(cell_of(style) * HEIGHT_SHARE, millimetres)]
}

/// The radius of a sleeve at the floor of its passages.
pub(super) fn radius_of(grid: &Grid, style: &Style) -> f64 {
    f64::from(grid.width()) * cell_of(style) / TAU
}

/// The size of the plate, of the whole solid if it `has_height`, and of a marble for it.
pub(crate) fn sizes(maze: &Maze, style: &Style, has_height: bool) -> String {
    /// A marble rolls freely if it takes no more than this share of a gap.
    const MARBLE: f64 = 0.85;
    let (grid, cell, wall, [floor, top]) = (&maze.grid, cell_of(style), wall_of(style), heights_of(style));
    let [width, depth] = [grid.bounds().width(), grid.bounds().height()].map(|side| side * cell + wall + 2.0 * LIP);
    let marble = (MARBLE * (cell * grid.kind().spec().narrowest - wall)).floor();
    let whole = match grid.kind().spec().surface {
        Some(Surface::Cube) => {
            format!(
                "the cube is {:.0} mm along each edge",
                f64::from(grid.width() / 3) * cell + wall + 2.0 * (top - floor)
            )
        }
        Some(_) => {
            let (radius, height) = (radius_of(grid, style), f64::from(grid.height()) * cell + wall);
            let [outside, inside] = [radius + top - floor, radius - floor].map(|radius| 2.0 * radius);
            format!("the sleeve is {height:.0} mm high, {outside:.1} mm across and {inside:.1} mm inside")
        }
        None if has_height => format!("the solid is {width:.0} x {depth:.0} x {top:.0} mm"),
        None => {
            let [across, down] = [2.0 * (width + 2.0 * CUT_MARGIN), depth + 2.0 * CUT_MARGIN];
            format!("the parts need a sheet of {across:.0} x {down:.0} mm, and the plate is {width:.0} x {depth:.0} mm")
        }
    };
    match grid.kind().is_surface() {
        // Nothing would hold a marble in.
        true => format!("{whole}, with open grooves {:.1} mm wide", cell - wall),
        false if marble < 1.0 => whole,
        false => format!("{whole}, for a marble of up to {marble} mm"),
    }
}

/// Like [`check`], for what is cut from a sheet.
pub(crate) fn check_flat(profile: &Profile<'_>) -> Result<()> {
    match profile.base {
        Base::Maze { grid, .. } if grid.kind().is_surface() => {
            Err(Error::usage(format!("a {} is not flat, and cannot be cut from a sheet", grid.kind()))
                .hint("format=pdf", "print it on paper"))
        }
        _ => check(profile),
    }
}

pub(super) fn check_corridors(grid: &Grid, style: &Style) -> Result<()> {
    if wall_of(style) >= 0.9 * cell_of(style) * grid.kind().spec().narrowest {
        return Err(Error::usage("walls that wide would close the corridors")
            .hint("wall-width", "make them thinner")
            .hint("cell-size", "make the cells larger"));
    }
    Ok(())
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    for (length, setting, what) in
        [(profile.style.wall_width, "wall-width", "walls"), (profile.style.base, "base", "a base")]
    {
        if length.is_some_and(|length| millimetres(length) < THINNEST_WALL) {
            return Err(Error::usage(format!("{what} under {THINNEST_WALL} mm would be too thin to print or cut"))
                .hint(setting, "give more"));
        }
    }
    let cells = match profile.base {
        Base::Maze { has_bridges: true, .. } => {
            return Err(Error::usage("a maze with bridges is not flat, and cannot be cut or printed")
                .hint("weave", "drop them"));
        }
        Base::Maze { grid, .. } if grid.floors() > 1 => {
            return Err(Error::usage("a maze with floors is not one piece, and cannot be cut or printed")
                .hint("floors", "drop them"));
        }
        Base::Maze { grid, .. } if grid.kind().spec().surface == Some(Surface::Torus) => {
            return Err(Error::usage("no solid is made of a torus").hint("grid=cylinder", "use a cylinder or a cube"));
        }
        Base::Maze { grid, .. } => grid.cell_count(),
        Base::Map { size, .. } => size.area() / 4,
    };
    if cells > limits::SOLID_CELLS || profile.extent().max_side() * cell_of(profile.style) > LONGEST_SIDE {
        let limit = grouped(limits::SOLID_CELLS);
        return Err(Error::limit(format!(
            "a maze to cut or print is limited to {limit} cells and 100 m; make a smaller one"
        )));
    }
    Ok(())
}

pub(super) struct GroundPlan {
    /// Each piece is its outer ring and then its holes.
    pub walls: Vec<Vec<Ring>>,
    pub plate: Vec<Ring>,
    /// The two circles of the ring at the start, and one at each goal, unless marks are left out.
    pub start: Vec<Ring>,
    pub cups: Vec<Ring>,
}

impl GroundPlan {
    pub fn of(diagram: &Diagram<'_>, maze: &Maze) -> Result<Self> {
        let (style, cell, wall) = (&diagram.style, cell_of(&diagram.style), wall_of(&diagram.style));
        check_corridors(&maze.grid, style)?;
        let outlined = |maze: &Maze, width: f64| {
            let (plain, mut lines) = (
                Diagram {
                    control: diagram.control.clone(),
                    style: crate::draw::style::Style::new().face(false),
                    ..Diagram::of(maze)
                },
                WallLines::new(CHORD * cell),
            );
            Scene::unheated(&plain).paint(&mut lines, TranslateScale::scale(cell))?;
            let style = StrokeStyle::new(width)
                .line_join(LineJoin::Round(TURN))
                .start_cap(LineCap::Round(TURN))
                .end_cap(LineCap::Round(TURN));
            let upright = |path: Vec<kurbo::Point>| path.into_iter().map(|point| [point.x, -point.y]).collect();
            let paths: Vec<Vec<_>> = lines.paths.into_iter().map(upright).collect();
            let rings =
                paths.stroke(style, false).into_iter().flatten().map(|ring| ring.into_iter().map(in_microns).collect());
            Ok::<_, Error>(united(rings.collect()))
        };
        let closed = Maze { doors: Vec::new(), ..maze.clone() };
        let plate = united(
            outlined(&closed, wall + 2.0 * LIP)?.into_iter().filter_map(|piece| piece.into_iter().next()).collect(),
        );
        let is_marked = |&pos: &Pos| !style.hides_marks && maze.grid.middle(pos).1 * cell - wall / 2.0 >= THINNEST_WALL;
        let start = Some(maze.start).filter(|start| is_marked(start) && !maze.goals.contains(start)).map(|start| {
            let hole = circle_in(maze, start, style, WITHIN_RING).into_iter().rev().collect();
            vec![circle_in(maze, start, style, MARK), hole]
        });
        Ok(Self {
            walls: outlined(if style.has_open_rim { maze } else { &closed }, wall)?,
            plate: plate.into_iter().flatten().collect(),
            start: start.unwrap_or_default(),
            cups: maze.goals.iter().copied().filter(is_marked).map(|goal| circle_in(maze, goal, style, MARK)).collect(),
        })
    }
}

fn united(rings: Vec<Ring>) -> Vec<Vec<Ring>> {
    rings.simplify(FillRule::NonZero, Default::default())
}

/// A circle round the middle of a cell, which takes `share` of the room between its walls.
fn circle_in(maze: &Maze, pos: Pos, style: &Style, share: f64) -> Ring {
    const CORNERS: u32 = 48;
    let ((middle, room), cell) = (maze.grid.middle(pos), cell_of(style));
    // In a large cell it is no larger, or the marble would fall through a plate that is cut.
    let room = room.min(maze.grid.kind().spec().narrowest / 2.0);
    let radius = share * (room * cell - wall_of(style) / 2.0);
    let corner = |i: u32| polar((middle.to_vec2() * cell).to_point(), radius, -TAU * f64::from(i) / f64::from(CORNERS));
    (0..CORNERS).map(corner).map(|point| in_microns([point.x, -point.y])).collect()
}

fn in_microns([x, y]: [f64; 2]) -> IntPoint<i32> {
    IntPoint::new((x * MICRONS).round() as i32, (y * MICRONS).round() as i32)
}
