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

impl Book {
    /// Saves each maze of `contents` in `folder` as `001-puzzle` and `001-answer`, in PNG or SVG, at the size
    /// that it has on the page. The folder is made if it is not there.
    #[cfg(feature = "save")]
    pub fn save_images(&self, contents: &Contents, folder: impl AsRef<std::path::Path>, format: Format) -> Result<()> {
        let folder = folder.as_ref();
        let save = |name: String, drawing: &Drawing<'_>| {
            std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
            drawing.save(folder.join(name), format)
        };
        self.each_image(contents, format, &save).map(drop)
    }

    /// The names and the contents of the same files.
    pub(crate) fn images(&self, contents: &Contents, format: Format) -> Result<Vec<(String, Vec<u8>)>> {
        self.each_image(contents, format, &|name, drawing| {
            let mut bytes = Vec::new();
            drawing.write(format, &mut bytes).map(|()| (name, bytes))
        })
    }

    fn each_image<T: Send>(&self, contents: &Contents, format: Format, keep: &Keep<'_, T>) -> Result<Vec<T>> {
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
        let style = typesetter.style_of(puzzle, &typesetter.figure(section)?.style);
        let room = typesetter.layout.puzzle_boxes(1, section.on_a_page())[0].size();
        let extent = Scene::unheated(&Drawing::of(&maze).style(style.clone()).diagram).extent();
        let style = style.cell_size(Length::mm((room.width / extent.width).min(room.height / extent.height) / MM));
        let digits = contents.mazes.len().to_string().len().max(3);
        let pair = [("puzzle", None), ("answer", maze.solve()?)].into_iter().map(|(name, route)| {
            let drawing = Drawing::of(&maze).route(route.as_ref()).style(style.clone()).control(&self.control.quiet());
            keep(format!("{:0digits$}-{name}.{format}", index + 1), &drawing)
        });
        pair.collect()
    }
}
