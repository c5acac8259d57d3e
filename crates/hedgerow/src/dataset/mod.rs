//! Many solved mazes at once. Maze `i` depends only on the options, the seed and `i`.
//!
//! Mazes are made in rounds of a bounded size on all threads. `batch` turns them into arrays, and
//! `files` streams them out.

pub(crate) mod arrays;
pub(crate) mod batch;
#[cfg(feature = "dataset")]
pub(crate) mod files;
mod item;
pub(crate) mod labels;
#[cfg(feature = "dataset")]
mod lines;
#[cfg(feature = "dataset")]
mod npz;
pub(crate) mod palette;
#[cfg(feature = "dataset")]
pub(crate) mod prompts;
mod series;
pub(crate) mod split;
pub(crate) mod steps;
mod variants;

use std::collections::HashSet;

use self::{item::Item, labels::ExtraLabel, palette::Palette, series::Series, steps::Steps};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        names::optional_setters,
        pos::Size,
        rng,
        workers::Workers,
    },
    generate::Algorithm,
    recipe::{Recipe, request::Request},
};

pub(crate) const DEFAULT_COUNT: u64 = 1000;
/// The cells in one job for a thread, and the jobs in a round for each thread.
const JOB_CELLS: u64 = 1 << 16;
const ROUND_JOBS: u64 = 64;
/// A round holds fewer jobs if they would have more cells than this.
const ROUND_CELLS: u64 = 1 << 26;
/// With `n` different mazes found, the search for more ends after this many times `n` repeats in a row.
const PATIENCE: u64 = 20;

/// A numbered run of mazes with their routes, for machine learning. Where several routes are shortest, the label is
/// the one that takes the lowest-numbered [`Side`](crate::model::side::Side) wherever they part.
///
/// ```
/// use hedgerow::{Dataset, Request, Size};
///
/// let mazes = Dataset::new(Request::new().size(Size::new(4, 4)).seed(7));
/// let (whole, shard) = (mazes.clone().count(5).batch()?, mazes.first(3).count(2).batch()?);
/// assert_eq!(whole.tiles()[3 * 81..], *shard.tiles());
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    series: Series,
    count: Option<u64>,
    first: Option<u64>,
    threads: Option<u32>,
    unique: bool,
    up_to_symmetry: bool,
    pictures: Option<Palette>,
    labels: Vec<ExtraLabel>,
    #[cfg(feature = "dataset")]
    prompts: Option<prompts::Prompts>,
    #[cfg(feature = "dataset")]
    unsolvable: Option<u32>,
    control: Control,
}

impl Dataset {
    /// Mazes as `request` asks for them. If it has no seed, one is drawn now.
    pub fn new(request: Request) -> Self {
        let (count, first, threads, unique, up_to_symmetry, pictures, labels, control) = Default::default();
        let seed = request.seed.unwrap_or_else(rng::fresh_seed);
        Self {
            series: Series { request, seed, ..Series::default() },
            count,
            first,
            threads,
            unique,
            up_to_symmetry,
            pictures,
            labels,
            #[cfg(feature = "dataset")]
            prompts: None,
            #[cfg(feature = "dataset")]
            unsolvable: None,
            control,
        }
    }

    optional_setters! {
        /// The number of mazes. The default is 1000.
        count: u64,
        /// The number of the first maze, which makes this a shard of a longer run.
        first: u64,
        /// The number of threads, which changes no result. The default is one for each core.
        threads: u32,
        /// Adds [pictures](batch::Batch::inputs) in these colours to the arrays.
        pictures: Palette,
    }

    /// Takes only mazes whose shortest route has so many steps. A range that no maze is found for is an error.
    #[must_use]
    pub fn steps(mut self, steps: impl Into<Option<Steps>>) -> Self {
        self.series.steps = steps.into();
        self
    }

