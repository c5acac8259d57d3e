//! The puzzles of a book: each section's names and words, its graded mazes and its hidden pictures, with their stories.

mod catalogue;
mod figures;
mod order;
mod pool;
mod select;
mod special;
mod storyteller;
mod variety;

use std::collections::HashSet;

use self::{catalogue::Catalogue, pool::Wanted, select::Selector, storyteller::Storyteller};
use crate::{
    art::emoji::Emoji,
    base::{control::Control, error::Result, rng::derived_seed, workers::Workers},
    book::{
        contents::{Puzzle, Telling},
        section::Section,
        typeset::{layout::PageKind, typesetter::Typesetter},
    },
    draw::style::StyleKind,
    recipe::{options::Options, rated::Candidate, request::Request},
};

/// The seeds among which a word's maze is the hardest, since its letters leave few choices.
const WORD_TRIES: u64 = 6;
/// Seeds are kept short, since recipes are printed.
const SEEDS: u64 = 1_000_000_000;

fn puzzle(made: Candidate, kind: StyleKind, section: usize) -> Puzzle {
    let Candidate { recipe, effort, wrong_turns, .. } = made;
    Puzzle { page: 0, recipe, effort, wrong_turns, section, kind, hides_a_picture: false, name: None, telling: None }
}

/// A section whose stories are settled, as far as they can be before its mazes.
struct Prepared {
    /// For its names and words, and then for its graded mazes unless those have the user's outlines.
    tellings: Vec<Telling>,
    selector: Option<Selector>,
}

