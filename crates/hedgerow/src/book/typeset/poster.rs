//! One maze that fills a sheet.

use std::{io::Write, sync::Arc};

use kurbo::Rect;

use super::{
    boxes::BoxParts,
    display_list::{CENTRE, DisplayList},
    fonts::{Fonts, LEAST_SIZE},
    rule_card,
};
use crate::{
    analyze::difficulty::Difficulty,
    art::{
        emoji::{CREDIT, SHORT_CREDIT},
        shaping::Weight,
    },
    base::{
        error::{Error, Result, grouped},
        language::Language,
        pos::Size,
    },
    book::{checked_font, paper::Paper},
    draw::{
        Diagram,
        backends::{
            pdf::{self, FINEST_LINE, MM, least_cell},
            svg,
        },
        link_rule::LinkRule,
        portrait,
        scene::Scene,
        style::Style,
        topic::general_captions,
    },
    format::{Format, drawing::Drawing},
    generate::{Algorithm, ends::Ends},
    grid::floors::room_of_a_floor,
    model::{maze::Maze, subject::Subject},
    recipe::request::Request,
};

/// The width of a corridor on A4. It grows with the square root of the paper's side, since a poster is
/// solved from near by.
const CORRIDOR_ON_A4: f64 = 6.0 * MM;
/// The margin, and the height of a title's band, as shares of the shorter side.
const MARGIN: f64 = 0.035;
const LEAST_MARGIN: f64 = 6.0 * MM;
const TITLE: f64 = 0.11;
/// The height that a picture takes, as a share of the mean side of the box.
const PICTURE_ROOM: f64 = 0.12;
/// A size that is suggested is this share of the largest, since margins and arrows do not shrink alike.
const SPARE: f64 = 0.95;
/// A portrait comes nearer to its limit, with room for the outline of a smooth grid and a credit.
const SPARE_OF_A_PORTRAIT: f64 = 0.98;
/// The levels of a trail and of any other maze with a topic, unless one is given. They leave the pictures large.
const TRAIL_LEVEL: u32 = 3;
const SCENE_LEVEL: u32 = 4;
const MOST_CELLS: u64 = 1_000_000;

/// A worksheet or a poster: one drawing as large as its paper allows, under a title if it has one.
///
/// ```
/// use hedgerow::{Drawing, Format, Poster, Request, Style};
///
/// let poster = Poster::new("a3".parse()?).landscape(true).title("Find the way");
/// let maze = poster.fit(Request::new().seed(1), &Style::new()).resolve()?.generate()?;
/// assert!(maze.grid().width() > maze.grid().height());
/// poster.write(&Drawing::of(&maze), Format::Pdf, Vec::new())?;
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Poster {
    paper: Paper,
    is_landscape: bool,
    title: Option<String>,
    language: Language,
    fonts: Vec<Arc<Vec<u8>>>,
}

impl Poster {
    /// A sheet of this size, with no title.
    pub fn new(paper: Paper) -> Self {
        Self { paper, is_landscape: false, title: None, language: Language::default(), fonts: Vec::new() }
    }

    /// Turns the paper so that it is wider than it is high.
    #[must_use]
    pub fn landscape(mut self, landscape: bool) -> Self {
        self.is_landscape = landscape;
        self
    }

    /// Sets the title.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets the language of the caption that a maze with a topic has in place of a title.
    #[must_use]
    pub fn language(mut self, language: impl Into<Option<Language>>) -> Self {
        self.language = language.into().unwrap_or_default();
        self
    }

    /// Adds a font for the title, as [`Book::font`](crate::book::Book::font) does.
    pub fn font(mut self, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        self.fonts.push(checked_font(bytes.into())?);
        Ok(self)
    }

    fn size(&self) -> kurbo::Size {
        let size = self.paper.points();
        if self.is_landscape { kurbo::Size::new(size.max_side(), size.min_side()) } else { size }
    }

