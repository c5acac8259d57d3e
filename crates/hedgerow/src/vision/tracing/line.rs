//! Following the ink that is no wall, in a picture that has been laid over its floor plan.

use std::collections::{BTreeSet, VecDeque};

use kurbo::Vec2;

use super::known::{FloorPlan, OUTSIDE, PossibleWall, WallProbe};
use crate::{
    base::{error::Result, memory},
    raster::{distance::squared_distances, field::Field},
    vision::{
        pixels::{Rgb, luma, quantile, sample, spread, widened},
        readers::components::Components,
    },
};

/// Ink is darker than paper by this share, and by so many times the grain of the paper.
const FAINTEST: f32 = 0.1;
const GRAINS: f32 = 3.0;
/// Where its channels differ by this share it has a colour, and shows even on a wall.
const COLORFUL: f32 = 0.25;
/// All of these are in corridors. A wall may be drawn so far from where it is expected.
const SLACK: f64 = 0.04;
/// A shorter piece of ink is a speck, and one that stays nearer to a wall is its fringe.
const SPECK: f64 = 0.15;
const FRINGE: f64 = 0.08;
/// A stroke through a wall goes on straight for so far on each side.
const STROKE: f64 = 0.25;
/// A pencil may skip twice this. It also lets a line clip the tip of a wall.
const HALF_GAP: f64 = 0.25;
/// A wall is gone if this share of it is blank, and has been added if this share of a passage is as dark as wall.
const GONE: f64 = 0.35;
const ADDED: f64 = 0.9;

/// A picture over its floor plan.
pub(super) struct Rectification<'a> {
    plan: &'a FloorPlan,
    /// How far each pixel is below its paper, in the channel where that is most and where it is least.
    tones: Field<[f32; 2]>,
    /// The pixels of the line, and of the marks at the ends.
    pub ink: Field<bool>,
    /// How far from its middle a wall reaches, in pixels.
    half_wall: f64,
    wall_tone: f32,
    threshold: f32,
}

/// The colour that each pixel would have if nothing were drawn, by a closing. Among tiles, a wall may be wider than any reach.
fn paper_of(picture: &Field<Rgb>, corridor: f64, is_tiled: bool) -> Result<Field<Rgb>> {
    /// A pixel under this share of the lightest near it is ink, in a hundred.
    const DARK: u32 = 75;
    let reach = (corridor * if is_tiled { 3.0 } else { 0.55 }) as usize;
    let mut lightest = picture.map(|_, color| [luma(color)])?;
    spread(&mut lightest, reach, u8::max)
        .and_then(|()| spread(&mut lightest, if is_tiled { 0 } else { reach }, u8::min))?;
    // Ink, and the halo that JPEG gives it, may be lighter than paper in one channel.
    let inked = picture.map(|i, color| 100 * u32::from(luma(color)) < DARK * u32::from(lightest[i][0]))?;
    let inked = widened(&inked, (FRINGE * corridor) as usize)?;
    let mut paper = picture.map(|i, color| if inked[i] { [0; 3] } else { color })?;
    spread(&mut paper, reach, u8::max).and_then(|()| spread(&mut paper, if is_tiled { 0 } else { reach }, u8::min))?;
    paper.map(|i, color| if color == [0; 3] { [lightest[i][0]; 3] } else { color })
}

