//! A sleeve or a cube with the maze sunk into it.
//!
//! The body is a block of boxes, cut along the walls and the corridors on three axes. A facet lies wherever a solid box
//! meets an empty one, so facets meet edge to edge. Posts are always solid and cells always empty, so no two boxes touch
//! by an edge alone. The marks of the ends only bend a floor. A sleeve is then rolled round its first axis.

use std::{collections::BTreeSet, f64::consts::TAU};

use super::plan::{CUP, MARK, cell_of, check_corridors, heights_of, radius_of, wall_of};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    draw::Diagram,
    graph::{Cells, each},
    grid::{on_cells, tilings::cube::Cube},
    model::maze::Maze,
};

/// Its corners run anticlockwise as seen from outside.
pub(super) type Facet = [[f64; 3]; 3];

/// A sleeve is round to within this angle.
const LARGEST_TURN: f64 = TAU / 120.0;
/// The floor of a marked cell is cut into so many slices each way. Only so many goals are marked, since each cuts all round.
const SLICES_OF_A_MARK: usize = 12;
const MOST_CUPS: usize = 16;
/// The bore of a sleeve is at least so many millimetres in radius.
const LEAST_BORE: f64 = 1.0;
/// The steps to the four sides of a cell, in half cells.
const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The numbers of the strips that a box lies in.
type Strips = [usize; 3];

struct Block {
    /// On each axis, the widths of the strips.
    widths: [Vec<f64>; 3],
    empty: BTreeSet<Strips>,
    /// The radius at which its first axis closes into a ring.
    radius: Option<f64>,
}

/// A cup, or with a depth under 0 a dome, in the floor of a cell.
struct Dent {
    strips: Strips,
    depth: f64,
}

/// A wall, and then a corridor and a wall for each cell.
fn strips_of(cells: u32, cell: f64, wall: f64) -> impl Iterator<Item = f64> {
    (0..=2 * cells).map(move |strip| if strip % 2 == 0 { wall } else { cell - wall })
}

/// Each cell, and the middles of its open sides in half cells.
fn openings(maze: &Maze, has_doors: bool) -> impl Iterator<Item = (Pos, Vec<(u32, u32)>)> {
    maze.grid.cells().map(move |pos| {
        let cell = maze.grid.cell_at(pos);
        let open = on_cells!(maze.grid, |cells| {
            if has_doors { !maze.walled_sides(cells, cell) & 0b1111 } else { cells.passages(cell, &maze.open) }
        });
        let middle =
            |(x, y): (i32, i32)| ((2 * pos.x + 1).wrapping_add_signed(x), (2 * pos.y + 1).wrapping_add_signed(y));
        (pos, each(open).map(|side| middle(SIDES[usize::from(side)])).collect())
    })
}

pub(super) fn facets(diagram: &Diagram<'_>, maze: &Maze) -> Result<Vec<Facet>> {
    let (style, grid) = (&diagram.style, &maze.grid);
    check_corridors(grid, style)?;
    let (cell, wall, [base, top]) = (cell_of(style), wall_of(style), heights_of(style));
    let (depth, cube, mut empty) = (top - base, Cube { side: grid.width() / 3 }, BTreeSet::new());
    let in_cube = |pos: Pos| {
        let last = 2 * cube.side as usize;
        cube.middle_in_space(pos).map(|at| match at as usize {
            0 => 0,
            at if at == last => last + 2,
            at => at + 1,
        })
    };
    let strips_at = |pos: Pos| {
        if grid.kind().is_cube() { in_cube(pos) } else { [2 * pos.x as usize + 1, 2 * pos.y as usize + 1, 0] }
    };
    for (pos, gaps) in openings(maze, style.has_open_rim) {
        let own = strips_at(pos);
        empty.insert(own);
        for (x, y) in gaps {
            if !grid.kind().is_cube() {
                empty.insert([x as usize % (2 * grid.width() as usize), y as usize, 0]);
                continue;
            }
            let (middle, gap) = (cube.middle_in_space(pos), cube.in_space(x, y).expect("a side is on a face"));
            let onward =
                |steps: i64| [0, 1, 2].map(|axis| (own[axis] as i64 + steps * (gap[axis] - middle[axis])) as usize);
            // Beyond a wall's place lies the next cell, or the box on the edge of the cube.
            empty.extend([onward(1), onward(2)]);
        }
    }
    let block = if grid.kind().is_cube() {
        let widths = [depth].into_iter().chain(strips_of(cube.side, cell, wall)).chain([depth]).collect::<Vec<_>>();
        Block { widths: [widths.clone(), widths.clone(), widths], empty, radius: None }
    } else {
        let radius = radius_of(grid, style);
        if radius - base < LEAST_BORE {
            return Err(Error::usage("the sleeve would have no hole")
                .hint("base", "make it thinner")
                .hint("cell-size", "make the cells larger"));
        }
        let round = strips_of(grid.width(), cell, wall).take(2 * grid.width() as usize).collect();
        Block {
            widths: [round, strips_of(grid.height(), cell, wall).collect(), vec![depth, base]],
            empty,
            radius: Some(radius),
        }
    };
    let cups = maze
        .goals
        .iter()
        .take(MOST_CUPS)
        .map(|&goal| Dent { strips: strips_at(goal), depth: CUP * base.min(cell / 2.0) });
    let dome = Some(maze.start).filter(|start| !maze.goals.contains(start));
    let dome = dome.map(|start| Dent { strips: strips_at(start), depth: -CUP * base.min(depth / 2.0) });
    block.facets(&cups.chain(dome).filter(|_| !style.hides_marks).collect::<Vec<_>>(), diagram)
}

