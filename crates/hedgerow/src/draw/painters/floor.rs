//! What lies under the walls: the floor, the picture that its outline came from, and the parts that are no floor.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::maze::{SEAM, trace_cell};
use crate::{
    base::{error::Result, pos::Pos},
    draw::{
        canvas::{Paint, Pen, Segment, polygon, segments_of},
        color::Color,
        illustration::GREY_GROUND,
        scene::{Dressing, Scene},
    },
    grid::{
        Grid,
        look::{Likeness, Motif},
        smooth::patchwork::Patchwork,
    },
    model::{maze::Maze, rule::PuzzleKind, subject::Subject},
};

/// A picture under the walls has at most this share of its colours, and differs from the floor in lightness by at most
/// this much, so that a pencil line shows on it.
const SHOWING: f64 = 0.62;
const MOST_CONTRAST: f64 = 0.3;
const SHOWING_ON_A_COVER: f64 = 0.85;
/// In grey its main colour is white, and the others differ from that by so much, from the nearest to the farthest.
const GREYS: [f64; 2] = [0.045, 0.24];
const GREY_OF_LETTERS: f64 = 0.2;
const GREY_OF_HOLES: f64 = 0.17;
/// What is no floor differs from the floor by at least this much.
const SOLID: f64 = 0.34;

/// The loops round the cells of a smooth grid, which leave out its holes and its dead limbs.
fn floor_loops(patchwork: &Patchwork) -> Vec<Segment> {
    let (sides, mut uses) =
        (|| patchwork.patches.iter().flatten().flat_map(|patch| &patch.seams), vec![0; patchwork.seams.len()]);
    sides().for_each(|&(seam, _)| uses[seam] += 1);
    let mut from_post = BTreeMap::<usize, Vec<(usize, bool)>>::new();
    for &(seam, is_reversed) in sides().filter(|(seam, _)| uses[*seam] == 1) {
        from_post.entry(patchwork.seams[seam].posts[usize::from(is_reversed)]).or_default().push((seam, is_reversed));
    }
    let mut segments = Vec::new();
    for first in from_post.keys().copied().collect::<Vec<_>>() {
        let (mut post, mut points) = (first, Vec::new());
        while let Some((seam, is_reversed)) = from_post.get_mut(&post).and_then(Vec::pop) {
            let (seam, from) = (&patchwork.seams[seam], points.len());
            points.extend(seam.points.iter().map(|point| point.point()));
            if is_reversed {
                points[from..].reverse();
            }
            post = seam.posts[usize::from(!is_reversed)];
        }
        segments.extend((!points.is_empty()).then(|| polygon(points)).into_iter().flatten());
    }
    segments
}

/// The loops of a smooth outline, turned so that the nonzero rule leaves its holes. `has_holes` off leaves those out.
fn outline(grid: &Grid, has_holes: bool) -> Vec<Segment> {
    let closed = |points: Vec<Point>| {
        let mut path = BezPath::new();
        path.move_to(points[0]);
        points[1..].iter().for_each(|&point| path.line_to(point));
        path.close_path();
        (points[0], path)
    };
    let loops: Vec<_> = grid.outline_loops().into_iter().map(closed).collect();
    let mut whole = BezPath::new();
    for (i, (first, own)) in loops.iter().enumerate() {
        let depth = loops.iter().enumerate().filter(|(j, other)| i != *j && other.1.contains(*first)).count();
        if has_holes || depth == 0 {
            whole.extend(if (own.area() > 0.0) == (depth % 2 == 0) { own.clone() } else { own.reverse_subpaths() });
        }
    }
    segments_of(&whole, Affine::IDENTITY).collect()
}

/// Fills every cell of a grid that has no smooth outline.
fn fill_cells(scene: &Scene<'_>, grid: &Grid, color: Color, pen: &mut Pen<'_>) -> Result<()> {
    pen.path("ground", Paint::Patch(color, SEAM.max(scene.thinnest)), |pen| match grid.as_square() {
        _ if grid.kind().has_rings() => pen.circle(grid.bounds().center(), grid.bounds().width() / 2.0),
        Some(_) if grid.is_rectangle() => pen.rectangle(grid.bounds()),
        Some(square) => pen.rows(square.height).try_for_each(|y| {
            let (row, mut left): (Vec<_>, _) = ((0..square.width).map(|x| square.has(x, y)).collect(), 0.0);
            row.chunk_by(|one, other| one == other).try_for_each(|run| {
                let own = Rect::from_origin_size((left, y as f64), (run.len() as f64, 1.0));
                left = own.x1;
                if run[0] { pen.rectangle(own) } else { Ok(()) }
            })
        }),
        None => grid.cells().try_for_each(|pos| trace_cell(grid, grid.cell_at(pos), pen)),
    })
}

