//! The rules by which a player walks a maze or a map.

use kurbo::{Point, Vec2};

use super::Search;
use crate::{
    base::{error::Result, pos::Pos},
    graph::{Graph, Places, Walk, each},
    model::{
        side::Side,
        subject::{Subject, missing_end, on_walk},
    },
    puzzle::{game::Game, states::State},
};

/// A step may stray this far from the direction that was asked for: the cosine of about 66°.
const LEAST_COSINE: f64 = 0.4;
/// The directions of the arrow keys, and then the diagonals. Any within a degree of one counts as it.
const KEYS: [Vec2; 8] = [
    Vec2::new(0.0, -1.0),
    Vec2::new(1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(-1.0, -1.0),
];
const SAME_DIRECTION: f64 = 0.9998;
/// The most steps that [`Walker::go_to`] takes along a corridor, and the most that it takes however
/// many choices lie on the way.
const LONGEST_STRIDE: usize = 60;
const SHORT_STRIDE: usize = 4;

/// A player's way from the start. Walking back takes the steps off the trail. In a puzzle the player obeys the rule.
///
/// ```
/// use hedgerow::{Map, Pos, Walker};
///
/// let map = Map::read("A.#\n#.B")?;
/// let mut walker = Walker::new(&map, Vec::new())?;
/// assert!(!walker.step(&map, (0.0, 1.0))? && walker.step(&map, (1.0, 0.0))?);
/// assert_eq!(walker.go_to(&map, Pos::new(2, 1))?, 2);
/// assert!(walker.has_arrived(&map));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    /// Never empty.
    trail: Vec<Pos>,
}

impl Walker {
    /// A player at the end of `trail`, or at the start if that is empty.
    pub fn new<'a>(subject: impl Into<Subject<'a>>, trail: Vec<Pos>) -> Result<Self> {
        let subject = subject.into();
        let trail = if trail.is_empty() { vec![subject.start().ok_or_else(|| missing_end("start"))?] } else { trail };
        Ok(Self { trail: subject.route_through(trail)?.positions })
    }

    /// The positions from the start to the player. Only in a puzzle can one come twice.
    pub fn trail(&self) -> &[Pos] {
        &self.trail
    }

    /// Where the player is.
    pub fn position(&self) -> Pos {
        self.trail[self.trail.len() - 1]
    }

    /// Whether the player is on a goal, with all that a puzzle asks for.
    pub fn has_arrived<'a>(&self, subject: impl Into<Subject<'a>>) -> bool {
        let subject = subject.into();
        subject.goals().contains(&self.position())
            && self
                .in_game(subject)
                .is_ok_and(|own| own.is_none_or(|(game, states)| game.is_solved(states[states.len() - 1])))
    }

    /// Takes back the last step, and tells whether there was one. In a puzzle there may be no other way back.
    pub fn undo(&mut self) -> bool {
        self.trail.len() > 1 && self.trail.pop().is_some()
    }

    /// The puzzle, if there is one, and the states of the trail.
    fn in_game(&self, subject: Subject<'_>) -> Result<Option<(Game, Vec<State>)>> {
        let game = Game::between(subject, Some(self.trail[0]), None)?;
        Ok(game.map(|game| {
            let states = game.replay(&self.trail);
            (game, states)
        }))
    }

    /// Goes on from the `states` of the trail, and back to where one comes again.
    fn play(&mut self, game: &Game, mut states: Vec<State>, moves: &[State]) {
        for &state in moves {
            states.truncate(states.iter().position(|&earlier| earlier == state).unwrap_or(states.len()));
            states.push(state);
        }
        self.trail = states.into_iter().map(|state| game.position(state)).collect();
    }

    /// Takes the step that goes most nearly in a `direction` of the drawing, with y downwards, and
    /// tells whether there was one.
    ///
    /// Every way on has one of the eight directions of the compass to itself, and an arrow key's if there are at
    /// most four ways, even where two lie closer to the same one.
    pub fn step<'a>(&mut self, subject: impl Into<Subject<'a>>, direction: (f64, f64)) -> Result<bool> {
        let (subject, here, direction) = (subject.into(), self.position(), Vec2::from(direction));
        let point = |pos: Pos| match subject {
            Subject::Maze(maze) => maze.grid.middle(pos).0,
            Subject::Map(_) => Point::new(pos.x.into(), pos.y.into()),
        };
        let mut ways = ways_from(subject, here)?;
        ways.retain(|&pos| Some(pos) != subject.step(here, Side::Stairs));
        let heading = |&pos: &Pos| {
            let Subject::Maze(maze) = subject else { return point(pos) - point(here) };
            let seam = maze.link_between(here, pos).map(|(_, [door, _])| maze.grid.outside(door.cell, door.side, 0.0));
            seam.unwrap_or_else(|| point(pos)) - point(here)
        };
        let headings: Vec<_> = ways.iter().map(heading).collect();
        let key = KEYS.iter().position(|&key| cosine(key, direction) > SAME_DIRECTION);
        let nearest = || {
            let near = (0..ways.len()).filter(|&way| cosine(headings[way], direction) > LEAST_COSINE);
            near.max_by(|&a, &b| cosine(headings[a], direction).total_cmp(&cosine(headings[b], direction)))
        };
        let Some(best) = key.and_then(|key| shared_out(&headings)[key]).or_else(nearest).map(|way| ways[way]) else {
            return Ok(false);
        };
        let Some((game, states)) = self.in_game(subject)? else {
            self.move_to(best);
            return Ok(true);
        };
        let next = game.after(states[states.len() - 1], best);
        self.play(&game, states, next.as_slice());
        Ok(next.is_some())
    }

    /// Takes the stairs of the player's cell, up or down, and tells whether there were any.
    pub fn take_stairs<'a>(&mut self, subject: impl Into<Subject<'a>>) -> bool {
        subject.into().step(self.position(), Side::Stairs).map(|pos| self.move_to(pos)).is_some()
    }

    /// Follows the corridor to `target`, as for a touch, and tells how many steps that took. It stays
    /// where it is if the way is long, or would make more than one choice for the player.
    pub fn go_to<'a>(&mut self, subject: impl Into<Subject<'a>>, target: Pos) -> Result<usize> {
        let subject = subject.into();
        if let Some((game, states)) = self.in_game(subject)? {
            let way = game.explore(states[states.len() - 1]).way_to(|place, _| game.field.positions[place] == target);
            let onward = way.as_ref().map_or(&[][..], |way| &way[1..]);
            let passed = &onward[..onward.len().saturating_sub(1)];
            let is_plain =
                passed.iter().all(|state| game.field.ways(state.place).count() <= 2) && onward.len() < LONGEST_STRIDE;
            let onward = if is_plain { onward } else { &[] };
            self.play(&game, states, onward);
            return Ok(onward.len());
        }
        let Some(route) = Search::shortest().start(self.position()).goal(target).solve(subject)?.into_route() else {
            return Ok(0);
        };
        let onward = &route.positions[1..];
        if onward.len() >= LONGEST_STRIDE {
            return Ok(0);
        }
        let mut choices = 0;
        for &pos in onward.iter().filter(|&&pos| pos != target) {
            choices += usize::from(ways_from(subject, pos)?.len() > 2);
        }
        if choices > 1 && onward.len() >= SHORT_STRIDE {
            return Ok(0);
        }
        onward.iter().for_each(|&pos| self.move_to(pos));
        Ok(onward.len())
    }

    fn move_to(&mut self, pos: Pos) {
        if let Some(index) = self.trail.iter().position(|&other| other == pos) {
            self.trail.truncate(index);
        }
        self.trail.push(pos);
    }
}

