//! Which pixels are ink that may be a wall.
//!
//! There are two thresholds, as in Canny's edge detector: a faint line counts where it hangs on a strong
//! one. Ink of another colour than the walls' counts where it is shaped like them.

use super::{
    components::Components,
    flatten::Contrast,
    pen::{FULL, STRONG, WallPen},
    tolerances::{MOST, OVER_A_CELL},
};
use crate::{
    base::error::Result,
    raster::field::{Field, Pixel},
};
use crate::{
    base::order::Order,
    vision::pixels::{AROUND, runs, whole, widened},
};

/// The faintest wall. Print that shows through from the back of a page, and graph paper, are fainter.
const FAINT: u8 = FULL / 5;
/// More than the darkest rules of lined paper, or a grey route.
const HEAVY: u8 = FULL / 10 * 7;
/// A faint wall also stands this many times the floor's noise above it.
const ABOVE_NOISE: f32 = 1.6;
/// Only so many of the longest coloured lines are tested for being an old route.
const MOST_EXAMINED: usize = 24;

/// The usual width of a wall and the free width of a corridor, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gauge {
    pub stroke: f64,
    pub corridor: f64,
}

impl Gauge {
    pub fn pitch(self) -> f64 {
        self.stroke + self.corridor
    }

    /// The reach of a window that is wider than a heavy outer wall, even one that lies along the picture's edge.
    pub fn reach(self) -> usize {
        (2.0 * self.stroke + 2.0) as usize
    }
}

/// What is taken for wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum InkColors {
    /// The walls' own colour, as the user has named it.
    Own,
    /// That, and other colours where they are shaped like walls.
    Likely,
    /// Every line, and the edge of whatever is filled in.
    All,
}

/// How strong a line has to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum InkCut {
    /// A faint one counts where it hangs on a strong one.
    Faint,
    /// Any that has a third of a usual wall's strength, as pale shading has.
    Low,
    /// Half as strong as a usual wall, which ruled paper is not.
    Half,
    /// Nearly as strong.
    Heavy,
}

#[derive(Clone)]
pub(super) struct Ink {
    /// Where a usual wall has [`FULL`].
    pub strength: Field<u8>,
    /// The lines that may be walls.
    pub lines: Field<bool>,
    /// What is filled in, as far as it is near the floor.
    pub cliffs: Field<bool>,
    /// The strength from which a line is told from the floor.
    pub faint: u8,
}

/// Joins pixels that touch only at a corner, so that a slanting hairline is one piece.
fn fill_pinholes(set: &mut Field<bool>) {
    let width = set.width;
    for i in (0..set.values.len().saturating_sub(width + 1)).filter(|i| (i + 1) % width != 0) {
        if set[i] == set[i + width + 1] && set[i + 1] == set[i + width] && set[i] != set[i + 1] {
            (set[i], set[i + 1]) = (true, true);
        }
    }
}

/// The strong ink of the walls' own colour, or of any if it `takes_colors`, for a first look.
pub(super) fn strong(contrast: &Contrast, pen: WallPen, takes_colors: bool) -> Result<Field<bool>> {
    let mut set = contrast
        .parts
        .map(|_, parts| pen.strength(parts, takes_colors) >= STRONG && (takes_colors || !pen.is_foreign(parts)))?;
    fill_pinholes(&mut set);
    Ok(set)
}

impl Ink {
    pub fn of(
        contrast: &Contrast,
        pen: WallPen,
        gauge: Gauge,
        (palette, cut): (InkColors, InkCut),
        is_drawing: bool,
    ) -> Result<Self> {
        let is_foreign = contrast.parts.map(|_, parts| pen.is_foreign(parts))?;
        let mut strength = contrast.parts.map(|i, parts| pen.strength(parts, is_foreign[i]))?;
        if palette != InkColors::All {
            let mut colored = strength.map(|i, strength| is_foreign[i] && strength >= STRONG)?;
            fill_pinholes(&mut colored);
            let is_wall = match palette {
                InkColors::Likely if colored.values.contains(&true) => {
                    Some(colored_walls(&colored, &strength.map(|i, own| !is_foreign[i] && own >= STRONG)?, gauge)?)
                }
                _ => None,
            };
            for i in (0..strength.values.len()).filter(|&i| is_foreign[i]) {
                if !is_wall.as_ref().is_some_and(|is_wall| is_wall[i]) {
                    strength[i] = 0;
                }
            }
        }
        // Of what is filled in, only the rim can be a wall. Whatever shows farther in is its grain.
        let (rims, cliffs) =
            (contrast.cliffs(gauge.stroke as usize + 2)?, contrast.cliffs((OVER_A_CELL * gauge.pitch()) as usize + 2)?);
        for i in (0..strength.values.len()).filter(|&i| cliffs[i]) {
            strength[i] = match (rims[i], palette) {
                (false, _) => 0,
                (true, InkColors::All) => FULL,
                (true, _) => strength[i],
            };
        }

        let faint = match cut {
            InkCut::Faint => FAINT.max((f32::from(pen.noise()) * ABOVE_NOISE) as u8).min(STRONG),
            InkCut::Low => FULL / 3,
            InkCut::Half => STRONG,
            InkCut::Heavy => HEAVY,
        };
        if is_drawing && palette != InkColors::All {
            // With no blur to widen a wall, what is both paler and wider is a route or a tint.
            let (is_pale, reach) = (|own: u8| (faint..HEAVY).contains(&own), (gauge.stroke / 2.0) as usize + 1);
            let is_narrow =
                widened(&strength.map(|_, own| !is_pale(own))?, reach.min((gauge.corridor / 8.0) as usize + 1))?;
            let is_wide = widened(&is_narrow.map(|_, is_narrow| !is_narrow)?, reach + 1)?;
            strength = strength.map(|i, own| if is_wide[i] && own < HEAVY { 0 } else { own })?;
        }
        let reach = (gauge.stroke / 2.0) as i64 + 2;
        let mut lines = strength.map(|i, own| {
            own >= if cut == InkCut::Faint { STRONG } else { faint }
                || own >= faint && is_crest(&strength, i, reach, faint)
        })?;
        fill_pinholes(&mut lines);
        let pieces = Components::of(&lines)?;
        let mut is_strong = vec![false; pieces.all.len()];
        (0..lines.values.len())
            .filter(|&i| lines[i] && strength[i] >= STRONG)
            .for_each(|i| is_strong[pieces.labels[i] as usize] = true);
        is_strong
            .iter_mut()
            .zip(&pieces.all)
            .for_each(|(is_kept, piece)| *is_kept &= piece.area >= MOST * MOST * gauge.stroke.powi(2));
        Ok(Self { lines: pieces.mask(&is_strong)?, strength, cliffs, faint })
    }

