//! Setting pages: `layout` settles what goes on each, and the `Typesetter` draws it into a display list.

mod boxes;
mod cover;
pub(super) mod display_list;
pub(super) mod figure;
pub(super) mod fonts;
mod front;
pub(super) mod layout;
mod pages;
pub(crate) mod poster;
#[cfg(feature = "svg")]
mod press;
pub(super) mod typesetter;
