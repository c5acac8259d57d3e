//! Choosing the mazes of a section, so that each takes more effort than the last.
//!
//! Each place in the section gets a level, an effort to aim for and a variety. Pools of candidates are
//! made for all places in parallel, each from a seed of its own. Then, in order, each place takes
//! its best candidate whose effort and walls no other has taken, and the section is sorted. So the
//! work is linear, and the result does not depend on the threads.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use super::{
    catalogue::Catalogue,
    variety::{Variety, is_misfit},
};
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        control::{Control, Meter},
        error::{Error, Result},
        rng::{Rng, Stream, derived_seed},
        workers::Workers,
    },
    book::section::Levels,
    draw::backends::pdf::MM,
    generate::{Algorithm, ends::Ends},
    grid::kinds::GridKind,
    recipe::{
        options::Options,
        rated::{Candidate, Candidates, VARIED, cells_for},
    },
};

/// Candidates at each size.
const ROUND: usize = 4;
const MOST_ROUNDS: usize = 360;
/// The rounds that a maze's own algorithm gets before the others are tried.
const OWN_ROUNDS: usize = 12;
/// The rounds that a shape gets before another is tried.
const SHAPED_ROUNDS: usize = 18;
/// The mazes over which a shape should not come again, and over which the varieties keep to their weights.
const MEMORY: usize = 60;
const FAMILY_MEMORY: usize = 30;
/// Shapes are cut from square cells only where fewer than so many smooth ones reach the effort.
const ENOUGH_SHAPES: usize = 6;
/// A shape is given the cells of this effort even where a maze should take less.
const LEAST_SHAPED_EFFORT: u64 = 30;
const LONGEST_RUN: usize = 3;

/// What is wanted of one maze.
#[derive(Clone, Copy)]
struct Slot {
    level: Difficulty,
    aim: u64,
    variety: usize,
    seed: u64,
}

/// The mazes that a section can have.
pub(super) struct Selector {
    varieties: Vec<Variety>,
    options: Options,
    levels: Levels,
    count: usize,
}

/// A maze that was chosen, with its variety.
pub(super) type Chosen<'a> = (Candidate, &'a Variety);

