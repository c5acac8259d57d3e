//! Each fork of the route has a question, and each way on from it begins with an answer. A wrong one bars its way.
//!
//! A fork needs the next cell for its answer, so the maker keeps the route and hangs the wrong ways on it anew.

use std::cmp::Reverse;

use super::{
    playfield::Playfield,
    questions::Sums,
    states::{Movement, State},
    tree::RouteTree,
};
use crate::{
    base::{error::Result, order::Order, rng::Rng, union_find::DisjointSets},
    model::rule::{Label, Question, Rule},
};

/// All of a teacher's questions are asked in one maze, unless there are more than so many.
pub(crate) const MOST_ASKED: usize = 20;
/// Forks are so many steps apart where they can be, so that an answer lies beside one question alone.
const APART: usize = 3;

pub(super) struct Answering {
    is_barred: Vec<bool>,
}

impl Answering {
    pub fn new(field: &Playfield, questions: &[Question], labels: &[Label]) -> Self {
        let (mut answers, mut is_barred) = (vec![None; field.len()], vec![false; field.len()]);
        questions.iter().for_each(|own| field.place(own.at).into_iter().for_each(|at| answers[at] = Some(&own.answer)));
        for (place, label) in labels.iter().filter_map(|label| Some((field.place(label.at)?, label))) {
            is_barred[place] = !field.ways(place).any(|(_, next)| answers[next] == Some(&label.text));
        }
        Self { is_barred }
    }
}

impl Movement for Answering {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        Some(State { place: field.next(state.place, side).filter(|&next| !self.is_barred[next])?, ..state })
    }
}

/// A way off the route that there is or could be.
#[derive(Clone, Copy)]
struct Turning {
    /// Its place along the route.
    fork: usize,
    side: u8,
    onto: usize,
    /// How far the wrong way goes that is there, or 0.
    depth: usize,
}

fn turnings(field: &Playfield, tree: &RouteTree) -> Vec<Turning> {
    let from = |(fork, &place): (usize, &usize)| {
        field.neighbours(place).filter(|&(_, onto)| tree.depths[onto] > 0).map(move |(side, onto)| {
            let depth = if field.next(place, side).is_some() { tree.heights[onto] + 1 } else { 0 };
            Turning { fork, side, onto, depth }
        })
    };
    tree.route.iter().enumerate().flat_map(from).collect()
}

/// The turnings to keep, in order: one into each area that the route cuts off, and then more until `wanted` forks have one.
fn choose(field: &Playfield, tree: &RouteTree, wanted: Option<usize>) -> Result<Option<Vec<Turning>>> {
    let (mut all, mut areas) = (turnings(field, tree), DisjointSets::new(field.len())?);
    for place in (0..field.len()).filter(|&place| tree.depths[place] > 0) {
        field
            .neighbours(place)
            .filter(|&(_, next)| tree.depths[next] > 0)
            .for_each(|(_, next)| _ = areas.join(place, next));
    }
    all.sort_by_cached_key(|turning| (areas.root(turning.onto), Reverse(turning.depth)));
    let roots: Vec<_> = (0..field.len()).map(|place| areas.root(place)).collect();
    let mut by_area: Vec<_> = all.chunk_by(|one, other| roots[one.onto] == roots[other.onto]).collect();
    by_area.order_by_key(|area| area.len());

    let (mut kept, mut at_fork) = (Vec::<Turning>::new(), vec![0; tree.route.len()]);
    let crowding = |at_fork: &[u32], fork: usize| {
        let is_taken = |gap: usize| {
            [fork.wrapping_sub(gap), fork + gap].iter().any(|&at| at < tree.steps() && at_fork.get(at) > Some(&0))
        };
        (1..APART).find(|&gap| is_taken(gap)).map_or(0, |gap| APART - gap)
    };
    for area in by_area {
        let is_free = |own: &&Turning| {
            own.fork == tree.steps() || crowding(&at_fork, own.fork) < APART - 1 && at_fork[own.fork] < 2
        };
        let cost =
            |own: &&Turning| (own.fork == tree.steps(), own.fork == 0, crowding(&at_fork, own.fork), at_fork[own.fork]);
        let Some(&best) = area.iter().filter(is_free).min_by_key(cost) else { return Ok(None) };
        at_fork[best.fork] += 1;
        kept.push(best);
    }
    all.retain(|own| (1..tree.steps()).contains(&own.fork));
    all.order_by_key(|own| Reverse(own.depth));
    let mut forks = at_fork[..tree.steps()].iter().filter(|&&count| count > 0).count();
    for most_crowding in 0..if wanted.is_some() { APART - 1 } else { 1 } {
        for &turning in &all {
            let is_free = at_fork[turning.fork] == 0 && crowding(&at_fork, turning.fork) <= most_crowding;
            if is_free && wanted.is_none_or(|wanted| forks < wanted) && kept.iter().all(|own| own.onto != turning.onto)
            {
                (at_fork[turning.fork], forks) = (1, forks + 1);
                kept.push(turning);
            }
        }
    }
    kept.order_by_key(|own| own.fork);
    Ok(Some(kept))
}

