//! Choosing the start and the goal of a new maze, and giving a door to each that lies on the
//! outer edge.

use std::cmp::Reverse;

use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        memory,
        names::named_enum,
        order::Order,
        pos::Pos,
        rng::{Rng, Stream},
    },
    graph::{
        Cells, Sides, Spot, Walk, breadth_first::breadth_first, each, sides_where, squared_distance,
        zones::box_of_centres,
    },
    grid::{Grid, mask::open_air},
    model::{maze::Door, passages::Passages},
};

named_enum! {
    /// Where a new maze starts and ends.
    #[derive(Default)]
    pub enum Ends as "choice of ends" {
        /// Top left to bottom right; on a circle, top to centre; on a surface, opposite one another; on a shape, far apart on the edge.
        #[default]
        Corners = "corners",
        /// The middle of the left side to the middle of the right.
        Sides = "sides",
        /// The two cells with the longest route between them, wherever they lie. With loops the
        /// route is long, but may not be the longest.
        Longest = "longest",
        /// Two different cells, anywhere.
        Random = "random",
        /// Two doors that are far apart on the page, in places that vary with the seed.
        Far = "far",
        /// A door at the top and one at the bottom, in places that vary with the seed.
        Vertical = "vertical",
    }
}

/// The sides of cells that face the open air: the frame's border, or masked-out cells that lead
/// to it. A hole does not count.
struct Outside<'a, G> {
    cells: &'a G,
    /// The cells, and the masked-out cells that lead to the border.
    reached: Option<Bits>,
}

impl<'a, G: Cells> Outside<'a, G> {
    fn new(cells: &'a G) -> Result<Self> {
        Ok(Self { cells, reached: open_air(cells)? })
    }

    fn sides(&self, cell: usize) -> Sides {
        sides_where(self.cells.degree(cell), |side| {
            let next = self.cells.next(cell, side);
            !self.cells.contains(next) && self.reached.as_ref().is_none_or(|reached| reached.get(next))
        })
    }

    fn edge_cells(&self) -> impl Iterator<Item = usize> {
        self.cells.nodes().filter(|&cell| self.sides(cell) != 0)
    }

    /// The door of `cell` that faces most nearly `way`, other than `used`.
    fn door(&self, cell: usize, way: Spot, used: Option<Door>) -> Option<Door> {
        let doors = each(self.sides(cell)).map(|side| Door { cell, side }).filter(|&door| Some(door) != used);
        doors.min_by_key(|door| {
            let facing = self.cells.facing(cell, door.side);
            Reverse(facing.0 * way.0 + facing.1 * way.1)
        })
    }
}

