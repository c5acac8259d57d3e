//! Maximum matching in a bipartite graph, by Hopcroft and Karp, without recursion.
//!
//! A phase layers the rows by breadth-first search from the unmatched ones, and then follows the
//! layers along as many disjoint augmenting paths as it can. It takes paths of every length, not
//! only the shortest, which leaves far fewer phases. The last search finds none, and what it
//! reached is the set that König's theorem needs.

use crate::{control::Control, error::Result, memory};

pub(super) const NONE: u32 = u32::MAX;

/// For each row, the columns that it crosses.
pub(super) struct Crossings {
    /// Where each row's list begins in `columns`, and lastly where the last one ends.
    pub firsts: Vec<u32>,
    pub columns: Vec<u32>,
    pub column_count: usize,
}

impl Crossings {
    fn of(&self, row: usize) -> &[u32] {
        &self.columns[self.firsts[row] as usize..self.firsts[row + 1] as usize]
    }
}

pub(super) struct Matching {
    pub of_row: Vec<u32>,
    pub of_column: Vec<u32>,
    /// For each row, the matched pairs on the shortest alternating path from an unmatched row.
    layer: Vec<u32>,
}

impl Matching {
    pub fn maximum(graph: &Crossings, control: &Control) -> Result<Self> {
        let rows = graph.firsts.len() - 1;
        let mut matching = Self {
            of_row: memory::filled(rows, NONE)?,
            of_column: memory::filled(graph.column_count, NONE)?,
            layer: memory::filled(rows, NONE)?,
        };
        let mut meter = control.meter("Matching", rows);
        let (mut next_to_try, mut scratch) = (memory::filled(rows, 0)?, memory::reserved(rows)?);
        while matching.lay_out(graph, &mut scratch) {
            next_to_try.copy_from_slice(&graph.firsts[..rows]);
            for row in 0..rows {
                if matching.of_row[row] == NONE && matching.augment(graph, row, &mut next_to_try, &mut scratch) {
                    meter.tick()?;
                }
            }
            meter.poll()?;
        }
        Ok(matching)
    }

    /// Whether an alternating path leads to `row` from an unmatched row.
    pub fn is_reached(&self, row: usize) -> bool {
        self.layer[row] != NONE
    }

    /// Sets the layers, and tells whether an unmatched column was reached.
    fn lay_out(&mut self, graph: &Crossings, queue: &mut Vec<u32>) -> bool {
        queue.clear();
        for (row, &column) in self.of_row.iter().enumerate() {
            self.layer[row] = if column == NONE { 0 } else { NONE };
            queue.extend((column == NONE).then_some(row as u32));
        }
        let (mut done, mut found) = (0, false);
        while let Some(&row) = queue.get(done) {
            done += 1;
            for &column in graph.of(row as usize) {
                let partner = self.of_column[column as usize];
                if partner == NONE {
                    found = true;
                } else if self.layer[partner as usize] == NONE {
                    self.layer[partner as usize] = self.layer[row as usize] + 1;
                    queue.push(partner);
                }
            }
        }
        found
    }

    /// Looks down the layers for an augmenting path from `root`, and flips it.
    fn augment(&mut self, graph: &Crossings, root: usize, next_to_try: &mut [u32], path: &mut Vec<u32>) -> bool {
        path.clear();
        path.push(root as u32);
        while let Some(row) = path.last().map(|&row| row as usize) {
            if next_to_try[row] == graph.firsts[row + 1] {
                path.pop();
                continue;
            }
            let partner = self.of_column[graph.columns[next_to_try[row] as usize] as usize];
            next_to_try[row] += 1;
            if partner == NONE {
                for &row in path.iter() {
                    let column = graph.columns[next_to_try[row as usize] as usize - 1];
                    (self.of_row[row as usize], self.of_column[column as usize]) = (column, row);
                    self.layer[row as usize] = NONE;
                }
                return true;
            }
            if self.layer[partner as usize] == self.layer[row] + 1 {
                path.push(partner);
            }
        }
        false
    }
}
