//! The names that a package lists or spells: operations, the choices of settings, and what hints point to.

use std::collections::BTreeMap;

use super::{
    analyze::Measuring,
    check::{Checking, Criteria},
    dataset::Batching,
    draw::Rendering,
    environment::Environment,
    generate::Generating,
    guard::Guarding,
    read::Reading,
    settings::{
        describe::{Front, Setting},
        parse::Settings,
    },
    shield::Shielding,
    solve::Solving,
};
use crate::{
    base::hint::Hint,
    draw::picture::Picture,
    grid::{kinds::GridKind, shape::Shape},
};

/// The settings of each operation that this build has.
pub fn operations() -> Vec<(&'static str, &'static [Setting])> {
    vec![
        ("generate", Generating::table()),
        ("read", Reading::table()),
        ("solve", Solving::table()),
        ("check", Checking::table()),
        ("mark", Criteria::table()),
        ("analyze", Measuring::table()),
        ("shield", Shielding::table()),
        ("guard", Guarding::table()),
        ("draw", Rendering::table()),
        #[cfg(feature = "book")]
        ("book", super::book::Publishing::table()),
        ("batch", Batching::table()),
        #[cfg(feature = "dataset")]
        ("dataset", super::collect::Collecting::table()),
        ("environment", Environment::table()),
    ]
}

/// The settings that every build has.
fn common() -> impl Iterator<Item = &'static Setting> {
    [Generating::table(), Rendering::table(), Reading::table(), Solving::table(), Shielding::table()]
        .into_iter()
        .flatten()
}

/// The key in a package of the setting that `hint` points to.
pub fn key_for_hint(hint: &Hint, front: Front) -> Option<String> {
    let flag = if hint.setting()? == "size" { "width" } else { hint.setting()? };
    Some(match common().find(|setting| setting.flag == flag) {
        Some(setting) => setting.key(front).into(),
        None => Setting::key_of(&flag.replace('-', "_"), front),
    })
}

/// The names that each setting takes, under its key in JavaScript, and some lists that a page groups them by.
pub fn choices() -> BTreeMap<&'static str, Vec<&'static str>> {
    let listed = |setting: &'static Setting| Some((setting.key(Front::JavaScript), setting.choices.clone()?.1));
    let mut choices: BTreeMap<_, _> = common().filter_map(listed).collect();
    let smooth = GridKind::ALL.iter().filter(|kind| kind.is_smooth()).map(|kind| kind.name());
    let geometric = Shape::ALL.iter().filter(|shape| shape.is_geometric()).map(|shape| shape.name());
    choices.insert("picture", Picture::names().collect());
    choices
        .insert("surfaceGrid", GridKind::ALL.iter().filter(|kind| kind.is_surface()).map(|kind| kind.name()).collect());
    choices.insert("smoothGrid", smooth.collect());
    choices.insert("geometricShape", geometric.collect());
    choices
}
