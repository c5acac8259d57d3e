//! The story of each illustrated page, so that no caption comes again soon, and no hero or shape on the next page.

use crate::{
    art::emoji::Emoji,
    base::{
        error::Result,
        language::Language,
        rng::{Rng, Stream},
    },
    book::contents::Telling,
    draw::{
        illustration::story_of,
        picture::Picture,
        topic::{Topic, general_captions, story::Story},
    },
    model::rule::PuzzleKind,
};

/// A caption is fresh again after so many pages, which is as many as a built-in topic has.
const CAPTION_MEMORY: usize = 48;
/// A shape is after so many mazes, which is all that two facing pages can hold.
const SHAPE_MEMORY: usize = 12;
/// The shuffles that are tried for an order of stories in which no picture stays for the next page.
const SHUFFLES: usize = 200;

/// What no child wants beside their name.
const UNFLATTERING: &str = "🐷🐖🐗🐮🐄🐶🐕🫏🐒🐵🦍🦧🐘🦣🦤🦥🐌🐛🐜🐍🐸🐭🐁🐀🦨🪳🪰🦟🦠👶👴👵👽🧌🧟🧛💀🗑🪦";

fn is_flattering(picture: &Picture) -> bool {
    picture.emoji().is_none_or(|emoji| !UNFLATTERING.contains(emoji.symbol))
}

/// The stories of a topic in the order in which they are told, and how many have been.
struct Cycle {
    topic: Topic,
    order: Vec<usize>,
    told: usize,
}

pub(super) struct Storyteller {
    language: Option<Language>,
    rng: Rng,
    cycles: Vec<Cycle>,
    /// The topics that have yet to have their turn, where none is given.
    waiting: Vec<Topic>,
    general: Vec<String>,
    told: Vec<Telling>,
}

fn shares_a_picture(one: &Story, other: &Story) -> bool {
    one.pictures.iter().any(|picture| other.pictures.contains(picture))
}

impl Storyteller {
    pub fn new(language: Option<Language>, seed: u64) -> Self {
        let general = language.map_or(Vec::new(), general_captions);
        Self {
            language,
            rng: Rng::new(seed, Stream::Book),
            cycles: Vec::new(),
            waiting: Vec::new(),
            general,
            told: Vec::new(),
        }
    }

    /// How many pages ago something was told, or more than any.
    fn age(&self, is_it: impl Fn(&Telling) -> bool) -> usize {
        self.told.iter().rev().take(4 * CAPTION_MEMORY).position(is_it).map_or(usize::MAX, |ago| ago + 1)
    }

