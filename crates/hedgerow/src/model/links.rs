//! The steps of a maze that join cells which are apart on the page: their signs, and the flat parts between them.

use kurbo::{Point, Vec2};

use super::maze::{Door, Maze};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        order::Order,
        pos::Pos,
    },
    graph::{Cells, Graph, Link, Places, each},
    grid::{Grid, on_cells},
};

/// The letters of stairs. `I` and `O` would be taken for a wall and a start.
const LETTERS: &[u8] = b"ABCDEFGHJKLMNPQRSTUVWXYZ";

/// What is written at one end of a link. Its other end has the same text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkSign {
    /// The cell at this end.
    pub at: Pos,
    /// The cell at the other.
    pub beyond: Pos,
    /// The side of the cell that leads there.
    pub side: u8,
    /// Stairs have letters, and the passages across seams numbers.
    pub text: String,
    pub(crate) link: Link,
}

impl LinkSign {
    /// Whether it is no seam.
    pub fn is_stairs(&self) -> bool {
        self.link != Link::Seam
    }

    /// Where the number of a seam stands, `out` from its wall. In an inner corner of a net one serves both ends.
    pub(crate) fn place_of_number(&self, grid: &Grid, out: f64) -> Point {
        let own = grid.outside(grid.cell_at(self.at), self.side, out);
        let (across, down) = self.at.offset_to(self.beyond);
        if (across.abs(), down.abs()) != (1, 1) {
            return own;
        }
        let between = grid.middle(self.at).0.midpoint(grid.middle(self.beyond).0);
        between + Vec2::new((own.x - between.x).signum(), (own.y - between.y).signum()) * out
    }

    /// For a terminal.
    pub fn symbol(&self) -> String {
        match self.link {
            Link::Seam => self.text.clone(),
            Link::Upstairs => format!("{}↑", self.text),
            Link::Downstairs => format!("{}↓", self.text),
        }
    }
}

/// A to Z, and then AA, AB and so on.
fn letters(number: usize) -> String {
    let before = (number / LETTERS.len()).checked_sub(1).map_or(String::new(), letters);
    format!("{before}{}", char::from(LETTERS[number % LETTERS.len()]))
}

impl Maze {
    /// The passages between cells that are apart on the page, by stairs or across a seam. Each pair is in reading order,
    /// so stairs have their lower end first.
    pub fn links(&self) -> Vec<[Pos; 2]> {
        self.open_links().into_iter().map(|sign| [sign.at, sign.beyond]).collect()
    }

    /// Each link that is open, as seen from its first end, with no text yet.
    fn open_links(&self) -> Vec<LinkSign> {
        on_cells!(self.grid, |cells| {
            let from = |cell: usize| {
                each(cells.passages(cell, &self.open)).filter_map(move |side| {
                    let (link, next) = (cells.link(cell, side)?, cells.next(cell, side));
                    let (at, beyond) = (cells.pos(cell), cells.pos(next));
                    (next > cell).then(|| LinkSign { at, beyond, side, text: String::new(), link })
                })
            };
            cells.nodes().take_while(|_| cells.has_links()).flat_map(from).collect()
        })
    }

    /// The signs at both ends of each link that is open.
    #[doc(hidden)]
    pub fn link_signs(&self) -> Vec<LinkSign> {
        let (stairs, mut seams): (Vec<_>, Vec<_>) = self.open_links().into_iter().partition(LinkSign::is_stairs);
        // The numbers run along each seam.
        seams.order_by_key(|sign| {
            let (floor, Pos { x, y }) = self.grid.in_plan(sign.at);
            (floor, sign.side, if sign.side % 2 == 0 { (y, x) } else { (x, y) })
        });
        let lettered = stairs.into_iter().enumerate().map(|(i, sign)| LinkSign { text: letters(i), ..sign });
        let numbered = seams.into_iter().zip(1u32..).map(|(sign, i)| LinkSign { text: i.to_string(), ..sign });
        let both_ends = |sign: LinkSign| {
            let side = on_cells!(self.grid, |cells| cells.back(self.grid.cell_at(sign.at), sign.side));
            let link = if sign.is_stairs() { Link::Downstairs } else { Link::Seam };
            [LinkSign { at: sign.beyond, beyond: sign.at, side, link, text: sign.text.clone() }, sign]
        };
        lettered.chain(numbered).flat_map(both_ends).collect()
    }

