//! What a page is about: its colours, its scenery and its stories.

mod built_in;
pub(crate) mod story;

use std::{str::FromStr, sync::Arc};

#[cfg(feature = "book")]
pub(crate) use self::built_in::general_captions;
use self::{built_in::TopicData, story::Story};
use crate::{
    art::emoji::Emoji,
    base::{
        error::{Error, Result},
        language::Language,
        names,
        order::Order,
    },
    draw::{color::Color, picture::Picture},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TopicColors {
    /// The ground goes from the first at the top to the second at the foot.
    pub ground: Color,
    pub shade: Color,
    pub path: Color,
    /// Of paths, walls and captions.
    pub edge: Color,
    /// For the cover's title and badge.
    pub accent: Color,
}

/// What a page is about, such as the ocean: colours, hazards, scenery and stories. It parses from the name of a
/// built-in one. Cloning is cheap.
///
/// ```
/// use hedgerow::{Picture, Story, Topic};
///
/// let hunt = Story::new(Picture::named("🦜")?, Picture::named("💰")?).caption("Find the gold, parrot!");
/// let pirates = "ocean".parse::<Topic>()?.renamed("pirates").stories([hunt]).ground("wheat".parse()?);
/// assert_eq!(pirates.name(), "pirates");
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    name: Arc<str>,
    /// That of a book, in each language.
    titles: Arc<[String]>,
    pub(crate) colors: TopicColors,
    /// What a puzzle has to collect.
    pub(crate) item: Picture,
    pub(crate) hazards: Arc<[Picture]>,
    pub(crate) scenery: Arc<[Picture]>,
    /// Never empty. The first is for the cover.
    pub(crate) stories: Arc<[Story]>,
}

impl FromStr for Topic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        let place = Self::names().position(|own| own == name);
        Self::built_in(place.ok_or_else(|| names::unknown("topic", text, &Self::names().collect::<Vec<_>>()))?)
    }
}

impl Topic {
    /// The names of the built-in topics. Later releases may add more.
    pub fn names() -> impl Iterator<Item = &'static str> {
        built_in::NAMES.into_iter()
    }

    fn built_in(place: usize) -> Result<Self> {
        let TopicData { titles, colors, item, hazards, scenery, stories } = built_in::topic(place)?;
        let ([ground, shade, path, edge, accent], name) = (colors, built_in::NAMES[place].into());
        Ok(Self {
            name,
            titles,
            colors: TopicColors { ground, shade, path, edge, accent },
            item,
            hazards,
            scenery,
            stories,
        })
    }

    /// The built-in topics that suit any time of the year.
    pub(crate) fn for_any_season() -> Result<Vec<Self>> {
        (0..built_in::NAMES.len() - built_in::SEASONAL).map(Self::built_in).collect()
    }

    /// The topic of a page with pictures that belong to none.
    pub(crate) fn neutral() -> Result<Self> {
        "garden".parse()
    }

    /// Every story that has to do with `emoji`, nearest first: those of `first`, then those of the built-in topics.
    pub(crate) fn stories_about(emoji: &'static Emoji, first: Option<&Self>) -> Result<Vec<(Self, Story)>> {
        let others = (0..built_in::NAMES.len()).map(Self::built_in).collect::<Result<Vec<_>>>()?;
        let topics = first.into_iter().chain(others.iter().filter(|&other| Some(other) != first));
        let mut found: Vec<_> =
            topics.flat_map(|topic| topic.stories.iter().map(move |story| (topic, story))).collect();
        found.retain(|(_, story)| story.kinship(emoji).is_some());
        found.order_by_key(|&(topic, story)| {
            (Some(topic) != first, story.kinship(emoji), story.pictures[0].emoji() != Some(emoji))
        });
        Ok(found.into_iter().map(|(topic, story)| (topic.clone(), story.clone())).collect())
    }

    /// The built-in topic in which one of two pictures is at home.
    pub(crate) fn suiting(pictures: [Option<&Picture>; 2]) -> Result<Self> {
        for emoji in pictures.into_iter().flatten().filter_map(Picture::emoji) {
            if let Some((topic, _)) = Self::stories_about(emoji, None)?.into_iter().next() {
                return Ok(topic);
            }
        }
        Self::neutral()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    #[cfg_attr(not(feature = "book"), expect(dead_code))]
    pub(crate) fn title(&self, language: Language) -> Option<&str> {
        self.titles.get(language as usize).map(String::as_str)
    }

    /// The same under another name, and without the title that it gives a book.
    #[must_use]
    pub fn renamed(self, name: &str) -> Self {
        Self { name: name.into(), titles: Arc::default(), ..self }
    }

    /// Sets the colour of the ground.
    #[must_use]
    pub fn ground(mut self, ground: Color) -> Self {
        /// How much darker it is at the foot of the page.
        const SHADING: f64 = 0.14;
        (self.colors.ground, self.colors.shade) = (ground, ground.towards(Color::BLACK, SHADING));
        self
    }

    /// Sets the colour of the paths, which should be light.
    #[must_use]
    pub fn path(mut self, path: Color) -> Self {
        self.colors.path = path;
        self
    }

    /// Sets the colour of walls, of the edges of paths and of captions, which should be dark.
    #[must_use]
    pub fn edge(mut self, edge: Color) -> Self {
        self.colors.edge = edge;
        self
    }

    /// Replaces what stands at the ends of wrong ways.
    #[must_use]
    pub fn hazards(self, hazards: impl IntoIterator<Item = Picture>) -> Self {
        Self { hazards: hazards.into_iter().collect(), ..self }
    }

    /// Replaces what stands between the paths.
    #[must_use]
    pub fn scenery(self, scenery: impl IntoIterator<Item = Picture>) -> Self {
        Self { scenery: scenery.into_iter().collect(), ..self }
    }

    /// Replaces the stories, unless none is given.
    #[must_use]
    pub fn stories(self, stories: impl IntoIterator<Item = Story>) -> Self {
        let stories: Arc<[Story]> = stories.into_iter().collect();
        if stories.is_empty() { self } else { Self { stories, ..self } }
    }
}

#[cfg(feature = "book")]
#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::grid::shape::Shape;

    #[test]
    fn each_topic_has_48_captions_in_each_language_and_each_shape_a_story() {
        for &language in Language::ALL {
            for topic in Topic::names().map(|name| name.parse::<Topic>().unwrap()) {
                let captions: BTreeSet<_> =
                    topic.stories.iter().flat_map(|story| story.captions(Some(language))).collect();
                assert_eq!((topic.stories.len(), captions.len()), (24, 48), "{} {language}", topic.name());
                assert!(topic.title(language).is_some() && topic.hazards.len() >= 5 && topic.scenery.len() >= 5);
            }
            assert_eq!(general_captions(language).iter().collect::<BTreeSet<_>>().len(), 48);
        }
        for symbol in Shape::ALL.iter().filter_map(|shape| shape.character()) {
            let emoji = Emoji::of(symbol).unwrap();
            assert_eq!(Topic::stories_about(emoji, None).unwrap()[0].1.shape, Some(emoji));
        }
    }
}
