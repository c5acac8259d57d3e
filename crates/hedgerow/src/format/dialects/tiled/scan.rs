//! From contours to tiles, by sweeping the lines that run through the tiles' centres.
//!
//! A route goes from centre to centre along those lines. So a shape blocks just what it should when it
//! takes the tiles whose centres it covers, and one tile of each other step that it cuts. A rectangle
//! that is drawn a few pixels too wide then closes no corridor, and a thin one still stands.

use std::{cmp::Reverse, ops::Range};

use kurbo::{Point, Rect};

use super::geometry::Contour;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        memory,
        pos::{Pos, Size},
    },
    grid::square::Square,
};

/// A side of a contour, from its upper end.
struct ContourSide {
    contour: usize,
    from: Point,
    slope: f64,
    lines: Range<u32>,
}

/// The tiles whose centres lie in `(from, to]`, among the first `count`.
fn centres_within(from: f64, to: f64, count: u32) -> Range<u32> {
    let after = |at: f64| ((at + 0.5).floor() as u32).min(count);
    after(from)..after(to)
}

/// Calls `visit` with each row that a contour crosses, and the stretches of its centre line that lie
/// inside, in order and apart. With `by_columns`, rows and columns change places.
fn sweep(
    contours: &[Contour],
    size: Size,
    by_columns: bool,
    control: &Control,
    mut visit: impl FnMut(u32, &[(f64, f64)]) -> Result<()>,
) -> Result<()> {
    let turned = |point: Point| if by_columns { Point::new(point.y, point.x) } else { point };
    let count = if by_columns { size.width } else { size.height };
    let mut waiting = Vec::new();
    for (contour, (a, b)) in
        contours.iter().enumerate().flat_map(|(i, contour)| contour.sides().map(move |side| (i, side)))
    {
        let (from, to) = if turned(a).y < turned(b).y { (turned(a), turned(b)) } else { (turned(b), turned(a)) };
        let lines = centres_within(from.y, to.y, count);
        if !lines.is_empty() {
            memory::push(&mut waiting, ContourSide { contour, from, slope: (to.x - from.x) / (to.y - from.y), lines })?;
        }
    }
    waiting.sort_by_key(|side| Reverse(side.lines.start));

    let (mut active, mut line, mut meter) = (Vec::<ContourSide>::new(), 0, control.meter("Reading", count as usize));
    while let Some(next) = active.first().or(waiting.last()) {
        line = line.max(next.lines.start);
        while let Some(side) = waiting.pop_if(|side| side.lines.start == line) {
            active.push(side);
        }
        let crossing =
            |side: &ContourSide| (side.contour, side.from.x + (f64::from(line) + 0.5 - side.from.y) * side.slope);
        let mut crossings: Vec<_> = active.iter().map(crossing).collect();
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut stretches = Vec::new();
        for own in crossings.chunk_by(|a, b| a.0 == b.0) {
            // A line has no inside, so each of its crossings is a stretch of no length.
            let ends = if contours[own[0].0].is_closed { 2 } else { 1 };
            stretches.extend(own.chunks(ends).map(|ends| (ends[0].1, ends[ends.len() - 1].1)));
        }
        stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
        stretches.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        visit(line, &stretches)?;
        meter.tick()?;
        active.iter().try_for_each(|_| meter.idle())?;
        line += 1;
        active.retain(|side| side.lines.end > line);
    }
    Ok(())
}

/// Calls `visit` with each run of tiles in a row whose centres are covered.
pub(super) fn covered(
    contours: &[Contour],
    size: Size,
    control: &Control,
    mut visit: impl FnMut(u32, Range<u32>) -> Result<()>,
) -> Result<()> {
    sweep(contours, size, false, control, |y, stretches| {
        stretches.iter().try_for_each(|&(from, to)| visit(y, centres_within(from, to, size.width)))
    })
}

