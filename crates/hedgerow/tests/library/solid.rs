//! Mazes to cut, and to print in 3D.

use std::collections::HashMap;

use hedgerow::{Drawing, Format, Length, Request, Shape, Style};

use crate::support::{bytes, made, remarked, settings, text};

pub type Corner = [u32; 3];

pub fn facets(stl: &[u8]) -> Vec<[Corner; 3]> {
    let word = |at: usize| u32::from_le_bytes(stl[at..at + 4].try_into().unwrap());
    assert_eq!(stl.len(), 84 + 50 * word(80) as usize);
    (84..stl.len())
        .step_by(50)
        .map(|at| [1, 2, 3].map(|corner| [0, 1, 2].map(|axis| word(at + 12 * corner + 4 * axis))))
        .collect()
}

pub fn volume(facets: &[[Corner; 3]]) -> f64 {
    let cone = |facet: &[Corner; 3]| {
        let [a, b, c] = facet.map(|corner| corner.map(|bits| f64::from(f32::from_bits(bits))));
        a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0])
    };
    facets.iter().map(cone).sum::<f64>() / 6.0
}

/// By Euler's formula for one solid, unless the facets do not close.
pub fn tunnels(facets: &[[Corner; 3]]) -> Option<i64> {
    let mut edges = HashMap::new();
    for facet in facets {
        (0..3).for_each(|i| *edges.entry((facet[i], facet[(i + 1) % 3])).or_insert(0) += 1);
    }
    let corners: std::collections::HashSet<_> = facets.iter().flatten().collect();
    let is_closed = edges.iter().all(|(&(from, to), &count)| count == 1 && edges.contains_key(&(to, from)));
    is_closed.then(|| (2 + edges.len() as i64 / 2 - (corners.len() + facets.len()) as i64) / 2)
}

#[test]
fn a_solid_is_one_closed_surface_on_every_grid() {
    for (seed, &kind) in (0..32).zip(crate::support::flat_kinds().iter().cycle()) {
        let shape =
            (seed >= 8 && !kind.has_rings()).then_some([Shape::Ring, Shape::Cat, Shape::Duck][seed as usize % 3]);
        let request = Request::new().grid(kind).shape(shape).braid(seed as u32 / 16 * 50).seed(seed);
        let recipe = request.resolve().unwrap();
        let facets = facets(&bytes(Drawing::of(&recipe.generate().unwrap()), Format::Stl));
        assert_eq!(tunnels(&facets), Some(0), "{recipe}");
        assert!(volume(&facets) > 0.0, "{recipe}");
    }
}

#[test]
fn a_solid_has_the_sizes_that_were_asked_for() {
    let style = Style::new()
        .cell_size(Length::mm(20.0))
        .wall_width(Length::mm(2.0))
        .wall_height(Length::mm(10.0))
        .base(Length::mm(3.0));
    let volume = volume(&facets(&bytes(Drawing::of(&made("square:5x5:prim:seed=1")).style(style), Format::Stl)));
    // Of 60 sides, 24 are passages. The plate reaches 2 mm past the middle of the outer wall.
    let expected = 104.0 * 104.0 * 3.0 + 36.0 * 20.0 * 2.0 * 10.0;
    assert!((volume / expected - 1.0).abs() < 0.02, "{volume}");
}

#[test]
fn a_solid_keeps_its_marble_and_tells_its_size() {
    let maze = made("square:5x5:prim:seed=1");
    let solid = |style: Style| facets(&bytes(Drawing::of(&maze).style(style), Format::Stl));
    let corners = solid(Style::new()).concat().into_iter().map(|corner| corner.map(f32::from_bits));
    // The cup is in the last cell, at the front right, and the groove in the first.
    let sunk: Vec<_> = corners.filter(|corner| corner[2] > 0.0 && corner[2] < 2.0).collect();
    assert!(sunk.iter().any(|corner| corner[2] < 1.0) && sunk.iter().any(|corner| corner[2] > 1.0));
    assert!(sunk.iter().all(|&[x, y, z]| if z < 1.0 { x > 43.0 && y < 11.0 } else { x < 11.0 && y > 43.0 }));
    // Two doors of 8 by 2 by 6 mm, and a little more between the round ends of their walls.
    let doors = volume(&solid(Style::new())) - volume(&solid(Style::new().open_rim(true)));
    assert!((192.0..210.0).contains(&doors), "{doors}");

    assert!(remarked(&Drawing::of(&maze), Format::Stl).contains("54 x 54 x 8 mm, for a marble of up to 6 mm"));
    let thin = Drawing::of(&maze).style(Style::new().wall_width(Length::mm(0.5)));
    assert_eq!(settings(&thin.write(Format::Stl, Vec::new()).unwrap_err()), ["wall-width"]);
}

#[test]
fn the_outlines_to_cut_are_closed_and_united() {
    let svg = text(Drawing::of(&made("hex:8x8:wilson:seed=1")), Format::Cut);
    let paths: Vec<_> = svg.lines().filter(|line| line.starts_with("<path")).collect();
    let told = |path: &&str| {
        [1, 5].map(|i| path.split('"').nth(i).unwrap()).join(" ") + &" Z".repeat(path.matches('Z').count())
    };
    // The walls of a perfect maze with a closed rim are one piece with one hole.
    assert_eq!(
        paths.iter().map(told).collect::<Vec<_>>(),
        ["guide #0000ff Z Z", "start #0000ff Z Z", "goal #ff0000 Z", "walls #ff0000 Z Z", "base #ff0000 Z"]
    );
    let woven = made("square:8x8:prim:weave=50:seed=1");
    assert_eq!(settings(&Drawing::of(&woven).write(Format::Cut, Vec::new()).unwrap_err()), ["weave"]);
}
