//! The few flat colours of a drawing, and which of them are wall and floor where it is made of tiles.

use super::tolerances::{MINOR, MOST, NOISE, ONE_COLOUR, RARE, STRAY};
use crate::{
    base::order::Order,
    vision::pixels::{Rgb, border, each_line, is_near, luma, runs, sample, strongest, whole},
};
use crate::{raster::field::Field, vision::proposal::WallShade};

/// The tones that a drawing is made of: floor, wall, two marks, a route and grid lines.
const FEW: usize = 6;
/// The least share of a picture that its walls have, as hairlines do.
const LEAST_WALL: f64 = 0.002;
/// A picture with more pixels than this is taken to come from a camera, unless it is plainly a drawing.
pub(super) const CAMERA_PIXELS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TwoTones {
    pub floor: Rgb,
    pub wall: Rgb,
}

impl TwoTones {
    pub const BLACK_ON_WHITE: Self = Self { floor: [255; 3], wall: [0; 3] };

    fn of(floor: Rgb, wall: Rgb) -> Option<Self> {
        (!is_near(floor, wall, ONE_COLOUR)).then_some(Self { floor, wall })
    }

    pub fn swapped(self) -> Self {
        Self { floor: self.wall, wall: self.floor }
    }

    pub fn with_gamma(self, gamma: f64) -> Self {
        let curved = |color: Rgb| color.map(|part| (255.0 * (f64::from(part) / 255.0).powf(gamma)).round() as u8);
        Self { floor: curved(self.floor), wall: curved(self.wall) }
    }

    pub fn shade(self) -> WallShade {
        if luma(self.wall) < luma(self.floor) { WallShade::Dark } else { WallShade::Light }
    }

    /// How far `color` lies from floor towards wall, from 0 to 1; `None` for any other colour.
    pub fn mix(self, color: Rgb) -> Option<f32> {
        let from_floor = |color: Rgb| [0, 1, 2].map(|i| f32::from(color[i]) - f32::from(self.floor[i]));
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let (axis, offset) = (from_floor(self.wall), from_floor(color));
        let share = dot(axis, offset) / dot(axis, axis).max(1.0);
        (dot(offset, offset) - share * dot(axis, offset) < (ONE_COLOUR * ONE_COLOUR) as f32)
            .then_some(share.clamp(0.0, 1.0))
    }

    pub fn is_wall(self, color: Rgb) -> bool {
        color == self.wall || color != self.floor && self.mix(color).is_some_and(|mix| mix >= 0.5)
    }
}

/// The main colours of a picture, each with its share of the pixels, commonest first.
pub(super) struct Tones(Vec<(Rgb, f64)>);

impl Tones {
    pub fn of(photo: &Field<Rgb>) -> Self {
        let mut bins = vec![[0u64; 4]; 4096];
        for color in sample(photo) {
            let bin = &mut bins[color.iter().fold(0, |index, &part| index << 4 | usize::from(part >> 4))];
            (0..3).for_each(|i| bin[i] += u64::from(color[i]));
            bin[3] += 1;
        }
        bins.order_by_key(|bin| std::cmp::Reverse(bin[3]));
        let total = bins.iter().map(|bin| bin[3]).sum::<u64>() as f64;
        let mut tones: Vec<(Rgb, f64)> = Vec::new();
        for bin in bins.iter().take_while(|bin| bin[3] > 0) {
            let (color, share) = ([0, 1, 2].map(|i| (bin[i] / bin[3]) as u8), bin[3] as f64 / total);
            match tones.iter_mut().find(|known| is_near(known.0, color, ONE_COLOUR)) {
                Some(known) => known.1 += share,
                None => tones.push((color, share)),
            }
        }
        tones.order_by(|a, b| b.1.total_cmp(&a.1));
        Self(tones)
    }

    fn with_share(&self, least: f64) -> impl Iterator<Item = Rgb> {
        self.0.iter().enumerate().filter(move |(i, tone)| *i < 2 || tone.1 >= least).map(|(_, tone)| tone.0)
    }

    /// The darkest tone on the lightest. A strong colour counts as less dark than it is, since it is more often a mark.
    fn dark_on_light(&self) -> Option<TwoTones> {
        let brightness = |color: &Rgb| u32::from(luma(*color)) + u32::from(strongest(*color));
        let floor = self.with_share(STRAY).max_by_key(|&color| luma(color))?;
        TwoTones::of(floor, self.with_share(LEAST_WALL).min_by_key(brightness)?)
    }

    /// Those of walls of a colour, or else dark on light.
    pub fn likeliest(&self, wall: Option<Rgb>) -> Option<TwoTones> {
        wall.map_or_else(|| self.dark_on_light(), |wall| self.with_wall(wall))
    }

