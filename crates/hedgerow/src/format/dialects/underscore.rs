//! Art of underscores and bars: a top line, then a line for each row of cells, in which `_` is a
//! cell's south wall and `|` its west wall.

use std::io::Write;

use crate::{
    base::{
        error::{Error, Result, quoted},
        hint::Message,
        pos::Pos,
    },
    draw::Diagram,
    format::{
        context::Context,
        marks::{Mark, Marks, end_of, is_route},
        text,
        text::Line,
        tile_rows::{Tile, Tiles},
    },
    grid::square::{NORTH, WEST},
    model::{draft::Found, lattice::Lattice},
};

pub(crate) fn is_art(lines: &[Line<'_>]) -> bool {
    let sample = || {
        lines.iter().take(200).flat_map(|line| line.text.chars().take(400)).filter(|&c| !c.is_whitespace() && c != '.')
    };
    let count = |wanted| sample().filter(|&c| c == wanted).count();
    count('|') > 0 && count('_') > count('-') && (count('_') + count('|')) * 10 >= sample().count() * 7
}

pub(crate) fn read(mut lines: Vec<Line<'_>>, context: &mut Context<'_>) -> Result<Found> {
    lines.retain(|line| !line.is_blank() && !line.text.trim_start().starts_with('#'));
    text::align(&mut lines);
    let bars = || {
        lines
            .iter()
            .flat_map(|line| line.text.chars().enumerate().filter(|&(_, c)| c == '|').map(move |(x, _)| (line, x)))
    };
    let (Some(left), Some(right)) = (bars().map(|bar| bar.1).min(), bars().map(|bar| bar.1).max()) else {
        return Err(Error::input("there are no '|' walls here").hint("from", "leave the format to be recognised"));
    };
    let is_on = |pitch: usize| bars().all(|(_, x)| (x - left).is_multiple_of(pitch));
    let has_inner_bars = bars().any(|(_, x)| x != left && x != right);
    let is_narrow = is_on(2) && lines[0].text.contains("_ _ _");
    let pitch = [4, 3, 2]
        .into_iter()
        .filter(|&pitch| pitch == 2 || !is_narrow)
        .find(|&pitch| is_on(pitch) && (pitch < 4 || right - left > 12) && (has_inner_bars || pitch == 2 || !is_on(2)));
    let Some(pitch) = pitch.filter(|_| right > left) else {
        let (line, x) = bars().find(|(_, x)| (x - left) % 2 == 1).unwrap_or((&lines[0], 0));
        return Err(line.place(x).error("the walls do not line up here; straighten them"));
    };
    if lines[0].text.contains('|') || lines.len() < 2 {
        return Err(lines[0].place(0).error("the top wall is missing; begin with a line of underscores"));
    }

    let (width, height) = ((right - left) / pitch, lines.len() - 1);
    let (mut lattice, mut marks) = (Lattice::new(width, height)?, Marks::default());
    for (row, line) in lines.iter().enumerate() {
        for (column, c) in line.text.chars().enumerate().skip(left).take(right - left + 1) {
            let (x, in_cell) = ((column - left) / pitch, !(column - left).is_multiple_of(pitch));
            match (c, end_of(c)) {
                ('|', _) => lattice.set(x, row - 1, WEST, true),
                ('_', _) if in_cell => lattice.set(x, row, NORTH, true),
                ('_' | ' ' | '.' | ',' | '+', _) => {}
                (_, Some(end)) => {
                    marks.add(
                        end,
                        Mark {
                            symbol: c,
                            pos: Pos::at(x.min(width - 1), row.saturating_sub(1)),
                            place: line.place(column),
                        },
                    )?;
                    if in_cell && pitch == 2 && (1..height).contains(&row) {
                        context
                            .notes
                            .push(Message::new(format!("no wall is hidden under the '{c}' on line {}", line.number)));
                    }
                }
                _ if is_route(c) && pitch > 2 => {}
                _ => {
                    return Err(line
                        .place(column)
                        .error(format!("{} may hide a wall; use only '_', '|' and spaces", quoted(&c.to_string()))));
                }
            }
        }
        context.meter.advance(line.text.len())?;
    }
    let mut draft = lattice.finish()?;
    (draft.start, draft.goals) = marks.settle(context.options)?;
    Ok(Found::Maze(draft))
}

/// The outer wall is written closed, since a top line with nothing on it would be lost.
pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let mut line = Vec::new();
    Tiles::of(diagram)?.each_row(|row, y| {
        line.resize(row.len(), b' ');
        for (x, tile) in row.iter().enumerate().filter(|(x, _)| x % 2 != y % 2) {
            line[x] = if matches!(tile, Tile::Wall | Tile::Door) { [b'|', b'_'][x % 2] } else { b' ' };
        }
        if y % 2 == 0 {
            out.write_all(line.trim_ascii_end())?;
            writeln!(out)?;
        }
        Ok(())
    })
}