fn cosine(a: Vec2, b: Vec2) -> f64 {
    // A direction comes from the caller, and may be too small or too large to square.
    a.dot(b) / a.x.hypot(a.y) / b.x.hypot(b.y)
}

/// The way that each of the [`KEYS`] has to itself. The arrows take as many as they can, in the matching that fits
/// best, and the diagonals take the rest.
fn shared_out(headings: &[Vec2]) -> Vec<Option<usize>> {
    let arrows = best_matching(&KEYS[..4], headings, &Vec::from_iter(0..headings.len())).1;
    let left: Vec<_> = (0..headings.len()).filter(|&way| !arrows.contains(&Some(way))).collect();
    [arrows, best_matching(&KEYS[4..], headings, &left).1].concat()
}

/// By trying every one: the score of the best matching of `keys` to `ways`, and the way of each key.
fn best_matching(keys: &[Vec2], headings: &[Vec2], ways: &[usize]) -> (f64, Vec<Option<usize>>) {
    /// A pair scores this besides its cosine, so that one more pair outweighs any fit.
    const FOR_A_PAIR: f64 = 10.0;
    let Some((&key, later)) = keys.split_first() else { return (0.0, Vec::new()) };
    let with = |way: Option<usize>| {
        let others: Vec<_> = ways.iter().copied().filter(|&other| Some(other) != way).collect();
        let (score, rest) = best_matching(later, headings, &others);
        (score + way.map_or(0.0, |way| FOR_A_PAIR + cosine(key, headings[way])), [vec![way], rest].concat())
    };
    let choices = ways.iter().copied().map(Some).chain((keys.len() > ways.len()).then_some(None));
    choices.map(with).max_by(|a, b| a.0.total_cmp(&b.0)).expect("a key has a way, or can do without")
}

fn ways_from(subject: Subject<'_>, pos: Pos) -> Result<Vec<Pos>> {
    let node = subject.end_at("player at", pos)?;
    Ok(on_walk!(subject, subject.moves(), |walk| each(walk.exits(node))
        .map(|side| walk.pos(walk.next(node, side)))
        .collect()))
}