pub(super) fn paint(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    let (grid, ink) = (&maze.grid, scene.palette.wall);
    let ground = match (scene.lane_width(), &scene.illustration) {
        (Some(_), Some(_)) if scene.likeness().is_none() => return Ok(()),
        (Some(_), _) => Some(scene.floor.towards(ink, GREY_GROUND)),
        (None, illustration) => illustration.as_ref().map(|_| scene.floor),
    };
    if !grid.kind().is_smooth() && grid.smooth_edge().is_none() {
        return ground.map_or(Ok(()), |color| fill_cells(scene, grid, color, pen));
    }
    let whole = outline(grid, true);
    let floor = grid.patchwork().map_or_else(|| whole.clone(), floor_loops);
    if let Some(likeness) = scene.likeness() {
        return paint_likeness(scene, likeness, [&outline(grid, false), &whole, &floor], pen);
    } else if let Some(color) = ground {
        pen.shape("ground", Paint::Whole(color), whole.clone())?;
    }
    let has_silhouette = grid.patchwork().is_none_or(|patchwork| patchwork.silhouette.is_some());
    if has_silhouette && scene.lane_width().is_none() && !scene.diagram.style.hides_face && !scene.diagram.heat {
        let body = outline(grid, false);
        let holes_and_limbs = [body.clone(), floor].concat();
        pen.within(&holes_and_limbs, |pen| {
            pen.shape("solid", Paint::Whole(scene.floor.towards(ink, GREY_OF_HOLES)), body)
        })?;
    }
    Ok(())
}

/// The squares that slides and jumps go over: pale lines, and for ice a colour.
pub(super) fn paint_squares(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    const ICE: Color = Color::hex(0x7cc8f5);
    const LINE: f64 = 0.018;
    let Some(kind @ (PuzzleKind::Ice | PuzzleKind::Jump)) = Subject::Maze(maze).puzzle() else { return Ok(()) };
    let is_blue = kind == PuzzleKind::Ice && scene.diagram.style.is_in_color();
    let floor = if is_blue { scene.floor.towards(ICE, 0.22) } else { scene.floor };
    if is_blue {
        fill_cells(scene, &maze.grid, floor, pen)?;
    }
    let line = floor.towards(scene.palette.wall, if kind == PuzzleKind::Ice { 0.16 } else { 0.5 });
    pen.path("grid", Paint::Stroke(line, LINE.max(scene.thinnest)), |pen| {
        let onward =
            |pos: Pos| maze.passages(pos).into_iter().filter(move |&next| next > pos).map(move |next| (pos, next));
        maze.grid.cells().flat_map(onward).try_for_each(|(pos, next)| {
            pen.line((f64::from(next.x), f64::from(next.y)), (f64::from(pos.x + 1), f64::from(pos.y + 1)))
        })
    })
}

/// The picture is pale on the floor, and strong in the holes and limbs.
fn paint_likeness(
    scene: &Scene<'_>,
    likeness: &Likeness,
    [body, whole, floor]: [&[Segment]; 3],
    pen: &mut Pen<'_>,
) -> Result<()> {
    let (paper, ink, is_in_color) = (scene.floor, scene.palette.wall, scene.diagram.style.is_in_color());
    // The colours would be muddy on a floor that has one of its own.
    let paper = if scene.illustration.is_some() && is_in_color { Color::WHITE } else { paper };
    let (placed, main) = (Affine::from(likeness.placed), Color(likeness.picture.main_color()));
    let is_word = matches!(likeness.motif, Motif::Word { .. });
    let contrast = |color: Color| (paper.lightness() - color.lightness()).abs();
    let strong = |color: Color| match is_in_color {
        true => color.towards(ink, (SOLID - contrast(color)).max(0.0) / 2.0),
        false => paper.towards(ink, (1.0 - color.lightness()).max(SOLID)),
    };
    let pale = |color: Color| match is_in_color {
        // Ribbons have the colour of the floor, and stand out from a picture that is left strong.
        _ if scene.lane_width().is_some() => strong(color),
        // Nobody draws on a cover.
        true if scene.dressing == Dressing::NoGround => paper.towards(color, SHOWING_ON_A_COVER),
        true => paper.towards(color, SHOWING.min(MOST_CONTRAST / contrast(color))),
        false if is_word => paper.towards(ink, GREY_OF_LETTERS),
        false => match (0..3).map(|i| color.0[i].abs_diff(main.0[i])).max().unwrap_or(0) {
            0 => paper,
            gap => paper.towards(ink, GREYS[0] + (GREYS[1] - GREYS[0]) * (f64::from(gap) / 255.0).powi(2)),
        },
    };
    let layer = |[region, filled]: [&[Segment]; 2], base: Color, tone: &dyn Fn(Color) -> Color, pen: &mut Pen<'_>| {
        pen.within(region, |pen| {
            pen.shape("face", Paint::Whole(base), filled.to_vec())?;
            let mut shapes = likeness.picture.shapes.iter();
            shapes.try_for_each(|shape| {
                pen.shape("face", Paint::Whole(tone(Color(shape.color))), segments_of(&shape.path, placed))
            })
        })
    };
    // The bridges between letters stay bare, so that they are not read as strokes.
    if is_word {
        layer([whole; 2], paper, &strong, pen)?;
        layer(
            [floor, whole],
            if scene.lane_width().is_some() { paper.towards(ink, GREY_GROUND) } else { paper },
            &pale,
            pen,
        )
    } else {
        // A gap between two legs stays open.
        layer([body, whole], strong(main), &strong, pen)?;
        layer([floor, whole], pale(main), &pale, pen)
    }
}
