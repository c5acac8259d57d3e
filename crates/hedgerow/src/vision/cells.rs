//! Reading a drawn square maze: find the lines of its lattice, then look along each edge.
//!
//! A reading is accepted only when nearly every edge is plainly wall or plainly not, the cells
//! are clear of ink, and the result has an outline. Anything else is left to the other readers.

use super::{
    figure::MazeInk,
    marks,
    marks::{Blob, MarkedEnds, Opening},
    plane::{Area, Plane, on_axis},
    ruling,
    ruling::{Peak, Ruling},
};
use crate::{
    base::{error::Result, hint::Message, memory, pos::Pos},
    graph::{Cells, Places},
    grid::square::{NORTH, WEST},
    model::{draft::Draft, lattice::Lattice},
};

pub(super) struct Drawn {
    pub draft: Draft,
    pub rulings: [Ruling; 2],
    /// The edges that were neither plainly wall nor plainly open.
    pub unclear: usize,
}

/// The places across an axis where walls of the usual width stand.
fn wall_peaks(figure: &MazeInk, axis: usize) -> Result<Vec<Peak>> {
    let mut votes = memory::filled(2 * figure.area.0[axis].end + 2, 0u32)?;
    let along = &figure.area.0[axis];
    let widest = figure.stroke + (figure.corridor / 3).max(1).min(2 * figure.stroke + 1);
    figure.ink.each_run(&figure.area, axis, |is_ink, run| {
        // An outer wall is often heavier.
        let is_outer = run.start <= along.start + 1 || run.end + 1 >= along.end;
        if is_ink
            && run.len()
                <= if is_outer {
                    widest.max(figure.stroke + (figure.corridor * 2 / 3).min(3 * figure.stroke + 2))
                } else {
                    widest
                }
        {
            votes[run.start + run.end] += 1;
            votes[run.start + run.end + 1] += 1;
        }
    });
    let most = votes.iter().copied().max().unwrap_or(0);
    let peaks = ruling::peaks(&votes, 0.5, (most / 40).min(figure.corridor as u32 / 2).max(1))?;
    Ok(peaks.into_iter().map(|peak| Peak { at: peak.at - 0.25, ..peak }).collect())
}

fn rule(figure: &MazeInk, axis: usize, peaks: &[Peak]) -> Option<Ruling> {
    let (along, half) = (&figure.area.0[axis], figure.stroke as f64 / 2.0);
    let outermost = |edge: f64, inward: f64| {
        let near = peaks.iter().filter(|peak| (peak.at - edge).abs() < half + figure.corridor as f64 / 2.0);
        near.max_by(|a, b| a.weight.total_cmp(&b.weight)).map_or(edge + inward * half, |peak| peak.at)
    };
    let (first, last) = (outermost(along.start as f64, 1.0), outermost(along.end as f64, -1.0));
    Ruling::fit(peaks, first, last, (figure.stroke as f64 + 1.0).max(2.9))
}

/// The darkest ink within `reach` of a line, at each place between two posts, sorted.
fn look_along(
    density: &Plane<u8>,
    axis: usize,
    (line, reach): (f64, f64),
    (from, to): (f64, f64),
    stroke: f64,
) -> Vec<u8> {
    let inset = stroke / 2.0 + (to - from - stroke).max(1.0) * 0.1;
    let band = density.span(axis, line - reach, line + reach);
    let along = density.span(1 - axis, from + inset, to - inset);
    let darkest = |at: usize| band.clone().map(|across| density[on_axis(axis, across, at)]).max().unwrap_or(0);
    let mut inks: Vec<_> = along.clone().step_by(along.len() / 24 + 1).map(darkest).collect();
    inks.sort_unstable();
    inks
}

