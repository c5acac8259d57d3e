//! Allocation that reports failure, for everything whose size follows the input.

use super::error::{Error, ErrorKind, Result, grouped};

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

/// The same for a number, or an array of numbers, that is 0. The system then maps only the pages that are used, so the
/// time does not grow with `len`.
pub(crate) fn zeroed<T: Clone>(len: usize, zero: T) -> Result<Vec<T>> {
    reserved::<T>(len).map(drop).map(|()| vec![zero; len])
}

/// Adds copies of `value` until there are at least `len` items.
pub(crate) fn lengthen<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<()> {
    let more = len.saturating_sub(items.len());
    items.try_reserve(more).map_err(|_| refused(size_of_val(items.as_slice())))?;
    items.resize(items.len() + more, value);
    Ok(())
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

/// A list of nodes that is added to without a branch, which a random maze would mispredict.
pub(crate) struct Stack {
    nodes: Vec<u32>,
    len: usize,
}

impl Stack {
    pub fn new() -> Self {
        Self { nodes: vec![0; 256], len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> usize {
        self.nodes[index] as usize
    }

    #[inline]
    pub fn push_if(&mut self, wanted: bool, node: usize) -> Result<()> {
        if self.len >= self.nodes.len() {
            self.nodes = doubled(std::mem::take(&mut self.nodes))?;
        }
        self.nodes[self.len] = node as u32;
        self.len += usize::from(wanted);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.get(self.len))
    }

    /// Puts the last node in the place of the one at `index`.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.len -= 1;
        self.nodes[index] = self.nodes[self.len];
    }
}

#[cold]
fn doubled(mut nodes: Vec<u32>) -> Result<Vec<u32>> {
    nodes.try_reserve_exact(nodes.len()).map_err(|_| refused(size_of_val(nodes.as_slice())))?;
    nodes.resize(2 * nodes.len(), 0);
    Ok(nodes)
}
