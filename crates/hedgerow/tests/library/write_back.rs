//! Watchers and exposure written into a designer's Tiled map, and all answers into an LDtk project.

use hedgerow::{Document, Drawing, Format, Guard, Map, Piece, Purpose, Reader, Shield, Subject, Watch};
use serde_json::{Value, json};

use crate::support::text;

const YARD: &str = include_str!("../../../../examples/yard.tmx");

fn project() -> String {
    let entity = |name: &str, x: u32, y: u32| json!({"__identifier": name, "__grid": [x, y], "__pivot": [0, 0], "px": [16 * x, 16 * y], "width": 16, "height": 16});
    let level = |uid: u32, name: &str| {
        let walls = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
        json!({"identifier": name, "uid": uid, "pxWid": 80, "pxHei": 48, "worldX": 80 * uid, "worldY": 0, "layerInstances": [
            {"__identifier": "People", "__type": "Entities", "__gridSize": 16, "entityInstances": [entity("Guard", 0, 0), entity("Target", 4, 0)]},
            {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 5, "__gridSize": 16, "intGridCsv": walls},
        ]})
    };
    let whole = json!({"nextUid": 9, "own": "kept", "defs": {"layers": [], "entities": []}, "levels": [level(1, "One"), level(2, "Two")]});
    serde_json::to_string_pretty(&whole).unwrap()
}

fn read(text: &str, purpose: Purpose, replan: bool) -> Document {
    let reader = Reader::new().purpose(purpose).replan(replan);
    if text.contains("nextUid") { reader.level("Two") } else { reader }.read(text).unwrap()
}

fn map_of(document: &Document) -> &Map {
    let Subject::Map(map) = document.subject() else { panic!("it is no map") };
    map
}

fn originals() -> [(String, Format); 3] {
    let as_json = text(Drawing::of(&read(YARD, Purpose::Shield, false)), Format::Tmj);
    [(YARD.into(), Format::Tmx), (as_json, Format::Tmj), (project(), Format::Ldtk)]
}

#[test]
fn watchers_go_into_the_map_and_come_out_again_without_its_cover() {
    for (original, format) in originals() {
        let first = read(&original, Purpose::Shield, false);
        let cover = Shield::new().clearance(1).partial(true).solve(map_of(&first)).unwrap();
        let covered = read(&text(Drawing::over(&first).plan(&cover), format), Purpose::Guard, false);
        assert_eq!(map_of(&covered).pieces().filter(|own| own.1 == Piece::Obstacle).count(), cover.obstacles().len());
        let rules = Guard::new().watch(Watch::Floor).cone(120).range(6.0).best(2).time_limit(std::time::Duration::ZERO);
        let plan = rules.solve(map_of(&covered)).unwrap();
        let manned = text(Drawing::over(&covered).guards(&plan), format);
        assert!(
            !plan.watchers().is_empty() && !cover.obstacles().is_empty() && manned.contains("clearance=1"),
            "{format}"
        );
        assert_eq!(map_of(&read(&manned, Purpose::Guard, false)), plan.map(), "{format}");
        let afresh = read(&manned, Purpose::Guard, true);
        assert_eq!(map_of(&afresh), map_of(&covered), "{format}");
        let again = text(Drawing::over(&afresh).guards(&rules.solve(map_of(&afresh)).unwrap()), format);
        assert_eq!(map_of(&read(&again, Purpose::Guard, false)), plan.map(), "{format}");
        let watchers = |map: &Map| map.pieces().filter(|own| own.1 != Piece::Obstacle).collect::<Vec<_>>();
        assert_eq!(map_of(&read(&manned, Purpose::Shield, true)).pieces().collect::<Vec<_>>(), watchers(plan.map()));
    }
}

#[test]
fn a_layer_of_exposure_changes_nothing_else_and_takes_the_place_of_the_last() {
    for (original, format) in originals() {
        let measured = |text: &str| {
            let document = read(text, Purpose::Shield, false);
            let exposure = Shield::new().exposure(map_of(&document)).unwrap();
            (crate::support::text(Drawing::over(&document).exposure(&exposure, false), format), exposure)
        };
        let (once, exposure) = measured(&original);
        let (twice, again) = measured(&once);
        assert_eq!(map_of(&read(&twice, Purpose::Shield, false)), map_of(&read(&original, Purpose::Shield, false)));
        assert_eq!(again.safe_spots(), exposure.safe_spots());
        assert!(
            once.matches("\"share\"").count() > 8
                && once.matches("\"share\"").count() == twice.matches("\"share\"").count()
        );
    }
}

