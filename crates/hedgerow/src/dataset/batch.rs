//! Square mazes or maps, and their routes as flat arrays.

use super::{
    Dataset,
    item::Item,
    labels::{DistanceTable, ExtraLabel, SIDES},
    palette::Palette,
};
use crate::{
    base::{
        bits::{Bits, lowest},
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
    },
    model::{
        expand::{add_floor, square_of, tile_of},
        side::Side,
        subject::Subject,
    },
    recipe::Recipe,
};

/// Each byte of floor bits as eight tiles.
static TILES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        table[i / 8][i % 8] = (!(i / 8) >> (i % 8) & 1) as u8;
        i += 1;
    }
    table
};

/// The arrays of a [`Dataset`], maze after maze and row after row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    size: Size,
    pub(super) tiles: Vec<u8>,
    pub(super) routes: Vec<u8>,
    start: Vec<Pos>,
    goal: Vec<Pos>,
    steps: Vec<u64>,
    index: Vec<u64>,
    sizes: Vec<Size>,
    palette: Option<Palette>,
    pub(super) inputs: Vec<u8>,
    pub(super) targets: Vec<u8>,
    /// Whether ends and steps count cells, and not tiles.
    has_cells: bool,
    moves: Option<Vec<i8>>,
    distances: Option<Vec<i32>>,
}

impl Batch {
    /// The size in tiles of what `recipe` makes, if arrays can hold that.
    pub(super) fn size_of(recipe: &Recipe) -> Result<Size> {
        let error = match recipe.grid().as_square() {
            None => Error::usage("arrays hold square mazes").hint("grid=square", "use a square grid"),
            Some(_) if recipe.has_links() => {
                Error::usage("arrays have no place for stairs").hint("floors", "drop the floors")
            }
            Some(_) if recipe.has_pieces() => {
                Error::usage("arrays have no place for watchers or targets").advice("drop them")
            }
            Some(_) if recipe.puzzle_kind().is_some() => Error::usage("arrays have no place for the rule of a puzzle"),
            Some(grid) if recipe.map_kind().is_some() => return Ok(grid.size()),
            Some(grid) => return Ok(Size::new(2 * grid.width as u32 + 1, 2 * grid.height as u32 + 1)),
        };
        Err(error.advice("write .jsonl"))
    }

    /// Returns the places of its start and its goal among its own tiles.
    pub(super) fn add(&mut self, item: &Item) -> Result<[usize; 2]> {
        let (subject, width, area) = (item.subject(), self.size.width as usize, self.size.area() as usize);
        let route = item.route.as_ref().expect("without watchers, the ends are joined");
        let (mut floor, first) = (Bits::new(area)?, self.tiles.len());
        match subject {
            Subject::Maze(maze) => {
                let grid = square_of(maze)?;
                (0..2 * grid.height + 1).for_each(|y| add_floor(&maze.open, grid, y, &mut floor, y * width));
            }
            Subject::Map(map) => {
                for (x, y) in (0..map.frame.height).flat_map(|y| (0..map.frame.width).step_by(64).map(move |x| (x, y)))
                {
                    floor.set_word_at(
                        y * width + x,
                        map.floor.word_at(map.frame.at(x, y)) & lowest(map.frame.width - x),
                    );
                }
            }
        }
        for tiles in [&mut self.tiles, &mut self.routes] {
            tiles.try_reserve(area).map_err(std::io::Error::from)?;
            tiles.resize(first + area, 0);
        }
        let mut bytes = floor.words().iter().flat_map(|word| word.to_le_bytes()).map(|byte| TILES[usize::from(byte)]);
        let (eights, rest) = self.tiles[first..].as_chunks_mut();
        eights.iter_mut().zip(&mut bytes).for_each(|(eight, tiles)| *eight = tiles);
        rest.iter_mut().zip(bytes.flatten()).for_each(|(tile, value)| *tile = value);

        let index_of = |pos: Pos| {
            let tile = if item.maze.is_some() { tile_of(pos) } else { pos };
            tile.y as usize * width + tile.x as usize
        };
        let ends = [route.start(), route.goal()].map(index_of);
        let mut last = ends[0];
        for tile in route.positions().iter().copied().map(index_of) {
            let passage = if item.maze.is_some() { last.midpoint(tile) } else { tile };
            (self.routes[first + passage], self.routes[first + tile], last) = (1, 1, tile);
        }
        if let Some(palette) = self.palette {
            for (pixels, route) in [(&mut self.inputs, None), (&mut self.targets, Some(&self.routes[first..]))] {
                pixels.try_reserve(3 * area).map_err(std::io::Error::from)?;
                palette.paint(&self.tiles[first..], route, ends, pixels);
            }
        }
        self.add_labels(item)?;
        self.start.push(route.start());
        self.goal.push(route.goal());
        self.steps.push(route.steps());
        self.index.push(item.index);
        self.sizes.push(subject.size());
        Ok(ends)
    }

    fn add_labels(&mut self, item: &Item) -> Result<()> {
        let (size, most_moves) = (self.size, self.most_moves() as usize);
        if let Some(moves) = &mut self.moves {
            let number =
                |step: &[Pos]| SIDES.iter().position(|&side| Side::of_offset(step[0].offset_to(step[1])) == Some(side));
            let steps = item.route.iter().flat_map(|route| route.positions().windows(2)).filter_map(number);
            moves.try_reserve(most_moves).map_err(std::io::Error::from)?;
            moves.extend(steps.map(|side| side as i8).chain(std::iter::repeat(-1)).take(most_moves));
        }
        if let Some(distances) = &mut self.distances {
            let expanded = item.maze.as_ref().map(|maze| maze.to_map()).transpose()?;
            let (table, first) =
                (DistanceTable::to_goal(expanded.as_ref().map_or(item.subject(), Subject::Map))?, distances.len());
            distances.try_reserve(size.area() as usize).map_err(std::io::Error::from)?;
            distances.resize(first + size.area() as usize, -1);
            for (row, own) in distances[first..].chunks_mut(size.width as usize).zip(table.rows()) {
                row.iter_mut().zip(own).for_each(|(tile, steps)| *tile = steps.map_or(-1, |steps| steps as i32));
            }
        }
        Ok(())
    }

