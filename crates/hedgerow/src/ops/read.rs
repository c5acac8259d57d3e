//! Reading a maze or a map from a file.

use std::{io::Read, ops::RangeInclusive, path::Path};

use super::{
    caller::Caller,
    settings::{
        describe::{Kind, PACKAGES},
        files::InputFile,
        parse::{FromValue, ValueSlot, settings},
        value::Value,
    },
};
use crate::{
    base::{error::Result, hint::Message, pos::Pos},
    format::{Format, context::Purpose, document::Document, reader::Reader},
    model::map::Moves,
};

settings! {
    pub struct Reading under "Reading" {
        /// The file's format, by any name under which it can be written
        format: Option<Format> { flag("from"), value("FORMAT"), default("told from its content"), unlisted() }
        /// "solve" reads S as the start, and "shield" as a target
        purpose: Option<Purpose> { default("shield if the file has a watcher, and else solve"), only(PACKAGES) }
        ends: Endpoints {}
        /// The page of a PDF or a TIFF
        page: Option<u32> { value("N"), default(1) }
        /// The level of an LDtk project, or the sheet of a workbook
        level: Option<String> { value("NAME") }
        /// Steps on a map: 8 adds diagonals
        moves: Option<Moves> { value("4|8"), default("4, or 8 for Moving AI"), unlisted() }
        /// The symbols that are wall; or their colour, or their kinds of object
        wall: Option<String> { value("CHARS"), dashes() }
        /// Each layer of an editor's map that holds walls
        wall_layer: Vec<String> { value("NAME"), repeated() }
        /// The tile ids of a Tiled map that are wall, such as 2,5,9-12
        wall_tiles: Vec<IdRun> { value("IDS") }
        /// The classes, names or layers of the objects in an editor's map that are watchers, such as enemy,turret
        watcher_kinds: Vec<String> { value("KINDS") }
        /// Those that are targets, such as loot
        target_kinds: Vec<String> { value("KINDS") }
        /// First remove what earlier plans have placed, and keep their rules
        replan: bool { for_command("shield"), for_command("guard") }
        /// The files that a map names, such as tilesets, and its Tiled project, by the names of their files
        linked_files: Option<LinkedFiles> { only(PACKAGES) }
    }
}

settings! {
    #[derive(Default)]
    pub struct Endpoints {
        /// Where the route begins, from 0,0 at the top left; X,Ypx is a pixel of a picture
        start: Option<Endpoint> { value("X,Y") }
        /// Where the route ends
        goal: Option<Endpoint> { value("X,Y") }
        /// The start in the pixels of a picture, as a viewer shows it
        start_pixel: Option<ViewerPixel> { only(PACKAGES), excludes(&["start"]) }
        /// The goal in the pixels of a picture
        goal_pixel: Option<ViewerPixel> { only(PACKAGES), excludes(&["goal"]) }
    }
}

impl Endpoints {
    /// The start and the goal that are given in cells or tiles.
    pub(super) fn places(&self) -> [Option<Pos>; 2] {
        [self.start, self.goal].map(|end| if let Some(Endpoint::Place(pos)) = end { Some(pos) } else { None })
    }

    pub(super) fn pixels(&self) -> [Option<Pos>; 2] {
        [(self.start, self.start_pixel), (self.goal, self.goal_pixel)].map(|end| match end {
            (Some(Endpoint::Pixel(pixel)), _) | (_, Some(pixel)) => Some(pixel.0),
            _ => None,
        })
    }
}

impl Reading {
    /// `purpose` is what the work needs, unless the user says otherwise.
    pub(super) fn reader(&self, purpose: Purpose, caller: &Caller<'_>) -> Reader {
        let ([start, goal], [start_pixel, goal_pixel]) = (self.ends.places(), self.ends.pixels());
        let mut reader = Reader::new()
            .purpose(self.purpose.unwrap_or(purpose))
            .from(self.format)
            .start(start)
            .goal(goal)
            .start_pixel(start_pixel)
            .goal_pixel(goal_pixel)
            .page(self.page)
            .moves(self.moves)
            .wall_tiles(self.wall_tiles.iter().flat_map(|ids| ids.0.clone()))
            .replan(self.replan)
            .control(caller.control);
        reader = self.level.iter().fold(reader, Reader::level);
        reader = self.wall.iter().fold(reader, Reader::wall);
        reader = self.wall_layer.iter().fold(reader, Reader::wall_layer);
        reader = self.watcher_kinds.iter().fold(reader, Reader::watcher_kind);
        reader = self.target_kinds.iter().fold(reader, Reader::target_kind);
        let linked = self.linked_files.iter().flat_map(|files| &files.0);
        linked.fold(reader, |reader, (name, bytes)| reader.linked_file(name, bytes))
    }

