//! A page as a list of marks. Pages are drawn in parallel, and then put into the PDF in order.

use krilla::geom;
use kurbo::{Affine, Point, Rect, TranslateScale};

use super::{
    boxes::BoxParts,
    fonts::{Fonts, TextLine},
};
use crate::{
    base::{control::Control, error::Result},
    draw::{
        backends::pdf::Page,
        canvas::{Artwork, Canvas, Paint, Pen, Segment, segments_of},
        color::Color,
    },
    grid::plane::Arc,
};

/// The thinnest line in a book, in points. It is a little over the 0.75 that KDP asks for.
pub(super) const THINNEST: f64 = 0.8;

/// The share of a line of type that lies to the left of its anchor.
pub(super) const LEFT: f64 = 0.0;
pub(super) const CENTRE: f64 = 0.5;
pub(super) const RIGHT: f64 = 1.0;

enum Command {
    Begin(&'static str, Paint),
    Add(Segment),
    End,
    Clip(Option<Vec<Segment>>),
    Text(TextLine, Point, Color),
    Show(&'static str, std::sync::Arc<Artwork>, TranslateScale),
}

#[derive(Default)]
pub(crate) struct DisplayList(Vec<Command>);

impl DisplayList {
    /// Sets `line` with its baseline at `y`.
    pub fn text(&mut self, line: TextLine, (x, y): (f64, f64), align: f64, color: Color) {
        let left = x - line.width() * align;
        self.0.push(Command::Text(line, Point::new(left, y), color));
    }

    /// Draws in points.
    pub fn with_pen(&mut self, draw: impl FnOnce(&mut Pen<'_>) -> Result<()>) -> Result<()> {
        let control = Control::new();
        draw(&mut Pen { canvas: self, transform: TranslateScale::default(), meter: control.meter("Drawing", 1) })
    }

    pub fn path(&mut self, paint: Paint, segments: impl IntoIterator<Item = Segment>) {
        self.0.push(Command::Begin("line", paint));
        self.0.extend(segments.into_iter().map(Command::Add).chain([Command::End]));
    }

    pub fn rule(&mut self, left: f64, right: f64, y: f64, color: Color) {
        self.path(
            Paint::Stroke(color, THINNEST),
            [Segment::Move(Point::new(left, y)), Segment::Line(Point::new(right, y))],
        );
    }

    pub fn circle(&mut self, centre: Point, radius: f64, paint: Paint) {
        let arc = Arc { centre, radius, from: 0.0, sweep: std::f64::consts::TAU };
        self.path(paint, [Segment::Move(arc.at(0.0)), Segment::Arc(arc), Segment::Close]);
    }

    pub fn fill(&mut self, Rect { x0, y0, x1, y1 }: Rect, color: Color) {
        let sides = [(x1, y0), (x1, y1), (x0, y1)].map(Point::from).map(Segment::Line);
        self.path(Paint::Fill(color), [Segment::Move(Point::new(x0, y0))].into_iter().chain(sides));
    }

    /// Fills a box whose corners are quarters of a circle.
    pub fn rounded(&mut self, whole: Rect, radius: f64, color: Color) {
        let (Rect { x0, y0, x1, y1 }, quarter) = (whole.shrunk(radius), std::f64::consts::FRAC_PI_2);
        let centres = (0..).zip([(x1, y0), (x1, y1), (x0, y1), (x0, y0)].map(Point::from));
        let arcs = centres.map(|(i, centre)| Arc { centre, radius, from: f64::from(i) * quarter, sweep: quarter });
        let sides = arcs.flat_map(|arc| [Segment::Line(arc.at(0.0)), Segment::Arc(arc)]);
        self.path(Paint::Fill(color), [Segment::Move(Point::new(x0, whole.y0))].into_iter().chain(sides));
    }

    /// The same with each picture opaque, on `ground`. One that is too coarse to print is refused.
    #[cfg_attr(not(feature = "svg"), expect(unused_variables, unused_mut, reason = "there are no such pictures"))]
    pub fn flattened(mut self, ground: Color) -> Result<Self> {
        #[cfg(feature = "svg")]
        for mark in &mut self.0 {
            if let Command::Show(_, artwork, at) = mark {
                *artwork = super::press::flattened(artwork, at.scale, ground)?;
            }
        }
        Ok(self)
    }

    /// Paints the sheet with its type as outlines.
    pub fn paint(self, canvas: &mut dyn Canvas, fonts: &Fonts<'_>) -> Result<()> {
        self.0.into_iter().try_for_each(|mark| match mark {
            Command::Begin(name, paint) => canvas.begin(name, paint),
            Command::Show(name, artwork, at) => canvas.artwork(name, &artwork, at),
            Command::Add(segment) => canvas.add(segment),
            Command::End => canvas.end(),
            Command::Clip(outline) => canvas.clip(outline.as_deref()),
            Command::Text(line, at, color) => {
                canvas.begin("type", Paint::Whole(color))?;
                segments_of(&fonts.outline(&line, at), Affine::IDENTITY).try_for_each(|segment| canvas.add(segment))?;
                canvas.end()
            }
        })
    }

    pub fn print(self, page: &mut Page<'_>) -> Result<()> {
        self.0.into_iter().try_for_each(|mark| match mark {
            Command::Begin(name, paint) => page.begin(name, paint),
            Command::Show(name, artwork, at) => page.artwork(name, &artwork, at),
            Command::Add(segment) => page.add(segment),
            Command::End => page.end(),
            Command::Clip(outline) => page.clip(outline.as_deref()),
            Command::Text(line, Point { mut x, y }, color) => {
                page.begin("", Paint::Fill(color))?;
                for run in line.runs {
                    let at = geom::Point::from_xy(x as f32, y as f32);
                    page.surface.draw_glyphs(at, &run.glyphs, run.font, &run.text, line.size as f32, false);
                    x += run.width * line.size;
                }
                page.end()
            }
        })
    }
}

impl Canvas for DisplayList {
    fn begin(&mut self, name: &'static str, paint: Paint) -> Result<()> {
        self.0.push(Command::Begin(name, paint));
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        crate::base::memory::push(&mut self.0, Command::Add(segment))
    }

    fn artwork(&mut self, name: &'static str, artwork: &std::sync::Arc<Artwork>, at: TranslateScale) -> Result<()> {
        self.0.push(Command::Show(name, artwork.clone(), at));
        Ok(())
    }

    fn clip(&mut self, outline: Option<&[Segment]>) -> Result<()> {
        self.0.push(Command::Clip(outline.map(<[_]>::to_vec)));
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.0.push(Command::End);
        Ok(())
    }
}
