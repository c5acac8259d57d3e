//! The pages of a TIFF, which are a chain of directories. The decoder reads the one that the header points to.

use std::{borrow::Cow, collections::HashSet};

use crate::base::error::{Error, Result};

pub(crate) fn is_tiff(bytes: &[u8]) -> bool {
    bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*")
}

/// The file with its header pointing at a page, and the number of pages. Any other picture is as it was.
pub(super) fn page(bytes: &[u8], page: u32) -> Result<(Cow<'_, [u8]>, usize)> {
    /// Where the header has its pointer, and the length of a directory's entry.
    const FIRST: usize = 4;
    const ENTRY: usize = 12;
    if !is_tiff(bytes) {
        return Ok((Cow::Borrowed(bytes), 1));
    }
    let number = |at: usize, length: usize| {
        let (digits, more) =
            (bytes.get(at..at.checked_add(length)?)?.iter(), |sum: usize, &byte: &u8| sum << 8 | usize::from(byte));
        Some(if bytes[0] == b'I' { digits.rfold(0, more) } else { digits.fold(0, more) })
    };
    let (mut pointers, mut seen, mut at) = (Vec::new(), HashSet::new(), FIRST);
    while let Some(directory) = number(at, 4).filter(|&directory| directory != 0 && seen.insert(directory)) {
        pointers.push(at);
        let Some(entries) = number(directory, 2) else { break };
        at = directory + 2 + ENTRY * entries;
    }
    let pages = pointers.len().max(1);
    match pointers.get((page as usize).wrapping_sub(1)) {
        _ if page == 1 => Ok((Cow::Borrowed(bytes), pages)),
        Some(&at) => Ok((Cow::Owned([&bytes[..FIRST], &bytes[at..at + 4], &bytes[FIRST + 4..]].concat()), pages)),
        None => {
            Err(Error::usage(format!("there is no page {page}; the TIFF's pages go from 1 to {pages}")).see("page"))
        }
    }
}
