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
