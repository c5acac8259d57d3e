//! The pictures of a cover: its ground, and what its front shows in each layout.

use std::f64::consts::TAU;

use kurbo::{Point, Rect};

use super::{
    boxes::BoxParts,
    display_list::{DisplayList, THINNEST},
    figure::Presentation,
    ornament::showpieces,
    typesetter::Typesetter,
};
use crate::{
    base::{
        error::Result,
        rng::{Rng, Stream},
    },
    book::contents::{Puzzle, Telling},
    draw::{
        canvas::{Paint, polygon},
        clipart::Inking,
        color::Color,
        painters::ground::paint_wave,
        picture::{Picture, Placed},
        style::{Style, StyleKind, Theme},
    },
    generate::{Algorithm, ends::Ends},
    grid::{Grid, kinds::GridKind, mask::Mask, outlined::Traced, plane::polar},
    recipe::Recipe,
};

/// The cells of the maze in a character, and the rings of the round one.
const CHARACTER_CELLS: f64 = 150.0;
const RINGS: u32 = 17;
const RAYS: u32 = 14;
/// The user's picture fills the front if that cuts off no more than this share of it.
const MOST_CROPPED: f64 = 0.2;

/// Rays from `centre`, within a box.
pub(super) fn sunburst(sheet: &mut DisplayList, area: Rect, centre: Point, color: Color) -> Result<()> {
    let (reach, step) = (2.0 * area.size().max_side(), TAU / f64::from(2 * RAYS));
    let ray = |i: u32| {
        polygon([
            centre,
            polar(centre, reach, f64::from(2 * i) * step),
            polar(centre, reach, f64::from(2 * i + 1) * step),
        ])
    };
    sheet.with_pen(|pen| {
        pen.within(&corners(area), |pen| pen.shape("ground", Paint::Fill(color), (0..RAYS).flat_map(ray)))
    })
}

fn corners(Rect { x0, y0, x1, y1 }: Rect) -> Vec<crate::draw::canvas::Segment> {
    polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)).collect()
}

/// A wave of the paths' colour along the foot of `area`, from `top` down.
pub(super) fn shore(sheet: &mut DisplayList, area: Rect, top: f64, color: Color) -> Result<()> {
    let level = (top - area.y0) / area.height();
    sheet.with_pen(|pen| paint_wave(area, level, color, &mut Rng::new(3, Stream::Scenery), pen))
}

/// The user's picture over all of `front` if it has about those proportions, and otherwise whole within `room`.
pub(super) fn own_art(sheet: &mut DisplayList, picture: &Picture, front: Rect, room: Rect) -> Result<()> {
    let size = picture.proportions();
    let covering = (front.width() / size.width).max(front.height() / size.height);
    let placed = match front.area() / (size * covering).area() >= 1.0 - MOST_CROPPED && picture.emoji().is_none() {
        true => Placed::new(picture, front.center(), covering),
        false => Placed::new(picture, room.center(), (room.width() / size.width).min(room.height() / size.height)),
    };
    sheet.with_pen(|pen| {
        pen.within(&corners(front), |pen| {
            placed.paint("cover-art", Inking::Colors(Color::WHITE, 0.02 * placed.side), pen)
        })
    })
}

impl Typesetter<'_> {
    /// A cover is in colour, whatever the interior.
    pub(super) fn cover_style(&self) -> Style {
        Style::new().theme(Theme::Classic).color(true)
    }

    pub(super) fn trail_scene(
        &self,
        sheet: &mut DisplayList,
        mazes: &[Puzzle],
        telling: Telling,
        room: Rect,
    ) -> Result<()> {
        let like = self.small_trail(&mazes[0], telling, room, 5)?;
        self.ornament(sheet, &like, &self.cover_style(), Presentation::Cover, room)
    }

    /// The maze in the shape of the story, or a trail if it has none that holds one.
    pub(super) fn character_scene(
        &self,
        sheet: &mut DisplayList,
        mazes: &[Puzzle],
        telling: Telling,
        room: Rect,
    ) -> Result<()> {
        let traced = telling
            .story
            .shape
            .map(|shape| Grid::traced_from(GridKind::Fitted, CHARACTER_CELLS, &Mask::of_emoji(shape)?));
        let Some(Traced::Roomy(grid)) = traced.transpose()? else {
            return self.trail_scene(sheet, mazes, telling, room);
        };
        let recipe = Recipe::new(grid).algorithm(Algorithm::Designed);
        let like = Puzzle {
            recipe,
            kind: StyleKind::Walls,
            hides_a_picture: false,
            name: None,
            telling: Some(telling),
            ..mazes[0].clone()
        };
        let like = self.with_ends_at_the_sides(like);
        self.ornament(sheet, &like, &self.cover_style(), Presentation::Cover, room)
    }

    /// Pictures that stand at two corners of a shape take the least from its size.
    fn with_ends_at_the_sides(&self, like: Puzzle) -> Puzzle {
        let [start, goal] = [(-3, -1), (3, 1)].map(|way| like.recipe.grid().outermost_door(way));
        Puzzle { recipe: like.recipe.clone().start(start).goal(goal), ..like }
    }

    /// A round maze in fine lines, with the goal at its heart.
    pub(super) fn sober_scene(
        &self,
        sheet: &mut DisplayList,
        mazes: &[Puzzle],
        [ground, ink]: [Color; 2],
        room: Rect,
    ) -> Result<()> {
        let recipe = Recipe::new(Grid::circle(RINGS)?).algorithm(Algorithm::Designed).ends(Ends::Corners);
        let side = room.size().min_side();
        sheet.circle(room.center(), side / 2.0, Paint::Fill(ground.towards(Color::BLACK, 0.25)));
        sheet.circle(room.center(), side / 2.0, Paint::Stroke(ink, THINNEST));
        // A maze with a name keeps its own ends.
        let like = Puzzle {
            recipe,
            kind: StyleKind::Walls,
            hides_a_picture: false,
            name: Some(String::new()),
            telling: None,
            ..showpieces(mazes)[0].clone()
        };
        let style = Style::new().theme(Theme::Hedge).wall_color(ink).background(ground).marks(false);
        self.ornament(
            sheet,
            &like,
            &style,
            Presentation::Unsolved,
            Rect::from_center_size(room.center(), (side, side)).shrunk(side * 0.025),
        )
    }
}
