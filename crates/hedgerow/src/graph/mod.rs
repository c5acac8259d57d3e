//! The private traits that let each algorithm be written once.
//!
//! A *node* is a cell, a post or a tile, numbered densely but with gaps: padding and masked-out
//! cells have numbers too. That lets an algorithm start from the set of absent nodes as "taken"
//! and never test a bound. A node's *sides* are numbered clockwise.

pub(crate) mod breadth_first;
pub(crate) mod zones;

use crate::base::{bits::Bits, error::Result, pos::Pos};

/// A set of the sides of one node, a bit for each.
pub(crate) type Sides = u8;

/// A point or a direction in integers, 256 to the width of a corridor, with y downwards.
pub(crate) type Spot = (i64, i64);

/// A step between two cells that are apart on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Seam,
    Upstairs,
    Downstairs,
}

/// The cost of a straight step. With [`DIAGONAL_COST`] it gives √2 to twelve digits.
pub(crate) const STEP_COST: u64 = 470_832;
pub(crate) const DIAGONAL_COST: u64 = 665_857;

/// The members of a set of sides.
#[inline]
pub(crate) fn each(mut sides: Sides) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let side = (sides != 0).then(|| sides.trailing_zeros() as u8)?;
        sides &= sides - 1;
        Some(side)
    })
}

/// The set of the sides below `degree` that pass `test`.
#[inline]
pub(crate) fn sides_where(degree: u8, mut test: impl FnMut(u8) -> bool) -> Sides {
    (0..degree).fold(0, |sides, side| sides | u8::from(test(side)) << side)
}

pub(crate) fn squared_distance(a: Spot, b: Spot) -> i128 {
    i128::from(a.0 - b.0).pow(2) + i128::from(a.1 - b.1).pow(2)
}

/// Nodes and their neighbours.
pub(crate) trait Graph {
    /// One more than the highest number that [`next`](Self::next) can give.
    fn span(&self) -> usize;

    fn degree(&self, node: usize) -> u8;

    /// The node across a side, which may be an absent one.
    fn next(&self, node: usize, side: u8) -> usize;

    /// The sides whose neighbour is not in `taken`.
    #[inline]
    fn free(&self, node: usize, taken: &Bits) -> Sides {
        sides_where(self.degree(node), |side| !taken.get(self.next(node, side)))
    }
}

/// A graph whose nodes have a place that users can name: cells or tiles.
pub(crate) trait Places: Graph {
    /// The nodes that are present, in reading order.
    fn nodes(&self) -> impl Iterator<Item = usize>;

    fn count(&self) -> usize;

    /// The side of the neighbour that faces `node`.
    fn back(&self, node: usize, side: u8) -> u8;

    fn pos(&self, node: usize) -> Pos;

    /// The node at `pos`, if one is present.
    fn node(&self, pos: Pos) -> Option<usize>;

    fn centre(&self, node: usize) -> Spot;

    /// The direction of the step to a neighbour. Stairs have none, and give zero.
    fn towards(&self, node: usize, neighbour: usize) -> Spot {
        let (from, to) = (self.centre(node), self.centre(neighbour));
        (to.0 - from.0, to.1 - from.1)
    }

    /// A cost that no route between the two nodes can beat.
    fn least_cost(&self, from: usize, to: usize) -> u64;
}

/// The cells of a grid. An *edge* lies between two cells, and is a wall or a passage.
pub(crate) trait Cells: Places {
    /// The bits that it takes to name any side.
    const SIDE_BITS: u32;

    fn contains(&self, node: usize) -> bool;

    /// Whether `node` is a cell or would be one without the mask.
    fn in_frame(&self, node: usize) -> bool;

    fn mask(&self) -> Option<&Bits>;

    /// Every number below the span that is no cell.
    fn absent(&self) -> Result<Bits>;

    fn edge_span(&self) -> usize;

    /// The edge on a side. Both its cells give the same number.
    fn edge(&self, cell: usize, side: u8) -> usize;

    /// A cell and side that give `edge`.
    fn owner(&self, edge: usize) -> (usize, u8);

    /// The direction in which a side faces.
    fn facing(&self, cell: usize, side: u8) -> Spot;

    /// The same grid seen as posts joined by edges.
    fn posts(&self) -> Result<impl Posts>;

    fn has_links(&self) -> bool {
        false
    }

    /// What takes a step across a side to a cell that is apart on the page, if anything does.
    fn link(&self, _cell: usize, _side: u8) -> Option<Link> {
        None
    }

    /// The side by which a cell has stairs. It comes after all others.
    fn stairs(&self, cell: usize) -> Option<u8> {
        self.degree(cell).checked_sub(1).filter(|&last| self.link(cell, last).is_some_and(|link| link != Link::Seam))
    }

    /// The sides that have a cell beyond them.
    fn inner(&self, cell: usize) -> Sides {
        sides_where(self.degree(cell), |side| self.contains(self.next(cell, side)))
    }

    /// The set of all edges that lie between two cells.
    fn inner_edges(&self) -> Result<Bits> {
        let mut edges = Bits::new(self.edge_span())?;
        for cell in self.nodes() {
            each(self.inner(cell)).for_each(|side| edges.set(self.edge(cell, side)));
        }
        Ok(edges)
    }

    /// The sides whose edge is in `open`.
    #[inline]
    fn passages(&self, cell: usize, open: &Bits) -> Sides {
        sides_where(self.degree(cell), |side| open.get(self.edge(cell, side)))
    }
}

/// The posts of a grid. A *rim* is a connected run of boundary: the outer wall, or a hole's.
pub(crate) trait Posts: Graph {
    /// Every number below the span that is no corner of a cell.
    fn absent(&self) -> Result<Bits>;

    /// The edge that runs from `post` to its neighbour, as [`Cells::edge`] numbers it.
    fn edge(&self, post: usize, side: u8) -> usize;

    /// The sides along which a rim goes on clockwise round the cells.
    fn rim(&self, post: usize) -> Sides;

    /// A post of the outer wall, and then at least one of any others that no edges lead to from there.
    fn starts(&self) -> impl Iterator<Item = usize>;
}

/// Something to find a route through: the passages of a maze or the floor of a map.
pub(crate) trait Walk: Places {
    /// The sides by which `node` can be left.
    fn exits(&self, node: usize) -> Sides;

    /// The sides that can be crossed in at least one direction.
    #[inline]
    fn links(&self, node: usize) -> Sides {
        self.exits(node)
    }

    #[inline]
    fn cost(&self, _node: usize, _side: u8) -> u64 {
        STEP_COST
    }
}
