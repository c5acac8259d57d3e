//! A hitting-set problem, and the best that is known about it.

/// The bound of a problem that has no answer.
pub(crate) const IMPOSSIBLE: u64 = u64::MAX;

/// If all of some tiles are built, then one of some others must be.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cut {
    pub all_of: Vec<u32>,
    pub one_of: Vec<u32>,
}

/// Tiles are numbered by their place in `costs`, and every list of them is sorted.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
    pub costs: Vec<u64>,
    pub lines: Vec<Vec<u32>>,
    pub cuts: Vec<Cut>,
}

impl Problem {
    pub fn cost(&self, tiles: &[u32]) -> u64 {
        tiles.iter().map(|&tile| self.costs[tile as usize]).sum()
    }

    /// The lines through each tile.
    pub fn crossings(&self) -> Vec<Vec<u32>> {
        let mut crossings = vec![Vec::new(); self.costs.len()];
        for (line, tiles) in (0..).zip(&self.lines) {
            tiles.iter().for_each(|&tile| crossings[tile as usize].push(line));
        }
        crossings
    }
}

/// The best that was found, and a cost that nothing can beat.
#[derive(Clone)]
pub(crate) struct Incumbent {
    pub built: Option<Vec<u32>>,
    pub bound: u64,
}

impl Incumbent {
    pub(crate) fn cost(&self, problem: &Problem) -> u64 {
        self.built.as_ref().map_or(IMPOSSIBLE, |built| problem.cost(built))
    }

    pub fn is_settled(&self, problem: &Problem) -> bool {
        self.bound >= self.cost(problem)
    }

    /// Keeps `built` if it is better.
    pub fn offer(&mut self, problem: &Problem, built: Option<Vec<u32>>) {
        if built.as_ref().is_some_and(|built| problem.cost(built) < self.cost(problem)) {
            self.built = built;
        }
    }
}
