//! Parsing Tiled's XML.

use std::{collections::BTreeMap, rc::Rc, str::FromStr};

use kurbo::{Point, Vec2};
use roxmltree::{Document, Node, ParsingOptions};

use super::{
    data::{Chunk, Data},
    level::{Form, Inherited, Layer, Level, Object, Properties, RenderSize, Template, TileData, Tileset},
};
use crate::base::error::{Error, Place, PlaceFinder, Result};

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
                .error("this file is nested too deeply, or defines entities; save the map again from Tiled"));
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
            Error::input(format!("this cannot be read as a Tiled file ({cause}); the file may be cut short or damaged"))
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

pub(super) fn text(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

/// A numeric attribute, unless it is left out.
fn given<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>> {
    let wrong = |_| place(node).error(format!("'{name}' is not a number in range; correct it"));
    node.attribute(name).map(|value| value.trim().parse().map_err(wrong)).transpose()
}

/// A numeric attribute, which is 0 when it is left out.
fn number<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T> {
    Ok(given(node, name)?.unwrap_or_default())
}

pub(super) fn pair<T: From<(f64, f64)>>(node: Node<'_, '_>, [x, y]: [&str; 2]) -> Result<T> {
    Ok((number(node, x)?, number(node, y)?).into())
}

pub(super) fn properties(node: Node<'_, '_>) -> Properties {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    all.map(|property| (text(property, "name"), text(property, "value"))).collect()
}

/// Tiled 1.9 wrote `class` where other versions write `type`.
pub(super) fn class(node: Node<'_, '_>) -> String {
    node.attribute("type").or(node.attribute("class")).unwrap_or_default().into()
}

fn pictures(node: Node<'_, '_>) -> Vec<String> {
    node.descendants().filter(|node| node.has_tag_name("image")).map(|image| text(image, "source")).collect()
}

fn tileset_at(node: Node<'_, '_>, places: &mut PlaceFinder<'_>) -> Result<Tileset> {
    let mut tiles = BTreeMap::new();
    for tile in children(node, "tile") {
        let shapes = children(tile, "objectgroup").flat_map(|group| children(group, "object"));
        let sized = children(tile, "image").chain([tile]).filter(|node| node.has_attribute("width")).last();
        let data = TileData {
            class: class(tile),
            properties: properties(tile),
            size: sized.map(|node| pair(node, ["width", "height"])).transpose()?,
            shapes: shapes.map(|shape| object(shape, places)).collect::<Result<_>>()?,
        };
        tiles.insert(number(tile, "id")?, data);
    }
    Ok(Tileset {
        first_id: number(node, "firstgid")?,
        count: given(node, "tilecount").unwrap_or_default(),
        source: node.attribute("source").map(Into::into),
        files: pictures(node),
        class: text(node, "class"),
        is_collection: children(node, "tile").any(|tile| children(tile, "image").next().is_some()),
        tile_size: pair(node, ["tilewidth", "tileheight"])?,
        render_size: RenderSize::of(&text(node, "tilerendersize"), &text(node, "fillmode")),
        alignment: text(node, "objectalignment"),
        offset: children(node, "tileoffset").next().map_or(Ok(Vec2::ZERO), |offset| pair(offset, ["x", "y"]))?,
        properties: properties(node),
        tiles: tiles.into(),
    })
}

pub(super) fn tileset(source: &str) -> Result<Tileset> {
    let document = parse(source)?;
    if !document.root_element().has_tag_name("tileset") {
        return Err(Error::input("this file is no tileset"));
    }
    tileset_at(document.root_element(), &mut PlaceFinder::new(document.input_text()))
}

pub(super) fn template(source: &str) -> Result<Template> {
    let document = parse(source)?;
    let (root, places) = (document.root_element(), &mut PlaceFinder::new(document.input_text()));
    let tileset = children(root, "tileset").next().map(|node| tileset_at(node, places)).transpose()?;
    let node = children(root, "object").next().ok_or_else(|| Error::input("the template is empty"))?;
    Ok(Template { object: object(node, places)?, tileset })
}

/// `holder` has the size and `node` the ids, and `data` says how they are encoded.
fn chunk(holder: Node<'_, '_>, node: Node<'_, '_>, data: Node<'_, '_>, places: &mut PlaceFinder<'_>) -> Result<Chunk> {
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
        place: places.at(node.range().start),
    })
}

