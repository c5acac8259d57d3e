//! The order of a section's mazes: by effort, but for where that would put alike ones together.

use super::variety::Variety;
use crate::{analyze::difficulty::Difficulty, base::order::Order, recipe::rated::Candidate};

/// The mazes over which a shape should not come again, and over which the varieties keep to their weights.
pub(super) const MEMORY: usize = 60;
pub(super) const FAMILY_MEMORY: usize = 30;
const LONGEST_RUN: usize = 3;

/// A maze that was chosen, with its variety.
pub(super) type Chosen<'a> = (Candidate, &'a Variety);

pub(super) fn reorder(mazes: &mut [Chosen<'_>]) {
    mazes.order_by_key(|maze| maze.0.effort);
    break_runs(mazes, |variety| variety.family());
    part_twins(mazes);
}

/// Within each level, reorders the mazes as little as it takes for no run of alike ones to be too long.
fn break_runs<K: PartialEq>(mazes: &mut [Chosen<'_>], likeness: impl Fn(&Variety) -> K) {
    for next in 0..mazes.len() {
        let level = Difficulty::of_effort(mazes[next].0.effort);
        let left = &mazes[next..mazes.partition_point(|maze| Difficulty::of_effort(maze.0.effort) <= level)];
        // The first that makes no long run now, and leaves enough others to break up what follows.
        let will_do = |first: &Chosen<'_>| {
            let own = likeness(first.1);
            let run = mazes[..next].iter().rev().take_while(|maze| likeness(maze.1) == own).count();
            let is_needed_later = |other: &Chosen<'_>| {
                let alike = left.iter().filter(|maze| likeness(maze.1) == likeness(other.1)).count();
                likeness(other.1) != own && alike > LONGEST_RUN * (left.len() - alike)
            };
            run < LONGEST_RUN && !left.iter().take(2 * LONGEST_RUN).any(is_needed_later)
        };
        let is_short_run = |first: &Chosen<'_>| {
            next < LONGEST_RUN
                || mazes[next - LONGEST_RUN..next].iter().any(|maze| likeness(maze.1) != likeness(first.1))
        };
        let near = || left.iter().take(FAMILY_MEMORY);
        let offset = near().position(will_do).or_else(|| near().position(is_short_run)).unwrap_or(0);
        mazes[next..=next + offset].rotate_right(1);
    }
}

/// Where a shape comes twice running, swaps the second for the nearest of its level that suits both places.
fn part_twins(mazes: &mut [Chosen<'_>]) {
    let has_twin = |mazes: &[Chosen<'_>], at: usize| {
        [at.wrapping_sub(1), at + 1]
            .iter()
            .filter_map(|&beside| mazes.get(beside))
            .any(|beside| beside.1.looks_like(mazes[at].1))
    };
    for second in 1..mazes.len() {
        let near = (1..MEMORY).flat_map(|gap| [second + gap, second.wrapping_sub(gap)]);
        for other in near.filter(|&other| other < mazes.len()).collect::<Vec<_>>() {
            if !mazes[second - 1].1.looks_like(mazes[second].1) {
                break;
            } else if Difficulty::of_effort(mazes[other].0.effort) == Difficulty::of_effort(mazes[second].0.effort) {
                mazes.swap(second, other);
                if has_twin(mazes, second) || has_twin(mazes, other) {
                    mazes.swap(second, other);
                }
            }
        }
    }
}
