//! The built-in outlines that are made of ovals and polygons. A recipe names a shape and a size, so these figures, like the fitting
//! in `mask`, are in integers and can never change.

use Primitive::{Oval, Polygon};

use super::shape::Shape;
use crate::graph::Spot;

enum Primitive {
    Polygon(&'static [Spot]),
    /// The centre, and the radii across and down.
    Oval(Spot, Spot),
}

/// A box, the figures that fill it, and the figures cut out of them.
type Composition = (Spot, &'static [Primitive], &'static [Primitive]);

/// Points are tested on a lattice this many times finer than the figures'.
const FINE: i64 = 1024;

#[rustfmt::skip]
const fn outline(shape: Shape) -> Option<Composition> {
    Some(match shape {
        Shape::Heart => ((100, 92), &[
            Oval((27, 27), (27, 27)), Oval((73, 27), (27, 27)),
            Polygon(&[(6, 44), (50, 24), (94, 44), (76, 67), (50, 93), (24, 67)]),
        ], &[]),
        Shape::Star => ((100, 95), &[Polygon(&[
            (50, -3), (66, 29), (103, 35), (77, 60), (83, 98),
            (50, 80), (17, 98), (23, 60), (-3, 35), (34, 29),
        ])], &[]),
        Shape::Diamond => ((100, 100), &[Polygon(&[(50, -2), (102, 50), (50, 102), (-2, 50)])], &[]),
        Shape::Ring => ((100, 100), &[Oval((50, 50), (50, 50))], &[Oval((50, 50), (19, 19))]),
        Shape::Disc => ((100, 100), &[Oval((50, 50), (50, 50))], &[]),
        Shape::Hexagon => ((104, 120), &[
            Polygon(&[(52, 0), (104, 30), (104, 90), (52, 120), (0, 90), (0, 30)]),
        ], &[]),
        Shape::Cross => ((100, 100), &[
            Polygon(&[(28, 0), (72, 0), (72, 100), (28, 100)]),
            Polygon(&[(0, 28), (100, 28), (100, 72), (0, 72)]),
        ], &[]),
        Shape::Moon => ((86, 100), &[Oval((50, 50), (50, 50))], &[Oval((84, 50), (36, 36))]),
        Shape::House => ((100, 110), &[
            Polygon(&[(50, -1), (102, 50), (90, 50), (90, 110), (10, 110), (10, 50), (-2, 50)]),
            Polygon(&[(69, 7), (83, 7), (83, 40), (69, 40)]),
        ], &[Polygon(&[(42, 56), (58, 56), (58, 72), (42, 72)])]),
        Shape::Tree => ((100, 130), &[Polygon(&[
            (50, -2), (80, 40), (69, 40), (92, 76), (79, 76), (102, 112), (62, 112), (62, 130),
            (38, 130), (38, 112), (-2, 112), (21, 76), (8, 76), (31, 40), (20, 40),
        ])], &[]),
        Shape::Flower => ((92, 100), &[
            Oval((46, 50), (32, 32)), Oval((46, 18), (18, 18)), Oval((46, 82), (18, 18)),
            Oval((18, 34), (18, 18)), Oval((74, 34), (18, 18)),
            Oval((18, 66), (18, 18)), Oval((74, 66), (18, 18)),
        ], &[]),
        Shape::Cat => ((100, 100), &[
            Oval((50, 60), (50, 40)),
            Polygon(&[(3, 50), (7, -2), (42, 24)]), Polygon(&[(97, 50), (93, -2), (58, 24)]),
        ], &[Oval((31, 55), (7, 8)), Oval((69, 55), (7, 8))]),
        _ => return None,
    })
}

impl Primitive {
    fn covers(&self, (x, y): Spot) -> bool {
        match *self {
            Oval((cx, cy), (rx, ry)) => {
                ((x - cx * FINE) * ry).pow(2) + ((y - cy * FINE) * rx).pow(2) <= (rx * ry * FINE).pow(2)
            }
            Polygon(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = sides.filter(|&(&(ax, ay), &(bx, by))| {
                    let turn = (bx - ax) * (y - ay * FINE) - (by - ay) * (x - ax * FINE);
                    (ay * FINE > y) != (by * FINE > y) && (turn > 0) == (by > ay)
                });
                crossed.count() % 2 == 1
            }
        }
    }
}

impl Shape {
    /// Whether it is among these.
    pub(crate) fn is_geometric(self) -> bool {
        outline(self).is_some()
    }

    /// The size of the box in which [`covers`](Self::covers) takes its points.
    pub(crate) fn extent(self) -> Spot {
        let ((width, height), ..) = outline(self).unwrap_or_default();
        (width * FINE, height * FINE)
    }

    pub(crate) fn covers(self, spot: Spot) -> bool {
        let (_, filled, cut) = outline(self).unwrap_or_default();
        filled.iter().any(|figure| figure.covers(spot)) && !cut.iter().any(|figure| figure.covers(spot))
    }
}
