//! A map: a rectangle of terrain, a bit a tile, with sparse pieces on top.

mod clearance;
mod doors;
mod doubts;
pub(crate) mod floor;
pub(crate) mod from_file;
pub(crate) mod gaze;
mod layers;
mod patrol;
mod rooms;
pub(crate) mod rules;
pub(crate) mod timing;

use std::{collections::BTreeMap, sync::Arc};

use self::{from_file::FromFile, gaze::Gaze, rules::Sight, timing::Timing};
use super::{
    costs::Costs,
    maze::in_reading_order,
    route::Unit,
    rule::{PuzzleKind, Rule},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        names::named_enum,
        pos::{Pos, Size},
    },
    graph::{Graph, Places},
    grid::{off_the_grid, square::Square},
};

named_enum! {
    /// What a tile is made of.
    pub enum Terrain as "terrain" {
        /// Can be walked over, seen across and built on.
        Floor = "floor",
        /// Stops both steps and sight.
        Wall = "wall",
        /// Floor where nothing may be built.
        Reserved = "reserved",
        /// Can be crossed and left, but not entered from other terrain. Nothing may be built on it.
        Water = "water",
        /// Stops steps but not sight, as a fence or a window does.
        Fence = "fence",
        /// Can be walked over, and hides what lies behind it, as tall grass does. Nothing may be built on it.
        Grass = "grass",
        /// A door that is shut. It stops both steps and sight, but for a walker who opens doors.
        Door = "door",
        /// A door that stands open. Nothing may be built on it.
        OpenDoor = "open-door",
    }
}

named_enum! {
    /// What stands on a tile.
    pub enum Piece as "piece" {
        /// Looks for targets. A route cannot cross it.
        Watcher = "watcher",
        /// Must not be seen. A route may cross it.
        Target = "target",
        /// Stops both steps and sight.
        Obstacle = "obstacle",
    }
}

named_enum! {
    /// The steps that a route over a map may take.
    #[derive(Default)]
    pub enum Moves as "number of moves" {
        /// Along rows and columns.
        #[default]
        Four = "4",
        /// Diagonally too, at a length of √2, where both tiles beside the step are free.
        Eight = "8",
    }
}

impl Moves {
    pub(crate) fn count(self) -> u32 {
        match self {
            Self::Four => 4,
            Self::Eight => 8,
        }
    }
}

/// A rectangle of tiles, with pieces and perhaps a start and goals.
///
/// ```
/// use hedgerow::{Map, Pos, Terrain};
///
/// let mut map = Map::new(3, 3)?;
/// map.set_terrain(Pos::new(1, 0), Terrain::Wall)?;
/// map.set_start(Pos::new(0, 0))?;
/// map.set_goals(&[Pos::new(2, 0)])?;
/// assert_eq!(map.solve()?.unwrap().steps(), 4);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) frame: Square,
    /// The tiles that are neither wall nor fence. The padding counts as wall.
    pub(crate) floor: Bits,
    pub(crate) reserved: SparseBits,
    pub(crate) water: SparseBits,
    pub(crate) fences: SparseBits,
    pub(crate) grass: SparseBits,
    /// One that is shut is no floor, and one that is open is reserved.
    pub(crate) doors: SparseBits,
    /// Those of a step onto each tile. Their least is that of a tile that can be stepped on.
    pub(crate) costs: Option<Costs>,
    pub(crate) pieces: BTreeMap<Pos, Piece>,
    /// The watchers and the obstacles among the pieces again, for a search to look up quickly.
    pub(crate) blockers: SparseBits,
    /// The obstacles among the pieces again, for sight to look up quickly.
    pub(crate) obstacles: SparseBits,
    /// Of the watchers whose gaze is not the default.
    pub(crate) gazes: BTreeMap<Pos, Gaze>,
    /// Of the watchers who walk.
    pub(crate) patrols: BTreeMap<Pos, Vec<Pos>>,
    /// Of the watchers whose timing is not the default.
    pub(crate) timings: BTreeMap<Pos, Timing>,
    /// The tiles on which the file has a route drawn, in no order of walking.
    pub(crate) walk: SparseBits,
    pub(crate) start: Option<Pos>,
    /// Sorted.
    pub(crate) goals: Vec<Pos>,
    pub(crate) moves: Moves,
    pub(crate) unit: Unit,
    /// Both sorted.
    pub(crate) rooms: Vec<(Pos, Size)>,
    pub(crate) doorways: Vec<Pos>,
    pub(crate) rule: Option<Arc<Rule>>,
    pub(crate) recipe: Provenance,
    pub(crate) from_file: FromFile,
}