    /// For a drawing whose cells are coloured in: the colour of its margin, and of what is mostly met first on
    /// the way in from there.
    pub fn coloured_in(photo: &Field<Rgb>) -> Option<TwoTones> {
        let (margin, mut met) = (photo[0], Vec::new());
        if border(photo).chain(photo.get((2, 2))).any(|color| color != margin) {
            return None;
        }
        each_line(photo, whole(photo), photo.width.min(photo.height) / 200 + 1, |line, _, _| {
            // The very first pixel may be the wall's soft edge.
            let entered = line.iter().copied().skip_while(|&color| color == margin).take(2);
            met.extend(entered.filter(|&color| !is_near(color, margin, ONE_COLOUR)));
        });
        met.sort_unstable();
        let commonest =
            met.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).filter(|same| same.len() * 4 > met.len())?;
        let tones = TwoTones::of(margin, commonest[0])?;
        let (mut bare, mut colours) = (0, Vec::new());
        each_line(photo, whole(photo), photo.width.min(photo.height) / 200 + 1, |line, _, _| {
            let ends = line
                .iter()
                .position(|&color| color == tones.wall)
                .zip(line.iter().rposition(|&color| color == tones.wall));
            // A run of one pixel is a soft edge.
            for (color, _, length) in runs(ends.map_or(&[], |(first, last)| &line[first..last])).filter(|run| run.2 > 1)
            {
                if color == margin {
                    bare += length;
                } else if color != tones.wall {
                    colours.push((color, length));
                }
            }
        });
        colours.sort_unstable();
        let areas: Vec<i64> =
            colours.chunk_by(|a, b| a.0 == b.0).map(|runs| runs.iter().map(|run| run.1).sum()).collect();
        let filled: i64 = areas.iter().sum();
        (filled > bare && (areas.len() + 2 > FEW || areas.iter().all(|area| area * 3 < filled))).then_some(tones)
    }

    /// The tone that is nearest to `wall`, on the commonest other one.
    fn with_wall(&self, wall: Rgb) -> Option<TwoTones> {
        /// A colour's name is this far from what people mean by it.
        const BY_NAME: u32 = 150;
        let distance = |color: &Rgb| (0..3).map(|i| u32::from(color[i].abs_diff(wall[i]))).sum::<u32>();
        let wall = self.with_share(LEAST_WALL).min_by_key(distance).filter(|&found| is_near(found, wall, BY_NAME))?;
        TwoTones::of(self.with_share(0.0).find(|&color| !is_near(color, wall, BY_NAME * 2 / 3))?, wall)
    }

    /// The share of a picture that has one of a few tones exactly.
    fn flat_share(&self, photo: &Field<Rgb>) -> f64 {
        let is_flat = |&color: &Rgb| self.0.iter().take(FEW).any(|tone| is_near(tone.0, color, NOISE));
        sample(photo).filter(is_flat).count() as f64 / sample(photo).count() as f64
    }

    /// Whether a picture is a drawing: with no noise, and of a few tones or within a plain margin.
    pub fn is_flat(&self, photo: &Field<Rgb>) -> bool {
        let pairs = || photo.values.windows(2).step_by((photo.values.len() >> 16) | 1);
        let repeated = pairs().filter(|pair| pair[0] == pair[1]).count() as f64;
        let repeated = repeated / pairs().count() as f64;
        // In a photograph, noise leaves few pixels just like the next.
        2.0 * repeated >= 1.0
            && (photo.values.len() <= CAMERA_PIXELS || is_evenly_lit(photo))
            && (self.flat_share(photo) >= MOST || border(photo).all(|color| color == photo[0]))
    }

    /// Whether a picture might be one of tiles, though it is compressed or scaled.
    pub fn is_plain(&self, photo: &Field<Rgb>) -> bool {
        /// Tiles of a few pixels are nearly half edge.
        const LEAST_PLAIN: f64 = 0.6;
        self.flat_share(photo) >= LEAST_PLAIN
    }

    /// Whether a picture has not even smoothed edges.
    pub fn is_crisp(&self, photo: &Field<Rgb>) -> bool {
        let is_blended = |color| {
            self.dark_on_light()
                .and_then(|tones| tones.mix(color))
                .is_some_and(|mix| (MINOR..MOST).contains(&mix.into()))
        };
        let blended = self.0.iter().filter(|tone| is_blended(tone.0)).map(|tone| tone.1).sum::<f64>();
        let all = sample(photo).count();
        self.flat_share(photo) >= 1.0 - RARE
            && (blended * all as f64) as usize <= (LEAST_WALL * all as f64) as usize + 2
    }
}

/// Whether one colour exactly covers a good part. Compression can smooth a camera's noise away, but not its shading.
fn is_evenly_lit(photo: &Field<Rgb>) -> bool {
    let mut colors: Vec<_> = sample(photo).collect();
    colors.sort_unstable();
    colors.chunk_by(|a, b| a == b).any(|same| same.len() as f64 >= STRAY * colors.len() as f64)
}
