//! Judging a route that somebody else proposes.

mod answer;
mod convention;
pub(crate) mod reply;
pub(crate) mod tally;
pub(crate) mod verdict;

use std::f64::consts::SQRT_2;

use self::{
    answer::Proposal,
    verdict::{Convention, Fault, FaultKind, Verdict},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        pos::Pos,
    },
    model::{map::Moves, side::Side, subject::Subject},
    puzzle::game::Game,
    sight::{Shield, timed::timeline::Timeline},
    solve::Search,
};

/// Two lengths with diagonal steps in them are the same within this. Sums of 1 and √2 that differ do so by more.
const SAME_LENGTH: f64 = 1e-9;

/// Judges proposed routes. An answer is one of these:
///
/// - moves, as `UDLR`, `NESW`, arrows, or words such as `up`, `north-east` and `upstairs`, perhaps with counts;
/// - the positions from the start on, as pairs of numbers in any brackets;
/// - the maze as a grid with the route marked on it, or a mask of the route;
/// - words such as `infeasible` or `no route`, which say that there is none.
///
/// It may stand in a language model's whole reply: after its thinking, in tags, a box, a fence or JSON, or after "Final answer:".
///
/// ```
/// use hedgerow::{Check, Map};
///
/// let map = Map::read("A.#\n#.B")?;
/// assert!(Check::new().answer(&map, "right, down, right")?.shortest());
/// assert!(Check::new().answer(&map, "(0,0) (1,0) (0,0) (1,0) (1,1) (2,1)")?.reached());
/// assert_eq!(Check::new().answer(&map, "RRD")?.first_fault().unwrap().step(), 2);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Check {
    rows_first: bool,
    answer_key: Option<String>,
    timed: Option<Shield>,
    pub(crate) control: Control,
}

/// How far an answer got.
struct Attempt {
    at: Pos,
    /// The steps that could be taken, and how many of them were diagonal.
    taken: u64,
    diagonals: u64,
    fault: Option<Fault>,
}

impl Check {
    /// A check of answers whose positions are `x,y`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes positions as row and column. Those in maze-dataset's `<PATH_START>` always are.
    #[must_use]
    pub fn rows_first(mut self, rows_first: bool) -> Self {
        self.rows_first = rows_first;
        self
    }

    /// Names the key that holds the reply, where an answer is an object of JSON.
    #[must_use]
    pub fn answer_key(mut self, key: impl Into<String>) -> Self {
        self.answer_key = Some(key.into());
        self
    }

    /// Judges a player's moves in time, past watchers who see under these rules: see [`Shield::timed_route`]. A wait is the word
    /// `wait`, a full stop among letters, `W` among `UDLR`, or a position that comes again. Steps then count ticks.
    #[must_use]
    pub fn timed(mut self, rules: impl Into<Option<Shield>>) -> Self {
        self.timed = rules.into();
        self
    }

