//! Tables and JSON as spreadsheets, pandas and other programs save them.

use hedgerow::{Costs, Drawing, Format, Map, Maze, Piece, Pos, Purpose, Reader, Search, Shield, Terrain};
use serde_json::{Value, json};

use crate::support::{Dice, assumed, made, passages, settings, text};

fn converted(file: impl AsRef<[u8]>) -> hedgerow::Result<Map> {
    Reader::new().purpose(Purpose::Convert).read(file)?.into_map()
}

fn steps(file: impl AsRef<[u8]>) -> Option<u64> {
    Search::new().solve(&Reader::new().read(file).unwrap()).unwrap().route().map(|route| route.steps())
}

fn rows(map: &Map) -> Vec<Vec<u8>> {
    let row = |y| (0..map.width()).map(|x| u8::from(map.terrain(Pos::new(x, y)) == Terrain::Wall)).collect();
    (0..map.height()).map(row).collect()
}

#[test]
fn an_empty_row_inside_a_grid_is_floor() {
    let plain = Map::read("T.S\n...\n...\nS.T").unwrap();
    for file in
        ["T,,S\n,,\n,,\nS,,T\n", "T;;S\r\n;;\r\n;;\r\nS;;T", "T\t\tS\n\t\t\n\t\t\nS\t\tT", "\n\nT,,S\n\n\nS,,T\n\n"]
    {
        assert_eq!(Map::read(file).unwrap(), plain, "{file:?}");
    }
    assert_eq!(Shield::new().solve(&plain).unwrap().count(), Some(4));
    assert_eq!(steps("S,#,#,G\n,,,\n#,#,#,#\n"), Some(5));
    assert_eq!(steps("#######\n\n#######\n"), Some(6));
}

#[test]
fn a_row_of_board_letters_is_no_title() {
    for file in ["Txxs\nXXXX\nSXXT", "TXXS\nXXXX\nSxxt", "Toss\nXXXX\nSXXT"] {
        assert_eq!(Reader::new().from(Format::Board).read(file).unwrap().subject().size().height(), 3, "{file}");
    }
}

#[test]
fn labels_are_left_out_or_refused_at_any_size() {
    let mut dice = Dice(3);
    for (width, height) in (2..13).flat_map(|width| (2..13).map(move |height| (width, height))) {
        let mut tiles: Vec<Vec<u8>> = (0..height).map(|_| (0..width).map(|_| dice.below(2) as u8).collect()).collect();
        (tiles[0][0], tiles[1][1]) = (0, 1);
        let line = |values: &[u8]| values.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let header = line(&(0..width).collect::<Vec<_>>());
        let letters = (0..width).map(|x| char::from(b'A' + x).to_string()).collect::<Vec<_>>().join(",");
        let numbered =
            |first| tiles.iter().zip(first..).map(|(row, y)| format!("{y},{}\n", line(row))).collect::<String>();
        for file in [format!(",{header}\n{}", numbered(0)), format!(",{letters}\n{}", numbered(1))] {
            assert_eq!(rows(&converted(&file).unwrap()), tiles, "{file}");
        }
        // Up to 3, a header alone could be floor, wall, start and goal. `0,1` is just tiles.
        let file = format!("{header}\n{}", tiles.iter().map(|row| line(row) + "\n").collect::<String>());
        match converted(&file) {
            Ok(map) => assert!(width == 2 || rows(&map) == tiles, "{file}"),
            Err(error) => assert!(width <= 4 && !error.hints().is_empty(), "{file}\n{error}"),
        }
    }
}

#[test]
fn a_named_format_gives_each_letter_one_meaning() {
    let read =
        |file| Reader::new().purpose(Purpose::Convert).from(Format::Tiles).read(file).unwrap().into_map().unwrap();
    assert_eq!(read("####\n#.O#\n####").piece(Pos::new(2, 1)), Some(Piece::Obstacle));
    let facing = read("####\n#v.#\n#S.#\n####");
    assert_eq!(facing.pieces().map(|(_, piece)| piece).collect::<Vec<_>>(), [Piece::Watcher, Piece::Target]);
}

#[test]
fn infinity_is_wall() {
    for file in ["1,inf,1\n1,1,1", "0 inf 0\n0 0 0", "[[1.0, Infinity, 1.0], [1.0, 1.0, 1.0]]"] {
        assert_eq!(rows(&converted(file).unwrap()), [[0, 1, 0], [0, 0, 0]], "{file}");
    }
    assert_eq!(rows(&converted("0,inf,1\n0,0,0").unwrap()), [[0, 1, 1], [0, 0, 0]]);
}

