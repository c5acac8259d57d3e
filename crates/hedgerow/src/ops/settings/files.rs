//! The types of settings that stand for files.
//!
//! Text names a file where the caller has a folder to find it in. In JavaScript, which has none, text is the contents.

use std::path::{Path, PathBuf};

use super::{
    describe::{Front, Kind},
    parse::{FromValue, ValueSlot},
    value::{Matrix, Value},
};
use crate::{
    base::error::{Error, Result},
    draw::{photograph::Photograph, picture::Picture},
    format::{input::load, text::decode::Decoded},
    grid::mask::Mask,
    model::costs::Costs,
    puzzle::questions::Sums,
    recipe::Recipe,
};

/// A file to read.
pub enum InputFile {
    Path(PathBuf),
    Contents(Vec<u8>),
}

impl InputFile {
    /// What `read` makes of the contents. An error names the file.
    pub(in crate::ops) fn read<T>(&self, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        match self {
            Self::Path(path) => load(path).and_then(|bytes| read(&bytes)).map_err(|error| self.blamed(error)),
            Self::Contents(bytes) => read(bytes),
        }
    }

    pub(in crate::ops) fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// Names the file in `error`.
    pub(in crate::ops) fn blamed(&self, error: Error) -> Error {
        self.path().into_iter().fold(error, |error, path| error.in_file(path.display()))
    }
}

impl FromValue for InputFile {
    const KIND: Kind = Kind::File;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match (value, slot.caller.folder) {
            (Value::Bytes(bytes), _) => Ok(Self::Contents(bytes)),
            (Value::Text(path), Some(folder)) => Ok(Self::Path(folder.join(path))),
            (Value::Path(path), Some(folder)) => Ok(Self::Path(folder.join(path))),
            (Value::Text(_), None) if slot.caller.front == Front::Plan => {
                Err(Error::usage("a plan can name no file here; give its contents as an option"))
            }
            (Value::Text(text), None) => Ok(Self::Contents(text.into())),
            (value, Some(_)) => Err(slot.wrong(&value, "the path of a file")),
            (value, None) => Err(slot.wrong(&value, "the contents of a file")),
        }
    }
}

/// Where a file that was asked for goes.
#[derive(PartialEq)]
pub enum OutputFile {
    Path(PathBuf),
    /// To the caller: on standard output, or in the reply.
    Returned,
    Unwanted,
}

impl OutputFile {
    pub(in crate::ops) fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// `level.tmx` becomes `level-2.tmx`.
    pub(in crate::ops) fn numbered(self, number: usize) -> Self {
        let Self::Path(path) = &self else { return self };
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        Self::Path(path.with_file_name(name))
    }
}

impl FromValue for OutputFile {
    const KIND: Kind = Kind::Output;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match (value, slot.caller.folder) {
            (Value::Switch(false), _) => Ok(Self::Unwanted),
            (Value::Switch(true), None) => Ok(Self::Returned),
            (Value::Text(dash), _)
                if dash == "-" && slot.caller.front == Front::Command && slot.setting.flag == "output" =>
            {
                Ok(Self::Returned)
            }
            (Value::Text(path), Some(folder)) => Ok(Self::Path(folder.join(path))),
            (Value::Path(path), Some(folder)) => Ok(Self::Path(folder.join(path))),
            (value, Some(_)) => Err(slot.wrong(&value, "the path to write")),
            (value, None) => Err(slot.wrong(&value, "true or false")),
        }
    }
}

/// Whether the caller has a file of this name.
fn exists(name: &str, slot: ValueSlot<'_>) -> bool {
    slot.caller.folder.is_some_and(|folder| folder.join(name).exists())
}

/// Rows, a file, a maze whose outline is meant, or the name of a shape. A setting that lists the names takes them
/// before a file of the same name.
impl FromValue for Mask {
    const KIND: Kind = Kind::Mask;

    fn is_one(value: &Value) -> bool {
        Matrix::is_one(value)
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match &value {
            Value::Text(name) if Self::is_name(name) && (slot.setting.choices.is_some() || !exists(name, slot)) => {
                Self::named(name)
            }
            Value::Text(name) if slot.caller.folder.is_none() && !name.contains('\n') => Self::named(name),
            Value::Matrix(_) | Value::List(_) => {
                let inside: Matrix = slot.read(value)?;
                Self::from_fn(inside.size(), |pos| inside.at(pos) != 0.0)
            }
            Value::Record(maze) => match maze.iter().find(|own| own.key == "recipe").and_then(|own| own.value.text()) {
                Some(recipe) => Self::of_grid(recipe.parse::<Recipe>()?.grid()),
                None => Err(slot.wrong(&value, "a file, rows, or a maze with a recipe")),
            },
            _ => slot.read::<InputFile>(value)?.read(|bytes| Self::read(bytes)),
        }
    }
}

impl FromValue for Costs {
    const KIND: Kind = Kind::Costs;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        if !matches!(value, Value::Matrix(_) | Value::List(_) | Value::Record(_) | Value::Whole(_) | Value::Real(_)) {
            return slot.read::<InputFile>(value)?.read(|bytes| Self::read(bytes));
        }
        let costs = super::plain::any_matrix(value, slot)?;
        Self::new(costs.size(), costs.into_reals())
    }
}

/// A kind of arithmetic, or a file of questions.
impl FromValue for Sums {
    const KIND: Kind = Kind::File;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let text =
            if let Value::Path(path) = &value { Some(path.to_string_lossy().into_owned()) } else { value.text() };
        match text.as_deref().map(|text| (text, text.parse())) {
            Some((text, parsed)) if parsed.is_ok() || !exists(text, slot) => parsed.map_err(|error| slot.blamed(error)),
            _ => slot.read::<InputFile>(value)?.read(|bytes| {
                let decoded = Decoded::new(bytes)?;
                decoded.check().and_then(|()| Self::of_table(&decoded.text))
            }),
        }
    }
}

impl FromValue for Picture {
    const KIND: Kind = Kind::Picture;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match &value {
            Value::Text(name) if Self::names().any(|known| known == name) => Self::named(name),
            Value::Text(name) if !name.contains(['.', '/', '<']) && !exists(name, slot) => Self::named(name),
            _ => slot.read::<InputFile>(value)?.read(|bytes| Self::read(bytes)),
        }
    }
}

impl FromValue for Photograph {
    const KIND: Kind = Kind::File;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        slot.read::<InputFile>(value)?.read(|bytes| Self::read(bytes))
    }
}

/// A recipe from its text, or from `@` and the file that holds it.
pub fn recipe(text: &str) -> Result<Recipe> {
    text.strip_prefix('@').map_or_else(|| text.parse(), Recipe::open)
}
