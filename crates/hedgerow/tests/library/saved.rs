//! Files as releases saved them. They never change, and each new version of a format adds its own.

use std::path::{Path, PathBuf};

use hedgerow::{Book, Gaze, Map, Maze, Pos, Purpose, Reader, Terrain};

use crate::support::{made, passages};

fn saved(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved").join(folder));
    entries.unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_square_maze_opens_from_every_format() {
    let (maze, files) = (made("square:6x6:wilson:braid=30:seed=1"), saved("square"));
    for path in &files {
        let read = Reader::new().open(path).and_then(|document| document.into_maze()).unwrap();
        assert_eq!(passages(&read), passages(&maze), "{path:?}");
    }
    assert!(files.len() >= 20);
}

#[test]
fn the_native_document_of_any_grid_opens_whole() {
    for path in saved("grids") {
        let read = Maze::read(std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(read, made(read.recipe().unwrap()), "{path:?}");
    }
}

#[test]
fn a_level_opens_with_its_pieces() {
    let mut map = Map::read("A.~#.\n.>O.S\n.**.B").unwrap();
    map.set_watcher(Pos::new(4, 0), Gaze::new().facing(200).cone(60).range(3.5)).unwrap();
    assert_eq!(map.terrain(Pos::new(2, 0)), Terrain::Reserved);
    for path in saved("level") {
        assert_eq!(Reader::new().purpose(Purpose::Shield).open(&path).unwrap().into_map().unwrap(), map, "{path:?}");
    }
}

#[test]
fn a_level_opens_with_its_patrol_its_fence_and_its_grass() {
    for path in saved("patrol") {
        let map = Map::read(std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(map.patrol(Pos::new(0, 0)), [(0, 0), (1, 0), (1, 1), (0, 0)].map(Pos::from), "{path:?}");
        assert_eq!([(2, 0), (0, 1)].map(|pos| map.terrain(pos.into())), [Terrain::Fence, Terrain::Grass]);
    }
}

#[test]
fn a_plan_with_every_key_makes_its_book() {
    assert_eq!(Book::open(&saved("book")[0]).unwrap().write(std::io::sink()).unwrap().mazes().len(), 3);
}
