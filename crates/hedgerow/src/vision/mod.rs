//! Reading pictures. Each way of reading one checks its own result, and they are tried in turn,
//! from the most exact to the least: a pixel a tile, a drawn lattice of cells, askew or straight,
//! larger tiles, and last the bare pixels. What none of them accepts is no maze.

mod cells;
pub(crate) mod decode;
mod figure;
mod freehand;
mod ink;
mod marks;
mod plane;
mod ruling;
mod skew;
pub(crate) mod standout;
mod tiles;

use self::{
    figure::MazeInk,
    freehand::Freehand,
    ink::{Colors, Inks},
    marks::{Blob, MarkedEnds},
    plane::{Plane, Rgb, luma},
    ruling::Ruling,
    skew::Skew,
    tiles::TileGrid,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        hint::Message,
        limits,
        pos::Pos,
    },
    draw::{color::Color, origin::Backdrop},
    graph::Places,
    grid::plane::Point,
    model::{draft::Found, map::Map},
};

/// The ink from which a pixel counts as wall; the same with a wall's soft edge, but not yet a grey
/// route; and for walls that are thin and faint.
const INKED: u8 = 128;
const SOFT: u8 = 108;
const FAINT: u8 = 72;
/// A crisp picture with no longer side than this is a pixel a tile, unless a lattice is found in it.
const SMALL_SIDE: usize = 64;

/// One picture being read: what the user has said of it, and what is found besides its walls.
pub(crate) struct Inspection<'a> {
    /// The colour of the walls.
    pub wall: Option<&'a str>,
    /// Whether each pixel is a tile, whatever the picture shows.
    pub as_pixels: bool,
    /// Whether it is an error when an end can be neither seen nor guessed.
    pub needs_ends: bool,
    pub control: &'a Control,
    /// The start and the goal that the user chose, which may be moved onto the floor.
    pub given: [Option<Pos>; 2],
    pub notes: Vec<Message>,
    pub backdrop: Option<Backdrop>,
}

fn no_maze() -> Error {
    Error::input("no maze can be made out in this picture")
        .advice("crop it to the maze")
        .hint("wall", "name the walls' colour")
        .hint("from=pixels", "take each pixel as a tile")
}

pub(crate) fn read(bytes: &[u8], inspection: &mut Inspection<'_>) -> Result<Found> {
    let Inspection { wall, control, as_pixels: is_forced, .. } = *inspection;
    let mut attempt = Attempt { bytes, inspection };
    if let Some(map) = decode::bilevel(bytes, control)?.filter(|_| wall.is_none()) {
        if is_forced {
            return attempt.accept_tiles(TileGrid::of_pixels(map), &[]);
        } else if tiles::is_fine(&map) || map.size().area() > limits::PICTURE_PIXELS {
            return attempt.pixels(map, &[], true)?.ok_or_else(no_maze);
        }
    }
    let mut photo = decode::opaque(&decode::rgba(bytes)?)?;
    let mut colors = Colors::of(&photo);
    let is_crisp = colors.is_crisp(&photo);
    let outline = Inks::of_outline(&photo).filter(|_| wall.is_none());
    if !is_crisp
        && !is_forced
        && outline.is_none()
        && let Some(lit) = ink::evenly_lit(&photo)?
    {
        (colors, photo) = (Colors::of(&lit), lit);
    }
    let chosen = wall.map(str::parse::<Color>).transpose()?;
    let (usual, light, others) = match chosen {
        Some(color) => (colors.with_wall(color.0), None, Vec::new()),
        None => (colors.dark_on_light(), colors.light_on_dark(), colors.others().collect()),
    };
    let inks = usual.or(is_forced.then_some(Inks::new([255; 3], [0; 3]))).ok_or_else(no_maze)?;
    let density = inks.density(&photo)?;
    let ink = density.map(|ink| ink >= INKED)?;
    let as_map = || {
        let mut map = Map::solid(ink.width as u64, ink.height as u64)?;
        map.frame.clone().nodes().zip(&ink.data).for_each(|(node, &is_ink)| map.floor.put(node, !is_ink));
        Ok::<_, Error>(map)
    };
    if is_forced {
        return attempt.accept_tiles(TileGrid::of_pixels(as_map()?), &marks::colored(&photo, inks, 1.0)?);
    }
    if is_crisp
        && let map = as_map()?
        && tiles::is_fine(&map)
    {
        return attempt.pixels(map, &marks::colored(&photo, inks, 1.0)?, true)?.ok_or_else(no_maze);
    }

    let others = others.into_iter().filter(|&other| other != inks && Some(other) != light);
    // An outline that is paler than the walls may be just their soft edge.
    let is_new = |outline: &Inks| {
        (!outline.is_like(inks) || colors.is_washed())
            && inks.mix(outline.wall).is_none_or(|mix| !(0.1..0.9).contains(&mix))
    };
    let mut ways: Vec<_> = light.map(Way::Lines).into_iter().chain(outline.filter(is_new).map(Way::Cells)).collect();
    ways.extend([Way::Askew, Way::Cells(inks)].into_iter().chain(outline.map(Way::Cells)).chain([Way::Tiles]));
    ways.extend(others.map(Way::Lines).chain(light.map(Way::Freehand)).chain([Way::Freehand(inks)]));
    let mut meter = control.meter("Looking", ways.len());
    for way in ways {
        meter.poll()?;
        let found = match way {
            Way::Lines(inks) => attempt.cells(&photo, inks, None, true)?,
            Way::Cells(inks) => attempt.cells(&photo, inks, None, false)?,
            Way::Tiles => attempt.tiles(&photo, inks, &density, &ink)?,
            Way::Askew => match Skew::of(&density.map(|ink| ink >= SOFT)?) {
                Some(skew) => attempt.cells(&skew.straighten(&photo, inks.paper)?, inks, Some(skew), false)?,
                None => None,
            },
            Way::Freehand(_) if is_crisp && ink.width.max(ink.height) <= SMALL_SIDE => None,
            Way::Freehand(inks) => attempt.freehand(&photo, inks, is_crisp)?,
        };
        if let Some(found) = found {
            return Ok(found);
        }
        meter.tick()?;
    }
    let found = if is_crisp { attempt.pixels(as_map()?, &marks::colored(&photo, inks, 1.0)?, false)? } else { None };
    found.ok_or_else(no_maze)
}

