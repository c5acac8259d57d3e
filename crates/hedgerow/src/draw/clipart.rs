//! Painting a drawing in its colours, or as line art to colour in.

use kurbo::Affine;

use super::{
    canvas::{Paint, Pen, segments_of},
    color::Color,
};
use crate::{
    art::clipart::{ClipShape, Clipart},
    base::error::Result,
};

/// A shape whose parts differ by less than this from what it lies on is shading, and gets no line.
const SHADING: u8 = 34;
/// A dark shape with up to this share of a drawing's box is an eye or the like, and stays black. More is left to colour.
const LARGEST_BLACK: f64 = 0.014;
/// A shape that is less than so many lines thick has no inside to colour, and is one line.
const ONE_LINE: f64 = 1.1;

#[derive(Clone, Copy)]
pub(crate) enum Inking {
    /// In its colours, with a border of a colour and a width all round.
    Colors(Color, f64),
    /// In its colours, each mixed with so much of another.
    #[cfg_attr(not(feature = "art"), expect(dead_code))]
    Faded(Color, f64),
    /// With a heavy line all round, and fine ones within.
    Lines { ink: Color, paper: Color, heavy: f64, fine: f64 },
}

/// `placed` takes the drawing to its place, with its longer side `side` long.
pub(crate) fn paint(
    name: &'static str,
    clipart: &Clipart,
    placed: Affine,
    side: f64,
    inking: Inking,
    pen: &mut Pen<'_>,
) -> Result<()> {
    let mut draw = |shape: &ClipShape, paint: Paint| pen.shape(name, paint, segments_of(&shape.path, placed));
    let (shapes, mut outer) = (&clipart.shapes, clipart.shapes.iter().filter(|shape| shape.beneath.is_none()));
    match inking {
        Inking::Colors(border, width) => {
            outer.filter(|_| width > 0.0).try_for_each(|shape| draw(shape, Paint::Stroke(border, 2.0 * width)))?;
            shapes.iter().try_for_each(|shape| draw(shape, Paint::Whole(Color(shape.color))))
        }
        Inking::Faded(other, share) => {
            shapes.iter().try_for_each(|shape| draw(shape, Paint::Whole(Color(shape.color).towards(other, share))))
        }
        Inking::Lines { ink, paper, heavy, fine } => {
            let is_line = |shape: &ClipShape| shape.thickness * side < ONE_LINE * fine;
            outer.try_for_each(|shape| {
                draw(shape, Paint::Stroke(ink, if is_line(shape) { fine } else { 2.0 * heavy - fine }))
            })?;
            let mut inked = Vec::new();
            for shape in shapes {
                let is_shading =
                    shape.beneath.is_some_and(|under| (0..3).all(|i| under[i].abs_diff(shape.color[i]) < SHADING));
                if is_shading {
                    continue;
                } else if is_line(shape) || shape.is_dark() && shape.area < LARGEST_BLACK && shape.beneath.is_some() {
                    let is_highlight = shape.beneath.is_some_and(|under| inked.contains(&under)) && !shape.is_dark();
                    inked.extend((!is_line(shape)).then_some(shape.color));
                    draw(shape, Paint::Whole(if is_highlight { paper } else { ink }))?;
                } else {
                    draw(shape, Paint::Whole(paper))?;
                    draw(shape, Paint::Stroke(ink, fine))?;
                }
            }
            Ok(())
        }
    }
}
