//! The box round the centres of the nodes, cut into 4x4 zones. Designed routes depend on these
//! figures, so they never change.

use super::{Places, Spot};

const ACROSS: i64 = 4;
pub(crate) const ZONES: usize = (ACROSS * ACROSS) as usize;

/// The least and the greatest coordinates of any centre.
pub(crate) fn box_of_centres(places: &impl Places) -> (Spot, Spot) {
    let (mut low, mut high) = ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN));
    for (x, y) in places.nodes().map(|node| places.centre(node)) {
        (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
    }
    (low, high)
}

pub(crate) struct Zones {
    low: Spot,
    high: Spot,
    /// The nodes in each zone.
    counts: [u64; ZONES],
}

impl Zones {
    /// `places` has at least one node.
    pub fn new(places: &impl Places) -> Self {
        let (low, high) = box_of_centres(places);
        let mut zones = Self { low, high, counts: [0; ZONES] };
        for node in places.nodes() {
            zones.counts[zones.at(places.centre(node))] += 1;
        }
        zones
    }

    pub fn at(&self, (x, y): Spot) -> usize {
        let band = |at: i64, low: i64, high: i64| ((at - low) * ACROSS / (high - low).max(1)).min(ACROSS - 1);
        (band(y, self.low.1, self.high.1) * ACROSS + band(x, self.low.0, self.high.0)) as usize
    }

    /// The percentage of all nodes that lie in a zone with one of `spots`, rounded down.
    pub fn spread(&self, spots: impl Iterator<Item = Spot>) -> u64 {
        let mut entered = [0; ZONES];
        for zone in spots.map(|spot| self.at(spot)) {
            entered[zone] = self.counts[zone];
        }
        100 * entered.iter().sum::<u64>() / self.counts.iter().sum::<u64>()
    }

    /// Whether a spot lies within `percent` of the box's width or height from its edge.
    pub fn is_near_edge(&self, (x, y): Spot, percent: i64) -> bool {
        let is_near = |at: i64, low: i64, high: i64| 100 * (at - low).min(high - at) <= percent * (high - low);
        is_near(x, self.low.0, self.high.0) || is_near(y, self.low.1, self.high.1)
    }
}
