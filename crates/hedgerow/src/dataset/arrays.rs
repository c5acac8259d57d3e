//! The named arrays of a data set, as numpy has them.

use std::mem::take;

use super::{Dataset, batch::Batch, labels::ExtraLabel};
use crate::base::{error::Result, pos::Size};

/// What one array holds.
pub(super) struct ArraySpec {
    pub name: &'static str,
    /// The type of its numbers, as numpy writes it.
    pub kind: &'static str,
    /// For each maze.
    pub shape: Vec<u64>,
    /// Takes its bytes out of a batch.
    pub bytes: fn(&mut Batch) -> Vec<u8>,
}

/// One array for all the mazes.
#[allow(missing_docs, reason = "only the Python package sees it")]
pub struct NamedArray {
    pub name: &'static str,
    pub kind: &'static str,
    pub shape: Vec<u64>,
    pub bytes: Vec<u8>,
}

fn pairs(all: impl Iterator<Item = [u32; 2]>) -> Vec<u8> {
    all.flatten().flat_map(u32::to_le_bytes).collect()
}

impl Dataset {
    /// The arrays for mazes or maps of `size` tiles.
    pub(super) fn array_specs(&self, size: Size) -> Result<Vec<ArraySpec>> {
        let (height, width) = (size.height.into(), size.width.into());
        let array = |name, kind, shape: &[u64], bytes| ArraySpec { name, kind, shape: shape.into(), bytes };
        let mut arrays = vec![
            array("tiles", "|u1", &[height, width], |batch| take(&mut batch.tiles)),
            array("routes", "|u1", &[height, width], |batch| take(&mut batch.routes)),
            array("start", "<i4", &[2], |batch| pairs(batch.start().iter().map(|&pos| pos.into()))),
            array("goal", "<i4", &[2], |batch| pairs(batch.goal().iter().map(|&pos| pos.into()))),
            array("steps", "<i4", &[], |batch| {
                batch.steps().iter().flat_map(|&steps| (steps as u32).to_le_bytes()).collect()
            }),
            array("index", "<i8", &[], |batch| batch.index().iter().flat_map(|index| index.to_le_bytes()).collect()),
            array("start_tile", "<i4", &[2], |batch| pairs(batch.start().iter().map(|&pos| batch.tile_of(pos).into()))),
            array("goal_tile", "<i4", &[2], |batch| pairs(batch.goal().iter().map(|&pos| batch.tile_of(pos).into()))),
        ];
        if self.labels.contains(&ExtraLabel::Moves) {
            let most = self.empty_batch(size, 0)?.most_moves();
            arrays.push(array("moves", "|i1", &[most], |batch| batch.moves().iter().map(|&side| side as u8).collect()));
        }
        if self.labels.contains(&ExtraLabel::Distances) {
            arrays.push(array("distances", "<i4", &[height, width], |batch| {
                batch.distances().iter().flat_map(|steps| steps.to_le_bytes()).collect()
            }));
        }
        if self.series.sizes.len() > 1 {
            arrays.push(array("sizes", "<i4", &[2], |batch| {
                pairs(batch.sizes().iter().map(|size| [size.width, size.height]))
            }));
        }
        if self.pictures.is_some() {
            arrays.push(array("inputs", "|u1", &[height, width, 3], |batch| take(&mut batch.inputs)));
            arrays.push(array("targets", "|u1", &[height, width, 3], |batch| take(&mut batch.targets)));
        }
        Ok(arrays)
    }

    /// The [`batch`](Self::batch) as the arrays that an `.npz` file holds.
    pub(crate) fn arrays(&self) -> Result<Vec<NamedArray>> {
        let mut batch = self.batch()?;
        let count = batch.index().len() as u64;
        let arrays = self.array_specs(batch.size())?.into_iter().map(|ArraySpec { name, kind, shape, bytes }| {
            NamedArray { name, kind, shape: [&[count], &shape[..]].concat(), bytes: bytes(&mut batch) }
        });
        Ok(arrays.collect())
    }
}
