//! A diagram made ready to paint: its extent, its colours, and its size on each kind of canvas.

use kurbo::{Point, Rect, Size, TranslateScale, Vec2};

use super::{
    Diagram,
    canvas::Pen,
    clipart::Inking,
    color::Color,
    ends::{DOOR_GAP, EndMark, beside_a_net, cleared_arrow, doors_of, picture_side, place},
    heat::Heat,
    illustration::Illustration,
    legend,
    link_rule::LinkRule,
    overlay::{Film, Overlay},
    picture::{Picture, Placed},
    shade::Shade,
    style::{StyleKind, ThemeColors},
    trail::{BORDER, TrailLayout},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    grid::look::Likeness,
    model::{links::LinkSign, maze::Maze, route::Route, rule::PuzzleKind, subject::Subject},
    puzzle::notation::Notation,
};

/// The default cell size on a screen, in pixels.
pub(crate) const CELL_PIXELS: f64 = 24.0;
/// The room round walls that have no arrows, and round a map with pieces, in corridor widths.
pub(super) const MARGIN: f64 = 0.5;

/// The ground round a trail, in cells.
pub(crate) const TRAIL_MARGIN: f64 = 0.2;
/// The size of the credit's type is this share of the drawing's width, or so many cells if the drawing has room.
const CREDIT_SHARE: f64 = 0.016;
const LEAST_CREDIT: f64 = 0.36;
/// The credit is less than so many ems long, and its line so many high.
const CREDIT_LENGTH: f64 = 15.0;
const CREDIT_HEIGHT: f64 = 1.7;
/// The key under a map is so many ems long, and so many high.
const KEY_LENGTH: f64 = 40.0;
const KEY_HEIGHT: f64 = 2.0;
/// The width of a street, in cells. It leaves blocks that are plain to see.
const STREET: f64 = 0.56;
const DARKER_WALLS: f64 = 0.45;
/// The lines of line art, as shares of the side of its picture.
const HEAVY_LINE: f64 = 0.02;
const FINE_LINE: f64 = 0.011;

/// How much of an illustration is painted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dressing {
    Whole,
    /// For a cover, which has a ground of its own.
    NoGround,
    /// For an answer, which needs no hazards and no scenery.
    Bare,
}

/// A maze with links as it lies on the page. It is worked out once for all the bands of a PNG.
pub(crate) struct Unfolding {
    pub parts: Vec<(Maze, Vec2)>,
    pub signs: Vec<LinkSign>,
}

pub(crate) struct Scene<'a> {
    pub diagram: &'a Diagram<'a>,
    pub palette: ThemeColors,
    pub heat: Option<Heat>,
    pub shade: Option<Shade>,
    pub film: Option<Film<'a>>,
    /// The box round the walls.
    pub bounds: Rect,
    /// The length of the arrows at the doors.
    pub arrow: f64,
    /// The width of a wall, in corridor widths.
    pub wall: f64,
    /// The least width of any other line.
    pub thinnest: f64,
    /// The least and the greatest width of a route.
    pub route_widths: (f64, f64),
    /// Those of the start and the first goal.
    pub pictures: [Option<Placed>; 2],
    /// Their arrows, where the usual ones would touch a wall.
    pub arrows: [Option<(Point, Point)>; 2],
    /// The colour of the corridors, and the width of a ribbon with its outline.
    pub floor: Color,
    pub ribbon: f64,
    pub illustration: Option<Illustration>,
    pub trail: Option<TrailLayout<'a>>,
    pub dressing: Dressing,
    /// The box that an illustration fills on a page. Without one it is all of the drawing.
    pub panel: Option<Rect>,
    /// Whether it prints the credit for its art, as it does unless its page has one.
    pub has_credit: bool,
    /// What is written on a puzzle, the picture of its items, and the lines under it.
    pub notation: Option<Notation>,
    #[cfg_attr(not(feature = "art"), expect(dead_code))]
    pub item: Option<Picture>,
    pub legend: Vec<String>,
    pub unfolding: std::cell::OnceCell<Unfolding>,
    /// The walls of a portrait, which are worked out once for all the bands of a PNG.
    #[cfg(feature = "pictures")]
    pub hatches: std::cell::OnceCell<Vec<super::portrait::weights::Hatch>>,
}

impl<'a> Scene<'a> {
    pub fn new(diagram: &'a Diagram<'a>) -> Result<Self> {
        Ok(Self { heat: Heat::of(diagram)?, shade: Shade::of(diagram)?, ..Self::unheated(diagram) })
    }

