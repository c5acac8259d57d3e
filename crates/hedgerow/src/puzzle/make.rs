//! Turning a maze or a dungeon into a puzzle, which is proven before it is handed out.
//!
//! The order of the random draws in the makers is part of what a recipe promises.

use std::sync::Arc;

use super::{
    anneal::{Aim, Annealed, anneal},
    arrows, collect,
    game::Game,
    ice::Sliding,
    jump::Jumping,
    keys::{self, Sites},
    labels::Labels,
    no_left_turn::Driving,
    playfield::Playfield,
    questions::Sums,
    sequence, sums,
};
use crate::{
    base::{control::Control, error::Result, pos::Pos, rng::Rng},
    graph::Cells,
    grid::on_cells,
    model::{
        map::Map,
        maze::{Door, Maze},
        rule::{PuzzleKind, Rule},
        subject::Subject,
    },
};

/// The least effort that is aimed for at each level, and the most at the last. These are today's bands, and have to
/// stay as they are for recipes, whatever becomes of those.
const AIMS: [u64; 11] = [14, 35, 68, 125, 210, 335, 530, 840, 1350, 2150, 3000];
/// Below this level no puzzle has a state from which the goal is out of reach.
pub(crate) const FIRST_WITH_TRAPS: u32 = 5;

/// What is asked of a puzzle, besides its maze.
pub(crate) struct PuzzleBrief<'a> {
    pub kind: PuzzleKind,
    pub labels: Option<&'a Labels>,
    pub sums: Option<&'a Sums>,
    /// Of items, keys or questions.
    pub count: Option<usize>,
    /// For the kinds on squares, the level to aim for, and whether another will do.
    pub level: u32,
    pub is_level_fixed: bool,
    /// Whether the ends were left to be chosen, and whether this is one of the first tries.
    pub has_free_ends: bool,
    pub is_strict: bool,
}

/// The side of a square that suits a level of a kind on squares.
pub(crate) fn side_for(kind: PuzzleKind, level: u32) -> u32 {
    let sides = match kind {
        PuzzleKind::Jump => [4, 4, 5, 5, 6, 6, 7, 7, 8, 8],
        PuzzleKind::Ice => [5, 6, 7, 7, 8, 9, 10, 11, 12, 14],
        _ => [4, 5, 6, 7, 8, 9, 10, 12, 13, 15],
    };
    sides[level as usize - 1]
}

fn proven<T>(puzzle: T, subject: fn(&T) -> Subject<'_>) -> Result<Option<T>> {
    let kind = subject(&puzzle).rule().map(Rule::kind);
    let Some(proof) = Game::of(subject(&puzzle))?.map(|game| game.prove()) else { return Ok(None) };
    let is_sound = match kind {
        Some(kind) if kind.is_on_squares() => proof.shortest_solutions == 1,
        Some(PuzzleKind::Arrows) => proof.shortest_solutions == 1 && proof.traps == 0,
        _ => proof.solution.is_some() && proof.traps == 0,
    };
    Ok(is_sound.then_some(puzzle))
}

fn with_rule(mut maze: Maze, field: &Playfield, rule: Rule) -> Result<Option<Maze>> {
    on_cells!(maze.grid, |cells| {
        for (place, &pos) in field.positions.iter().enumerate() {
            let edge = |side: u8| cells.edge(maze.grid.cell_at(pos), side);
            field.neighbours(place).for_each(|(side, _)| maze.open.put(edge(side), field.next(place, side).is_some()));
        }
    });
    proven(Maze { start: field.positions[field.start], rule: Some(Arc::new(rule)), ..maze }, |maze| maze.into())
}

fn searched<A: Annealed>(
    design: A,
    field: Playfield,
    brief: &PuzzleBrief<'_>,
    rng: &mut Rng,
    control: &Control,
) -> Result<Option<(A, Playfield)>> {
    let level = brief.level as usize;
    let aim = Aim { efforts: AIMS[level - 1]..AIMS[level], least_with_traps: AIMS[FIRST_WITH_TRAPS as usize - 1] };
    let is_wanted = |effort: u64| {
        !brief.is_level_fixed || aim.efforts.contains(&effort) || level + 1 == AIMS.len() && effort > aim.efforts.start
    };
    Ok(anneal(design, field, &aim, rng, control)?
        .filter(|made| is_wanted(made.2))
        .map(|(design, field, _)| (design, field)))
}

