//! Writing a drawing in any format: to a file, or to the caller.

use std::{io::Write, path::Path};

use super::{
    caller::{Caller, Sink},
    look::{Look, Sheet},
    settings::{
        describe::NATIVE,
        files::{InputFile, OutputFile},
        parse::settings,
    },
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        hint::Message,
    },
    draw::style::Style,
    format::{Format, context::Purpose, drawing::Drawing},
    recipe::Recipe,
    sight::timed::exposure::Exposure,
};

settings! {
    #[cfg_attr(not(feature = "book"), expect(dead_code, reason = "only a sheet has a title"))]
    pub struct Rendering under "Writing" {
        /// Write a file, in the format of its extension
        output: Option<OutputFile> { short('o'), value("PATH"), only(NATIVE) }
        /// The format to write
        format: Option<Format> { short('f'), value("FORMAT") }
        /// Colour each cell by its distance from the start
        heat: bool {}
        /// Write a plan into a Tiled map as this tile, numbered as in the map's layers
        cover_tile: Option<u32> { value("ID"), for_command("shield") }
        /// Show the number of watchers of each tile, and not its share of the time in sight
        count_watchers: bool { for_command("analyze") }
        sheet: Sheet {}
        /// A TrueType or OpenType font for the title
        font: Option<InputFile> { value("FILE"), under("Sheet") }
        look: Look {}
    }
}

