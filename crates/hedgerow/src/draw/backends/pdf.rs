//! The PDF back end: all vector, with no transparency, and no metadata but a title and the stamps of puzzles.

use std::io::Write;

use krilla::{
    Document, SerializeSettings,
    color::{luma, rgb},
    geom::PathBuilder,
    page::PageSettings,
    paint::{Fill, FillRule, LineCap, LineJoin, Stroke},
    surface::Surface,
};
use kurbo::{Point, Size};

use crate::{
    base::error::{Error, Result},
    draw::{
        Diagram,
        canvas::{Canvas, Paint, Segment},
        color::Color,
        portrait,
        profile::Profile,
        scene::Scene,
        stamp,
        style::MM_IN_AN_INCH,
    },
    model::{rule::PuzzleKind, subject::Subject},
};

/// Points in a millimetre.
pub(crate) const MM: f64 = 72.0 / MM_IN_AN_INCH;
pub(crate) const A4: Size = Size::new(210.0 * MM, 297.0 * MM);
/// The longest side of a page that PDF readers must accept: 200 inches.
const LONGEST_SIDE: f64 = 14_400.0;
/// A page is held in memory while it is made.
const MOST_CELLS: u64 = 10_000_000;

/// An office printer breaks up a line that is finer, and a pencil cannot follow a narrower gap.
pub(crate) const FINEST_LINE: f64 = 0.1 * MM;
const NARROWEST_GAP: f64 = portrait::NARROWEST_GAP * MM;
/// A route that is a picture has to be coloured in, which takes more room than a line.
const LEAST_CELL_TO_SHADE: f64 = 1.8 * MM;
/// In a smaller cell a label or a key cannot be read, and a question needs twice as much.
const LEAST_CELL_TO_READ: f64 = 3.2 * MM;

/// The least size of a cell at which `scene` can be printed. Its wall has been set for a cell of `cell`.
pub(crate) fn least_cell(scene: &Scene<'_>, cell: f64) -> f64 {
    let Subject::Maze(maze) = scene.diagram.subject else { return NARROWEST_GAP };
    if maze.hides_a_picture {
        return LEAST_CELL_TO_SHADE;
    } else if scene.diagram.style.shade.is_some() {
        return portrait::least_cell(maze.grid.kind()) * MM;
    }
    let spec = maze.grid.kind().spec();
    match maze.puzzle() {
        Some(PuzzleKind::Sums) => return LEAST_CELL_TO_READ * 2.0 / spec.narrowest.sqrt(),
        Some(_) => return LEAST_CELL_TO_READ / spec.narrowest.sqrt(),
        None if maze.grid.has_links() => return LEAST_CELL_TO_READ / spec.narrowest.sqrt(),
        None => {}
    }
    let width = scene.lane_width().unwrap_or(1.0).min(spec.narrowest);
    match scene.diagram.style.wall_width {
        Some(_) => (NARROWEST_GAP + scene.wall * cell) / width,
        None => (NARROWEST_GAP / (width - scene.wall)).max(FINEST_LINE / scene.wall),
    }
}

/// The page and the cell size, in points. Without a cell size the drawing fills an A4 page, unless
/// its cells would then be under `least`.
fn page_for(profile: &Profile<'_>, least: f64) -> Result<(Size, f64)> {
    let Size { width, height } = profile.extent();
    let paper = if width > height { Size::new(A4.height, A4.width) } else { A4 };
    let filling = ((paper.width - 20.0 * MM) / width).min((paper.height - 20.0 * MM) / height).min(25.0 * MM);
    let cell = match profile.style.cell_size {
        Some(size) => size.measure(72.0, 0.75),
        None if filling >= least => return Ok((paper, filling)),
        None => least,
    };
    if width.max(height) * cell > LONGEST_SIDE || profile.size().area() > MOST_CELLS {
        return Err(Error::limit("the page would be past the limit of 200 inches or 10,000,000 cells")
            .hint("cell-size", "make the cells smaller")
            .hint("format=svg", "write svg"));
    }
    Ok((Size::new((width * cell).max(3.0), (height * cell).max(3.0)), cell))
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    page_for(profile, MM).map(drop)
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let mut scene = Scene::new(diagram)?;
    let wall = diagram.style.wall_width.map_or(0.0, |width| width.measure(72.0, 0.75));
    let (size, cell) = page_for(&Profile::of(diagram), least_cell(&scene, wall / scene.wall).max(MM))?;
    scene.set_wall(cell, 72.0, 0.75)?;
    let corner = ((size - scene.extent() * cell) / 2.0).to_vec2().to_point();
    let mut document = new_document();
    describe(&mut document, None, diagram.subject.is_more_than_walls().then_some(1));
    add_page(&mut document, size, |page| {
        if !diagram.style.transparent {
            page.fill_ground(size, scene.palette.ground)?;
        }
        scene.paint(page, scene.transform(cell, corner))
    })?;
    finish(document, out)
}

pub(crate) fn new_document() -> Document {
    Document::new_with(SerializeSettings { xmp_metadata: false, enable_tagging: false, ..Default::default() })
}

/// Gives the document any title, and stamps the pages that show puzzles.
pub(crate) fn describe(document: &mut Document, title: Option<&str>, ruled_pages: impl IntoIterator<Item = u32>) {
    let keywords: Vec<_> = ruled_pages.into_iter().map(stamp::keyword_for).collect();
    if title.is_some() || !keywords.is_empty() {
        let metadata = krilla::metadata::Metadata::new().keywords(keywords);
        document.set_metadata(metadata.title(title.unwrap_or_default().into()));
    }
}

