//! Setting pages: `layout` settles what goes on each, and the `Typesetter` draws it into a display list.

mod boxes;
mod cover;
mod display_list;
pub(super) mod figure;
pub(super) mod fonts;
mod front;
pub(super) mod layout;
mod pages;
pub(crate) mod poster;
pub(super) mod typesetter;
