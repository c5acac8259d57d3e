//! Writing an answer back into the Tiled map that it was made for. The text is edited in place: what is new
//! goes on a layer of its own, and is marked as ours.

use std::{io::Write, path::Path};

use kurbo::Vec2;
use roxmltree::Node;
use serde_json::{Value, json, value::RawValue};

use super::{
    additions::{Added, Additions, OBSTACLE, color},
    cover::{self, CoverTiles, LAYER, RULES, is_marked, json_number, json_property, xml_number, xml_property},
    edits::{Edit, Members, appended, edited, member, replaced},
    geometry::Projection,
    level::MARK,
    painted,
    rebase::{Rebase, json_objects},
    removal,
    source::TiledSource,
    tmj, tmx,
};
use crate::{base::error::Result, draw::Diagram, format::dialects::json::syntax::parse};

struct Amendment<'a> {
    source: &'a TiledSource,
    text: &'a str,
    layer: &'static str,
    /// The value of the [`MARK`] on its objects.
    owner: &'static str,
    marks: Vec<Added>,
    tiles: Option<CoverTiles<'a>>,
    rules: Option<String>,
    rebase: Option<Rebase<'a>>,
}

impl Amendment<'_> {
    /// The id, the object, and the left, top, width and height of each object on a layer with this `offset`.
    fn objects(&self, first_id: u64, offset: Vec2) -> impl Iterator<Item = (u64, &Added, [f64; 4])> {
        let projection = Projection::of_source(self.source);
        let (tile, shift) = (projection.tile_pixels(), projection.in_tiles(offset));
        (first_id..).zip(&self.marks).map(move |(id, mark)| {
            let (pos, share) = (mark.pos, mark.side);
            let share = if mark.corners.is_empty() { share } else { 0.0 };
            let inset = (1.0 - share) / 2.0;
            let x = (projection.origin.0 + i64::from(pos.x)) as f64 + inset - shift.x;
            let y = (projection.origin.1 + i64::from(pos.y)) as f64 + inset - shift.y;
            (id, mark, [x * tile.width, y * tile.height, share * tile.width, share * tile.height])
        })
    }

    /// The corners of a patrol, in pixels from its first.
    fn points(&self, mark: &Added) -> Vec<(f64, f64)> {
        let tile = Projection::of_source(self.source).tile_pixels();
        let offsets = mark.corners.iter().map(|&corner| mark.pos.offset_to(corner));
        offsets.map(|(across, down)| (across as f64 * tile.width, down as f64 * tile.height)).collect()
    }

    fn applied(&self) -> Result<String> {
        Ok(edited(self.text, if self.source.is_json() { self.json_edits()? } else { self.xml_edits()? }))
    }

    fn new_layer(&self) -> Option<(&CoverTiles<'_>, Vec<u32>)> {
        self.tiles.as_ref().and_then(|tiles| Some((tiles, tiles.of_new_layer()?)))
    }

    fn xml_edits(&self) -> Result<Vec<Edit>> {
        let text = self.text;
        let document = tmx::parse(text)?;
        let map = document.root_element();
        let mut edits = self.rebase.as_ref().map_or(Vec::new(), |rebase| rebase.xml_edits(map));
        edits.extend(self.rules.as_ref().and_then(|rules| xml_rules(map, rules)));
        // All that we write is UTF-8.
        let declaration = text[..map.range().start].to_ascii_uppercase();
        if let Some(at) = declaration
            .find("UTF-16")
            .filter(|&at| declaration[..at].trim_end_matches(['"', '\'']).ends_with("ENCODING="))
        {
            edits.push((at..at + "UTF-16".len(), "UTF-8".into()));
        }
        if let Some(tiles) = &self.tiles {
            let layers = map.descendants().filter(|node| node.has_tag_name("layer"));
            let has_tiles = |layer: Node<'_, '_>| {
                layer.descendants().any(|node| {
                    node.has_tag_name("data")
                        && node
                            .children()
                            .any(|part| part.is_element() || part.text().is_some_and(|text| !text.trim().is_empty()))
                })
            };
            let of_cover = layers.filter(|&layer| is_marked(&tmx::properties(layer)) && has_tiles(layer));
            for (layer, ids) in of_cover.zip(tiles.of_old_layers()) {
                let data = layer.children().find(|node| node.has_tag_name("data"));
                edits.extend(data.zip(ids).map(|(data, ids)| (data.range(), tiles.xml_data(&ids))));
            }
        }
        let new_layer = self.new_layer();
        if self.marks.is_empty() && new_layer.is_none() {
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
            node.has_tag_name("objectgroup") && node.attribute("name") == Some(self.layer) && node.has_children()
        };
        let ours = map.children().find(is_ours);
        let offset = ours.map_or(Ok(Vec2::ZERO), |layer| tmx::pair(layer, ["offsetx", "offsety"]))?;
        let mut added = String::new();
        for (id, own @ Added { class, properties, .. }, [x, y, width, height]) in
            self.objects(take_ids("nextobjectid", &["object"], self.marks.len()), offset)
        {
            let place = format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"");
            let numbers: String = properties.iter().map(xml_number).collect();
            let mark = format!("<properties>{numbers}{}</properties>", xml_property(MARK, self.owner));
            let points: Vec<_> = self.points(own).iter().map(|(x, y)| format!("{x},{y}")).collect();
            let line =
                if points.is_empty() { String::new() } else { format!("<polyline points=\"{}\"/>", points.join(" ")) };
            added += &format!("  <object id=\"{id}\" type=\"{class}\" {place}>{mark}{line}</object>\n");
        }
        let has_new_group = ours.is_none() && !self.marks.is_empty();
        let count = usize::from(has_new_group) + usize::from(new_layer.is_some());
        let id = take_ids("nextlayerid", &["layer", "objectgroup", "imagelayer", "group"], count);
        if has_new_group {
            let id = id + u64::from(new_layer.is_some());
            added = format!(
                " <objectgroup id=\"{id}\" name=\"{}\" color=\"{}\">\n{added} </objectgroup>\n",
                self.layer,
                color(self.layer)
            );
        }
        let inside = |parent: Node<'_, '_>| {
            let closing = text[..parent.range().end].rfind("</").unwrap_or(parent.range().end);
            let end = text[..closing].trim_end_matches([' ', '\t']).len();
            end..end
        };
        edits.extend(new_layer.map(|(tiles, ids)| (inside(map), tiles.xml_layer(id, &ids))));
        edits.push((inside(ours.unwrap_or(map)), added));
        Ok(edits)
    }

    fn json_edits(&self) -> Result<Vec<Edit>> {
        let text = self.text;
        let (whole, map): (&RawValue, Members<'_>) = (parse(text)?, parse(text)?);
        let objects = json_objects(whole);
        let mut edits = self.rebase.as_ref().map_or(Vec::new(), |rebase| rebase.json_edits(&objects, text));
        edits.extend(self.rules.as_ref().and_then(|rules| json_rules(whole, &map, rules, text)));
        let ids = objects.iter().filter_map(|object| member::<u32>(object, "id"));
        let unused_id = ids.max().map_or(1, |id| u64::from(id) + 1);
        if let Some(tiles) = &self.tiles {
            for (layer, ids) in json_cover_layers(&map).into_iter().zip(tiles.of_old_layers()) {
                let plain = [("encoding", "csv".into()), ("compression", "".into())];
                let keys = ids.into_iter().flat_map(|ids| tiles.json_data(&ids).into_iter().chain(plain.clone()));
                edits.extend(keys.filter_map(|(key, value)| Some(replaced(layer.get(key)?, value, text))));
            }
        }
        let new_layer = self.new_layer();
        if self.marks.is_empty() && new_layer.is_none() {
            return Ok(edits);
        }
        let mut take_ids = |key: &str, count: usize| {
            let first = member::<u32>(&map, key).map_or(unused_id, u64::from);
            edits.extend(map.get(key).map(|counter| replaced(counter, first + count as u64, text)));
            first
        };
        let layers: Vec<Members<'_>> = member(&map, "layers").unwrap_or_default();
        let is_ours = |layer: &&Members<'_>| member(layer, "name") == Some(self.layer) && layer.contains_key("objects");
        let ours = layers.iter().find(is_ours);
        let offset = |key| ours.and_then(|layer| member(layer, key)).unwrap_or(0.0);
        let objects =
            self.objects(take_ids("nextobjectid", self.marks.len()), Vec2::new(offset("offsetx"), offset("offsety")));
        let objects: Vec<_> = objects
            .map(|(id, own @ Added { class, properties, .. }, [x, y, width, height])| {
                let properties: Vec<_> =
                    properties.iter().map(json_number).chain([json_property(MARK, self.owner)]).collect();
                let mut object = json!({
                    "id": id, "name": "", "type": class, "x": x, "y": y, "width": width, "height": height,
                    "rotation": 0, "visible": true, "properties": properties,
                });
                if !own.corners.is_empty() {
                    object["polyline"] = self.points(own).iter().map(|(x, y)| json!({"x": x, "y": y})).collect();
                }
                object
            })
            .collect();
        let has_new_group = ours.is_none() && !objects.is_empty();
        let id = take_ids("nextlayerid", usize::from(has_new_group) + usize::from(new_layer.is_some()));
        let written = |items: &[Value]| items.iter().map(Value::to_string).collect::<Vec<_>>();
        let mut layers = Vec::from_iter(new_layer.map(|(tiles, ids)| tiles.json_layer(id, &ids)));
        if let Some(layer) = ours {
            edits.extend(appended(layer["objects"], &written(&objects), text));
        } else if has_new_group {
            layers.push(json!({
                "id": id + layers.len() as u64, "name": self.layer, "type": "objectgroup", "color": color(self.layer),
                "draworder": "topdown", "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects,
            }));
        }
        edits.extend(appended(map["layers"], &written(&layers), text));
        Ok(edits)
    }
}