enum Way {
    /// Cells between thin lines of an unusual colour.
    Lines(Inks),
    Cells(Inks),
    Tiles,
    Askew,
    Freehand(Inks),
}

struct Attempt<'a, 'b> {
    bytes: &'a [u8],
    inspection: &'a mut Inspection<'b>,
}

impl Attempt<'_, '_> {
    fn keep_backdrop(&mut self, [across, down]: [Ruling; 2], corridor: f64, skew: Option<Skew>) {
        let place = |x: usize, y: usize| {
            let point = (across.line(x), down.line(y));
            skew.map_or(point, |skew| skew.undo(point))
        };
        let corner = place(0, 0);
        let [across, down] = [place(1, 0), place(0, 1)].map(|(x, y)| (x - corner.0, y - corner.1));
        self.inspection.backdrop = Some(Backdrop { file: self.bytes.into(), corner, across, down, corridor });
    }

    fn cells(&mut self, photo: &Plane<Rgb>, inks: Inks, skew: Option<Skew>, only_thin: bool) -> Result<Option<Found>> {
        let density = inks.density(photo)?;
        for threshold in [INKED, FAINT] {
            let Some(figure) = MazeInk::find(&density, threshold, true)?.filter(|figure| figure.share > 0.3) else {
                continue;
            };
            let Some(mut drawn) = cells::read(&figure, &density)? else { continue };
            let (pitch, stroke) = (drawn.rulings[0].pitch(), figure.stroke as f64);
            // Walls as wide as the corridors, with square corners, are tiles.
            let (corner, inset) = ((figure.area.0[0].start, figure.area.0[1].start), figure.stroke / 12);
            let is_square = density[(corner.0 + inset, corner.1 + inset)] > 200;
            if only_thin && stroke > 0.45 * pitch
                || skew.is_none() && is_square && (2.0 * stroke - pitch).abs() < 0.1 * pitch
            {
                return Ok(None);
            }
            let mut blobs = marks::colored(photo, inks, pitch)?;
            blobs.extend(figure.blobs);
            drawn.mark(&blobs, &mut self.inspection.notes);
            if drawn.unclear > 0 {
                let count = drawn.unclear;
                self.inspection
                    .notes
                    .push(Message::new(format!("partly drawn walls, {count} in all, are what they most resemble")));
            }
            self.keep_backdrop(drawn.rulings, pitch - stroke, skew);
            return Ok(Some(Found::Maze(drawn.draft)));
        }
        Ok(None)
    }

    fn tiles(
        &mut self,
        photo: &Plane<Rgb>,
        inks: Inks,
        density: &Plane<u8>,
        ink: &Plane<bool>,
    ) -> Result<Option<Found>> {
        let Some(figure) = MazeInk::find(density, INKED, false)? else { return Ok(None) };
        let Some(tiled) = tiles::read(photo, ink, &figure)? else { return Ok(None) };
        let blobs = marks::colored(photo, inks, tiled.rulings[0].pitch())?;
        self.accept_tiles(tiled, &blobs).map(Some)
    }

    /// One pixel a tile. Unless walls and corridors are that `fine`, only an outer wall or a small
    /// size tells a map from a drawing of something else.
    fn pixels(&mut self, map: Map, blobs: &[Blob], fine: bool) -> Result<Option<Found>> {
        let tiled = TileGrid::of_pixels(map).trimmed()?;
        let is_small = tiled.map.frame.width.max(tiled.map.frame.height) <= SMALL_SIDE;
        if !(fine || is_small || tiled.is_walled()) || !tiles::is_credible(&tiled.map)? {
            return Ok(None);
        }
        if let corner @ ((1.., _) | (_, 1..)) = (tiled.rulings[0].first as u32, tiled.rulings[1].first as u32) {
            self.inspection.notes.push(
                Message::new(format!("tile 0,0 is pixel {}, inside a margin", Pos::from(corner))).see("from=pixels"),
            );
        }
        self.accept_tiles(tiled, blobs).map(Some)
    }

