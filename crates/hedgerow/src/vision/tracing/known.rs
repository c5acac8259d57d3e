//! Where the walls and the cells of a known maze lie, in the units of its drawing.

use std::collections::{BTreeMap, VecDeque};

use kurbo::{Line, ParamCurve, Point, Rect, TranslateScale, Vec2};

use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    draw::{Diagram, scene::Scene, style::Style, wall_lines::WallLines},
    model::{
        map::{Map, Terrain},
        maze::Maze,
        subject::Subject,
    },
    raster::field::{Field, Pixel},
    vision::pixels::{quantile, widened},
};

/// A maze may be so many corridors across.
const WIDEST: f64 = 150.0;
/// Probes lie so many to the width of a corridor.
const PROBES: f64 = 8.0;
/// A line may go round the outside, so that is looked at too, for so many corridors.
const MARGIN: f64 = 1.0;
pub(super) const OUTSIDE: u32 = u32::MAX;

/// A point of a wall, and the direction across it. On a tile that leads into the wall.
#[derive(Clone, Copy)]
pub(super) struct WallProbe {
    pub at: Point,
    pub across: Vec2,
}

pub(super) struct KnownMaze<'a> {
    pub subject: Subject<'a>,
    pub bounds: Rect,
    /// The width of a corridor.
    pub corridor: f64,
    pub walls: Vec<WallProbe>,
    /// The cells or tiles, and their middles.
    pub cells: Vec<(Pos, Point)>,
}

/// What may be a wall: the border of two cells, or a tile.
pub(super) struct PossibleWall {
    pub probes: Vec<WallProbe>,
    pub is_wall: bool,
    pub cell: Pos,
}

/// A known maze in pixels.
pub(super) struct FloorPlan {
    pub corner: Point,
    /// Pixels to a unit, and to a corridor.
    pub scale: f64,
    pub corridor: f64,
    /// The middle lines of the walls, with the doors shut, or the tiles that are wall.
    pub solid: Field<bool>,
    /// The number of the cell that each pixel is in.
    pub owners: Field<u32>,
    pub borders: Vec<PossibleWall>,
}

fn probes_along(line: Line, spacing: f64) -> impl Iterator<Item = WallProbe> {
    let (count, along) = ((line.length() / spacing).ceil(), (line.p1 - line.p0).normalize());
    (0..count as u32).map(move |i| WallProbe { at: line.eval((f64::from(i) + 0.5) / count), across: along.turn_90() })
}

fn probes_of(maze: &Maze, spacing: f64) -> Result<Vec<WallProbe>> {
    let (plain, mut lines) =
        (Diagram { style: Style::new().face(false), ..Diagram::of(maze) }, WallLines::new(1.0 / PROBES));
    Scene::unheated(&plain).paint(&mut lines, TranslateScale::default())?;
    let lines = lines.paths.iter().flat_map(|path| path.windows(2)).map(|ends| Line::new(ends[0], ends[1]));
    memory::collect(lines.flat_map(|line| probes_along(line, spacing)))
}

fn is_wall(map: &Map, pos: Pos) -> bool {
    map.terrain(pos) == Terrain::Wall
}

fn is_on(map: &Map, pos: Pos) -> bool {
    pos.x < map.width() && pos.y < map.height()
}

