//! One reader's account of a picture.

use super::{
    backdrop::Backdrop,
    inspection::{Inspection, PictureReading},
    judge::{
        Vouching,
        claim::{ClaimKind, FloorClaim},
    },
    locate::{Ground, locate},
    pixels::{middle, pixel_at, runs},
    signs::{self, GOAL, START, Sign, SignKind},
    warp::Warp,
};
use crate::{
    base::{error::Result, hint::Message, pos::Pos},
    model::{
        draft::Found,
        ends,
        map::{Map, Moves},
        route::Unit,
        subject::Subject,
    },
    raster::{field::Field, subpixel::Point},
    solve::Search,
};

pub(super) const ENDS: [&str; 2] = ["start", "goal"];
/// Ends within so many corridors of each other are one, since a door may be taken for its cell or its arrow.
pub(super) const SAME_END: f64 = 2.0;

/// Whether the walls are darker or lighter than the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WallShade {
    Dark,
    Light,
}

pub(super) struct MazeProposal {
    /// How it was come by.
    pub name: String,
    pub shade: WallShade,
    /// It has no ends yet. A map of pixels has those of the claim's floor.
    pub found: Found,
    pub backdrop: Backdrop,
    pub kind: ClaimKind,
    pub signs: Vec<Sign>,
    pub notes: Vec<Message>,
    /// Whether it is of a clean drawing, and nothing in it is in doubt.
    pub is_clean: bool,
    /// Whether it accounts for every pixel, so that another look could add nothing.
    pub is_exact: bool,
    /// Whether more is drawn in the corridors than its ends, as in a puzzle whose rule the walls do not tell.
    pub has_tokens: bool,
}

/// The ends of a proposal: those that the user gave, and the signs that stand for the others.
pub(super) struct ProposedEnds {
    given: [Option<Pos>; 2],
    signs: [Vec<Sign>; 2],
    notes: Vec<Message>,
}

impl ProposedEnds {
    pub fn shown(&self) -> [bool; 2] {
        [START, GOAL].map(|end| self.given[end].is_some() || !self.signs[end].is_empty())
    }

    /// Any two specks of colour in a photograph would be marks, so there they have to be green and red.
    pub fn vouching(&self, is_drawing: bool) -> Vouching {
        let says =
            |end: usize| self.signs[end].iter().any(|sign| sign.role == Some(end) && sign.kind != SignKind::Corner);
        let are = |kind: SignKind| self.signs.iter().flatten().filter(|sign| sign.kind == kind).count();
        match () {
            () if self.shown() != [true; 2] => Vouching::None,
            () if self.given != [None; 2] => Vouching::User,
            () if says(START) && says(GOAL) || is_drawing && are(SignKind::ColoredMark) == 2 => Vouching::Marks,
            // An arrow at the one door, and a picture inside.
            () if (says(START) || says(GOAL)) && (are(SignKind::Door), are(SignKind::InkMark)) == (1, 1) => {
                Vouching::Marks
            }
            () => Vouching::None,
        }
    }

    fn of_signs(&self) -> (Option<Pos>, Vec<Pos>) {
        (self.signs[START].first().map(|sign| sign.pos), self.signs[GOAL].iter().map(|sign| sign.pos).collect())
    }
}

/// A floor as a map of pixels, with `step` of the map's to each of its own.
pub(super) fn pixel_map(floor: &Field<bool>, step: f64, (width, height): (usize, usize)) -> Result<Map> {
    let mut map = Map::solid(width as u64, height as u64)?;
    (map.unit, map.moves) = (Unit::Pixels, Moves::Eight);
    let first_over = |x: i64| ((x as f64 * step - 0.5).ceil() as usize).min(width);
    for y in 0..height {
        let own = (((y as f64 + 0.5) / step) as usize).min(floor.height - 1);
        let (row, first) = (&floor.values[own * floor.width..][..floor.width], map.frame.at(0, y));
        for (_, x, length) in runs(row).filter(|run| run.0) {
            map.floor.fill(first + first_over(x)..first + first_over(x + length), u64::MAX);
        }
    }
    Ok(map)
}

