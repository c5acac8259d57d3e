//! Stacking a grid into floors, and laying those out side by side for a drawing.

use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};

use super::{
    Grid, Layout, Storeys, mesh::Mesh, on_cells, smooth::vector::CORRIDOR, stack::FloorTables, tiling::MOST_CORNERS,
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits,
        pos::Pos,
    },
    graph::{Graph, Places},
};

/// The shape of a drawing of floors that has no sheet to fill.
const USUAL_ROOM: kurbo::Size = kurbo::Size::new(3.0, 2.0);
/// Floors are so many corridors apart, or this share of their shorter side, which leaves room for an arrow and a heading.
const LEAST_GAP: f64 = 2.0;
const GAP: f64 = 0.12;
/// The sign of stairs needs this percentage of a corridor's width round the middle of a smooth cell.
const ROOM_FOR_STAIRS: i64 = 38;

pub(crate) fn gap_between(floor: kurbo::Size) -> f64 {
    (GAP * floor.min_side()).max(LEAST_GAP)
}

/// The room for each of `floors` in a box, both in corridor widths. An outline that `keeps_its_shape` gains nothing from
/// an oblong.
#[cfg(feature = "book")]
pub(crate) fn room_of_a_floor(room: kurbo::Size, floors: u32, keeps_its_shape: bool) -> kurbo::Size {
    /// How much an oblong counts against a floor, beside its area.
    const OBLONG: f64 = 0.3;
    if floors < 2 {
        return room;
    }
    let share = |columns: u32| {
        let (columns, rows) = (f64::from(columns), f64::from(floors.div_ceil(columns)));
        let gap = gap_between(kurbo::Size::new(room.width / columns, room.height / rows));
        kurbo::Size::new((room.width + gap) / columns - gap, room.height / rows - gap).max(kurbo::Size::new(0.1, 0.1))
    };
    let worth = |own: &kurbo::Size| {
        own.area() * (own.min_side() / own.max_side()).powf(if keeps_its_shape { 1.0 } else { OBLONG })
    };
    (1..=floors).map(share).max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(room)
}

impl Grid {
    /// Refuses more `floors` of this plan than a grid can have.
    pub(crate) fn check_floors(&self, floors: u32) -> Result<()> {
        if floors > limits::FLOORS || self.frame().area() * u64::from(floors) > limits::MESH_CELLS {
            let (most, cells) = (limits::FLOORS, grouped(limits::MESH_CELLS));
            return Err(Error::limit(format!("a maze is limited to {most} floors, with {cells} cells in all"))
                .hint("floors", "ask for fewer")
                .advice("choose a smaller size"));
        }
        Ok(())
    }

    /// Whether a cell of this plan has a side to spare for stairs, and room for their sign.
    pub(crate) fn suits_stairs(&self, cell: usize) -> bool {
        usize::from(on_cells!(self, |cells| cells.degree(cell))) < MOST_CORNERS
            && self.patchwork().is_none_or(|made| 100 * made.patch(cell).room >= ROOM_FOR_STAIRS * CORRIDOR)
    }

    /// This plan on each of `floors`. `stairs` go up from their cells, which are given in the rows of all floors.
    pub(crate) fn stacked(&self, floors: u32, mut stairs: Vec<Pos>) -> Result<Self> {
        self.check_floors(floors)?;
        stairs.sort_unstable();
        stairs.dedup();
        let (rows, most_sides) = (self.height(), self.kind.spec().most_sides);
        let mesh = on_cells!(self, |cells| {
            let tables = FloorTables::new(cells, self.frame(), most_sides.into(), floors as usize)?;
            let lower_cell = |&pos: &Pos| {
                let refusal = |why: &str| Error::input(format!("the stairs at {pos} {why}; remove them"));
                let cell = tables.cell(pos).ok_or_else(|| refusal("are on no cell"))?;
                let in_plan = self.cell_at(Pos::new(pos.x, pos.y % rows));
                if pos.y / rows + 1 == floors {
                    Err(refusal("go up from the top floor"))
                } else if usize::from(cells.degree(in_plan)) == MOST_CORNERS {
                    Err(refusal("are in a cell that has eight sides already"))
                } else if stairs.binary_search(&Pos::new(pos.x, pos.y + rows)).is_ok() {
                    let above = Pos::new(pos.x, pos.y + rows);
                    Err(Error::input(format!(
                        "the stairs at {pos} end where those at {above} begin, and a cell has one flight; move either"
                    )))
                } else {
                    Ok(cell)
                }
            };
            let lower = stairs.iter().map(lower_cell).collect::<Result<Vec<_>>>()?;
            Mesh::of_floors(cells, tables, most_sides, &lower)?
        });
        let storeys = Storeys { plan: self.clone(), stairs, columns: 1, plan_bounds: self.bounds() };
        let storeys = Some(Arc::new(storeys));
        Ok(Self { layout: Layout::Mesh(mesh), shape: None, look: None, storeys, ..self.clone() }
            .arranged_for(USUAL_ROOM))
    }