impl Typesetter<'_> {
    /// The puzzles in order. What the user should know of them is added to `notes`.
    pub(crate) fn choose(&self, workers: &Workers, notes: &mut Vec<String>) -> Result<Vec<Puzzle>> {
        let control = &self.book.control.quiet();
        let mut teller = Storyteller::new(self.book.words.caption_language(), self.seed);
        let in_section = |index: usize| {
            move |error: crate::base::error::Error| {
                if self.sections.len() > 1 { error.after(format_args!("in section {}, ", index + 1)) } else { error }
            }
        };
        let prepared = (0..self.sections.len())
            .map(|index| self.prepare(index, &mut teller, workers, control).map_err(in_section(index)));
        let prepared = prepared.collect::<Result<Vec<_>>>()?;
        let mut meter = self.book.control.meter("Making mazes", self.sections.iter().map(Section::mazes).sum());
        let (mut puzzles, mut seen) = (Vec::new(), HashSet::new());
        for (index, (section, Prepared { tellings, selector })) in self.sections.iter().zip(prepared).enumerate() {
            let (seed, first) = (derived_seed(self.seed, index as u64), puzzles.len());
            puzzles.extend(self.words(index, first, workers, control)?);
            let mut tellings = tellings.into_iter();
            puzzles[first..].iter_mut().for_each(|puzzle| puzzle.telling = tellings.next());
            let Some(selector) = &selector else {
                puzzles.extend(self.hidden(index, puzzles.len(), control, notes)?);
                continue;
            };
            let chosen = selector.select(seed, &mut seen, workers, &mut meter, control)?;
            let unused =
                section.outlines.iter().filter(|&outline| chosen.iter().all(|made| made.1.outline != *outline)).count();
            if unused > 0 && chosen.len() >= 2 * section.outlines.len() {
                notes.push(format!(
                    "{unused} of the outlines that were asked for did not suit these levels and grids, and are left out"
                ));
            }
            for mut made in chosen {
                let telling = match tellings.next() {
                    None if section.is_illustrated => {
                        Some(self.telling(section, puzzles.len() - first, made.1.emoji, &mut teller)?)
                    }
                    telling => telling,
                };
                if let Some(seed) = self.seed_to_redraw(puzzles.len()) {
                    made = selector.again(&made, seed, &seen, control)?;
                }
                puzzles.push(Puzzle { telling, ..puzzle(made.0, made.1.drawn, index) });
            }
            puzzles.extend(self.hidden(index, puzzles.len(), control, notes)?);
        }
        for (number, page) in (1..).zip(&self.layout.pages) {
            if let PageKind::Puzzles { mazes, .. } = page {
                puzzles[mazes.clone()].iter_mut().for_each(|puzzle| puzzle.page = number);
            }
        }
        for puzzle in &mut puzzles {
            let name = puzzle.name.as_ref().or(self.sections[puzzle.section].names.first());
            if let Some((caption, name)) =
                puzzle.telling.as_mut().and_then(|telling| telling.caption.as_mut()).zip(name)
            {
                *caption = caption.replace("{name}", name.trim());
            }
        }
        Ok(puzzles)
    }

    /// Does `work` with the catalogue of a section.
    fn with_catalogue<T>(
        &self,
        section: &Section,
        story_shapes: Option<&[Option<&'static Emoji>]>,
        (workers, control): (&Workers, &Control),
        work: impl FnOnce(&Catalogue<'_>) -> Result<T>,
    ) -> Result<T> {
        let options =
            &Options { braid: section.braid, weave: section.weave, winding: section.winding, ..Options::default() };
        work(&Catalogue {
            section,
            figure: &self.figure(section)?,
            story_shapes,
            size: self.box_of(section),
            options,
            workers,
            control,
        })
    }

    /// Refuses levels that do not fit, before any maze is made.
    fn prepare(
        &self,
        index: usize,
        teller: &mut Storyteller,
        workers: &Workers,
        control: &Control,
    ) -> Result<Prepared> {
        let section = &self.sections[index];
        let (words, graded) = (section.names.len() + section.texts.len(), section.mazes() - section.special_count());
        let do_stories_lead = section.is_illustrated && section.outlines.is_empty();
        let count = if section.is_illustrated { words + if do_stories_lead { graded } else { 0 } } else { 0 };
        let tellings = (0..count).map(|turn| self.telling(section, turn, None, teller)).collect::<Result<Vec<_>>>()?;
        let shapes: Vec<_> = tellings.iter().skip(words).map(|telling| telling.story.shape).collect();
        let select = |catalogue: &Catalogue<'_>| Selector::new(catalogue, derived_seed(self.seed, index as u64));
        let selector = (graded > 0)
            .then(|| self.with_catalogue(section, do_stories_lead.then_some(&shapes), (workers, control), select));
        Ok(Prepared { tellings, selector: selector.transpose()? })
    }

    /// The story of the maze whose `turn` it is in a section. The user's own go to the shapes that they have to do with.
    fn telling(
        &self,
        section: &Section,
        turn: usize,
        shape: Option<&'static Emoji>,
        teller: &mut Storyteller,
    ) -> Result<Telling> {
        let (topic, own) =
            (section.topic.as_ref(), [self.style.start_picture.as_ref(), self.style.goal_picture.as_ref()]);
        let in_turn = || section.stories.iter().cycle().skip(turn).take(section.stories.len());
        let kindred = shape.and_then(|shape| in_turn().find(|story| story.kinship(shape).is_some()));
        match (kindred.or(in_turn().next()), shape) {
            (Some(story), _) => teller.own(story, topic),
            _ if own != [None; 2] => teller.with_pictures(own, topic),
            (None, Some(shape)) => teller.about(shape, topic),
            (None, None) if turn < section.names.len() => teller.for_a_child(topic),
            (None, None) => teller.next(topic),
        }
    }

    /// The seed of the maze at this place in the book, if it is to be drawn again.
    fn seed_to_redraw(&self, place: usize) -> Option<u64> {
        let times = self.book.redrawn.iter().filter(|&&number| number as usize == place + 1).count() as u64;
        (times > 0).then(|| derived_seed(self.seed_at(place), times))
    }

    fn seed_at(&self, place: usize) -> u64 {
        derived_seed(!self.seed, place as u64)
    }

    fn box_of(&self, section: &Section) -> kurbo::Size {
        self.maze_box(self.layout.puzzle_boxes(1, section.on_a_page())[0], section).size()
    }

    /// The mazes of a section's names and words, of which the first has the place `first` in the book.
    fn words(&self, index: usize, first: usize, workers: &Workers, control: &Control) -> Result<Vec<Puzzle>> {
        let section = &self.sections[index];
        let (level, texts): (_, Vec<_>) =
            (section.levels()?.first, section.names.iter().chain(&section.texts).enumerate().collect());
        let make = |&(i, text): &(usize, &String), catalogue: &Catalogue<'_>| {
            let (text, is_name) = (text.trim(), i < section.names.len());
            let seed = self.seed_to_redraw(first + i).unwrap_or(self.seed_at(first + i));
            let wanted = Wanted { level, aim: (level.efforts().start + 2 * level.efforts().end) / 3, seed };
            let in_letters =
                (!is_name).then(|| special::word(text, &self.book.fonts, wanted.aim, catalogue.figure, catalogue.size));
            let (made, kind) = match in_letters.transpose()?.flatten() {
                Some(recipe) => {
                    let tries = (0..WORD_TRIES)
                        .map(|again| Candidate::of(recipe.clone().seed(derived_seed(seed, again) % SEEDS), control));
                    let hardest = tries.collect::<Result<Vec<_>>>()?.into_iter().max_by_key(|made| made.effort);
                    (hardest.expect("there were tries"), StyleKind::Walls)
                }
                None => special::round_a_name(text, &self.fonts.faces, catalogue, wanted)?,
            };
            Ok(Puzzle { name: is_name.then(|| text.into()), ..puzzle(made, kind, index) })
        };
        self.with_catalogue(section, None, (workers, control), |catalogue| {
            workers.map(&texts, |text| make(text, catalogue))
        })
    }

    fn hidden(&self, index: usize, first: usize, control: &Control, notes: &mut Vec<String>) -> Result<Vec<Puzzle>> {
        let (section, figure) = (&self.sections[index], self.figure(&self.sections[index])?);
        let pictures = section.reveals.iter().map(|picture| Request::new().reveal(picture.clone()));
        let words = section
            .hidden_texts
            .iter()
            .map(|text| Request { font: self.book.fonts.first().cloned(), ..Request::new().reveal_text(text) });
        let size = self.box_of(section);
        let mut hide = |(place, request): (usize, Request)| {
            let seed = self.seed_to_redraw(place).unwrap_or(self.seed_at(place)) % SEEDS;
            let recipe = special::hiding(request.clone(), &figure, size, false).or_else(|error| {
                notes.push(format!(
                    "maze {} has narrower corridors than the others, so that what it hides can be recognised",
                    place + 1
                ));
                if section.corridor.is_some() {
                    Err(error.hint("corridor", "allow narrower corridors"))
                } else {
                    special::hiding(request, &figure, size, true)
                }
            })?;
            Ok(Puzzle {
                hides_a_picture: true,
                ..puzzle(Candidate::of(recipe.seed(seed), control)?, StyleKind::Walls, index)
            })
        };
        (first..).zip(pictures.chain(words)).map(&mut hide).collect()
    }
}
