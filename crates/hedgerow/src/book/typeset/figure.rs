//! One maze on a page: as large as its box allows, with its arrows and their labels.

use kurbo::{Point, Rect, Size, TranslateScale, Vec2};

use super::{
    boxes::BoxParts,
    display_list::{CENTRE, DisplayList, THINNEST},
    fonts::TextLine,
};
use crate::{
    base::error::Result,
    draw::{
        Diagram,
        backends::pdf::MM,
        color::Color,
        ends::{DOOR_GAP, EndMark},
        painters::ribbon::LINE_OF_TRAIL,
        picture::Picture,
        scene::{Dressing, Scene, TRAIL_MARGIN},
        style::{Style, StyleKind},
        trail::TRAIL_OF_RIBBON,
    },
    generate::ends::Ends,
    grid::kinds::GridKind,
    model::{maze::Maze, route::Route, rule::PuzzleKind},
};

/// A picture takes this many times its side in front of a door, and reaches past the maze by this share of it.
const PICTURE_REACH: f64 = 1.05;
const PICTURE_OVERHANG: f64 = 0.2;
/// Walls stop growing thicker at this size of cell.
const LARGEST_CELL: f64 = 16.0 * MM;
/// Below this size of cell walls are lighter than the theme's, down to this share, so that a dense page is not dark.
const FULL_WEIGHT_CELL: f64 = 8.0 * MM;
const LIGHTEST: f64 = 0.7;
/// The most of a cell that a wall takes, which matters where a long word has small cells.
const WIDEST_WALL: f64 = 0.3;
const WIDEST_SMOOTH_WALL: f64 = 0.15;
/// The least on a board of squares, whose walls have to stand out from its lines.
const WALL_OF_A_BOARD: f64 = 0.085;

/// Where bridges would not fit otherwise, ribbons take up to this share of a cell.
const WIDEST_RIBBON: f64 = 0.86;
/// The ground round a maze in a scene, as a share of the box's shorter side.
const PANEL_MARGIN: f64 = 0.022;
/// Pictures are made so many times as large, if that leaves this share of the cell size.
const LARGER_PICTURES: f64 = 1.3;
const NEARLY_AS_LARGE: f64 = 0.97;
/// A route in colour.
const ROUTE: Color = Color::hex(0xe8402a);
/// The share of its route that a cover shows.
const BEGUN: f64 = 0.3;

/// How mazes are drawn in boxes of one size.
#[derive(Clone)]
pub(crate) struct FigureStyle {
    pub style: Style,
    /// The least clear width of a corridor, and the longer side of a picture at an end, or 0.
    pub corridor: f64,
    pub picture: f64,
    /// The length of an arrow.
    pub arrow: f64,
    /// That of the wider label.
    pub label_width: f64,
    /// Whether the mazes stand in scenes.
    pub is_illustrated: bool,
}

pub(crate) enum Presentation {
    /// With the labels for the start and the goal.
    Puzzle([TextLine; 2]),
    Unsolved,
    /// So small that line art would only clutter it.
    Sample,
    Answer,
    /// With its route, in the colours of the theme.
    Solved,
    /// With no ground of its own, and a trail with its first few steps.
    Cover,
    /// Solved, and with the picture of its items.
    Example(Option<Picture>),
}

impl FigureStyle {
    /// The same for a maze that hides a picture, which has none of its own, and walls that suit its cells.
    pub fn for_hiding(&self) -> Self {
        let style = self.style.clone().start_picture(None).goal_picture(None).topic(None).wall_width(None);
        Self {
            picture: 0.0,
            is_illustrated: false,
            style: style.kind(self.style.kind.filter(|&kind| kind != StyleKind::Trail)),
            ..self.clone()
        }
    }

    fn margin(&self, room: Size) -> f64 {
        if self.is_illustrated { PANEL_MARGIN * room.min_side() } else { 0.0 }
    }

