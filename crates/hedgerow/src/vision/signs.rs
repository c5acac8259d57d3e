//! Which of the doors and marks of a picture are its ends. Where that is not plain, none is.

use crate::{
    base::{order::Order, pos::Pos},
    raster::subpixel::{Point, distance},
};

pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SignKind {
    Door,
    ColoredMark,
    InkMark,
    /// The open centre of a maze, which is the goal when there is one way in.
    Centre,
    /// The first or the last place of a plain rectangle, as programs that draw no ends mean them.
    Corner,
}

/// Something that may be an end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sign {
    pub kind: SignKind,
    pub pos: Pos,
    /// In the pixels of the rendered picture.
    pub point: Point,
    /// The end that its colour, its shape or an arrow says it is.
    pub role: Option<usize>,
}

impl Sign {
    pub fn is_mark(&self) -> bool {
        matches!(self.kind, SignKind::ColoredMark | SignKind::InkMark)
    }

    pub fn is_drawn(&self) -> bool {
        self.is_mark() || self.kind == SignKind::Door
    }

    /// Why it is taken for an end, unless it says so itself.
    pub fn reason(&self, end: usize) -> Option<&'static str> {
        match self.kind {
            SignKind::Centre => Some("the open centre"),
            SignKind::Corner => Some("a corner, since no door or mark shows"),
            _ if self.role == Some(end) => None,
            SignKind::Door => Some("a door"),
            SignKind::ColoredMark | SignKind::InkMark => Some("a mark"),
        }
    }
}

/// The doors and marks in reading order, without the letters of words and those that the `given` ends stand for.
fn free_signs(signs: &[Sign], given: [Option<Point>; 2], reach: f64) -> Vec<Sign> {
    // Goals may stand side by side.
    let marks: Vec<_> = signs.iter().filter(|sign| sign.is_mark() && sign.role != Some(GOAL)).collect();
    let is_letter = |sign: &Sign| {
        let is_beside = |other: &&Sign| other.pos != sign.pos && distance(other.point, sign.point) < 2.0 * reach;
        sign.is_mark() && sign.role != Some(GOAL) && marks.iter().any(is_beside)
    };
    let mut free: Vec<_> = signs.iter().copied().filter(|sign| sign.is_drawn() && !is_letter(sign)).collect();
    free.order_by_key(|sign| (sign.pos.y, sign.pos.x));
    for (end, point) in [START, GOAL].into_iter().filter_map(|end| Some((end, given[end]?))) {
        // What says that it is the other end stays so, however near.
        let gap = |&i: &usize| distance(free[i].point, point);
        let mute = (0..free.len()).filter(|i| free[*i].role.is_none() && gap(i) <= reach);
        if let Some(nearest) = mute.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            free.remove(nearest);
        }
        free.retain(|sign| sign.role != Some(end));
    }
    free
}

/// The signs for each end that is not `given`: at most one start, and any number of goals. A sign within `reach` of a
/// given end is that end.
pub(super) fn choose(signs: &[Sign], given: [Option<Point>; 2], reach: f64) -> [Vec<Sign>; 2] {
    let (ends, free) = (plainest(signs, given, reach), free_signs(signs, given, reach));
    let is_lost_in_a_crowd = ends.iter().flatten().any(|end| end.is_mark() && is_one_of_many(end, &free));
    if is_lost_in_a_crowd { Default::default() } else { ends }
}

/// Whether a mark has so many like it that it may as well be a key, a coin or a flight of stairs.
fn is_one_of_many(mark: &Sign, signs: &[Sign]) -> bool {
    /// An arrow at a door is one end, so two marks are already more than the other needs.
    const MOST_BESIDE_AN_ARROW: usize = 2;
    const MOST: usize = 4;
    let alike = || signs.iter().filter(|other| other.kind == mark.kind);
    let has_arrow = signs.iter().any(|sign| sign.kind == SignKind::Door && sign.role.is_some());
    // A maze may have any number of goals.
    let is_plain = alike().filter(|other| other.role != Some(GOAL)).count() <= usize::from(!has_arrow);
    !is_plain && alike().count() > if has_arrow { MOST_BESIDE_AN_ARROW } else { MOST }
}

fn plainest(signs: &[Sign], given: [Option<Point>; 2], reach: f64) -> [Vec<Sign>; 2] {
    use SignKind::{Centre, ColoredMark, Corner, Door, InkMark};

    let (free, doors) = (free_signs(signs, given, reach), signs.iter().filter(|sign| sign.kind == Door).count());
    let missing: Vec<_> = [START, GOAL].into_iter().filter(|&end| given[end].is_none()).collect();
    let among = |is_in: &dyn Fn(&Sign) -> bool| free.iter().copied().filter(is_in).collect::<Vec<_>>();
    let implied = |kind| {
        let is_wanted = |sign: &Sign| sign.kind == kind && sign.role.is_some_and(|end| missing.contains(&end));
        signs.iter().copied().filter(is_wanted).collect::<Vec<_>>()
    };
    let mut ends = [const { Vec::new() }; 2];

    let with_arrows = among(&|sign| sign.kind == Door && sign.role.is_some());
    if with_arrows.len() != missing.len() {
        // Marks in a maze with just two doors may as well be decoration.
        let are_doors_enough = doors == 2 && among(&|sign| sign.kind == Door).len() == missing.len();
        if are_doors_enough && free.iter().any(|sign| sign.kind == ColoredMark) {
            return ends;
        }
        let said =
            [START, GOAL].map(|end| among(&|sign| sign.role == Some(end) && (doors < 2 || sign.kind != InkMark)));
        if missing.iter().all(|&end| said[end].len() == 1 || end == GOAL && !said[end].is_empty()) {
            missing.iter().for_each(|&end| ends[end].clone_from(&said[end]));
            return ends;
        }
    }
    // The first of these that is just enough, from the surest to the least sure.
    let sets = [
        with_arrows,
        free.clone(),
        among(&|sign| sign.kind == ColoredMark),
        among(&|sign| sign.kind != InkMark),
        among(&|sign| sign.kind == Door || sign.kind == ColoredMark && sign.role.is_some()),
        if doors == 1 { [among(&|sign| sign.kind == Door), implied(Centre)].concat() } else { Vec::new() },
        if signs.iter().any(Sign::is_drawn) { Vec::new() } else { implied(Corner) },
    ];
    if let Some(mut set) = sets.into_iter().find(|set| set.len() == missing.len()) {
        // One goes in by a door to a mark, and otherwise in reading order.
        set.order_by_key(|sign| (sign.role.map_or(1, |end| 2 * end), sign.kind != Door));
        let goes_against_an_arrow =
            missing.iter().zip(&set).any(|(&end, sign)| sign.kind == Door && sign.role.is_some_and(|role| role != end));
        // Two arrows may both point in, but no mark outweighs one.
        if !(goes_against_an_arrow && set.iter().any(Sign::is_mark)) {
            missing.iter().zip(set).for_each(|(&end, sign)| ends[end].push(sign));
        }
    }
    ends
}