/// The start and the goal, and their doors. `given` holds the cells that are settled. The ends of the
/// longest route are settled by [`longest`] once there is a maze, and until then lie far apart.
pub(crate) fn choose(
    grid: &Grid,
    cells: &impl Cells,
    (rule, seed): (Ends, u64),
    given: [Option<usize>; 2],
    control: &Control,
) -> Result<([usize; 2], Vec<Door>)> {
    let outside = Outside::new(cells)?;
    let at = |x, y| cells.node(Pos::new(x, y)).expect("a grid without a mask has all its cells");
    let first = cells.nodes().next().expect("a grid has a cell");
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let is_plain = grid.is_rectangle();
    let middle = if is_plain { (0, 0) } else { middle(cells) };

    let has_no_rim = grid.kind().is_surface() && outside.edge_cells().next().is_none();
    // The sides of a surface are one seam.
    let rule = if rule == Ends::Sides && grid.kind().is_surface() { Ends::Corners } else { rule };

    let mut far_ways = None;
    let chosen = match rule {
        Ends::Longest if !given.contains(&None) => [first; 2],
        Ends::Longest | Ends::Far | Ends::Vertical if has_no_rim => {
            let start = given[0].or(given[1].is_none().then(|| at_random(cells, given, seed)[0]));
            far_apart(
                &Passages { cells, open: &cells.inner_edges()?, crossings: None },
                [start, given[1]],
                |_| true,
                control,
            )?
        }
        Ends::Longest | Ends::Far => {
            let [start, goal] = far_doors(&outside, given, seed)?;
            far_ways = Some([start.1, goal.1]);
            [start.0, goal.0]
        }
        Ends::Vertical => top_and_bottom(&outside, seed),
        Ends::Random => at_random(cells, given, seed),
        Ends::Corners => match grid.default_ends() {
            Some(ends) => ends.map(|end| at(end.x, end.y)),
            None => far_apart(
                &Passages { cells, open: &cells.inner_edges()?, crossings: None },
                given,
                |cell| outside.sides(cell) != 0,
                control,
            )?,
        },
        Ends::Sides if is_plain => [at(0, bottom / 2), at(right, bottom / 2)],
        Ends::Sides => [-1, 1].map(|sign| {
            let beyond = (middle.0 + sign * 2 * middle.0.max(middle.1), middle.1);
            outside.edge_cells().min_by_key(|&cell| squared_distance(cells.centre(cell), beyond)).unwrap_or(first)
        }),
    };
    let [start, goal] = [given[0].unwrap_or(chosen[0]), given[1].unwrap_or(chosen[1])];

    let outward = |cell| (cells.centre(cell).0 - middle.0, cells.centre(cell).1 - middle.1);
    let ways = match (rule, far_ways) {
        (Ends::Far, Some(ways)) => ways,
        (Ends::Vertical, _) => [(0, -1), (0, 1)],
        (Ends::Sides, _) => [(-4, -1), (4, 1)],
        _ if is_plain => [(-1, -4), (1, 4)],
        _ => [outward(start), outward(goal)],
    };
    let entrance = outside.door(start, ways[0], None);
    let doors = entrance.into_iter().chain(outside.door(goal, ways[1], entrance)).collect();
    Ok(([start, goal], doors))
}

/// The ends of the longest route, off any stairs. An end that is given stays.
pub(crate) fn longest(
    walk: &Passages<'_, impl Cells>,
    given: [Option<usize>; 2],
    control: &Control,
) -> Result<[usize; 2]> {
    far_apart(walk, given, |cell| walk.cells.stairs(cell).is_none(), control)
}

/// Two cells of the outer edge, each with the way that its door should face.
///
/// Each candidate is the cell nearest to a random point of the box round the maze, so that no door
/// lies deep in a notch of a shape.
fn far_doors(outside: &Outside<'_, impl Cells>, given: [Option<usize>; 2], seed: u64) -> Result<[(usize, Spot); 2]> {
    const CANDIDATES: usize = 24;
    /// The ends are at least this share of the greatest distance apart.
    const LEAST_PERCENT: i128 = 80;
    let (cells, mut rng) = (outside.cells, Rng::new(seed, Stream::Ends));
    let edge = memory::collect(outside.edge_cells().map(|cell| (cell, cells.centre(cell))))?;
    let (low, high) = box_of_centres(cells);
    let mut candidate = |i: usize| {
        let [x, y] = [(low.0, high.0), (low.1, high.1)]
            .map(|(low, high)| low + (high - low) * i64::from(rng.below(1025)) / 1024);
        let (point, way) =
            [((x, low.1), (0, -1)), ((high.0, y), (1, 0)), ((x, high.1), (0, 1)), ((low.0, y), (-1, 0))][i % 4];
        let nearest = edge.iter().min_by_key(|(_, centre)| squared_distance(*centre, point));
        (nearest.expect("a grid has an edge").0, way)
    };
    let candidates: Vec<_> = (0..CANDIDATES).map(&mut candidate).collect();
    let middle = ((low.0 + high.0) / 2, (low.1 + high.1) / 2);
    let [starts, goals] = given.map(|end| match end {
        Some(cell) => vec![(cell, (cells.centre(cell).0 - middle.0, cells.centre(cell).1 - middle.1))],
        None => candidates.clone(),
    });
    let mut pairs: Vec<_> = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| [start, goal])).collect();
    let apart = |[start, goal]: &[(usize, Spot); 2]| squared_distance(cells.centre(start.0), cells.centre(goal.0));
    let greatest = pairs.iter().map(apart).max().unwrap_or(0);
    pairs.retain(|pair| apart(pair) * 100 * 100 >= greatest * LEAST_PERCENT * LEAST_PERCENT);
    let mut pair = pairs[rng.index(pairs.len())];
    if given == [None, None] {
        // People begin at the top or on the left.
        pair.order_by_key(|&(cell, _)| cells.centre(cell).0 + cells.centre(cell).1);
    }
    Ok(pair)
}

