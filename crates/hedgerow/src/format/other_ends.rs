//! Solving a picture again between other ends.

use super::{
    document::{Content, Document, no_picture},
    source::Source,
};
use crate::{
    base::{
        control::Control,
        error::{ErrorKind, Result},
        pos::Pos,
    },
    model::{draft::Found, ends},
    solve::Search,
    vision::{
        self,
        backdrop::Backdrop,
        inspection::{Inspection, PictureReading},
        locate::{Ground, locate},
        recheck,
        stage::Onlooker,
    },
};

impl Document {
    /// The same picture with other ends, which are [pixels](crate::Reader::start_pixel). The route between them is
    /// checked against the picture. That is read again only if the ends are in another maze on the sheet, or if the
    /// route does not hold. To read one that shows no ends, use [`Purpose::Convert`](crate::Purpose::Convert).
    pub fn between_pixels(&self, start: impl Into<Option<Pos>>, goal: impl Into<Option<Pos>>) -> Result<Self> {
        self.with_ends_at([start.into(), goal.into()], &Control::new())
    }

    pub(crate) fn with_ends_at(&self, pixels: [Option<Pos>; 2], control: &Control) -> Result<Self> {
        let backdrop = self.backdrop().ok_or_else(no_picture)?;
        let (mut document, mut wanted) = (self.clone(), pixels);
        let outcome = document.move_ends(backdrop, pixels).and_then(|()| {
            // In the same maze, the end that is not given stays where it is.
            let places = [self.subject().start(), self.subject().goals().first().copied()];
            wanted = [0, 1].map(|end| pixels[end].or_else(|| document.pixel_of(backdrop, places[end]?)));
            recheck::check_route(
                backdrop,
                document.subject(),
                Search::shortest().solve_with(&document, control)?.route(),
            )
        });
        match outcome {
            Err(error)
                if matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage) && backdrop.evidence.is_some() =>
            {
                self.read_again(backdrop, wanted, control)
            }
            outcome => outcome.map(|()| document),
        }
    }

    fn ground(&self) -> Ground<'_> {
        match &self.content {
            Content::Maze(maze) => Ground::Cells(&maze.grid),
            Content::Map(map) => Ground::Tiles(map),
        }
    }

    fn pixel_of(&self, backdrop: &Backdrop, pos: Pos) -> Option<Pos> {
        let (x, y) = backdrop.warp.at(self.ground().middle(pos)?);
        Some(Pos::new((x / backdrop.zoom) as u32, (y / backdrop.zoom) as u32))
    }

    fn move_ends(&mut self, backdrop: &Backdrop, pixels: [Option<Pos>; 2]) -> Result<()> {
        let is_given = pixels.map(|pixel| pixel.is_some());
        recheck::check_ends(backdrop, is_given)?;
        for (end, pixel) in ["start", "goal"].into_iter().zip(pixels) {
            let Some(pixel) = pixel else { continue };
            let mut notes = Vec::new();
            let pos = locate(backdrop, self.ground(), end, pixel, &mut notes)?;
            self.notes.retain(|note| note.hints().iter().all(|hint| hint.setting() != Some(end)));
            self.notes.append(&mut notes);
            match (&mut self.content, end) {
                (Content::Maze(maze), "start") => maze.start = pos,
                (Content::Maze(maze), _) => maze.goals = vec![pos],
                (Content::Map(map), "start") => map.start = Some(pos),
                (Content::Map(map), _) => map.goals = vec![pos],
            }
        }
        self.source = Some(Source::Picture(Backdrop { has_ends: [true; 2], ..backdrop.clone() }));
        Ok(())
    }

    fn read_again(&self, backdrop: &Backdrop, given_pixels: [Option<Pos>; 2], control: &Control) -> Result<Self> {
        let PictureReading { found, backdrop, given, mut notes } = vision::read(Inspection {
            file: backdrop.file.clone(),
            wall: backdrop.wall.as_deref(),
            as_pixels: false,
            needs_ends: true,
            control,
            onlooker: &Onlooker::default(),
            given: [None; 2],
            given_pixels,
            size: backdrop.size,
            zoom: backdrop.zoom,
        })?;
        notes.retain(|note| note.hints().iter().all(|hint| hint.setting() != Some("page")));
        let content = match found {
            Found::Maze(draft) => Content::Maze(ends::settle_maze(draft, given, false, &mut notes)?),
            Found::Map(mut map) => ends::settle_map(&mut map, given, true, &mut notes).map(|()| Content::Map(map))?,
        };
        Ok(Self { content, notes, source: Some(Source::Picture(backdrop)), ..self.clone() })
    }
}
