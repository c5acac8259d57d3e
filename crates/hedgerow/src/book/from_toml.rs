//! A book described in TOML. The keys are the names of the flags, and each error has its place.

use std::{path::Path, str::FromStr};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    Book,
    section::{Outline, Section},
    story::Story,
};
use crate::{
    base::{
        error::{Error, Place, Result},
        names,
    },
    draw::picture::Picture,
    format::{input::load, text::decode::Decoded},
    grid::mask::Mask,
};

const SECTION_KEYS: &[&str] = &[
    "title",
    "count",
    "difficulty",
    "ages",
    "corridor",
    "names",
    "text",
    "reveal-text",
    "story",
    "per-page",
    "braid",
    "weave",
    "winding",
    "ends",
    "reveal",
    "grid",
    "shape",
    "mask",
    "algorithm",
];
const BOOK_KEYS: &[&str] = &[
    "subtitle",
    "author",
    "paper",
    "kdp",
    "answers",
    "pages",
    "single-sided",
    "language",
    "copyright",
    "how-to-play",
    "belongs-to",
    "blurb",
    "stock",
    "cover-color",
    "start-picture",
    "goal-picture",
    "marks",
    "name-line",
    "title-page",
    "font",
    "seed",
    "style",
    "theme",
    "wall-width",
    "wall-color",
    "route-color",
    "background",
    "words",
    "section",
];

type Value<'a> = Spanned<DeValue<'a>>;

impl Book {
    /// Reads a book's description in TOML. Files that it names are looked for in the current folder.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        read(bytes.as_ref(), Path::new(""))
    }

    /// Reads the description at `path`. Files that it names are looked for beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let book = load(path).and_then(|bytes| read(&bytes, path.parent().unwrap_or(Path::new(""))));
        book.map_err(|error| error.in_file(path.display()))
    }
}

fn read(bytes: &[u8], folder: &Path) -> Result<Book> {
    let decoded = Decoded::new(bytes);
    decoded.check()?;
    let source = decoded.text;
    let table = DeTable::parse(&source).map_err(|error| {
        let message = format!(
            "the TOML cannot be read ({}); write lines like count = 10 and difficulty = \"2..5\"",
            error.message().replace(char::is_control, " ")
        );
        Place::of(&source, error.span().map_or(0, |span| span.start)).error(message)
    })?;
    File { source: &source, folder }.book(table.get_ref())
}

struct File<'a> {
    source: &'a str,
    folder: &'a Path,
}

