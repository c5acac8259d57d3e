//! The native document, which keeps all of any maze or map. `docs/formats.md` lists its keys.
//! Keys that a reader does not know are passed over, so later releases can add some.

use std::{borrow::Cow, io::Write};

use serde::{Deserialize, Serialize};

use super::{
    stream::{Spread, Streamed, pairs, write_json},
    syntax::{JsonText, parse},
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        pos::{Pos, Size},
    },
    draw::Drawing,
    format::context::Context,
    graph::Cells,
    grid::{Grid, kinds::GridKind, on_cells},
    model::{
        draft::{Draft, Found, Sided},
        map::{Map, Piece, Terrain, gaze::Gaze},
        maze::Maze,
        subject::Subject,
    },
};

const VERSION: &str = "1";
const TERRAINS: [(Terrain, u8); 4] =
    [(Terrain::Floor, b'.'), (Terrain::Wall, b'#'), (Terrain::Reserved, b'~'), (Terrain::Water, b'W')];

/// The hex digits that the walls of one cell take.
fn digits_for(kind: GridKind) -> usize {
    kind.spec().most_sides.div_ceil(4).into()
}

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
    #[serde(flatten)]
    body: Body<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Streamed<'a, [u32; 2]>>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Head {
    Maze { grid: &'static str },
    Map { unit: &'static str, moves: u32 },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Maze {
        walls: Streamed<'a, String>,
    },
    Map {
        watchers: Streamed<'a, WatcherOut>,
        targets: Streamed<'a, [u32; 2]>,
        obstacles: Streamed<'a, [u32; 2]>,
        tiles: Streamed<'a, String>,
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
}

impl<'a> NativeOut<'a> {
    pub fn of(drawing: &'a Drawing<'a>) -> Self {
        let subject = drawing.subject;
        let (head, recipe, body) = match subject {
            Subject::Maze(maze) => {
                let walls = rows(drawing, |y| on_cells!(maze.grid, |cells| wall_digits(maze, cells, y)));
                (Head::Maze { grid: maze.grid.kind().name() }, maze.recipe(), Body::Maze { walls })
            }
            Subject::Map(map) => {
                (Head::Map { unit: map.unit.name(), moves: map.moves.count() }, None, map_body(drawing, map))
            }
        };
        let route = match drawing.route {
            Some(route) => Some(pairs(route.positions().iter().copied())),
            None => drawing.walk().next().map(|_| pairs(drawing.walk())),
        };
        let Size { width, height } = subject.size();
        let (start, goals) = (subject.start().map(Into::into), pairs(subject.goals().iter().copied()));
        Self { format: 1, head, width, height, start, goals, recipe, body, route }
    }
}

pub(crate) fn write(drawing: &Drawing<'_>, out: &mut dyn Write) -> Result<()> {
    write_json(&NativeOut::of(drawing), Spread::Lines(&["walls", "tiles"]), &drawing.control, out)
}

fn map_body<'a>(drawing: &'a Drawing<'a>, map: &'a Map) -> Body<'a> {
    let watcher = |pos: Pos| {
        let Gaze { facing, cone, range } = map.gaze(pos).unwrap_or_default();
        WatcherOut { at: pos.into(), facing, cone, range }
    };
    let built = drawing.plan.iter().flat_map(|plan| plan.obstacles()).copied();
    let letter =
        |node| TERRAINS.iter().find(|(terrain, _)| *terrain == map.terrain_at(node)).map_or(b'.', |entry| entry.1);
    Body::Map {
        watchers: Streamed::of(map.all(Piece::Watcher).map(watcher)),
        targets: pairs(map.all(Piece::Target)),
        obstacles: pairs(map.all(Piece::Obstacle).chain(built)),
        tiles: rows(drawing, move |y| map.frame.row(y as usize).map(letter).collect()),
    }
}

