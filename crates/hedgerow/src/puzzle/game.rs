//! A puzzle ready to be played. Solving, checking, walking and rating all go through its one function for a move.

use super::{
    anneal::{Annealed, effort_of},
    arrows::Obeying,
    collect::Foraging,
    ice::Sliding,
    jump::Jumping,
    keys::Unlocking,
    no_left_turn::Driving,
    playfield::{FieldSide, Playfield},
    sequence::Counting,
    states::{Movement, State, StateGraph, forks_on},
    sums::Answering,
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits,
        pos::Pos,
    },
    graph::{Cells, Walk},
    grid::on_cells,
    model::{
        map::floor::Floor,
        rule::{PuzzleKind, Rule, keys_of},
        side::Side,
        subject::{Subject, missing_end},
    },
};

/// The effort of two steps among arrows, and of a fork. Those of a plain maze come to about the same.
const AMONG_ARROWS: u64 = 3;

/// `is_beside` tells the sides that have a cell beyond them, even behind a wall.
fn playfield(walk: &impl Walk, is_beside: impl Fn(usize, u8) -> bool) -> Playfield {
    let mut nodes: Vec<_> = walk.nodes().collect();
    nodes.sort_by_key(|&node| walk.pos(node));
    let positions: Vec<_> = nodes.iter().map(|&node| walk.pos(node)).collect();
    let border = |node: usize, side: u8| {
        let is_open = walk.exits(node) >> side & 1 != 0;
        let beyond =
            (is_open || is_beside(node, side)).then(|| positions.binary_search(&walk.pos(walk.next(node, side))))?;
        Some(FieldSide { beyond: beyond.ok()? as u32, back: walk.back(node, side), is_open })
    };
    let of_node = |&node: &usize| {
        std::array::from_fn(|side| (side < walk.degree(node).into()).then(|| border(node, side as u8))?)
    };
    let (borders, sides) = (nodes.iter().map(of_node).collect(), nodes.iter().map(|&node| walk.degree(node)).max());
    Playfield { positions, borders, sides: sides.unwrap_or(0), start: 0, goals: Vec::new() }
}

pub(crate) fn check_size(places: u64) -> Result<()> {
    let too_large = || {
        Error::limit(format!("a puzzle is limited to {} cells or tiles", grouped(limits::PUZZLE_CELLS)))
            .hint("size", "choose a smaller size")
    };
    if places > limits::PUZZLE_CELLS { Err(too_large()) } else { Ok(()) }
}

impl Playfield {
    pub(super) fn of(subject: Subject<'_>, start: Pos, goals: &[Pos]) -> Result<Self> {
        let mut field = match subject {
            Subject::Maze(maze) => {
                check_size(maze.grid.cell_count())?;
                on_cells!(maze.grid, |cells| playfield(&maze.walk(cells), |cell, side| cells.inner(cell) >> side & 1
                    != 0))
            }
            Subject::Map(map) => {
                check_size(map.size().area())?;
                playfield(&Floor::new(map, map.moves)?, |_, _| false)
            }
        };
        let place = |end: &str, pos: Pos| subject.end_at(end, pos).map(|_| field.place(pos).unwrap_or(0));
        (field.start, field.goals) =
            (place("start", start)?, goals.iter().map(|&goal| place("goal", goal)).collect::<Result<_>>()?);
        Ok(field)
    }
}

fn movement(rule: &Rule, field: &Playfield) -> Box<dyn Movement> {
    match rule {
        Rule::Sequence { labels, order } => Box::new(Counting::new(field, labels, order)),
        Rule::Sums { questions, labels } => Box::new(Answering::new(field, questions, labels)),
        Rule::Collect { items } => Box::new(Foraging::new(field, items)),
        Rule::Keys { locks } => Box::new(Unlocking::new(field, locks)),
        Rule::Arrows { one_way } => Box::new(Obeying::new(field, one_way)),
        Rule::NoLeftTurn => Box::new(Driving::default()),
        Rule::Ice => Box::new(Sliding::default()),
        Rule::Jump { numbers } => Box::new(Jumping {
            numbers: field.positions.iter().map(|pos| numbers[pos.y as usize][pos.x as usize]).collect(),
        }),
    }
}

