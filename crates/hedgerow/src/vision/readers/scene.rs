//! One figure of a picture with its ink and its marks, and the two kinds of proposal for it: cells, and corridors.

use super::{
    blobs::{self, Blob},
    cells::{self, Drawn},
    find::Walls,
    fit::Fit,
    flatten::Contrast,
    follow::{self, Corridors},
    ink::Ink,
    marks,
    pen::{STRONG, WallPen},
    survey::Survey,
    tolerances::{OVER_A_CELL, SLIP},
    view::PictureView,
};
use crate::{
    base::{error::Result, hint::Message, pos::Pos},
    model::draft::Found,
    raster::{
        field::Field,
        subpixel::{Point, distance},
    },
    vision::{
        backdrop::{Backdrop, Evidence, Zone},
        inspection::Inspection,
        judge::claim::{ClaimKind, FloorClaim},
        locate::{Ground, place_of},
        pixels::{middle, pixel_at, widened},
        proposal::{MazeProposal, WallShade, pixel_map},
        signs::{GOAL, START, Sign, SignKind},
        warp::Warp,
    },
};

/// The soft edge of a mark, in pixels.
const FRINGE: usize = 2;
/// An open centre of squares has this much room, in corridors. Where corridors only cross there is 0.71.
const OPEN_SQUARE: f64 = 0.85;

/// More shapes than this cannot all be a start and a goal.
const MOST_ENDS: usize = 2;

/// What stands out in a window that is wider than a cell, and so may be a mark.
pub(super) struct Patches {
    colored: Field<bool>,
    inked: Field<bool>,
}

impl Patches {
    pub fn of(survey: &Survey<'_>, pen: WallPen) -> Result<Self> {
        let parts = Contrast::of(&survey.photo, survey.polarity, (OVER_A_CELL * survey.gauge.pitch()) as usize)?.parts;
        let standing_out = |is_colored: bool| {
            parts.map(|_, parts| pen.strength(parts, is_colored) >= STRONG && pen.is_foreign(parts) == is_colored)
        };
        Ok(Self { colored: standing_out(true)?, inked: standing_out(false)? })
    }
}

pub(super) struct FoundMaze<'a> {
    pub inspection: &'a Inspection<'a>,
    pub name: String,
    pub notes: Vec<Message>,
    pub walls: Walls,
    shade: WallShade,
    step: f64,
    is_drawing: bool,
    /// Whether there are pictures about.
    is_illustrated: bool,
    patches: &'a Patches,
    blobs: Vec<Blob>,
    /// All the ink but the marks: its strength, the least that is a line, and where it stands in the way.
    strength: Field<u8>,
    faint: u8,
    pub blocked: Field<bool>,
}

