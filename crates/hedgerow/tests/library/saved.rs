//! Files as releases saved them. They never change, and each new version of a format adds its own.

use std::path::{Path, PathBuf};

use hedgerow::{Book, Drawing, Format, Gaze, Map, Maze, Pos, Purpose, Reader, Recipe, Terrain};
use serde_json::Value;

use crate::support::{made, passages, text};

fn saved(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved").join(folder));
    entries.unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn json_in(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn json_of(drawing: Drawing<'_>) -> Value {
    serde_json::from_str(&text(drawing, Format::Json)).unwrap()
}

#[test]
fn a_square_maze_opens_from_every_format() {
    let (maze, files) = (made("square:6x6:wilson:braid=30:seed=1"), saved("square"));
    for path in &files {
        let read = Reader::new().open(path).and_then(|document| document.into_maze()).unwrap();
        assert_eq!(passages(&read), passages(&maze), "{path:?}");
    }
    assert!(files.len() >= 22);
}

#[test]
fn the_native_document_of_any_grid_opens_whole() {
    for path in saved("grids") {
        let read = Maze::read(std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(read, made(read.recipe().unwrap()), "{path:?}");
        // A line of a data set has keys of its own besides.
        if path.extension().unwrap() == "json" {
            assert_eq!(json_of(Drawing::of(&read)), json_in(&path), "{path:?}");
        }
    }
}

#[test]
fn a_graph_opens_with_its_crossings() {
    let read = Maze::read(std::fs::read(&saved("crossings")[0]).unwrap()).unwrap();
    let mut expected = json_of(Drawing::of(&made("square:8x8:designed:weave=80:seed=1")));
    expected.as_object_mut().unwrap().remove("recipe");
    assert_eq!(json_of(Drawing::of(&read)), expected);
}

#[test]
fn a_made_map_opens_whole_and_its_recipe_still_gives_it() {
    for path in saved("made-maps") {
        let read = Reader::new().open(&path).unwrap().into_map().unwrap();
        assert_eq!(json_of(Drawing::of(&read)), json_in(&path), "{path:?}");
        assert_eq!(read, read.recipe().unwrap().parse::<Recipe>().unwrap().generate_map().unwrap(), "{path:?}");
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
fn a_covered_level_opens_with_all_that_format_2_holds() {
    let path = |extension: &str| saved("guarded")[0].with_file_name(format!("guarded.{extension}"));
    let read = |extension: &str| {
        let map = Reader::new().purpose(Purpose::Shield).open(path(extension)).unwrap().into_map().unwrap();
        with_sorted_obstacles(json_of(Drawing::of(&map)))
    };
    let mut expected = with_sorted_obstacles(json_in(&path("json")));
    assert_eq!(read("json"), expected);
    // A Tiled map has neither diagonal moves nor water, and its watchers see at any angle.
    expected["rules"] = serde_json::json!({"sight": "any"});
    expected["moves"] = 4.into();
    expected["tiles"][4] = "....~.~..".into();
    assert_eq!(read("tmx"), expected);
    assert_eq!(read("tmj"), expected);
}

/// A plan writes its own obstacles after those of the map, and a map that is read has one list.
fn with_sorted_obstacles(mut document: Value) -> Value {
    document["obstacles"].as_array_mut().unwrap().sort_by_key(Value::to_string);
    document
}

#[test]
fn a_plan_with_stories_names_and_hidden_pictures_makes_its_book() {
    let contents = Book::open(&saved("plans")[0]).unwrap().write(std::io::sink()).unwrap();
    let recipes: Vec<_> = contents.mazes().iter().map(|maze| maze.recipe().to_string()).collect();
    assert_eq!(recipes.len(), 5);
    assert!(recipes[0].contains(":winding=70:weave=50:ends=vertical:"), "{recipes:?}");
    assert!(recipes[3..].iter().all(|recipe| recipe.contains(":reveal=")), "{recipes:?}");
    assert_eq!(contents.mazes()[0].caption(), Some("Help the mouse find the cheese"));
}

#[test]
fn a_plan_with_every_key_makes_its_book() {
    assert_eq!(Book::open(&saved("book")[0]).unwrap().write(std::io::sink()).unwrap().mazes().len(), 3);
}