    /// The same for a canvas that can show a timed route as it happens.
    pub fn animated(diagram: &'a Diagram<'a>) -> Result<Self> {
        let (Subject::Map(map), Some(Overlay::Timed(route))) = (diagram.subject, diagram.overlay) else {
            return Self::new(diagram);
        };
        Ok(Self { film: Some(Film::new(map, route, &diagram.control)?), ..Self::unheated(diagram) })
    }

    /// A scene that is good for measuring, without the work that only painting needs.
    pub fn unheated(diagram: &'a Diagram<'a>) -> Self {
        let bounds = match diagram.subject {
            Subject::Maze(maze) => maze.grid.bounds(),
            Subject::Map(map) => Rect::new(0.0, 0.0, map.width().into(), map.height().into()),
        };
        let mut palette = diagram.style.palette();
        if diagram.heat {
            // The ramp is light, so walls and route must be dark whatever the theme.
            if palette.wall.is_light() {
                (palette.wall, palette.ground) = (palette.ground.towards(Color::hex(0), 0.3), palette.wall);
            }
        }
        let maze = if let Subject::Maze(maze) = diagram.subject { Some(maze) } else { None };
        let illustration = maze.and_then(|maze| Illustration::of(maze, &diagram.style));
        let trail = maze.zip(illustration.as_ref()).filter(|_| diagram.kind() == StyleKind::Trail);
        let trail = trail.map(|(maze, own)| TrailLayout::new(maze, &own.story.pictures, own.seed));
        if let Some(own) = &illustration {
            // Walls lie on colours of all kinds, where the edge of a path lies on its own.
            let is_darkened =
                diagram.kind() == StyleKind::Walls && diagram.style.is_in_color() && diagram.style.wall_color.is_none();
            palette.wall = own.colors.edge.towards(Color::BLACK, if is_darkened { DARKER_WALLS } else { 0.0 });
        }
        let arrow = (bounds.size().min_side() / 28.0).clamp(0.8, 4.0);
        let mut notation = Notation::of(diagram.subject);
        if let (Some(own), Some(rule), Some(line)) = (&mut notation, diagram.subject.rule(), &diagram.style.rule_line) {
            own.instruction = rule.stated(line);
        }
        let in_english = || LinkRule::line_for(&maze?.grid, |rule| rule.lines()[0]);
        let of_links = diagram.style.link_line.clone().or_else(in_english);
        let mut scene = Self {
            legend: legend::lines_of(notation.as_ref(), of_links, !diagram.style.hides_marks),
            unfolding: Default::default(),
            notation,
            item: illustration.as_ref().and_then(|own| own.item.clone()),
            diagram,
            palette,
            heat: None,
            shade: None,
            film: None,
            bounds,
            arrow,
            wall: palette.weight,
            thinnest: 0.0,
            route_widths: (0.05, 1.0),
            pictures: [None, None],
            arrows: [None; 2],
            floor: illustration.as_ref().map_or(palette.ground, |own| own.colors.path),
            ribbon: match diagram.subject.puzzle() {
                Some(PuzzleKind::NoLeftTurn) => STREET,
                _ => maze.map_or(0.0, |maze| maze.grid.kind().spec().ribbon),
            },
            illustration,
            trail,
            dressing: Dressing::Whole,
            panel: None,
            has_credit: false,
            #[cfg(feature = "pictures")]
            hatches: Default::default(),
        };
        scene.has_credit = scene.uses_art();
        scene.place_pictures(picture_side(bounds));
        scene
    }

    /// `None` unless `maze` has links.
    pub fn unfolding(&self, maze: &Maze) -> Result<Option<&Unfolding>> {
        if maze.grid.has_links() && self.unfolding.get().is_none() {
            _ = self.unfolding.set(Unfolding { parts: maze.flat_parts()?, signs: maze.link_signs() });
        }
        Ok(self.unfolding.get())
    }

    /// Calls `paint` with each part of `maze` that has no links, and a pen that draws where that lies.
    pub fn each_part(
        &self,
        maze: &Maze,
        pen: &mut Pen<'_>,
        paint: impl Fn(&Maze, &mut Pen<'_>) -> Result<()>,
    ) -> Result<()> {
        match self.unfolding(maze)? {
            Some(own) => own.parts.iter().try_for_each(|(part, shift)| pen.shifted(*shift, |pen| paint(part, pen))),
            None => paint(maze, pen),
        }
    }

    /// The route, unless it needs the painter of solutions.
    pub fn plain_route(&self) -> Option<&'a Route> {
        let is_plain = |kind: PuzzleKind| kind.is_a_lesson() || kind == PuzzleKind::Arrows;
        self.diagram.route.filter(|_| self.diagram.subject.puzzle().is_none_or(is_plain))
    }

