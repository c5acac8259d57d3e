//! Parsing Tiled's XML.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::{
    data::{Chunk, Data},
    level::{Layer, Level, Object, Tileset, is_wall_property},
};
use crate::base::error::{Error, Place, Result};

/// The parser recurses, so deeper nesting than any map needs is refused first.
const DEEPEST: usize = 100;

pub(super) fn parse(source: &str) -> Result<Document<'_>> {
    let mut depth = 0usize;
    for (at, _) in source.match_indices('<') {
        let tag = &source[at + 1..];
        let tag = &tag[..tag.find(['<', '>']).unwrap_or(tag.len())];
        match tag.as_bytes() {
            [b'/', ..] => depth = depth.saturating_sub(1),
            [b'?' | b'!', ..] => {}
            // A slash inside an open quote does not close the tag.
            [.., b'/']
                if tag.matches('"').count().is_multiple_of(2)
                    && (tag.contains('"') || tag.matches('\'').count().is_multiple_of(2)) => {}
            _ => depth += 1,
        }
        if depth > DEEPEST || tag.starts_with("!ENTITY") {
            return Err(Place::of(source, at)
                .error("this XML is nested too deeply, or defines entities; save the map again from Tiled"));
        }
    }
    // Old versions of Tiled name a DTD. It is never fetched.
    let start = source.len() - source.trim_start().len();
    Document::parse_with_options(&source[start..], ParsingOptions { allow_dtd: true, ..Default::default() }).map_err(
        |error| {
            let cause: String = error
                .to_string()
                .split(" at ")
                .next()
                .unwrap_or_default()
                .chars()
                .filter(|c| !c.is_control())
                .take(120)
                .collect();
            let line = error.pos().row as usize + source[..start].matches('\n').count();
            Error::input(format!("the XML cannot be read ({cause}); the file may be cut short or damaged"))
                .at(line, error.pos().col as usize)
        },
    )
}

fn place(node: Node<'_, '_>) -> Place {
    Place::of(node.document().input_text(), node.range().start)
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

/// A numeric attribute, which is 0 when it is left out.
fn number<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T> {
    let wrong = |_| place(node).error(format!("'{name}' is not a number in range; correct it"));
    node.attribute(name).map_or(Ok(T::default()), |value| value.trim().parse().map_err(wrong))
}

fn properties(node: Node<'_, '_>) -> Vec<(String, String)> {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    all.map(|property| (text(property, "name"), text(property, "value"))).collect()
}

fn collides(node: Node<'_, '_>) -> bool {
    properties(node).iter().any(|(name, value)| is_wall_property(name, value))
}

fn class(node: Node<'_, '_>) -> Option<String> {
    node.attribute("type").or(node.attribute("class")).map(Into::into)
}

fn tileset_at(node: Node<'_, '_>) -> Result<Tileset> {
    let tiles = || children(node, "tile");
    Ok(Tileset {
        first_id: number(node, "firstgid")?,
        source: node.attribute("source").map(Into::into),
        colliding: tiles().filter(|&tile| collides(tile)).map(|tile| number(tile, "id")).collect::<Result<_>>()?,
        classes: tiles().filter_map(|tile| number(tile, "id").ok().zip(class(tile))).collect(),
    })
}

pub(super) fn tileset(source: &str) -> Result<Tileset> {
    tileset_at(parse(source)?.root_element())
}

pub(super) fn template(source: &str) -> Result<Object> {
    let document = parse(source)?;
    let node =
        children(document.root_element(), "object").next().ok_or_else(|| Error::input("the template is empty"))?;
    object(node, &mut Lines { source: document.input_text(), offset: 0, place: Place::default() })
}

/// Finds the places of nodes that come in the order of the file, in one pass over it.
struct Lines<'a> {
    source: &'a str,
    offset: usize,
    place: Place,
}

impl Lines<'_> {
    fn place(&mut self, node: Node<'_, '_>) -> Option<Place> {
        for c in self.source.get(self.offset..node.range().start)?.chars() {
            let Place { line, column } = self.place;
            self.place =
                if c == '\n' { Place { line: line + 1, column: 1 } } else { Place { line, column: column + 1 } };
        }
        self.offset = node.range().start;
        Some(self.place)
    }
}

/// `holder` has the size and `node` the ids, and `data` says how they are encoded.
fn chunk(holder: Node<'_, '_>, node: Node<'_, '_>, data: Node<'_, '_>, lines: &mut Lines<'_>) -> Result<Chunk> {
    let content = || node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let data = match data.attribute("encoding") {
        Some("base64") => Data::Base64 { text: content(), compression: text(data, "compression") },
        Some(_) => Data::Csv(content()),
        None => Data::Csv(
            children(node, "tile").map(|tile| tile.attribute("gid").unwrap_or("0")).collect::<Vec<_>>().join(","),
        ),
    };
    let (x, y) = (number::<i32>(node, "x")?.into(), number::<i32>(node, "y")?.into());
    Ok(Chunk {
        x,
        y,
        width: number(holder, "width")?,
        height: number(holder, "height")?,
        data,
        place: lines.place(node),
    })
}

fn object(node: Node<'_, '_>, lines: &mut Lines<'_>) -> Result<Object> {
    Ok(Object {
        labels: [class(node).unwrap_or_default(), text(node, "name")],
        corner: (number(node, "x")?, number(node, "y")?),
        size: (number(node, "width")?, number(node, "height")?),
        tile: node.has_attribute("gid").then(|| number(node, "gid")).transpose()?,
        template: node.attribute("template").map(Into::into),
        is_rectangle: number::<f64>(node, "rotation")? == 0.0
            && !node
                .children()
                .any(|child| matches!(child.tag_name().name(), "ellipse" | "polygon" | "polyline" | "capsule")),
        rotation: number(node, "rotation")?,
        properties: properties(node),
        place: lines.place(node),
    })
}

pub(super) fn level(source: &str) -> Result<Level> {
    let document = parse(source)?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        return Err(place(map).error("this XML is no Tiled map; give the .tmx file"));
    }
    let mut lines = Lines { source: document.input_text(), offset: 0, place: Place { line: 1, column: 1 } };
    let mut layers = Vec::new();
    let is_layer = |node: &Node<'_, '_>| {
        matches!(node.tag_name().name(), "layer" | "objectgroup")
            && !node.ancestors().any(|above| above.has_tag_name("tileset"))
    };
    for node in map.descendants().filter(is_layer) {
        let mut names: Vec<_> =
            node.ancestors().take_while(|above| *above != map).map(|above| text(above, "name")).collect();
        names.reverse();
        let mut layer =
            Layer { name: text(node, "name"), path: names.join("/"), collides: collides(node), ..Layer::default() };
        for data in children(node, "data") {
            for part in children(data, "chunk") {
                layer.chunks.push(chunk(part, part, data, &mut lines)?);
            }
            if map.attribute("infinite") != Some("1") {
                layer.chunks.push(chunk(if node.has_attribute("width") { node } else { map }, data, data, &mut lines)?);
            }
        }
        layer.objects = children(node, "object").map(|node| object(node, &mut lines)).collect::<Result<_>>()?;
        layers.push(layer);
    }
    Ok(Level {
        orientation: text(map, "orientation"),
        infinite: map.attribute("infinite") == Some("1"),
        width: number(map, "width")?,
        height: number(map, "height")?,
        tile_size: (number(map, "tilewidth")?, number(map, "tileheight")?),
        layers,
        tilesets: children(map, "tileset").map(tileset_at).collect::<Result<_>>()?,
    })
}
