//! The hex-digit format of the 42 schools: a digit of wall bits for each cell (N=1 E=2 S=4 W=8),
//! a blank line, the entry, the exit, and a route in the letters NESW.

use std::io::Write;

use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    draw::Diagram,
    format::{
        context::Context,
        text::{Line, prose::is_prose},
    },
    model::{
        draft::Found,
        expand::square_of,
        lattice::{Lattice, closed_walls},
        maze::Maze,
    },
    solve::Search,
};

fn digits<'a>(line: &'a Line<'_>) -> &'a [u8] {
    line.text.trim().as_bytes()
}

fn is_row(line: &Line<'_>) -> bool {
    !line.is_blank() && digits(line).iter().all(u8::is_ascii_hexdigit)
}

/// The rows of digits, and the lines after them.
fn parts<'a, 'b>(lines: &'a [Line<'b>]) -> (Vec<&'a Line<'b>>, &'a [Line<'b>]) {
    let is_heading = |line: &&Line<'_>| {
        !is_row(line)
            && (line.is_blank() || is_prose(line) || !line.text.contains(char::is_alphanumeric) && line.text.len() < 4)
    };
    let rest = &lines[lines.iter().take_while(is_heading).count()..];
    let (rows, trailer) = rest.split_at(rest.iter().take_while(|line| is_row(line) || line.is_blank()).count());
    (rows.iter().filter(|line| !line.is_blank()).collect(), trailer)
}

fn positions<'a, 'b>(trailer: &'a [Line<'b>]) -> Vec<(Pos, &'a Line<'b>)> {
    let pairs = |line: &'a Line<'b>| {
        let numbers = line.numbers().filter(|numbers| matches!(numbers.len(), 2 | 4)).unwrap_or_default();
        numbers.chunks(2).map(|pair| (Pos::new(pair[0], pair[1]), line)).collect::<Vec<_>>()
    };
    trailer.iter().flat_map(pairs).take(2).collect()
}

/// A matrix of 0 and 1 with ends marked 2, 3, A, B, E or F is made of hex digits too. This format
/// has others, or at least has its entry and exit.
pub(crate) fn is_digits(lines: &[Line<'_>]) -> bool {
    let (rows, trailer) = parts(lines);
    let all = || rows.iter().flat_map(|line| digits(line));
    let walled = all().filter(|digit| !b"01".contains(digit)).count();
    let has_ends = positions(trailer).len() == 2;
    walled * 2 > all().count()
        && (has_ends || rows.len() > 1 && trailer.iter().all(|line| line.is_blank() || is_prose(line)))
        || has_ends && rows.first().is_some_and(|top| digits(top)[0] == b'9')
}

pub(crate) fn read(lines: &[Line<'_>], context: &mut Context<'_>) -> Result<Found> {
    let (rows, trailer) = parts(lines);
    let ends = positions(trailer);
    let stray = trailer
        .first()
        .filter(|line| !is_prose(line) && ends.first().is_none_or(|(_, first)| first.number != line.number));
    if let Some(line) = stray {
        let column = line.text.chars().position(|c| !c.is_ascii_hexdigit() && c != ' ').unwrap_or(0);
        return Err(line.place(column).error("a row of hex digits or the entry as x,y should stand here; correct it"));
    }
    let width = digits(rows.first().ok_or_else(|| {
        Error::input("there are no rows of hex digits").hint("from", "leave the format to be recognised")
    })?)
    .len();
    if let Some(line) = rows.iter().find(|line| digits(line).len() != width) {
        return Err(line.place(0).error(format!(
            "this row has {} digits, and the first has {width}; make them the same length",
            digits(line).len()
        )));
    }
    let cells = rows.iter().enumerate().flat_map(|(y, line)| {
        let indent = line.text.len() - width;
        let bits = digits(line).iter().map(|&digit| char::from(digit).to_digit(16).unwrap_or(0) as u8);
        bits.enumerate().map(move |(x, walls)| Ok((Pos::at(x, y), walls, Some(line.place(indent + x)))))
    });
    let mut draft =
        Lattice::from_cells(width, rows.len(), cells.map(|cell| context.meter.tick().and(cell)))?.finish()?;
    for ((pos, line), (end, given)) in
        ends.iter().zip([("entry", context.options.start), ("exit", context.options.goal)])
    {
        if given.is_none() {
            draft.grid.end_at(end, *pos).map_err(|error| error.at(line.number, 1))?;
        }
    }
    draft.start = ends.first().map(|end| end.0);
    draft.goals.extend(ends.get(1).map(|end| end.0));
    Ok(Found::Maze(draft))
}

/// The format always has a route, so a shortest one is found if the drawing shows none.
pub(crate) fn write(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let grid = square_of(maze)?;
    let walls = closed_walls(maze)?;
    let found = if diagram.route.is_none() {
        Search::shortest().solve_with(maze, &diagram.control)?.into_route()
    } else {
        None
    };
    let route = diagram.route.or(found.as_ref());
    let mut meter = diagram.control.meter("Writing", grid.width * grid.height);
    for y in 0..grid.height {
        out.write_all(
            &(0..grid.width).map(|x| b"0123456789ABCDEF"[usize::from(walls(x, y))]).chain([b'\n']).collect::<Vec<_>>(),
        )?;
        meter.advance(grid.width)?;
    }
    let letter = |pair: &[Pos]| match (pair[1].x.cmp(&pair[0].x) as i8, pair[1].y.cmp(&pair[0].y) as i8) {
        (1, _) => 'E',
        (-1, _) => 'W',
        (_, 1) => 'S',
        _ => 'N',
    };
    let letters: String = route.iter().flat_map(|route| route.positions.windows(2)).map(letter).collect();
    let (entry, exit) = route.map_or((maze.start, maze.goals[0]), |route| (route.start(), route.goal()));
    Ok(writeln!(out, "\n{entry}\n{exit}\n{letters}")?)
}