impl Selector {
    /// Measures what fits, and refuses levels that do not.
    pub fn new(catalogue: &Catalogue<'_>, seed: u64) -> Result<Self> {
        let (section, asked) = (catalogue.section, catalogue.section.levels()?);
        let varieties = catalogue.varieties(asked.last.efforts().end, &mut Rng::new(seed, Stream::Book))?;
        let (reach, corridor) = (
            varieties.iter().map(|variety| variety.reach).max().unwrap_or(0),
            (catalogue.figure.corridor / MM * 10.0).round() / 10.0,
        );
        let highest = Difficulty::of_effort(reach);
        if reach < highest.efforts().start {
            return Err(Error::usage(format!(
                "no maze with corridors of {corridor} mm fits; use larger paper, fewer mazes on a page or thinner walls"
            )));
        }
        if highest < asked.last && section.difficulty.is_some() {
            return Err(Error::usage(format!(
                "level {} would need corridors under {corridor} mm; the highest level that fits is {highest}. Lower the \
                 difficulty, or use larger paper, fewer mazes on a page, or other grids, shapes or algorithms",
                asked.last
            )));
        }
        let levels = Levels { first: asked.first.min(highest), last: asked.last.min(highest) };
        Ok(Self {
            varieties,
            options: catalogue.options.clone(),
            levels,
            count: section.mazes() - section.special_count(),
        })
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

    /// The varieties, from the best suited to an effort: those that reach it, then those that have
    /// cells enough for their outline.
    fn unsuited(&self, variety: usize, aim: u64) -> (u64, u64) {
        let variety = &self.varieties[variety];
        (
            aim.saturating_sub(variety.reach),
            variety.least_cells().saturating_sub(cells_for(aim.max(LEAST_SHAPED_EFFORT)) * 5 / 4),
        )
    }

    /// The effort up to which mazes are aimed: what several grids and shapes reach, if that is within the last level.
    fn top(&self) -> u64 {
        let reach_of =
            |kind| self.varieties.iter().filter(|variety| variety.kind == kind).map(|variety| variety.reach).max();
        let mut reaches: Vec<_> = GridKind::ALL.iter().filter_map(|&kind| reach_of(kind)).collect();
        reaches.sort_by_key(|&reach| std::cmp::Reverse(reach));
        let mut shaped: Vec<_> =
            self.varieties.iter().filter(|variety| variety.mask.is_some()).map(|variety| variety.reach).collect();
        shaped.sort_by_key(|&reach| std::cmp::Reverse(reach));
        let floor = self.levels.last.efforts().start * 51 / 50;
        let limits = [
            reaches.first().copied(),
            reaches.get(1).copied(),
            shaped.get(ENOUGH_SHAPES / 2).copied(),
            shaped.first().copied(),
        ];
        limits.into_iter().flatten().filter(|&limit| limit >= floor).min().unwrap_or(reaches[0])
    }

    /// The variety for an effort after some others. What has been seen least of late, for its weight, comes first.
    fn next_variety(&self, aim: u64, before: &[Slot], rng: &mut Rng) -> usize {
        let recent: Vec<_> = before.iter().rev().take(MEMORY).map(|slot| &self.varieties[slot.variety]).collect();
        let suits = |at: usize| self.unsuited(at, aim) == (0, 0);
        let smooth_shapes = (0..self.varieties.len())
            .filter(|&at| suits(at) && self.varieties[at].kind.is_smooth() && self.varieties[at].mask.is_some());
        let has_smooth_shapes = smooth_shapes.count()
            >= ENOUGH_SHAPES
                .min(self.varieties.iter().filter(|variety| variety.kind.is_smooth()).count().div_ceil(4))
                .max(1);
        let key = |at: usize| {
            let (variety, (short, small)) = (&self.varieties[at], self.unsuited(at, aim));
            let same_kind = recent.len() > 1 && recent[..2].iter().all(|other| other.kind == variety.kind);
            let is_third_plain =
                recent.len() > 1 && recent[..2].iter().chain([&variety]).all(|other| other.mask.is_none());
            let is_jagged = has_smooth_shapes && variety.mask.is_some() && !variety.kind.is_smooth();
            let alike =
                recent.iter().take(FAMILY_MEMORY).filter(|other| other.family() == variety.family()).count() as u32;
            let is_same_shape = |other: &&Variety| {
                variety.mask.as_ref().zip(other.mask.as_ref()).is_some_and(|(own, other)| Arc::ptr_eq(own, other))
            };
            let seen_ago = recent.iter().position(is_same_shape).map_or(0, |ago| MEMORY - ago);
            // Of shapes that are as fresh, those with little room come first, since they will not do later.
            let roominess = if variety.mask.is_some() && !variety.is_optional { variety.reach / aim.max(1) } else { 0 };
            let is_stale = seen_ago + FAMILY_MEMORY / 3 > MEMORY && has_smooth_shapes;
            (
                short,
                variety.ends == Ends::Longest,
                small > 0,
                same_kind,
                is_third_plain,
                is_jagged,
                is_stale,
                (2 * alike + 1) * 1000 / variety.weight,
                seen_ago,
                roominess,
            )
        };
        (0..self.varieties.len()).min_by_key(|&at| (key(at), rng.below(1000))).unwrap_or(0)
    }

    fn slots(&self, rng: &mut Rng) -> Vec<Slot> {
        let (top, mut slots) = (self.top(), Vec::new());
        for (level, count) in self.shares() {
            let (least, most) = (level.efforts().start as f64, level.efforts().end.min(top + 1) as f64);
            for i in 0..count {
                let aim = (least * (most / least).powf((i as f64 + 0.5) / count as f64)) as u64;
                let variety = self.next_variety(aim, &slots, rng);
                slots.push(Slot { level, aim, variety, seed: rng.word() });
            }
        }
        slots
    }

    /// Candidates of the wished level that pass `test`, the nearest to its aim first. When the
    /// wished variety gives none, others are tried, unless this is only a try for a better one.
    fn pool(
        &self,
        slot: Slot,
        is_second_try: bool,
        test: impl Fn(&Candidate) -> bool,
        control: &Control,
    ) -> Result<Vec<Chosen<'_>>> {
        let (wished, mut varieties): (_, Vec<_>) = (&self.varieties[slot.variety], (0..self.varieties.len()).collect());
        varieties.retain(|&variety| self.varieties[variety].reach > 0);
        varieties.sort_by_key(|&variety| {
            let is_alike = self.varieties[variety].family() == wished.family();
            (
                variety != slot.variety,
                self.unsuited(variety, slot.aim),
                !is_alike,
                derived_seed(slot.seed, variety as u64),
            )
        });
        if is_second_try {
            varieties.truncate(1);
        }
        // The last resort is the variety that reaches farthest.
        let sturdiest = varieties
            .iter()
            .copied()
            .max_by_key(|&variety| (self.varieties[variety].mask.is_none(), self.varieties[variety].reach));
        for variety in varieties.into_iter().take(5).chain(sturdiest).map(|variety| &self.varieties[variety]) {
            match self.pool_of(variety, slot, &test, control) {
                Ok(pool) if !pool.is_empty() => return Ok(pool.into_iter().map(|made| (made, variety)).collect()),
                Err(error) if !is_misfit(&error) => return Err(error),
                _ => {}
            }
        }
        Ok(Vec::new())
    }

