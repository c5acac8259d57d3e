//! A name in large, coloured letters, on one line or on two.

use kurbo::{Affine, BezPath};

use super::{
    clipart::{Clipart, LETTER_COLORS},
    shaping::{Faces, is_right_to_left},
    word::letter_paths,
};
use crate::base::error::Result;

/// From one baseline to the next, and the space that is added between letters for their outlines, in ems.
const LEADING: f64 = 1.28;
const TRACKING: f64 = 0.04;

/// The ways of setting a text: on one line, and on two after each space or hyphen.
pub(crate) fn settings(text: &str, faces: &Faces<'_>) -> Result<Vec<Clipart>> {
    let breaks = text.match_indices([' ', '-']).map(|(at, _)| text.split_at(at + 1));
    let two_lines = breaks.map(|(first, second)| vec![first.trim(), second.trim()]);
    let has_letters = |lines: &Vec<&str>| lines.iter().all(|line| line.contains(char::is_alphanumeric));
    std::iter::once(vec![text]).chain(two_lines.filter(has_letters)).map(|lines| set(&lines, faces)).collect()
}

fn set(lines: &[&str], faces: &Faces<'_>) -> Result<Clipart> {
    let mut paths = Vec::<BezPath>::new();
    for (row, line) in (0..).zip(lines) {
        // Letters that are written from the right may be joined.
        let (letters, tracking) = (letter_paths(line, faces)?, if is_right_to_left(line) { 0.0 } else { TRACKING });
        let mut left = -letters.iter().map(|letter| letter.advance + tracking).sum::<f64>() / 2.0;
        for letter in letters {
            let placed = Affine::translate((left, f64::from(row) * LEADING)) * letter.path;
            paths.extend((!placed.is_empty()).then_some(placed));
            left += letter.advance + tracking;
        }
    }
    Ok(Clipart::new(LETTER_COLORS.into_iter().cycle().zip(paths).collect()))
}
