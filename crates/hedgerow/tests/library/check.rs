//! Judging proposed routes.

use hedgerow::{Check, FaultKind, Map, Maze, Moves, Pos, Side, Verdict};

use crate::support::{Dice, distances, made};

fn judged(map: &str, answer: &str) -> Verdict {
    Check::new().answer(&Map::read(map).unwrap(), answer).unwrap()
}

const BEND: &str = "A..\n#..\n#.B";

#[test]
fn every_spelling_of_a_shortest_route_is_shortest() {
    for answer in [
        "RDDR",
        "rrdd",
        "ESES",
        "R D R D",
        "R,R,D,D\r",
        "r-d-d-r",
        "right down down right",
        "Right, then down, down and right.",
        "east -> south -> south -> east",
        "right → right → down → down",
        "→↓↓→",
        r#"["right", "down", "down", "right"]"#,
        "<|right|><|down|><|down|><|right|>",
        "Let me think: 2 ways. <answer>RDDR</answer>",
        "**Answer:** `RDDR`",
        r#""right\ndown\ndown\nright""#,
        r#"{"index": 3, "answer": "RDDR"}"#,
        r#"{"route": [[0,0],[1,0],[1,1],[1,2],[2,2]]}"#,
        "(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)",
        "0,0 1,0 2,0 2,1 2,2",
        "(0,0)-(1,0)->(1,1)-->(1,2) → (2,2).",
        "0,0-1,0-1,1-1,2-2.0,2.0",
        "<PATH_START> (0,0) (0,1) (1,1) (2,1) (2,2) <PATH_END>",
    ] {
        let verdict = judged(BEND, answer);
        assert!(verdict.shortest() && verdict.correct() && verdict.steps() == 4, "{answer}: {verdict:?}");
    }
}

#[test]
fn the_first_fault_has_its_kind_its_step_and_its_place() {
    use FaultKind::*;
    for (answer, kind, step, at) in [
        ("RDLUU", Blocked, 3, (1, 1)),
        ("U", Blocked, 1, (0, 0)),
        ("right south-east", Blocked, 2, (1, 0)),
        ("0,0 -1,0", Blocked, 1, (0, 0)),
        ("0,0 0,1", Blocked, 1, (0, 0)),
        ("0,0 1,0 2,1", Jump, 2, (1, 0)),
        ("0,0 0,0", Jump, 1, (0, 0)),
        ("1,0 1,1 1,2 2,2", WrongStart, 0, (0, 0)),
        ("RDDRU", Unfinished, 5, (2, 1)),
        ("", Unreadable, 0, (0, 0)),
        ("no route", Solvable, 0, (0, 0)),
        ("right until the wall", Unreadable, 0, (0, 0)),
        ("red", Unreadable, 0, (0, 0)),
        ("0,0 1", Unreadable, 0, (0, 0)),
        ("4", Unreadable, 0, (0, 0)),
    ] {
        let verdict = judged(BEND, answer);
        let fault = verdict.first_fault().unwrap();
        assert_eq!((fault.kind(), fault.step(), fault.at()), (kind, step, at.into()), "{answer}");
        assert!(!verdict.reached() && !verdict.correct() && verdict.valid() == (kind == Unfinished));
    }
    assert!(judged("A#B", "Infeasible").correct() && !judged("A#B", "none").reached() && !judged("A#B", "RR").valid());
}

#[test]
fn rows_come_first_only_when_that_is_said() {
    let (map, answer) = (Map::read(BEND).unwrap(), "0,0 0,1 1,1 2,1 2,2");
    assert!(Check::new().answer(&map, answer).unwrap().first_fault().unwrap().message().contains("rows first"));
    assert!(Check::new().rows_first(true).answer(&map, answer).unwrap().shortest());
}

#[test]
fn with_diagonals_the_shortest_is_by_length() {
    let mut map = Map::read("A.B\n...").unwrap();
    map.set_moves(Moves::Eight);
    let [straight, bent] = ["E E", "SE NE"].map(|answer| Check::new().answer(&map, answer).unwrap());
    assert!(straight.shortest() && bent.reached() && !bent.shortest() && bent.steps() == 2);
}

#[test]
fn random_walks_on_any_grid_are_judged_as_a_plain_search_judges_them() {
    let mut dice = Dice(4);
    for recipe in ["square:4x4:wilson:weave=100:braid=100", "hex:3x3:prim:braid=100", "circle:3:wilson:braid=100"] {
        let maze: Maze = made(&format!("{recipe}:seed=2"));
        let left = distances(maze.goals()[0], |pos| maze.passages(pos));
        for _ in 0..200 {
            let mut walk = vec![maze.start()];
            while left[&walk[walk.len() - 1]] > 0 && dice.below(30) > 0 {
                let (here, is_careful) = (walk[walk.len() - 1], dice.below(5) > 0);
                let ways: Vec<_> =
                    maze.passages(here).into_iter().filter(|to| !is_careful || left[to] < left[&here]).collect();
                walk.push(dice.pick(&ways));
            }
            let (reached, steps) = (left[&walk[walk.len() - 1]] == 0, walk.len() as u64 - 1);
            let name = |step: &[Pos]| {
                let names = ["N", "E", "S", "W", "NE", "SE", "SW", "NW"];
                names.into_iter().find(|name| maze.step(step[0], name.parse::<Side>().unwrap()) == Some(step[1]))
            };
            let moves = walk.windows(2).map(name).collect::<Option<Vec<_>>>().map(|moves| moves.join(" "));
            for answer in moves.into_iter().filter(|moves| !moves.is_empty()).chain([format!("{walk:?}")]) {
                let verdict = Check::new().answer(&maze, &answer).unwrap();
                let expected = (true, reached, reached && steps == left[&maze.start()], steps);
                assert_eq!(
                    (verdict.valid(), verdict.reached(), verdict.shortest(), verdict.steps()),
                    expected,
                    "{answer}"
                );
            }
        }
    }
}
