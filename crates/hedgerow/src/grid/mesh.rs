//! The one builder behind every grid but the square one: it turns a list of polygons into
//! neighbours and posts.
//!
//! A *half-edge* is one side of one cell, numbered `cell * 8 + side`. Two that join the same
//! posts in opposite directions are twins, and the lower of the two numbers is their edge. The
//! tables cover the whole frame; a mask only hides cells.
//!
//! A smooth grid comes with its sides worked out. Its walls that never open count as rim. Floors come as
//! copies of a plan, and a cell with stairs has one more side.
//!
//! These numbers are part of what recipes and splits promise. They leave room for eight sides, so a
//! wider cell needs only a longer row in the table.

use std::sync::Arc;

use super::{
    smooth::patchwork::{Exit, Patchwork},
    stack::FloorTables,
    tiling::{MOST_CORNERS, Tiling},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
    },
    graph::{Cells, Graph, Link, Places, Posts, STEP_COST, Sides, Spot, each, sides_where},
};

#[derive(Clone)]
pub(crate) enum MeshSource {
    Tiling(Arc<dyn Tiling>),
    Patchwork(Arc<Patchwork>),
    Floors(Arc<FloorTables>),
}

/// In place of a half-edge, for a wall of a smooth grid that never opens.
const SHUT: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Mesh {
    pub source: MeshSource,
    /// A row for each cell: the number of its sides, then the twin of each. Beyond the frame lies one
    /// spare node, numbered after the cells.
    links: Arc<Vec<u32>>,
    row_length: usize,
    cell_count: usize,
    pub mask: Option<Arc<Bits>>,
    has_seams: bool,
}

/// A half-edge that leaves a post, and the post where it ends.
#[derive(Clone, Copy)]
struct HalfEdge {
    half: u32,
    end: u32,
}

/// The posts of a mesh. The table is built when it is needed, since most work does without.
pub(crate) struct MeshPosts<'a> {
    mesh: &'a Mesh,
    half_edges: Vec<HalfEdge>,
    degrees: Vec<u8>,
    stride: usize,
}

impl Mesh {
    pub fn new(tiling: Arc<dyn Tiling>, most_sides: u8, has_seams: bool) -> Result<Self> {
        let (cell_count, row_length) = (tiling.cell_count(), 1 + usize::from(most_sides));
        let mut mesh = Self {
            source: MeshSource::Tiling(tiling),
            links: Arc::default(),
            row_length,
            cell_count,
            mask: None,
            has_seams,
        };
        let mut links = memory::filled(cell_count * row_length, cell_count as u32 * 8)?;
        links.iter_mut().step_by(row_length).for_each(|degree| *degree = 0);
        let posts = mesh.post_table()?;
        for post in 0..posts.degrees.len() {
            for half_edge in posts.half_edges(post) {
                let row = &mut links[half_edge.half as usize / 8 * row_length..][..row_length];
                row[0] += 1;
                if let Some(twin) =
                    posts.half_edges(half_edge.end as usize).iter().find(|back| back.end as usize == post)
                {
                    row[1 + half_edge.half as usize % 8] = twin.half;
                }
            }
        }
        mesh.links = Arc::new(links);
        Ok(mesh)
    }

    pub fn of_patchwork(patchwork: Patchwork) -> Result<Self> {
        let (cell_count, row_length) = (patchwork.patches.len(), 1 + MOST_CORNERS);
        let (mut links, mut mask) =
            (memory::filled(cell_count * row_length, cell_count as u32 * 8)?, Bits::new(cell_count + 1)?);
        for (cell, (row, patch)) in links.chunks_mut(row_length).zip(&patchwork.patches).enumerate() {
            let openings = patch.as_ref().map_or(&[][..], |patch| &patch.openings);
            mask.put(cell, patch.is_some());
            row[0] = openings.len() as u32;
            for (link, opening) in row[1..].iter_mut().zip(openings) {
                if let Exit::Passage { beyond, .. } = *opening {
                    *link = (beyond * 8 + patchwork.side_towards(beyond, cell)) as u32;
                }
            }
        }
        let source = MeshSource::Patchwork(Arc::new(patchwork));
        Ok(Self {
            source,
            links: Arc::new(links),
            row_length,
            cell_count,
            mask: Some(Arc::new(mask)),
            has_seams: false,
        })
    }