/// A cell near the top whose door faces up, and one near the bottom, over on the other side, whose door faces down.
fn top_and_bottom(outside: &Outside<'_, impl Cells>, seed: u64) -> [usize; 2] {
    let (cells, mut rng) = (outside.cells, Rng::new(seed, Stream::Ends));
    let ((low, high), is_leftward) = (box_of_centres(cells), rng.chance(35));
    let mut taken = None;
    [(-1, low.1), (1, high.1)].map(|(sign, edge)| {
        // From a tenth to four tenths of the way across, or as far from the other side.
        let inset = (high.0 - low.0) * i64::from(100 + rng.below(300)) / 1000;
        let x = if (sign < 0) == is_leftward { high.0 - inset } else { low.0 + inset };
        let faces_out = |cell: usize| {
            each(outside.sides(cell)).map(|side| cells.facing(cell, side)).any(|way| sign * way.1 > way.0.abs())
        };
        let nearest = outside.edge_cells().min_by_key(|&cell| {
            let centre = cells.centre(cell);
            (Some(cell) == taken, !faces_out(cell), squared_distance((centre.0, 2 * centre.1), (x, 2 * edge)))
        });
        *taken.insert(nearest.expect("a grid has an edge"))
    })
}

/// Two cells that differ unless there is only one. An end that is given stays.
fn at_random(cells: &impl Cells, given: [Option<usize>; 2], seed: u64) -> [usize; 2] {
    let (mut rng, is_alone) = (Rng::new(seed, Stream::Ends), cells.count() == 1);
    let mut other_than = |taken: Option<usize>| loop {
        let node = rng.index(cells.span());
        if cells.contains(node) && (Some(node) != taken || is_alone) {
            return node;
        }
    };
    let start = given[0].unwrap_or_else(|| other_than(given[1]));
    [start, given[1].unwrap_or_else(|| other_than(Some(start)))]
}

/// The centre of the box round the centres of the cells.
fn middle(cells: &impl Cells) -> Spot {
    let (low, high) = box_of_centres(cells);
    ((low.0 + high.0) / 2, (low.1 + high.1) / 2)
}

/// Two `allowed` cells far apart on a walk: the farthest from anywhere, and the farthest
/// from that. On a tree no two are farther. An end that is given stays.
fn far_apart(
    walk: &impl Walk,
    given: [Option<usize>; 2],
    allowed: impl Fn(usize) -> bool,
    control: &Control,
) -> Result<[usize; 2]> {
    let farthest = |from: usize| -> Result<usize> {
        let mut last = from;
        let visit = |cell, _| last = if allowed(cell) { cell } else { last };
        breadth_first(walk, from, "Choosing ends", control, visit)?;
        Ok(last)
    };
    Ok(match given {
        [Some(start), Some(goal)] => [start, goal],
        [Some(start), None] => [start, farthest(start)?],
        [None, Some(goal)] => [farthest(goal)?, goal],
        [None, None] => {
            let one = farthest(walk.nodes().next().expect("a grid has a cell"))?;
            let other = farthest(one)?;
            [one.min(other), one.max(other)]
        }
    })
}
