//! All that a dialect knows of the reading that it is part of.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use super::source::Source;
use crate::{
    base::{
        control::{Control, Meter},
        error::{Error, Place, Result, quoted},
        hint::Message,
        names::named_enum,
        pos::Pos,
    },
    model::map::Moves,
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
        /// As for shielding if the file has a watcher, and otherwise as for solving.
        Any = "any",
        /// As for shielding, but it is earlier watchers that are planned afresh.
        Guard = "guard",
    }
}

impl Purpose {
    pub(crate) fn is_sight(self) -> bool {
        matches!(self, Self::Shield | Self::Unseen | Self::Guard)
    }
}

/// What the user has said about a file, apart from its format.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub purpose: Purpose,
    pub wall: Option<String>,
    pub start: Option<Pos>,
    pub goal: Option<Pos>,
    /// The start and the goal in the pixels of a picture.
    pub pixel_ends: [Option<Pos>; 2],
    pub page: Option<u32>,
    /// A level of a project, or a sheet of a workbook.
    pub level: Option<String>,
    pub moves: Option<Moves>,
    pub wall_layers: Vec<String>,
    pub wall_tiles: Vec<u32>,
    /// The classes or names of the objects in an editor's map that are watchers, and of those that are targets.
    pub watcher_kinds: Vec<String>,
    pub target_kinds: Vec<String>,
    pub replan: bool,
    /// Whether the file is taken for a board if it has a watcher.
    pub may_be_board: bool,
    /// Whether the file is read to be written over, so that even what is out of date in it has to be kept.
    pub keeps_all: bool,
    /// Where files that the input names are looked for.
    pub folder: Option<PathBuf>,
    /// The contents of such files that were given outright, by their names without a folder.
    pub linked: BTreeMap<String, Arc<[u8]>>,
    pub control: Control,
    #[cfg(feature = "pictures")]
    pub onlooker: crate::vision::stage::Onlooker,
}

impl ReadOptions {
    #[cfg(any(feature = "pictures", feature = "save", feature = "tiled"))]
    pub fn shelf(&self) -> super::linked::Shelf<'_> {
        super::linked::Shelf { folder: self.folder.as_deref(), given: &self.linked }
    }
}

impl Context<'_> {
    /// A remark on each option that is set and that the file's dialect has no use for.
    pub fn without_effect(&self) -> Vec<Message> {
        let (mut remarks, options, is_tiled) = (Vec::new(), self.options, self.takes_layers);
        if options.level.is_some() && !self.takes_level {
            remarks.push(Message::new("choosing a level has no effect, since this file has only one").see("level"));
        }
        if options.page.is_some() && !self.source.as_ref().is_some_and(Source::has_pages) {
            remarks.push(Message::new("choosing a page has no effect, since this is no PDF or TIFF").see("page"));
        }
        if options.wall.is_some() && !self.takes_wall {
            let remark = Message::new("choosing the wall symbols has no effect on this format").see("wall");
            remarks.push(if is_tiled {
                remark.hint("wall-layer", "choose a layer").hint("wall-tiles", "list tile ids")
            } else {
                remark
            });
        }
        for (is_set, setting, what) in [
            (!options.wall_layers.is_empty(), "wall-layer", "a layer"),
            (!options.wall_tiles.is_empty(), "wall-tiles", "tile ids"),
            (!options.watcher_kinds.is_empty(), "watcher-kinds", "the watchers"),
            (!options.target_kinds.is_empty(), "target-kinds", "the targets"),
        ] {
            if is_set && !is_tiled {
                remarks.push(
                    Message::new(format!("choosing {what} has no effect, since this is no editor's map")).see(setting),
                );
            }
        }
        remarks
    }

    /// The place among `names` of the level or the sheet to read. `what` is its noun.
    #[cfg_attr(not(any(feature = "tiled", feature = "xlsx")), expect(dead_code))]
    pub fn choose_level(&mut self, what: &str, names: &[String]) -> Result<usize> {
        /// A message lists no more names than this.
        const MOST_LISTED: usize = 30;
        self.takes_level = true;
        let listed = names.iter().take(MOST_LISTED).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let found = match (&self.options.level, names.len()) {
            (_, 0) => Err(format!("the file has no {what}")),
            (None, 1) => Ok(0),
            (None, count) => Err(format!("the file has {count} {what}s: {listed}")),
            (Some(wanted), _) => {
                let alike = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
                let found = names.iter().position(|name| name == wanted).or_else(alike);
                found.ok_or_else(|| format!("the file has no {what} {}, only {listed}", quoted(wanted)))
            }
        };
        found.map_err(|why| Error::usage(why).hint("level", "choose one").among(names.iter().cloned()))
    }
}

/// A row of tiles, the place of its first letter, and the columns from one letter to the next.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
pub(crate) struct RowPlace {
    pub y: u32,
    pub place: Place,
    pub pitch: usize,
}

/// One file being read.
pub(crate) struct Context<'a> {
    pub options: &'a ReadOptions,
    /// Whether the user named the format, so that nothing about it needs to be guessed.
    pub is_named: bool,
    /// What was assumed, each as a clause that can follow "assumed that".
    pub notes: Vec<Message>,
    /// Whether the ends follow the micromouse convention.
    pub micromouse: bool,
    pub source: Option<Source>,
    /// The start and the goal that the user chose. A dialect may move them onto its floor.
    pub given: [Option<Pos>; 2],
    /// The refusal of a text that only might be a map, if it turns out to have no route.
    pub if_no_route: Option<Error>,
    /// Whether the dialect has any use for the options `wall` and `level`, for those on layers, and for ends in pixels.
    pub takes_wall: bool,
    pub takes_level: bool,
    pub takes_layers: bool,
    pub takes_pixels: bool,
    /// The pictures and other files that it names, and that no output may replace.
    pub named: Vec<String>,
    /// Where the rows stand, if the file is a text with a letter for each tile.
    pub rows: Vec<RowPlace>,
    /// Counts bytes of the file.
    pub meter: Meter<'a>,
}

impl<'a> Context<'a> {
    pub fn new(options: &'a ReadOptions, is_named: bool, length: usize) -> Self {
        let (given, meter) = ([options.start, options.goal], options.control.meter("Reading", length));
        Self {
            options,
            is_named,
            notes: Vec::new(),
            micromouse: false,
            source: None,
            given,
            if_no_route: None,
            takes_wall: false,
            takes_level: false,
            takes_layers: false,
            takes_pixels: false,
            named: Vec::new(),
            rows: Vec::new(),
            meter,
        }
    }
}
