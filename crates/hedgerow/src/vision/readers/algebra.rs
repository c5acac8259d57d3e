//! The little linear algebra that fitting needs.

use crate::raster::subpixel::Point;

/// A point or a line of the projective plane.
pub(super) type Triple = [f64; 3];

pub(super) fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (0..N).map(|i| a[i] * b[i]).sum()
}

/// The line through two points, or the point on two lines.
pub(super) fn cross(a: Triple, b: Triple) -> Triple {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(super) fn lifted((x, y): Point) -> Triple {
    [x, y, 1.0]
}

/// A least-squares problem, as its normal equations.
#[derive(Clone)]
pub(in crate::vision) struct LeastSquares<const N: usize> {
    matrix: [[f64; N]; N],
    right: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    pub fn new() -> Self {
        Self { matrix: [[0.0; N]; N], right: [0.0; N] }
    }

    /// Asks that the unknowns, times `terms`, add up to `value`.
    pub fn add(&mut self, terms: [f64; N], value: f64) {
        for (i, row) in self.matrix.iter_mut().enumerate() {
            row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += terms[i] * term);
            self.right[i] += terms[i] * value;
        }
    }

    /// Holds an unknown towards zero, as `weight` equations would.
    pub fn restrain(&mut self, unknown: usize, weight: f64) {
        self.matrix[unknown][unknown] += weight;
    }

    /// By Gauss-Jordan elimination, which a positive definite matrix needs no pivoting for.
    pub fn solve(mut self) -> Option<[f64; N]> {
        for pivot in 0..N {
            let (row, right) = (self.matrix[pivot], self.right[pivot]);
            for other in (0..N).filter(|&other| other != pivot) {
                let share = self.matrix[other][pivot] / row[pivot];
                self.matrix[other].iter_mut().zip(row).for_each(|(own, term)| *own -= share * term);
                self.right[other] -= share * right;
            }
        }
        let unknowns: [f64; N] = std::array::from_fn(|i| self.right[i] / self.matrix[i][i]);
        unknowns.iter().all(|unknown| unknown.is_finite()).then_some(unknowns)
    }
}