#[test]
fn json_cells_are_read_in_any_common_spelling() {
    let maze = made("square:5x4:wilson:seed=2");
    let spellings = [
        (["top", "right", "bottom", "left"], ["x", "y"]),
        (["N", "E", "S", "W"], ["col", "row"]),
        (["wall_up", "wall_right", "wall_down", "wall_left"], ["pos_x", "pos_y"]),
        (["northWall", "eastWall", "southWall", "westWall"], ["Column", "Row"]),
    ];
    for ((sides, [x, y]), as_numbers) in spellings.into_iter().flat_map(|names| [(names, false), (names, true)]) {
        let cell = |pos: Pos| {
            let mut cell = json!({x: pos.x(), y: pos.y()});
            for (side, (dx, dy)) in sides.into_iter().zip([(0, -1), (1, 0), (0, 1), (-1, 0)]) {
                let beyond = Pos::new(pos.x().wrapping_add_signed(dx), pos.y().wrapping_add_signed(dy));
                let is_wall = !maze.passages(pos).contains(&beyond);
                cell[side] = if as_numbers { u8::from(is_wall).into() } else { is_wall.into() };
            }
            cell
        };
        let file = Value::from_iter(maze.grid().cells().map(cell)).to_string();
        assert_eq!(passages(&Maze::read(&file).unwrap()), passages(&maze), "{file}");
    }
    let tiles = json!([[{"wall": false}, {"wall": true}], [{"wall": false}, {"wall": false}]]);
    assert_eq!(rows(&converted(tiles.to_string()).unwrap()), [[0, 1], [0, 0]]);
}

#[test]
fn a_graph_is_its_edges() {
    let graph: Value = text(Drawing::of(&Map::read("#####\n#A.B#\n#####").unwrap()), Format::Graph).parse().unwrap();
    assert_eq!(steps(graph.to_string()), Some(2));
    let mut cut = graph.clone();
    for key in ["edges", "links"] {
        cut[key].as_array_mut().unwrap().pop();
    }
    assert_eq!(steps(cut.to_string()), None);
    let mut directed = graph;
    directed["directed"] = true.into();
    assert!(Reader::new().read(directed.to_string()).unwrap_err().to_string().contains("directed"));
}

#[test]
fn diagonal_edges_carry_their_weight() {
    let map = Reader::new().moves(hedgerow::Moves::Eight).read("A.\n.B").unwrap().into_map().unwrap();
    let graph: Value = text(Drawing::of(&map), Format::Graph).parse().unwrap();
    let total: f64 = graph["links"].as_array().unwrap().iter().map(|edge| edge["weight"].as_f64().unwrap_or(1.0)).sum();
    assert!((total - 4.0 - 2.0 * 2f64.sqrt()).abs() < 1e-6, "{graph}");
}

#[test]
fn costs_are_read_right_or_refused() {
    let cost = |map, costs| {
        Shield::new().costs(Costs::read(costs)?).solve(&Map::read(map).unwrap()).map(|plan| plan.cost().unwrap())
    };
    assert_eq!(cost("T\n.\n.\nS", "1\n30\n12\n1\n").unwrap(), 12);
    assert_eq!(cost("T..S", "1.0 7.0 9.0 1.0").unwrap(), 7);
    assert!(cost("T..S", "1;2.000;3.000;1").is_err());
}

#[test]
fn groups_of_bits_are_no_map_without_a_route() {
    let error = Reader::new().read("1011\n1100\n1001\n0110\n0011\n1110\n1010\n0101\n1101\n").unwrap_err();
    assert!(settings(&error).contains(&"wall"), "{error}");
}

#[test]
fn what_cannot_be_read_is_named_with_the_way_round() {
    let zip = |name: &str| [b"PK\x03\x04".as_slice(), &[0; 26], name.as_bytes(), &[0; 9]].concat();
    let boxed = |brand: &str| [b"\0\0\0\x18ftyp".as_slice(), brand.as_bytes(), &[0; 12]].concat();
    for (file, name, way) in [
        (zip("xl/workbook.xml"), "workbook", "CSV"),
        (zip("tiles.npy"), "npz", "npy"),
        (boxed("heic"), "HEIC", "PNG"),
        (boxed("avif"), "AVIF", "PNG"),
    ] {
        let message = Reader::new().read(file).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(way), "{message}");
    }
}

#[test]
fn an_error_in_json_has_its_line_and_column() {
    let native = text(Drawing::of(&made("square:3x3:wilson:seed=1")), Format::Json);
    let broken = [native.replacen("\"width\": 3", "\"width\": \"x\"", 1), "{\"maze\": [[0, 1],\n [0 1]}".into()];
    for file in broken {
        let error = Reader::new().read(&file).unwrap_err();
        assert!(error.line() > Some(1) && error.column().is_some(), "{error}\n{file}");
    }
}

#[test]
fn edited_walls_drop_the_recipe() {
    let json = |recipe| text(Drawing::of(&made(recipe)), Format::Json).parse::<Value>().unwrap();
    let mut edited = json("square:6x6:wilson:seed=1");
    assert!(Maze::read(edited.to_string()).unwrap().recipe().is_some());
    edited["walls"] = json("square:6x6:wilson:seed=2")["walls"].take();
    let document = Reader::new().read(edited.to_string()).unwrap();
    assert!(document.recipe().is_none() && assumed(&document).contains("recipe"));
}
