//! The memory that a thread keeps between searches, so that a short one does not pay for the whole map.

use std::cell::Cell;

use super::{cheapest::CheapestSearch, jump::JumpPointSearch, two_stacks::TwoStacks};
use crate::base::{bits::Bits, error::Result};

/// After a search over more nodes than this, the memory is given back.
pub(super) const LARGEST_KEPT: usize = 20_000_000;

#[derive(Default)]
pub(super) struct Searchers {
    pub cheapest: CheapestSearch,
    pub two_stacks: TwoStacks,
    pub jumps: Option<JumpPointSearch>,
}

#[derive(Default)]
struct Kept {
    searchers: Searchers,
    /// Empty between searches.
    blocked: Option<Bits>,
}

thread_local! {
    static KEPT: Cell<Option<Box<Kept>>> = const { Cell::new(None) };
}

/// Calls `work` with the searchers of this thread, and with the `blocked` nodes as a set if there are any. All nodes are
/// below `span`.
pub(super) fn with_searchers<T>(
    span: usize,
    blocked: &[usize],
    work: impl FnOnce(&mut Searchers, Option<&Bits>) -> Result<T>,
) -> Result<T> {
    let mut kept = KEPT.take().unwrap_or_default();
    if !blocked.is_empty() && kept.blocked.as_ref().is_none_or(|set| set.len() < span) {
        kept.blocked = Some(Bits::new(span)?);
    }
    kept.blocked.iter_mut().for_each(|set| blocked.iter().for_each(|&node| set.set(node)));
    let result = work(&mut kept.searchers, kept.blocked.as_ref().filter(|_| !blocked.is_empty()));
    kept.blocked.iter_mut().for_each(|set| blocked.iter().for_each(|&node| set.clear(node)));
    KEPT.set((span <= LARGEST_KEPT).then_some(kept));
    result
}
