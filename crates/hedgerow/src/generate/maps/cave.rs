//! A cave: random rock that a cellular automaton smooths into caverns, which tunnels then join.
//!
//! Each round makes a tile rock if most of the 3x3 tiles round it are. The first rounds also put rock in the
//! middle of open ground, which breaks up halls. Linear time, and about ten bytes a tile.

use std::collections::VecDeque;

use crate::{
    base::{control::Control, error::Result, memory, rng::Rng, union_find::DisjointSets},
    graph::{Graph, Places},
    grid::areas::{areas, labels},
    model::map::Map,
};

/// The percentage of rock at first. At 55 the caverns are mostly apart, and at 42 they are one hall.
const FIRST_ROCK: u32 = 49;
/// The rounds that also break up halls, and all the rounds. More than these change little.
const BREAKING_ROUNDS: u32 = 3;
const ROUNDS: u32 = 6;
/// Open ground has no more rock than this in 5x5 tiles.
const MOST_IN_OPEN: u8 = 2;
/// A smaller pocket is not worth a tunnel, and is filled.
const LEAST_CAVERN: usize = 9;
/// A small map may come out as nearly all rock. With less floor than this it is grown again, from less rock.
const LEAST_FLOOR_PERCENT: usize = 35;
/// The tiles of rock that are kept round the map, so that the automaton can look two tiles out.
const MARGIN: usize = 2;

/// Returns a tile of the floor.
pub(super) fn grow(map: &mut Map, rng: &mut Rng, control: &Control) -> Result<usize> {
    let (width, height) = (map.frame.width, map.frame.height);
    let mut percent = FIRST_ROCK;
    loop {
        let rock = smoothed((width, height), percent, rng, control)?;
        for (y, row) in rock[MARGIN..][..height].iter().enumerate() {
            map.frame.row(y).zip(&row[MARGIN..]).for_each(|(node, &tile)| map.floor.put(node, tile == 0));
        }
        drop(rock);
        let (caverns, pockets): (Vec<_>, _) =
            areas(&map.frame, &map.floor)?.into_iter().partition(|area| area.len() >= LEAST_CAVERN);
        pockets.iter().flatten().for_each(|&node| map.floor.clear(node as usize));
        if map.floor.count() * 100 >= (width - 2) * (height - 2) * LEAST_FLOOR_PERCENT {
            join(map, &caverns, control)?;
            return Ok(caverns[0][0] as usize);
        }
        percent = percent.saturating_sub(2);
    }
}

/// Rows of 1 for rock, with their margin. The map's border is rock too.
fn smoothed((width, height): (usize, usize), percent: u32, rng: &mut Rng, control: &Control) -> Result<Vec<Vec<u8>>> {
    let solid = || (0..height + 2 * MARGIN).map(|_| memory::filled(width + 2 * MARGIN, 1)).collect::<Result<Vec<_>>>();
    let (mut rock, mut next) = (solid()?, solid()?);
    let (columns, rows) = (MARGIN + 1..MARGIN + width - 1, MARGIN + 1..MARGIN + height - 1);
    let mut meter = control.meter("Growing", (ROUNDS as usize + 1) * width * height);
    for y in rows.clone() {
        rock[y][columns.clone()].fill_with(|| rng.chance(percent).into());
        meter.advance(width)?;
    }
    let (mut threes, mut fives) = (memory::filled(width + 2 * MARGIN, 0)?, memory::filled(width + 2 * MARGIN, 0)?);
    for round in 0..ROUNDS {
        for y in rows.clone() {
            // The rock in each column of three tiles, and of five.
            for x in 0..width + 2 * MARGIN {
                threes[x] = rock[y - 1][x] + rock[y][x] + rock[y + 1][x];
                fives[x] = threes[x] + rock[y - 2][x] + rock[y + 2][x];
            }
            let sums = threes[MARGIN..].windows(3).zip(fives[MARGIN - 1..].windows(5));
            for (tile, (near, wide)) in next[y][columns.clone()].iter_mut().zip(sums) {
                let is_open = (round < BREAKING_ROUNDS) & (wide.iter().sum::<u8>() <= MOST_IN_OPEN);
                *tile = u8::from((near.iter().sum::<u8>() >= 5) | is_open);
            }
            meter.advance(width)?;
        }
        std::mem::swap(&mut rock, &mut next);
    }
    Ok(rock)
}

/// Digs short tunnels until the caverns are one. All of them reach into the rock at the same pace, and where two
/// meet that are not joined yet, the ways back to both are dug.
fn join(map: &mut Map, caverns: &[Vec<u32>], control: &Control) -> Result<()> {
    const IN_CAVERN: u8 = 4;
    let (frame, floor) = (&map.frame, &mut map.floor);
    let (mut owners, mut ways_back) = (labels(frame, caverns)?, memory::filled(frame.span(), IN_CAVERN)?);
    let mut front = VecDeque::from(memory::reserved(frame.count())?);
    front.extend(caverns.iter().flatten());
    let is_inner = |node: usize| {
        let pos = frame.pos(node);
        (1..frame.width - 1).contains(&(pos.x as usize)) && (1..frame.height - 1).contains(&(pos.y as usize))
    };
    let (mut parts, mut apart) = (DisjointSets::new(caverns.len())?, caverns.len());
    let mut meter = control.meter("Joining", frame.count());
    while let Some(node) = front.pop_front().filter(|_| apart > 1).map(|node: u32| node as usize) {
        for (side, next) in (0..4).map(|side| (side, frame.next(node, side))).filter(|&(_, next)| is_inner(next)) {
            if owners[next] == u32::MAX {
                (owners[next], ways_back[next]) = (owners[node], side ^ 2);
                front.push_back(next as u32);
            } else if parts.join(owners[node] as usize, owners[next] as usize) {
                apart -= 1;
                let back = |&at: &usize| (ways_back[at] != IN_CAVERN).then(|| frame.next(at, ways_back[at]));
                for at in [node, next].into_iter().flat_map(|end| std::iter::successors(Some(end), back)) {
                    // A tunnel one tile wide would look built.
                    let widened = [at, at + 1, at + frame.stride()];
                    widened.into_iter().filter(|&at| is_inner(at)).for_each(|at| floor.set(at));
                }
            }
        }
        meter.tick()?;
    }
    Ok(())
}
