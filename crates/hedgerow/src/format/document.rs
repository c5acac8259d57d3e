//! A maze or a map that is owned, with where it came from.

use std::sync::Arc;

use super::{Format, context::RowPlace, origin::Origin, source::Source};
#[cfg(feature = "pictures")]
use crate::vision::{backdrop::Backdrop, recheck};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        hint::Message,
    },
    model::{map::Map, maze::Maze, route::Route, subject::Subject},
    recipe::Recipe,
};

/// A maze or a map that was read from a file or made from a recipe, with what had to be assumed on the way.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) content: Content,
    pub(super) notes: Vec<Message>,
    pub(super) remarks: Vec<Message>,
    pub(super) source: Option<Source>,
    pub(super) origin: Option<Arc<Origin>>,
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
    pub(super) rows: Vec<RowPlace>,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for a whole file")]
pub(super) enum Content {
    Maze(Maze),
    Map(Map),
}

pub(crate) fn no_picture() -> Error {
    Error::usage("an end is given in pixels, and this is no picture").hint("start", "give cells or tiles, as X,Y")
}

impl From<Maze> for Document {
    fn from(maze: Maze) -> Self {
        Self::of(Content::Maze(maze))
    }
}

impl From<Map> for Document {
    fn from(map: Map) -> Self {
        Self::of(Content::Map(map))
    }
}

impl Document {
    fn of(content: Content) -> Self {
        Self { content, notes: Vec::new(), remarks: Vec::new(), source: None, origin: None, rows: Vec::new() }
    }

    /// What `changed` is, as a change of this: it keeps a native document's own keys, and knows its file.
    pub(crate) fn changed_to(&self, changed: impl Into<Self>) -> Self {
        let source = self.source.clone().filter(|source| matches!(source, Source::Native(_)));
        Self { source, origin: self.origin.clone(), ..changed.into() }
    }

    /// The same for a map that was edited. A Tiled map stays its source, and takes the changes along with an answer, unless they are to
    /// its moves or its costs, which it cannot hold.
    pub(crate) fn edited_to(&self, map: Map) -> Self {
        #[cfg(feature = "tiled")]
        if let (Some(Source::Level(level)), Content::Map(before)) = (&self.source, &self.content)
            && (before.moves, &before.costs) == (map.moves, &map.costs)
        {
            let mut level = level.as_ref().clone();
            let as_read = level.edited.take().map_or_else(|| Arc::new(before.clone()), |[as_read, _]| as_read);
            level.edited = Some([as_read, Arc::new(map.clone())]);
            return Self { source: Some(Source::Level(Arc::new(level))), ..self.changed_to(map) };
        }
        self.changed_to(map)
    }

    /// The same with the ends of `route`, if it has others. `None` too for a picture or an editor's map, which shows
    /// its own.
    pub(crate) fn with_ends_of(&self, route: &Route) -> Option<Self> {
        let (&start, &goal) = route.positions().first().zip(route.positions().last())?;
        let (has_goal, has_start) = (self.subject().goals().contains(&goal), self.subject().start() == Some(start));
        if has_start && has_goal || self.source.as_ref().is_some_and(|source| source.format() != Format::Json) {
            return None;
        }
        let goals = if has_goal { self.subject().goals() } else { &[goal] };
        match self.content.clone() {
            Content::Maze(mut maze) => {
                maze.set_start(start).and_then(|()| maze.set_goals(goals)).ok().map(|()| self.changed_to(maze))
            }
            Content::Map(mut map) => {
                map.set_start(start).and_then(|()| map.set_goals(goals)).ok().map(|()| self.changed_to(map))
            }
        }
    }

    /// What a recipe makes: its maze, or its map if it [is for one](Recipe::is_for_map).
    pub fn generate(recipe: &Recipe, control: &Control) -> Result<Self> {
        let mut document: Self = match recipe.is_for_map() {
            true => recipe.generate_map_with(control)?.into(),
            false => recipe.generate_with(control)?.into(),
        };
        match recipe.grid().dropped_cells() {
            0 => {}
            1 => document.notes.push(Message::new("1 cell of the outline is a stray speck, and dropped it")),
            count => document
                .notes
                .push(Message::new(format!("{count} cells of the outline are stray specks, and dropped them"))),
        }
        Ok(document)
    }

    /// The text of the recipe that made it, if that is known.
    pub fn recipe(&self) -> Option<&str> {
        match &self.content {
            Content::Maze(maze) => maze.recipe(),
            Content::Map(map) => map.recipe(),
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

    /// Whether it was read from a picture, which a route can be drawn [over](crate::Drawing::over).
    pub fn is_picture(&self) -> bool {
        self.source.as_ref().is_some_and(Source::is_picture)
    }

    /// The width and the height of the picture that it was read from, in the pixels that a viewer counts.
    pub fn picture_size(&self) -> Option<(f64, f64)> {
        #[cfg(feature = "pictures")]
        if let Some(backdrop) = self.backdrop() {
            return Some((backdrop.size.0 / backdrop.zoom, backdrop.size.1 / backdrop.zoom));
        }
        None
    }

    #[cfg(feature = "pictures")]
    pub(super) fn backdrop(&self) -> Option<&Backdrop> {
        self.source.as_ref()?.backdrop()
    }

    /// Writes that picture as a PNG with nothing drawn on it, for showing a page of a PDF or a TIFF.
    #[cfg(feature = "pictures")]
    pub fn write_picture(&self, mut out: impl std::io::Write) -> Result<()> {
        let Some(backdrop) = self.backdrop() else {
            return Err(Error::usage("this was not read from a picture; draw it as a PNG"));
        };
        super::dialects::overlay::write_bare(backdrop, &mut out)
    }

    /// The line of a route in the pixels of the picture that this was read from, as a viewer shows it.
    /// `None` if it was not read from one, and an error if the route meets the picture's ink.
    #[cfg_attr(not(feature = "pictures"), expect(unused_variables))]
    pub fn picture_route(&self, route: &Route) -> Result<Option<Vec<(f64, f64)>>> {
        #[cfg(feature = "pictures")]
        if let Some(backdrop) = self.backdrop() {
            let route = self.subject().route_through(route.positions().to_vec())?;
            recheck::check_route(backdrop, self.subject(), Some(&route))?;
            let tenths = |at: f64| (at / backdrop.zoom * 10.0).round() / 10.0;
            let line = backdrop.line(self.subject(), &route)?;
            return Ok(Some(line.into_iter().map(|(x, y)| (tenths(x), tenths(y))).collect()));
        }
        Ok(None)
    }

    /// Refuses to solve a picture unless each end shows in it or `is_given`.
    #[cfg_attr(not(feature = "pictures"), expect(unused_variables))]
    pub(crate) fn check_ends_show(&self, is_given: [bool; 2]) -> Result<()> {
        #[cfg(feature = "pictures")]
        if let Some(backdrop) = self.backdrop() {
            return recheck::check_ends(backdrop, is_given);
        }
        Ok(())
    }

    /// Refuses the lack of a route through a picture, unless that is plain to see.
    pub(crate) fn check_may_lack_a_route(&self) -> Result<()> {
        #[cfg(feature = "pictures")]
        if let Some(backdrop) = self.backdrop() {
            return recheck::check_route(backdrop, self.subject(), None);
        }
        Ok(())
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
