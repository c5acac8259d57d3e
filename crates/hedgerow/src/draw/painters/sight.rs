//! Painting what the watchers see, and what a plan does about it.

use kurbo::Point;

use super::tiles::{block, centre, trace_tiles};
use crate::{
    base::error::Result,
    draw::{
        canvas::{Paint, Pen},
        scene::Scene,
        shade::Shade,
    },
    model::map::Map,
    sight::{eyesight::SightLine, plan::Plan},
};

pub(crate) fn paint_shade(scene: &Scene<'_>, map: &Map, shade: &Shade, pen: &mut Pen<'_>) -> Result<()> {
    let faintest = if scene.diagram.overlay.is_some() { 0.12 } else { 0.07 };
    for ((name, share), seen) in [("seen-before", faintest), ("seen", 0.24)].into_iter().zip(&shade.0) {
        let tint = scene.palette.ground.towards(scene.palette.goal, share);
        pen.path(name, Paint::Fill(tint), |pen| trace_tiles(map, pen, |node| seen.get(node)))?;
    }
    Ok(())
}

/// The point of a sight line that is nearest to the first of the plan's obstacles on it.
fn cut(plan: &Plan, line: SightLine) -> Option<Point> {
    let (from, to) = (centre(line.watcher), centre(line.target));
    let built =
        plan.eyesight.sight.in_the_way(line, true).into_iter().filter(|pos| plan.obstacles.binary_search(pos).is_ok());
    let along = built.map(centre).map(|point| (point - from).dot(to - from));
    let along = along.reduce(f64::min)?;
    Some(from.lerp(to, along / from.distance_squared(to)))
}

/// More lines than this merge into a solid fan, and only take time.
const MOST_DRAWN: usize = 1_000;

fn some_of(lines: &[SightLine]) -> impl Iterator<Item = &SightLine> {
    lines.iter().step_by(lines.len().div_ceil(MOST_DRAWN).max(1))
}

/// Each line is strong as far as the watcher still sees, and faint where it no longer does.
pub(crate) fn paint_plan(scene: &Scene<'_>, plan: &Plan, pen: &mut Pen<'_>) -> Result<()> {
    let palette = scene.palette;
    // Where lines are many for each obstacle, they are thin, so that they do not hide the map.
    let width = if plan.lines.len() > 4 * plan.obstacles.len().max(3) { 0.05 } else { 0.1 };
    pen.path("hidden", Paint::Stroke(palette.ground.towards(palette.goal, 0.35), 0.6 * width), |pen| {
        some_of(&plan.lines).try_for_each(|line| pen.line(centre(line.watcher), centre(line.target)))
    })?;
    pen.path("sight", Paint::Stroke(palette.goal, width), |pen| {
        let stopped = some_of(&plan.lines).filter_map(|&line| Some((line.watcher, cut(plan, line)?)));
        let exposed = some_of(&plan.exposed).map(|line| (line.watcher, centre(line.target)));
        stopped.chain(exposed).try_for_each(|(watcher, end)| pen.line(centre(watcher), end))
    })?;
    // The outline that rounds a block reaches to the edge of its tile, as the obstacle does.
    pen.path("new-obstacles", Paint::Patch(palette.obstacle, 0.3), |pen| {
        plan.obstacles.iter().try_for_each(|&pos| block(pen, pos))
    })
}