    /// The middle of a cell or a tile as it is drawn, and the radius of the room there.
    pub fn spot(&self, pos: Pos) -> (Point, f64) {
        let Subject::Maze(maze) = self.diagram.subject else {
            return (Point::new(f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5), 0.5);
        };
        let (point, room) = maze.grid.middle(pos);
        (self.trail.as_ref().map_or(point, |trail| trail.lanes.middle(maze.grid.cell_at(pos))), room)
    }

    /// The picture under its walls.
    pub fn likeness(&self) -> Option<&'a Likeness> {
        let Subject::Maze(maze) = self.diagram.subject else { return None };
        maze.grid.likeness().filter(|_| {
            cfg!(feature = "art")
                && !self.diagram.style.hides_face
                && self.diagram.style.shade.is_none()
                && !self.diagram.heat
                && self.trail.is_none()
        })
    }

    /// Whether anything in it needs the credit.
    pub fn uses_art(&self) -> bool {
        let style = &self.diagram.style;
        self.illustration.is_some()
            || matches!(self.diagram.subject, Subject::Maze(maze) if maze.grid.likeness().and_then(Likeness::emoji).is_some())
            || [&style.start_picture, &style.goal_picture]
                .into_iter()
                .flatten()
                .any(|picture| picture.emoji().is_some())
    }

    /// The width of a path with its edges, unless walls are drawn.
    pub fn lane_width(&self) -> Option<f64> {
        self.trail
            .as_ref()
            .map(|trail| trail.width)
            .or((self.diagram.kind() == StyleKind::Ribbon).then_some(self.ribbon))
    }

    /// How a picture with this side is inked, if it takes part in the puzzle.
    pub fn inking(&self, side: f64) -> Inking {
        match self.diagram.style.is_in_color() {
            true if self.illustration.is_some() => {
                Inking::Colors(Color::WHITE, (BORDER * side).max(self.thinnest / 2.0))
            }
            true => Inking::Colors(self.floor, 0.0),
            false => {
                let fine = (FINE_LINE * side).max(self.thinnest);
                Inking::Lines {
                    ink: self.palette.wall,
                    paper: self.floor,
                    heavy: (HEAVY_LINE * side).max(1.4 * fine),
                    fine,
                }
            }
        }
    }

    /// The places for the marks of the start and then of each goal.
    pub fn end_marks<'b>(&'b self, maze: &'b Maze) -> impl Iterator<Item = EndMark> + 'b {
        let entrance = (maze.start, doors_of(maze, maze.start, maze.start).0);
        let exits = maze.goals.iter().map(|&goal| (goal, doors_of(maze, maze.start, goal).1));
        std::iter::once(entrance).chain(exits).enumerate().map(|(end, (pos, door))| match door {
            Some(door) => {
                // With no arrow, this still tells which way the door faces.
                let length = if self.diagram.style.hides_marks { 0.01 } else { self.arrow };
                // The open end of a ribbon shows on a ground.
                let mouth = self.lane_width().filter(|_| self.illustration.is_some()).map_or(0.0, |width| 0.7 * width);
                let gap = maze.grid.edge_beyond(door.cell, door.side) + mouth + DOOR_GAP + self.wall / 2.0;
                let outside = |out| maze.grid.outside(door.cell, door.side, gap + out);
                let (near, far) = self.arrows.get(end).copied().flatten().unwrap_or((outside(0.0), outside(length)));
                EndMark::Door(near, far)
            }
            None => {
                let (point, room) = maze.grid.middle(pos);
                let point = self.trail.as_ref().map_or(point, |trail| trail.lanes.middle(maze.grid.cell_at(pos)));
                EndMark::Inside(point, self.lane_width().map_or(room, |width| room.min(width / 2.0)) - self.wall / 2.0)
            }
        })
    }

    /// Finds places for the arrows, and for the pictures with this longer side. They depend on the wall and the arrow.
    pub fn place_pictures(&mut self, side: f64) {
        let Subject::Maze(maze) = self.diagram.subject else { return };
        if let Some(trail) = &self.trail {
            self.pictures = [0, 1].map(|end| trail.pictures.get(end).cloned());
            return;
        }
        self.arrows = [None; 2];
        let mut usual = self.end_marks(maze).map(|mark| match mark {
            EndMark::Door(near, far) if !self.diagram.style.hides_marks => cleared_arrow(maze, near, far, self.wall),
            _ => None,
        });
        let arrows = [usual.next().flatten(), usual.next().flatten()];
        drop(usual);
        self.arrows = arrows;
        let style = &self.diagram.style;
        let pictures: [Option<&Picture>; 2] = match &self.illustration {
            Some(own) => own.story.pictures.each_ref().map(Some),
            None => [style.start_picture.as_ref(), style.goal_picture.as_ref()],
        };
        if side > 0.0 && maze.grid.kind().is_cube() && maze.grid.floors() == 1 {
            self.pictures = beside_a_net(&maze.grid, pictures);
        } else if side > 0.0 && pictures != [None; 2] {
            self.pictures = place(maze, pictures, &self.end_marks(maze).take(2).collect::<Vec<_>>(), side, self.wall);
        }
    }

    /// The box round the maze and its pictures.
    pub fn content(&self) -> Rect {
        let (walls, gap) = (self.bounds.inflate(self.margin(), self.margin()), self.margin().min(MARGIN));
        let arrows =
            self.arrows.iter().flatten().map(|&(near, far)| Rect::from_points(near, far).inflate(MARGIN, MARGIN));
        self.pictures
            .iter()
            .flatten()
            .map(|placed| placed.bounds(gap))
            .chain(arrows)
            .fold(walls, |whole, own| whole.union(own))
    }

    /// The size of the credit's type.
    pub fn credit_size(&self) -> f64 {
        let width = self.content().width();
        // Where cells are larger than usual, less of one can be read.
        let cell = self.diagram.style.cell_size.filter(|size| !size.physical).map_or(0.0, |size| size.amount);
        (CREDIT_SHARE * width).max(LEAST_CREDIT * CELL_PIXELS / cell.max(CELL_PIXELS)).min(width / CREDIT_LENGTH)
    }

    /// The box round the whole drawing.
    pub fn whole(&self) -> Rect {
        let content = self.content();
        let credit = if self.has_credit { CREDIT_HEIGHT * self.credit_size() } else { 0.0 };
        let lines = if self.legend.is_empty() { 0.0 } else { self.legend.len() as f64 + 0.7 };
        let has_key = matches!(self.diagram.overlay, Some(Overlay::Timed(_) | Overlay::Exposure { .. }));
        let key = if has_key { KEY_HEIGHT * self.key_size() } else { 0.0 };
        Rect { y1: content.y1 + lines * legend::LEADING * legend::size_for(content.width()) + key + credit, ..content }
    }

    /// The size of the type under a map.
    pub fn key_size(&self) -> f64 {
        self.bounds.width() / KEY_LENGTH
    }

    /// The room left round the walls.
    pub fn margin(&self) -> f64 {
        match self.diagram.subject {
            Subject::Maze(_) if self.trail.is_some() => TRAIL_MARGIN,
            Subject::Maze(maze) if maze.doors.is_empty() || self.diagram.style.hides_marks => MARGIN,
            Subject::Maze(_) => self.arrow + 0.7,
            Subject::Map(_) if !self.diagram.shows_pieces() => 0.0,
            Subject::Map(_) => MARGIN,
        }
    }

    /// The size of the whole drawing, in corridor widths.
    pub fn extent(&self) -> Size {
        self.whole().size()
    }

    /// Sets the wall's width for a canvas on which a cell measures `cell`, an inch `per_inch` and
    /// a pixel `per_pixel`.
    pub fn set_wall(&mut self, cell: f64, per_inch: f64, per_pixel: f64) -> Result<()> {
        if let Some(width) = self.diagram.style.wall_width {
            self.wall = width.measure(per_inch, per_pixel) / cell;
            self.place_pictures(picture_side(self.bounds));
        }
        if self.wall > 0.75 && matches!(self.diagram.subject, Subject::Maze(_)) {
            return Err(Error::usage("walls that wide would close the corridors")
                .hint("wall-width", "make them thinner")
                .hint("cell-size", "make the cells larger"));
        }
        Ok(())
    }

    /// The transform that puts the top left of the margin at `corner`.
    pub fn transform(&self, cell: f64, corner: Point) -> TranslateScale {
        TranslateScale::new(corner.to_vec2() - self.whole().origin().to_vec2() * cell, cell)
    }
}
