//! Where the cells of a grid lie in a drawing, in corridor widths.

use kurbo::{Point, Rect};

use super::{
    Grid, Layout,
    mesh::{Mesh, MeshSource},
    on_cells,
    plane::{Arc, Waypoint, beside},
    smooth::{
        patchwork::Exit,
        vector::{CORRIDOR, Vector},
    },
    tiling::Tiling,
};
use crate::{
    base::{error::Result, pos::Pos},
    graph::Places,
};

impl Grid {
    pub(crate) fn tiling(&self) -> Option<&dyn Tiling> {
        match &self.layout {
            Layout::Mesh(Mesh { source: MeshSource::Tiling(tiling), .. }) => Some(&**tiling),
            _ => None,
        }
    }

    /// The cell at a position that is known to have one.
    pub(crate) fn cell_at(&self, pos: Pos) -> usize {
        on_cells!(self, |cells| cells.node(pos)).expect("ends and checked routes lie on cells")
    }

    /// The corners of a cell, clockwise.
    pub(crate) fn polygon(&self, cell: usize) -> Vec<Point> {
        match &self.layout {
            Layout::Square(square) => {
                let (x, y) = (f64::from(square.pos(cell).x), f64::from(square.pos(cell).y));
                [(x, y), (x + 1.0, y), (x + 1.0, y + 1.0), (x, y + 1.0)].map(Point::from).into()
            }
            Layout::Mesh(Mesh { source: MeshSource::Tiling(tiling), .. }) => tiling.polygon(cell),
            Layout::Mesh(Mesh { source: MeshSource::Patchwork(patchwork), .. }) => {
                patchwork.polygon(cell).into_iter().map(Vector::point).collect()
            }
            Layout::Mesh(Mesh { source: MeshSource::Floors(_), .. }) => {
                let (plan, own, shift) = self.plan_of(cell).expect("floors have a plan");
                plan.polygon(own).into_iter().map(|corner| corner + shift).collect()
            }
        }
    }

    /// The middle of a cell, and how far that is from its nearest side.
    pub(crate) fn middle(&self, pos: Pos) -> (Point, f64) {
        if self.storeys.is_some() {
            let (floor, pos) = self.in_plan(pos);
            let (middle, room) = self.plan().middle(pos);
            return (middle + self.shift_of(floor), room);
        }
        if let Some(patch) = self.patchwork().map(|patchwork| patchwork.patch(self.cell_at(pos))) {
            return (patch.hub.point(), patch.room as f64 / CORRIDOR as f64);
        }
        match self.tiling() {
            Some(tiling) => tiling.middle(self.cell_at(pos)),
            None => (Point::new(f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5), 0.5),
        }
    }

    /// The point `out` corridor widths outside the middle of an outer side.
    pub(crate) fn outside(&self, cell: usize, side: u8, out: f64) -> Point {
        if let Some((plan, own, shift)) = self.plan_of(cell) {
            return plan.outside(own, side, out) + shift;
        }
        if let Some(patchwork) = self.patchwork() {
            let gate = patchwork.patch(cell).openings[usize::from(side)].gate();
            return gate.point().lerp((gate + patchwork.facing(cell, side)).point(), out);
        }
        let (corners, side) = (self.polygon(cell), usize::from(side));
        let (from, to) = (corners[side], corners[(side + 1) % corners.len()]);
        self.tiling().map_or_else(|| beside(from, to, out), |tiling| tiling.outside(from, to, out))
    }

    /// How far the outline that is drawn lies beyond an outer side.
    pub(crate) fn edge_beyond(&self, cell: usize, side: u8) -> f64 {
        let Some(edge) = self.smooth_edge() else { return 0.0 };
        let middle = self.outside(cell, side, 0.0);
        edge.distance_beyond(middle, self.outside(cell, side, 1.0) - middle)
    }

    /// The loops of its outline, if that is smooth.
    pub(crate) fn outline_loops(&self) -> Vec<Vec<Point>> {
        if self.storeys.is_some() {
            let loops = self.plan().outline_loops();
            let moved = |floor: u32| {
                loops.iter().map(move |own| own.iter().map(|&point| point + self.shift_of(floor)).collect())
            };
            return (0..self.floors()).flat_map(moved).collect();
        }
        let Some(rim) = self.patchwork().map(|patchwork| &patchwork.rim) else {
            return self.smooth_edge().map_or(Vec::new(), |edge| edge.loops.clone());
        };
        rim.loops().map(|own| rim.points[own].iter().map(|point| point.point()).collect()).collect()
    }

