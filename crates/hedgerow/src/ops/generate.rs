//! Making a maze or a map.

use super::{
    caller::Caller,
    look::{IntendedLook, Sheet},
    maze::Specification,
    read::tell_notes,
    settings::{
        describe::{COMMAND, NATIVE, PACKAGES},
        files,
        parse::settings,
    },
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        hint::Message,
        pos::Size,
    },
    draw::style::Style,
    format::{Format, document::Document},
    grid::shape::Shape,
    recipe::Recipe,
};

settings! {
    pub struct Generating {
        /// WxH cells, or N for a square or for N rings
        size: Option<Size> {
            value("SIZE"), default("fits an 80x24 terminal"), positional(), only(COMMAND), excludes(&["recipe"])
        }
        maze: Specification { excludes(&["recipe"]) }
        /// Make the maze of a printed recipe again. @FILE takes it from a file
        recipe: Option<String> { value("TEXT"), under("Maze") }
        /// Make another maze like that of the recipe, with this seed
        reseed: Option<u64> { value("N"), needs("recipe"), only(PACKAGES) }
        /// Refuse a recipe that names more cells than this, before anything is built
        most_cells: Option<u32> { needs("recipe"), only(PACKAGES) }
        /// How it will be drawn. A topic, a trail or a portrait then gets the maze that the command would make for it
        look: Option<IntendedLook> { only(PACKAGES) }
        /// How many threads make chunks
        threads: Option<u32> { value("N"), default("one for each core"), under("Maze"), only(NATIVE) }
        sheet: Sheet {}
    }
}

impl Generating {
    /// Settles all that is open. A sheet leaves room for the pictures of `style`. On paper or at a level, an outline is
    /// smooth if the `format` is known to hold that.
    pub fn recipe(&self, style: &Style, format: Option<Format>, caller: &Caller<'_>) -> Result<Recipe> {
        let recipe = self.resolved(style, format, caller)?.threads(self.threads);
        if self.threads.is_some() && !recipe.has_chunks() {
            (caller.tell)(Message::new("the threads have no effect, since the maze is made whole").see("chunk"));
        }
        Ok(recipe)
    }

    /// The style that a package's user has said the maze is for.
    pub(super) fn intended_style(&self) -> Style {
        self.look.as_ref().map_or_else(Style::new, |look| look.0.style())
    }

    fn resolved(&self, style: &Style, format: Option<Format>, caller: &Caller<'_>) -> Result<Recipe> {
        if let Some(text) = &self.recipe {
            return Ok(self.reseed.into_iter().fold(self.given_recipe(text, caller)?, Recipe::reseeded));
        }
        let mut request = self.maze.request();
        (request.size, request.seed) = (self.size.or(request.size), Some(caller.seed(request.seed)));
        let is_on_paper = self.sheet.paper.is_some();
        if is_on_paper || request.difficulty.is_some() && format.is_some_and(Format::holds_any_grid) {
            request = request.smoothed();
        }
        // Without the art a heart has another outline, and a seed's maze must not depend on what has been loaded so far.
        if caller.has_fuller_build && request.kind().is_smooth() && request.shape.and_then(Shape::character).is_some() {
            return Err(Error::left_out("art"));
        }
        #[cfg(feature = "book")]
        if let Some(poster) = self.sheet.poster() {
            return poster.fit(request, style).resolve_with(caller.control);
        }
        if let Some(photograph) = &style.shade {
            request = request.for_portrait(photograph.proportions());
        }
        request.for_style(style.prefers_trail()).resolve_with(caller.control)
    }

    fn given_recipe(&self, text: &str, caller: &Caller<'_>) -> Result<Recipe> {
        match self.most_cells {
            Some(most) if Recipe::cells_named_by(text)? > most.into() => {
                Err(Error::limit(format!("the recipe has more than {} cells", grouped(most.into()))))
            }
            None if caller.folder.is_some() => files::recipe(text),
            _ => text.parse(),
        }
    }

    pub fn run(recipe: &Recipe, caller: &Caller<'_>) -> Result<Document> {
        Document::generate(recipe, caller.control).inspect(|document| tell_notes(document, caller))
    }
}
