//! Taking the objects that Hedgerow added out of the text of a map. All else stays, whatever its layer or its class.

use std::collections::BTreeSet;

use roxmltree::Node;
use serde_json::value::RawValue;

use super::{
    additions::{OBSTACLE, keys},
    cover::LAYER,
    edits::{Edit, Members, edited, member, span},
    level::MARK,
    rebase::json_objects,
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
    /// Whether a property of the designer's points at it.
    is_linked_to: bool,
}

impl Tokens {
    /// One that the designer has named, linked to or given properties is the designer's from then on.
    fn is_ours(&self, classes: &[&str]) -> bool {
        if self.is_linked_to || !classes.contains(&&*self.class) || !(self.name.is_empty() || self.name == self.class) {
            return false;
        }
        let is_usual = |name: &str| keys(&self.class).contains(&name);
        match &self.properties.iter().filter(|own| !is_usual(&own.0)).collect::<Vec<_>>()[..] {
            [(name, value)] => name == MARK && value == LAYER,
            [] if self.layer_name == LAYER => match self.tile {
                Some(id) => self.is_in_our_map && self.name == self.class && id as usize == id_of(OBSTACLE),
                None => self.name.is_empty() && self.layer_color == UNMARKED_COLOR,
            },
            _ => false,
        }
    }
}

/// The text without our objects of these `classes`.
pub(super) fn without(text: &str, classes: &[&str]) -> Result<String> {
    if classes.is_empty() {
        return Ok(text.into());
    }
    let edits = if text.starts_with('<') { in_xml(text, classes) } else { in_json(text, classes) };
    Ok(edited(text, edits?))
}

/// Each piece goes with the space before it.
fn in_xml(text: &str, classes: &[&str]) -> Result<Vec<Edit>> {
    let document = tmx::parse(text)?;
    let is_our_tileset =
        |node: Node<'_, '_>| node.has_tag_name("tileset") && node.attribute("name") == Some(TILESET_NAME);
    let is_in_our_map = document.root_element().children().any(is_our_tileset);
    let links = document.descendants().filter(|node| node.attribute("type") == Some("object"));
    let linked: BTreeSet<_> = links.filter_map(|link| link.attribute("value")).collect();
    let is_ours = |node: &Node<'_, '_>| match (node.tag_name().name(), node.parent()) {
        ("object", Some(layer)) => Tokens {
            class: tmx::class(*node),
            name: tmx::text(*node, "name"),
            tile: node.attribute("gid").and_then(|id| id.parse().ok()),
            properties: tmx::properties(*node),
            layer_name: tmx::text(layer, "name"),
            layer_color: tmx::text(layer, "color"),
            is_in_our_map,
            is_linked_to: node.attribute("id").is_some_and(|id| linked.contains(id)),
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
    let all = json_objects(parse(text)?);
    let listed = all.iter().flat_map(|object| member::<Vec<Members<'_>>>(object, "properties").unwrap_or_default());
    let linked: BTreeSet<u32> =
        listed.filter(|one| said(one, "type") == "object").filter_map(|one| member(&one, "value")).collect();
    let (mut waiting, mut edits) = (vec![map], Vec::new());
    while let Some(group) = waiting.pop() {
        let holds_objects = group.contains_key("objects");
        let is_ours = |item: &Members<'_>| {
            let tokens = || Tokens {
                class: said(item, "type") + &said(item, "class"),
                name: said(item, "name"),
                tile: member(item, "gid"),
                properties: properties(item),
                layer_name: said(&group, "name"),
                layer_color: said(&group, "color"),
                is_in_our_map,
                is_linked_to: member(item, "id").is_some_and(|id: u32| linked.contains(&id)),
            };
            holds_objects && tokens().is_ours(classes)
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
