//! The one error type. Its message gives the cause and the ways out; the place is kept apart, so
//! that a front can add the name of the file.

use std::{fmt, io};

use super::hint::{Hint, Message};

/// What most functions of this crate return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or text cannot be understood.
    Input,
    /// An option is out of range or does not suit the maze or map.
    Usage,
    /// A size is past one of the [`limits`](crate::base::limits).
    Limit,
    /// The system refused the memory that the work needs.
    Memory,
    /// Reading or writing failed.
    Io,
    /// The work was stopped through its [`Control`](crate::base::control::Control).
    Cancelled,
}

/// An error with a message that is fit to show to the user.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: Message,
    feature: Option<&'static str>,
    is_misuse: bool,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    io: Option<io::ErrorKind>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column of the input at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The system's reason, for an error of the kind [`ErrorKind::Io`].
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io
    }

    /// The cause and its hints, without the place.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The ways out, the likeliest first. Others may stand in the text alone.
    pub fn hints(&self) -> &[Hint] {
        self.0.message.hints()
    }

    /// The Cargo feature that the work needs, if this build leaves it out.
    #[doc(hidden)]
    pub fn missing_feature(&self) -> Option<&'static str> {
        self.0.feature
    }

    /// Whether a call was put together wrongly, which some languages have an error of their own for.
    #[doc(hidden)]
    pub fn is_misuse(&self) -> bool {
        self.0.is_misuse
    }

    /// The place and the message, with each setting as `spell` gives it: see [`Message::worded`].
    pub fn worded(&self, spell: impl Fn(&Hint) -> Option<String>) -> String {
        let Details { message, file, line, column, .. } = &*self.0;
        let message = message.worded(spell);
        match (file, line.zip(*column)) {
            (Some(file), Some((line, column))) => format!("{file}:{line}:{column}: {message}"),
            (Some(file), None) => format!("{file}: {message}"),
            (None, Some((line, column))) => format!("line {line}, column {column}: {message}"),
            (None, None) => message,
        }
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| name.to_string());
        self
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = Message::new(message);
        Self(Box::new(Details {
            kind,
            message,
            feature: None,
            is_misuse: false,
            file: None,
            line: None,
            column: None,
            io: None,
        }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The refusal of a file that has two readings.
    pub(crate) fn asking(question: Message) -> Self {
        let mut error = Self::input("");
        error.0.message = question;
        error
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// A setting that does not exist, has the wrong type, or does not go with the others.
    pub(crate) fn misuse(message: impl Into<String>) -> Self {
        let mut error = Self::usage(message);
        error.0.is_misuse = true;
        error
    }

    pub(crate) fn left_out(feature: &'static str) -> Self {
        let mut error = Self::usage(format!("this build of Hedgerow leaves that out; turn on its '{feature}' feature"));
        error.0.feature = Some(feature);
        error
    }

    /// See [`Message::hint`].
    pub(crate) fn hint(mut self, setting: &'static str, advice: &'static str) -> Self {
        self.0.message = self.0.message.hint(setting, advice);
        self
    }

    /// See [`Message::among`].
    pub(crate) fn among(mut self, choices: impl IntoIterator<Item = String>) -> Self {
        self.0.message = self.0.message.among(choices);
        self
    }

    /// See [`Message::advice`].
    pub(crate) fn advice(mut self, advice: &'static str) -> Self {
        self.0.message = self.0.message.advice(advice);
        self
    }

    /// See [`Message::see`].
    pub(crate) fn see(mut self, setting: &'static str) -> Self {
        self.0.message = self.0.message.see(setting);
        self
    }

    /// Puts `words` before the cause.
    pub(crate) fn after(mut self, words: impl fmt::Display) -> Self {
        self.0.message = self.0.message.after(words);
        self
    }

    /// The same error as a fault of the input that asked for the work. Its own place goes into its text.
    pub(crate) fn into_input(mut self) -> Self {
        let cause = std::mem::take(&mut self.0.message.text);
        let message = std::mem::replace(&mut self.0.message, Message::new(cause));
        let mut error = Self::input("");
        error.0.message = message;
        error.after(self)
    }

    /// The same error as a fault of the plan that has it at `place`, unless a part of that plan has been blamed.
    pub(crate) fn in_plan_at(self, place: Place) -> Self {
        let is_placed = self.0.file.is_none() && self.0.line.is_some();
        if is_placed { self } else { self.into_input().at(place.line, place.column) }
    }

    /// Places an error about a text of one line, which is this line of its file.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        (self.0.line, self.0.column) = (Some(line), self.0.column.or(Some(1)));
        self
    }

    /// Places the error, unless it has a place already.
    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        if self.0.line.is_none() {
            (self.0.line, self.0.column) = (Some(line), Some(column));
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let (kind, way_out) = match source.kind() {
            io::ErrorKind::OutOfMemory => (ErrorKind::Memory, "; free some memory"),
            io::ErrorKind::NotFound => (ErrorKind::Io, "; check the path"),
            io::ErrorKind::IsADirectory => (ErrorKind::Io, "; name a file"),
            io::ErrorKind::StorageFull => (ErrorKind::Io, "; free some space or write elsewhere"),
            _ => (ErrorKind::Io, ""),
        };
        let text = source.to_string();
        let cause = text.split(" (os error").next().unwrap_or_default();
        let mut error = Self::new(kind, format!("{cause}{way_out}"));
        error.0.io = Some(source.kind());
        error
    }
}

/// Users' text for a message: short, in quotes, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::from("'");
    for c in text.chars().take(LONGEST) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown + if text.chars().nth(LONGEST).is_some() { "...'" } else { "'" }
}

/// A count for a message, with its thousands set apart.
pub(crate) fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun, as in "1 step" and "2 steps".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A place in a file, from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    /// The place of a byte of `text`.
    pub fn of(text: &str, offset: usize) -> Self {
        Self { line: 1, column: 1 }.after(&text[..offset])
    }

    /// The place that comes after `text`, which begins here.
    pub fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((before, last)) => {
                Self { line: self.line + 1 + before.matches('\n').count(), column: last.chars().count() + 1 }
            }
            None => Self { column: self.column + text.chars().count(), ..self },
        }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.line, self.column)
    }
}

/// Finds the places of offsets that come mostly in order, in one pass over a text.
#[cfg(feature = "tiled")]
pub(crate) struct PlaceFinder<'a> {
    text: &'a str,
    offset: usize,
    place: Place,
}

#[cfg(feature = "tiled")]
impl<'a> PlaceFinder<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, place: Place { line: 1, column: 1 } }
    }

    pub fn at(&mut self, offset: usize) -> Place {
        self.place = match self.text.get(self.offset..offset) {
            Some(passed) => self.place.after(passed),
            None => Place::of(self.text, offset),
        };
        self.offset = offset;
        self.place
    }
}
