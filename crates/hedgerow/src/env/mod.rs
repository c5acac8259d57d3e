//! The rules of the environments for reinforcement learning: many levels, all stepped in one call.
//!
//! An action is a step of one tile: 0 north, 1 east, 2 south or 3 west. Where watchers move, 4 waits. This module serves Hedgerow's own fronts.
#![allow(missing_docs)]

mod world;

use serde::{Deserialize, Serialize};

pub use self::world::Ending;
use self::world::{SIDES, World};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        memory,
        pos::Size,
    },
    dataset::{Dataset, steps::Steps},
    model::map::Map,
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
    pub window: Option<usize>,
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

impl WorldRules {
    /// `None` if it cannot be won.
    fn world(&self, map: &Map, steps: u64, control: &Control) -> Result<Option<World>> {
        if let Some(shield) = self.shield.as_ref().filter(|_| self.is_timed) {
            let (timeline, period) = shield.timeline(map)?;
            let route = quickest(&timeline, period, map.start().unwrap_or_default(), &control.quiet())?.positions;
            return (!route.is_empty()).then(|| World::timed(&timeline, period, self.window, steps)).transpose();
        }
        let seen = self.shield.as_ref().map(|shield| shield.seen(map)).transpose()?.unwrap_or_default();
        let world = World::new(map, &seen, self.window, steps)?;
        Ok((map.pieces().next().is_none() || world.can_be_won()).then_some(world))
    }

    /// The first level of the run of `seed`, from number `first` on, that can be won.
    fn episode(&self, seed: u64, first: u64, control: &Control) -> Result<Episode> {
        let levels = Dataset::new(self.request.clone().seed(seed)).steps(self.steps.clone()).control(control);
        let mut unfit = 0;
        for index in (first..).take(if self.recipe.is_some() { 1 } else { MOST_PASSED_OVER }) {
            let recipe = self.recipe.clone().map_or_else(|| levels.recipe(index), Ok)?;
            control.report("Making levels", index - first, MOST_PASSED_OVER as u64)?;
            let map = match recipe.generate_map_with(control) {
                // Patrols cannot be laid out on every map.
                Err(error)
                    if error.hints().iter().any(|hint| hint.setting() == Some("seed")) && self.recipe.is_none() =>
                {
                    unfit += 1;
                    if unfit < MOST_UNFIT { continue } else { return Err(error) }
                }
                made => made?,
            };
            let steps = self.max_steps.unwrap_or(STEPS_A_TILE * map.size().area());
            if let Some(world) = self.world(&map, steps, control)? {
                return Ok(Episode { world, recipe, seed, next: index + 1 });
            }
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
}

impl Worlds {
    /// One world, which shows that the rules can be met.
    pub(crate) fn new(rules: WorldRules, control: &Control) -> Result<Self> {
        if rules.window.is_some_and(|side| side % 2 == 0 || side > WIDEST_WINDOW) {
            return Err(Error::usage(format!(
                "the agent is in the middle of the window; give an odd number of tiles, up to {WIDEST_WINDOW}"
            )));
        }
        let episode = rules.episode(0, 0, control)?;
        Ok(Self { observed: episode.world.size_of(rules.window), episodes: vec![episode], rules })
    }

    /// The size of each observation.
    pub fn observed(&self) -> Size {
        self.observed
    }

    /// How many actions there are.
    pub fn actions(&self) -> usize {
        SIDES + usize::from(self.rules.is_timed)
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
        if rules.is_timed != self.rules.is_timed {
            return Err(Error::usage("whether watchers move decides the actions, so no reset can change it"));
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
            let wait = if self.rules.is_timed { ", or 4 to wait" } else { "" };
            return Err(Error::usage(format!(
                "give an action for each world: 0 north, 1 east, 2 south or 3 west{wait}"
            )));
        }
        for (episode, &action) in self.episodes.iter_mut().zip(actions) {
            if restarts && episode.world.ending != Ending::None {
                *episode = self.rules.episode(episode.seed, episode.next, control)?;
            } else {
                episode.world.step(action);
            }
        }
        Ok(())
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
        self.episodes.iter().zip(each).for_each(|(episode, out)| episode.world.show(window, out));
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

    /// The first world's level, as it began.
    pub fn map(&self) -> Result<Map> {
        self.recipe().generate_map()
    }
}
