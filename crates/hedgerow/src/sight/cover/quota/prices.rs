//! A bound for a quota problem by Lagrangian relaxation: each line has a price, and subgradient steps raise the bound that
//! the prices give. Cuts are ignored, which only weakens it.

use super::model::{Quota, QuotaState};
use crate::{
    base::error::Result,
    sight::cover::{
        clock::Clock,
        problem::IMPOSSIBLE,
        relax::{DAMPING, LEAST_STRIDE, MOST_STEPS, PATIENCE, first_prices, rounded},
    },
};

/// The best choice at some prices.
struct Priced {
    bound: f64,
    /// The tiles that are built, each with the share of it.
    built: Vec<(usize, f64)>,
    /// For each tile, how much the bound would rise at least if it had to be built.
    penalties: Vec<f64>,
    is_given_up: Vec<bool>,
}

fn priced(quota: &Quota, crossings: &[Vec<u32>], prices: &[f64]) -> Priced {
    let costs = &quota.problem.costs;
    let paid: Vec<f64> = crossings.iter().map(|lines| lines.iter().map(|&line| prices[line as usize]).sum()).collect();
    let best_of =
        |first: usize| (first..first + quota.group).max_by(|&a, &b| paid[a].total_cmp(&paid[b])).unwrap_or(first);
    let bests: Vec<_> = (0..costs.len()).step_by(quota.group).map(best_of).collect();
    let mut asked = vec![0.0; quota.worths.len()];
    for ((&price, &need), &item) in prices.iter().zip(&quota.needs).zip(&quota.owners) {
        asked[item as usize] += price * f64::from(need);
    }
    let is_given_up: Vec<_> = asked
        .iter()
        .zip(&quota.worths)
        .map(|(&asked, &worth)| quota.budget.is_some() && asked > worth as f64)
        .collect();
    let due = |item: usize| if is_given_up[item] { quota.worths[item] as f64 } else { asked[item] };
    let mut bound: f64 = (0..asked.len()).map(due).sum();

    // What a unit of cost is worth: 1 where cost is the aim, and else the yield of the tile at which the budget runs out.
    let (mut rate, mut built) = (1.0, Vec::new());
    if let Some(budget) = quota.budget {
        let yield_of = |tile: usize| paid[tile] / (costs[tile] as f64).max(1e-9);
        let (mut order, mut left) = (bests.clone(), budget as f64);
        order.retain(|&tile| paid[tile] > 0.0);
        order.sort_unstable_by(|&a, &b| yield_of(b).total_cmp(&yield_of(a)));
        rate = 0.0;
        for tile in order {
            let cost = costs[tile] as f64;
            if cost > left {
                (rate, bound) = (yield_of(tile), bound - yield_of(tile) * budget as f64);
                built.push((tile, left / cost));
                break;
            }
            built.push((tile, 1.0));
            left -= cost;
        }
    }
    let net = |tile: usize| rate * costs[tile] as f64 - paid[tile];
    bound += bests.iter().map(|&tile| net(tile).min(0.0)).sum::<f64>();
    if quota.budget.is_none() {
        built.extend(bests.iter().filter(|&&tile| net(tile) < 0.0).map(|&tile| (tile, 1.0)));
    }
    let penalties = (0..costs.len()).map(|tile| net(tile) - net(bests[tile / quota.group]).min(0.0)).collect();
    Priced { bound, built, penalties, is_given_up }
}

/// Raises the bound of `best`, and tells of each tile whether a better plan may have it.
pub(super) fn relax(quota: &Quota, best: &mut QuotaState, clock: &Clock<'_>) -> Result<Vec<bool>> {
    let crossings = quota.problem.crossings();
    let mut heading = vec![0.0; quota.needs.len()];
    let mut prices = if quota.budget.is_some() { heading.clone() } else { first_prices(&quota.problem, &crossings) };
    let (mut highest, mut stride, mut stalled) = (priced(quota, &crossings, &prices), 1.0, 0);
    best.bound = best.bound.max(rounded(highest.bound));
    // With no plan to aim at, all that there is to build will do.
    let aim = if best.value == IMPOSSIBLE { quota.problem.costs.iter().sum() } else { best.value } as f64;
    for _ in 0..MOST_STEPS {
        if best.is_settled() || stride < LEAST_STRIDE || clock.is_up()? {
            break;
        }
        let now = priced(quota, &crossings, &prices);
        for ((slope, &need), &item) in heading.iter_mut().zip(&quota.needs).zip(&quota.owners) {
            *slope = DAMPING * *slope + if now.is_given_up[item as usize] { 0.0 } else { f64::from(need) };
        }
        for &(tile, share) in &now.built {
            crossings[tile].iter().for_each(|&line| heading[line as usize] -= share);
        }
        heading.iter_mut().zip(&prices).filter(|own| *own.0 < 0.0 && *own.1 == 0.0).for_each(|own| *own.0 = 0.0);
        let length = stride * (aim - now.bound) / heading.iter().map(|slope| slope * slope).sum::<f64>().max(1.0);
        prices.iter_mut().zip(&heading).for_each(|(price, slope)| *price = (*price + length * slope).max(0.0));

        stalled = if now.bound > highest.bound + 1e-4 { 0 } else { stalled + 1 };
        if stalled == PATIENCE {
            (stride, stalled) = (stride / 2.0, 0);
        }
        if now.bound > highest.bound {
            (best.bound, highest) = (best.bound.max(rounded(now.bound)), now);
        }
    }
    Ok(highest.penalties.iter().map(|penalty| rounded(highest.bound + penalty) < best.value).collect())
}