/// `row` gives the letters of each.
fn rows<'a>(drawing: &'a Drawing<'a>, row: impl Fn(u32) -> Vec<u8> + 'a) -> Streamed<'a, String> {
    let size = drawing.subject.size();
    let mut meter = drawing.control.meter("Writing", size.area() as usize);
    Streamed::polled((0..size.height).map(move |y| {
        meter.advance(size.width as usize)?;
        Ok(String::from_utf8(row(y)).expect("the letters are ASCII"))
    }))
}

fn wall_digits(maze: &Maze, cells: &impl Cells, y: u32) -> Vec<u8> {
    let kind = maze.grid.kind();
    let (length, digits) = (kind.row_length(maze.grid.width(), y) as u32, digits_for(kind));
    let mut row = Vec::with_capacity(length as usize * digits);
    for x in 0..length {
        let walls = cells.node(Pos::new(x, y)).map(|cell| maze.walls(cells, cell));
        let digit =
            |place: usize| walls.map_or(b'.', |walls| b"0123456789abcdef"[usize::from(walls >> (4 * place) & 15)]);
        row.extend((0..digits).rev().map(digit));
    }
    row
}

#[derive(Deserialize)]
struct JsonRow<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Watcher {
    at: [u32; 2],
    #[serde(flatten)]
    settings: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize)]
struct Native<'a> {
    kind: String,
    grid: Option<String>,
    unit: Option<String>,
    moves: Option<u32>,
    width: u32,
    height: u32,
    start: Option<[u32; 2]>,
    #[serde(default)]
    goals: Vec<[u32; 2]>,
    recipe: Option<String>,
    #[serde(default, borrow)]
    walls: Vec<JsonRow<'a>>,
    #[serde(default, borrow)]
    tiles: Vec<JsonRow<'a>>,
    #[serde(default)]
    watchers: Vec<Watcher>,
    #[serde(default)]
    targets: Vec<[u32; 2]>,
    #[serde(default)]
    obstacles: Vec<[u32; 2]>,
    #[serde(default)]
    route: Vec<[u32; 2]>,
}

pub(crate) fn is_native(json: &JsonText<'_>) -> bool {
    json.has("format") && json.has("kind")
}

pub(crate) fn read(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let (source, version) = (json.text, json.keys["format"].get());
    if version != VERSION {
        return Err(Error::input(format!(
            "this file has format {}, and this release reads format {VERSION}; upgrade Hedgerow",
            quoted(version)
        )));
    }
    let native: Native<'_> = parse(source)?;
    match native.kind.as_str() {
        "maze" => read_maze(native, context).map(Found::Maze),
        "map" => read_map(&native, context).map(Found::Map),
        other => Err(crate::base::names::unknown("kind of document", other, &["maze", "map"])),
    }
}

