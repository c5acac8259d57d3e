//! numpy's `.npz`: a ZIP archive of arrays, written in bounded memory.
//!
//! Each thread deflates its own piece of every array, and pieces that end on a flush join into one
//! stream. They wait in nameless files until the lengths are known. No ZIP crate takes data that is
//! deflated already, so the few records of a ZIP64 archive are written here.

use std::{
    fs::File,
    io,
    io::{Seek, Write},
    path::Path,
};

use flate2::{Compression, Crc, write::DeflateEncoder};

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

/// Part of an array, deflated, and its checksum before that.
pub(super) struct Deflated(Vec<u8>, Crc);

impl Deflated {
    fn of(bytes: &[u8]) -> Result<Self> {
        let (mut encoder, mut crc) = (DeflateEncoder::new(Vec::new(), Compression::fast()), Crc::new());
        crc.update(bytes);
        encoder.write_all(bytes).and_then(|()| encoder.flush())?;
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

/// Little-endian numbers, each with its length in bytes.
fn fields(numbers: &[(u64, usize)]) -> Vec<u8> {
    numbers.iter().flat_map(|&(number, length)| number.to_le_bytes().into_iter().take(length)).collect()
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
        const SEE_EXTRA: (u64, usize) = (u64::MAX, 4);
        let (mut offset, mut directory) = (0, Vec::new());
        for (i, (mut spool, (name, kind))) in self.spools.into_iter().zip(ARRAYS).enumerate() {
            let shape =
                &[vec![count, self.size.height.into(), self.size.width.into()], vec![count, 2], vec![count]][i / 2];
            let (Deflated(head, mut crc), name) = (Deflated::of(&npy::header(kind, shape))?, format!("{name}.npy"));
            let length = u64::from(crc.amount()) + spool.crcs.iter().map(|run| u64::from(run.amount())).sum::<u64>();
            spool.crcs.iter().for_each(|run| crc.combine(run));
            let packed = (head.len() + END_OF_STREAM.len()) as u64 + spool.file.stream_position()?;

            // Version 4.5, no flags, deflated, on 1 January 1980.
            let common = fields(&[
                (45, 2),
                (0, 2),
                (8, 2),
                (0, 2),
                (33, 2),
                (crc.sum().into(), 4),
                SEE_EXTRA,
                SEE_EXTRA,
                (name.len() as u64, 2),
            ]);
            let extra = |numbers: &[(u64, usize)]| {
                [name.as_bytes(), &fields(&[(1, 2), (8 * numbers.len() as u64, 2)]), &fields(numbers)].concat()
            };
            let local = [b"PK\x03\x04", &*common, &fields(&[(20, 2)]), &extra(&[(length, 8), (packed, 8)])].concat();
            let listed = fields(&[(28, 2), (0, 6), (0, 4), SEE_EXTRA]);
            directory.extend(
                [b"PK\x01\x02\x2d\x00", &*common, &listed, &extra(&[(length, 8), (packed, 8), (offset, 8)])].concat(),
            );
            offset += local.len() as u64 + packed;

            out.write_all(&[local, head].concat())?;
            spool.file.rewind()?;
            while io::copy(&mut io::Read::take(&spool.file, 1 << 24), out)? > 0 {
                control.report("Writing", i as u64, 2)?;
            }
            out.write_all(&END_OF_STREAM)?;
        }
        let (entries, size) = (ARRAYS.len() as u64, directory.len() as u64);
        let end = fields(&[(44, 8), (45, 2), (45, 2), (0, 8), (entries, 8), (entries, 8), (size, 8), (offset, 8)]);
        let locator = fields(&[(0, 4), (offset + size, 8), (1, 4)]);
        let old_end =
            fields(&[(0, 4), (entries, 2), (entries, 2), (size, 4), (offset.min(u32::MAX.into()), 4), (0, 2)]);
        Ok(out.write_all(
            &[&directory[..], b"PK\x06\x06", &end, b"PK\x06\x07", &locator, b"PK\x05\x06", &old_end].concat(),
        )?)
    }
}
