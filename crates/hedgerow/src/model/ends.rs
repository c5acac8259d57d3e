//! Settling the start and the goal of what was read, each by itself: the user's choice; else the
//! file's mark; else the format's convention; else a door; else the first or last open place.

use super::{
    draft::Draft,
    map::{Map, Moves, floor::Floor},
    maze::{Maze, in_reading_order},
};
use crate::{
    base::{
        error::{Error, Result},
        hint::Message,
        pos::Pos,
    },
    graph::Places,
    grid::on_cells,
};

/// Fills in the ends that are open. `doors` are in reading order, and `extremes` are the first and
/// the last open place.
fn settle(
    start: &mut Option<Pos>,
    goals: &mut Vec<Pos>,
    doors: &[Pos],
    extremes: [Pos; 2],
    place: &str,
    notes: &mut Vec<Message>,
) {
    let mut guess =
        |end: &'static str, door: Option<Pos>, [(near, word), (far, other_word)]: [(Pos, &str); 2], taken: &[Pos]| {
            let (pos, reason) = match door {
                Some(door) if doors.len() > 2 => (door, format!("the {word} of {} doors", doors.len())),
                Some(door) => (door, "a door".into()),
                None if taken.contains(&near) => (far, format!("the {other_word} open {place}")),
                None => (near, format!("the {word} open {place}")),
            };
            notes.push(Message::new(format!("the {end} is {pos}, {reason}")).see(end));
            pos
        };
    let (first, last) = ((extremes[0], "first"), (extremes[1], "last"));
    let start = *start.get_or_insert_with(|| {
        guess("start", doors.iter().copied().find(|door| goals.binary_search(door).is_err()), [first, last], goals)
    });
    if goals.is_empty() {
        goals.push(guess("goal", doors.iter().copied().rfind(|&door| door != start), [last, first], &[start]));
    }
}

/// `given` holds the user's start and goal.
pub(crate) fn settle_maze(
    draft: Draft,
    given: [Option<Pos>; 2],
    micromouse: bool,
    notes: &mut Vec<Message>,
) -> Result<Maze> {
    let Draft { grid, open, crossings, doors, start: marked_start, goals: marked_goals, recipe, hides_a_picture, rule } =
        draft;
    let mut start = given[0].or(marked_start);
    let mut goals = given[1].map_or_else(|| in_reading_order(&marked_goals), |goal| vec![goal]);
    let has_moved_ends = start != marked_start || goals != marked_goals;
    if micromouse {
        let (width, height) = (grid.width(), grid.height());
        start.get_or_insert(Pos::new(0, height - 1));
        if goals.is_empty() {
            goals = ((height - 1) / 2..=height / 2)
                .flat_map(|y| ((width - 1) / 2..=width / 2).map(move |x| Pos::new(x, y)))
                .collect();
        }
    }
    if start.is_none() || goals.is_empty() {
        let mut behind_doors: Vec<_> = doors.iter().map(|door| on_cells!(grid, |cells| cells.pos(door.cell))).collect();
        behind_doors.dedup();
        // A wide door has several cells behind it, of which the first stands for all.
        let is_beside = |pos: Pos| {
            [(pos.x.wrapping_sub(1), pos.y), (pos.x, pos.y.wrapping_sub(1))]
                .iter()
                .any(|&other| behind_doors.binary_search(&other.into()).is_ok())
        };
        let distinct: Vec<_> =
            behind_doors.iter().copied().filter(|&pos| behind_doors.len() <= 2 || !is_beside(pos)).collect();
        let extremes = [grid.cells().next(), grid.cells().last()].map(Option::unwrap_or_default);
        settle(&mut start, &mut goals, &distinct, extremes, "cell", notes);
    }
    let start = start.unwrap_or_default();
    grid.end_at("start", start)?;
    goals.iter().try_for_each(|&goal| grid.end_at("goal", goal).map(drop))?;
    let mut maze = Maze { grid, open, crossings, doors, start, goals, recipe, hides_a_picture, rule };
    if has_moved_ends {
        maze.mark_edited();
    }
    Ok(maze)
}

/// With `guess` off, a map without ends stays so.
pub(crate) fn settle_map(map: &mut Map, given: [Option<Pos>; 2], guess: bool, notes: &mut Vec<Message>) -> Result<()> {
    if let Some(start) = given[0] {
        map.set_start(start)?;
    }
    if let Some(goal) = given[1] {
        map.set_goals(&[goal])?;
    }
    if !guess || map.start.is_some() && !map.goals.is_empty() {
        return Ok(());
    }
    let floor = Floor::new(map, Moves::Four)?;
    let (Some(first), Some(last)) = (floor.nodes().next(), floor.nodes().last()) else {
        return Err(Error::input("the map has no open tile").hint("wall", "choose the wall symbol"));
    };
    let extremes = [floor.pos(first), floor.pos(last)];
    // No outer wall lacks both these corners, and matrices without one are walked from the first to the last.
    let has_open_corners = extremes == [Pos::new(0, 0), Pos::new(map.width() - 1, map.height() - 1)];
    let doors = if has_open_corners { Vec::new() } else { doors(map, &floor) };
    drop(floor);
    settle(&mut map.start, &mut map.goals, &doors, extremes, "tile", notes);
    Ok(())
}

/// A tile for each gap in the outer wall: the end that it holds, or else its middle. A border that
/// is half open is no wall, and has no doors.
pub(crate) fn doors(map: &Map, floor: &Floor<'_>) -> Vec<Pos> {
    let (right, bottom) = (map.width() - 1, map.height() - 1);
    if right < 2 || bottom < 2 {
        return Vec::new();
    }
    let clockwise = (0..right).map(|x| (x, 0)).chain((0..bottom).map(|y| (right, y)));
    let clockwise = clockwise.chain((1..=right).rev().map(|x| (x, bottom))).chain((1..=bottom).rev().map(|y| (0, y)));
    let mut ring: Vec<_> = clockwise.map(Pos::from).collect();
    let is_wall = |pos: &Pos| floor.node(*pos).is_none();
    if 2 * ring.iter().filter(|pos| is_wall(pos)).count() <= ring.len() {
        return Vec::new();
    }
    let first_wall = ring.iter().position(is_wall).unwrap_or(0);
    ring.rotate_left(first_wall);
    let leads_in = |pos: &Pos| floor.node(Pos::new(pos.x.clamp(1, right - 1), pos.y.clamp(1, bottom - 1))).is_some();
    let gaps = ring.split(is_wall).filter(|gap| gap.iter().any(leads_in)).map(in_reading_order);
    let doors: Vec<_> =
        gaps.map(|gap| gap.iter().copied().find(|&pos| map.is_end(pos)).unwrap_or(gap[(gap.len() - 1) / 2])).collect();
    in_reading_order(&doors)
}
