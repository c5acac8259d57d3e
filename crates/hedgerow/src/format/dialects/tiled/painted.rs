//! Changes that were made to a map after it was read. They go back into its file as objects on a layer of their own, which
//! win over all that lies beneath. So the designer's layers stay as they are.

use super::{
    additions::{Added, OBSTACLE, WATCHER},
    cover,
    geometry::Projection,
    level::{Layer, Level, MARK, Object},
    meaning::Meaning,
    pieces::Thing,
    scan,
};
use crate::{
    base::{error::Result, order::Order, pos::Pos},
    graph::Places,
    model::map::{Map, Piece, Terrain},
};

/// The name of the layer, and the value of the [`MARK`] on its objects.
pub(super) const LAYER: &str = "painted";
const START: &str = "start";
const GOAL: &str = "goal";

/// All that is on a tile, as objects. One of its terrain comes first, and clears it.
fn objects_on(map: &Map, pos: Pos) -> Vec<Added> {
    let plain = |class| Added::plain(class, pos, 1.0);
    let piece = map.piece(pos).map(|piece| Added {
        properties: [map.gaze(pos).unwrap_or_default().named(), map.timing(pos).named()].concat(),
        corners: map.patrol(pos).to_vec(),
        ..plain(piece.name())
    });
    let ends = [(START, map.start == Some(pos)), (GOAL, map.goals.binary_search(&pos).is_ok())];
    let ends = ends.into_iter().filter(|end| end.1).map(|end| plain(end.0));
    [plain(map.terrain(pos).name())].into_iter().chain(piece).chain(ends).collect()
}

/// The objects that turn `before` into `after`, which has its size.
pub(super) fn changes(before: &Map, after: &Map) -> Vec<Added> {
    let on_tile = |pos: Pos| {
        let (old, mut new) = (objects_on(before, pos), objects_on(after, pos));
        if new.starts_with(&old) {
            new.drain(..old.len());
        }
        new
    };
    (0..after.height()).flat_map(|y| (0..after.width()).map(move |x| Pos::new(x, y))).flat_map(on_tile).collect()
}

/// The painted objects of a level, oldest first.
pub(super) struct Painting(Vec<Layer>);

impl Painting {
    /// Takes them off the level. So go the pieces that a plan has put on painted tiles, where the level alone may have a wall.
    pub fn taken_from(level: &mut Level, projection: Projection) -> Result<Self> {
        let is_painted = |object: &Object| object.properties.iter().any(|(name, value)| name == MARK && value == LAYER);
        let mut taken = Vec::new();
        let mut take = |is_taken: &dyn Fn(&Object, &Layer) -> bool| {
            for layer in &mut level.layers {
                let objects = std::mem::take(&mut layer.objects);
                let (objects, kept): (Vec<_>, _) = objects.into_iter().partition(|object| is_taken(object, layer));
                layer.objects = kept;
                let alone = |object| Layer {
                    own: layer.own.clone(),
                    chunks: Vec::new(),
                    objects: vec![object],
                    wallness: None,
                };
                taken.extend(objects.into_iter().map(alone));
            }
            taken.iter().map(|layer| tile_of(&layer.objects[0], layer, projection)).collect::<Result<Vec<_>>>()
        };
        let mut tiles = take(&|object, _| is_painted(object))?;
        tiles.sort_unstable();
        take(&|object, layer| {
            [OBSTACLE, WATCHER].contains(&&*object.class)
                && cover::is_marked(&object.properties)
                && tile_of(object, layer, projection).is_ok_and(|tile| tiles.binary_search(&tile).is_ok())
        })?;
        taken.order_by_key(|layer| layer.objects[0].id);
        Ok(Self(taken))
    }

    /// `cover` has the nodes on which a plan has put tiles.
    pub fn apply(&self, map: &mut Map, projection: Projection, cover: &[usize]) -> Result<()> {
        for layer in &self.0 {
            let thing = Thing::new(&layer.objects[0], layer, Meaning::Piece(Piece::Watcher), projection)?;
            let node = scan::tile_at(thing.point(), &map.frame).ok_or_else(|| thing.misplaced())?;
            let (pos, class) = (map.frame.pos(node), &*layer.objects[0].class);
            match (class, class.parse::<Terrain>()) {
                (_, Ok(terrain)) => {
                    map.set_terrain(pos, terrain)?;
                    map.clear_end(pos);
                    map.set_piece(pos, (map.floor.get(node) && cover.contains(&node)).then_some(Piece::Obstacle))
                }
                _ if !map.floor.get(node) => Err(thing.misplaced()),
                (START, _) => map.set_start(pos),
                (GOAL, _) => map.set_goals(&[&map.goals[..], &[pos]].concat()),
                (WATCHER, _) => {
                    map.set_watcher(pos, thing.gaze()?)?;
                    map.set_patrol(pos, &thing.patrol(map)?)?;
                    map.read_timing(pos, &layer.objects[0].properties)
                }
                _ => class.parse().and_then(|piece| map.set_piece(pos, Some(piece))),
            }
            .map_err(|error| error.in_plan_at(layer.objects[0].place))?;
        }
        Ok(())
    }
}

fn tile_of(object: &Object, layer: &Layer, projection: Projection) -> Result<[i64; 2]> {
    let point = Thing::new(object, layer, Meaning::Piece(Piece::Watcher), projection)?.point();
    Ok([point.x, point.y].map(|at| at.floor() as i64))
}
