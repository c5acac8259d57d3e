//! The settings of a topic and of a story that the user makes up.

use super::settings::{
    describe::Kind,
    parse::{FromValue, Settings, ValueSlot, settings},
    plain::parsed,
    value::{Argument, Value},
};
use crate::{
    base::error::Result,
    draw::{
        color::Color,
        picture::Picture,
        topic::{Topic, story::Story},
    },
};

settings! {
    pub struct StoryDesign called "key of a story" {
        start: Option<Picture> {}
        goal: Option<Picture> {}
        caption: Option<String> {}
        shape: Option<String> {}
    }
}

/// A table, or a list of the same in order.
impl FromValue for Story {
    const KIND: Kind = Kind::Story;

    fn is_one(value: &Value) -> bool {
        value.first().is_some_and(|first| !matches!(first, Value::List(_) | Value::Record(_)))
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let wrong = || slot.wrong(&Value::Nothing, "a start, a goal and perhaps a caption for each story");
        let given = match value {
            Value::Record(given) => given,
            Value::List(items) if items.len() <= StoryDesign::table().len() => StoryDesign::table()
                .iter()
                .zip(items)
                .map(|(setting, item)| Argument::new(setting.name, item))
                .collect(),
            _ => return Err(wrong()),
        };
        let StoryDesign { start, goal, caption, shape } = StoryDesign::parse(given, slot.caller)?;
        let (start, goal) = start.zip(goal).ok_or_else(wrong)?;
        shape
            .as_deref()
            .into_iter()
            .try_fold(caption.into_iter().fold(Self::new(start, goal), Self::caption), Self::shape)
    }
}

settings! {
    pub struct TopicDesign called "key of a topic" {
        name: Option<String> {}
        like: Option<Topic> {}
        ground: Option<Color> {}
        path: Option<Color> {}
        edge: Option<Color> {}
        hazards: Option<Vec<Picture>> {}
        scenery: Option<Vec<Picture>> {}
        stories: Vec<Story> { plan_key("story") }
    }
}

/// A name, or a table. What that leaves out is as in the topic that it is `like`.
impl FromValue for Topic {
    const KIND: Kind = Kind::Topic;

    fn choices() -> Option<(&'static str, Vec<&'static str>)> {
        Some(("Topic", Self::names().collect()))
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let Value::Record(given) = value else { return parsed(&value, None, slot) };
        let own = TopicDesign::parse(given, slot.caller)?;
        let first = own.stories.first().map_or([None; 2], |story| story.pictures.each_ref().map(Some));
        let mut topic =
            own.like.map_or_else(|| Self::suiting(first), Ok)?.renamed(own.name.as_deref().unwrap_or("own"));
        topic = own.ground.into_iter().fold(topic, Self::ground);
        topic = own.path.into_iter().fold(topic, Self::path);
        topic = own.edge.into_iter().fold(topic, Self::edge);
        topic = own.hazards.into_iter().fold(topic, Self::hazards);
        Ok(own.scenery.into_iter().fold(topic, Self::scenery).stories(own.stories))
    }
}
