//! Building and editing mazes and maps, for games.

use std::collections::HashSet;

use super::settings::{
    describe::Kind,
    parse::{FromValue, Settings, ValueSlot, settings},
    value::{Argument, Matrix, Value},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    grid::{Grid, kinds::GridKind},
    model::{
        costs::Costs,
        map::{
            Map, Moves, Piece, Terrain,
            gaze::{Facing, Gaze},
            timing::Timing,
        },
        maze::Maze,
        side::Side,
    },
};

settings! {
    pub struct MazeChanges {
        open: Vec<(Pos, Side)> {}
        close: Vec<(Pos, Side)> {}
        start: Option<Pos> {}
        goals: Option<Vec<Pos>> {}
    }
}

impl MazeChanges {
    pub fn run(&self, mut maze: Maze) -> Result<Maze> {
        self.open.iter().try_for_each(|&(pos, side)| maze.set_wall(pos, side, false))?;
        self.close.iter().try_for_each(|&(pos, side)| maze.set_wall(pos, side, true))?;
        self.start.into_iter().try_for_each(|start| maze.set_start(start))?;
        self.goals.iter().try_for_each(|goals| maze.set_goals(goals))?;
        Ok(maze)
    }
}

/// Costs, or false for none.
pub struct NewCosts(Option<Costs>);

impl FromValue for NewCosts {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        (!matches!(value, Value::Switch(false))).then(|| slot.read(value)).transpose().map(Self)
    }
}

settings! {
    pub struct MapChanges {
        tiles: Vec<(Pos, Terrain)> {}
        open: Vec<Pos> {}
        pieces: Vec<(Pos, Option<Piece>)> {}
        close: Vec<Pos> {}
        costs: Option<NewCosts> {}
        watchers: Vec<NewWatcher> {}
        moves: Option<Moves> {}
        start: Option<Pos> {}
        goals: Option<Vec<Pos>> {}
    }
}

impl MapChanges {
    pub fn run(&self, mut map: Map) -> Result<Map> {
        self.tiles.iter().try_for_each(|&(pos, terrain)| map.set_terrain(pos, terrain))?;
        self.open.iter().try_for_each(|&pos| map.open_door(pos))?;
        self.pieces.iter().try_for_each(|&(pos, piece)| map.set_piece(pos, piece))?;
        self.close.iter().try_for_each(|&pos| map.close_door(pos))?;
        self.costs.iter().try_for_each(|costs| map.set_costs(costs.0.clone()))?;
        for watcher in &self.watchers {
            let at = watcher.at.ok_or_else(|| Error::usage("a watcher has no place; give it 'at'"))?;
            map.set_watcher(at, watcher.gaze.gaze())?;
            map.set_patrol(at, &watcher.patrol)?;
            map.set_timing(at, watcher.timing())?;
        }
        self.moves.into_iter().for_each(|moves| map.set_moves(moves));
        self.start.into_iter().try_for_each(|start| map.set_start(start))?;
        self.goals.iter().try_for_each(|goals| map.set_goals(goals))?;
        Ok(map)
    }
}

settings! {
    pub struct NewMaze {
        walls: Option<Matrix> {}
        grid: Option<GridKind> {}
        changes: MazeChanges {}
    }
}

impl NewMaze {
    pub fn run(&self) -> Result<Maze> {
        let walls = self.walls.as_ref().ok_or_else(|| Error::misuse("the walls are missing"))?;
        let (kind, size) = (self.grid.unwrap_or_default(), walls.size());
        let grid = Grid::new(kind, kind.size_for(size))?;
        if kind.is_smooth() || grid.width() != size.width || positions(size).any(|pos| walls.at(pos) > u8::MAX.into()) {
            return Err(Error::usage(format!(
                "these are not the walls of a {kind} grid; give a bit for each side of a cell, as walls() does"
            )));
        }
        self.changes.run(Maze::from_walls(grid, |pos| walls.at(pos) as u8)?)
    }
}

settings! {
    pub struct NewMap {
        walls: Option<Matrix> {}
        walkable: Option<Matrix> {}
        transparent: Option<Matrix> {}
        reserved: Vec<Pos> {}
        fences: Vec<Pos> {}
        grass: Vec<Pos> {}
        targets: Vec<Pos> {}
        obstacles: Vec<Pos> {}
        changes: MapChanges {}
    }
}

impl NewMap {
    pub fn run(&self) -> Result<Map> {
        if let Some(walkable) = &self.walkable {
            let transparent = self.transparent.as_ref().unwrap_or(walkable);
            let (size, other) = (walkable.size(), transparent.size());
            if size != other {
                return Err(Error::usage(format!(
                    "walkable has {size} tiles, and transparent {other}; make them agree"
                )));
            }
            let [walkable, transparent] =
                [walkable, transparent].map(|all| Vec::from_iter(positions(size).map(|pos| all.at(pos) != 0.0)));
            return self.changes.run(Map::from_arrays(size, &walkable, &transparent)?);
        }
        let walls = self.walls.as_ref().ok_or_else(|| Error::misuse("the tiles are missing"))?;
        let (watchers, mut taken) = (self.changes.watchers.iter().filter_map(|watcher| watcher.at), HashSet::new());
        if let Some(pos) =
            watchers.chain(self.targets.clone()).chain(self.obstacles.clone()).find(|&pos| !taken.insert(pos))
        {
            return Err(Error::usage(format!("two pieces stand on {pos}; keep one")));
        }
        let mut map = Map::new(walls.size().width, walls.size().height)?;
        self.reserved.iter().try_for_each(|&pos| map.set_terrain(pos, Terrain::Reserved))?;
        let mut solid = positions(walls.size()).filter(|&pos| walls.at(pos) != 0.0);
        solid.try_for_each(|pos| map.set_terrain(pos, Terrain::Wall))?;
        self.fences.iter().try_for_each(|&pos| map.set_terrain(pos, Terrain::Fence))?;
        self.grass.iter().try_for_each(|&pos| map.set_terrain(pos, Terrain::Grass))?;
        self.targets.iter().try_for_each(|&pos| map.set_piece(pos, Some(Piece::Target)))?;
        self.obstacles.iter().try_for_each(|&pos| map.set_piece(pos, Some(Piece::Obstacle)))?;
        self.changes.run(map)
    }
}

pub(super) fn positions(size: Size) -> impl Iterator<Item = Pos> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Pos::new(x, y)))
}

settings! {
    pub struct Gazing {
        facing: Option<Facing> {}
        cone: Option<u32> {}
        range: Option<f64> {}
    }
}

impl Gazing {
    pub(super) fn gaze(&self) -> Gaze {
        Gaze::new()
            .facing(self.facing.unwrap_or_default())
            .cone(self.cone)
            .range(self.range.filter(|&range| range != f64::INFINITY))
    }
}

settings! {
    /// A watcher to place. A position alone stands for one who looks all round.
    pub struct NewWatcher {
        at: Option<Pos> {}
        gaze: Gazing {}
        patrol: Vec<Pos> {}
        speed: Option<f64> {}
        phase: Option<f64> {}
        pause: Option<u32> {}
        sweep: Option<u32> {}
    }
}

impl NewWatcher {
    fn timing(&self) -> Timing {
        Timing::new().speed(self.speed).phase(self.phase.map(|phase| phase as i32)).pause(self.pause).sweep(self.sweep)
    }
}

impl FromValue for NewWatcher {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        Self::parse(
            if let Value::Record(given) = value { given } else { vec![Argument::new("at", value)] },
            slot.caller,
        )
    }
}
