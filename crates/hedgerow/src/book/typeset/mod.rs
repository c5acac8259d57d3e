//! Setting pages: `layout` settles what goes on each, and the `Typesetter` draws it into a display list.

mod boxes;
mod certificate;
pub(crate) mod cover;
mod cover_scenes;
pub(super) mod display_list;
mod display_type;
pub(super) mod figure;
pub(super) mod fonts;
mod front;
pub(super) mod layout;
mod ornament;
mod pages;
pub(crate) mod poster;
#[cfg(feature = "svg")]
mod press;
pub(super) mod rule_card;
pub(super) mod typesetter;
