use serde_json::json;

use crate::{run, run_in};

#[test]
fn the_route_is_drawn_and_counted() {
    let done = run("solve", "#####\n#S  #\n### #\n#E  #\n#####\n");
    assert_eq!((done.code, &*done.out), (0, "#####\n#A**#\n###*#\n#B**#\n#####\n"));
    assert!(done.err.starts_with("6 steps"));
}

#[test]
fn the_report_has_the_promised_keys() {
    let report = run("solve --json --moves 8", "S.\n.G").json();
    let expected = json!({"unit": "tiles", "width": 2, "height": 2, "start": [0, 0], "goal": [1, 1], "steps": 1, "route": [[0, 0], [1, 1]]});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&report[key], value));
    assert_eq!(report["length"], std::f64::consts::SQRT_2);
}

#[test]
fn no_route_is_an_answer_and_a_bad_end_is_an_error() {
    let none = run("solve", "S#G");
    assert!(none.code == 1 && none.err.contains("no route"));
    assert!(run("solve --json", "S#G").json()["steps"].is_null());
    run("solve --start 1,0", "S#G").is_refused("inside a wall");
    run("solve --goal 3,0", "S#G").is_refused("off the grid");
    run("solve", "").is_refused("empty");
    run("solve", (0..=255).collect::<Vec<u8>>()).is_refused("binary");
    run("solve no-such-file", "").is_refused("no-such-file");
    run("solve", "###\n#S?\n#E#").is_refused("<stdin>:2:3:");
}

#[test]
fn a_scenario_fails_when_a_row_does_not_match() {
    let folder = tempfile::tempdir().unwrap();
    for (length, code, sum) in [("2.41", 0, "1 of 1"), ("3", 1, "0 of 1")] {
        std::fs::write(folder.path().join("a.scen"), format!("version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t{length}\n"))
            .unwrap();
        let done = run_in(folder.path(), "solve --scenario a.scen", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
        assert!(done.code == code && done.out.contains(sum), "{}", done.out);
    }
}

#[test]
fn ends_in_pixels_and_the_route_in_pixels() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "generate 8 --seed 1 -o a.png", "");
    let solve = |flags: &str| run_in(folder.path(), &format!("solve a.png --json {flags}"), "");
    let by_cells = solve("--start 2,3 --goal 6,1").json();
    let line = by_cells["picture_route"].as_array().unwrap();
    let (first, last) = (&line[0], &line[line.len() - 1]);
    let by_pixels = solve(&format!("--start {},{}px --goal {}px,{}px", first[0], first[1], last[0], last[1]));
    assert_eq!(by_pixels.json(), by_cells);

    solve("--start 5000,5px").is_refused("--start X,Ypx");
    solve("--start 5px").is_refused("not a position");
    run("solve --start 1,1px", "#####\nS   E\n#####").is_refused("no picture");
    assert!(run("solve --json", "#####\nS   E\n#####").json().get("picture_route").is_none());
}
