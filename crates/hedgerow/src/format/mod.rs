//! Reading and writing files.
//!
//! A dialect only turns bytes into walls, or a diagram into bytes. `table` has a row for each, and
//! `recognise` and `writer` choose from it.

pub(crate) mod context;
mod costs;
pub(crate) mod dialects;
pub(crate) mod document;
pub(crate) mod drawing;
mod drawn;
#[cfg(feature = "save")]
pub(crate) mod in_place;
pub(crate) mod input;
pub(crate) mod linked;
mod lists;
mod locate;
mod marks;
mod mask;
mod origin;
#[cfg(feature = "pictures")]
mod other_ends;
mod photograph;
mod picture;
pub(crate) mod reader;
pub(crate) mod recognise;
pub(crate) mod remarks;
#[cfg(feature = "save")]
pub(crate) mod replace;
pub(crate) mod row;
#[cfg(feature = "save")]
pub(crate) mod save;
pub(crate) mod source;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tile_rows;
mod write_back;
mod writer;

use crate::base::names::named_enum;

named_enum! {
    /// A file format. All can be written, and all but `svg`, `pdf`, `braille`, `lp`, `cut` and `stl` can be read.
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
        /// The closed outlines of the walls and of a base plate, as SVG in millimetres, for a laser cutter.
        Cut = "cut",
        /// The walls on their base plate as one solid, in millimetres, for a 3D printer.
        Stl = "stl",
        /// The adjacency list of the maze-dataset package, on one line.
        Tokens = "tokens",
        /// The nested lists of Gymnasium-Robotics' PointMaze.
        PointMaze = "point-maze",
        /// A drawing in pixels, and of a timed route an animation.
        Gif = "gif",
        /// A project of the LDtk editor. Only the one that was read can be written, with an answer added.
        Ldtk = "ldtk",
    }
}