    /// Takes these sizes in turn, in place of the request's. In arrays the smaller mazes are padded with wall.
    #[must_use]
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = Size>) -> Self {
        self.series.sizes = sizes.into_iter().collect();
        self
    }

    /// Takes these algorithms in turn, in place of the request's. Each makes one maze of every size.
    #[must_use]
    pub fn algorithms(mut self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        self.series.algorithms = algorithms.into_iter().collect();
        self
    }

    /// Passes over each maze whose walls an earlier one had. This keeps a hash of every maze, and
    /// cannot go with [`first`](Self::first).
    #[must_use]
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// Takes the rotations and mirror images of a square maze or a map for the same one, in [`unique`](Self::unique) and in a split.
    #[must_use]
    pub fn up_to_symmetry(mut self, up_to_symmetry: bool) -> Self {
        self.up_to_symmetry = up_to_symmetry;
        self
    }

    /// Takes only mazes with a single shortest route. Hardly any open map has one, so there a wall is put wherever another would leave
    /// the label.
    #[must_use]
    pub fn one_route(mut self, one_route: bool) -> Self {
        self.series.one_route = one_route;
        self
    }

    /// Adds these labels. Arrays can have moves and distances.
    #[must_use]
    pub fn include(mut self, labels: impl IntoIterator<Item = ExtraLabel>) -> Self {
        self.labels = labels.into_iter().collect();
        self
    }

    /// Reports progress to `control`, which can also stop the work.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// The seed of the whole run.
    pub fn seed(&self) -> u64 {
        self.series.seed
    }

    /// The recipe of maze `index`.
    pub fn recipe(&self, index: u64) -> Result<Recipe> {
        let first = self.series.first_recipe(index, &self.control)?;
        if !self.series.is_choosy() { Ok(first) } else { Ok(self.series.item(index, &first, &self.control)?.recipe) }
    }

    /// A recipe for each pair of a size and an algorithm, in the order in which they come from the first maze on.
    fn models(&self) -> Result<Vec<Recipe>> {
        (0..self.series.kinds())
            .map(|turn| self.series.first_recipe(self.first.unwrap_or(0).wrapping_add(turn), &self.control))
            .collect()
    }

    fn fingerprint(&self, item: &Item) -> Result<u128> {
        if self.up_to_symmetry { item.symmetric_fingerprint() } else { Ok(item.fingerprint()) }
    }

    /// The hash that decides the part of a split for the maze of `recipe`.
    pub(crate) fn fingerprint_of(&self, recipe: &Recipe) -> Result<u128> {
        self.fingerprint(&Item::of(0, recipe.clone(), &self.control.quiet())?)
    }

    fn len(&self) -> u64 {
        self.count.unwrap_or(DEFAULT_COUNT)
    }

    /// Makes the mazes. `job` gets each run of them, on any thread, and `take` its results in order.
    fn run<T: Send>(
        &self,
        job: impl Fn(&mut dyn Iterator<Item = Result<Item>>) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (mut next, count) = (self.first.unwrap_or(0), self.len());
        if self.unique && self.first.is_some() {
            return Err(Error::usage("a shard cannot know what the others hold")
                .hint("unique", "allow repeats")
                .hint("first", "begin at the first maze"));
        } else if next.checked_add(count).is_none_or(|end| end > i64::MAX as u64) {
            return Err(Error::limit("the last maze's number is past what 63 bits hold")
                .hint("first", "begin lower")
                .hint("count", "make fewer"));
        }
        let (workers, models, first) = (Workers::new(self.threads)?, self.models()?, next);
        if self.series.is_choosy() {
            (0..self.series.kinds()).try_for_each(|index| self.recipe(index).map(drop))?;
        }
        let candidates = if self.series.steps.is_some() { series::CANDIDATES } else { 1 };
        let cells = candidates * models.iter().map(|model| self.series.work_for(model)).max().unwrap_or(1);
        let in_a_job = (JOB_CELLS / cells).max(1);
        let jobs = (ROUND_JOBS * workers.count()).min(ROUND_CELLS / (in_a_job * cells)).max(1);
        // A maze that is a round by itself shows its own progress.
        let inner = if jobs == 1 { self.control.clone() } else { self.control.quiet() };
        let make =
            |index: u64| self.series.item(index, &models[((index - first) % self.series.kinds()) as usize], &inner);

        // A question that came twice would make a benchmark's interval too narrow.
        #[cfg(feature = "dataset")]
        let is_sifted = self.unique || self.prompts.is_some() && self.first.is_none();
        #[cfg(not(feature = "dataset"))]
        let is_sifted = self.unique;
        // Jobs begin at the same mazes whatever the threads, so that files are the same too.
        let (mut done, mut chosen, mut sieve) = (0, Vec::new(), Deduplicator::default());
        while done < count {
            let wanted = (jobs * in_a_job).min(count - done);
            while (chosen.len() as u64) < wanted {
                let tried = if is_sifted { wanted.max(sieve.repeats.min(jobs * in_a_job)) } else { wanted };
                let mut indices: Vec<_> = (next..next + tried).collect();
                next += tried;
                if is_sifted {
                    let hash = |&index: &u64| {
                        let item = make(index)?;
                        self.fingerprint(&item).map(|walls| if self.unique { walls } else { item.question(walls) })
                    };
                    let chunks: Vec<_> = indices.chunks(in_a_job as usize).collect();
                    let hashes = workers.map(&chunks, |chunk| chunk.iter().map(hash).collect::<Result<Vec<_>>>())?;
                    sieve.sift(&mut indices, hashes.concat(), count)?;
                }
                chosen.extend(indices);
                self.control.report("Making mazes", done, count)?;
            }
            let chunks: Vec<_> = chosen[..wanted as usize].chunks(in_a_job as usize).collect();
            workers.stream(&chunks, |chunk| job(&mut chunk.iter().copied().map(make)), &mut take)?;
            chosen.drain(..wanted as usize);
            done += wanted;
        }
        Ok(())
    }
}

/// The mazes that have been seen.
#[derive(Default)]
struct Deduplicator {
    seen: HashSet<u128>,
    /// Since the last new one.
    repeats: u64,
}

impl Deduplicator {
    fn sift(&mut self, indices: &mut Vec<u64>, hashes: Vec<u128>, count: u64) -> Result<()> {
        self.seen.try_reserve(hashes.len()).map_err(std::io::Error::from)?;
        let mut hashes = hashes.into_iter();
        indices.retain(|_| {
            let is_new = !self.is_dry() && hashes.next().is_some_and(|hash| self.seen.insert(hash));
            self.repeats = if is_new { 0 } else { self.repeats + 1 };
            is_new
        });
        if self.is_dry() && (self.seen.len() as u64) < count {
            return Err(Error::usage(format!(
                "this size has too few mazes for this algorithm: only {} different ones came up, not {}",
                grouped(self.seen.len() as u64),
                grouped(count)
            ))
            .hint("count", "make fewer")
            .hint("size", "make them larger")
            .hint("algorithm=wilson", "use wilson, which can make every maze"));
        }
        Ok(())
    }

    fn is_dry(&self) -> bool {
        self.repeats > PATIENCE * (self.seen.len() as u64 + 500)
    }
}
