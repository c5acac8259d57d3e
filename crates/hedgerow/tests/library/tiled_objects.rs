//! Tiled maps with objects, offsets and shapes. Each is 7x3 tiles of 32 pixels.

use hedgerow::{Document, Drawing, Format, Gaze, Map, Moves, Pos, Purpose, Reader, Search, Shield, Terrain};

use crate::support::{Dice, assumed, settings, text};

const WALLS: &str =
    r#"<layer name="walls"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>"#;

fn level(inside: &str) -> String {
    format!(r#"<map width="7" height="3" tilewidth="32" tileheight="32">{inside}</map>"#)
}

fn tileset(attributes: &str, inside: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="32" tileheight="32" {attributes}>{inside}</tileset>"#)
}

fn group(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

/// A layer with one tile, at 3,1.
fn one_tile(attributes: &str, id: u32) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">0,0,0,0,0,0,0,0,0,0,{id},0,0,0,0,0,0,0,0,0,0</data></layer>"#)
}

fn read(file: &str) -> Document {
    Reader::new().purpose(Purpose::Shield).read(file).unwrap_or_else(|error| panic!("{error}\n{file}"))
}

fn rows(file: &str) -> String {
    text(Drawing::of(&read(file)), Format::Tiles).trim().replace('\n', " ")
}

#[test]
fn layers_and_groups_move_what_they_hold() {
    let watcher =
        r#"<objectgroup offsetx="32"><object type="watcher" x="0" y="0" width="32" height="32"/></objectgroup>"#;
    let inside = format!(r#"<group offsety="32">{watcher}{}</group>"#, one_tile(r#"name="walls" offsetx="-28""#, 1));
    assert_eq!(rows(&level(&inside)), "....... .T..... ..#....");
}

#[test]
fn a_tile_object_stands_where_its_tileset_aligns_it() {
    for (alignment, place) in [
        ("unspecified", r#"x="32" y="64""#),
        ("topleft", r#"x="32" y="32""#),
        ("center", r#"x="48" y="48""#),
        ("right", r#"x="64" y="48""#),
        ("unspecified", r#"x="32" y="32" rotation="90""#),
    ] {
        let set = tileset(&format!(r#"objectalignment="{alignment}""#), "");
        let objects = group("people", &format!(r#"<object type="watcher" gid="1" {place}/>"#));
        assert_eq!(rows(&level(&format!("{set}{WALLS}{objects}"))), "....... .T..... .......", "{alignment} {place}");
    }
}

#[test]
fn an_isometric_picture_stands_on_the_diamond_at_its_foot() {
    let objects = r#"<object type="watcher" gid="1" x="64" y="64" width="64" height="128"/>"#;
    let moved = r#"<objectgroup offsetx="32" offsety="16"><object type="target" x="128" y="0" width="32" height="32"/></objectgroup>"#;
    let file = level(&format!("{WALLS}{}{moved}", group("a", objects)));
    assert_eq!(
        rows(&file.replace(r#"tilewidth="32""#, r#"tilewidth="64" orientation="isometric""#)),
        ".....S. .T..... ......."
    );
}

#[test]
fn class_and_properties_come_from_template_tile_and_group() {
    let folder = tempfile::tempdir().unwrap();
    let property = |name, value| format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#);
    let guard = format!(r#"<tile id="2" type="watcher">{}</tile>"#, property("facing", "west"));
    let template = format!(
        r#"<template><tileset firstgid="4" source="t.tsx"/><object gid="6">{}</object></template>"#,
        property("cone", "30")
    );
    let people = group("a", r#"<object template="art/g.tx" x="32" y="64"/>"#);
    let targets = r#"<objectgroup class="target"><object x="200" y="10"><point/></object></objectgroup>"#;
    let map = level(&format!("{WALLS}<group>{}{people}</group>{targets}", property("range", "5")));
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for (name, text) in [("art/t.tsx", tileset("", &guard)), ("art/g.tx", template), ("a.tmx", map)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let map = Reader::new().purpose(Purpose::Shield).open(folder.path().join("a.tmx")).unwrap().into_map().unwrap();
    assert_eq!(map.gaze(Pos::new(1, 1)), Some(Gaze::new().facing(270).cone(30).range(5.0)));
    assert_eq!(map.pieces().count(), 2);
    assert_eq!(
        rows(&level(&format!("<group>{}{}</group>", property("collides", "true"), one_tile("", 1)))),
        "....... ...#... ......."
    );
}

#[test]
fn an_infinite_map_is_cut_to_what_is_painted() {
    let chunk =
        |ids: &str| format!(r#"<data encoding="csv"><chunk x="-4" y="16" width="4" height="3">{ids}</chunk></data>"#);
    let layers = format!(
        r#"<layer name="floor">{}</layer><layer name="walls">{}</layer>"#,
        chunk("0,0,0,0,0,1,1,1,0,1,1,1"),
        chunk("0,0,0,0,0,0,2,0,0,0,2,0")
    );
    let file = level(&layers).replace("<map", r#"<map infinite="1""#);
    assert_eq!(rows(&file), ".#. .#.");
    assert!(assumed(&read(&file)).contains("-3,17"));
}

#[test]
fn an_object_covers_its_area() {
    for (object, expected) in [
        (r#"<object x="96" y="0" width="12" height="96"/>"#, "...#... ...#... ...#..."),
        (r#"<object x="93" y="-2" width="38" height="37"/>"#, "...#... ....... ......."),
        (r#"<object x="128" y="0" width="96" height="32" rotation="90"/>"#, "...#... ...#... ...#..."),
        (r#"<object x="32" y="0" width="160" height="96"><ellipse/></object>"#, "..###.. .#####. ..###.."),
        (r#"<object x="0" y="96"><polygon points="0,0 0,-100 100,0"/></object>"#, "#...... ##..... ###...."),
        (r#"<object x="70" y="0"><polyline points="0,0 0,96"/></object>"#, "..#.... ..#.... ..#...."),
        (r#"<object x="66" y="34" width="6" height="6"/>"#, "....... ..#.... ......."),
        (r#"<object type="target" x="128" y="0" width="64" height="64"/>"#, "....SS. ....SS. ......."),
        (r#"<object type="obstacle" x="0" y="32" width="96" height="8"/>"#, "....... OOO.... ......."),
        (r#"<object type="reserved" x="0" y="0" width="64" height="32"/>"#, "~~..... ....... ......."),
        (
            r#"<object type="route" x="16" y="16"><polyline points="0,0 96,0 96,64"/></object>"#,
            "****... ...*... ...*...",
        ),
    ] {
        assert_eq!(rows(&level(&group("Collisions", object))), expected, "{object}");
    }
}

#[test]
fn shapes_of_the_collision_editor_follow_their_tile_as_it_is_flipped() {
    let post =
        tileset("", r#"<tile id="0"><objectgroup><object x="-24" y="0" width="12" height="32"/></objectgroup></tile>"#);
    assert_eq!(rows(&level(&format!("{post}{}", one_tile("", 1)))), "....... ..#.... .......");
    assert_eq!(rows(&level(&format!("{post}{}", one_tile("", 0x8000_0001)))), "....... ....#.. .......");
    assert_eq!(rows(&level(&format!("{post}{}", one_tile("", 0x2000_0001)))), "...#... ....... .......");
    assert_eq!(
        rows(&level(&format!("{post}{}", group("a", r#"<object gid="1" x="32" y="32"/>"#)))),
        "#...... ....... ......."
    );
}

#[test]
fn no_step_crosses_a_shape() {
    let mut dice = Dice(3);
    for _ in 0..300 {
        let [x, y, width, height, degrees] = [224, 96, 90, 14, 360].map(|most| f64::from(dice.below(most) + 1));
        let object = format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}"/>"#);
        let mut map = read(&level(&group("collision", &object))).into_map().unwrap();
        map.set_moves(Moves::Eight);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let is_inside = |(px, py): (f64, f64)| {
            let (along, across) = ((px - x) * cos + (py - y) * sin, (py - y) * cos - (px - x) * sin);
            (0.01..width - 0.01).contains(&along) && (0.01..height - 0.01).contains(&across)
        };
        let floor: Vec<_> =
            (0..21).map(|i| Pos::new(i % 7, i / 7)).filter(|&pos| map.terrain(pos) == Terrain::Floor).collect();
        for (&from, &to) in floor.iter().flat_map(|from| floor.iter().map(move |to| (from, to))) {
            if Search::new().start(from).goal(to).solve(&map).unwrap().route().is_some_and(|route| route.steps() == 1) {
                let at = |a: u32, b: u32, i: u32| {
                    16.0 + 32.0 * f64::from(a) + (f64::from(b) - f64::from(a)) * f64::from(i) / 2.0
                };
                assert!(
                    !(0..=64).any(|i| is_inside((at(from.x(), to.x(), i), at(from.y(), to.y(), i)))),
                    "{object} {from} {to}"
                );
            }
        }
    }
}

#[test]
fn text_and_things_to_walk_into_are_no_walls_and_a_note_says_so() {
    let objects = r#"<object type="table" width="32" height="32"/><object x="32" width="64" height="64"><text>to do</text></object>
        <object type="pickup" x="96" width="32" height="32"/><object name="enemy 2" x="128" width="32" height="32"/>"#;
    let file = level(&group("collision", objects));
    assert_eq!(rows(&file), "#...... ....... .......");
    assert!(["text", "'pickup'", "'enemy 2'"].iter().all(|thing| assumed(&read(&file)).contains(thing)));
}

fn people(all: &[(&str, u32)]) -> String {
    let objects: String =
        all.iter().map(|(class, x)| format!(r#"<object type="{class}" x="{}" y="16"/>"#, x * 32 + 16)).collect();
    level(&format!("{WALLS}{}", group("people", &objects)))
}

#[test]
fn two_pieces_on_a_tile_are_refused_and_several_starts_only_stop_solving() {
    for pair in [
        ["watcher", "target"],
        ["target", "obstacle"],
        ["obstacle", "watcher"],
        ["start", "watcher"],
        ["goal", "obstacle"],
    ] {
        let error = Map::read(people(&pair.map(|class| (class, 2)))).unwrap_err();
        assert!(error.to_string().contains("shares tile 2,0") && error.line().is_some(), "{error}");
    }
    let spawns = people(&[("player1", 0), ("player2", 3), ("goal", 6), ("target", 6)]);
    assert_eq!(rows(&spawns), "A..~..B ....... .......");
    assert!(assumed(&Reader::new().purpose(Purpose::Convert).read(&spawns).unwrap()).contains("2 start objects"));
    assert_eq!(settings(&Reader::new().read(&spawns).unwrap_err()), ["start"]);
}

#[test]
fn a_missing_tileset_is_noted_and_ids_that_match_nothing_are_refused() {
    let file = level(&format!(r#"<tileset firstgid="1" source="gone.tsx"/>{}"#, one_tile("", 2)));
    assert!(assumed(&Reader::new().wall_tiles([2]).read(&file).unwrap()).contains("gone.tsx"));
    assert_eq!(settings(&Reader::new().wall_tiles([1]).read(&file).unwrap_err()), ["wall-tiles"]);
}

/// The text of `file` with its plan, written one folder down, and the map that it then holds.
fn covered(name: &str, file: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join(name), folder.path().join("out").join(name));
    std::fs::create_dir(folder.path().join("out")).and(std::fs::write(&old, file)).unwrap();
    let document = Reader::new().purpose(Purpose::Shield).open(&old).unwrap();
    let plan = Shield::new().solve(&document.clone().into_map().unwrap()).unwrap();
    Drawing::over(&document).plan(&plan).save(&new, None).unwrap();
    let written = std::fs::read_to_string(new).unwrap();
    (rows(&written), written)
}

#[test]
fn writing_back_changes_only_the_cover_and_real_paths() {
    let extras = r#"<editorsettings><export target="a.json"/></editorsettings>
<properties><property name="source" value="radio"/><property name="f" type="file" value="s.ogg"/></properties>
<objectgroup name="cover" offsety="32"><object name="bush"/>
</objectgroup></map>"#;
    let file = people(&[("watcher", 0), ("target", 2)]).replace("</map>", &extras.replace('\n', "\r\n"));
    let (rows, written) = covered("a.tmx", &file);
    assert_eq!(rows, "TOS.... ....... .......");
    let cover = r#"  <object id="1" type="obstacle" x="32" y="-32" width="32" height="32"><properties><property name="hedgerow" value="cover"/></properties></object>"#;
    let rules = r#"  <property name="hedgerow-rules" value="sight=any"/>"#;
    let kept = written.replace(&format!("{cover}\r\n"), "").replace(&format!("\r\n{rules}"), "");
    assert_eq!(kept, file.replace("a.json", "../a.json").replace("s.ogg", "../s.ogg"));

    let file = r#"{ "width":3, "height":1, "tilewidth":8, "tileheight":8,  "tilesets":[{"firstgid":1, "image":"t.png"}],
        "properties":[{"name":"s", "type":"class", "value":{"source":"radio"}}],
        "layers":[{"name":"walls", "width":3, "height":1, "data":[0, 0, 0]},
          {"name":"cover", "offsetx":8, "objects":[{"type":"watcher", "x":-4, "y":4}, {"type":"target", "x":12, "y":4}]}] }"#;
    let (rows, written) = covered("a.tmj", file);
    let [mut kept, mut expected] =
        [written, file.into()].map(|text| serde_json::from_str::<serde_json::Value>(&text).unwrap());
    assert_eq!(rows, "TOS");
    assert_eq!(kept["properties"].as_array_mut().unwrap().pop().unwrap()["value"], "sight=any");
    assert_eq!(kept["layers"][1]["objects"].as_array_mut().unwrap().pop().unwrap()["x"], 0.0);
    expected["tilesets"][0]["image"] = "../t.png".into();
    assert_eq!(kept, expected);
}
