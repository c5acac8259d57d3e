//! Reading and writing files.
//!
//! A dialect only turns bytes into a [`Lattice`](lattice::Lattice) or a map. Telling the dialects
//! apart is in `reader`, and choosing the start and the goal is in `ends`.

pub(crate) mod context;
mod costs;
pub(crate) mod dialects;
pub(crate) mod document;
pub(crate) mod input;
mod marks;
mod mask;
pub(crate) mod reader;
#[cfg(feature = "save")]
pub(crate) mod save;
pub(crate) mod text;
pub(crate) mod tile_rows;
mod writer;

use std::path::Path;

use crate::{
    base::{
        error::{Error, Result, quoted},
        names::named_enum,
    },
    model::subject::Subject,
};

named_enum! {
    /// A file format. All can be written, and all but `svg`, `pdf`, `braille` and `lp` can be read.
    pub enum Format as "format" {
        /// Box-drawing characters.
        Box = "box",
        /// Walls of `██`.
        Blocks = "blocks",
        /// `+---+` art.
        Ascii = "ascii",
        /// A character a tile.
        Tiles = "tiles",
        /// Braille dots, which draw any grid on a terminal.
        Braille = "braille",
        /// The native document, which keeps everything.
        Json = "json",
        /// Node-link JSON, as networkx loads it.
        Graph = "graph",
        /// A vector drawing.
        Svg = "svg",
        /// A drawing in pixels.
        Png = "png",
        /// A vector drawing on one page.
        Pdf = "pdf",
        /// One pixel a tile, as a 1-bit PNG.
        Pixels = "pixels",
        /// One pixel a tile, as a binary PBM.
        Pbm = "pbm",
        /// A table of 1 for wall and 0 for floor.
        Csv = "csv",
        /// A numpy array of 1 for wall and 0 for floor.
        Npy = "npy",
        /// A hexadecimal digit of wall bits for each cell.
        Hex = "hex",
        /// Art of `_` and `|`.
        Underscore = "underscore",
        /// The CSV file of the pyamaze package.
        Pyamaze = "pyamaze",
        /// A contest board: a size line, then spaced letters.
        Board = "board",
        /// Micromouse text. For context, any of the three micromouse formats.
        Micromouse = "micromouse",
        /// Binary micromouse.
        Maz = "maz",
        /// Micromouse as a line of numbers for each cell.
        Num = "num",
        /// A map of the Moving AI benchmarks.
        MovingAi = "movingai",
        /// A Tiled map in XML.
        Tmx = "tmx",
        /// A Tiled map in JSON.
        Tmj = "tmj",
        /// The model of a shielding problem, for integer-programming solvers.
        Lp = "lp",
        /// For context, either Tiled format. Written as `tmx`.
        Tiled = "tiled",
        /// For context, a PNG, JPEG, GIF, BMP, WebP or PBM. Written as `png`.
        Picture = "picture",
    }
}

const BY_EXTENSION: &[Format] = {
    use Format::*;
    &[Svg, Png, Pdf, Json, Pbm, Csv, Npy, Hex, Maz, Num, Tmx, Tmj, Lp]
};

impl Format {
    /// The format that the extension of `path` stands for. `None` for `.txt` or no extension,
    /// which leave the choice to [`default_for`](Self::default_for).
    pub fn from_path(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let extension = path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "" | "txt" => Ok(None),
            "map" => Ok(Some(Self::MovingAi)),
            other => {
                BY_EXTENSION.iter().find(|format| format.name() == other).map(|&format| Some(format)).ok_or_else(|| {
                    let known: Vec<_> = BY_EXTENSION.iter().map(|format| format.name()).collect();
                    Error::usage(format!(
                        "no format is written as {}, only as .txt, .map, .{}",
                        quoted(&format!(".{other}")),
                        known.join(", .")
                    ))
                    .advice("end the name in one of those")
                    .hint("format", "name the format")
                })
            }
        }
    }

    /// The text format that suits `subject`, on a terminal or elsewhere.
    pub fn default_for<'a>(subject: impl Into<Subject<'a>>, terminal: bool) -> Self {
        match subject.into() {
            Subject::Map(_) => Self::Tiles,
            Subject::Maze(maze) if maze.grid.as_square().is_some() => Self::Box,
            Subject::Maze(_) if terminal => Self::Braille,
            Subject::Maze(_) => Self::Json,
        }
    }

    /// Whether the format is unfit for a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Picture | Self::Pdf | Self::Pixels | Self::Pbm | Self::Npy | Self::Maz)
    }
}
