//! The reader: its options, and what is done with all that a dialect finds.

use std::{io::Read, path::Path, sync::Arc};

use super::{
    Format,
    context::{Context, Purpose, ReadOptions},
    document::{Content, Document, no_picture},
    input::{Digest, check_length, drain, load},
    linked::file_name,
    origin::{Identity, Origin},
    recognise,
    source::Source,
};
use crate::{
    base::{
        control::Control,
        error::{Error, ErrorKind, Result},
        hint::Message,
        pos::Pos,
    },
    model::{
        draft::Found,
        ends,
        map::{Map, Moves, Piece},
        maze::Maze,
    },
    solve::Search,
};

/// Reads a maze or a map in any format, told from its content.
///
/// ```
/// use hedgerow::{Reader, Search};
///
/// let document = Reader::new().read("1,1,1,1\n0,0,0,1\n1,1,0,1\n")?;
/// assert_eq!(Search::new().solve(&document)?.route().unwrap().steps(), 3);
/// assert!(document.assumptions()[0].text().contains("'1' is wall"));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(super) from: Option<Format>,
    pub(super) options: ReadOptions,
}

impl Reader {
    /// A reader that settles everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the file is read for.
    #[must_use]
    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.options.purpose = purpose;
        self
    }

    /// Takes the file to be in this format.
    #[must_use]
    pub fn from(mut self, format: impl Into<Option<Format>>) -> Self {
        self.from = format.into();
        self
    }

    /// Says which symbols are wall in text, which colour is in a picture, or which kinds of object are in a Tiled map.
    /// Symbols that mean nothing else are then floor.
    #[must_use]
    pub fn wall(mut self, symbols: impl Into<String>) -> Self {
        self.options.wall = Some(symbols.into());
        self
    }

    /// Sets the start, whatever the file says.
    #[must_use]
    pub fn start(mut self, start: impl Into<Option<Pos>>) -> Self {
        self.options.start = start.into();
        self
    }

    /// Sets the goal, whatever the file says.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Pos>>) -> Self {
        self.options.goal = goal.into();
        self
    }

    /// Sets the start of a picture by a pixel, counted from the top left as a viewer shows it. For a PDF that
    /// is a point, 1/72 of an inch. It may lie anywhere in a corridor, or just outside a door.
    #[must_use]
    pub fn start_pixel(mut self, pixel: impl Into<Option<Pos>>) -> Self {
        self.options.pixel_ends[0] = pixel.into();
        self
    }

    /// Sets the goal of a picture, as [`start_pixel`](Self::start_pixel) sets its start.
    #[must_use]
    pub fn goal_pixel(mut self, pixel: impl Into<Option<Pos>>) -> Self {
        self.options.pixel_ends[1] = pixel.into();
        self
    }

    /// Calls `show` with each stage in the reading of a picture: its ink, and each proposal with the judge's reasons.
    #[cfg(feature = "pictures")]
    #[must_use]
    pub fn on_stage(mut self, show: impl Fn(&crate::vision::stage::PictureStage<'_>) + Send + Sync + 'static) -> Self {
        self.options.onlooker.0 = Some(Arc::new(show));
        self
    }

    /// Chooses the page of a PDF or a TIFF, counted from 1. The default is the first.
    #[must_use]
    pub fn page(mut self, page: impl Into<Option<u32>>) -> Self {
        self.options.page = page.into();
        self
    }

    /// Chooses a level of an LDtk project, or a sheet of a workbook, by its name.
    #[must_use]
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.options.level = Some(name.into());
        self
    }

    /// Sets the moves of a map, whatever its format says.
    #[must_use]
    pub fn moves(mut self, moves: impl Into<Option<Moves>>) -> Self {
        self.options.moves = moves.into();
        self
    }

    /// Adds a layer of a Tiled map whose tiles are wall.
    #[must_use]
    pub fn wall_layer(mut self, name: impl Into<String>) -> Self {
        self.options.wall_layers.push(name.into());
        self
    }

    /// Adds tile ids of a Tiled map that are wall, numbered as in its layer data.
    #[must_use]
    pub fn wall_tiles(mut self, ids: impl IntoIterator<Item = u32>) -> Self {
        self.options.wall_tiles.extend(ids);
        self
    }

    /// Adds a class, a name or a layer of the objects in an editor's map that are watchers.
    #[must_use]
    pub fn watcher_kind(mut self, kind: impl Into<String>) -> Self {
        self.options.watcher_kinds.push(kind.into());
        self
    }

    /// Adds one of those that are targets.
    #[must_use]
    pub fn target_kind(mut self, kind: impl Into<String>) -> Self {
        self.options.target_kinds.push(kind.into());
        self
    }

    /// Gives the contents of a file that a map names, such as a tileset, or of its Tiled project, where there is no
    /// folder to find it in. Only the last part of `name` counts.
    #[must_use]
    pub fn linked_file(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.options.linked.insert(file_name(name).into(), bytes.as_ref().into());
        self
    }

    /// Leaves out the cover of earlier plans, and a new plan that is written back takes its place. In a Tiled map
    /// that is what a plan added. No other format tells one obstacle from another, so there all go, and the file
    /// cannot be saved over.
    #[must_use]
    pub fn replan(mut self, replan: bool) -> Self {
        self.options.replan = replan;
        self
    }

    /// Reports the progress of reading to `control`, which can also stop it.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.options.control = control.clone();
        self
    }

    /// Reads the file at `path`, and any Tiled tilesets that it names.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        let identity = || Identity::Path(std::path::absolute(path).unwrap_or_else(|_| path.into()));
        let document = load(path).and_then(|bytes| self.beside(path).read_as(&bytes, identity()));
        document.map_err(|error| error.in_file(path.display()))
    }

    /// The same reader, looking in the folder of `path` for the files that the input names.
    pub(super) fn beside(&self, path: &Path) -> Self {
        let mut reader = self.clone();
        reader.options.folder = path.parent().map(Into::into);
        reader
    }

    /// Reads all that `source` gives.
    pub fn read_from(&self, source: impl Read) -> Result<Document> {
        self.read(drain(source, 0)?)
    }

    /// Reads the contents of a file.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Document> {
        self.read_as(bytes.as_ref(), Identity::Contents(Digest::of(bytes.as_ref())))
    }

    fn read_as(&self, bytes: &[u8], identity: Identity) -> Result<Document> {
        if self.options.purpose == Purpose::Any {
            return self.read_for_any_purpose(bytes, &identity);
        }
        check_length(bytes.len() as u64)?;
        let mut context = Context::new(&self.options, self.from.is_some(), bytes.len());
        let found = recognise::read(bytes, self.from, &mut context)?;

        let remarks = context.without_effect();
        let Context { mut notes, micromouse, source, given, if_no_route, takes_pixels, named, rows, .. } = context;
        if self.options.pixel_ends != [None; 2] && !takes_pixels && !source.as_ref().is_some_and(Source::is_picture) {
            return Err(no_picture());
        }
        let mut content = match found {
            Found::Maze(draft) if self.options.purpose.is_sight() => {
                Content::Map(ends::settle_maze(draft, given, micromouse, &mut Vec::new())?.to_map()?)
            }
            Found::Maze(draft) => Content::Maze(ends::settle_maze(draft, given, micromouse, &mut notes)?),
            Found::Map(mut map) => {
                // To all but shielding, a drawn route is an old solution.
                if !self.options.purpose.is_sight() {
                    map.walk.0 = None;
                }
                if self.options.replan && !source.as_ref().is_some_and(Source::is_level) {
                    let piece = if self.options.purpose == Purpose::Guard { Piece::Watcher } else { Piece::Obstacle };
                    let (planned, recipe) = (Vec::from_iter(map.all(piece)), map.recipe.clone());
                    planned.iter().try_for_each(|&pos| map.set_piece(pos, None))?;
                    map.recipe = recipe;
                    let count = planned.len();
                    notes.push(Message::new(format!(
                        "every {piece} is of an earlier plan and to be removed, {count} in all"
                    )));
                }
                let needs_a_walk = self.options.purpose == Purpose::Unseen
                    || self.options.purpose == Purpose::Shield && map.from_file.rules.hides_route();
                let guess = self.options.purpose == Purpose::Solve || needs_a_walk && map.walk.0.is_none();
                ends::settle_map(&mut map, given, guess, &mut notes)?;
                Content::Map(map)
            }
        };
        match (&mut content, self.options.moves) {
            (Content::Map(map), Some(moves)) => map.set_moves(moves),
            (Content::Maze(_), Some(Moves::Eight)) => {
                return Err(Error::usage("diagonal moves need a map of tiles, and this is a maze of cells")
                    .advice("convert it to tiles first"));
            }
            _ => {}
        }
        if let (Some(doubt), Content::Map(map), Purpose::Solve) = (if_no_route, &content, self.options.purpose)
            && Search::shortest().solve_with(map, &self.options.control)?.route().is_none()
        {
            return Err(doubt);
        }
        // The control is that of this reading alone.
        let options = ReadOptions { control: Control::new(), ..self.options.clone() };
        let origin = Some(Arc::new(Origin { identity, from: self.from, options, named }));
        let source = source.filter(|source| !self.options.purpose.is_sight() || !source.is_picture());
        Ok(Document { content, notes, remarks, source, origin, rows })
    }

    fn read_for_any_purpose(&self, bytes: &[u8], identity: &Identity) -> Result<Document> {
        let has_watcher = |document: &Document| matches!(&document.content, Content::Map(map) if map.all(Piece::Watcher).next().is_some());
        let options = ReadOptions { purpose: Purpose::Solve, may_be_board: true, ..self.options.clone() };
        let for_solving = Self { options, ..*self }.read_as(bytes, identity.clone());
        let may_be_board = match &for_solving {
            Ok(document) => has_watcher(document),
            Err(error) => matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage),
        };
        if may_be_board
            && let Ok(board) = self.clone().purpose(Purpose::Shield).read_as(bytes, identity.clone())
            && has_watcher(&board)
        {
            return Ok(board);
        }
        for_solving
    }
}

impl Maze {
    /// Reads a maze in any format. [`Reader`] has the options, and tells what was assumed.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Reader::new().read(bytes)?.into_maze()
    }
}

impl Map {
    /// Reads a map in any format, with the letters of a board: `S` is a target, and `A` and `B`
    /// are the ends. [`Reader`] has the options, and tells what was assumed.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Reader::new().purpose(Purpose::Shield).read(bytes)?.into_map()
    }
}
