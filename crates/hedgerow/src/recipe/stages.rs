//! Making the maze of a recipe: ends, passages, bridges, rooms and loops, in that order.

use super::Recipe;
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        limits,
        pos::{Pos, Size},
    },
    generate::{
        Algorithm,
        braid::braid,
        carve::carve,
        carver::Carved,
        designed::{self, brief::Brief},
        ends::{self, Ends},
        reveal, rooms, weave,
    },
    graph::{Cells, Places},
    grid::{mask::Mask, on_cells},
    model::{
        maze::{Door, Maze},
        passages::Passages,
        rule::{PuzzleKind, check_built_in},
    },
    puzzle::game::check_size,
};

/// A hidden picture that is scaled gets a margin of one pixel, if it has more than so many each way.
const LEAST_WITH_MARGIN: u32 = 8;

impl Recipe {
    /// Makes the maze. Without braiding or rooms it is perfect. A recipe with a [`map`](Self::map) has none.
    pub fn generate(&self) -> Result<Maze> {
        self.generate_with(&Control::new())
    }

    /// Like [`generate`](Self::generate), with progress and cancellation.
    pub fn generate_with(&self, control: &Control) -> Result<Maze> {
        let maze = self.generate_unlabelled(control)?;
        Ok(Maze { recipe: Some(self.to_string()), ..maze })
    }

    pub(crate) fn generate_unlabelled(&self, control: &Control) -> Result<Maze> {
        self.check()?;
        match self.options.puzzle_kind() {
            Some(kind) => check_built_in().and_then(|()| self.puzzle_maze(kind, control)),
            None => self.without_rule(control),
        }
    }

    /// The walls and the ends. A kind of puzzle on squares has no inner walls yet.
    pub(super) fn without_rule(&self, control: &Control) -> Result<Maze> {
        if let (Some(picture), Some(square)) = (self.picture()?, self.grid.as_square()) {
            let (open, doors) = reveal::carve(square, &picture, self.seed, control)?;
            return Ok(self.maze(square, open.into(), doors.map(|door| door.cell), doors.to_vec()));
        }
        if let (Some(chunked), Some(place), Some(square)) = (self.chunked(), self.options.window, self.grid.as_square())
        {
            return self.of_window(&chunked, place, square, control);
        } else if self.options.floors() > 1 {
            return self.on_floors(control);
        }
        on_cells!(self.grid, |cells| self.generate_on(cells, control))
    }

    pub(crate) fn is_perfect(&self) -> bool {
        self.options.braid() == 0 && self.options.rooms() == 0
    }

    pub(crate) fn puzzle_kind(&self) -> Option<PuzzleKind> {
        self.options.puzzle_kind()
    }

    pub(crate) fn has_bridges(&self) -> bool {
        self.options.weave() > 0
    }

    #[cfg(feature = "book")]
    pub(crate) fn hides_a_word(&self) -> bool {
        self.options.reveal.as_ref().is_some_and(|hidden| hidden.suited_cells.is_some())
    }

    /// The hidden picture, with a point for each 2x2 cells.
    pub(super) fn picture(&self) -> Result<Option<Mask>> {
        let Some(picture) = &self.options.reveal else { return Ok(None) };
        let size = Size::new(self.grid.width() / 2, self.grid.height() / 2);
        if size.area() == 0 {
            return Err(Error::usage("a hidden picture needs at least 2x2 cells; choose a larger size"));
        }
        picture.resampled(size, (size.width.min(size.height) > LEAST_WITH_MARGIN).into()).map(Some)
    }

    fn check_puzzle(&self, kind: PuzzleKind) -> Result<()> {
        let Self { grid, options, .. } = self;
        let has_own_walls = kind.is_on_squares();
        let spoilers = [
            (self.has_bridges(), "weave", "bridges"),
            (options.rooms() > 0, "rooms", "rooms"),
            (options.braid() > 0, "braid", "loops but their own"),
            (options.reveal.is_some(), "reveal", "hidden picture"),
            (self.has_pieces(), "watchers", "watchers or targets"),
            (
                has_own_walls && options.method().algorithm != Algorithm::Designed,
                "algorithm",
                "algorithm but their own",
            ),
            (has_own_walls && options.winding.is_some(), "winding", "winding"),
        ];
        if let Some((_, setting, what)) = spoilers.into_iter().find(|row| row.0) {
            return Err(Error::usage(format!("{kind} puzzles have no {what}")).hint(setting, "drop that"));
        } else if has_own_walls && grid.as_square().is_none() {
            return Err(Error::usage(format!("{kind} puzzles need a square grid")).hint("grid=square", "use one"));
        } else if has_own_walls && grid.cell_count() > limits::SEARCHED_CELLS {
            let message = format!("{kind} puzzles are limited to {} cells, such as 20x20", limits::SEARCHED_CELLS);
            return Err(Error::limit(message).hint("size", "choose a smaller size"));
        }
        check_size(grid.cell_count())
    }

