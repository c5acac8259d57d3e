//! A price for each tile: of an obstacle on it, or of a step onto it.

use std::sync::Arc;

use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, memory,
        pos::{Pos, Size},
    },
    grid::square::Square,
};

/// So many costs are enough to tell how large they usually are.
const SAMPLES: usize = 500;

/// What each tile of a map, or each cell of a maze, costs: to build on, or to step onto. A clone shares the numbers.
#[derive(Clone, Debug)]
pub struct Costs {
    size: Size,
    /// Infinite where nothing may be built, or no step may go.
    pub(crate) values: Arc<Vec<f64>>,
    pub(crate) least: f64,
    /// About the geometric mean of those that are neither 0 nor infinite.
    pub(crate) typical: f64,
    /// The other readings of its file, each of another size.
    others: Vec<Costs>,
}

impl PartialEq for Costs {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.values) == (other.size, &other.values)
    }
}

impl Eq for Costs {}

impl Costs {
    /// The costs in `values`, row by row. Each is from 0 to [`limits::COST`], or else infinite for a tile that is
    /// forbidden. Steps may cost fractions, and obstacles only whole numbers.
    pub fn new(size: Size, values: Vec<f64>) -> Result<Self> {
        Square::new(size.width.into(), size.height.into(), "tiles")?;
        if values.len() as u64 != size.area() {
            return Err(Error::usage(format!("{} costs do not fill {size}; give one for each tile", values.len())));
        }
        let is_sound = |cost: f64| (cost >= 0.0) & ((cost <= limits::COST.into()) | (cost == f64::INFINITY));
        if !values.iter().fold(true, |all, &cost| all & is_sound(cost)) {
            let index = values.iter().position(|&cost| !is_sound(cost)).unwrap_or_default();
            let (pos, limit) = (position(size, index), grouped(limits::COST.into()));
            return Err(match values[index] {
                1.0.. => Error::limit(format!("the cost at {pos} is past the limit of {limit}; scale the costs down")),
                cost => {
                    Error::usage(format!("the cost at {pos} is {cost}; give a number from 0, or infinity to forbid it"))
                }
            });
        }
        let least = least_of(&values);
        // The bits of a float are nearly its logarithm.
        let sampled = values.iter().step_by((values.len() / SAMPLES) | 1).filter(|cost| cost.is_normal());
        let (sum, count) = sampled.fold((0, 0), |(sum, count), cost| (sum + u128::from(cost.to_bits()), count + 1));
        let typical = sum.checked_div(count).map_or(1.0, |mean| f64::from_bits(mean as u64));
        Ok(Self { size, values: Arc::new(values), least, typical, others: Vec::new() })
    }

    /// The whole costs that `cost` gives, in reading order. `u32::MAX` forbids a tile.
    pub fn from_fn(size: Size, mut cost: impl FnMut(Pos) -> u32) -> Result<Self> {
        Square::new(size.width.into(), size.height.into(), "tiles")?;
        let real = |cost: u32| if cost == u32::MAX { f64::INFINITY } else { cost.into() };
        Self::new(size, memory::collect((0..size.area() as usize).map(|index| real(cost(position(size, index)))))?)
    }

    pub(crate) fn or_else(self, others: impl IntoIterator<Item = Self>) -> Self {
        Self { others: others.into_iter().collect(), ..self }
    }

    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cost at `pos`. Beyond the costs it is infinite.
    #[inline]
    pub fn at(&self, pos: Pos) -> f64 {
        let index = pos.y as usize * self.size.width as usize + pos.x as usize;
        if pos.x < self.size.width && pos.y < self.size.height { self.values[index] } else { f64::INFINITY }
    }

    /// The reading of these costs that has `size`, which counts the cells of a maze or else tiles.
    pub(crate) fn of_size(&self, size: Size, is_maze: bool) -> Result<&Self> {
        [self].into_iter().chain(&self.others).find(|costs| costs.size == size).ok_or_else(|| {
            let own = self.size;
            Error::usage(match is_maze {
                true => format!(
                    "the costs are for {own}, and the maze has {size} cells; give one for each cell, or convert it to tiles"
                ),
                false => format!("the costs are for {own} tiles, and the map has {size}; give one for each tile, walls too"),
            })
        })
    }

    /// A plan is proven in whole numbers.
    pub(crate) fn check_whole(&self) -> Result<()> {
        let Some(index) = self.values.iter().position(|cost| cost.fract() > 0.0) else { return Ok(()) };
        let (pos, cost) = (position(self.size, index), self.values[index]);
        Err(Error::usage(format!(
            "an obstacle costs a whole number, and the cost at {pos} is {cost}; scale the costs up"
        )))
    }

    pub(crate) fn forbids(&self, pos: Pos) -> bool {
        self.at(pos) == f64::INFINITY
    }
}

fn position(size: Size, index: usize) -> Pos {
    Pos::at(index % size.width as usize, index / size.width as usize)
}

/// In several lanes, so that no comparison waits for the one before.
fn least_of(values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lower = |a: f64, b: f64| if b < a { b } else { a };
    let lanes =
        chunks.iter().fold([f64::INFINITY; 8], |least, chunk| std::array::from_fn(|i| lower(least[i], chunk[i])));
    lanes.iter().chain(rest).copied().fold(f64::INFINITY, lower)
}
