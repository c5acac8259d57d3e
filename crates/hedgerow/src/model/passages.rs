//! A maze as something to walk: through its open edges, and under its bridges.

use crate::{
    base::{bits::Bits, pos::Pos},
    graph::{Cells, Graph, Places, Sides, Spot, Walk, sides_where},
};

/// The cells of a grid, to be walked through the edges in `open`.
pub(crate) struct Passages<'a, G> {
    pub cells: &'a G,
    pub open: &'a Bits,
    pub crossings: Option<&'a Bits>,
}

impl<G: Cells> Passages<'_, G> {
    /// The sides that have a crossing beyond them. Each leads on, over the bridge or under it.
    #[inline]
    pub fn towards_crossings(&self, cell: usize) -> Sides {
        let Some(crossings) = self.crossings else { return 0 };
        sides_where(self.cells.degree(cell), |side| crossings.get(self.cells.next(cell, side)))
    }
}

impl<G: Cells> Graph for Passages<'_, G> {
    fn span(&self) -> usize {
        self.cells.span()
    }

    #[inline]
    fn degree(&self, node: usize) -> u8 {
        self.cells.degree(node)
    }

    #[inline]
    fn next(&self, node: usize, side: u8) -> usize {
        let next = self.cells.next(node, side);
        match self.crossings {
            Some(crossings) if crossings.get(next) && !self.open.get(self.cells.edge(node, side)) => {
                self.cells.next(next, side)
            }
            _ => next,
        }
    }
}

impl<G: Cells> Places for Passages<'_, G> {
    fn nodes(&self) -> impl Iterator<Item = usize> {
        self.cells.nodes()
    }

    fn count(&self) -> usize {
        self.cells.count()
    }

    #[inline]
    fn back(&self, node: usize, side: u8) -> u8 {
        self.cells.back(node, side)
    }

    fn pos(&self, node: usize) -> Pos {
        self.cells.pos(node)
    }

    fn node(&self, pos: Pos) -> Option<usize> {
        self.cells.node(pos)
    }

    fn centre(&self, node: usize) -> Spot {
        self.cells.centre(node)
    }

    fn towards(&self, node: usize, neighbour: usize) -> Spot {
        self.cells.towards(node, neighbour)
    }

    fn least_cost(&self, from: usize, to: usize) -> u64 {
        // A step under a bridge goes twice as far.
        self.cells.least_cost(from, to) / if self.crossings.is_some() { 2 } else { 1 }
    }
}

impl<G: Cells> Walk for Passages<'_, G> {
    #[inline]
    fn exits(&self, node: usize) -> Sides {
        self.cells.passages(node, self.open) | self.towards_crossings(node)
    }
}
