//! All that a dialect knows of the reading that it is part of.

use super::{
    Format,
    dialects::{
        art, hex, json,
        json::syntax::is_json,
        micromouse, movingai, npy,
        picture::is_picture,
        pyamaze, symbols,
        symbols::nested::{is_nested, read_nested},
        underscore,
    },
    reader::{Reader, not_readable},
    text,
    text::{Line, decode::decode, prose},
};
use crate::{
    base::{control::Meter, error::Result, hint::Message, names::named_enum, pos::Pos},
    draw::origin::Origin,
    model::draft::Found,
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

impl Context<'_> {
    pub(crate) fn any(&mut self, bytes: &[u8]) -> Result<Found> {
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
            None if is_json(&source) => return json::read(&source, self),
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
