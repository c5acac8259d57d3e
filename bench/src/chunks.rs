//! Mazes in chunks, by the clock on the wall, since threads are the point.

use std::{hint::black_box, time::Instant};

use grid_search_maze::{ICoord, MazeGenerator, UCoord};
use hedgerow::{Endless, EndlessPos, Grid, Recipe, Size};
use rand::{SeedableRng, rngs::SmallRng};

use crate::measure::compared;

const SIDE: u32 = 8000;

fn clocked<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let began = Instant::now();
        let result = black_box(work());
        (began.elapsed().as_secs_f64(), result).0
    };
    (0..runs).map(once).fold(f64::MAX, f64::min)
}

pub fn run() {
    let recipe = Recipe::new(Grid::square(SIDE, SIDE).unwrap()).seed(1);
    let mut rng = SmallRng::seed_from_u64(1);
    let peer = clocked(2, || MazeGenerator::new(UCoord::new(SIDE, SIDE)).generate(ICoord::new(0, 0), &mut rng));
    let [one, two] =
        [1, 2].map(|threads| clocked(3, || recipe.clone().chunk(128).threads(threads).generate().unwrap()));
    println!("| Job | Seconds | Faster than grid_search_maze by |\n|---|---|---|");
    println!("| {SIDE}x{SIDE} in chunks of 128, one thread | {one:.2} | {} |", compared(one, peer));
    println!("| the same, two threads | {two:.2} | {} |", compared(two, peer));
    println!("\nTwo threads are {} as fast as one.", compared(two, one));
    let maze = Endless::new(&recipe).unwrap();
    for power in [0, 30, 62] {
        let window = |i: i64| maze.window(EndlessPos::new((1 << power) + 1000 * i, -(1 << power)), Size::new(100, 100));
        let seconds = clocked(3, || Vec::from_iter((0..20).map(|i| window(i).unwrap())));
        println!("A window of 100x100 at 2^{power} takes {:.1} ms.", seconds / 20.0 * 1e3);
    }
}
