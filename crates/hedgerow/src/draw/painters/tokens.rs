//! What a puzzle has in its cells: labels, questions, items, keys, gates, arrows and numbers. And the lines under it.

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::marks;
use crate::{
    art::{
        glyphs::line_of,
        shaping::{Faces, Weight},
    },
    base::{
        error::{Error, Result, quoted},
        pos::Pos,
    },
    draw::{
        canvas::{Paint, Pen, segments_of},
        color::Color,
        legend,
        picture::Placed,
        scene::Scene,
    },
    model::{rule::PuzzleKind, subject::Subject},
    puzzle::notation::{PuzzleToken, TokenKind, has_words},
};

/// The height of a digit, in ems.
const DIGIT: f64 = 0.73;
/// The radius of a token as a share of the room in its cell: on a path, which it may overhang, and on a map.
const ON_A_PATH: f64 = 0.76;
const BESIDE_A_QUESTION: f64 = 0.64;
const ON_A_MAP: f64 = 1.5;
/// The line round a token, as a share of its radius.
const LINE: f64 = 0.075;
/// Keys and their gates differ in colour as well as by letter. Each is dark enough for white type.
const LOCK_COLORS: [u32; 8] = [0xd32f2f, 0x1565c0, 0x2e7d32, 0xe65100, 0x7b1fa2, 0x00838f, 0xc2185b, 0x5d4037];
const GOLD: Color = Color::hex(0xffc727);
const TOLERANCE: f64 = 0.002;

pub(super) struct TokenPainter<'a> {
    scene: &'a Scene<'a>,
    faces: Faces<'a>,
    pub ink: Color,
    pub paper: Color,
}

