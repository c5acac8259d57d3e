//! Which of the doors and marks of a picture are its ends. Where that is not plain, none is.

use crate::{
    base::pos::Pos,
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
    pub fn is_drawn(&self) -> bool {
        !matches!(self.kind, SignKind::Centre | SignKind::Corner)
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

/// The signs for each end that is not `given`: at most one start, and any number of goals. A sign within `reach` of a
/// given end is that end.
pub(super) fn choose(signs: &[Sign], given: [Option<Point>; 2], reach: f64) -> [Vec<Sign>; 2] {
    let mut left: Vec<_> = signs.iter().copied().filter(Sign::is_drawn).collect();
    left.sort_by_key(|sign| (sign.pos.y, sign.pos.x));
    // Marks that stand close together are the letters of a word, unless they are goals.
    let (all, is_mute) = (left.clone(), |sign: &Sign| sign.kind != SignKind::Door && sign.role != Some(GOAL));
    let is_letter = |sign: &Sign| {
        all.iter()
            .any(|other| other.pos != sign.pos && is_mute(other) && distance(other.point, sign.point) < 2.0 * reach)
    };
    let (drawn, doors) = (left.len(), left.iter().filter(|sign| sign.kind == SignKind::Door).count());
    left.retain(|sign| !(is_mute(sign) && is_letter(sign)));
    for (end, point) in [START, GOAL].into_iter().filter_map(|end| Some((end, given[end]?))) {
        let gap = |&i: &usize| distance(left[i].point, point);
        match (0..left.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|i| gap(i) <= reach) {
            Some(nearest) => drop(left.remove(nearest)),
            None => left.retain(|sign| sign.role != Some(end)),
        }
    }
    let missing: Vec<_> = [START, GOAL].into_iter().filter(|&end| given[end].is_none()).collect();
    let among = |is_in: &dyn Fn(&Sign) -> bool| left.iter().copied().filter(is_in).collect::<Vec<_>>();
    let (is_door, is_colored) =
        (|sign: &Sign| sign.kind == SignKind::Door, |sign: &Sign| sign.kind == SignKind::ColoredMark);

    // From the surest to the least sure, each set that is just enough.
    let (mut ends, mut sets) = ([const { Vec::new() }; 2], vec![among(&|sign| is_door(sign) && sign.role.is_some())]);
    let said =
        [START, GOAL].map(|end| among(&|sign| sign.role == Some(end) && (doors < 2 || sign.kind != SignKind::InkMark)));
    let is_said = missing.iter().all(|&end| said[end].len() == 1 || end == GOAL && !said[end].is_empty());
    if sets[0].len() != missing.len() && is_said {
        missing.iter().for_each(|&end| ends[end].clone_from(&said[end]));
        return ends;
    }
    sets.extend([among(&|_| true), among(&is_colored), among(&|sign| sign.kind != SignKind::InkMark)]);
    sets.push(among(&|sign| is_door(sign) || is_colored(sign) && sign.role.is_some()));
    let missing = &missing;
    let implied = |kind| {
        signs
            .iter()
            .copied()
            .filter(move |sign| sign.kind == kind && sign.role.is_some_and(|end| missing.contains(&end)))
    };
    match (drawn, doors) {
        (0, _) => sets.push(implied(SignKind::Corner).collect()),
        (_, 1) => sets.push(among(&is_door).into_iter().chain(implied(SignKind::Centre)).collect()),
        _ => {}
    }
    if let Some(mut set) = sets.into_iter().find(|set| set.len() == missing.len()) {
        // One goes in by a door to a mark, and otherwise in reading order.
        set.sort_by_key(|sign| (sign.role.map_or(1, |end| 2 * end), sign.kind != SignKind::Door));
        missing.iter().zip(set).for_each(|(&end, sign)| ends[end].push(sign));
    }
    ends
}