    fn wall(&self, kind: GridKind, cell: f64) -> f64 {
        let lighter = (cell / FULL_WEIGHT_CELL).clamp(LIGHTEST, 1.0);
        let usual = lighter * self.style.palette().weight * (cell * kind.spec().narrowest.sqrt()).min(LARGEST_CELL);
        self.style.wall_width.map_or(usual, |width| width.measure(72.0, 0.75)).max(THINNEST)
    }

    /// The smallest cell size that leaves corridors wide enough.
    pub fn least_cell(&self, kind: GridKind, usual: StyleKind) -> f64 {
        let (spec, drawn) = (kind.spec(), self.style.kind.filter(|&own| own != StyleKind::Walls).unwrap_or(usual));
        let (walls, width) = match drawn {
            StyleKind::Walls => (1.0, spec.narrowest),
            StyleKind::Trail => {
                let floor = (self.corridor / (1.0 - 2.0 * LINE_OF_TRAIL)).max(self.corridor + 2.0 * THINNEST);
                return floor / (spec.ribbon * TRAIL_OF_RIBBON);
            }
            StyleKind::Ribbon => {
                (self.ribbon_walls(), if kind == GridKind::Square { WIDEST_RIBBON } else { spec.ribbon })
            }
        };
        (0..20).fold(self.corridor, |cell, _| (self.corridor + walls * self.wall(kind, cell)) / width)
    }

    /// A ribbon's two outlines are together so many walls wide.
    fn ribbon_walls(&self) -> f64 {
        if self.style.wall_width.is_some() { 2.0 } else { 1.4 }
    }

    /// The room in a box for a trail whose pictures stand in its corners.
    pub fn room_of_trail(&self, cell: f64, size: Size) -> Size {
        size.to_rect().shrunk(self.margin(size) + TRAIL_MARGIN * cell).size()
    }

    /// The room in a box that the walls are sure to have at this cell size. Doors may be anywhere,
    /// unless `ends` puts them at the top and the bottom.
    pub fn room(&self, kind: GridKind, ends: Option<Ends>, cell: f64, size: Size) -> Size {
        let Size { width, height } = size.to_rect().shrunk(self.margin(size)).size();
        let picture = if self.picture > 0.0 { PICTURE_REACH * self.picture + cell / 2.0 } else { 0.0 };
        let reach = picture.max(self.arrow + DOOR_GAP * cell) + self.wall(kind, cell);
        // The top door of these faces straight up. On other grids its arrow leans out to the side.
        let has_upright_doors = kind == GridKind::Square || kind.has_rings();
        let overhang = PICTURE_OVERHANG * self.picture;
        match (ends, has_upright_doors) {
            (Some(Ends::Corners | Ends::Vertical), true) => {
                Size::new(width - 1.5 * self.wall(kind, cell) - overhang, height - 2.0 * reach)
            }
            (Some(Ends::Corners | Ends::Vertical), _) => Size::new(width - self.arrow - overhang, height - 2.0 * reach),
            _ => Size::new(width - 2.0 * (reach + (self.label_width - self.arrow).max(0.0)), height - 2.0 * reach),
        }
    }

