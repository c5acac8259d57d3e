//! Scenery, in the largest empty circles of an illustration, one after another. What is empty is found by painting all
//! else on a small raster, so scenery touches nothing, whatever the look.

use kurbo::{Point, Rect, TranslateScale};

use crate::{
    base::{
        error::Result,
        rng::{Rng, Stream},
    },
    draw::{
        backends::raster::Raster,
        canvas::{Paint, Pen},
        clipart::Inking,
        color::Color,
        ends::EndMark,
        illustration::Illustration,
        picture::Placed,
        scene::Scene,
    },
    model::subject::Subject,
    raster::{distance::squared_distances, field::Field},
};

/// The mean side of the raster, in pixels. The other lengths are in those.
const SIDE: f64 = 260.0;
/// The ground that is left between scenery and anything else.
const GAP: f64 = 2.6;
/// The radii of the largest piece, which stays well under the hero's, and of the smallest, in colour and in lines.
const LARGEST: f64 = 14.5;
const SMALLEST: f64 = 4.6;
const SMALLEST_IN_LINES: f64 = 5.8;
/// A piece keeps others off by this many times its radius, so that they do not crowd.
const ELBOW_ROOM: f64 = 1.5;
const MOST_PIECES: usize = 30;
/// The ground that is kept free round an arrow, in its length, so that it is seen at once.
const ROUND_AN_ARROW: f64 = 1.5;
/// The share of the ground in its colours, and of the paper in its lines. So it stays behind the hazards.
const FADING: f64 = 0.12;
const FADING_OF_LINES: f64 = 0.2;

type Foreground<'a> = dyn Fn(&mut Pen<'_>) -> Result<()> + 'a;

/// The distance from each pixel to the foreground or the panel's edge.
fn room(scene: &Scene<'_>, panel: Rect, to_pixels: TranslateScale, foreground: &Foreground<'_>) -> Result<Field<f64>> {
    let [width, height] = [panel.width(), panel.height()].map(|side| ((side * to_pixels.scale) as usize).max(1));
    let (mut canvas, control) =
        (Raster::new(vec![0; width * height * 4], width, height), scene.diagram.control.quiet());
    let pen = &mut Pen { canvas: &mut canvas, transform: to_pixels, meter: control.meter("Drawing", 1) };
    foreground(pen)?;
    if let (Subject::Maze(maze), None) = (scene.diagram.subject, &scene.trail) {
        for mark in scene.end_marks(maze) {
            if let EndMark::Door(near, far) = mark {
                pen.path("", Paint::Fill(Color::BLACK), |pen| pen.circle(far, ROUND_AN_ARROW * near.distance(far)))?;
            }
        }
    }
    if let Subject::Maze(maze) = scene.diagram.subject {
        let banner = maze.grid.banner().map(|banner| banner.room.inflate(-0.3, -0.3));
        pen.path("", Paint::Fill(Color::BLACK), |pen| banner.into_iter().try_for_each(|room| pen.rectangle(room)))?;
    }
    let pixels = canvas.pixmap.pixels();
    let is_taken = Field::from_fn(width, height, |(x, y)| {
        let (x, y) = (x as usize, y as usize);
        x == 0 || y == 0 || x == width - 1 || y == height - 1 || pixels[y * width + x].alpha() > 0
    })?;
    squared_distances(&is_taken, |is_taken| is_taken)?.map(|_, squared| f64::from(squared).sqrt() - GAP)
}

pub(super) fn paint(
    scene: &Scene<'_>,
    own: &Illustration,
    panel: Rect,
    foreground: &Foreground<'_>,
    pen: &mut Pen<'_>,
) -> Result<()> {
    let scale = SIDE / panel.area().sqrt();
    let to_pixels = TranslateScale::new(-panel.origin().to_vec2() * scale, scale);
    let (mut room, mut rng) = (room(scene, panel, to_pixels, foreground)?, Rng::new(own.seed, Stream::Scenery));
    let (is_in_color, shape) = (scene.diagram.style.is_in_color(), room.map(|_, _| ())?);
    for picture in own.extras(&own.topic.scenery).into_iter().cycle().take(MOST_PIECES) {
        let roomiest = (0..room.values.len()).max_by(|&one, &other| room[one].total_cmp(&room[other])).unwrap_or(0);
        let radius = room[roomiest].min(LARGEST * (1.0 - f64::from(rng.below(35)) / 100.0));
        if radius < if is_in_color { SMALLEST } else { SMALLEST_IN_LINES } {
            break;
        }
        let middle_of =
            |number: usize| Point::new(shape.pixel(number).0 as f64 + 0.5, shape.pixel(number).1 as f64 + 0.5);
        let middle = middle_of(roomiest);
        for (number, left) in room.values.iter_mut().enumerate().filter(|(_, left)| **left > 0.0) {
            *left = left.min(middle_of(number).distance(middle) - ELBOW_ROOM * radius - GAP);
        }
        let side = radius / picture.radius() / scale;
        let inking = match scene.inking(side) {
            Inking::Lines { ink, paper, fine, .. } => {
                Inking::Lines { ink: ink.towards(paper, FADING_OF_LINES), paper, heavy: fine, fine }
            }
            _ => Inking::Faded(own.colors.ground, FADING),
        };
        Placed { is_mirrored: rng.chance(50), ..Placed::new(picture, to_pixels.inverse() * middle, side) }
            .paint("scenery", inking, pen)?;
    }
    Ok(())
}
