//! The hitting set of a board, with its tiles numbered as they are met.
//!
//! Under an engine's rule one sight line can need many obstacles, in more combinations than could be listed. So
//! it starts with a strand or two, and gains another whenever a plan leaves it open.

use super::{
    board::{Board, too_many_lines},
    cover::problem::{Cut, Problem},
    eyesight::SightLine,
    open,
    view::View,
};
use crate::{
    base::{control::Control, error::Result, limits, memory},
    graph::Graph,
};

/// The numbers are kept in pages of so many nodes, since lines may cross little of a large map.
const PAGE: usize = 256;
const UNNUMBERED: u32 = u32::MAX;
/// The strands of an engine's rule may have so many times the tiles that sight lines may.
const MOST_STRANDS: u64 = 3;

pub(super) struct HittingSet<'a> {
    board: &'a Board<'a>,
    lines: &'a [SightLine],
    control: &'a Control,
    pub problem: Problem,
    /// The node of each tile.
    pub nodes: Vec<usize>,
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    size: u64,
}

impl<'a> HittingSet<'a> {
    pub fn new(board: &'a Board<'a>, lines: &'a [SightLine], control: &'a Control) -> Result<Self> {
        let (problem, nodes) = Default::default();
        let pages = memory::filled(board.map.frame.span().div_ceil(PAGE), None)?;
        let mut set = Self { board, lines, control, problem, nodes, pages, size: 0 };
        set.add_strands(&board.view)?;
        Ok(set)
    }

    /// The numbers of some nodes, sorted.
    fn number(&mut self, nodes: impl ExactSizeIterator<Item = usize>) -> Vec<u32> {
        let mut tiles = Vec::with_capacity(nodes.len());
        for node in nodes {
            let number = &mut self.pages[node / PAGE].get_or_insert_with(|| Box::new([UNNUMBERED; PAGE]))[node % PAGE];
            if *number == UNNUMBERED {
                *number = self.nodes.len() as u32;
                self.nodes.push(node);
                self.problem.costs.push(self.board.cost(node));
            }
            tiles.push(*number);
        }
        tiles.sort_unstable();
        tiles
    }

    fn add_strands(&mut self, view: &View<'_>) -> Result<()> {
        let board = self.board;
        for strand in self.lines.iter().flat_map(|&line| board.strands(line, view)) {
            self.size += strand.len() as u64;
            if self.size > MOST_STRANDS * limits::SIGHT_TILES {
                return Err(too_many_lines());
            }
            let tiles = self.number(strand.into_iter());
            self.problem.lines.push(tiles);
            self.control.check()?;
        }
        Ok(())
    }

    /// Adds what `built` leaves open though it hits every line so far. Tells whether there was any.
    pub fn add_missed(&mut self, built: &[u32]) -> Result<bool> {
        let before = self.problem.lines.len();
        if self.board.view.sight.engine().is_some() {
            self.add_strands(&self.board.view.with(built.iter().map(|&tile| self.nodes[tile as usize]))?)?;
        }
        Ok(self.problem.lines.len() > before)
    }

    /// Adds cuts against the ways in which `built` parts the floor, if that is to be kept open, and what it leaves
    /// open. Tells whether it broke any rule.
    pub fn add_broken(&mut self, built: &[u32]) -> Result<bool> {
        let before = self.problem.cuts.len();
        if self.board.rules.keep_open {
            for cut in open::cuts(self.board, built.iter().map(|&tile| self.nodes[tile as usize]))? {
                let [all_of, one_of] =
                    [cut.all_of, cut.one_of].map(|nodes| self.number(nodes.into_iter().map(|node| node as usize)));
                self.problem.cuts.push(Cut { all_of, one_of });
            }
        }
        Ok(self.add_missed(built)? || self.problem.cuts.len() > before)
    }
}
