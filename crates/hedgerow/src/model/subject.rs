//! Either a maze or a map, for the work that takes both.

use super::{
    costs::Costs,
    map::{Map, Moves},
    maze::Maze,
    route::{Route, Unit},
    rule::{PuzzleKind, Rule},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        pos::{Pos, Size},
    },
    graph::{Graph, Walk, each},
};

/// A borrowed maze or map. Functions take `impl Into<Subject>`, so pass `&maze` or `&map`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// Cells with walls between them.
    Maze(&'a Maze),
    /// Tiles of floor and wall.
    Map(&'a Map),
}

impl<'a> From<&'a Maze> for Subject<'a> {
    fn from(maze: &'a Maze) -> Self {
        Self::Maze(maze)
    }
}

impl<'a> From<&'a Map> for Subject<'a> {
    fn from(map: &'a Map) -> Self {
        Self::Map(map)
    }
}

impl<'a> Subject<'a> {
    /// What its positions count.
    pub fn unit(self) -> Unit {
        match self {
            Self::Maze(_) => Unit::Cells,
            Self::Map(map) => map.unit,
        }
    }

    /// The number of columns and rows.
    pub fn size(self) -> Size {
        match self {
            Self::Maze(maze) => maze.grid.frame(),
            Self::Map(map) => map.size(),
        }
    }

    /// Where a route begins. Only a map can be without a start.
    pub fn start(self) -> Option<Pos> {
        match self {
            Self::Maze(maze) => Some(maze.start),
            Self::Map(map) => map.start,
        }
    }

    /// Where a route may end, in reading order.
    pub fn goals(self) -> &'a [Pos] {
        match self {
            Self::Maze(maze) => &maze.goals,
            Self::Map(map) => &map.goals,
        }
    }

    /// The kind of its rule, if it is a puzzle.
    pub fn puzzle(self) -> Option<PuzzleKind> {
        self.rule().map(Rule::kind)
    }

    /// Whether its walls alone, as a picture has them, would give a wrong route.
    pub(crate) fn is_more_than_walls(self) -> bool {
        self.rule().is_some() || matches!(self, Self::Maze(maze) if maze.grid.has_links())
    }

    #[inline]
    pub(crate) fn rule(self) -> Option<&'a Rule> {
        let rule = match self {
            Self::Maze(maze) => &maze.rule,
            Self::Map(map) => &map.rule,
        };
        rule.as_deref().filter(|_| cfg!(feature = "puzzles"))
    }

    /// The route through `positions`, whatever the rule.
    pub(crate) fn plain_route_through(self, positions: Vec<Pos>) -> Result<Route> {
        let nodes = positions.iter().map(|&pos| self.end_at("step to", pos)).collect::<Result<Vec<_>>>()?;
        let fault = on_walk!(self, self.moves(), |walk| {
            let mut visited = Bits::new(walk.span())?;
            let follows =
                |i: usize| each(walk.exits(nodes[i - 1])).any(|side| walk.next(nodes[i - 1], side) == nodes[i]);
            (0..nodes.len()).find(|&i| !visited.insert(nodes[i]) || i > 0 && !follows(i))
        });
        match fault {
            Some(i) => {
                Err(Error::usage(format!("no route goes on from {} to {}; correct it", positions[i - 1], positions[i])))
            }
            None if positions.is_empty() => Err(Error::usage("a route has at least its start; give a position")),
            None => Ok(Route { positions, unit: self.unit() }),
        }
    }

    pub(crate) fn moves(self) -> Moves {
        match self {
            Self::Maze(_) => Moves::Four,
            Self::Map(map) => map.moves,
        }
    }

    /// The node at `pos`, or an error that says why the `end` cannot be there.
    pub(crate) fn end_at(self, end: &str, pos: Pos) -> Result<usize> {
        match self {
            Self::Maze(maze) => maze.grid.end_at(end, pos),
            Self::Map(map) => map.end_at(end, pos),
        }
    }

    pub(crate) fn start_node(self) -> Result<usize> {
        self.end_at("start", self.start().ok_or_else(|| missing_end("start"))?)
    }
}

impl Costs {
    /// The cost of walking `route` over `subject`: that of each position but the first, times √2 after a diagonal step. It is
    /// infinite if one is forbidden.
    pub fn of_route<'a>(&self, subject: impl Into<Subject<'a>>, route: &Route) -> Result<f64> {
        let costs = self.fitting(subject.into())?;
        Ok(route.cost(|pos| costs.at(pos)))
    }

    /// The reading of these costs that has one for each position of `subject`.
    pub(crate) fn fitting(&self, subject: Subject<'_>) -> Result<&Self> {
        self.of_size(subject.size(), matches!(subject, Subject::Maze(_)))
    }
}

pub(crate) fn missing_end(end: &'static str) -> Error {
    Error::usage(format!("the map has no {end}")).hint(end, "give one")
}

/// Evaluates `$body` with `$walk` bound to the subject's [`Walk`](crate::graph::Walk).
macro_rules! on_walk {
    ($subject:expr, $moves:expr, |$walk:ident| $body:expr) => {
        match $subject {
            $crate::model::subject::Subject::Maze(maze) => $crate::grid::on_cells!(maze.grid, |cells| {
                let $walk = &maze.walk(cells);
                $body
            }),
            $crate::model::subject::Subject::Map(map) => {
                let $walk = &$crate::model::map::floor::Floor::new(map, $moves)?;
                $body
            }
        }
    };
}
pub(crate) use on_walk;
