//! The terminal back end for any grid: braille characters, of two dots by four.

use std::{collections::HashMap, io::Write};

use kurbo::{ParamCurve, Point, QuadBez, TranslateScale, Vec2};

use crate::{
    base::{
        error::{Error, Result},
        limits, memory,
    },
    draw::{
        Diagram,
        canvas::{Canvas, Paint, Segment},
        legend,
        link_rule::LinkRule,
        profile::{Base, Profile},
        scene::Scene,
        style::Style,
    },
    grid::{Grid, floors::gap_between, spec::SEAM_ROOM},
    model::maze::Maze,
    puzzle::notation::TokenKind,
};

const ROUTE_COLOR: &str = "\x1b[33m";
/// A cell of a puzzle is so many dots wide, which leaves five characters for a label.
const PUZZLE_DOTS: f64 = 12.0;
/// As many floors go side by side as fit 80 columns.
const TERMINAL_DOTS: f64 = 158.0;

/// Where the dots go, and the farthest of them.
fn layout(grid: &Grid, is_a_puzzle: bool) -> Result<(TranslateScale, Point)> {
    let (scale, bounds) = (grid.kind().spec().dots.max(if is_a_puzzle { PUZZLE_DOTS } else { 0.0 }), grid.bounds());
    let transform = TranslateScale::new(Vec2::new(0.5, 0.5) - bounds.origin().to_vec2() * scale, scale);
    let far = transform * Point::new(bounds.x1, bounds.y1);
    if far.x * far.y > limits::PICTURE_PIXELS as f64 {
        return Err(Error::limit("the maze is too large to draw in braille").hint("format", "write svg or json"));
    }
    Ok((transform, far))
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    match profile.base {
        Base::Maze { grid, .. } => layout(grid, profile.puzzle.is_some()).map(drop),
        Base::Map { .. } => Ok(()),
    }
}