    pub fn draw(&self, sheet: &mut DisplayList, maze: &Maze, role: Presentation, room: Rect) -> Result<()> {
        let maze = &*maze.arranged_for(room.size());
        let route = match role {
            Presentation::Answer | Presentation::Solved | Presentation::Example(_) => maze.solve()?,
            Presentation::Cover if self.style.kind == Some(StyleKind::Trail) && maze.rule.is_none() => {
                maze.solve()?.map(begun)
            }
            _ => None,
        };
        let diagram = Diagram { route: route.as_ref(), style: self.style.clone(), ..Diagram::of(maze) };
        let mut scene = Scene { has_credit: false, legend: Vec::new(), ..Scene::unheated(&diagram) };
        let labels: &[TextLine] = if let Presentation::Puzzle(labels) = &role { labels } else { &[] };
        let (inner, kind) = (room.shrunk(self.margin(room.size())), maze.grid.kind());
        let middles: Vec<_> = maze.grid.cells().map(|pos| maze.grid.middle(pos).0).collect();

        let arrange = |scene: &mut Scene<'_>, cell: f64, picture: f64| {
            let widest = if kind.is_smooth() { scene.palette.weight.max(WIDEST_SMOOTH_WALL) } else { WIDEST_WALL };
            scene.wall = self.wall(kind, cell).min((widest.min(WIDEST_WALL) * cell).max(THINNEST)) / cell;
            if matches!(maze.puzzle(), Some(PuzzleKind::Ice | PuzzleKind::Jump)) {
                scene.wall = scene.wall.max(WALL_OF_A_BOARD);
            }
            scene.arrow = self.arrow / cell;
            scene.place_pictures(picture / cell);
            Arrangement::new(scene, maze, &middles, labels, cell)
        };
        // Arrows, labels and pictures keep their size as the maze shrinks, so the cell size is found by halving.
        let mut largest_cell = |picture: f64| {
            let (mut fitting, mut too_large) =
                (0.0, (inner.width() / scene.bounds.width()).min(inner.height() / scene.bounds.height()));
            for _ in 0..9 {
                let cell = (fitting + too_large) / 2.0;
                let needed = arrange(&mut scene, cell, picture).whole.size();
                *if needed.width <= inner.width() && needed.height <= inner.height() {
                    &mut fitting
                } else {
                    &mut too_large
                } = cell;
            }
            (if fitting > 0.0 { fitting } else { too_large }, picture)
        };
        let usual = largest_cell(self.picture);
        let larger = (self.is_illustrated && self.picture > 0.0).then(|| largest_cell(LARGER_PICTURES * self.picture));
        let (cell, picture) = larger.filter(|larger| larger.0 >= NEARLY_AS_LARGE * usual.0).unwrap_or(usual);
        let Arrangement { whole, labels: spots } = arrange(&mut scene, cell, picture);
        let origin = room.center() - whole.center();
        scene.panel = Some(TranslateScale::new(origin, cell).inverse() * room);
        if kind == GridKind::Square {
            scene.ribbon = (self.corridor / cell + self.ribbon_walls() * scene.wall).clamp(scene.ribbon, WIDEST_RIBBON);
        }

        let ink = scene.palette.wall;
        match role {
            // A dark route among thin pale walls survives any printer.
            Presentation::Answer => {
                scene.wall = (scene.wall * 0.7).max(THINNEST / cell);
                scene.palette.wall = scene.floor.towards(ink, 0.5);
                scene.palette.route = self.style.route_color.unwrap_or(
                    if self.style.is_in_color() && self.style.palette().ground.is_light() { ROUTE } else { ink },
                );
                scene.dressing = Dressing::Bare;
            }
            Presentation::Sample if !self.style.is_in_color() => scene.dressing = Dressing::Bare,
            Presentation::Cover => (scene.dressing, scene.palette.route) = (Dressing::NoGround, ROUTE),
            Presentation::Example(ref item) => {
                scene.item = item.clone();
                scene.palette.route = if self.style.is_in_color() { ROUTE } else { scene.floor.towards(ink, 0.55) };
            }
            _ => {}
        }
        scene.thinnest = THINNEST / cell;
        scene.route_widths =
            (1.5 * THINNEST / cell, if scene.dressing == Dressing::NoGround { 0.13 } else { 6.0 * THINNEST / cell });
        scene.paint(sheet, TranslateScale::new(origin, cell))?;
        if let Presentation::Puzzle(labels) = role {
            for (line, Point { x, y }) in labels.into_iter().zip(spots).filter_map(|(line, spot)| Some((line, spot?))) {
                let baseline = origin.y + y + 0.36 * line.size;
                sheet.text(line, (origin.x + x, baseline), CENTRE, ink);
            }
        }
        Ok(())
    }
}

