//! Fitting squares whose walls run along the picture's rows and columns. This holds down to two cells, and
//! to cells of three pixels.

use super::Fit;
use crate::{
    base::error::Result,
    grid::Grid,
    vision::{
        pixels::{each_line, runs},
        readers::find::Walls,
        readers::ink::Gauge,
        readers::ruling::{self, Peak, Ruling},
        readers::tolerances::{MOST_OBLONG, RARE},
        warp::Warp,
    },
};

/// A cell is at least so many pixels wide: a wall, and a corridor of two.
const FINEST: f64 = 2.9;

/// The places across each axis where walls of the usual width stand.
fn wall_peaks(walls: &Walls) -> Result<[Vec<Peak>; 2]> {
    let Gauge { stroke, corridor } = walls.gauge;
    let widest = stroke + (corridor / 3.0).clamp(1.0, 2.0 * stroke + 1.0);
    // An outer wall is often heavier.
    let widest_outer = widest.max(stroke + (corridor * 2.0 / 3.0).min(3.0 * stroke + 2.0));
    let mut votes = [walls.mask.width, walls.mask.height].map(|length| vec![0u32; 2 * length + 2]);
    each_line(&walls.mask, walls.area, 1, |line, first, step| {
        let (votes, offset) = if step.0 == 1 { (&mut votes[0], first.0) } else { (&mut votes[1], first.1) };
        for (_, at, length) in runs(line).filter(|run| run.0) {
            let is_outer = at <= 1 || at + length + 1 >= line.len() as i64;
            if length as f64 <= if is_outer { widest_outer } else { widest } {
                // Votes are in half pixels, and each spills into the next so that neighbours form one peak.
                let twice_middle = (2 * (offset + at) + length) as usize;
                votes[twice_middle..twice_middle + 2].iter_mut().for_each(|votes| *votes += 1);
            }
        }
    });
    let peaks = |votes: &[u32]| {
        let least = ((RARE * f64::from(*votes.iter().max().unwrap_or(&0))) as u32).min(corridor as u32 / 2).max(1);
        let peaks = ruling::peaks(votes, 0.5, least)?;
        Result::<_>::Ok(peaks.into_iter().map(|peak| Peak { at: peak.at - 0.25, ..peak }).collect())
    };
    Ok([peaks(&votes[0])?, peaks(&votes[1])?])
}

fn rule(peaks: &[Peak], (first, last): (i64, i64), gauge: Gauge) -> Option<Ruling> {
    let outermost = |edge: f64, inward: f64| {
        let near = peaks.iter().filter(|peak| (peak.at - edge).abs() < gauge.pitch() / 2.0);
        near.max_by(|a, b| a.weight.total_cmp(&b.weight)).map_or(edge + inward * gauge.stroke / 2.0, |peak| peak.at)
    };
    Ruling::fit(
        peaks,
        outermost(first as f64, 1.0),
        outermost(last as f64 + 1.0, -1.0),
        (gauge.stroke + 1.0).max(FINEST),
    )
}

pub(crate) fn straight(walls: &Walls) -> Result<Option<Fit>> {
    let (peaks, (low, high)) = (wall_peaks(walls)?, walls.area);
    let (Some(across), Some(down)) =
        (rule(&peaks[0], (low.0, high.0), walls.gauge), rule(&peaks[1], (low.1, high.1), walls.gauge))
    else {
        return Ok(None);
    };
    let [across, down] = ruling::squared([across, down]);
    if across.count * down.count < 2 || !(1.0 / MOST_OBLONG..=MOST_OBLONG).contains(&(across.pitch() / down.pitch())) {
        return Ok(None);
    }
    let warp = Warp::straight((across.first, down.first), (across.pitch(), down.pitch()));
    Ok(Some(Fit { grid: Grid::square(across.count as u32, down.count as u32)?, warp, stroke: walls.gauge.stroke }))
}
