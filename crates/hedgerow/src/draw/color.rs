//! Colours.

use std::{fmt, str::FromStr};

use crate::base::error::{Error, Result, quoted};

/// An opaque sRGB colour. It parses from any CSS colour, such as `#1a7f37`, `darkgreen` or
/// `rgb(26 127 55)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) [u8; 3]);

impl Color {
    pub(crate) const WHITE: Self = Self([255; 3]);
    pub(crate) const BLACK: Self = Self([0; 3]);

    /// The colour with these amounts of red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    pub(crate) const fn hex(code: u32) -> Self {
        Self::rgb((code >> 16) as u8, (code >> 8) as u8, code as u8)
    }

    /// Whether dark ink shows on it better than light.
    pub(crate) fn is_light(self) -> bool {
        self.0.iter().map(|&part| u32::from(part)).sum::<u32>() > 450
    }

    /// How light it looks, from 0 to 1.
    pub(crate) fn lightness(self) -> f64 {
        f64::from(crate::art::clipart::lightness(self.0)) / 255.0
    }

    /// The colour that two coats of it would give.
    #[cfg(feature = "book")]
    pub(crate) fn intensified(self) -> Self {
        Self(self.0.map(|part| (u32::from(part).pow(2) / 255) as u8))
    }

    /// The colour `share` of the way to `other`. Tints are mixed, since print forbids transparency.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|i| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8
        }))
    }

    /// The colour `share` of the way along the heat ramp. It runs from pale yellow to blue and
    /// darkens steadily, so it reads in any colour vision and in grey.
    pub(crate) fn heat(share: f64) -> Self {
        const RAMP: [u32; 5] = [0xfdf7c0, 0xc9e8a8, 0x84cfb8, 0x55add0, 0x5c85d6];
        let place = share.clamp(0.0, 1.0) * 4.0;
        let step = (place as usize).min(3);
        Self::hex(RAMP[step]).towards(Self::hex(RAMP[step + 1]), place - step as f64)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Ok(color) = csscolorparser::parse(text) else {
            return Err(Error::usage(format!(
                "{} is not a colour; write it like '#1a7f37', or use a CSS name such as navy",
                quoted(text)
            )));
        };
        match color.to_rgba8() {
            [red, green, blue, u8::MAX] => Ok(Self::rgb(red, green, blue)),
            _ => Err(Error::usage(format!("{} can be seen through, and drawings are opaque", quoted(text)))
                .advice("give a solid colour")
                .hint("transparent", "leave the background out")),
        }
    }
}
