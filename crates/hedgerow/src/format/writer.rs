//! Writing a drawing in any format.

use std::io::{BufWriter, Write};

#[cfg(feature = "tiled")]
use super::tiled;
use super::{Format, expand::square_of, hex, json, micromouse, npy, pixels, pyamaze, sketch, underscore};
use crate::{
    draw::{self, Drawing},
    error::{Error, Result},
    maze::Maze,
    route::Route,
    subject::Subject,
};

/// The picture that a Tiled map names when it is not saved as a file.
pub(super) const DEFAULT_TILESET: &str = "hedgerow-tiles.png";

impl Drawing<'_> {
    /// Writes the drawing in `format`. The output is buffered and flushed.
    ///
    /// A square maze goes into a format of tiles expanded. A map goes into a format of cells only
    /// if it is laid out like an expanded maze.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        self.write_naming(format, DEFAULT_TILESET, out)
    }

    /// Writes the drawing as SVG.
    pub fn write_svg(&self, out: impl Write) -> Result<()> {
        self.write(Format::Svg, out)
    }

    pub(super) fn write_naming(&self, format: Format, tileset: &str, mut out: impl Write) -> Result<()> {
        self.check()?;
        let mut out = BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write);
        self.dispatch(format, tileset, &mut out)?;
        Ok(out.flush()?)
    }

    #[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
    fn dispatch(&self, format: Format, tileset: &str, out: &mut dyn Write) -> Result<()> {
        // Escape codes are for the formats that people look at, not those that programs load.
        let plain = || self.clone().ansi(false);
        match format {
            Format::Tiles | Format::Blocks | Format::Board => sketch::write(self, format, out),
            Format::Csv => sketch::write(&plain(), format, out),
            Format::MovingAi => super::movingai::write(&plain(), out),
            Format::Box | Format::Ascii | Format::Micromouse => {
                self.in_cells(|drawing, _| sketch::write(drawing, format, out))
            }
            Format::Braille => self.in_cells(|drawing, maze| draw::braille::write(drawing, maze, out)),
            Format::Hex => self.in_cells(|drawing, maze| hex::write(drawing, maze, square_of(maze)?, out)),
            Format::Underscore => self.in_cells(|drawing, _| underscore::write(drawing, out)),
            Format::Pyamaze => self.in_cells(|drawing, maze| pyamaze::write(drawing, maze, square_of(maze)?, out)),
            Format::Maz => self.in_cells(|_, maze| micromouse::write_maz(maze, square_of(maze)?, out)),
            Format::Num => self.in_cells(|drawing, maze| micromouse::write_num(drawing, maze, square_of(maze)?, out)),
            Format::Json => json::native::write(self, out),
            Format::Graph => json::graph::write(self, out),
            Format::Npy => npy::write(self, out),
            Format::Pbm => pixels::write_pbm(self, out),
            Format::Svg => draw::svg::write(self, out),
            #[cfg(feature = "png")]
            Format::Pixels => pixels::write_png(self, out),
            #[cfg(feature = "png")]
            Format::Png | Format::Picture => match self.backdrop() {
                #[cfg(feature = "pictures")]
                Some(backdrop) => super::picture::overlay::write(self, backdrop, out),
                _ => draw::raster::write(self, out),
            },
            #[cfg(not(feature = "png"))]
            Format::Pixels | Format::Png | Format::Picture => Err(super::left_out("png")),
            #[cfg(feature = "pdf")]
            Format::Pdf => draw::pdf::write(self, out),
            #[cfg(not(feature = "pdf"))]
            Format::Pdf => Err(super::left_out("pdf")),
            #[cfg(feature = "tiled")]
            Format::Tmx | Format::Tmj | Format::Tiled => tiled::write::write(self, format == Format::Tmj, tileset, out),
            #[cfg(not(feature = "tiled"))]
            Format::Tmx | Format::Tmj | Format::Tiled => Err(super::left_out("tiled")),
        }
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

    /// What the user should be told about this drawing in `format`: what it leaves out, or
    /// decides by itself. The wording may change.
    pub fn notes(&self, format: Format) -> Vec<String> {
        use Format::*;
        let mut notes = Vec::new();
        if self.route.is_some()
            && matches!(format, Pixels | Pbm | Csv | Npy | Underscore | Pyamaze | Maz | Num | MovingAi)
        {
            notes.push(format!("the {format} format has no way to show the route"));
        }
        let in_colour = self.ansi && matches!(format, Box | Blocks | Ascii | Tiles | Board | Micromouse);
        if self.heat && !in_colour && !matches!(format, Svg | Png | Picture | Pdf) {
            notes.push("heat shows only in svg, png and pdf, and in square text on a colour terminal".into());
        }
        #[cfg(feature = "png")]
        if matches!(format, Png | Picture)
            && self.backdrop().is_none()
            && let Ok((cell, true)) = draw::raster::cell_pixels(&draw::scene::Scene::unheated(self))
        {
            notes.push(format!(
                "the cell size is cut to {cell} px to keep the picture manageable; --cell-size sets another"
            ));
        }
        notes
    }
}
