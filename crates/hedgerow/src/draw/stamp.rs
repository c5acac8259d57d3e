//! The stamp in the file of a picture that has a rule, stairs or seams. Those cannot be read from its pixels,
//! so a route found there would be wrong.

/// A PNG has it as a comment, and an SVG as its description.
pub(crate) const RULED: &str = "hedgerow-puzzle";

/// A PDF has this among its keywords for each page that shows a puzzle.
#[cfg(any(feature = "pdf", feature = "pdf-pages"))]
pub(crate) fn keyword_for(page: u32) -> String {
    format!("{RULED}-on-page-{page}")
}
