//! One figure of a picture with its ink and its marks, and the two ways of reading it: as cells, and as corridors.

use super::{
    backdrop::{Backdrop, Evidence},
    blobs::{self, Blob},
    cells,
    find::Walls,
    fit::Fit,
    flatten::Contrast,
    follow::{self, Corridors, OPEN_SQUARE},
    ink::Ink,
    inspection::{ENDS, Inspection, PictureReading},
    locate::{Ground, locate, place_of},
    marks::{self, MarkedEnds, Opening},
    pen::{STRONG, WallPen},
    pixels::{middle, pixel_at, widened},
    survey::Survey,
    warp::Warp,
};
use crate::{
    base::{
        error::{Error, Result},
        hint::Message,
        pos::Pos,
    },
    model::draft::Found,
    raster::{
        field::{Field, Pixel},
        subpixel::{Point, distance},
    },
};

/// The window in which marks stand out reaches so many pitches.
const MARK_REACH: f64 = 1.6;
/// The soft edge of a mark, in pixels.
const FRINGE: usize = 2;

pub(super) struct FoundMaze<'a> {
    pub inspection: &'a Inspection<'a>,
    pub walls: Walls,
    factor: usize,
    is_drawing: bool,
    blobs: Vec<Blob>,
    /// All the ink but the marks: its strength, the least that is a line, and where it stands in the way.
    strength: Field<u8>,
    faint: u8,
    pub blocked: Field<bool>,
}

impl<'a> FoundMaze<'a> {
    pub fn new(
        inspection: &'a Inspection<'a>,
        survey: &Survey<'_>,
        (pen, ink): (WallPen, &Ink),
        walls: Walls,
        is_drawing: bool,
    ) -> Result<Self> {
        let (photo, pitch) = (&*survey.photo, walls.gauge.pitch());
        let parts = Contrast::of(photo, survey.polarity, (MARK_REACH * pitch) as usize)?.parts;
        let standing_out = |is_colored: bool| {
            parts.map(|i, parts| {
                pen.strength(parts, is_colored) >= STRONG && !walls.mask[i] && pen.is_foreign(parts) == is_colored
            })
        };
        let mut blobs = blobs::colored(photo, standing_out(true)?, pitch)?;
        blobs.extend(blobs::inked(standing_out(false)?, walls.gauge)?);
        blobs.retain(|blob| walls.hull.gap_to(blob.centre) < blob.sides[1] + pitch);

        let mut is_mark = walls.mask.map(|_, _| false)?;
        blobs.iter().flat_map(|blob| &blob.pixels).for_each(|&pixel| is_mark[pixel] = true);
        let is_mark = widened(&is_mark, FRINGE)?;
        let strength = ink.strength.map(|i, strength| if is_mark[i] && !walls.mask[i] { 0 } else { strength })?;
        let blocked = walls.mask.map(|i, is_wall| is_wall || (ink.lines[i] || ink.cliffs[i]) && !is_mark[i])?;
        Ok(Self {
            inspection,
            walls,
            factor: survey.factor,
            is_drawing,
            blobs: blobs::distinct(blobs),
            strength,
            faint: ink.faint,
            blocked,
        })
    }

    /// A point of the shrunk picture, in the whole one.
    fn enlarged(&self, (x, y): Point) -> Point {
        (x * self.factor as f64, y * self.factor as f64)
    }

    fn backdrop(&self, warp: Warp, unclear: Vec<Point>) -> Backdrop {
        let (walls, blocked) = (self.walls.mask.clone(), self.blocked.clone());
        let evidence = Evidence { factor: self.factor, walls, blocked, unclear, is_drawing: self.is_drawing };
        self.inspection.backdrop(warp, self.walls.gauge.corridor * self.factor as f64, Some(evidence))
    }

    /// `None` when the picture does not show a maze on that grid.
    pub fn as_cells(&self, fit: &Fit) -> Result<Option<PictureReading>> {
        let Some(cells::Drawn { mut draft, unclear }) = cells::read(fit, &self.walls, self.faint, &self.strength)?
        else {
            return Ok(None);
        };
        let mut notes = Vec::new();
        if !unclear.is_empty() {
            notes.push(Message::new(format!(
                "partly drawn walls, {} in all, are what they most resemble",
                unclear.len()
            )));
        }
        let (backdrop, grid) = (self.backdrop(fit.warp.scaled(self.factor as f64), unclear), draft.grid.clone());
        let given = self.inspection.ends_on(&backdrop, Ground::Cells(&grid), &mut notes)?;

        let openings: Vec<_> =
            cells::doors(&draft).map(|(pos, gate)| Opening { pos, point: fit.warp.at(gate) }).collect();
        let cell_of = |point: Point| {
            let pos = place_of(&backdrop, Ground::Cells(&grid), self.enlarged(point))?;
            let (middle, room) = grid.middle(pos);
            let middle = middle.into();
            // As far as the corners of a square, but not beyond a door.
            let is_before_a_door =
                |door: &Opening| distance(fit.warp.at(middle), point) > distance(fit.warp.at(middle), door.point);
            let is_inside = distance(middle, fit.warp.undo(point)?) <= 1.5 * room
                && !openings.iter().filter(|door| door.pos == pos).any(is_before_a_door);
            is_inside.then_some(pos)
        };
        let mut guesses = Vec::new();
        let MarkedEnds { start, mut goals } =
            marks::choose(&self.blobs, &openings, self.walls.gauge.pitch(), cell_of, &mut guesses);
        let free = distance(fit.warp.at((0.0, 0.0)), fit.warp.at((1.0, 0.0))) - fit.stroke;
        let is_open = |&centre: &Pixel| {
            grid.as_square().is_none() || f64::from(self.walls.clearance[centre]).sqrt() >= OPEN_SQUARE * free
        };
        let open_centre = || match grid.kind().has_rings() {
            true => Some(Pos::default()),
            false => follow::open_centre(&self.walls).filter(is_open).and_then(|centre| cell_of(middle(centre))),
        };
        // A start that lies inside makes the one door the goal.
        let has_only_a_way_in = is_one_door(&openings, self.walls.gauge.pitch())
            && given[0].or(start).is_none_or(|start| openings.iter().any(|door| door.pos == start));
        if goals.is_empty()
            && has_only_a_way_in
            && let Some(centre) = open_centre()
        {
            goals.push(centre);
            guesses.push(Message::new(format!("the goal is {centre}, the open centre")).see("goal"));
        }
        // With a door too few, the other is more likely misread than missing.
        let lacks_goal = goals.is_empty() && given[1].is_none();
        if self.inspection.needs_ends && lacks_goal && has_only_a_way_in && !self.is_drawing {
            return Err(self.no_ends(false, true, 1));
        }
        notes.extend(guesses.into_iter().filter(|_| given.contains(&None)));
        (draft.start, draft.goals) = (start, goals);
        Ok(Some(PictureReading { found: Found::Maze(draft), backdrop, given, notes }))
    }

