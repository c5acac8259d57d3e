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

    /// The tiles on the lines, each counted as often as it is crossed.
    pub fn size(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// The same with only some tiles on the lines.
    pub fn restricted(&self, is_kept: impl Fn(u32) -> bool) -> Self {
        let lines = self.lines.iter().map(|line| line.iter().copied().filter(|&tile| is_kept(tile)).collect());
        Self { costs: self.costs.clone(), lines: lines.collect(), cuts: self.cuts.clone() }
    }

    /// The lines through each tile.
    pub fn crossings(&self) -> Vec<Vec<u32>> {
        let mut counts = vec![0; self.costs.len()];
        self.lines.iter().flatten().for_each(|&tile| counts[tile as usize] += 1);
        let mut crossings: Vec<_> = counts.into_iter().map(Vec::with_capacity).collect();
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
