//! The reader: its options, and telling the formats apart by their content.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    Format,
    dialects::{
        art, hex, json, micromouse, movingai, npy, pyamaze, symbols,
        symbols::nested::{is_nested, read_nested},
        underscore,
    },
    document::{Content, Document},
    text,
    text::{Line, decode::decode, prose},
};
use crate::{
    base::{
        control::{Control, Meter},
        error::{Error, Result, grouped},
        hint::Message,
        limits, memory,
        names::named_enum,
        pos::Pos,
    },
    draw::origin::Origin,
    model::{draft::Found, ends, map::Moves},
};

named_enum! {
    /// What a file is read for. It decides what ambiguous letters mean, and whether ends are guessed.
    #[derive(Default)]
    pub enum Purpose as "purpose" {
        /// `S` is the start, and ends that the file does not give are guessed.
        #[default]
        Solve = "solve",
        /// `S` is a target and `X` is floor. The result is always a map, and no ends are guessed.
        Shield = "shield",
        /// As for shielding, but ends are guessed unless the file has a route drawn in it.
        Unseen = "unseen",
        /// Letters are read as for solving, but a map without ends stays so.
        Convert = "convert",
    }
}

impl Purpose {
    pub(super) fn is_sight(self) -> bool {
        matches!(self, Self::Shield | Self::Unseen)
    }
}

/// Reads a maze or a map in any format, told from its content.
///
/// ```
/// use hedgerow::{Reader, Search};
///
/// let document = Reader::new().read("1,1,1,1\n0,0,0,1\n1,1,0,1\n")?;
/// assert_eq!(Search::new().solve(&document)?.route().unwrap().steps(), 3);
/// assert!(document.note().unwrap().contains("'1' is wall"));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) purpose: Purpose,
    pub(crate) from: Option<Format>,
    pub(crate) wall: Option<String>,
    pub(super) start: Option<Pos>,
    pub(super) goal: Option<Pos>,
    moves: Option<Moves>,
    pub(super) wall_layers: Vec<String>,
    pub(super) wall_tiles: Vec<u32>,
    /// Where files that the input names are looked for.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    pub(super) folder: Option<PathBuf>,
    pub(crate) control: Control,
}

/// One file being read.
pub(crate) struct Context<'a> {
    pub reader: &'a Reader,
    /// What was assumed, each as a clause that can follow "assumed that".
    pub notes: Vec<Message>,
    /// Whether the ends follow the micromouse convention.
    pub micromouse: bool,
    pub origin: Option<Origin>,
    /// The start and the goal that the user chose.
    pub given: [Option<Pos>; 2],
    /// Counts bytes of the file.
    pub meter: Meter<'a>,
}

impl Reader {
    /// A reader that settles everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the file is read for.
    #[must_use]
    pub fn purpose(mut self, purpose: Purpose) -> Self {
        self.purpose = purpose;
        self
    }

    /// Takes the file to be in this format.
    #[must_use]
    pub fn from(mut self, format: impl Into<Option<Format>>) -> Self {
        self.from = format.into();
        self
    }

    /// Says which symbols are wall in text, or which colour is in a picture. Symbols that mean
    /// nothing else are then floor.
    #[must_use]
    pub fn wall(mut self, symbols: impl Into<String>) -> Self {
        self.wall = Some(symbols.into());
        self
    }

    /// Sets the start, whatever the file says.
    #[must_use]
    pub fn start(mut self, start: impl Into<Option<Pos>>) -> Self {
        self.start = start.into();
        self
    }

    /// Sets the goal, whatever the file says.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Pos>>) -> Self {
        self.goal = goal.into();
        self
    }

    /// Sets the moves of a map, whatever its format says.
    #[must_use]
    pub fn moves(mut self, moves: impl Into<Option<Moves>>) -> Self {
        self.moves = moves.into();
        self
    }

    /// Adds a layer of a Tiled map whose tiles are wall.
    #[must_use]
    pub fn wall_layer(mut self, name: impl Into<String>) -> Self {
        self.wall_layers.push(name.into());
        self
    }

    /// Adds tile ids of a Tiled map that are wall, numbered as in its layer data.
    #[must_use]
    pub fn wall_tiles(mut self, ids: impl IntoIterator<Item = u32>) -> Self {
        self.wall_tiles.extend(ids);
        self
    }

    /// Reports the progress of reading to `control`, which can also stop it.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Reads the file at `path`, and any Tiled tilesets that it names.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        let reader = Self { folder: path.parent().map(Into::into), ..self.clone() };
        load(path).and_then(|bytes| reader.read(bytes)).map_err(|error| error.in_file(path.display()))
    }

    /// Reads all that `source` gives.
    pub fn read_from(&self, source: impl Read) -> Result<Document> {
        self.read(drain(source, 0)?)
    }

    /// Reads the contents of a file.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Document> {
        let bytes = bytes.as_ref();
        check_length(bytes.len() as u64)?;
        let meter = self.control.meter("Reading", bytes.len());
        let micromouse = self.from == Some(Format::Micromouse);
        let given = [self.start, self.goal];
        let mut context = Context { reader: self, notes: Vec::new(), micromouse, origin: None, given, meter };
        let found = context.any(bytes)?;

        let Context { mut notes, micromouse, origin, given, .. } = context;
        let mut content = match found {
            Found::Maze(draft) if self.purpose.is_sight() => {
                Content::Map(ends::settle_maze(draft, given, micromouse, &mut Vec::new())?.to_map()?)
            }
            Found::Maze(draft) => Content::Maze(ends::settle_maze(draft, given, micromouse, &mut notes)?),
            Found::Map(mut map) => {
                // To all but shielding, a drawn route is an old solution.
                map.walk.0.take_if(|_| !self.purpose.is_sight());
                let guess = self.purpose == Purpose::Solve || self.purpose == Purpose::Unseen && map.walk.0.is_none();
                ends::settle_map(&mut map, given, guess, &mut notes)?;
                Content::Map(map)
            }
        };
        match (&mut content, self.moves) {
            (Content::Map(map), Some(moves)) => map.moves = moves,
            (Content::Maze(_), Some(Moves::Eight)) => {
                return Err(Error::usage("diagonal moves need a map of tiles, and this is a maze of cells")
                    .advice("convert it to tiles first"));
            }
            _ => {}
        }
        Ok(Document {
            content,
            notes,
            origin: origin.filter(|origin| !self.purpose.is_sight() || matches!(origin, Origin::Level(_))),
        })
    }
}

