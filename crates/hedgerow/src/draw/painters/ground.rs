//! The ground of an illustration: layers with wavy tops, each darker than the last.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Shape};

use crate::{
    base::{
        error::Result,
        rng::{Rng, Stream},
    },
    draw::{
        canvas::{Paint, Pen, polygon, segments_of},
        color::Color,
        topic::TopicColors,
    },
};

const LAYERS: u32 = 5;
/// The height of a wave, and the radius of a panel's corners, as shares of its shorter side.
const WAVE: f64 = 0.025;
const CORNER: f64 = 0.04;
/// The lines that a wave is drawn with.
const STEPS: u32 = 48;

/// Fills all of `area` below a wave at this share of its height.
pub(crate) fn paint_wave(area: Rect, level: f64, color: Color, rng: &mut Rng, pen: &mut Pen<'_>) -> Result<()> {
    let (phase, crests) = (f64::from(rng.below(360)).to_radians(), 1.0 + f64::from(rng.below(100)) / 100.0);
    let crest = (0..=STEPS).map(|step| {
        let share = f64::from(step) / f64::from(STEPS);
        let angle = phase + TAU * crests * share * (area.width() / area.height()).max(1.0);
        Point::new(
            area.x0 + share * area.width(),
            area.y0 + level * area.height() + WAVE * area.size().min_side() * angle.sin(),
        )
    });
    pen.shape(
        "ground",
        Paint::Whole(color),
        polygon(crest.chain([Point::new(area.x1, area.y1), Point::new(area.x0, area.y1)])),
    )
}

/// Fills a box from `top` to `foot` in colour.
pub(crate) fn paint_layers(area: Rect, [top, foot]: [Color; 2], seed: u64, pen: &mut Pen<'_>) -> Result<()> {
    let mut rng = Rng::new(seed, Stream::Scenery);
    pen.path("ground", Paint::Fill(top), |pen| pen.rectangle(area))?;
    (1..LAYERS).try_for_each(|layer| {
        let color = top.towards(foot, f64::from(layer) / f64::from(LAYERS - 1));
        paint_wave(area, f64::from(layer) / f64::from(LAYERS), color, &mut rng, pen)
    })
}

pub(super) fn paint_panel(panel: Rect, colors: TopicColors, seed: u64, pen: &mut Pen<'_>) -> Result<()> {
    let rounded = panel.to_rounded_rect(CORNER * panel.size().min_side()).to_path(panel.width() * 1e-4);
    let outline: Vec<_> = segments_of(&rounded, Affine::IDENTITY).collect();
    if colors.ground == colors.shade {
        return pen.shape("ground", Paint::Whole(colors.ground), outline);
    }
    pen.within(&outline, |pen| paint_layers(panel, [colors.ground, colors.shade], seed, pen))
}