impl<'a> Rectification<'a> {
    pub fn new(plan: &'a FloorPlan, picture: &Field<Rgb>, is_tiled: bool) -> Result<Self> {
        let paper = paper_of(picture, plan.corridor, is_tiled)?;
        let tones = picture.map(|i, color| {
            let [a, b, c] = [0, 1, 2].map(|part| 1.0 - f32::from(color[part]) / f32::from(paper[i][part]).max(1.0));
            [a.max(b).max(c), a.min(b).min(c)]
        })?;
        let clearance =
            squared_distances(&plan.solid, |is_solid| is_solid)?.map(|_, squared| f64::from(squared).sqrt())?;
        let open = tones
            .map(|i, [most, _]| (plan.owners[i] != OUTSIDE && clearance[i] > 0.25 * plan.corridor).then_some(most))?;
        let mut open: Vec<_> = sample(&open).flatten().collect();
        // A line may cover half of a small maze.
        let [light, usual] = [0.05, 0.35].map(|share| quantile(&mut open, share).unwrap_or(0.0));
        let threshold = usual + FAINTEST.max(GRAINS * (usual - light));
        let walls = plan.borders.iter().filter(|border| border.is_wall).flat_map(|border| &border.probes);
        let walls: Vec<_> = walls.filter_map(|probe| tones.get(plan.pixel(probe.at))).collect();
        let wall_tone = quantile(&mut walls.iter().map(|tone| tone[1]).collect::<Vec<_>>(), 0.5).unwrap_or(1.0);
        let wall_color =
            quantile(&mut walls.iter().map(|tone| tone[0] - tone[1]).collect::<Vec<_>>(), 0.5).unwrap_or(0.0);

        // Walls end at the distance from their middles at which most pixels are blank.
        let mut rings = vec![[0u32; 2]; (0.3 * plan.corridor) as usize + 1];
        for i in (0..tones.values.len()).filter(|&i| plan.owners[i] != OUTSIDE) {
            rings
                .get_mut(clearance[i].round() as usize)
                .into_iter()
                .for_each(|ring| ring[usize::from(tones[i][0] > threshold)] += 1);
        }
        let blank = rings.iter().skip(1).position(|&[blank, inked]| blank > 2 * inked).unwrap_or(rings.len() / 2);
        let half_wall = blank as f64 + 1.0 + SLACK * plan.corridor;
        let ink = tones.map(|i, [most, least]| {
            most > threshold && clearance[i] > half_wall || most - least > wall_color + COLORFUL
        })?;
        let pieces = Components::of(&ink)?;
        let mut is_kept = vec![false; pieces.all.len()];
        for i in (0..ink.values.len()).filter(|&i| ink[i] && clearance[i] > half_wall + FRINGE * plan.corridor) {
            let piece = pieces.labels[i] as usize;
            is_kept[piece] = pieces.all[piece].length() > SPECK * plan.corridor;
        }
        Ok(Self { plan, ink: pieces.mask(&is_kept)?, tones, half_wall, wall_tone, threshold })
    }

    pub fn is_altered(&self, border: &PossibleWall) -> bool {
        let reach = self.half_wall as i32;
        let share = |holds: &dyn Fn([f32; 2]) -> bool| {
            let anywhere = border.probes.iter().filter(|probe| {
                let across = (-reach..=reach).map(|step| probe.at + probe.across * f64::from(step) / self.plan.scale);
                across.filter_map(|point| self.tones.get(self.plan.pixel(point))).any(holds)
            });
            anywhere.count() as f64 / border.probes.len() as f64
        };
        match border.is_wall {
            true => 1.0 - share(&|[most, _]| most > self.threshold.max(0.35 * self.wall_tone)) >= GONE,
            false => share(&|[_, least]| least > 0.75 * self.wall_tone) >= ADDED,
        }
    }

    /// A pixel at which ink passes straight through a wall, with the cells on its two sides. The ends of a wall are left out,
    /// since a line may go closely round them.
    pub fn crossing_of(&self, wall: &PossibleWall) -> Option<(usize, [u32; 2])> {
        let FloorPlan { scale, corridor, owners, .. } = self.plan;
        let (middle, _) = wall.probes.iter().fold((Vec2::ZERO, 0.0), |(mean, count), own| {
            (mean.lerp(own.at.to_vec2(), 1.0 / (count + 1.0)), count + 1.0)
        });
        let from_middle = |probe: &WallProbe| (probe.at.to_vec2() - middle).length();
        let farthest = wall.probes.iter().map(from_middle).fold(0.0, f64::max);
        wall.probes.iter().filter(|probe| from_middle(probe) <= 0.7 * farthest).find_map(|probe| {
            let pixel = |across: f64, along: f64| {
                owners.number(
                    self.plan.pixel(probe.at + (probe.across * across + probe.across.turn_90() * along) / *scale),
                )
            };
            // A line that goes round the wall may be as near on both sides, and is not straight.
            let is_a_stroke = |slant: i32| {
                let (near, far) = (self.half_wall + 1.0, self.half_wall + STROKE * corridor);
                let steps =
                    (0..=6).map(|i| near + (far - near) * f64::from(i) / 6.0).flat_map(|across| [across, -across]);
                let is_inked = |across: f64| {
                    [-1.0, 0.0, 1.0]
                        .iter()
                        .filter_map(|off| pixel(across, across * f64::from(slant) / 8.0 + off))
                        .any(|i| self.ink[i])
                };
                steps.into_iter().all(is_inked)
            };
            let sides = [-1.0, 1.0].map(|way| pixel(way * 2.5, 0.0).map_or(OUTSIDE, |i| owners[i]));
            pixel(0.0, 0.0).filter(|_| !sides.contains(&OUTSIDE) && (-10..=10).any(is_a_stroke)).map(|i| (i, sides))
        })
    }

