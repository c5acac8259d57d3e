//! The private canvas that all geometry is streamed to. SVG, PNG, PDF and braille are back ends.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size, TranslateScale, Vec2};

use super::color::Color;
use crate::{
    base::{control::Meter, error::Result},
    grid::plane::{Arc, polar},
};

/// Strokes always have round caps and joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Fill(Color),
    Stroke(Color, f64),
    /// A fill with a hairline round it, so that no seam shows between it and its neighbours.
    Patch(Color, f64),
    /// A fill whose figures are one, so that some can be holes in others.
    Whole(Color),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// The control point, and the end.
    Quad(Point, Point),
    Cubic(Point, Point, Point),
    Arc(Arc),
    Close,
}

impl Segment {
    /// Where the segment leaves the pen, unless it closes a figure.
    pub fn end(self) -> Option<Point> {
        match self {
            Self::Move(to) | Self::Line(to) | Self::Quad(_, to) | Self::Cubic(.., to) => Some(to),
            Self::Arc(arc) => Some(arc.at(1.0)),
            Self::Close => None,
        }
    }

    pub fn transformed(self, transform: TranslateScale) -> Self {
        match self {
            Self::Move(to) => Self::Move(transform * to),
            Self::Line(to) => Self::Line(transform * to),
            Self::Quad(control, to) => Self::Quad(transform * control, transform * to),
            Self::Cubic(first, second, to) => Self::Cubic(transform * first, transform * second, transform * to),
            Self::Arc(arc) => {
                Self::Arc(Arc { centre: transform * arc.centre, radius: arc.radius * transform.scale, ..arc })
            }
            Self::Close => Self::Close,
        }
    }
}

pub(crate) fn segments_of(path: &BezPath, placed: Affine) -> impl Iterator<Item = Segment> {
    path.iter().map(move |element| match placed * element {
        PathEl::MoveTo(to) => Segment::Move(to),
        PathEl::LineTo(to) => Segment::Line(to),
        PathEl::QuadTo(control, to) => Segment::Quad(control, to),
        PathEl::CurveTo(first, second, to) => Segment::Cubic(first, second, to),
        PathEl::ClosePath => Segment::Close,
    })
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> impl Iterator<Item = Segment> {
    let sides =
        corners.into_iter().enumerate().map(|(i, to)| if i == 0 { Segment::Move(to) } else { Segment::Line(to) });
    sides.chain([Segment::Close])
}

/// A picture from a file, as plain SVG with nothing in it but drawing.
#[derive(PartialEq)]
pub(crate) struct Artwork {
    pub svg: String,
    pub size: Size,
}

/// Takes paths in its own units: pixels, millimetres, points or dots.
pub(crate) trait Canvas {
    /// Starts a path. `name` says what it shows.
    fn begin(&mut self, name: &'static str, paint: Paint) -> Result<()>;

    fn add(&mut self, segment: Segment) -> Result<()>;

    fn end(&mut self) -> Result<()>;

    /// Shows a picture, unless the canvas has no way to.
    fn artwork(&mut self, _name: &'static str, _: &std::sync::Arc<Artwork>, _: TranslateScale) -> Result<()> {
        Ok(())
    }

    /// Keeps what is painted from now on to within an odd number of the loops of `outline`, or with none frees it.
    fn clip(&mut self, _outline: Option<&[Segment]>) -> Result<()> {
        Ok(())
    }

    /// Sets a line of plain type of `size`, whose baseline ends at `end`.
    fn small_print(&mut self, _text: &str, _end: Point, _size: f64, _: Color) -> Result<()> {
        Ok(())
    }

    /// Shows what is painted from now on only during some ticks of a loop of so many, or with none always.
    fn frame(&mut self, _during: Option<(std::ops::Range<u64>, u64)>) -> Result<()> {
        Ok(())
    }

    /// The heights between which anything will show. Geometry may skip the rest.
    fn window(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
}

/// Draws on a canvas in corridor widths.
pub(crate) struct Pen<'a> {
    pub canvas: &'a mut dyn Canvas,
    /// Where geometry lands on the canvas.
    pub transform: TranslateScale,
    pub meter: Meter<'a>,
}

impl Pen<'_> {
    /// Paints what `trace` adds as one path.
    pub fn path(
        &mut self,
        name: &'static str,
        paint: Paint,
        trace: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let scale = self.transform.scale;
        let paint = match paint {
            Paint::Fill(_) | Paint::Whole(_) => paint,
            Paint::Stroke(color, width) => Paint::Stroke(color, width * scale),
            Paint::Patch(color, width) => Paint::Patch(color, width * scale),
        };
        self.canvas.begin(name, paint)?;
        trace(self)?;
        self.canvas.end()
    }

    pub fn add(&mut self, segment: Segment) -> Result<()> {
        // A segment costs far more than the step of an algorithm that the polling rate suits.
        (0..16).try_for_each(|_| self.meter.idle())?;
        self.canvas.add(segment.transformed(self.transform))
    }

    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> Result<()> {
        self.add(Segment::Move(from.into()))?;
        self.add(Segment::Line(to.into()))
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>) -> Result<()> {
        polygon(corners).try_for_each(|segment| self.add(segment))
    }

    pub fn shape(
        &mut self,
        name: &'static str,
        paint: Paint,
        segments: impl IntoIterator<Item = Segment>,
    ) -> Result<()> {
        self.path(name, paint, |pen| segments.into_iter().try_for_each(|segment| pen.add(segment)))
    }

    /// Keeps what `paint` paints to within `outline`. It may not clip in turn.
    pub fn within(&mut self, outline: &[Segment], paint: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let placed: Vec<_> = outline.iter().map(|segment| segment.transformed(self.transform)).collect();
        self.canvas.clip(Some(&placed))?;
        // A PDF's surface must be freed even if the work is cancelled.
        let painted = paint(self);
        self.canvas.clip(None).and(painted)
    }

    /// Moves what `paint` paints.
    pub fn shifted(&mut self, shift: Vec2, paint: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.transform;
        self.transform = before * TranslateScale::translate(shift);
        let painted = paint(self);
        self.transform = before;
        painted
    }

    pub fn rectangle(&mut self, Rect { x0, y0, x1, y1 }: Rect) -> Result<()> {
        self.polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from))
    }

    pub fn circle(&mut self, centre: Point, radius: f64) -> Result<()> {
        self.add(Segment::Move(polar(centre, radius, 0.0)))?;
        self.add(Segment::Arc(Arc { centre, radius, from: 0.0, sweep: TAU }))?;
        self.add(Segment::Close)
    }

    /// Of `count` rows a corridor high, those that can show, with one to spare on each side.
    pub fn rows(&self, count: usize) -> std::ops::Range<usize> {
        let (top, bottom) = self.canvas.window();
        let row = |y: f64| (y - self.transform.translation.y) / self.transform.scale;
        ((row(top) - 1.0) as usize).min(count)..((row(bottom) + 2.0) as usize).min(count)
    }
}
