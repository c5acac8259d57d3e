//! The ways of saying that a picture gives no answer.

use std::fmt::Display;

use super::{inspection::Inspection, judge::Objection};
use crate::base::error::{Error, ErrorKind};

pub(super) fn no_maze() -> Error {
    Error::input("no maze was found in this picture").advice("crop it to the maze")
}

fn unreadable(cause: impl Display) -> Error {
    Error::input(format!("the maze could not be read: {cause}"))
}

pub(super) fn cut_off() -> Error {
    unreadable("no way shows from the start to the goal, as when passages cross on bridges or ink is smudged")
}

pub(super) fn unstable() -> Error {
    unreadable("readings at different sizes do not agree, as when a wall is faint or has a gap in it")
}

pub(super) fn may_have_a_rule() -> Error {
    Error::usage("the corridors hold keys, gates or other things, and their rule cannot be read from a picture")
        .hint("start-pixel", "to solve it by its walls alone, give an end in pixels from the top left")
}

/// A refusal of the picture, with those ways out that are still open.
pub(super) fn advised(mut error: Error, inspection: &Inspection<'_>, is_drawing: bool) -> Error {
    if error.kind() != ErrorKind::Input {
        return error;
    } else if !is_drawing {
        error = error.advice("take a sharper picture of the whole maze, from straight above");
    }
    error = error.hint("start-pixel", if inspection.has_given_ends() { "check the ends" } else { "give the ends" });
    if inspection.wall.is_none() { error.hint("wall", "name the walls' colour") } else { error }
}

/// `zoom` is the rendered picture's pixels to one that a viewer counts.
pub(super) fn objected(objection: Objection, zoom: f64) -> Error {
    match objection {
        Objection::CrossesInk((x, y))
        | Objection::ThroughABreak((x, y))
        | Objection::ThroughSolid((x, y))
        | Objection::ThroughGlare((x, y)) => {
            unreadable(format!("{objection} near pixel {:.0},{:.0}", x / zoom, y / zoom))
        }
        Objection::Fragment => unreadable(objection),
        Objection::NoLength => no_ends([false; 2], 0),
        _ => no_maze(),
    }
}

/// `shown` tells whether the start and the goal are known, and `signs` counts the doors and marks that might be they.
pub(super) fn no_ends(shown: [bool; 2], signs: usize) -> Error {
    let which = match shown {
        [false, false] => "ends are",
        [false, true] => "start is",
        [true, _] => "goal is",
    };
    let error = Error::usage(match signs {
        0..=2 => format!("no opening or mark shows where the {which}"),
        _ => format!("the maze has {signs} openings and marks, and nothing shows where the {which}"),
    });
    match shown {
        [false, false] => error.see("start-pixel").see("goal-pixel").advice("give both in pixels from the top left"),
        [false, true] => error.hint("start-pixel", "give it in pixels from the top left"),
        [true, _] => error.hint("goal-pixel", "give it in pixels from the top left"),
    }
}