/// The tile that holds a point.
pub(super) fn tile_at(Point { x, y }: Point, frame: &Square) -> Option<usize> {
    frame.framed(Pos::new(x as u32, y as u32)).filter(|_| x >= 0.0 && y >= 0.0)
}

/// Takes tiles out of `floor` until no step over it crosses a contour. Where there is a choice of
/// two, one that `is_spared` stays.
pub(super) fn block(
    contours: &[Contour],
    frame: &Square,
    floor: &mut Bits,
    is_spared: impl Fn(usize) -> bool,
    control: &Control,
) -> Result<()> {
    let size = frame.size();
    covered(contours, size, control, |y, run| {
        floor.fill(frame.at(run.start as usize, y as usize)..frame.at(run.end as usize, y as usize), 0);
        Ok(())
    })?;
    for by_columns in [false, true] {
        sweep(contours, size, by_columns, control, |line, stretches| {
            for middle in stretches.iter().map(|(from, to)| (from + to) / 2.0) {
                let tile = |along: f64| {
                    let across = f64::from(line);
                    tile_at(if by_columns { Point::new(across, along) } else { Point::new(along, across) }, frame)
                        .filter(|&node| floor.get(node))
                };
                let beyond = if middle.rem_euclid(1.0) < 0.5 { middle - 0.5 } else { middle + 0.5 };
                if let (Some(own), Some(other)) = (tile(middle), tile(beyond)) {
                    floor.clear(if is_spared(own) && !is_spared(other) { other } else { own });
                }
            }
            Ok(())
        })?;
    }
    // What lies between four centres cuts no straight step, but stands in the way of a diagonal one.
    for contour in contours {
        let Rect { x0, y0, x1, y1 } = contour.bounds();
        let crosses_no_line = (x0 + 0.5).floor() == (x1 + 0.5).floor() && (y0 + 0.5).floor() == (y1 + 0.5).floor();
        let corners = [(x0, y0), (x0, y1), (x1, y0), (x1, y1)]
            .map(|corner| tile_at(Point::from(corner).lerp(contour.centre(), 0.01), frame));
        if crosses_no_line
            && corners.iter().flatten().all(|&node| floor.get(node))
            && let Some(node) = tile_at(contour.centre(), frame).filter(|&node| !is_spared(node))
        {
            floor.clear(node);
        }
    }
    Ok(())
}

/// Calls `visit` with the tiles that a line runs through, each a straight step from the last.
pub(super) fn along(
    contour: &Contour,
    frame: &Square,
    control: &Control,
    mut visit: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let mut meter = control.meter("Reading", 1);
    for (from, to) in contour.sides().filter_map(|side| clipped(side, frame.size())) {
        let ((mut x, mut y), end) = ((from.x.floor(), from.y.floor()), (to.x.floor(), to.y.floor()));
        loop {
            if let Some(node) = tile_at(Point::new(x, y), frame) {
                visit(node)?;
            }
            if (x, y) == end {
                break;
            }
            // The share of the side at which it leaves this column or row.
            let leaves = |at: f64, last: f64, from: f64, to: f64| match at == last {
                true => f64::INFINITY,
                false => (at + f64::from(u8::from(to > from)) - from) / (to - from),
            };
            if leaves(x, end.0, from.x, to.x) <= leaves(y, end.1, from.y, to.y) {
                x += (end.0 - x).signum();
            } else {
                y += (end.1 - y).signum();
            }
            meter.idle()?;
        }
    }
    Ok(())
}

/// The part of a side that lies on the map.
fn clipped((from, to): (Point, Point), size: Size) -> Option<(Point, Point)> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for (from, to, length) in [(from.x, to.x, f64::from(size.width)), (from.y, to.y, f64::from(size.height))] {
        if from.max(to) < 0.0 || from.min(to) > length {
            return None;
        }
        if from != to {
            let (a, b) = (-from / (to - from), (length - from) / (to - from));
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
    }
    (first <= last).then(|| (from.lerp(to, first), if last < 1.0 { from.lerp(to, last) } else { to }))
}
