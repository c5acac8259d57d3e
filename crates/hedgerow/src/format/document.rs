//! A maze or a map that is owned, with where it came from.

use crate::{
    base::{
        control::Control,
        error::Result,
        hint::{Hint, Message},
    },
    draw::{Drawing, origin::Origin},
    model::{map::Map, maze::Maze, subject::Subject},
    recipe::Recipe,
};

/// A maze or a map that was read from a file or made from a recipe, with what had to be assumed on the way.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) content: Content,
    pub(super) notes: Vec<Message>,
    pub(super) remarks: Vec<Message>,
    pub(super) origin: Option<Origin>,
    /// That of a map. A maze knows its own.
    pub(super) recipe: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Maze(Maze),
    Map(Map),
}

impl From<Maze> for Document {
    fn from(maze: Maze) -> Self {
        Self { content: Content::Maze(maze), notes: Vec::new(), remarks: Vec::new(), origin: None, recipe: None }
    }
}

impl From<Map> for Document {
    fn from(map: Map) -> Self {
        Self { content: Content::Map(map), notes: Vec::new(), remarks: Vec::new(), origin: None, recipe: None }
    }
}

impl Document {
    /// What a recipe makes: its maze, or its map if it [has pieces](Recipe::has_pieces).
    pub fn generate(recipe: &Recipe, control: &Control) -> Result<Self> {
        let mut document = match recipe.has_pieces() {
            true => Self { recipe: Some(recipe.to_string()), ..recipe.generate_map_with(control)?.into() },
            false => recipe.generate_with(control)?.into(),
        };
        match recipe.grid().dropped_cells() {
            0 => {}
            1 => document.notes.push(Message::new("1 cell of the mask is a stray speck, and dropped it")),
            count => document
                .notes
                .push(Message::new(format!("{count} cells of the mask are stray specks, and dropped them"))),
        }
        Ok(document)
    }

    /// The text of the recipe that made it, if that is known.
    pub fn recipe(&self) -> Option<&str> {
        match &self.content {
            Content::Maze(maze) => maze.recipe(),
            Content::Map(_) => self.recipe.as_deref(),
        }
    }
    /// The maze or the map, for solving, measuring or drawing.
    pub fn subject(&self) -> Subject<'_> {
        match &self.content {
            Content::Maze(maze) => maze.into(),
            Content::Map(map) => map.into(),
        }
    }

    /// The maze, or the map as a maze: see [`Map::to_maze`].
    pub fn into_maze(self) -> Result<Maze> {
        match self.content {
            Content::Maze(maze) => Ok(maze),
            Content::Map(map) => map.to_maze(),
        }
    }

    /// The map, or the maze as a map: see [`Maze::to_map`].
    pub fn into_map(self) -> Result<Map> {
        match self.content {
            Content::Maze(maze) => maze.to_map(),
            Content::Map(map) => Ok(map),
        }
    }

    /// Whether it was read from a picture, which a route can be drawn [over](Drawing::over).
    pub fn is_picture(&self) -> bool {
        matches!(self.origin, Some(Origin::Picture(_)))
    }

    /// One line that says what was assumed, if a guess was needed. The wording may change.
    pub fn note(&self) -> Option<String> {
        self.worded_note(|_| None)
    }

    /// The [`note`](Self::note), with each setting as `spell` gives it: see [`Message::worded`].
    pub fn worded_note(&self, spell: impl Fn(&Hint) -> Option<String>) -> Option<String> {
        let clauses: Vec<_> = self.notes.iter().map(|note| note.worded(&spell)).collect();
        (!clauses.is_empty()).then(|| format!("assumed that {}", clauses.join("; ")))
    }

    /// What else the user should be told, such as that an option had no effect on this file.
    pub fn remarks(&self) -> &[Message] {
        &self.remarks
    }

    /// What was assumed, each as a clause that can follow "assumed that".
    pub fn assumptions(&self) -> &[Message] {
        &self.notes
    }
}

impl<'a> From<&'a Document> for Subject<'a> {
    fn from(document: &'a Document) -> Self {
        document.subject()
    }
}

impl<'a> Drawing<'a> {
    /// A drawing on the user's own file, where the format allows: as a PNG, a maze that was read
    /// from a picture is that picture with the route over it, and a Tiled map in its own format is that
    /// map with the plan added. Otherwise this is [`of`](Self::of).
    pub fn over(document: &'a Document) -> Self {
        Self { origin: document.origin.as_ref(), ..Self::of(document) }
    }
}