    pub fn as_pixels(&self, corridors: &Corridors) -> Result<PictureReading> {
        let Inspection { size, given, given_pixels, needs_ends, zoom, .. } = *self.inspection;
        let mut map = corridors.map(self.factor, (size.0 as usize, size.1 as usize))?;
        let (backdrop, mut notes) = (self.backdrop(Warp::straight((0.0, 0.0), (1.0, 1.0)), Vec::new()), Vec::new());
        let mut ends = [None; 2];
        for (i, end) in ENDS.into_iter().enumerate() {
            // An end in the unit of the answer is a pixel of the rendered picture.
            let pixel = given_pixels[i]
                .or(given[i].map(|pos| Pos::new((f64::from(pos.x) / zoom) as u32, (f64::from(pos.y) / zoom) as u32)));
            ends[i] = pixel.map(|pixel| locate(&backdrop, Ground::Tiles(&map), end, pixel, &mut notes)).transpose()?;
        }

        let pos_of = |point: Point| {
            let (x, y) = self.enlarged(point);
            Pos::new((x as u32).min(map.width() - 1), (y as u32).min(map.height() - 1))
        };
        let (openings, pitch) = (corridors.openings(pos_of), self.walls.gauge.pitch());
        let on_floor = |point: Point| (corridors.floor.get(pixel_at(point)) == Some(true)).then(|| pos_of(point));
        let mut guesses = Vec::new();
        let marked = marks::choose(&self.blobs, &openings, 1.5 * pitch, on_floor, &mut guesses);
        let (mut start, mut goals) = (ends[0].or(marked.start), ends[1].map_or(marked.goals, |goal| vec![goal]));

        // The first or the last open pixel means nothing, so an end that is not shown has to be given.
        let is_apart = |door: Pos, end: &Pos| {
            f64::from(end.x.abs_diff(door.x)).hypot(end.y.abs_diff(door.y).into()) > 2.0 * backdrop.corridor
        };
        let mut free: Vec<_> = openings
            .iter()
            .map(|door| door.pos)
            .filter(|&door| start.iter().chain(&goals).all(|end| is_apart(door, end)))
            .collect();
        let open = usize::from(start.is_none()) + usize::from(goals.is_empty());
        if free.len() <= open || openings.len() <= 2 {
            if start.is_none() && !free.is_empty() {
                start = Some(free.remove(0));
                guesses
                    .extend(start.map(|start| Message::new(format!("the start is {start}, an opening")).see("start")));
            }
            let centre = corridors
                .centre
                .filter(|_| openings.len() == 1)
                .map(|centre| (pos_of(middle(centre)), "the open centre"));
            if let Some((goal, reason)) =
                free.pop().map(|door| (door, "an opening")).or(centre).filter(|_| goals.is_empty())
            {
                goals.push(goal);
                guesses.push(Message::new(format!("the goal is {goal}, {reason}")).see("goal"));
            }
        }
        if needs_ends && (start.is_none() || goals.is_empty()) {
            return Err(self.no_ends(start.is_none(), goals.is_empty(), openings.len()));
        }
        notes.extend(guesses.into_iter().filter(|_| ends.contains(&None)));
        (map.start, map.goals) = (start, goals);
        Ok(PictureReading { found: Found::Map(map), backdrop, given: [None; 2], notes })
    }

    fn no_ends(&self, lacks_start: bool, lacks_goal: bool, doors: usize) -> Error {
        let (x, y) = self.enlarged(self.walls.hull.centre());
        let middle = Pos::new((x / self.inspection.zoom) as u32, (y / self.inspection.zoom) as u32);
        let which = match (lacks_start, lacks_goal) {
            (true, true) => "ends are",
            (true, false) => "start is",
            (false, _) => "goal is",
        };
        let error = Error::usage(match doors {
            0..=2 => format!("no opening or mark shows where the {which} (the middle of the maze is at {middle}px)"),
            _ => format!("the maze has {doors} openings, and no mark shows where the {which}"),
        });
        match (lacks_start, lacks_goal) {
            (true, true) => error.see("start-pixel").see("goal-pixel").advice("give both in pixels from the top left"),
            (true, false) => error.hint("start-pixel", "give it in pixels from the top left"),
            (false, _) => error.hint("goal-pixel", "give it in pixels from the top left"),
        }
    }
}

/// Whether there are openings, and they lie side by side.
fn is_one_door(openings: &[Opening], pitch: f64) -> bool {
    openings.first().is_some_and(|first| openings.iter().all(|other| distance(first.point, other.point) < 1.5 * pitch))
}