    /// Reports progress to `control`, which can also stop the work.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Judges `text` as a way through `subject`. A text that cannot be read fails, and is no error. An object of JSON
    /// that may have its reply under any of several keys is one.
    pub fn answer<'a>(&self, subject: impl Into<Subject<'a>>, text: &str) -> Result<Verdict> {
        let reply = reply::text_in(text, self.answer_key.as_deref())?;
        let (subject, has_waits) = (subject.into(), self.timed.is_some());
        let (course, best) = self.course(subject)?;
        let start = subject.start().expect("it was solved, so it has a start");
        let read = reply.map_err(String::from).and_then(|text| answer::read(text, subject, self.rows_first, has_waits));
        let tried = |proposal: &Proposal| Attempt::at(start).of(&course, proposal, best.is_some());
        let (steps, mut attempt) = match &read {
            Err(why) => (0, Attempt::at(start).failed(FaultKind::Unreadable, why.clone())),
            Ok(proposal) => (proposal.steps(), tried(proposal)),
        };
        // Another convention decides nothing, but a fault tells if it would have passed.
        let failed = read.ok().filter(|_| attempt.fault.is_some());
        let passes = |&other: &Convention| {
            let proposal = failed.as_ref().and_then(|proposal| convention::reread(proposal, other, subject));
            proposal.is_some_and(|proposal| tried(&proposal).fault.is_none())
        };
        let would_pass = Convention::ALL.iter().copied().find(passes);
        if let Some((fault, other)) = attempt.fault.as_mut().zip(would_pass) {
            fault.message += &format!(". It would pass {}", other.in_words());
        }
        let reached = attempt.fault.is_none() && best.is_some();
        let length = (attempt.taken - attempt.diagonals) as f64 + attempt.diagonals as f64 * SQRT_2;
        let shortest = reached && best.is_some_and(|(_, least)| length <= least + SAME_LENGTH);
        let fewest_steps = best.map(|(steps, _)| steps);
        Ok(Verdict { reached, shortest, steps, fewest_steps, first_fault: attempt.fault, would_pass, drawing: None })
    }

    /// What answers are tried on, with the steps and the length of the best if there is a route.
    fn course<'a>(&self, subject: Subject<'a>) -> Result<(Playground<'a>, Option<(u64, f64)>)> {
        let Some(rules) = &self.timed else {
            let best = Search::shortest().solve_with(subject, &self.control)?.into_route();
            return Ok((
                Playground::Still(subject, Game::of(subject)?),
                best.map(|best| (best.steps(), best.length())),
            ));
        };
        let Subject::Map(map) = subject else {
            return Err(Error::usage("moves in time need a map; convert the maze to one"));
        };
        let rules = rules.clone().control(&self.control);
        let best = rules.timed_route(map)?.ticks().map(|ticks| (ticks, ticks as f64));
        Ok((Playground::Timed(rules.timeline(map)?.0), best))
    }
}

