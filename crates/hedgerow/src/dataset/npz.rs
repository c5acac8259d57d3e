//! numpy's `.npz`: a ZIP archive of arrays, written in bounded memory.
//!
//! Each thread deflates its own piece of every array, and pieces that end on a flush join into one
//! stream. They wait in nameless files until the lengths are known. `rawzip` then takes them as they
//! are.

use std::{
    fs::File,
    io,
    io::{Seek, Write},
    path::Path,
};

use flate2::{Compression, Crc, write::DeflateEncoder};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::batch::Batch;
use crate::{
    base::{
        control::Control,
        error::Result,
        pos::{Pos, Size},
    },
    format::dialects::npy,
};

const ARRAYS: [(&str, &str); 6] =
    [("tiles", "|u1"), ("routes", "|u1"), ("start", "<i4"), ("goal", "<i4"), ("steps", "<i4"), ("index", "<i8")];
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
    fn of(bytes: &[u8]) -> Result<Self> {
        let (mut encoder, mut crc) = (DeflateEncoder::new(Vec::new(), Compression::fast()), Crc::new());
        crc.update(bytes);
        encoder.write_all(bytes)?;
        encoder.flush()?;
        Ok(Self(std::mem::take(encoder.get_mut()), crc))
    }

    /// A piece of each array.
    pub fn all(batch: &Batch) -> Result<Vec<Self>> {
        let pairs =
            |all: &[Pos]| all.iter().flat_map(|pos| [pos.x, pos.y]).flat_map(u32::to_le_bytes).collect::<Vec<_>>();
        let steps: Vec<_> = batch.steps().iter().flat_map(|&steps| (steps as u32).to_le_bytes()).collect();
        let index: Vec<_> = batch.index().iter().flat_map(|index| index.to_le_bytes()).collect();
        [batch.tiles(), batch.routes(), &pairs(batch.start()), &pairs(batch.goal()), &steps, &index]
            .map(Self::of)
            .into_iter()
            .collect()
    }
}

/// The pieces of one array so far. [`Crc`] counts only 32 bits of length, so their checksums are
/// kept in runs that it can count.
struct Spool {
    file: File,
    crcs: Vec<Crc>,
}

pub(super) struct Archive {
    size: Size,
    spools: Vec<Spool>,
}

impl Archive {
    /// An archive of mazes of `size` tiles, whose pieces wait in `folder`.
    pub fn new(size: Size, folder: &Path) -> Result<Self> {
        let spool = |_| Ok(Spool { file: tempfile::tempfile_in(folder)?, crcs: Vec::new() });
        Ok(Self { size, spools: ARRAYS.iter().map(spool).collect::<Result<_>>()? })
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
        for (i, (mut spool, (name, kind))) in self.spools.into_iter().zip(ARRAYS).enumerate() {
            let shape = match name {
                "tiles" | "routes" => vec![count, self.size.height.into(), self.size.width.into()],
                "start" | "goal" => vec![count, 2],
                _ => vec![count],
            };
            let Deflated(header, mut crc) = Deflated::of(&npy::header(kind, &shape))?;
            let length = u64::from(crc.amount()) + spool.crcs.iter().map(|run| u64::from(run.amount())).sum::<u64>();
            spool.crcs.iter().for_each(|run| crc.combine(run));

            let name = format!("{name}.npy");
            let (mut entry, _) =
                archive.new_file(&*name).compression_method(CompressionMethod::DEFLATE).start().map_err(failed)?;
            entry.write_all(&header)?;
            spool.file.rewind()?;
            while io::copy(&mut io::Read::take(&spool.file, COPIED_AT_ONCE), &mut entry)? > 0 {
                control.report("Writing", i as u64, 2)?;
            }
            entry.write_all(&END_OF_STREAM)?;
            entry.finish(DataDescriptorOutput::new(crc.sum(), length)).map_err(failed)?;
        }
        archive.finish().map_err(failed)?;
        Ok(())
    }
}
