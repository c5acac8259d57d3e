//! Positions and sizes, as users write them.

use std::{cmp::Ordering, fmt, str::FromStr};

use super::error::{Error, Result, quoted};

/// The place of a cell or tile, from `0,0` at the top left. On a circle, `x` is the place in the
/// ring, clockwise from the top, and `y` is the ring, from the centre.
///
/// Positions sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    pub(crate) x: u32,
    pub(crate) y: u32,
}

impl Pos {
    /// The columns and the rows from here to `other`.
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> (i64, i64) {
        (i64::from(other.x) - i64::from(self.x), i64::from(other.y) - i64::from(self.y))
    }

    /// A place before the first row or column comes out past the last.
    #[inline]
    pub(crate) fn moved(self, (dx, dy): (i64, i64)) -> Self {
        Self::new((i64::from(self.x) + dx) as u32, (i64::from(self.y) + dy) as u32)
    }

    /// The position in column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The column.
    pub const fn x(self) -> u32 {
        self.x
    }

    /// The row.
    pub const fn y(self) -> u32 {
        self.y
    }

    /// For coordinates that are known to lie within the limits.
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self::new(x as u32, y as u32)
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(u32, u32)> for Pos {
    fn from((x, y): (u32, u32)) -> Self {
        Self::new(x, y)
    }
}

impl From<[u32; 2]> for Pos {
    fn from([x, y]: [u32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Pos> for [u32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

impl FromStr for Pos {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |(x, y): (&str, &str)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        text.split_once(',').and_then(parse).ok_or_else(|| {
            Error::usage(format!("{} is not a position; write X,Y counting from 0,0 at the top left", quoted(text)))
        })
    }
}

/// A width and a height, written `WxH`, or `N` when they are the same. A circle's size is its
/// number of rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Size {
    /// `width` across and `height` down.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    pub(crate) const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |part: &str| match part.trim().parse::<u32>() {
            Ok(length) if length > 0 => Ok(length),
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err(Error::limit(format!("the size {} is far past the limit; choose a smaller one", quoted(text))))
            }
            _ => Err(Error::usage(format!(
                "{} is not a size; write WxH or N in whole numbers from 1, such as 30x20",
                quoted(text)
            ))),
        };
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::new(side(width)?, side(height)?))
    }
}
