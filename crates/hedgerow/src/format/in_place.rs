//! Saving over the file that a drawing's maze or map was read from. All that the file holds is kept, or it is left alone.
//!
//! A Tiled map and a native document take the answer in. A plan is written into the rows of a text. Any other file is
//! replaced only if it is just what Hedgerow would write, so that it holds nothing else.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    Format,
    context::{Purpose, ReadOptions},
    dialects::json::syntax::is_json,
    document::{Content, Document},
    drawing::Drawing,
    input::load,
    origin::Origin,
    reader::Reader,
    row::Holds,
    source::Source,
    text::decode::Decoded,
    writer::Destination,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{map::Piece, subject::Subject},
    sight::plan::Plan,
};

/// How a file is written over.
pub(super) enum Rewrite {
    /// As any other file would be written.
    Usual,
    /// With all else that the file has now.
    Keeping(Source),
    Exactly(Vec<u8>),
}

fn would_lose(path: &Path) -> Error {
    Error::usage("this is the file that was read, and writing over it would lose some of what it holds")
        .hint("output", "write another file")
        .in_file(path.display())
}

/// Takes just the bytes of a file, but for carriage returns and the white space at its end.
struct Expecting<'a>(&'a [u8]);

impl Write for Expecting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0 = match self.0 {
                [own, rest @ ..] if *own == byte => rest,
                [b'\r', b'\n', rest @ ..] if byte == b'\n' => rest,
                [] if byte.is_ascii_whitespace() => self.0,
                _ => return Err(io::ErrorKind::InvalidData.into()),
            };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn is_same(one: Subject<'_>, other: Subject<'_>) -> bool {
    match (one, other) {
        (Subject::Maze(one), Subject::Maze(other)) => one == other,
        (Subject::Map(one), Subject::Map(other)) => one == other,
        _ => false,
    }
}

/// The file as it is now, and the drawing that is to go there.
struct Overwriting<'a> {
    drawing: &'a Drawing<'a>,
    origin: &'a Origin,
    bytes: &'a [u8],
    destination: &'a Destination<'a>,
}

impl Drawing<'_> {
    /// Refuses a `path` that is the file that was read, or one which that names.
    #[cfg(feature = "book")]
    pub(crate) fn check_is_apart_from(&self, path: &Path) -> Result<()> {
        self.check_is_not_named(path)?;
        if self.came_from(path) { Err(would_lose(path)) } else { Ok(()) }
    }

    /// Whether `path` is the file that was read.
    pub(crate) fn came_from(&self, path: &Path) -> bool {
        self.origin.is_some_and(|origin| origin.is(path))
    }

    fn check_is_not_named(&self, path: &Path) -> Result<()> {
        if self.origin.is_some_and(|origin| origin.names(path)) {
            let error = Error::usage("the map that was read needs this file").hint("output", "write another file");
            return Err(error.in_file(path.display()));
        }
        Ok(())
    }

    pub(super) fn rewrite(&self, path: &Path, format: Format, destination: &Destination<'_>) -> Result<Rewrite> {
        self.check_is_not_named(path)?;
        let Some(origin) = self.origin.filter(|origin| origin.is(path)) else { return Ok(Rewrite::Usual) };
        if origin.options.replan && !self.source.is_some_and(Source::is_level) {
            return Err(Error::usage(
                "only an editor's map tells an earlier plan from pieces of your own, so all would be lost",
            )
            .hint("output", "write another file")
            .in_file(path.display()));
        }
        let bytes = &load(path).map_err(|error| error.in_file(path.display()))?;
        let rewrite = Overwriting { drawing: self, origin, bytes, destination }.rewrite(format);
        self.diagram.control.check()?;
        rewrite.ok_or_else(|| would_lose(path))
    }
}