impl File<'_> {
    fn at<T>(&self, item: &Spanned<T>, error: Error) -> Error {
        let Place { line, column } = Place::of(self.source, item.span().start);
        error.into_input().at(line, column)
    }

    fn wrong(&self, value: &Value<'_>, wanted: &str) -> Error {
        self.at(value, Error::input(format!("this should be {wanted}; correct it")))
    }

    /// Text, or a whole number as text.
    fn text(&self, value: &Value<'_>) -> Result<String> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().into()),
            _ => Err(self.wrong(value, "text in quotes")),
        }
    }

    fn number<T: FromStr>(&self, value: &Value<'_>) -> Result<T> {
        let number = self.text(value).ok().and_then(|text| text.parse().ok());
        number.ok_or_else(|| self.wrong(value, "a whole number from 0"))
    }

    fn truth(&self, value: &Value<'_>) -> Result<bool> {
        value.get_ref().as_bool().ok_or_else(|| self.wrong(value, "true or false"))
    }

    fn parsed<T: FromStr<Err = Error>>(&self, value: &Value<'_>) -> Result<T> {
        self.text(value)?.parse().map_err(|error| self.at(value, error))
    }

    /// One item, or a list of them.
    fn list<T>(&self, value: &Value<'_>, item: impl Fn(&Value<'_>) -> Result<T>) -> Result<Vec<T>> {
        value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items).iter().map(item).collect()
    }

    /// What `open` makes of the file that a value names.
    fn file<T>(&self, value: &Value<'_>, open: impl Fn(&Path) -> Result<T>) -> Result<T> {
        let path = self.folder.join(self.text(value)?);
        open(&path).map_err(|error| self.at(value, error.in_file(path.display())))
    }

    /// A built-in shape, or else the mask in a file.
    fn picture(&self, value: &Value<'_>) -> Result<Mask> {
        match self.text(value)? {
            name if Mask::is_name(&name) => Mask::named(&name).map_err(|error| self.at(value, error)),
            _ => self.file(value, |path| Mask::open(path)),
        }
    }

    /// A built-in picture or an emoji, or else a file, whose name has an extension.
    fn end_picture(&self, value: &Value<'_>) -> Result<Picture> {
        match self.text(value)? {
            name if name.contains('.') => self.file(value, |path| Picture::read(load(path)?)),
            name => Picture::named(&name).map_err(|error| self.at(value, error)),
        }
    }

    fn story(&self, value: &Value<'_>) -> Result<Story> {
        const KEYS: [&str; 3] = ["start", "goal", "caption"];
        let wrong = || self.wrong(value, "a table with a start, a goal and perhaps a caption");
        let table = value.get_ref().as_table().ok_or_else(wrong)?;
        if let Some((key, _)) = table.iter().find(|(key, _)| !KEYS.contains(&&**key.get_ref())) {
            return Err(self.at(key, names::unknown("key of a story", key.get_ref(), &KEYS)));
        }
        let [start, goal, caption] =
            KEYS.map(|name| table.iter().find(|(key, _)| key.get_ref() == name).map(|entry| entry.1));
        let story = Story::new(self.end_picture(start.ok_or_else(wrong)?)?, self.end_picture(goal.ok_or_else(wrong)?)?);
        Ok(Story { caption: caption.map(|text| self.text(text)).transpose()?, ..story })
    }

    /// The section with one more key set, or `None` if a section has no such key.
    fn set(&self, section: &Section, key: &str, value: &Value<'_>) -> Result<Option<Section>> {
        let section = section.clone();
        let mask = |value: &Value<'_>| self.file(value, |path| Mask::open(path).map(Outline::Mask));
        let section = match key {
            "title" => section.title(self.text(value)?),
            "count" => section.count(self.number::<u32>(value)?),
            "difficulty" => {
                let ends = self.list(value, |end| self.text(end))?.join("..");
                section.difficulty(Some(ends.parse().map_err(|error| self.at(value, error))?))
            }
            "per-page" => section.per_page(self.number::<u32>(value)?),
            "ages" => section.ages(Some(self.parsed(value)?)),
            "corridor" => section.corridor(Some(self.parsed(value)?)),
            "names" => section.names(self.list(value, |item| self.text(item))?),
            "text" => section.texts(self.list(value, |item| self.text(item))?),
            "reveal-text" => section.reveal_texts(self.list(value, |item| self.text(item))?),
            "story" => section.stories(self.list(value, |item| self.story(item))?),
            "braid" => section.braid(self.number::<u32>(value)?),
            "weave" => section.weave(self.number::<u32>(value)?),
            "winding" => section.winding(self.number::<u32>(value)?),
            "ends" => section.ends(Some(self.parsed(value)?)),
            "reveal" => section.reveal(self.list(value, |item| self.picture(item))?),
            "grid" => section.grids(self.list(value, |item| self.parsed(item))?),
            "shape" => section.outlines(self.list(value, |item| self.parsed(item))?),
            "mask" => section.outlines(self.list(value, mask)?),
            "algorithm" => section.algorithms(self.list(value, |item| self.parsed(item))?),
            _ => return Ok(None),
        };
        section.check().map_err(|error| self.at(value, error))?;
        Ok(Some(section))
    }

    fn section(&self, value: &Value<'_>) -> Result<Section> {
        let table = value.get_ref().as_table().ok_or_else(|| self.wrong(value, "a table that begins [[section]]"))?;
        table.iter().try_fold(Section::new(), |section, (key, value)| {
            let name = key.get_ref().replace('_', "-");
            self.set(&section, &name, value)?.ok_or_else(|| {
                let misplaced =
                    Error::input(format!("'{name}' is for the whole book; move it above the first section"));
                let unknown = || names::unknown("key of a section", key.get_ref(), SECTION_KEYS);
                self.at(key, if BOOK_KEYS.contains(&&*name) { misplaced } else { unknown() })
            })
        })
    }

    fn book(&self, table: &DeTable<'_>) -> Result<Book> {
        let (mut book, mut shared) = (Book::new(), Section::new());
        for (key, value) in table {
            let style = book.style.clone();
            match &*key.get_ref().replace('_', "-") {
                "title" => book.title = Some(self.text(value)?),
                "subtitle" => book.subtitle = Some(self.text(value)?),
                "author" => book.author = Some(self.text(value)?),
                "paper" => book.paper = Some(self.parsed(value)?),
                "pages" => book.pages = Some(self.number(value)?),
                "single-sided" => book.single_sided = Some(self.truth(value)?),
                "language" => book.words.language = Some(self.parsed(value)?),
                "copyright" => book.copyright = Some(self.text(value)?),
                "how-to-play" => book.how_to_play = Some(self.truth(value)?),
                "belongs-to" => book.belongs_to = Some(self.truth(value)?),
                "blurb" => book.blurb = Some(self.text(value)?),
                "stock" => book.stock = Some(self.parsed(value)?),
                "cover-color" => book.cover_color = Some(self.parsed(value)?),
                "start-picture" => book.style = style.start_picture(self.end_picture(value)?),
                "goal-picture" => book.style = style.goal_picture(self.end_picture(value)?),
                "marks" => book.style = style.marks(self.truth(value)?),
                "kdp" => book.kdp = Some(self.truth(value)?),
                "answers" => book.answers = Some(self.parsed(value)?),
                "name-line" => book.name_line = Some(self.truth(value)?),
                "title-page" => book.title_page = Some(self.truth(value)?),
                "font" => {
                    book.fonts =
                        self.list(value, |item| self.file(item, |path| crate::book::checked_font(load(path)?)))?
                }
                "seed" => book.seed = Some(self.number(value)?),
                "style" => book.style = style.kind(Some(self.parsed(value)?)),
                "theme" => book.style = style.theme(Some(self.parsed(value)?)),
                "wall-width" => book.style = style.wall_width(Some(self.parsed(value)?)),
                "wall-color" => book.style = style.wall_color(Some(self.parsed(value)?)),
                "route-color" => book.style = style.route_color(Some(self.parsed(value)?)),
                "background" => book.style = style.background(Some(self.parsed(value)?)),
                "words" => {
                    for (word, text) in
                        value.get_ref().as_table().ok_or_else(|| self.wrong(value, "a table, [words]"))?
                    {
                        book =
                            book.word(word.get_ref().parse().map_err(|error| self.at(word, error))?, self.text(text)?);
                    }
                }
                "section" => book.sections = self.list(value, |item| self.section(item))?,
                name => {
                    let unknown = || names::unknown("key", key.get_ref(), &[SECTION_KEYS, BOOK_KEYS].concat());
                    shared = self.set(&shared, name, value)?.ok_or_else(|| self.at(key, unknown()))?;
                }
            }
        }
        book.sections = book.sections_or_one().iter().map(|section| section.or(&shared)).collect();
        Ok(book)
    }
}
