//! Reading line art: `+---+` in ASCII, micromouse text, and box-drawing characters.
//!
//! The posts give the lattice, whatever its pitch. Box art may have no lines for the cells, in
//! which case the arms of its characters are the walls.

use super::symbols;
use crate::{
    base::{
        error::{Place, Result, quoted},
        hint::Message,
        pos::Pos,
    },
    format::{
        context::Context,
        marks::{End, Mark, Marks, end_of, is_route},
        text,
        text::Line,
    },
    grid::square::{NORTH, WEST},
    model::{draft::Found, lattice::Lattice, map::Piece},
};

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const ACROSS: u8 = LEFT | RIGHT;
const UPRIGHT: u8 = UP | DOWN;

/// The directions in which a character's lines leave it.
fn arms(c: char) -> u8 {
    match c {
        '-' | '=' | '–' | '—' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '╼' | '╾' => {
            ACROSS
        }
        '|' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '╽' | '╿' => UPRIGHT,
        '┌'..='┏' | '╒'..='╔' | '╭' => RIGHT | DOWN,
        '┐'..='┓' | '╕'..='╗' | '╮' => LEFT | DOWN,
        '└'..='┗' | '╘'..='╚' | '╰' => RIGHT | UP,
        '┘'..='┛' | '╛'..='╝' | '╯' => LEFT | UP,
        '├'..='┣' | '╞'..='╠' => UPRIGHT | RIGHT,
        '┤'..='┫' | '╡'..='╣' => UPRIGHT | LEFT,
        '┬'..='┳' | '╤'..='╦' => ACROSS | DOWN,
        '┴'..='┻' | '╧'..='╩' => ACROSS | UP,
        '+' | '┼'..='╋' | '╪'..='╬' => ACROSS | UPRIGHT,
        '╴' | '╸' => LEFT,
        '╵' | '╹' => UP,
        '╶' | '╺' => RIGHT,
        '╷' | '╻' => DOWN,
        _ => 0,
    }
}

fn is_box(c: char) -> bool {
    ('─'..='╿').contains(&c)
}

/// The way that an arrow points.
fn arrow(c: char) -> Option<(i64, i64)> {
    let ways = [("→⇨➡⇒►▶>", (1, 0)), ("←⇦⬅⇐◄◀<", (-1, 0)), ("↓⇩⬇⇓▼v", (0, 1)), ("↑⇧⬆⇑▲^", (0, -1))];
    ways.into_iter().find(|(arrows, _)| arrows.contains(c)).map(|(_, way)| way)
}