    pub(super) fn run(&self, file: &InputFile, purpose: Purpose, caller: &Caller<'_>) -> Result<Document> {
        let reader = self.reader(purpose, caller);
        let document = match file {
            InputFile::Path(path) => reader.open(path),
            InputFile::Contents(bytes) => reader.read(bytes),
        };
        document.inspect(|document| tell_notes(document, caller))
    }

    pub fn open(&self, path: &Path, purpose: Purpose, caller: &Caller<'_>) -> Result<Document> {
        self.run(&InputFile::Path(path.into()), purpose, caller)
    }

    pub fn read_from(&self, source: impl Read, purpose: Purpose, caller: &Caller<'_>) -> Result<Document> {
        self.run(&InputFile::Contents(crate::format::input::drain(source, 0)?), purpose, caller)
    }
}

pub(super) fn tell_assumed(assumptions: &[Message], caller: &Caller<'_>) {
    caller.tell_all(assumptions.iter().map(|clause| clause.clone().after("assumed that ")));
}

pub(super) fn tell_notes(document: &Document, caller: &Caller<'_>) {
    tell_assumed(document.assumptions(), caller);
    caller.tell_all(document.remarks().iter().cloned());
}

#[derive(Clone, Copy)]
pub enum Endpoint {
    Place(Pos),
    Pixel(ViewerPixel),
}

impl FromValue for Endpoint {
    const KIND: Kind = Kind::Position;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let is_pixel = value.text().is_some_and(|text| text.trim_end().to_ascii_lowercase().ends_with("px"));
        if is_pixel { slot.read(value).map(Self::Pixel) } else { slot.read(value).map(Self::Place) }
    }
}

/// A pixel of a picture. Viewers and reports give fractions of one, which are dropped.
#[derive(Clone, Copy)]
pub struct ViewerPixel(Pos);

impl FromValue for ViewerPixel {
    const KIND: Kind = Kind::Position;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let number = |part: &str| part.trim().trim_end_matches(['p', 'x', 'P', 'X']).trim_end().parse::<f64>().ok();
        let pair = match (&value, value.items()) {
            (Value::Text(text), _) => text.split_once(',').and_then(|(x, y)| number(x).zip(number(y))),
            (_, Some([x, y])) => x.real().zip(y.real()),
            _ => None,
        };
        match pair {
            Some((x, y)) if x >= 0.0 && y >= 0.0 => Ok(Self(Pos::new(x as u32, y as u32))),
            // That words what a position is.
            _ => slot.read(value).map(Self),
        }
    }
}

/// One id, or a run such as `9-12`.
pub struct IdRun(RangeInclusive<u32>);

impl FromValue for IdRun {
    const KIND: Kind = Kind::Whole;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        /// No tileset is as large, and each id of a run is kept.
        const LONGEST_RUN: u32 = 1_000_000;
        let text = value.text().unwrap_or_default();
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first @ 1..), Ok(last)) if first <= last && last - first < LONGEST_RUN => Ok(Self(first..=last)),
            _ => Err(slot.wrong(&value, "ids from 1, as in 2,5,9-12")),
        }
    }
}

pub struct LinkedFiles(Vec<(String, Vec<u8>)>);

impl FromValue for LinkedFiles {
    const KIND: Kind = Kind::Files;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let wrong = || slot.wrong(&Value::Nothing, "the contents of files by their names");
        let Value::Record(files) = value else { return Err(wrong()) };
        let files = files.into_iter().map(|file| match file.value {
            Value::Bytes(bytes) => Ok((file.key, bytes)),
            Value::Text(text) => Ok((file.key, text.into())),
            _ => Err(wrong()),
        });
        files.collect::<Result<_>>().map(Self)
    }
}
