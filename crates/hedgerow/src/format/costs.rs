//! Reading the costs of obstacles: a table of whole numbers, or rows of single digits.

use std::path::Path;

use super::{
    dialects::npy,
    input::load,
    text,
    text::{Line, decode::Decoded, plain::cleaned, prose::is_prose},
};
use crate::{
    base::{
        error::{Result, grouped, quoted},
        limits, memory,
        pos::Size,
    },
    sight::costs::{Costs, FORBIDDEN},
};

const DELIMITERS: [char; 8] = [' ', '\t', ',', ';', '"', '\'', '[', ']'];

/// The values of a row, each with its place.
fn values<'a>(line: &'a Line<'_>, as_digits: bool) -> impl Iterator<Item = (&'a str, usize)> {
    let words = line.text.split(DELIMITERS).filter(|word| !word.is_empty());
    let values = words.flat_map(move |word| word.split_inclusive(move |_| as_digits));
    values.map(|value| (value, value.as_ptr().addr() - line.text.as_ptr().addr()))
}

impl Costs {
    /// Reads a row of whole numbers for each row of the map, parted by spaces, commas, semicolons
    /// or tabs, or else single digits side by side. `#` is a tile where nothing may be built. A
    /// two-dimensional `.npy` array works too.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        if bytes.as_ref().starts_with(npy::MAGIC) {
            return Self::read(npy::as_rows(bytes.as_ref())?);
        }
        let decoded = Decoded::new(bytes.as_ref());
        let whole = cleaned(&decoded.text)?;
        let mut source = text::unfenced(&whole);
        if !source.trim().contains('\n') {
            // Nested lists on one line.
            source = source.replace(']', "\n").into();
        }
        let mut lines = text::lines(&source)?;
        lines.retain(|line| values(line, false).next().is_some());
        let is_title = |line: &&Line<'_>| {
            let is_number = |(value, _): &(&str, usize)| value.parse::<f64>().is_ok();
            line.text.starts_with("sep=")
                || is_prose(line) && values(line, false).filter(is_number).count() * 2 < values(line, false).count()
        };
        let lines = &lines[lines.iter().take_while(is_title).count()..];
        let as_digits = lines.iter().all(|line| values(line, false).count() == 1);
        let width = values(lines.first().ok_or_else(text::empty)?, as_digits).count();
        let mut costs = Vec::new();
        for line in lines {
            let inner = line.text.trim_matches(DELIMITERS);
            if [",,", ";;", ", ,", "; ;"].iter().any(|gap| inner.contains(gap)) {
                return Err(line.place(0).error("a cost is missing in this row; fill it in"));
            }
            let length = values(line, as_digits).count();
            if length != width {
                return Err(line
                    .place(0)
                    .error(format!("this row has {length} costs, and the first has {width}; give one for each tile")));
            }
            for (value, offset) in values(line, as_digits) {
                let number = value.parse::<f64>().ok();
                let cost =
                    number.filter(|number| number.fract() == 0.0 && (0.0..=limits::COST.into()).contains(number));
                let wrong = || {
                    let most = grouped(limits::COST.into());
                    let place = line.place(line.text[..offset].chars().count());
                    place.error(format!("{} is no cost; give a whole number from 0 to {most}", quoted(value)))
                };
                memory::push(&mut costs, if value == "#" { FORBIDDEN } else { cost.ok_or_else(wrong)? as u32 })?;
            }
        }
        let mut table = Self::from_fn(Size::new(width as u32, lines.len() as u32), |_| 0)?;
        table.values = costs;
        Ok(table)
    }

    /// Reads the costs in the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(Self::read).map_err(|error| error.in_file(path.as_ref().display()))
    }
}
