//! Writing a drawing in any format.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use super::{
    Format,
    dialects::{exposure, pixels},
    drawing::Drawing,
    row::{Holds, Writing},
    source::Source,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
    },
    draw::{
        Diagram,
        overlay::Overlay,
        profile::{Base, Profile},
        style::Style,
    },
    grid::square::Square,
    model::{contract::route_in_cells, expand::flat_square, maze::Maze, subject::Subject},
    recipe::Recipe,
};

/// Where a drawing is going. Only a Tiled map needs to know.
pub(super) struct Destination<'a> {
    pub path: Option<&'a Path>,
    /// The name of the picture of the tileset.
    pub tileset: &'a str,
}

/// Remembers why writing failed.
struct Watched<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Watched<'_> {
    /// Encoders wrap the failure in errors of their own, which hide that a pipe was closed or a disk is full.
    fn blamed(self, written: Result<()>) -> Result<()> {
        match self.failure {
            Some(failure) if written.is_err() => Err(failure.into()),
            _ => written,
        }
    }

    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        if let Err(error) = &result
            && error.kind() != io::ErrorKind::Interrupted
        {
            self.failure.get_or_insert_with(|| io::Error::new(error.kind(), error.to_string()));
        }
        result
    }
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write(bytes);
        self.watch(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.watch(result)
    }
}

impl Format {
    /// Like [`Drawing::check_format`] for what `recipe` will make, before it is made.
    #[doc(hidden)]
    pub fn check_recipe(self, recipe: &Recipe, style: &Style) -> Result<()> {
        let grid = recipe.grid();
        let base = if recipe.is_for_map() && grid.as_square().is_some() {
            let tiles = |side: u32| if recipe.map_kind().is_some() { side.into() } else { 2 * u64::from(side) + 1 };
            let size = Square::new(tiles(grid.width()), tiles(grid.height()), "tiles")?.size();
            Base::Map { size, has_pieces: recipe.has_pieces() }
        } else {
            Base::Maze { grid, has_bridges: recipe.has_bridges() }
        };
        style.check()?;
        if let Base::Maze { grid, .. } = base {
            crate::draw::illustration::check(grid, style)?;
        }
        self.check(&Profile::planned(base, recipe.puzzle_kind(), style))
    }

    /// Whether it holds any grid as it is, and not only as a sketch in text.
    pub(crate) fn holds_any_grid(self) -> bool {
        self.row().holds.has(Holds::ANY_GRID)
            && (self.row().holds.has(Holds::LOOK) || self.row().holds.has(Holds::SIZES) || self == Self::Json)
    }

    /// Refuses what this format cannot hold, or what would be past a limit in it.
    fn check(self, profile: &Profile<'_>) -> Result<()> {
        let row = self.row();
        let (needed, others) = match profile.base {
            Base::Maze { .. } => (Holds::PUZZLE, "write json, svg, png, pdf or braille"),
            Base::Map { .. } => (Holds::LOCKS, "write json, tmx, tmj, svg, png or pdf"),
        };
        if let Some(kind) = profile.puzzle.filter(|_| !row.holds.has(needed)) {
            return Err(kind.lost_in(&format!("the {self} format")).hint("format", others));
        }
        match profile.base {
            Base::Maze { grid, has_bridges } if !row.holds.has(Holds::ANY_GRID) => _ = flat_square(grid, has_bridges)?,
            Base::Map { has_pieces: true, .. } if matches!(row.writing, Writing::Cells(_)) => {
                let error = Error::usage(format!("the {self} format has no place for watchers, targets or obstacles"));
                return Err(error.hint("format", "use tiles, json, svg or png"));
            }
            _ => {}
        }
        (row.check)(profile)
    }
}

impl Recipe {
    /// Makes the maze and writes it a pixel a tile, as [`Format::Pbm`] or [`Format::Pixels`], without ever holding all of it. That
    /// needs a [`chunk`](Self::chunk), and no window, loops, rooms, bridges, pieces or ends that depend on the maze.
    pub fn write_streamed(&self, format: Format, control: &Control, mut out: impl Write) -> Result<()> {
        if !self.streams_to(format) {
            return Err(Error::usage("only a perfect maze in chunks can be streamed, and only as pbm or pixels"));
        }
        let mut watched = Watched { out: &mut out, failure: None };
        let mut buffered = BufWriter::with_capacity(1 << 16, &mut watched);
        let written =
            pixels::stream(self, format == Format::Pixels, control, &mut buffered).and_then(|()| Ok(buffered.flush()?));
        drop(buffered);
        watched.blamed(written)
    }

    pub(crate) fn streams_to(&self, format: Format) -> bool {
        self.can_stream() && matches!(format, Format::Pbm | Format::Pixels)
    }
}

