//! Square cells within a smooth outline. They fit more corridors of one width on a page than a smooth grid does.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use kurbo::{Rect, Vec2};

use super::{
    Grid,
    look::{GridLook, SmoothEdge},
    mask::Mask,
    smooth::{floor::filled, rim::Rim, vector::PIXELS},
    too_thin,
    tracing::stencil::Stencil,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    raster::{
        field::{Field, Pixel},
        regions::regions,
    },
};

const SIDES: [Pixel; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl Grid {
    /// The squares of a frame that lie wholly within the outline of `mask`.
    pub(crate) fn edged(size: Size, mask: &Mask) -> Result<Self> {
        let mut stencil = Stencil::new(mask)?.ok_or_else(Mask::nothing_inside)?;
        stencil.bridge(2.0 * stencil.corridor(size))?;
        let rim = Rim::new(&stencil.trace()?, size)?;
        let (inside, extent) = (filled(&rim)?, rim.extent.point());
        // The lattice is centred on the outline, so that a figure keeps its symmetry.
        let corner = rim.corner().point() + Vec2::new(extent.x.fract(), extent.y.fract()) / 2.0;
        let first = ((corner.x * PIXELS as f64) as i64, (corner.y * PIXELS as f64) as i64);
        let is_inside = |(x, y): Pixel, (u, v): Pixel| {
            inside.get((first.0 + x * PIXELS + u, first.1 + y * PIXELS + v)) == Some(true)
        };
        let is_whole = |square: Pixel| (1..PIXELS - 1).all(|v| (1..PIXELS - 1).all(|u| is_inside(square, (u, v))));
        let whole = Field::from_fn(extent.x as usize + 1, extent.y as usize + 1, is_whole)?;
        let (parts, part_of) = regions(&whole)?;
        let largest = (0..).zip(parts).filter(|(_, part)| whole[part.first]).max_by_key(|(_, part)| part.area);
        let (number, part) = largest.ok_or_else(|| Error::usage(too_thin(size)))?;
        let is_cell = |square: Pixel| part_of.get(square) == Some(number);

        let shifted = |(x, y): Pixel| (x - part.low.0, y - part.low.1);
        let mut waiting: VecDeque<_> =
            whole.within(part.low, part.high).filter(|&cell| is_cell(cell)).map(|cell| (cell, cell)).collect();
        let mut owners = BTreeMap::new();
        while let Some(((x, y), owner)) = waiting.pop_front() {
            for step in SIDES {
                let next = (x + step.0, y + step.1);
                // The pixels of the next square along the side that the two share.
                let along = |at: i64, step: i64| [PIXELS - 1, at, 0][(step + 1) as usize];
                let is_joined = || (0..PIXELS).any(|at| is_inside(next, (along(at, step.0), along(at, step.1))));
                if !is_cell(next) && !owners.contains_key(&shifted(next)) && is_joined() {
                    owners.insert(shifted(next), shifted(owner));
                    waiting.push_back((next, owner));
                }
            }
        }

        let origin = corner.to_vec2() + Vec2::new(part.low.0 as f64, part.low.1 as f64);
        let loops =
            rim.loops().map(|own| rim.points[own].iter().map(|point| point.point() - origin).collect()).collect();
        let bounds = Rect::from_origin_size(rim.corner().point() - origin, extent.to_vec2().to_size());
        let look = GridLook {
            edge: Some(SmoothEdge { loops, owners }),
            likeness: mask.likeness_in(bounds),
            ..GridLook::default()
        };
        let frame = Self::square(shifted(part.high).0 as u32 + 1, shifted(part.high).1 as u32 + 1)?;
        let cells = frame.select(|Pos { x, y }| is_cell((i64::from(x) + part.low.0, i64::from(y) + part.low.1)))?;
        Ok(Self { look: Some(Arc::new(look)), ..frame.masked(cells) })
    }
}
