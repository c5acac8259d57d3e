//! Routes in time, and placing watchers beside HiGHS. The second needs `python3` with scipy.

use std::{path::Path, process::Command};

use hedgerow::{Drawing, Format, Gaze, Guard, GuardPlan, Map, Pos, Recipe, Shield, Sight, Status, Terrain, Timing};

use crate::measure::{Dice, seconds};

/// Each gives about 1,000 tiles of floor.
const KINDS: [&str; 4] = ["cave:52x44", "cave:64x36", "dungeon:55x43", "scatter:35x33:density=12"];
const SEEDS: u64 = 5;

fn made(recipe: &str) -> Map {
    recipe.parse::<Recipe>().and_then(|recipe| recipe.generate_map()).unwrap()
}

/// Ten guards who walk to and fro in rounds of 48, 60 and 80 ticks, and so repeat after 240.
fn patrolled(range: Option<f64>, has_way: bool) -> Map {
    let (mut map, mut dice) = (Map::new(100, 100).unwrap(), Dice(1));
    for _ in 0..1000 {
        map.set_terrain(Pos::new(dice.below(100), dice.below(100)), Terrain::Wall).unwrap();
    }
    for (y, steps) in (20..).step_by(7).zip([24, 30, 40].into_iter().cycle()).take(10) {
        let left = 15 + dice.below(30);
        (left..=left + steps).for_each(|x| map.set_terrain(Pos::new(x, y), Terrain::Floor).unwrap());
        map.set_watcher(Pos::new(left, y), Gaze::new().cone(90).range(range)).unwrap();
        map.set_patrol(Pos::new(left, y), &[Pos::new(left + steps, y)]).unwrap();
        map.set_timing(Pos::new(left, y), Timing::new().phase(dice.below(240) as i32)).unwrap();
    }
    for (x, y) in [(98, 99), (99, 98), (99, 99), (0, 0)] {
        let is_wall = !has_way && x != y;
        map.set_terrain(Pos::new(x, y), if is_wall { Terrain::Wall } else { Terrain::Floor }).unwrap();
    }
    map.set_start(Pos::new(0, 0)).and_then(|()| map.set_goals(&[Pos::new(99, 99)])).unwrap();
    map
}

pub fn timed() {
    println!("| Range | Goal | Period | Ticks | Route s | Exposure s |\n|---|---|---|---|---|---|");
    for (range, has_way) in [(Some(8.0), true), (None, true), (Some(8.0), false)] {
        let (map, mut found) = (patrolled(range, has_way), None);
        let time = seconds(5, || found = Shield::new().timed_route(&map).ok());
        let (found, measuring) = (found.unwrap(), seconds(5, || Shield::new().exposure(&map).unwrap()));
        let (goal, period, ticks) = (if has_way { "open" } else { "walled in" }, found.period(), found.ticks());
        println!("| {range:?} | {goal} | {period} | {ticks:?} | {time:.3} | {measuring:.3} |");
    }
}

/// The count, the lower bound and the seconds of HiGHS.
fn highs(map: &Map) -> [f64; 3] {
    let level = std::env::temp_dir().join("hedgerow-bench-level.txt");
    Drawing::of(map).save(&level, Format::Tiles).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("highs_guards.py");
    let output = Command::new("python3").args([script, level]).arg("60").output();
    let output = output.expect("python3 runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let numbers: Vec<_> = String::from_utf8_lossy(&output.stdout).split_whitespace().flat_map(str::parse).collect();
    numbers[numbers.len() - 3..].try_into().unwrap()
}

pub fn guards() {
    println!("| Maps | Same count or fewer | Proven by Hedgerow | By HiGHS | Hedgerow s | HiGHS s |");
    println!("|---|---|---|---|---|---|");
    for kind in KINDS {
        let (mut counts, mut times) = ([0; 3], [0.0; 2]);
        for seed in 1..=SEEDS {
            let (map, mut plan) = (made(&format!("{kind}:seed={seed}")), None::<GuardPlan>);
            let time = seconds(1, || plan = Guard::new().sight(Sight::Any).partial(true).solve(&map).ok());
            let (plan, [count, bound, peer_time]) = (plan.unwrap(), highs(&map));
            let own = [plan.count(), plan.lower_bound()].map(|number| number.unwrap() as f64);
            assert!(own[0] >= bound && count >= own[1], "the two contradict each other");
            let facts = [own[0] <= count, plan.status() == Status::Optimal, count == bound];
            counts.iter_mut().zip(facts).for_each(|(count, is_so)| *count += u32::from(is_so));
            times = [times[0] + time, times[1] + peer_time];
        }
        let [same, own, peer] = counts;
        println!("| {kind} | {same} | {own} | {peer} | {:.2} | {:.2} |", times[0], times[1]);
    }
}
