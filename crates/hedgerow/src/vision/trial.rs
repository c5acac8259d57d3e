//! An answer has to be stable: the picture is looked at again, at other sizes and gammas, until two looks agree.

use std::sync::Arc;

use super::{
    backdrop::PictureVerdict,
    hearing::{Heard, Hearing, Standing},
    inspection::{Inspection, PictureReading},
    judge::{
        self,
        claim::{Claim, ClaimKind},
    },
    pixels::Rgb,
    readers::{
        READERS,
        view::{EarlierLook, View},
    },
    refusal,
};
use crate::{
    base::error::Result,
    model::draft::Found,
    raster::{field::Field, subpixel::distance},
};

/// The looks after the first: the size for wide corridors, the size for narrow ones, and the gamma. No size is a
/// simple share of another, so that no two looks round alike.
const FURTHER_LOOKS: [(f64, f64, f64); 3] = [(0.83, 1.45, 0.9), (1.17, 1.9, 1.15), (0.62, 1.21, 1.0)];
/// A corridor with fewer pixels than this has none to spare.
const NARROW: f64 = 10.0;
/// One with fewer than this is lost at any other size, so only the gamma changes, and twice as much.
const TINY: f64 = 4.5;
/// Two routes have the same ends if those are within so many pitches, since a door may be taken for its cell.
const SAME_END: f64 = 2.0;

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

pub(super) fn read(inspection: &Inspection<'_>, picture: &Field<Rgb>, first: View) -> Result<PictureReading> {
    let (mut shade, mut scale, mut earlier) = (None, None, Vec::<(Standing, Heard)>::new());
    let (mut standing, mut refusal) = (Standing::NoMaze, refusal::no_maze());
    for look in 0..=FURTHER_LOOKS.len() {
        // Where two looks have found no answer, or one no maze, more would only be a wait.
        if earlier.is_empty() && look >= if standing == Standing::NoMaze { 1 } else { 2 } {
            break;
        }
        inspection.control.report("Looking", look as u64, FURTHER_LOOKS.len() as u64 + 1)?;
        let view = match look.checked_sub(1).map(|i| FURTHER_LOOKS[i]) {
            None => first,
            Some((wide, narrow, gamma)) => {
                let (size, gamma) = match scale.map(|scale: EarlierLook| scale.corridor) {
                    Some(..TINY) => (1.0, gamma * gamma),
                    Some(..NARROW) => (narrow, gamma),
                    _ => (wide, gamma),
                };
                first.again(scale, size, gamma)
            }
        };
        let mut hearing = Hearing::new(inspection, picture, shade);
        for reader in READERS {
            if !hearing.is_over() {
                reader(&view, &mut hearing)?;
            }
        }
        shade = hearing.shade;
        if hearing.standing > standing {
            (standing, refusal) = (hearing.standing, hearing.refusal);
        }
        let Some(heard) = hearing.best else { continue };
        let &Claim { step, corridor, kind, .. } = heard.judge.claim();
        if earlier.is_empty() {
            scale = Some(EarlierLook { step, corridor, had_tiles: kind == ClaimKind::Tiles });
        }
        let is_answered = hearing.standing == Standing::Answered;
        if inspection.needs_ends && !is_answered {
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
    Err(refusal)
}

fn accepted(heard: Heard, second: Option<Heard>, inspection: &Inspection<'_>) -> Result<PictureReading> {
    let Heard { proposal, judge, may_lack_a_route, .. } = heard;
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
