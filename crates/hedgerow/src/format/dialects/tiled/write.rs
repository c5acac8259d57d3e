//! Writing Tiled maps: a tile layer for each kind of terrain, the ends and pieces as objects, and
//! a small tileset. The tileset is embedded, since Phaser cannot load any other.

use std::io::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    additions::{self, Added, EXPOSURE, GUARD_LAYER},
    cover,
    edits::escaped,
    level::{MARK, RESERVED_LAYER, ROUTE_LAYER},
    rooms,
};
use crate::{
    base::{
        error::Result,
        pos::{Pos, Size},
    },
    draw::{Diagram, overlay::Overlay},
    format::{
        dialects::json::stream::{LineBreaks, Streamed, write_json},
        tile_rows::{Tile, Tiles},
    },
    model::{
        map::{Piece, Terrain},
        rule::{Lock, Rule, keys_of},
        subject::Subject,
    },
    puzzle::room_graph::{RoomLink, room_graph},
};

/// Some loaders, such as Arcade's, refuse a map that names no version of the editor.
const TILED_VERSION: &str = "1.8.6";
pub(super) const TILESET_NAME: &str = "hedgerow";
pub(super) const TILE_PIXELS: u32 = 32;
/// The tileset, whose ids count from 1.
pub(super) const TILESET: [&str; 9] =
    ["floor", "walls", RESERVED_LAYER, ROUTE_LAYER, "start", "goal", "watcher", "target", "obstacle"];

/// The layer of the ends and the pieces.
const OBJECT_LAYER: &str = "objects";

/// Layers that borrow the tiles of others, and are told from them by their property `opaque`.
const FENCE_LAYER: &str = "fences";
const GRASS_LAYER: &str = "grass";
const BORROWED_OPACITY: f64 = 0.5;

fn is_opaque(layer: &str) -> Option<bool> {
    matches!(layer, FENCE_LAYER | GRASS_LAYER).then_some(layer == GRASS_LAYER)
}

pub(super) fn id_of(name: &str) -> usize {
    let name = is_opaque(name).map_or(name, |is_opaque| if is_opaque { RESERVED_LAYER } else { "walls" });
    1 + TILESET.iter().position(|&known| known == name).expect("the name is in the tileset")
}

struct NewObject {
    class: &'static str,
    /// The bottom left corner in pixels, from which a tile object hangs. A rectangle has its top left one.
    corner: (u64, u64),
    /// The width and the height in pixels, if it is a plain rectangle and no tile.
    rectangle: Option<(u64, u64)>,
    properties: Vec<(&'static str, f64)>,
    /// For a watcher who walks or another line, the way from the middle of its tile to each corner, in pixels.
    patrol: Vec<(i64, i64)>,
    layer: &'static str,
}

impl NewObject {
    /// Where a patrol begins.
    fn middle(&self) -> (u64, u64) {
        (self.corner.0 + u64::from(TILE_PIXELS / 2), self.corner.1 - u64::from(TILE_PIXELS / 2))
    }

    /// Whether it is part of an answer, which a later one may replace.
    fn is_ours(&self) -> bool {
        ![OBJECT_LAYER, rooms::LAYER].contains(&self.layer)
    }

