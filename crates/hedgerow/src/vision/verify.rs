//! Checking what a reading answers against the picture's own ink, before the answer is given.

use super::{backdrop::Backdrop, pixels::pixel_at};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        pos::Pos,
    },
    graph::{Graph, Places, Walk, each},
    grid::{mask::flood, on_cells},
    model::{map::Map, maze::Maze, route::Unit, subject::Subject},
    raster::subpixel::{Point, between, distance},
    solve::Search,
};

/// A step is tried along the middle and so far to each side, in corridors, to get round a letter or a speck.
const ASIDE: [f64; 5] = [0.0, -0.17, 0.17, -0.34, 0.34];
/// "No route" is believed when the parts that hold the ends are this share of the maze. Bridges and hollow
/// walls leave many parts.
const PLAINLY_PARTED: f64 = 0.8;

pub(super) fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the maze could not be read: {cause}"))
}

fn cut_off() -> Error {
    unreadable("no way shows from the start to the goal, as when passages cross on bridges or ink is smudged")
        .advice("take a sharper picture, from straight above")
        .hint("start-pixel", "check the ends")
}

/// Refuses a route that the picture does not bear out, and the lack of one unless that is plain to see.
pub(crate) fn check(backdrop: &Backdrop, subject: Subject<'_>, control: &Control) -> Result<()> {
    match (subject, &backdrop.evidence) {
        (Subject::Maze(maze), Some(evidence)) => match Search::new().solve_with(maze, control)?.route() {
            Some(route) => check_route(backdrop, maze, route.positions()),
            None if evidence.is_drawing && evidence.unclear.is_empty() && is_plainly_parted(maze)? => Ok(()),
            None => Err(cut_off()),
        },
        (Subject::Map(map), _) => check_floor(map),
        _ => Ok(()),
    }
}

/// Refuses a route through cells that meets ink on its way.
pub(crate) fn check_route(backdrop: &Backdrop, maze: &Maze, route: &[Pos]) -> Result<()> {
    let Some(evidence) = &backdrop.evidence else { return Ok(()) };
    let (grid, factor) = (&maze.grid, evidence.factor as f64);
    let shown = |point: kurbo::Point| {
        let (x, y) = backdrop.warp.at(point.into());
        (x / factor, y / factor)
    };
    let corridor = backdrop.corridor / factor;
    let is_clear = |from: Point, to: Point| {
        let length = distance(from, to);
        let (steps, normal) = ((2.0 * length).ceil(), ((to.1 - from.1) / length, (from.0 - to.0) / length));
        ASIDE.into_iter().any(|aside| {
            let points = (0..=steps as u32).map(|step| between(from, to, f64::from(step) / steps));
            let mut pixels =
                points.map(|(x, y)| pixel_at((x + normal.0 * aside * corridor, y + normal.1 * aside * corridor)));
            pixels.all(|pixel| evidence.blocked.get(pixel) != Some(true))
        })
    };
    for (i, pair) in route.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]].map(|pos| grid.cell_at(pos));
        let side = on_cells!(grid, |cells| (0..cells.degree(from)).find(|&side| cells.next(from, side) == to));
        let gate = shown(grid.gate(from, side.expect("a picture's maze has no tunnels")).0);
        // The cells at the ends may hold anything.
        let inner = [(i > 0, pair[0]), (i + 2 < route.len(), pair[1])].into_iter().filter(|half| half.0);
        let is_crossed = inner.into_iter().any(|(_, pos)| !is_clear(shown(grid.middle(pos).0), gate));
        if is_crossed || !evidence.is_drawing && evidence.unclear.iter().any(|&edge| distance(edge, gate) < 1.0) {
            let [x, y] = [gate.0, gate.1].map(|at| (at * factor / backdrop.zoom).round());
            return Err(unreadable(format!("the only route that was found meets ink near pixel {x},{y}"))
                .advice("take a sharper picture"));
        }
    }
    Ok(())
}

fn is_plainly_parted(maze: &Maze) -> Result<bool> {
    on_cells!(maze.grid, |cells| {
        let (walk, mut seen) = (maze.walk(cells), crate::base::bits::Bits::new(cells.span())?);
        let mut stack: Vec<_> = maze.goals.iter().chain([&maze.start]).map(|&pos| maze.grid.cell_at(pos)).collect();
        while let Some(cell) = stack.pop() {
            if seen.insert(cell) {
                stack.extend(each(walk.exits(cell)).map(|side| walk.next(cell, side)));
            }
        }
        Ok(seen.count() as f64 >= PLAINLY_PARTED * cells.count() as f64)
    })
}

/// A route over a map keeps to its floor, which is clear of ink. So it is enough that there is one.
fn check_floor(map: &Map) -> Result<()> {
    let Some(start) = map.start.and_then(|start| map.frame.node(start)) else { return Ok(()) };
    let (mut taken, goals) =
        (map.floor.try_clone()?.inverted(), || map.goals.iter().filter_map(|&goal| map.frame.node(goal)));
    let mut reached = flood(&map.frame, start, &mut taken)?;
    if map.goals.is_empty() || goals().any(|goal| taken.get(goal)) {
        return Ok(());
    }
    for goal in goals() {
        reached += flood(&map.frame, goal, &mut taken)?;
    }
    let is_plain = map.unit == Unit::Tiles
        && (super::tiles::is_fine(map) || reached as f64 >= PLAINLY_PARTED * map.floor.count() as f64);
    if is_plain { Ok(()) } else { Err(cut_off()) }
}
