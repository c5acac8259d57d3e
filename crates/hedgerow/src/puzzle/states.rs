//! The one search behind every puzzle: breadth first, over all the states that its rule can reach.
//!
//! Time and memory are linear in the places times the memories of the rule.

use super::playfield::Playfield;

/// A place, and what the rule remembers: a heading, the things held, or the labels met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub place: usize,
    pub memory: u32,
}

/// A rule as the function that gives the next states.
pub(crate) trait Movement {
    /// Where a move across a side leads, if it may be made.
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State>;

    /// One more than the highest memory.
    fn memories(&self) -> u32 {
        1
    }

    /// The memory at the start.
    fn first_memory(&self, _: &Playfield) -> u32 {
        0
    }

    /// Whether a goal counts with this memory.
    fn is_complete(&self, _memory: u32) -> bool {
        true
    }

    fn first(&self, field: &Playfield) -> State {
        State { place: field.start, memory: self.first_memory(field) }
    }

    fn is_solved(&self, field: &Playfield, state: State) -> bool {
        field.goals.contains(&state.place) && self.is_complete(state.memory)
    }
}

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Reached {
    place: u32,
    memory: u32,
    parent: u32,
    depth: u32,
    /// How many shortest ways lead here.
    ways: u32,
    /// The last of the moves that lead here.
    last_arrival: u32,
    is_solved: bool,
}

/// A move, in the list of those that lead to one state.
#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    earlier: u32,
}

/// It keeps its memory from one search to the next.
#[derive(Default)]
pub(crate) struct StateGraph {
    /// For each state that there could be, its place among the `reached`.
    numbers: Vec<u32>,
    reached: Vec<Reached>,
    arrivals: Vec<Arrival>,
}

impl StateGraph {
    /// Goes everywhere from `first`, but not on from a solved state.
    pub fn explore<M: Movement + ?Sized>(&mut self, field: &Playfield, movement: &M, first: State) {
        let (memories, mut done) = (movement.memories() as usize, 0);
        self.numbers.clear();
        self.numbers.resize(field.len() * memories, NONE);
        self.reached.clear();
        self.arrivals.clear();
        let new = |state: State, parent: u32, depth: u32| Reached {
            place: state.place as u32,
            memory: state.memory,
            parent,
            depth,
            ways: u32::from(depth == 0),
            last_arrival: NONE,
            is_solved: movement.is_solved(field, state),
        };
        self.numbers[first.place * memories + first.memory as usize] = 0;
        self.reached.push(new(first, NONE, 0));
        while let Some(&here) = self.reached.get(done) {
            let (state, from) = (State { place: here.place as usize, memory: here.memory }, done as u32);
            done += 1;
            for side in (0..field.sides).filter(|_| !here.is_solved) {
                let Some(next) = movement.after(field, state, side) else { continue };
                let number = &mut self.numbers[next.place * memories + next.memory as usize];
                if *number == NONE {
                    *number = self.reached.len() as u32;
                    self.reached.push(new(next, from, here.depth + 1));
                }
                let there = &mut self.reached[*number as usize];
                if there.depth == here.depth + 1 {
                    there.ways = there.ways.saturating_add(here.ways);
                }
                self.arrivals.push(Arrival { from, earlier: there.last_arrival });
                there.last_arrival = self.arrivals.len() as u32 - 1;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.reached.len()
    }

    /// The place of each state, the nearest first.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.reached.iter().map(|state| state.place as usize)
    }

    /// The states of the shortest way to the first that passes `test`. Of several, it takes the lowest side where they part.
    pub fn way_to(&self, test: impl Fn(usize, bool) -> bool) -> Option<Vec<State>> {
        let last = self.reached.iter().find(|state| test(state.place as usize, state.is_solved))?;
        let back = std::iter::successors(Some(last), |state| self.reached.get(state.parent as usize));
        let mut way: Vec<_> = back.map(|state| State { place: state.place as usize, memory: state.memory }).collect();
        way.reverse();
        Some(way)
    }

    pub fn solution(&self) -> Option<Vec<State>> {
        self.way_to(|_, is_solved| is_solved)
    }

    /// How many shortest solutions there are, up to `u32::MAX`.
    pub fn shortest_solutions(&self) -> u32 {
        let mut solved = self.reached.iter().filter(|state| state.is_solved).peekable();
        let depth = solved.peek().map(|first| first.depth);
        solved.take_while(|state| Some(state.depth) == depth).fold(0, |sum, state| sum.saturating_add(state.ways))
    }

    /// The states from which no solved one can be reached.
    pub fn traps(&self) -> usize {
        let mut is_safe: Vec<_> = self.reached.iter().map(|state| state.is_solved).collect();
        let mut waiting: Vec<_> = (0..self.len()).filter(|&number| is_safe[number]).collect();
        let mut traps = self.len() - waiting.len();
        while let Some(number) = waiting.pop() {
            let mut next = self.reached[number].last_arrival;
            while let Some(&Arrival { from, earlier }) = self.arrivals.get(next as usize) {
                if !std::mem::replace(&mut is_safe[from as usize], true) {
                    waiting.push(from as usize);
                    traps -= 1;
                }
                next = earlier;
            }
        }
        traps
    }
}

/// The states of a `solution` that have a wrong move, other than straight back.
pub(crate) fn forks_on<M: Movement + ?Sized>(field: &Playfield, movement: &M, solution: &[State]) -> u64 {
    let is_fork = |&i: &usize| {
        let moves = (0..field.sides).filter_map(|side| movement.after(field, solution[i], side));
        let known = [solution[i.saturating_sub(1)].place, solution[i + 1].place];
        moves.map(|next| next.place).any(|place| !known.contains(&place))
    };
    (0..solution.len() - 1).filter(is_fork).count() as u64
}
