//! Writing a plan back into the Tiled map that it was made for. The text is edited in place: the
//! obstacles are added on a layer of their own, and paths to other files are kept true.

use std::{
    collections::BTreeMap,
    io::Write,
    ops::Range,
    path::{Component, Path},
};

use kurbo::Vec2;
use roxmltree::Node;
use serde_json::{Value, json, value::RawValue};

use super::{
    cover::{CLASSES, CoverLayer, LAYER, MARK},
    geometry::Projection,
    source::TiledSource,
    tmx,
    write::escaped,
};
use crate::{
    base::{error::Result, pos::Pos},
    format::dialects::json::syntax::{offset_of, parse},
};

const COLOR: &str = "#e07b1a";
/// The share of a tile's side that a mark of the route takes.
const ROUTE_MARK: f64 = 0.25;
/// Each element of XML that names another file, and the attribute that does.
const XML_LINKS: [(&str, &str); 4] =
    [("tileset", "source"), ("image", "source"), ("object", "template"), ("export", "target")];
/// The keys of JSON that name another file, and those under which Tiled's own objects are nested.
/// Custom properties are under neither.
const JSON_LINKS: [&str; 4] = ["source", "image", "template", "target"];
const JSON_NESTS: [&str; 10] = [
    "tilesets",
    "tiles",
    "layers",
    "objects",
    "objectgroup",
    "wangsets",
    "colors",
    "terrains",
    "editorsettings",
    "export",
];

type Edit = (Range<usize>, String);

/// What leads from the folder of the new file to that of the old, ready to go before a link.
fn way_back(source: &TiledSource, path: Option<&Path>) -> Option<String> {
    let [from, to] =
        [path?.parent()?, source.folder.as_ref()?].map(|folder| Path::new(".").join(folder).canonicalize());
    let (from, to) = (from.ok()?, to.ok()?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir).filter(|_| shared > 0);
    Some(up.chain(to.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy() + "/").collect())
}

struct Amendment<'a> {
    source: &'a TiledSource,
    /// That of the source, perhaps without its earlier cover.
    text: &'a str,
    /// The class and the tile of each new object, and the share of the tile's side that it takes.
    marks: Vec<(&'static str, Pos, f64)>,
    tiles: Option<CoverLayer<'a>>,
    way_back: String,
}