    /// `stairs` are the cells from which stairs go up. Each of them, and the cell above it, has a side to spare.
    pub fn of_floors(plan: &impl Cells, tables: FloorTables, most_sides: u8, stairs: &[usize]) -> Result<Self> {
        let (on_a_floor, row_length) = (tables.cells_on_a_floor(), 1 + MOST_CORNERS.min(usize::from(most_sides) + 1));
        let cell_count = on_a_floor * tables.floors;
        let (mut links, mut numbers) =
            (memory::filled(cell_count * row_length, cell_count as u32 * 8)?, memory::filled(plan.span(), 0)?);
        plan.nodes().zip(0..).for_each(|(cell, number)| numbers[cell] = number);
        let cells = (0..tables.floors).flat_map(|floor| plan.nodes().map(move |cell| (floor * on_a_floor, cell)));
        for ((first, cell), row) in cells.zip(links.chunks_mut(row_length)) {
            row[0] = plan.degree(cell).into();
            for side in each(plan.inner(cell)) {
                let next = first as u32 + numbers[plan.next(cell, side)];
                row[1 + usize::from(side)] = next * 8 + u32::from(plan.back(cell, side));
            }
        }
        for &lower in stairs {
            let side = links[lower * row_length];
            for (cell, other) in [(lower, lower + on_a_floor), (lower + on_a_floor, lower)] {
                links[cell * row_length] = side + 1;
                links[cell * row_length + 1 + side as usize] = other as u32 * 8 + side;
            }
        }
        let source = MeshSource::Floors(Arc::new(tables));
        Ok(Self { source, links: Arc::new(links), row_length, cell_count, mask: None, has_seams: plan.has_links() })
    }

    pub fn frame(&self) -> Size {
        match &self.source {
            MeshSource::Tiling(tiling) => tiling.size(),
            MeshSource::Patchwork(patchwork) => patchwork.frame,
            MeshSource::Floors(tables) => tables.frame(),
        }
    }

    pub fn post_table(&self) -> Result<MeshPosts<'_>> {
        let (span, stride) = match &self.source {
            MeshSource::Tiling(tiling) => (tiling.post_span(), tiling.cells_at_a_post()),
            // Its posts are corners of pixels.
            MeshSource::Patchwork(patchwork) => (patchwork.post_count, 4),
            MeshSource::Floors(_) => return Err(Error::misuse("only one floor at a time has posts")),
        };
        let mut half_edges = memory::filled(span * stride, HalfEdge { half: 0, end: 0 })?;
        let mut degrees = memory::filled(span, 0u8)?;
        let mut add = |(post, end): (usize, usize), half: u32| {
            half_edges[post * stride + usize::from(degrees[post])] = HalfEdge { half, end: end as u32 };
            degrees[post] += 1;
        };
        match &self.source {
            MeshSource::Tiling(tiling) => {
                for cell in 0..self.cell_count {
                    let corners = tiling.corners(cell);
                    for (side, (from, to)) in (0..corners.len()).map(|side| (side, corners.side(side))) {
                        let posts = if self.has_seams { (tiling.folded(from), tiling.folded(to)) } else { (from, to) };
                        add(posts, (cell * 8 + side) as u32);
                    }
                }
            }
            MeshSource::Patchwork(patchwork) => {
                for seam in &patchwork.seams {
                    let ([one, other], half) = (seam.posts, seam.half.map_or(SHUT, |half| half as u32));
                    [(one, other), (other, one)].into_iter().for_each(|ends| add(ends, half));
                }
            }
            MeshSource::Floors(_) => {}
        }
        Ok(MeshPosts { mesh: self, half_edges, degrees, stride })
    }

    #[inline]
    fn twin(&self, cell: usize, side: u8) -> usize {
        self.links[cell * self.row_length + 1 + usize::from(side)] as usize
    }
}