impl<'a> FoundMaze<'a> {
    pub fn new(
        inspection: &'a Inspection<'a>,
        view: &PictureView,
        survey: &Survey<'_>,
        (patches, ink): (&'a Patches, &Ink),
        walls: Walls,
    ) -> Result<Self> {
        let (photo, pitch) = (&*survey.photo, walls.gauge.pitch());
        let off_the_walls = |patches: &Field<bool>| patches.map(|i, is_patch| is_patch && !walls.mask[i]);
        let (mut blobs, ornaments) = blobs::colored(photo, off_the_walls(&patches.colored)?, pitch)?;
        blobs.extend(blobs::inked(&off_the_walls(&patches.inked)?, &walls)?);
        blobs.retain(|blob| walls.hull.gap_to(blob.centre) < blob.sides[1] + pitch);

        let mut is_mark = walls.mask.map(|_, _| false)?;
        blobs
            .iter()
            .filter(|blob| blob.may_be_a_mark)
            .flat_map(|blob| &blob.pixels)
            .for_each(|&pixel| is_mark[pixel] = true);
        let is_mark = widened(&is_mark, FRINGE)?;
        let strength = ink.strength.map(|i, strength| if is_mark[i] && !walls.mask[i] { 0 } else { strength })?;
        let blocked = walls.mask.map(|i, is_wall| is_wall || (ink.lines[i] || ink.cliffs[i]) && !is_mark[i])?;
        Ok(Self {
            inspection,
            name: String::new(),
            notes: Vec::new(),
            walls,
            shade: survey.polarity.shade(),
            step: survey.step,
            is_drawing: view.is_drawing,
            is_illustrated: ornaments > MOST_ENDS,
            patches,
            blobs: blobs::distinct(blobs),
            strength,
            faint: ink.faint,
            blocked,
        })
    }

    /// A point of the shrunk picture, in the whole one.
    fn enlarged(&self, (x, y): Point) -> Point {
        (x * self.step, y * self.step)
    }

    fn backdrop(&self, warp: &Warp, zones: Option<Field<Zone>>) -> Backdrop {
        let evidence = Evidence { step: self.step, walls: self.walls.mask.clone(), zones };
        self.inspection.backdrop(warp.scaled(self.step), self.walls.gauge.corridor * self.step, Some(evidence))
    }

    fn proposal(
        &self,
        name: String,
        found: Found,
        backdrop: Backdrop,
        claim: &FloorClaim,
        signs: Vec<Sign>,
    ) -> MazeProposal {
        let marks = signs.iter().filter(|sign| sign.is_mark()).count();
        let has_tokens =
            marks > MOST_ENDS && signs.iter().filter(|sign| sign.kind == SignKind::Door).count() == MOST_ENDS;
        MazeProposal {
            name: format!("{}, {name}", self.name),
            shade: self.shade,
            found,
            backdrop,
            kind: claim.kind,
            signs: signs.into_iter().map(|sign| Sign { point: self.enlarged(sign.point), ..sign }).collect(),
            notes: self.notes.clone(),
            is_clean: self.is_drawing,
            is_exact: false,
            has_tokens,
        }
    }

    /// Whether anything is drawn in a floor, apart from round a `centre`. It may be an end that was not made out.
    fn has_stray_ink(&self, floor: &Field<bool>, centre: Option<Point>) -> bool {
        let is_central = |i: usize| {
            centre.is_some_and(|centre| {
                distance(middle(floor.pixel(i)), centre)
                    < self.walls.clearance.get(pixel_at(centre)).map_or(0.0, f64::from).sqrt() * OVER_A_CELL
            })
        };
        let is_stray = |&i: &usize| (self.patches.colored[i] || self.patches.inked[i]) && floor[i] && !is_central(i);
        (0..floor.values.len()).filter(is_stray).count() as f64 > (SLIP * self.walls.gauge.corridor).powi(2) + 2.0
    }

    /// Whether anything is drawn within a cell of the walls. A title is farther off.
    fn has_labels(&self) -> bool {
        let (Walls { hull, mask, gauge, .. }, patches) = (&self.walls, self.patches);
        let drawn = (0..mask.values.len()).filter(|&i| !mask[i] && (patches.colored[i] || patches.inked[i]));
        drawn.map(|i| hull.gap_to(middle(mask.pixel(i)))).any(|gap| (FRINGE as f64..gauge.pitch()).contains(&gap))
    }

    /// `None` when the picture does not show a maze on that grid.
    pub fn walls_on(&self, fit: &Fit) -> Result<Option<Drawn>> {
        cells::read(fit, &self.walls, self.faint, &self.strength)
    }

    pub fn as_cells(&self, fit: &Fit, Drawn { draft, unclear }: Drawn) -> Result<(MazeProposal, FloorClaim)> {
        let (backdrop, grid, doors) = (self.backdrop(&fit.warp, None), &draft.grid, cells::doors(&draft, &fit.warp));
        let cell_of = |point: Point| {
            let pos = place_of(&backdrop, Ground::Cells(grid), self.enlarged(point))?;
            let (middle, room) = grid.middle(pos);
            let middle = middle.into();
            // As far as the corners of a square, but not beyond a door.
            let is_before =
                |door: &Sign| distance(fit.warp.at(middle), point) > distance(fit.warp.at(middle), door.point);
            let is_inside = distance(middle, fit.warp.undo(point)?) <= OVER_A_CELL * room
                && !doors.iter().filter(|door| door.pos == pos).any(is_before);
            is_inside.then_some(pos)
        };
        let pitch = distance(fit.warp.at((0.0, 0.0)), fit.warp.at((1.0, 0.0)));
        let mut signs = marks::signs(&self.blobs, doors.clone(), pitch, cell_of);
        let implied =
            |kind, pos: Pos, end| Sign { kind, pos, point: fit.warp.at(grid.middle(pos).0.into()), role: Some(end) };
        let is_open = |&centre: &_| {
            grid.as_square().is_none()
                || f64::from(self.walls.clearance[centre]).sqrt() >= OPEN_SQUARE * (pitch - fit.stroke)
        };
        let centre = match grid.kind().has_rings() {
            true => Some(Pos::default()),
            false => follow::open_centre(&self.walls).filter(is_open).and_then(|centre| cell_of(middle(centre))),
        };
        signs.extend(centre.map(|pos| implied(SignKind::Centre, pos, GOAL)));
        let claim = cells::claim(&draft, fit, &self.walls, self.step)?;
        if self.is_drawing
            && grid.as_square().is_some()
            && grid.is_rectangle()
            && !self.has_stray_ink(&claim.floor, None)
            && !self.has_labels()
        {
            let last = Pos::new(grid.width() - 1, grid.height() - 1);
            signs.extend([implied(SignKind::Corner, Pos::default(), START), implied(SignKind::Corner, last, GOAL)]);
        }

        let name = format!("{} cells, {}x{}", grid.kind(), grid.width(), grid.height());
        let mut proposal = self.proposal(name, Found::Maze(draft.clone()), backdrop.clone(), &claim, signs);
        if unclear > 0 {
            proposal.is_clean = false;
            proposal
                .notes
                .push(Message::new(format!("partly drawn walls, {unclear} in all, are what they most resemble")));
        }
        Ok((proposal, claim))
    }

    pub fn as_pixels(
        &self,
        Corridors { floor, doors, centre, inset }: Corridors,
        air: &Field<bool>,
    ) -> Result<(MazeProposal, FloorClaim)> {
        let (gauge, pos_of) = (self.walls.gauge, |(x, y): (i64, i64)| Pos::new(x as u32, y as u32));
        let sign = |kind, pixel, role| Sign { kind, pos: pos_of(pixel), point: middle(pixel), role };
        let doors = doors.into_iter().map(|door| sign(SignKind::Door, door, None)).collect();
        let on_floor = |point: Point| (floor.get(pixel_at(point)) == Some(true)).then(|| pos_of(pixel_at(point)));
        // Without a lattice the pitch is known less well.
        let pitch = 1.5 * gauge.pitch();
        let mut signs = marks::signs(&self.blobs, doors, pitch, on_floor);
        if self.is_illustrated && !marks::has_twin_arrows(&self.blobs, &signs, pitch) {
            // A picture that covers the edge of a path makes a door, and may itself pass for an arrow or a mark.
            signs.clear();
        }
        let doors = signs.iter().filter(|sign| sign.kind == SignKind::Door).count();
        let has_ends = doors > 0 || signs.len() == 2;
        let centre = centre.filter(|&centre| !self.has_stray_ink(&floor, Some(middle(centre))));
        signs.extend(centre.map(|centre| sign(SignKind::Centre, centre, Some(GOAL))));

        let zones = air.map(|i, is_air| match is_air {
            _ if f64::from(self.walls.clearance[i]) <= inset * inset && !floor[i] => Zone::Shut,
            true => Zone::Outside,
            false => Zone::Inside,
        })?;
        let found = Found::Map(pixel_map(&floor, 1.0, (floor.width, floor.height))?);
        let (corridor, stroke, bridges) = (gauge.corridor, gauge.stroke, Vec::new());
        let claim = FloorClaim {
            kind: ClaimKind::Free,
            floor,
            step: self.step,
            corridor,
            stroke,
            inset,
            has_ends,
            doors,
            bridges,
        };
        let backdrop = self.backdrop(&Warp::straight((0.0, 0.0), (1.0, 1.0)), Some(zones));
        Ok((self.proposal(format!("corridors {inset:.1} off the ink"), found, backdrop, &claim, signs), claim))
    }
}
