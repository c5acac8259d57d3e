//! The line of a route: straight legs and arcs, with each corner rounded.

use kurbo::Point;

use crate::{
    base::error::Result,
    draw::canvas::Segment,
    grid::plane::{Arc, Waypoint, angle_of, is_straight, polar, turn_between},
};

/// The most that rounding a corner takes off each of its legs.
const ROUNDING: f64 = 0.42;

#[derive(Clone, Copy)]
enum Leg {
    Line(Point, Point),
    Arc(Arc),
}

impl Leg {
    fn length(self) -> f64 {
        match self {
            Self::Line(from, to) => from.distance(to),
            Self::Arc(arc) => arc.radius * arc.sweep.abs(),
        }
    }

    fn at(self, share: f64) -> Point {
        match self {
            Self::Line(from, to) => from.lerp(to, share),
            Self::Arc(arc) => arc.at(share),
        }
    }

    /// The segment from one share of the leg to another.
    fn part(self, from: f64, to: f64) -> Segment {
        match self {
            Self::Line(..) => Segment::Line(self.at(to)),
            Self::Arc(arc) => {
                Segment::Arc(Arc { from: arc.from + arc.sweep * from, sweep: arc.sweep * (to - from), ..arc })
            }
        }
    }

    fn extended(self, next: Self) -> Option<Self> {
        match (self, next) {
            (Self::Line(from, middle), Self::Line(_, to)) => {
                is_straight(from, middle, to).then_some(Self::Line(from, to))
            }
            (Self::Arc(arc), Self::Arc(next)) => Some(Self::Arc(Arc { sweep: arc.sweep + next.sweep, ..arc })),
            _ => None,
        }
    }
}

/// Takes a route point by point, and passes on its segments as soon as they are settled.
pub(crate) struct RouteTracer<F> {
    emit: F,
    here: Point,
    /// The leg that is not yet passed on, and the length of it that the last corner used.
    held: Option<(Leg, f64)>,
}

impl<F: FnMut(Segment) -> Result<()>> RouteTracer<F> {
    pub fn start(here: Point, mut emit: F) -> Result<Self> {
        emit(Segment::Move(here))?;
        Ok(Self { emit, here, held: None })
    }

    pub fn line_to(&mut self, to: Point) -> Result<()> {
        self.add(Leg::Line(self.here, to))
    }

    pub fn go(&mut self, waypoint: Waypoint) -> Result<()> {
        match waypoint {
            Waypoint::Straight(to) => self.line_to(to),
            Waypoint::Round { centre, towards } => {
                let (radius, from) = (centre.distance(self.here), angle_of(centre, self.here));
                self.add(Leg::Arc(Arc { centre, radius, from, sweep: turn_between(from, angle_of(centre, towards)) }))
            }
            Waypoint::Radial { centre, level } => {
                self.line_to(polar(centre, centre.distance(level), angle_of(centre, self.here)))
            }
        }
    }

    fn add(&mut self, leg: Leg) -> Result<()> {
        if leg.length() < 1e-6 {
            return Ok(());
        }
        self.here = leg.at(1.0);
        self.held = Some(match self.held {
            None => (leg, 0.0),
            Some((held, used)) => match held.extended(leg) {
                Some(longer) => (longer, used),
                None => {
                    let (before, after) = (held.length(), leg.length());
                    let (off_held, off_leg) = (ROUNDING.min(before / 2.0), ROUNDING.min(after / 2.0));
                    if before - off_held - used > 1e-6 {
                        (self.emit)(held.part(used / before, 1.0 - off_held / before))?;
                    }
                    (self.emit)(Segment::Quad(held.at(1.0), leg.at(off_leg / after)))?;
                    (leg, off_leg)
                }
            },
        });
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        let last = self.held.map_or(Segment::Line(self.here), |(leg, used)| leg.part(used / leg.length(), 1.0));
        (self.emit)(last)
    }
}

/// The route through `points`, by straight legs.
pub(crate) fn through(points: impl IntoIterator<Item = Point>, emit: impl FnMut(Segment) -> Result<()>) -> Result<()> {
    let mut points = points.into_iter();
    let Some(first) = points.next() else { return Ok(()) };
    let mut tracer = RouteTracer::start(first, emit)?;
    points.try_for_each(|point| tracer.line_to(point))?;
    tracer.finish()
}
