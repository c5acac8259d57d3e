//! The table of recipe hashes. A line of it never changes, and new lines are only added.
//!
//! A hash is 64-bit FNV-1a of a text that names positions alone, so storage plays no part: each
//! cell as `x,y:` with ` x,y` for each passage clockwise and then `;`, then `doors` with ` x,y` for
//! each, then `;ends x,y x,y`. A recipe for a map gives it in the `tiles` format.
//! A puzzle, or a map with patrols, gives its native document, without white space.

use hedgerow::{Algorithm, Dataset, Drawing, Ends, Format, GridKind, Pos, Recipe, Request, Split};

use crate::support::{named_shapes, text};

const TABLE: &str = include_str!("../recipes.tsv");
/// The share that each of the first mazes of a data set goes to, then its grid, size and shape.
const SPLITS: &str = include_str!("../splits.tsv");

fn hash(recipe: &Recipe) -> String {
    let listed = |all: &[Pos]| all.iter().map(|pos| format!(" {pos}")).collect::<String>();
    let words = if ["puzzle=", "patrols="].iter().any(|key| recipe.to_string().contains(key)) {
        let (map, maze) = (recipe.generate_map().ok(), recipe.generate().ok());
        let drawing = maze.as_ref().map_or_else(|| Drawing::of(map.as_ref().unwrap()), Drawing::of);
        text(drawing, Format::Json).split_whitespace().collect()
    } else if recipe.is_for_map() {
        text(Drawing::of(&recipe.generate_map().unwrap()), Format::Tiles)
    } else {
        let maze = recipe.generate().unwrap();
        let cells: String =
            maze.grid().cells().map(|cell| format!("{cell}:{};", listed(&maze.passages(cell)))).collect();
        format!("{cells}doors{};ends {}{}", listed(&maze.doors()), maze.start(), listed(maze.goals()))
    };
    format!(
        "{:016x}",
        words
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    )
}

#[test]
fn every_recipe_gives_the_maze_that_it_always_gave() {
    for (expected, line) in TABLE.lines().map(|row| row.split_once('\t').unwrap()) {
        let recipe: Recipe = line.parse().unwrap();
        assert_eq!((&*hash(&recipe), &*recipe.to_string()), (expected, line));
    }
}

/// `APPEND=FILE` adds a line to the table for each recipe in that file.
#[test]
fn no_recipe_is_in_the_table_twice() {
    let mut recipes: Vec<_> = TABLE.lines().map(|row| row.split_once('\t').unwrap().1.to_owned()).collect();
    let mut table = TABLE.to_owned();
    for line in std::env::var("APPEND").map_or(String::new(), |path| std::fs::read_to_string(path).unwrap()).lines() {
        let recipe: Recipe = line.parse().unwrap();
        table += &format!("{}\t{recipe}\n", hash(&recipe));
        recipes.push(recipe.to_string());
    }
    assert_eq!(recipes.iter().collect::<std::collections::BTreeSet<_>>().len(), recipes.len());
    if table != TABLE {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recipes.tsv"), table).unwrap();
    }
}

#[test]
fn the_table_has_every_choice() {
    let has = |parts: &[&str]| TABLE.lines().any(|row| parts.iter().all(|part| row.contains(part)));
    for &kind in GridKind::ALL {
        let grid = Request::new().grid(kind).resolve().unwrap().grid().clone();
        let mut algorithms = Algorithm::ALL.iter().filter(|algorithm| algorithm.supports(&grid));
        assert!(algorithms.all(|algorithm| has(&[kind.name(), algorithm.name()])), "{kind}");
    }
    assert!(named_shapes().iter().all(|shape| has(&[&format!("shape={shape}")])));
    assert!(hedgerow::PuzzleKind::ALL.iter().all(|kind| has(&[&format!("puzzle={kind}")])));
    assert!(Ends::ALL.iter().all(|&ends| ends == Ends::default() || has(&[&format!("ends={ends}")])));
}

#[test]
fn a_data_set_always_derives_the_same_seeds() {
    let recipe = |index| Dataset::new(Request::new().seed(7)).recipe(index).unwrap().to_string();
    assert!(recipe(0).ends_with("seed=13309476754707697221") && recipe(1 << 40).ends_with("seed=14003158643953237838"));
}

#[test]
fn every_maze_goes_to_the_share_that_it_always_went_to() {
    let folder = tempfile::tempdir().unwrap();
    for row in SPLITS.lines() {
        let [expected, kind, size, shape] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let request = Request::new().grid(kind.parse().unwrap()).size(size.parse().ok()).shape(shape.parse().ok());
        let dataset = Dataset::new(request.algorithm(Algorithm::Wilson).seed(7)).count(expected.len() as u64);
        let files = dataset.save(folder.path().join("m.jsonl"), None, Split::new(34, 33, 33).unwrap()).unwrap();
        let mut shares = vec![' '; expected.len()];
        for ((path, _), share) in files.iter().zip(['0', '1', '2']) {
            for line in std::fs::read_to_string(path).unwrap().lines() {
                let maze: serde_json::Value = serde_json::from_str(line).unwrap();
                shares[maze["index"].as_u64().unwrap() as usize] = share;
            }
        }
        assert_eq!(String::from_iter(shares), expected, "{row}");
    }
    assert!(GridKind::ALL.iter().all(|kind| SPLITS.contains(&format!("\t{kind}\t"))));
}