    fn to_xml(&self, id: usize) -> String {
        let (Self { class, corner: (x, y), .. }, size) = (self, TILE_PIXELS);
        let mut inner: String = self.properties.iter().map(cover::xml_number).collect();
        if self.is_ours() {
            inner += &cover::xml_property(MARK, cover::LAYER);
        }
        if !inner.is_empty() {
            inner = format!("<properties>{inner}</properties>");
        }
        let mut place = match self.rectangle {
            Some((width, height)) => format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#),
            None if !self.patrol.is_empty() => String::new(),
            None => format!(r#"gid="{}" x="{x}" y="{y}" width="{size}" height="{size}""#, id_of(class)),
        };
        if !self.patrol.is_empty() {
            let points: Vec<_> = self.patrol.iter().map(|(x, y)| format!("{x},{y}")).collect();
            place = format!(r#"x="{}" y="{}""#, self.middle().0, self.middle().1);
            inner += &format!(r#"<polyline points="{}"/>"#, points.join(" "));
        }
        format!(r#"<object id="{id}" name="{class}" type="{class}" {place}>{inner}</object>"#)
    }

    fn to_json(&self, id: usize) -> Value {
        let (Self { class, corner: (x, y), .. }, size) = (self, TILE_PIXELS);
        let mark = self.is_ours().then(|| cover::json_property(MARK, cover::LAYER));
        let properties: Vec<_> = self.properties.iter().map(cover::json_number).chain(mark).collect();
        if let Some((width, height)) = self.rectangle {
            let mut object = json!({
                "id": id, "name": class, "type": class, "x": x, "y": y, "width": width, "height": height,
                "rotation": 0, "visible": true,
            });
            if !properties.is_empty() {
                object["properties"] = properties.into();
            }
            return object;
        }
        if self.patrol.is_empty() {
            return json!({
                "id": id, "name": class, "type": class, "gid": id_of(class), "x": x, "y": y, "width": size, "height": size,
                "rotation": 0, "visible": true, "properties": properties,
            });
        }
        let points: Vec<_> = self.patrol.iter().map(|(x, y)| json!({"x": x, "y": y})).collect();
        json!({
            "id": id, "name": class, "type": class, "x": self.middle().0, "y": self.middle().1, "width": 0, "height": 0,
            "rotation": 0, "visible": true, "properties": properties, "polyline": points,
        })
    }
}

fn objects(diagram: &Diagram<'_>, tiles: &Tiles<'_>) -> Result<Vec<NewObject>> {
    let is_target = |pos: Pos| matches!(diagram.subject, Subject::Map(map) if map.piece(pos) == Some(Piece::Target));
    let classes = |&(pos, tile): &(Pos, Tile)| {
        let own: &[_] = match tile {
            Tile::Start => &["start"],
            Tile::Goal => &["goal"],
            Tile::StartAndGoal => &["start", "goal"],
            Tile::Watcher | Tile::Facing(_) => &["watcher"],
            Tile::Obstacle => &["obstacle"],
            _ => &[],
        };
        let corner = (u64::from(pos.x) * u64::from(TILE_PIXELS), (u64::from(pos.y) + 1) * u64::from(TILE_PIXELS));
        let gaze = if let Subject::Map(map) = diagram.subject { map.gaze(pos) } else { None }.unwrap_or_default();
        let classes = own.iter().copied().chain(is_target(pos).then_some("target"));
        let corners = if let Subject::Map(map) = diagram.subject { map.patrol(pos) } else { &[] };
        let pixels = |to: u32, from: u32| (i64::from(to) - i64::from(from)) * i64::from(TILE_PIXELS);
        let patrol: Vec<_> = corners.iter().map(|to| (pixels(to.x, pos.x), pixels(to.y, pos.y))).collect();
        let is_planned = diagram.plan.is_some_and(|plan| plan.obstacles().binary_search(&pos).is_ok());
        let timing = if let Subject::Map(map) = diagram.subject { map.timing(pos) } else { Default::default() };
        let layer = match diagram.overlay {
            Some(Overlay::Guards(plan)) if plan.watchers().binary_search_by_key(&pos, |own| own.0).is_ok() => {
                GUARD_LAYER
            }
            _ if is_planned => cover::LAYER,
            _ => OBJECT_LAYER,
        };
        classes.map(move |class| NewObject {
            class,
            corner,
            properties: [gaze.named(), timing.named()].concat(),
            patrol: patrol.clone(),
            rectangle: None,
            layer,
        })
    };
    let exposed = additions::exposed(diagram)?.into_iter().map(|Added { class, pos, side, properties, .. }| {
        let side = (side * f64::from(TILE_PIXELS)) as u64;
        let [x, y] = [pos.x, pos.y].map(|at| u64::from(at * TILE_PIXELS) + (u64::from(TILE_PIXELS) - side) / 2);
        NewObject {
            class,
            corner: (x, y),
            rectangle: Some((side, side)),
            properties,
            patrol: Vec::new(),
            layer: EXPOSURE,
        }
    });
    Ok(tiles.marks().iter().flat_map(classes).chain(rooms_and_doorways(diagram.subject)).chain(exposed).collect())
}

fn rooms_and_doorways(subject: Subject<'_>) -> Vec<NewObject> {
    let Subject::Map(map) = subject else { return Vec::new() };
    let pixels = |across: u32, down: u32| [across, down].map(|tiles| u64::from(tiles) * u64::from(TILE_PIXELS)).into();
    let object = |class, at: Pos, size: Size| NewObject {
        class,
        corner: pixels(at.x, at.y),
        rectangle: Some(pixels(size.width, size.height)),
        properties: Vec::new(),
        patrol: Vec::new(),
        layer: rooms::LAYER,
    };
    let on_a_tile = |class, at: Pos, properties| NewObject { properties, ..object(class, at, Size::new(1, 1)) };
    let doorways = map.doorways.iter().map(|&at| on_a_tile(rooms::DOORWAY, at, Vec::new()));
    let mut objects: Vec<_> =
        map.rooms.iter().map(|&(at, size)| object(rooms::ROOM, at, size)).chain(doorways).collect();
    let Some(Rule::Keys { locks }) = subject.rule() else { return objects };
    objects.iter_mut().zip(0..map.rooms.len()).for_each(|(room, i)| room.properties.push((rooms::ROOM, i as f64)));
    let keys = keys_of(locks);
    let number = |lock: &Lock| (rooms::LOCK, keys.iter().position(|&key| key == lock.key).unwrap_or(0) as f64);
    objects.extend((0..).zip(&keys).map(|(i, &key)| on_a_tile(rooms::KEY, key, vec![(rooms::LOCK, f64::from(i))])));
    objects.extend(locks.iter().map(|lock| on_a_tile(rooms::GATE, lock.gate, vec![number(lock)])));
    for RoomLink { rooms: [from, to], locks: passed } in room_graph(map) {
        let [first, last] = [from, to]
            .map(|room| map.rooms[room])
            .map(|(at, size)| Pos::new(at.x + size.width / 2, at.y + size.height / 2));
        let ((across, down), tile) = (first.offset_to(last), i64::from(TILE_PIXELS));
        let passed = [rooms::LOCK, "lock2"].into_iter().zip(passed).map(|(name, lock)| (name, number(&locks[lock]).1));
        let properties = [("from", from as f64), ("to", to as f64)].into_iter().chain(passed).collect();
        let line = on_a_tile(rooms::LINK, Pos::new(first.x, first.y + 1), properties);
        objects.push(NewObject { rectangle: None, patrol: vec![(0, 0), (across * tile, down * tile)], ..line });
    }
    objects
}

/// The ids of one layer, a row at a time.
fn id_rows<'a>(diagram: &'a Diagram<'a>, layer: &'a str) -> Result<impl Iterator<Item = Result<Vec<u8>>> + 'a> {
    let (mut tiles, id) = (Tiles::of(diagram)?, id_of(layer) as u8);
    let mut row = tiles.new_row()?;
    let terrain = |pos| if let Subject::Map(map) = diagram.subject { map.terrain(pos) } else { Terrain::Floor };
    let is_in = move |tile: Tile, pos: Pos| match layer {
        "floor" => tile != Tile::Outside,
        "walls" => tile.is_solid() && tile != Tile::Obstacle && terrain(pos) != Terrain::Fence,
        ROUTE_LAYER => tile == Tile::Route,
        FENCE_LAYER => terrain(pos) == Terrain::Fence,
        GRASS_LAYER => terrain(pos) == Terrain::Grass,
        _ => matches!(terrain(pos), Terrain::Reserved | Terrain::Water),
    };
    Ok((0..tiles.height).map(move |y| {
        tiles.fill(y, &mut row)?;
        Ok(row.iter().enumerate().map(|(x, &tile)| if is_in(tile, Pos::at(x, y)) { id } else { 0 }).collect())
    }))
}

/// Writes the ids of one layer, parted by commas, a row on each line.
fn write_csv(diagram: &Diagram<'_>, layer: &str, out: &mut dyn Write) -> Result<()> {
    for (y, ids) in id_rows(diagram, layer)?.enumerate() {
        let line: Vec<_> = ids?.iter().flat_map(|id| [b',', b'0' + id]).collect();
        out.write_all(if y == 0 { b"\n" } else { b",\n" })?;
        out.write_all(&line[1..])?;
    }
    Ok(writeln!(out)?)
}

#[derive(Serialize)]
struct MapOut<'a> {
    #[serde(flatten)]
    head: Value,
    layers: Vec<LayerOut<'a>>,
}

#[derive(Serialize)]
struct LayerOut<'a> {
    #[serde(flatten)]
    head: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Streamed<'a, u8>>,
}

pub(crate) fn write(diagram: &Diagram<'_>, as_json: bool, image: &str, out: &mut dyn Write) -> Result<()> {
    let tiles = Tiles::of(diagram)?;
    let has_reserved =
        matches!(diagram.subject, Subject::Map(map) if map.reserved.ones().chain(map.water.ones()).next().is_some());
    let wanted = [true, true, has_reserved, diagram.route.is_some() || diagram.walk().next().is_some()];
    let mut layers: Vec<_> =
        TILESET.into_iter().zip(wanted).filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect();
    if let Subject::Map(map) = diagram.subject {
        layers.extend(map.fences.ones().next().map(|_| FENCE_LAYER));
        layers.extend(map.grass.ones().next().map(|_| GRASS_LAYER));
    }
    let level = NewLevel {
        diagram,
        width: tiles.width,
        height: tiles.height,
        objects: objects(diagram, &tiles)?,
        layers,
        image,
    };
    if as_json { level.write_json(out) } else { level.write_xml(out) }
}

struct NewLevel<'a> {
    diagram: &'a Diagram<'a>,
    width: usize,
    height: usize,
    layers: Vec<&'static str>,
    objects: Vec<NewObject>,
    image: &'a str,
}

