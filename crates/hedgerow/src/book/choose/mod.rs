//! The puzzles of a book: each section's words, its graded mazes and its hidden pictures, with their stories.

mod catalogue;
mod select;
mod special;
mod variety;

use std::collections::HashSet;

use self::{catalogue::Catalogue, select::Selector, variety::Finish};
use crate::{
    base::{
        control::Control,
        error::Result,
        rng::{Rng, Stream, derived_seed},
        workers::Workers,
    },
    book::{
        contents::Puzzle,
        section::{Outline, Section},
        story,
        typeset::{layout::PageKind, typesetter::Typesetter},
    },
    recipe::{options::Options, rated::Candidate, request::Request},
};

/// The seeds among which a word's maze is the hardest, since its letters leave few choices.
const WORD_TRIES: u64 = 6;

fn puzzle(made: Candidate, section: usize) -> Puzzle {
    let Candidate { recipe, effort, .. } = made;
    Puzzle {
        page: 0,
        recipe,
        effort,
        section,
        shape: None,
        is_ribbon: false,
        hides_a_picture: false,
        name: None,
        story: None,
    }
}

impl Typesetter<'_> {
    /// The puzzles in order. What the user should know of them is added to `notes`.
    pub(crate) fn choose(&self, workers: &Workers, notes: &mut Vec<String>) -> Result<Vec<Puzzle>> {
        let control = &self.book.control.quiet();
        let selector = |(index, section): (usize, &Section)| {
            let options =
                &Options { braid: section.braid, weave: section.weave, winding: section.winding, ..Options::default() };
            let catalogue = Catalogue {
                section,
                figure: &self.figure(section)?,
                size: self.box_of(section),
                options,
                workers,
                control,
            };
            let is_needed = section.mazes() > section.special_count();
            is_needed.then(|| Selector::new(&catalogue, derived_seed(self.seed, index as u64))).transpose().map_err(
                |error| {
                    if self.sections.len() > 1 {
                        error.after(format_args!("in section {}, ", index + 1))
                    } else {
                        error
                    }
                },
            )
        };
        let selectors = self.sections.iter().enumerate().map(selector).collect::<Result<Vec<_>>>()?;
        let mut meter = self.book.control.meter("Making mazes", self.sections.iter().map(Section::mazes).sum());
        let (mut puzzles, mut seen) = (Vec::new(), HashSet::new());
        for (index, (section, selector)) in self.sections.iter().zip(&selectors).enumerate() {
            let (seed, first) = (derived_seed(self.seed, index as u64), puzzles.len());
            puzzles.extend(self.words(index, seed, workers, control, notes)?);
            let chosen = selector
                .as_ref()
                .map_or(Ok(Vec::new()), |selector| selector.select(seed, &mut seen, workers, &mut meter, control))?;
            let unused =
                section.outlines.iter().filter(|&outline| chosen.iter().all(|made| made.1.outline != *outline)).count();
            if unused > 0 && chosen.len() >= 2 * section.outlines.len() {
                notes.push(format!(
                    "{unused} of the outlines that were asked for did not suit these levels and grids, and are left out"
                ));
            }
            puzzles.extend(chosen.into_iter().map(|(made, variety)| {
                let shape = if let Outline::Shape(shape) = variety.outline { Some(shape) } else { None };
                Puzzle { shape, is_ribbon: variety.finish == Finish::Ribbon, ..puzzle(made, index) }
            }));
            self.tell_stories(section, &mut puzzles[first..], seed)?;
            puzzles.extend(self.hidden(index, seed, control)?);
        }
        for (number, page) in (1..).zip(&self.layout.pages) {
            if let PageKind::Puzzles { mazes, .. } = page {
                puzzles[mazes.clone()].iter_mut().for_each(|puzzle| puzzle.page = number);
            }
        }
        Ok(puzzles)
    }

    fn box_of(&self, section: &Section) -> kurbo::Size {
        self.maze_box(self.layout.puzzle_boxes(1, section.on_a_page())[0], section).size()
    }

    fn words(
        &self,
        index: usize,
        seed: u64,
        workers: &Workers,
        control: &Control,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Puzzle>> {
        let section = &self.sections[index];
        let (figure, aim) = (self.figure(section)?, section.levels()?.first.efforts().end);
        let texts: Vec<_> = (0..).zip(section.names.iter().chain(&section.texts)).collect();
        let made = workers.map(&texts, |&(i, text)| {
            let (recipe, is_wide) = special::word(text.trim(), &self.book.fonts, aim, &figure, self.box_of(section))?;
            let tries = (0..WORD_TRIES)
                .map(|again| recipe.clone().seed(derived_seed(seed, i * WORD_TRIES + again) % 1_000_000_000));
            let mut tries = tries.map(|recipe| Candidate::of(recipe, control)).collect::<Result<Vec<_>>>()?;
            tries.sort_by_key(|made| made.effort);
            let name = section.names.get(i as usize).map(|name| name.trim().into());
            Ok((Puzzle { name, ..puzzle(tries.pop().expect("there were tries"), index) }, is_wide))
        })?;
        if let narrow @ 1.. = made.iter().filter(|made| !made.1).count() {
            notes.push(format!(
                "the letters of {narrow} of the words need narrower corridors than the other mazes have"
            ));
        }
        Ok(made.into_iter().map(|made| made.0).collect())
    }

    fn hidden(&self, index: usize, seed: u64, control: &Control) -> Result<Vec<Puzzle>> {
        let (section, figure) = (&self.sections[index], self.figure(&self.sections[index])?);
        let pictures = section.reveals.iter().map(|picture| Request::new().reveal(picture.clone()));
        let words = section
            .hidden_texts
            .iter()
            .map(|text| Request { font: self.book.fonts.first().cloned(), ..Request::new().reveal_text(text) });
        let hide = |(i, request): (u64, Request)| {
            let recipe =
                special::hiding(request, &figure, self.box_of(section))?.seed(derived_seed(seed, i) % 1_000_000_000);
            Ok(Puzzle { hides_a_picture: true, ..puzzle(Candidate::of(recipe, control)?, index) })
        };
        (0..).zip(pictures.chain(words)).map(hide).collect()
    }

    fn tell_stories(&self, section: &Section, puzzles: &mut [Puzzle], seed: u64) -> Result<()> {
        let has_own_pictures = self.style.start_picture.is_some() || self.style.goal_picture.is_some();
        let stories = match &section.stories[..] {
            [] if !section.tells_stories() || has_own_pictures => return Ok(()),
            [] => {
                let shapes: Vec<_> = puzzles.iter().map(|puzzle| Some(puzzle.shape?.name())).collect();
                story::built_in(&shapes, self.book.words.caption_language(), &mut Rng::new(seed, Stream::Book))?
            }
            own => own.to_vec(),
        };
        for (puzzle, mut story) in puzzles.iter_mut().zip(stories.into_iter().cycle()) {
            let name = puzzle.name.as_ref().or(section.names.first());
            story.caption =
                story.caption.map(|caption| name.map_or(caption.clone(), |name| caption.replace("{name}", name)));
            puzzle.story = Some(story);
        }
        Ok(())
    }
}
