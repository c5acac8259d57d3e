//! The table of formats, in the order in which they are recognised.

use std::path::Path;

use super::{
    Format,
    dialects::{
        art, hex,
        json::{foreign, graph, graph_out, native, native_out},
        lp, micromouse, movingai, npy, pixels, point_maze, pyamaze, reasoning_gym, signatures, sketch,
        sketch::Sketch,
        symbols,
        symbols::{nested, table::Alphabet},
        tokens, underscore,
    },
    row::{Holds, ReadFrom, Row, Writing},
};
use crate::{
    base::error::{Error, Result, quoted},
    draw::backends::{braille, svg},
    model::subject::Subject,
};

/// A reader or writer, or without its Cargo feature one that says so.
macro_rules! gated {
    ($feature:literal, |$($argument:ident),+| $body:expr) => {{
        #[cfg(feature = $feature)]
        {
            |$($argument),+| $body
        }
        #[cfg(not(feature = $feature))]
        {
            |$($argument),+| {
                $(let _ = $argument;)+
                Err(Error::left_out($feature))
            }
        }
    }};
}

macro_rules! holds {
    ($($thing:ident)*) => { Holds::all(&[$(Holds::$thing),*]) };
}

/// When the user names a format, the rows that answer to it are tried, and the last of them is not
/// asked whether it recognises the file. A row that recognises nothing is read, unnamed, by the more
/// general one beside it.
#[rustfmt::skip]
pub(super) static TABLE: &[Row] = {
    use Format::*;
    #[cfg(any(feature = "pictures", feature = "tiled", feature = "xlsx"))]
    use crate::format::dialects;
    &[
        Row {
            also: ART,
            reading: ReadFrom::Workbook(signatures::is_workbook, gated!("xlsx", |bytes, context| dialects::workbook::as_table(bytes, context))),
            ..Row::BLANK
        },
        Row {
            also: Format::ALL,
            reading: ReadFrom::Bytes(|bytes| signatures::refusal(bytes).is_some(), |bytes, _| Err(signatures::refusal(bytes).expect("it was recognised"))),
            ..Row::BLANK
        },
        Row {
            format: Some(Png), also: &[Picture], extension: Some("png"), is_binary: true,
            reading: ReadFrom::Bytes(signatures::is_picture, gated!("pictures", |bytes, context| dialects::picture::read(bytes, context))),
            writing: Writing::Any(gated!("png", |diagram, out| crate::draw::backends::raster::write(diagram, out))),
            check: gated!("png", |profile| crate::draw::backends::raster::check(profile)),
            holds: holds!(EVERYTHING LOOK),
            ..Row::BLANK
        },
        Row {
            format: Some(Gif), extension: Some("gif"), is_binary: true,
            reading: ReadFrom::Bytes(|_| false, gated!("pictures", |bytes, context| dialects::picture::read(bytes, context))),
            writing: Writing::Any(gated!("gif", |diagram, out| crate::draw::backends::gif::write(diagram, out))),
            check: gated!("gif", |profile| crate::draw::backends::gif::check(profile)),
            holds: holds!(EVERYTHING LOOK),
            ..Row::BLANK
        },
        Row {
            format: Some(Pixels), is_binary: true,
            reading: ReadFrom::Bytes(|_| false, gated!("pictures", |bytes, context| dialects::picture::read_pixels(bytes, context))),
            writing: Writing::Any(gated!("png", |diagram, out| pixels::write(diagram, true, out))),
            holds: holds!(DOORS FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(Pbm), extension: Some("pbm"), is_binary: true,
            reading: ReadFrom::Bytes(|_| false, gated!("pictures", |bytes, context| dialects::picture::read_pixels(bytes, context))),
            writing: Writing::Any(|diagram, out| pixels::write(diagram, false, out)),
            holds: holds!(DOORS FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(Npy), extension: Some("npy"), is_binary: true,
            reading: ReadFrom::Bytes(|bytes| bytes.starts_with(npy::MAGIC), npy::read),
            writing: Writing::Any(npy::write),
            holds: holds!(FOUR_MOVES FRAME),
            ..Row::BLANK
        },
        Row {
            format: Some(Pdf), extension: Some("pdf"), is_binary: true,
            reading: ReadFrom::Bytes(signatures::is_pdf, gated!("pdf-pages", |bytes, context| dialects::picture::read_pdf(bytes, context))),
            writing: Writing::Any(gated!("pdf", |diagram, out| crate::draw::backends::pdf::write(diagram, out))),
            check: gated!("pdf", |profile| crate::draw::backends::pdf::check(profile)),
            holds: holds!(EVERYTHING LOOK),
            ..Row::BLANK
        },
        Row {
            format: Some(Stl), extension: Some("stl"), is_binary: true,
            writing: Writing::Cells(gated!("solid", |diagram, maze, out| crate::draw::solid::stl::write(diagram, maze, out))),
            check: gated!("solid", |profile| crate::draw::solid::plan::check(profile)),
            holds: holds!(ANY_GRID ENDS GOALS SHARED_TILES DOORS OUTLINE HOLES FOUR_MOVES SIZES HEIGHTS),
            ..Row::BLANK
        },
        Row {
            format: Some(Cut),
            writing: Writing::Cells(gated!("solid", |diagram, maze, out| crate::draw::solid::cut::write(diagram, maze, out))),
            check: gated!("solid", |profile| crate::draw::solid::plan::check_flat(profile)),
            holds: holds!(ANY_GRID ENDS GOALS SHARED_TILES DOORS OUTLINE HOLES FOUR_MOVES SIZES),
            ..Row::BLANK
        },
        Row {
            format: Some(Maz), also: &[Micromouse], extension: Some("maz"), is_binary: true,
            reading: ReadFrom::Bytes(micromouse::is_maz, micromouse::read_maz),
            writing: Writing::Cells(micromouse::write_maz),
            check: micromouse::check_maz,
            holds: holds!(FOUR_MOVES),
            ..Row::BLANK
        },
        Row { reading: ReadFrom::Bytes(reasoning_gym::is_question, reasoning_gym::read), ..Row::BLANK },
        #[cfg(feature = "encodings")]
        Row { also: ART, reading: ReadFrom::Encoded(super::text::dos::is_art, super::text::dos::decode), ..Row::BLANK },
        Row {
            format: Some(Svg), extension: Some("svg"),
            reading: ReadFrom::Markup(signatures::is_svg, gated!("svg", |text, context| dialects::picture::read_svg(text, context))),
            writing: Writing::Any(svg::write),
            holds: holds!(EVERYTHING LOOK),
            ..Row::BLANK
        },
        Row {
            format: Some(Tmx), also: &[Tiled, Tmj], extension: Some("tmx"),
            reading: ReadFrom::Markup(signatures::is_xml, gated!("tiled", |text, context| dialects::tiled::read(text, context))),
            writing: Writing::Linked(gated!("tiled", |diagram, tileset, out| dialects::tiled::write::write(diagram, false, tileset, out))),
            check: gated!("tiled", |_profile| Ok(())),
            holds: holds!(ROUTE PIECES GAZES PATROLS OPACITY ENDS GOALS SHARED_TILES RESERVED FOUR_MOVES FRAME LONE_TARGET ROOMS LOCKS),
            ..Row::BLANK
        },
        Row {
            reading: ReadFrom::Markup(signatures::is_ros_map, gated!("pictures", |text, context| dialects::ros::read(text, context))),
            ..Row::BLANK
        },
        Row {
            format: Some(Json), also: &[Graph], extension: Some("json"),
            reading: ReadFrom::Json(native::is_native, native::read),
            writing: Writing::Any(native_out::write),
            holds: holds!(EVERYTHING),
            ..Row::BLANK
        },
        Row {
            format: Some(Graph), also: &[Json],
            reading: ReadFrom::Json(graph::is_graph, graph::read),
            writing: Writing::Any(graph_out::write),
            holds: holds!(ANY_GRID ROUTE ENDS GOALS SHARED_TILES DOORS FOUR_MOVES EIGHT_MOVES OUTLINE HOLES FRAME),
            ..Row::BLANK
        },
        Row {
            format: Some(Tmj), also: &[Tiled, Tmx, Json, Graph], extension: Some("tmj"),
            reading: ReadFrom::Json(signatures::is_tmj, gated!("tiled", |json, context| dialects::tiled::read(json.text, context))),
            writing: Writing::Linked(gated!("tiled", |diagram, tileset, out| dialects::tiled::write::write(diagram, true, tileset, out))),
            check: gated!("tiled", |_profile| Ok(())),
            holds: holds!(ROUTE PIECES GAZES PATROLS OPACITY ENDS GOALS SHARED_TILES RESERVED FOUR_MOVES FRAME LONE_TARGET ROOMS LOCKS),
            ..Row::BLANK
        },
        Row {
            format: Some(Ldtk), also: &[Json], extension: Some("ldtk"),
            reading: ReadFrom::Json(signatures::is_ldtk, gated!("tiled", |json, context| dialects::tiled::read_ldtk(json, context))),
            writing: Writing::Any(|_, _| Err(no_project())),
            check: |_| Err(no_project()),
            holds: holds!(EVERYTHING),
            ..Row::BLANK
        },
        Row { also: &[Json], reading: ReadFrom::Json(reasoning_gym::is_entry, reasoning_gym::read_entry), ..Row::BLANK },
        Row { also: &[Json, Graph], reading: ReadFrom::Json(|_| true, foreign::read), ..Row::BLANK },
        Row {
            format: Some(Tokens), extension: Some("tokens"),
            reading: ReadFrom::Plain(tokens::is_list, tokens::read),
            writing: Writing::Cells(tokens::write),
            check: tokens::check,
            holds: holds!(ROUTE ENDS SHARED_TILES FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(MovingAi), extension: Some("map"),
            reading: ReadFrom::Lines(movingai::is_map, movingai::read),
            writing: Writing::Any(movingai::write),
            holds: holds!(WATER EIGHT_MOVES FRAME),
            ..Row::BLANK
        },
        Row {
            format: Some(Pyamaze),
            reading: ReadFrom::Lines(pyamaze::is_table, |lines, _| pyamaze::read(lines)),
            writing: Writing::Cells(pyamaze::write),
            holds: holds!(FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(Num), also: &[Micromouse], extension: Some("num"),
            reading: ReadFrom::Lines(micromouse::is_num, micromouse::read_num),
            writing: Writing::Cells(micromouse::write_num),
            holds: holds!(FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(Hex), extension: Some("hex"), has_own_walls: true,
            reading: ReadFrom::Lines(hex::is_digits, hex::read),
            writing: Writing::Cells(hex::write),
            holds: holds!(ROUTE ENDS SHARED_TILES FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(PointMaze),
            reading: ReadFrom::Plain(|_| false, |text, context| nested::read_nested(text, 0, Some(Alphabet::Csv), context)),
            writing: Writing::Any(point_maze::write),
            holds: holds!(ENDS GOALS FOUR_MOVES FRAME),
            ..Row::BLANK
        },
        Row {
            also: &[Csv, Json, Graph],
            reading: ReadFrom::Plain(nested::is_nested, |text, context| nested::read_nested(text, 0, None, context)),
            ..Row::BLANK
        },
        Row {
            format: Some(Underscore), has_own_walls: true,
            reading: ReadFrom::Art(underscore::is_art, underscore::read),
            writing: Writing::Cells(|diagram, _, out| underscore::write(diagram, out)),
            holds: holds!(FOUR_MOVES),
            ..Row::BLANK
        },
        Row {
            format: Some(Box), has_own_walls: true,
            reading: ReadFrom::Art(art::is_box_art, art::read_strictly),
            writing: Writing::Cells(|diagram, _, out| sketch::write(diagram, Sketch::Box, out)),
            holds: holds!(ART SHARED_TILES DOORS OUTLINE),
            ..Row::BLANK
        },
        Row {
            format: Some(Micromouse), has_own_walls: true,
            reading: ReadFrom::Art(art::is_micromouse, art::read_micromouse),
            writing: Writing::Cells(|diagram, _, out| sketch::write(diagram, Sketch::Micromouse, out)),
            holds: holds!(ART SHARED_TILES OUTLINE),
            ..Row::BLANK
        },
        Row {
            format: Some(Ascii), has_own_walls: true,
            reading: ReadFrom::Art(art::is_art, art::read),
            writing: Writing::Cells(|diagram, _, out| sketch::write(diagram, Sketch::Ascii, out)),
            holds: holds!(ART SHARED_TILES DOORS OUTLINE),
            ..Row::BLANK
        },
        Row {
            format: Some(Board),
            reading: ReadFrom::Art(|_| false, |lines, context| symbols::read(lines, Some(Alphabet::Board), context)),
            writing: Writing::Any(|diagram, out| sketch::write(diagram, Sketch::Board, out)),
            holds: holds!(ART PIECES RESERVED FRAME LONE_TARGET),
            ..Row::BLANK
        },
        Row {
            format: Some(Blocks),
            reading: ReadFrom::Art(|_| false, |lines, context| symbols::read(lines, Some(Alphabet::Blocks), context)),
            writing: Writing::Any(|diagram, out| sketch::write(diagram, Sketch::Blocks, out)),
            holds: holds!(ART PIECES RESERVED DOORS OUTLINE),
            ..Row::BLANK
        },
        Row {
            format: Some(Csv), extension: Some("csv"),
            reading: ReadFrom::Art(|_| false, |lines, context| symbols::read(lines, Some(Alphabet::Csv), context)),
            writing: Writing::Any(|diagram, out| sketch::write(diagram, Sketch::Csv, out)),
            holds: holds!(FOUR_MOVES FRAME),
            ..Row::BLANK
        },
        Row {
            format: Some(Tiles),
            reading: ReadFrom::Art(|_| false, |lines, context| symbols::read(lines, Some(Alphabet::Tiles), context)),
            writing: Writing::Any(|diagram, out| sketch::write(diagram, Sketch::Tiles, out)),
            holds: holds!(ART PIECES RESERVED FRAME),
            ..Row::BLANK
        },
        Row { reading: ReadFrom::Art(|_| true, |lines, context| symbols::read(lines, None, context)), ..Row::BLANK },
        Row {
            format: Some(Braille), writing: Writing::Cells(braille::write),
            check: braille::check,
            holds: holds!(EVERYTHING ANSI),
            ..Row::BLANK
        },
        Row {
            format: Some(Lp), extension: Some("lp"), writing: Writing::Any(lp::write),
            check: lp::check,
            holds: holds!(EVERYTHING),
            ..Row::BLANK
        },
    ]
};

fn no_project() -> Error {
    Error::usage(
        "only an answer is written as LDtk, into the project that was read, and that must hold its levels itself",
    )
    .advice("in LDtk, turn off saving levels to separate files")
    .hint("format=tmx", "write a Tiled map")
}

/// The formats of plain text.
const ART: &[Format] = {
    use Format::*;
    &[MovingAi, Pyamaze, Num, Hex, Underscore, Box, Micromouse, Ascii, Board, Blocks, Csv, Tiles, Tokens, PointMaze]
};

impl Format {
    /// The row that writes this format.
    pub(super) fn row(self) -> &'static Row {
        let own = TABLE.iter().find(|row| row.format == Some(self));
        own.or_else(|| TABLE.iter().find(|row| row.format.is_some() && row.answers_to(self)))
            .expect("every format is in the table")
    }

    /// The format that the extension of `path` stands for. `None` for `.txt` or no extension,
    /// which leave the choice to [`default_for`](Self::default_for).
    pub fn from_path(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let extension = path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if matches!(&*extension, "" | "txt") {
            return Ok(None);
        }
        if let Some(row) = TABLE.iter().find(|row| row.extension == Some(&extension)) {
            return Ok(row.format);
        }
        let known: Vec<_> = TABLE.iter().filter_map(|row| row.extension).collect();
        let message = format!(
            "no format is written as {}, only as .txt, .{}",
            quoted(&format!(".{extension}")),
            known.join(", .")
        );
        Err(Error::usage(message).advice("end the name in one of those").hint("format", "name the format"))
    }

    /// The text format that suits `subject`, on a terminal or elsewhere.
    pub fn default_for<'a>(subject: impl Into<Subject<'a>>, terminal: bool) -> Self {
        match subject.into() {
            Subject::Map(map) if map.rule.is_some() => Self::Json,
            // Letters would lose the patrols that it was made for.
            Subject::Map(map) if !terminal && map.recipe().is_some() && !map.patrols.is_empty() => Self::Json,
            Subject::Map(_) => Self::Tiles,
            Subject::Maze(maze)
                if maze.grid.as_square().is_some() && maze.crossings.is_none() && maze.rule.is_none() =>
            {
                Self::Box
            }
            Subject::Maze(_) if terminal => Self::Braille,
            Subject::Maze(_) => Self::Json,
        }
    }

    /// Whether the format is unfit for a terminal.
    pub fn is_binary(self) -> bool {
        self.row().is_binary
    }
}