    /// The same grid with so many floors in each row of its drawing.
    pub(crate) fn arranged_in(&self, columns: u32) -> Self {
        let arranged =
            |own: &Arc<Storeys>| Arc::new(Storeys { columns: columns.clamp(1, self.floors()), ..Storeys::clone(own) });
        Self { storeys: self.storeys.as_ref().map(arranged), ..self.clone() }
    }

    /// The same grid with its floors laid out to be as large as they can in a box of this shape.
    pub(crate) fn arranged_for(&self, room: kurbo::Size) -> Self {
        let Some(storeys) = &self.storeys else { return self.clone() };
        let scale = |columns: u32| {
            let whole = storeys.bounds(columns, self.floors()).size();
            (room.width / whole.width).min(room.height / whole.height)
        };
        // Of equals the last is taken, which has the fullest rows.
        self.arranged_in((1..=self.floors()).rev().max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1))
    }

    /// The floor of a position from 0, and its place in the plan.
    pub(crate) fn in_plan(&self, pos: Pos) -> (u32, Pos) {
        let rows = self.plan().height();
        (pos.y / rows, Pos::new(pos.x, pos.y % rows))
    }

    /// The position on a floor of one in the plan.
    pub(crate) fn on_floor(&self, floor: u32, pos: Pos) -> Pos {
        Pos::new(pos.x, pos.y + floor * self.plan().height())
    }

    /// If it has floors: its plan, the number of a cell there, and how far that cell's floor is moved in a drawing.
    pub(crate) fn plan_of(&self, cell: usize) -> Option<(&Self, usize, Vec2)> {
        let plan = &self.storeys.as_ref()?.plan;
        let (floor, pos) = self.in_plan(on_cells!(self, |cells| cells.pos(cell)));
        Some((plan, plan.cell_at(pos), self.shift_of(floor)))
    }

    /// How far a floor is moved in a drawing. A last row that is not full is centred.
    pub(crate) fn shift_of(&self, floor: u32) -> Vec2 {
        let Some(storeys) = &self.storeys else { return Vec2::ZERO };
        let (columns, pitch) = (storeys.columns, storeys.pitch());
        let (row, column) = (floor / columns, floor % columns);
        let missing = ((row + 1) * columns).saturating_sub(self.floors());
        Vec2::new((f64::from(column) + f64::from(missing) / 2.0) * pitch.x, f64::from(row) * pitch.y)
    }

    /// The box round a floor in a drawing.
    pub(crate) fn bounds_of(&self, floor: u32) -> Option<Rect> {
        Some(self.storeys.as_ref()?.plan_bounds + self.shift_of(floor))
    }

    /// The box round all floors and their headings.
    pub(super) fn bounds_of_floors(&self) -> Option<Rect> {
        self.storeys.as_ref().map(|storeys| storeys.bounds(storeys.columns, self.floors()))
    }

    /// The floor that lies nearest to a point of a drawing.
    pub(super) fn floor_near(&self, point: Point) -> u32 {
        if self.storeys.is_none() {
            return 0;
        }
        let distance = |floor: &u32| self.bounds_of(*floor).map_or(0.0, |own| own.center().distance(point));
        (0..self.floors()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }
}

impl Storeys {
    fn pitch(&self) -> Vec2 {
        let size = self.plan_bounds.size();
        size.to_vec2() + Vec2::splat(gap_between(size))
    }

    fn bounds(&self, columns: u32, floors: u32) -> Rect {
        let (own, pitch, rows) = (self.plan_bounds, self.pitch(), floors.div_ceil(columns));
        let far = Vec2::new(f64::from(columns - 1) * pitch.x, f64::from(rows - 1) * pitch.y);
        Rect::new(own.x0, own.y1 - pitch.y, own.x1 + far.x, own.y1 + far.y)
    }
}
