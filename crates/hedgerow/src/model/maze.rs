//! A maze: a grid, one bit for each edge, doors and ends.

use std::sync::Arc;

use super::{
    passages::Passages,
    rule::{PuzzleKind, Rule},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        pos::Pos,
    },
    graph::{Cells, Graph, Places, Sides, Walk, each},
    grid::{Grid, on_cells},
};

/// A grid with a wall or a passage between each two neighbouring cells, doors, a start and goals.
///
/// Two mazes are equal when all of those are, however they were made.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(crate) grid: Grid,
    /// The edges that are passages. Doors are not among them, so a search cannot leave the grid.
    pub(crate) open: Bits,
    /// The cells of a square maze that another passage goes under, unless there are none. The passage of
    /// each goes straight through, and the tunnel joins the cells beyond its two walls. No two are neighbours.
    pub(crate) crossings: Option<Bits>,
    /// Sorted.
    pub(crate) doors: Vec<Door>,
    pub(crate) start: Pos,
    /// Sorted, and never empty.
    pub(crate) goals: Vec<Pos>,
    pub(crate) recipe: Option<String>,
    /// Whether the cells of its route make a picture, so that they are drawn filled.
    pub(crate) hides_a_picture: bool,
    pub(crate) rule: Option<Arc<Rule>>,
}

/// A gap in the outer wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Door {
    pub cell: usize,
    pub side: u8,
}

impl Maze {
    /// The layout of the cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where a route begins.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where a route may end, in reading order. There is at least one, and the nearest counts.
    pub fn goals(&self) -> &[Pos] {
        &self.goals
    }

    /// The cell behind each gap in the outer wall, in reading order.
    pub fn doors(&self) -> Vec<Pos> {
        self.doors.iter().map(|door| on_cells!(self.grid, |cells| cells.pos(door.cell))).collect()
    }

    /// The cells that one step from `pos` can reach, clockwise. A step under a bridge goes to the cell
    /// beyond, and stairs come last. Empty where there is no cell.
    pub fn passages(&self, pos: Pos) -> Vec<Pos> {
        on_cells!(self.grid, |cells| {
            let walk = &self.walk(cells);
            let beyond = |cell| each(walk.exits(cell)).map(move |side| cells.pos(walk.next(cell, side)));
            cells.node(pos).into_iter().flat_map(beyond).collect()
        })
    }

    /// The cells whose passage is a bridge over another, in reading order.
    pub fn crossings(&self) -> Vec<Pos> {
        let crossings = self.crossings.iter().flat_map(Bits::ones);
        on_cells!(self.grid, |cells| crossings.map(|cell| cells.pos(cell)).collect())
    }

    /// The text of the [`Recipe`](crate::recipe::Recipe) that made this maze, if it is known.
    pub fn recipe(&self) -> Option<&str> {
        self.recipe.as_deref()
    }

    /// The kind of its rule, if it is a puzzle. Solving, checking, measuring and a [`Walker`](crate::solve::walker::Walker)
    /// obey that. [`passages`](Self::passages) and [`step`](Self::step) tell only of the walls.
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.rule.as_deref().map(Rule::kind)
    }

    /// The same walls and ends with no rule.
    #[must_use]
    pub fn without_puzzle(mut self) -> Self {
        if self.rule.take().is_some() {
            self.mark_edited();
        }
        self
    }

    /// Moves the start. Doors stay where they are.
    pub fn set_start(&mut self, start: Pos) -> Result<()> {
        self.grid.end_at("start", start)?;
        if start != self.start {
            self.start = start;
            self.mark_edited();
        }
        Ok(())
    }

    /// Replaces the goals. Doors stay where they are.
    pub fn set_goals(&mut self, goals: &[Pos]) -> Result<()> {
        if goals.is_empty() {
            return Err(Error::usage("a maze needs a goal; give at least one"));
        }
        goals.iter().try_for_each(|&goal| self.grid.end_at("goal", goal).map(drop))?;
        let goals = in_reading_order(goals);
        if goals != self.goals {
            self.goals = goals;
            self.mark_edited();
        }
        Ok(())
    }

    /// A hash of the grid and its walls. Doors and ends play no part.
    pub(crate) fn fingerprint(&self) -> u128 {
        let frame = [self.grid.kind() as u64, self.grid.width().into(), self.grid.height().into()];
        let crossings = self.crossings.iter().flat_map(Bits::words);
        // The numbers of a board of jumps take the place of walls.
        let numbers =
            if let Some(Rule::Jump { numbers }) = self.rule.as_deref() { numbers.concat() } else { Vec::new() };
        let walls = self.open.words().iter().chain(crossings).copied();
        crate::base::rng::fingerprint(frame.into_iter().chain(walls).chain(numbers.into_iter().map(u64::from)))
    }

    pub(crate) fn walk<'a, G: Cells>(&'a self, cells: &'a G) -> Passages<'a, G> {
        Passages { cells, open: &self.open, crossings: self.crossings.as_ref() }
    }

    /// Drops what held only of the maze as it was made, after a change to its walls or its ends.
    pub(crate) fn mark_edited(&mut self) {
        (self.recipe, self.hides_a_picture) = (None, false);
    }

    /// The doors of one cell.
    pub(crate) fn doors_of(&self, cell: usize) -> &[Door] {
        let from = &self.doors[self.doors.partition_point(|door| door.cell < cell)..];
        &from[..from.partition_point(|door| door.cell == cell)]
    }

    /// The sides of a cell that have a wall: neither a passage nor a door.
    pub(crate) fn walled_sides(&self, cells: &impl Cells, cell: usize) -> Sides {
        let gaps =
            self.doors_of(cell).iter().fold(cells.passages(cell, &self.open), |gaps, door| gaps | 1 << door.side);
        !gaps & ((1u16 << cells.degree(cell)) - 1) as Sides
    }
}

pub(crate) fn in_reading_order(positions: &[Pos]) -> Vec<Pos> {
    let mut sorted = positions.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.open, &self.crossings, &self.doors, self.start, &self.goals, &self.rule)
            == (&other.grid, &other.open, &other.crossings, &other.doors, other.start, &other.goals, &other.rule)
    }
}

impl Eq for Maze {}
