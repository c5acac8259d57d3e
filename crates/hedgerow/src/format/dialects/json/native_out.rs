//! Writing the native document.

use std::{collections::BTreeMap, io::Write};

use serde::Serialize;
use serde_json::{Map as Object, Value, value::RawValue};

use super::{
    native::{RoomKeys, TERRAINS, digits_for},
    outline::{FloorKeys, OutlineKeys},
    own_keys::{OF_A_DUNGEON, OwnKeys, STEP_COSTS},
    puzzle_keys::PuzzleKeys,
    stream::{LineBreaks, Streamed, pairs, write_json},
};
use crate::{
    base::{
        error::Result,
        pos::{Pos, Size},
    },
    draw::Diagram,
    graph::Cells,
    grid::on_cells,
    model::{
        map::{Map, Piece, gaze::Gaze},
        maze::Maze,
        subject::Subject,
    },
};

/// A drawing as the keys of the document.
#[derive(Serialize)]
pub(crate) struct NativeOut<'a> {
    format: u32,
    #[serde(flatten)]
    head: Head,
    width: u32,
    height: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<[u32; 2]>,
    goals: Streamed<'a, [u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipe: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleKeys>,
    #[serde(flatten)]
    body: Body<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Streamed<'a, [u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<BTreeMap<&'a str, Value>>,
    #[serde(flatten)]
    own: BTreeMap<&'a str, &'a RawValue>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Head {
    Maze {
        grid: &'static str,
        #[serde(flatten)]
        outline: OutlineKeys,
        #[serde(flatten)]
        floors: Option<FloorKeys>,
    },
    Map {
        unit: &'static str,
        moves: u32,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Maze {
        #[serde(skip_serializing_if = "Option::is_none")]
        crossings: Option<Streamed<'a, [u32; 2]>>,
        walls: Streamed<'a, String>,
    },
    Map {
        watchers: Streamed<'a, WatcherOut>,
        targets: Streamed<'a, [u32; 2]>,
        obstacles: Streamed<'a, [u32; 2]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rooms: Option<Streamed<'a, RoomKeys>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        doorways: Option<Streamed<'a, [u32; 2]>>,
        tiles: Streamed<'a, String>,
        /// Infinity is written as null.
        #[serde(skip_serializing_if = "Option::is_none")]
        step_costs: Option<Streamed<'a, &'a [f64]>>,
    },
}

#[derive(Serialize)]
struct WatcherOut {
    at: [u32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cone: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    patrol: Vec<[u32; 2]>,
    /// Its timing, and the user's own keys.
    #[serde(flatten)]
    others: Object<String, Value>,
}

impl<'a> NativeOut<'a> {
    /// `own` is what the user's file had besides.
    pub fn of(diagram: &'a Diagram<'a>, own: Option<&'a OwnKeys>) -> Self {
        let subject = diagram.subject;
        let (head, recipe, body) = match subject {
            Subject::Maze(maze) => {
                let walls = rows(diagram, |y| on_cells!(maze.grid, |cells| wall_digits(maze, cells, y)));
                let crossings = maze.crossings.as_ref().map(|_| pairs(maze.crossings().into_iter()));
                (
                    Head::Maze {
                        grid: maze.grid.kind().name(),
                        outline: OutlineKeys::of(&maze.grid),
                        floors: FloorKeys::of(maze),
                    },
                    maze.recipe(),
                    Body::Maze { crossings, walls },
                )
            }
            Subject::Map(map) => {
                let recipe = map.recipe().filter(|_| diagram.plan.is_none_or(|plan| plan.obstacles().is_empty()));
                (Head::Map { unit: map.unit.name(), moves: map.moves.count() }, recipe, map_body(diagram, map, own))
            }
        };
        let route = match diagram.route {
            Some(route) => Some(pairs(route.positions().iter().copied())),
            None => diagram.walk().next().map(|_| pairs(diagram.walk())),
        };
        let Size { width, height } = subject.size();
        let (start, goals) = (subject.start().map(Into::into), pairs(subject.goals().iter().copied()));
        let is_new = match subject {
            Subject::Maze(maze) => maze.crossings.is_some() || maze.grid.kind().is_smooth(),
            Subject::Map(map) => !map.patrols.is_empty() || map.has_fences_or_grass(),
        };
        let puzzle = PuzzleKeys::of(subject);
        let is_of_a_game =
            matches!(subject, Subject::Map(map) if map.costs.is_some() || map.doors.ones().next().is_some());
        let is_timed = matches!(subject, Subject::Map(map) if !map.timings.is_empty());
        let format = if subject.is_more_than_walls() || is_of_a_game || is_timed {
            3
        } else if is_new {
            2
        } else {
            1
        };
        let is_dungeon_as_read = !matches!(subject, Subject::Map(map) if !has_dungeon_as_read(map, own));
        let is_kept = |key: &str| match key {
            "recipe" => recipe.is_none(),
            "route" => route.is_none(),
            STEP_COSTS => !is_of_a_game,
            _ => is_dungeon_as_read || !OF_A_DUNGEON.contains(&key),
        };
        let own_rules = own.into_iter().flat_map(|own| &own.of_rules).map(|(key, value)| (&**key, value.clone()));
        let keys = own.into_iter().flat_map(|own| &own.keys).map(|(key, value)| (&**key, &**value));
        let own: BTreeMap<_, _> = keys.filter(|(key, _)| is_kept(key)).collect();
        let rules = diagram
            .rules()
            .filter(|_| !own.contains_key("rules"))
            .map(|rules| own_rules.chain(rules.named()).collect());
        Self { format, head, width, height, start, goals, recipe, puzzle, body, route, rules, own }
    }
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    write_document(&NativeOut::of(diagram, None), diagram, out)
}

pub(crate) fn write_with(diagram: &Diagram<'_>, own: &OwnKeys, out: &mut dyn Write) -> Result<()> {
    write_document(&NativeOut::of(diagram, Some(own)), diagram, out)
}

fn write_document(document: &NativeOut<'_>, diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    write_json(document, LineBreaks::Lines(&["walls", "tiles", STEP_COSTS]), &diagram.control, out)
}

fn has_dungeon_as_read(map: &Map, own: Option<&OwnKeys>) -> bool {
    own.is_some_and(|own| (&own.dungeon.0, &own.dungeon.1) == (&map.rooms, &map.doorways))
}

fn map_body<'a>(diagram: &'a Diagram<'a>, map: &'a Map, own: Option<&'a OwnKeys>) -> Body<'a> {
    let lists_dungeon = !has_dungeon_as_read(map, own);
    let watcher = move |pos: Pos| {
        let Gaze { facing, cone, range } = map.gaze(pos).unwrap_or_default();
        let mut others = own.and_then(|own| own.of_watchers.get(&pos)).cloned().unwrap_or_default();
        let plain = |number: f64| if number.fract() == 0.0 { Value::from(number as i64) } else { number.into() };
        others.extend(map.timing(pos).named().into_iter().map(|(key, value)| (key.into(), plain(value))));
        WatcherOut {
            at: pos.into(),
            facing,
            cone,
            range,
            patrol: map.patrol(pos).iter().map(|&pos| pos.into()).collect(),
            others,
        }
    };
    let built = diagram.plan.iter().flat_map(|plan| plan.obstacles()).copied();
    let letter =
        |node| TERRAINS.iter().find(|(terrain, _)| *terrain == map.terrain_at(node)).map_or(b'.', |entry| entry.1);
    let room = |&(at, Size { width, height }): &(Pos, Size)| RoomKeys { at: at.into(), width, height };
    Body::Map {
        rooms: (lists_dungeon && !map.rooms.is_empty()).then(|| Streamed::of(map.rooms.iter().map(room))),
        doorways: (lists_dungeon && !map.doorways.is_empty()).then(|| pairs(map.doorways.iter().copied())),
        watchers: Streamed::of(map.all(Piece::Watcher).map(watcher)),
        targets: pairs(map.all(Piece::Target)),
        obstacles: pairs(map.all(Piece::Obstacle).chain(built)),
        tiles: rows(diagram, move |y| map.frame.row(y as usize).map(letter).collect()),
        step_costs: map.costs().map(|costs| Streamed::of(costs.values.chunks(map.frame.width))),
    }
}

/// `row` gives the letters of each.
fn rows<'a>(diagram: &'a Diagram<'a>, row: impl Fn(u32) -> Vec<u8> + 'a) -> Streamed<'a, String> {
    let size = diagram.subject.size();
    let mut meter = diagram.control.meter("Writing", size.area() as usize);
    Streamed::polled((0..size.height).map(move |y| {
        meter.advance(size.width as usize)?;
        Ok(String::from_utf8(row(y)).expect("the letters are ASCII"))
    }))
}

fn wall_digits(maze: &Maze, cells: &impl Cells, y: u32) -> Vec<u8> {
    let kind = maze.grid.kind();
    let (length, digits) = (kind.row_length(maze.grid.width(), y % maze.grid.plan().height()) as u32, digits_for(kind));
    let mut row = Vec::with_capacity(length as usize * digits);
    for x in 0..length {
        let walls = cells
            .node(Pos::new(x, y))
            .map(|cell| maze.walled_sides(cells, cell) & !cells.stairs(cell).map_or(0, |side| 1 << side));
        let digit =
            |place: usize| walls.map_or(b'.', |walls| b"0123456789abcdef"[usize::from(walls >> (4 * place) & 15)]);
        row.extend((0..digits).rev().map(digit));
    }
    row
}