    /// The length of each maze's [`moves`](Self::moves): its number of cells, or of tiles on a map.
    pub fn most_moves(&self) -> u64 {
        if self.has_cells { u64::from(self.size.width / 2) * u64::from(self.size.height / 2) } else { self.size.area() }
    }

    /// The moves of each route: 0 north, 1 east, 2 south and 3 west, and then -1. Empty unless they were [included](Dataset::include).
    pub fn moves(&self) -> &[i8] {
        self.moves.as_deref().unwrap_or_default()
    }

    /// The steps in tiles from each tile to the goal, or -1. Empty unless they were [included](Dataset::include).
    pub fn distances(&self) -> &[i32] {
        self.distances.as_deref().unwrap_or_default()
    }

    /// The tile of one of its ends.
    pub fn tile_of(&self, end: Pos) -> Pos {
        if self.has_cells { tile_of(end) } else { end }
    }

    /// The tiles across and down each maze: (2w+1)×(2h+1), or the size of a map. Where the mazes differ in size,
    /// this holds the largest, and the others lie at its top left.
    pub fn size(&self) -> Size {
        self.size
    }

    /// 1 for wall and 0 for floor. The outer wall is closed.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// 1 for each tile on a shortest route.
    pub fn routes(&self) -> &[u8] {
        &self.routes
    }

    /// The red, green and blue of each tile, with the ends marked. Empty without [`Dataset::pictures`].
    pub fn inputs(&self) -> &[u8] {
        &self.inputs
    }

    /// The [`inputs`](Self::inputs) with the routes drawn in.
    pub fn targets(&self) -> &[u8] {
        &self.targets
    }

    /// The size of each maze in cells, or of each map in tiles.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// The cell where each route begins, or on a map the tile.
    pub fn start(&self) -> &[Pos] {
        &self.start
    }

    /// Where each route ends.
    pub fn goal(&self) -> &[Pos] {
        &self.goal
    }

    /// The steps of each route, in cells or on a map in tiles.
    pub fn steps(&self) -> &[u64] {
        &self.steps
    }

    /// The number of each maze in the run.
    pub fn index(&self) -> &[u64] {
        &self.index
    }
}

impl Dataset {
    /// With room for `count` mazes.
    pub(super) fn empty_batch(&self, size: Size, count: u64) -> Result<Batch> {
        let room = |each: u64| memory::reserved(usize::try_from(each.saturating_mul(count)).unwrap_or(usize::MAX));
        let (palette, pixels) = (self.pictures, if self.pictures.is_some() { 3 * size.area() } else { 0 });
        let (tiles, routes, inputs, targets) = (room(size.area())?, room(size.area())?, room(pixels)?, room(pixels)?);
        let (start, goal, steps, index, sizes) = Default::default();
        let moves = self.labels.contains(&ExtraLabel::Moves).then(Vec::new);
        let distances = self.labels.contains(&ExtraLabel::Distances).then(Vec::new);
        let has_cells = self.series.request.options.map.is_none();
        Ok(Batch {
            size,
            tiles,
            routes,
            start,
            goal,
            steps,
            index,
            sizes,
            palette,
            inputs,
            targets,
            has_cells,
            moves,
            distances,
        })
    }

    /// The size in tiles that holds every maze, if arrays can hold them.
    pub(super) fn size_in_tiles(&self) -> Result<Size> {
        let sizes = self.models()?.iter().map(Batch::size_of).collect::<Result<Vec<_>>>()?;
        if self.series.request.difficulty.is_some()
            && self.series.request.fixed_size().is_none()
            && self.series.sizes.is_empty()
        {
            return Err(Error::usage("arrays hold mazes of one size")
                .hint("size", "give a size with the difficulty")
                .advice("write .jsonl"));
        }
        Ok(sizes.iter().fold(sizes[0], |all, one| Size::new(all.width.max(one.width), all.height.max(one.height))))
    }

    /// All the mazes as arrays in memory. They must be square mazes, or maps with no pieces.
    pub fn batch(&self) -> Result<Batch> {
        let size = self.size_in_tiles()?;
        if let Some(label) = self.labels.iter().find(|label| matches!(label, ExtraLabel::Trace | ExtraLabel::Pngs)) {
            return Err(Error::usage(format!("arrays have no place for the label '{label}'")).advice("write .jsonl"));
        }
        let mut whole = self.empty_batch(size, self.len())?;
        let job = |items: &mut dyn Iterator<Item = Result<Item>>| {
            let mut part = self.empty_batch(size, items.size_hint().0 as u64)?;
            for item in items {
                part.add(&item?)?;
            }
            Ok(part)
        };
        self.run(job, |part| {
            whole.tiles.extend(part.tiles);
            whole.routes.extend(part.routes);
            whole.start.extend(part.start);
            whole.goal.extend(part.goal);
            whole.steps.extend(part.steps);
            whole.index.extend(part.index);
            whole.sizes.extend(part.sizes);
            whole.inputs.extend(part.inputs);
            whole.targets.extend(part.targets);
            whole.moves.iter_mut().zip(part.moves).for_each(|(whole, part)| whole.extend(part));
            whole.distances.iter_mut().zip(part.distances).for_each(|(whole, part)| whole.extend(part));
            Ok(())
        })?;
        Ok(whole)
    }
}
