//! The designs that a cover can have.

use crate::base::names::named_enum;

named_enum! {
    /// The design of a cover.
    pub enum CoverLayout as "cover layout" {
        /// A short trail from the hero to the goal, through the topic's scenery.
        Trail = "trail",
        /// A maze inside a character, on rays.
        Character = "character",
        /// A round maze in gold, and plain type.
        Sober = "sober",
        /// The user's own art, with nothing printed over it.
        Bare = "bare",
    }
}
