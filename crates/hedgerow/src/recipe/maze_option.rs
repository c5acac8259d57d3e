//! The table of options as data, for those who take them by name: fronts, and the text of a recipe.

use super::{
    options::Options,
    request::{FontFile, Request},
    table::with_option_table,
};
use crate::{
    analyze::difficulty::Difficulty,
    art::emoji::is_emoji,
    base::{
        endless_pos::EndlessPos,
        error::{Error, Result, quoted},
        names,
        pos::Pos,
    },
    generate::{Algorithm, ends::Ends, maps::MapKind},
    grid::{kinds::GridKind, mask::Mask, shape::Shape},
    model::rule::PuzzleKind,
    puzzle::{labels::Labels, questions::Sums},
};

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// Text, which is one of the option's [`choices`](MazeOption::choices) if it lists any.
    Text,
    /// A whole number from 0.
    Number,
    /// A position, as `X,Y`.
    Position,
    /// A [`Mask`], through [`Request::mask_option`]; or as text, one of the option's choices.
    Mask,
    /// The contents of a file, through [`Request::file_option`].
    File,
    /// `true` or `false`.
    Switch,
}

/// One option of a [`Request`], described so that a program can offer it without knowing it.
///
/// ```
/// use hedgerow::{MazeOption, Request};
///
/// let braid = MazeOption::ALL.iter().find(|option| option.name() == "braid").unwrap();
/// assert_eq!(braid.default_value().unwrap(), "0");
/// let recipe = Request::new().option("braid", "30")?.option("seed", "7")?.resolve()?;
/// assert!(recipe.to_string().ends_with(":braid=30:seed=7"));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Debug)]
pub struct MazeOption {
    name: &'static str,
    kind: OptionKind,
    /// That of its choices, if it has any.
    pub(crate) type_name: &'static str,
    choices: fn() -> Vec<&'static str>,
    default: fn() -> Option<String>,
    pub(crate) short: Option<char>,
    pub(crate) value_name: &'static str,
    pub(crate) help: &'static str,
    pub(super) key: Option<&'static str>,
    pub(super) only_for: Option<Algorithm>,
    set: fn(&mut Request, Given<'_>) -> Result<()>,
    /// Its value as text, if it is set and a recipe keeps it as it is.
    pub(super) get: fn(&Options) -> Option<String>,
}

enum Given<'a> {
    Text(&'a str),
    Mask(Mask),
    File(Vec<u8>),
}

/// A type that an option can have.
trait OptionValue: Sized {
    const KIND: OptionKind;

    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    fn parse(name: &str, text: &str) -> Result<Self>;

    /// How a recipe writes it, unless that depends on the grid.
    fn text(&self) -> Option<String>;

    fn from_mask(name: &str, _: Mask) -> Result<Self> {
        Err(Error::usage(format!("{name} takes no mask; give it as text")))
    }

    fn from_file(name: &str, _: Vec<u8>) -> Result<Self> {
        Err(Error::usage(format!("{name} takes no file; give it as text")))
    }

    fn from_given(name: &str, given: Given<'_>) -> Result<Self> {
        match given {
            Given::Text(text) => Self::parse(name, text),
            Given::Mask(mask) => Self::from_mask(name, mask),
            Given::File(bytes) => Self::from_file(name, bytes),
        }
    }
}

macro_rules! parsed_values {
    ($($type:ty: $kind:ident $(in $all:expr)?),+) => {$(
        impl OptionValue for $type {
            const KIND: OptionKind = OptionKind::$kind;

            $(fn choices() -> Vec<&'static str> {
                $all.iter().map(|choice| choice.name()).collect()
            })?

            fn parse(_: &str, text: &str) -> Result<Self> {
                text.parse()
            }

            fn text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )+};
}
parsed_values!(
    GridKind: Text in GridKind::ALL,
    Shape: Text in Shape::ALL,
    Algorithm: Text in Algorithm::ALL,
    Ends: Text in Ends::ALL,
    MapKind: Text in MapKind::ALL,
    PuzzleKind: Text in PuzzleKind::ALL,
    Labels: Text,
    Sums: Text,
    Difficulty: Number,
    Pos: Position,
    EndlessPos: Position
);

macro_rules! number_values {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            const KIND: OptionKind = OptionKind::Number;

            fn parse(name: &str, text: &str) -> Result<Self> {
                let wrong = |_| Error::usage(format!("{name} is a whole number from 0 to {}, not {}", Self::MAX, quoted(text)));
                text.parse().map_err(wrong)
            }

            fn text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )+};
}
number_values!(u32, u64);

impl OptionValue for bool {
    const KIND: OptionKind = OptionKind::Switch;

