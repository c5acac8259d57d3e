//! The `maze_map` of Gymnasium-Robotics' PointMaze and AntMaze: rows of 1 for wall, 0 for floor, `"r"` for where
//! the agent is reset and `"g"` for a goal. It is read as any other nested list is. The simulation has no edge of its
//! own, so a map with no outer wall gets one.

use std::io::Write;

use crate::{
    base::error::Result,
    draw::Diagram,
    format::tile_rows::{Tile, Tiles},
};

/// Whether the agent could roll off the map.
pub(crate) fn lacks_outer_wall(diagram: &Diagram<'_>) -> Result<bool> {
    let (tiles, mut is_open) = (Tiles::of(diagram)?, false);
    let last = tiles.height - 1;
    { tiles }.each_row(|row, y| {
        let edge = if y == 0 || y == last { row } else { &[row[0], row[row.len() - 1]] };
        is_open |= edge.iter().any(|tile| !tile.is_solid());
        Ok(())
    })?;
    Ok(is_open)
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let (ring, mut is_first) = (usize::from(lacks_outer_wall(diagram)?), true);
    let mut write_row = |row: &[Tile]| {
        let value = |tile: &Tile| match tile {
            Tile::Start | Tile::StartAndGoal => r#""r""#,
            Tile::Goal => r#""g""#,
            _ if tile.is_solid() => "1",
            _ => "0",
        };
        let side = &[Tile::Wall][..ring];
        let values: Vec<_> = side.iter().chain(row).chain(side).map(value).collect();
        write!(out, "{}{}", if std::mem::take(&mut is_first) { "[[" } else { "],\n [" }, values.join(", "))
    };
    let tiles = Tiles::of(diagram)?;
    let wall = vec![Tile::Wall; tiles.width];
    (0..ring).try_for_each(|_| write_row(&wall))?;
    { tiles }.each_row(|row, _| Ok(write_row(row)?))?;
    (0..ring).try_for_each(|_| write_row(&wall))?;
    Ok(writeln!(out, "]]")?)
}
