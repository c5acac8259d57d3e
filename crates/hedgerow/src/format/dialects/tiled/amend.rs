//! Writing a plan back into the Tiled map that it was made for. All that the map had stays, and
//! the obstacles are added as objects on a layer of their own.

use std::{
    io::Write,
    ops::Range,
    path::{Component, Path},
};

use roxmltree::Node;
use serde_json::{Value, json};

use super::{tmx, write::escaped};
use crate::{
    base::{error::Result, pos::Pos},
    draw::origin::TiledSource,
    format::dialects::json::syntax::parse,
};

/// The name must not be one that makes a layer wall.
const LAYER: &str = "cover";
const COLOR: &str = "#e07b1a";
/// The attributes and keys that name other files.
const LINKS: [&str; 3] = ["source", "image", "template"];

/// What leads from the folder of the new file to that of the old, ready to go before a link.
fn way_back(source: &TiledSource, path: Option<&Path>) -> Option<String> {
    let [from, to] =
        [path?.parent()?, source.folder.as_ref()?].map(|folder| Path::new(".").join(folder).canonicalize());
    let (from, to) = (from.ok()?, to.ok()?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir).filter(|_| shared > 0);
    Some(up.chain(to.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy() + "/").collect())
}

fn is_relative(link: &str) -> bool {
    !link.is_empty() && !link.starts_with(['/', '\\']) && !link.contains(':')
}

/// The class, the left, the top, the width and the height of a new object.
type Block = (&'static str, f64, f64, f64, f64);

/// `walk` is the route to mark. `path` is where the new file goes, so that its links can be kept true.
pub(crate) fn write(
    source: &TiledSource,
    obstacles: &[Pos],
    walk: &[Pos],
    path: Option<&Path>,
    out: &mut dyn Write,
) -> Result<()> {
    let TiledSource { corner, tile, .. } = *source;
    let block = |class, share: f64, pos: &Pos| {
        let [x, y] = [pos.x, pos.y].map(|at| f64::from(at) + (1.0 - share) / 2.0);
        (class, corner.0 + x * tile.0, corner.1 + y * tile.1, share * tile.0, share * tile.1)
    };
    let obstacles = obstacles.iter().map(|pos| block("obstacle", 1.0, pos));
    let blocks: Vec<_> = obstacles.chain(walk.iter().map(|pos| block("route", 0.25, pos))).collect();
    let way_back = way_back(source, path).unwrap_or_default();
    if source.is_json() {
        write_json(source, &blocks, &way_back, out)
    } else {
        write_xml(source, &blocks, &way_back, out)
    }
}

fn write_xml(source: &TiledSource, blocks: &[Block], way_back: &str, out: &mut dyn Write) -> Result<()> {
    let document = tmx::parse(&source.text)?;
    let map = document.root_element();
    let next_id = |key, tags: &[&str]| {
        let used = map.descendants().filter(|node| tags.contains(&node.tag_name().name()));
        let after = used.filter_map(|node| node.attribute("id")?.parse::<u32>().ok()).map(|id| u64::from(id) + 1);
        after.chain(map.attribute(key).and_then(|id| id.parse::<u32>().ok().map(u64::from))).max().unwrap_or(1)
    };
    let layer = next_id("nextlayerid", &["layer", "objectgroup", "imagelayer", "group"]);
    let first = next_id("nextobjectid", &["object"]);

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for (node, attribute) in
        map.descendants().flat_map(|node| node.attributes().map(move |attribute| (node, attribute)))
    {
        let is_file = attribute.name() == "value" && node.attribute("type") == Some("file");
        let value = match attribute.name() {
            "nextlayerid" => (layer + 1).to_string(),
            "nextobjectid" => (first + blocks.len() as u64).to_string(),
            name if (LINKS.contains(&name) || is_file) && is_relative(attribute.value()) && !way_back.is_empty() => {
                escaped(&format!("{way_back}{}", attribute.value())).replace('\'', "&#39;")
            }
            _ => continue,
        };
        edits.push((attribute.range_value(), value));
    }
    let object = |(id, (class, x, y, width, height)): (u64, &Block)| {
        format!("  <object id=\"{id}\" type=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n")
    };
    let objects: String = (first..).zip(blocks).map(object).collect();
    let is_ours = |node: &Node<'_, '_>| {
        node.has_tag_name("objectgroup") && node.attribute("name") == Some(LAYER) && node.has_children()
    };
    let (parent, text) = match map.children().find(is_ours) {
        None if !blocks.is_empty() => (
            map,
            format!(" <objectgroup id=\"{layer}\" name=\"{LAYER}\" color=\"{COLOR}\">\n{objects} </objectgroup>\n"),
        ),
        ours => (ours.unwrap_or(map), objects),
    };
    let end = source.text[..parent.range().end].rfind("</").unwrap_or(parent.range().end);
    edits.push((end..end, text));
    edits.sort_by_key(|(range, _)| range.start);

    let mut done = 0;
    for (range, text) in edits {
        write!(out, "{}{text}", &source.text[done..range.start])?;
        done = range.end;
    }
    Ok(write!(out, "{}", &source.text[done..])?)
}

fn write_json(source: &TiledSource, blocks: &[Block], way_back: &str, out: &mut dyn Write) -> Result<()> {
    let mut map = Value::Object(parse(&source.text)?);
    let (mut waiting, mut unused) = (vec![&mut map], 1);
    while let Some(value) = waiting.pop() {
        unused = unused.max(value["id"].as_u64().map_or(0, |id| u64::from(id as u32) + 1));
        let is_file = value["type"] == "file";
        match value {
            Value::Array(items) => waiting.extend(items.iter_mut().filter(|item| !item.is_number())),
            Value::Object(entries) => entries.iter_mut().for_each(|(key, value)| match value {
                Value::String(link) if (LINKS.contains(&&**key) || is_file && key == "value") && is_relative(link) => {
                    link.insert_str(0, way_back);
                }
                _ => waiting.push(value),
            }),
            _ => {}
        }
    }
    let [layer, first] =
        ["nextlayerid", "nextobjectid"].map(|key| map[key].as_u64().map_or(unused, |id| (id as u32).into()));
    let object = |(id, (class, x, y, width, height)): (u64, &Block)| json!({"id": id, "name": "", "type": class, "x": x, "y": y, "width": width, "height": height, "rotation": 0, "visible": true});
    let objects: Vec<_> = (first..).zip(blocks).map(object).collect();
    (map["nextlayerid"], map["nextobjectid"]) = (json!(layer + 1), json!(first + blocks.len() as u64));
    if let Some(layers) = map["layers"].as_array_mut().filter(|_| !blocks.is_empty()) {
        let mut ours = layers.iter_mut().filter(|layer| layer["name"] == LAYER);
        match ours.find_map(|layer| layer.get_mut("objects")?.as_array_mut()) {
            Some(standing) => standing.extend(objects),
            None => layers.push(json!({
                "id": layer, "name": LAYER, "type": "objectgroup", "color": COLOR, "draworder": "topdown",
                "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects,
            })),
        }
    }
    Ok(writeln!(out, "{map}")?)
}
