//! Choosing the mazes of a section, so that each takes more effort than the last.
//!
//! Each place in the section gets a level, an effort to aim for and a variety. Pools of candidates are
//! made for all places in parallel, each from a seed of its own. Then, in order, each place takes
//! its best candidate whose effort and walls no other has taken, and the section is sorted. So the
//! work is linear, and the result does not depend on the threads. Where stories lead, each place keeps its story,
//! and has that story's shape or none.

use std::collections::{BTreeSet, HashSet};

use super::{
    catalogue::Catalogue,
    order::{Chosen, FAMILY_MEMORY, MEMORY, reorder},
    pool::{Wanted, has_usual_turns, pool_of},
    variety::{LAST_RESORT, Variety, is_misfit},
};
use crate::{
    analyze::difficulty::Difficulty,
    art::emoji::Emoji,
    base::{
        control::{Control, Meter},
        error::{Error, Result},
        order::Order,
        rng::{Rng, Stream, derived_seed},
        workers::Workers,
    },
    book::section::Levels,
    draw::backends::pdf::MM,
    generate::ends::Ends,
    grid::kinds::GridKind,
    recipe::{
        options::Options,
        rated::{Candidate, cells_for},
    },
};

/// Shapes are cut from square cells only where fewer than so many smooth ones reach the effort.
const ENOUGH_SHAPES: usize = 6;
/// A shape is given the cells of this effort even where a maze should take less.
const LEAST_SHAPED_EFFORT: u64 = 36;
/// The varieties that are tried for a place, before the one that reaches farthest.
const VARIETIES_TRIED: usize = 5;

/// One place in the section.
#[derive(Clone, Copy)]
struct Slot {
    wanted: Wanted,
    variety: usize,
    /// The shape of its story.
    shape: Option<&'static Emoji>,
}

