//! The figures of Amazon's Kindle Direct Publishing for paperbacks. Lengths are in points.

use kurbo::Size;

use crate::base::names::named_enum;

pub(super) const INCH: f64 = 72.0;
pub(super) const LEAST_PAGES: usize = 24;
/// The pixels to the inch that a picture needs.
#[cfg(feature = "svg")]
pub(super) const LEAST_DPI: f64 = 300.0;
pub(super) const BLEED: f64 = 0.125 * INCH;
/// The box that KDP prints its barcode in, and its distance from the spine and the foot.
pub(super) const BARCODE: Size = Size::new(2.0 * INCH, 1.2 * INCH);
pub(super) const BARCODE_INSET: f64 = 0.25 * INCH;
/// A spine may have text from this many pages, and with this much room at each fold.
pub(super) const PAGES_FOR_SPINE_TEXT: usize = 80;
pub(super) const SPINE_MARGIN: f64 = 0.0625 * INCH;

named_enum! {
    /// The paper that a book is printed on, which sets the width of its spine.
    #[derive(Default)]
    pub enum Stock as "stock" {
        /// White paper, for black ink.
        #[default]
        White = "white",
        /// Cream paper, for black ink.
        Cream = "cream",
        /// The paper of premium colour.
        Color = "color",
    }
}

impl Stock {
    pub(super) fn spine(self, pages: usize) -> f64 {
        let page = match self {
            Self::White => 0.002252,
            Self::Cream => 0.0025,
            Self::Color => 0.002347,
        };
        pages as f64 * page * INCH
    }

    pub(super) fn most_pages(self, Size { width, height }: Size) -> usize {
        let [white, cream, color] = match (width / INCH, height / INCH) {
            (8.4.., _) => [590, 550, 590],
            (8.2.., 11.1..) => [780, 730, 590],
            (8.2.., _) => [800, 750, 800],
            _ => [828, 776, 828],
        };
        match self {
            Self::White => white,
            Self::Cream => cream,
            Self::Color => color,
        }
    }
}

/// The least inside margin.
pub(super) fn gutter(pages: usize) -> f64 {
    INCH * match pages {
        ..=150 => 0.375,
        151..=300 => 0.5,
        301..=500 => 0.625,
        501..=700 => 0.75,
        _ => 0.875,
    }
}

pub(super) fn is_trim_size(Size { width, height }: Size) -> bool {
    (3.99..8.51).contains(&(width / INCH)) && (5.99..11.7).contains(&(height / INCH))
}
