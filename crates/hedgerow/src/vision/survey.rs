//! A first look at a picture, which gives the size to work at and the widths of its walls and corridors.

use std::borrow::Cow;

use super::{
    find::InkSheet,
    flatten::{Contrast, Polarity, wide_reach},
    ink,
    ink::Gauge,
    pen::{FULL, WallPen, commonest_tint, tint_of_color},
    pixels::{Rgb, each_line, luma, quantile, runs, sample, shrunk, whole},
};
use crate::{
    base::{control::Control, error::Result},
    raster::field::{Field, Pixel},
};

/// The longer side of the first look, in pixels.
const FIRST_SIDE: usize = 1_600;
/// A corridor needs so many pixels. With fewer the picture is looked at again, up to so many pixels in all.
const LEAST_CORRIDOR: f64 = 8.0;
const MOST_PIXELS: usize = 10_000_000;
/// A picture is shrunk as far as leaves walls and corridors this wide, which evens out grain and scribbling.
const AMPLE: Gauge = Gauge { stroke: 4.0, corridor: 18.0 };

/// A floor whose grain reaches this strength is shrunk further, down to so many pixels a side.
const GRAINY: u8 = FULL / 6;
const LEAST_SIDE: usize = 200;
/// The edge of a card is no wider than this, in pixels.
const STEEP: usize = 3;

pub(super) struct Survey<'a> {
    /// The picture, shrunk by `factor`.
    pub photo: Cow<'a, Field<Rgb>>,
    pub factor: usize,
    pub polarity: Polarity,
    pub gauge: Gauge,
    /// The tint of the walls, and the box round the likeliest of them.
    pub tint: [f32; 3],
    pub area: (Pixel, Pixel),
    is_grainy: bool,
}

/// What a picture is shrunk by for its first look. The detail of a drawing can be measured as it is.
pub(super) fn first_factor(photo: &Field<Rgb>, is_flat: bool) -> usize {
    let factor = photo.width.max(photo.height).div_ceil(FIRST_SIDE).min(photo.width.min(photo.height).div_ceil(100));
    if !is_flat || factor == 1 {
        return factor;
    }
    let (least, most) = sample(photo).map(luma).fold((255, 0), |(least, most), luma| (luma.min(least), luma.max(most)));
    let mut periods = Vec::new();
    each_line(photo, whole(photo), (photo.width.min(photo.height) / 40) | 1, |line, _, _| {
        let is_dark: Vec<_> = line.iter().map(|&color| luma(color) < least.midpoint(most)).collect();
        let lengths: Vec<_> = runs(&is_dark).map(|run| run.2).collect();
        periods.extend(lengths.windows(2).map(|pair| pair[0].max(pair[1])));
    });
    quantile(&mut periods, 0.3)
        .map_or(factor, |corridor| factor.min((corridor as f64 / LEAST_CORRIDOR) as usize).max(1))
}

pub(super) fn shrunk_by(photo: &Field<Rgb>, factor: usize) -> Result<Cow<'_, Field<Rgb>>> {
    Ok(if factor == 1 { Cow::Borrowed(photo) } else { Cow::Owned(shrunk(photo, factor)?) })
}

impl<'a> Survey<'a> {
    /// `wall` is the colour that the user named. `None` when the picture has no lines of this polarity.
    pub fn of(
        original: &'a Field<Rgb>,
        mut factor: usize,
        polarity: Polarity,
        wall: Option<Rgb>,
        control: &Control,
    ) -> Result<Option<Self>> {
        loop {
            control.check()?;
            let survey = Self::at(shrunk_by(original, factor)?, factor, polarity, wall)?;
            let finer = factor.div_ceil(2);
            let can_look_closer = finer < factor && original.values.len() / finer.pow(2) <= MOST_PIXELS;
            match survey {
                Some(survey) if survey.is_grainy => {
                    return survey.smoothed(original, wall)?.coarsened(original).map(Some);
                }
                Some(survey) if survey.gauge.corridor >= LEAST_CORRIDOR || !can_look_closer => {
                    return survey.coarsened(original).map(Some);
                }
                None if !can_look_closer => return Ok(None),
                _ => factor = finer,
            }
        }
    }

    fn at(photo: Cow<'a, Field<Rgb>>, factor: usize, polarity: Polarity, wall: Option<Rgb>) -> Result<Option<Self>> {
        let contrast = Contrast::of(&photo, polarity, wide_reach(&photo))?;
        let tint = match (wall, polarity) {
            (_, Polarity::Exactly(_)) => [1.0; 3],
            (Some(wall), _) => tint_of_color(wall, polarity),
            (None, _) => commonest_tint(&contrast.parts, whole(&photo)),
        };
        let Some(pen) = WallPen::measure(&contrast.parts, whole(&photo), tint) else { return Ok(None) };
        let strong = ink::strong(&contrast, pen)?;
        let sheet = InkSheet::of(&strong, &contrast.cliffs(STEEP)?)?;
        let Some(figure) = sheet.figures.iter().max_by(|a, b| a.edge.total_cmp(&b.edge)) else { return Ok(None) };
        let Some(walls) = sheet.walls(figure)? else { return Ok(None) };
        Ok(Some(Self {
            photo,
            factor,
            polarity,
            gauge: walls.gauge,
            tint,
            area: walls.area,
            is_grainy: pen.noise() > GRAINY,
        }))
    }

    /// The same at a size where the grain of a carpet or of a sensor is averaged away, if the corridors last that long.
    fn smoothed(self, original: &'a Field<Rgb>, wall: Option<Rgb>) -> Result<Self> {
        let mut factor = 2 * self.factor;
        while original.width.max(original.height) / factor >= LEAST_SIDE {
            match Self::at(shrunk_by(original, factor)?, factor, self.polarity, wall)? {
                Some(survey) if !survey.is_grainy && survey.gauge.corridor >= LEAST_CORRIDOR => return Ok(survey),
                _ => factor += self.factor,
            }
        }
        Ok(self)
    }

    fn coarsened(self, original: &'a Field<Rgb>) -> Result<Self> {
        let Gauge { stroke, corridor } = self.gauge;
        let more = (stroke / AMPLE.stroke).min(corridor / AMPLE.corridor).floor();
        if more < 2.0 {
            return Ok(self);
        }
        let (factor, less) = (self.factor * more as usize, |(x, y): Pixel| (x / more as i64, y / more as i64));
        let (gauge, area) =
            (Gauge { stroke: stroke / more, corridor: corridor / more }, (less(self.area.0), less(self.area.1)));
        Ok(Self { photo: shrunk_by(original, factor)?, factor, gauge, area, ..self })
    }
}
