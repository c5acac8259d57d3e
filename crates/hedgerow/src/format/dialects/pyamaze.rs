//! The CSV file of the pyamaze package: a row for each cell, which is named `(row, column)` from
//! 1. Unlike in the other formats, 1 means that a side is open.

use std::io::Write;

use crate::{
    base::{error::Result, memory, pos::Pos},
    draw::Diagram,
    format::text::{Line, prose::is_prose},
    model::{
        draft::Found,
        expand::square_of,
        lattice::{Lattice, closed_walls, extent},
        maze::Maze,
    },
};

/// If `line` is the header: for each of a row's six numbers, 0 to 3 for a side or 4 for the cell.
fn columns(line: &Line<'_>) -> Option<Vec<usize>> {
    let names = line.text.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty()).take(6);
    let columns: Vec<_> = names
        .map(|name| ["n", "e", "s", "w", "cell"].iter().position(|known| known.eq_ignore_ascii_case(name)))
        .collect::<Option<_>>()?;
    let is_whole = columns.len() == 5 && (0..5).all(|column| columns.contains(&column));
    is_whole.then(|| columns.iter().flat_map(|&column| std::iter::repeat_n(column, 1 + column / 4)).collect())
}

pub(crate) fn is_table(lines: &[Line<'_>]) -> bool {
    lines.iter().take(20).any(|line| columns(line).is_some())
}

pub(crate) fn read(lines: &[Line<'_>]) -> Result<Found> {
    let header = lines.iter().enumerate().find_map(|(i, line)| Some((i, columns(line)?)));
    let (at, order) = header.ok_or_else(|| lines[0].place(0).error("the header cell,E,W,N,S is missing; add it"))?;
    let mut cells = Vec::new();
    for line in lines[at + 1..].iter().filter(|line| line.text.contains(char::is_alphanumeric)) {
        let Some(numbers) = line.numbers().filter(|numbers| numbers.len() == 6) else {
            if is_prose(line) {
                continue;
            }
            return Err(line.place(0).error("a row should look like \"(1, 2)\",0,1,0,1; correct this one"));
        };
        let field =
            |column| order.iter().zip(&numbers).filter(move |&(&name, _)| name == column).map(|(_, &number)| number);
        let (name, sides): (Vec<_>, Vec<_>) = (field(4).collect(), (0..4).flat_map(field).collect());
        if name.contains(&0) || sides.iter().any(|&open| open > 1) {
            return Err(line.place(0).error("cells count from (1, 1), and each side is 0 or 1; correct this row"));
        }
        let walls = sides.iter().enumerate().fold(0, |walls, (side, &open)| walls | u8::from(open == 0) << side);
        memory::push(&mut cells, (Pos::new(name[1] - 1, name[0] - 1), walls, Some(line.place(0))))?;
    }
    let (width, height) = extent(cells.iter().map(|cell| cell.0))?;
    Ok(Found::Maze(Lattice::from_cells(width, height, cells.into_iter().map(Ok))?.finish()?))
}

pub(crate) fn write(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let grid = square_of(maze)?;
    let walls = closed_walls(maze)?;
    let mut meter = diagram.control.meter("Writing", grid.width * grid.height);
    writeln!(out, "  cell  ,E,W,N,S")?;
    for (x, y) in (0..grid.width).flat_map(|x| (0..grid.height).map(move |y| (x, y))) {
        let [north, east, south, west] = [0, 1, 2, 3].map(|side| !walls(x, y) >> side & 1);
        writeln!(out, "\"({}, {})\",{east},{west},{north},{south}", y + 1, x + 1)?;
        meter.tick()?;
    }
    Ok(())
}