pub(crate) fn add_page(
    document: &mut Document,
    size: Size,
    paint: impl FnOnce(&mut Page<'_>) -> Result<()>,
) -> Result<()> {
    let mut page = document
        .start_page_with(PageSettings::from_wh(size.width as f32, size.height as f32).expect("a page has an area"));
    paint(&mut Page { surface: page.surface(), path: PathBuilder::new() })
}

pub(crate) fn finish(document: Document, out: &mut dyn Write) -> Result<()> {
    let failed = |error| Error::input(format!("the PDF cannot be made ({error:?}); if a font was given, try another"));
    Ok(out.write_all(&document.finish().map_err(failed)?)?)
}

/// Greys are written as greys, so that a press prints them in black ink alone.
fn ink(Color([red, green, blue]): Color) -> krilla::paint::Paint {
    if red == green && green == blue { luma::Color::new(red).into() } else { rgb::Color::new(red, green, blue).into() }
}

pub(crate) struct Page<'a> {
    pub surface: Surface<'a>,
    path: PathBuilder,
}

impl Page<'_> {
    /// Covers the page with a colour, unless it is that of the paper.
    pub fn fill_ground(&mut self, Size { width, height }: Size, color: Color) -> Result<()> {
        if color == Color::hex(0xffffff) {
            return Ok(());
        }
        self.begin("ground", Paint::Fill(color))?;
        self.add(Segment::Move(Point::ZERO))?;
        [(width, 0.0), (width, height), (0.0, height)]
            .into_iter()
            .try_for_each(|corner| self.add(Segment::Line(corner.into())))?;
        self.end()
    }
}

impl Canvas for Page<'_> {
    fn begin(&mut self, _: &'static str, paint: Paint) -> Result<()> {
        let (fill, stroke) = match paint {
            Paint::Fill(color) | Paint::Whole(color) => (Some(color), None),
            Paint::Stroke(color, width) => (None, Some((color, width))),
            Paint::Patch(color, width) => (Some(color), Some((color, width))),
        };
        self.surface.set_fill(fill.map(|color| Fill { paint: ink(color), ..Fill::default() }));
        self.surface.set_stroke(stroke.map(|(color, width)| Stroke {
            paint: ink(color),
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        }));
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        // A hundredth of a point is finer than any printer, and keeps the file small.
        let short = |Point { x, y }| (((x * 100.0).round() / 100.0) as f32, ((y * 100.0).round() / 100.0) as f32);
        let (x, y) = short(segment.end().unwrap_or_default());
        match segment {
            Segment::Move(_) => self.path.move_to(x, y),
            Segment::Line(_) => self.path.line_to(x, y),
            Segment::Quad(control, _) => self.path.quad_to(short(control).0, short(control).1, x, y),
            Segment::Cubic(first, second, _) => {
                let [a, b] = [first, second].map(short);
                self.path.cubic_to(a.0, a.1, b.0, b.1, x, y);
            }
            Segment::Arc(arc) => arc.cubics().for_each(|points| {
                let [a, b, end] = points.map(short);
                self.path.cubic_to(a.0, a.1, b.0, b.1, end.0, end.1);
            }),
            Segment::Close => self.path.close(),
        }
        Ok(())
    }

    #[cfg(feature = "svg")]
    fn artwork(
        &mut self,
        _: &'static str,
        artwork: &std::sync::Arc<crate::draw::canvas::Artwork>,
        at: kurbo::TranslateScale,
    ) -> Result<()> {
        use krilla_svg::{SurfaceExt, SvgSettings};
        let size = krilla::geom::Size::from_wh(
            (artwork.size.width * at.scale) as f32,
            (artwork.size.height * at.scale) as f32,
        );
        let (tree, Some(size)) = (crate::art::svg::parse(&artwork.svg)?, size) else { return Ok(()) };
        self.surface
            .push_transform(&krilla::geom::Transform::from_translate(at.translation.x as f32, at.translation.y as f32));
        self.surface.draw_svg(&tree, size, SvgSettings::default());
        self.surface.pop();
        Ok(())
    }

    fn clip(&mut self, outline: Option<&[Segment]>) -> Result<()> {
        let Some(outline) = outline else {
            self.surface.pop();
            return Ok(());
        };
        outline.iter().try_for_each(|&segment| self.add(segment))?;
        let path = std::mem::replace(&mut self.path, PathBuilder::new()).finish().expect("an outline has an inside");
        self.surface.push_clip_path(&path, &FillRule::EvenOdd);
        Ok(())
    }

    #[cfg(feature = "art")]
    fn small_print(&mut self, text: &str, end: Point, size: f64, color: Color) -> Result<()> {
        use krilla::text::{Font, TextDirection};

        use crate::art::{glyphs::plain_line, shaping::built_in};
        let font = Font::new(built_in()[1].into(), 0).expect("the font is built in");
        let start = krilla::geom::Point::from_xy((end.x - plain_line(text).1 * size) as f32, end.y as f32);
        self.begin("credit", Paint::Fill(color))?;
        self.surface.draw_text(start, font, size as f32, text, false, TextDirection::LeftToRight);
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        if let Some(path) = std::mem::replace(&mut self.path, PathBuilder::new()).finish() {
            self.surface.draw_path(&path);
        }
        Ok(())
    }
}
