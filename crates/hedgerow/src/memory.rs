//! Allocation that reports failure, for everything whose size follows the input.

use crate::error::{Error, ErrorKind, Result, grouped};

#[cold]
fn refused(bytes: usize) -> Error {
    let megabytes = grouped((bytes as u64).div_ceil(1_000_000));
    let message = format!("out of memory: {megabytes} MB more were needed; try a smaller size");
    Error::new(ErrorKind::Memory, message)
}

/// An empty vector with room for `len` items.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| refused(len.saturating_mul(size_of::<T>())))?;
    Ok(items)
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    if items.len() == items.capacity() {
        items.try_reserve(1).map_err(|_| refused(size_of_val(items.as_slice())))?;
    }
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(source: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    source.into_iter().try_for_each(|item| push(&mut items, item))?;
    Ok(items)
}
