//! The way from door to door: a lead to the picture, a line of its pixels, and a lead out.
//!
//! The route enters each pixel of the spine at a corner of one colour of the chessboard, goes round, and
//! leaves from a neighbouring corner. Every side has a corner of each colour, so it can go on any way.

use super::pixels::Pixels;
use crate::{
    base::{bits::Bits, error::Result, memory, rng::Rng},
    graph::{Cells, Graph, Places, each},
    grid::square::{NORTH, WEST},
    model::maze::Door,
};

pub(super) struct Spine {
    pub pixels: Vec<usize>,
    /// The pixels of the background that a lead goes through.
    pub lead_pixels: Vec<usize>,
    pub doors: [Door; 2],
}

/// The pixels of the picture that lie nearest to one side of the frame, and how far they are from it.
fn nearest(pixels: &Pixels<'_>, side: u8) -> Result<(Vec<usize>, usize)> {
    let frame = &pixels.frame;
    let mut hits = Vec::new();
    for first in frame.nodes().filter(|&pixel| !frame.contains(frame.next(pixel, side))) {
        let ray = std::iter::successors(Some(first), |&pixel| {
            Some(frame.next(pixel, side ^ 2)).filter(|&next| frame.contains(next))
        });
        if let Some(hit) = ray.enumerate().find(|&(_, pixel)| pixels.picture.get(pixel)) {
            memory::push(&mut hits, hit)?;
        }
    }
    let least = hits.iter().map(|hit| hit.0).min().unwrap_or(0);
    Ok((memory::collect(hits.into_iter().filter(|hit| hit.0 == least).map(|hit| hit.1))?, least))
}

/// Turns the open rings of a line of pixels into one corridor, and opens the leads.
pub(super) fn lay(pixels: &Pixels<'_>, side_by_side: bool, open: &mut Bits, rng: &mut Rng) -> Result<Spine> {
    let (cells, frame) = (pixels.cells, &pixels.frame);
    let near = [nearest(pixels, 0)?, nearest(pixels, 1)?, nearest(pixels, 2)?, nearest(pixels, 3)?];
    let mut leads = |side: u8| (near[usize::from(side)].1 + near[usize::from(side ^ 2)].1, rng.word());
    let from = if leads(NORTH) < leads(WEST) { NORTH } else { WEST };
    let to = if side_by_side { from } else { from ^ 2 };
    let [first, last] = [from, to].map(|side| &near[usize::from(side)].0).map(|all| all[rng.index(all.len())]);
    let last = if side_by_side { first } else { last };

    let onward = ways_to(pixels, last, rng)?;
    let colour = rng.below(2) as u8;
    let corner_on = |side: u8, colour: u8| if side % 2 == colour { side } else { (side + 1) % 4 };
    let (mut line, mut pixel, mut entered_by) = (Vec::new(), first, from);
    loop {
        memory::push(&mut line, pixel)?;
        let left_by = if pixel == last { to } else { onward[pixel] };
        let (entry, exit) = (corner_on(entered_by, colour), corner_on(left_by, 1 - colour));
        open.clear(pixels.along(pixel, if (entry + 1) % 4 == exit { entry } else { exit }));
        if pixel == last {
            break;
        }
        open.set(cells.edge(pixels.corner(pixel, exit), left_by));
        (pixel, entered_by) = (frame.next(pixel, left_by), left_by ^ 2);
    }

    let mut lead_pixels = Vec::new();
    let doors = [(first, from, colour), (last, to, 1 - colour)].map(|(pixel, side, colour)| {
        let mut cell = pixels.corner(pixel, corner_on(side, colour));
        while cells.contains(cells.next(cell, side)) {
            open.set(cells.edge(cell, side));
            cell = cells.next(cell, side);
            let pos = cells.pos(cell);
            lead_pixels.extend(frame.node((pos.x / 2, pos.y / 2).into()));
        }
        Door { cell, side }
    });
    Ok(Spine { pixels: line, lead_pixels, doors })
}

/// For each pixel of the picture, the side by which a random way leads on to `goal`.
fn ways_to(pixels: &Pixels<'_>, goal: usize, rng: &mut Rng) -> Result<Vec<u8>> {
    let frame = &pixels.frame;
    let (mut onward, mut taken) = (memory::filled(frame.span(), 0)?, pixels.picture.try_clone()?.inverted());
    let mut front = vec![goal];
    taken.set(goal);
    while !front.is_empty() {
        let pixel = front.swap_remove(rng.index(front.len()));
        for side in each(frame.free(pixel, &taken)) {
            let next = frame.next(pixel, side);
            taken.set(next);
            onward[next] = side ^ 2;
            memory::push(&mut front, next)?;
        }
    }
    Ok(onward)
}
