//! Files that have two plausible readings. With no options the right one is taken, or the choice is named.

use std::{fs, io::Write};

use hedgerow::{
    Check, Costs, Drawing, Format, Gaze, Map, Maze, Piece, Pos, Purpose, Reader, Search, Shield, Sight, Status, Terrain,
};
use serde_json::json;

use crate::support::{is_perfect, made, settings, text};

fn steps(file: impl AsRef<[u8]>) -> Option<u64> {
    Some(Search::new().solve(&Reader::new().read(file).unwrap()).unwrap().route()?.steps())
}

/// A Tiled map of 5x3, with a watcher and a target at the ends of its middle row.
fn level(layers: &str) -> String {
    let people = r#"<object type="watcher" x="5" y="15"/><object type="target" x="45" y="15"/>"#;
    let size = r#"width="5" height="3" tilewidth="10" tileheight="10""#;
    format!(r#"<map {size}>{layers}<objectgroup name="people">{people}</objectgroup></map>"#)
}

/// A layer with a tile in the middle, or else in a corner.
fn layer(attributes: &str, is_between: bool) -> String {
    let ids = if is_between { "0,0,0,0,0,0,0,1,0,0,0,0,0,0,0" } else { "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0" };
    format!(r#"<layer {attributes} width="5" height="3"><data encoding="csv">{ids}</data></layer>"#)
}

fn count(file: &str) -> hedgerow::Result<Option<u64>> {
    Ok(Shield::new().solve(&Map::read(file)?)?.count())
}

#[test]
fn a_games_map_is_seen_at_any_angle_and_a_contests_board_along_its_rows() {
    let slant = Map::read("T....\n.....\n....S").unwrap();
    let mut ranged = slant.clone();
    ranged.set_watcher(Pos::new(0, 0), Gaze::new().range(9.0)).unwrap();
    let facing = Map::read(">....\n.....\n....S").unwrap();
    let tiled = Map::read(text(Drawing::of(&slant), Format::Tmx)).unwrap();
    let found = |map: &Map| Shield::new().solve(map).map(|plan| (plan.sight(), plan.count())).unwrap();
    assert_eq!(found(&slant), (Sight::Straight, Some(0)));
    assert_eq!([&ranged, &facing, &tiled].map(found), [(Sight::Any, Some(1)); 3]);
    assert!(Shield::new().can_hide_with_exactly(&tiled, 0).unwrap());
}

#[test]
fn a_covered_map_remembers_its_rules() {
    let map = Map::read("T......\n.......\n......S").unwrap();
    let plan = Shield::new().sight(Sight::Shadowcast).clearance(2).solve(&map).unwrap();
    for format in [Format::Json, Format::Tmx, Format::Tmj] {
        let saved = text(Drawing::of(&map).plan(&plan), format);
        let bare = Reader::new().purpose(Purpose::Shield).replan(true).read(saved).unwrap().into_map().unwrap();
        let again = Shield::new().solve(&bare).unwrap();
        assert_eq!((again.sight(), again.obstacles()), (Sight::Shadowcast, plan.obstacles()), "{format}");
    }
}

#[test]
fn a_plan_leaves_the_way_to_the_goal() {
    let map = Map::read("A.T##\n#...B\n##S##").unwrap();
    assert_eq!(Shield::new().solve(&map).unwrap().status(), Status::Impossible);
    assert_eq!(Shield::new().keep_way(false).solve(&map).unwrap().obstacles(), [Pos::new(2, 1)]);
}

#[test]
fn what_only_dresses_walls_is_no_wall() {
    let walls = layer(r#"name="walls""#, false);
    for name in [r#"name="wallpaper""#, r#"name="Wall shadows""#, r#"name="walls (old)" visible="0""#] {
        assert_eq!(count(&level(&(walls.clone() + &layer(name, true)))).unwrap(), Some(1), "{name}");
    }
    assert_eq!(count(&level(&layer(r#"name="collision" visible="0""#, true))).unwrap(), Some(0));
}

#[test]
fn layers_that_disagree_along_the_answer_are_asked_about() {
    let file =
        |collides, has_wall| level(&(layer(r#"name="collision""#, collides) + &layer(r#"name="walls""#, has_wall)));
    assert!(settings(&count(&file(false, true)).unwrap_err()).contains(&"wall-layer"));
    assert_eq!(count(&file(true, true)).unwrap(), Some(0));
}

#[test]
fn watchers_go_by_several_names_and_a_map_of_strangers_is_refused() {
    let file = level(&layer(r#"name="walls""#, false));
    for name in ["guard", "Camera", "sentry"] {
        assert_eq!(count(&file.replace("watcher", name)).unwrap(), Some(1), "{name}");
    }
    assert!(count(&file.replace("watcher", "ogre")).unwrap_err().to_string().contains("ogre"));
    let by_tile = file.replace(r#"type="watcher""#, r#"gid="1" width="10" height="10""#);
    let unread = by_tile.replacen("<layer", r#"<tileset firstgid="1" source="gone.tsx"/><layer"#, 1);
    assert!(count(&unread).unwrap_err().to_string().contains("gone.tsx"));
}

fn with_objects(objects: &str) -> String {
    let people = level(&layer(r#"name="walls""#, false)).replace("watcher", "guard");
    people.replace("</objectgroup>", &format!("{objects}</objectgroup>"))
}

#[test]
fn a_foe_beside_the_guards_is_asked_about() {
    let file = with_objects(r#"<object type="Enemy" x="45" y="25"/><object type="Loot" x="25" y="25"/>"#);
    assert_eq!(settings(&count(&file).unwrap_err()), ["watcher-kinds"]);
    let people = |reader: Reader| reader.purpose(Purpose::Shield).read(&file).unwrap().into_map().unwrap();
    assert!(Shield::new().solve(&people(Reader::new().watcher_kind("guard"))).is_ok());
    let all = people(Reader::new().watcher_kind("enemy").target_kind("loot"));
    assert_eq!([4, 2].map(|x| all.piece(Pos::new(x, 2))), [Some(Piece::Watcher), Some(Piece::Target)]);
}

#[test]
fn a_patrol_may_be_an_object_of_its_own() {
    let line =
        |attributes: &str| format!(r#"<object {attributes} x="5" y="15"><polyline points="0,0 0,10"/></object>"#);
    let link = r#"y="15"><properties><property name="path" type="object" value="7"/></properties></object>"#;
    for file in
        [with_objects(&line(r#"type="Patrol""#)), with_objects(&line(r#"id="7""#)).replacen(r#"y="15"/>"#, link, 1)]
    {
        assert_eq!(Map::read(&file).unwrap().patrol(Pos::new(0, 1)), [(0, 1), (0, 2)].map(Pos::from), "{file}");
    }
}

#[test]
fn neither_a_window_nor_a_hidden_leftover_is_cover() {
    let between = r#"x="20" y="10" width="10" height="10""#;
    let collides = r#"<properties><property name="collides" value="true"/></properties>"#;
    let map = Map::read(with_objects(&format!(r#"<object type="Window" {between}>{collides}</object>"#))).unwrap();
    assert_eq!(map.terrain(Pos::new(2, 1)), Terrain::Fence);
    let old = with_objects(&format!(r#"<object type="obstacle" name="old crate" visible="0" {between}/>"#));
    assert_eq!(count(&old).unwrap(), Some(1));
    let tileset = format!(r#"<tileset firstgid="1"><tile id="0">{collides}</tile></tileset>"#);
    let sketch = level(&(tileset + &layer(r#"name="art""#, false) + &layer(r#"name="ideas" visible="0""#, true)));
    assert!(count(&sketch).unwrap_err().to_string().contains("'ideas'"));
}

#[test]
fn a_covered_map_remembers_how_it_was_read() {
    let file = level(&(layer(r#"name="walls""#, true) + &layer(r#"name="rocks &amp; trees""#, false)));
    let document = Reader::new().purpose(Purpose::Shield).wall_layer("rocks & trees").read(file).unwrap();
    let plan = Shield::new().solve(&document.clone().into_map().unwrap()).unwrap();
    let saved = text(Drawing::over(&document).plan(&plan), Format::Tmx);
    let bare = Reader::new().purpose(Purpose::Shield).replan(true).read(saved).unwrap().into_map().unwrap();
    assert_eq!(Shield::new().solve(&bare).unwrap().count(), Some(1));
}

#[test]
fn people_under_keys_that_are_not_read_leave_nothing_to_prove() {
    let file = json!({"tiles": ["T..S", "...."], "guards": [{"x": 0, "y": 1}]}).to_string();
    assert!(count(&file).unwrap_err().to_string().contains("'guards'"));
}

#[test]
fn labels_and_ends_beside_a_typed_maze_are_read() {
    let rows = ["S.#.", "#.#.", "....", "##.G"];
    let numbered = |row: &dyn Fn(usize, &str) -> String| (0..4).map(|y| row(y, rows[y]) + "\n").collect::<String>();
    let spaced = |row: &str, gap: &str| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
    for file in [
        format!("  0123\n{}", numbered(&|y, row| format!("{y} {row}"))),
        numbered(&|y, row| format!("{}: {}", y + 1, spaced(row, " "))),
        format!(",col0,col1,col2,col3\n{}", numbered(&|y, row| format!("r{y},{}", spaced(row, ",")))),
        rows.join("\n").replace('G', "T"),
    ] {
        assert_eq!(steps(&file), Some(6), "{file}");
    }
    let program = "maze = [[0, 0, 0],\n [1, 0, 1]]\nstart = (0, 2)\ngoal = (1, 1)\n";
    assert_eq!(Reader::new().read(program).unwrap().subject().start(), Some(Pos::new(2, 0)));
    let mostly_floor = "1 1 0 1 1\n1 0 1 1 1\n1 1 1 1 0\n1 1 1 0 0\n1 1 1 1 1";
    assert!(settings(&Reader::new().read(mostly_floor).unwrap_err()).contains(&"wall"));
}

#[test]
fn a_class_has_the_defaults_of_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let class = json!({"name": "watcher", "type": "class", "members": [{"name": "range", "type": "int", "value": 2}]});
    fs::write(folder.path().join("game.tiled-project"), json!({"propertyTypes": [class]}).to_string()).unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/a.tmx"), level(&layer(r#"name="walls""#, false))).unwrap();
    let map =
        Reader::new().purpose(Purpose::Shield).open(folder.path().join("maps/a.tmx")).unwrap().into_map().unwrap();
    assert_eq!(map.gaze(Pos::new(0, 1)), Some(Gaze::new().range(2.0)));
}

#[test]
fn a_row_with_a_remark_is_a_row() {
    let plain = "#####\n#S..#\n###.#\n#G..#\n#####";
    for remark in ["  <- the goal is here", " // exit", "   (last row)", "  exit here"] {
        for row in 0..5 {
            let mut rows: Vec<_> = plain.lines().map(String::from).collect();
            rows[row] += remark;
            let read = Reader::new().read(rows.join("\n")).unwrap();
            assert_eq!((read.subject().size().height(), steps(rows.join("\n"))), (5, Some(6)), "{rows:?}");
        }
    }
}

#[test]
fn symbols_may_stand_apart_or_in_a_list_on_each_line() {
    assert_eq!(steps("#  #  #  #  #\n#  S        #\n#  #  #     #\n#  G        #\n#  #  #  #  #"), Some(6));
    assert_eq!(steps("['S', '.', '.']\n['#', '#', '.']\n['G', '.', '.']"), Some(6));
    assert_eq!(steps("[0, 0, 0]\n[1, 1, 0]\n[0, 0, 0]"), Some(4));
}

#[test]
fn a_rare_symbol_may_be_an_end_and_ones_may_be_floor() {
    let error = Reader::new().read("#####\n#o..#\n###.#\n#*..#\n#####").unwrap_err();
    assert!(settings(&error).contains(&"start") && error.to_string().contains("'o'"), "{error}");
    let ones = "1 1 0 0\n0 1 0 0\n0 1 1 1\n0 0 0 1";
    assert!(settings(&Reader::new().read(ones).unwrap_err()).contains(&"wall"));
    let read = Reader::new().wall("0").read(ones).unwrap();
    assert_eq!(Search::new().solve(&read).unwrap().route().unwrap().steps(), 6);
}

#[test]
fn costs_may_have_labels() {
    let map = Map::read("T..S\n####").unwrap();
    for file in [",0,1,2,3\n0,5,7,2,5\n1,5,5,5,5", "0,1,2,3\n5,7,2,5\n5,5,5,5", "A,B,C,D\n5,7,2,5\n5,5,5,5"] {
        assert_eq!(Shield::new().costs(Costs::read(file).unwrap()).solve(&map).unwrap().cost(), Some(2), "{file}");
    }
}

#[test]
fn a_grid_graph_of_networkx_is_a_maze() {
    let nodes = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|id| json!({"id": id}));
    let edges = [([0, 0], [1, 0]), ([1, 0], [1, 1]), ([1, 1], [0, 1])].map(|(a, b)| json!({"source": a, "target": b}));
    let graph = json!({"directed": false, "multigraph": false, "graph": {}, "nodes": nodes, "edges": edges});
    let maze = Maze::read(graph.to_string()).unwrap();
    assert!(is_perfect(&maze) && maze.passages(Pos::new(0, 0)) == [Pos::new(1, 0)]);
}

#[test]
fn a_workbook_is_read_by_its_values() {
    let cell = |row: usize, (column, letter): (usize, char)| match letter {
        ' ' => String::new(),
        _ => format!(r#"<c r="{}{row}" t="inlineStr"><is><t>{letter}</t></is></c>"#, ['A', 'B', 'C'][column]),
    };
    let row = |(row, text): (usize, &str)| {
        format!(r#"<row r="{row}">{}</row>"#, text.chars().enumerate().map(|own| cell(row, own)).collect::<String>())
    };
    let rows: String = (1..).zip(["S  ", "## ", "G  ", "###"]).map(row).collect();
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let mut book = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook xmlns:r="r"><sheets><sheet name="One" r:id="r1"/></sheets></workbook>"#.into(),
        ),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/one.xml")),
        ("xl/worksheets/one.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        book.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        book.write_all(content.as_bytes()).unwrap();
    }
    assert_eq!(steps(book.finish().unwrap().into_inner()), Some(6));
}

#[test]
fn a_level_of_ldtk_is_chosen_by_name() {
    let level = |name: &str, wall: u8| {
        let entity = |name: &str, x: u32| json!({"__identifier": name, "__grid": [x, 0], "__pivot": [0, 0], "px": [8 * x, 0], "width": 8, "height": 8});
        let walls = json!({"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__gridSize": 8, "intGridCsv": [0, wall, 0]});
        let people = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 3, "__gridSize": 8,
            "entityInstances": [entity("Guard", 0), entity("Target", 2)]});
        json!({"identifier": name, "pxWid": 24, "pxHei": 8, "layerInstances": [people, walls]})
    };
    let project = json!({"defs": {}, "levels": [level("Open", 0), level("Shut", 1)]}).to_string();
    assert_eq!(Map::read(&project).unwrap_err().hints()[0].choices(), ["Open", "Shut"]);
    let map = Reader::new().purpose(Purpose::Shield).level("Shut").read(project).unwrap().into_map().unwrap();
    assert_eq!((map.piece(Pos::new(0, 0)), map.terrain(Pos::new(1, 0))), (Some(Piece::Watcher), Terrain::Wall));
}

#[test]
fn ground_that_a_robot_has_not_seen_is_no_floor() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("room.pgm"), "P2 3 2 255\n254 205 254\n254 254 254\n").unwrap();
    let description =
        "image: room.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    fs::write(folder.path().join("room.yaml"), description).unwrap();
    let room = Reader::new().start(Pos::new(0, 0)).goal(Pos::new(2, 0)).open(folder.path().join("room.yaml")).unwrap();
    assert_eq!(Search::new().solve(&room).unwrap().route().unwrap().steps(), 4);
}

#[test]
fn a_data_sets_own_route_is_no_reply() {
    let maze = made("square:4x4:wilson:seed=1");
    let mut row: serde_json::Value =
        serde_json::from_str(&text(Drawing::of(&maze).route(maze.solve().unwrap().as_ref()), Format::Json)).unwrap();
    assert!(Check::new().answer(&maze, &row.to_string()).unwrap().correct());
    row["said"] = "I do not know".into();
    assert_eq!(settings(&Check::new().answer(&maze, &row.to_string()).unwrap_err()), ["answer-key"]);
    assert!(!Check::new().answer_key("said").answer(&maze, &row.to_string()).unwrap().correct());
    let beside_the_label = json!({"answer": row["route"], "gpt": "up"}).to_string();
    assert_eq!(settings(&Check::new().answer(&maze, &beside_the_label).unwrap_err()), ["answer-key"]);
    row["response"] = "I do not know".into();
    assert!(!Check::new().answer(&maze, &row.to_string()).unwrap().correct());
}

#[test]
fn an_object_with_a_name_of_its_own_among_named_walls_is_asked_about() {
    let object = |name: &str, y: u32| format!(r#"<object name="{name}" x="20" y="{y}" width="10" height="10"/>"#);
    let file =
        level(&format!(r#"<objectgroup name="walls">{}{}</objectgroup>"#, object("wall", 0), object("gargoyle", 10)));
    assert_eq!(settings(&count(&file).unwrap_err()), ["wall"]);
    let map = Reader::new().purpose(Purpose::Shield).wall("gargoyle").read(file).unwrap().into_map().unwrap();
    assert_eq!(map.terrain(Pos::new(2, 1)), Terrain::Wall);
}

#[test]
fn a_large_tile_that_is_drawn_at_the_size_of_the_grid_blocks_one_tile() {
    let shape = r#"<tile id="0"><objectgroup><object x="0" y="0" width="20" height="20"/></objectgroup></tile>"#;
    let walls = |attribute: &str| {
        let tileset = format!(r#"<tileset firstgid="1" tilewidth="20" tileheight="20" {attribute}>{shape}</tileset>"#);
        let map = Map::read(level(&(tileset + &layer(r#"name="art""#, true)))).unwrap();
        text(Drawing::of(&map), Format::Tiles).matches('#').count()
    };
    assert_eq!([walls(""), walls(r#"tilerendersize="grid""#)], [4, 1]);
}

#[test]
#[cfg(unix)]
fn paths_in_a_list_hold_in_a_linked_folder_as_tiled_resolves_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("far/away")).unwrap();
    std::os::unix::fs::symlink("far/away", folder.path().join("link")).unwrap();
    let mut map: serde_json::Value =
        serde_json::from_str(&text(Drawing::of(&Map::read("T.S").unwrap()), Format::Tmj)).unwrap();
    map["properties"] = json!([{"name": "songs", "type": "list", "value": [{"type": "file", "value": "a.ogg"}]}]);
    fs::write(folder.path().join("a.tmj"), map.to_string()).unwrap();
    let document = Reader::new().purpose(Purpose::Shield).open(folder.path().join("a.tmj")).unwrap();
    let plan = Shield::new().solve(&document.clone().into_map().unwrap()).unwrap();
    Drawing::over(&document).plan(&plan).save(folder.path().join("link/b.tmj"), None).unwrap();
    assert!(fs::read_to_string(folder.path().join("link/b.tmj")).unwrap().contains(r#""../a.ogg""#));
}
