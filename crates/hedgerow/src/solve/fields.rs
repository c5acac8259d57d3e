//! Distance fields, and single steps over them.

use super::{
    Search,
    cheapest::{Estimate, Outset},
    footing::{self, WalkFooting, cost_onto},
    routing::{blocked_nodes, standing_at},
    scratch::with_searchers,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    graph::each,
    grid::off_the_grid,
    model::{map::Map, side::Side, subject::Subject},
};

impl Search {
    /// How far each cell or tile is from the nearest of the `sources`: `x,y` is at `y * width + x`. That is the
    /// length of a shortest route, or with [`costs`](Self::costs) the cost of the cheapest. It is infinite where no
    /// route leads, and past the [`limit`](Self::limit). The rule of a puzzle plays no part.
    ///
    /// ```
    /// use hedgerow::{Map, Pos, Search};
    ///
    /// let map = Map::read("..#\n...")?;
    /// assert_eq!(Search::new().distances(&map, &[Pos::new(0, 0)])?, [0.0, 1.0, f64::INFINITY, 1.0, 2.0, 3.0]);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn distances<'a>(&self, subject: impl Into<Subject<'a>>, sources: &[Pos]) -> Result<Vec<f64>> {
        self.distances_with(subject, sources, &Control::new())
    }

    /// Like [`distances`](Self::distances), with progress and cancellation.
    pub fn distances_with<'a>(
        &self,
        subject: impl Into<Subject<'a>>,
        sources: &[Pos],
        control: &Control,
    ) -> Result<Vec<f64>> {
        self.field(subject.into(), &memory::collect(sources.iter().map(|&pos| (pos, 0.0)))?, control)
    }

    /// The same from `sources` that each begin at a value, which may be negative. A lower one draws from farther away.
    pub fn distances_from<'a>(&self, subject: impl Into<Subject<'a>>, sources: &[(Pos, f64)]) -> Result<Vec<f64>> {
        self.field(subject.into(), sources, &Control::new())
    }

    /// The same from every cell or tile that has a finite number among `values`, which are laid out as distances are. With
    /// the distances from a hunter times -1.2, the way downhill is to flee from it, and out of a corner too.
    pub fn distances_over<'a>(&self, subject: impl Into<Subject<'a>>, values: &[f64]) -> Result<Vec<f64>> {
        let subject = subject.into();
        self.field(subject, &self.sources_in(subject, values)?, &Control::new())
    }

    pub(crate) fn sources_in(&self, subject: Subject<'_>, values: &[f64]) -> Result<Vec<(Pos, f64)>> {
        let width = check_field(subject, values)?;
        let sources = values.iter().enumerate().map(|(index, &value)| (Pos::at(index % width, index / width), value));
        memory::collect(sources.filter(|&(pos, value)| value.is_finite() && self.can_stand(subject, pos)))
    }

    fn can_stand(&self, subject: Subject<'_>, pos: Pos) -> bool {
        footing::node_at(subject, pos).is_some_and(|node| match subject {
            Subject::Maze(_) => true,
            Subject::Map(map) => map.floor.get(node) || self.gait.opens_doors && map.doors.get(node),
        })
    }

    pub(crate) fn field(&self, subject: Subject<'_>, sources: &[(Pos, f64)], control: &Control) -> Result<Vec<f64>> {
        let (costs, span, width) =
            (self.checked_costs(subject)?, footing::span(subject), subject.size().width as usize);
        let source = |&(pos, value): &(Pos, f64)| match value.is_finite() {
            true => Ok((standing_at(subject, &self.gait, "source", pos)?, value)),
            false => Err(Error::usage(format!("the source {pos} has the value {value}; give a finite number"))),
        };
        let mut nodes = sources.iter().map(source).collect::<Result<Vec<_>>>()?;
        let mut distances = memory::filled(subject.size().area() as usize, f64::INFINITY)?;
        with_searchers(span, &blocked_nodes(subject, &self.gait, None, &[])?, |searchers, blocked| {
            let footing = WalkFooting::new(subject, &self.gait, costs, blocked, [None; 2]);
            // A wide walker has reached a source when it covers that.
            if let (footing::Underfoot::Tiles(tiles), size @ 2..) = (&footing.under, self.gait.size) {
                nodes = tiles.covering(sources, size)?;
            }
            let limit = self.limit.unwrap_or(f64::INFINITY);
            let outset = Outset { sources: &nodes, estimate: Estimate::default(), limit, is_for_a_route: false };
            searchers.cheapest.run(
                (&footing, span),
                &outset,
                &mut control.meter("Solving", span),
                &mut |_, pos, far| {
                    distances[pos.y as usize * width + pos.x as usize] = far;
                    false
                },
            )
        })?;
        Ok(distances)
    }

    /// The positions that one step from `pos` reaches, the straight ones first. There are none from inside a wall,
    /// and it is an error if `pos` is off the grid.
    pub fn neighbors<'a>(&self, subject: impl Into<Subject<'a>>, pos: Pos) -> Result<Vec<Pos>> {
        let subject = subject.into();
        let (costs, size) = (self.checked_costs(subject)?, subject.size());
        if pos.x >= size.width || pos.y >= size.height {
            return Err(Error::usage(off_the_grid("position", pos, size)));
        }
        let Some(node) = footing::node_at(subject, pos).filter(|_| self.can_stand(subject, pos)) else {
            return Ok(Vec::new());
        };
        with_searchers(footing::span(subject), &blocked_nodes(subject, &self.gait, Some(pos), &[])?, |_, blocked| {
            let footing = WalkFooting::new(subject, &self.gait, costs, blocked, [Some(node), None]);
            let exits = footing.sides_where::<8>(node, pos, |_, cost| cost.is_finite());
            Ok(each(exits).map(|side| footing.step(node, pos, side).1).collect())
        })
    }

    /// [`Map::random_floor`] where this search's walker has room, and is not blocked.
    pub fn random_floor(&self, map: &Map, seed: u64) -> Result<Option<Pos>> {
        self.gait.check(map.into())?;
        map.random_place(seed, &self.gait.blocked, self.gait.size)
    }

    /// [`Subject::step`] for this search's walker.
    pub fn step<'a>(&self, subject: impl Into<Subject<'a>>, pos: Pos, side: Side) -> Result<Option<Pos>> {
        let subject = subject.into();
        let beyond = if let Subject::Map(_) = subject { side.beyond_tile(pos) } else { subject.step(pos, side) };
        if footing::node_at(subject, pos).is_none() {
            return Ok(None);
        }
        Ok(self.neighbors(subject, pos)?.into_iter().find(|&to| Some(to) == beyond))
    }

    /// The step from `pos` that leads down a `field` of distances, back along the way by which that came from its sources. `None` if no neighbour
    /// is lower, as on a source or when the way is blocked.
    ///
    /// ```
    /// use hedgerow::{Map, Pos, Search};
    ///
    /// let (map, search) = (Map::read(".#.\n...")?, Search::new());
    /// let from_player = search.distances(&map, &[Pos::new(0, 0)])?;
    /// assert_eq!(search.downhill(&map, &from_player, Pos::new(2, 0))?, Some(Pos::new(2, 1)));
    /// assert_eq!(search.uphill(&map, &from_player, Pos::new(2, 0))?, None);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn downhill<'a>(&self, subject: impl Into<Subject<'a>>, field: &[f64], pos: Pos) -> Result<Option<Pos>> {
        self.step_over(subject.into(), field, pos, true)
    }

    /// The step from `pos` to its highest neighbour in a `field` of distances. `None` if none is higher, as in a corner.
    pub fn uphill<'a>(&self, subject: impl Into<Subject<'a>>, field: &[f64], pos: Pos) -> Result<Option<Pos>> {
        self.step_over(subject.into(), field, pos, false)
    }

    fn step_over(&self, subject: Subject<'_>, field: &[f64], pos: Pos, is_down: bool) -> Result<Option<Pos>> {
        let width = check_field(subject, field)?;
        self.step_on_slope(subject, pos, is_down, &|pos| field[pos.y as usize * width + pos.x as usize])
    }

    /// `height` is asked about `pos` and its neighbours, if it has any.
    pub(crate) fn step_on_slope(
        &self,
        subject: Subject<'_>,
        pos: Pos,
        is_down: bool,
        height: &dyn Fn(Pos) -> f64,
    ) -> Result<Option<Pos>> {
        let sign = if is_down { 1.0 } else { -1.0 };
        // Where the field has no value, as on a tile that was blocked, any that has one is better.
        let is_better =
            |to: &Pos| height(*to).is_finite() && (!height(pos).is_finite() || sign * height(*to) < sign * height(pos));
        // The field came to `pos` from the neighbour for which this is least.
        let onto = self.checked_costs(subject)?.map_or(1.0, |costs| cost_onto(costs, pos, self.gait.size));
        let slant = if is_down && matches!(subject, Subject::Map(_)) && onto.is_finite() { onto } else { 0.0 };
        let rank = |to: &Pos| {
            let is_diagonal = to.x != pos.x && to.y != pos.y;
            sign * height(*to) + if is_diagonal { slant * (std::f64::consts::SQRT_2 - 1.0) } else { 0.0 }
        };
        Ok(self.neighbors(subject, pos)?.into_iter().filter(is_better).min_by(|a, b| rank(a).total_cmp(&rank(b))))
    }
}

/// The width of a `field` that has a number for each position of `subject`.
fn check_field(subject: Subject<'_>, field: &[f64]) -> Result<usize> {
    let size = subject.size();
    if field.len() as u64 != size.area() {
        return Err(Error::usage(format!(
            "a field of {} numbers does not fit {size}; give one for each position",
            field.len()
        )));
    }
    Ok(size.width as usize)
}
