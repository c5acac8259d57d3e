//! Choosing the mazes of a section, so that each takes more effort than the last.
//!
//! Each place in the section gets a level, an effort to aim for and a look. Pools of candidates are
//! made for all places in parallel, each from a seed of its own. Then, in order, each place takes
//! its best candidate whose effort and walls no other has taken, and the section is sorted. So the
//! work is linear, and the result does not depend on the threads.

use std::collections::{BTreeSet, HashSet};

use super::{
    figure::Figure,
    look,
    look::Look,
    section::{Levels, Outline, Section},
};
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        control::{Control, Meter},
        error::{Error, Result},
        rng::{Rng, Stream},
        workers::Workers,
    },
    generate::{Algorithm, ends::Ends},
    grid::plane::Point,
    recipe::{
        Recipe,
        options::Options,
        rated::{Candidate, Candidates, VARIED, cells_for},
    },
};

const DEFAULT_LEVELS: (u32, u32) = (2, 7);
/// Candidates at each size.
const ROUND: usize = 4;
const MOST_ROUNDS: usize = 360;
/// The rounds that a maze's own algorithm gets before the others are tried.
const OWN_ROUNDS: usize = 12;

/// What is wanted of one maze.
#[derive(Clone, Copy)]
struct Slot {
    level: Difficulty,
    aim: u64,
    look: usize,
    seed: u64,
}

/// The mazes that a section can have.
pub(super) struct Selector {
    looks: Vec<Look>,
    options: Options,
    levels: Levels,
    count: usize,
    /// The mazes with hidden pictures, which close the section.
    closing: Vec<Recipe>,
}

impl Selector {
    /// Measures what fits a box of `size`, and refuses levels that do not.
    pub fn new(
        section: &Section,
        figure: &Figure<'_>,
        size: Point,
        workers: &Workers,
        control: &Control,
    ) -> Result<Self> {
        let options =
            Options { braid: section.braid, weave: section.weave, winding: section.winding, ..Options::default() };
        let asked = section.difficulty.map_or_else(|| Levels::new(DEFAULT_LEVELS.0, DEFAULT_LEVELS.1), Ok)?;
        let looks = look::allowed(section, figure, size)?;
        let masks = || section.outlines.iter().filter(|outline| matches!(outline, Outline::Mask(_)));
        let named = |look: &Look, error: Error| match masks().position(|mask| *mask == look.outline) {
            Some(i) => error.in_file(format_args!("mask {} of {}", i + 1, masks().count())),
            None => error,
        };
        let measured = |look: &Look| {
            look.measured(&options, asked.last.efforts().end, control).map_err(|error| named(look, error))
        };
        let looks = workers.map(&looks, measured)?;
        let reach = looks.iter().map(|look| look.reach).max().unwrap_or(0);
        let highest = Difficulty::of_effort(reach);
        if reach < highest.efforts().start {
            return Err(Error::usage(
                "no maze with corridors of 3 mm fits; use larger paper, fewer mazes on a page or thinner walls",
            ));
        }
        if highest < asked.last && section.difficulty.is_some() {
            return Err(Error::usage(format!(
                "level {} would need corridors under 3 mm; the highest level that fits is {highest}. Lower the \
                 difficulty, or use larger paper, fewer mazes on a page, or other grids, shapes or algorithms",
                asked.last
            )));
        }
        let levels = Levels { first: asked.first.min(highest), last: asked.last.min(highest) };
        let closing =
            section.reveals.iter().map(|picture| look::hiding(picture, figure, size)).collect::<Result<Vec<_>>>()?;
        Ok(Self { looks, options, levels, count: section.mazes() - closing.len(), closing })
    }

    /// The number of mazes at each level: even, but that a level with fewer efforts than mazes
    /// passes its surplus on while another has room.
    fn shares(&self) -> Vec<(Difficulty, usize)> {
        let mut shares: Vec<_> = self.levels.each().map(|level| (level, 0)).collect();
        let last = shares.len() - 1;
        for i in 0..self.count {
            let turn =
                |&at: &usize| (shares[at].1 / shares[at].0.efforts().count(), shares[at].1, (2 * at).abs_diff(last));
            let at = match self.count - 1 {
                gaps if gaps < last => (i * last + gaps / 2) / gaps.max(1),
                _ => (0..=last).min_by_key(turn).unwrap_or(0),
            };
            shares[at].1 += 1;
        }
        shares
    }

    /// The looks, from the best suited to an effort: those that reach it, then those that have
    /// cells enough for their outline.
    fn unsuited(&self, look: usize, aim: u64) -> (u64, u64) {
        let look = &self.looks[look];
        (aim.saturating_sub(look.reach), look.least_cells().saturating_sub(cells_for(aim) * 5 / 4))
    }

    fn slots(&self, rng: &mut Rng) -> Vec<Slot> {
        let top = self.looks.iter().map(|look| look.reach).max().unwrap_or(0);
        let is_varied = self.looks.iter().any(|look| look.outline != self.looks[0].outline);
        let mut slots: Vec<Slot> = Vec::new();
        let mut uses = vec![0; self.looks.len()];
        for (level, count) in self.shares() {
            let (least, most) = (level.efforts().start as f64, level.efforts().end.min(top + 1) as f64);
            for i in 0..count {
                let aim = (least * (most / least).powf((i as f64 + 0.5) / count as f64)) as u64;
                let last = slots.last().map(|slot| &self.looks[slot.look]);
                let used = |alike: &dyn Fn(&Look) -> bool| -> usize {
                    self.looks.iter().zip(&uses).filter(|(other, _)| alike(other)).map(|(_, uses)| uses).sum()
                };
                // Plain and shaped mazes take turns, and within each what has been seen least comes first.
                let look = (0..self.looks.len()).min_by_key(|&at| {
                    let look = &self.looks[at];
                    let is_plain = |look: &Look| look.outline == Outline::None;
                    let repeats = is_varied && last.is_some_and(|last| is_plain(last) == is_plain(look));
                    let (short, small) = self.unsuited(at, aim);
                    let outline_uses = used(&|other| other.outline == look.outline);
                    let kind_uses = used(&|other| other.kind == look.kind && is_plain(other) == is_plain(look));
                    (
                        short,
                        look.ends == Ends::Longest,
                        small > 0,
                        repeats,
                        outline_uses,
                        kind_uses,
                        uses[at],
                        rng.below(1000),
                    )
                });
                let look = look.unwrap_or(0);
                uses[look] += 1;
                slots.push(Slot { level, aim, look, seed: rng.word() });
            }
        }
        slots
    }

