//! The size of a book's pages.

use std::{fmt, str::FromStr};

use kurbo::Size;

use crate::{
    base::{
        error::{Error, Result, quoted},
        names,
    },
    draw::{backends::pdf::MM, style::MM_IN_AN_INCH},
};

const NAMED: &[(&str, &str)] = &[
    ("a0", "841x1189mm"),
    ("a1", "594x841mm"),
    ("a2", "420x594mm"),
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("letter", "8.5x11in"),
    ("6x9", "6x9in"),
    ("8x10", "8x10in"),
    ("8.5x8.5", "8.5x8.5in"),
    ("8.5x11", "8.5x11in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
];

/// The size of a page. It parses from `a0` to `a5`, `letter`, `legal`, `tabloid`, `6x9`, `8x10`, `8.5x8.5`,
/// `8.5x11`, `WxHmm` or `WxHin`. The default is A4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    millimetres: (f64, f64),
}

impl Paper {
    /// A page of this width and height, each from 70 to 1200 millimetres.
    pub fn mm(width: f64, height: f64) -> Result<Self> {
        let paper = Self { millimetres: (width, height) };
        if [width, height].iter().all(|side| (70.0..=1200.0).contains(side)) {
            return Ok(paper);
        }
        Err(Error::usage(format!("a page of {paper} is too small or too large; give sides from 70 to 1200 mm")))
    }

    pub(super) fn points(self) -> Size {
        Size::from(self.millimetres) * MM
    }
}

impl Default for Paper {
    fn default() -> Self {
        Self { millimetres: (210.0, 297.0) }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = [self.millimetres.0, self.millimetres.1].map(|side| (side * 100.0).round() / 100.0);
        write!(f, "{width}x{height}mm")
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase().replace('×', "x").replace(' ', "");
        let size = NAMED.iter().find(|(name, _)| *name == lower).map_or(&*lower, |(_, size)| size);
        let numbers = size.trim_end_matches(char::is_alphabetic);
        let sides = numbers.split_once('x').and_then(|(w, h)| w.parse::<f64>().ok().zip(h.parse::<f64>().ok()));
        match (sides, &size[numbers.len()..]) {
            (Some((width, height)), "mm") => Self::mm(width, height),
            (Some((width, height)), "in") => Self::mm(width * MM_IN_AN_INCH, height * MM_IN_AN_INCH),
            (Some(_), _) => Err(Error::usage(format!("the paper {} needs a unit; end it in mm or in", quoted(text)))),
            (None, _) => {
                let known: Vec<_> = NAMED.iter().map(|(name, _)| *name).chain(["WxHmm", "WxHin"]).collect();
                Err(names::unknown("paper", text, &known))
            }
        }
    }
}