/// Makes the maze perfect again with only these turnings, by Kruskal's method. Passages that were there come first.
fn rehang(field: &mut Playfield, tree: &RouteTree, kept: &[Turning], rng: &mut Rng) -> Result<()> {
    let mut parts = DisjointSets::new(field.len())?;
    for Turning { fork, side, .. } in turnings(field, tree) {
        field.set_open(tree.route[fork], side, false);
    }
    for turning in kept {
        field.set_open(tree.route[turning.fork], turning.side, true);
        parts.join(field.start, turning.onto);
    }
    let off_route = |place: usize| tree.depths[place] > 0;
    let onward = |place: usize| {
        field
            .neighbours(place)
            .filter(move |&(_, next)| next > place && off_route(next))
            .map(move |(side, next)| (place, side, next))
    };
    let mut sides: Vec<_> = (0..field.len()).filter(|&place| off_route(place)).flat_map(onward).collect();
    rng.shuffle(&mut sides);
    sides.order_by_key(|&(place, side, _)| field.next(place, side).is_none());
    for (place, side, next) in sides {
        field.set_open(place, side, parts.join(place, next));
    }
    Ok(())
}

/// `count` is the number of questions, if that was asked for. Unless it `is_strict`, a teacher's may come twice, and forks
/// may be close.
pub(super) fn make(
    field: &mut Playfield,
    sums: &Sums,
    count: Option<usize>,
    is_strict: bool,
    rng: &mut Rng,
) -> Result<Option<Rule>> {
    let (tree, wanted) = (RouteTree::of(field), count.or(sums.own_count().filter(|&own| own <= MOST_ASKED)));
    let Some(kept) = choose(field, &tree, wanted)? else { return Ok(None) };
    let mut forks: Vec<_> = kept.chunk_by(|one, other| one.fork == other.fork).collect();
    forks.retain(|turnings| turnings[0].fork < tree.steps());
    if forks.len() < wanted.unwrap_or(1)
        || wanted.is_some_and(|wanted| forks.len() > wanted) && (is_strict || count.is_some())
    {
        return Ok(None);
    }
    if is_strict && forks.windows(2).any(|pair| pair[1][0].fork - pair[0][0].fork < APART) {
        return Ok(None);
    }
    rehang(field, &tree, &kept, rng)?;
    let (mut questions, mut labels) = (Vec::new(), Vec::new());
    for (turnings, mut asked) in forks.iter().zip(sums.ask(forks.len(), rng)) {
        let [at, next] = [0, 1].map(|step| field.positions[tree.route[turnings[0].fork + step]]);
        let first = rng.index(asked.wrong.len());
        asked.wrong.rotate_left(first);
        let wrong = turnings.iter().zip(asked.wrong.iter().cycle());
        labels.extend(wrong.map(|(turning, text)| Label { at: field.positions[turning.onto], text: text.clone() }));
        labels.push(Label { at: next, text: asked.answer.clone() });
        questions.push(Question { at, text: asked.text, answer: asked.answer });
    }
    labels.order_by_key(|label| label.at);
    Ok(Some(Rule::Sums { questions, labels }))
}
