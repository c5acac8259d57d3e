//! A price for each tile: of an obstacle on it, or of a step onto it.

use super::{route::Route, subject::Subject};
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, memory,
        pos::{Pos, Size},
    },
    grid::square::Square,
};

pub(crate) const FORBIDDEN: u32 = u32::MAX;

/// What each tile of a map, or each cell of a maze, costs: to build on, or to step onto.
#[derive(Clone, Debug)]
pub struct Costs {
    size: Size,
    /// [`FORBIDDEN`] where nothing may be built, or no step may go.
    pub(crate) values: Vec<u32>,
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
    /// The costs that `cost` gives, in reading order. Each is at most [`limits::COST`], or else `u32::MAX` for a
    /// tile that is forbidden.
    pub fn from_fn(size: Size, mut cost: impl FnMut(Pos) -> u32) -> Result<Self> {
        Square::new(size.width.into(), size.height.into(), "tiles")?;
        let mut values = memory::reserved(size.area() as usize)?;
        for pos in (0..size.height).flat_map(|y| (0..size.width).map(move |x| Pos::new(x, y))) {
            let value = cost(pos);
            if value > limits::COST && value != FORBIDDEN {
                let limit = grouped(limits::COST.into());
                return Err(Error::limit(format!(
                    "the cost at {pos} is past the limit of {limit}; scale the costs down"
                )));
            }
            values.push(value);
        }
        Ok(Self { size, values, others: Vec::new() })
    }

    pub(crate) fn or_else(self, others: impl IntoIterator<Item = Self>) -> Self {
        Self { others: others.into_iter().collect(), ..self }
    }

    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cost of walking `route` over `subject`: that of each position but the first, times √2 after a diagonal step. It is
    /// infinite if one is forbidden.
    pub fn of_route<'a>(&self, subject: impl Into<Subject<'a>>, route: &Route) -> Result<f64> {
        let costs = self.fitting(subject.into())?;
        Ok(route.positions.windows(2).fold(0.0, |sum, step| {
            let length = if route.is_diagonal(step) { std::f64::consts::SQRT_2 } else { 1.0 };
            sum + costs.of_step_onto(step[1]).unwrap_or(f64::INFINITY) * length
        }))
    }

    /// The reading of these costs that has one for each position of `subject`.
    pub(crate) fn fitting(&self, subject: Subject<'_>) -> Result<&Self> {
        let size = subject.size();
        [self].into_iter().chain(&self.others).find(|costs| costs.size == size).ok_or_else(|| {
            Error::usage(match subject {
                Subject::Maze(_) => format!(
                    "the costs are for {}, and the maze has {size} cells; give one for each cell, or convert it to tiles",
                    self.size
                ),
                Subject::Map(_) => format!(
                    "the costs are for {} tiles, and the map has {size}; give one for each tile, walls too",
                    self.size
                ),
            })
        })
    }

    #[inline]
    pub(crate) fn of_step_onto(&self, pos: Pos) -> Option<f64> {
        (pos.x < self.size.width && pos.y < self.size.height && !self.forbids(pos)).then(|| self.at(pos) as f64)
    }

    pub(crate) fn forbids(&self, pos: Pos) -> bool {
        self.at(pos) == u64::from(FORBIDDEN)
    }

    pub(crate) fn at(&self, pos: Pos) -> u64 {
        self.values[pos.y as usize * self.size.width as usize + pos.x as usize].into()
    }
}
