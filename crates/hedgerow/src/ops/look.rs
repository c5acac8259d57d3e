//! The settings for how a drawing looks, and for the sheet that it fills.

use super::settings::{
    describe::Kind,
    parse::{FromValue, Settings, ValueSlot, settings},
    value::Value,
};
use crate::base::{error::Result, language::Language};
#[cfg(feature = "book")]
use crate::book::{paper::Paper, typeset::poster::Poster};
use crate::draw::{
    color::Color,
    photograph::Photograph,
    picture::Picture,
    style::{Length, Style, StyleKind, Theme},
    topic::Topic,
};

settings! {
    /// The part of a look that a book has too.
    pub struct Colors {
        /// Draw the walls, the corridors as ribbons, or a trail through scenery
        style: Option<StyleKind> { value("NAME"), default(StyleKind::Walls) }
        /// Colours and weight of line
        theme: Option<Theme> { value("NAME") }
        /// The width of the walls, such as 3px or 0.5mm
        wall_width: Option<Length> { value("LENGTH") }
        /// The colour of the walls, such as navy or '#24522c'
        wall_color: Option<Color> { value("COLOR") }
        /// The colour of the route
        route_color: Option<Color> { value("COLOR") }
        /// The colour behind everything
        background: Option<Color> { value("COLOR") }
        /// A picture at the start: a name such as mouse, an emoji, or a PNG, JPEG or SVG file
        start_picture: Option<Picture> { value("NAME|FILE") }
        /// A picture at the goal, such as cheese
        goal_picture: Option<Picture> { value("NAME|FILE") }
        /// Draw the built-in art in colour, even in the print theme, where it is line art
        color: Option<bool> {}
        /// Show the face and colours of a shape or a word under the walls
        face: Option<bool> { negated("no-face", "Leave out the face and colours of a shape or a word") }
        /// Show the ends with arrows and marks
        marks: Option<bool> { negated("no-marks", "Leave out the arrows and marks at the ends") }
    }
}

impl Colors {
    pub(super) fn style(&self) -> Style {
        Style::new()
            .kind(self.style)
            .theme(self.theme)
            .wall_width(self.wall_width)
            .wall_color(self.wall_color)
            .route_color(self.route_color)
            .background(self.background)
            .start_picture(self.start_picture.clone())
            .goal_picture(self.goal_picture.clone())
            .color(self.color)
            .face(self.face != Some(false))
            .marks(self.marks != Some(false))
    }
}

settings! {
    pub struct Look under "Look of SVG, PNG and PDF" {
        /// From one wall to the next, such as 32px or 5mm
        cell_size: Option<Length> { value("LENGTH") }
        /// Set the maze in a scene, with a hero, a goal and scenery
        topic: Option<Topic> { value("NAME") }
        /// Make a portrait: vary the walls so that from afar the maze is this photograph
        shade: Option<Photograph> { value("PHOTO") }
        colors: Colors {}
        /// Leave the background out
        transparent: bool { excludes(&["background"]) }
        /// For STL: the height of the walls
        wall_height: Option<Length> { value("LENGTH"), default("0.6 of the cell size") }
        /// For STL: the thickness of the base
        base: Option<Length> { value("LENGTH"), default("2mm") }
        /// For STL and cut: leave the doors open; a marble then rolls out
        open_rim: bool {}
    }
}

impl Look {
    pub fn style(&self) -> Style {
        let sized = self.colors.style().cell_size(self.cell_size).wall_height(self.wall_height).base(self.base);
        sized.transparent(self.transparent).topic(self.topic.clone()).shade(self.shade.clone()).open_rim(self.open_rim)
    }
}

/// A look as the value of one setting.
pub struct IntendedLook(pub(super) Look);

impl FromValue for IntendedLook {
    const KIND: Kind = Kind::Look;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let Value::Record(given) = value else { return Err(slot.wrong(&value, "the options of a drawing, by name")) };
        Look::parse(given, slot.caller).map(Self)
    }
}

settings! {
    #[cfg_attr(not(feature = "book"), expect(dead_code, reason = "no paper can be given"))]
    pub struct Sheet under "Sheet" {
        /// Fill one sheet of this size: a0 to a5, letter, tabloid, WxHmm or WxHin
        paper: Option<SheetSize> { value("SIZE") }
        /// Turn the sheet on its side
        landscape: bool { needs("paper") }
        /// A title over the maze
        title: Option<String> { value("TEXT"), needs("paper") }
        /// The language of the caption that a topic brings
        language: Option<Language> { value("CODE"), default(Language::default()), needs("paper") }
    }
}

#[cfg(feature = "book")]
type SheetSize = Paper;
#[cfg(feature = "book")]
super::settings::plain::parsed_from_text!(Paper: Text);

#[cfg(feature = "book")]
impl Sheet {
    pub(super) fn poster(&self) -> Option<Poster> {
        Some(
            self.title
                .iter()
                .fold(Poster::new(self.paper?).landscape(self.landscape).language(self.language), Poster::title),
        )
    }
}

/// Without the feature, asking for paper is an error that names it.
#[cfg(not(feature = "book"))]
pub enum SheetSize {}
#[cfg(not(feature = "book"))]
super::settings::plain::parsed_from_text!(SheetSize: Text);

#[cfg(not(feature = "book"))]
impl std::str::FromStr for SheetSize {
    type Err = crate::base::error::Error;

    fn from_str(_: &str) -> Result<Self> {
        Err(Self::Err::left_out("book"))
    }
}
