//! The adjacency list of the maze-dataset package, in which a cell is `(row,column)`:
//! `<ADJLIST_START> (0,1) <--> (0,2) ; ... <ADJLIST_END>`, and then perhaps the origin, the target and the path.

use std::io::Write;

use crate::{
    base::{
        bits::Bits,
        error::{Error, Place, Result, quoted},
        memory,
        pos::Pos,
    },
    draw::{Diagram, profile::Profile},
    format::context::Context,
    graph::{Cells, Graph, Places},
    grid::{
        Grid,
        square::{EAST, SOUTH},
    },
    model::{
        draft::{Draft, Found},
        expand::square_of,
        maze::Maze,
    },
};

const OPENING: &str = "<ADJLIST_START>";
pub(crate) const CLOSING: &str = "<ADJLIST_END>";
const PASSAGE: &str = "<-->";
/// Some of the package's tokenizers list the walls too.
const WALL: &str = "<XX>";
/// The list gives no size but by its highest numbers. A slip in one is refused when the grid would have more
/// than so many cells for each pair in the list, and more than any small maze has.
const MOST_CELLS_A_PAIR: u64 = 100;
const SMALL_MAZE: u64 = 10_000;

pub(crate) fn is_list(text: &str) -> bool {
    text.contains(OPENING)
}

/// Commas, quotes and square brackets part tokens as spaces do, so a list in Python or JSON is read too.
struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || ",\"'[]".contains(c));
        let length = match self.rest.chars().next() {
            Some('<') => self.rest.find('>').map_or(self.rest.len(), |end| end + 1),
            Some(c) if c.is_alphanumeric() => self.rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(self.rest.len()),
            c => c.map_or(0, char::len_utf8),
        };
        &self.rest[..length]
    }

    fn skip(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.rest = &self.rest[if is_next { token.len() } else { 0 }..];
        is_next
    }

    fn error(&self, message: impl Into<String>) -> Error {
        Place::of(self.text, self.text.len() - self.rest.len()).error(message)
    }

    fn lacks(&mut self, wanted: &str) -> Error {
        match self.peek() {
            "" => self.error(format!("the tokens end where {wanted} should come; they may be cut short")),
            found => self.error(format!("{} stands where {wanted} should; correct it", quoted(found))),
        }
    }

    fn cell(&mut self) -> Result<Pos> {
        let mut number = |is_first: bool| {
            let token = (!is_first || self.skip("(")).then(|| self.peek())?;
            token.parse::<u32>().ok().filter(|&number| number < u32::MAX && self.skip(token))
        };
        let cell = number(true).and_then(|row| Some(Pos::new(number(false)?, row))).filter(|_| self.skip(")"));
        cell.ok_or_else(|| self.lacks("a cell such as (0,1)"))
    }

    fn cells_until(&mut self, closing: &str) -> Result<Vec<Pos>> {
        let mut cells = Vec::new();
        while !self.skip(closing) {
            memory::push(&mut cells, self.cell()?)?;
        }
        Ok(cells)
    }

    /// Each two neighbours, and whether a passage joins them.
    fn pairs(&mut self, context: &mut Context<'_>) -> Result<Vec<([Pos; 2], bool)>> {
        let mut pairs = Vec::new();
        while !self.skip(CLOSING) {
            let (before, one) = (self.rest, self.cell()?);
            let is_open = self.skip(PASSAGE);
            if !is_open && !self.skip(WALL) {
                return Err(self.lacks(PASSAGE));
            }
            let other = self.cell()?;
            if !matches!(one.offset_to(other), (0, -1 | 1) | (-1 | 1, 0)) {
                self.rest = before;
                return Err(self.error("these two cells are not neighbours; correct one"));
            }
            memory::push(&mut pairs, ([one.min(other), one.max(other)], is_open))?;
            self.skip(";");
            context.meter.advance(before.len() - self.rest.len())?;
        }
        Ok(pairs)
    }
}

pub(crate) fn read(text: &str, context: &mut Context<'_>) -> Result<Found> {
    let mut scanner = Scanner { text, rest: &text[text.find(OPENING).unwrap_or(0)..] };
    if !scanner.skip(OPENING) {
        return Err(scanner.lacks(OPENING));
    }
    let pairs = scanner.pairs(context)?;
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    loop {
        if scanner.skip("<ORIGIN_START>") {
            starts.extend(scanner.cells_until("<ORIGIN_END>")?);
        } else if scanner.skip("<TARGET_START>") {
            goals.extend(scanner.cells_until("<TARGET_END>")?);
        } else {
            break;
        }
    }
    if let Some(second) = scanner.rest.find(OPENING) {
        scanner.rest = &scanner.rest[second..];
        return Err(scanner.error("a second maze begins here; give one line of the file"));
    }
    // A path is an old solution, so nothing but the ends could matter in what is left.
    if starts.len() > 1 || ["<ORIGIN_", "<TARGET_"].iter().any(|section| scanner.rest.contains(section)) {
        return Err(scanner.error("the list should be followed by one origin, the target and the path, in that order"));
    }

    let cells = pairs.iter().map(|pair| &pair.0[1]).chain(&starts).chain(&goals);
    let (width, height) = cells.fold((1, 1), |(width, height), pos| (width.max(pos.x + 1), height.max(pos.y + 1)));
    if u64::from(width) * u64::from(height) > (pairs.len() as u64 * MOST_CELLS_A_PAIR).max(SMALL_MAZE) {
        return Err(Error::input(format!(
            "the list has too few pairs of cells ({}) for its {height} rows and {width} columns; correct the highest number",
            pairs.len()
        )));
    }
    let grid = Grid::square(width, height)?;
    let square = grid.as_square().expect("the grid is square");
    let mut open = Bits::new(square.edge_span())?;
    for &([one, other], is_open) in &pairs {
        let side = if one.y == other.y { EAST } else { SOUTH };
        open.put(square.edge(square.at(one.x as usize, one.y as usize), side), is_open);
    }
    let start = starts.first().copied();
    Ok(Found::Maze(Draft { start, goals, ..Draft::new(grid, open, Vec::new()) }))
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    if profile.size().width != profile.size().height {
        return Err(Error::usage("maze-dataset takes every maze to be as wide as it is high, and this one is not")
            .hint("size", "make it so")
            .hint("format", "write another format"));
    }
    Ok(())
}

pub(crate) fn write(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let square = square_of(maze)?;
    let mut meter = diagram.control.meter("Writing", square.count());
    write!(out, "{OPENING}")?;
    for edge in maze.open.ones() {
        let (cell, side) = square.owner(edge);
        let [one, other] = [cell, square.next(cell, side)].map(|cell| square.pos(cell));
        write!(out, " ({},{}) {PASSAGE} ({},{}) ;", one.y, one.x, other.y, other.x)?;
        meter.tick()?;
    }
    write!(out, " {CLOSING}")?;
    // The package takes one target.
    let goal = diagram.route.map_or(maze.goals[0], |route| route.goal());
    let start = diagram.route.map_or(maze.start, |route| route.start());
    let path = diagram.route.map(|route| ("PATH", route.positions()));
    for (name, cells) in [("ORIGIN", &[start][..]), ("TARGET", &[goal])].into_iter().chain(path) {
        write!(out, " <{name}_START>")?;
        cells.iter().try_for_each(|pos| write!(out, " ({},{})", pos.y, pos.x))?;
        write!(out, " <{name}_END>")?;
    }
    Ok(writeln!(out)?)
}