/// The symbol of the posts, where it is no line itself: `o` in micromouse files, or a dot.
fn round_post(lines: &[Line<'_>]) -> Option<char> {
    let top = lines.iter().find(|line| line.text.contains(|c| arms(c) != 0))?;
    top.text.trim_start().chars().next().filter(|&c| matches!(c, 'o' | 'O' | '.') && top.text.ends_with(c))
}

pub(crate) fn is_art(lines: &[Line<'_>]) -> bool {
    let post = round_post(lines);
    let sample = || {
        lines
            .iter()
            .take(200)
            .flat_map(|line| line.text.chars().take(400))
            .filter(|&c| !c.is_whitespace() && (Some(c) == post || !is_route(c) && c != '.'))
    };
    let drawn = sample().filter(|&c| arms(c) != 0 || Some(c) == post).count();
    let has_uprights = sample().any(|c| arms(c) & UPRIGHT != 0 && c != '+');
    let has_posts = post.is_some() || sample().any(|c| !matches!(arms(c), 0 | UPRIGHT));
    drawn * 10 >= sample().count() * 7 && has_uprights && has_posts
}

pub(crate) fn is_box_art(lines: &[Line<'_>]) -> bool {
    is_art(lines) && lines.iter().any(|line| line.text.contains(is_box))
}

pub(crate) fn is_micromouse(lines: &[Line<'_>]) -> bool {
    is_art(lines) && matches!(round_post(lines), Some('o' | 'O'))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Evenly spaced columns or rows of posts.
#[derive(Clone, Copy, Default)]
struct Axis {
    first: Option<usize>,
    last: usize,
    pitch: usize,
}

impl Axis {
    fn add(&mut self, at: usize) {
        let first = self.first.unwrap_or(at);
        *self =
            Self { first: Some(first.min(at)), last: self.last.max(at), pitch: gcd(self.pitch, first.abs_diff(at)) };
    }

    fn origin(self) -> usize {
        self.first.unwrap_or(0)
    }

    fn cells(self) -> usize {
        (self.last - self.origin()) / self.pitch
    }

    /// The nearest cell to a column or row, and which side of the lattice that is on, if any.
    fn locate(self, at: usize) -> (usize, i64) {
        let side = if at <= self.origin() { -1 } else { i64::from(at >= self.last) };
        ((at.saturating_sub(self.origin()) / self.pitch).min(self.cells() - 1), side)
    }
}

struct Art<'a, 'b> {
    lines: &'a [Line<'b>],
    post: Option<char>,
    columns: Axis,
    rows: Axis,
}

/// Where art leaves its lattice.
struct OffLattice(Place);

impl<'a, 'b> Art<'a, 'b> {
    fn measure(lines: &'a [Line<'b>], is_boxed: bool) -> Result<Self, OffLattice> {
        let post = round_post(lines);
        let (mut columns, mut rows, mut astray) = (Axis::default(), Axis::default(), None);
        for (y, line) in lines.iter().enumerate() {
            let mut chars = line.text.chars().enumerate().peekable();
            while let Some((x, c)) = chars.next() {
                // A dash that makes an arrow in the margin is no wall.
                let arms = if c == '-' && (chars.peek().is_some_and(|next| next.1 == '>') || x < columns.origin()) {
                    0
                } else {
                    arms(c)
                };
                if !matches!(arms, 0 | ACROSS) || Some(c) == post && y == 0 {
                    columns.add(x);
                    astray = astray.or((columns.pitch == 1).then(|| line.place(x)));
                }
                if !matches!(arms, 0 | UPRIGHT) || Some(c) == post && x == columns.origin() {
                    rows.add(y);
                }
            }
        }
        // Box art has no post where a wall runs straight, so few walls leave too wide a pitch.
        if is_boxed {
            let is_wide = columns.pitch > 6 || columns.pitch > 4 && columns.cells() == 1;
            columns.pitch = [4, 2]
                .into_iter()
                .find(|&pitch| is_wide && columns.pitch.is_multiple_of(pitch))
                .unwrap_or(columns.pitch);
            rows.pitch = if rows.pitch.is_multiple_of(2) {
                rows.pitch.min(2)
            } else if rows.cells() > 2 {
                rows.pitch
            } else {
                1
            };
        }
        let least = if is_boxed && rows.pitch == 1 { 1 } else { 2 };
        let is_walled = |line: &&Line<'_>| line.text.chars().any(|c| arms(c) == UPRIGHT);
        let beyond = lines
            .iter()
            .enumerate()
            .filter(|&(y, _)| y < rows.origin() || y > rows.last)
            .map(|(_, line)| line)
            .find(is_walled);
        if columns.pitch < least || rows.pitch < least || beyond.is_some() {
            return Err(OffLattice(astray.or(beyond.map(|line| line.place(0))).unwrap_or(lines[0].place(0))));
        }
        Ok(Self { lines, post, columns, rows })
    }

    /// Sets the walls along one row of posts, and those that hang down from it.
    fn read_row(&self, y: usize, lattice: &mut Lattice) -> Result<(), OffLattice> {
        let top = self.rows.origin() + y * self.rows.pitch;
        let chars: Vec<Vec<_>> =
            self.lines[top..].iter().take(self.rows.pitch + 1).map(|line| line.text.chars().collect()).collect();
        let arms_at = |x: usize, down: usize| chars[down].get(x).map_or(0, |&c| arms(c));
        // Whether a run of characters is wall. It must be so throughout, or just in its middle.
        let is_wall = |run: &mut dyn Iterator<Item = bool>, place| {
            let run: Vec<_> = run.collect();
            let is_even = run.iter().eq(run.iter().rev()) && (run[run.len() / 2] || !run.contains(&true));
            if is_even { Ok(run[run.len() / 2]) } else { Err(OffLattice(place)) }
        };
        let (width, pitch) = (self.columns.cells(), self.columns.pitch);
        for x in 0..=width {
            let at = self.columns.origin() + x * pitch;
            if x < width {
                let joined = arms_at(at, 0) & RIGHT != 0 && arms_at(at + 1, 0) & LEFT != 0;
                let run = &mut (at + 1..at + pitch).map(|x| arms_at(x, 0) == ACROSS);
                lattice.set(
                    x,
                    y,
                    NORTH,
                    if pitch == 1 { joined } else { is_wall(run, self.lines[top].place(at + 1))? },
                );
            }
            if y < self.rows.cells() {
                let joined = arms_at(at, 0) & DOWN != 0 && arms_at(at, 1) & UP != 0;
                let run = &mut (1..self.rows.pitch).map(|down| arms_at(at, down) == UPRIGHT);
                lattice.set(
                    x,
                    y,
                    WEST,
                    if self.rows.pitch == 1 { joined } else { is_wall(run, self.lines[top + 1].place(at))? },
                );
            }
        }
        Ok(())
    }

    /// The ends, and the cells with a `T` in them.
    fn marks(&self, context: &mut Context<'_>) -> Result<(Marks, Vec<Pos>)> {
        let (mut marks, mut watchers, mut ignored) = (Marks::default(), Vec::new(), None);
        for (row, line) in self.lines.iter().enumerate() {
            let chars: Vec<_> = line.text.chars().collect();
            for (column, &c) in chars.iter().enumerate() {
                if c == ' ' || c == '.' || arms(c) != 0 || is_route(c) || Some(c) == self.post {
                    continue;
                }
                let ((x, side_x), (y, side_y)) = (self.columns.locate(column), self.rows.locate(row));
                let is_between =
                    |axis: Axis, at: usize| axis.pitch > 1 && at.abs_diff(axis.origin()).is_multiple_of(axis.pitch);
                let is_outside = column < self.columns.origin()
                    || column > self.columns.last
                    || row < self.rows.origin()
                    || row > self.rows.last;
                let in_gap = !is_outside && (is_between(self.columns, column) || is_between(self.rows, row));
                let is_letter = |i: usize| {
                    chars.get(i).is_some_and(|&other| {
                        other.is_alphabetic() && Some(other) != self.post && end_of(other).is_none_or(|_| is_outside)
                    })
                };
                let mark = Mark { symbol: c, pos: Pos::at(x, y), place: line.place(column) };
                match (end_of(c).filter(|_| !is_letter(column.wrapping_sub(1)) && !is_letter(column + 1)), arrow(c)) {
                    (Some(end), _) if !in_gap || (side_x, side_y) != (0, 0) || self.rows.pitch == 1 => {
                        marks.add(end, mark)?
                    }
                    (_, Some((dx, dy))) => match dx * side_x + dy * side_y {
                        ..0 => marks.add(End::Start, mark)?,
                        1.. => marks.add(End::Goal, Mark { symbol: 'G', ..mark })?,
                        0 => {}
                    },
                    _ if !is_outside && (in_gap || "#█▓▒".contains(c)) => {
                        let message = format!("{} could be wall or floor", quoted(&c.to_string()));
                        return Err(mark
                            .place
                            .error(message)
                            .advice("redraw it")
                            .hint("wall", "choose the wall symbols, to read a character a tile"));
                    }
                    _ if c == 'T' && !is_outside && context.options.purpose.is_sight() => watchers.push(mark.pos),
                    _ => {
                        marks.strangers.extend((!is_outside).then_some(mark));
                        ignored = ignored.or(Some(mark));
                    }
                }
            }
        }
        context.notes.extend(ignored.map(|mark| {
            Message::new(format!(
                "marks such as {} on line {} mean nothing",
                quoted(&mark.symbol.to_string()),
                mark.place.line
            ))
        }));
        Ok((marks, watchers))
    }
}

/// Art that leaves its lattice is read a character a tile.
pub(crate) fn read(lines: Vec<Line<'_>>, context: &mut Context<'_>) -> Result<Found> {
    read_art(lines, false, context)
}

/// Art that leaves its lattice is refused.
pub(crate) fn read_strictly(lines: Vec<Line<'_>>, context: &mut Context<'_>) -> Result<Found> {
    read_art(lines, true, context)
}

pub(crate) fn read_micromouse(lines: Vec<Line<'_>>, context: &mut Context<'_>) -> Result<Found> {
    context.micromouse = context.is_named;
    read_art(lines, context.is_named, context)
}

fn read_art(mut lines: Vec<Line<'_>>, is_strict: bool, context: &mut Context<'_>) -> Result<Found> {
    lines.retain(|line| !line.is_blank() && !line.text.trim_start().starts_with('#'));
    if lines.is_empty() {
        return Err(crate::base::error::Error::input("there is no line art here")
            .hint("from", "leave the format to be recognised"));
    }
    text::align(&mut lines);
    let is_boxed = lines.iter().any(|line| line.text.contains(is_box));
    let art = match Art::measure(&lines, is_boxed) {
        Ok(art) => art,
        Err(OffLattice(place)) => return read_off_lattice(&lines, is_boxed || is_strict, place, context),
    };
    let mut lattice = Lattice::new(art.columns.cells(), art.rows.cells())?;
    for y in 0..=art.rows.cells() {
        if let Err(OffLattice(place)) = art.read_row(y, &mut lattice) {
            return read_off_lattice(&lines, is_boxed || is_strict, place, context);
        }
        context.meter.advance(lines[y].text.len() * art.rows.pitch)?;
    }
    context.micromouse |= matches!(art.post, Some('o' | 'O'));
    let (mut marks, watchers) = art.marks(context)?;
    let mut draft = lattice.finish()?;
    if !watchers.is_empty() {
        draft.start = Some(watchers[0]);
        let mut map =
            crate::model::ends::settle_maze(draft, [None, Some(watchers[0])], false, &mut Vec::new())?.to_map()?;
        let targets = marks.starts.extract_if(.., |mark| mark.symbol == 'S').map(|mark| (mark.pos, Piece::Target));
        for (cell, piece) in targets.chain(watchers.iter().map(|&pos| (pos, Piece::Watcher))) {
            map.set_piece(Pos::new(2 * cell.x + 1, 2 * cell.y + 1), Some(piece))?;
        }
        return Ok(Found::Map(map));
    }
    (draft.start, draft.goals) = marks.settle(context.options)?;
    let is_unmarked_arena = draft.start.is_none()
        && draft.doors.is_empty()
        && matches!((art.columns.cells(), art.rows.cells()), (16, 16) | (32, 32));
    if is_unmarked_arena && !context.micromouse && !context.is_named && context.options.start.is_none() {
        context.notes.push(Message::new("this is no micromouse maze").see("from=micromouse"));
    }
    Ok(Found::Maze(draft))
}

/// Hand-typed art still makes sense a character a tile, as long as its rows line up.
fn read_off_lattice(lines: &[Line<'_>], is_strict: bool, place: Place, context: &mut Context<'_>) -> Result<Found> {
    let is_rectangle = lines.len() > 2 && lines.iter().all(|line| line.width() == lines[0].width());
    if is_strict || !is_rectangle {
        return Err(place
            .error("the walls do not line up here")
            .advice("straighten them")
            .hint("wall", "choose the wall symbols, to read a character a tile"));
    }
    context.notes.push(Message::new(format!(
        "each character is a tile, since the art leaves its lattice on line {}",
        place.line
    )));
    symbols::read_as_tiles(lines, "+-|=", context)
}
