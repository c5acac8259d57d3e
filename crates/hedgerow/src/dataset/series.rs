//! Maze `i` of a data set. How it follows from the seed and `i` is promised.
//!
//! It takes its size and its algorithm from their lists in turn, the size changing fastest. Its first candidate has
//! the seed that is derived from the run's and `i`. Candidate `k` has the one derived from that and `k`, and the first
//! whose route has the steps that are wanted, and no rival if that is asked, is taken.

use std::collections::BTreeMap;

use super::{item::Item, steps::Steps};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        pos::Size,
        rng,
    },
    generate::Algorithm,
    model::route::Route,
    recipe::{Recipe, request::Request},
};

/// What making a maze costs besides its cells, in cells.
const OVERHEAD: u64 = 64;
/// About how many mazes are made to find one of a difficulty.
pub(super) const CANDIDATES: u64 = 64;
/// A range of steps is refused when candidates with this many cells in all miss it, which takes a few seconds. One
/// that is [out of reach](Misses::are_hopeless) is refused after this share of them.
const PATIENCE_IN_CELLS: u64 = 40_000_000;
const FIRST_LOOK: u64 = 5;
/// A length that has come up so often, with none beyond it, is as far as the mazes go.
const OFTEN: u64 = 30;
const LEAST_TRIES: u64 = 20;
/// Once the first maze of its kind has shown that the range can be met, a maze gets this many times the tries, so
/// that bad luck does not end a long run.
const LATER_PATIENCE: u64 = 100;

/// The lengths of the routes that were not wanted, and how often each came up.
#[derive(Default)]
struct Misses(BTreeMap<u64, u64>);

impl Misses {
    /// Whether no more tries are likely to help: the range lies far from all lengths so far, or next to it on each side
    /// is a length that is common, or none.
    fn are_hopeless(&self, wanted: &Steps) -> bool {
        let (Some((&least, _)), Some((&most, _))) = (self.0.first_key_value(), self.0.last_key_value()) else {
            return true;
        };
        let beside = [self.0.range(..wanted.0.start()).next_back(), self.0.range(wanted.0.end()..).next()];
        let distance = wanted.0.start().saturating_sub(most).max(least.saturating_sub(*wanted.0.end()));
        // A step to either side and back is the least by which two routes on squares differ.
        distance > ((most - least) / 4).max(2) || beside.into_iter().flatten().all(|(_, &count)| count >= OFTEN)
    }
}

/// All that decides which mazes a data set has.
#[derive(Clone, Debug, Default)]
pub(super) struct Series {
    pub request: Request,
    pub seed: u64,
    pub sizes: Vec<Size>,
    pub algorithms: Vec<Algorithm>,
    pub steps: Option<Steps>,
    pub one_route: bool,
}

impl Series {
    /// Whether a maze may be another than its first candidate.
    pub fn is_choosy(&self) -> bool {
        self.steps.is_some() || self.one_route
    }

    /// The number of pairs of a size and an algorithm.
    pub fn kinds(&self) -> u64 {
        (self.sizes.len().max(1) * self.algorithms.len().max(1)) as u64
    }

    fn request_for(&self, index: u64) -> Request {
        let in_turn = |turn: u64, len: usize| (turn % len.max(1) as u64) as usize;
        let size = self.sizes.get(in_turn(index, self.sizes.len()));
        let algorithm = self.algorithms.get(in_turn(index / self.sizes.len().max(1) as u64, self.algorithms.len()));
        let mut request = self.request.clone();
        request.size = size.copied().or(request.size);
        request.options.algorithm = algorithm.copied().or(request.options.algorithm);
        request
    }

    /// The recipe of the first candidate for maze `index`.
    pub fn first_recipe(&self, index: u64, control: &Control) -> Result<Recipe> {
        self.request_for(index).seed(rng::derived_seed(self.seed, index)).resolve_with(&control.quiet())
    }

    /// About what one candidate like `model` costs to make, in cells.
    pub fn work_for(&self, model: &Recipe) -> u64 {
        (model.grid().cell_count() + OVERHEAD) * if self.request.difficulty.is_some() { CANDIDATES } else { 1 }
    }

    /// `model` is the recipe of any maze of the same size and algorithm.
    pub fn item(&self, index: u64, model: &Recipe, control: &Control) -> Result<Item> {
        let first_seed = rng::derived_seed(self.seed, index);
        let patience = if index < self.kinds() { 1 } else { LATER_PATIENCE };
        let work = self.work_for(model) * if self.request.difficulty.is_some() { 1 } else { model.slowness() };
        let (mut tries, mut misses) = (patience * (PATIENCE_IN_CELLS / work).max(LEAST_TRIES), Misses::default());
        let mut tied = 0;
        for k in 0..tries {
            let is_first_look = patience == 1 && k == (tries / FIRST_LOOK).max(LEAST_TRIES);
            if is_first_look && self.steps.as_ref().is_none_or(|wanted| tied == 0 && misses.are_hopeless(wanted)) {
                tries = k;
                break;
            }
            if k == 0 { control.check() } else { control.report("Trying mazes", k, tries) }?;
            let seed = if k == 0 { first_seed } else { rng::derived_seed(first_seed, k) };
            let recipe = match self.request.difficulty {
                Some(_) => self.request_for(index).seed(seed).resolve_with(&control.quiet())?,
                None => model.clone().seed(seed),
            };
            let mut item = Item::of(index, recipe, control)?;
            match (&self.steps, item.route.as_ref().map(Route::steps)) {
                (Some(wanted), Some(steps)) if !wanted.0.contains(&steps) => *misses.0.entry(steps).or_default() += 1,
                (Some(_), None) => {}
                _ if self.one_route && !item.keep_to_one_route()? => tied += 1,
                _ => return Ok(item),
            }
        }
        let kind = model.parts().into_iter().take_while(|part| ["grid", "map", "size", "algorithm"].contains(&part.0));
        let kind = kind.map(|part| part.1).collect::<Vec<_>>().join(" ");
        if tied > 0 || self.steps.is_none() {
            return Err(Error::usage(format!(
                "no maze had a single shortest route in {} tries of {kind}",
                grouped(tries)
            ))
            .hint("braid", "make fewer loops")
            .hint("size", "make them smaller"));
        }
        let found = match misses.0.keys().next().zip(misses.0.keys().next_back()) {
            Some((least, most)) => format!("they had from {least} to {most}"),
            None => "none had a route".into(),
        };
        let wanted = self.steps.as_ref().map(ToString::to_string).unwrap_or_default();
        Err(Error::usage(format!("no route had {wanted} steps in {} tries of {kind}: {found}", grouped(tries)))
            .hint("steps", "change the range")
            .hint("size", "change the size")
            .hint("ends", "place the ends otherwise"))
    }
}
