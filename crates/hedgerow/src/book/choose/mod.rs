//! The puzzles of a book: each section's names and words, its graded mazes and its hidden pictures, with their stories.

mod catalogue;
mod figures;
mod order;
mod pool;
mod ruled;
mod select;
mod special;
mod storyteller;
mod variety;

use std::collections::{HashMap, HashSet};

use self::{
    catalogue::Catalogue, pool::Wanted, ruled::RuledSlot, select::Selector, storyteller::Storyteller, variety::Variety,
};
use crate::{
    analyze::difficulty::Difficulty,
    art::emoji::Emoji,
    base::{
        control::Control,
        error::{Error, Result},
        order::Order,
        rng::derived_seed,
        workers::Workers,
    },
    book::{
        contents::{Puzzle, Telling},
        section::Section,
        typeset::{layout::PageKind, rule_card, typesetter::Typesetter},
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
            move |error: Error| {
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
            let chosen = selector.iter().map(|selector| selector.select(seed, &mut seen, workers, &mut meter, control));
            let chosen = { chosen }.next().transpose()?.unwrap_or_default();
            let unused =
                section.outlines.iter().filter(|&outline| chosen.iter().all(|made| made.1.outline != *outline)).count();
            if unused > 0 && chosen.len() >= 2 * section.outlines.len() {
                notes.push(format!(
                    "{unused} of the outlines that were asked for did not suit these levels and grids, and are left out"
                ));
            }
            let levels: Vec<_> = chosen.iter().map(|made| Difficulty::of_effort(made.0.effort)).collect();
            let ruled = self.ruled(index, puzzles.len(), &levels, workers, control).map_err(in_section(index))?;
            let linked = self.linked(index, puzzles.len(), &levels, workers, control).map_err(in_section(index))?;
            let mut chosen = chosen.into_iter();
            for own in ruled.into_iter().zip(linked).map(|(ruled, linked)| ruled.or(linked)) {
                let (made, variety) =
                    match (own, chosen.next(), self.seed_to_redraw(puzzles.len()).zip(selector.as_ref())) {
                        (Some(ruled), ..) => ruled,
                        (None, Some(made), Some((seed, selector))) => {
                            selector.again(&made, seed, &seen, control).map(|made| (made.0, made.1.clone()))?
                        }
                        (None, made, _) => made
                            .map(|made| (made.0, made.1.clone()))
                            .expect("a section with a plain maze has chosen all"),
                    };
                let telling = match tellings.next() {
                    None if section.is_illustrated => {
                        Some(self.telling(section, puzzles.len() - first, variety.emoji, &mut teller)?)
                    }
                    telling => telling,
                };
                puzzles.push(Puzzle { telling, ..puzzle(made, variety.drawn, index) });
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
        let options = &Options {
            braid: section.braid,
            weave: section.weave,
            winding: section.winding,
            floors: section.floors,
            ..Options::default()
        };
        work(&Catalogue {
            section,
            figure: &self.figure(section)?,
            story_shapes,
            size: self.box_of(section),
            least_cell: 0.0,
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
        // A page that will have a puzzle or links leaves the shapes to the others.
        let shape = |(turn, telling): (usize, &Telling)| {
            telling.story.shape.filter(|_| section.puzzle_at(turn).is_none() && section.links_at(turn).is_none())
        };
        let shapes: Vec<_> = tellings.iter().skip(words).enumerate().map(shape).collect();
        let select = |catalogue: &Catalogue<'_>| Selector::new(catalogue, derived_seed(self.seed, index as u64));
        let selector = (0..graded)
            .any(|turn| section.asked_puzzles().is_empty() || section.puzzle_at(turn).is_none())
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
            (None, None) => {
                let graded = turn.checked_sub(section.names.len() + section.texts.len());
                match graded.and_then(|turn| section.puzzle_at(turn)).filter(|_| topic.is_none()) {
                    Some(kind) => teller.for_a_puzzle(kind),
                    None => teller.next(topic),
                }
            }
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

    /// For each graded maze of a section its puzzle, if it has one. The first has the place `first` in the book, and
    /// `levels` are those of the plain mazes, if any were chosen.
    fn ruled(
        &self,
        index: usize,
        first: usize,
        levels: &[Difficulty],
        workers: &Workers,
        control: &Control,
    ) -> Result<Vec<Option<(Candidate, Variety)>>> {
        let section = &self.sections[index];
        let (count, asked, wanted) =
            (section.mazes() - section.special_count(), section.asked_puzzles(), section.levels()?);
        let (range, mut turns) = (wanted.each().collect::<Vec<_>>(), HashMap::new());
        let mut slot = |i: usize| {
            let kind = section.puzzle_at(i)?;
            let spread =
                if count < range.len() { i * (range.len() - 1) / (count - 1).max(1) } else { i * range.len() / count };
            let turn = *turns.entry(kind).and_modify(|turn| *turn += 1).or_insert(0);
            let seed = self.seed_to_redraw(first + i).unwrap_or(self.seed_at(first + i));
            Some(RuledSlot { kind, level: levels.get(i).copied().unwrap_or(range[spread]), turn, seed })
        };
        let slots: Vec<_> = (0..count).map(&mut slot).collect();
        let make = |catalogue: &Catalogue<'_>, slot: &RuledSlot| {
            if let made @ Some(_) = ruled::puzzle(catalogue, slot, &[slot.level])? {
                return Ok(made);
            } else if asked.is_empty() {
                return Ok(None);
            }
            // A lesson is as long as its labels or questions, so its level gives way. So does one that nobody asked for.
            let is_bound = section.difficulty.is_some() && !slot.kind.is_a_lesson();
            let mut others: Vec<_> =
                (1..=10).flat_map(Difficulty::new).filter(|&level| level != slot.level && !is_bound).collect();
            others.order_by_key(|level| level.level().abs_diff(slot.level.level()));
            let mut made = ruled::puzzle(catalogue, slot, &others)?;
            for &kind in asked.iter().cycle().skip(slot.turn).take(asked.len()).flatten().filter(|_| is_bound) {
                made = made.map_or_else(
                    || ruled::puzzle(catalogue, &RuledSlot { kind, ..*slot }, &[slot.level]),
                    |made| Ok(Some(made)),
                )?;
            }
            let what = if is_bound { format!("of level {} ", slot.level) } else { String::new() };
            let error = Error::usage(format!("{} puzzles {what}do not fit with cells that can be read", slot.kind))
                .hint("paper", "give it a larger page");
            made.map(Some).ok_or(if is_bound {
                error.hint("difficulty", "lower the difficulty")
            } else {
                error.advice("give fewer labels or questions")
            })
        };
        self.with_catalogue(section, None, (workers, control), |catalogue| {
            let catalogue = Catalogue { size: self.without_rule_card(catalogue.size), ..*catalogue };
            workers.map(&slots, |slot| slot.as_ref().map_or(Ok(None), |slot| make(&catalogue, slot)))
        })
    }

    /// Like [`ruled`](Self::ruled), for the mazes with floors and the cubes that a section mixes in.
    fn linked(
        &self,
        index: usize,
        first: usize,
        levels: &[Difficulty],
        workers: &Workers,
        control: &Control,
    ) -> Result<Vec<Option<(Candidate, Variety)>>> {
        let section = &self.sections[index];
        let turns: Vec<_> = (0..section.mazes() - section.special_count()).collect();
        let make = |catalogue: &Catalogue<'_>, turn: usize| {
            let asked = section.links_at(turn).filter(|_| catalogue.figure.style.kind != Some(StyleKind::Trail));
            let Some(((kind, floors), &level)) = asked.zip(levels.get(turn)) else { return Ok(None) };
            let seed = self.seed_to_redraw(first + turn).unwrap_or(self.seed_at(first + turn));
            let wanted = Wanted { level, aim: (level.efforts().start * level.efforts().end).isqrt(), seed };
            let options = &Options { floors: Some(floors), ..catalogue.options.clone() };
            special::whole(kind, &Catalogue { options, ..*catalogue }, wanted)
        };
        self.with_catalogue(section, None, (workers, control), |catalogue| {
            workers.map(&turns, |&turn| make(catalogue, turn))
        })
    }

    fn without_rule_card(&self, size: kurbo::Size) -> kurbo::Size {
        kurbo::Size::new(size.width, size.height - rule_card::height_in(size))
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