    /// Whether walls run square into two edges of the picture that meet, so that the edges are its outer wall.
    pub fn is_cut_by_the_edges(&self, gauge: Gauge) -> bool {
        let is_cut = |edge: PictureEdge| {
            let heavy =
                |depth| edge.pixels(&self.lines, depth).map(|pixel| self.strength[pixel] >= HEAVY).collect::<Vec<_>>();
            let [outer, inner] = [0, (gauge.corridor / 2.0) as i64].map(heavy);
            let is_wall = |&(is_ink, at, length): &(bool, i64, i64)| {
                is_ink && length as f64 <= 2.0 * gauge.stroke + 2.0 && inner[(at + length / 2) as usize]
            };
            edge.is_bare(&self.lines) && runs(&outer).any(|run| is_wall(&run))
        };
        let [top, right, bottom, left] = PictureEdge::ALL.map(is_cut);
        (top || bottom) && (left || right)
    }

    /// The same with a wall along each edge of the picture that has none.
    pub fn walled_in(&self, gauge: Gauge) -> Self {
        let mut ink = self.clone();
        for edge in PictureEdge::ALL.into_iter().filter(|edge| edge.is_bare(&self.lines)) {
            for pixel in (0..=(gauge.stroke / 2.0) as i64).flat_map(|depth| edge.pixels(&self.lines, depth)) {
                (ink.lines[pixel], ink.strength[pixel]) = (true, FULL);
            }
        }
        ink
    }
}

#[derive(Clone, Copy)]
enum PictureEdge {
    Top,
    Right,
    Bottom,
    Left,
}

impl PictureEdge {
    const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// The row or column that is `depth` pixels in from it.
    fn pixels(self, set: &Field<bool>, depth: i64) -> impl Iterator<Item = Pixel> + use<> {
        let (right, bottom) = whole(set).1;
        let (x, y) = (depth.min(right), depth.min(bottom));
        match self {
            Self::Top => set.within((0, y), (right, y)),
            Self::Right => set.within((right - x, 0), (right - x, bottom)),
            Self::Bottom => set.within((0, bottom - y), (right, bottom - y)),
            Self::Left => set.within((x, 0), (x, bottom)),
        }
    }

    fn is_bare(self, set: &Field<bool>) -> bool {
        2 * self.pixels(set, 0).filter(|&pixel| set[pixel]).count() < self.pixels(set, 0).count()
    }
}

/// Whether a pixel lies along the top of a line that is no wider than twice `reach`, and not on the
/// blurred flank of a stronger one.
fn is_crest(strength: &Field<u8>, number: usize, reach: i64, faint: u8) -> bool {
    let ((x, y), own) = (strength.pixel(number), strength[number]);
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
        let at = |steps: i64| strength.get((x + steps * dx, y + steps * dy)).unwrap_or(0);
        let stands_out = own.saturating_sub(at(reach).max(at(-reach))) >= faint / 2;
        stands_out && (1 - reach..reach).all(|steps| at(steps) - at(steps) / 4 <= own)
    })
}

/// The `colored` ink that is wall: thin, and either branching or a short stretch that hangs on the `own`.
fn colored_walls(colored: &Field<bool>, own: &Field<bool>, gauge: Gauge) -> Result<Field<bool>> {
    let pieces = Components::of(colored)?;
    let mut is_wall = vec![false; pieces.all.len()];
    for i in (0..colored.values.len()).filter(|&i| colored[i]) {
        let (x, y) = colored.pixel(i);
        is_wall[pieces.labels[i] as usize] |= AROUND.iter().any(|step| own.get((x + step.0, y + step.1)) == Some(true));
    }
    let mut long: Vec<_> =
        (0..is_wall.len()).filter(|&i| pieces.all[i].edge / 2.0 > 2.0 * OVER_A_CELL * gauge.pitch()).collect();
    long.order_by(|&a, &b| pieces.all[b].edge.total_cmp(&pieces.all[a].edge));
    for label in long.into_iter().take(MOST_EXAMINED) {
        is_wall[label] = pieces.all[label].length() > 2.0 * gauge.pitch() && !pieces.is_unbranched(label)?;
    }
    for (piece, is_wall) in pieces.all.iter().zip(&mut is_wall) {
        *is_wall &= !piece.is_spot(gauge.stroke + 2.0) && piece.thickness() <= gauge.reach() as f64 - 1.0;
    }
    pieces.mask(&is_wall)
}