/// The mazes that a section can have.
pub(super) struct Selector {
    varieties: Vec<Variety>,
    options: Options,
    levels: Levels,
    count: usize,
    story_shapes: Option<Vec<Option<&'static Emoji>>>,
}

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
            story_shapes: catalogue.story_shapes.map(<[_]>::to_vec),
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
        reaches.order_by_key(|&reach| std::cmp::Reverse(reach));
        let mut shaped: Vec<_> =
            self.varieties.iter().filter(|variety| variety.mask.is_some()).map(|variety| variety.reach).collect();
        shaped.order_by_key(|&reach| std::cmp::Reverse(reach));
        let floor = self.levels.last.efforts().start * 51 / 50;
        let limits = [
            reaches.first().copied(),
            reaches.get(1).copied(),
            shaped.get(ENOUGH_SHAPES / 2).copied(),
            shaped.first().copied(),
        ];
        limits.into_iter().flatten().filter(|&limit| limit >= floor).min().unwrap_or(reaches[0])
    }

    /// The varieties that a place with a story of this shape may have.
    fn allowed(&self, shape: Option<&'static Emoji>) -> impl Iterator<Item = usize> {
        let is_allowed = move |own: &Variety| self.story_shapes.is_none() || own.mask.is_none() || own.emoji == shape;
        (0..self.varieties.len()).filter(move |&at| is_allowed(&self.varieties[at]))
    }

    /// The variety for an effort after some others. What has been seen least of late, for its weight, comes first.
    fn next_variety(&self, aim: u64, shape: Option<&'static Emoji>, before: &[Slot], rng: &mut Rng) -> usize {
        let recent: Vec<_> = before.iter().rev().take(MEMORY).map(|slot| &self.varieties[slot.variety]).collect();
        let smooth = || {
            self.allowed(shape).filter(|&at| self.varieties[at].kind.is_smooth() && self.varieties[at].mask.is_some())
        };
        let suited = smooth().filter(|&at| self.unsuited(at, aim) == (0, 0)).count();
        let has_smooth_shapes = suited >= ENOUGH_SHAPES.min(smooth().count().div_ceil(4)).max(1);
        let key = |at: usize| {
            let (variety, (short, small)) = (&self.varieties[at], self.unsuited(at, aim));
            let same_kind = recent.len() > 1 && recent[..2].iter().all(|other| other.family() == variety.family());
            let is_third_plain =
                recent.len() > 1 && recent[..2].iter().chain([&variety]).all(|other| other.mask.is_none());
            let is_jagged = has_smooth_shapes && variety.mask.is_some() && !variety.kind.is_smooth();
            let alike =
                recent.iter().take(FAMILY_MEMORY).filter(|other| other.family() == variety.family()).count() as u32;
            let seen_ago = recent.iter().position(|other| variety.looks_like(other)).map_or(0, |ago| MEMORY - ago);
            // Of shapes that are as fresh, those with little room come first, since they will not do later.
            let roominess = if variety.mask.is_some() && !variety.is_optional { variety.reach / aim.max(1) } else { 0 };
            let is_stale = seen_ago + FAMILY_MEMORY / 3 > MEMORY && variety.is_optional;
            (
                short,
                variety.ends == Ends::Longest,
                (small > 0, variety.weight == LAST_RESORT),
                same_kind,
                is_third_plain,
                is_jagged,
                is_stale,
                (2 * alike + 1) * 1000 / variety.weight,
                seen_ago,
                // A figure that needs no stretching is at its best.
                if variety.figure.is_some() { variety.reach / aim.max(1) } else { roominess },
                recent.iter().filter(|&&other| std::ptr::eq(other, variety)).count(),
            )
        };
        self.allowed(shape).min_by_key(|&at| (key(at), rng.below(1000))).unwrap_or(0)
    }

    fn slots(&self, rng: &mut Rng) -> Vec<Slot> {
        let (top, mut slots) = (self.top(), Vec::new());
        for (level, count) in self.shares() {
            let (least, most) = (level.efforts().start as f64, level.efforts().end.min(top + 1) as f64);
            for i in 0..count {
                let aim = (least * (most / least).powf((i as f64 + 0.5) / count as f64)) as u64;
                let shape = self.story_shapes.as_ref().and_then(|shapes| shapes[slots.len()]);
                let variety = self.next_variety(aim, shape, &slots, rng);
                slots.push(Slot { wanted: Wanted { level, aim, seed: rng.word() }, variety, shape });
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
        let (wished, mut varieties): (_, Vec<_>) = (&self.varieties[slot.variety], self.allowed(slot.shape).collect());
        varieties.retain(|&variety| self.varieties[variety].reach > 0);
        varieties.order_by_key(|&variety| {
            let is_alike = self.varieties[variety].family() == wished.family();
            (
                variety != slot.variety,
                self.unsuited(variety, slot.wanted.aim),
                self.varieties[variety].weight == LAST_RESORT,
                !is_alike,
                derived_seed(slot.wanted.seed, variety as u64),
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
        let mut unusual = Vec::new();
        for variety in
            varieties.into_iter().take(VARIETIES_TRIED).chain(sturdiest).map(|variety| &self.varieties[variety])
        {
            let pool: Vec<_> = match pool_of(variety, &self.options, slot.wanted, &test, control) {
                Err(error) if !is_misfit(&error) => return Err(error),
                pool => pool.into_iter().flatten().map(|made| (made, variety)).collect(),
            };
            if pool.first().is_some_and(|(made, _)| has_usual_turns(made, variety, &self.options)) {
                return Ok(pool);
            } else if unusual.is_empty() && !is_second_try {
                unusual = pool;
            }
        }
        Ok(unusual)
    }

    /// Another maze like one that was chosen, which is none of those that have been `seen`.
    pub fn again(
        &self,
        (made, variety): &Chosen<'_>,
        seed: u64,
        seen: &HashSet<u128>,
        control: &Control,
    ) -> Result<Chosen<'_>> {
        let wanted = Wanted { level: Difficulty::of_effort(made.effort), aim: made.effort, seed };
        let place = self.varieties.iter().position(|own| std::ptr::eq(own, *variety)).unwrap_or(0);
        let slot = Slot { wanted, variety: place, shape: variety.emoji };
        self.pool(slot, false, |made| !seen.contains(&made.fingerprint), control)?
            .into_iter()
            .next()
            .ok_or_else(|| too_few(wanted.level))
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
            let worthwhile = |slot: Slot, made: &Candidate| made.effort >= slot.wanted.level.efforts().start;
            let pools = workers.map(slots, |&slot| self.pool(slot, false, |made| worthwhile(slot, made), control))?;
            for (&slot, mut pool) in slots.iter().zip(pools) {
                let is_new = |made: &Candidate| !seen.contains(&made.fingerprint);
                let is_fresh =
                    |made: &Candidate| is_new(made) && worthwhile(slot, made) && !efforts.contains(&made.effort);
                let free = slot.wanted.level.efforts().filter(|effort| !efforts.contains(effort));
                let mut best = pool.iter().position(|made| is_fresh(&made.0)).map(|at| pool.remove(at));
                if best.is_none()
                    && !full.contains(&slot.wanted.level)
                    && let Some(aim) = free.min_by_key(|effort| effort.abs_diff(slot.wanted.aim))
                {
                    best = self
                        .pool(
                            Slot { wanted: Wanted { aim, seed: rng.word(), ..slot.wanted }, ..slot },
                            true,
                            is_fresh,
                            control,
                        )?
                        .into_iter()
                        .next();
                }
                if best.is_none() {
                    full.insert(slot.wanted.level);
                    best = pool.into_iter().find(|made| is_new(&made.0));
                }
                if best.is_none() {
                    best = self
                        .pool(
                            Slot { wanted: Wanted { seed: rng.word(), ..slot.wanted }, ..slot },
                            false,
                            is_new,
                            control,
                        )?
                        .into_iter()
                        .next();
                }
                let best = best.ok_or_else(|| too_few(slot.wanted.level))?;
                seen.insert(best.0.fingerprint);
                efforts.insert(best.0.effort);
                chosen.push(best);
            }
            meter.advance(slots.len())?;
            meter.poll()?;
        }
        if self.story_shapes.is_none() {
            reorder(&mut chosen);
        }
        Ok(chosen)
    }
}

fn too_few(level: Difficulty) -> Error {
    Error::usage(format!(
        "too few different mazes of level {level} can be made with these options; lower the count, or allow other \
         levels, grids or shapes"
    ))
}
