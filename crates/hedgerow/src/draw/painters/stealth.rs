//! Painting routes in time, exposure, and the watchers of a plan.

use kurbo::{Point, Rect};

use super::tiles::{centre, paint_watchers, trace_tiles};
use crate::{
    base::{
        bits::Bits,
        error::{Result, counted},
        pos::Pos,
    },
    draw::{
        canvas::{Paint, Pen},
        color::Color,
        overlay::{Film, FilmPart, Overlay},
        scene::Scene,
    },
    graph::Places,
    model::map::Map,
    sight::{
        guard::plan::GuardPlan,
        timed::{exposure::Exposure, route::TimedRoute},
    },
};

/// Exposure has so many bands, besides that of what is never seen.
const BANDS: u32 = 10;
const SAFE: Color = Color::hex(0xcfeedd);
/// From seldom to always. It darkens throughout, so it survives a photocopier.
const RAMP: [u32; 4] = [0xfff3b0, 0xfdb95b, 0xec6a3c, 0xb5252f];
/// The width of a digit or a letter of small print, in ems.
const ADVANCE: f64 = 0.62;

/// Sets small print that is about `middle`.
fn label(text: &str, middle: Point, size: f64, color: Color, pen: &mut Pen<'_>) -> Result<()> {
    let end = Point::new(middle.x + text.chars().count() as f64 * ADVANCE * size / 2.0, middle.y + 0.36 * size);
    pen.canvas.small_print(text, pen.transform * end, size * pen.transform.scale, color)
}

/// The line under the map, which ends at its right edge.
fn caption(scene: &Scene<'_>, text: &str, pen: &mut Pen<'_>) -> Result<()> {
    let size = scene.key_size();
    let end = pen.transform * Point::new(scene.bounds.x1, scene.bounds.y1 + 1.6 * size);
    pen.canvas.small_print(text, end, size * pen.transform.scale, scene.palette.wall)
}

/// A scale of exposure: the band of each tile, and how many there are.
struct Bands<'a> {
    exposure: &'a Exposure,
    /// Where watchers are counted, the number that the last band stands for.
    most: Option<u32>,
}

impl<'a> Bands<'a> {
    fn new(exposure: &'a Exposure, counts_watchers: bool) -> Self {
        Self { exposure, most: counts_watchers.then(|| exposure.watchers.iter().fold(1, |a, &b| a.max(b)).min(BANDS)) }
    }

    fn count(&self) -> u32 {
        self.most.unwrap_or(BANDS)
    }

    fn of(&self, pos: Pos) -> Option<u32> {
        let share = self.exposure.share(pos)?;
        Some(
            self.most
                .map_or((share * f64::from(BANDS) - 1e-9).ceil() as u32, |most| self.exposure.watchers(pos).min(most)),
        )
    }

    fn color(&self, band: u32) -> Color {
        let Some(above) = band.checked_sub(1) else { return SAFE };
        let place = f64::from(above) / f64::from((self.count() - 1).max(1)) * (RAMP.len() - 1) as f64;
        let step = (place as usize).min(RAMP.len() - 2);
        Color::hex(RAMP[step]).towards(Color::hex(RAMP[step + 1]), place - step as f64)
    }

    fn name(&self, band: u32) -> String {
        match self.most {
            _ if band == 0 => "safe".into(),
            Some(BANDS) if band == BANDS => format!("{band}+"),
            Some(_) => band.to_string(),
            None => format!("{}%", band * 100 / BANDS),
        }
    }
}

