//! The classes of a `.tiled-project`. A map holds only the values that differ from their defaults.

use std::{collections::BTreeMap, fs, path::PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::level::Properties;
use crate::{
    base::error::{Error, Result},
    format::{
        dialects::json::syntax::parse,
        input::load,
        linked::{Shelf, as_spelt},
        text::decode::Decoded,
    },
};

const EXTENSION: &str = ".tiled-project";

#[derive(Deserialize)]
struct JsonProject {
    #[serde(default, rename = "propertyTypes")]
    types: Vec<JsonClass>,
}

#[derive(Deserialize)]
struct JsonClass {
    name: String,
    #[serde(default)]
    members: Vec<ClassMember>,
}

#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct ClassMember {
    pub name: String,
    #[serde(default)]
    pub r#type: String,
    /// The class of a member that is of one.
    #[serde(default, rename = "propertyType")]
    pub class: String,
    #[serde(default)]
    value: Value,
}

#[derive(Clone, Default)]
pub(crate) struct Classes(BTreeMap<String, Vec<ClassMember>>);

/// The project files in the nearest folder that has any, from that of the map upward.
fn on_disk(shelf: Shelf<'_>) -> Vec<PathBuf> {
    let projects_in = |folder: &std::path::Path| {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut projects: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(EXTENSION)).collect();
        projects.sort();
        (!projects.is_empty()).then_some(projects)
    };
    shelf.folder.and_then(|folder| as_spelt(folder).ancestors().find_map(projects_in)).unwrap_or_default()
}

impl Classes {
    pub fn of(shelf: Shelf<'_>) -> Result<Self> {
        let mut classes = Self::default();
        for (name, bytes) in shelf.given.iter().filter(|(name, _)| name.ends_with(EXTENSION)) {
            classes.add(bytes).map_err(|error| error.in_file(name))?;
        }
        for path in on_disk(shelf) {
            load(&path).and_then(|bytes| classes.add(&bytes)).map_err(|error| error.in_file(path.display()))?;
        }
        Ok(classes)
    }

    fn add(&mut self, project: &[u8]) -> Result<()> {
        for JsonClass { name, members } in parse::<JsonProject>(&Decoded::new(project)?.text)?.types {
            if *self.0.entry(name.clone()).or_insert_with(|| members.clone()) != members {
                return Err(Error::input(format!(
                    "another project beside this one gives the class '{name}' other defaults; keep one of them there"
                )));
            }
        }
        Ok(())
    }

    pub fn members(&self, class: &str) -> &[ClassMember] {
        self.0.get(class).map_or(&[], |members| members)
    }

    /// Puts the defaults of `class` before `properties`, so that those win.
    pub fn fill(&self, class: &str, properties: &mut Properties) {
        let spelt = |member: &ClassMember| (member.name.clone(), member.value.to_string().trim_matches('"').to_owned());
        // A new member is empty or 0 until somebody sets it, and a watcher with a range or a cone of 0 would be blind.
        let is_unset = |(name, value): &(String, String)| {
            value.is_empty() || matches!(&*name.to_lowercase(), "range" | "cone") && value.parse() == Ok(0.0)
        };
        properties.splice(..0, self.members(class).iter().map(spelt).filter(|member| !is_unset(member)));
    }
}