impl Rule {
    /// Refuses a rule that does not suit `subject`, or whose search would be past the limits.
    pub(crate) fn check(&self, subject: Subject<'_>) -> Result<()> {
        let (kind, size) = (self.kind(), subject.size());
        let refusal = |why: String| Err(Error::input(format!("the puzzle {why}")));
        match subject {
            Subject::Maze(maze)
                if kind.is_on_squares() && (maze.grid.as_square().is_none() || maze.crossings.is_some()) =>
            {
                return refusal(format!("{kind} needs a square grid without bridges; change the grid or the kind"));
            }
            Subject::Map(_) if kind != PuzzleKind::Keys => {
                return refusal(format!("{kind} needs a maze; a map can have only keys"));
            }
            Subject::Maze(maze) => check_size(maze.grid.cell_count())?,
            Subject::Map(_) => check_size(size.area())?,
        }
        self.places()
            .into_iter()
            .try_for_each(|pos| subject.end_at("puzzle's place", pos).map(drop))
            .map_err(Error::into_input)?;
        let (count, most, things) = match self {
            Self::Sequence { order, .. } => (order.len(), limits::LABELS, "labels in its order"),
            Self::Collect { items } => (items.len(), limits::ITEMS, "items"),
            Self::Keys { locks } => {
                (keys_of(&locks[..locks.len().min(size.area() as usize)]).len(), limits::ITEMS, "keys")
            }
            Self::Arrows { one_way } => {
                return match one_way.iter().find(|&&[from, to]| subject.step(from, Side::Towards(to)).is_none()) {
                    Some([from, to]) => {
                        refusal(format!("has an arrow from {from} to {to}, where no passage is; remove it"))
                    }
                    None => Ok(()),
                };
            }
            Self::Jump { numbers }
                if numbers.len() != size.height as usize
                    || numbers.iter().any(|row| row.len() != size.width as usize) =>
            {
                return refusal(format!("needs a number for each cell; give {} rows of {}", size.height, size.width));
            }
            _ => return Ok(()),
        };
        if count as u64 > most {
            return Err(Error::limit(format!("the puzzle has {count} {things}, and the limit is {most}; remove some")));
        }
        Ok(())
    }
}

pub(crate) struct Game {
    pub field: Playfield,
    kind: PuzzleKind,
    movement: Box<dyn Movement>,
}

/// What a search of all states finds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Proof {
    /// The shortest, if there is any.
    pub solution: Option<Vec<Pos>>,
    pub shortest_solutions: u32,
    /// The states from which the goal is out of reach.
    pub traps: u64,
    /// The states of the solution that have a wrong move.
    pub forks: u64,
}

impl Game {
    /// `None` for a maze or a map with no rule.
    pub fn of(subject: Subject<'_>) -> Result<Option<Self>> {
        Self::between(subject, None, None)
    }

    /// The same with other ends, if they are given.
    pub fn between(subject: Subject<'_>, start: Option<Pos>, goal: Option<Pos>) -> Result<Option<Self>> {
        let Some(rule) = subject.rule() else { return Ok(None) };
        let start = start.or(subject.start()).ok_or_else(|| missing_end("start"))?;
        let field = Playfield::of(subject, start, if goal.is_some() { goal.as_slice() } else { subject.goals() })?;
        Ok(Some(Self { movement: movement(rule, &field), kind: rule.kind(), field }))
    }

    pub fn first(&self) -> State {
        self.movement.first(&self.field)
    }

    pub fn position(&self, state: State) -> Pos {
        self.field.positions[state.place]
    }

    pub fn is_solved(&self, state: State) -> bool {
        self.movement.is_solved(&self.field, state)
    }

    /// The move that begins with a step to the position `beside`.
    pub fn after(&self, state: State, beside: Pos) -> Option<State> {
        let (side, _) = self.field.ways(state.place).find(|&(_, next)| self.field.positions[next] == beside)?;
        self.movement.after(&self.field, state, side)
    }

    /// The move that ends on a position.
    pub fn onto(&self, state: State, pos: Pos) -> Option<State> {
        let mut moves = (0..self.field.sides).filter_map(|side| self.movement.after(&self.field, state, side));
        moves.find(|&next| self.position(next) == pos)
    }

    /// The states of a walk from the start, as far as the rule allows it.
    pub fn replay(&self, positions: &[Pos]) -> Vec<State> {
        let (mut later, first) = (positions.iter().skip(1), self.first());
        let first = Some(first).filter(|&first| positions.first() == Some(&self.position(first)));
        std::iter::successors(first, |&state| self.onto(state, *later.next()?)).collect()
    }

    pub fn explore(&self, first: State) -> StateGraph {
        let mut graph = StateGraph::default();
        graph.explore(&self.field, &*self.movement, first);
        graph
    }

    pub fn prove(&self) -> Proof {
        let graph = self.explore(self.first());
        let solution = graph.solution();
        Proof {
            shortest_solutions: graph.shortest_solutions(),
            traps: graph.traps() as u64,
            forks: solution.as_ref().map_or(0, |solution| forks_on(&self.field, &*self.movement, solution)),
            solution: solution.map(|solution| solution.into_iter().map(|state| self.position(state)).collect()),
        }
    }

    /// How long a person takes, given the steps and the effort of the way with no rule. Going back for something costs a
    /// step for a step. Where the rule changes each move, every fork calls for looking ahead.
    pub fn effort(&self, proof: &Proof, [plain_steps, plain_effort]: [u64; 2]) -> Option<u64> {
        let moves = proof.solution.as_ref()?.len() as u64 - 1;
        Some(match self.kind {
            PuzzleKind::Arrows => AMONG_ARROWS * (moves / 2 + proof.forks),
            PuzzleKind::NoLeftTurn => effort_of(Driving::WEIGHT, moves, proof.forks),
            PuzzleKind::Ice => effort_of(Sliding::WEIGHT, moves, proof.forks),
            PuzzleKind::Jump => effort_of(Jumping::WEIGHT, moves, proof.forks),
            _ => plain_effort + moves.saturating_sub(plain_steps),
        })
    }
}