/// Moves the ends of an open `field` to where a driver who cannot turn left can use them.
fn streets(maze: &mut Maze, field: &mut Playfield, brief: &PuzzleBrief<'_>) -> Driving {
    const SOUTH: u8 = 2;
    let is_inside = |place: &usize| field.neighbours(*place).count() == 4;
    let inner = (0..field.len()).rfind(is_inside).filter(|_| brief.level < FIRST_WITH_TRAPS && brief.has_free_ends);
    if let Some(start) = inner {
        (field.start, field.goals) = (start, vec![field.len() - 1]);
        maze.goals = vec![field.positions[field.len() - 1]];
        maze.doors.truncate(1);
        maze.doors.iter_mut().for_each(|door| *door = Door { cell: maze.grid.cell_at(maze.goals[0]), side: SOUTH });
    }
    // Who comes in needs room on the right, and who goes out has come from there. In a corner, the other side has it.
    let doors = [(field.start, 3), (field.goals[0], 1)].map(|(place, turn)| {
        let cell = maze.grid.cell_at(field.positions[place]);
        let door = maze.doors.iter_mut().find(|door| door.cell == cell)?;
        if field.next(place, (door.side + turn) % 4).is_none() {
            door.side = (door.side + turn) % 4;
        }
        Some(door.side)
    });
    Driving::on(field, doors, inner.is_some())
}

/// A puzzle in a perfect `maze`, or for a kind on squares in one with no inner walls. `None` if this try gives none.
pub(crate) fn of_maze(
    mut maze: Maze,
    brief: &PuzzleBrief<'_>,
    rng: &mut Rng,
    control: &Control,
) -> Result<Option<Maze>> {
    let mut field = Playfield::of((&maze).into(), maze.start, &maze.goals)?;
    let made = match brief.kind {
        _ if field.goals.contains(&field.start) => None,
        PuzzleKind::Sequence => sequence::make(&field, brief.labels, rng).zip(Some(field)),
        PuzzleKind::Sums => {
            let sums = brief.sums.cloned().unwrap_or_default();
            sums::make(&mut field, &sums, brief.count, brief.is_strict, rng)?.zip(Some(field))
        }
        PuzzleKind::Collect => collect::make(&field, brief.count, rng).zip(Some(field)),
        PuzzleKind::Keys => keys::make(&field, &Sites::of_maze(&field), brief.count, rng).zip(Some(field)),
        PuzzleKind::Arrows => arrows::make(&mut field, rng).zip(Some(field)),
        PuzzleKind::NoLeftTurn => searched(streets(&mut maze, &mut field, brief), field, brief, rng, control)?
            .map(|(_, field)| (Rule::NoLeftTurn, field)),
        PuzzleKind::Ice => {
            searched(Sliding::on(&mut field), field, brief, rng, control)?.map(|(_, field)| (Rule::Ice, field))
        }
        PuzzleKind::Jump => {
            searched(Jumping::at_random(&field, rng), field, brief, rng, control)?.map(|(jumping, field)| {
                let mut numbers = vec![vec![0; maze.grid.width() as usize]; maze.grid.height() as usize];
                field
                    .positions
                    .iter()
                    .zip(jumping.numbers)
                    .for_each(|(pos, number)| numbers[pos.y as usize][pos.x as usize] = number);
                (Rule::Jump { numbers }, field)
            })
        }
    };
    made.map_or(Ok(None), |(rule, field)| with_rule(maze, &field, rule))
}

/// Locks on the doorways of a dungeon that has no loops, with their keys in its rooms.
pub(crate) fn of_dungeon(map: &Map, count: Option<usize>, rng: &mut Rng) -> Result<Option<Map>> {
    let field = Playfield::of(map.into(), map.start.unwrap_or_default(), &map.goals)?;
    let middles =
        map.rooms.iter().map(|(corner, size)| Pos::new(corner.x + size.width / 2, corner.y + size.height / 2));
    // Where the route goes through every room, a key lies in a corner.
    let corners = map.rooms.iter().map(|room| room.0);
    let places = |all: Vec<Pos>| all.into_iter().filter_map(|pos| field.place(pos)).collect::<Vec<_>>();
    let sites = [middles.collect(), corners.collect()]
        .map(|keys| Sites::of_dungeon(places(map.doorways.clone()), places(keys)));
    let Some(rule) = sites.iter().find_map(|sites| keys::make(&field, sites, count, rng)) else { return Ok(None) };
    proven(Map { rule: Some(Arc::new(rule)), ..map.clone() }, |map| map.into())
}
