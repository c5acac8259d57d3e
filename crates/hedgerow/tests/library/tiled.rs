use std::io::Write;

use base64::Engine;
use hedgerow::{Drawing, Format, Map, Purpose, Reader};

use crate::support::{assumed, text};

const IDS: [u32; 6] = [2, 0, 0x8000_0002, 1, 1, 3];

fn tmx(tileset: &str, name: &str, data: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">{tileset}
           <layer name="{name}" width="3" height="2">{data}</layer></map>"#
    )
}

fn csv() -> String {
    format!("<data encoding=\"csv\">{}</data>", IDS.map(|id| id.to_string()).join(","))
}

fn tiles(reader: Reader, file: &str) -> String {
    text(Drawing::of(&reader.purpose(Purpose::Convert).read(file).unwrap()), Format::Tiles)
}

#[test]
fn every_encoding_of_a_layer_reads_alike() {
    let raw: Vec<_> = IDS.into_iter().flat_map(u32::to_le_bytes).collect();
    let (mut zlib, mut gzip) = (
        flate2::write::ZlibEncoder::new(Vec::new(), Default::default()),
        flate2::write::GzEncoder::new(Vec::new(), Default::default()),
    );
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    for (compression, packed) in
        [("", raw), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let packed = base64::engine::general_purpose::STANDARD.encode(packed);
        let data = format!("<data encoding=\"base64\" compression=\"{compression}\">\n{packed}\n</data>");
        assert_eq!(tiles(Reader::new().wall_tiles([2]), &tmx("", "a", &data)), "#.#\n...\n", "{compression}");
    }
}

#[test]
fn walls_come_from_a_flag_a_property_or_a_name() {
    let colliding = r#"<tileset firstgid="1"><tile id="2"><properties><property name="collides" value="true"/></properties></tile></tileset>"#;
    assert_eq!(tiles(Reader::new(), &tmx(colliding, "ground", &csv())), "...\n..#\n");
    assert_eq!(tiles(Reader::new(), &tmx("", "Collision", &csv())), "#.#\n###\n");
    assert_eq!(tiles(Reader::new().wall_layer("ground"), &tmx("", "ground", &csv())), "#.#\n###\n");
    let error = Reader::new().read(tmx("", "ground", &csv())).unwrap_err();
    assert!(
        crate::support::settings(&error).contains(&"wall-layer") && error.to_string().contains("'ground'"),
        "{error}"
    );
}

#[test]
fn a_saved_map_has_its_tileset_beside_it_and_keeps_its_pieces() {
    let (folder, map) = (tempfile::tempdir().unwrap(), Map::read("######\n#A.T.#\n#~OSB#\n######").unwrap());
    for name in ["a&b.tmx", "a&b.tmj"] {
        let path = folder.path().join(name);
        Drawing::of(&map).save(&path, None).unwrap();
        assert_eq!(Reader::new().open(&path).unwrap().into_map().unwrap(), map);
    }
    assert!(folder.path().join("a&b-tiles.png").is_file());
}

#[test]
fn gazes_survive_json_and_tiled() {
    use hedgerow::{Drawing, Format, Gaze, Map, Pos};
    let mut map = Map::read(">..S\n.#.^\nT...").unwrap();
    map.set_watcher(Pos::new(1, 2), Gaze::new().facing(30).cone(45).range(2.5)).unwrap();
    for format in [Format::Json, Format::Tmx, Format::Tmj] {
        assert_eq!(Map::read(crate::support::bytes(Drawing::of(&map), format)).unwrap(), map, "{format}");
    }
}

#[test]
fn a_plan_goes_back_into_the_map_that_it_was_made_for() {
    use hedgerow::{Drawing, Map, Purpose, Reader, Shield};
    let folder = tempfile::tempdir().unwrap();
    let mut map = Map::read("T..S\n.#..\nS..T").unwrap();
    std::fs::create_dir(folder.path().join("out")).unwrap();
    let (plan, before) = (Shield::new().solve(&map).unwrap(), map.clone());
    plan.apply(&mut map).unwrap();
    for name in ["a&b.tmx", "a&b.tmj"] {
        let (old, new) = (folder.path().join(name), folder.path().join("out").join(name));
        Drawing::of(&before).save(&old, None).unwrap();
        std::fs::write(&old, std::fs::read_to_string(&old).unwrap().replace("floor", "my own art")).unwrap();
        let document = Reader::new().purpose(Purpose::Shield).open(&old).unwrap();
        Drawing::over(&document).plan(&plan).save(&new, None).unwrap();
        let written = std::fs::read_to_string(&new).unwrap();
        assert!(written.contains("my own art") && written.contains("\"../a&"), "{written}");
        assert_eq!(Map::read(written).unwrap(), map);
    }
}

#[test]
fn objects_take_their_class_from_a_template_or_a_tile() {
    use hedgerow::{Gaze, Piece, Pos, Purpose, Reader};
    let folder = tempfile::tempdir().unwrap();
    let level = r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="5" source="t.tsj"/>
        <layer name="walls"><data encoding="csv">0,0,0</data></layer>
        <objectgroup><object template="guard.tx" x="0" y="0"/><object gid="7" x="16" y="8" width="8" height="8"/></objectgroup></map>"#;
    let guard = r#"<template><object type="watcher" width="8" height="8"><properties><property name="facing" value="east"/></properties></object></template>"#;
    for (name, text) in
        [("a.tmx", level), ("guard.tx", guard), ("t.tsj", r#"{"tiles": [{"id": 2, "type": "target"}]}"#)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let reader = Reader::new().purpose(Purpose::Shield);
    let map = reader.open(folder.path().join("a.tmx")).unwrap().into_map().unwrap();
    assert_eq!(
        (map.gaze(Pos::new(0, 0)), map.piece(Pos::new(2, 0))),
        (Some(Gaze::new().facing(90)), Some(Piece::Target))
    );
    assert!(assumed(&reader.read(level).unwrap()).contains("guard.tx"));
}

#[test]
fn the_name_tiled_writes_into_the_users_own_map_with_its_text_untouched() {
    let (map, words) = (Map::read("T..S\n.#..").unwrap(), "می\u{200c}خواهم ❤\u{fe0f}\u{a0}");
    let plan = hedgerow::Shield::new().solve(&map).unwrap();
    for (format, name) in [(Format::Tmx, format!("{words}\n```\n")), (Format::Tmj, words.into())] {
        let own = text(Drawing::of(&map), format).replace("floor", &name);
        let document = Reader::new().purpose(Purpose::Shield).read(own).unwrap();
        let drawing = Drawing::over(&document).plan(&plan);
        assert!(drawing.remarks(Format::Tiled).is_empty());
        assert!(text(drawing, Format::Tiled).contains(&name), "{format}");
    }
}
