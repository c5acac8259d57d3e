use crate::run_in;

#[test]
fn a_book_needs_only_its_file_name() {
    let folder = tempfile::tempdir().unwrap();
    let done = run_in(folder.path(), "book -o b.pdf", "");
    assert!(done.code == 0 && done.err.contains("20 mazes on 26 pages"), "{}", done.err);
    assert!(std::fs::read(folder.path().join("b.pdf")).unwrap().starts_with(b"%PDF"));
    run_in(folder.path(), "book -o b.svg", "").is_refused("are PDFs");
}

#[test]
fn a_listed_recipe_makes_its_maze_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("plan.toml"), include_str!("../../../../examples/book.toml")).unwrap();
    let report = run_in(folder.path(), "book plan.toml --count 1 --json", "").json();
    assert!(report["pages"] == 24 && folder.path().join("plan.pdf").exists());
    let listed = &report["mazes"][1];
    let maze = run_in(folder.path(), &format!("generate -f json --recipe {}", listed["recipe"].as_str().unwrap()), "");
    assert_eq!(run_in(folder.path(), "analyze --json", maze.out).json()["effort"], listed["effort"]);
}
