//! Dropping the tiles and the lines of a quota problem that cannot change its best value.

use std::collections::HashMap;

use super::model::Quota;
use crate::{
    base::error::Result,
    sight::cover::{clock::Clock, reduce::holds},
};

/// The clock is read after so many tiles or lines.
const BETWEEN_POLLS: usize = 256;

pub(super) fn shrink(quota: &mut Quota, clock: &Clock<'_>) -> Result<()> {
    while !clock.is_up()? {
        let before = quota.problem.size();
        drop_lines(quota, clock)?;
        drop_tiles(quota, clock)?;
        if quota.problem.size() == before {
            break;
        }
    }
    Ok(())
}

/// A line is met whenever one inside it with no less of a need is. That lets it go if both have to be met, or belong to one
/// item. Items with one and the same line become one.
fn drop_lines(quota: &mut Quota, clock: &Clock<'_>) -> Result<()> {
    let (crossings, lines) = (quota.problem.crossings(), &quota.problem.lines);
    let mut kept = vec![true; lines.len()];
    let (of_items, mut alike) = (quota.lines_of_items(), HashMap::new());
    for (i, line) in lines.iter().enumerate() {
        if i % BETWEEN_POLLS == 0 && clock.is_up()? {
            break;
        }
        let (item, need) = (quota.owners[i] as usize, quota.needs[i]);
        let rarest = line.iter().map(|&tile| &crossings[tile as usize]).min_by_key(|others| others.len());
        let rivals = if quota.budget.is_some() { Some(&of_items[item]) } else { rarest };
        for other in rivals.into_iter().flatten().map(|&other| other as usize) {
            kept[other] =
                kept[other] && !(kept[i] && other != i && need >= quota.needs[other] && holds(&lines[other], line));
        }
        if quota.budget.is_some() && of_items[item].len() == 1 {
            let first = *alike.entry((line, need)).or_insert(item);
            if first != item {
                quota.worths[first] += std::mem::take(&mut quota.worths[item]);
                kept[i] = false;
            }
        }
    }
    fn retain<T>(items: &mut Vec<T>, kept: &[bool]) {
        let mut kept = kept.iter();
        items.retain(|_| kept.next() == Some(&true));
    }
    retain(&mut quota.problem.lines, &kept);
    retain(&mut quota.needs, &kept);
    retain(&mut quota.owners, &kept);
    Ok(())
}

/// A tile can go if as many others as any of its lines needs are on all of them, and no dearer. In a group, only another of
/// the same group is sure to be free.
fn drop_tiles(quota: &mut Quota, clock: &Clock<'_>) -> Result<()> {
    let (problem, crossings) = (&quota.problem, quota.problem.crossings());
    let (mut kept, mut is_in_a_cut) = (vec![true; crossings.len()], vec![false; crossings.len()]);
    let of_cuts = problem.cuts.iter().flat_map(|cut| cut.all_of.iter().chain(&cut.one_of));
    of_cuts.for_each(|&tile| is_in_a_cut[tile as usize] = true);
    for (tile, own) in crossings.iter().enumerate().filter(|&(tile, _)| !is_in_a_cut[tile]) {
        if tile % BETWEEN_POLLS == 0 && clock.is_up()? {
            break;
        }
        let Some(shortest) = own.iter().map(|&line| &problem.lines[line as usize]).min_by_key(|line| line.len()) else {
            continue;
        };
        let stands_in = |&other: &usize| {
            (other != tile && kept[other] && !is_in_a_cut[other] && problem.costs[other] <= problem.costs[tile])
                && (quota.group == 1 || other / quota.group == tile / quota.group)
                && holds(&crossings[other], own)
        };
        let most = own.iter().map(|&line| quota.needs[line as usize] as usize).max().filter(|_| quota.group == 1);
        let mut others = shortest.iter().map(|&other| other as usize).filter(stands_in);
        kept[tile] = others.nth(most.unwrap_or(1) - 1).is_none();
    }
    quota.problem.lines.iter_mut().for_each(|line| line.retain(|&tile| kept[tile as usize]));
    Ok(())
}
