//! Where a maze ends and the open air begins, so that no route leaves by one door and comes back by another.
//!
//! The air is what lies beyond the walls' convex hull, and what a ball too large for any corridor reaches
//! from there. It also has each pixel from which the way straight away from the walls leads into it. That
//! watershed follows every bay of the outer wall, and crosses a door where that is narrowest.

use super::{find::Walls, tolerances::OVER_A_CELL};
use crate::vision::pixels::{AROUND, flood};
use crate::{base::error::Result, raster::field::Field};

/// Whether each pixel is in the open air. No wall is.
pub(super) fn air(walls: &Walls) -> Result<Field<bool>> {
    let (clearance, width) = (&walls.clearance, walls.mask.width);
    let mut is_air = clearance.map(|_, squared| (squared == 0).then_some(false))?;
    let mut rim = Vec::new();
    for (y, row) in (0..).zip(is_air.values.chunks_mut(width)) {
        let (left, right) = walls.hull.across(y as f64 + 0.5);
        for (x, own) in (0..).zip(row) {
            if !(left..right).contains(&(x as f64 + 0.5)) {
                own.get_or_insert(true);
            } else if y <= walls.area.0.1 || y >= walls.area.1.1 || !(left + 2.0..right - 2.0).contains(&(x as f64)) {
                rim.push((x, y));
            }
        }
    }
    let ball = (OVER_A_CELL * walls.gauge.corridor + 1.0).powi(2) as u32;
    for from in rim {
        flood(&mut is_air, from, 4, |pixel, own| clearance[pixel] > ball && own.is_none() && *own.insert(true))?;
    }

    let heights = clearance.map(|_, squared| (squared as f32).sqrt())?;
    let uphill = |(x, y)| {
        let mut steepest = (0.0, None);
        for (i, next) in AROUND.iter().map(|step| (x + step.0, y + step.1)).enumerate() {
            let rise = heights.get(next).unwrap_or(0.0) - heights[(x, y)];
            let slope = if i < 4 { rise } else { rise * std::f32::consts::FRAC_1_SQRT_2 };
            if slope > steepest.0 {
                steepest = (slope, Some(next));
            }
        }
        steepest.1
    };
    let mut climb = Vec::new();
    for first in clearance.within(walls.area.0, walls.area.1) {
        let mut here = Some(first);
        while let Some(pixel) = here.filter(|&pixel| is_air[pixel].is_none()) {
            climb.push(pixel);
            here = uphill(pixel);
        }
        let ends_in_air = here.is_some_and(|pixel| is_air[pixel] == Some(true));
        climb.drain(..).for_each(|pixel| is_air[pixel] = Some(ends_in_air));
    }
    is_air.map(|_, is_air| is_air != Some(false))
}