    fn fresh_caption<'a>(&self, captions: &'a [String]) -> Option<&'a String> {
        let age = |caption: &&String| self.age(|told| told.caption.as_ref() == Some(caption));
        captions.iter().rev().max_by_key(age).filter(|caption| age(caption) >= CAPTION_MEMORY)
    }

    /// The user's own caption is used however often it comes.
    pub fn tell(&mut self, topic: &Topic, story: &Story) -> Telling {
        let built_in = self.fresh_caption(story.captions(self.language)).or(self.fresh_caption(&self.general));
        let caption = story.caption.as_ref().or(built_in).cloned();
        self.told.push(Telling { topic: topic.clone(), story: story.clone(), caption });
        self.told[self.told.len() - 1].clone()
    }

    fn draw(&mut self, topic: &Topic) -> Story {
        let known = self.cycles.iter().position(|cycle| cycle.topic == *topic);
        let place = known.unwrap_or_else(|| {
            let (stories, mut order) = (&topic.stories, Vec::from_iter(0..topic.stories.len()));
            let clashes = |order: &[usize]| {
                let pairs = order.iter().zip(order.iter().cycle().skip(1));
                pairs.filter(|&(&one, &other)| shares_a_picture(&stories[one], &stories[other])).count()
            };
            let shuffled = (0..SHUFFLES).map(|_| {
                self.rng.shuffle(&mut order);
                order.clone()
            });
            let order = shuffled.min_by_key(|order| clashes(order)).unwrap_or_default();
            self.cycles.push(Cycle { topic: topic.clone(), order, told: 0 });
            self.cycles.len() - 1
        });
        let cycle = &mut self.cycles[place];
        cycle.told += 1;
        topic.stories[cycle.order[(cycle.told - 1) % cycle.order.len()]].clone()
    }

    /// The next story of a topic, or with none of the next topic.
    pub fn next(&mut self, topic: Option<&Topic>) -> Result<Telling> {
        if let Some(topic) = topic {
            let story = self.draw(topic);
            return Ok(self.tell(topic, &story));
        }
        if self.waiting.is_empty() {
            self.waiting = Topic::for_any_season()?;
        }
        let is_last = |topic: &Topic| self.told.last().is_some_and(|last| last.topic.name() == topic.name());
        let place = self.rng.index(self.waiting.len());
        let topic = self.waiting.remove((place + usize::from(is_last(&self.waiting[place]))) % self.waiting.len());
        let mut story = self.draw(&topic);
        for _ in 1..topic.stories.len() {
            let is_stale = story.shape.is_some() && self.age(|told| told.story.shape == story.shape) < SHAPE_MEMORY;
            if !is_stale && self.age(|told| shares_a_picture(&told.story, &story)) > 1 {
                break;
            }
            story = self.draw(&topic);
        }
        Ok(self.tell(&topic, &story))
    }

    /// A story that suits a kind of puzzle: that of its usual hero, unless that was told of late.
    pub fn for_a_puzzle(&mut self, kind: PuzzleKind) -> Result<Telling> {
        let (topic, hero) = match kind {
            PuzzleKind::Sequence => (None, Some("🐝")),
            PuzzleKind::Jump => (None, Some("🐸")),
            PuzzleKind::Ice => (Some("winter"), Some("🐧")),
            PuzzleKind::Keys => (Some("castle"), None),
            PuzzleKind::NoLeftTurn => (Some("vehicles"), None),
            _ => (None, None),
        };
        let topic = topic.map(str::parse::<Topic>).transpose()?;
        let is_fresh =
            |hero: &&'static Emoji| self.age(|told| told.story.pictures[0].emoji() == Some(*hero)) > CAPTION_MEMORY;
        let Some(hero) = hero.map(Emoji::of).transpose()?.filter(is_fresh) else { return self.next(topic.as_ref()) };
        let stories = Topic::stories_about(hero, topic.as_ref())?;
        match stories.iter().find(|(_, story)| story.pictures[0].emoji() == Some(hero)) {
            Some((topic, story)) => Ok(self.tell(topic, story)),
            None => self.next(topic.as_ref()),
        }
    }

    /// The next story that can go with a child's name. Its caption tells of nobody, since it would be read as of the child.
    pub fn for_a_child(&mut self, topic: Option<&Topic>) -> Result<Telling> {
        let mut telling = self.next(topic)?;
        self.told.pop();
        for _ in 0..telling.topic.stories.len() {
            if telling.story.caption.is_some() || telling.story.pictures.iter().all(is_flattering) {
                break;
            }
            telling.story = self.draw(&telling.topic);
        }
        let kept = |pictures: &[Picture]| pictures.iter().filter(|own| is_flattering(own)).cloned().collect::<Vec<_>>();
        let (hazards, scenery) = (kept(&telling.topic.hazards), kept(&telling.topic.scenery));
        let [start, goal] = telling.story.pictures.clone();
        let story = if telling.story.caption.is_some() { telling.story } else { Story::new(start, goal) };
        Ok(self.tell(&telling.topic.hazards(hazards).scenery(scenery), &story))
    }

    /// A story that has to do with a shape: one of `topic` if that has any.
    pub fn about(&mut self, shape: &'static Emoji, topic: Option<&Topic>) -> Result<Telling> {
        let mut stories = Topic::stories_about(shape, topic)?;
        if stories.iter().any(|(own, _)| Some(own) == topic) {
            stories.retain(|(own, _)| Some(own) == topic);
        }
        let merit = |(_, story): &(Topic, Story)| {
            (self.fresh_caption(story.captions(self.language)).is_some(), self.age(|told| told.story == *story))
        };
        let (home, story) = match stories.into_iter().rev().max_by_key(merit) {
            Some(found) => found,
            None => (Topic::neutral()?, story_of(shape)?),
        };
        Ok(self.tell(topic.unwrap_or(&home), &story))
    }

    /// A story of the user's, in `topic` or else in one that suits it.
    pub fn own(&mut self, story: &Story, topic: Option<&Topic>) -> Result<Telling> {
        let topic =
            topic.map_or_else(|| Topic::suiting(story.pictures.each_ref().map(Some)), |topic| Ok(topic.clone()))?;
        let telling = self.tell(&topic, story);
        Ok(Telling { caption: story.caption.clone(), ..telling })
    }

    /// A page with the user's pictures, of which one may be missing.
    pub fn with_pictures(&mut self, own: [Option<&Picture>; 2], topic: Option<&Topic>) -> Result<Telling> {
        let topic = topic.map_or_else(|| Topic::suiting(own), |topic| Ok(topic.clone()))?;
        let drawn = self.draw(&topic);
        let [start, goal] = [0, 1].map(|end| own[end].unwrap_or(&drawn.pictures[end]).clone());
        Ok(self.tell(&topic, &Story::new(start, goal)))
    }
}