/// Paints each frame of a film, unless only a plate is wanted.
fn each_frame(film: &Film<'_>, pen: &mut Pen<'_>, paint: impl Fn(u64, &mut Pen<'_>) -> Result<()>) -> Result<()> {
    (0..film.frames).filter(|_| film.shown == FilmPart::Frames).try_for_each(|tick| {
        pen.canvas.frame(Some((film.stay(tick), film.length())))?;
        paint(tick, pen)?;
        pen.canvas.frame(None)
    })
}

/// What goes on the floor, under the walls.
pub(super) fn paint_floor(scene: &Scene<'_>, map: &Map, pen: &mut Pen<'_>) -> Result<()> {
    if let Some(Overlay::Exposure { exposure, counts_watchers }) = scene.diagram.overlay {
        let bands = Bands::new(exposure, counts_watchers);
        for band in 0..=bands.count() {
            let is_in = |node| bands.of(map.frame.pos(node)) == Some(band);
            pen.path("exposure", Paint::Fill(bands.color(band)), |pen| trace_tiles(map, pen, is_in))?;
        }
    }
    let Some(film) = &scene.film else { return Ok(()) };
    let tint = Paint::Fill(scene.palette.ground.towards(scene.palette.goal, 0.3));
    let is_lit = |node| film.timeline.still.get(node) || film.shown == FilmPart::Plate { is_lit: true };
    pen.path("seen", tint, |pen| trace_tiles(map, pen, |node| is_lit(node) && map.floor.get(node)))?;
    each_frame(film, pen, |tick, pen| {
        let mut seen = Bits::new(film.timeline.still.len())?;
        film.timeline.moving().iter().for_each(|watch| watch.field(tick).add_to(&mut seen));
        pen.path("seen", tint, |pen| trace_tiles(map, pen, |node| seen.get(node)))
    })
}

/// What goes over all else.
pub(super) fn paint_top(scene: &Scene<'_>, pen: &mut Pen<'_>) -> Result<()> {
    match (scene.diagram.overlay, &scene.film) {
        (_, Some(film)) => each_frame(film, pen, |tick, pen| paint_actors(scene, film.route, tick, pen)),
        (Some(Overlay::Timed(route)), None) => paint_waits(scene, route, pen),
        (Some(Overlay::Exposure { exposure, counts_watchers }), _) => {
            paint_key(scene, &Bands::new(exposure, counts_watchers), pen)
        }
        (Some(Overlay::Guards(plan)), _) => paint_guards(scene, plan, pen),
        (None, None) => Ok(()),
    }
}

/// The watchers who move, the player and the time.
pub(crate) fn paint_actors(scene: &Scene<'_>, route: &TimedRoute, tick: u64, pen: &mut Pen<'_>) -> Result<()> {
    paint_watchers(route.watchers_at(tick).into_iter(), scene.palette.watcher, scene.palette.ground, pen)?;
    let Some((&player, ticks)) = route.positions().get(tick as usize).zip(route.ticks()) else {
        return caption(scene, &format!("no route: tick {tick}"), pen);
    };
    let palette = scene.palette;
    for (color, radius) in [(palette.wall, 0.5), (palette.ground, 0.42), (palette.route, 0.33)] {
        pen.path("player", Paint::Fill(color), |pen| pen.circle(centre(player), radius))?;
    }
    caption(scene, &format!("tick {tick} of {ticks}"), pen)
}

/// A disc on each tile where the player waits, with the ticks.
fn paint_waits(scene: &Scene<'_>, route: &TimedRoute, pen: &mut Pen<'_>) -> Result<()> {
    let (palette, mut has_waits) = (scene.palette, false);
    for stay in route.positions().chunk_by(|a, b| a == b).filter(|stay| stay.len() > 1) {
        let ticks = (stay.len() - 1).to_string();
        for (color, radius) in [(palette.route, 0.56), (palette.ground, 0.44)] {
            pen.path("waits", Paint::Fill(color), |pen| pen.circle(centre(stay[0]), radius))?;
        }
        label(&ticks, centre(stay[0]), (1.15 / ticks.len() as f64).min(0.66), palette.wall, pen)?;
        has_waits = true;
    }
    let whole = route.ticks().map_or("no route".into(), |ticks| counted(ticks, "tick"));
    caption(scene, &format!("{whole}{}", if has_waits { "; a number is a wait" } else { "" }), pen)
}

fn paint_key(scene: &Scene<'_>, bands: &Bands<'_>, pen: &mut Pen<'_>) -> Result<()> {
    let (size, bounds) = (scene.key_size(), scene.bounds);
    let (width, top) = (3.0 * size, bounds.y1 + 0.5 * size);
    for band in 0..=bands.count() {
        let left = bounds.x0 + f64::from(band) * width;
        let (swatch, color) = (Rect::new(left, top, left + width, top + 1.5 * size), bands.color(band));
        pen.path("key", Paint::Fill(color), |pen| pen.rectangle(swatch))?;
        label(
            &bands.name(band),
            swatch.center(),
            0.9 * size,
            if color.is_light() { Color::BLACK } else { Color::WHITE },
            pen,
        )?;
    }
    caption(scene, if bands.most.is_some() { "watchers" } else { "of the time" }, pen)
}

/// The new watchers have the colour of what a plan adds, and a cross marks each tile that stays unseen.
fn paint_guards(scene: &Scene<'_>, plan: &GuardPlan, pen: &mut Pen<'_>) -> Result<()> {
    pen.path("unseen", Paint::Stroke(scene.palette.goal, 0.09), |pen| {
        plan.unseen().iter().map(|&pos| centre(pos)).try_for_each(|Point { x, y }| {
            [-0.22, 0.22].into_iter().try_for_each(|rise| pen.line((x - 0.22, y - rise), (x + 0.22, y + rise)))
        })
    })?;
    paint_watchers(plan.watchers().iter().copied(), scene.palette.obstacle, scene.palette.ground, pen)
}
