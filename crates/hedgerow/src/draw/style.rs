//! How a drawing looks: lengths, themes and pictures.

use std::str::FromStr;

use super::{color::Color, photograph::Photograph, picture::Picture, topic::Topic};
use crate::base::{
    error::{Error, Result, quoted},
    names::{named_enum, optional_setters},
};

/// A length on screen or on paper. It parses from a number with `px`, `mm`, `cm`, `in` or `pt`;
/// a bare number is pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub(crate) amount: f64,
    /// Whether the amount is in millimetres, not pixels.
    pub(crate) physical: bool,
}

pub(crate) const MM_IN_AN_INCH: f64 = 25.4;

impl Length {
    /// A number of pixels. On paper there are 96 to the inch.
    pub const fn px(pixels: f64) -> Self {
        Self { amount: pixels, physical: false }
    }

    /// A number of millimetres. A PNG sized this way has 300 pixels to the inch.
    pub const fn mm(millimetres: f64) -> Self {
        Self { amount: millimetres, physical: true }
    }

    /// This length in a unit of which there are `per_inch` to the inch and `per_pixel` to a pixel.
    pub(crate) fn measure(self, per_inch: f64, per_pixel: f64) -> f64 {
        self.amount * if self.physical { per_inch / MM_IN_AN_INCH } else { per_pixel }
    }

    fn checked(self, text: &str) -> Result<Self> {
        if (0.01..=10_000.0).contains(&self.amount) { Ok(self) } else { Err(not_a_length(text)) }
    }
}

fn not_a_length(text: &str) -> Error {
    Error::usage(format!(
        "{} is not a usable length; write 0.01 to 10000 with a unit, such as 24px or 5mm",
        quoted(text)
    ))
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let number = text.trim_end_matches(char::is_alphabetic);
        let amount: f64 = number.trim().parse().map_err(|_| not_a_length(text))?;
        let length = match text[number.len()..].to_lowercase().as_str() {
            "" | "px" => Self::px(amount),
            "mm" => Self::mm(amount),
            "cm" => Self::mm(amount * 10.0),
            "in" => Self::mm(amount * MM_IN_AN_INCH),
            "pt" => Self::mm(amount * MM_IN_AN_INCH / 72.0),
            _ => return Err(not_a_length(text)),
        };
        length.checked(text)
    }
}

named_enum! {
    /// A named set of colours and a weight of line.
    #[derive(Default)]
    pub enum Theme as "theme" {
        /// Near-black on white, with coloured marks.
        #[default]
        Classic = "classic",
        /// Black and grey only, for printers and plotters.
        Print = "print",
        /// Thick green walls on cream.
        Hedge = "hedge",
        /// White on blue.
        Blueprint = "blueprint",
        /// Pale walls on a dark ground.
        Night = "night",
    }
}

named_enum! {
    /// What is drawn of a maze.
    #[derive(Default)]
    pub enum StyleKind as "style" {
        /// The walls, as lines.
        #[default]
        Walls = "walls",
        /// The corridors, as outlined paths with space between them. Bridges are always drawn so.
        Ribbon = "ribbon",
        /// Winding paths through the scenery of a [`Topic`], from a hero to a goal.
        Trail = "trail",
    }
}

/// How a drawing looks. Whatever is not set comes from the theme.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub(crate) kind: Option<StyleKind>,
    theme: Option<Theme>,
    pub(crate) cell_size: Option<Length>,
    pub(crate) wall_width: Option<Length>,
    pub(crate) wall_height: Option<Length>,
    pub(crate) base: Option<Length>,
    pub(crate) wall_color: Option<Color>,
    pub(crate) route_color: Option<Color>,
    background: Option<Color>,
    pub(crate) transparent: bool,
    pub(crate) start_picture: Option<Picture>,
    pub(crate) goal_picture: Option<Picture>,
    pub(crate) hides_marks: bool,
    pub(crate) topic: Option<Topic>,
    color: Option<bool>,
    pub(crate) hides_face: bool,
    pub(crate) shade: Option<Photograph>,
    pub(crate) has_open_rim: bool,
    /// The rule of a puzzle in another language than English.
    pub(crate) rule_line: Option<String>,
    pub(crate) link_line: Option<String>,
}

/// A style with every colour settled.
#[derive(Clone, Copy)]
pub(crate) struct ThemeColors {
    pub wall: Color,
    pub ground: Color,
    pub route: Color,
    pub start: Color,
    pub goal: Color,
    pub watcher: Color,
    pub obstacle: Color,
    /// The width of a wall as a share of the cell size, unless the style sets one.
    pub weight: f64,
}

impl Style {
    /// The classic theme at a size that suits the format.
    pub fn new() -> Self {
        Self::default()
    }

    optional_setters! {
        /// Whether a maze is drawn as walls, as ribbons or as a trail.
        kind: StyleKind,
        /// The colours and the weight of line.
        theme: Theme,
        /// The distance from one wall to the next across a corridor, or the side of a tile.
        cell_size: Length,
        /// The width of a maze's walls.
        wall_width: Length,
        /// The height of the walls of a solid, above its base.
        wall_height: Length,
        /// The thickness of its base.
        base: Length,
        /// The colour of the walls.
        wall_color: Color,
        /// The colour of the route.
        route_color: Color,
        /// The colour behind everything.
        background: Color,
        /// A picture at the start: outside its door, or if it has none, in its cell.
        start_picture: Picture,
        /// A picture at the goal.
        goal_picture: Picture,
        /// Sets a maze in a scene, with a hero, a goal and scenery. One with no outline is then a trail.
        topic: Topic,
        /// Whether built-in art is in colour, or line art to colour in. It is in colour in every theme but `print`.
        color: bool,
        /// Makes a portrait: the walls vary in width and colour, so that from afar the maze is this picture.
        shade: Photograph,
    }

