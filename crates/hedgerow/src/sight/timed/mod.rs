//! Sight in time. `beat` works out where a watcher is at each tick, and `timeline` what all of them see. `search` finds the
//! quickest route past them, `slack` how late its steps may be, and `exposure` how long each tile is in sight.

pub(crate) mod beat;
pub(crate) mod exposure;
pub(crate) mod route;
pub(crate) mod search;
mod slack;
pub(crate) mod timeline;