impl Block {
    /// Whether a strip is the layer that passages are sunk into.
    fn is_outer(&self, axis: usize, strip: usize) -> bool {
        match self.radius {
            Some(_) => (axis, strip) == (2, 0),
            None => strip == 0 || strip + 1 == self.widths[axis].len(),
        }
    }

    /// Where the slices of an axis begin and where the last ends, and the strip of each.
    fn slices(&self, axis: usize, dents: &[Dent]) -> (Vec<f64>, Vec<usize>) {
        let (mut cuts, mut strips) = (vec![0.0], Vec::new());
        for (strip, &width) in self.widths[axis].iter().enumerate() {
            let is_marked = !self.is_outer(axis, strip) && dents.iter().any(|dent| dent.strips[axis] == strip);
            let for_roundness =
                self.radius.filter(|_| axis == 0).map_or(1, |radius| (width / radius / LARGEST_TURN).ceil() as usize);
            let (count, from) = (for_roundness.max(if is_marked { SLICES_OF_A_MARK } else { 1 }), cuts[cuts.len() - 1]);
            cuts.extend((1..=count).map(|slice| from + width * slice as f64 / count as f64));
            strips.extend((0..count).map(|_| strip));
        }
        (cuts, strips)
    }

    /// Moves a corner of a box if it lies on the floor of a dent.
    fn dented(&self, mut point: [f64; 3], dent: &Dent, starts: &[Vec<f64>; 3]) -> [f64; 3] {
        /// Cuts are sums of widths, so two that are meant to be one differ by far less.
        const SAME: f64 = 1e-6;
        let (mut floor, mut off_centre) = (None, 0.0);
        for (axis, &strip) in dent.strips.iter().enumerate() {
            let (from, width) = (starts[axis][strip], self.widths[axis][strip]);
            if self.is_outer(axis, strip) {
                floor = Some(if strip == 0 { (axis, from + width, 1.0) } else { (axis, from, -1.0) });
            } else {
                off_centre += ((point[axis] - from - width / 2.0) / (MARK * width / 2.0)).powi(2);
            }
        }
        if let Some((axis, _, inwards)) = floor.filter(|&(axis, level, _)| (point[axis] - level).abs() < SAME) {
            point[axis] += inwards * dent.depth * (1.0 - off_centre).max(0.0);
        }
        point
    }

    fn facets(&self, dents: &[Dent], diagram: &Diagram<'_>) -> Result<Vec<Facet>> {
        let slices = [0, 1, 2].map(|axis| self.slices(axis, dents));
        let counts = slices.each_ref().map(|(_, strips)| strips.len());
        let starts = self
            .widths
            .each_ref()
            .map(|widths| widths.iter().scan(0.0, |sum, width| Some(std::mem::replace(sum, *sum + width))).collect());
        let corner = |mut at: [usize; 3]| {
            at[0] %= counts[0] + usize::from(self.radius.is_none());
            let flat = [0, 1, 2].map(|axis| slices[axis].0[at[axis]]);
            let [along, down, inwards] = dents.iter().fold(flat, |point, dent| self.dented(point, dent, &starts));
            let Some(radius) = self.radius else { return [along, down, inwards] };
            let ((sin, cos), reach) = ((along / radius).sin_cos(), radius + self.widths[2][0] - inwards);
            [reach * cos, reach * sin, slices[1].0[counts[1]] - down]
        };
        let is_solid = |mut at: [usize; 3]| {
            if self.radius.is_some() {
                at[0] = at[0].wrapping_add(counts[0]) % counts[0];
            }
            (0..3).all(|axis| at[axis] < counts[axis])
                && !self.empty.contains(&[0, 1, 2].map(|axis| slices[axis].1[at[axis]]))
        };
        // Only the two outermost layers can have a facet.
        let is_near = |axis: usize, slice: usize| slice < 2 || slice + 2 >= counts[axis];
        let mut facets = Vec::new();
        for i in 0..counts[0] {
            diagram.control.check()?;
            for j in 0..counts[1] {
                let layers = (0..counts[2]).filter(|&k| is_near(0, i) || is_near(1, j) || is_near(2, k));
                for at in layers.map(|k| [i, j, k]).filter(|&at| is_solid(at)) {
                    for (axis, is_far) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
                        let mut beyond = at;
                        beyond[axis] = at[axis].wrapping_add_signed(if is_far { 1 } else { -1 });
                        if is_solid(beyond) {
                            continue;
                        }
                        let order =
                            if is_far { [(0, 0), (1, 0), (1, 1), (0, 1)] } else { [(0, 0), (0, 1), (1, 1), (1, 0)] };
                        let [a, b, c, d] = order.map(|(first, second)| {
                            let mut own = at;
                            own[axis] += usize::from(is_far);
                            own[(axis + 1) % 3] += first;
                            own[(axis + 2) % 3] += second;
                            corner(own)
                        });
                        facets.extend([[a, b, c], [a, c, d]]);
                    }
                }
            }
        }
        Ok(facets)
    }
}
