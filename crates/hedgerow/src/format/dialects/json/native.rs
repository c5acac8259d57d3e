//! The native document, which keeps all of any maze or map. `docs/formats.md` lists its keys.
//! Keys that a reader does not know mean nothing to it, so later releases and users can add some.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    outline::{FloorKeys, OutlineKeys},
    own_keys::{self, OwnKeys, STEP_COSTS},
    puzzle_keys::PuzzleKeys,
    syntax::{JsonText, parse},
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        hint::Message,
        names,
        pos::{Pos, Size},
    },
    format::{context::Context, source::Source},
    graph::Cells,
    grid::{Grid, kinds::GridKind, on_cells},
    model::{
        costs::Costs,
        draft::{Draft, Found, Sided},
        ends::settle_maze,
        map::{Map, Piece, Terrain, gaze::Gaze},
        rule::{Rule, check_built_in},
        subject::Subject,
    },
    recipe::confirm,
};

/// A document has a later format only if a reader of the earlier ones would take it for something else.
const VERSIONS: [&str; 3] = ["1", "2", "3"];
pub(crate) const TERRAINS: [(Terrain, u8); 8] = [
    (Terrain::Floor, b'.'),
    (Terrain::Wall, b'#'),
    (Terrain::Reserved, b'~'),
    (Terrain::Water, b'W'),
    (Terrain::Fence, b'F'),
    (Terrain::Grass, b'G'),
    (Terrain::Door, b'D'),
    (Terrain::OpenDoor, b'd'),
];

/// The hex digits that the walls of one cell take.
pub(crate) fn digits_for(kind: GridKind) -> usize {
    kind.spec().most_sides.div_ceil(4).into()
}

