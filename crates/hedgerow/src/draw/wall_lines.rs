//! A canvas that keeps the walls alone, as lines through points.

use kurbo::{ParamCurve, Point, QuadBez};

use super::canvas::{Canvas, Paint, Segment};
use crate::base::error::Result;

pub(crate) struct WallLines {
    pub paths: Vec<Vec<Point>>,
    is_wall: bool,
    here: Point,
    chord: f64,
}

impl WallLines {
    /// Curves become lines of about the length `chord`.
    pub fn new(chord: f64) -> Self {
        Self { paths: Vec::new(), is_wall: false, here: Point::ZERO, chord }
    }
}

impl Canvas for WallLines {
    fn begin(&mut self, name: &'static str, _: Paint) -> Result<()> {
        self.is_wall = name == "walls";
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        let (from, Some(to), true) = (self.here, segment.end(), self.is_wall) else { return Ok(()) };
        let steps = match segment {
            Segment::Quad(control, _) => ((from.distance(control) + control.distance(to)) / self.chord).ceil().max(2.0),
            Segment::Arc(arc) => (arc.radius * arc.sweep.abs() / self.chord).ceil().max(1.0),
            _ => 1.0,
        };
        let at = |share: f64| match segment {
            Segment::Quad(control, _) => QuadBez::new(from, control, to).eval(share),
            Segment::Arc(arc) => arc.at(share),
            _ => to,
        };
        let points = (1..=steps as u32).map(|step| at(f64::from(step) / steps));
        match self.paths.last_mut() {
            Some(path) if !matches!(segment, Segment::Move(_)) => path.extend(points),
            _ => self.paths.push(points.collect()),
        }
        self.here = to;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}
