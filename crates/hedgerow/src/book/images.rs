//! The mazes of a book as loose pictures, for those who lay out their own pages.

use super::{Book, contents::Contents, typeset::typesetter::Typesetter};
use crate::{
    base::{
        error::{Error, Result},
        workers::Workers,
    },
    draw::{backends::pdf::MM, scene::Scene, style::Length},
    format::{Format, drawing::Drawing},
};

/// What is done with the name and the drawing of an image.
type Keep<'a, T> = dyn Fn(String, &Drawing<'_>) -> Result<T> + Sync + 'a;

const KINDS: [&str; 2] = ["puzzle", "answer"];
const LEAST_DIGITS: usize = 3;

/// The format of a file that has the name of a book's image.
#[cfg(feature = "save")]
pub(crate) fn image_format_of(name: &str) -> Option<Format> {
    let ((number, kind), extension) =
        name.split_once('.').and_then(|(stem, end)| Some((stem.split_once('-')?, end)))?;
    let is_ours =
        number.len() >= LEAST_DIGITS && number.bytes().all(|digit| digit.is_ascii_digit()) && KINDS.contains(&kind);
    [Format::Png, Format::Svg].into_iter().find(|format| is_ours && format.name() == extension)
}

fn bytes_of(drawing: &Drawing<'_>, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    drawing.write(format, &mut bytes).map(|()| bytes)
}

impl Book {
    /// The names and the contents of the files: `001-puzzle` and `001-answer` for each maze.
    pub(crate) fn images(&self, contents: &Contents, format: Format) -> Result<Vec<(String, Vec<u8>)>> {
        self.each_image(contents, format, &|name, drawing| Ok((name, bytes_of(drawing, format)?)))
    }

    /// The contents of the first maze's two.
    #[cfg(feature = "save")]
    pub(super) fn first_images(&self, contents: &Contents, format: Format) -> Result<Vec<Vec<u8>>> {
        self.pair(&self.typesetter_of(contents)?, contents, 0, format, &|_, drawing| bytes_of(drawing, format))
    }

    pub(super) fn each_image<T: Send>(
        &self,
        contents: &Contents,
        format: Format,
        keep: &Keep<'_, T>,
    ) -> Result<Vec<T>> {
        /// The mazes that are drawn between two reports of progress.
        const AT_ONCE: usize = 8;
        if !matches!(format, Format::Png | Format::Svg) {
            return Err(Error::usage(format!("the images of a book are png or svg, and not {format}"))
                .hint("image-format", "choose one"));
        }
        let (typesetter, workers) = (self.typesetter_of(contents)?, Workers::new(self.threads)?);
        let (numbers, mut kept) = (Vec::from_iter(0..contents.mazes.len()), Vec::new());
        let mut meter = self.control.meter("Drawing images", numbers.len());
        for numbers in numbers.chunks(AT_ONCE) {
            let pairs = workers.map(numbers, |&index| self.pair(&typesetter, contents, index, format, keep))?;
            kept.extend(pairs.into_iter().flatten());
            meter.advance(numbers.len())?;
            meter.poll()?;
        }
        Ok(kept)
    }

    /// The puzzle and the answer of one maze.
    fn pair<T>(
        &self,
        typesetter: &Typesetter<'_>,
        contents: &Contents,
        index: usize,
        format: Format,
        keep: &Keep<'_, T>,
    ) -> Result<Vec<T>> {
        let puzzle = &contents.mazes[index];
        let (section, maze) = (&typesetter.sections[puzzle.section], puzzle.recipe.generate()?);
        let mut style = typesetter.style_of(puzzle, &typesetter.figure(section)?.style);
        style.rule_line = maze.puzzle().map(|kind| self.words.rule_of(kind).into());
        style.link_line = self.words.rule_of_links(&maze.grid);
        let room = typesetter.layout.puzzle_boxes(1, section.on_a_page())[0].size();
        let maze = maze.arranged_for(room).into_owned();
        let extent = Scene::unheated(&Drawing::of(&maze).style(style.clone()).diagram).extent();
        let style = style.cell_size(Length::mm((room.width / extent.width).min(room.height / extent.height) / MM));
        let digits = contents.mazes.len().to_string().len().max(LEAST_DIGITS);
        let pair = KINDS.into_iter().zip([None, maze.solve()?]).map(|(name, route)| {
            let drawing = Drawing::of(&maze).route(route.as_ref()).style(style.clone()).control(&self.control.quiet());
            keep(format!("{:0digits$}-{name}.{format}", index + 1), &drawing)
        });
        pair.collect()
    }
}
