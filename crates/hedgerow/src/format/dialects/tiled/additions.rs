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
/// The properties that such objects have.
pub(super) const KEYS: [&str; 5] = ["facing", "cone", "range", "share", "watchers"];

/// The layer of obstacles and routes. Its name must not be one that makes it wall.
pub(super) const COVER_LAYER: &str = "cover";
pub(super) const GUARD_LAYER: &str = "guards";

/// The share of a tile's side that a mark of the route takes, and the least that one of exposure does.
const ROUTE_MARK: f64 = 0.25;
const LEAST_MARK: f64 = 0.125;
/// An editor is slow with more objects.
const MOST_EXPOSED: usize = 250_000;

/// A square in the middle of a tile.
pub(super) struct Added {
    pub class: &'static str,
    pub pos: Pos,
    /// As a share of the tile's side.
    pub side: f64,
    pub properties: Vec<(&'static str, f64)>,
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
        let plain = |class, side| move |&pos: &Pos| Added { class, pos, side, properties: Vec::new() };
        let (layer, objects, outdates, has_rules): (_, _, &[_], _) = match (diagram.overlay, diagram.plan) {
            (Some(Overlay::Guards(plan)), _) => {
                let watchers = plan
                    .watchers()
                    .iter()
                    .map(|(pos, gaze)| Added { properties: gaze.named(), ..plain(WATCHER, 1.0)(pos) });
                (GUARD_LAYER, watchers.collect(), &[], true)
            }
            (Some(Overlay::Exposure { .. }), _) => (EXPOSURE, exposed(diagram)?, &[EXPOSURE], false),
            (_, Some(plan)) => {
                let is_marked = matches!(diagram.subject, Subject::Map(map) if map.walk.0.is_some());
                let walk = plan.walk().iter().filter(|_| !is_marked).map(plain(ROUTE, ROUTE_MARK));
                (COVER_LAYER, plan.obstacles().iter().map(plain(OBSTACLE, 1.0)).chain(walk).collect(), &[], true)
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
        Added { class: EXPOSURE, pos: Pos::at(i % width, i / width), side, properties }
    };
    Ok(tiles.map(object).collect())
}