/// Checks the rows against the declared size, before anything is allocated for it.
fn check_rows(key: &str, rows: &[JsonRow<'_>], height: u32, length: impl Fn(usize) -> usize) -> Result<()> {
    if rows.len() != height as usize {
        return Err(Error::input(format!(
            "\"{key}\" has {} rows, and \"height\" is {height}; make them agree",
            rows.len()
        )));
    }
    match rows.iter().enumerate().find(|&(y, row)| row.0.len() != length(y)) {
        Some((y, _)) => {
            Err(Error::input(format!("row {y} of \"{key}\" is not as long as the grid is wide; make them agree")))
        }
        None => Ok(()),
    }
}

fn read_maze(native: Native<'_>, context: &mut Context<'_>) -> Result<Draft> {
    let Native { width, height, walls: rows, .. } = &native;
    let kind: GridKind = native.grid.as_deref().map_or(Ok(GridKind::default()), str::parse)?;
    let digits = digits_for(kind);
    check_rows("walls", rows, *height, |y| kind.row_length(*width, y as u32) as usize * digits)?;
    let whole = Grid::new(kind, kind.size_for(Size::new(*width, *height)))?;
    let code = |pos: Pos| &rows[pos.y as usize].0.as_bytes()[pos.x as usize * digits..][..digits];
    let is_masked = !kind.has_rings() && rows.iter().any(|row| row.0.contains('.'));
    let grid = if is_masked { whole.masked(whole.select(|pos| code(pos)[0] != b'.')?) } else { whole };
    if grid.cell_count() == 0 {
        return Err(Error::input("\"walls\" has no cells; give at least one"));
    }
    let mut draft = on_cells!(grid, |cells| read_walls(&grid, cells, code, digits, context))?;
    draft.start = native.start.map(Pos::from);
    draft.goals = native.goals.into_iter().map(Pos::from).collect();
    draft.recipe = native.recipe;
    Ok(draft)
}

fn read_walls<'a, G: Cells>(
    grid: &Grid,
    cells: &G,
    code: impl Fn(Pos) -> &'a [u8],
    digits: usize,
    context: &mut Context<'_>,
) -> Result<Draft> {
    let mut sided = Sided::new(cells)?;
    for cell in cells.nodes() {
        let pos = cells.pos(cell);
        let walls = code(pos).iter().try_fold(0, |walls, &digit| Some(walls << 4 | char::from(digit).to_digit(16)?));
        let walls = walls.filter(|walls| walls >> cells.degree(cell) == 0);
        sided.set(
            cells,
            cell,
            walls.ok_or_else(|| {
                Error::input(format!(
                    "cell {pos} in \"walls\" should be hex digits with a bit for each side; correct it"
                ))
            })? as u8,
        )?;
        context.meter.advance(digits)?;
    }
    Draft::from_walls(grid.clone(), cells, &sided.walls)
}

fn read_map(native: &Native<'_>, context: &mut Context<'_>) -> Result<Map> {
    check_rows("tiles", &native.tiles, native.height, |_| native.width as usize)?;
    let mut map = Map::solid(native.width.into(), native.height.into())?;
    for (y, row) in native.tiles.iter().enumerate() {
        for (pos, letter) in
            row.0.bytes().enumerate().filter(|&(_, letter)| letter != b'#').map(|(x, letter)| (Pos::at(x, y), letter))
        {
            let terrain = TERRAINS.iter().find(|entry| entry.1 == letter);
            map.set_terrain(
                pos,
                terrain
                    .ok_or_else(|| {
                        Error::input(format!("tile {pos} in \"tiles\" should be one of . # ~ W; correct it"))
                    })?
                    .0,
            )?;
        }
        context.meter.advance(row.0.len())?;
    }
    let watchers = native.watchers.iter().map(|watcher| (watcher.at, Piece::Watcher));
    let others = native
        .targets
        .iter()
        .map(|&at| (at, Piece::Target))
        .chain(native.obstacles.iter().map(|&at| (at, Piece::Obstacle)));
    for (pos, piece) in watchers.chain(others).map(|(at, piece)| (Pos::from(at), piece)) {
        if map.piece(pos).is_some() {
            return Err(Error::input(format!("two pieces stand on {pos}; keep one")));
        }
        map.set_piece(pos, Some(piece))?;
    }
    for Watcher { at, settings } in &native.watchers {
        let mut settings = settings.iter().filter(|(_, value)| !value.is_null());
        let gaze = settings
            .try_fold(Gaze::new(), |gaze, (key, value)| gaze.with_setting(key, value.to_string().trim_matches('"')));
        let misread = |error: Error| error.into_input().after(format_args!("at the watcher on {}: ", Pos::from(*at)));
        map.set_watcher((*at).into(), gaze.map_err(misread)?)?;
    }
    for pos in native.route.iter().map(|&at| Pos::from(at)) {
        if let Ok(node) = map.end_at("tile", pos) {
            map.walk.put(&map.frame, node, true)?;
        }
    }
    if let Some(start) = native.start {
        map.set_start(start.into())?;
    }
    map.set_goals(&native.goals.iter().map(|&goal| goal.into()).collect::<Vec<_>>())?;
    map.moves = native.moves.map_or(Ok(map.moves), |moves| moves.to_string().parse())?;
    map.unit = native.unit.as_deref().filter(|&unit| unit != "cells").map_or(Ok(map.unit), str::parse)?;
    Ok(map)
}
