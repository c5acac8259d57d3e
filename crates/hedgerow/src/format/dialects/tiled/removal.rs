//! Taking what Hedgerow added out of the text of a map. All else stays, whatever its layer or its class.

use roxmltree::Node;
use serde_json::value::RawValue;

use super::{
    cover::{CLASSES, LAYER, MARK},
    edits::{Edit, Members, edited, member, span},
    tmx,
    write::{TILESET_NAME, id_of},
};
use crate::{base::error::Result, format::dialects::json::syntax::parse};

/// The first releases put no mark on their objects, and gave the layer of them this colour.
const UNMARKED_COLOR: &str = "#e07b1a";

/// All that tells whose an object is.
struct Tokens {
    class: String,
    name: String,
    tile: Option<u32>,
    properties: Vec<(String, String)>,
    layer_name: String,
    layer_color: String,
    /// Whether the whole map was written by Hedgerow.
    is_in_our_map: bool,
}

impl Tokens {
    /// One that the designer has named, or given properties, is the designer's from then on.
    fn is_ours(&self, classes: &[&str]) -> bool {
        if !classes.contains(&&*self.class) || !(self.name.is_empty() || self.name == self.class) {
            return false;
        }
        match &self.properties[..] {
            [(name, value)] => name == MARK && value == LAYER,
            [] if self.layer_name == LAYER => match self.tile {
                Some(id) => self.is_in_our_map && self.name == self.class && id as usize == id_of(CLASSES[0]),
                None => self.name.is_empty() && self.layer_color == UNMARKED_COLOR,
            },
            _ => false,
        }
    }
}

/// The text without our objects of these `classes`. With the obstacles go the layers of cover tiles.
pub(super) fn without(text: &str, classes: &[&str]) -> Result<String> {
    let edits = if text.starts_with('<') { in_xml(text, classes) } else { in_json(text, classes) };
    Ok(edited(text, edits?))
}

/// Each piece goes with the space before it.
fn in_xml(text: &str, classes: &[&str]) -> Result<Vec<Edit>> {
    let document = tmx::parse(text)?;
    let is_our_tileset =
        |node: Node<'_, '_>| node.has_tag_name("tileset") && node.attribute("name") == Some(TILESET_NAME);
    let is_in_our_map = document.root_element().children().any(is_our_tileset);
    let is_ours = |node: &Node<'_, '_>| match (node.tag_name().name(), node.parent()) {
        ("layer", _) => classes.contains(&CLASSES[0]) && tmx::properties(*node).contains(&(MARK.into(), LAYER.into())),
        ("object", Some(layer)) => Tokens {
            class: tmx::class(*node),
            name: tmx::text(*node, "name"),
            tile: node.attribute("gid").and_then(|id| id.parse().ok()),
            properties: tmx::properties(*node),
            layer_name: tmx::text(layer, "name"),
            layer_color: tmx::text(layer, "color"),
            is_in_our_map,
        }
        .is_ours(classes),
        _ => false,
    };
    let ranges = document.descendants().filter(is_ours).map(|node| node.range());
    Ok(ranges.map(|range| (text[..range.start].trim_end().len()..range.end, String::new())).collect())
}

/// Each item goes with one comma.
fn in_json(text: &str, classes: &[&str]) -> Result<Vec<Edit>> {
    let map: Members<'_> = parse(text)?;
    let tilesets: Vec<Members<'_>> = member(&map, "tilesets").unwrap_or_default();
    let is_in_our_map = tilesets.iter().any(|set| member(set, "name") == Some(TILESET_NAME));
    let said = |object: &Members<'_>, key| member::<String>(object, key).unwrap_or_default();
    let properties = |object: &Members<'_>| super::tmj::properties(&member(object, "properties").unwrap_or_default());
    let (mut waiting, mut edits) = (vec![map], Vec::new());
    while let Some(group) = waiting.pop() {
        let holds_objects = group.contains_key("objects");
        let is_ours = |item: &Members<'_>| match holds_objects {
            true => Tokens {
                class: said(item, "type") + &said(item, "class"),
                name: said(item, "name"),
                tile: member(item, "gid"),
                properties: properties(item),
                layer_name: said(&group, "name"),
                layer_color: said(&group, "color"),
                is_in_our_map,
            }
            .is_ours(classes),
            false => {
                let is_marked = properties(item).contains(&(MARK.into(), LAYER.into()));
                classes.contains(&CLASSES[0]) && said(item, "type") == "tilelayer" && is_marked
            }
        };
        let items: Vec<&RawValue> =
            member(&group, if holds_objects { "objects" } else { "layers" }).unwrap_or_default();
        let mut has_kept = false;
        for (i, &item) in items.iter().enumerate() {
            let (members, own) =
                (serde_json::from_str::<Members<'_>>(item.get()).unwrap_or_default(), span(item, text));
            if !is_ours(&members) {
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