#[derive(Deserialize)]
struct JsonRow<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Watcher {
    at: [u32; 2],
    patrol: Option<Vec<[u32; 2]>>,
    #[serde(flatten)]
    settings: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct RoomKeys {
    pub at: [u32; 2],
    pub width: u32,
    pub height: u32,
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
    frame: Option<[u32; 2]>,
    outline: Option<String>,
    recipe: Option<String>,
    #[serde(default)]
    crossings: Vec<[u32; 2]>,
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
    let version = json.keys["format"].get();
    if !VERSIONS.contains(&version) {
        let message = format!(
            "this file has format {}, and this release reads formats 1 to 3; upgrade Hedgerow",
            quoted(version)
        );
        return Err(json.locate(Error::input(message), "format", None));
    }
    if !own_keys::has_rule(json) && json.keys.get("puzzle").is_some_and(|own| own.get().contains("\"kind\"")) {
        context
            .notes
            .push(Message::new(format!("\"puzzle\" is a rule only in format 3, and this file has format {version}")));
    }
    let native: Native<'_> = parse(json.text)?;
    let keeps_all = context.options.keeps_all;
    let (found, own) = match native.kind.as_str() {
        "maze" => (Found::Maze(read_maze(native, json, context)?), OwnKeys::of(json, None, keeps_all)),
        "map" => {
            let map = read_map(&native, json, context)?;
            let mut own = OwnKeys::of(json, Some(&map), keeps_all);
            native.watchers.iter().for_each(|watcher| own.add_watcher(&map, watcher.at.into(), &watcher.settings));
            (Found::Map(map), own)
        }
        other => return Err(json.locate(names::unknown("kind of document", other, &["maze", "map"]), "kind", None)),
    };
    context.source = Some(Source::Native(Arc::new(own)));
    Ok(found)
}

/// The rule of a document whose maze or map is `subject`. In an earlier format, the key is the user's own.
fn read_rule(json: &JsonText<'_>, subject: Subject<'_>) -> Result<Arc<Rule>> {
    check_built_in()?;
    let keys = serde_json::from_str::<PuzzleKeys>(json.keys["puzzle"].get()).map_err(|error| {
        let cause = error.to_string();
        Error::input(format!("in \"puzzle\", {}; correct it", cause.split(" at line ").next().unwrap_or_default()))
    });
    let rule = keys.map(PuzzleKeys::into_rule).and_then(|rule| rule.check(subject).map(|()| Arc::new(rule)));
    rule.map_err(|error| json.locate(error, "puzzle", None))
}

/// Checks the rows against the declared size, before anything is allocated for it.
fn check_rows(
    json: &JsonText<'_>,
    key: &str,
    rows: &[JsonRow<'_>],
    height: u32,
    length: impl Fn(usize) -> usize,
) -> Result<()> {
    if rows.len() != height as usize {
        let message = format!("\"{key}\" has {} rows, and \"height\" is {height}; make them agree", rows.len());
        return Err(json.locate(Error::input(message), key, None));
    }
    if let Some(y) = (0..rows.len()).find(|&y| rows[y].0.len() != length(y)) {
        let message = format!("row {y} of \"{key}\" is not as long as the grid is wide; make them agree");
        return Err(json.locate(Error::input(message), key, Some(y)));
    }
    Ok(())
}

fn read_maze(native: Native<'_>, json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Draft> {
    let Native { width, height, walls: rows, .. } = &native;
    let kind: GridKind = native
        .grid
        .as_deref()
        .map_or(Ok(GridKind::default()), str::parse)
        .map_err(|error| json.locate(error, "grid", None))?;
    let digits = digits_for(kind);
    let (has_floors, has_stairs) = (own_keys::has_floors(json), own_keys::has_stairs(json));
    if has_floors != has_stairs && json.keys.get("floors").is_none_or(|floors| floors.get() != "1") {
        let error = Error::input("\"floors\" and \"stairs\" go together; give both, or neither");
        return Err(json.locate(error, if has_floors { "floors" } else { "stairs" }, None));
    } else if !has_floors && json.has("floors") && json.has("stairs") {
        context
            .notes
            .push(Message::new("\"floors\" and \"stairs\" count only in format 3, so this maze has one floor"));
    }
    let floors = has_floors.then(|| parse::<FloorKeys>(json.text)).transpose()?;
    let size = FloorKeys::plan_size(floors.as_ref(), Size::new(*width, *height))
        .map_err(|error| json.locate(error, "floors", None))?;
    check_rows(json, "walls", rows, *height, |y| kind.row_length(*width, y as u32 % size.height) as usize * digits)?;
    let code = |pos: Pos| &rows[pos.y as usize].0.as_bytes()[pos.x as usize * digits..][..digits];
    let (keys, has_cell) =
        (OutlineKeys { frame: native.frame, outline: native.outline.clone() }, |pos| code(pos)[0] != b'.');
    let is_masked = rows.iter().any(|row| row.0.contains('.'));
    let grid = keys
        .grid(kind, size, is_masked.then_some(&has_cell))
        .map_err(|error| json.locate(error, if kind.is_smooth() { "grid" } else { "width" }, None))?;
    if grid.cell_count() == 0 {
        return Err(json.locate(Error::input("\"walls\" has no cells; give at least one"), "walls", None));
    }
    let grid = FloorKeys::stacked(floors.as_ref(), grid).map_err(|error| json.locate(error, "stairs", None))?;
    if let Some(y) = (0..rows.len()).find(|&y| {
        let has_cells = |y: usize| rows[y].0.bytes().map(|digit| digit != b'.');
        !has_cells(y).eq(has_cells(y % size.height as usize))
    }) {
        let error =
            Error::input(format!("row {y} of \"walls\" has other cells than the lowest floor; make them agree"));
        return Err(json.locate(error, "walls", Some(y)));
    }
    let mut draft = on_cells!(grid, |cells| read_walls(&grid, cells, code, json, context))?;
    for (i, &at) in native.crossings.iter().enumerate() {
        draft.add_crossing(at.into()).map_err(|error| json.locate(error, "crossings", Some(i)))?;
    }
    draft.start = native.start.map(Pos::from);
    draft.goals = native.goals.into_iter().map(Pos::from).collect();
    if let (Some(start), None) = (draft.start, context.options.start) {
        grid.end_at("start", start).map_err(|error| json.locate(error, "start", None))?;
    }
    for (i, &goal) in draft.goals.iter().enumerate().filter(|_| context.options.goal.is_none()) {
        grid.end_at("goal", goal).map_err(|error| json.locate(error, "goals", Some(i)))?;
    }
    if own_keys::has_rule(json) && grid.floors() > 1 {
        return Err(json.locate(Error::input("a maze with floors has no rule; remove it"), "puzzle", None));
    } else if own_keys::has_rule(json) {
        let maze = settle_maze(draft.clone(), [context.options.start, context.options.goal], false, &mut Vec::new())?;
        draft.rule = Some(read_rule(json, (&maze).into())?);
    }
    if let Some(recipe) = native.recipe {
        if let Some(made) = confirm::remade(&recipe, &draft, &context.options.control)? {
            draft.recipe = Some(recipe);
            draft.hides_a_picture = made.hides_a_picture;
        } else {
            context.notes.push(was_edited("maze"));
        }
    }
    Ok(draft)
}

fn read_walls<'a, G: Cells>(
    grid: &Grid,
    cells: &G,
    code: impl Fn(Pos) -> &'a [u8],
    json: &JsonText<'_>,
    context: &mut Context<'_>,
) -> Result<Draft> {
    let mut sided = Sided::new(cells)?;
    for cell in cells.nodes() {
        let pos = cells.pos(cell);
        let in_its_row = |error| json.locate(error, "walls", Some(pos.y as usize));
        let walls = code(pos).iter().try_fold(0, |walls, &digit| Some(walls << 4 | char::from(digit).to_digit(16)?));
        let Some(walls) = walls.filter(|walls| walls >> cells.stairs(cell).unwrap_or(cells.degree(cell)) == 0) else {
            return Err(in_its_row(Error::input(format!(
                "cell {pos} in \"walls\" should be hex digits with a bit for each side; correct it"
            ))));
        };
        sided.set(cells, cell, walls as u8).map_err(in_its_row)?;
        context.meter.advance(code(pos).len())?;
    }
    Draft::from_walls(grid.clone(), cells, &sided.walls)
}

fn read_map(native: &Native<'_>, json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Map> {
    check_rows(json, "tiles", &native.tiles, native.height, |_| native.width as usize)?;
    let mut map =
        Map::solid(native.width.into(), native.height.into()).map_err(|error| json.locate(error, "width", None))?;
    for (y, row) in native.tiles.iter().enumerate() {
        for (x, letter) in row.0.bytes().enumerate().filter(|&(_, letter)| letter != b'#') {
            let pos = Pos::at(x, y);
            let Some(&(terrain, _)) = TERRAINS.iter().find(|entry| entry.1 == letter) else {
                let error =
                    Error::input(format!("tile {pos} in \"tiles\" should be one of . # ~ W F G D d; correct it"));
                return Err(json.locate(error, "tiles", Some(y)));
            };
            map.set_terrain(pos, terrain)?;
        }
        context.meter.advance(row.0.len())?;
    }
    for (i, watcher) in native.watchers.iter().enumerate() {
        add_watcher(&mut map, watcher).map_err(|error| json.locate(error, "watchers", Some(i)))?;
    }
    for (key, piece, all) in
        [("targets", Piece::Target, &native.targets), ("obstacles", Piece::Obstacle, &native.obstacles)]
    {
        for (i, &at) in all.iter().enumerate() {
            add_piece(&mut map, at.into(), piece).map_err(|error| json.locate(error, key, Some(i)))?;
        }
    }
    if let Some(start) = native.start {
        map.set_start(start.into()).map_err(|error| json.locate(error, "start", None))?;
    }
    let goals: Vec<_> = native.goals.iter().map(|&goal| goal.into()).collect();
    map.set_goals(&goals).map_err(|error| json.locate(error, "goals", None))?;
    if let Some(moves) = native.moves {
        map.moves = moves.to_string().parse().map_err(|error| json.locate(error, "moves", None))?;
    }
    if let Some(unit) = native.unit.as_deref().filter(|&unit| unit != "cells") {
        map.unit = unit.parse().map_err(|error| json.locate(error, "unit", None))?;
    }
    read_rooms(&mut map, json, context)?;
    if own_keys::has_step_costs(json) {
        let costs = read_step_costs(json.keys[STEP_COSTS].get(), map.size());
        map.set_costs(costs.map_err(|error| json.locate(error.into_input(), STEP_COSTS, None))?)?;
    }
    if own_keys::has_rule(json) {
        map.rule = Some(read_rule(json, (&map).into())?);
    }
    map.from_file.rules = own_keys::rules(json).unwrap_or_default();
    if let Some(recipe) = &native.recipe {
        if confirm::gives_map(recipe, &map, &context.options.control)? {
            map.recipe.0 = Some(recipe.clone());
        } else if map.from_file.rules.sight.is_none() {
            // It goes without saying of a map that has been covered.
            context.notes.push(was_edited("map"));
        }
    }
    for &at in &native.route {
        if let Ok(node) = map.end_at("tile", at.into()) {
            map.walk.put(&map.frame, node, true)?;
        }
    }
    Ok(map)
}

/// Rows of numbers, with null where no step may go.
fn read_step_costs(text: &str, size: Size) -> Result<Costs> {
    let rows = serde_json::from_str::<Vec<Vec<Option<f64>>>>(text).ok();
    let Some(rows) = rows.filter(|rows| rows.iter().all(|row| row.len() == size.width as usize)) else {
        return Err(Error::input(format!(
            "\"{STEP_COSTS}\" should have a row of numbers for each row of tiles; correct it"
        )));
    };
    Costs::new(size, rows.into_iter().flatten().map(|cost| cost.unwrap_or(f64::INFINITY)).collect())
}

fn was_edited(what: &str) -> Message {
    Message::new(format!("the {what} was edited, and dropped the recipe, which was not found to give it"))
}

/// These keys came after format 1, so a file may have them with a meaning of its own. That is no error.
fn read_rooms(map: &mut Map, json: &JsonText<'_>, context: &mut Context<'_>) -> Result<()> {
    let list = |key| json.keys.get(key).map_or("[]", |value| value.get());
    let (rooms, doorways) = (parse::<Vec<RoomKeys>>(list("rooms")), parse::<Vec<[u32; 2]>>(list("doorways")));
    let is_readable = rooms.is_ok() && doorways.is_ok();
    let room = |RoomKeys { at, width, height }| (at.into(), Size::new(width, height));
    let rooms: Vec<_> = rooms.into_iter().flatten().map(room).collect();
    let doorways: Vec<_> = doorways.into_iter().flatten().map(Pos::from).collect();
    if !(map.set_rooms(&rooms, &doorways)? && is_readable) {
        context
            .notes
            .push(Message::new("some of \"rooms\" and \"doorways\" are no places on the map, and dropped them"));
    }
    Ok(())
}

fn add_piece(map: &mut Map, pos: Pos, piece: Piece) -> Result<()> {
    if map.piece(pos).is_some() {
        return Err(Error::input(format!("two pieces stand on {pos}; keep one")));
    }
    map.set_piece(pos, Some(piece))
}

fn add_watcher(map: &mut Map, Watcher { at, patrol, settings }: &Watcher) -> Result<()> {
    add_piece(map, (*at).into(), Piece::Watcher)?;
    let (at, given) = (Pos::from(*at), settings.iter().filter(|(_, value)| !value.is_null()));
    let given: Vec<_> =
        given.map(|(key, value)| (key.clone(), value.to_string().trim_matches('"').to_owned())).collect();
    let gaze = given.iter().try_fold(Gaze::new(), |gaze, (key, value)| gaze.with_setting(key, value));
    map.set_watcher(at, gaze.map_err(Error::into_input)?)?;
    let corners: Vec<_> = patrol.iter().flatten().map(|&corner| corner.into()).collect();
    map.set_patrol(at, &corners).map_err(Error::into_input)?;
    map.read_timing(at, &given)?;
    let name = settings.get("name").and_then(|name| name.as_str());
    map.from_file.names.extend(name.map(|name| (at, quoted(name).into())));
    Ok(())
}
