//! The pictures and the caption that go with a maze.

use super::{stories::STORIES, words::Language};
use crate::{
    base::{error::Result, rng::Rng},
    draw::picture::Picture,
};

/// A picture for each end of a maze, and a line to go over it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub(super) pictures: [Picture; 2],
    pub(super) caption: Option<String>,
}

impl Story {
    /// A story with no caption.
    pub fn new(start: Picture, goal: Picture) -> Self {
        Self { pictures: [start, goal], caption: None }
    }

    /// Sets the caption. On a sheet for a child, `{name}` stands for the name.
    #[must_use]
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }
}

/// A built-in story for each maze, given the name of its shape. A maze in the shape of a rabbit gets the
/// rabbit, and none is told again before all have been. With no language they have no captions.
pub(super) fn built_in(shapes: &[Option<&str>], language: Option<Language>, rng: &mut Rng) -> Result<Vec<Story>> {
    let mut stories = Vec::new();
    for shapes in shapes.chunks(STORIES.len()) {
        let mut left = STORIES.to_vec();
        rng.shuffle(&mut left);
        let mut own = |shape: &Option<&str>| {
            let at = left.iter().position(|story| [Some(story.0), Some(story.1)].contains(shape))?;
            Some(left.remove(at))
        };
        let matched: Vec<_> = shapes.iter().map(&mut own).collect();
        for (start, goal, captions) in matched.into_iter().filter_map(|story| story.or_else(|| left.pop())) {
            let caption = language.map(|language| captions[language as usize].into());
            stories.push(Story { pictures: [Picture::named(start)?, Picture::named(goal)?], caption });
        }
    }
    Ok(stories)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Stream;

    #[test]
    fn every_story_has_its_pictures_and_is_told_once() {
        let mut shapes = vec![None; STORIES.len()];
        shapes[5] = Some("carrot");
        let stories = built_in(&shapes, Some(Language::German), &mut Rng::new(1, Stream::Book)).unwrap();
        assert_eq!(stories[5].caption.as_deref(), Some("Hilf dem Hasen, die Karotte zu finden"));
        let captions: std::collections::BTreeSet<_> = stories.iter().map(|story| &story.caption).collect();
        assert!(captions.len() == STORIES.len() && captions.len() >= 30);
    }
}