/// The text of a map's recipe, which has no part in whether two maps are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Provenance(pub Option<String>);

impl PartialEq for Provenance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A set of tiles that most maps do without, and that takes no room until it is used.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct SparseBits(pub Option<Bits>);

impl SparseBits {
    #[inline]
    pub fn get(&self, node: usize) -> bool {
        self.0.as_ref().is_some_and(|bits| bits.get(node))
    }

    /// The 64 tiles from `node` on.
    #[inline]
    pub fn word_at(&self, node: usize) -> u64 {
        self.0.as_ref().map_or(0, |bits| bits.word_at(node))
    }

    pub fn put(&mut self, frame: &Square, node: usize, value: bool) -> Result<()> {
        if value && self.0.is_none() {
            self.0 = Some(Bits::new(frame.span())?);
        }
        if let Some(bits) = &mut self.0 {
            bits.put(node, value);
        }
        Ok(())
    }

    pub fn ones(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(Bits::ones)
    }
}

impl PartialEq for SparseBits {
    fn eq(&self, other: &Self) -> bool {
        self.ones().eq(other.ones())
    }
}

impl Map {
    /// A map of nothing but floor.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let mut map = Self::solid(width.into(), height.into())?;
        (0..map.frame.height).for_each(|y| map.floor.fill(map.frame.row(y), u64::MAX));
        Ok(map)
    }

    /// A map of nothing but wall.
    pub(crate) fn solid(width: u64, height: u64) -> Result<Self> {
        let frame = Square::new(width, height, "tiles")?;
        Ok(Self {
            floor: Bits::new(frame.span())?,
            frame,
            reserved: SparseBits::default(),
            water: SparseBits::default(),
            fences: SparseBits::default(),
            grass: SparseBits::default(),
            doors: SparseBits::default(),
            costs: None,
            pieces: BTreeMap::new(),
            blockers: SparseBits::default(),
            obstacles: SparseBits::default(),
            gazes: BTreeMap::new(),
            patrols: BTreeMap::new(),
            timings: BTreeMap::new(),
            walk: SparseBits::default(),
            start: None,
            goals: Vec::new(),
            moves: Moves::default(),
            unit: Unit::Tiles,
            rooms: Vec::new(),
            doorways: Vec::new(),
            rule: None,
            recipe: Provenance::default(),
            from_file: FromFile::default(),
        })
    }

    /// The kind of its rule, if it has locks.
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.rule.as_deref().map(Rule::kind)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.frame.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.frame.height as u32
    }

    pub(crate) fn size(&self) -> Size {
        self.frame.size()
    }

    /// The text of the [`Recipe`](crate::recipe::Recipe) that made this map, if it is known. An edit drops it.
    pub fn recipe(&self) -> Option<&str> {
        self.recipe.0.as_deref()
    }

    /// The terrain at `pos`. Beyond the map all is wall.
    pub fn terrain(&self, pos: Pos) -> Terrain {
        self.frame.node(pos).map_or(Terrain::Wall, |node| self.terrain_at(node))
    }

    #[inline]
    pub(crate) fn terrain_at(&self, node: usize) -> Terrain {
        if self.doors.get(node) {
            if self.floor.get(node) { Terrain::OpenDoor } else { Terrain::Door }
        } else if !self.floor.get(node) {
            if self.fences.get(node) { Terrain::Fence } else { Terrain::Wall }
        } else if self.grass.get(node) {
            Terrain::Grass
        } else if self.water.get(node) {
            Terrain::Water
        } else if self.reserved.get(node) {
            Terrain::Reserved
        } else {
            Terrain::Floor
        }
    }

    /// Whether the terrain stops sight.
    #[inline]
    pub(crate) fn is_opaque(&self, node: usize) -> bool {
        if self.floor.get(node) { self.grass.get(node) } else { !self.fences.get(node) }
    }

    /// Whether any tile stops steps but not sight, or the reverse.
    pub(crate) fn has_fences_or_grass(&self) -> bool {
        self.fences.ones().chain(self.grass.ones()).next().is_some()
    }

    /// The floor with no obstacle on it.
    pub(crate) fn open_floor(&self) -> Result<Bits> {
        let mut open = self.floor.try_clone()?;
        self.obstacles.0.iter().for_each(|obstacles| open.remove_all(obstacles));
        Ok(open)
    }

    /// Changes a tile. A wall, a fence or a shut door removes any piece or end that was there.
    pub fn set_terrain(&mut self, pos: Pos, terrain: Terrain) -> Result<()> {
        let node = self.tile("tile", pos)?;
        self.recipe.0 = None;
        self.from_file.disputed.iter_mut().for_each(|disputed| disputed.tiles.clear(node));
        self.floor.put(node, !matches!(terrain, Terrain::Wall | Terrain::Fence | Terrain::Door));
        self.doors.put(&self.frame, node, matches!(terrain, Terrain::Door | Terrain::OpenDoor))?;
        self.fences.put(&self.frame, node, terrain == Terrain::Fence)?;
        self.grass.put(&self.frame, node, terrain == Terrain::Grass)?;
        self.reserved.put(&self.frame, node, matches!(terrain, Terrain::Reserved | Terrain::OpenDoor))?;
        self.water.put(&self.frame, node, terrain == Terrain::Water)?;
        if let Some(costs) = self.costs.as_mut().filter(|_| !matches!(terrain, Terrain::Wall | Terrain::Fence)) {
            costs.least = costs.least.min(costs.at(pos));
        }
        if !self.floor.get(node) {
            self.set_piece(pos, None)?;
            self.walk.put(&self.frame, node, false)?;
            self.clear_end(pos);
            if let (Ok(index), false) = (self.doorways.binary_search(&pos), terrain == Terrain::Door) {
                self.doorways.remove(index);
            }
        }
        Ok(())
    }

    /// The piece at `pos`.
    pub fn piece(&self, pos: Pos) -> Option<Piece> {
        self.pieces.get(&pos).copied()
    }

    /// The piece at `pos` as a message names it, such as "the watcher 'porter' (object 7) at 3,4".
    pub(crate) fn called(&self, pos: Pos) -> String {
        let name = self.from_file.names.get(&pos).map_or(String::new(), |name| format!(" {name}"));
        format!("the {}{name} at {pos}", self.piece(pos).map_or("tile", Piece::name))
    }

    /// Every piece, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Pos, Piece)> + '_ {
        self.pieces.iter().map(|(&pos, &piece)| (pos, piece))
    }

    /// Puts a piece on a tile that is not wall, or with `None` takes one away. A watcher or an
    /// obstacle removes any end that was there.
    pub fn set_piece(&mut self, pos: Pos, piece: Option<Piece>) -> Result<()> {
        if piece.is_some() {
            self.floor_tile("piece at", pos)?;
        }
        if let Some(node) = self.frame.node(pos) {
            self.obstacles.put(&self.frame, node, piece == Some(Piece::Obstacle))?;
            self.blockers.put(&self.frame, node, piece.is_some_and(|piece| piece != Piece::Target))?;
        }
        self.recipe.0 = None;
        self.gazes.remove(&pos);
        self.patrols.remove(&pos);
        self.timings.remove(&pos);
        self.from_file.mistimed.remove(&pos);
        self.from_file.names.remove(&pos);
        let Some(piece) = piece else {
            self.pieces.remove(&pos);
            return Ok(());
        };
        self.pieces.insert(pos, piece);
        if piece != Piece::Target {
            self.clear_end(pos);
        }
        Ok(())
    }

    /// The positions of one kind of piece, in reading order.
    pub(crate) fn all(&self, kind: Piece) -> impl Iterator<Item = Pos> + '_ {
        self.pieces().filter(move |&(_, piece)| piece == kind).map(|(pos, _)| pos)
    }

    /// The gaze of the watcher at `pos`, if one stands there.
    pub fn gaze(&self, pos: Pos) -> Option<Gaze> {
        (self.piece(pos) == Some(Piece::Watcher)).then(|| self.gazes.get(&pos).copied().unwrap_or_default())
    }

    /// Puts a watcher with a gaze of its own on a tile that is not wall.
    pub fn set_watcher(&mut self, pos: Pos, gaze: Gaze) -> Result<()> {
        let gaze = gaze.checked()?;
        self.set_piece(pos, Some(Piece::Watcher))?;
        if gaze != Gaze::new() {
            self.gazes.insert(pos, gaze);
        }
        Ok(())
    }

    /// The node of a tile that is known to be on the map.
    #[inline]
    pub(crate) fn node(&self, pos: Pos) -> usize {
        self.frame.at(pos.x as usize, pos.y as usize)
    }

    /// The rule of sight that holds on this map unless another is chosen. That is the one that its cover was planned
    /// for; else [`Sight::Any`] for a level editor's map, and for one with a facing, a cone, a range or a patrol; else
    /// [`Sight::Straight`].
    pub fn sight(&self) -> Sight {
        let is_of_a_game = !self.gazes.is_empty() || !self.patrols.is_empty();
        self.from_file.rules.sight.unwrap_or(if is_of_a_game { Sight::Any } else { Sight::Straight })
    }

    /// Where a route begins, if the map says.
    pub fn start(&self) -> Option<Pos> {
        self.start
    }

    /// Where a route may end, in reading order. The nearest counts.
    pub fn goals(&self) -> &[Pos] {
        &self.goals
    }

    /// Moves the start to a tile that a route can cross.
    pub fn set_start(&mut self, start: Pos) -> Result<()> {
        self.end_at("start", start)?;
        self.recipe.0.take_if(|_| self.start != Some(start));
        self.start = Some(start);
        Ok(())
    }

    /// Replaces the goals with tiles that a route can cross.
    pub fn set_goals(&mut self, goals: &[Pos]) -> Result<()> {
        goals.iter().try_for_each(|&goal| self.end_at("goal", goal).map(drop))?;
        let goals = in_reading_order(goals);
        self.recipe.0.take_if(|_| self.goals != goals);
        self.goals = goals;
        Ok(())
    }

    /// The steps that a route may take.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Allows or forbids diagonal steps.
    pub fn set_moves(&mut self, moves: Moves) {
        self.recipe.0.take_if(|_| self.moves != moves);
        self.moves = moves;
    }

    pub(crate) fn is_end(&self, pos: Pos) -> bool {
        self.start == Some(pos) || self.goals.binary_search(&pos).is_ok()
    }

    pub(crate) fn clear_end(&mut self, pos: Pos) {
        self.start = self.start.filter(|&start| start != pos);
        if let Ok(index) = self.goals.binary_search(&pos) {
            self.goals.remove(index);
        }
    }

    pub(crate) fn tile(&self, what: &str, pos: Pos) -> Result<usize> {
        self.frame.node(pos).ok_or_else(|| Error::usage(off_the_grid(what, pos, self.size())))
    }

    pub(crate) fn floor_tile(&self, what: &str, pos: Pos) -> Result<usize> {
        let node = self.tile(what, pos)?;
        if !self.floor.get(node) {
            let solid = if self.doors.get(node) { "in a door that is shut" } else { "inside a wall" };
            let message = format!("the {what} {pos} is {solid}; choose floor, as X,Y from 0,0 at the top left");
            return Err(Error::usage(message));
        }
        Ok(node)
    }

    /// The tile at `pos`, or an error that says why the `end` cannot be there.
    pub(crate) fn end_at(&self, end: &str, pos: Pos) -> Result<usize> {
        let node = self.floor_tile(end, pos)?;
        let blocker = match self.piece(pos) {
            Some(Piece::Watcher) => "a watcher",
            Some(Piece::Obstacle) => "an obstacle",
            _ => return Ok(node),
        };
        Err(Error::usage(format!("the {end} {pos} is under {blocker}; choose a free tile")))
    }
}