pub(crate) fn write(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    // Ribbons are hard to read in dots, so they are kept for bridges.
    let floor = maze.grid.plan().bounds().size();
    let columns =
        (TERMINAL_DOTS / maze.grid.kind().spec().dots + gap_between(floor)) / (floor.width + gap_between(floor));
    let maze = &Maze { grid: maze.grid.arranged_in(columns as u32), ..maze.clone() };
    let diagram = &Diagram { subject: maze.into(), style: Style::new().face(false), ..diagram.clone() };
    let (transform, far) = layout(&maze.grid, maze.rule.is_some())?;
    let mut scene = Scene { thinnest: 1.0 / transform.scale, legend: Vec::new(), ..Scene::unheated(diagram) };
    let notation = scene.notation.take().unwrap_or_default();
    let width = far.x as usize / 2 + 1;
    let size = width * (far.y as usize / 4 + 1);
    let mut dots = Dots {
        layers: [memory::filled(size, 0)?, memory::filled(size, 0)?],
        layer: None,
        brush: None,
        width,
        here: Point::ZERO,
        travelled: 0.0,
    };
    scene.paint(&mut dots, transform)?;

    let place_of = |point: Point| {
        let Point { x, y } = transform * point;
        y as usize / 4 * width + x as usize / 2
    };
    let place = |pos| place_of(maze.grid.middle(pos).0);
    let mut goals: Vec<_> = maze.goals.iter().map(|&goal| place(goal)).collect();
    goals.sort_unstable();
    let start = place(maze.start);
    let tokens = notation.tokens.iter().map(|token| match token.kind {
        TokenKind::Arrow(next) => {
            let [from, to] = [token.at, next].map(|pos| maze.grid.middle(pos).0);
            let seam =
                maze.link_between(token.at, next).map(|(_, [door, _])| maze.grid.outside(door.cell, door.side, 0.5));
            let to = seam.unwrap_or(to);
            (place_of(from.midpoint(to)), arrow_along(to - from).into())
        }
        _ => (place(token.at) + usize::from(token.at == maze.start), token.symbol()),
    });
    let signs = maze.link_signs().into_iter().map(|sign| match sign.is_stairs() {
        true => (place(sign.at) - 1, sign.symbol()),
        false => (place_of(sign.place_of_number(&maze.grid, 0.55 * SEAM_ROOM)), sign.symbol()),
    });
    let headings = (0..maze.grid.floors()).filter_map(|floor| {
        let walls = maze.grid.bounds_of(floor)?;
        Some((place_of(Point::new(walls.center().x, walls.y0 - 0.7)), format!("Floor {}", floor + 1)))
    });
    let mut letters = HashMap::new();
    for (middle, symbol) in tokens.chain(signs).chain(headings) {
        let symbol: Vec<_> = symbol.chars().collect();
        letters.extend((middle.saturating_sub(symbol.len().saturating_sub(1) / 2)..).zip(symbol));
    }
    for row in (0..size).step_by(width) {
        let mut line = String::new();
        for i in row..row + width {
            let (walls, route) = (dots.layers[0][i], dots.layers[1][i]);
            let (symbol, color) = match walls | route {
                _ if letters.contains_key(&i) => (letters[&i], "\x1b[1m"),
                _ if i == start => ('S', "\x1b[1;32m"),
                _ if goals.binary_search(&i).is_ok() => ('G', "\x1b[1;31m"),
                0 => (' ', ""),
                both => {
                    (char::from_u32(0x2800 + u32::from(both)).unwrap_or(' '), if walls == 0 { ROUTE_COLOR } else { "" })
                }
            };
            if diagram.ansi && !color.is_empty() {
                line += &format!("{color}{symbol}\x1b[0m");
            } else {
                line.push(symbol);
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    let of_links = LinkRule::line_for(&maze.grid, |rule| rule.lines()[0]);
    let lines = legend::lines_of(maze.rule.as_ref().map(|_| &notation), of_links, true);
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?)
}

fn arrow_along(way: Vec2) -> char {
    let eighths = (way.atan2() / std::f64::consts::FRAC_PI_4).round() as i32;
    ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][eighths.rem_euclid(8) as usize]
}

/// The dots of the walls and of the route, a byte for each character.
struct Dots {
    layers: [Vec<u8>; 2],
    layer: Option<usize>,
    /// For the strokes of a ribbon, their radius, and whether they set dots or clear them.
    brush: Option<(f64, bool)>,
    width: usize,
    here: Point,
    travelled: f64,
}

impl Dots {
    /// Dots the curve `at`, whose length is about `length`. The route is dotted more sparsely,
    /// so that it can be told from a wall without colour.
    fn plot(&mut self, layer: usize, length: f64, at: impl Fn(f64) -> Point) {
        const BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
        let steps = length.ceil().max(1.0);
        for step in 0..=steps as u32 {
            self.travelled += if step > 0 { length / steps } else { 0.0 };
            if layer == 1 && self.travelled < 2.5 {
                continue;
            }
            self.travelled = 0.0;
            let centre @ Point { x, y } = at(f64::from(step) / steps);
            let (radius, sets) = self.brush.unwrap_or((0.0, true));
            for row in (y - radius) as usize..=(y + radius) as usize {
                for column in (x - radius) as usize..=(x + radius) as usize {
                    let is_under = self.brush.is_none()
                        || centre.distance(Point::new(column as f64 + 0.5, row as f64 + 0.5)) <= radius;
                    let at = row / 4 * self.width + (column / 2).min(self.width - 1);
                    if let Some(byte) = self.layers[layer].get_mut(at).filter(|_| is_under) {
                        let bit = BITS[column % 2][row % 4];
                        *byte = if sets { *byte | bit } else { *byte & !bit };
                    }
                }
            }
        }
    }
}

impl Canvas for Dots {
    fn begin(&mut self, name: &'static str, paint: Paint) -> Result<()> {
        (self.layer, self.brush) = match (name, paint) {
            ("walls" | "bridges", _) => (Some(0), None),
            ("route", _) => (Some(1), None),
            ("ribbon" | "floor", Paint::Stroke(_, width)) => (Some(0), Some((width / 2.0, name == "ribbon"))),
            _ => (None, None),
        };
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        let (Some(layer), from) = (self.layer, self.here) else { return Ok(()) };
        match segment {
            Segment::Line(to) => {
                self.plot(layer, (to.x - from.x).abs().max((to.y - from.y).abs()), |t| from.lerp(to, t))
            }
            Segment::Quad(control, to) => {
                self.plot(layer, from.distance(to), |t| QuadBez::new(from, control, to).eval(t));
            }
            Segment::Arc(arc) => self.plot(layer, arc.radius * arc.sweep.abs(), |t| arc.at(t)),
            Segment::Move(_) | Segment::Cubic(..) | Segment::Close => {}
        }
        self.here = segment.end().unwrap_or(from);
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}