/// The value that best parts a histogram in two, by Otsu's method: midway between their means.
fn split(histogram: &[u64; 256]) -> u8 {
    let sums = |range: std::ops::Range<usize>| {
        range.fold((0.0, 0.0), |(count, sum), i| (count + histogram[i] as f64, sum + (histogram[i] * i as u64) as f64))
    };
    let parted = (1..256).map(|cut| (sums(0..cut), sums(cut..256))).filter(|(low, high)| low.0 > 0.0 && high.0 > 0.0);
    let scored = parted.map(|(low, high)| {
        let means = (low.1 / low.0, high.1 / high.0);
        (low.0 * high.0 * (means.1 - means.0).powi(2), (means.0 + means.1) / 2.0)
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(128, |(_, middle)| (middle as u8).clamp(48, 160))
}

/// `density` holds the ink of the whole picture, and `figure` tells which of it is the maze.
pub(super) fn read(figure: &MazeInk, density: &Plane<u8>) -> Result<Option<Drawn>> {
    let peaks = [wall_peaks(figure, 0)?, wall_peaks(figure, 1)?];
    let (Some(across), Some(down)) = (rule(figure, 0, &peaks[0]), rule(figure, 1, &peaks[1])) else { return Ok(None) };
    let rulings = ruling::squared([across, down]);
    let lines = [0, 1].map(|axis| rulings[axis].snapped(&peaks[axis]));
    let (width, height, stroke) = (rulings[0].count, rulings[1].count, figure.stroke as f64);
    let (least, most) = (across.pitch().min(down.pitch()), rulings[0].pitch().max(rulings[1].pitch()));
    if width * height < 2 || most > 3.0 * least || stroke > 0.8 * least {
        return Ok(None);
    }

    let middle = |axis: usize, index: usize| {
        let (from, to) = (lines[axis][index], lines[axis][index + 1]);
        let inset = stroke / 2.0 + (to - from - stroke) * 0.3;
        figure.ink.span(axis, from + inset, to - inset)
    };
    let is_inked = |&(x, y): &(usize, usize)| {
        let inside = Area([middle(0, x), middle(1, y)]);
        inside.pixels().filter(|&pixel| figure.ink[pixel]).count() * 12 > inside.count()
    };
    if Area([0..width, 0..height]).pixels().filter(is_inked).count()
        > width * height / 40 + usize::from(width * height > 24) * 2
    {
        return Ok(None);
    }

    let is_on_a_line = [0, 1].map(|axis| {
        let (mut is_on, reach) = (vec![false; figure.area.0[axis].end], stroke / 2.0 + (0.1 * least).max(1.0));
        let spans = lines[axis].iter().enumerate().flat_map(|(i, &line)| {
            let reach = if i == 0 || i == rulings[axis].count { reach + 2.0 * stroke } else { reach };
            figure.ink.span(axis, line - reach, line + reach)
        });
        spans.filter(|&at| at < figure.area.0[axis].end).for_each(|at| is_on[at] = true);
        is_on
    });
    let inked = || figure.area.pixels().filter(|&pixel| figure.ink[pixel]);
    if inked().filter(|&(x, y)| !is_on_a_line[0][x] && !is_on_a_line[1][y]).count() * 16 > inked().count() {
        return Ok(None);
    }

    let mut density = density.clone();
    figure
        .blobs
        .iter()
        .flat_map(|blob| blob.area.pixels())
        .filter(|&pixel| !figure.ink[pixel])
        .for_each(|pixel| density[pixel] = 0);
    let edges = || {
        let upright = Area([0..width + 1, 0..height]).pixels().map(|(x, y)| (x, y, WEST));
        upright.chain(Area([0..width, 0..height + 1]).pixels().map(|(x, y)| (x, y, NORTH)))
    };
    let look = |(x, y, side): (usize, usize, u8), shift: f64, reach: f64| {
        let (axis, line, along) = if side == WEST { (0, x, y) } else { (1, y, x) };
        let ends = (lines[1 - axis][along], lines[1 - axis][along + 1]);
        look_along(&density, axis, (lines[axis][line] + shift, reach), ends, stroke)
    };
    let inks = |edge| look(edge, 0.0, (stroke / 2.0).max((least - stroke) * 0.16));
    let is_beside = |edge, share: f64, threshold: u8| {
        let inks = look(edge, share.signum() * (stroke / 2.0 + 1.5) + share * (least - stroke) / 3.0, 0.0);
        least - stroke > 12.0 && inks[inks.len() * 2 / 3] >= threshold.max(200)
    };
    let mut histogram = [0; 256];
    edges().map(inks).for_each(|inks| histogram[usize::from(inks[inks.len() / 2])] += 1);
    let threshold = split(&histogram);
    let (mut lattice, mut unclear) = (Lattice::new(width, height)?, 0);
    for edge in edges() {
        let inks = inks(edge);
        let covered = inks.iter().filter(|&&ink| ink >= threshold).count() as f64 / inks.len() as f64;
        // Lettering that lies across an edge is ink beside it too, and has gaps that a wall has not.
        let is_lettered = covered >= 0.5 && [-0.2, 0.2].into_iter().any(|shift| is_beside(edge, shift, threshold));
        let is_wall = if is_lettered { look(edge, 0.0, 0.0)[0] >= threshold } else { covered >= 0.5 };
        unclear += usize::from((0.3..0.7).contains(&covered) || is_lettered && !is_wall);
        lattice.set(edge.0, edge.1, edge.2, is_wall);
    }
    let draft = lattice.finish()?;
    let (cells, passages) = (draft.grid.cell_count() as usize, draft.open.count());
    let is_bare_box = draft.doors.is_empty() && passages == 2 * width * height - width - height;
    let is_maze = cells > 1 && !is_bare_box && passages * 2 >= cells && draft.doors.len() <= 4 + (width + height) / 4;
    Ok((is_maze && unclear * 80 <= edges().count()).then_some(Drawn { draft, rulings, unclear }))
}

impl Drawn {
    /// Takes the start and the goals from the marks in the cells and at the doors.
    pub fn mark(&mut self, blobs: &[Blob], notes: &mut Vec<Message>) {
        let ([across, down], grid) = (self.rulings, &self.draft.grid);
        let square = grid.as_square().expect("a lattice is square");
        let openings: Vec<_> = (self.draft.doors.iter())
            .map(|door| {
                let (pos, (dx, dy)) = (square.pos(door.cell), square.facing(door.cell, door.side));
                let outward = (dx as f64 / 256.0, dy as f64 / 256.0);
                let place =
                    |ruling: Ruling, at: u32, out: f64| ruling.line(at as usize) + ruling.pitch() * (1.0 + out) / 2.0;
                Opening { pos, point: (place(across, pos.x, outward.0), place(down, pos.y, outward.1)) }
            })
            .collect();
        let locate = |(x, y)| Some(Pos::at(across.space(x)?, down.space(y)?)).filter(|&pos| grid.contains(pos));
        let MarkedEnds { start, goals } = marks::choose(blobs, &openings, across.pitch(), locate, notes);
        (self.draft.start, self.draft.goals) = (start, goals);
    }
}
