//! A covering problem with quotas, and the best that is known about it.

use crate::sight::cover::problem::Problem;

/// A line is *met* when enough of its tiles are built, and an item is *won* when all of its lines are met.
#[derive(Clone, Default)]
pub(crate) struct Quota {
    pub problem: Problem,
    /// For each line, the tiles that it needs, and its item.
    pub needs: Vec<u32>,
    pub owners: Vec<u32>,
    /// What each item is worth.
    pub worths: Vec<u64>,
    /// The tiles come in groups of so many, of which only one can be built. All of a group cost the same.
    pub group: usize,
    /// With a budget, the aim is to lose the least worth. Without, it is to win every item at the least cost.
    pub budget: Option<u64>,
}

impl Quota {
    /// The lines of each item.
    pub fn lines_of_items(&self) -> Vec<Vec<u32>> {
        let mut lines = vec![Vec::new(); self.worths.len()];
        (0..).zip(&self.owners).for_each(|(line, &item)| lines[item as usize].push(line));
        lines
    }

    /// Whether each item is won by `built`.
    pub fn won_by(&self, built: &[u32]) -> Vec<bool> {
        let (mut is_built, mut is_won) = (vec![false; self.problem.costs.len()], vec![true; self.worths.len()]);
        built.iter().for_each(|&tile| is_built[tile as usize] = true);
        for ((line, &need), &item) in self.problem.lines.iter().zip(&self.needs).zip(&self.owners) {
            is_won[item as usize] &= line.iter().filter(|&&tile| is_built[tile as usize]).count() >= need as usize;
        }
        is_won
    }

    /// What is to be made small: the worth that is lost, or the cost.
    #[cfg(feature = "milp")]
    pub fn value(&self, built: &[u32]) -> u64 {
        match self.budget {
            Some(_) => self.won_by(built).into_iter().zip(&self.worths).filter(|own| !own.0).map(|own| own.1).sum(),
            None => self.problem.cost(built),
        }
    }
}

/// The best plan so far with its value, and a value that nothing can beat.
pub(crate) struct QuotaState {
    pub built: Option<Vec<u32>>,
    pub value: u64,
    pub bound: u64,
}

impl QuotaState {
    pub fn is_settled(&self) -> bool {
        self.bound >= self.value
    }

    /// Keeps `built` if its `value` is better, and tells whether it is.
    pub fn offer(&mut self, built: &[u32], value: u64) -> bool {
        let is_better = value < self.value;
        if is_better {
            (self.built, self.value) = (Some(built.into()), value);
        }
        is_better
    }
}
