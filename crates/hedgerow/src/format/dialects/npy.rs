//! numpy's `.npy`: a two-dimensional array indexed `[y, x]`, in which 1 is wall.

use std::io::Write;

use super::symbols::{build::interpret, table::Table};
use crate::{
    base::error::{Error, Place, Result},
    draw::Diagram,
    format::{context::Context, tile_rows::Tiles},
    model::draft::Found,
};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// The 128 bytes before the data, which must begin on a multiple of 64.
pub(crate) fn header(kind: &str, shape: &[u64]) -> Vec<u8> {
    let sides: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({sides}), }}");
    [MAGIC, &[1, 0, 118, 0], format!("{header:117}\n").as_bytes()].concat()
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let mut tiles = Tiles::of(diagram)?;
    out.write_all(&header("|u1", &[tiles.height as u64, tiles.width as u64]))?;
    tiles.each_row(|row, _| Ok(out.write_all(&row.iter().map(|tile| u8::from(tile.is_solid())).collect::<Vec<_>>())?))
}

struct Array<'a> {
    /// `b`, `i`, `u` or `f`.
    kind: char,
    item_size: usize,
    big_endian: bool,
    by_columns: bool,
    shape: Vec<usize>,
    data: &'a [u8],
}

fn parse(bytes: &[u8]) -> Option<Array<'_>> {
    let rest = bytes.strip_prefix(MAGIC)?;
    let (length, rest) = rest.get(2..)?.split_at_checked(if rest[0] == 1 { 2 } else { 4 })?;
    let (header, data) =
        rest.split_at_checked(length.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))?;
    let header = str::from_utf8(header).ok()?;
    let after = |key| Some(header.split_once(key)?.1.split_once(':')?.1.trim_start());
    let descr = after("descr")?.strip_prefix(['\'', '"'])?.split(['\'', '"']).next()?;
    let shape = after("shape")?.strip_prefix('(')?.split_once(')')?.0;
    Some(Array {
        kind: descr.chars().nth(1)?,
        item_size: descr.get(2..)?.parse().ok()?,
        big_endian: descr.starts_with('>'),
        by_columns: after("fortran_order")?.starts_with("True"),
        shape: shape
            .split(',')
            .map(str::trim)
            .filter(|side| !side.is_empty())
            .map(|side| side.parse().ok())
            .collect::<Option<_>>()?,
        data,
    })
}

impl Array<'_> {
    fn at(&self, x: usize, y: usize) -> f64 {
        let index = if self.by_columns { x * self.shape[0] + y } else { y * self.shape[1] + x };
        let item = &self.data[index * self.item_size..][..self.item_size];
        let join = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.big_endian { item.iter().fold(0, join) } else { item.iter().rev().fold(0, join) };
        let spare = 64 - 8 * self.item_size;
        match (self.kind, self.item_size) {
            ('f', 4) => f32::from_bits(bits as u32).into(),
            ('f', _) => f64::from_bits(bits),
            ('i', _) => ((bits << spare) as i64 >> spare) as f64,
            _ => bits as f64,
        }
    }
}

/// The array, with its width and height.
fn table(bytes: &[u8]) -> Result<(Array<'_>, usize, usize)> {
    let refuse =
        |cause: &str| Error::input(format!("the .npy file {cause}; save a 2-D array of numbers with numpy.save"));
    let array = parse(bytes).ok_or_else(|| refuse("has a header that cannot be read"))?;
    if !matches!((array.kind, array.item_size), ('b' | 'i' | 'u', 1 | 2 | 4 | 8) | ('f', 4 | 8)) {
        return Err(refuse("does not hold plain numbers"));
    }
    let [height @ (1..), width @ (1..)] = array.shape[..] else {
        return Err(refuse(&format!("has the shape {:?}", array.shape)));
    };
    if height.checked_mul(width).and_then(|items| items.checked_mul(array.item_size)) != Some(array.data.len()) {
        return Err(refuse("is not as long as its header says"));
    }
    Ok((array, width, height))
}

/// The array as lines of numbers.
pub(crate) fn as_rows(bytes: &[u8]) -> Result<String> {
    let (array, width, height) = table(bytes)?;
    Ok((0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .map(|(x, y)| format!("{}{}", array.at(x, y), if x + 1 == width { '\n' } else { ' ' }))
        .collect())
}

pub(crate) fn read(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    let (array, width, height) = table(bytes)?;
    let mut table = Table::delimited();
    for y in 0..height {
        table.start_row(y + 1)?;
        for x in 0..width {
            let place = Place { line: y + 1, column: x + 1 };
            match array.at(x, y) {
                0.0 => table.push("0", place),
                1.0 => table.push("1", place),
                other => table.push(&other.to_string(), place),
            }?;
        }
        context.meter.advance(width * array.item_size)?;
    }
    interpret(&table, None, context)
}
