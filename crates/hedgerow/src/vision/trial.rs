//! An answer has to be stable: the picture is looked at again, at other sizes and gammas, until two looks agree.

use std::sync::Arc;

use super::{
    backdrop::PictureVerdict,
    hearing::{Heard, Hearing, Standing},
    inspection::{Inspection, PictureReading},
    judge::{
        self,
        claim::{ClaimKind, FloorClaim},
    },
    pixels::Rgb,
    proposal::SAME_END,
    readers::{
        READERS,
        tolerances::AMPLE,
        view::{EarlierLook, PictureView},
    },
    refusal,
};
use crate::{
    base::error::Result,
    model::draft::Found,
    raster::{field::Field, subpixel::distance},
};

/// A look after the first.
struct FurtherLook {
    /// Its size if the corridors are wide, and if they are narrow.
    wide: f64,
    narrow: f64,
    gamma: f64,
}

/// No size is a simple share of another, so that no two looks round alike.
const FURTHER_LOOKS: [FurtherLook; 3] = [
    FurtherLook { wide: 0.83, narrow: 1.45, gamma: 0.9 },
    FurtherLook { wide: 1.17, narrow: 1.9, gamma: 1.15 },
    FurtherLook { wide: 0.62, narrow: 1.21, gamma: 1.07 },
];
/// The size of the second look if the first finds no maze. Walls that are dotted or speckled then run together.
const FROM_AFAR: f64 = 0.4;
/// A corridor with fewer pixels than this is lost at any other size, so only the gamma changes, and twice as much.
const TINY: f64 = 4.5;

impl FurtherLook {
    fn view(&self, first: PictureView, earlier: Option<EarlierLook>) -> PictureView {
        match earlier.map(|earlier| earlier.corridor) {
            Some(..TINY) => first.again(earlier, 1.0, self.gamma.powi(2)),
            Some(..=AMPLE) => first.again(earlier, self.narrow, self.gamma),
            _ => first.again(earlier, self.wide, self.gamma),
        }
    }
}

/// Whether two readings give the same answer. Routes need not be alike, since two may be equally short: it is enough
/// that neither goes through what the other has as a wall.
fn agree(one: &Heard, other: &Heard) -> Result<bool> {
    let (Some(own), Some(others)) = (&one.line, &other.line) else {
        return Ok(one.line.is_none() && other.line.is_none());
    };
    let claim = one.judge.claim();
    let is_near =
        |a: usize, b: usize| distance(own[a], others[b]) <= SAME_END * (claim.corridor + claim.stroke) * claim.step;
    let (last, others_last) = (own.len() - 1, others.len() - 1);
    Ok((is_near(0, 0) && is_near(last, others_last) || is_near(0, others_last) && is_near(last, 0))
        && judge::can_follow(other.judge.claim(), own)?
        && judge::can_follow(claim, others)?)
}

/// Whether two readings are one maze, wall for wall where they have a lattice.
fn are_one_maze(one: &Heard, other: &Heard) -> bool {
    match (&one.proposal.found, &other.proposal.found) {
        _ if one.proposal.kind == ClaimKind::Free => true,
        (Found::Maze(one), Found::Maze(other)) => one.grid == other.grid && one.open == other.open,
        (Found::Map(one), Found::Map(other)) => one.size() == other.size() && one.floor == other.floor,
        _ => false,
    }
}

pub(super) fn read(inspection: &Inspection<'_>, picture: &Field<Rgb>, first: PictureView) -> Result<PictureReading> {
    let (mut shade, mut scale, mut earlier) = (None, None, Vec::<(Standing, Heard)>::new());
    let mut doubted = Vec::new();
    let (mut standing, mut refusal) = (Standing::NoMaze, refusal::no_maze());
    for look in 0..=FURTHER_LOOKS.len() {
        // Where two looks have found no answer, more would only be a wait.
        if earlier.is_empty() && look >= 2 {
            break;
        }
        inspection.control.report("Looking", look as u64, FURTHER_LOOKS.len() as u64 + 1)?;
        let view = match look {
            0 => first,
            _ if standing == Standing::NoMaze => first.again(None, FROM_AFAR, 1.0),
            _ => FURTHER_LOOKS[look - 1].view(first, scale),
        };
        let mut hearing = Hearing::new(inspection, picture, shade, doubted);
        hearing.is_second_opinion = !earlier.is_empty();
        for reader in READERS {
            if !hearing.is_over() {
                reader(&view, &mut hearing)?;
            }
        }
        (shade, doubted) = (hearing.shade, hearing.doubted);
        if hearing.standing > standing {
            (standing, refusal) = (hearing.standing, hearing.refusal);
        }
        let Some(heard) = hearing.best else { continue };
        let &FloorClaim { step, corridor, kind, .. } = heard.judge.claim();
        if earlier.is_empty() {
            scale = Some(EarlierLook { step, corridor, had_tiles: kind == ClaimKind::Tiles });
        }
        let is_answered = hearing.standing == Standing::Answered;
        // A lattice whose route does not hold has a wall missing, and would give a false copy.
        let is_disproved = heard.line.is_some() && kind == ClaimKind::Cells;
        if !is_answered && (inspection.needs_ends || is_disproved) {
            if hearing.standing == Standing::Endless && earlier.is_empty() {
                break;
            }
            continue;
        } else if heard.proposal.is_exact {
            return accepted(heard, None, inspection);
        }
        for (i, (own, one)) in earlier.iter().enumerate() {
            let needs_walls = !inspection.needs_ends || one.line.is_none();
            let is_both_answered = is_answered && *own == Standing::Answered;
            if (!is_both_answered || agree(one, &heard)?) && (!needs_walls || are_one_maze(one, &heard)) {
                return accepted(earlier.swap_remove(i).1, Some(heard), inspection);
            }
        }
        (standing, refusal) = (Standing::Answered, refusal::unstable());
        earlier.push((hearing.standing, heard));
    }
    Err(refusal::advised(refusal, inspection, first.is_drawing))
}

fn accepted(heard: Heard, second: Option<Heard>, inspection: &Inspection<'_>) -> Result<PictureReading> {
    let Heard { proposal, judge, may_lack_a_route, .. } = heard;
    if proposal.has_tokens && inspection.needs_ends && !inspection.has_given_ends() {
        return Err(refusal::may_have_a_rule());
    }
    let mut proposal = proposal.enlarged(judge.claim())?;
    let ends = proposal.ends(inspection)?;
    proposal.backdrop.has_ends = ends.shown();
    proposal.backdrop.verdict = Some(Arc::new(PictureVerdict {
        judge,
        second: second.map(|second| second.judge.into_claim()),
        may_lack_a_route,
    }));
    Ok(proposal.into_reading(ends, inspection))
}
