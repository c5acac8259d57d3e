//! Dividing out the light: how far each pixel is from the colour of the floor round it.
//!
//! The floor is the picture's morphological closing, which wipes out all that is darker than its
//! surroundings and narrower than the window, and keeps the edge of a shadow or a coloured cell where it is.

use super::{
    tolerances::{AMPLE, ONE_COLOUR, OVER_A_CELL},
    tones::TwoTones,
};
use crate::vision::pixels::{Rgb, border, each_line, is_near, luma, quantile, sample, spread, strongest, whole};
use crate::vision::proposal::WallShade;
use crate::{base::error::Result, raster::field::Field};

/// Added to the light that a contrast is divided by, so that the noise in deep shadow stays small.
const STRAY_LIGHT: f32 = 14.0;
/// No wall is thicker than this share of a picture's longer side.
const WIDEST_WALL: f64 = 1.0 / 12.0;
/// Where the floor loses this share of its brightness at once, it ends: that is more than a shadow takes.
const CLIFF: f32 = 0.62;

/// Whether the walls are darker or lighter than the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Polarity {
    Dark,
    Light,
    /// Neither throughout, since the cells are coloured in. They have just this colour, on this margin.
    Exactly(TwoTones),
}

impl Polarity {
    /// Both, the likelier first. Lines are narrower than the spaces between them, so they skew the
    /// differences from the local mean their way, where shadows and noise do not.
    pub fn in_order(photo: &Field<Rgb>) -> [Self; 2] {
        let (reach, mut skew) = (wide_reach(photo) / 3, 0.0);
        each_line(photo, whole(photo), photo.height.min(photo.width) / 100 + 1, |line, _, _| {
            let lumas: Vec<_> = line.iter().map(|&color| f64::from(luma(color))).collect();
            for near in lumas.windows(2 * reach + 1) {
                skew += (near[reach] - near.iter().sum::<f64>() / near.len() as f64).powi(3);
            }
        });
        // Walls that are wider than the corridors skew them the other way, but lie on a light page.
        let lightest = quantile(&mut sample(photo).map(luma).collect::<Vec<_>>(), 0.98);
        let is_on_a_page = quantile(&mut border(photo).map(luma).collect::<Vec<_>>(), 0.1) >= lightest;
        if skew > 0.0 && !is_on_a_page { [Self::Light, Self::Dark] } else { [Self::Dark, Self::Light] }
    }

    pub fn shade(self) -> WallShade {
        match self {
            Self::Dark => WallShade::Dark,
            Self::Light => WallShade::Light,
            Self::Exactly(tones) => tones.shade(),
        }
    }

    /// A colour as it would be if the walls were dark.
    pub fn turned(self, color: Rgb) -> Rgb {
        if self == Self::Light { color.map(|part| !part) } else { color }
    }
}

/// The reach of a window that is wider than any wall.
pub(super) fn wide_reach<T>(photo: &Field<T>) -> usize {
    ((photo.width.max(photo.height) as f64 * WIDEST_WALL / 2.0) as usize).max((OVER_A_CELL * AMPLE) as usize)
}

pub(super) struct Contrast {
    /// The share of the light that is taken from each channel, of 255.
    pub parts: Field<Rgb>,
    /// The brightness of the floor, as if the walls were dark.
    floor: Field<[u8; 1]>,
}

impl Contrast {
    /// What is narrower than twice `reach` stands out.
    pub fn of(photo: &Field<Rgb>, polarity: Polarity, reach: usize) -> Result<Self> {
        if let Polarity::Exactly(tones) = polarity {
            return Self::of_tones(photo, tones);
        }
        let mut floor = photo.map(|_, color| polarity.turned(color))?;
        spread(&mut floor, reach, u8::max)?;
        spread(&mut floor, reach, u8::min)?;
        // A dark floor tells little of the light, and the walls nearby do.
        let mut lit = photo.map(|_, color| [if polarity == Polarity::Light { strongest(color) } else { u8::MAX }])?;
        if polarity == Polarity::Light {
            spread(&mut lit, wide_reach(photo), u8::max)?;
        }
        // This is the hottest loop in reading a photograph, so it multiplies by a table and does not divide.
        let scales: [u32; 256] = std::array::from_fn(|light| (65_536.0 * 255.0 / (light as f32 + STRAY_LIGHT)) as u32);
        let share = |taken: u8, light: u8| ((u32::from(taken) * scales[usize::from(light)]) >> 16).min(255) as u8;
        let flip = if polarity == Polarity::Light { u8::MAX } else { 0 };
        let mut parts = photo.map(|_, color| color)?;
        for ((own, floor), &[lit]) in parts.values.iter_mut().zip(&floor.values).zip(&lit.values) {
            let taken = [floor[0] - (own[0] ^ flip), floor[1] - (own[1] ^ flip), floor[2] - (own[2] ^ flip)];
            let top = strongest(*floor);
            if floor[0].min(floor[1]).min(floor[2]) >= top / 2 {
                *own = [
                    share(taken[0], floor[0].min(lit)),
                    share(taken[1], floor[1].min(lit)),
                    share(taken[2], floor[2].min(lit)),
                ];
                continue;
            }
            // A channel that the floor itself lacks tells nothing, and goes with the others.
            for part in 0..3 {
                let lacking = (top / 2).saturating_sub(floor[part]);
                let assumed = u16::from(lacking) * u16::from(strongest(taken)) / u16::from(top);
                own[part] = share(taken[part] + assumed as u8, (floor[part] + lacking).min(lit));
            }
        }
        Ok(Self { parts, floor: floor.map(|_, color| [strongest(color)])? })
    }

    /// The walls as black ink on white, and every other colour as red ink.
    fn of_tones(photo: &Field<Rgb>, tones: TwoTones) -> Result<Self> {
        let parts = photo.map(|_, color| match color {
            _ if is_near(color, tones.wall, ONE_COLOUR) => [255; 3],
            _ if is_near(color, tones.floor, ONE_COLOUR) => [0; 3],
            _ => [0, 255, 255],
        })?;
        Ok(Self { parts, floor: photo.map(|_, _| [255])? })
    }

    /// The rim, `reach` wide, of what has the walls' shade and is too wide to stand out: a filled block, or
    /// the table under a card.
    pub fn cliffs(&self, reach: usize) -> Result<Field<bool>> {
        let mut brightest = self.floor.clone();
        spread(&mut brightest, reach, u8::max)?;
        brightest.map(|i, [top]| f32::from(top - self.floor[i][0]) > CLIFF * (f32::from(top) + STRAY_LIGHT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_stands_out_alike_in_light_and_in_shadow_and_the_shadow_does_not() {
        let shade = |(x, y)| [(if x < 30 { 240 } else { 120 }) / if y == 10 { 4 } else { 1 }; 3];
        let parts = Contrast::of(&Field::from_fn(60, 21, shade).unwrap(), Polarity::Dark, 4).unwrap().parts;
        assert!(parts[(5, 10)][0].abs_diff(parts[(50, 10)][0]) < 12 && parts[(5, 10)][0] > 170);
        assert!((0..60).all(|x| parts[(x, 3)] == [0; 3]));
    }
}
