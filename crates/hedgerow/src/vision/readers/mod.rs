//! The readers. Each offers the hearing whatever it can make of the picture, and leaves the deciding to it.

pub(super) mod algebra;
mod blobs;
mod blocks;
mod breaks;
mod cells;
pub(super) mod components;
mod find;
mod fit;
mod flatten;
mod follow;
pub(super) mod hull;
mod ink;
mod lines;
mod marks;
pub(super) mod matrix;
mod outline;
mod pen;
mod rectify;
mod ribbons;
mod ruling;
mod scene;
mod survey;
mod tiles;
pub(super) mod tolerances;
mod tones;
mod traces;
pub(super) mod view;

use self::view::PictureView;
use super::hearing::Hearing;
use crate::base::error::Result;

type PictureReader = fn(&PictureView, &mut Hearing<'_>) -> Result<()>;

/// From the most exact to the least.
pub(super) const READERS: [PictureReader; 6] = [
    blocks::plain_tiles,
    lines::on_colored_cells,
    lines::thin_walls,
    lines::solid_walls,
    lines::broken_walls,
    blocks::any_tiles,
];
