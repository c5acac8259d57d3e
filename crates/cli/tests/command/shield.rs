use serde_json::json;

use crate::run;

const CROSS: &str = ".T.\nT.S\n.S.\n";

#[test]
fn the_board_is_printed_with_its_obstacles() {
    let done = run("shield", CROSS);
    assert_eq!((done.code, &*done.out), (0, ".T.\nTOS\n.S.\n"));
    let report = run("shield --json", CROSS).json();
    assert_eq!(
        (&report["status"], &report["count"], &report["obstacles"]),
        (&json!("optimal"), &json!(1), &json!([[1, 1]]))
    );
    assert_eq!(report["proof"].as_array().unwrap().len(), 1);
}

#[test]
fn impossible_and_over_budget_are_answers() {
    let impossible = run("shield", "TS.");
    assert!(impossible.code == 1 && impossible.err.contains("the watcher at 0,0 and the target at 1,0"));
    assert_eq!(run("shield --json", "TS.").json()["exposed"], json!([{"watcher": [0, 0], "target": [1, 0]}]));
    let over = run("shield --budget 1", "T.S\n...\nS.T");
    assert!(over.code == 1 && over.err.contains("4 obstacles"));
    assert_eq!(run("shield --budget 1", CROSS).code, 0);
}

#[test]
fn the_judge_prints_one_word() {
    for (board, verdict) in [("3\nX T X\nT X S\nX S X\n", "YES\n"), ("3\nT S X\nX X X\nX X X\n", "NO\n")] {
        let done = run("shield --judge", board);
        assert_eq!((done.code, &*done.out, &*done.err), (0, verdict, ""));
    }
}

#[test]
fn a_walk_is_hidden_or_its_exposed_tiles_are_named() {
    let hidden = run("shield --route --sight straight", "A***B\n.....\n..v..\n..^..");
    assert_eq!((hidden.code, &*hidden.out), (0, "A***B\n..O..\n..v..\n..^..\n"));
    let exposed = run("shield --route", "A...B\n##T##");
    assert!(exposed.code == 1 && exposed.err.contains("the watcher at 2,1 and the route at 2,0"), "{}", exposed.err);
}

#[test]
fn the_unseen_route_goes_round() {
    let level = "A...B\n.#.#.\n.#^#.\n.###.\n.....";
    let report = run("solve --unseen --json", level).json();
    assert_eq!((&report["seen"], &report["steps"]), (&json!(0), &json!(12)));
    assert_eq!(run("solve --unseen --range 1 --json", level).json()["steps"], 4);
    run("solve --sight any", level).is_refused("--unseen");
}

#[test]
fn costs_move_the_obstacle_and_go_into_the_model() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("costs.txt"), "0 7 9 3 0\n").unwrap();
    let shield = |flags: &str, board| crate::run_in(folder.path(), &format!("shield --costs costs.txt {flags}"), board);
    assert_eq!(shield("--budget 3", "T...S").out, "T..OS\n");
    assert_eq!(shield("--budget 2", "T...S").code, 1);
    assert!(shield("-f lp", "T...S").out.contains("cost: + 7 x_1_0 + 9 x_2_0 + 3 x_3_0\n"));
    shield("--json", "T..S").is_refused("the costs are for 5x1 tiles");
}

#[test]
fn writing_a_level_back_loses_nothing_and_can_be_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("a-tiles.png"), "my art").unwrap();
    for (name, format) in [("a.json", "tmj"), ("a.tmx", "tmx")] {
        crate::run_in(folder.path(), &format!("convert -f {format} -o {name}"), "A...B\n.....\n#.T.#");
        for sight in ["straight", "any", "any"] {
            assert_eq!(
                crate::run_in(folder.path(), &format!("shield {name} --route --sight {sight} -o {name}"), "").code,
                0
            );
        }
        assert!(
            read(name).contains("a-tiles-2.png") && read(name).matches("\"obstacle\"").count() == 3,
            "{}",
            read(name)
        );
        assert_eq!(crate::run_in(folder.path(), &format!("shield {name}"), "").out, "A***B\n.OOO.\n#.T.#\n");
    }
    assert_eq!(read("a-tiles.png"), "my art");
}

#[test]
fn spaces_can_be_the_floor_of_a_board() {
    assert_eq!(run("shield --json", "T   S\n     \nS   T\n").json()["count"], 4);
}
