//! The built-in topics, from the files in `data`. Their captions were written and translated by a language model.

use std::sync::Arc;

use super::story::Story;
use crate::{
    base::error::Result,
    draw::{color::Color, picture::Picture},
};

macro_rules! topics {
    ($($name:literal),+) => {
        pub(super) const NAMES: [&str; [$($name),+].len()] = [$($name),+];
        #[cfg(feature = "art")]
        const FILES: [&str; NAMES.len()] = [$(include_str!(concat!("data/", $name, ".toml"))),+];
    };
}

#[rustfmt::skip]
topics!(
    "ocean", "farm", "jungle", "garden", "forest", "space", "dinosaurs", "vehicles", "castle", "food", "home", "winter",
    "halloween", "christmas", "easter"
);
/// So many of the last are for a feast.
pub(super) const SEASONAL: usize = 3;

#[derive(Clone)]
pub(super) struct TopicData {
    pub titles: Arc<[String]>,
    /// Of the ground, its shade, the paths, their edge and the accent.
    pub colors: [Color; 5],
    pub item: Picture,
    pub hazards: Arc<[Picture]>,
    pub scenery: Arc<[Picture]>,
    pub stories: Arc<[Story]>,
}

#[cfg(not(feature = "art"))]
pub(super) fn topic(_: usize) -> Result<TopicData> {
    Err(crate::base::error::Error::left_out("art"))
}

#[cfg(feature = "art")]
pub(super) fn topic(place: usize) -> Result<TopicData> {
    use std::sync::OnceLock;
    static READ: [OnceLock<TopicData>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
    Ok(READ[place].get_or_init(|| file::read(FILES[place]).expect("a built-in topic is sound")).clone())
}

/// Captions that suit any pictures.
#[cfg(feature = "book")]
pub(crate) fn general_captions(language: crate::base::language::Language) -> Vec<String> {
    file::texts(&file::table(include_str!("data/general.toml"))[language.name()])
}

#[cfg(feature = "art")]
mod file {
    use toml::{Table, Value};

    use crate::{
        base::{error::Result, language::Language},
        draw::{
            color::Color,
            picture::Picture,
            topic::{built_in::TopicData, story::Story},
        },
    };

    pub fn table(text: &str) -> Table {
        text.parse().expect("the file is TOML")
    }

    fn text(value: &Value) -> &str {
        value.as_str().unwrap_or_default()
    }

    pub fn texts(value: &Value) -> Vec<String> {
        value.as_array().into_iter().flatten().map(|item| text(item).into()).collect()
    }

    pub fn read(source: &str) -> Result<TopicData> {
        let (file, languages) = (table(source), || Language::ALL.iter().map(|language| language.name()));
        let pictures = |key: &str| texts(&file[key]).iter().map(|symbol| Picture::named(symbol)).collect::<Result<_>>();
        let color = |key: &str| text(&file[key]).parse::<Color>();
        let story = |own: &Value| {
            let story = Story::new(Picture::named(text(&own["start"]))?, Picture::named(text(&own["goal"]))?);
            let story = Story { wordings: languages().map(|code| texts(&own[code])).collect(), ..story };
            own.get("shape").map(text).into_iter().try_fold(story, Story::shape)
        };
        Ok(TopicData {
            titles: languages().map(|code| text(&file["title"][code]).into()).collect(),
            colors: [color("ground")?, color("shade")?, color("path")?, color("edge")?, color("accent")?],
            item: Picture::named(text(&file["item"]))?,
            hazards: pictures("hazards")?,
            scenery: pictures("scenery")?,
            stories: file["story"].as_array().into_iter().flatten().map(story).collect::<Result<_>>()?,
        })
    }
}
