//! The scene that a maze stands in: its topic, its story, and their colours.

use super::{
    color::Color,
    picture::Picture,
    style::{Style, StyleKind},
    topic::{Topic, TopicColors, story::Story},
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits,
        rng::{Rng, Stream},
    },
    grid::{Grid, look::Likeness},
    model::{maze::Maze, rule::PuzzleKind},
};

/// The share of the ink in a grey ground. Less would not set white paths off on a photocopy.
pub(crate) const GREY_GROUND: f64 = 0.13;

pub(crate) struct Illustration {
    pub topic: Topic,
    /// With the user's own pictures in place of its.
    pub story: Story,
    pub colors: TopicColors,
    /// What is to be collected, in such a puzzle.
    pub item: Option<Picture>,
    /// Decides where the scenery goes.
    pub seed: u64,
}

pub(crate) fn check(grid: &Grid, style: &Style) -> Result<()> {
    if style.kind == Some(StyleKind::Trail) && grid.has_links() {
        return Err(Error::usage("a trail has no place for stairs or seams").hint("style=ribbon", "draw plain paths"));
    } else if style.is_illustrated() && !cfg!(feature = "art") {
        return Err(Error::left_out("art"));
    } else if style.is_illustrated() && grid.cell_count() > limits::ILLUSTRATED_CELLS {
        let limit = grouped(limits::ILLUSTRATED_CELLS);
        return Err(Error::limit(format!("a trail or a maze with a topic is limited to {limit} cells"))
            .hint("size", "choose a smaller size")
            .hint("style=ribbon", "draw plain paths"));
    }
    Ok(())
}

/// The story of a shape that has none: it makes for the finish itself.
pub(crate) fn story_of(emoji: &'static crate::art::emoji::Emoji) -> Result<Story> {
    Ok(Story::new(Picture::of_emoji(emoji), Picture::named("flag")?))
}

impl Illustration {
    pub fn of(maze: &Maze, style: &Style) -> Option<Self> {
        check(&maze.grid, style).ok().filter(|()| cfg!(feature = "art") && style.is_illustrated())?;
        let seed = maze.fingerprint() as u64;
        let (topic, story) = Self::told(maze, style, seed).expect("the art is built in");
        let palette = style.palette();
        let grey = palette.ground.towards(palette.wall, GREY_GROUND);
        let colors = match style.is_in_color() {
            true => TopicColors { edge: style.wall_color.unwrap_or(topic.colors.edge), ..topic.colors },
            false => TopicColors {
                ground: grey,
                shade: grey,
                path: palette.ground,
                edge: palette.wall,
                accent: Color::WHITE,
            },
        };
        let items =
            [topic.item.clone()].into_iter().chain(Picture::named("🪙")).filter(|own| !story.pictures.contains(own));
        let item = { items }.next().filter(|_| maze.puzzle() == Some(PuzzleKind::Collect));
        Some(Self { topic, story, colors, item, seed })
    }

    /// What the style leaves open follows from the shape, or else from the pictures, or else from the maze.
    fn told(maze: &Maze, style: &Style, seed: u64) -> Result<(Topic, Story)> {
        let own = [style.start_picture.as_ref(), style.goal_picture.as_ref()];
        let shape = maze.grid.likeness().and_then(Likeness::emoji);
        let about = match shape.or(own.into_iter().flatten().find_map(Picture::emoji)) {
            Some(emoji) if style.topic.is_none() || own.contains(&None) => {
                Topic::stories_about(emoji, style.topic.as_ref())?
            }
            _ => Vec::new(),
        };
        let topic = match (&style.topic, about.first()) {
            (Some(topic), _) | (None, Some((topic, _))) => topic.clone(),
            _ if shape.is_some() || own != [None; 2] => Topic::suiting(own)?,
            _ => {
                let mut all = Topic::for_any_season()?;
                all.swap_remove((seed >> 32) as usize % all.len())
            }
        };
        let story = match (about.into_iter().next(), shape) {
            (Some((_, story)), _) => story,
            (None, Some(emoji)) => story_of(emoji)?,
            (None, None) => topic.stories[seed as u32 as usize % topic.stories.len()].clone(),
        };
        let pictures = [0, 1].map(|end| own[end].unwrap_or(&story.pictures[end]).clone());
        let [start, goal] = pictures.clone();
        Ok((topic, if pictures == story.pictures { story } else { Story::new(start, goal) }))
    }

    /// Those of `pictures` that are neither the hero, the goal nor an item, in an order of this page's own.
    pub fn extras<'a>(&self, pictures: &'a [Picture]) -> Vec<&'a Picture> {
        let mut extras: Vec<_> = pictures.iter().filter(|picture| !self.story.pictures.contains(picture)).collect();
        extras.retain(|&picture| Some(picture) != self.item.as_ref());
        Rng::new(self.seed, Stream::Scenery).shuffle(&mut extras);
        extras
    }
}