impl Graph for Mesh {
    fn span(&self) -> usize {
        self.cell_count + 1
    }

    #[inline]
    fn degree(&self, cell: usize) -> u8 {
        self.links[cell * self.row_length] as u8
    }

    #[inline]
    fn next(&self, cell: usize, side: u8) -> usize {
        self.twin(cell, side) / 8
    }
}

impl Places for Mesh {
    fn nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.cell_count).filter(|&cell| self.contains(cell))
    }

    fn count(&self) -> usize {
        self.mask.as_ref().map_or(self.cell_count, |mask| mask.count())
    }

    #[inline]
    fn back(&self, cell: usize, side: u8) -> u8 {
        (self.twin(cell, side) % 8) as u8
    }

    fn pos(&self, cell: usize) -> Pos {
        match &self.source {
            MeshSource::Tiling(tiling) => tiling.pos(cell),
            MeshSource::Patchwork(patchwork) => {
                Pos::at(cell % patchwork.frame.width as usize, cell / patchwork.frame.width as usize)
            }
            MeshSource::Floors(tables) => tables.pos(cell),
        }
    }

    fn node(&self, pos: Pos) -> Option<usize> {
        let cell = match &self.source {
            MeshSource::Tiling(tiling) => tiling.cell(pos),
            MeshSource::Patchwork(patchwork) => patchwork.number(pos),
            MeshSource::Floors(tables) => tables.cell(pos),
        };
        cell.filter(|&cell| self.contains(cell))
    }

    fn centre(&self, cell: usize) -> Spot {
        match &self.source {
            MeshSource::Tiling(tiling) => tiling.centre(cell),
            MeshSource::Patchwork(patchwork) => patchwork.patch(cell).hub.spot(),
            MeshSource::Floors(tables) => tables.centre(cell),
        }
    }

    fn towards(&self, cell: usize, neighbour: usize) -> Spot {
        let is_link = |&side: &u8| self.next(cell, side) == neighbour && self.link(cell, side).is_some();
        if let Some(side) = self.has_links().then(|| (0..self.degree(cell)).find(is_link)).flatten() {
            return self.facing(cell, side);
        }
        let (from, to) = (self.centre(cell), self.centre(neighbour));
        (to.0 - from.0, to.1 - from.1)
    }

    fn least_cost(&self, from: usize, to: usize) -> u64 {
        let steps = match &self.source {
            MeshSource::Tiling(tiling) => tiling.least_steps(self.pos(from), self.pos(to)).into(),
            MeshSource::Patchwork(patchwork) => {
                ((patchwork.patch(from).hub - patchwork.patch(to).hub).length() / patchwork.longest_step) as u64
            }
            MeshSource::Floors(tables) => tables.least_steps(from, to),
        };
        steps * STEP_COST
    }
}

impl Cells for Mesh {
    const SIDE_BITS: u32 = 3;

    #[inline]
    fn contains(&self, node: usize) -> bool {
        self.mask.as_ref().map_or(self.in_frame(node), |mask| mask.get(node))
    }

    #[inline]
    fn in_frame(&self, node: usize) -> bool {
        node < self.cell_count
    }

    fn mask(&self) -> Option<&Bits> {
        self.mask.as_deref()
    }

    fn absent(&self) -> Result<Bits> {
        let mut absent = Bits::full(self.span())?;
        self.nodes().for_each(|cell| absent.clear(cell));
        Ok(absent)
    }

    fn edge_span(&self) -> usize {
        self.cell_count * 8
    }

    #[inline]
    fn edge(&self, cell: usize, side: u8) -> usize {
        self.twin(cell, side).min(cell * 8 + usize::from(side))
    }