impl<'a> TokenPainter<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Result<Self> {
        let is_white = scene.illustration.is_some() && scene.diagram.style.is_in_color();
        let ink = if scene.diagram.route.is_some() && scene.illustration.is_none() {
            scene.diagram.style.palette().wall
        } else {
            scene.palette.wall
        };
        Ok(Self { scene, faces: Faces::new(&[], "")?, ink, paper: if is_white { Color::WHITE } else { scene.floor } })
    }

    fn line(&self, text: &str, weight: Weight) -> Result<(BezPath, f64)> {
        line_of(text, &self.faces, weight).map_err(|_| {
            Error::usage(format!("{} has a character that the built-in font lacks; write it otherwise", quoted(text)))
        })
    }

    pub fn spot(&self, pos: Pos) -> (Point, f64) {
        let (scene, (middle, room)) = (self.scene, self.scene.spot(pos));
        let radius = match scene.diagram.subject {
            Subject::Map(_) => ON_A_MAP * room,
            // A question needs the room beside it.
            _ if scene.lane_width().is_some() && scene.diagram.subject.puzzle() == Some(PuzzleKind::Sums) => {
                BESIDE_A_QUESTION * room
            }
            _ if scene.lane_width().is_some() => ON_A_PATH * room,
            _ => 0.92 * (room - scene.wall / 2.0),
        };
        (middle, radius)
    }

    /// Centres a text at `size`, or smaller if it would be wider than `room`.
    pub fn write(
        &self,
        text: &str,
        middle: Point,
        [size, room]: [f64; 2],
        color: Color,
        pen: &mut Pen<'_>,
    ) -> Result<()> {
        let (line, width) = self.line(text, Weight::Bold)?;
        let size = size.min(room / width);
        let placed = Affine::scale(size).then_translate(middle.to_vec2() + Vec2::new(-width, DIGIT) * size / 2.0);
        pen.shape("label", Paint::Whole(color), segments_of(&line, placed))
    }

    pub fn plate(
        &self,
        name: &'static str,
        shape: &impl Shape,
        fill: Color,
        line: Option<(Color, f64)>,
        pen: &mut Pen<'_>,
    ) -> Result<()> {
        let (path, stroke) =
            (shape.to_path(TOLERANCE), line.map(|(color, width)| Paint::Stroke(color, width.max(self.scene.thinnest))));
        [Paint::Fill(fill)]
            .into_iter()
            .chain(stroke)
            .try_for_each(|paint| pen.shape(name, paint, segments_of(&path, Affine::IDENTITY)))
    }

    pub fn lock_color(&self, number: usize) -> Color {
        let own = Color::hex(LOCK_COLORS[number % LOCK_COLORS.len()]);
        if self.scene.diagram.style.is_in_color() { own } else { self.ink }
    }

    /// `size` is that of labels, as a share of their radius.
    fn token(&self, token: &PuzzleToken, size: f64, pen: &mut Pen<'_>) -> Result<()> {
        let ((middle, radius), text, scene) = (self.spot(token.at), &*token.text, self.scene);
        let (line, is_in_color) = (Some((self.ink, LINE * radius)), scene.diagram.style.is_in_color());
        let square =
            |across: f64, down: f64| Rect::from_center_size(middle, (2.0 * across * radius, 2.0 * down * radius));
        let light = if is_in_color { Color::WHITE } else { self.paper };
        match token.kind {
            TokenKind::Label if text.chars().count() <= 3 => {
                let is_ringed =
                    scene.lane_width().is_some() || scene.likeness().is_some() || scene.diagram.route.is_some();
                self.plate(
                    "token",
                    &kurbo::Circle::new(middle, 0.95 * radius),
                    self.paper,
                    line.filter(|_| is_ringed),
                    pen,
                )?;
                self.write(text, middle, [size * radius, 1.6 * radius], self.ink, pen)
            }
            TokenKind::Label | TokenKind::Question => {
                let across = if scene.lane_width().is_some() { 1.5 } else { 1.04 };
                let is_question = token.kind == TokenKind::Question;
                let (fill, ink) = if is_question { (self.ink, self.paper) } else { (self.paper, self.ink) };
                self.plate(
                    "token",
                    &square(across, 0.72).to_rounded_rect(0.25 * radius),
                    fill,
                    line.filter(|_| !is_question),
                    pen,
                )?;
                let text = if has_words(text) { text.into() } else { text.replace(' ', "\u{200a}") };
                self.write(&text, middle, [0.85 * radius, 1.84 * across * radius], ink, pen)
            }
            TokenKind::Item => match &scene.item {
                Some(item) => {
                    let side = if scene.trail.is_some() { 2.2 } else { 1.6 } * radius;
                    if scene.trail.is_none() {
                        // A picture alone may have the tone of the floor.
                        self.plate("token", &kurbo::Circle::new(middle, 1.05 * radius), light, line, pen)?;
                    }
                    Placed::new(item, middle, side).paint("item", scene.inking(side), pen)
                }
                None => {
                    let corners = [(-0.42, -0.62), (0.42, -0.62), (0.8, -0.15), (0.0, 0.75), (-0.8, -0.15)];
                    let gem =
                        || crate::draw::canvas::polygon(corners.map(|corner| middle + Vec2::from(corner) * radius));
                    pen.shape(
                        "item",
                        Paint::Fill(if is_in_color { GOLD } else { self.paper.towards(self.ink, 0.3) }),
                        gem(),
                    )?;
                    pen.shape("item", Paint::Stroke(self.ink, (1.5 * LINE * radius).max(scene.thinnest)), gem())
                }
            },
            TokenKind::Key(number) => {
                let (color, at) = (self.lock_color(number), |x: f64, y: f64| middle + Vec2::new(x, y) * radius);
                for (color, width) in [(self.paper, 0.42), (color, 0.2)] {
                    pen.path("key", Paint::Stroke(color, (width * radius).max(scene.thinnest)), |pen| {
                        let lines =
                            [[(0.1, 0.1), (0.8, 0.8)], [(0.76, 0.76), (0.52, 0.98)], [(0.5, 0.5), (0.28, 0.72)]];
                        lines.into_iter().try_for_each(|[from, to]| pen.line(at(from.0, from.1), at(to.0, to.1)))
                    })?;
                }
                let bow = at(-0.3, -0.3);
                self.plate("key", &kurbo::Circle::new(bow, 0.62 * radius), light, Some((color, 0.17 * radius)), pen)?;
                self.write(text, bow, [0.9 * radius, radius], color, pen)
            }
            TokenKind::Gate(number) => {
                let arch = square(0.92, 0.98).to_rounded_rect((0.9 * radius, 0.9 * radius, 0.0, 0.0));
                self.plate("gate", &arch, self.lock_color(number), Some((self.paper, LINE * radius)), pen)?;
                self.write(text, middle + Vec2::new(0.0, 0.1 * radius), [1.35 * radius, 1.5 * radius], light, pen)
            }
            TokenKind::Number => {
                let is_start = scene.diagram.subject.start() == Some(token.at);
                let ring = line.filter(|_| is_start);
                self.plate(
                    "token",
                    &kurbo::Circle::new(middle, if is_start { 0.9 } else { 0.62 } * radius),
                    scene.floor,
                    ring,
                    pen,
                )?;
                self.write(text, middle, [1.2 * radius, 1.6 * radius], self.ink, pen)
            }
            TokenKind::Arrow(next) => self.arrow(token.at, next, radius, pen),
        }
    }

    /// In the passage between two cells.
    fn arrow(&self, pos: Pos, next: Pos, radius: f64, pen: &mut Pen<'_>) -> Result<()> {
        const RED: Color = Color::hex(0xd32f2f);
        let Subject::Maze(maze) = self.scene.diagram.subject else { return Ok(()) };
        let Some((cell, side)) = maze.side_towards(pos, next) else { return Ok(()) };
        let gate =
            self.scene.trail.as_ref().map_or(maze.grid.gate(cell, side).0, |trail| trail.lanes.gate(cell, side).0);
        let heading = if maze.grid.kind().has_rings() && self.scene.trail.is_none() {
            // Either along a ring or across it.
            let (outwards, onwards) = (gate - maze.grid.bounds().center(), self.spot(next).0 - self.spot(pos).0);
            let axis = if pos.y == next.y { outwards.turn_90() } else { outwards };
            axis * axis.dot(onwards).signum()
        } else if self.scene.trail.is_some() {
            self.spot(next).0 - self.spot(pos).0
        } else {
            maze.grid.outside(cell, side, 1.0) - maze.grid.outside(cell, side, 0.0)
        };
        let reach = heading.normalize() * 0.85 * radius.min(self.spot(next).1);
        let color = if self.scene.diagram.style.is_in_color() && self.paper.is_light() { RED } else { self.ink };
        // Across a seam it stands within each of the two cells.
        let places = match maze.link_between(pos, next) {
            Some((_, [_, far])) => {
                let inwards = (self.spot(next).0 - maze.grid.gate(far.cell, far.side).0).normalize() * reach.hypot();
                vec![(gate - reach, reach), (maze.grid.gate(far.cell, far.side).0 + inwards, inwards)]
            }
            None => vec![(gate, reach)],
        };
        for paint in
            [Paint::Stroke(self.scene.floor, (0.2 * reach.hypot()).max(self.scene.thinnest)), Paint::Fill(color)]
        {
            pen.path("arrow", paint, |pen| {
                places.iter().try_for_each(|&(middle, reach)| marks::arrow(pen, middle - reach, middle + reach))
            })?;
        }
        Ok(())
    }

    /// The number of each jump, in the corner of the cell that it lands on.
    fn number_the_jumps(&self, pen: &mut Pen<'_>) -> Result<()> {
        let landings = self.scene.diagram.route.iter().flat_map(|route| &route.positions()[1..]);
        for (number, &pos) in (1..).zip(landings) {
            let corner = self.spot(pos).0 + Vec2::new(-0.28, -0.28);
            self.plate("token", &kurbo::Circle::new(corner, 0.19), self.scene.palette.route, None, pen)?;
            self.write(&number.to_string(), corner, [0.26, 0.3], self.paper, pen)?;
        }
        Ok(())
    }
}

