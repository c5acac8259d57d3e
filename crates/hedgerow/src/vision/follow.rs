//! Reading a maze that has no lattice, as a map of its pixels.
//!
//! The floor is what lies inside the outline and clear of all ink. Keeping a little way off the ink closes
//! the breaks that a pen or a camera leaves in a wall.

use super::{
    components::Components,
    find::Walls,
    marks::Opening,
    pixels::{AROUND, flood, middle, runs},
};
use crate::{
    base::{error::Result, pos::Pos},
    model::{
        map::{Map, Moves},
        route::Unit,
    },
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
        subpixel::{Point, distance},
    },
};

/// How far the floor keeps off the ink, in corridors: at first, and if that leaves no way through.
pub(super) const MARGINS: [f64; 2] = [0.16, 0.07];
/// A maze's corridors are at least so many times as long as they are wide.
const LEAST_LENGTH: f64 = 7.0;
/// Its largest part has this share of all their length. A maze of hollow walls has about half.
const LEAST_SHARE: f64 = 0.25;
/// A part with less than this share of the longest is a pocket, and no place for an end.
const POCKET: f64 = 1.0 / 12.0;
/// More doors than this mean that walls have been missed.
const MOST_DOORS: usize = 6;
/// Gaps nearer than this, in corridors, are one door with an arrow in it.
const ONE_DOOR: f64 = 1.2;
/// An open centre lies within this share of the maze's span from its middle, and has this much room, in corridors.
const CENTRAL: f64 = 0.08;
const OPEN_CENTRE: f64 = 0.7;
/// Where square corridors cross there is that much too, so a lattice of squares needs a post left out.
pub(super) const OPEN_SQUARE: f64 = 0.85;

/// Why a figure gives no corridors.
pub(super) enum Unfit {
    NoMaze,
    ManyDoors(usize),
}

pub(super) struct Corridors {
    pub floor: Field<bool>,
    /// The middles of the doors of the largest part, in reading order.
    pub doors: Vec<Pixel>,
    /// The middle of an open centre in that part.
    pub centre: Option<Pixel>,
}

/// `blocked` is all the ink that stands in the way, and `margin` one of [`MARGINS`].
pub(super) fn corridors(
    walls: &Walls,
    air: &Field<bool>,
    blocked: &Field<bool>,
    margin: f64,
) -> Result<Result<Corridors, Unfit>> {
    let corridor = walls.gauge.corridor;
    let (room, least) = (squared_distances(blocked, |is_ink| is_ink)?, (margin * corridor).powi(2) as u32);
    let parts = Components::of(&room.map(|i, room| room > least && !air[i])?)?;
    let edges = || parts.all.iter().map(|part| part.edge);
    let longest = edges().fold(0.0, f64::max);
    if longest / 2.0 < LEAST_LENGTH * corridor || longest < LEAST_SHARE * edges().sum::<f64>() {
        return Ok(Err(Unfit::NoMaze));
    }

    let mut doors = vec![Vec::<Pixel>::new(); parts.all.len()];
    let is_rim = |(x, y): Pixel| AROUND[..4].iter().any(|step| air.get((x + step.0, y + step.1)) != Some(false));
    let mut rim = parts
        .labels
        .map(|i, label| if label != Components::NONE && is_rim(air.pixel(i)) { label } else { Components::NONE })?;
    for i in 0..rim.values.len() {
        let label = rim[i];
        if label != Components::NONE {
            let take = |_, own: &mut u32| *own == label && std::mem::replace(own, Components::NONE) == label;
            let gap = flood(&mut rim, air.pixel(i), 8, take)?;
            let (own, widest) = (&mut doors[label as usize], gap.into_iter().max_by_key(|&pixel| room[pixel]));
            let is_new =
                |new: &Pixel| own.iter().all(|&door| distance(middle(door), middle(*new)) > ONE_DOOR * corridor);
            own.extend(widest.filter(is_new));
        }
    }
    // The spaces between ribbons are as long as the ribbons, and open all round.
    let is_kept: Vec<_> =
        edges().zip(&doors).map(|(edge, doors)| edge >= POCKET * longest && doors.len() <= MOST_DOORS).collect();
    let main =
        (0..is_kept.len()).filter(|&i| is_kept[i]).max_by(|&a, &b| parts.all[a].edge.total_cmp(&parts.all[b].edge));
    let Some(main) = main.filter(|&main| parts.all[main].edge >= LEAST_SHARE * edges().sum::<f64>()) else {
        return Ok(Err(Unfit::ManyDoors(doors.iter().map(Vec::len).max().unwrap_or(0))));
    };
    let mut doors = doors.swap_remove(main);
    doors.sort_by_key(|&(x, y)| (y, x));
    let centre = open_centre(walls).filter(|&centre| parts.labels[centre] as usize == main);
    Ok(Ok(Corridors { floor: parts.mask(&is_kept)?, doors, centre }))
}

/// The roomiest pixel near the middle of a maze, if it has clearly more room than a corridor.
pub(super) fn open_centre(walls: &Walls) -> Option<Pixel> {
    let ((x, y), reach) = (walls.hull.centre(), CENTRAL * walls.hull.span());
    let near = walls.mask.within(((x - reach) as i64, (y - reach) as i64), ((x + reach) as i64, (y + reach) as i64));
    let roomiest = near.max_by_key(|&pixel| walls.clearance[pixel])?;
    let room = f64::from(walls.clearance[roomiest]).sqrt();
    (room >= OPEN_CENTRE * walls.gauge.corridor && distance(middle(roomiest), (x, y)) < room).then_some(roomiest)
}

impl Corridors {
    /// The floor as a map of the picture before it was shrunk by `factor`.
    pub fn map(&self, factor: usize, (width, height): (usize, usize)) -> Result<Map> {
        let mut map = Map::solid(width as u64, height as u64)?;
        (map.unit, map.moves) = (Unit::Pixels, Moves::Eight);
        for y in 0..height {
            let (row, first) =
                (&self.floor.values[y / factor * self.floor.width..][..self.floor.width], map.frame.at(0, y));
            for (_, x, length) in runs(row).filter(|run| run.0) {
                map.floor
                    .fill(first + x as usize * factor..first + width.min((x + length) as usize * factor), u64::MAX);
            }
        }
        Ok(map)
    }

    /// The doors, each with the place that `pos_of` gives its pixel.
    pub fn openings(&self, pos_of: impl Fn(Point) -> Pos) -> Vec<Opening> {
        self.doors.iter().map(|&door| Opening { pos: pos_of(middle(door)), point: middle(door) }).collect()
    }
}
