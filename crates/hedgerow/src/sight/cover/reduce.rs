//! Shrinking a hitting set without changing its least cost, and splitting it into parts.

use super::{
    clock::Clock,
    problem::{Cut, Problem},
};
use crate::base::{error::Result, union_find::root};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Open,
    Built,
    Dropped,
}

pub(super) fn holds(outer: &[u32], inner: &[u32]) -> bool {
    let mut rest = outer;
    inner.len() <= outer.len()
        && inner.iter().all(|item| rest.binary_search(item).map(|at| rest = &rest[at + 1..]).is_ok())
}

/// The tiles that must be built, and what is left to solve; or `None` if there is no answer.
pub(super) fn reduced(mut problem: Problem, clock: &Clock<'_>) -> Result<Option<(Vec<u32>, Problem)>> {
    let size = |problem: &Problem| problem.size() + problem.cuts.len();
    let mut fates = vec![Fate::Open; problem.costs.len()];
    loop {
        let before = size(&problem);
        if !settle(&mut problem, &mut fates) {
            return Ok(None);
        }
        if !clock.is_up()? {
            drop_lines(&mut problem, clock)?;
        }
        if !clock.is_up()? {
            drop_tiles(&problem, &mut fates, clock)?;
            if !settle(&mut problem, &mut fates) {
                return Ok(None);
            }
        }
        if size(&problem) == before || clock.is_up()? {
            let built = (0..).zip(fates).filter_map(|(tile, fate)| (fate == Fate::Built).then_some(tile));
            return Ok(Some((built.collect(), problem)));
        }
    }
}

/// Takes the settled tiles out, and settles each that is alone on a line or in a cut. Tells
/// whether there can still be an answer.
fn settle(problem: &mut Problem, fates: &mut [Fate]) -> bool {
    loop {
        let has = |tiles: &[u32], fate| tiles.iter().any(|&tile| fates[tile as usize] == fate);
        let is_open = |tile: &u32| fates[*tile as usize] == Fate::Open;
        problem.cuts.retain(|cut| !has(&cut.all_of, Fate::Dropped) && !has(&cut.one_of, Fate::Built));
        problem
            .cuts
            .iter_mut()
            .flat_map(|cut| [&mut cut.all_of, &mut cut.one_of])
            .for_each(|list| list.retain(is_open));
        problem.lines.extend(problem.cuts.extract_if(.., |cut| cut.all_of.is_empty()).map(|cut| cut.one_of));
        problem.lines.retain(|line| !has(line, Fate::Built));
        problem.lines.iter_mut().for_each(|line| line.retain(is_open));
        if problem.lines.iter().any(Vec::is_empty) {
            return false;
        }
        let built = problem.lines.iter().filter(|line| line.len() == 1).map(|line| (line[0], Fate::Built));
        let forbidden = problem.cuts.iter().filter(|cut| cut.all_of.len() == 1 && cut.one_of.is_empty());
        let settled: Vec<_> = built.chain(forbidden.map(|cut| (cut.all_of[0], Fate::Dropped))).collect();
        if settled.is_empty() {
            return true;
        }
        settled.into_iter().for_each(|(tile, fate)| fates[tile as usize] = fate);
    }
}

/// Drops each line that holds all the tiles of another.
fn drop_lines(problem: &mut Problem, clock: &Clock<'_>) -> Result<()> {
    let (crossings, lines) = (problem.crossings(), &problem.lines);
    let mut kept = vec![true; lines.len()];
    for (i, line) in lines.iter().enumerate() {
        if i % 256 == 255 && clock.is_up()? {
            break;
        }
        let rarest = line.iter().map(|&tile| &crossings[tile as usize]).min_by_key(|others| others.len());
        for other in rarest.into_iter().flatten().map(|&other| other as usize) {
            kept[other] = kept[other] && !(kept[i] && other != i && holds(&lines[other], line));
        }
    }
    let mut kept = kept.into_iter();
    problem.lines.retain(|_| kept.next() == Some(true));
    Ok(())
}

/// Drops each tile that another can stand in for: one on all its lines, no dearer, and in no cut.
fn drop_tiles(problem: &Problem, fates: &mut [Fate], clock: &Clock<'_>) -> Result<()> {
    let crossings = problem.crossings();
    let (mut is_risky, mut is_wanted) = (vec![false; fates.len()], vec![false; fates.len()]);
    for cut in &problem.cuts {
        cut.all_of.iter().for_each(|&tile| is_risky[tile as usize] = true);
        cut.one_of.iter().for_each(|&tile| is_wanted[tile as usize] = true);
    }
    for (tile, own) in crossings.iter().enumerate() {
        if tile % 256 == 255 && clock.is_up()? {
            break;
        }
        let stands_in = |other: usize| {
            (other != tile && fates[other] == Fate::Open && !is_risky[other])
                && problem.costs[other] <= problem.costs[tile]
                && holds(&crossings[other], own)
        };
        let shortest = own.iter().map(|&line| &problem.lines[line as usize]).min_by_key(|line| line.len());
        let is_spare = || shortest.is_none_or(|line| line.iter().any(|&other| stands_in(other as usize)));
        if fates[tile] == Fate::Open && !is_wanted[tile] && is_spare() {
            fates[tile] = Fate::Dropped;
        }
    }
    Ok(())
}

/// The parts that share no tile, each numbered afresh, with the old numbers of its tiles.
pub(super) fn parts(problem: Problem) -> Vec<(Vec<u32>, Problem)> {
    let count = problem.costs.len();
    let (mut parents, mut is_used): (Vec<_>, _) = ((0..count as u32).collect(), vec![false; count]);
    let cuts = problem.cuts.iter().flat_map(|cut| [(cut.all_of[0], &cut.all_of), (cut.all_of[0], &cut.one_of)]);
    for (first, tiles) in problem.lines.iter().map(|line| (line[0], line)).chain(cuts) {
        for &tile in tiles {
            let (a, b) = (root(&mut parents, first as usize), root(&mut parents, tile as usize));
            (parents[a.max(b)], is_used[tile as usize]) = (a.min(b) as u32, true);
        }
    }
    // Each tile's part, and its number there. A root is the lowest tile of its part.
    let (mut places, mut parts) = (vec![(0, 0); count], Vec::<(Vec<u32>, Problem)>::new());
    for tile in (0..count).filter(|&tile| is_used[tile]) {
        let first = root(&mut parents, tile);
        let part = if first == tile { parts.len() } else { places[first].0 };
        parts.resize_with(parts.len().max(part + 1), Default::default);
        places[tile] = (part, parts[part].0.len() as u32);
        parts[part].0.push(tile as u32);
        parts[part].1.costs.push(problem.costs[tile]);
    }
    let renumbered = |mut tiles: Vec<u32>| {
        tiles.iter_mut().for_each(|tile| *tile = places[*tile as usize].1);
        tiles
    };
    for line in problem.lines {
        parts[places[line[0] as usize].0].1.lines.push(renumbered(line));
    }
    for Cut { all_of, one_of } in problem.cuts {
        let part = places[all_of[0] as usize].0;
        parts[part].1.cuts.push(Cut { all_of: renumbered(all_of), one_of: renumbered(one_of) });
    }
    parts
}
