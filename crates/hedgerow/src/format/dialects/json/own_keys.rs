//! What a native document has besides the maze or the map: the keys of the user's own, and the rules of its cover.

use std::collections::BTreeMap;

use serde_json::{Map as Object, Value, value::RawValue};

use super::syntax::JsonText;
use crate::{
    base::pos::{Pos, Size},
    model::map::{Map, rules::CoverRules},
};

const COMMON: [&str; 6] = ["format", "kind", "width", "height", "start", "goals"];
const OF_A_MAZE: [&str; 5] = ["grid", "frame", "outline", "crossings", "walls"];
const OF_A_MAP: [&str; 6] = ["unit", "moves", "watchers", "targets", "obstacles", "tiles"];
const OF_A_WATCHER: [&str; 3] = ["facing", "cone", "range"];
const RULES: [&str; 9] = ["sight", "range", "cone", "roam", "clearance", "keepOpen", "keepWay", "route", "costs"];
/// These may no longer be true of what is written, so only the file itself keeps them.
const PASSING: [&str; 2] = ["recipe", "route"];
/// A room may have keys of its own, and a file may mean something else by both.
pub(super) const OF_A_DUNGEON: [&str; 2] = ["rooms", "doorways"];

pub(super) const STEP_COSTS: &str = "step_costs";

#[derive(Default)]
pub(crate) struct OwnKeys {
    pub is_map: bool,
    /// As they were written.
    pub keys: BTreeMap<String, Box<RawValue>>,
    /// Those among the rules of its cover.
    pub of_rules: Object<String, Value>,
    pub of_watchers: BTreeMap<Pos, Object<String, Value>>,
    /// The rooms and the doorways that were read. While a map has the same, those among the `keys` are written.
    pub dungeon: (Vec<(Pos, Size)>, Vec<Pos>),
}

/// Before format 3, these keys were free for users.
fn has_in_format_3(json: &JsonText<'_>, key: &str) -> bool {
    json.keys.get("format").is_some_and(|format| format.get() == "3")
        && json.keys.get(key).is_some_and(|own| own.get() != "null")
}

pub(super) fn has_rule(json: &JsonText<'_>) -> bool {
    has_in_format_3(json, "puzzle")
}

pub(super) fn has_step_costs(json: &JsonText<'_>) -> bool {
    has_in_format_3(json, STEP_COSTS)
}

pub(super) fn has_floors(json: &JsonText<'_>) -> bool {
    has_in_format_3(json, "floors")
}

pub(super) fn has_stairs(json: &JsonText<'_>) -> bool {
    has_in_format_3(json, "stairs")
}

/// `None` if the key is missing, or means something else.
pub(super) fn rules(json: &JsonText<'_>) -> Option<CoverRules> {
    let all: Object<String, Value> = serde_json::from_str(json.keys.get("rules")?.get()).ok()?;
    let add = |rules: CoverRules, (key, value): (&String, &Value)| {
        rules.with_setting(key, value.to_string().trim_matches('"')).ok()
    };
    all.iter().try_fold(CoverRules::default(), add).filter(|rules| rules.sight.is_some())
}

impl OwnKeys {
    pub(super) fn of(json: &JsonText<'_>, map: Option<&Map>, keeps_all: bool) -> Self {
        let is_read = |key: &str| {
            COMMON.contains(&key)
                || if map.is_some() { OF_A_MAP.contains(&key) } else { OF_A_MAZE.contains(&key) }
                || !keeps_all && PASSING.contains(&key)
                || key == STEP_COSTS && map.is_some() && has_step_costs(json)
                || key == "puzzle" && has_rule(json)
                || matches!(key, "floors" | "stairs") && map.is_none() && has_floors(json)
                || key == "rules" && map.is_some() && rules(json).is_some()
        };
        let keys =
            json.keys.iter().filter(|(key, _)| !is_read(key)).map(|(key, &value)| (key.clone(), value.to_owned()));
        let dungeon = map.map(|map| (map.rooms.clone(), map.doorways.clone())).unwrap_or_default();
        let listed = json.keys.get("rules").filter(|_| is_read("rules"));
        let mut of_rules: Object<_, _> =
            listed.and_then(|all| serde_json::from_str(all.get()).ok()).unwrap_or_default();
        of_rules.retain(|key: &String, _| !RULES.contains(&&**key));
        Self { is_map: map.is_some(), keys: keys.collect(), of_rules, of_watchers: BTreeMap::new(), dungeon }
    }

    pub(super) fn add_watcher(&mut self, map: &Map, at: Pos, settings: &Object<String, Value>) {
        let (mut own, timing) = (settings.clone(), map.timing(at).named());
        let is_read = |key: &str| OF_A_WATCHER.contains(&key) || timing.iter().any(|own| own.0 == key);
        own.retain(|key, _| !is_read(&key.to_lowercase()));
        if !own.is_empty() {
            self.of_watchers.insert(at, own);
        }
    }
}
