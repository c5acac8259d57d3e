//! Making the map of a recipe: a cave, a dungeon or scattered walls, or else its maze as tiles.

use super::{Recipe, maze_option::MazeOption};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        limits, memory,
        rng::derived_seed,
    },
    generate::maps::{self, Blueprint, MapKind, stairwells},
    graph::Places,
    model::{
        expand::tile_of,
        map::{Map, Provenance},
        maze::Maze,
        rule::{PuzzleKind, check_built_in},
    },
    puzzle::game::check_size,
};

impl MapKind {
    /// Whether the option of this name has a meaning for such a map.
    pub(super) fn takes(self, option: &str) -> bool {
        matches!(
            (self, option),
            (_, "map" | "ends" | "watchers" | "targets" | "patrols")
                | (Self::Dungeon, "rooms" | "puzzle" | "items" | "floors" | "floor")
                | (Self::Scatter, "density")
        )
    }

    pub(super) fn refusal_of(self, option: &'static str) -> Error {
        Error::usage(format!("{option} has no meaning for a {self} map"))
            .hint(option, "drop it")
            .hint("map", "drop the map")
    }
}

impl Recipe {
    /// Whether the recipe is for a map, since it has a [`MapKind`] or [pieces](Self::has_pieces).
    pub fn is_for_map(&self) -> bool {
        self.options.map.is_some() || self.has_pieces()
    }

    /// For a dungeon with floors, the recipe of each one's map from the first. Any other recipe stands alone.
    pub fn each_floor(&self) -> Vec<Self> {
        match (self.options.map, self.options.floors(), self.options.floor) {
            (Some(_), floors @ 2.., None) => (1..=floors).map(|floor| self.clone().floor(floor)).collect(),
            _ => vec![self.clone()],
        }
    }

    pub(crate) fn map_kind(&self) -> Option<MapKind> {
        self.options.map
    }

    /// Makes the map of its [`MapKind`], or else makes the maze and expands it [to tiles](Maze::to_map). Then it
    /// scatters the watchers and targets.
    ///
    /// ```
    /// use hedgerow::{Grid, MapKind, Recipe};
    ///
    /// let dungeon = Recipe::new(Grid::square(61, 31)?).map(MapKind::Dungeon).rooms(8).seed(1).generate_map()?;
    /// assert_eq!((dungeon.rooms().len(), dungeon.recipe()), (8, Some("dungeon:61x31:rooms=8:seed=1")));
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn generate_map(&self) -> Result<Map> {
        self.generate_map_with(&Control::new())
    }

    /// Like [`generate_map`](Self::generate_map), with progress and cancellation.
    pub fn generate_map_with(&self, control: &Control) -> Result<Map> {
        let map = match self.options.map {
            Some(kind) => self.map_of_kind(kind, control)?,
            None => self.map_of(&self.generate_unlabelled(control)?, control)?,
        };
        // Without pieces, the text of the recipe stands for the maze.
        Ok(Map { recipe: Provenance(self.is_for_map().then(|| self.to_string())), ..map })
    }

    /// The map of this recipe's own maze.
    pub(crate) fn map_of(&self, maze: &Maze, control: &Control) -> Result<Map> {
        let mut map = maze.to_map()?;
        if self.has_pieces() {
            self.scatter(&mut map, memory::collect(self.grid.cells().map(tile_of))?, control)?;
        }
        Ok(map)
    }

    pub(crate) fn map_of_kind(&self, kind: MapKind, control: &Control) -> Result<Map> {
        self.check_map(kind)?;
        let options = &self.options;
        let floor = options.floor.filter(|_| options.floors() > 1);
        if options.floors() > 1 && floor.is_none() {
            return Err(
                Error::usage("a dungeon has a map for each floor").hint("floor", "make each in turn, with one seed")
            );
        }
        let ends = options.ends.unwrap_or(maps::DEFAULT_ENDS);
        let blueprint = Blueprint {
            kind,
            density: options.density(),
            rooms: options.rooms(),
            ends,
            has_loops: options.puzzle.is_none(),
            stairs: floor.map(|floor| stairwells::of_floor(self.grid.frame(), floor, self.seed)),
        };
        let dig = |seed: u64| {
            maps::make(
                &blueprint,
                self.grid.frame(),
                floor.map_or(seed, |floor| derived_seed(seed, floor.into())),
                control,
            )
        };
        if options.puzzle.is_some() {
            return check_built_in().and_then(|()| self.locked_dungeon(dig));
        }
        let mut map = dig(self.seed)?;
        if let Some(start) = map.start.filter(|_| self.has_pieces()) {
            let tiles = maps::reachable(&map, map.node(start), control)?.into_iter();
            let places = tiles.map(|node| map.frame.pos(node as usize));
            let places = memory::collect(places.filter(|pos| map.doorways.binary_search(pos).is_err()))?;
            self.scatter(&mut map, places, control)?;
        }
        if options.patrols() > 0 { self.patrolled(&map, control) } else { Ok(map) }
    }

    /// Refuses what only a maze can have, and a size that does not suit.
    pub(super) fn check_map(&self, kind: MapKind) -> Result<()> {
        let Self { grid, options, .. } = self;
        let is_set = |option: &&MazeOption| match option.name() {
            "grid" => grid.as_square().is_none(),
            "shape" => grid.shape.is_some(),
            "mask" => grid.mask().is_some(),
            "reveal" => options.reveal.is_some(),
            // A map has no doors anyway.
            "closed" => false,
            _ => (option.get)(options).is_some_and(|value| Some(value) != option.default_value()),
        };
        if let Some(option) = MazeOption::ALL.iter().filter(|option| !kind.takes(option.name())).find(is_set) {
            return Err(kind.refusal_of(option.name()));
        }
        options.check()?;
        if options.floors() > 1 && options.ends.is_some_and(|ends| ends != maps::DEFAULT_ENDS) {
            return Err(Error::usage("the ends of a floor are its stairs").hint("ends", "drop the choice of ends"));
        }
        if let Some(puzzle) = options.puzzle {
            if puzzle != PuzzleKind::Keys {
                return Err(Error::usage(format!("a dungeon takes keys, and {puzzle} needs a maze"))
                    .hint("puzzle=keys", "lock it")
                    .hint("map", "drop the map"));
            } else if self.has_pieces() {
                return Err(
                    Error::usage("a dungeon with locks has no watchers or targets").hint("watchers", "drop them")
                );
            }
            check_size(grid.frame().area())?;
        }
        let (size, least) = (grid.frame(), kind.least_side());
        if size.width.min(size.height) < least {
            return Err(Error::usage(format!("a {kind} map has at least {least}x{least} tiles; choose a larger size")));
        }
        if size.area() > limits::GENERATED_TILES {
            let limit = grouped(limits::GENERATED_TILES);
            return Err(Error::limit(format!(
                "{size} is past the limit of {limit} tiles for a {kind} map; choose a smaller size"
            )));
        }
        if u64::from(options.patrols()) * size.area() > limits::PATROLLED_TILES {
            let limit = grouped(limits::PATROLLED_TILES);
            return Err(Error::limit(format!("the patrols times the tiles of {size} are past the limit of {limit}"))
                .hint("patrols", "ask for fewer")
                .hint("size", "choose a smaller size"));
        } else if options.patrols() > 0 && options.watchers() > 0 {
            return Err(
                Error::usage("scattered watchers would leave no way past the patrols").hint("watchers", "drop them")
            );
        }
        if kind == MapKind::Dungeon && options.rooms() == 1 {
            return Err(Error::usage("a dungeon has a room for each end").hint("rooms", "ask for two or more"));
        }
        Ok(())
    }
}