impl Rendering {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_ref()?.path()
    }

    /// The same for a floor of a dungeon, whose number goes at the end of the file's name.
    pub fn for_floor(mut self, floor: usize) -> Self {
        self.output = self.output.map(|output| output.numbered(floor));
        self
    }

    /// Whether the user has asked for a drawing in so many words.
    pub fn is_asked_for(&self) -> bool {
        self.output.is_some() || self.format.is_some() || self.is_on_paper()
    }

    /// Whether there is something to see without a route or a plan.
    pub fn shows_more_than_the_maze(&self) -> bool {
        self.heat
    }

    /// What a file has to be read for, when it is only drawn. Heat is measured from the start, so that has to be known.
    pub fn purpose(&self) -> Purpose {
        if self.heat { Purpose::Solve } else { Purpose::Convert }
    }

    /// `drawing` with the side of `exposure` that is asked for.
    pub fn with_exposure<'a>(&self, drawing: Drawing<'a>, exposure: &'a Exposure) -> Drawing<'a> {
        drawing.exposure(exposure, self.count_watchers)
    }

    pub fn style(&self) -> Style {
        self.look.style()
    }

    fn is_on_paper(&self) -> bool {
        self.sheet.paper.is_some()
    }

    /// Refuses a place that cannot be written to, so that a slip costs no work. Returns the format if that is settled.
    pub fn check(&self, caller: &Caller<'_>) -> Result<Option<Format>> {
        let mut format = self.format;
        #[cfg(feature = "save")]
        if let Some(path) = self.path() {
            Drawing::check_path(path)?;
            format = format.map_or_else(|| Format::from_path(path), |format| Ok(Some(format)))?;
        }
        format = format.or(self.is_on_paper().then_some(Format::Pdf));
        if let Some(format) = format.filter(|format| format.is_binary() && self.path().is_none()) {
            caller.check_takes_binary(format)?;
        }
        Ok(format)
    }

    /// Refuses to write the floors of a dungeon one after another, unless they are plain text or each has a file.
    pub fn check_takes_several(&self, format: Option<Format>) -> Result<()> {
        match format.filter(|&format| format != Format::Tiles && self.path().is_none()) {
            Some(format) => Err(Error::usage(format!("the {format} format holds one floor of a dungeon"))
                .hint("output", "write a file for each")
                .hint("floor", "choose one")),
            None => Ok(()),
        }
    }

    /// Refuses a format that cannot hold what `recipe` will make, before it is made.
    pub fn check_recipe(&self, recipe: &Recipe, format: Option<Format>) -> Result<()> {
        format.filter(|_| !self.is_on_paper()).map_or(Ok(()), |format| format.check_recipe(recipe, &self.style()))
    }

    /// The format in which the maze of `recipe` is written as it is made, if it is. A PNG that is known only by its name
    /// is one of pixels where a drawing would have to be cut down to its smallest cells.
    pub fn streamed_format(&self, recipe: &Recipe, format: Option<Format>) -> Option<Format> {
        /// Past so many cells, a drawing has walls of one pixel anyway.
        const LARGEST_DRAWN: u64 = 2_500_000;
        let is_plain = !self.heat && !self.is_on_paper() && self.style().settings().next().is_none();
        let is_large = recipe.grid().frame().area() > LARGEST_DRAWN;
        let format =
            if format == Some(Format::Png) && self.format.is_none() && is_large { Format::Pixels } else { format? };
        (is_plain && recipe.streams_to(format)).then_some(format)
    }

    /// Makes the maze of `recipe` and saves it at the path, or else writes it to `out`, in a [streamed](Self::streamed_format)
    /// `format`.
    pub fn stream(&self, recipe: &Recipe, format: Format, out: &mut dyn Write, caller: &Caller<'_>) -> Result<()> {
        match self.path() {
            #[cfg(feature = "save")]
            Some(path) => crate::format::replace::replace_all(&[path.into()], caller.control, |outs| {
                recipe.write_streamed(format, caller.control, &mut outs[0])
            })?,
            _ => recipe.write_streamed(format, caller.control, out)?,
        }
        if format == Format::Pixels && self.format.is_none() {
            (caller.tell)(Message::new("a maze so large is written a pixel a tile").hint("format=png", "draw it"));
        }
        Ok(())
    }

    /// Refuses a format that cannot hold `drawing`, before work is done on what it is to show. Returns the format.
    pub fn check_drawing(&self, drawing: Drawing<'_>, caller: &Caller<'_>) -> Result<Format> {
        let drawing = self.dressed(drawing);
        let format = self.format_of(&drawing, caller)?;
        drawing.check_format(format).map(|()| format)
    }

    /// Whether `drawing` is to be written though the answer is no. A failed run replaces no file, and makes none that
    /// could be taken for a result.
    #[cfg(feature = "save")]
    pub fn suits_a_failure(&self, drawing: &Drawing<'_>, caller: &Caller<'_>) -> Result<bool> {
        let Some(path) = self.path() else { return Ok(true) };
        let fate = match path.is_file() && !crate::format::replace::is_special(path) {
            true => "is left as it was",
            false if drawing.lacks_a_plan() && !Drawing::explains_a_failure(self.format_of(drawing, caller)?) => {
                "is not written"
            }
            false => return Ok(true),
        };
        (caller.tell)(Message::new(format!("{} {fate}", path.display())));
        Ok(false)
    }

    fn dressed<'a>(&self, drawing: Drawing<'a>) -> Drawing<'a> {
        drawing.heat(self.heat).cover_tile(self.cover_tile).style(self.style())
    }

    fn format_of(&self, drawing: &Drawing<'_>, caller: &Caller<'_>) -> Result<Format> {
        let chosen = if self.is_on_paper() { self.check(caller)? } else { self.format };
        drawing.choose_format(chosen, self.path(), caller.sink != Sink::Pipe)
    }

    /// Saves the drawing at its path, or else writes it to `out`. Returns the format.
    pub fn run(&self, drawing: Drawing<'_>, out: &mut dyn Write, caller: &Caller<'_>) -> Result<Format> {
        let sink = if self.path().is_some() { Sink::Memory } else { caller.sink };
        // A bar of progress would be drawn into the middle of the maze.
        let control = if matches!(sink, Sink::Terminal { .. }) { &Control::new() } else { caller.control };
        let drawing = self.dressed(drawing).ansi(sink == Sink::Terminal { has_color: true }).control(control);
        let format = self.format_of(&drawing, caller)?;
        #[cfg(feature = "book")]
        if let Some(mut poster) = self.sheet.poster() {
            if let Some(font) = &self.font {
                poster = font.read(|bytes| poster.font(bytes))?;
            }
            match self.path() {
                #[cfg(feature = "save")]
                Some(path) => poster.save(&drawing, path, format)?,
                _ => poster.write(&drawing, format, out)?,
            }
            // A sheet shows in any of its formats what a PDF does.
            caller.tell_all(drawing.remarks(Format::Pdf));
            return Ok(format);
        }
        match self.path() {
            #[cfg(feature = "save")]
            // Such a file loses nothing, whatever its format.
            Some(path) if drawing.came_from(path) => return drawing.save(path, format).map(|()| format),
            #[cfg(feature = "save")]
            Some(path) => drawing.save(path, format)?,
            _ => drawing.write(format, out)?,
        }
        if sink != Sink::Memory && matches!(format, Format::Tmx | Format::Tmj) {
            let note = Message::new("a Tiled map finds the pictures of its tiles by where it is saved");
            (caller.tell)(note.hint("output", "write a file"));
        }
        caller.tell_all(drawing.remarks(format));
        Ok(format)
    }
}
