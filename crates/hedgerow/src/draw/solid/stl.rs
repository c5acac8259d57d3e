//! Binary STL. The plate reaches past the walls, so its top, their tops and the sides between them meet edge
//! to edge, in one closed surface.

use std::io::Write;

use i_triangle::{i_overlay::i_float::int::point::IntPoint, int::triangulatable::IntTriangulatable};

use super::{
    plan::{CUP, GROOVE, GroundPlan, MICRONS, Ring, heights_of},
    sunk::{self, Facet},
};
use crate::{base::error::Result, draw::Diagram, model::maze::Maze};

fn facets_of_plate(diagram: &Diagram<'_>, maze: &Maze) -> Result<Vec<Facet>> {
    let (GroundPlan { walls, plate, start, cups }, [floor, top]) =
        (GroundPlan::of(diagram, maze)?, heights_of(&diagram.style));
    let [groove, cup] = [GROOVE, CUP].map(|share| floor * (1.0 - share));
    let walls: Vec<_> = walls.into_iter().flatten().collect();
    let least = |part: fn(&IntPoint<i32>) -> i32| plate.iter().flatten().map(part).min().unwrap_or(0);
    let (left, front) = (least(|point| point.x), least(|point| point.y));
    let at =
        |point: IntPoint<i32>, z: f64| [f64::from(point.x - left) / MICRONS, f64::from(point.y - front) / MICRONS, z];

    let mut facets: Vec<Facet> = Vec::new();
    let inside_out =
        |rings: &[Ring]| rings.iter().map(|ring| ring.iter().rev().copied().collect()).collect::<Vec<Ring>>();
    let (round_start, round_cups) = (inside_out(&start), inside_out(&cups));
    let between_walls = [plate.clone(), inside_out(&walls), round_start.clone(), round_cups.clone()].concat();
    for (rings, z) in [(&plate, 0.0), (&between_walls, floor), (&walls, top), (&start, groove), (&cups, cup)] {
        let order = if z == 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        diagram.control.check()?;
        let triangles = rings.triangulate().into_triangulation::<u32>();
        let facet = |corners: &[u32]| order.map(|i| at(triangles.points[corners[i] as usize], z));
        facets.extend(triangles.indices.chunks(3).map(facet));
    }
    for (rings, low, high) in
        [(&plate, 0.0, floor), (&walls, floor, top), (&round_start, groove, floor), (&round_cups, cup, floor)]
    {
        for (&from, &to) in rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
            facets.extend([[at(from, low), at(to, low), at(to, high)], [at(from, low), at(to, high), at(from, high)]]);
        }
    }
    Ok(facets)
}

pub(crate) fn write(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let facets =
        if maze.grid.kind().is_surface() { sunk::facets(diagram, maze) } else { facets_of_plate(diagram, maze) }?;
    write!(out, "{:80}", "Maze, in millimetres")?;
    out.write_all(&(facets.len() as u32).to_le_bytes())?;
    for facet in facets {
        [normal(facet)]
            .iter()
            .chain(&facet)
            .flatten()
            .try_for_each(|&part| out.write_all(&(part as f32).to_le_bytes()))?;
        out.write_all(&[0; 2])?;
    }
    Ok(())
}

fn normal([a, b, c]: Facet) -> [f64; 3] {
    let [one, other] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
    let across = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| one[i] * other[j] - one[j] * other[i]);
    across.map(|part| part / across[0].hypot(across[1]).hypot(across[2]).max(f64::MIN_POSITIVE))
}