    /// Candidates of the wished level that pass `test`, the nearest to its aim first. When the
    /// wished look gives none, others are tried.
    fn pool(&self, slot: Slot, test: impl Fn(&Candidate) -> bool, control: &Control) -> Result<Vec<Candidate>> {
        let mut looks: Vec<_> = (0..self.looks.len()).collect();
        looks.sort_by_key(|&look| (look != slot.look, self.unsuited(look, slot.aim)));
        let (mut candidates, mut pool) = (Candidates::new(&self.options, slot.seed, control), Vec::new());
        for look in looks.iter().map(|&look| &self.looks[look]).filter(|look| look.reach > 0).take(3) {
            // An outline keeps its least size for as long as there is hope of the level.
            let mut cells = cells_for(slot.aim).max(look.least_cells());
            let (first, all) = match &look.algorithms[..] {
                [] => (&[Algorithm::Designed][..], VARIED),
                all => (&all[(slot.seed % all.len() as u64) as usize..][..1], all),
            };
            (candidates.winding, candidates.ends) = (None, Some(look.ends));
            let mut last_cells = 0;
            for round in 0..MOST_ROUNDS {
                let grid = look.grid_near(cells)?;
                let algorithms = if round < OWN_ROUNDS { first } else { all };
                let mut made = (0..ROUND).map(|_| candidates.next(&grid, algorithms)).collect::<Result<Vec<_>>>()?;
                made.sort_by_key(|candidate| candidate.effort);
                let median = made[ROUND / 2].effort.max(1);
                pool.extend(
                    made.into_iter().filter(|made| Difficulty::of_effort(made.effort) == slot.level && test(made)),
                );
                if round > 0 && !pool.is_empty() {
                    pool.sort_by_key(|candidate| candidate.effort.abs_diff(slot.aim));
                    return Ok(pool);
                }
                if std::mem::replace(&mut last_cells, grid.cell_count()) == grid.cell_count() {
                    candidates.steer(median, slot.aim);
                }
                let least = look.least_cells() * 24 / (24 + round.saturating_sub(OWN_ROUNDS / 2) as u64);
                let next = grid.cell_count().min(2 * cells) * (median + 3 * slot.aim) / (4 * median);
                // Mazes that are hard for their size come first, so that size follows level.
                let most = cells_for(slot.aim) * (12 + (round * round) as u64) / 8;
                cells = next.min(4 * cells).min(most).max(least).max(1);
            }
        }
        Ok(pool)
    }

    /// The mazes in rising order. `seen` holds the fingerprints of those in the book so far.
    pub fn select(
        &self,
        seed: u64,
        seen: &mut HashSet<u128>,
        workers: &Workers,
        meter: &mut Meter<'_>,
        control: &Control,
    ) -> Result<Vec<Candidate>> {
        let mut rng = Rng::new(seed, Stream::Book);
        let (mut chosen, mut efforts, mut full) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for slots in self.slots(&mut rng).chunks(32) {
            let worthwhile = |slot: Slot, made: &Candidate| made.effort >= slot.level.efforts().start;
            let pools = workers.map(slots, |&slot| self.pool(slot, |made| worthwhile(slot, made), control))?;
            for (&slot, mut pool) in slots.iter().zip(pools) {
                let is_new = |made: &Candidate| !seen.contains(&made.fingerprint);
                let is_fresh =
                    |made: &Candidate| is_new(made) && worthwhile(slot, made) && !efforts.contains(&made.effort);
                let free = slot.level.efforts().filter(|effort| !efforts.contains(effort));
                let mut best = pool.iter().position(is_fresh).map(|at| pool.remove(at));
                if best.is_none()
                    && !full.contains(&slot.level)
                    && let Some(aim) = free.min_by_key(|effort| effort.abs_diff(slot.aim))
                {
                    best = self.pool(Slot { aim, seed: rng.word(), ..slot }, is_fresh, control)?.into_iter().next();
                }
                if best.is_none() {
                    full.insert(slot.level);
                    best = pool.into_iter().find(is_new);
                }
                if best.is_none() {
                    best = self.pool(Slot { seed: rng.word(), ..slot }, is_new, control)?.into_iter().next();
                }
                let best = best.ok_or_else(|| {
                    Error::usage(format!(
                        "too few different mazes of level {} can be made with these options; lower the count, \
                         or allow other levels, grids or shapes",
                        slot.level
                    ))
                })?;
                seen.insert(best.fingerprint);
                efforts.insert(best.effort);
                chosen.push(best);
            }
            meter.advance(slots.len())?;
            meter.poll()?;
        }
        chosen.sort_by_key(|maze| maze.effort);
        for recipe in &self.closing {
            chosen.push(Candidate::of(recipe.clone().seed(rng.below(1_000_000_000).into()), control)?);
        }
        Ok(chosen)
    }
}
