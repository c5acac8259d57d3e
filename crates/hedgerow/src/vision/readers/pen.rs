//! The colour and the strength of the ink that the walls are drawn in.

use super::{
    flatten::Polarity,
    tolerances::{NOISE, SAMPLES},
};
use crate::raster::field::{Field, Pixel};
use crate::vision::pixels::{Rgb, each_line, quantile, strongest};

/// The strength of a usual wall, once it is scaled. What has half of it is surely ink.
pub(super) const FULL: u8 = 200;
pub(super) const STRONG: u8 = FULL / 2;
/// Ink is of another colour when what the walls' tint does not explain is this share of what it does.
const FOREIGN: f32 = 0.7;
/// The steps in which each channel of a tint is counted.
const TINT_STEPS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct WallPen {
    /// The share that it takes from each channel, where the most is 1. Smoothing and blur leave this as it is.
    tint: [f32; 3],
    /// The contrast of the bare floor, which is its noise, and how far above that a usual wall is.
    floor: f32,
    wall: f32,
}

fn tint_of(parts: [f32; 3]) -> [f32; 3] {
    parts.map(|part| part / parts.into_iter().fold(1.0, f32::max))
}

/// The tint of a wall of a colour, on a plain floor.
pub(super) fn tint_of_color(color: Rgb, polarity: Polarity) -> [f32; 3] {
    tint_of(polarity.turned(color).map(|part| f32::from(!part)))
}

fn stride((low, high): (Pixel, Pixel)) -> usize {
    4 * (high.0 - low.0).min(high.1 - low.1) as usize / SAMPLES + 1
}

/// The tint with the most edge to it. Walls are longer than an old route, and a wash of colour has little edge.
pub(super) fn commonest_tint(parts: &Field<Rgb>, area: (Pixel, Pixel)) -> [f32; 3] {
    let mut bins = [[0.0f32; 3]; TINT_STEPS.pow(3)];
    let sum = |parts: Rgb| parts.into_iter().map(f32::from).sum::<f32>();
    each_line(parts, area, stride(area), |line, _, _| {
        for near in line.windows(3) {
            let inked = if sum(near[0]) > sum(near[2]) { near[0] } else { near[2] };
            // The strength keeps the many small steps of a grain from adding up.
            let weight = (sum(near[0]) - sum(near[2])).abs() * f32::from(strongest(inked)).powi(2);
            let tint = tint_of(inked.map(f32::from));
            let step = |part: f32| (part * (TINT_STEPS - 1) as f32).round() as usize;
            let bin = &mut bins[tint.into_iter().fold(0, |index, part| index * TINT_STEPS + step(part))];
            (0..3).for_each(|i| bin[i] += weight * tint[i]);
        }
    });
    let weight = |bin: &[f32; 3]| bin.iter().copied().fold(0.0, f32::max);
    tint_of(bins.into_iter().max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or_default())
}

impl WallPen {
    /// Measures the lines of a tint within `area`. `None` when there are none.
    pub fn measure(parts: &Field<Rgb>, area: (Pixel, Pixel), tint: [f32; 3]) -> Option<Self> {
        let mut pen = Self { tint, floor: 0.0, wall: FULL.into() };
        let (mut all, mut peaks) = (Vec::new(), [0.0; 256]);
        each_line(parts, area, stride(area), |line, _, _| {
            let own: Vec<_> =
                line.iter().map(|&parts| if pen.is_foreign(parts) { 0 } else { pen.own(parts) as u8 }).collect();
            // Each line that is crossed counts once, however wide it is, and by the square of its strength.
            let (mut trough, mut peak) = (0, 0);
            for &value in own.iter().chain(&[0]) {
                peak = peak.max(value);
                if value <= peak / 2 && trough <= peak / 2 {
                    peaks[usize::from(peak)] += f64::from(peak).powi(2);
                    (trough, peak) = (value, value);
                } else if value < trough {
                    (trough, peak) = (value, value);
                }
            }
            all.extend(own);
        });
        let half = peaks.iter().sum::<f64>() / 2.0;
        let mut sum = 0.0;
        let usual = (0..=255u8).find(|&peak| {
            sum += peaks[usize::from(peak)];
            sum >= half
        })?;
        all.retain(|&value| value < usual / 2);
        let floor = quantile(&mut all, 0.4)?;
        (pen.floor, pen.wall) = (floor.into(), (usual - floor).into());
        (u32::from(usual - floor) >= NOISE).then_some(pen)
    }

    /// The most of its ink that a pixel can hold.
    fn own(self, parts: Rgb) -> f32 {
        (0..3).filter(|&i| self.tint[i] >= 0.5).map(|i| f32::from(parts[i]) / self.tint[i]).fold(255.0, f32::min)
    }

    pub fn is_foreign(self, parts: Rgb) -> bool {
        let own = self.own(parts);
        (0..3).any(|i| f32::from(parts[i]) - own * self.tint[i] > FOREIGN * own + NOISE as f32)
    }

    /// The strength of a pixel's ink, of whatever colour, where a usual wall has [`FULL`].
    pub fn strength(self, parts: Rgb, is_foreign: bool) -> u8 {
        self.scaled(if is_foreign { f32::from(strongest(parts)) } else { self.own(parts) } - self.floor)
    }

    /// How far the grain of the floor reaches, as a strength.
    pub fn noise(self) -> u8 {
        self.scaled(self.floor)
    }

    fn scaled(self, contrast: f32) -> u8 {
        (contrast * f32::from(FULL) / self.wall) as u8
    }
}