    fn pool_of(
        &self,
        variety: &Variety,
        slot: Slot,
        test: impl Fn(&Candidate) -> bool,
        control: &Control,
    ) -> Result<Vec<Candidate>> {
        let (options, is_smooth) = (variety.options(&self.options), variety.kind.is_smooth());
        let (mut candidates, mut pool) = (Candidates::new(&options, slot.seed, control), Vec::new());
        // An outline keeps its least size for as long as there is hope of the level.
        let mut cells = cells_for(slot.aim).max(variety.least_cells());
        let (first, all) = match &variety.algorithms[..] {
            [] => (&[Algorithm::Designed][..], VARIED),
            all => (&all[(slot.seed % all.len() as u64) as usize..][..1], all),
        };
        candidates.ends = Some(variety.ends);
        let (mut grid, mut last_cells) = (variety.grid_near(cells)?, 0);
        let is_shaped = variety.mask.is_some() && variety.algorithms.is_empty();
        for round in 0..if is_shaped { SHAPED_ROUNDS } else { MOST_ROUNDS } {
            // A smooth grid costs far more than a maze on it, so the winding is tried before another size.
            if round > 0 && (!is_smooth || round % 5 == 4 && round < SHAPED_ROUNDS) {
                grid = variety.grid_near(cells)?;
            }
            let algorithms = if round < OWN_ROUNDS { first } else { all };
            let mut made = (0..ROUND).map(|_| candidates.next(&grid, algorithms)).collect::<Result<Vec<_>>>()?;
            made.sort_by_key(|candidate| candidate.effort);
            let median = made[ROUND / 2].effort.max(1);
            pool.extend(made.into_iter().filter(|made| Difficulty::of_effort(made.effort) == slot.level && test(made)));
            if round > 0 && !pool.is_empty() {
                break;
            }
            if std::mem::replace(&mut last_cells, grid.cell_count()) == grid.cell_count() || is_smooth {
                candidates.steer(median, slot.aim);
            }
            let least = variety.least_cells() * 24 / (24 + round.saturating_sub(OWN_ROUNDS / 2) as u64);
            let next = grid.cell_count().min(2 * cells) * (median + 3 * slot.aim) / (4 * median);
            // Mazes that are hard for their size come first, so that size follows level.
            let most = cells_for(slot.aim) * (12 + (round * round) as u64) / 8;
            cells = next.min(4 * cells).min(most).max(least).max(1);
        }
        pool.sort_by_key(|candidate| candidate.effort.abs_diff(slot.aim));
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
    ) -> Result<Vec<Chosen<'_>>> {
        let mut rng = Rng::new(seed, Stream::Book);
        let (mut chosen, mut efforts, mut full) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for slots in self.slots(&mut rng).chunks(32) {
            let worthwhile = |slot: Slot, made: &Candidate| made.effort >= slot.level.efforts().start;
            let pools = workers.map(slots, |&slot| self.pool(slot, false, |made| worthwhile(slot, made), control))?;
            for (&slot, mut pool) in slots.iter().zip(pools) {
                let is_new = |made: &Candidate| !seen.contains(&made.fingerprint);
                let is_fresh =
                    |made: &Candidate| is_new(made) && worthwhile(slot, made) && !efforts.contains(&made.effort);
                let free = slot.level.efforts().filter(|effort| !efforts.contains(effort));
                let mut best = pool.iter().position(|made| is_fresh(&made.0)).map(|at| pool.remove(at));
                if best.is_none()
                    && !full.contains(&slot.level)
                    && let Some(aim) = free.min_by_key(|effort| effort.abs_diff(slot.aim))
                {
                    best =
                        self.pool(Slot { aim, seed: rng.word(), ..slot }, true, is_fresh, control)?.into_iter().next();
                }
                if best.is_none() {
                    full.insert(slot.level);
                    best = pool.into_iter().find(|made| is_new(&made.0));
                }
                if best.is_none() {
                    best = self.pool(Slot { seed: rng.word(), ..slot }, false, is_new, control)?.into_iter().next();
                }
                let best = best.ok_or_else(|| {
                    Error::usage(format!(
                        "too few different mazes of level {} can be made with these options; lower the count, \
                         or allow other levels, grids or shapes",
                        slot.level
                    ))
                })?;
                seen.insert(best.0.fingerprint);
                efforts.insert(best.0.effort);
                chosen.push(best);
            }
            meter.advance(slots.len())?;
            meter.poll()?;
        }
        chosen.sort_by_key(|maze| maze.0.effort);
        break_runs(&mut chosen, |variety| variety.family());
        break_runs(&mut chosen, |variety| variety.kind);
        part_twins(&mut chosen);
        Ok(chosen)
    }
}