/// What answers are tried on.
enum Playground<'a> {
    Still(Subject<'a>, Option<Game>),
    Timed(Timeline<'a>),
}

impl Attempt {
    fn at(start: Pos) -> Self {
        Self { at: start, taken: 0, diagonals: 0, fault: None }
    }

    fn failed(self, kind: FaultKind, message: String) -> Self {
        let step = self.taken + u64::from(matches!(kind, FaultKind::Blocked | FaultKind::Jump | FaultKind::Rule));
        Self { fault: Some(Fault { kind, step, at: self.at, message }), ..self }
    }

    fn of(self, course: &Playground<'_>, proposal: &Proposal, is_solvable: bool) -> Self {
        match *proposal {
            Proposal::NoRoute if is_solvable => self.failed(FaultKind::Solvable, "there is a route".into()),
            Proposal::NoRoute => self,
            Proposal::Stray(at) => Self::at(at)
                .failed(FaultKind::Stray, format!("the mark at {at} is off the line from the start to the goal")),
            Proposal::Moves(ref moves) => self.follow(course, moves.clone()),
            Proposal::Positions(ref pairs, rows_first) => {
                // No grid has a position this far out.
                let pos = |pair: &[i64; 2]| pair.map(|number| u32::try_from(number).unwrap_or(u32::MAX));
                let mut positions =
                    pairs.iter().map(pos).map(|[a, b]| if rows_first { Pos::new(b, a) } else { Pos::new(a, b) });
                match self.at {
                    start if positions.next() != Some(start) => {
                        self.failed(FaultKind::WrongStart, format!("the first position is not the start, {start}"))
                    }
                    _ => self.follow(course, positions.map(|pos| Some(Side::Towards(pos))).collect()),
                }
            }
        }
    }

    /// `None` is a wait.
    fn follow(self, course: &Playground<'_>, moves: Vec<Option<Side>>) -> Self {
        match course {
            Playground::Still(subject, game) => {
                self.walk(*subject, game.as_ref(), moves.into_iter().flatten().collect())
            }
            Playground::Timed(timeline) => self.sneak(timeline, moves),
        }
    }

    /// Makes a move in each tick, until a goal is reached.
    fn sneak(mut self, timeline: &Timeline<'_>, moves: Vec<Option<Side>>) -> Self {
        // A patrol leaves its own tile free.
        let mut free = timeline.map.clone();
        timeline.map.patrols.keys().for_each(|&pos| _ = free.set_piece(pos, None));
        let (subject, mut moves, mut from) = (Subject::Map(&free), moves.into_iter(), self.at);
        loop {
            if let Some(capture) = timeline.capture([from, self.at], self.taken) {
                return self.failed(FaultKind::Caught, capture);
            }
            let Some(side) = moves.next().filter(|_| subject.goals().binary_search(&self.at).is_err()) else {
                return self.walk(subject, None, Vec::new());
            };
            from = self.at;
            if let Some(side) = side.filter(|&side| side != Side::Towards(from)) {
                let Some(to) = subject.step(from, side) else { return self.walk(subject, None, vec![side]) };
                self.at = to;
            }
            self.taken += 1;
        }
    }

    /// Makes the moves of a puzzle. Positions may also list the cells that a slide or a jump passes.
    fn play(mut self, subject: Subject<'_>, game: &Game, sides: &[Side]) -> Self {
        let (mut state, mut left) = (game.first(), sides);
        while let [side, later @ ..] = left {
            let (from, step) = (self.at, self.taken + 1);
            let beside = subject.step(from, *side);
            let passing = beside.and_then(|beside| game.after(state, beside));
            let (next, passed) = match (side, passing) {
                (Side::Towards(to), _) if game.onto(state, *to).is_some() => (game.onto(state, *to), 0),
                (Side::Towards(to), Some(next)) => {
                    let (end, (dx, dy)) = (game.position(next), from.offset_to(*to));
                    let count = (end.x.abs_diff(to.x) + end.y.abs_diff(to.y)) as usize;
                    let on_the_way = (1..=count as i64).map(|i| Side::Towards(to.moved((i * dx, i * dy))));
                    (later.iter().copied().take(count).eq(on_the_way).then_some(next), count)
                }
                _ => (passing, 0),
            };
            let Some(next) = next else {
                let kind = subject.puzzle().expect("a game has a rule");
                if beside.is_none()
                    && !(kind.is_on_squares()
                        && matches!(side, Side::Towards(to) if to.x.max(to.y) < u32::MAX && !are_neighbours(subject, from, *to)))
                {
                    return self.walk(subject, None, vec![*side]);
                }
                return self
                    .failed(FaultKind::Rule, format!("step {step}, from {from} to {side}, breaks the rule of {kind}"));
            };
            (state, left, self.at, self.taken) = (next, &later[passed..], game.position(next), step);
        }
        match self.walk(subject, None, Vec::new()) {
            done if done.fault.is_some() || game.is_solved(state) => done,
            done => {
                done.failed(FaultKind::Unfinished, "the walk ends on the goal without all that is asked for".into())
            }
        }
    }

    fn walk(mut self, subject: Subject<'_>, game: Option<&Game>, sides: Vec<Side>) -> Self {
        if let Some(game) = game {
            return self.play(subject, game, &sides);
        }
        for side in sides {
            let (from, step) = (self.at, self.taken + 1);
            let Some(to) = subject.step(from, side) else {
                return match side {
                    Side::Towards(to) if to.x.max(to.y) == u32::MAX => {
                        self.failed(FaultKind::Blocked, format!("step {step}, from {from}, leaves the grid"))
                    }
                    Side::Towards(to) if !are_neighbours(subject, from, to) => self.failed(
                        FaultKind::Jump,
                        format!("step {step} goes from {from} to {to}, which is not next to it"),
                    ),
                    Side::Towards(to) => {
                        self.failed(FaultKind::Blocked, format!("step {step}, from {from} to {to}, is blocked"))
                    }
                    _ => self.failed(FaultKind::Blocked, format!("step {step}, {side} from {from}, is blocked")),
                };
            };
            self.diagonals += u64::from(matches!(subject, Subject::Map(_)) && from.x != to.x && from.y != to.y);
            (self.at, self.taken) = (to, step);
        }
        match self.at {
            end if subject.goals().binary_search(&end).is_ok() => self,
            end => self.failed(FaultKind::Unfinished, format!("the walk ends at {end}, which is no goal")),
        }
    }
}

/// Whether one step would join two positions if nothing were in the way. `from` is on the grid.
fn are_neighbours(subject: Subject<'_>, from: Pos, to: Pos) -> bool {
    match subject {
        Subject::Maze(maze) => maze.grid.are_neighbours(from, to),
        Subject::Map(map) => {
            let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            across.max(down) == 1 && (across.min(down) == 0 || map.moves == Moves::Eight)
        }
    }
}