fn corners(node: Node<'_, '_>) -> Result<Rc<[Point]>> {
    let corner =
        |text: &str| text.split_once(',').and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
    let all = node.attribute("points").unwrap_or_default().split_whitespace().map(corner).collect::<Option<_>>();
    all.ok_or_else(|| place(node).error("'points' should be pairs such as 0,0 32,0; correct it"))
}

fn object(node: Node<'_, '_>, places: &mut PlaceFinder<'_>) -> Result<Object> {
    let mut form = None;
    for child in node.children() {
        form = match child.tag_name().name() {
            "point" => Some(Form::Point),
            "ellipse" => Some(Form::Ellipse),
            "capsule" => Some(Form::Capsule),
            "polygon" => Some(Form::Polygon(corners(child)?)),
            "polyline" => Some(Form::Polyline(corners(child)?)),
            "text" => Some(Form::Text),
            _ => form,
        };
    }
    Ok(Object {
        id: given(node, "id").unwrap_or_default(),
        is_hidden: node.attribute("visible") == Some("0"),
        class: class(node),
        name: text(node, "name"),
        position: pair(node, ["x", "y"])?,
        width: given(node, "width")?,
        height: given(node, "height")?,
        rotation: given(node, "rotation")?,
        form,
        tile_id: given(node, "gid")?,
        title: String::new(),
        walks: None,
        tile: None,
        template: node.attribute("template").map(Into::into),
        properties: properties(node),
        place: places.at(node.range().start),
    })
}

/// Adds the layers in `group`, which may be the map. Its depth is bounded by [`DEEPEST`].
fn add_layers(
    group: Node<'_, '_>,
    above: &Inherited,
    layers: &mut Vec<Layer>,
    places: &mut PlaceFinder<'_>,
) -> Result<()> {
    let map = group.document().root_element();
    for node in group.children().filter(|node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "group")) {
        let own =
            above.with(text(node, "name"), text(node, "class"), properties(node), pair(node, ["offsetx", "offsety"])?);
        let own =
            own.shown(node.attribute("visible") != Some("0"), [given(node, "parallaxx")?, given(node, "parallaxy")?]);
        if node.has_tag_name("group") {
            add_layers(node, &own, layers, places)?;
            continue;
        }
        let mut chunks = Vec::new();
        for data in children(node, "data") {
            for part in children(data, "chunk") {
                chunks.push(chunk(part, part, data, places)?);
            }
            if map.attribute("infinite") != Some("1") {
                chunks.push(chunk(if node.has_attribute("width") { node } else { map }, data, data, places)?);
            }
        }
        let objects = children(node, "object").map(|node| object(node, places)).collect::<Result<_>>()?;
        layers.push(Layer { own, chunks, objects, wallness: None });
    }
    Ok(())
}

pub(super) fn level(source: &str) -> Result<Level> {
    let document = parse(source)?;
    let (map, places) = (document.root_element(), &mut PlaceFinder::new(document.input_text()));
    if !map.has_tag_name("map") {
        return Err(place(map).error("this file is no Tiled map; give the .tmx file"));
    }
    let tilesets = children(map, "tileset").map(|node| tileset_at(node, places)).collect::<Result<_>>()?;
    let mut layers = Vec::new();
    add_layers(map, &Inherited::default(), &mut layers, places)?;
    Ok(Level {
        orientation: text(map, "orientation"),
        infinite: map.attribute("infinite") == Some("1"),
        width: number(map, "width")?,
        height: number(map, "height")?,
        tile_size: pair(map, ["tilewidth", "tileheight"])?,
        layers,
        tilesets,
        properties: properties(map),
        files: pictures(map),
    })
}
