//! Fitting evenly spaced lines to the places along one axis where a picture has walls or edges.

use super::tolerances::{ALIKE, SAMPLES, SLIP, STRAY};
use crate::base::{error::Result, memory};

/// A peak is on a line within so many pixels, however fine the spacing, since lines are drawn on whole ones.
const LEAST_REACH: f64 = 0.8;

/// A place where votes gather, and their number.
#[derive(Clone, Copy)]
pub(super) struct Peak {
    pub at: f64,
    pub weight: f64,
}

/// The runs of `votes` that stand out, where vote `i` is for the place `i * step`.
pub(super) fn peaks(votes: &[u32], step: f64, least: u32) -> Result<Vec<Peak>> {
    let (mut peaks, mut at) = (Vec::new(), 0);
    for run in votes.chunk_by(|&a, &b| (a >= least) == (b >= least)) {
        if run[0] >= least {
            let weight = run.iter().map(|&votes| f64::from(votes)).sum::<f64>();
            let moment = run.iter().zip(at..).map(|(&votes, i)| f64::from(votes) * i as f64).sum::<f64>();
            memory::push(&mut peaks, Peak { at: moment / weight * step, weight })?;
        }
        at += run.len();
    }
    Ok(peaks)
}

/// `count` equal spaces from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruling {
    pub first: f64,
    pub last: f64,
    pub count: usize,
}

impl Ruling {
    /// The ruling with the fewest spaces, each at least `finest` wide, whose lines hold the peaks.
    pub fn fit(peaks: &[Peak], first: f64, last: f64, finest: f64) -> Option<Self> {
        let inner: Vec<_> =
            peaks.iter().filter(|peak| (first + finest / 2.0..last - finest / 2.0).contains(&peak.at)).collect();
        let allowed = STRAY * inner.iter().map(|peak| peak.weight).sum::<f64>();
        // No ruling is coarser than the usual gap between peaks, and none much finer is credible.
        let most = (((last - first) / finest) as usize).min(8 * inner.len() + 16);
        let least = (inner.len() / 4).max(1);
        // Trying every count against every peak would be quadratic in a very long picture.
        let tested: Vec<_> = inner.iter().step_by(inner.len() / SAMPLES + 1).collect();
        let allowed = allowed * tested.len() as f64 / inner.len().max(1) as f64;
        (least..=most).map(|count| Self { first, last, count }).find(|ruling| {
            let reach = (SLIP * ruling.pitch()).max(LEAST_REACH).min(ruling.pitch() / 4.0);
            let stray = tested.iter().filter(|peak| (ruling.line(ruling.nearest(peak.at)) - peak.at).abs() > reach);
            let mut sum = 0.0;
            stray.map(|peak| peak.weight).all(|weight| {
                sum += weight;
                sum <= allowed
            })
        })
    }

    pub fn pitch(self) -> f64 {
        (self.last - self.first) / self.count as f64
    }

    pub fn line(self, index: usize) -> f64 {
        self.first + self.pitch() * index as f64
    }

    fn nearest(self, at: f64) -> usize {
        (((at - self.first) / self.pitch()).round() as usize).min(self.count)
    }

    /// The space that holds `at`.
    pub fn space(self, at: f64) -> Option<usize> {
        (self.first..self.last).contains(&at).then(|| (((at - self.first) / self.pitch()) as usize).min(self.count - 1))
    }
}

/// Cells are square unless both axes show otherwise. An axis with few lines may have more that
/// no wall lies on, so its spaces are split until they match those of the other.
pub(super) fn squared(rulings: [Ruling; 2]) -> [Ruling; 2] {
    let splits = |ruling: Ruling, other: Ruling| {
        let parts = (ruling.pitch() / other.pitch()).round().max(1.0);
        let is_square = (ruling.pitch() / parts / other.pitch() - 1.0).abs() < ALIKE;
        if ruling.count <= 3 && is_square { parts as usize } else { 1 }
    };
    [0, 1].map(|axis| Ruling { count: rulings[axis].count * splits(rulings[axis], rulings[1 - axis]), ..rulings[axis] })
}
