//! The `cut` format: the walls, and beside them the plate to glue them on, with a guide engraved on it.

use std::io::Write;

use super::plan::{CUT_MARGIN, GroundPlan, MICRONS, Ring};
use crate::{base::error::Result, draw::Diagram, model::maze::Maze};

const MARGIN: i32 = (CUT_MARGIN * MICRONS) as i32;
/// Laser drivers cut along pure red, and score along pure blue, if the line is a thousandth of an inch wide at most.
const CUT: &str = "#ff0000";
const SCORE: &str = "#0000ff";
const HAIRLINE: f64 = 0.02;

pub(crate) fn write(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let GroundPlan { walls, plate, start, cups } = GroundPlan::of(diagram, maze)?;
    let [xs, ys] = [0, 1].map(|axis| plate.iter().flatten().map(|point| [point.x, point.y][axis]).collect::<Vec<_>>());
    let range = |all: &[i32]| (all.iter().min().unwrap_or(&0) - MARGIN, all.iter().max().unwrap_or(&0) + MARGIN);
    let ((left, right), (bottom, top)) = (range(&xs), range(&ys));
    let mm = |microns: i32| f64::from(microns) / MICRONS;
    let (width, height) = (mm(2 * (right - left)), mm(top - bottom));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#
    )?;
    let mut path = |name: &str, color: &str, rings: &[Ring], shift: i32| {
        write!(out, r#"<path class="{name}" fill="none" stroke="{color}" stroke-width="{HAIRLINE}" d=""#)?;
        for ring in rings {
            for (i, point) in ring.iter().enumerate() {
                write!(out, "{}{} {}", if i == 0 { 'M' } else { 'L' }, mm(point.x - left + shift), mm(top - point.y))?;
            }
            write!(out, "Z")?;
        }
        writeln!(out, "\"/>")
    };
    // A part may shift once it is loose, so what lies within it comes first.
    for (name, color, rings) in [("guide", SCORE, &walls.concat()), ("start", SCORE, &start), ("goal", CUT, &cups)] {
        if !rings.is_empty() {
            path(name, color, rings, right - left)?;
        }
    }
    walls.iter().try_for_each(|piece| path("walls", CUT, &piece.iter().rev().cloned().collect::<Vec<_>>(), 0))?;
    path("base", CUT, &plate, right - left)?;
    Ok(writeln!(out, "</svg>")?)
}
