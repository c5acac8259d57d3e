//! Reading a maze that has no lattice, as a map of its pixels.
//!
//! The floor is what lies inside the outline and clear of all ink. Keeping a little way off the ink closes
//! the breaks that a pen or a camera leaves in a wall.

use super::{
    components::Components,
    find::Walls,
    tolerances::{ALIKE, FITS_A_CELL, MINOR, MOST_DOORS, NEARLY_ALL, RIVALS, SLIP},
};
use crate::{
    base::error::Result,
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
        subpixel::distance,
    },
};
use crate::{
    base::order::Order,
    vision::pixels::{AROUND, flood, middle},
};

/// How far the floor keeps off the ink, in corridors, and the share of its length that a part must have. The widest
/// margin shuts gaps in walls that were drawn by hand, but is of use only if it shuts no corridor.
pub(super) const MARGINS: [(f64, f64); 3] = [(0.26, NEARLY_ALL), (SLIP, MINOR), (SLIP / 3.0, MINOR)];
/// A shorter part, in corridors, is not worth the judge's time.
const LEAST_LENGTH: f64 = 7.0;
/// An open centre has more room than this, in corridors, which is what there is where two cross.
const OPEN_CENTRE: f64 = 0.7;

/// One part of the floor.
pub(super) struct Corridors {
    pub floor: Field<bool>,
    /// The middles of its doors, and of its open centre.
    pub doors: Vec<Pixel>,
    pub centre: Option<Pixel>,
    /// How far it keeps off the ink, in pixels.
    pub inset: f64,
}

/// The longest parts. `blocked` is all the ink that stands in the way, and `margin` one of [`MARGINS`].
pub(super) fn corridors(
    walls: &Walls,
    air: &Field<bool>,
    blocked: &Field<bool>,
    (margin, least_share): (f64, f64),
) -> Result<Vec<Corridors>> {
    let corridor = walls.gauge.corridor;
    let (room, least) = (squared_distances(blocked, |is_ink| is_ink)?, (margin * corridor).powi(2) as u32);
    let parts = Components::of(&room.map(|i, room| room > least && !air[i])?)?;
    let length: f64 = parts.all.iter().map(|part| part.edge).sum();
    let mut longest: Vec<_> = (0..parts.all.len())
        .filter(|&i| parts.all[i].edge >= (least_share * length).max(2.0 * LEAST_LENGTH * corridor))
        .collect();
    longest.order_by(|&a, &b| parts.all[b].edge.total_cmp(&parts.all[a].edge));
    if longest.is_empty() {
        return Ok(Vec::new());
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
            // Gaps that lie close are one door with an arrow in it.
            let is_new =
                |new: &Pixel| own.iter().all(|&door| distance(middle(door), middle(*new)) > FITS_A_CELL * corridor);
            own.extend(widest.filter(is_new));
        }
    }
    let is_long = |part: usize| parts.all[part].length() > 2.0 * corridor;
    let is_open_all_round =
        (0..doors.len()).filter(|&part| is_long(part) && !doors[part].is_empty()).count() > MOST_DOORS;
    let (inset, mut found) = (f64::from(least).sqrt(), Vec::new());
    for part in longest.into_iter().filter(|&part| doors[part].len() <= MOST_DOORS).take(RIVALS) {
        let floor = parts.labels.map(|_, label| label as usize == part)?;
        // So are the spaces between ribbons, which border on less of the ink than the ribbons do.
        if is_open_all_round {
            let near = floor.dilated((inset + 1.5 * walls.gauge.stroke) as u32 + 2)?;
            let bordering = (0..near.values.len()).filter(|&i| near[i] && walls.mask[i]).count();
            if (bordering as f64) < NEARLY_ALL * walls.mask.count() as f64 {
                continue;
            }
        }
        let roomiest = (0..floor.values.len()).filter(|&i| floor[i]).max_by_key(|&i| walls.clearance[i]);
        let centre = open_centre(walls)
            .filter(|&centre| floor[centre] && Some(walls.clearance[centre]) >= roomiest.map(|i| walls.clearance[i]));
        found.push(Corridors { floor, doors: doors[part].clone(), centre, inset });
    }
    Ok(found)
}

/// The roomiest pixel near the middle of a maze, if it has clearly more room than a corridor.
pub(super) fn open_centre(walls: &Walls) -> Option<Pixel> {
    let ((x, y), reach) = (walls.hull.centre(), ALIKE * walls.hull.span());
    let near = walls.mask.within(((x - reach) as i64, (y - reach) as i64), ((x + reach) as i64, (y + reach) as i64));
    let roomiest = near.max_by_key(|&pixel| walls.clearance[pixel])?;
    let room = f64::from(walls.clearance[roomiest]).sqrt();
    (room >= OPEN_CENTRE * walls.gauge.corridor && distance(middle(roomiest), (x, y)) < room).then_some(roomiest)
}
