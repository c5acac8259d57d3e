//! Writing a drawing in any format.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use super::{
    Format,
    context::Destination,
    row::{Holds, Writing},
};
use crate::{
    base::error::{Error, Result},
    draw::Drawing,
    model::{maze::Maze, route::Route, subject::Subject},
};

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
        self.check()?;
        let (row, mut out) = (format.row(), BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write));
        // Escape codes are for the formats that people look at, not those that programs load.
        let drawing = self.clone().ansi(self.ansi && row.holds.has(Holds::ANSI));
        match row.writing {
            Writing::Any(write) => write(&drawing, &mut out)?,
            Writing::Cells(write) => drawing.in_cells(|drawing, maze| write(drawing, maze, &mut out))?,
            Writing::Linked(write) => write(&drawing, destination, &mut out)?,
            Writing::None => unreachable!("every row with a format writes it"),
        }
        Ok(out.flush()?)
    }

    /// The format in which this drawing is saved at `path` when none is chosen. It is that of the
    /// extension, except that a plan for a Tiled map stays Tiled under `.json`.
    pub fn format_for(&self, path: impl AsRef<Path>) -> Result<Format> {
        self.choose_format(None, Some(path.as_ref()), false)
    }

    /// The format to write: the `chosen` one, else that of the file at `path`, else the text that
    /// suits a `terminal` or a pipe. A name that stands for several formats is settled too.
    pub fn choose_format(
        &self,
        chosen: impl Into<Option<Format>>,
        path: Option<&Path>,
        terminal: bool,
    ) -> Result<Format> {
        let by_extension = path.map_or(Ok(None), Format::from_path);
        let is_for_tmj = self.planned_level().is_some_and(|(source, _)| source.is_json());
        Ok(match chosen.into() {
            Some(Format::Tiled) if is_for_tmj && !matches!(by_extension, Ok(Some(Format::Tmx))) => Format::Tmj,
            Some(format) => format.row().format.unwrap_or(format),
            None => match by_extension? {
                Some(Format::Json) if is_for_tmj => Format::Tmj,
                format => format.unwrap_or(Format::default_for(self.subject, terminal && path.is_none())),
            },
        })
    }

    /// Whether writing `format` makes a Tiled map of its own, and not the user's with the plan added.
    pub(super) fn makes_new_level(&self, format: Format) -> bool {
        let own = self.planned_level().map(|(source, _)| if source.is_json() { Format::Tmj } else { Format::Tmx });
        matches!(format, Format::Tmx | Format::Tmj) && own != Some(format)
    }

    /// Calls `write` with this drawing as one of a maze.
    fn in_cells(&self, write: impl FnOnce(&Drawing<'_>, &Maze) -> Result<()>) -> Result<()> {
        let map = match self.subject {
            Subject::Maze(maze) => return write(self, maze),
            Subject::Map(map) => map,
        };
        if !map.pieces.is_empty() {
            return Err(Error::usage(
                "that format has no place for watchers, targets or obstacles; use tiles, json, svg or png",
            ));
        }
        let maze = map.to_maze()?;
        // A route over tiles may cross a room where no cell lies, so it is found again.
        let route: Option<Route> = if self.route.is_some() { maze.solve()? } else { None };
        write(&Drawing { subject: Subject::Maze(&maze), route: route.as_ref(), plan: None, ..self.clone() }, &maze)
    }
}
