//! One maze or map, and the calls of a game's inner loop, which go to the library directly.

use hedgerow::{
    Control, Map, Maze, Piece, Pos, Subject,
    ops::{self, Caller, DistanceField, Settings, Solving, Viewpoint},
};
use pyo3::{
    intern,
    prelude::*,
    types::{PyByteArray, PyDict},
};

use crate::{
    values::{PROGRESS, arguments},
    work::{caller, raised, run, run_at_once},
};

#[pyclass(frozen, eq, module = "hedgerow._core")]
pub struct Figure(pub ops::Figure);

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        match (self.0.subject(), other.0.subject()) {
            (Subject::Maze(own), Subject::Maze(other)) => own == other,
            (Subject::Map(own), Subject::Map(other)) => own == other,
            _ => false,
        }
    }
}

type Pair = (u32, u32);
/// The fields of a route if there is one, and the notes.
type Found<'py> = (Option<Bound<'py, PyDict>>, Vec<String>);

fn pair(pos: Pos) -> Pair {
    (pos.x(), pos.y())
}

fn pairs(positions: &[Pos]) -> Vec<Pair> {
    positions.iter().copied().map(pair).collect()
}

/// A position that may be off the grid on any side.
fn anywhere(pos: [i64; 2]) -> Pos {
    pos.map(|number| u32::try_from(number).unwrap_or(u32::MAX)).into()
}

impl Figure {
    fn map(&self) -> PyResult<&Map> {
        self.0.map().map_err(raised)
    }

    fn maze(&self) -> PyResult<&Maze> {
        self.0.maze().map_err(raised)
    }
}

#[pymethods]
impl Figure {
    fn facts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.0.facts())?)
    }

    /// The watchers, the targets and the obstacles.
    fn pieces(&self) -> PyResult<[Vec<Pair>; 3]> {
        let map = self.map()?;
        let all = |kind| map.pieces().filter(|&(_, piece)| piece == kind).map(|(pos, _)| pair(pos)).collect();
        Ok([Piece::Watcher, Piece::Target, Piece::Obstacle].map(all))
    }

    fn cells(&self) -> PyResult<Vec<Pair>> {
        Ok(self.maze()?.grid().cells().map(pair).collect())
    }

    fn doors(&self) -> PyResult<Vec<Pair>> {
        Ok(pairs(&self.maze()?.doors()))
    }

    fn crossings(&self) -> PyResult<Vec<Pair>> {
        Ok(pairs(&self.maze()?.crossings()))
    }

    fn passages(&self, cell: [i64; 2]) -> PyResult<Vec<Pair>> {
        Ok(pairs(&self.maze()?.passages(anywhere(cell))))
    }

    /// A byte for each position, row by row. Where there is no cell, all its bits are set.
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let maze = self.maze()?;
        PyByteArray::new_with(py, self.0.area(), |walls| {
            self.0.positions().zip(walls).for_each(|(pos, bits)| *bits = maze.walls(pos).unwrap_or(u8::MAX));
            Ok(())
        })
    }

    fn terrain(&self, pos: [i64; 2]) -> PyResult<&'static str> {
        Ok(self.map()?.terrain(anywhere(pos)).name())
    }

    /// The x, y, width and height of each.
    fn rooms(&self) -> PyResult<Vec<(u32, u32, u32, u32)>> {
        Ok(self.map()?.rooms().iter().map(|(at, size)| (at.x(), at.y(), size.width(), size.height())).collect())
    }

    fn doorways(&self) -> PyResult<Vec<Pair>> {
        Ok(pairs(self.map()?.doorways()))
    }

    /// `side` is a name, a number, or the position beyond it.
    fn step(&self, pos: [i64; 2], side: &Bound<'_, PyAny>) -> PyResult<Option<Pair>> {
        let (subject, pos) = (self.0.subject(), anywhere(pos));
        let step = match side.extract::<[i64; 2]>() {
            Ok(beyond) => ops::step_towards(subject, pos, beyond).map_err(raised)?,
            Err(_) => subject.step(pos, side.str()?.to_cow()?.parse().map_err(raised)?),
        };
        Ok(step.map(pair))
    }

    /// A route without the rest of the report. It is `None` for work that needs all that `call` does.
    fn route<'py>(&self, options: &Bound<'py, PyDict>) -> PyResult<Option<Found<'py>>> {
        /// Any search over no more positions takes less time than Python lets a thread run.
        const INSTANT: usize = 50_000;
        let is_watched =
            options.contains(intern!(options.py(), "unseen"))? || options.contains(intern!(options.py(), "timed"))?;
        if is_watched || !ops::reports_throughout("solve", Some(&self.0), &[]) {
            return Ok(None);
        }
        let work = |given, caller: &Caller<'_>| {
            let solved = Solving::parse(given, caller)?.run(&self.0.document, caller)?;
            solved.check_settled()?;
            Ok(solved.route().map(|route| (pairs(route.positions()), route.length(), solved.cost())))
        };
        let is_instant = self.0.area() <= INSTANT && !options.contains(intern!(options.py(), PROGRESS))?;
        let (py, given) = (options.py(), arguments(options)?);
        let (found, notes) = if is_instant { run_at_once(given, work) } else { run(options, given, work) }?;
        let Some((positions, length, cost)) = found else { return Ok(Some((None, notes))) };
        let fields = PyDict::new(py);
        fields.set_item(intern!(py, "positions"), positions)?;
        fields.set_item(intern!(py, "length"), length)?;
        cost.into_iter().try_for_each(|cost| fields.set_item(intern!(py, "cost"), cost))?;
        Ok(Some((Some(fields), notes)))
    }

    /// Floats of 64 bits, row by row.
    fn distances<'py>(&self, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyByteArray>> {
        let (distances, _) = run(options, arguments(options)?, |given, caller| {
            DistanceField::parse(given, caller)?.run(self.0.subject(), caller)
        })?;
        PyByteArray::new_with(options.py(), size_of_val(&*distances), |bytes| {
            bytes.as_chunks_mut().0.iter_mut().zip(distances).for_each(|(eight, far)| *eight = far.to_ne_bytes());
            Ok(())
        })
    }

    /// A byte for each tile, row by row.
    fn seen_from<'py>(&self, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyByteArray>> {
        let viewpoint = Viewpoint::parse(arguments(options)?, &caller(&Control::new(), &drop)).map_err(raised)?;
        PyByteArray::new_with(options.py(), self.0.area(), |seen| viewpoint.run(self.map()?, seen).map_err(raised))
    }
}
