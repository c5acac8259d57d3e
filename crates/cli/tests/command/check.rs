use std::fs;

use crate::{run, run_in};

#[test]
fn a_failed_answer_is_exit_1() {
    let code = |flags: &str| run(&format!("check --answer {flags}"), "S.#\n#.G").code;
    assert_eq!(["RDR", "RLRDR", "RLRDR --shortest", "RD", "RR", "what"].map(code), [0, 0, 1, 1, 1, 1]);
    let report = run("check --answer RRD --json", "S.#\n#.G").json();
    assert_eq!(
        (&report["valid"], &report["steps"], &report["first_fault"]["step"]),
        (&false.into(), &3.into(), &2.into())
    );
}

#[test]
fn each_line_of_the_answers_goes_with_a_maze_of_the_data_set() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    for name in ["set.jsonl", "set.tokens"] {
        run(&format!("dataset -n 5 --size 4,5 --ends random --seed 1 -o {name}"));
        // A line of the data set holds its own route.
        let whole = fs::read_to_string(folder.path().join(name)).unwrap();
        let mut lines: Vec<_> = whole.lines().collect();
        assert_eq!(run(&format!("check {name} --answers {name} --shortest")).code, 0);
        lines[2] = "";
        fs::write(folder.path().join("answers.txt"), lines.join("\r\n") + "\r\n\r\n").unwrap();
        let checked = run(&format!("check {name} --answers answers.txt"));
        assert!(checked.code == 1 && checked.out.starts_with("line 3: unreadable") && checked.out.contains("4 of 5"));
        assert_eq!(run(&format!("check {name} --answers answers.txt --json")).out.lines().count(), 5);
        fs::write(folder.path().join("answers.txt"), lines[..4].join("\n")).unwrap();
        run(&format!("check {name} --answers answers.txt")).is_refused(if name == "set.jsonl" {
            "no answer has the index 4"
        } else {
            "4 lines for 5 mazes"
        });
        fs::write(folder.path().join("cut"), &whole[..whole.rfind('\n').unwrap() - 200]).unwrap();
        run(&format!("check cut --answers {name}")).is_refused("cut:5:");
    }
}

#[test]
fn the_cheapest_route_goes_round_dear_ground() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("costs.csv"), "1,9,1\n1,2,1\n").unwrap();
    let report = run_in(folder.path(), "solve --costs costs.csv --json", "S.G\n...").json();
    assert_eq!((report["cost"].as_f64(), report["steps"].as_u64()), (Some(5.0), Some(4)));
    run_in(folder.path(), "solve --costs costs.csv", "S.G").is_refused("the costs are for 3x2");
}

#[test]
fn answers_go_with_the_mazes_of_their_indices() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    run("dataset -n 5 --size 5 --ends random --seed 1 -o set.jsonl");
    let rows = fs::read_to_string(folder.path().join("set.jsonl")).unwrap();
    let check = |key: &str| {
        let reply =
            |row: serde_json::Value| serde_json::json!({key: row["index"], "response": row["route"]}).to_string();
        let replies: Vec<_> = rows.lines().rev().map(|row| reply(serde_json::from_str(row).unwrap())).collect();
        fs::write(folder.path().join("replies.jsonl"), replies.join("\n")).unwrap();
        run("check set.jsonl --answers replies.jsonl")
    };
    assert_eq!(check("index").code, 0);
    check("id").is_refused("not in the order");
}