    /// Refuses options that do not suit the grid or one another.
    pub(super) fn check(&self) -> Result<()> {
        let Self { grid, options, .. } = self;
        options.check()?;
        if let Some(kind) = options.map {
            return Err(
                Error::usage(format!("a {kind} is a map of tiles, and this needs a maze")).hint("map", "drop it")
            );
        }
        options.check_chunks(grid.as_square().is_some() && grid.mask().is_none(), false)?;
        self.check_floors()?;
        options.puzzle_kind().into_iter().try_for_each(|kind| self.check_puzzle(kind))?;
        let for_squares = [
            (options.rooms() > 0, "rooms", "rooms need"),
            (self.has_bridges(), "weave", "bridges need"),
            (options.reveal.is_some(), "reveal", "hidden pictures need"),
            (self.has_pieces(), "watchers", "watchers and targets need"),
        ];
        if let Some((_, setting, what)) = for_squares.into_iter().find(|row| row.0 && grid.as_square().is_none()) {
            return Err(Error::usage(format!("{what} a square grid"))
                .hint(setting, "drop them")
                .hint("grid=square", "use one"));
        }
        if self.has_bridges() && self.has_pieces() {
            return Err(Error::usage("watchers and targets stand on a map, which has no place for bridges")
                .hint("weave", "drop the bridges"));
        }
        let spoilers = [
            (grid.mask().is_some(), if grid.shape.is_some() { "shape" } else { "mask" }, "an outline"),
            (self.has_bridges(), "weave", "bridges"),
            (options.rooms() > 0, "rooms", "rooms"),
            (options.braid() > 0, "braid", "loops"),
            (options.winding.is_some(), "winding", "a winding of its own"),
            (options.ends.is_some_and(|ends| ends != Ends::Far), "ends", "chosen ends"),
            (options.start.is_some(), "start", "a chosen start"),
            (options.goal.is_some(), "goal", "a chosen goal"),
        ];
        if let Some((_, setting, what)) = spoilers.into_iter().find(|row| row.0 && options.reveal.is_some()) {
            let error = Error::usage(format!("a hidden picture fixes the route, so its maze cannot have {what}"));
            return Err(error.hint(setting, "drop that").hint("reveal", "drop the picture"));
        }
        if !grid.is_connected()? {
            return Err(Error::usage("the cells of the grid do not all connect; use an outline of one part"));
        }
        Ok(())
    }

    /// The cells that are given for the start and the goal.
    pub(super) fn given_ends(&self) -> Result<[Option<usize>; 2]> {
        let cell_at = |end, pos: Option<Pos>| pos.map(|pos| self.grid.end_at(end, pos)).transpose();
        Ok([cell_at("start", self.options.start)?, cell_at("goal", self.options.goal)?])
    }

    pub(super) fn choose_ends(&self, cells: &impl Cells, control: &Control) -> Result<([usize; 2], Vec<Door>)> {
        ends::choose(&self.grid, cells, (self.options.ends(), self.seed), self.given_ends()?, control)
    }

    fn generate_on(&self, cells: &impl Cells, control: &Control) -> Result<Maze> {
        let (Self { grid, options, .. }, seed) = (self, self.seed);
        let (given, rule, method) = (self.given_ends()?, (options.ends(), seed), options.method());
        let (mut ends, mut doors) = self.choose_ends(cells, control)?;
        let perfect = || match self.chunked() {
            Some(chunked) => self.in_chunks(&chunked, control),
            None => carve(grid, &method, seed, control),
        };
        let mut carved = match (method.algorithm, grid.as_square()) {
            _ if options.puzzle_kind().is_some_and(PuzzleKind::is_on_squares) => cells.inner_edges()?.into(),
            (Algorithm::Designed, _) => {
                let brief = Brief {
                    ends,
                    winding: options.winding(),
                    weave: options.weave(),
                    is_rectangle: grid.is_rectangle() || grid.patchwork().is_some_and(|made| made.silhouette.is_none()),
                    floors: 1,
                };
                designed::carve(cells, &brief, seed, control)?
            }
            (_, Some(square)) if self.has_bridges() => {
                weave::into(square, &perfect()?, ends, options.weave(), seed, control)?
            }
            _ => perfect()?.into(),
        };
        if let Some(square) = grid.as_square()
            && options.rooms() > 0
        {
            rooms::clear(square, &mut carved, options.rooms(), seed, control)?;
        }
        if options.braid() > 0 {
            braid(cells, &mut carved, options.braid(), seed, control)?;
        }
        if options.ends() == Ends::Longest {
            let walk = Passages { cells, open: &carved.open, crossings: carved.crossings.as_ref() };
            (ends, doors) = ends::choose(grid, cells, rule, ends::longest(&walk, given, control)?.map(Some), control)?;
        }
        Ok(self.maze(cells, carved, ends, doors))
    }

    pub(super) fn maze(&self, cells: &impl Places, carved: Carved, ends: [usize; 2], mut doors: Vec<Door>) -> Maze {
        let (Carved { open, crossings, .. }, [start, goal]) = (carved, ends.map(|cell| cells.pos(cell)));
        doors.retain(|_| !self.options.closed());
        doors.sort_unstable();
        Maze {
            grid: self.grid.clone(),
            open,
            crossings,
            doors,
            start,
            goals: vec![goal],
            recipe: None,
            hides_a_picture: self.options.reveal.is_some(),
            rule: None,
        }
    }
}