impl Overwriting<'_> {
    /// `bytes` as the file was read, but for this `purpose`, and with its own ends and moves unless `with_choices`.
    fn read(&self, bytes: &[u8], purpose: Purpose, with_choices: bool) -> Option<Document> {
        let mut options =
            ReadOptions { purpose, control: self.drawing.diagram.control.quiet(), ..self.origin.options.clone() };
        (options.keeps_all, options.replan) = (true, false);
        if !with_choices {
            (options.start, options.goal, options.moves) = (None, None, None);
        }
        Reader { from: self.origin.from, options }.read(bytes).ok()
    }

    fn rewrite(&self, format: Format) -> Option<Rewrite> {
        let (diagram, purpose) = (&self.drawing.diagram, self.origin.options.purpose);
        if format.row().holds.has(Holds::LOOK)
            || self.drawing.shows_exposure() && self.drawing.own_file(format).is_none()
        {
            return None;
        }
        let text = Decoded::new(self.bytes).ok()?.text;
        if self.drawing.source.is_some_and(|source| source.format() == format && source.is_all_of(&text)) {
            if self.drawing.own_file(format).is_some() {
                return Some(Rewrite::Usual);
            } else if self.read(self.bytes, purpose, false).is_some_and(|now| is_same(now.subject(), diagram.subject)) {
                return Some(Rewrite::Exactly(self.bytes.into()));
            }
        }
        let now = self.read(self.bytes, Purpose::Convert, false).or_else(|| self.read(self.bytes, purpose, true))?;
        if matches!(now.subject(), Subject::Maze(_)) != matches!(diagram.subject, Subject::Maze(_)) {
            return None;
        }
        match &now.source {
            Some(source @ Source::Native(own)) if format == Format::Json && is_json(&text) => {
                let old =
                    own.keys.get("route").and_then(|route| serde_json::from_str::<Vec<[u32; 2]>>(route.get()).ok());
                let is_lost = old.zip(diagram.route).is_some_and(|(old, new)| {
                    !old.is_empty() && !old.into_iter().map(Pos::from).eq(new.positions().iter().copied())
                });
                (!is_lost).then(|| Rewrite::Keeping(source.clone()))
            }
            _ if self.holds_nothing_else(&now, format) => Some(Rewrite::Usual),
            _ if matches!(format, Format::Tiles | Format::Board | Format::Csv) => {
                self.with_plan_in_its_rows(diagram.plan?).map(|text| Rewrite::Exactly(text.into()))
            }
            _ => None,
        }
    }

    /// Whether the file is what would be written of it in `format`, or if that is the one which keeps all, in any.
    fn holds_nothing_else(&self, now: &Document, format: Format) -> bool {
        let is_readable =
            |format: &&Format| format.row().format == Some(**format) && !format.row().holds.has(Holds::ANY_GRID);
        let others = Format::ALL.iter().filter(|_| format == Format::Json).filter(is_readable);
        let formats: Vec<_> = others.copied().chain([format]).collect();
        let is_the_file = |drawing: Drawing<'_>| {
            formats.iter().any(|&format| {
                let mut file = Expecting(self.bytes);
                drawing.write_for(format, self.destination, &mut file).is_ok() && file.0.trim_ascii().is_empty()
            })
        };
        // An old route may go only for a new one.
        let has_route = self.drawing.diagram.route.is_some() || self.drawing.diagram.walk().next().is_some();
        let with_its_route = || {
            let solved = crate::solve::Search::shortest().solve(now).ok().and_then(|outcome| outcome.into_route());
            solved.is_some_and(|route| is_the_file(Drawing::of(now).route(&route)))
                || self.read(self.bytes, Purpose::Shield, false).is_some_and(|board| is_the_file(Drawing::of(&board)))
        };
        is_the_file(Drawing::of(now)) || has_route && with_its_route()
    }

    /// The text with a letter changed for each obstacle and each tile of the walk, if it then reads as it should.
    fn with_plan_in_its_rows(&self, plan: &Plan) -> Option<String> {
        let purpose = self.origin.options.purpose;
        let before =
            self.read(self.bytes, purpose, true).filter(|now| is_same(now.subject(), self.drawing.diagram.subject))?;
        let Content::Map(mut map) = before.content else { return None };
        let mut lines: Vec<Vec<char>> =
            str::from_utf8(self.bytes).ok()?.split('\n').map(|line| line.chars().collect()).collect();
        let is_bare = |pos| map.piece(pos).is_none() && !map.is_end(pos) && !map.reserved.get(map.node(pos));
        let walk: Vec<_> = plan.walk().iter().copied().filter(|&pos| is_bare(pos)).collect();
        let letters = plan.obstacles().iter().map(|pos| (pos, 'O')).chain(walk.iter().map(|pos| (pos, '*')));
        for (pos, letter) in letters {
            let row = before.rows.iter().find(|row| row.y == pos.y)?;
            let line = lines.get_mut(row.place.line - 1)?;
            let mark = usize::from(line.first() == Some(&'\u{feff}'));
            *line.get_mut(mark + row.place.column - 1 + pos.x as usize * row.pitch)? = letter;
        }
        let text = lines.iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
        plan.obstacles().iter().try_for_each(|&pos| map.set_piece(pos, Some(Piece::Obstacle))).ok()?;
        plan.obstacles().iter().try_for_each(|&pos| map.walk.put(&map.frame, map.node(pos), false)).ok()?;
        walk.iter().try_for_each(|&pos| map.walk.put(&map.frame, map.node(pos), true)).ok()?;
        is_same(self.read(text.as_bytes(), purpose, true)?.subject(), Subject::Map(&map)).then_some(text)
    }
}