impl MazeProposal {
    fn ground(&self) -> Ground<'_> {
        match &self.found {
            Found::Maze(draft) => Ground::Cells(&draft.grid),
            Found::Map(map) => Ground::Tiles(map),
        }
    }

    pub fn ends(&self, inspection: &Inspection<'_>) -> Result<ProposedEnds> {
        let (mut given, mut pixels, mut notes) = (inspection.given, inspection.given_pixels, Vec::new());
        for end in [START, GOAL] {
            if self.kind == ClaimKind::Free {
                // An end in the unit of the answer is a pixel of the rendered picture.
                let viewed = |at: u32| (f64::from(at) / inspection.zoom) as u32;
                pixels[end] = pixels[end].or(given[end].map(|pos| Pos::new(viewed(pos.x), viewed(pos.y))));
            }
            if let Some(pixel) = pixels[end] {
                given[end] = Some(locate(&self.backdrop, self.ground(), ENDS[end], pixel, &mut notes)?);
            }
        }
        let points = given.map(|pos| Some(self.backdrop.warp.at(self.ground().middle(pos?)?)));
        Ok(ProposedEnds { given, signs: signs::choose(&self.signs, points, SAME_END * self.backdrop.corridor), notes })
    }

    /// The line of the route between ends that show, in the pixels of the rendered picture.
    pub fn line(&self, chosen: &ProposedEnds, inspection: &Inspection<'_>) -> Result<Option<Vec<Point>>> {
        let line = |subject: Subject<'_>| {
            let outcome = Search::shortest().solve_with(subject, inspection.control)?;
            outcome.route().map(|route| self.backdrop.line(subject, route)).transpose()
        };
        match &self.found {
            Found::Maze(draft) => {
                let mut draft = draft.clone();
                (draft.start, draft.goals) = chosen.of_signs();
                line((&ends::settle_maze(draft, chosen.given, false, &mut Vec::new())?).into())
            }
            Found::Map(map) => {
                let mut map = map.clone();
                (map.start, map.goals) = chosen.of_signs();
                ends::settle_map(&mut map, chosen.given, false, &mut Vec::new())?;
                line((&map).into())
            }
        }
    }

    /// The same with a tile for each pixel of the picture, if it is a map of pixels.
    pub fn enlarged(mut self, claim: &FloorClaim) -> Result<Self> {
        if self.kind == ClaimKind::Free {
            let map =
                pixel_map(&claim.floor, claim.step, (self.backdrop.size.0 as usize, self.backdrop.size.1 as usize))?;
            for sign in &mut self.signs {
                let (x, y) = pixel_at(sign.point);
                let near = claim.floor.within((0, 0), (2, 2)).map(|(u, v)| (x + (u + 1) % 3 - 1, y + (v + 1) % 3 - 1));
                let on_floor =
                    near.map(|(x, y)| Pos::new(x as u32, y as u32)).find(|&pos| map.end_at("end", pos).is_ok());
                sign.pos = on_floor.unwrap_or(sign.pos);
                sign.point = middle((sign.pos.x.into(), sign.pos.y.into()));
            }
            (self.found, self.backdrop.warp) = (Found::Map(map), Warp::straight((0.0, 0.0), (1.0, 1.0)));
        }
        Ok(self)
    }

    pub fn into_reading(self, mut chosen: ProposedEnds, inspection: &Inspection<'_>) -> PictureReading {
        // A map that is only converted gains no ends but those that are marked in it.
        if self.kind == ClaimKind::Tiles && !inspection.needs_ends {
            let is_marked = |sign: &Sign| sign.is_drawn() && (sign.kind != SignKind::Door || sign.role.is_some());
            chosen.signs.iter_mut().for_each(|signs| signs.retain(is_marked));
        }
        let Self { mut found, backdrop, mut notes, has_tokens, .. } = self;
        let of_tokens = "only the walls count, and not the keys, gates or other things in the corridors";
        notes.extend(has_tokens.then(|| Message::new(of_tokens)));
        match &mut found {
            Found::Maze(draft) => (draft.start, draft.goals) = chosen.of_signs(),
            Found::Map(map) => (map.start, map.goals) = chosen.of_signs(),
        }
        notes.extend(chosen.notes);
        for (end, sign) in [START, GOAL].into_iter().filter_map(|end| Some((end, chosen.signs[end].first()?))) {
            let note = |reason| Message::new(format!("the {} is {}, {reason}", ENDS[end], sign.pos)).see(ENDS[end]);
            notes.extend(sign.reason(end).map(note));
        }
        PictureReading { found, backdrop, given: chosen.given, notes }
    }
}
