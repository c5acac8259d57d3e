//! The rules of sight and of building, as a user gives them and as a covered map remembers them.

use serde_json::Value;

use super::gaze::Gaze;
use crate::base::{
    error::{Error, Result, quoted},
    names::named_enum,
};

named_enum! {
    /// The rule by which watchers see.
    pub enum Sight as "sight" {
        /// Along rows and columns.
        Straight = "straight",
        /// Along rows, columns and diagonals.
        Diagonal = "diagonal",
        /// At any angle, as a ray cast from centre to centre does.
        Any = "any",
        /// As tcod's default, `FOV_RESTRICTIVE`, does. A range is its `radius`, which counts king's moves.
        Restrictive = "restrictive",
        /// As tcod's `FOV_SYMMETRIC_SHADOWCAST` does. A range is its `radius`: a tile just that far is not seen.
        Shadowcast = "shadowcast",
        /// As rot.js's `PreciseShadowcasting` does. A range is its `R`, which counts king's moves.
        Precise = "precise",
        /// As `FOV_SYMMETRIC_SHADOWCAST` did before libtcod 2.3 and python-tcod 21.2.3.
        OldShadowcast = "old-shadowcast",
    }
}

/// Each is open until somebody sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CoverRules {
    pub sight: Option<Sight>,
    /// The cone and the range of watchers who have none of their own.
    pub usual: Gaze,
    pub roam: Option<u32>,
    pub clearance: Option<u32>,
    pub keep_open: Option<bool>,
    pub keep_way: Option<bool>,
    pub route: Option<bool>,
    /// The costs themselves are a file of their own.
    pub has_costs: bool,
}

impl CoverRules {
    /// These, and where they are open those of `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            sight: self.sight.or(other.sight),
            usual: Gaze::new().cone(self.usual.cone.or(other.usual.cone)).range(self.usual.range.or(other.usual.range)),
            roam: self.roam.or(other.roam),
            clearance: self.clearance.or(other.clearance),
            keep_open: self.keep_open.or(other.keep_open),
            keep_way: self.keep_way.or(other.keep_way),
            route: self.route.or(other.route),
            has_costs: self.has_costs,
        }
    }

    pub fn keeps_open(self) -> bool {
        self.keep_open == Some(true)
    }

    pub fn keeps_way(self) -> bool {
        self.keep_way != Some(false)
    }

    pub fn hides_route(self) -> bool {
        self.route == Some(true)
    }

    /// Those that have an effect, with their keys in files. The page's saved boards have the same keys.
    pub fn named(self) -> Vec<(&'static str, Value)> {
        let whole = |number: Option<u32>| number.filter(|&number| number > 0).map(Value::from);
        let range = |range: f64| if range.fract() == 0.0 { Value::from(range as u64) } else { range.into() };
        let all = [
            ("sight", self.sight.map(|sight| sight.name().into())),
            ("range", self.usual.range.map(range)),
            ("cone", whole(self.usual.cone)),
            ("roam", whole(self.roam)),
            ("clearance", whole(self.clearance)),
            ("keepOpen", self.keeps_open().then_some(true.into())),
            ("keepWay", (!self.keeps_way()).then_some(false.into())),
            ("route", self.hides_route().then_some(true.into())),
            ("costs", self.has_costs.then_some(true.into())),
        ];
        all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// These with a rule as a file spells it. Other keys, and empty values, are passed over.
    pub fn with_setting(mut self, key: &str, value: &str) -> Result<Self> {
        let wrong = |wanted| Error::input(format!("the rule {key} is {}, and should be {wanted}", quoted(value)));
        let whole = || value.trim().parse().map(Some).map_err(|_| wrong("a whole number"));
        let switch = || value.trim().parse().map(Some).map_err(|_| wrong("true or false"));
        match key {
            _ if matches!(value.trim(), "" | "null") => {}
            "sight" => self.sight = Some(value.parse()?),
            // The page saves a range as it was typed, perhaps with a decimal comma.
            "range" | "cone" => self.usual = self.usual.with_setting(key, &value.replace(',', "."))?,
            "roam" => self.roam = whole()?,
            "clearance" => self.clearance = whole()?,
            "keepOpen" => self.keep_open = switch()?,
            "keepWay" => self.keep_way = switch()?,
            "route" => self.route = switch()?,
            "costs" => self.has_costs = switch()? == Some(true),
            _ => {}
        }
        Ok(self)
    }
}
