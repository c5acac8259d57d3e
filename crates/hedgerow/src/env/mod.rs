//! The rules of the environments for reinforcement learning: many levels, all stepped in one call.
//!
//! An action is a step of one tile: 0 north, 1 east, 2 south or 3 west. Where watchers move, 4 waits. With a view, the agent
//! turns left with 0 and right with 1, steps ahead with 2, and waits with 3. This module serves Hedgerow's own fronts.
#![allow(missing_docs)]

mod view;
mod world;

use serde::{Deserialize, Serialize};

pub use self::world::Ending;
use self::{
    view::FacingView,
    world::{SIDES, World, WorldLayout},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        memory,
        pos::Size,
        rng,
    },
    dataset::{
        Dataset,
        split::{Split, SplitPart},
        steps::Steps,
    },
    model::{
        expand::tile_of,
        map::Map,
        rule::{Lock, PuzzleKind, Rule},
    },
    recipe::{Recipe, request::Request},
    sight::{Shield, timed::search::quickest},
};

/// The levels in a row that may have no way through before the settings are refused.
const MOST_PASSED_OVER: usize = 2000;
/// The same for seeds that give no level at all, each of which takes far longer.
const MOST_UNFIT: usize = 20;
/// Unless it is set, an episode is cut off after this many steps for each tile, as Minigrid's are.
const STEPS_A_TILE: u64 = 4;
/// A wider window would take gigabytes for each observation.
const WIDEST_WINDOW: usize = u16::MAX as usize;

/// What all the worlds share.
pub(crate) struct WorldRules {
    pub request: Request,
    pub steps: Option<Steps>,
    /// The one level of every episode, in place of the request.
    pub recipe: Option<Recipe>,
    /// How the watchers see, if being seen ends an episode.
    pub shield: Option<Shield>,
    /// Whether they go their rounds, and are not everywhere at once.
    pub is_timed: bool,
    /// Taken in turn.
    pub sizes: Vec<Size>,
    pub split: Option<SplitPart>,
    pub up_to_symmetry: bool,
    /// The number of levels that all runs share.
    pub levels: Option<u64>,
    pub window: Option<usize>,
    /// Whether the window is ahead of the agent, turns with it, and ends at walls.
    pub is_facing: bool,
    pub max_steps: Option<u64>,
}

/// A world, and where it is in its run of levels.
struct Episode {
    world: World,
    recipe: Recipe,
    seed: u64,
    next: u64,
}

/// An episode as it is copied and pickled.
#[derive(Deserialize, Serialize)]
struct SavedEpisode {
    world: World,
    recipe: String,
    seed: u64,
    next: u64,
}

/// The level of a recipe as tiles.
fn level_of(recipe: &Recipe, control: &Control) -> Result<Map> {
    if recipe.map_kind().is_some() || recipe.puzzle_kind() != Some(PuzzleKind::Keys) {
        return recipe.generate_map_with(control);
    }
    let mut maze = recipe.generate_unlabelled(control)?;
    let Some(Rule::Keys { locks }) = maze.rule.take().as_deref().cloned() else { unreachable!("its recipe says so") };
    let locks = locks.iter().map(|lock| Lock { key: tile_of(lock.key), gate: tile_of(lock.gate) }).collect();
    Ok(Map { rule: Some(Rule::Keys { locks }.into()), ..maze.to_map()? })
}

impl WorldRules {
    fn dataset(&self, seed: u64, control: &Control) -> Dataset {
        let levels = Dataset::new(self.request.clone().seed(seed)).steps(self.steps.clone()).sizes(self.sizes.clone());
        levels.up_to_symmetry(self.up_to_symmetry).control(control)
    }

    /// The size in tiles that holds each of the sizes.
    fn frame(&self, control: &Control) -> Result<Size> {
        let (mut frame, levels) = (Size::new(0, 0), self.dataset(0, control).steps(None));
        for index in 0..self.sizes.len() as u64 {
            let recipe = levels.recipe(index)?;
            let side = |cells: u32| if recipe.map_kind().is_some() { cells } else { 2 * cells + 1 };
            frame =
                Size::new(frame.width.max(side(recipe.grid().width())), frame.height.max(side(recipe.grid().height())));
        }
        Ok(frame)
    }

    /// `None` if it cannot be won.
    fn world(&self, map: &Map, steps: u64, control: &Control) -> Result<Option<World>> {
        // A view reaches its whole length ahead.
        let reach = self.window.map_or(0, |side| if self.is_facing { side } else { side / 2 });
        let ground = WorldLayout { frame: self.frame(control)?, reach, steps };
        if let Some(shield) = self.shield.as_ref().filter(|_| self.is_timed) {
            let (timeline, period) = shield.timeline(map)?;
            let route = quickest(&timeline, period, map.start().unwrap_or_default(), &control.quiet())?.positions;
            return (!route.is_empty()).then(|| World::timed(&timeline, period, ground)).transpose();
        }
        let seen = self.shield.as_ref().map(|shield| shield.seen(map)).transpose()?.unwrap_or_default();
        let world = World::new(map, &seen, ground)?;
        Ok((map.pieces().next().is_none() || world.can_be_won()).then_some(world))
    }