    /// The band for the title, and the box for the maze.
    fn boxes(&self, style: &Style) -> (Rect, Rect) {
        let shorter = self.size().min_side();
        let whole = self.size().to_rect().shrunk((shorter * MARGIN).max(LEAST_MARGIN));
        let band = if self.title.is_some() || style.is_illustrated() { shorter * TITLE } else { 0.0 };
        (Rect { y1: whole.y0 + band, ..whole }, whole.below(band))
    }

    /// A request that fills the sheet when drawn in `style`, unless it has a size. It is then a designed maze from top to bottom,
    /// unless it says otherwise.
    pub fn fit(&self, mut request: Request, style: &Style) -> Request {
        let (mut room, shorter) = (self.boxes(style).1.size(), self.size().min_side());
        request = request.for_style(style.prefers_trail());
        let pictures = [&style.start_picture, &style.goal_picture].into_iter().flatten().count() as f64;
        let pictures = if request.has_corners_cut {
            0.0
        } else if style.is_illustrated() {
            2.0
        } else {
            pictures
        };
        room.height -= pictures * PICTURE_ROOM * room.area().sqrt();
        request.font = request.font.filter(|_| request.text.is_some() || request.reveal_text.is_some());
        if request.fixed_size().is_some()
            || request.text.is_some()
            || request.reveal_text.is_some()
            || request.options.reveal.is_some()
        {
            return request;
        }
        let (kind, floors) = (request.kind(), request.options.floors());
        let is_chunked = request.options.chunk_size().is_some();
        if !kind.is_surface() && !is_chunked && (floors == 1 || request.options.map.is_none()) {
            request.options.ends.get_or_insert(Ends::Vertical);
        }
        if kind.is_surface() || floors > 1 {
            room.height -= rule_card::height_of_line(room);
        }
        let keeps_its_shape =
            kind.sized_by().is_some() || request.shape.is_some() || request.emoji.is_some() || request.mask.is_some();
        let cell = CORRIDOR_ON_A4 * (shorter / (210.0 * MM)).sqrt();
        let of_a_floor = room_of_a_floor(room / cell, floors, keeps_its_shape);
        if request.options.puzzle_kind().is_some() && request.options.map.is_none() {
            request.proportions = Some(room.width / (room.height - rule_card::height_in(room)));
            return request;
        }
        if style.is_illustrated()
            && (request.has_corners_cut || request.options.chosen_algorithm().is_none())
            && request.options.map.is_none()
            && !is_chunked
        {
            let level = if request.has_corners_cut { TRAIL_LEVEL } else { SCENE_LEVEL };
            request.difficulty = request.difficulty.or(Difficulty::new(level).ok());
        }
        if request.difficulty.is_some() {
            request.proportions = Some(of_a_floor.width / of_a_floor.height);
            return request;
        }
        request.options.algorithm = request.options.chosen_algorithm().or((!is_chunked).then_some(Algorithm::Designed));
        let spec = kind.spec();
        let cell = match style.shade {
            Some(_) => portrait::least_cell(request.kind()) * MM / SPARE_OF_A_PORTRAIT,
            None => cell / spec.narrowest.sqrt(),
        };
        let cells = [room.width, room.height].map(|side| side / cell);
        // The arrows take this much of each side.
        let margins = 2.0 * ((cells[0].min(cells[1]) / 28.0).clamp(0.8, 4.0) + 0.7);
        let within = kurbo::Size::new(cells[0] - margins, cells[1] - margins);
        let (across, down) = (spec.size_within)(room_of_a_floor(within, floors, keeps_its_shape));
        request.size(Size::new((across as u32).max(2), (down as u32).max(2)))
    }