fn begun(mut route: Route) -> Route {
    route.positions.truncate(((route.positions.len() as f64 * BEGUN) as usize).max(1));
    route
}

/// In points, from the origin of the maze.
struct Arrangement {
    /// The box round the walls, the arrows and the labels.
    whole: Rect,
    /// The middle of each label. An end that lies inside has a mark, and no label.
    labels: [Option<Point>; 2],
}

impl Arrangement {
    /// A label goes beside its arrow, clear of the maze, where it adds least to the whole.
    fn new(scene: &Scene<'_>, maze: &Maze, middles: &[Point], lines: &[TextLine], cell: f64) -> Self {
        let to_page = TranslateScale::scale(cell);
        let around =
            |point: Point, reach: f64| Rect::from_center_size(to_page * point, Size::new(reach, reach) * 2.0 * cell);
        let past_walls = cell * if scene.trail.is_some() { TRAIL_MARGIN / 2.0 } else { scene.wall * 0.75 };
        let mut whole = (to_page * scene.bounds).inflate(past_walls, past_walls);
        let arrow_at = |place| {
            let EndMark::Door(near, far) = place else { return None };
            let (dx, dy) = ((far.x - near.x).abs() * cell, (far.y - near.y).abs() * cell);
            let reach =
                Size::new((0.5 * dx).max(0.4 * dy) + 0.1 * dx.min(dy), (0.5 * dy).max(0.4 * dx) + 0.1 * dx.min(dy));
            Some(Rect::from_center_size(to_page * near.lerp(far, 0.5), reach * 2.0))
        };
        let arrows: Vec<_> =
            scene.end_marks(maze).map(arrow_at).map(|arrow| arrow.filter(|_| scene.trail.is_none())).collect();
        let pictures = scene.pictures.iter().flatten().map(|placed| to_page * placed.bounds(0.0));
        let mut taken: Vec<_> = arrows.iter().flatten().copied().chain(pictures).collect();
        whole = taken.iter().fold(whole, |whole, &arrow| whole.union(arrow));

        let (mut labels, rim) =
            ([None; 2], if lines.is_empty() { Vec::new() } else { maze.grid.outline_loops().concat() });
        for (end, ((label, line), arrow)) in labels.iter_mut().zip(lines).zip(arrows).enumerate() {
            // A picture takes the place of a label.
            let is_labelled = !scene.diagram.style.hides_marks && scene.pictures[end].is_none();
            let Some(arrow) = arrow.filter(|_| is_labelled) else { continue };
            let reach = Size::new(line.width() / 2.0, line.size * 0.45);
            let step = Vec2::new(
                arrow.width() / 2.0 + reach.width + line.size * 0.4,
                arrow.height() / 2.0 + reach.height + 2.0,
            );
            let shift =
                Vec2::new((reach.width - arrow.width() / 2.0) / step.x, (arrow.height() / 2.0 - reach.height) / step.y);
            let beside = [0.0, shift.y, -shift.y].into_iter().flat_map(|down| [(1.0, down), (-1.0, down)]);
            let over = [0.0, shift.x, -shift.x].into_iter().flat_map(|across| [(across, -1.0), (across, 1.0)]);
            let boxes = beside
                .chain(over)
                .map(|(dx, dy)| Rect::from_center_size(arrow.center() + (dx * step.x, dy * step.y), reach * 2.0));
            let is_clear = |spot: &Rect| {
                !taken.iter().any(|other| other.overlaps(*spot))
                    && !middles.iter().any(|&middle| around(middle, 0.6 + scene.wall / 2.0).overlaps(*spot))
                    && !rim.iter().any(|&point| around(point, scene.wall).overlaps(*spot))
            };
            let growth = |spot: &Rect| (whole.union(*spot).width() + whole.union(*spot).height()) as i64;
            if let Some(spot) = boxes.filter(is_clear).min_by_key(growth) {
                (*label, whole) = (Some(spot.center()), whole.union(spot));
                taken.push(spot);
            }
        }
        Self { whole, labels }
    }
}
