//! Exposure as an array of numbers, indexed `[y, x]`. Where nobody can stand, a share is not a number.

use std::io::Write;

use super::npy;
use crate::{base::error::Result, sight::timed::exposure::Exposure};

pub(crate) fn write_npy(exposure: &Exposure, counts_watchers: bool, out: &mut dyn Write) -> Result<()> {
    let shape = [exposure.size.height, exposure.size.width].map(u64::from);
    out.write_all(&npy::header(if counts_watchers { "<u4" } else { "<f8" }, &shape))?;
    Ok(match counts_watchers {
        true => exposure.watchers.iter().try_for_each(|count| out.write_all(&count.to_le_bytes())),
        false => exposure.shares.iter().try_for_each(|share| out.write_all(&share.to_le_bytes())),
    }?)
}

pub(crate) fn write_csv(exposure: &Exposure, counts_watchers: bool, out: &mut dyn Write) -> Result<()> {
    for (i, (share, count)) in exposure.shares.iter().zip(&exposure.watchers).enumerate() {
        let end = if (i + 1).is_multiple_of(exposure.size.width as usize) { '\n' } else { ',' };
        if counts_watchers { write!(out, "{count}{end}") } else { write!(out, "{share}{end}") }?;
    }
    Ok(())
}