impl Drawing<'_> {
    /// Writes the drawing in `format`. The output is buffered and flushed.
    ///
    /// A square maze goes into a format of tiles expanded. A map goes into a format of cells only
    /// if it is laid out like an expanded maze.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        self.write_for(
            self.choose_format(format, None, false)?,
            &Destination { path: None, tileset: "hedgerow-tiles.png" },
            out,
        )
    }

    /// Writes the drawing as SVG.
    pub fn write_svg(&self, out: impl Write) -> Result<()> {
        self.write(Format::Svg, out)
    }

    /// `format` is one that [`choose_format`](Self::choose_format) gave.
    pub(super) fn write_for(&self, format: Format, destination: &Destination<'_>, mut out: impl Write) -> Result<()> {
        self.diagram.check()?;
        self.check_format(format)?;
        let mut watched = Watched { out: &mut out, failure: None };
        let written = self.write_buffered(format, destination, &mut watched);
        watched.blamed(written)
    }

    fn write_buffered(&self, format: Format, destination: &Destination<'_>, out: &mut dyn Write) -> Result<()> {
        let (row, out) = (format.row(), &mut BufWriter::with_capacity(1 << 16, out));
        // Escape codes are for the formats that people look at, not those that programs load.
        let diagram = &Diagram { ansi: self.diagram.ansi && row.holds.has(Holds::ANSI), ..self.diagram.clone() };
        if let (Some(Overlay::Exposure { exposure, counts_watchers }), Format::Npy | Format::Csv) =
            (diagram.overlay, format)
        {
            let write = if format == Format::Npy { exposure::write_npy } else { exposure::write_csv };
            return write(exposure, counts_watchers, out).and_then(|()| Ok(out.flush()?));
        }
        match (self.own_file(format), &row.writing) {
            (Some(source), _) => self.write_back(source, destination.path, out)?,
            (None, Writing::Any(write)) => write(diagram, out)?,
            (None, Writing::Cells(write)) => in_cells(diagram, |diagram, maze| write(diagram, maze, out))?,
            (None, Writing::Linked(write)) => write(diagram, destination.tileset, out)?,
            (None, Writing::None) => unreachable!("every row with a format writes it"),
        }
        Ok(out.flush()?)
    }

    /// Refuses, without the work of writing, a `format` that cannot hold this maze or map, or in which
    /// it would be past a limit. Call it before long work on a route or a plan.
    #[doc(hidden)]
    pub fn check_format(&self, format: Format) -> Result<()> {
        self.diagram.style.check()?;
        let holds_exposure = matches!(format, Format::Npy | Format::Csv | Format::Tmx | Format::Tmj | Format::Ldtk);
        if self.shows_exposure() && !holds_exposure && !format.row().holds.has(Holds::LOOK) {
            return Err(Error::usage(format!("the {format} format has no place for exposure"))
                .hint("format", "write png, svg, pdf, csv, npy or the editor's map"));
        }
        match format.row().format {
            Some(Format::Ldtk) if self.source.is_some_and(|source| source.format() == Format::Ldtk) => Ok(()),
            // A route goes over the user's picture at the size that it has.
            Some(Format::Png) if self.source.is_some_and(Source::is_picture) => Ok(()),
            Some(Format::Tmx | Format::Tmj) => format.check(&Profile::of(&self.diagram)).and(self.check_cover_tile()),
            _ => format.check(&Profile::of(&self.diagram)),
        }
    }

    pub(super) fn shows_exposure(&self) -> bool {
        matches!(self.diagram.overlay, Some(Overlay::Exposure { .. }))
    }

    /// The format to write: the `chosen` one, else that of the file at `path`, else the text that
    /// suits a `terminal` or a pipe. A name that stands for several formats is settled too.
    #[doc(hidden)]
    pub fn choose_format(
        &self,
        chosen: impl Into<Option<Format>>,
        path: Option<&Path>,
        terminal: bool,
    ) -> Result<Format> {
        let by_extension = path.map_or(Ok(None), Format::from_path);
        let is_for_tmj = self.own_file(Format::Tmj).is_some();
        Ok(match chosen.into() {
            Some(Format::Tiled) if is_for_tmj && !matches!(by_extension, Ok(Some(Format::Tmx))) => Format::Tmj,
            Some(format) => format.row().format.unwrap_or(format),
            None => match by_extension? {
                Some(Format::Json) if is_for_tmj => Format::Tmj,
                format => format.unwrap_or(Format::default_for(self.diagram.subject, terminal && path.is_none())),
            },
        })
    }

    /// The PNG that has to go beside a new Tiled map, which [`write`](Self::write) calls `hedgerow-tiles.png`. `None`
    /// for any other file.
    pub fn tileset(&self, format: Format) -> Result<Option<Vec<u8>>> {
        match format {
            #[cfg(feature = "tiled")]
            _ if self.makes_new_level(format) => {
                let mut picture = Vec::new();
                crate::format::dialects::tiled::tileset::write(&self.diagram.style, &mut picture)?;
                Ok(Some(picture))
            }
            _ => Ok(None),
        }
    }
}

/// Calls `write` with `diagram` as one of a maze.
fn in_cells(diagram: &Diagram<'_>, write: impl FnOnce(&Diagram<'_>, &Maze) -> Result<()>) -> Result<()> {
    let map = match diagram.subject {
        Subject::Maze(maze) => return write(diagram, maze),
        Subject::Map(map) => map,
    };
    let maze = map.to_maze()?;
    let route = diagram.route.map(|route| route_in_cells(route, &maze));
    write(&Diagram { subject: Subject::Maze(&maze), route: route.as_ref(), plan: None, ..diagram.clone() }, &maze)
}