    /// The middle of a side of a cell, and its [knee](Tiling::knee).
    pub(crate) fn gate(&self, cell: usize, side: u8) -> (Point, Option<Point>) {
        if let Some((plan, own, shift)) = self.plan_of(cell) {
            let (gate, knee) = plan.gate(own, side);
            return (gate + shift, knee.map(|knee| knee + shift));
        }
        if let Some(patch) = self.patchwork().map(|patchwork| patchwork.patch(cell)) {
            return (patch.openings[usize::from(side)].gate().point(), Some(patch.hub.point()));
        }
        let (corners, side) = (self.polygon(cell), usize::from(side));
        let (from, to) = (corners[side], corners[(side + 1) % corners.len()]);
        let gate = self.arc(from, to).map_or(from.lerp(to, 0.5), |arc| arc.at(0.5));
        (gate, self.tiling().map_or(Some(corners[0].lerp(corners[2], 0.5)), |tiling| tiling.knee(cell, gate)))
    }

    /// The arc between two neighbouring posts, unless the wall there is straight.
    pub(crate) fn arc(&self, from: Point, to: Point) -> Option<Arc> {
        let (tiling, shift) = (self.plan().tiling()?, self.shift_of(self.floor_near(from)));
        tiling.arc(from - shift, to - shift).map(|arc| Arc { centre: arc.centre + shift, ..arc })
    }

    /// The box round the walls, with the headings of floors and the labels of seams.
    pub(crate) fn bounds(&self) -> Rect {
        if let Some(bounds) = self.bounds_of_floors() {
            return bounds;
        }
        if let Some(patchwork) = self.patchwork() {
            let [low, high] = patchwork.bounds().map(Vector::point);
            return Rect::from_points(low, high);
        }
        if let Some(edge) = self.smooth_edge() {
            return edge
                .loops
                .iter()
                .flatten()
                .fold(Rect::new(0.0, 0.0, 1.0, 1.0), |bounds, &point| bounds.union_pt(point));
        }
        let Some(tiling) = self.tiling() else { return Rect::new(0.0, 0.0, self.width().into(), self.height().into()) };
        tiling.bounds().unwrap_or_else(|| {
            let points = self.cells().flat_map(|pos| tiling.polygon(self.cell_at(pos)));
            points.fold(Rect::new(f64::MAX, f64::MAX, 0.0, 0.0), |bounds, point| bounds.union_pt(point))
        })
    }

    /// The bottom right of the [`bounds`](Self::bounds).
    #[cfg(feature = "pictures")]
    pub(crate) fn far_corner(&self) -> Point {
        let bounds = self.bounds();
        Point::new(bounds.x1, bounds.y1)
    }

    /// Calls `go` with each waypoint of a route that takes no link, on a grid of one floor, between its doors. `by_doors` tells
    /// whether it comes in by a door, and whether it leaves by one.
    pub(crate) fn follow(
        &self,
        route: &[Pos],
        by_doors: [bool; 2],
        mut go: impl FnMut(Waypoint) -> Result<()>,
    ) -> Result<()> {
        if let Some(patchwork) = self.patchwork() {
            go(Waypoint::Straight(self.middle(route[0]).0))?;
            return route.windows(2).try_for_each(|pair| {
                let (from, to) = (self.cell_at(pair[0]), self.cell_at(pair[1]));
                if let Exit::Passage { gate, is_direct: false, .. } =
                    patchwork.patch(from).openings[patchwork.side_towards(from, to)]
                {
                    go(Waypoint::Straight(gate.point()))?;
                }
                go(Waypoint::Straight(patchwork.patch(to).hub.point()))
            });
        }
        let Some(tiling) = self.tiling() else {
            return route.iter().try_for_each(|&pos| go(Waypoint::Straight(self.middle(pos).0)));
        };
        let [comes_to_first, comes_to_last] = by_doors.map(|by_door| !by_door || tiling.passes_middles());
        if comes_to_first || route.len() == 1 {
            go(Waypoint::Straight(self.middle(route[0]).0))?;
        }
        for pair in route.windows(2) {
            tiling.step(self.cell_at(pair[0]), self.cell_at(pair[1])).into_iter().try_for_each(&mut go)?;
        }
        if comes_to_last {
            go(tiling.arrival(self.cell_at(route[route.len() - 1])))?;
        }
        Ok(())
    }
}
