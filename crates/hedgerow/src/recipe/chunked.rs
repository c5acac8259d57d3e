//! Making the maze of a recipe in chunks: a finite one, or a window of an endless one.

use super::{Recipe, options::Options};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        endless_pos::EndlessPos,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
    },
    generate::{
        Algorithm,
        chunks::{Chunked, parcel::Parcel},
        ends::{self, Ends},
    },
    graph::{Cells, Graph, Places, Walk, each},
    grid::{on_cells, square::Square},
    model::{
        maze::{Door, Maze},
        passages::Passages,
    },
};

impl Options {
    /// Refuses what cannot be made a chunk at a time. `has_level` tells whether a difficulty is asked for.
    pub(super) fn check_chunks(&self, is_plain_square: bool, has_level: bool) -> Result<()> {
        let (own, what) =
            if self.window.is_some() { ("window", "an endless maze") } else { ("chunk", "a maze in chunks") };
        let (algorithm, is_endless) = (self.method().algorithm, self.window.is_some());
        let spoilers = [
            (self.puzzle_kind().is_some(), "puzzle", "rule"),
            (self.reveal.is_some(), "reveal", "hidden picture"),
            (self.floors() > 1, "floors", "floors"),
            (has_level, "difficulty", "level to choose"),
            (is_endless && self.braid() > 0, "braid", "loops"),
            (is_endless && self.rooms() > 0, "rooms", "rooms"),
            (is_endless && self.weave() > 0, "weave", "bridges"),
            (is_endless && self.ends.is_some_and(|ends| ends != Ends::default()), "ends", "choice of ends"),
            (is_endless && self.watchers() + self.targets().min(1) > 0, "watchers", "watchers or targets"),
        ];
        let error = match spoilers.into_iter().find(|row| row.0) {
            _ if self.chunk_size().is_none() => return Ok(()),
            Some((_, setting, thing)) => Error::usage(format!("{what} has no {thing}")).hint(setting, "drop that"),
            None if !is_plain_square => {
                Error::usage(format!("{what} is square, with no outline")).advice("drop the grid or the outline")
            }
            None if algorithm == Algorithm::Designed || algorithm.needs_plain_square() => {
                Error::usage(format!("{algorithm} cannot fill a chunk"))
                    .hint("algorithm=wilson", "choose another algorithm")
            }
            None => return Ok(()),
        };
        Err(error.hint(own, if is_endless { "drop the window" } else { "drop the chunks" }))
    }
}

impl Recipe {
    pub(crate) fn has_chunks(&self) -> bool {
        self.options.chunk_size().is_some()
    }

    /// The whole of the maze that it is a part of, if it has chunks.
    pub(super) fn chunked(&self) -> Option<Chunked> {
        let size = self.options.window.is_none().then(|| self.grid.frame());
        Some(Chunked::new(size, self.options.chunk_size()?, self.options.method(), self.seed))
    }

    /// The passages of a finite maze.
    pub(super) fn in_chunks(&self, chunked: &Chunked, control: &Control) -> Result<Bits> {
        let size = [self.grid.width(), self.grid.height()].map(u64::from);
        Ok(self.parcel(chunked, [0; 2], size, control)?.open)
    }

    fn parcel(&self, chunked: &Chunked, origin: [i128; 2], size: [u64; 2], control: &Control) -> Result<Parcel> {
        let mut whole = Parcel::walled(origin, size)?;
        chunked.in_bands((origin, size), self.options.threads, control, |band| {
            whole.add(band);
            Ok(())
        })?;
        Ok(whole)
    }

    /// A window has a door wherever a passage leaves it, and may fall into parts that are joined only outside it.
    pub(super) fn of_window(
        &self,
        chunked: &Chunked,
        place: EndlessPos,
        grid: &Square,
        control: &Control,
    ) -> Result<Maze> {
        let (origin, Size { width, height }) = ([place.x(), place.y()].map(i128::from), grid.size());
        if origin[0] + i128::from(width) > 1 << 63 || origin[1] + i128::from(height) > 1 << 63 {
            return Err(Error::limit(format!("the window reaches past {}", i64::MAX)).hint("window", "move it back"));
        }
        let wider =
            self.parcel(chunked, origin.map(|at| at - 1), [width, height].map(|side| u64::from(side) + 1), control)?;
        let (mut own, mut doors) = (Parcel::walled(origin, [width.into(), height.into()])?, Vec::new());
        own.add(&wider);
        let across = (0..width).flat_map(|x| [(Pos::new(x, 0), 0), (Pos::new(x, height - 1), 2)]);
        for (pos, side) in across.chain((0..height).flat_map(|y| [(Pos::new(width - 1, y), 1), (Pos::new(0, y), 3)])) {
            let cell = self.grid.cell_at(pos);
            own.open.clear(grid.edge(cell, side));
            if wider.is_open([origin[0] + i128::from(pos.x), origin[1] + i128::from(pos.y)], side) {
                memory::push(&mut doors, Door { cell, side })?;
            }
        }
        let ends =
            joined_ends(&Passages { cells: grid, open: &own.open, crossings: None }, self.given_ends()?, control)?;
        Ok(self.maze(grid, own.open.into(), ends, doors))
    }

    /// Whether its maze can be written from the top down, with only a band of it in memory.
    pub(crate) fn can_stream(&self) -> bool {
        let options = &self.options;
        options.chunk.is_some()
            && options.window.is_none()
            && !self.is_for_map()
            && (options.braid(), options.rooms(), options.weave()) == (0, 0, 0)
            && options.ends() != Ends::Longest
    }

    /// The doors of such a maze.
    pub(crate) fn streamed_doors(&self, control: &Control) -> Result<Vec<Door>> {
        self.check()?;
        let doors = on_cells!(self.grid, |cells| self.choose_ends(cells, control)?.1);
        Ok(if self.options.closed() { Vec::new() } else { doors })
    }

    /// Hands its passages to `take`, in bands from the top.
    pub(crate) fn stream(&self, control: &Control, take: impl FnMut(&Parcel) -> Result<()>) -> Result<()> {
        let whole = ([0; 2], [self.grid.width(), self.grid.height()].map(u64::from));
        self.chunked().expect("it can stream").in_bands(whole, self.options.threads, control, take)
    }
}

/// The ends of the longest route in the largest part, or from an end that is `given`.
fn joined_ends(walk: &Passages<'_, Square>, given: [Option<usize>; 2], control: &Control) -> Result<[usize; 2]> {
    if given != [None; 2] {
        return ends::longest(walk, given, control);
    }
    let (mut seen, mut stack, mut largest) = (Bits::new(walk.span())?, Vec::new(), (0, 0));
    for first in walk.nodes() {
        let mut size = 0;
        stack.extend(seen.insert(first).then_some(first));
        while let Some(cell) = stack.pop() {
            size += 1;
            stack.extend(each(walk.exits(cell)).map(|side| walk.next(cell, side)).filter(|&next| seen.insert(next)));
        }
        largest = largest.max((size, first));
    }
    let [_, one] = ends::longest(walk, [Some(largest.1), None], control)?;
    let [_, other] = ends::longest(walk, [Some(one), None], control)?;
    Ok([one.min(other), one.max(other)])
}
