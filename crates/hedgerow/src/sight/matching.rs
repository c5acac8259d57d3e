//! Maximum matching in a bipartite graph, by push and relabel (Goldberg and Kennedy).
//!
//! Each column has a label: at most the number of matched pairs between it and an unmatched column.
//! An unmatched row takes its column with the lowest label, and the row that had it tries next.
//! Now and then a breadth-first search makes the labels exact. When no unmatched row has a way to
//! an unmatched column, the matching is maximum, and the labels give the set that König's theorem
//! needs.

use std::collections::VecDeque;

use crate::base::{control::Control, error::Result, memory};

pub(super) const NONE: u32 = u32::MAX;

/// For each row, the columns that it crosses.
pub(super) struct Incidence {
    /// Where each row's list begins in `columns`, and lastly where the last one ends.
    pub firsts: Vec<u32>,
    pub columns: Vec<u32>,
    pub column_count: usize,
}

impl Incidence {
    fn of(&self, row: usize) -> &[u32] {
        &self.columns[self.firsts[row] as usize..self.firsts[row + 1] as usize]
    }

    /// The same graph with rows and columns swapped.
    fn transposed(&self) -> Result<Self> {
        let mut firsts = memory::filled(self.column_count + 1, 0)?;
        self.columns.iter().for_each(|&column| firsts[column as usize] += 1);
        (1..firsts.len()).for_each(|i| firsts[i] += firsts[i - 1]);
        let mut rows = memory::filled(self.columns.len(), 0)?;
        for row in 0..self.firsts.len() - 1 {
            for &column in self.of(row) {
                firsts[column as usize] -= 1;
                rows[firsts[column as usize] as usize] = row as u32;
            }
        }
        Ok(Self { firsts, columns: rows, column_count: self.firsts.len() - 1 })
    }
}

pub(super) struct Matching {
    pub of_row: Vec<u32>,
    pub of_column: Vec<u32>,
    /// [`NONE`] for a column from which no unmatched one can be reached.
    labels: Vec<u32>,
}

impl Matching {
    pub fn maximum(graph: &Incidence, control: &Control) -> Result<Self> {
        let (rows, columns, transposed) = (graph.firsts.len() - 1, graph.column_count, graph.transposed()?);
        let (of_row, of_column) = (memory::filled(rows, NONE)?, memory::filled(columns, NONE)?);
        let mut matching = Self { of_row, of_column, labels: memory::filled(columns, 0)? };
        let mut waiting = VecDeque::from(memory::collect(0..rows as u32)?);
        while !waiting.is_empty() {
            for _ in 0..rows {
                let Some(row) = waiting.pop_front() else { break };
                waiting.extend(matching.push(graph, row));
            }
            matching.relabel(&transposed)?;
            control.report("Matching", (rows - waiting.len()) as u64, rows as u64)?;
        }
        Ok(matching)
    }

    /// Whether an alternating path leads to `column` from an unmatched column.
    pub fn is_reached(&self, column: usize) -> bool {
        self.labels[column] != NONE
    }

    /// Matches `row` if there is hope for it, and returns the row that this displaces.
    fn push(&mut self, graph: &Incidence, row: u32) -> Option<u32> {
        // A label and its column in one number.
        let keys = graph
            .of(row as usize)
            .iter()
            .map(|&column| u64::from(self.labels[column as usize]) << 32 | u64::from(column));
        let (lowest, second) =
            keys.fold((u64::MAX, u64::MAX), |(lowest, second), key| (lowest.min(key), second.min(lowest.max(key))));
        let column = ((lowest >> 32) as u32 != NONE).then_some(lowest as u32)?;
        self.labels[column as usize] = ((second >> 32) as u32).saturating_add(1);
        self.of_row[row as usize] = column;
        let displaced = std::mem::replace(&mut self.of_column[column as usize], row);
        *self.of_row.get_mut(displaced as usize)? = NONE;
        Some(displaced)
    }

    fn relabel(&mut self, transposed: &Incidence) -> Result<()> {
        let mut queue = memory::collect((0..self.labels.len()).filter(|&column| self.of_column[column] == NONE))?;
        self.labels.fill(NONE);
        queue.iter().for_each(|&column| self.labels[column] = 0);
        let mut done = 0;
        while let Some(&column) = queue.get(done) {
            done += 1;
            for next in transposed.of(column).iter().map(|&row| self.of_row[row as usize] as usize) {
                if self.labels.get(next) == Some(&NONE) {
                    self.labels[next] = self.labels[column] + 1;
                    memory::push(&mut queue, next)?;
                }
            }
        }
        Ok(())
    }
}
