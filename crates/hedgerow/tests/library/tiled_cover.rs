//! Patrols, fences and grass in Tiled maps, and cover that is written as tiles or planned afresh.

use hedgerow::{Document, Drawing, Format, Map, Piece, Pos, Purpose, Reader, Shield, Sight, Terrain};
use serde_json::{Value, json};

use crate::support::{assumed, remarked, settings, text};

/// A map of 6x3. Tile 1 is plain, 2 wall, 3 a fence, 4 grass and 5 a crate.
fn level(layers: &str) -> String {
    let tile = |id: u32, properties: &[(&str, bool)]| {
        let property =
            |(name, value): &(&str, bool)| format!(r#"<property name="{name}" type="bool" value="{value}"/>"#);
        format!(
            r#"<tile id="{id}"><properties>{}</properties></tile>"#,
            properties.iter().map(property).collect::<String>()
        )
    };
    let tiles = [
        tile(0, &[("transparent", true)]),
        tile(1, &[("collides", true)]),
        tile(2, &[("collides", true), ("blocks_sight", false)]),
        tile(3, &[("Opaque", true)]),
        tile(4, &[("collides", true)]),
    ];
    format!(
        "<map orientation=\"orthogonal\" width=\"6\" height=\"3\" tilewidth=\"10\" tileheight=\"10\">\n \
         <tileset firstgid=\"1\" tilecount=\"5\">{}</tileset>\n {layers}\n</map>\n",
        tiles.concat()
    )
}

fn tiles(properties: &str, ids: &str) -> String {
    format!(r#"<layer name="art" width="6" height="3">{properties}<data encoding="csv">{ids}</data></layer>"#)
}

const PEOPLE: &str = r#"<objectgroup name="people">
  <object type="watcher" x="5" y="5"><polyline points="0,0 0,25"/></object>
  <object type="target" x="50" y="0" width="10" height="20"/>
 </objectgroup>"#;

fn read(source: &str, replan: bool) -> Document {
    Reader::new().purpose(Purpose::Shield).replan(replan).read(source).unwrap()
}

fn covered(source: &str, format: Format, replan: bool, tile: Option<u32>) -> String {
    let document = read(source, replan);
    let plan = Shield::new().sight(Sight::Straight).solve(&document.clone().into_map().unwrap()).unwrap();
    text(Drawing::over(&document).plan(&plan).cover_tile(tile), format)
}

fn obstacles(source: &str) -> Vec<Pos> {
    Map::read(source).unwrap().pieces().filter(|piece| piece.1 == Piece::Obstacle).map(|piece| piece.0).collect()
}

#[test]
fn tiles_layers_and_objects_say_what_stops_sight() {
    let see_through = r#"<properties><property name="seeThrough" value="true"/></properties>"#;
    let objects = format!(
        r#"<objectgroup name="things"><object type="wall" x="0" y="18" width="20" height="9">{see_through}</object>
        <object x="40" y="20" width="20" height="10"><properties><property name="blocksSight" value="1"/></properties></object>
        </objectgroup>"#
    );
    let floor = tiles("", &["1"; 18].join(","));
    let art = tiles("", "0,2,3,4,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0")
        + &tiles(see_through, "0,0,0,0,0,0, 2,4,0,0,0,0, 0,0,0,0,0,0");
    let document = read(&level(&(floor + &art + &objects)), false);
    assert!(assumed(&document).contains("4 tiles stop steps but not sight, and 4 tiles stop sight but not steps"));
    let saved: Value = serde_json::from_str(&text(Drawing::of(&document), Format::Json)).unwrap();
    assert_eq!(saved["tiles"], json!([".#FG..", "FG....", "FF..GG"]));
}

#[test]
fn a_polyline_is_a_patrol_and_a_polygon_a_loop() {
    let patrol = |source: &str| Map::read(level(source)).map(|map| map.patrol(Pos::new(0, 0)).to_vec());
    assert_eq!(patrol(PEOPLE).unwrap(), [(0, 0), (0, 2)].map(Pos::from));
    let round = PEOPLE.replace(r#"polyline points="0,0 0,25""#, r#"polygon points="0,0 20,0 20,20""#);
    assert_eq!(patrol(&round).unwrap(), [(0, 0), (2, 0), (2, 2), (0, 0)].map(Pos::from));
    let error = patrol(&PEOPLE.replace("0,25", "0,45")).unwrap_err();
    assert!(error.line() == Some(4) && error.to_string().contains("leaves the map"), "{error}");
}

#[test]
fn cover_is_written_as_objects_or_tiles_and_a_new_plan_can_take_its_place() {
    let xml = level(&(tiles("", &["1"; 18].join(",")) + PEOPLE));
    let as_json = text(Drawing::of(&Map::read(&xml).unwrap()), Format::Tmj);
    let infinite = xml
        .replace("<map ", "<map infinite=\"1\" ")
        .replace("csv\">", "csv\"><chunk x=\"-2\" y=\"0\" width=\"6\" height=\"3\">")
        .replace("</data>", "</chunk></data>")
        .replace("name=\"people\"", "name=\"people\" offsetx=\"-20\"");
    for (source, format) in [(xml.replace('\n', "\r\n"), Format::Tmx), (infinite, Format::Tmx), (as_json, Format::Tmj)]
    {
        for (first, second) in [(None, None), (Some(2), None), (None, Some(2)), (Some(2), Some(2))] {
            let once = covered(&source, format, false, first);
            assert_eq!(obstacles(&once).iter().map(|pos| pos.y()).collect::<Vec<_>>(), [0, 1], "{once}");
            assert_eq!(once.contains("\"obstacle\""), first.is_none());
            assert_eq!(covered(&once, format, false, None), once);
            assert_eq!(read(&once, true).into_map().unwrap(), Map::read(&source).unwrap());
            let twice = covered(&once, format, true, second);
            assert_eq!(obstacles(&twice), obstacles(&once), "{twice}");
            assert_eq!(
                twice.matches("\"obstacle\"").count(),
                if second.or(first).is_some() { 0 } else { 2 },
                "{twice}"
            );
        }
    }
}

#[test]
fn replanning_keeps_what_the_designer_did_to_the_layer_of_cover() {
    let xml = level(&(tiles("", &["1"; 18].join(",")) + PEOPLE));
    let once = covered(&xml, Format::Tmx, false, Some(2));
    let edited =
        once.replace(r#"name="cover""#, r#"name="Crates" opacity="0.5""#).replace("0,0,0,0,0,0\n<", "0,0,0,5,0,0\n<");
    assert!(edited.contains("Crates") && edited.contains("0,5,0"));
    assert_eq!(covered(&edited, Format::Tmx, true, None), edited);
}

#[test]
fn replanning_keeps_the_designers_own_obstacles_but_in_other_formats_takes_all() {
    let own =
        r#"<objectgroup name="cover"><object type="obstacle" x="10" y="0" width="10" height="10"/></objectgroup>"#;
    let once = covered(&level(&format!("{PEOPLE}{own}")), Format::Tmx, false, None);
    let afresh = read(&once, true);
    assert_eq!(obstacles(&text(Drawing::of(&afresh), Format::Json)), [Pos::new(1, 0)]);

    let new_map = covered("T..O\n....\nS...", Format::Tmx, false, None);
    assert_eq!(read(&new_map, true).into_map().unwrap(), Map::read("T..O\n....\nS...").unwrap());
    assert_eq!(read("TO.S", true).into_map().unwrap().piece(Pos::new(1, 0)), None);
}

#[test]
fn a_tile_that_is_no_cover_is_refused() {
    let document = read(&level(PEOPLE), false);
    for id in [0, 3, 6] {
        let error = Drawing::over(&document).cover_tile(id).check_format(Format::Tmx).unwrap_err();
        assert_eq!(settings(&error), ["cover-tile"]);
    }
    assert!(remarked(&Drawing::over(&document).cover_tile(5), Format::Svg).contains("no effect"));
    assert_eq!(document.into_map().unwrap().terrain(Pos::new(1, 1)), Terrain::Floor);
}
