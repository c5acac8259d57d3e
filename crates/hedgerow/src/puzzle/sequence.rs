//! Labels have to be met in their order. The memory is how many have been, and walking back takes them off again.

use super::{
    labels::Labels,
    playfield::Playfield,
    states::{Movement, State},
    tree::RouteTree,
};
use crate::{
    base::{limits, rng::Rng},
    model::rule::{Label, Rule},
};

/// The rank of a label that is never due.
const WRONG: u32 = u32::MAX;

pub(super) struct Counting {
    /// For each place with a label, how many come before it.
    ranks: Vec<Option<u32>>,
    count: u32,
}

impl Counting {
    /// A label has the first rank at which a walk from the start can come to it when its text is due.
    pub fn new(field: &Playfield, labels: &[Label], order: &[String]) -> Self {
        let (mut texts, mut ranks) = (vec![None; field.len()], vec![None; field.len()]);
        for label in labels.iter().filter(|_| !order.is_empty()) {
            field
                .place(label.at)
                .into_iter()
                .for_each(|place| (texts[place], ranks[place]) = (Some(&label.text), Some(WRONG)));
        }
        let mut waiting = vec![field.start];
        for (rank, due) in (0..).zip(order) {
            let (mut is_seen, mut onward) = (vec![false; field.len()], Vec::new());
            while let Some(place) = waiting.pop() {
                let beside = field.ways(place).map(|(_, next)| next);
                match texts[place] {
                    _ if std::mem::replace(&mut is_seen[place], true) => {}
                    None => waiting.extend(beside),
                    Some(text) if text == due && ranks[place] == Some(WRONG) => {
                        ranks[place] = Some(rank);
                        onward.extend(beside);
                    }
                    Some(_) => {}
                }
            }
            waiting = onward;
        }
        Self { ranks, count: order.len() as u32 }
    }
}

impl Movement for Counting {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        let place = field.next(state.place, side)?;
        match self.ranks[place] {
            None => Some(State { place, ..state }),
            Some(rank) => (rank <= state.memory).then(|| State { place, memory: rank + 1 }),
        }
    }

    fn memories(&self) -> u32 {
        self.count + 1
    }

    fn first_memory(&self, field: &Playfield) -> u32 {
        u32::from(self.ranks[field.start] == Some(0))
    }

    fn is_complete(&self, memory: u32) -> bool {
        memory == self.count
    }
}

/// Counts on every second cell of the route, or on all of a very short one, up to a round number.
fn counting(room: usize) -> Labels {
    const LEAST: usize = 3;
    const ROUND: usize = 5;
    let count = room.div_ceil(2).max(room.min(ROUND)).clamp(LEAST, limits::LABELS as usize / 2);
    Labels::counting(if count > 2 * ROUND { count - count % ROUND } else { count })
}

/// Spreads the labels evenly over the route, and lets each wrong way go on in the same rhythm.
pub(super) fn make(field: &Playfield, given: Option<&Labels>, rng: &mut Rng) -> Option<Rule> {
    let tree = RouteTree::of(field);
    let room = tree.steps().saturating_sub(1);
    let series = given.cloned().unwrap_or_else(|| counting(room));
    let count = series.texts().len();
    if count > room {
        return None;
    }
    let on_route: Vec<_> = (0..count).map(|i| 1 + i * (room - 1) / (count - 1)).collect();
    let mut texts: Vec<Option<String>> = vec![None; field.len()];
    on_route.iter().zip(series.texts()).for_each(|(&at, text)| texts[tree.route[at]] = Some(text.clone()));

    let (spacing, mut last_met) = ((room / count).max(2), vec![None::<usize>; field.len()]);
    for place in tree.wrong_places() {
        let (fork, depth, parent) = (tree.forks[place], tree.depths[place], tree.parents[place]);
        let next = on_route.partition_point(|&at| at <= fork);
        let since = fork - on_route[..next].last().unwrap_or(&0);
        let is_bare_end = tree.heights[place] == 0 && last_met[parent].is_none();
        let is_stub = depth == 1 && tree.heights[place] == 0;
        last_met[place] = last_met[parent];
        if !is_stub && ((since + depth) % spacing == 0 || is_bare_end) {
            texts[place] = series.wrong(next, last_met[parent].and_then(|last| texts[last].as_deref()), rng);
            last_met[place] = Some(place);
        }
    }
    let labels = field.positions.iter().zip(texts).filter_map(|(&at, text)| Some(Label { at, text: text? }));
    Some(Rule::Sequence { labels: labels.collect(), order: series.texts().to_vec() })
}
