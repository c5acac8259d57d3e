//! A word as one silhouette. Each letter has one level bridge to the next, so a way from end to end passes
//! through them all in order. An accent is joined only to its own letter.

use kurbo::{Affine, BezPath, Shape, TranslateScale};

use super::{
    clipart::{Clipart, LETTER_COLORS, bounds_of},
    glyphs::{painted, path_of},
    shaping::{Faces, Weight, is_right_to_left},
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        limits,
        order::Order,
    },
    raster::{
        field::{Field, Pixel},
        regions::{Region, regions},
    },
};

/// The pixels to an em, and the room above and below the baseline.
const EM: i64 = 400;
const ASCENT: i64 = EM * 7 / 5;
const DESCENT: i64 = EM * 3 / 5;
/// A cell of this size makes a bold stem three wide.
pub(crate) const CELL: i64 = EM * 6 / 100;
/// The space between letters, and what a blank adds to it.
const GAP: i64 = EM * 12 / 100;
const BLANK: i64 = EM / 4;
/// The thickness of a bridge and of an accent's link: a corridor, and too little to be taken for a stroke.
const BRIDGE: i64 = EM * 7 / 100;
const LINK: i64 = EM * 6 / 100;

/// One letter, cut to its width.
struct Letter {
    /// The pixels of its main strokes have the number of the stroke, from 1 on the left.
    strokes: Field<u8>,
    ink: Field<bool>,
    /// Its outline among those pixels.
    path: BezPath,
    gap_before: i64,
}

/// The outline of a letter with its accents, and its width, in ems. That of a blank is empty.
pub(super) struct LetterPath {
    pub path: BezPath,
    pub advance: f64,
}

pub(crate) struct WordSilhouette {
    pub inside: Field<bool>,
    /// The letters without their bridges, and where they lie in those pixels.
    pub letters: Clipart,
    pub placed: TranslateScale,
}

/// With `is_joined` off, the letters stay apart.
pub(crate) fn silhouette(text: &str, faces: &Faces<'_>, is_joined: bool) -> Result<WordSilhouette> {
    let letters = letters(text, faces, is_joined)?;
    let width = letters.iter().map(|letter| letter.gap_before as usize + letter.ink.width).sum();
    let mut word = Field::filled(width, (ASCENT + DESCENT) as usize, false)?;
    let (mut left, mut last) = (0, None::<Vec<_>>);
    let mut paths = Vec::new();
    for (Letter { strokes, ink, path, gap_before }, color) in letters.into_iter().zip(LETTER_COLORS.into_iter().cycle())
    {
        left += gap_before;
        paths.push((color, Affine::translate((left as f64, 0.0)) * path));
        ink.within((0, 0), (i64::MAX - 1, ASCENT + DESCENT)).for_each(|(x, y)| word[(left + x, y)] = ink[(x, y)]);
        for stroke in 1..=strokes.values.iter().copied().max().unwrap_or(0) {
            let reach = |row: &[u8]| {
                let (first, last) =
                    (row.iter().position(|&own| own == stroke)?, row.iter().rposition(|&own| own == stroke)?);
                Some([left + first as i64, left + last as i64])
            };
            let rows: Vec<_> = strokes.values.chunks(strokes.width).map(reach).collect();
            if let Some(before) = last.replace(rows.clone()).filter(|_| is_joined) {
                bridge(&mut word, &before, &rows);
            }
        }
        left += ink.width as i64;
    }
    let bounds = bounds_of(&paths);
    let placed = TranslateScale::new(bounds.origin().to_vec2(), bounds.size().max_side());
    Ok(WordSilhouette { inside: word, letters: Clipart::new(paths), placed })
}

/// The letters of a line from left to right. A text with none, or with too many, is an error.
pub(super) fn letter_paths(text: &str, faces: &Faces<'_>) -> Result<Vec<LetterPath>> {
    let too_long = || Error::limit(format!("the text is past the limit of {} letters; shorten it", limits::LETTERS));
    // No letter has anything like this many bytes.
    if text.len() as u64 > 32 * limits::LETTERS {
        return Err(too_long());
    }
    let mut letters = Vec::new();
    for run in faces.line(text, Weight::Bold)? {
        for glyphs in run.glyphs.chunk_by(|one, other| one.letter == other.letter) {
            let (mut path, mut advance) = (BezPath::new(), 0.0);
            for glyph in glyphs {
                let placed = Affine::translate((advance + f64::from(glyph.offset.0), f64::from(-glyph.offset.1)));
                path.extend(placed * path_of(&faces.all[run.face], glyph.id));
                advance += f64::from(glyph.advance);
            }
            letters.push(LetterPath { path, advance });
        }
    }
    match letters.iter().filter(|letter| letter.path.bounding_box().area() > 0.0).count() as u64 {
        0 => Err(Error::usage(format!("the text {} has no letters; give a word", quoted(text)))),
        count if count > limits::LETTERS => Err(too_long()),
        _ => Ok(letters),
    }
}

fn letters(text: &str, faces: &Faces<'_>, is_joined: bool) -> Result<Vec<Letter>> {
    /// No letter is wider than so many ems.
    const WIDEST: f64 = 8.0;
    let (mut letters, mut gap, em) = (Vec::new(), GAP, EM as f64);
    let mut bearing = f64::INFINITY;
    for LetterPath { path, advance } in letter_paths(text, faces)? {
        if path.is_empty() {
            gap = GAP + BLANK;
            continue;
        }
        let bounds = path.bounding_box();
        // Letters that are written joined, as in Arabic, stay so.
        if std::mem::replace(&mut bearing, advance - bounds.x1) + bounds.x0 <= 0.0
            && gap == GAP
            && is_right_to_left(text)
        {
            gap = 0;
        }
        let path =
            Affine::translate((-bounds.x0, 0.0)).then_scale(em).then_translate((0.0, ASCENT as f64).into()) * path;
        let ink =
            painted([(1, path.clone())], (bounds.width().min(WIDEST) * em) as usize + 1, (ASCENT + DESCENT) as usize)?;
        letters.push(letter(ink.map(|_, value| value > 0)?, path, std::mem::replace(&mut gap, GAP), is_joined)?);
    }
    Ok(letters)
}