#[test]
fn an_ldtk_project_gains_a_layer_in_each_level_and_keeps_all_else() {
    let (original, document) = (project(), read(&project(), Purpose::Shield, false));
    let plan = Shield::new().solve(map_of(&document)).unwrap();
    let mut written: Value = serde_json::from_str(&text(Drawing::over(&document).plan(&plan), Format::Ldtk)).unwrap();
    let [layer, kind] = ["layers", "entities"].map(|key| written["defs"][key].as_array_mut().unwrap().remove(0));
    let [other, own] = [0, 1].map(|level| written["levels"][level]["layerInstances"].as_array_mut().unwrap().remove(0));
    let (entity, obstacle) = (&own["entityInstances"][0], plan.obstacles()[0]);
    assert_eq!(
        (&other["entityInstances"], &other["layerDefUid"], &own["levelId"]),
        (&json!([]), &layer["uid"], &json!(2))
    );
    assert_eq!((&entity["defUid"], &entity["__grid"]), (&kind["uid"], &json!([obstacle.x(), obstacle.y()])));
    assert_eq!((&entity["__worldX"], &written["nextUid"]), (&json!(160 + 16 * obstacle.x()), &json!(11)));
    assert_ne!(other["iid"], own["iid"]);
    written["nextUid"] = 9.into();
    assert_eq!(written, serde_json::from_str::<Value>(&original).unwrap());
    assert!(Drawing::of(map_of(&document)).plan(&plan).write(Format::Ldtk, std::io::sink()).is_err());
}

/// A hall of 8x3 with a guard at `x`, who is linked to a path from 1,1 to 6,1.
fn hall(x: u32, properties: Value) -> Map {
    let mut properties = properties.as_array().unwrap().clone();
    properties.insert(0, json!({"name": "path", "type": "object", "value": 2}));
    let objects = json!([
        {"id": 1, "name": "Ana", "type": "Guard", "x": 16 * x + 8, "y": 24, "point": true, "properties": properties},
        {"id": 2, "x": 24, "y": 24, "polyline": [{"x": 0, "y": 0}, {"x": 80, "y": 0}]},
        {"id": 3, "type": "start", "x": 8, "y": 8, "point": true},
        {"id": 4, "type": "goal", "x": 120, "y": 8, "point": true},
    ]);
    let walls = json!({"type": "tilelayer", "name": "walls", "width": 8, "height": 3, "data": vec![0; 24]});
    let layers = json!([walls, {"type": "objectgroup", "name": "things", "objects": objects}]);
    let level = json!({"type": "map", "width": 8, "height": 3, "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": layers});
    read(&level.to_string(), Purpose::Unseen, false).into_map().unwrap()
}

#[test]
fn a_guard_begins_where_it_stands_on_its_path_and_doubts_stop_the_timing() {
    let rules = Shield::new().range(0.0);
    let route = rules.timed_route(&hall(4, json!([]))).unwrap();
    let places = |tick| Vec::from_iter(route.watchers_at(tick).iter().map(|own| own.0.x()));
    assert_eq!([0, 1, 3].map(places), [[4], [5], [5]]);
    for (x, property, cause) in [
        (7, json!([]), "not on its path"),
        (1, json!([{"name": "viewDistance", "type": "int", "value": 64}]), "give it a range"),
    ] {
        assert!(rules.timed_route(&hall(x, property)).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn the_range_of_new_watchers_leaves_the_sight_of_others_as_it_was() {
    let map = Map::read("T.......\n........").unwrap();
    let plan = Guard::new().sight(hedgerow::Sight::Any).range(1.0).best(1).solve(&map).unwrap();
    assert!(Shield::new().seen(plan.map()).unwrap().contains(&hedgerow::Pos::new(7, 1)));
}