    /// Writes the sheet as a PDF, an SVG or a PNG.
    pub fn write(&self, drawing: &Drawing<'_>, format: Format, mut out: impl Write) -> Result<()> {
        let (diagram, fonts, size) =
            (&drawing.diagram, Fonts::new(&self.fonts, self.title.as_deref().unwrap_or(""))?, self.size());
        let (sheet, ground) =
            (self.sheet(diagram, &fonts)?, Some(diagram.style.palette().ground).filter(|_| !diagram.style.transparent));
        let (mut buffered, has_rule) = (std::io::BufWriter::new(&mut out), diagram.subject.is_more_than_walls());
        match format {
            Format::Pdf => {
                let mut document = pdf::new_document();
                pdf::describe(&mut document, None, has_rule.then_some(1));
                pdf::add_page(&mut document, size, |page| {
                    ground.map_or(Ok(()), |ground| page.fill_ground(size, ground)).and_then(|()| sheet.print(page))
                })?;
                pdf::finish(document, &mut buffered)
            }
            Format::Svg => {
                svg::document(size, "pt", ground, has_rule, &mut buffered, |canvas| sheet.paint(canvas, &fonts))
            }
            #[cfg(feature = "png")]
            Format::Png => crate::draw::backends::raster::write_page(size, ground, has_rule, &mut buffered, |canvas| {
                sheet.paint(canvas, &fonts)
            }),
            _ => Err(Self::not_a_sheet(format)),
        }?;
        Ok(buffered.flush()?)
    }

    /// Saves the sheet in `format`, or without one in that of the extension. A file that is there is replaced
    /// whole or not at all.
    #[cfg(feature = "save")]
    pub fn save(
        &self,
        drawing: &Drawing<'_>,
        path: impl AsRef<std::path::Path>,
        format: impl Into<Option<Format>>,
    ) -> Result<()> {
        let format = drawing.choose_format(format, Some(path.as_ref()), false)?;
        drawing.check_is_apart_from(path.as_ref())?;
        crate::format::replace::replace(path.as_ref(), &drawing.diagram.control, |out| self.write(drawing, format, out))
    }

    fn not_a_sheet(format: Format) -> Error {
        Error::usage(format!("a sheet of paper is pdf, svg or png, and not {format}"))
            .hint("format=pdf", "write a PDF")
            .hint("paper", "drop the paper")
    }

    /// Refuses lines or gaps that are too fine when a cell is `cell` points wide, and names a size that will do.
    fn check_printable(&self, scene: &Scene<'_>, cell: f64) -> Result<()> {
        let is_maze = matches!(scene.diagram.subject, Subject::Maze(_));
        if is_maze && scene.diagram.style.wall_width.is_some() && scene.wall * cell < FINEST_LINE * 0.999 {
            return Err(Error::usage(format!("lines under {:.1} mm are too fine to print", FINEST_LINE / MM))
                .hint("wall-width", "make the walls wider"));
        }
        let least = least_cell(scene, cell);
        if cell >= least {
            return Ok(());
        }
        let (size, share) = (scene.diagram.subject.size(), cell / least);
        let fewer = |side: u32| ((f64::from(side) * share * SPARE) as u32).max(1);
        let smaller = match scene.diagram.subject {
            Subject::Maze(maze) if maze.grid.kind().has_rings() => {
                format!("{} rings", fewer(maze.grid.plan().height()))
            }
            Subject::Maze(maze) => {
                let plan = maze.grid.plan();
                let asked = plan.patchwork().map_or(plan.kind().size_for(plan.frame()), |patchwork| patchwork.size);
                Size::new(fewer(asked.width), fewer(asked.height)).to_string()
            }
            Subject::Map(_) => Size::new(fewer(size.width), fewer(size.height)).to_string(),
        };
        let is_enough = |paper: &Paper| {
            let (own, other) = (
                self.boxes(&scene.diagram.style).1,
                Self { paper: *paper, ..self.clone() }.boxes(&scene.diagram.style).1,
            );
            (other.width() / own.width()).min(other.height() / own.height()) * share >= 1.0
        };
        let larger =
            ["a4", "a3", "a2", "a1", "a0"].into_iter().find(|name| name.parse().is_ok_and(|paper| is_enough(&paper)));
        let larger = larger.map_or(String::new(), |name| format!(", and so will {name} paper"));
        let error = Error::usage(format!(
            "with cells of {:.2} mm, the lines or the gaps on this sheet would be too fine to print; {smaller} will do{larger}",
            cell / MM
        ));
        Err(if size.width > size.height && !self.is_landscape {
            error.hint("landscape", "or turn the paper")
        } else {
            error
        })
    }

