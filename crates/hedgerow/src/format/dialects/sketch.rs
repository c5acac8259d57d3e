//! Writing the text formats that picture a maze or a map in characters.

use std::{fmt::Write as _, io::Write};

use crate::{
    base::error::Result,
    draw::{Diagram, heat::Heat},
    format::tile_rows::{Tile, Tiles},
    model::{expand::square_of, subject::Subject},
};

/// A post by the walls that leave it: north 1, east 2, south 4, west 8.
const POSTS: [&str; 16] = [" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"];

/// The characters in which a sketch is made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sketch {
    Tiles,
    Board,
    Csv,
    MovingAi,
    Blocks,
    Box,
    Ascii,
    Micromouse,
}

/// A tile and where it lies.
#[derive(Clone, Copy)]
struct PlacedTile {
    tile: Tile,
    /// Whether its column and its row are those of cells, not of posts.
    wide: bool,
    tall: bool,
    /// For a post: the walls that leave it.
    arms: usize,
}

pub(crate) fn write(diagram: &Diagram<'_>, sketch: Sketch, out: &mut dyn Write) -> Result<()> {
    let mut tiles = Tiles::of(diagram)?;
    let heat = if diagram.ansi { Heat::of(diagram)? } else { None };
    let (frame, scale) = match diagram.subject {
        Subject::Maze(maze) => (square_of(maze)?, 2),
        Subject::Map(map) => (&map.frame, 1),
    };
    if sketch == Sketch::Board {
        match (tiles.height, tiles.width) {
            (rows, columns) if rows == columns => writeln!(out, "{rows}"),
            (rows, columns) => writeln!(out, "{rows} {columns}"),
        }?;
    }

    let mut rows = [tiles.new_row()?, tiles.new_row()?, tiles.new_row()?];
    tiles.fill(0, &mut rows[2])?;
    let mut line = String::new();
    for y in 0..tiles.height {
        rows.rotate_left(1);
        if y + 1 < tiles.height {
            tiles.fill(y + 1, &mut rows[2])?
        } else {
            rows[2].fill(Tile::Outside)
        }
        let [above, row, below] = &rows;
        let mut ink = AnsiColors::default();
        line.clear();
        for (x, &tile) in row.iter().enumerate() {
            let is_wall = |row: &[Tile], x: usize| usize::from(row.get(x) == Some(&Tile::Wall));
            let arms = is_wall(above, x)
                | is_wall(row, x + 1) << 1
                | is_wall(below, x) << 2
                | is_wall(row, x.wrapping_sub(1)) << 3;
            if diagram.ansi {
                let is_heated = !matches!(tile, Tile::Wall | Tile::Outside | Tile::Door);
                let band = heat.as_ref().filter(|_| is_heated).map_or(0, |heat| heat.0[frame.at(x / scale, y / scale)]);
                ink.change_to(AnsiColors { code: color_code(tile), band }, &mut line);
            }
            let spot = PlacedTile { tile, wide: x % 2 == 1, tall: y % 2 == 1, arms };
            line += match sketch {
                Sketch::Tiles => letter(tile),
                Sketch::Board => board(tile),
                Sketch::Csv => ["0,", "1,"][usize::from(tile.is_solid())],
                Sketch::MovingAi => movingai(tile),
                Sketch::Blocks => block(tile, scale == 2),
                _ => art(spot, sketch),
            };
        }
        ink.change_to(AnsiColors::default(), &mut line);
        let padding: &[char] = if sketch == Sketch::Blocks && scale == 1 { &[] } else { &[' ', ','] };
        writeln!(out, "{}", line.trim_end_matches(padding))?;
    }
    Ok(())
}

fn letter(tile: Tile) -> &'static str {
    match tile {
        Tile::Floor => ".",
        Tile::Wall | Tile::Outside | Tile::Door => "#",
        Tile::Reserved | Tile::Water => "~",
        Tile::Route => "*",
        Tile::Target => "S",
        Tile::Goal => "B",
        Tile::Start | Tile::StartAndGoal => "A",
        Tile::Watcher => "T",
        Tile::Facing(quarter) => ["^", ">", "v", "<"][quarter as usize],
        Tile::Obstacle => "O",
    }
}

fn board(tile: Tile) -> &'static str {
    match tile {
        Tile::Floor => "X ",
        Tile::Wall | Tile::Outside | Tile::Door => "# ",
        Tile::Reserved | Tile::Water => "~ ",
        Tile::Route => "* ",
        Tile::Target => "S ",
        Tile::Goal => "B ",
        Tile::Start | Tile::StartAndGoal => "A ",
        Tile::Watcher => "T ",
        Tile::Facing(quarter) => ["^ ", "> ", "v ", "< "][quarter as usize],
        Tile::Obstacle => "O ",
    }
}

fn movingai(tile: Tile) -> &'static str {
    match tile {
        Tile::Water => "W",
        _ if tile.is_solid() => "@",
        _ => ".",
    }
}

/// A maze marks its ends as the other art does. A map has the letters of `tiles`.
fn block(tile: Tile, is_maze: bool) -> &'static str {
    match (tile, is_maze) {
        (Tile::Wall, _) => "██",
        (Tile::Floor | Tile::Outside | Tile::Door, _) => "  ",
        (Tile::Route, _) => "••",
        (Tile::Start, true) => "S ",
        (Tile::Goal, true) => "G ",
        (Tile::StartAndGoal, true) => "SG",
        (Tile::StartAndGoal, false) => "AB",
        _ => board(tile),
    }
}

fn art(PlacedTile { tile, wide, tall, arms }: PlacedTile, sketch: Sketch) -> &'static str {
    let is_box = sketch == Sketch::Box;
    // A micromouse arena has no doors.
    let tile = if sketch == Sketch::Micromouse && tile == Tile::Door { Tile::Wall } else { tile };
    match (tile, wide, tall) {
        (_, false, false) if is_box => POSTS[arms],
        (Tile::Outside, false, false) => " ",
        (_, false, false) if sketch == Sketch::Micromouse => "o",
        (_, false, false) => "+",
        (Tile::Wall, true, _) => ["---", "───"][usize::from(is_box)],
        (Tile::Wall, false, _) => ["|", "│"][usize::from(is_box)],
        (Tile::Route, true, _) => [" * ", " • "][usize::from(is_box)],
        (Tile::Route, false, _) => ["*", "•"][usize::from(is_box)],
        (Tile::Start, ..) => " S ",
        (Tile::Goal, ..) => " G ",
        (Tile::StartAndGoal, ..) => "S G",
        (_, true, _) => "   ",
        (_, false, _) => " ",
    }
}

fn color_code(tile: Tile) -> &'static str {
    match tile {
        Tile::Route | Tile::Obstacle => ";1;33",
        Tile::Start | Tile::StartAndGoal | Tile::Target => ";1;32",
        Tile::Goal | Tile::Watcher | Tile::Facing(_) => ";1;31",
        _ => "",
    }
}

/// The colours in force on a terminal.
#[derive(Clone, Copy, Default, PartialEq)]
struct AnsiColors {
    code: &'static str,
    band: u8,
}

impl AnsiColors {
    fn change_to(&mut self, next: Self, line: &mut String) {
        if *self == next {
            return;
        }
        *self = next;
        let _ = match next.band {
            0 => write!(line, "\x1b[0{}m", next.code),
            band => {
                let [red, green, blue] = Heat::color(band).0;
                write!(line, "\x1b[0;30;48;2;{red};{green};{blue}m")
            }
        };
    }
}
