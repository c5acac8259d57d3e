//! Who could see each tile.

use std::slice;

use super::rules::Guard;
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        limits, memory,
        pos::Pos,
    },
    graph::Graph,
    model::map::{Map, gaze::Gaze, rules::Sight},
    sight::{eyesight::Eye, restrictive, view::View},
};

const NONE: u32 = u32::MAX;
/// The tiles that may be looked at in all, whether or not they are wanted, are so many times those that may be kept.
const MOST_LOOKED_AT: u64 = 5;

/// The tiles that an eye is sure to see, with its own, in reading order.
fn field(view: &mut View<'_>, eye: Eye, control: &Control) -> Result<Vec<Pos>> {
    let mut seen = vec![eye.at];
    if view.sight != Sight::Restrictive {
        view.eyes = [eye].into();
        view.look(control, |line| seen.push(line.target))?;
        seen.sort_unstable();
        seen.dedup();
        return Ok(seen);
    }
    // A tile has to be seen whichever way tcod's array is indexed.
    let [mut first, mut second] = [0, 1].map(|i| {
        let (mut seen, reach) = (vec![eye.at], (view.map.size(), eye.reach.isqrt() as i64));
        _ = restrictive::look(
            eye.at,
            reach,
            slice::from_ref(&restrictive::EITHER[i]),
            |pos| view.is_clear(pos),
            |pos| {
                seen.extend((view.shows(pos) && eye.covers(pos)).then_some(pos));
                std::ops::ControlFlow::<()>::Continue(())
            },
        );
        seen
    });
    first.sort_unstable();
    first.dedup();
    second.sort_unstable();
    first.retain(|pos| second.binary_search(pos).is_ok());
    Ok(first)
}

/// For each of the `wanted` tiles, the watchers who would see it, in order. A watcher is the place of its post among `posts`
/// times the number of `gazes`, plus the place of its gaze.
pub(super) fn lines(rules: &Guard, map: &Map, wanted: &[Pos], posts: &[Pos], gazes: &[Gaze]) -> Result<Vec<Vec<u32>>> {
    let (eyesight, control) = (rules.eyesight(map), &rules.shield.control);
    let (mut view, quiet) = (View::bare(map, eyesight.sight)?, control.quiet());
    // Sight by ray casts is mutual, so it is quicker to look out from a few targets.
    let looks_back = !eyesight.sight.is_of_an_engine() && wanted.len() < posts.len();
    let (origins, others) = if looks_back { (wanted, posts) } else { (posts, wanted) };
    let mut places = memory::filled(map.frame.span(), NONE)?;
    (0..).zip(others).for_each(|(place, &pos)| places[map.node(pos)] = place);
    let cones: Vec<_> = gazes.iter().map(|&gaze| eyesight.eye(Pos::default(), gaze, true)).collect();
    let (mut lines, mut kept, mut looked_at) = (vec![Vec::new(); wanted.len()], 0, 0);
    for (origin, &at) in origins.iter().enumerate() {
        let seen = field(&mut view, eyesight.eye(at, Gaze::new(), true), &quiet)?;
        looked_at += seen.len() as u64;
        for other in seen.into_iter().map(|pos| places[map.node(pos)] as usize).filter(|&own| own != NONE as usize) {
            let (post, tile) = if looks_back { (other, origin) } else { (origin, other) };
            let way = posts[post].offset_to(wanted[tile]);
            for (gaze, _) in cones.iter().enumerate().filter(|(_, cone)| cone.faces(way)) {
                memory::push(&mut lines[tile], (post * gazes.len() + gaze) as u32)?;
                kept += 1;
            }
        }
        if kept > limits::SIGHT_TILES || looked_at > MOST_LOOKED_AT * limits::SIGHT_TILES {
            let limit = grouped(limits::SIGHT_TILES);
            return Err(Error::limit(format!(
                "the map is past the limit of {limit} pairs of a place and a tile in its sight"
            ))
            .hint("range", "shorten the range")
            .hint("places=walls", "allow fewer places"));
        }
        control.report("Looking", origin as u64, origins.len() as u64)?;
    }
    Ok(lines)
}