/// The id, the name and the numbered objects of an object layer.
type Group<'a> = (usize, &'static str, Vec<(usize, &'a NewObject)>);

impl NewLevel<'_> {
    fn rules(&self) -> Option<String> {
        self.diagram.rules().map(|rules| cover::rules_text(rules, None, &Default::default()))
    }

    fn groups(&self) -> Vec<Group<'_>> {
        let on =
            |layer| (layer, (1..).zip(&self.objects).filter(|(_, object)| object.layer == layer).collect::<Vec<_>>());
        let groups = [OBJECT_LAYER, rooms::LAYER, cover::LAYER, GUARD_LAYER, EXPOSURE].map(on).into_iter();
        let written = groups.filter(|(layer, objects)| *layer == OBJECT_LAYER || !objects.is_empty());
        (self.layers.len() + 1..).zip(written).map(|(id, (layer, objects))| (id, layer, objects)).collect()
    }

    fn write_xml(&self, out: &mut dyn Write) -> Result<()> {
        let Self { width, height, layers, objects, .. } = self;
        let (size, count) = (TILE_PIXELS, TILESET.len());
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(
            out,
            r#"<map version="1.8" tiledversion="{TILED_VERSION}" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" "#
        )?;
        writeln!(
            out,
            r#"tilewidth="{size}" tileheight="{size}" infinite="0" nextlayerid="{}" nextobjectid="{}">"#,
            layers.len() + self.groups().len() + 1,
            objects.len() + 1
        )?;
        if let Some(rules) = self.rules() {
            writeln!(out, " <properties>{}</properties>", cover::xml_property(cover::RULES, &rules))?;
        }
        writeln!(
            out,
            r#" <tileset firstgid="1" name="{TILESET_NAME}" tilewidth="{size}" tileheight="{size}" tilecount="{count}" columns="{count}">"#
        )?;
        writeln!(
            out,
            r#"  <image source="{}" width="{}" height="{size}"/>"#,
            escaped(self.image),
            size as usize * count
        )?;
        writeln!(
            out,
            r#"  <tile id="{}"><properties><property name="collides" type="bool" value="true"/></properties></tile>"#,
            id_of("walls") - 1
        )?;
        writeln!(out, " </tileset>")?;
        for (id, layer) in (1..).zip(layers) {
            write!(out, r#" <layer id="{id}" name="{layer}" width="{width}" height="{height}""#)?;
            if let Some(is_opaque) = is_opaque(layer) {
                let property = format!(r#"<property name="opaque" type="bool" value="{is_opaque}"/>"#);
                write!(out, " opacity=\"{BORROWED_OPACITY}\">\n  <properties>{property}</properties")?;
            }
            write!(out, ">\n  <data encoding=\"csv\">")?;
            write_csv(self.diagram, layer, out)?;
            writeln!(out, "</data>\n </layer>")?;
        }
        for (id, name, objects) in self.groups() {
            writeln!(out, r#" <objectgroup id="{id}" name="{name}">"#)?;
            objects.into_iter().try_for_each(|(id, object)| writeln!(out, "  {}", object.to_xml(id)))?;
            writeln!(out, " </objectgroup>")?;
        }
        Ok(writeln!(out, "</map>")?)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let Self { width, height, layers, objects, .. } = self;
        let (size, count) = (TILE_PIXELS, TILESET.len());
        let mut head = json!({
            "type": "map", "version": "1.8", "tiledversion": TILED_VERSION, "orientation": "orthogonal",
            "renderorder": "right-down", "infinite": false,
            "width": width, "height": height, "tilewidth": size, "tileheight": size,
            "nextlayerid": layers.len() + self.groups().len() + 1, "nextobjectid": objects.len() + 1,
            "tilesets": [{
                "firstgid": 1, "name": TILESET_NAME, "tilewidth": size, "tileheight": size, "tilecount": count, "columns": count,
                "margin": 0, "spacing": 0, "image": self.image, "imagewidth": size as usize * count, "imageheight": size,
                "tiles": [{"id": id_of("walls") - 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}],
            }],
        });
        if let Some(rules) = self.rules() {
            head["properties"] = json!([cover::json_property(cover::RULES, &rules)]);
        }
        let mut written = Vec::new();
        for (id, layer) in (1..).zip(layers) {
            let mut head = json!({"id": id, "name": layer, "type": "tilelayer", "x": 0, "y": 0, "width": width, "height": height, "opacity": 1, "visible": true});
            if let Some(is_opaque) = is_opaque(layer) {
                head["properties"] = json!([{"name": "opaque", "type": "bool", "value": is_opaque}]);
                head["opacity"] = BORROWED_OPACITY.into();
            }
            let ids = id_rows(self.diagram, layer)?.flat_map(|row| match row {
                Ok(ids) => ids.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            });
            written.push(LayerOut { head, data: Some(Streamed::polled(ids)) });
        }
        for (id, name, objects) in self.groups() {
            let objects: Vec<_> = objects.into_iter().map(|(id, object)| object.to_json(id)).collect();
            let head = json!({"id": id, "name": name, "type": "objectgroup", "draworder": "topdown", "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects});
            written.push(LayerOut { head, data: None });
        }
        write_json(&MapOut { head, layers: written }, LineBreaks::Lines(&["layers"]), &self.diagram.control, out)
    }
}
