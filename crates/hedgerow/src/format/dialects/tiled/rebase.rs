//! Keeping a map's paths to other files true when it is written into another folder.

use std::path::{Component, Path};

use roxmltree::Node;
use serde_json::value::RawValue;

use super::{
    edits::{Edit, Members, escaped, member, replaced},
    project::Classes,
    source::TiledSource,
};
use crate::format::linked::as_spelt;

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

pub(super) struct Rebase<'a> {
    /// What leads from the folder of the new file to that of the old, ready to go before a link.
    way_back: String,
    classes: &'a Classes,
}

/// Each of Tiled's own objects in a map of JSON.
pub(super) fn json_objects(map: &RawValue) -> Vec<Members<'_>> {
    let (mut waiting, mut objects) = (vec![map], Vec::new());
    while let Some(value) = waiting.pop() {
        let Ok(object) = serde_json::from_str::<Members<'_>>(value.get()) else {
            waiting.extend(serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default());
            continue;
        };
        // Before version 1.2, tiles are in an object by their ids.
        let nested = object.iter().filter(|(key, _)| JSON_NESTS.contains(&key.as_str()) || key.parse::<u32>().is_ok());
        waiting.extend(nested.map(|(_, &inner)| inner));
        objects.push(object);
    }
    objects
}

impl<'a> Rebase<'a> {
    /// `path` is where the new file goes.
    pub fn new(source: &'a TiledSource, path: Option<&Path>) -> Self {
        let way_back = path.and_then(Path::parent).zip(source.folder.as_deref()).map(|(from, to)| {
            let [from, to] = [from, to].map(as_spelt);
            let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
            let up = from.components().skip(shared).map(|_| Component::ParentDir).filter(|_| shared > 0);
            up.chain(to.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy() + "/").collect()
        });
        Self { way_back: way_back.unwrap_or_default(), classes: &source.classes }
    }

    /// A link as it has to be in the new file, if that differs.
    fn rebased(&self, link: &str) -> Option<String> {
        let is_relative = !link.is_empty() && !link.starts_with(['/', '\\']) && !link.contains(':');
        (is_relative && !self.way_back.is_empty()).then(|| format!("{}{link}", self.way_back))
    }

    pub fn xml_edits(&self, map: Node<'_, '_>) -> Vec<Edit> {
        let mut edits = Vec::new();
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
        edits
    }

    pub fn json_edits(&self, objects: &[Members<'_>], text: &str) -> Vec<Edit> {
        let own = objects.iter().flat_map(|object| JSON_LINKS.iter().filter_map(|&key| object.get(key).copied()));
        let links = own.chain(objects.iter().flat_map(|object| self.files_among_properties(object)));
        let edit = |link: &RawValue| {
            let path = self.rebased(&serde_json::from_str::<String>(link.get()).ok()?)?;
            Some(replaced(link, path, text))
        };
        links.filter_map(edit).collect()
    }

    /// The values of the type `file`, also in lists and in classes. Only the project knows the types within a class.
    fn files_among_properties<'b>(&self, object: &Members<'b>) -> Vec<&'b RawValue> {
        let typed = |list: Option<&&'b RawValue>| {
            let items: Vec<Members<'b>> =
                list.and_then(|list| serde_json::from_str(list.get()).ok()).unwrap_or_default();
            let described = |item: Members<'b>| {
                let [kind, class] =
                    ["type", "propertytype"].map(|key| member::<String>(&item, key).unwrap_or_default());
                Some((kind, class, *item.get("value")?))
            };
            items.into_iter().filter_map(described)
        };
        let (mut waiting, mut files) = (Vec::from_iter(typed(object.get("properties"))), Vec::new());
        while let Some((kind, class, value)) = waiting.pop() {
            match &*kind {
                "file" => files.push(value),
                "list" => waiting.extend(typed(Some(&value))),
                "class" => {
                    let values: Members<'b> = serde_json::from_str(value.get()).unwrap_or_default();
                    for member in self.classes.members(&class) {
                        let value = values.get(&member.name);
                        waiting.extend(value.map(|&value| (member.r#type.clone(), member.class.clone(), value)));
                    }
                }
                _ => {}
            }
        }
        files
    }
}