    /// Whether a built-in shape or a word shows its face and colours under the walls, as it does by default.
    #[must_use]
    pub fn face(mut self, face: bool) -> Self {
        self.hides_face = !face;
        self
    }

    pub(crate) fn is_in_color(&self) -> bool {
        self.color.unwrap_or(self.theme != Some(Theme::Print))
    }

    /// Whether a maze stands in a scene.
    pub(crate) fn is_illustrated(&self) -> bool {
        self.topic.is_some() || self.kind == Some(StyleKind::Trail)
    }

    /// Whether a maze with no outline is drawn as a trail.
    pub(crate) fn prefers_trail(&self) -> bool {
        self.is_illustrated() && self.kind.is_none_or(|kind| kind == StyleKind::Trail)
    }

    /// Whether arrows, a dot and a star mark the ends, as they do by default.
    #[must_use]
    pub fn marks(mut self, marks: bool) -> Self {
        self.hides_marks = !marks;
        self
    }

    /// Leaves the doors of a solid open. They are closed by default, so that a marble stays in.
    #[must_use]
    pub fn open_rim(mut self, open: bool) -> Self {
        self.has_open_rim = open;
        self
    }

    /// Leaves the background out.
    #[must_use]
    pub fn transparent(mut self, transparent: bool) -> Self {
        self.transparent = transparent;
        self
    }

    /// This style, with what it leaves open taken from `other`.
    #[cfg(feature = "book")]
    pub(crate) fn or(self, other: &Self) -> Self {
        Self {
            kind: self.kind.or(other.kind),
            theme: self.theme.or(other.theme),
            cell_size: self.cell_size.or(other.cell_size),
            wall_width: self.wall_width.or(other.wall_width),
            wall_height: self.wall_height.or(other.wall_height),
            base: self.base.or(other.base),
            wall_color: self.wall_color.or(other.wall_color),
            route_color: self.route_color.or(other.route_color),
            background: self.background.or(other.background),
            transparent: self.transparent || other.transparent,
            start_picture: self.start_picture.or_else(|| other.start_picture.clone()),
            goal_picture: self.goal_picture.or_else(|| other.goal_picture.clone()),
            hides_marks: self.hides_marks || other.hides_marks,
            topic: self.topic.or_else(|| other.topic.clone()),
            color: self.color.or(other.color),
            hides_face: self.hides_face || other.hides_face,
            shade: self.shade.or_else(|| other.shade.clone()),
            has_open_rim: self.has_open_rim || other.has_open_rim,
            rule_line: self.rule_line,
            link_line: self.link_line,
        }
    }

    /// The name of each setting that is made, and what a message calls it.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let all = [
            (self.kind.is_some(), "style", "a style"),
            (self.theme.is_some(), "theme", "a theme"),
            (self.cell_size.is_some(), "cell-size", "the cell size"),
            (self.wall_width.is_some(), "wall-width", "the wall width"),
            (self.wall_height.is_some(), "wall-height", "the wall height"),
            (self.base.is_some(), "base", "the base"),
            (self.wall_color.is_some(), "wall-color", "the wall colour"),
            (self.route_color.is_some(), "route-color", "the route colour"),
            (self.background.is_some(), "background", "the background"),
            (self.transparent, "transparent", "transparency"),
            (self.start_picture.is_some(), "start-picture", "a picture at the start"),
            (self.goal_picture.is_some(), "goal-picture", "a picture at the goal"),
            (self.hides_marks, "no-marks", "the marks aside"),
            (self.topic.is_some(), "topic", "a topic"),
            (self.color.is_some(), "color", "colour"),
            (self.hides_face, "no-face", "the face aside"),
            (self.shade.is_some(), "shade", "a photograph"),
            (self.has_open_rim, "open-rim", "an open rim"),
        ];
        all.into_iter().filter(|setting| setting.0).map(|(_, name, words)| (name, words))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.palette().wall == self.palette().ground && !self.transparent {
            return Err(Error::usage("the walls have the colour of the background")
                .hint("wall-color", "change their colour")
                .hint("theme=night", "try a dark theme"));
        }
        let mut lengths = [self.cell_size, self.wall_width, self.wall_height, self.base].into_iter().flatten();
        lengths.try_for_each(|length| length.checked(&length.amount.to_string()).map(drop))
    }

    pub(crate) fn palette(&self) -> ThemeColors {
        let (codes, weight) = match self.theme.unwrap_or_default() {
            Theme::Classic => ([0x16181d, 0xffffff, 0xf07c1e, 0x189a4a, 0xd92b2b, 0x3447b8, 0xb9651b], 0.125),
            Theme::Print => ([0x000000, 0xffffff, 0x9a9a9a, 0x000000, 0x000000, 0x000000, 0x555555], 0.125),
            Theme::Hedge => ([0x24522c, 0xfbf6e4, 0xe0912f, 0x2fb457, 0xd13a2a, 0x3447b8, 0x8a5a2b], 0.34),
            Theme::Blueprint => ([0xffffff, 0x14407f, 0xffc845, 0x4fe08a, 0xff6b5e, 0x9fd0ff, 0xffc845], 0.1),
            Theme::Night => ([0xdfe3ea, 0x14171f, 0xffa23e, 0x3ecf74, 0xff5a52, 0x8fa4ff, 0xe0a04a], 0.125),
        };
        let [wall, ground, route, start, goal, watcher, obstacle] = codes.map(Color::hex);
        ThemeColors {
            wall: self.wall_color.unwrap_or(wall),
            ground: self.background.unwrap_or(ground),
            route: self.route_color.unwrap_or(route),
            start,
            goal,
            watcher,
            obstacle,
            weight,
        }
    }
}
