//! The hitting set of a board, with its tiles numbered as they are met.
//!
//! Under an engine's rule one sight line can need many obstacles, in more combinations than could be listed. So
//! it starts with a strand or two, and gains another whenever a plan leaves it open. Under tcod's restrictive rule
//! an open line may have no strand. The one thing known then is that something near it has to change.

use std::borrow::Cow;

use super::{
    board::{Board, too_many_lines},
    cover::problem::{Cut, Problem},
    eyesight::SightLine,
    open, restrictive,
    view::View,
    way::Way,
};
use crate::{
    base::{control::Control, error::Result, limits, memory, pos::Pos},
    graph::Graph,
    model::map::rules::Sight,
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
    /// The target of each of its lines.
    pub targets: Vec<Pos>,
    /// The node of each tile.
    pub nodes: Vec<usize>,
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    size: u64,
    /// Lines that help to mend one plan, and that another may not need.
    guesses: Vec<Vec<u32>>,
}

impl<'a> HittingSet<'a> {
    pub fn new(board: &'a Board<'a>, lines: &'a [SightLine], control: &'a Control) -> Result<Self> {
        let (problem, targets, nodes) = Default::default();
        let pages = memory::filled(board.map.frame.span().div_ceil(PAGE), None)?;
        let mut set = Self { board, lines, control, problem, targets, nodes, pages, size: 0, guesses: Vec::new() };
        set.add_strands(lines, &board.view)?;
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

    /// Returns the lines that have none.
    pub fn add_strands(&mut self, lines: &[SightLine], view: &View<'_>) -> Result<Vec<SightLine>> {
        let mut bare = Vec::new();
        for &line in lines {
            let strands = self.board.strands(line, view);
            bare.extend(strands.is_empty().then_some(line));
            for strand in strands {
                self.size += strand.len() as u64;
                if self.size > MOST_STRANDS * limits::SIGHT_TILES {
                    return Err(too_many_lines());
                }
                let tiles = self.number(strand.into_iter());
                self.problem.lines.push(tiles);
                self.targets.push(line.target);
            }
            self.control.check()?;
        }
        Ok(bare)
    }

    /// Adds the strands that `built` leaves open. Returns its view, and the lines that are open there without one.
    fn look_past(&mut self, built: &[u32]) -> Result<(View<'a>, Vec<SightLine>)> {
        let view = self.board.view.with(built.iter().map(|&tile| self.nodes[tile as usize]))?;
        let bare = match view.sight {
            // A line that was cut at first may be open now.
            Sight::Restrictive => self.add_strands(&self.board.lines_in(&view, self.control)?, &view)?,
            sight if sight.is_of_an_engine() => self.add_strands(self.lines, &view).map(|_| Vec::new())?,
            _ => Vec::new(),
        };
        Ok((view, bare))
    }

    /// Adds what `built` leaves open though it hits every line so far. Tells whether there was any.
    pub fn add_missed(&mut self, built: &[u32]) -> Result<bool> {
        if !self.board.view.sight.is_of_an_engine() {
            return Ok(false);
        }
        let before = self.problem.lines.len();
        let (view, bare) = self.look_past(built)?;
        for &line in &bare {
            let guess = self.guess(line, &view);
            self.guesses.push(guess);
        }
        Ok(self.problem.lines.len() > before || !bare.is_empty())
    }

    /// The tiles that are likeliest to cut a line that is open in `view` without a strand.
    pub fn guess(&mut self, line: SightLine, view: &View<'_>) -> Vec<u32> {
        let board = self.board;
        let is_free = |&pos: &_| board.may_build(pos) && view.is_clear(pos);
        let mut tiles: Vec<_> = view.sight.in_the_way(line, true).into_iter().filter(is_free).collect();
        if tiles.is_empty() {
            tiles.extend(restrictive::influence(line.watcher, line.target).filter(is_free));
        }
        self.number(tiles.into_iter().map(|pos| board.map.node(pos)))
    }

    /// The problem as it stands while one plan is mended.
    pub fn with_guesses(&self) -> Cow<'_, Problem> {
        let mut problem = Cow::Borrowed(&self.problem);
        if !self.guesses.is_empty() {
            problem.to_mut().lines.extend_from_slice(&self.guesses);
        }
        problem
    }

    pub fn forget_guesses(&mut self) {
        self.guesses.clear();
    }

    /// Adds cuts against the ways in which `built` parts the floor or blocks the `way`, if those are to be kept. Tells whether
    /// it does.
    pub fn add_parted(&mut self, built: &[u32], way: Option<&mut Way<'_>>) -> Result<bool> {
        let nodes: Vec<_> = built.iter().map(|&tile| self.nodes[tile as usize]).collect();
        let mut cuts = Vec::new();
        if self.board.rules.given.keeps_open() {
            cuts = open::cuts(self.board, nodes.iter().copied())?;
        }
        if let Some(way) = way {
            cuts.extend(way.cut(nodes)?);
        }
        let parts = !cuts.is_empty();
        cuts.into_iter().for_each(|cut| self.add_cut(cut));
        Ok(parts)
    }

    /// Takes a cut in nodes.
    fn add_cut(&mut self, cut: Cut) {
        let [all_of, one_of] =
            [cut.all_of, cut.one_of].map(|nodes| self.number(nodes.into_iter().map(|node| node as usize)));
        self.problem.cuts.push(Cut { all_of, one_of });
    }

    /// The same, and adds what it leaves open. Tells whether it broke any rule.
    pub fn add_broken(&mut self, built: &[u32], way: Option<&mut Way<'_>>) -> Result<bool> {
        let (board, before) = (self.board, self.problem.lines.len());
        let parts = self.add_parted(built, way)?;
        let (view, bare) = self.look_past(built)?;
        // Such a cut is large and rules out little, so it is the last resort.
        if let Some(line) = bare.iter().min_by_key(|line| line.length()).filter(|_| self.problem.lines.len() == before)
        {
            let near = restrictive::influence(line.watcher, line.target).filter(|&pos| board.may_build(pos));
            let (one_of, all_of): (Vec<_>, Vec<_>) = near.partition(|&pos| view.is_clear(pos));
            let [all_of, one_of] =
                [all_of, one_of].map(|tiles| tiles.iter().map(|&pos| board.map.node(pos) as u32).collect());
            self.add_cut(Cut { all_of, one_of });
        }
        Ok(parts || !bare.is_empty() || self.problem.lines.len() > before)
    }
}
