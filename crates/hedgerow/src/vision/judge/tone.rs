//! The picture as the judge sees it: its own pixels in one channel, with nothing divided out or cleaned away.

use super::claim::{ClaimKind, FloorClaim};
use crate::{base::error::Result, raster::field::Field};

/// So many places on the floor's edge tell the walls' contrast well enough.
const SAMPLES: usize = 2_000;
/// The channel in which coloured marks vanish is used while the walls keep this share of their contrast in it.
const ENOUGH_CONTRAST: f64 = 0.6;

const SIDES: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) struct Inkiness {
    /// Higher towards the walls' shade, for each pixel of the claim's floor.
    pub field: Field<u8>,
    /// How much higher a usual wall is than the floor beside it.
    pub contrast: f64,
    /// The share of the floor's edge at which a wall stands out by half of that.
    pub walled: f64,
}

/// The mean of the picture's pixels under each of the claim's.
fn averaged(picture: &Field<[u8; 3]>, claim: &FloorClaim) -> Result<Field<[u8; 3]>> {
    let span = |at: i64, end: usize| {
        let first = ((at as f64 * claim.step).round() as usize).min(end - 1);
        first..(((at + 1) as f64 * claim.step).round() as usize).clamp(first + 1, end)
    };
    let columns: Vec<_> = (0..claim.floor.width as i64).map(|x| span(x, picture.width)).collect();
    let (mut sums, mut height) = (vec![[0u32; 3]; picture.width], 0);
    Field::from_fn(claim.floor.width, claim.floor.height, |(x, y)| {
        if x == 0 {
            let rows = span(y, picture.height);
            height = rows.len();
            sums.fill([0; 3]);
            for row in picture.values[rows.start * picture.width..rows.end * picture.width].chunks(picture.width) {
                sums.as_flattened_mut()
                    .iter_mut()
                    .zip(row.as_flattened())
                    .for_each(|(sum, &part)| *sum += u32::from(part));
            }
        }
        let own = &sums[columns[x as usize].clone()];
        let total = own.iter().fold([0; 3], |total, sum| [total[0] + sum[0], total[1] + sum[1], total[2] + sum[2]]);
        let share = 1.0 / (own.len() * height) as f32;
        total.map(|part| (part as f32 * share + 0.5) as u8)
    })
}

/// For dark walls and for light ones: the channel that only they and no colour reach, then the one that any does.
fn channels([red, green, blue]: [u8; 3]) -> [u8; 4] {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    [!most, !least, least, most]
}

impl Inkiness {
    pub fn of(picture: &Field<[u8; 3]>, claim: &FloorClaim) -> Result<Self> {
        let (colors, floor) = (averaged(picture, claim)?, &claim.floor);
        let mut edges = Vec::new();
        for (x, y) in (0..floor.values.len()).filter(|&i| floor[i]).map(|i| floor.pixel(i)) {
            let outwards = SIDES.into_iter().filter(|side| floor.get((x + side.0, y + side.1)) == Some(false));
            edges.extend(outwards.map(|side| ((x, y), side)));
        }
        // The cells of a lattice may be wider than their passages are drawn.
        let slack = if claim.kind == ClaimKind::Cells { claim.corridor / 4.0 } else { 0.0 };
        let (inward, outward) = ((claim.corridor / 4.0) as i64, (2.0 * claim.inset + claim.stroke + slack) as i64 + 1);
        let mut rises = [const { Vec::new() }; 4];
        for &((x, y), side) in edges.iter().step_by((edges.len() / SAMPLES) | 1) {
            let at = |steps: i64| (x + steps * side.0, y + steps * side.1);
            let within = || (0..=inward).map(|steps| at(-steps)).take_while(|&pixel| floor.get(pixel) == Some(true));
            for (i, rises) in rises.iter_mut().enumerate() {
                let value = |pixel| colors.get(pixel).map(|color| channels(color)[i]);
                // An old route may cover a part of the floor.
                let (own, beyond) =
                    (within().filter_map(value).min(), (1..=outward).filter_map(|steps| value(at(steps))).max());
                rises.push(beyond.zip(own).map_or(0, |(beyond, own)| beyond.saturating_sub(own)));
            }
        }
        rises.iter_mut().for_each(|rises| rises.sort_unstable());
        let (all, rises) =
            (&rises, rises.each_ref().map(|rises| rises.get(rises.len() / 2).copied().map_or(0.0, f64::from)));
        let plain = if rises[0].max(rises[1]) >= rises[2].max(rises[3]) { 0 } else { 2 };
        let channel = plain + usize::from(rises[plain] < ENOUGH_CONTRAST * rises[plain + 1]);
        Ok(Self {
            field: colors.map(|_, color| channels(color)[channel])?,
            contrast: rises[channel],
            walled: all[channel].iter().filter(|&&rise| f64::from(rise) >= rises[channel] / 2.0).count() as f64
                / all[channel].len().max(1) as f64,
        })
    }
}