/// The tile layers in a map or a group that are marked as cover, in order.
fn json_cover_layers<'a>(group: &Members<'a>) -> Vec<Members<'a>> {
    let layers: Vec<Members<'a>> = member(group, "layers").unwrap_or_default();
    let of_cover = |layer: Members<'a>| {
        let has_tiles =
            layer.contains_key("data") || member::<Vec<&RawValue>>(&layer, "chunks").is_some_and(|all| !all.is_empty());
        let is_one = has_tiles && is_marked(&tmj::properties(&member(&layer, "properties").unwrap_or_default()));
        if is_one { vec![layer] } else { json_cover_layers(&layer) }
    };
    layers.into_iter().flat_map(of_cover).collect()
}

/// Sets the property of the rules. Tiled has a map's properties before its tilesets and layers.
fn xml_rules(map: Node<'_, '_>, rules: &str) -> Option<Edit> {
    let property = xml_property(RULES, rules);
    let Some(list) = map.children().find(|node| node.has_tag_name("properties")) else {
        let first =
            map.children().find(|node| node.is_element() && !node.has_tag_name("editorsettings"))?.range().start;
        return Some((first..first, format!("<properties>{property}</properties>\n ")));
    };
    Some(match (list.children().find(|node| node.attribute("name") == Some(RULES)), list.last_element_child()) {
        (Some(old), _) => (old.range(), property),
        (None, Some(last)) => (last.range().end..last.range().end, format!("\n  {property}")),
        (None, None) => (list.range(), format!("<properties>{property}</properties>")),
    })
}

