//! Writing JSON as it is made, so that no list has to be held in memory.

use std::{cell::Cell, io, io::Write};

use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeSeq as _},
};
use serde_json::ser::Formatter;

use crate::base::{control::Control, error::Result, pos::Pos};

/// A list whose items are made while it is written. They can fail only by being cancelled.
pub(crate) struct Streamed<'a, T>(Cell<Option<Box<dyn Iterator<Item = Result<T>> + 'a>>>);

impl<'a, T: 'a> Streamed<'a, T> {
    pub fn of(items: impl Iterator<Item = T> + 'a) -> Self {
        Self::polled(items.map(Ok))
    }

    pub fn polled(items: impl Iterator<Item = Result<T>> + 'a) -> Self {
        Self(Cell::new(Some(Box::new(items))))
    }
}

impl<T: Serialize> Serialize for Streamed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for item in self.0.take().into_iter().flatten() {
            list.serialize_element(&item.map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}

pub(crate) fn pairs<'a>(positions: impl Iterator<Item = Pos> + 'a) -> Streamed<'a, [u32; 2]> {
    Streamed::of(positions.map(Into::into))
}

/// How a document is spread over lines.
#[derive(Clone, Copy)]
pub(crate) enum LineBreaks {
    #[cfg_attr(not(feature = "dataset"), expect(dead_code))]
    OneLine,
    /// A line for each key of the outer object, and for each item of the lists under these keys.
    Lines(&'static [&'static str]),
}

/// Writes `document` and a line end.
pub(crate) fn write_json(
    document: &impl Serialize,
    breaks: LineBreaks,
    control: &Control,
    out: &mut dyn Write,
) -> Result<()> {
    let formatter = LineFormatter { breaks, depth: 0, key: String::new(), is_in_key: false };
    let written = document.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, formatter));
    control.check()?;
    written.map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

struct LineFormatter {
    breaks: LineBreaks,
    depth: usize,
    /// The key of the outer object that is being written, or whose value is.
    key: String,
    is_in_key: bool,
}

impl LineFormatter {
    /// What goes before each member of the list or object that is open, if each has a line.
    fn line_start(&self) -> Option<&'static str> {
        match (self.breaks, self.depth) {
            (LineBreaks::Lines(_), 1) => Some("\n  "),
            (LineBreaks::Lines(keys), 2) if keys.contains(&&*self.key) => Some("\n    "),
            _ => None,
        }
    }

    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket)
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if let Some(start) = self.line_start() {
            out.write_all(start.strip_suffix("  ").unwrap_or(start).as_bytes())?;
        }
        self.depth -= 1;
        out.write_all(bracket)
    }

    fn separate<W: Write + ?Sized>(&self, out: &mut W, is_first: bool, space: &str) -> io::Result<()> {
        if !is_first {
            out.write_all(b",")?;
        }
        out.write_all(self.line_start().unwrap_or(if is_first { "" } else { space }).as_bytes())
    }
}

impl Formatter for LineFormatter {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first, if self.depth == 2 { " " } else { "" })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_in_key = self.depth == 1;
        self.separate(out, first, " ")
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_key) {
            fragment.clone_into(&mut self.key);
        }
        out.write_all(fragment.as_bytes())
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
