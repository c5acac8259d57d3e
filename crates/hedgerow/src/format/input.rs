//! Getting the bytes of a file, within the limit.

use std::{
    fs::File,
    hash::{DefaultHasher, Hasher},
    io::Read,
    path::Path,
};

use super::text::decode::Decoded;
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, memory,
    },
    recipe::Recipe,
};

/// Enough of a file's contents to know them again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Digest {
    pub length: u64,
    hash: u64,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self { length: bytes.len() as u64, hash: hasher.finish() }
    }
}

pub(crate) fn check_length(length: u64) -> Result<()> {
    if length > limits::INPUT_BYTES {
        let limit = grouped(limits::INPUT_BYTES);
        return Err(Error::limit(format!(
            "the input is past the limit of {limit} bytes; use a denser format, such as json or pixels"
        )));
    }
    Ok(())
}

/// The contents of a file, within the limit.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length)?;
    drain(file, length as usize)
}

pub(crate) fn drain(source: impl Read, expected: usize) -> Result<Vec<u8>> {
    let mut bytes = memory::reserved(expected)?;
    source.take(limits::INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

impl Recipe {
    /// Reads the recipe in the file at `path`, for one that is too long to pass as text.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let recipe = load(path.as_ref()).and_then(|bytes| Decoded::new(&bytes)?.text.parse());
        recipe.map_err(|error| error.in_file(path.as_ref().display()))
    }
}