pub(super) fn paint(scene: &Scene<'_>, pen: &mut Pen<'_>) -> Result<()> {
    let Some(notation) = &scene.notation else { return Ok(()) };
    let (painter, kind) = (TokenPainter::new(scene)?, scene.diagram.subject.puzzle());
    if matches!(kind, Some(PuzzleKind::Ice | PuzzleKind::Jump)) {
        // The move has to end here, and not only pass.
        let stars = scene.diagram.subject.goals().iter().map(|&goal| painter.spot(goal));
        let color = if scene.illustration.is_some() { painter.ink } else { scene.palette.goal };
        pen.path("goal", Paint::Fill(color), |pen| {
            { stars }.try_for_each(|(middle, radius)| marks::star(pen, middle, radius))
        })?;
    }
    if let (Some(PuzzleKind::NoLeftTurn), Subject::Maze(maze)) = (kind, scene.diagram.subject)
        && !maze.doors().contains(&maze.start)
    {
        // The first move may go any way.
        for next in maze.passages(maze.start).into_iter().filter(|_| scene.diagram.route.is_none()) {
            painter.arrow(maze.start, next, 0.55 * painter.spot(next).1, pen)?;
        }
        if let Some(start) = &scene.pictures[0] {
            // A picture no wider than its street would be overlooked.
            let fill = scene.illustration.as_ref().map_or(painter.paper, |own| own.colors.accent);
            painter.plate("start", &kurbo::Circle::new(start.middle, 0.4), fill, Some((painter.ink, 0.03)), pen)?;
            Placed::new(&start.picture, start.middle, 0.6).paint("start-picture", scene.inking(0.6), pen)?;
        }
    }
    // Short labels all have one size, so that none stands out.
    let longest = notation.tokens.iter().filter(|own| own.kind == TokenKind::Label).map(|own| own.text.chars().count());
    let size = if longest.max() > Some(1) { 1.02 } else { 1.25 };
    notation.tokens.iter().try_for_each(|token| painter.token(token, size, pen))?;
    if kind == Some(PuzzleKind::Jump) { painter.number_the_jumps(pen) } else { Ok(()) }
}

pub(super) fn paint_legend(scene: &Scene<'_>, pen: &mut Pen<'_>) -> Result<()> {
    if scene.legend.is_empty() {
        return Ok(());
    }
    let (painter, content) = (TokenPainter::new(scene)?, scene.content());
    let (size, is_a_list) =
        (legend::size_for(content.width()), scene.notation.as_ref().is_some_and(|own| !own.legend.is_empty()));
    for (row, text) in (1..).zip(&scene.legend) {
        let (line, width) = painter.line(text.trim_end(), Weight::Regular)?;
        let own = size.min((content.width() - 2.0 * size) / width);
        let left = if is_a_list { content.x0 + size } else { content.center().x - own * width / 2.0 };
        let placed =
            Affine::scale(own).then_translate(Vec2::new(left, content.y1 + f64::from(row) * legend::LEADING * size));
        pen.shape("legend", Paint::Whole(scene.diagram.style.palette().wall), segments_of(&line, placed))?;
    }
    Ok(())
}