impl Amendment<'_> {
    /// A link as it has to be in the new file, if that differs.
    fn rebased(&self, link: &str) -> Option<String> {
        let is_relative = !link.is_empty() && !link.starts_with(['/', '\\']) && !link.contains(':');
        (is_relative && !self.way_back.is_empty()).then(|| format!("{}{link}", self.way_back))
    }

    /// The id, the class, and the left, top, width and height of each object on a layer with this `offset`.
    fn objects(&self, first_id: u64, offset: Vec2) -> impl Iterator<Item = (u64, &'static str, [f64; 4])> {
        let projection = Projection::of_source(self.source);
        let (tile, shift) = (projection.tile_pixels(), projection.in_tiles(offset));
        (first_id..).zip(&self.marks).map(move |(id, &(class, pos, share))| {
            let inset = (1.0 - share) / 2.0;
            let x = (projection.origin.0 + i64::from(pos.x)) as f64 + inset - shift.x;
            let y = (projection.origin.1 + i64::from(pos.y)) as f64 + inset - shift.y;
            (id, class, [x * tile.width, y * tile.height, share * tile.width, share * tile.height])
        })
    }

    fn xml_edits(&self) -> Result<Vec<Edit>> {
        let text = self.text;
        let document = tmx::parse(text)?;
        let (map, mut edits) = (document.root_element(), Vec::new());
        for node in map.descendants() {
            for attribute in node.attributes() {
                let is_file = attribute.name() == "value" && node.attribute("type") == Some("file");
                if (is_file || XML_LINKS.contains(&(node.tag_name().name(), attribute.name())))
                    && let Some(link) = self.rebased(attribute.value())
                {
                    edits.push((attribute.range_value(), escaped(&link).replace('\'', "&#39;")));
                }
            }
        }
        // All that we write is UTF-8.
        let declaration = text[..map.range().start].to_ascii_uppercase();
        if let Some(at) = declaration
            .find("UTF-16")
            .filter(|&at| declaration[..at].trim_end_matches(['"', '\'']).ends_with("ENCODING="))
        {
            edits.push((at..at + "UTF-16".len(), "UTF-8".into()));
        }
        if self.marks.is_empty() && self.tiles.is_none() {
            return Ok(edits);
        }

        let mut take_ids = |key: &str, tags: &[&str], count: usize| {
            let used = map.descendants().filter(|node| tags.contains(&node.tag_name().name()));
            let after = used.filter_map(|node| node.attribute("id")?.parse::<u32>().ok()).map(|id| u64::from(id) + 1);
            let counter = map.attribute_node(key);
            let first =
                after.chain(counter.and_then(|id| id.value().parse::<u32>().ok()).map(u64::from)).max().unwrap_or(1);
            edits.extend(counter.map(|counter| (counter.range_value(), (first + count as u64).to_string())));
            first
        };
        let is_ours = |node: &Node<'_, '_>| {
            node.has_tag_name("objectgroup") && node.attribute("name") == Some(LAYER) && node.has_children()
        };
        let ours = map.children().find(is_ours);
        let offset = ours.map_or(Ok(Vec2::ZERO), |layer| tmx::pair(layer, ["offsetx", "offsety"]))?;
        let mut added = String::new();
        for (id, class, [x, y, width, height]) in
            self.objects(take_ids("nextobjectid", &["object"], self.marks.len()), offset)
        {
            added += &format!(
                "  <object id=\"{id}\" type=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n"
            );
        }
        let has_new_group = ours.is_none() && !self.marks.is_empty();
        let count = usize::from(has_new_group) + usize::from(self.tiles.is_some());
        let id = take_ids("nextlayerid", &["layer", "objectgroup", "imagelayer", "group"], count);
        if has_new_group {
            let id = id + u64::from(self.tiles.is_some());
            added = format!(" <objectgroup id=\"{id}\" name=\"{LAYER}\" color=\"{COLOR}\">\n{added} </objectgroup>\n");
        }
        let inside = |parent: Node<'_, '_>| {
            let closing = text[..parent.range().end].rfind("</").unwrap_or(parent.range().end);
            let end = text[..closing].trim_end_matches([' ', '\t']).len();
            end..end
        };
        edits.extend(self.tiles.iter().map(|tiles| (inside(map), tiles.to_xml(id))));
        edits.push((inside(ours.unwrap_or(map)), added));
        Ok(edits)
    }

    fn json_edits(&self) -> Result<Vec<Edit>> {
        let text = self.text;
        let map: Members<'_> = parse(text)?;
        let (mut edits, unused_id) = self.json_links()?;
        if self.marks.is_empty() && self.tiles.is_none() {
            return Ok(edits);
        }
        let mut take_ids = |key: &str, count: usize| {
            let first = member::<u32>(&map, key).map_or(unused_id, u64::from);
            edits.extend(map.get(key).map(|counter| (span(counter, text), (first + count as u64).to_string())));
            first
        };
        let layers: Vec<Members<'_>> = member(&map, "layers").unwrap_or_default();
        let is_ours = |layer: &&Members<'_>| member(layer, "name") == Some(LAYER) && layer.contains_key("objects");
        let ours = layers.iter().find(is_ours);
        let offset = |key| ours.and_then(|layer| member(layer, key)).unwrap_or(0.0);
        let objects =
            self.objects(take_ids("nextobjectid", self.marks.len()), Vec2::new(offset("offsetx"), offset("offsety")));
        let objects: Vec<_> = objects
            .map(|(id, class, [x, y, width, height])| {
                json!({"id": id, "name": "", "type": class, "x": x, "y": y, "width": width, "height": height, "rotation": 0, "visible": true})
            })
            .collect();
        let has_new_group = ours.is_none() && !objects.is_empty();
        let id = take_ids("nextlayerid", usize::from(has_new_group) + usize::from(self.tiles.is_some()));
        let mut layers = Vec::from_iter(self.tiles.iter().map(|tiles| tiles.to_json(id)));
        if let Some(layer) = ours {
            edits.extend(appended(layer["objects"], &objects, text));
        } else if has_new_group {
            layers.push(json!({
                "id": id + layers.len() as u64, "name": LAYER, "type": "objectgroup", "color": COLOR,
                "draworder": "topdown", "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects,
            }));
        }
        edits.extend(appended(map["layers"], &layers, text));
        Ok(edits)
    }

    /// The edits that keep paths true, and an id above all that are in use.
    fn json_links(&self) -> Result<(Vec<Edit>, u64)> {
        let text = self.text;
        let (mut waiting, mut edits, mut unused_id) = (vec![parse::<&RawValue>(text)?], Vec::new(), 1);
        while let Some(value) = waiting.pop() {
            let Ok(object) = serde_json::from_str::<Members<'_>>(value.get()) else {
                waiting.extend(serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default());
                continue;
            };
            unused_id = unused_id.max(member::<u32>(&object, "id").map_or(0, |id| u64::from(id) + 1));
            // Before version 1.2, tiles are in an object by their ids.
            let nested =
                object.iter().filter(|(key, _)| JSON_NESTS.contains(&key.as_str()) || key.parse::<u32>().is_ok());
            waiting.extend(nested.map(|(_, &inner)| inner));
            let properties: Vec<Members<'_>> = member(&object, "properties").unwrap_or_default();
            let files = properties
                .iter()
                .filter(|property| member(property, "type") == Some("file"))
                .filter_map(|property| property.get("value"));
            for link in JSON_LINKS.iter().filter_map(|&key| object.get(key)).chain(files) {
                if let Some(path) = serde_json::from_str::<String>(link.get()).ok().and_then(|path| self.rebased(&path))
                {
                    edits.push((span(link, text), Value::from(path).to_string()));
                }
            }
        }
        Ok((edits, unused_id))
    }
}

