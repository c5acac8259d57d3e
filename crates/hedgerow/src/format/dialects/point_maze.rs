//! The `maze_map` of Gymnasium-Robotics' PointMaze and AntMaze: rows of 1 for wall, 0 for floor, `"r"` for where
//! the agent is reset and `"g"` for a goal. It is read as any other nested list is.

use std::io::Write;

use crate::{
    base::error::Result,
    draw::Diagram,
    format::tile_rows::{Tile, Tiles},
};

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    Tiles::of(diagram)?.each_row(|row, y| {
        write!(out, "{}", if y == 0 { "[[" } else { "],\n [" })?;
        for (x, &tile) in row.iter().enumerate() {
            let value = match tile {
                Tile::Start | Tile::StartAndGoal => r#""r""#,
                Tile::Goal => r#""g""#,
                _ if tile.is_solid() => "1",
                _ => "0",
            };
            write!(out, "{}{value}", if x == 0 { "" } else { ", " })?;
        }
        Ok(())
    })?;
    Ok(writeln!(out, "]]")?)
}
