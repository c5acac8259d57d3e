//! What is to be written: a diagram, and the file that its maze or map came from.

use super::{document::Document, origin::Origin, source::Source};
use crate::{
    base::control::Control,
    draw::{Diagram, overlay::Overlay, style::Style},
    model::{route::Route, subject::Subject},
    sight::{
        Shield,
        guard::plan::GuardPlan,
        plan::Plan,
        timed::{exposure::Exposure, route::TimedRoute},
    },
};

/// A maze or a map, with what is to be shown on it, ready to be written in any format.
///
/// ```
/// use hedgerow::{Drawing, Format, Grid, Recipe};
///
/// let maze = Recipe::new(Grid::square(8, 5)?).seed(1).generate()?;
/// let route = maze.solve()?;
/// let mut svg = Vec::new();
/// Drawing::of(&maze).route(route.as_ref()).write(Format::Svg, &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing<'a> {
    pub(crate) diagram: Diagram<'a>,
    pub(super) source: Option<&'a Source>,
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
    pub(super) origin: Option<&'a Origin>,
    pub(super) cover_tile: Option<u32>,
}

impl<'a> Drawing<'a> {
    /// A plain drawing of `&maze` or `&map`.
    pub fn of(subject: impl Into<Subject<'a>>) -> Self {
        Self { diagram: Diagram::of(subject), source: None, origin: None, cover_tile: None }
    }

    /// A drawing on the user's own file, where the format allows: as a PNG, a maze that was read
    /// from a picture is that picture with the route over it, and a Tiled map in its own format is that
    /// map with the plan or the route added. A native document keeps its own keys. Otherwise this is [`of`](Self::of),
    /// except that it is never saved over the file that was read if anything in that would be lost.
    pub fn over(document: &'a Document) -> Self {
        Self { source: document.source.as_ref(), origin: document.origin.as_deref(), ..Self::of(document) }
    }

    /// Shows a route.
    #[must_use]
    pub fn route(mut self, route: impl Into<Option<&'a Route>>) -> Self {
        self.diagram.route = route.into();
        self
    }

    /// Shows the obstacles of a plan on its map, and in pictures the sight lines and what is seen.
    #[must_use]
    pub fn plan(mut self, plan: impl Into<Option<&'a Plan>>) -> Self {
        self.diagram.plan = plan.into();
        self
    }

    /// Shades in pictures what the watchers see under these rules. The `lp` format writes their model.
    #[must_use]
    pub fn shield(mut self, shield: impl Into<Option<&'a Shield>>) -> Self {
        self.diagram.shield = shield.into();
        self
    }

    /// Shows a route in time. As GIF or SVG it is an animation of the watchers, what they see and the player. Other pictures
    /// mark its waits.
    #[must_use]
    pub fn timed(mut self, route: &'a TimedRoute) -> Self {
        self.diagram.overlay = Some(Overlay::Timed(route));
        self.route(route.route())
    }

    /// Shows each tile's share of the time in sight, or if it `counts_watchers` their number: in a picture as a heat map, as
    /// `csv` or `npy` as an array, and in an editor's map as a layer.
    #[must_use]
    pub fn exposure(mut self, exposure: &'a Exposure, counts_watchers: bool) -> Self {
        self.diagram.overlay = Some(Overlay::Exposure { exposure, counts_watchers });
        self
    }

    /// Shows the map of a plan with its watchers, and in pictures what they see.
    #[must_use]
    pub fn guards(mut self, plan: &'a GuardPlan) -> Self {
        (self.diagram.subject, self.diagram.overlay) = (plan.map().into(), Some(Overlay::Guards(plan)));
        self
    }

    /// Writes a plan into the Tiled map that it was made for as this tile, and not as objects. The id is as in the
    /// map's layer data.
    #[must_use]
    pub fn cover_tile(mut self, id: impl Into<Option<u32>>) -> Self {
        self.cover_tile = id.into();
        self
    }

    /// Colours each cell by its distance from the start.
    #[must_use]
    pub fn heat(mut self, heat: bool) -> Self {
        self.diagram.heat = heat;
        self
    }

    /// Colours the text formats with escape codes, for a terminal.
    #[must_use]
    pub fn ansi(mut self, ansi: bool) -> Self {
        self.diagram.ansi = ansi;
        self
    }

    /// Sets the look of pictures.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.diagram.style = style;
        self
    }

    /// Reports the progress of writing to `control`, which can also stop it.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.diagram.control = control.clone();
        self
    }
}
