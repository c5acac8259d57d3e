//! A first look at a picture, which gives the size to work at and the widths of its walls and corridors.

use std::borrow::Cow;

use super::{
    breaks,
    find::{Gathering, InkSheet},
    flatten::{Contrast, Polarity},
    ink::{self, Gauge},
    pen::{FULL, WallPen, commonest_tint, tint_of_color},
    tolerances::{AMPLE, SAMPLES},
    view::{EarlierLook, PictureView},
};
use crate::{
    base::{control::Control, error::Result},
    raster::field::{Field, Pixel},
    vision::pixels::{Rgb, each_line, luma, quantile, resampled, runs, sample, whole},
};

/// The longer side of the first look, in pixels.
const FIRST_SIDE: usize = 1_600;
/// A picture whose corridors are not ample is looked at more closely, up to so many pixels in all.
const MOST_PIXELS: f64 = 10e6;
/// A picture is halved while its walls are this thick, or the grain of its floor this strong, and its corridors stay
/// ample. That evens out scribbling, a carpet or a sensor's noise.
const THICK: f64 = 7.0;
const GRAINY: u8 = FULL / 6;
/// No maze can be read in a picture with a shorter side than this, once it is halved.
const LEAST_SIDE: usize = 200;
/// The edge of a card is no wider than this, in pixels.
const STEEP: usize = 3;

pub(super) struct Survey<'a> {
    /// The picture, with `step` of its own pixels to each of these.
    pub photo: Cow<'a, Field<Rgb>>,
    pub step: f64,
    pub polarity: Polarity,
    pub gauge: Gauge,
    /// The tint of the walls, and the box round the likeliest of them.
    pub tint: [f32; 3],
    pub area: (Pixel, Pixel),
    is_grainy: bool,
}

/// What a picture is shrunk by at first. The detail of a drawing can be measured as it is.
pub(super) fn first_step(photo: &Field<Rgb>, is_drawing: bool) -> usize {
    let step = photo.width.max(photo.height).div_ceil(FIRST_SIDE).min(photo.width.min(photo.height).div_ceil(100));
    if !is_drawing || step == 1 {
        return step;
    }
    let (least, most) = sample(photo).map(luma).fold((255, 0), |(least, most), luma| (luma.min(least), luma.max(most)));
    let mut periods = Vec::new();
    each_line(photo, whole(photo), (photo.width.min(photo.height) / 40) | 1, |line, _, _| {
        let is_dark: Vec<_> = line.iter().map(|&color| luma(color) < least.midpoint(most)).collect();
        let lengths: Vec<_> = runs(&is_dark).map(|run| run.2).collect();
        periods.extend(lengths.windows(2).map(|pair| pair[0].max(pair[1])));
    });
    if periods.len() < SAMPLES {
        return step;
    }
    quantile(&mut periods, 0.3).map_or(step, |corridor| step.min((corridor as f64 / AMPLE) as usize).max(1))
}

pub(super) struct Surveyor<'a, 'b> {
    pub picture: &'a Field<Rgb>,
    pub view: &'b PictureView,
    pub polarity: Polarity,
    /// The reach of the window in which walls stand out.
    pub reach: fn(&Field<Rgb>) -> usize,
    pub mends_breaks: bool,
}

impl<'a> Surveyor<'a, '_> {
    /// `None` when the picture has no lines of this polarity.
    pub fn survey(&self, control: &Control) -> Result<Option<Survey<'a>>> {
        let finest = (self.picture.values.len() as f64 / MOST_PIXELS).sqrt();
        if let Some(EarlierLook { step, .. }) = self.view.earlier {
            return self.at((step / self.view.size).max(finest.min(step)));
        }
        let mut step = first_step(self.picture, self.view.is_drawing) as f64;
        loop {
            control.check()?;
            let (survey, finer) = (self.at(step / self.view.size)?, (step / 2.0).ceil());
            let can_look_closer = finer < step && finer >= finest && self.view.size == 1.0;
            match survey {
                Some(survey) if survey.is_rough() || survey.gauge.corridor >= AMPLE || !can_look_closer => {
                    return self.smoothed(survey).map(Some);
                }
                None => return Ok(None),
                _ => step = finer,
            }
        }
    }

    fn at(&self, step: f64) -> Result<Option<Survey<'a>>> {
        // Exact colours do not survive a gamma.
        let (polarity, is_exact) = (self.polarity, matches!(self.polarity, Polarity::Exactly(_)));
        let photo = resampled(self.picture, step, if is_exact { 1.0 } else { self.view.gamma })?;
        let contrast = Contrast::of(&photo, polarity, (self.reach)(&photo))?;
        let tint = match self.view.wall {
            _ if is_exact => [1.0; 3],
            Some(wall) => tint_of_color(wall, polarity),
            None => commonest_tint(&contrast.parts, whole(&photo)),
        };
        let Some(pen) = WallPen::measure(&contrast.parts, whole(&photo), tint) else { return Ok(None) };
        let cliffs = contrast.cliffs(STEEP)?;
        let largest = |takes_colors: bool| {
            let mut lines = ink::strong(&contrast, pen, takes_colors)?;
            if self.mends_breaks {
                breaks::mend(&mut lines)?;
            }
            let sheet = InkSheet::of(&lines, &cliffs)?;
            let figure = sheet.figures(Gathering::Tight).into_iter().max_by(|a, b| a.edge.total_cmp(&b.edge));
            figure.map_or(Ok(None), |figure| sheet.walls(&figure))
        };
        // Walls of many colours make no figure in any one.
        let walls = match largest(false)? {
            None if self.view.wall.is_none() && !is_exact => largest(true)?,
            walls => walls,
        };
        let Some(walls) = walls else { return Ok(None) };
        let is_grainy = pen.noise() > GRAINY;
        Ok(Some(Survey { photo, step, polarity, gauge: walls.gauge, tint, area: walls.area, is_grainy }))
    }

    fn smoothed(&self, mut best: Survey<'a>) -> Result<Survey<'a>> {
        let mut step = best.step;
        while best.is_rough() && self.picture.width.max(self.picture.height) as f64 >= 2.0 * step * LEAST_SIDE as f64 {
            step *= 2.0;
            let is_better = |survey: &Survey<'_>| !survey.is_grainy && survey.gauge.corridor >= AMPLE;
            best = self.at(step)?.filter(is_better).unwrap_or(best);
        }
        Ok(best)
    }
}

impl Survey<'_> {
    fn is_rough(&self) -> bool {
        self.is_grainy || self.gauge.stroke >= THICK
    }
}