/// Within each level, reorders the mazes as little as it takes for no run of alike ones to be too long.
fn break_runs<K: PartialEq>(mazes: &mut [Chosen<'_>], likeness: impl Fn(&Variety) -> K) {
    for next in 0..mazes.len() {
        let level = Difficulty::of_effort(mazes[next].0.effort);
        let left = &mazes[next..mazes.partition_point(|maze| Difficulty::of_effort(maze.0.effort) <= level)];
        // The first that makes no long run now, and leaves enough others to break up what follows.
        let will_do = |first: &Chosen<'_>| {
            let own = likeness(first.1);
            let run = mazes[..next].iter().rev().take_while(|maze| likeness(maze.1) == own).count();
            let is_needed_later = |other: &Chosen<'_>| {
                let alike = left.iter().filter(|maze| likeness(maze.1) == likeness(other.1)).count();
                likeness(other.1) != own && alike > LONGEST_RUN * (left.len() - alike)
            };
            run < LONGEST_RUN && !left.iter().take(2 * LONGEST_RUN).any(is_needed_later)
        };
        let is_short_run = |first: &Chosen<'_>| {
            next < LONGEST_RUN
                || mazes[next - LONGEST_RUN..next].iter().any(|maze| likeness(maze.1) != likeness(first.1))
        };
        let near = || left.iter().take(FAMILY_MEMORY);
        let offset = near().position(will_do).or_else(|| near().position(is_short_run)).unwrap_or(0);
        mazes[next..=next + offset].rotate_right(1);
    }
}

/// Where a shape comes twice running, swaps the second for a later one of its family and level.
fn part_twins(mazes: &mut [Chosen<'_>]) {
    for second in 1..mazes.len() {
        let (first, level) = (mazes[second - 1].1, Difficulty::of_effort(mazes[second].0.effort));
        let will_do = |other: &Chosen<'_>| {
            other.1.family() == mazes[second].1.family()
                && other.1.outline != first.outline
                && Difficulty::of_effort(other.0.effort) == level
        };
        if first.mask.is_some()
            && first.outline == mazes[second].1.outline
            && let Some(offset) = mazes[second..].iter().take(MEMORY).position(will_do)
        {
            mazes.swap(second, second + offset);
        }
    }
}