    /// The same for a tile of wall. A line may fill the tiles on both its sides, so it has to show on the wall itself.
    pub fn crossing_of_tile(&self, wall: &PossibleWall) -> Option<(usize, [u32; 2])> {
        let owners = &self.plan.owners;
        let middle = kurbo::Point::new(f64::from(wall.cell.x) + 0.5, f64::from(wall.cell.y) + 0.5);
        let inked = |point| owners.number(self.plan.pixel(point)).filter(|&i| self.ink[i]);
        [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].into_iter().find_map(|across| {
            let [near, within, far] = [-0.75, 0.0, 0.75].map(|tiles| {
                [0.0, -0.15, 0.15]
                    .into_iter()
                    .find_map(|along| inked(middle + across * tiles + across.turn_90() * along))
            });
            Some((within?, [owners[near?], owners[far?]])).filter(|(_, sides)| !sides.contains(&OUTSIDE))
        })
    }

    /// Where a pencil may have been: on ink, within a gap of it on its own side of the walls, and on a wall that it comes up to.
    fn reachable(&self) -> Result<Field<bool>> {
        let (solid, mut reachable) = (&self.plan.solid, self.ink.clone());
        let mut front = memory::collect((0..solid.values.len()).filter(|&i| self.ink[i] && !solid[i]))?;
        for _ in 0..(HALF_GAP * self.plan.corridor).max(self.half_wall + 2.0) as usize {
            let beside = front.iter().flat_map(|&i| solid.beside(i));
            front =
                memory::collect(beside.filter(|&next| !solid[next] && !std::mem::replace(&mut reachable[next], true)))?;
        }
        let (apart, most) = (squared_distances(&self.ink, |is_ink| is_ink)?, (self.half_wall + 2.0).powi(2));
        reachable.map(|i, is_reachable| is_reachable || solid[i] && f64::from(apart[i]) <= most)
    }

    /// The pixels of the way from the cell `start` that crosses the fewest walls: to a cell that `is_goal`, or else as far as it
    /// goes. Also the cells that it could have reached without crossing any.
    pub fn followed(&self, start: u32, is_goal: impl Fn(u32) -> bool) -> Result<(Vec<usize>, BTreeSet<u32>)> {
        const UNSEEN: u32 = u32::MAX;
        let (FloorPlan { solid, owners, .. }, reachable) = (self.plan, self.reachable()?);
        let is_drawn = |i: usize| self.ink[i] && !solid[i] && owners[i] != OUTSIDE;
        let mut before = Field::filled(solid.width, solid.height, UNSEEN)?;
        let mut waiting: VecDeque<_> =
            (0..owners.values.len()).filter(|&i| owners[i] == start && is_drawn(i)).map(|i| (i, i)).collect();
        let (mut across, mut last, mut goal, mut visited, mut has_crossed) =
            (VecDeque::new(), None, None, BTreeSet::new(), false);
        while goal.is_none() && !waiting.is_empty() {
            while let Some((i, from)) = waiting.pop_front() {
                if before[i] != UNSEEN {
                    continue;
                }
                before[i] = from as u32;
                if is_drawn(i) {
                    (last, goal) = (Some(i), goal.or(is_goal(owners[i]).then_some(i)));
                    visited.extend((!has_crossed).then_some(owners[i]));
                }
                for next in solid.beside(i).filter(|&next| reachable[next] && before[next] == UNSEEN) {
                    if solid[next] && !solid[i] { &mut across } else { &mut waiting }.push_back((next, i));
                }
            }
            (waiting, has_crossed) = (std::mem::take(&mut across), true);
        }
        let back = |&i: &usize| Some(before[i] as usize).filter(|&from| from != i);
        let mut way: Vec<_> = std::iter::successors(goal.or(last), back).collect();
        way.reverse();
        Ok((way, visited))
    }
}
