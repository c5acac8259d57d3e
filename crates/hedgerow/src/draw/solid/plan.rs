//! The ground plan of a maze: its walls united as polygons, and the plate that they stand on.

use i_triangle::i_overlay::{
    core::{fill_rule::FillRule, simplify::Simplify},
    i_float::int::point::IntPoint,
    mesh::float::{
        stroke::offset::StrokeOffset,
        style::{LineCap, LineJoin, StrokeStyle},
    },
};
use kurbo::{ParamCurve, Point, QuadBez, TranslateScale};

use crate::{
    base::{
        error::{Error, Result, grouped},
        limits,
    },
    draw::{
        Diagram,
        canvas::{Canvas, Paint, Segment},
        profile::{Base, Profile},
        scene::Scene,
        style::{Length, MM_IN_AN_INCH, Style},
    },
    model::maze::Maze,
};

/// A closed line in micrometres, with y upwards. It runs anticlockwise round what is solid.
pub(super) type Ring = Vec<IntPoint<i32>>;
pub(super) const MICRONS: f64 = 1000.0;

/// A corridor of this pitch takes a pencil, or a ball of 6 mm.
const CELL: Length = Length::mm(10.0);
/// A wall is this share of a cell, and no thinner than this many millimetres, unless the style says.
const WALL_SHARE: f64 = 0.2;
const THINNEST_WALL: f64 = 0.8;
/// The plate reaches this many millimetres beyond the walls.
const LIP: f64 = 1.0;
/// No machine is larger than this many millimetres, and the coordinates stay well within 32 bits.
const LONGEST_SIDE: f64 = 100_000.0;
/// Curves become lines of this share of a cell, and round ends turn by this angle at a time.
const CHORD: f64 = 0.15;
const TURN: f64 = 0.4;

pub(super) fn millimetres(length: Length) -> f64 {
    length.measure(MM_IN_AN_INCH, MM_IN_AN_INCH / 96.0)
}

pub(super) fn cell_of(style: &Style) -> f64 {
    millimetres(style.cell_size.unwrap_or(CELL))
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    let cells = match profile.base {
        Base::Maze { has_bridges: true, .. } => {
            return Err(Error::usage("a maze with bridges is not flat, and cannot be cut or printed")
                .hint("weave", "drop them"));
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
}

impl GroundPlan {
    pub fn of(diagram: &Diagram<'_>, maze: &Maze) -> Result<Self> {
        let cell = cell_of(&diagram.style);
        let wall = diagram.style.wall_width.map_or((cell * WALL_SHARE).max(THINNEST_WALL), millimetres);
        if wall >= 0.9 * cell * maze.grid.kind().spec().narrowest {
            return Err(Error::usage("walls that wide would close the corridors")
                .hint("wall-width", "make them thinner")
                .hint("cell-size", "make the cells larger"));
        }
        let outlined = |maze: &Maze, width: f64| {
            let (plain, mut lines) = (
                Diagram {
                    control: diagram.control.clone(),
                    style: crate::draw::style::Style::new().face(false),
                    ..Diagram::of(maze)
                },
                CentreLines { chord: CHORD * cell, ..Default::default() },
            );
            Scene::unheated(&plain).paint(&mut lines, TranslateScale::scale(cell))?;
            let style = StrokeStyle::new(width)
                .line_join(LineJoin::Round(TURN))
                .start_cap(LineCap::Round(TURN))
                .end_cap(LineCap::Round(TURN));
            let point = |[x, y]: [f64; 2]| IntPoint::new((x * MICRONS).round() as i32, (y * MICRONS).round() as i32);
            let rings = lines
                .paths
                .stroke(style, false)
                .into_iter()
                .flatten()
                .map(|ring| ring.into_iter().map(point).collect());
            Ok::<_, Error>(united(rings.collect()))
        };
        let closed = outlined(&Maze { doors: Vec::new(), ..maze.clone() }, wall + 2.0 * LIP)?;
        let plate = united(closed.into_iter().filter_map(|piece| piece.into_iter().next()).collect());
        Ok(Self { walls: outlined(maze, wall)?, plate: plate.into_iter().flatten().collect() })
    }
}

fn united(rings: Vec<Ring>) -> Vec<Vec<Ring>> {
    rings.simplify(FillRule::NonZero, Default::default())
}

/// The walls as lines, with y upwards.
#[derive(Default)]
struct CentreLines {
    paths: Vec<Vec<[f64; 2]>>,
    is_wall: bool,
    here: Point,
    chord: f64,
}

impl Canvas for CentreLines {
    fn begin(&mut self, name: &'static str, _: Paint) -> Result<()> {
        self.is_wall = name == "walls";
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        let (from, Some(to), true) = (self.here, segment.end(), self.is_wall) else { return Ok(()) };
        let steps = match segment {
            Segment::Quad(control, _) => ((from.distance(control) + control.distance(to)) / self.chord).ceil().max(2.0),
            Segment::Arc(arc) => (arc.radius * arc.sweep.abs() / self.chord).ceil().max(1.0),
            _ => 1.0,
        };
        let at = |share: f64| match segment {
            Segment::Quad(control, _) => QuadBez::new(from, control, to).eval(share),
            Segment::Arc(arc) => arc.at(share),
            _ => to,
        };
        let points = (1..=steps as u32).map(|step| at(f64::from(step) / steps)).map(|point| [point.x, -point.y]);
        match self.paths.last_mut() {
            Some(path) if !matches!(segment, Segment::Move(_)) => path.extend(points),
            _ => self.paths.push(points.collect()),
        }
        self.here = to;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}