/// The same in JSON, where properties are a list, or before version 1.2 an object.
fn json_rules(whole: &RawValue, map: &Members<'_>, rules: &str, text: &str) -> Option<Edit> {
    let property = json_property(RULES, rules);
    let Some(&list) = map.get("properties") else {
        return appended(whole, &[format!("\"properties\": [{property}]")], text);
    };
    if let Some(keyed) = member::<Members<'_>>(map, "properties") {
        let added = || appended(list, &[format!("\"{RULES}\": {}", Value::from(rules))], text);
        return keyed.get(RULES).map(|old| replaced(old, rules, text)).or_else(added);
    }
    let Some(listed) = member::<Vec<Members<'_>>>(map, "properties") else {
        return Some(replaced(list, [property], text));
    };
    let old = listed.iter().find(|one| member(one, "name") == Some(RULES)).and_then(|one| one.get("value"));
    old.map(|old| replaced(old, rules, text)).or_else(|| appended(list, &[property.to_string()], text))
}

/// Writes the user's own map with the answer of `diagram` added: a plan of cover as objects, or as `cover_tile`. `path` is where
/// the new file goes, so that its links can be kept true.
pub(crate) fn write(
    source: &TiledSource,
    diagram: &Diagram<'_>,
    cover_tile: Option<u32>,
    path: Option<&Path>,
    out: &mut dyn Write,
) -> Result<()> {
    let Additions { layer, objects: mut marks, outdates, has_rules } = Additions::of(diagram)?;
    let (mut text, tile) = (removal::without(&source.text, outdates)?, cover_tile.or(source.cover_tile));
    if let Some([before, after]) = &source.edited {
        let (layer, marks) = (painted::LAYER, painted::changes(before, after));
        text = Amendment { source, text: &text, layer, owner: layer, marks, tiles: None, rules: None, rebase: None }
            .applied()?;
    }
    let tiles =
        diagram.plan.map(|plan| CoverTiles { source, size: diagram.subject.size(), tile, obstacles: plan.obstacles() });
    if let Some(id) = tile.filter(|_| tiles.is_some()) {
        cover::check_tile(source, id)?;
        marks.retain(|mark| mark.class != OBSTACLE);
    }
    let rules = diagram.rules().filter(|_| has_rules).map(|rules| cover::rules_text(rules, tile, &source.choices));
    let rebase = Some(Rebase::new(source, path));
    let answer = Amendment { source, text: &text, layer, owner: LAYER, marks, tiles, rules, rebase };
    Ok(out.write_all(answer.applied()?.as_bytes())?)
}
