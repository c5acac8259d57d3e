use crate::{run, run_in};

#[test]
fn the_default_fits_a_terminal_and_its_recipe_makes_it_again() {
    for grid in ["square", "hex", "triangle", "circle"] {
        let format = if grid == "square" { "box" } else { "braille" };
        let first = run(&format!("generate --solve --grid {grid} --format {format}"), "");
        assert!(first.out.lines().count() + first.err.lines().count() < 24, "{grid}\n{}", first.out);
        assert!(first.out.lines().all(|line| line.chars().count() <= 80) && first.err.contains(" steps "));
        let recipe = first.err.lines().find_map(|line| line.strip_prefix("recipe: ")).unwrap();
        assert_eq!(run(&format!("generate --solve --format {format} --recipe {recipe}"), "").out, first.out);
    }
}

#[test]
fn what_generate_writes_solve_reads() {
    let steps = run("solve --json", run("generate 9x6 --seed 3", "").out).json()["steps"].as_u64().unwrap();
    for (format, scale) in
        [("blocks", 1), ("ascii", 1), ("json", 1), ("graph", 1), ("hex", 1), ("tiles", 2), ("csv", 2)]
    {
        let maze = run(&format!("generate 9x6 --seed 3 --solve --format {format}"), "").out;
        assert_eq!(run("solve --json", maze).json()["steps"], steps * scale, "{format}");
    }
}

#[test]
fn a_file_takes_the_format_of_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    for (name, opening) in
        [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.pbm", b"P4"), ("a.npy", b"\x93NUMPY")]
    {
        let done = run_in(folder.path(), &format!("generate 5 -o {name}"), "");
        assert!(done.code == 0 && done.out.is_empty());
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(opening), "{name}");
    }
    run_in(folder.path(), "generate -o a.xyz", "").is_refused("--format");
}

#[test]
fn analyze_rates_what_was_asked_for() {
    let report = run("analyze --json", run("generate --grid hex --difficulty 6", "").out).json();
    assert_eq!((&report["difficulty"], &report["perfect"], &report["loops"]), (&6.into(), &true.into(), &0.into()));
}

#[test]
fn bad_requests_say_what_to_do() {
    let requests = [
        ("0", "from 1"),
        ("-3", "from 1"),
        ("5x", "WxH"),
        ("99999999999999999999", "limit"),
        ("40000", "1,000,000,000"),
        ("4000 --grid hex", "10,000,000"),
        ("5 --start 5,0", "off the grid"),
        ("--grid hex -a eller", "wilson"),
        ("-a wilsen", "wilson"),
        ("--stroke 0", "--stroke"),
        ("--recipe square:5x5", "recipe"),
    ];
    requests.into_iter().for_each(|(request, words)| run(&format!("generate {request}"), "").is_refused(words));
}

#[test]
fn a_data_set_goes_to_a_pipe_or_to_the_files_of_a_split() {
    let lines = run("dataset -n 3 --size 4 --seed 7 --first 2", "").out;
    let last: serde_json::Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
    assert!(last["index"] == 4 && last["steps"] == last["route"].as_array().unwrap().len() - 1);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(crate::run_in(folder.path(), "dataset -n 50 --split 80,10,10 -o m.npz", "").code, 0);
    crate::run_in(folder.path(), "dataset --grid hex -o m.npz", "").is_refused(".jsonl");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_recipe_can_come_from_a_file() {
    let (folder, recipe) = (tempfile::tempdir().unwrap(), "square:7x5:wilson:seed=4");
    std::fs::write(folder.path().join("recipe.txt"), format!("\u{feff}{recipe}\r\n")).unwrap();
    let from_file = run_in(folder.path(), "generate --recipe @recipe.txt", "");
    assert!(from_file.code == 0 && from_file.out == run(&format!("generate --recipe {recipe}"), "").out);
    run_in(folder.path(), "generate --recipe @missing.txt", "").is_refused("missing.txt");
}

#[test]
fn a_flag_without_effect_gets_a_note() {
    let level = run("generate 4 -f tmj", "").out;
    for (arguments, input, flag) in [
        ("generate --theme night", "", "--theme"),
        ("solve --wall x", &*level, "--wall"),
        ("shield --cone 60", "T.S", "--cone"),
    ] {
        let done = run(arguments, input);
        assert!(done.code == 0 && done.err.contains("no effect") && done.err.contains(flag), "{}", done.err);
    }
}

#[test]
fn what_could_not_be_printed_used_or_reached_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(crate::run_in(folder.path(), "generate 3 --cell-size 4 -o small.png", "").code, 0);
    for (line, words) in [
        ("generate 400 --paper a4 -o a.pdf", "will do"),
        ("generate 3000 -d 5", "out of reach"),
        ("dataset -n 6 --size 5 -a designed --steps 20..30 -o a.jsonl", "no route had 20..30 steps"),
        ("dataset -n 4 --size 4,5 -o a.csv", "one size"),
        ("book -n 1 --kdp --paper a3 -o a.pdf", "KDP prints pages"),
        ("book -n 1 -d 1 --kdp --start-picture small.png -o a.pdf", "pixels to the inch"),
    ] {
        crate::run_in(folder.path(), line, "").is_refused(words);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