fn check_length(length: u64) -> Result<()> {
    if length > limits::INPUT_BYTES {
        let limit = grouped(limits::INPUT_BYTES);
        return Err(Error::limit(format!(
            "the input is past the limit of {limit} bytes; use a denser format, such as json or pixels"
        )));
    }
    Ok(())
}

/// The contents of a file, within the limit.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length)?;
    drain(file, length as usize)
}

fn drain(source: impl Read, expected: usize) -> Result<Vec<u8>> {
    let mut bytes = memory::reserved(expected)?;
    source.take(limits::INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// Whether a file begins as a PNG, JPEG, GIF, BMP, WebP or netpbm picture does.
pub(super) fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => {
            true
        }
        [b'P', b'1'..=b'6', space, rest @ ..] => {
            space.is_ascii_whitespace() && matches!(rest.trim_ascii_start().first(), Some(b'#' | b'1'..=b'9'))
        }
        _ => false,
    }
}

fn not_readable(what: &str) -> Error {
    Error::input(format!("{what} cannot be read; use the maze's json, or render the drawing as a PNG and read that"))
}

impl Context<'_> {
    fn any(&mut self, bytes: &[u8]) -> Result<Found> {
        use Format::*;
        match self.reader.from {
            _ if bytes.is_empty() => Err(text::empty()),
            Some(format @ (Svg | Pdf | Braille | Lp)) => Err(not_readable(&format!("the {format} format"))),
            Some(Png | Picture | Pixels | Pbm) => self.picture(bytes),
            None if is_picture(bytes) => self.picture(bytes),
            Some(Npy) => npy::read(bytes, self),
            None if bytes.starts_with(npy::MAGIC) => npy::read(bytes, self),
            None if bytes.starts_with(b"%PDF-") => Err(not_readable("a PDF")),
            Some(Maz) => micromouse::read_maz(bytes, self),
            None | Some(Micromouse) if micromouse::is_maz(bytes) => micromouse::read_maz(bytes, self),
            _ => self.text(&decode(bytes)?),
        }
    }

    fn picture(&mut self, bytes: &[u8]) -> Result<Found> {
        #[cfg(feature = "pictures")]
        return crate::vision::read(bytes, self);
        #[cfg(not(feature = "pictures"))]
        return Err(Error::left_out("pictures")).inspect(|_| _ = bytes);
    }

    pub(super) fn tiled(&mut self, source: &str) -> Result<Found> {
        #[cfg(feature = "tiled")]
        return crate::format::dialects::tiled::read(source, self);
        #[cfg(not(feature = "tiled"))]
        return Err(Error::left_out("tiled")).inspect(|_| _ = source);
    }

    fn text(&mut self, whole: &str) -> Result<Found> {
        use Format::*;
        let from = self.reader.from;
        let source = text::unfenced(whole);
        let opening = source.trim_start();
        let is_markup = opening.starts_with("<?xml")
            || opening.starts_with("<map")
            || opening.starts_with("<svg")
            || opening.starts_with("<!");
        match from {
            Some(Tmx | Tmj | Tiled) => return self.tiled(&source),
            None if is_markup && source.contains("<svg") => return Err(not_readable("an SVG")),
            None if is_markup => return self.tiled(&source),
            Some(Json | Graph) => return json::read(&source, self),
            None if json::is_json(&source) => return json::read(&source, self),
            _ => {}
        }
        let lines = text::lines(&source)?;
        let is = |format, test: fn(&[Line<'_>]) -> bool| from == Some(format) || from.is_none() && test(&lines);
        if is(MovingAi, movingai::is_map) {
            movingai::read(&lines, self)
        } else if is(Pyamaze, pyamaze::is_table) {
            pyamaze::read(&lines)
        } else if is(Num, micromouse::is_num) || from == Some(Micromouse) && micromouse::is_num(&lines) {
            micromouse::read_num(&lines, self)
        } else if from == Some(Hex) || self.reader.wall.is_none() && is(Hex, hex::is_digits) {
            hex::read(&lines, self)
        } else if matches!(from, None | Some(Csv)) && is_nested(&source) {
            read_nested(&source, 0, self)
        } else {
            self.picture_in_text(lines)
        }
    }

    /// The dialects that draw the maze in characters, and so may have a title above them.
    fn picture_in_text(&mut self, lines: Vec<Line<'_>>) -> Result<Found> {
        use Format::*;
        let body = prose::body(lines, &mut self.notes)?;
        match self.reader.from {
            Some(Underscore) => underscore::read(body, self),
            Some(Box | Ascii | Micromouse) => art::read(body, self),
            None if self.reader.wall.is_none() && underscore::is_art(&body) => underscore::read(body, self),
            None if self.reader.wall.is_none() && art::is_art(&body) => art::read(body, self),
            _ => symbols::read(body, self),
        }
    }
}
