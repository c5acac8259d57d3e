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
