//! Shielding at any angle, beside HiGHS. It needs `python3` with scipy.

use std::{fmt::Write, path::Path, process::Command, time::Duration};

use hedgerow::{Costs, Drawing, Format, Map, Piece, Pos, Shield, Sight, Status, Terrain};

use crate::measure::{Dice, seconds};

/// The side, the watchers and the targets of the levels with 10% walls, and of those with none.
const LEVELS: [[(u32, u32, u32); 5]; 2] = [
    [(40, 10, 30), (64, 20, 60), (80, 30, 100), (100, 40, 150), (128, 50, 200)],
    [(40, 6, 20), (64, 8, 30), (80, 10, 30), (100, 12, 40), (128, 15, 50)],
];

/// No two people are within two tiles of each other, so that a plan exists.
fn level(dice: &mut Dice, (side, watchers, targets): (u32, u32, u32), walls: u32) -> Map {
    let mut map = Map::new(side, side).unwrap();
    for pos in (0..side * side).map(|i| Pos::new(i % side, i / side)).filter(|_| dice.below(100) < walls) {
        map.set_terrain(pos, Terrain::Wall).unwrap();
    }
    let mut placed = 0;
    while placed < watchers + targets {
        let pos = Pos::new(dice.below(side), dice.below(side));
        let is_apart = |(other, _): (Pos, Piece)| other.x().abs_diff(pos.x()).max(other.y().abs_diff(pos.y())) > 2;
        if map.terrain(pos) == Terrain::Floor && map.pieces().all(is_apart) {
            map.set_piece(pos, Some(if placed < watchers { Piece::Watcher } else { Piece::Target })).unwrap();
            placed += 1;
        }
    }
    map
}

/// The cost, the lower bound and the seconds of HiGHS.
fn highs(map: &Map, costs: &str) -> [f64; 3] {
    let [level, prices] =
        ["level", "costs"].map(|name| std::env::temp_dir().join(format!("hedgerow-bench-{name}.txt")));
    Drawing::of(map).save(&level, Format::Tiles).unwrap();
    std::fs::write(&prices, costs).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("highs.py");
    let output = Command::new("python3").args([script, level, prices]).arg("60").output().expect("python3 runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let numbers: Vec<_> = String::from_utf8_lossy(&output.stdout).split_whitespace().flat_map(str::parse).collect();
    numbers[numbers.len() - 3..].try_into().unwrap()
}

pub fn run() {
    println!("| Walls | Costs | Levels | Proven by Hedgerow | Proven by HiGHS | Same cost | Hedgerow s | HiGHS s |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut dice = Dice(1);
    for (walls, sizes) in [10, 0].into_iter().zip(LEVELS) {
        for (name, most) in [("all 1", 1), ("1 to 9", 9)] {
            let (mut counts, mut times) = ([0; 3], [0.0; 2]);
            for size in sizes.repeat(2) {
                let (map, mut costs) = (level(&mut dice, size, walls), String::new());
                for i in 1..=size.0 * size.0 {
                    write!(costs, "{}{}", 1 + dice.below(most), if i % size.0 == 0 { '\n' } else { ' ' }).unwrap();
                }
                let (shield, mut plan) = (Shield::new().sight(Sight::Any).costs(Costs::read(&costs).unwrap()), None);
                let time = seconds(1, || plan = shield.solve(&map).ok());
                let (plan, [cost, bound, peer_time]) = (plan.unwrap(), highs(&map, &costs));
                let own = [plan.cost(), plan.lower_bound()].map(|number| number.unwrap() as f64);
                eprintln!(
                    "{size:?} {walls}% {name}: {own:?} in {time:.3} s, HiGHS {:?} in {peer_time:.3} s",
                    [cost, bound]
                );
                assert!(own[0] >= bound && cost >= own[1], "the two contradict each other");
                let facts = [plan.status() == Status::Optimal, cost == bound, cost == own[0]];
                counts.iter_mut().zip(facts).for_each(|(count, is_so)| *count += u32::from(is_so));
                times = [times[0] + time, times[1] + peer_time];
            }
            let ([own, peer, same], levels) = (counts, 2 * sizes.len());
            println!("| {walls}% | {name} | {levels} | {own} | {peer} | {same} | {:.2} | {:.2} |", times[0], times[1]);
        }
    }
}

/// What the search makes of a level that is too open to be proven.
pub fn open_ground() {
    println!("| Sight | Floor | First plan | Its seconds | Plan at the limit | Its seconds | Lower bound |");
    println!("|---|---|---|---|---|---|---|");
    let (mut dice, mut map) = (Dice(1), Map::new(256, 256).unwrap());
    while map.pieces().count() < 180 {
        let (pos, is_watcher) = (Pos::new(5 * dice.below(52), 5 * dice.below(52)), map.pieces().count() < 60);
        map.set_piece(pos, map.piece(pos).or(Some(if is_watcher { Piece::Watcher } else { Piece::Target }))).unwrap();
    }
    for (sight, keep_open) in
        [(Sight::Any, false), (Sight::Any, true), (Sight::Shadowcast, false), (Sight::Precise, false)]
    {
        let (shield, mut plan) = (Shield::new().sight(sight).clearance(1).keep_open(keep_open), None);
        print!("| {sight} | {} |", if keep_open { "kept open" } else { "free" });
        for limit in [Some(Duration::ZERO), None] {
            let time = seconds(1, || plan = shield.clone().time_limit(limit).solve(&map).ok());
            print!(" {} | {time:.1} |", plan.as_ref().unwrap().count().unwrap());
        }
        println!(" {} |", plan.unwrap().lower_bound().unwrap());
    }
}
