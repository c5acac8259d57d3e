//! All that a dialect knows of the reading that it is part of.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use super::source::Source;
use crate::{
    base::{
        control::{Control, Meter},
        error::Error,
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
    }
}

impl Purpose {
    pub(super) fn is_sight(self) -> bool {
        matches!(self, Self::Shield | Self::Unseen)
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
    pub moves: Option<Moves>,
    pub wall_layers: Vec<String>,
    pub wall_tiles: Vec<u32>,
    pub replan: bool,
    /// Where files that the input names are looked for.
    pub folder: Option<PathBuf>,
    /// The contents of such files that were given outright, by their names without a folder.
    pub linked: BTreeMap<String, Arc<[u8]>>,
    pub control: Control,
}

/// A path without its folders, whichever system wrote it.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl ReadOptions {
    /// A remark on each option that is set and that the file's dialect has no use for.
    pub fn without_effect(&self, takes_wall: bool, source: Option<&Source>) -> Vec<Message> {
        let (mut remarks, is_tiled) = (Vec::new(), source.is_some_and(Source::is_level));
        if self.page.is_some() && !source.is_some_and(Source::is_pdf) {
            remarks.push(Message::new("choosing a page has no effect, since this is no PDF").see("page"));
        }
        if self.wall.is_some() && !takes_wall {
            let remark = Message::new("choosing the wall symbols has no effect on this format").see("wall");
            remarks.push(if is_tiled {
                remark.hint("wall-layer", "choose a layer").hint("wall-tiles", "list tile ids")
            } else {
                remark
            });
        }
        for (is_set, setting, what) in [
            (!self.wall_layers.is_empty(), "wall-layer", "a layer"),
            (!self.wall_tiles.is_empty(), "wall-tiles", "tile ids"),
        ] {
            if is_set && !is_tiled {
                remarks.push(
                    Message::new(format!("choosing {what} has no effect, since this is no Tiled map")).see(setting),
                );
            }
        }
        remarks
    }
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
    /// Whether the dialect has any use for the option `wall`.
    pub takes_wall: bool,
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
            meter,
        }
    }
}
