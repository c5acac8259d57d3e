//! How many simulated photographs are solved right, and what a large one costs.

#[path = "../../crates/hedgerow/tests/library/camera.rs"]
mod camera;

use std::collections::BTreeMap;

use camera::{Grade, Photograph};
use hedgerow::{Reader, Search, Theme};

use crate::measure::{in_child, peak_megabytes, seconds};

/// Eight for each grid in each theme.
const COUNT: u64 = 320;

pub fn run() {
    let mut tallies = BTreeMap::<_, [[u32; 3]; 2]>::new();
    for number in 0..COUNT {
        let (name, photograph) = Photograph::numbered(number, 1_600);
        let tally = tallies.entry(photograph.maze.grid().kind().name()).or_default();
        for (help, grade) in photograph.grades().into_iter().enumerate() {
            let column = match grade {
                Grade::Right => 0,
                Grade::Refused(_) => 1,
                Grade::Wrong => 2,
            };
            tally[help][column] += 1;
            if column > 0 {
                eprintln!("{name}, {}: {grade:?}", ["alone", "with its ends"][help]);
            }
        }
    }
    println!("| Grid | Alone: right | refused | wrong | With its ends: right | refused | wrong |");
    println!("|---|---|---|---|---|---|---|");
    for (grid, tally) in tallies {
        println!("| {grid} | {} |", tally.as_flattened().iter().map(u32::to_string).collect::<Vec<_>>().join(" | "));
    }

    println!("\n| 12 megapixels | Seconds | MB |\n|---|---|---|");
    let path = std::env::temp_dir().join("hedgerow-bench-photograph.jpg");
    for recipe in ["square:20x20:backtracker:seed=1", "circle:10:wilson:seed=1", "organic:20x20:wilson:seed=1"] {
        let maze = recipe.parse::<hedgerow::Recipe>().unwrap().generate().unwrap();
        std::fs::write(&path, Photograph::of(maze, Theme::Classic, 1, 4_000).jpeg).unwrap();
        println!("| `{recipe}` | {} |", in_child(&path.to_string_lossy()));
    }
    std::fs::remove_file(path).unwrap();
}

/// Runs in a process of its own, so that the peak of memory is this job's.
pub fn read_and_solve(path: &str) {
    let time = seconds(3, || Search::new().solve(&Reader::new().open(path).unwrap()).unwrap());
    println!("{time:.2} | {}", peak_megabytes().unwrap_or(0));
}