    /// Episode `number` of the run of `seed`. Each of a fixed number of levels is the first of a run of its own.
    fn episode(&self, seed: u64, number: u64, control: &Control) -> Result<Episode> {
        let Some(count) = self.levels else { return self.first_from(seed, number, control) };
        let level = rng::derived_seed(seed, number) % count;
        let episode = self.first_from(level, level % self.sizes.len().max(1) as u64, control)?;
        Ok(Episode { seed, next: number + 1, ..episode })
    }

    /// The first level of the run of `seed`, from number `first` on, that is in the split and can be won.
    fn first_from(&self, seed: u64, first: u64, control: &Control) -> Result<Episode> {
        let (levels, mut unfit, mut outside) = (self.dataset(seed, control), 0, 0);
        for index in (first..).take(if self.recipe.is_some() { 1 } else { MOST_PASSED_OVER }) {
            let recipe = self.recipe.clone().map_or_else(|| levels.recipe(index), Ok)?;
            control.report("Making levels", index - first, MOST_PASSED_OVER as u64)?;
            let map = match level_of(&recipe, control) {
                // Patrols cannot be laid out on every map.
                Err(error)
                    if error.hints().iter().any(|hint| hint.setting() == Some("seed")) && self.recipe.is_none() =>
                {
                    unfit += 1;
                    if unfit < MOST_UNFIT { continue } else { return Err(error) }
                }
                made => made?,
            };
            if self.split.is_some() && Some(Split::USUAL.part_of(levels.fingerprint_of(&recipe)?)) != self.split {
                outside += 1;
                continue;
            }
            let steps = self.max_steps.unwrap_or(STEPS_A_TILE * map.size().area());
            if let Some(world) = self.world(&map, steps, control)? {
                return Ok(Episode { world, recipe, seed, next: index + 1 });
            }
        }
        if outside == MOST_PASSED_OVER {
            return Err(Error::usage("no level of this size falls in that part of the split; make them larger"));
        }
        Err(Error::usage(
            "no level was found with a way past the watchers; give fewer watchers, a shorter range, or more loops",
        ))
    }
}

pub struct Worlds {
    rules: WorldRules,
    /// Never empty.
    episodes: Vec<Episode>,
    observed: Size,
    view: Option<FacingView>,
}

impl Worlds {
    /// One world, which shows that the rules can be met.
    pub(crate) fn new(rules: WorldRules, control: &Control) -> Result<Self> {
        if rules.window.is_some_and(|side| side % 2 == 0 || side > WIDEST_WINDOW) {
            return Err(Error::usage(format!(
                "the agent is in the middle of the window; give an odd number of tiles, up to {WIDEST_WINDOW}"
            )));
        }
        if rules.levels == Some(0) {
            return Err(Error::usage("there has to be a level; give 1 or more"));
        }
        let episode = rules.episode(0, 0, control)?;
        let view = rules.window.filter(|_| rules.is_facing).map(FacingView::new).transpose()?;
        Ok(Self { observed: episode.world.size_of(rules.window), episodes: vec![episode], rules, view })
    }

    /// The greatest number that an observation may hold.
    pub fn highest_tile(&self) -> u8 {
        match self.recipe().puzzle_kind() {
            Some(_) => world::LAST_GATE,
            None if self.rules.is_facing => world::HIDDEN,
            None => world::SEEN,
        }
    }

    /// The size of each observation.
    pub fn observed(&self) -> Size {
        self.observed
    }

    /// How many actions there are.
    pub fn actions(&self) -> usize {
        (if self.rules.is_facing { view::ACTIONS } else { SIDES }) + usize::from(self.rules.is_timed)
    }

    /// The bytes that [`observe`](Self::observe) writes.
    pub fn observed_bytes(&self) -> usize {
        self.episodes.len() * self.observed.area() as usize
    }

    /// Makes a world for each of `seeds`. One with `None` goes on to its next level. With `like`, these episodes are
    /// made under the rules of those worlds.
    pub fn reset(&mut self, seeds: &[Option<u64>], like: Option<&Self>, control: &Control) -> Result<()> {
        let Self { rules, observed, .. } = like.unwrap_or(self);
        if (rules.window, *observed) != (self.rules.window, self.observed) {
            return Err(Error::usage(format!(
                "these options would change the observations from {} tiles to {observed}; make the environment with a window",
                self.observed
            )));
        }
        let spaces = |worlds: &Self| (worlds.rules.is_timed, worlds.rules.is_facing);
        if spaces(like.unwrap_or(self)) != spaces(self)
            || like.is_some_and(|like| like.highest_tile() > self.highest_tile())
        {
            return Err(Error::usage(
                "a view, keys and watchers who move decide the spaces, so no reset can change them",
            ));
        }
        let next = |(i, seed): (usize, &Option<u64>)| match (seed, self.episodes.get(i)) {
            (None, Some(episode)) => rules.episode(episode.seed, episode.next, control),
            _ => rules.episode(seed.unwrap_or_default(), 0, control),
        };
        self.episodes = seeds.iter().enumerate().map(next).collect::<Result<_>>()?;
        Ok(())
    }

