//! The few tolerances that all readers share. None is fitted to one kind of picture: a reader may err either way, since
//! the judge decides.

/// Grain and compression move a colour by up to this much, of 255.
pub(super) const NOISE: u32 = 22;
/// Colours that are no farther apart than this look like one.
pub(super) const ONE_COLOUR: u32 = 50;

/// Lengths that differ by less than this share are meant to be the same.
pub(super) const ALIKE: f64 = 0.1;
/// The share of the evidence that may fit no account of a picture: lettering, marks and whatever touches the walls.
pub(super) const STRAY: f64 = 0.06;
/// What is left when a part is hidden, smudged or drawn badly too.
pub(super) const NEARLY_ALL: f64 = 0.9;
/// A clear majority, where the rest may be something else altogether, such as a frame.
pub(super) const MOST: f64 = 0.8;
/// What has less than this share of the largest of its kind is beside the point, as a caption is.
pub(super) const MINOR: f64 = 0.2;
/// What is rarer than this comes about by chance.
pub(super) const RARE: f64 = 0.02;

/// From this width on, in pixels, a thing has an inside that its soft edges do not reach.
pub(in crate::vision) const AMPLE: f64 = 8.0;
/// How far a pen strays from where it is meant to be, in corridors. What is smaller is a speck or a break.
pub(super) const SLIP: f64 = 0.15;
/// What is drawn in one cell is no longer than this, in pitches, though it touches the walls.
pub(super) const FITS_A_CELL: f64 = 1.3;
/// No single cell or corridor is this wide, in the usual ones, even across its corners.
pub(super) const OVER_A_CELL: f64 = 1.6;
/// Perspective and design make a cell or a mark at most so many times as long as it is wide.
pub(super) const MOST_OBLONG: f64 = 3.0;
/// More doors than this mean that walls have been missed.
pub(super) const MOST_DOORS: usize = 5;

/// So many samples tell a share to within a few hundredths.
pub(super) const SAMPLES: usize = 500;
/// Of figures, or of the parts of a floor, the largest may be a frame or the inside of hollow walls. So the next is
/// tried too.
pub(super) const RIVALS: usize = 2;
