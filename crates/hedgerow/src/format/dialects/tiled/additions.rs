//! The objects that an answer adds to an editor's map.

use crate::{
    base::{
        error::{Error, Result, grouped},
        pos::Pos,
    },
    draw::{Diagram, overlay::Overlay},
    format::context::{Purpose, ReadOptions},
    model::subject::Subject,
};

pub(super) const OBSTACLE: &str = "obstacle";
pub(super) const ROUTE: &str = "route";
pub(super) const WATCHER: &str = "watcher";
pub(super) const EXPOSURE: &str = "exposure";
/// A tile of a timed route. Unlike one of a route, it is no walk that a later plan has to hide.
pub(super) const SNEAK: &str = "sneak";

/// The properties that our objects of a class may have.
pub(super) fn keys(class: &str) -> &'static [&'static str] {
    match class {
        WATCHER => &["facing", "cone", "range"],
        EXPOSURE => &["share", "watchers"],
        SNEAK => &["tick", "wait"],
        _ => &[],
    }
}

/// The colour of our layer or our class of this name.
pub(super) fn color(name: &str) -> &'static str {
    match name {
        WATCHER | GUARD_LAYER => "#d62839",
        EXPOSURE => "#8e44ad",
        SNEAK => "#1c7ed6",
        _ => "#e8891c",
    }
}

/// The layer of obstacles and routes. Its name must not be one that makes it wall.
pub(super) const COVER_LAYER: &str = "cover";
pub(super) const GUARD_LAYER: &str = "guards";

/// The share of a tile's side that a mark of the route takes, and the least that one of exposure does.
const ROUTE_MARK: f64 = 0.25;
const LEAST_MARK: f64 = 0.125;
/// An editor is slow with more objects.
const MOST_EXPOSED: usize = 250_000;

/// A square in the middle of a tile, or a line from there.
#[derive(PartialEq)]
pub(super) struct Added {
    pub class: &'static str,
    pub pos: Pos,
    /// As a share of the tile's side.
    pub side: f64,
    pub properties: Vec<(&'static str, f64)>,
    /// Those of a patrol, from `pos` on.
    pub corners: Vec<Pos>,
}

impl Added {
    pub fn plain(class: &'static str, pos: Pos, side: f64) -> Self {
        Self { class, pos, side, properties: Vec::new(), corners: Vec::new() }
    }
}

pub(super) struct Additions {
    pub layer: &'static str,
    pub objects: Vec<Added>,
    /// The classes of our earlier objects that these take the place of.
    pub outdates: &'static [&'static str],
    /// Whether the map is to remember the rules.
    pub has_rules: bool,
}

/// The classes of our earlier objects that go before a map is read.
pub(super) fn replanned(options: &ReadOptions) -> &'static [&'static str] {
    match options.purpose {
        _ if !options.replan => &[],
        Purpose::Guard => &[WATCHER],
        _ => &[OBSTACLE, ROUTE],
    }
}

impl Additions {
    pub fn of(diagram: &Diagram<'_>) -> Result<Self> {
        let plain = |class, side| move |&pos: &Pos| Added::plain(class, pos, side);
        let (layer, objects, outdates, has_rules): (_, _, &[_], _) = match (diagram.overlay, diagram.plan) {
            (Some(Overlay::Guards(plan)), _) => {
                let watchers = plan
                    .watchers()
                    .iter()
                    .map(|(pos, gaze)| Added { properties: gaze.named(), ..plain(WATCHER, 1.0)(pos) });
                (GUARD_LAYER, watchers.collect(), &[SNEAK], true)
            }
            (Some(Overlay::Timed(route)), _) => {
                let stays = route.positions().chunk_by(|a, b| a == b).scan(0, |tick, stay| {
                    let properties = vec![("tick", *tick as f64), ("wait", (stay.len() - 1) as f64)];
                    *tick += stay.len();
                    let side = if stay.len() > 1 { 2.0 * ROUTE_MARK } else { ROUTE_MARK };
                    Some(Added { properties, ..plain(SNEAK, side)(&stay[0]) })
                });
                (SNEAK, stays.collect(), &[SNEAK], false)
            }
            (Some(Overlay::Exposure { .. }), _) => (EXPOSURE, exposed(diagram)?, &[EXPOSURE], false),
            (_, Some(plan)) => {
                let is_marked = matches!(diagram.subject, Subject::Map(map) if map.walk.0.is_some());
                let walk = plan.walk().iter().filter(|_| !is_marked).map(plain(ROUTE, ROUTE_MARK));
                (COVER_LAYER, plan.obstacles().iter().map(plain(OBSTACLE, 1.0)).chain(walk).collect(), &[SNEAK], true)
            }
            (_, None) => {
                let walk = diagram.route.iter().flat_map(|route| route.positions());
                (COVER_LAYER, walk.map(plain(ROUTE, ROUTE_MARK)).collect(), &[ROUTE], false)
            }
        };
        Ok(Self { layer, objects, outdates, has_rules })
    }
}

/// An object for each tile that is ever seen. Its area grows with the exposure, so the layer is a heat map in any editor.
pub(super) fn exposed(diagram: &Diagram<'_>) -> Result<Vec<Added>> {
    let Some(Overlay::Exposure { exposure, counts_watchers }) = diagram.overlay else { return Ok(Vec::new()) };
    if exposure.watchers.iter().filter(|&&count| count > 0).count() > MOST_EXPOSED {
        return Err(Error::limit(format!(
            "more than {} tiles are in sight, which is past the limit for a layer",
            grouped(MOST_EXPOSED as u64)
        ))
        .hint("format", "write png, csv or npy"));
    }
    let (width, most) = (exposure.size.width as usize, exposure.watchers.iter().fold(1, |a, &b| a.max(b)));
    let tiles = exposure.shares.iter().zip(&exposure.watchers).enumerate().filter(|(_, own)| *own.1 > 0);
    let object = |(i, (&share, &watchers)): (usize, (&f64, &u32))| {
        let heat = if counts_watchers { f64::from(watchers) / f64::from(most) } else { share };
        let side = ((heat.sqrt() / LEAST_MARK).round().max(1.0)) * LEAST_MARK;
        let properties = vec![("share", share), ("watchers", watchers.into())];
        Added { properties, ..Added::plain(EXPOSURE, Pos::at(i % width, i / width), side) }
    };
    Ok(tiles.map(object).collect())
}