    /// If the step between two neighbours takes a link: which, and the sides by which it leaves and arrives.
    pub(crate) fn link_between(&self, from: Pos, to: Pos) -> Option<(Link, [Door; 2])> {
        on_cells!(self.grid, |cells| {
            let (cell, next) = cells.has_links().then(|| cells.node(from).zip(cells.node(to)))??;
            let side = (0..cells.degree(cell)).find(|&side| cells.next(cell, side) == next)?;
            Some((cells.link(cell, side)?, [Door { cell, side }, Door { cell: next, side: cells.back(cell, side) }]))
        })
    }

    /// The same with its floors laid out to be as large as they can in a box of this shape.
    #[cfg(feature = "book")]
    pub(crate) fn arranged_for(&self, room: kurbo::Size) -> std::borrow::Cow<'_, Self> {
        match self.grid.floors() {
            1 => std::borrow::Cow::Borrowed(self),
            _ => std::borrow::Cow::Owned(Self { grid: self.grid.arranged_for(room), ..self.clone() }),
        }
    }

    /// The walls of each floor as a maze with no links, and how far that is moved in a drawing. Its ends mean nothing.
    pub(crate) fn flat_parts(&self) -> Result<Vec<(Self, Vec2)>> {
        let plan = self.grid.plan();
        let flat = if plan.kind().is_surface() { squares_of(plan)? } else { plan.clone() };
        let part =
            |floor: u32| Ok((self.copied(&flat, |pos| self.grid.on_floor(floor, pos))?, self.grid.shift_of(floor)));
        (0..self.grid.floors()).map(part).collect()
    }

    /// The walls of a maze of squares as one flat maze, in which each cell keeps its position. The passages across seams
    /// are doors, and there are no stairs.
    #[doc(hidden)]
    pub fn unfolded(&self) -> Result<Self> {
        if self.grid.plan().as_square().is_none() && !self.grid.kind().is_surface() {
            return Err(Error::usage("only square cells can be unfolded"));
        }
        let flat = self.copied(&squares_of(&self.grid)?, |pos| pos)?;
        Ok(Self { start: self.start, goals: self.goals.clone(), ..flat })
    }

    /// The maze on a `flat` grid, whose cells have the sides of those at `own_place`.
    fn copied(&self, flat: &Grid, own_place: impl Fn(Pos) -> Pos) -> Result<Self> {
        let (open, doors) = on_cells!(flat, |cells| {
            let (mut open, mut doors) = (Bits::new(cells.edge_span())?, Vec::new());
            for cell in cells.nodes() {
                let own = self.grid.cell_at(own_place(cells.pos(cell)));
                let (passages, walls) =
                    on_cells!(self.grid, |all| (all.passages(own, &self.open), self.walled_sides(all, own)));
                for side in each(!walls).filter(|&side| side < cells.degree(cell)) {
                    match cells.contains(cells.next(cell, side)) {
                        true => open.put(cells.edge(cell, side), passages >> side & 1 != 0),
                        false => doors.push(Door { cell, side }),
                    }
                }
            }
            (open, doors)
        });
        let start = flat.cells().next().unwrap_or_default();
        let (crossings, recipe, rule) = (None, None, None);
        Ok(Self {
            grid: flat.clone(),
            open,
            crossings,
            doors,
            start,
            goals: vec![start],
            recipe,
            hides_a_picture: false,
            rule,
        })
    }
}

/// The square grid with a cell wherever `grid` has one.
fn squares_of(grid: &Grid) -> Result<Grid> {
    let frame = Grid::square(grid.width(), grid.height())?;
    Ok(frame.masked(frame.select(|pos| grid.contains(pos))?))
}