    fn sheet(&self, diagram: &Diagram<'_>, fonts: &Fonts<'_>) -> Result<DisplayList> {
        diagram.check()?;
        if diagram.subject.size().area() > MOST_CELLS {
            return Err(Error::limit(format!(
                "a sheet is limited to {} cells; choose a smaller size",
                grouped(MOST_CELLS)
            )));
        }
        if diagram.style.cell_size.is_some() {
            return Err(Error::usage("a maze fills its paper, which sets the size of a cell")
                .hint("cell-size", "drop the cell size")
                .hint("paper", "drop the paper"));
        }
        let (band, room) = self.boxes(&diagram.style);
        let maze = if let Subject::Maze(maze) = diagram.subject { Some(maze.arranged_for(room.size())) } else { None };
        let diagram = &Diagram { subject: maze.as_deref().map_or(diagram.subject, Subject::Maze), ..diagram.clone() };
        let (mut sheet, mut scene) = (DisplayList::default(), Scene::new(diagram)?);
        let (own, mut room) = (diagram.style.palette(), room);
        if std::mem::take(&mut scene.has_credit) {
            let line = fonts
                .fitted(CREDIT, Weight::Regular, LEAST_SIZE, room.width())
                .or_else(|_| fonts.line(SHORT_CREDIT, Weight::Regular, LEAST_SIZE))?;
            sheet.text(line, (room.center().x, room.y1), CENTRE, own.ground.towards(own.wall, 0.65));
            room.y1 -= 1.6 * LEAST_SIZE;
        }
        if let Subject::Maze(maze) = diagram.subject
            && let Some(kind) = maze.puzzle().filter(|_| !diagram.style.hides_marks)
        {
            scene.legend.clear();
            room = rule_card::draw(
                &mut sheet,
                fonts,
                maze,
                kind.instructions()[self.language as usize],
                &diagram.style,
                room,
            )?;
        }
        let of_links = |maze: &Maze| LinkRule::line_for(&maze.grid, |rule| rule.lines()[self.language as usize]);
        if let Some(line) = maze.as_deref().and_then(of_links).filter(|_| !diagram.style.hides_marks) {
            scene.legend.clear();
            room = rule_card::draw_line(&mut sheet, fonts, &line, &diagram.style, room)?;
        }
        let cell_of =
            |scene: &Scene<'_>| (room.width() / scene.extent().width).min(room.height() / scene.extent().height);
        scene.set_wall(cell_of(&scene), 72.0, 0.75)?;
        let cell = cell_of(&scene);
        self.check_printable(&scene, cell)?;
        let corner = Rect::from_center_size(room.center(), scene.extent() * cell).origin();
        scene.panel = Some(scene.transform(cell, corner).inverse() * room);
        scene.paint(&mut sheet, scene.transform(cell, corner))?;
        let caption = scene.illustration.as_ref().map(|own| match own.story.captions(Some(self.language)) {
            [] => general_captions(self.language).swap_remove(0),
            captions => captions[own.seed as usize % captions.len()].clone(),
        });
        if let Some(title) = self.title.as_ref().or(caption.as_ref()) {
            let size = band.height() * if self.title.is_some() { 0.62 } else { 0.38 };
            let lines = fonts.wrapped(title, Weight::Bold, size, band.size())?;
            let mut top = band.center().y - lines.iter().map(|line| line.size * 1.25).sum::<f64>() / 2.0;
            for line in lines {
                top += line.size * 1.25;
                let baseline = top - line.size * 0.25;
                sheet.text(
                    line,
                    (band.center().x, baseline),
                    CENTRE,
                    if own.ground.is_light() { scene.palette.wall } else { own.wall },
                );
            }
        }
        Ok(sheet)
    }
}
