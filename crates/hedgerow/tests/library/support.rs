//! Seeded inputs, and plain checks that share nothing with the library's algorithms.

use std::{
    collections::{BTreeMap, VecDeque},
    path::Path,
    process::Command,
};

use hedgerow::{Algorithm, Drawing, Format, Grid, GridKind, Maze, Pos, Recipe, Shape};
use proptest::test_runner::{Config, RngSeed};

pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A small generator for test inputs.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }
}

pub fn square(width: u32, height: u32, algorithm: Algorithm, seed: u64) -> Maze {
    Recipe::new(Grid::square(width, height).unwrap()).algorithm(algorithm).seed(seed).generate().unwrap()
}

pub fn made(recipe: &str) -> Maze {
    recipe.parse::<Recipe>().unwrap().generate().unwrap()
}

pub fn bytes(drawing: Drawing<'_>, format: Format) -> Vec<u8> {
    let mut out = Vec::new();
    drawing.write(format, &mut out).unwrap();
    out
}

pub fn text(drawing: Drawing<'_>, format: Format) -> String {
    String::from_utf8(bytes(drawing, format)).unwrap()
}

/// The steps from `from` to all that `onward` leads to.
pub fn distances(from: Pos, onward: impl Fn(Pos) -> Vec<Pos>) -> BTreeMap<Pos, u64> {
    let (mut steps, mut queue) = (BTreeMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(pos) = queue.pop_front() {
        let next_steps = steps[&pos] + 1;
        for next in onward(pos) {
            steps.entry(next).or_insert_with(|| {
                queue.push_back(next);
                next_steps
            });
        }
    }
    steps
}

pub fn passages(maze: &Maze) -> Vec<(Pos, Vec<Pos>)> {
    maze.grid().cells().map(|cell| (cell, maze.passages(cell))).collect()
}

pub fn is_connected(maze: &Maze) -> bool {
    distances(maze.start(), |pos| maze.passages(pos)).len() as u64 == maze.grid().cell_count()
}

/// Connected, with one passage fewer than cells.
pub fn is_perfect(maze: &Maze) -> bool {
    let ends: usize = maze.grid().cells().map(|cell| maze.passages(cell).len()).sum();
    is_connected(maze) && ends as u64 == 2 * (maze.grid().cell_count() - 1)
}

/// What another program prints. Its arguments are parted by spaces.
pub fn tool(folder: &Path, line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    output.stdout
}

/// The settings that the ways out of an error name.
pub fn settings(error: &hedgerow::Error) -> Vec<&str> {
    error.hints().iter().filter_map(|hint| hint.setting()).collect()
}

/// The kinds of grid that lie on the page as they are.
pub fn flat_kinds() -> Vec<GridKind> {
    GridKind::ALL.iter().copied().filter(|kind| !kind.is_surface()).collect()
}

/// Those whose cells repeat in a pattern. The others take longer to make, and have their own tests.
pub fn tiled_kinds() -> Vec<GridKind> {
    flat_kinds().into_iter().filter(|kind| !kind.is_smooth()).collect()
}

/// The shapes that a recipe can name.
pub fn named_shapes() -> Vec<Shape> {
    Shape::ALL.iter().copied().take_while(|&shape| shape != Shape::Elephant).collect()
}

/// All that was assumed in reading, as one text.
pub fn assumed(document: &hedgerow::Document) -> String {
    document.assumptions().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// What is remarked on writing `format`, as one text.
pub fn remarked(drawing: &hedgerow::Drawing<'_>, format: hedgerow::Format) -> String {
    drawing.remarks(format).iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
