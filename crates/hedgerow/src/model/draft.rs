//! A maze or a map as a reader finds it, before its ends are settled.

use std::sync::Arc;

use super::{map::Map, maze::Door, rule::Rule};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    graph::{Cells, Graph, Places, Sides, each, sides_where},
    grid::{
        Grid,
        square::{ALL_SIDES, STRAIGHT},
    },
};

/// A maze whose ends may still be open.
#[derive(Clone)]
pub(crate) struct Draft {
    pub grid: Grid,
    pub open: Bits,
    pub crossings: Option<Bits>,
    pub doors: Vec<Door>,
    pub start: Option<Pos>,
    pub goals: Vec<Pos>,
    pub recipe: Option<String>,
    pub hides_a_picture: bool,
    pub rule: Option<Arc<Rule>>,
}

impl Draft {
    /// A maze with these passages and doors, and no ends.
    pub fn new(grid: Grid, open: Bits, doors: Vec<Door>) -> Self {
        Self {
            grid,
            open,
            crossings: None,
            doors,
            start: None,
            goals: Vec::new(),
            recipe: None,
            hides_a_picture: false,
            rule: None,
        }
    }

    /// The maze of `grid` in which `walls` tells the walled sides of each cell.
    pub fn from_walls(grid: Grid, cells: &impl Cells, walls: &Bits) -> Result<Self> {
        let (mut open, mut doors) = (Bits::new(cells.edge_span())?, Vec::new());
        for cell in cells.nodes() {
            for side in each(sides_where(cells.degree(cell), |side| !walls.get(cells.edge(cell, side)))) {
                if cells.contains(cells.next(cell, side)) {
                    open.set(cells.edge(cell, side));
                } else {
                    memory::push(&mut doors, Door { cell, side })?;
                }
            }
        }
        Ok(Self::new(grid, open, doors))
    }

    /// Lets a tunnel go under the cell at `pos`.
    pub fn add_crossing(&mut self, pos: Pos) -> Result<()> {
        let refusal = |why: &str| Err(Error::input(format!("the crossing at {pos} {why}; remove it")));
        let Some(square) = self.grid.as_square() else { return refusal("is not on a square grid") };
        let Some(cell) = square.node(pos).filter(|&cell| square.inner(cell) == ALL_SIDES) else {
            return refusal("is not a cell with four neighbours");
        };
        if !STRAIGHT.contains(&square.passages(cell, &self.open)) {
            return refusal("has no passage that goes straight through between two walls");
        }
        let crossings = match &mut self.crossings {
            Some(crossings) => crossings,
            none => none.insert(Bits::new(square.span())?),
        };
        if (0..4).any(|side| crossings.get(square.next(cell, side))) {
            return refusal("is next to another");
        }
        crossings.set(cell);
        Ok(())
    }
}

/// Walls that a file gives twice, once for the cell on each side.
pub(crate) struct Sided {
    pub walls: Bits,
    given: Bits,
}

impl Sided {
    pub fn new(cells: &impl Cells) -> Result<Self> {
        Ok(Self { walls: Bits::new(cells.edge_span())?, given: Bits::new(cells.edge_span())? })
    }

    /// Records the walled sides of a cell. It is an error when a neighbour said otherwise.
    pub fn set(&mut self, cells: &impl Cells, cell: usize, walls: Sides) -> Result<()> {
        for side in 0..cells.degree(cell) {
            let (edge, is_wall) = (cells.edge(cell, side), walls >> side & 1 != 0);
            if !self.given.insert(edge) && self.walls.get(edge) != is_wall {
                let (here, there) = (cells.pos(cell), cells.pos(cells.next(cell, side)));
                return Err(Error::input(format!(
                    "cells {there} and {here} disagree about the wall between them; give it on both sides or neither"
                )));
            }
            self.walls.put(edge, is_wall);
        }
        Ok(())
    }
}

/// What a dialect makes of a file.
#[expect(clippy::large_enum_variant, reason = "there is one for a whole file")]
pub(crate) enum Found {
    Maze(Draft),
    Map(Map),
}