    #[inline]
    fn owner(&self, edge: usize) -> (usize, u8) {
        (edge / 8, (edge % 8) as u8)
    }

    fn facing(&self, cell: usize, side: u8) -> Spot {
        let tiling = match &self.source {
            MeshSource::Tiling(tiling) => tiling,
            MeshSource::Patchwork(patchwork) => return patchwork.facing(cell, side).spot(),
            MeshSource::Floors(tables) => return tables.facing(cell, side),
        };
        let (from, to) = tiling.corners(cell).side(side.into());
        let (from, to) = (tiling.spot(from), tiling.spot(to));
        (to.1 - from.1, from.0 - to.0)
    }

    fn has_links(&self) -> bool {
        self.has_seams || matches!(self.source, MeshSource::Floors(_))
    }

    fn link(&self, cell: usize, side: u8) -> Option<Link> {
        let next = Some(self.next(cell, side)).filter(|&next| self.has_links() && self.in_frame(next))?;
        if let MeshSource::Floors(tables) = &self.source
            && tables.split(cell).0 != tables.split(next).0
        {
            return Some(if next > cell { Link::Upstairs } else { Link::Downstairs });
        }
        let is_apart = |(across, down): (i64, i64)| across.abs() + down.abs() > 1;
        (self.has_seams && is_apart(self.pos(cell).offset_to(self.pos(next)))).then_some(Link::Seam)
    }

    fn posts(&self) -> Result<impl Posts> {
        self.post_table()
    }
}

impl MeshPosts<'_> {
    #[inline]
    fn half_edges(&self, post: usize) -> &[HalfEdge] {
        &self.half_edges[post * self.stride..][..self.degrees[post].into()]
    }

    /// The cell on the right of a half-edge, and which of its sides that is.
    #[inline]
    fn half(&self, post: usize, side: u8) -> (usize, u8) {
        self.mesh.owner(self.half_edges(post)[usize::from(side)].half as usize)
    }
}

impl Graph for MeshPosts<'_> {
    fn span(&self) -> usize {
        self.degrees.len()
    }

    #[inline]
    fn degree(&self, post: usize) -> u8 {
        self.degrees[post]
    }

    #[inline]
    fn next(&self, post: usize, side: u8) -> usize {
        self.half_edges(post)[usize::from(side)].end as usize
    }
}

impl Posts for MeshPosts<'_> {
    fn absent(&self) -> Result<Bits> {
        let mut absent = Bits::new(self.span())?;
        for post in 0..self.span() {
            let is_present =
                |half_edge: &HalfEdge| half_edge.half == SHUT || self.mesh.contains(half_edge.half as usize / 8);
            absent.put(post, !self.half_edges(post).iter().any(is_present));
        }
        Ok(absent)
    }

    #[inline]
    fn edge(&self, post: usize, side: u8) -> usize {
        let (cell, side) = self.half(post, side);
        self.mesh.edge(cell, side)
    }

    fn rim(&self, post: usize) -> Sides {
        sides_where(self.degree(post), |half_edge| {
            let (cell, side) = self.half(post, half_edge);
            self.half_edges(post)[usize::from(half_edge)].half == SHUT
                || self.mesh.contains(cell) && !self.mesh.contains(self.mesh.next(cell, side))
        })
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        let (outer, others) = match &self.mesh.source {
            MeshSource::Tiling(tiling) => {
                (tiling.folded(tiling.outer_post(self.mesh.nodes().next().expect("a grid has a cell"))), 0..0)
            }
            // The outer wall may be that of a speck or a thin frame, apart from the cells.
            MeshSource::Patchwork(patchwork) => {
                (patchwork.seams.iter().find(|seam| seam.is_outer).map_or(0, |seam| seam.posts[0]), 0..self.span())
            }
            MeshSource::Floors(_) => (0, 0..0),
        };
        std::iter::once(outer).chain(others)
    }
}
