//! The mazes of a book as loose pictures, for those who lay out their own pages.

use std::path::Path;

use super::{Book, contents::Contents, typeset::typesetter::Typesetter};
use crate::{
    base::{
        error::{Error, Result},
        workers::Workers,
    },
    draw::{backends::pdf::MM, scene::Scene, style::Length},
    format::{Format, drawing::Drawing},
};

impl Book {
    /// Saves each maze of `contents` in `folder` as `001-puzzle` and `001-answer`, in PNG or SVG, at the size
    /// that it has on the page. The folder is made if it is not there.
    pub fn save_images(&self, contents: &Contents, folder: impl AsRef<Path>, format: Format) -> Result<()> {
        let folder = folder.as_ref();
        if !matches!(format, Format::Png | Format::Svg) {
            return Err(Error::usage(format!("the images of a book are png or svg, and not {format}"))
                .hint("image-format", "choose one"));
        }
        let typesetter = self.typesetter_of(contents)?;
        std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
        let (numbers, workers): (Vec<_>, _) = ((0..contents.mazes.len()).collect(), Workers::new(self.threads)?);
        let mut meter = self.control.meter("Drawing images", numbers.len());
        for numbers in numbers.chunks(8) {
            workers.map(numbers, |&index| self.save_pair(&typesetter, contents, index, folder, format))?;
            meter.advance(numbers.len())?;
            meter.poll()?;
        }
        Ok(())
    }

    fn save_pair(
        &self,
        typesetter: &Typesetter<'_>,
        contents: &Contents,
        index: usize,
        folder: &Path,
        format: Format,
    ) -> Result<()> {
        let puzzle = &contents.mazes[index];
        let (section, maze) = (&typesetter.sections[puzzle.section], puzzle.recipe.generate()?);
        let style = typesetter.style_of(puzzle, &typesetter.figure(section)?.style);
        let room = typesetter.layout.puzzle_boxes(1, section.on_a_page())[0].size();
        let extent = Scene::unheated(&Drawing::of(&maze).style(style.clone()).diagram).extent();
        let style = style.cell_size(Length::mm((room.width / extent.width).min(room.height / extent.height) / MM));
        let digits = contents.mazes.len().to_string().len().max(3);
        for (name, route) in [("puzzle", None), ("answer", maze.solve()?)] {
            let drawing = Drawing::of(&maze).route(route.as_ref()).style(style.clone()).control(&self.control.quiet());
            drawing.save(folder.join(format!("{:0digits$}-{name}.{format}", index + 1)), format)?;
        }
        Ok(())
    }
}