    fn parse(name: &str, text: &str) -> Result<Self> {
        text.parse().map_err(|_| Error::usage(format!("{name} is true or false, not {}", quoted(text))))
    }

    fn text(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl OptionValue for Mask {
    const KIND: OptionKind = OptionKind::Mask;

    fn parse(name: &str, text: &str) -> Result<Self> {
        if !Self::is_name(text) {
            return Err(Error::usage(format!("{name} is no text; read the file as a mask, and give that")));
        }
        Self::named(text)
    }

    fn text(&self) -> Option<String> {
        None
    }

    fn from_mask(_: &str, mask: Mask) -> Result<Self> {
        Ok(mask)
    }
}

impl OptionValue for String {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(_: &str, text: &str) -> Result<Self> {
        Ok(text.into())
    }

    fn text(&self) -> Option<String> {
        Some(self.clone())
    }
}

impl OptionValue for FontFile {
    const KIND: OptionKind = OptionKind::File;

    fn parse(name: &str, _: &str) -> Result<Self> {
        Err(Error::usage(format!("{name} is no text; read the file, and give its contents")))
    }

    fn text(&self) -> Option<String> {
        None
    }

    fn from_file(_: &str, bytes: Vec<u8>) -> Result<Self> {
        Ok(bytes.into())
    }
}

/// `Some` of a column's value, or `None` for a row without that column.
macro_rules! column {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

macro_rules! describe {
    (
        $name:ident: $type:ty {
            $(default: $default:expr,)? $(range: $range:expr,)? $(only_for: $owner:ident,)?
            $(key: $key:literal,)? $(choices: $choices:ty,)? $(short: $short:literal,)? value: $value:literal, help: $help:literal
        }
        in $($field:ident).+, $get:expr
    ) => {
        MazeOption {
            name: stringify!($name),
            kind: <$type as OptionValue>::KIND,
            type_name: [$(stringify!($choices),)? stringify!($type)][0],
            choices: || column!($(<$choices>::choices())?).unwrap_or_else(<$type>::choices),
            default: || column!($($default.to_string())?),
            short: column!($($short)?),
            value_name: $value,
            help: $help,
            key: column!($($key)?),
            only_for: column!($(Algorithm::$owner)?),
            set: |request, given| {
                request.$($field).+ = Some(OptionValue::from_given(stringify!($name), given)?);
                Ok(())
            },
            get: $get,
        }
    };
}

macro_rules! describe_all {
    (
        request { $($open:ident: $open_type:ty { $($open_columns:tt)* })+ }
        recipe { $($(#[$doc:meta])* $kept:ident: $kept_type:ty { $($kept_columns:tt)* })+ }
    ) => {
        &[
            $(describe!($open: $open_type { $($open_columns)* } in $open, |_| None),)+
            $(describe!(
                $kept: $kept_type { $($kept_columns)* }
                in options.$kept, |options| options.$kept.as_ref().and_then(OptionValue::text)
            ),)+
        ]
    };
}

impl MazeOption {
    /// Every option. Later releases may add more.
    pub const ALL: &'static [Self] = with_option_table!(describe_all);

    /// Its name as a keyword argument and a setter. Its flag has dashes for the underscores.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it takes.
    pub fn kind(&self) -> OptionKind {
        self.kind
    }

    /// The names that it takes. Empty when it takes something else.
    pub fn choices(&self) -> Vec<&'static str> {
        (self.choices)()
    }

    /// Its value when it is not set, if that is fixed.
    pub fn default_value(&self) -> Option<String> {
        (self.default)()
    }

    fn named(name: &str) -> Result<&'static Self> {
        let unknown = || names::unknown("option", name, &Self::ALL.iter().map(Self::name).collect::<Vec<_>>());
        Self::ALL.iter().find(|option| option.name == name).ok_or_else(unknown)
    }
}

impl Request {
    /// Sets the [`MazeOption`] of this name from its text.
    pub fn option(mut self, name: &str, text: &str) -> Result<Self> {
        if name == "shape" && is_emoji(text) {
            (self.shape, self.emoji) = (None, Some(text.into()));
        } else {
            (MazeOption::named(name)?.set)(&mut self, Given::Text(text))?;
        }
        Ok(self)
    }

    /// Sets the [`MazeOption`] of this name, which takes the contents of a file.
    pub fn file_option(mut self, name: &str, bytes: Vec<u8>) -> Result<Self> {
        (MazeOption::named(name)?.set)(&mut self, Given::File(bytes))?;
        Ok(self)
    }

    /// Sets the [`MazeOption`] of this name, which takes a mask.
    pub fn mask_option(mut self, name: &str, mask: Mask) -> Result<Self> {
        (MazeOption::named(name)?.set)(&mut self, Given::Mask(mask))?;
        Ok(self)
    }
}