fn letter(mut ink: Field<bool>, path: BezPath, gap_before: i64, is_joined: bool) -> Result<Letter> {
    let (all, places) = regions(&ink)?;
    let mut parts: Vec<_> = (0..).zip(all).filter(|(_, part)| ink[part.first]).collect();
    parts.order_by_key(|(_, part)| part.low.0);
    let main = parts.iter().map(|part| part.1).max_by_key(|part| part.area);
    // A part that stands beside the largest is a stroke, as in Ы. One above, below or within it is an accent.
    let is_stroke = |(_, part): &(u32, Region)| {
        main.is_some_and(|main| {
            let shared = part.high.1.min(main.high.1) - part.low.1.max(main.low.1);
            part.first == main.first
                || 2 * shared > main.high.1 - main.low.1 && (part.low.0 > main.high.0 || part.high.0 < main.low.0)
        })
    };
    let (strokes, accents): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_stroke);
    let strokes =
        places.map(|_, place| strokes.iter().position(|stroke| stroke.0 == place).map_or(0, |i| i as u8 + 1))?;
    for (_, accent) in accents.into_iter().filter(|_| is_joined) {
        link(&mut ink, &strokes, &accent);
    }
    Ok(Letter { strokes, ink, path, gap_before })
}

/// Joins an accent to the nearest stroke: straight up or down if there is one that way.
fn link(ink: &mut Field<bool>, strokes: &Field<u8>, accent: &Region) {
    let own = ink.within(accent.low, accent.high).filter(|&pixel| ink[pixel] && strokes[pixel] == 0);
    let squared = |from: Pixel, to: Pixel, across: i64| across * (from.0 - to.0).pow(2) + (from.1 - to.1).pow(2);
    let Some(from) = own.min_by_key(|&pixel| squared(pixel, accent.centroid(1), 1)) else { return };
    let pixels = strokes.within((0, 0), (i64::MAX - 1, ASCENT + DESCENT)).filter(|&pixel| strokes[pixel] > 0);
    let Some(to) = pixels.min_by_key(|&pixel| squared(from, pixel, 40)) else { return };
    let half = LINK.min(accent.high.0 - accent.low.0) / 2;
    let length = (from.0 - to.0).abs().max((from.1 - to.1).abs()).max(1);
    // It goes on a little, to meet a stroke that curves away.
    for step in 0..=length + half {
        let (x, y) = (from.0 + (to.0 - from.0) * step / length, from.1 + (to.1 - from.1) * step / length);
        let is_upright = (from.0 - to.0).abs() < length;
        let (across, down) = if is_upright { (half, 0) } else { (0, half) };
        ink.within((x - across, y - down), (x + across, y + down)).for_each(|pixel| ink[pixel] = true);
    }
}

/// Fills the gap between two strokes over the band of rows where it is least. Each row of a stroke has its
/// first and last pixel.
fn bridge(word: &mut Field<bool>, before: &[Option<[i64; 2]>], after: &[Option<[i64; 2]>]) {
    let gap = |y: usize| Some((before[y]?[1], after[y]?[0]));
    let cost = |top: usize| {
        let widths = (top..top + BRIDGE as usize).map(|y| gap(y).map(|(from, to)| to - from)).sum::<Option<i64>>()?;
        // It keeps near the baseline. At half height it would be taken for the bar of an H.
        Some((widths + BRIDGE / 2 * (top as i64 + BRIDGE - ASCENT).abs(), top))
    };
    if let Some((_, top)) = (0..before.len() - BRIDGE as usize).filter_map(cost).min() {
        for (y, (from, to)) in (top..top + BRIDGE as usize).filter_map(|y| Some((y as i64, gap(y)?))) {
            (from..to).for_each(|x| word[(x, y)] = true);
        }
        return;
    }
    // A hyphen or an apostrophe has too few rows in common with its neighbour, and gets a slanted bridge.
    let ends = |rows: &[Option<[i64; 2]>], end: usize| {
        (0i64..).zip(rows).filter_map(|(y, row)| Some((row.as_ref()?[end], y))).collect::<Vec<_>>()
    };
    let (starts, goals) = (ends(before, 1), ends(after, 0));
    let middle = |ends: &[Pixel]| ends.get(ends.len() / 2).copied();
    let nearest = |from: Pixel, ends: &[Pixel]| {
        let inner = &ends[(BRIDGE as usize / 2).min(ends.len() / 2)..];
        let inner = &inner[..inner.len().saturating_sub(BRIDGE as usize / 2).max(1).min(inner.len())];
        inner.iter().copied().min_by_key(|to| (to.0 - from.0).pow(2) + (to.1 - from.1).pow(2))
    };
    let Some(from) = middle(&goals).and_then(|goal| nearest(goal, &starts)) else { return };
    let Some(to) = nearest(from, &goals) else { return };
    let (from, to) = ((from.0 - BRIDGE / 4, from.1), (to.0 + BRIDGE / 4, to.1));
    for x in from.0..=to.0 {
        let y = from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0).max(1);
        let half = BRIDGE / 2 * ((to.0 - from.0).pow(2) + (to.1 - from.1).pow(2)).isqrt() / (to.0 - from.0).max(1);
        word.within((x, y - half), (x, y + half)).for_each(|pixel| word[pixel] = true);
    }
}
