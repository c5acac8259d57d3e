//! Painting the walls of a portrait.

use kurbo::{Line, ParamCurve, TranslateScale};

use crate::{
    base::error::Result,
    draw::{
        canvas::{Paint, Pen, Segment},
        photograph::Photograph,
        portrait::weights::{Hatch, SAMPLES, weigh},
        scene::Scene,
        wall_lines::WallLines,
    },
    model::maze::Maze,
};

/// The walls fade by this much, since they may have the very colour of the route.
const BEHIND_A_ROUTE: f64 = 0.62;

fn hatches(
    scene: &Scene<'_>,
    maze: &Maze,
    photograph: &Photograph,
    plain: &dyn Fn(&mut Pen<'_>) -> Result<()>,
) -> Result<Vec<Hatch>> {
    let (mut walls, control) = (WallLines::new(1.0 / SAMPLES), scene.diagram.control.quiet());
    plain(&mut Pen { canvas: &mut walls, transform: TranslateScale::default(), meter: control.meter("Drawing", 1) })?;
    let cut = |line: Line| {
        let count = (line.length() * SAMPLES).round().max(1.0);
        (0..count as u32).map(move |i| line.subsegment(f64::from(i) / count..f64::from(i + 1) / count))
    };
    let lines = walls.paths.iter().flat_map(|path| path.windows(2)).map(|ends| Line::new(ends[0], ends[1]));
    let pieces: Vec<_> = lines.flat_map(cut).collect();
    Ok(weigh(&pieces, scene.bounds, maze.grid.kind(), photograph, &scene.diagram.style))
}

/// `plain` paints the same walls at one width.
pub(super) fn paint(
    scene: &Scene<'_>,
    maze: &Maze,
    photograph: &Photograph,
    plain: &dyn Fn(&mut Pen<'_>) -> Result<()>,
    pen: &mut Pen<'_>,
) -> Result<()> {
    if scene.hatches.get().is_none() {
        _ = scene.hatches.set(hatches(scene, maze, photograph, plain)?);
    }
    let (rows, fading) = (pen.rows(usize::MAX), if scene.diagram.route.is_some() { BEHIND_A_ROUTE } else { 0.0 });
    let is_shown = |piece: &&Line| (rows.start..=rows.end).contains(&(piece.p0.y as usize));
    scene.hatches.get().into_iter().flatten().try_for_each(|hatch| {
        let mut here = None;
        pen.path("walls", Paint::Stroke(hatch.color.towards(scene.floor, fading), hatch.width), |pen| {
            hatch.pieces.iter().filter(is_shown).try_for_each(|piece| {
                if here.replace(piece.p1) != Some(piece.p0) {
                    pen.add(Segment::Move(piece.p0))?;
                }
                pen.add(Segment::Line(piece.p1))
            })
        })
    })
}
