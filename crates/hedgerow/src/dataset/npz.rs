//! numpy's `.npz`: a ZIP archive of arrays, written in bounded memory.
//!
//! Each thread deflates its own piece of every array, and pieces that end on a flush join into one
//! stream. They wait in nameless files until the lengths are known. `rawzip` then takes them as they
//! are.

use std::{
    io,
    io::{Seek, Write},
    path::Path,
};

use flate2::{Compression, Crc, write::DeflateEncoder};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use tempfile::SpooledTempFile;

use super::{arrays::ArraySpec, batch::Batch};
use crate::{
    base::{control::Control, error::Result},
    format::dialects::npy,
};

/// An empty deflate block that is marked as the last.
const END_OF_STREAM: [u8; 2] = [3, 0];

/// The bytes that are copied between two looks at the control.
const COPIED_AT_ONCE: u64 = 1 << 24;

fn failed(error: rawzip::Error) -> io::Error {
    match error.into_kind() {
        rawzip::ErrorKind::IO(error) => error,
        other => io::Error::other(format!("the archive cannot be written ({other:?})")),
    }
}

/// Part of an array, deflated, and its checksum before that.
pub(super) struct Deflated(Vec<u8>, Crc);

impl Deflated {
    fn of(bytes: &[u8], array: &str) -> Result<Self> {
        // Walls are close to noise, and any level but the fastest would take as long as making them.
        let level = if array == "tiles" { Compression::fast() } else { Compression::new(2) };
        let (mut encoder, mut crc) = (DeflateEncoder::new(Vec::new(), level), Crc::new());
        crc.update(bytes);
        encoder.write_all(bytes)?;
        encoder.flush()?;
        Ok(Self(std::mem::take(encoder.get_mut()), crc))
    }

    /// A piece of each array.
    pub fn all(arrays: &[ArraySpec], mut batch: Batch) -> Result<Vec<Self>> {
        arrays.iter().map(|array| Self::of(&(array.bytes)(&mut batch), array.name)).collect()
    }
}

/// The pieces of one array so far. [`Crc`] counts only 32 bits of length, so their checksums are
/// kept in runs that it can count.
struct Spool {
    file: SpooledTempFile,
    crcs: Vec<Crc>,
}

pub(super) struct Archive<'a> {
    arrays: &'a [ArraySpec],
    spools: Vec<Spool>,
}

impl<'a> Archive<'a> {
    /// An archive whose pieces wait in `folder`, or without one in memory.
    pub fn new(arrays: &'a [ArraySpec], folder: Option<&Path>) -> Self {
        let file = || folder.map_or(SpooledTempFile::new(usize::MAX), |folder| SpooledTempFile::new_in(0, folder));
        Self { arrays, spools: arrays.iter().map(|_| Spool { file: file(), crcs: Vec::new() }).collect() }
    }

    pub fn add(&mut self, pieces: Vec<Deflated>) -> Result<()> {
        for (spool, Deflated(bytes, crc)) in self.spools.iter_mut().zip(pieces) {
            spool.file.write_all(&bytes)?;
            match spool.crcs.last_mut() {
                Some(run) if run.amount().checked_add(crc.amount()).is_some() => run.combine(&crc),
                _ => spool.crcs.push(crc),
            }
        }
        Ok(())
    }

    pub fn finish(self, count: u64, out: &mut dyn Write, control: &Control) -> Result<()> {
        let mut archive = ZipArchiveWriter::new(out);
        for (i, (mut spool, ArraySpec { name, kind, shape, .. })) in
            self.spools.into_iter().zip(self.arrays).enumerate()
        {
            let shape = [&[count], &shape[..]].concat();
            let Deflated(header, mut crc) = Deflated::of(&npy::header(kind, &shape), name)?;
            let length = u64::from(crc.amount()) + spool.crcs.iter().map(|run| u64::from(run.amount())).sum::<u64>();
            spool.crcs.iter().for_each(|run| crc.combine(run));

            let name = format!("{name}.npy");
            let (mut entry, _) =
                archive.new_file(&*name).compression_method(CompressionMethod::DEFLATE).start().map_err(failed)?;
            entry.write_all(&header)?;
            spool.file.rewind()?;
            while io::copy(&mut io::Read::take(&mut spool.file, COPIED_AT_ONCE), &mut entry)? > 0 {
                control.report("Writing", i as u64, 2)?;
            }
            entry.write_all(&END_OF_STREAM)?;
            entry.finish(DataDescriptorOutput::new(crc.sum(), length)).map_err(failed)?;
        }
        archive.finish().map_err(failed)?;
        Ok(())
    }
}