    /// Takes an action in each world. With `restarts`, one whose episode had ended goes on to its next level instead.
    pub fn step(&mut self, actions: &[u8], restarts: bool, control: &Control) -> Result<()> {
        if actions.len() != self.episodes.len() || actions.iter().any(|&action| usize::from(action) >= self.actions()) {
            let wait = if self.rules.is_timed { format!(", or {} to wait", self.actions() - 1) } else { String::new() };
            let moves = if self.rules.is_facing {
                "0 to turn left, 1 to turn right or 2 to go ahead"
            } else {
                "0 north, 1 east, 2 south or 3 west"
            };
            return Err(Error::usage(format!("give an action for each world: {moves}{wait}")));
        }
        for (episode, &action) in self.episodes.iter_mut().zip(actions) {
            if restarts && episode.world.ending != Ending::None {
                *episode = self.rules.episode(episode.seed, episode.next, control)?;
            } else {
                let action = if self.rules.is_facing { view::act(&mut episode.world, action) } else { action };
                episode.world.step(action);
            }
        }
        Ok(())
    }

    /// Ends each episode for which `are_over` is not 0, as if its time had run out.
    pub fn truncate(&mut self, are_over: &[u8]) {
        let over = self
            .episodes
            .iter_mut()
            .zip(are_over)
            .filter(|(episode, is_over)| **is_over != 0 && episode.world.ending == Ending::None);
        over.for_each(|(episode, _)| episode.world.ending = Ending::OutOfTime);
    }

    /// Where every world stands, for [`restore`](Self::restore).
    pub fn state(&self) -> String {
        let saved = |Episode { world, recipe, seed, next }: &Episode| SavedEpisode {
            world: world.clone(),
            recipe: recipe.to_string(),
            seed: *seed,
            next: *next,
        };
        serde_json::to_string(&self.episodes.iter().map(saved).collect::<Vec<_>>()).expect("it is all numbers and text")
    }

    /// Goes on from the state of worlds that had the same rules.
    pub fn restore(&mut self, state: &str) -> Result<()> {
        let saved = serde_json::from_str::<Vec<SavedEpisode>>(state).ok().filter(|saved| !saved.is_empty());
        let saved = saved.ok_or_else(|| Error::input("this is no state of an environment"))?;
        let restored =
            |SavedEpisode { world, recipe, seed, next }| Ok(Episode { world, recipe: recipe.parse()?, seed, next });
        self.episodes = saved.into_iter().map(restored).collect::<Result<_>>()?;
        Ok(())
    }

    /// Writes the observation of each world, a byte for each tile.
    pub fn observe(&self, out: &mut [u8]) -> Result<()> {
        let window = self.rules.window;
        if self.episodes.iter().any(|episode| episode.world.size_of(window) != self.observed) {
            return Err(Error::usage("these options give levels of many sizes; give a width or a window"));
        }
        let each = out.chunks_exact_mut(self.observed.area() as usize);
        self.episodes.iter().zip(each).for_each(|(episode, out)| match &self.view {
            Some(view) => view.show(&episode.world, out),
            None => episode.world.show(window, out),
        });
        Ok(())
    }

    /// How the last step of each world ended.
    pub fn endings(&self) -> impl ExactSizeIterator<Item = Ending> {
        self.episodes.iter().map(|episode| episode.world.ending)
    }

    /// The whole level of each world, with its size.
    pub fn levels(&self) -> Result<Vec<(Vec<u8>, Size)>> {
        let whole = |Episode { world, .. }: &Episode| {
            let size = world.size_of(None);
            let mut tiles = memory::filled(size.area() as usize, 0)?;
            world.show(None, &mut tiles);
            Ok((tiles, size))
        };
        self.episodes.iter().map(whole).collect()
    }

    /// The recipe of the first world's level.
    pub fn recipe(&self) -> &Recipe {
        &self.episodes[0].recipe
    }

    /// The recipe of each world for which `are_wanted` is not 0.
    pub fn recipes(&self, are_wanted: &[u8]) -> Vec<String> {
        self.episodes.iter().zip(are_wanted).filter(|own| *own.1 != 0).map(|own| own.0.recipe.to_string()).collect()
    }

    /// The first world's level, as it began.
    pub fn map(&self) -> Result<Map> {
        level_of(self.recipe(), &Control::new())
    }
}
