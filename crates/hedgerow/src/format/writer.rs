//! Writing a drawing in any format.

use std::{
    io::{BufWriter, Write},
    path::Path,
};

#[cfg(feature = "tiled")]
use super::dialects::tiled;
use super::{
    Format,
    dialects::{hex, json, micromouse, npy, pixels, pyamaze, sketch, underscore},
};
use crate::{
    base::{
        error::{Error, Result},
        hint::Message,
    },
    draw,
    draw::{
        Drawing,
        origin::{Origin, TiledSource},
    },
    model::{expand::square_of, maze::Maze, route::Route, subject::Subject},
};

/// Where a drawing is going. Only a Tiled map needs to know.
#[cfg_attr(not(feature = "tiled"), expect(dead_code))]
pub(super) struct Target<'a> {
    pub path: Option<&'a Path>,
    /// The name of the picture of the tileset.
    pub tileset: &'a str,
}

impl Drawing<'_> {
    /// Writes the drawing in `format`. The output is buffered and flushed.
    ///
    /// A square maze goes into a format of tiles expanded. A map goes into a format of cells only
    /// if it is laid out like an expanded maze.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        self.write_for(format, &Target { path: None, tileset: "hedgerow-tiles.png" }, out)
    }

    /// Writes the drawing as SVG.
    pub fn write_svg(&self, out: impl Write) -> Result<()> {
        self.write(Format::Svg, out)
    }

    pub(super) fn write_for(&self, format: Format, target: &Target<'_>, mut out: impl Write) -> Result<()> {
        self.check()?;
        let mut out = BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write);
        self.dispatch(format, target, &mut out)?;
        Ok(out.flush()?)
    }

    #[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
    fn dispatch(&self, format: Format, target: &Target<'_>, out: &mut dyn Write) -> Result<()> {
        // Escape codes are for the formats that people look at, not those that programs load.
        let plain = || self.clone().ansi(false);
        match format {
            Format::Tiles | Format::Blocks | Format::Board => sketch::write(self, format, out),
            Format::Csv => sketch::write(&plain(), format, out),
            Format::MovingAi => crate::format::dialects::movingai::write(&plain(), out),
            Format::Box | Format::Ascii | Format::Micromouse => {
                self.in_cells(|drawing, _| sketch::write(drawing, format, out))
            }
            Format::Braille => self.in_cells(|drawing, maze| draw::backends::braille::write(drawing, maze, out)),
            Format::Hex => self.in_cells(|drawing, maze| hex::write(drawing, maze, square_of(maze)?, out)),
            Format::Underscore => self.in_cells(|drawing, _| underscore::write(drawing, out)),
            Format::Pyamaze => self.in_cells(|drawing, maze| pyamaze::write(drawing, maze, square_of(maze)?, out)),
            Format::Maz => self.in_cells(|_, maze| micromouse::write_maz(maze, square_of(maze)?, out)),
            Format::Num => self.in_cells(|drawing, maze| micromouse::write_num(drawing, maze, square_of(maze)?, out)),
            Format::Json => json::native::write(self, out),
            Format::Graph => json::graph::write(self, out),
            Format::Lp => crate::format::dialects::lp::write(self, out),
            Format::Npy => npy::write(self, out),
            Format::Pbm => pixels::write_pbm(self, out),
            Format::Svg => draw::backends::svg::write(self, out),
            #[cfg(feature = "png")]
            Format::Pixels => pixels::write_png(self, out),
            #[cfg(feature = "png")]
            Format::Png | Format::Picture => match self.backdrop() {
                #[cfg(feature = "pictures")]
                Some(backdrop) => crate::format::dialects::overlay::write(self, backdrop, out),
                _ => draw::backends::raster::write(self, out),
            },
            #[cfg(not(feature = "png"))]
            Format::Pixels | Format::Png | Format::Picture => Err(Error::left_out("png")),
            #[cfg(feature = "pdf")]
            Format::Pdf => draw::backends::pdf::write(self, out),
            #[cfg(not(feature = "pdf"))]
            Format::Pdf => Err(Error::left_out("pdf")),
            #[cfg(feature = "tiled")]
            Format::Tmx | Format::Tmj | Format::Tiled => match self.level(format).zip(self.plan) {
                Some((source, plan)) => {
                    let is_marked = matches!(self.subject, Subject::Map(map) if map.walk.0.is_some());
                    tiled::amend::write(
                        source,
                        plan.obstacles(),
                        if is_marked { &[] } else { plan.walk() },
                        target.path,
                        out,
                    )
                }
                None => tiled::write::write(self, format == Format::Tmj, target.tileset, out),
            },
            #[cfg(not(feature = "tiled"))]
            Format::Tmx | Format::Tmj | Format::Tiled => Err(Error::left_out("tiled")),
        }
    }

    /// The format in which this drawing is saved at `path` when none is chosen. It is that of the
    /// extension, except that a plan for a Tiled map stays Tiled under `.json`.
    pub fn format_for(&self, path: impl AsRef<Path>) -> Result<Format> {
        Ok(match Format::from_path(path)? {
            Some(Format::Json) if self.level(Format::Tmj).is_some() => Format::Tmj,
            format => format.unwrap_or(Format::default_for(self.subject, false)),
        })
    }

    /// The user's Tiled map, when a plan is to be written back into it.
    pub(super) fn level(&self, format: Format) -> Option<&TiledSource> {
        let Origin::Level(source) = self.origin.filter(|_| self.plan.is_some())? else { return None };
        (format == if source.is_json() { Format::Tmj } else { Format::Tmx }).then_some(source)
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

    /// The [`remarks`](Self::remarks) as plain text.
    pub fn notes(&self, format: Format) -> Vec<String> {
        self.remarks(format).iter().map(Message::to_string).collect()
    }

    /// What the user should be told about this drawing in `format`: what it leaves out, or
    /// decides by itself. The wording may change.
    pub fn remarks(&self, format: Format) -> Vec<Message> {
        use Format::*;
        let mut notes = Vec::new();
        if self.route.is_some()
            && matches!(format, Pixels | Pbm | Csv | Npy | Underscore | Pyamaze | Maz | Num | MovingAi)
        {
            notes.push(Message::new(format!("the {format} format has no way to show the route")));
        }
        if matches!(format, Tmx | Tmj) && self.level(format).is_none() && matches!(self.origin, Some(Origin::Level(_)))
        {
            notes.push(Message::new(
                "this is a new map with plain tiles; only shield, in the format that was read, keeps your own",
            ));
        }
        if let Subject::Map(map) = self.subject
            && matches!(format, Tiles | Board | Blocks)
            && map.gazes.values().any(|gaze| gaze.named().len() > usize::from(gaze.quarter().is_some()))
        {
            notes.push(Message::new(
                "text has no letters for cones, ranges or slanted facings; json and Tiled keep them",
            ));
        }
        let in_colour = self.ansi && matches!(format, Box | Blocks | Ascii | Tiles | Board | Micromouse);
        if self.heat && !in_colour && !matches!(format, Svg | Png | Picture | Pdf) {
            notes.push(Message::new("heat shows only in svg, png and pdf, and in square text on a colour terminal"));
        }
        #[cfg(feature = "png")]
        if matches!(format, Png | Picture)
            && self.backdrop().is_none()
            && let Ok((cell, true)) = draw::backends::raster::cell_pixels(&draw::scene::Scene::unheated(self))
        {
            notes.push(
                Message::new(format!("the cell size is cut to {cell} px to keep the picture manageable"))
                    .see("cell-size"),
            );
        }
        notes
    }
}
