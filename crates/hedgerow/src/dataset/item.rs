//! One maze of a data set, with its route.

use crate::{
    base::{control::Control, error::Result, rng},
    model::{map::Map, maze::Maze, route::Route, rule::Rule, subject::Subject},
    recipe::Recipe,
    solve::first_shortest,
};

#[derive(Clone)]
pub(super) struct Item {
    pub index: u64,
    pub recipe: Recipe,
    /// A map with pieces has both, and a map of a kind has no maze.
    pub maze: Option<Maze>,
    pub map: Option<Map>,
    pub route: Option<Route>,
    /// Whether it has gained walls, so that the recipe does not give it.
    pub is_changed: bool,
}

impl Item {
    pub fn of(index: u64, recipe: Recipe, control: &Control) -> Result<Self> {
        let (maze, map) = match recipe.map_kind() {
            Some(kind) => (None, Some(recipe.map_of_kind(kind, control)?)),
            None => {
                let maze = recipe.generate_unlabelled(control)?;
                let map = recipe.has_pieces().then(|| recipe.map_of(&maze, control)).transpose()?;
                (Some(maze), map)
            }
        };
        let mut item = Self { index, recipe, maze, map, route: None, is_changed: false };
        item.route = first_shortest(item.subject(), item.recipe.is_perfect(), control)?;
        Ok(item)
    }

    pub fn subject(&self) -> Subject<'_> {
        let subject = self.map.as_ref().map(Subject::Map).or(self.maze.as_ref().map(Subject::Maze));
        subject.expect("an item has a maze or a map")
    }

    /// A hash of all that is asked, from that of its `walls`.
    pub fn question(&self, walls: u128) -> u128 {
        let subject = self.subject();
        let places = subject
            .start()
            .into_iter()
            .chain(subject.goals().iter().copied())
            .chain(subject.rule().map(Rule::places).unwrap_or_default());
        rng::fingerprint(
            [walls as u64, (walls >> 64) as u64]
                .into_iter()
                .chain(places.flat_map(|pos| [pos.x, pos.y].map(u64::from))),
        )
    }

    /// A hash of the walls. Doors, ends and pieces play no part.
    pub fn fingerprint(&self) -> u128 {
        match (&self.maze, self.subject()) {
            (Some(maze), _) | (None, Subject::Maze(maze)) => maze.fingerprint(),
            (None, Subject::Map(map)) => rng::fingerprint(
                [map.width(), map.height()].map(u64::from).into_iter().chain(map.floor.words().iter().copied()),
            ),
        }
    }
}
