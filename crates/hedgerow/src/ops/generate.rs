//! Making a maze or a map.

use super::{
    caller::Caller,
    look::Sheet,
    maze::Specification,
    read::tell_notes,
    settings::{
        describe::{COMMAND, PACKAGES},
        files,
        parse::settings,
    },
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        pos::Size,
    },
    draw::style::Style,
    format::document::Document,
    recipe::Recipe,
};

settings! {
    #[cfg_attr(not(feature = "book"), expect(dead_code, reason = "there are no sheets"))]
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
        sheet: Sheet {}
    }
}

impl Generating {
    /// Settles all that is open. A sheet leaves room for the pictures of `style`.
    #[cfg_attr(not(feature = "book"), expect(unused_variables, reason = "there are no sheets"))]
    pub fn recipe(&self, style: &Style, caller: &Caller<'_>) -> Result<Recipe> {
        if let Some(text) = &self.recipe {
            return Ok(self.reseed.into_iter().fold(self.given_recipe(text, caller)?, Recipe::reseeded));
        }
        let mut request = self.maze.request();
        (request.size, request.seed) = (self.size.or(request.size), Some(caller.seed(request.seed)));
        #[cfg(feature = "book")]
        if let Some(poster) = self.sheet.poster() {
            request = poster.fit(request, style);
        }
        request.resolve_with(caller.control)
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