type Members<'a> = BTreeMap<String, &'a RawValue>;

fn member<'a, T: serde::Deserialize<'a>>(object: &Members<'a>, key: &str) -> Option<T> {
    serde_json::from_str(object.get(key)?.get()).ok()
}

fn span(value: &RawValue, text: &str) -> Range<usize> {
    let start = offset_of(value.get(), text);
    start..start + value.get().len()
}

/// The edit that adds some items to a list.
fn appended(list: &RawValue, items: &[Value], text: &str) -> Option<Edit> {
    let before = text[..span(list, text).end - 1].trim_end();
    let comma = if before.ends_with('[') { "" } else { "," };
    let items: Vec<_> = items.iter().map(Value::to_string).collect();
    (!items.is_empty()).then(|| (before.len()..before.len(), format!("{comma}\n{}", items.join(",\n"))))
}

/// The edits that take out the cover of earlier plans, each piece with the space before it.
fn xml_removals(text: &str) -> Result<Vec<Edit>> {
    let is_earlier_cover = |node: &Node<'_, '_>| match node.tag_name().name() {
        "layer" => node
            .descendants()
            .any(|inner| [inner.attribute("name"), inner.attribute("value")] == [Some(MARK), Some(LAYER)]),
        "object" => {
            node.parent().is_some_and(|layer| layer.attribute("name") == Some(LAYER))
                && node.attribute("type").or(node.attribute("class")).is_some_and(|class| CLASSES.contains(&class))
        }
        _ => false,
    };
    let document = tmx::parse(text)?;
    let ranges = document.descendants().filter(is_earlier_cover).map(|node| node.range());
    Ok(ranges.map(|range| (text[..range.start].trim_end().len()..range.end, String::new())).collect())
}

/// The same in JSON, where an item goes with one comma.
fn json_removals(text: &str) -> Result<Vec<Edit>> {
    let is_cover_tiles = |layer: &Members<'_>| {
        let properties: Vec<Members<'_>> = member(layer, "properties").unwrap_or_default();
        properties.iter().any(|one| [member(one, "name"), member(one, "value")] == [Some(MARK), Some(LAYER)])
    };
    let is_cover_object = |object: &Members<'_>| {
        ["type", "class"].iter().any(|key| member(object, key).is_some_and(|class| CLASSES.contains(&class)))
    };
    let (mut waiting, mut edits) = (vec![parse::<Members<'_>>(text)?], Vec::new());
    while let Some(group) = waiting.pop() {
        let holds_objects = member(&group, "name") == Some(LAYER) && group.contains_key("objects");
        let items: Vec<&RawValue> =
            member(&group, if holds_objects { "objects" } else { "layers" }).unwrap_or_default();
        let mut has_kept = false;
        for (i, &item) in items.iter().enumerate() {
            let (members, own) =
                (serde_json::from_str::<Members<'_>>(item.get()).unwrap_or_default(), span(item, text));
            if !if holds_objects { is_cover_object(&members) } else { is_cover_tiles(&members) } {
                has_kept = true;
                waiting.push(members);
            } else if has_kept {
                edits.push((span(items[i - 1], text).end..own.end, String::new()));
            } else {
                edits.push((own.start..items.get(i + 1).map_or(own.end, |next| span(next, text).start), String::new()));
            }
        }
    }
    Ok(edits)
}

fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (line_end, mut whole, mut done) = (if text.contains("\r\n") { "\r\n" } else { "\n" }, String::new(), 0);
    for (range, new) in edits {
        whole.extend([&text[done..range.start], &new.replace('\n', line_end)]);
        done = range.end;
    }
    whole + &text[done..]
}

/// `walk` is the route to mark. With `tiles`, those are the obstacles. `path` is where the new file goes, so that
/// its links can be kept true.
pub(super) fn write(
    source: &TiledSource,
    [obstacles, walk]: [&[Pos]; 2],
    tiles: Option<CoverLayer<'_>>,
    path: Option<&Path>,
    out: &mut dyn Write,
) -> Result<()> {
    let removals = if source.is_json() { json_removals } else { xml_removals };
    let text = &edited(&source.text, if source.is_replanned { removals(&source.text)? } else { Vec::new() });
    let objects = obstacles.iter().filter(|_| tiles.is_none()).map(|&pos| (CLASSES[0], pos, 1.0));
    let marks = objects.chain(walk.iter().map(|&pos| (CLASSES[1], pos, ROUTE_MARK))).collect();
    let (tiles, way_back) = (tiles.filter(|_| !obstacles.is_empty()), way_back(source, path).unwrap_or_default());
    let cover = Amendment { source, text, marks, tiles, way_back };
    let edits = if source.is_json() { cover.json_edits()? } else { cover.xml_edits()? };
    Ok(out.write_all(edited(text, edits).as_bytes())?)
}
