//! What a watcher's object leaves in doubt. Each doubt stops only the work that counts ticks: without what is in doubt the watcher
//! sees more, so a plan of cover holds all the same.

use super::{
    level::Object,
    meaning::{has_word, words},
};
use crate::base::error::quoted;

/// Our keys, each with its unit and the last words of what games call the same thing. Theirs may have any unit, so none is read.
const OTHER_NAMES: [(&str, &str, &[&str]); 4] = [
    ("sweep", "degrees", &["sweep", "swivel"]),
    ("cone", "degrees", &["fov", "cone"]),
    ("range", "tiles", &["distance", "dist", "radius", "range"]),
    ("pause", "ticks", &["pause", "wait"]),
];
/// With one of these, a distance or an angle is one of sight.
const OF_SIGHT: &[&str] = &["detect", "detection", "los", "sight", "view", "vision"];

/// The key that a property's name may stand for.
fn meant(name: &str) -> Option<(&'static str, &'static str)> {
    let words = words(name);
    let is_of_sight = has_word(&words, OF_SIGHT);
    let is_it = |&(key, _, others): &(&str, &str, &[&str])| match key {
        "range" => is_of_sight && has_word(&words, others),
        "cone" => has_word(&words, others) || is_of_sight && has_word(&words, &["angle", "field"]),
        "sweep" => has_word(&words, others) && !has_word(&words, &["speed", "time"]),
        _ => has_word(&words, others),
    };
    OTHER_NAMES.into_iter().find(is_it).map(|(key, unit, _)| (key, unit))
}

/// About the `objects` of one watcher, who `stands` if it has no patrol.
pub(super) fn about(objects: &[&Object], stands: bool) -> Option<String> {
    let properties = || objects.iter().flat_map(|object| &object.properties);
    let has = |key: &str| properties().any(|(name, _)| name.eq_ignore_ascii_case(key));
    let is_set = |value: &str| value.trim().parse::<f64>().is_ok_and(|number| number > 0.0);
    let mut strange = properties().filter(|own| is_set(&own.1)).filter_map(|(name, _)| Some((name, meant(name)?)));
    if let Some((name, (key, unit))) = strange.find(|(_, (key, _))| !has(key)) {
        return Some(format!("its property {} is not read; give it a {key}, in {unit}", quoted(name)));
    }
    let lost = objects.iter().find_map(|object| object.walks).filter(|_| stands);
    lost.map(|id| format!("its path is object {id}, which is no line on the map; link it to a polyline or a polygon"))
}
