//! A perfect maze with no edge.

use std::sync::{Mutex, PoisonError};

use super::Recipe;
use crate::{
    base::{
        control::Control,
        endless_pos::EndlessPos,
        error::Result,
        pos::{Pos, Size},
    },
    generate::chunks::{Chunked, parcel::Parcel},
    graph::sides_where,
    grid::Grid,
    model::{maze::Maze, side::Side},
};

/// Single steps keep so many squares of this side, which is a few screens round a player.
const KEPT: usize = 16;
const KEPT_SIDE: i128 = 128;

/// A perfect square maze with a cell at every pair of 64-bit numbers. Any part of it is made in the same short time,
/// wherever it lies, and is the same in every later release.
///
/// ```
/// use hedgerow::{Endless, EndlessPos, Pos, Request, Side, Size};
///
/// let maze = Endless::new(&Request::new().seed(7).resolve()?)?;
/// let far = EndlessPos::new(-5_000_000_000, 1 << 60);
/// let window = maze.window(far, Size::new(30, 20))?;
/// assert_eq!(maze.step(far, Side::East)?.is_some(), window.step(Pos::new(0, 0), Side::East).is_some());
/// # Ok::<(), hedgerow::Error>(())
/// ```
pub struct Endless {
    recipe: Recipe,
    chunked: Chunked,
    /// The latest last.
    kept: Mutex<Vec<Parcel>>,
}

impl Endless {
    /// The maze with the seed, the algorithm and the size of chunk of `recipe`. Its size and its window play no part.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let recipe = recipe.clone().window(EndlessPos::default()).start(None).goal(None).closed(None);
        recipe.check()?;
        Ok(Self { chunked: recipe.chunked().expect("a window has chunks"), recipe, kept: Mutex::default() })
    }

    /// The part whose top left cell is at `pos`. It has a door wherever a passage leaves it, and its ends are far apart
    /// in the largest piece that is joined within it.
    pub fn window(&self, pos: EndlessPos, size: Size) -> Result<Maze> {
        Recipe { grid: Grid::square(size.width, size.height)?, ..self.recipe.clone() }.window(pos).generate()
    }

    /// A bit for each side of a cell that has a wall: north is 1, east 2, south 4 and west 8.
    pub fn walls(&self, pos: EndlessPos) -> Result<u8> {
        let place = [pos.x(), pos.y()].map(i128::from);
        let origin = place.map(|at| at - at.rem_euclid(KEPT_SIDE) - 1);
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let parcel = match kept.iter().rposition(|parcel| parcel.origin == origin) {
            Some(index) => kept.remove(index),
            None => self.chunked.window(origin, [KEPT_SIDE as u64 + 1; 2], &Control::new())?,
        };
        let walls = sides_where(4, |side| !parcel.is_open(place, side));
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push(parcel);
        Ok(walls)
    }

    /// The cells that one step from `pos` reaches, clockwise from the north.
    pub fn neighbors(&self, pos: EndlessPos) -> Result<Vec<EndlessPos>> {
        (0..4).filter_map(|side| self.step(pos, Side::Number(side)).transpose()).collect()
    }

    /// The cell that a step from `pos` to the north, east, south or west leads to. `None` at a wall, for any other side, and
    /// at the end of the numbers.
    pub fn step(&self, pos: EndlessPos, side: Side) -> Result<Option<EndlessPos>> {
        let offset = |to: Pos| (i64::from(to.x).saturating_sub(pos.x()), i64::from(to.y).saturating_sub(pos.y()));
        let side = if let Side::Towards(to) = side { Side::of_offset(offset(to)) } else { Some(side) };
        let Some((number, (across, down))) = side.and_then(Side::of_square) else { return Ok(None) };
        let beyond = pos.x().checked_add(across).zip(pos.y().checked_add(down)).map(|(x, y)| EndlessPos::new(x, y));
        Ok(if self.walls(pos)? >> number & 1 == 0 { beyond } else { None })
    }
}

impl std::fmt::Debug for Endless {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Endless({})", self.recipe)
    }
}