const WAYS: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl<'a> KnownMaze<'a> {
    pub fn of(subject: Subject<'a>) -> Result<Self> {
        let size = subject.size();
        let is_flat = !matches!(subject, Subject::Maze(maze) if maze.crossings.is_some() || maze.grid.has_links());
        if subject.puzzle().is_some() || !is_flat {
            return Err(Error::usage(
                "a drawn line does not show how it keeps to a rule, or takes bridges, stairs or seams",
            )
            .hint("answer", "give its moves"));
        } else if size.area() as f64 > 4.0 * WIDEST * WIDEST {
            return Err(too_wide());
        }
        let known = match subject {
            Subject::Maze(maze) => {
                let mut rooms: Vec<_> = maze.grid.cells().map(|pos| maze.grid.middle(pos).1).collect();
                let corridor = 2.0 * quantile(&mut rooms, 0.5).unwrap_or(0.5);
                let walls = probes_of(maze, corridor / PROBES)?;
                let bounds = walls.iter().map(|probe| Rect::from_points(probe.at, probe.at)).reduce(|a, b| a.union(b));
                let cells = maze.grid.cells().map(|pos| (pos, maze.grid.middle(pos).0)).collect();
                Self { subject, bounds: bounds.unwrap_or_default(), corridor, walls, cells }
            }
            Subject::Map(map) => {
                let all = (0..size.height).flat_map(|y| (0..size.width).map(move |x| Pos::new(x, y)));
                let middle = |pos: Pos| Point::new(f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5);
                let cells: Vec<_> = all.filter(|&pos| !is_wall(map, pos)).map(|pos| (pos, middle(pos))).collect();
                let edges = |&(pos, middle): &(Pos, Point)| {
                    let walled =
                        WAYS.into_iter().filter(move |&way| is_on(map, pos.moved(way)) && is_wall(map, pos.moved(way)));
                    walled.map(|(x, y)| Vec2::new(x as f64, y as f64)).flat_map(move |across| {
                        [-0.25, 0.25]
                            .map(|along| WallProbe { at: middle + across / 2.0 + across.turn_90() * along, across })
                    })
                };
                let bounds = Rect::new(0.0, 0.0, size.width.into(), size.height.into());
                Self { subject, bounds, corridor: 1.0, walls: cells.iter().flat_map(edges).collect(), cells }
            }
        };
        if known.walls.is_empty() {
            return Err(
                Error::usage("this map has no wall by which to find it in a picture").hint("answer", "give the moves")
            );
        }
        if known.corridors_across() > WIDEST { Err(too_wide()) } else { Ok(known) }
    }

    pub fn is_tiled(&self) -> bool {
        matches!(self.subject, Subject::Map(_))
    }

    pub fn corridors_across(&self) -> f64 {
        self.bounds.size().max_side() / self.corridor
    }

    /// Points whose hull is that of all the ink of its walls.
    pub fn outline(&self) -> Vec<Point> {
        let Subject::Map(map) = self.subject else { return self.walls.iter().map(|probe| probe.at).collect() };
        let tiles = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y)));
        let corners = |pos: Pos| {
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point::new((pos.x + x).into(), (pos.y + y).into()))
        };
        tiles.filter(|&pos| is_wall(map, pos)).flat_map(corners).collect()
    }

    /// With so many pixels to a corridor.
    pub fn plan(&self, corridor: f64) -> Result<FloorPlan> {
        let (scale, whole) =
            (corridor / self.corridor, self.bounds.inflate(MARGIN * self.corridor, MARGIN * self.corridor));
        let (width, height) = ((whole.width() * scale) as usize + 1, (whole.height() * scale) as usize + 1);
        let (solid, owners) = (Field::filled(width, height, false)?, Field::filled(width, height, OUTSIDE)?);
        let mut plan = FloorPlan { corner: whole.origin(), scale, corridor, solid, owners, borders: Vec::new() };
        match self.subject {
            Subject::Maze(maze) => self.lay_lines(maze, &mut plan)?,
            Subject::Map(map) => self.lay_tiles(map, &mut plan),
        }
        Ok(plan)
    }

    fn lay_tiles(&self, map: &Map, plan: &mut FloorPlan) {
        for number in 0..plan.solid.values.len() {
            let point = plan.point(plan.solid.pixel(number));
            let pos = Some(Pos::new(point.x as u32, point.y as u32)).filter(|_| self.bounds.contains(point));
            let cell = pos.and_then(|pos| self.cells.binary_search_by_key(&pos, |cell| cell.0).ok());
            (plan.solid[number], plan.owners[number]) = (cell.is_none(), cell.map_or(OUTSIDE, |cell| cell as u32));
        }
        let beside =
            self.cells.iter().flat_map(|cell| WAYS.map(|way| cell.0.moved(way))).filter(|&pos| is_on(map, pos));
        let mut tiles: Vec<_> = beside.chain(self.cells.iter().map(|cell| cell.0)).collect();
        tiles.sort_unstable();
        tiles.dedup();
        plan.borders.extend(tiles.into_iter().map(|cell| {
            let probe = |i: u32| {
                let at = |tile: u32, step: u32| f64::from(tile) + 0.2 + 0.15 * f64::from(step);
                WallProbe { at: Point::new(at(cell.x, i % 5), at(cell.y, i / 5)), across: Vec2::ZERO }
            };
            PossibleWall { probes: (0..25).map(probe).collect(), is_wall: is_wall(map, cell), cell }
        }));
    }

    /// The cells are what the borders would enclose if each were a wall.
    fn lay_lines(&self, maze: &Maze, plan: &mut FloorPlan) -> Result<()> {
        let mut walled = Maze { open: Bits::new(64 * maze.open.words().len())?, doors: Vec::new(), ..maze.clone() };
        walled.mark_edited();
        let (all, mut lines) = (probes_of(&walled, 0.5 / plan.scale)?, plan.solid.clone());
        for (field, probes) in [(&mut lines, &all), (&mut plan.solid, &probes_of(maze, 0.5 / plan.scale)?)] {
            let pixels = probes.iter().map(|probe| pixel_at(probe.at, plan.corner, plan.scale));
            pixels.for_each(|pixel| field.number(pixel).into_iter().for_each(|number| field[number] = true));
        }
        let middles =
            (0..).zip(&self.cells).filter_map(|(cell, own)| Some((plan.owners.number(plan.pixel(own.1))?, cell)));
        let mut waiting: VecDeque<_> = middles.collect();
        while let Some((number, cell)) = waiting.pop_front() {
            if plan.owners[number] == OUTSIDE {
                plan.owners[number] = cell;
                let onward = lines.beside(number).filter(|&next| !lines[number] && plan.owners[next] == OUTSIDE);
                waiting.extend(onward.map(|next| (next, cell)));
            }
        }
        let (near_a_wall, mut borders) = (widened(&plan.solid, 1)?, BTreeMap::<_, Vec<_>>::new());
        for &probe in &all {
            let owner = |way: f64| {
                plan.owners.get(plan.pixel(probe.at + probe.across * way * 2.5 / plan.scale)).unwrap_or(OUTSIDE)
            };
            let (one, other, pixel) = (owner(-1.0), owner(1.0), plan.pixel(probe.at));
            let (is_wall, is_outer) = (near_a_wall.get(pixel) == Some(true), one.max(other) == OUTSIDE);
            // A door is kept apart from the other outer sides of its cell.
            borders.entry(([one.min(other), one.max(other)], is_outer && is_wall)).or_default().push((probe, is_wall));
            if let Some(number) = plan.solid.number(pixel).filter(|_| is_outer) {
                plan.solid[number] = true;
            }
        }
        // Probes at a corner may lie between cells that only touch there.
        let is_a_side = |probes: &[(WallProbe, bool)]| probes.len() as f64 > plan.corridor / 2.0;
        for (([cell, other], _), probes) in
            borders.into_iter().filter(|((cells, _), probes)| cells[0] != cells[1] && is_a_side(probes))
        {
            let is_wall = 2 * probes.iter().filter(|own| own.1).count() > probes.len();
            // A door may be drawn open or shut.
            if is_wall || other != OUTSIDE {
                let probes = probes.into_iter().map(|own| own.0).collect();
                plan.borders.push(PossibleWall { probes, is_wall, cell: self.cells[cell as usize].0 });
            }
        }
        Ok(())
    }
}

fn too_wide() -> Error {
    Error::limit(format!("a drawing is judged on a maze of up to {WIDEST} corridors across"))
        .hint("answer", "give the moves")
}

fn pixel_at(point: Point, corner: Point, scale: f64) -> Pixel {
    let place = (point - corner) * scale;
    (place.x.floor() as i64, place.y.floor() as i64)
}

impl FloorPlan {
    pub fn pixel(&self, point: Point) -> Pixel {
        pixel_at(point, self.corner, self.scale)
    }

    pub fn point(&self, (x, y): Pixel) -> Point {
        self.corner + Vec2::new(x as f64 + 0.5, y as f64 + 0.5) / self.scale
    }
}
