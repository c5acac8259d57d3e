//! Some passages go one way only.
//!
//! The maker opens short cuts in a perfect maze, and points each back to a branch that leaves the route earlier. So none
//! helps, the route stays the one shortest, and every place still leads to the goal. More arrows then hide which those are.

use super::{
    playfield::Playfield,
    states::{Movement, State},
    tree::RouteTree,
};
use crate::{
    base::{pos::Pos, rng::Rng},
    model::rule::Rule,
};

/// There is a short cut for so many cells, and an arrow on a passage that was there for so many.
const CELLS_FOR_A_SHORT_CUT: usize = 16;
const CELLS_FOR_AN_ARROW: usize = 9;
/// A short cut joins cells that were at least so many steps apart. A smaller loop has no wall inside it.
const LEAST_LOOP: usize = 5;
/// Short cuts that save much are opened first, up to so many.
const GREEDY: usize = 6;

pub(super) struct Obeying {
    /// The sides of each place that may not be left by.
    barred: Vec<u8>,
}

impl Obeying {
    pub fn new(field: &Playfield, one_way: &[[Pos; 2]]) -> Self {
        let mut barred = vec![0; field.len()];
        for (from, to) in one_way.iter().filter_map(|&[from, to]| field.place(from).zip(field.place(to))) {
            field.ways(to).filter(|&(_, next)| next == from).for_each(|(side, _)| barred[to] |= 1 << side);
        }
        Self { barred }
    }
}

impl Movement for Obeying {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        let place = field.next(state.place, side).filter(|_| self.barred[state.place] >> side & 1 == 0)?;
        Some(State { place, ..state })
    }
}

fn is_within(field: &Playfield, from: usize, to: usize, steps: usize, behind: usize) -> bool {
    from == to
        || steps > 0 && field.ways(from).any(|(_, next)| next != behind && is_within(field, next, to, steps - 1, from))
}

/// Opens short cuts until the route is half as long again as the way that takes them backwards, and there are enough.
fn open_short_cuts(field: &mut Playfield, tree: &RouteTree, rng: &mut Rng) -> Option<Vec<[usize; 2]>> {
    let backwards = |from: usize| {
        let is_back =
            move |&(_, to): &(u8, usize)| tree.forks[to] < tree.forks[from] && tree.forks[from] < tree.steps();
        field.neighbours(from).filter(is_back).map(move |(side, to)| (from, side, to))
    };
    let mut walls: Vec<_> = (0..field.len()).flat_map(backwards).collect();
    rng.shuffle(&mut walls);
    let (mut opened, mut is_used) = (Vec::new(), vec![false; field.len()]);
    let is_enough = |steps: u32| 2 * tree.steps() >= 3 * steps as usize;
    let may_open = |field: &Playfield, is_used: &[bool], &(from, _, to): &(usize, u8, usize)| {
        !is_used[from] && !is_used[to] && !is_within(field, from, to, LEAST_LOOP - 1, from)
    };
    let mut open = |field: &mut Playfield, is_used: &mut [bool], (from, side, to): (usize, u8, usize)| {
        field.set_open(from, side, true);
        (is_used[from], is_used[to]) = (true, true);
        opened.push([from, to]);
    };
    for _ in 0..GREEDY {
        let (from_start, to_goal) = (field.distances(field.start), field.distances(field.goals[0]));
        if is_enough(to_goal[field.start]) {
            break;
        }
        let free = walls.iter().filter(|wall| may_open(field, &is_used, wall));
        let best = *free.min_by_key(|&&(from, _, to)| from_start[to] + to_goal[from])?;
        open(field, &mut is_used, best);
    }
    let mut left = field.len() / CELLS_FOR_A_SHORT_CUT;
    for wall in walls {
        if left > 0 && may_open(field, &is_used, &wall) {
            open(field, &mut is_used, wall);
            left -= 1;
        }
    }
    is_enough(field.distances(field.start)[field.goals[0]]).then_some(opened)
}

pub(super) fn make(field: &mut Playfield, rng: &mut Rng) -> Option<Rule> {
    let tree = RouteTree::of(field);
    let mut arrows = open_short_cuts(field, &tree, rng)?;
    // Whether a short cut leads out of each place or what hangs from it, and whether one leads in.
    let (mut has_exit, mut has_entry) = (vec![false; field.len()], vec![false; field.len()]);
    arrows.iter().for_each(|&[from, to]| (has_exit[from], has_entry[to]) = (true, true));
    let mut is_used: Vec<_> = has_exit.iter().zip(&has_entry).map(|(exit, entry)| exit | entry).collect();
    for &place in tree.order[1..].iter().rev() {
        has_exit[tree.parents[place]] |= has_exit[place];
        has_entry[tree.parents[place]] |= has_entry[place];
    }
    let (mut places, wanted) = (tree.order[1..].to_vec(), arrows.len() + field.len() / CELLS_FOR_AN_ARROW + 1);
    rng.shuffle(&mut places);
    for place in places {
        let parent = tree.parents[place];
        let arrow = match place {
            _ if is_used[place] || is_used[parent] || arrows.len() >= wanted => continue,
            _ if tree.depths[place] == 0 || has_exit[place] => [parent, place],
            _ if has_entry[place] => [place, parent],
            _ => continue,
        };
        (is_used[place], is_used[parent]) = (true, true);
        arrows.push(arrow);
    }
    arrows.sort_unstable();
    Some(Rule::Arrows { one_way: arrows.iter().map(|arrow| arrow.map(|place| field.positions[place])).collect() })
}
