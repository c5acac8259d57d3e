//! What the user has said of a map in reading it. A covered map remembers that, since its cover rests on it.

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};

#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Choices {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wall_layers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wall_tiles: Vec<u32>,
    /// The kinds of object that are wall, parted by commas.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wall: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub watcher_kinds: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub target_kinds: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<[u32; 2]>,
}

impl Choices {
    /// These, and where they are open those in the JSON that a map has `remembered`.
    pub fn or(self, remembered: Option<&str>) -> Result<Self> {
        let old: Self = remembered.map_or(Ok(Self::default()), serde_json::from_str).map_err(|error| {
            Error::input(format!("what the map remembers of its reading is damaged ({error}); remove that property"))
        })?;
        let or = |new: Vec<String>, old| if new.is_empty() { old } else { new };
        let (wall_layers, wall_tiles) = match self.wall_layers.is_empty() && self.wall_tiles.is_empty() {
            true => (old.wall_layers, old.wall_tiles),
            false => (self.wall_layers, self.wall_tiles),
        };
        Ok(Self {
            wall_layers,
            wall_tiles,
            wall: self.wall.or(old.wall),
            watcher_kinds: or(self.watcher_kinds, old.watcher_kinds),
            target_kinds: or(self.target_kinds, old.target_kinds),
            start: self.start.or(old.start),
            goal: self.goal.or(old.goal),
        })
    }

    /// `None` if nothing was chosen.
    pub fn to_json(&self) -> Option<String> {
        serde_json::to_string(self).ok().filter(|_| *self != Self::default())
    }
}
