//! A book described in TOML. Its keys are the settings of a book, and each error has its place.

use std::{fmt, path::Path};

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

use super::{
    caller::{Caller, Sink},
    design::BookDesign,
    settings::{
        describe::Front,
        parse::Settings,
        value::{Argument, Located, Value},
    },
};
use crate::{
    base::{
        control::Control,
        error::{Place, Result},
    },
    book::Book,
    format::{input::load, text::decode::Decoded},
};

impl Book {
    /// Reads a book's description in TOML. Files that it names are looked for in the current folder.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        read(bytes.as_ref(), Some(Path::new("")))
    }

    /// Reads the description at `path`. Files that it names are looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        load(path).and_then(|bytes| read(&bytes, path.parent())).map_err(|error| error.in_file(path.display()))
    }
}

/// `folder` is where the files that the plan names are.
pub(super) fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Book> {
    let decoded = Decoded::new(bytes)?;
    decoded.check()?;
    let source = &*decoded.text;
    let tree: TomlTree = toml::from_str(source).map_err(|error| {
        let message = format!(
            "the TOML cannot be read ({}); write lines like count = 10 and difficulty = \"2..5\"",
            error.message().replace(char::is_control, " ")
        );
        Place::of(source, error.span().map_or(0, |span| span.start)).error(message)
    })?;
    let Value::Record(given) = tree.placed_in(source) else { unreachable!("a TOML document is a table") };
    let caller = Caller {
        front: Front::Plan,
        control: &Control::new(),
        folder,
        sink: Sink::Memory,
        fresh_seed: None,
        has_fuller_build: false,
        spell: |setting, _| setting.key(Front::Plan).into(),
        tell: &drop,
    };
    Ok(BookDesign::parse(given, &caller)?.planned())
}

/// Any TOML, with the span of each key and value.
enum TomlTree {
    Leaf(Value),
    List(Vec<Spanned<TomlTree>>),
    Table(Vec<(Spanned<String>, Spanned<TomlTree>)>),
}

impl TomlTree {
    fn placed_in(self, source: &str) -> Value {
        let placed = |tree: Spanned<Self>| {
            let place = Place::of(source, tree.span().start);
            Value::At(Box::new(Located { place, value: tree.into_inner().placed_in(source) }))
        };
        let argument = |(key, tree): (Spanned<String>, _)| {
            let place = Some(Place::of(source, key.span().start));
            Argument { key: key.into_inner(), value: placed(tree), place }
        };
        match self {
            Self::Leaf(value) => value,
            Self::List(items) => Value::List(items.into_iter().map(placed).collect()),
            Self::Table(entries) => Value::Record(entries.into_iter().map(argument).collect()),
        }
    }
}

impl<'de> Deserialize<'de> for TomlTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

macro_rules! leaves {
    ($($visit:ident($type:ty) => $variant:ident),+) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<TomlTree, E> {
            Ok(TomlTree::Leaf(Value::$variant(value.into())))
        }
    )+};
}

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = TomlTree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, true, false, a list or a table")
    }

    leaves!(visit_bool(bool) => Switch, visit_i64(i64) => Whole, visit_u64(u64) => Whole, visit_f64(f64) => Real);
    leaves!(visit_str(&str) => Text);

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<TomlTree, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(TomlTree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<TomlTree, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(TomlTree::Table)
    }
}
