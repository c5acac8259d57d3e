//! The time to make and prove a puzzle, and to refuse one.

use hedgerow::{Difficulty, Labels, PuzzleKind, Request, Size};

use crate::measure::seconds;

const SEEDS: u64 = 10;

/// That of the slowest seed.
fn slowest(request: &Request, can_be_met: bool) -> f64 {
    let time = |seed: u64| {
        seconds(1, || {
            let maze = request.clone().seed(seed).resolve().and_then(|recipe| recipe.generate());
            assert_eq!(maze.is_ok(), can_be_met);
        })
    };
    (0..SEEDS).map(time).fold(0.0, f64::max)
}

pub fn run() {
    println!("| Puzzle | Seconds at level 4 | At level 7 | At level 10 |\n|---|---|---|---|");
    for &kind in PuzzleKind::ALL {
        let [easy, middling, hard] = [4, 7, 10]
            .map(|level| slowest(&Request::new().puzzle(kind).difficulty(Difficulty::new(level).unwrap()), true));
        println!("| {kind} | {easy:.2} | {middling:.2} | {hard:.2} |");
    }
    println!("\n| Refusal | Seconds |\n|---|---|");
    let (alphabet, hardest) = ("A..Z".parse::<Labels>().unwrap(), Difficulty::new(10).unwrap());
    for (name, request) in [
        ("A..Z in 5x5", Request::new().labels(alphabet).size(Size::new(5, 5))),
        (
            "keys of level 10 in 10x10",
            Request::new().puzzle(PuzzleKind::Keys).size(Size::new(10, 10)).difficulty(hardest),
        ),
    ] {
        println!("| {name} | {:.2} |", slowest(&request, false));
    }
}
