//! Deciding which empty lines between the rows of a table are rows of floor.

use super::{
    legend::{Legend, Role},
    table::{EmptyLine, Table},
};
use crate::base::{error::Result, hint::Message};

/// A row with at least this share of wall may be the top or the bottom of a maze.
const OUTER_WALL_SHARE: f64 = 0.8;
/// A maze has at least this many rows.
const LEAST_ROWS: usize = 3;

/// Whether the rows without the empty lines are an expanded maze, with a wall on every post. Such a
/// maze has no row that is all floor.
fn is_whole_lattice(table: &Table, is_wall: impl Fn(&u8) -> bool) -> bool {
    let width = table.width();
    let has_posts = |row: &[u8]| row.len() == width && row.iter().step_by(2).all(&is_wall);
    let has_cells = |row: &[u8]| row.get(1).is_some_and(|id| !is_wall(id));
    let is_odd = table.rows.len() % 2 == 1 && width % 2 == 1 && table.rows.len() > LEAST_ROWS;
    is_odd && table.all_rows().step_by(2).all(has_posts) && table.all_rows().skip(1).step_by(2).all(has_cells)
}

/// The row of the table that each row of floor comes before. A line with nothing at all on it is one
/// only where floor is written as nothing; elsewhere it would have been written out.
pub(super) fn floor_rows(table: &Table, legend: &Legend, notes: &mut Vec<Message>) -> Result<Vec<usize>> {
    if table.empty_lines.is_empty() {
        return Ok(Vec::new());
    }
    let (is_wall, width) = (|id: &u8| legend.roles[usize::from(*id)] == Role::Wall, table.width());
    let is_outer_wall =
        |y: usize| table.row(y).iter().filter(|id| is_wall(id)).count() as f64 >= OUTER_WALL_SHARE * width as f64;
    let parts_two_mazes = |&y: &usize| {
        (LEAST_ROWS..=table.rows.len().saturating_sub(LEAST_ROWS)).contains(&y)
            && is_outer_wall(y - 1)
            && is_outer_wall(y)
    };
    let unsure = table.empty_lines.iter().filter(|line| !(line.is_row && table.has_size_line));
    if let Some(y) = unsure.map(|line| line.before).find(parts_two_mazes) {
        return Err(table.place(0, y).error("a second maze begins here; keep one maze in a file"));
    }

    let blank_is_floor = legend.has_blank_floor && !is_whole_lattice(table, is_wall);
    let (rows, strays): (Vec<&EmptyLine>, Vec<_>) =
        table.empty_lines.iter().partition(|line| line.is_row || blank_is_floor);
    if let Some(line) = rows.iter().find(|line| !(line.is_row && legend.has_blank_floor)) {
        notes.push(Message::new(format!(
            "empty lines between the rows, such as line {}, are rows of floor",
            line.number
        )));
    }
    if let Some(line) = strays.first() {
        notes.push(Message::new(format!("blank lines between the rows, such as line {}, are no rows", line.number)));
    }
    Ok(rows.iter().map(|line| line.before).collect())
}