    fn accept_tiles(&mut self, TileGrid { mut map, rulings }: TileGrid, blobs: &[Blob]) -> Result<Found> {
        let locate = |(x, y): Point| {
            Some(Pos::at(rulings[0].space(x)?, rulings[1].space(y)?)).filter(|&pos| map.end_at("end", pos).is_ok())
        };
        let ends = marks::choose(blobs, &[], rulings[0].pitch(), locate, &mut self.inspection.notes);
        (map.start, map.goals) = (ends.start, ends.goals);
        self.keep_backdrop(rulings, rulings[0].pitch(), None);
        Ok(Found::Map(map))
    }

    fn freehand(&mut self, photo: &Plane<Rgb>, inks: Inks, is_crisp: bool) -> Result<Option<Found>> {
        let density = inks.density(photo)?;
        // Hairlines that slant are spread over two pale pixels, and must not leak.
        let is_hairline = MazeInk::find(&density, FAINT, true)?.filter(|figure| figure.stroke <= 2);
        let figure = if is_hairline.is_some() { is_hairline } else { MazeInk::find(&density, SOFT, true)? };
        let is_light = luma(inks.wall) > luma(inks.paper);
        let is_drawn =
            |figure: &MazeInk| figure.stroke * if is_crisp || is_light { 3 } else { 1 } <= 2 * figure.corridor;
        let Some(figure) = figure.filter(is_drawn) else { return Ok(None) };
        let Some(found) = freehand::read(&figure, &density)? else { return Ok(None) };
        let mut blobs = marks::colored(photo, inks, found.corridor * 1.5)?;
        blobs.extend(figure.blobs);
        let locate = |point| found.nearest_floor(point, 1.0);
        let ends = marks::choose(&blobs, &found.openings, found.corridor * 2.0, locate, &mut self.inspection.notes);
        self.keep_backdrop([Ruling { first: 0.0, last: 1.0, count: 1 }; 2], found.corridor, None);
        self.settle_freehand(found, ends).map(|map| Some(Found::Map(map)))
    }

    /// The first or last open pixel means nothing, so an end that is not shown has to be given.
    fn settle_freehand(&mut self, found: Freehand, marked: MarkedEnds) -> Result<Map> {
        let inspection = &mut *self.inspection;
        for (end, given) in ["start", "goal"].into_iter().zip(&mut inspection.given) {
            let Some(pos) = given.filter(|&pos| found.map.frame.node(pos).is_some()) else { continue };
            let near = found.nearest_floor((pos.x.into(), pos.y.into()), 3.0 * found.corridor);
            if let Some(near) = near.filter(|&near| near != pos) {
                inspection.notes.push(Message::new(format!("the {end} is {near}, the nearest pixel inside the maze")));
                *given = Some(near);
            }
        }
        let mut start = inspection.given[0].or(marked.start);
        let mut goals = inspection.given[1].map_or(marked.goals, |goal| vec![goal]);
        let is_apart = |opening: Pos, ends: &[Pos]| {
            ends.iter().all(|end| f64::from(end.x.abs_diff(opening.x).max(end.y.abs_diff(opening.y))) > found.corridor)
        };
        let openings = || found.openings.iter().map(|opening| opening.pos);
        let reason =
            if openings().len() > 2 { format!("one of {} openings", openings().len()) } else { "an opening".into() };
        if start.is_none() {
            start = openings().find(|&opening| is_apart(opening, &goals));
            inspection
                .notes
                .extend(start.map(|start| Message::new(format!("the start is {start}, {reason}")).see("start")));
        }
        if goals.is_empty() {
            goals.extend(openings().rfind(|&opening| is_apart(opening, start.as_slice())));
            inspection
                .notes
                .extend(goals.first().map(|goal| Message::new(format!("the goal is {goal}, {reason}")).see("goal")));
        }
        let missing = match (start, goals.is_empty()) {
            (None, true) => Some("ends are"),
            (None, false) => Some("start is"),
            (Some(_), true) => Some("goal is"),
            (Some(_), false) => None,
        };
        if let Some(missing) = missing
            && inspection.needs_ends
        {
            let middle = found.middle;
            let error = Error::usage(format!(
                "no opening or mark shows where the {missing} (the middle of the maze is pixel {middle})"
            ));
            return Err(match (start, goals.is_empty()) {
                (None, true) => error.see("start").see("goal").advice("give both in pixels from the top left"),
                (None, false) => error.hint("start", "give it in pixels from the top left"),
                _ => error.hint("goal", "give it in pixels from the top left"),
            });
        }
        Ok(Map { start, goals, ..found.map })
    }
}
