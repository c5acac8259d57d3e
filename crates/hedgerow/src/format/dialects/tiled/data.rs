//! The tile ids of a Tiled layer, decoded as a stream and never past the layer's declared size.

use std::io::{BufReader, Read};

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::base::error::{Error, Place, Result, quoted};

/// A whole layer, or a part of one in an infinite map.
pub(crate) struct Chunk {
    pub x: i64,
    pub y: i64,
    pub width: u32,
    pub height: u32,
    pub data: Data,
    pub place: Place,
}

pub(crate) enum Data {
    /// Decimal ids, parted by commas.
    Csv(String),
    Base64 {
        text: String,
        compression: String,
    },
}

impl Chunk {
    fn error(&self, layer: &str, cause: &str) -> Error {
        let message = format!("the data of layer {} {cause}; save the map again from Tiled", quoted(layer));
        self.place.error(message)
    }

    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn wrong_size(&self, layer: &str) -> Error {
        self.error(layer, &format!("does not hold {}x{} tiles", self.width, self.height))
    }

    /// Refuses data that is plainly too short, before a map is allocated for it.
    pub fn check_size(&self, layer: &str) -> Result<()> {
        let most = match &self.data {
            Data::Csv(text) => text.len() as u64,
            Data::Base64 { text, compression } => text.len() as u64 * if compression.is_empty() { 1 } else { 10_000 },
        };
        if self.area() > most { Err(self.wrong_size(layer)) } else { Ok(()) }
    }

    /// Calls `visit` with the place and the id of each tile, with the bits that flip it.
    pub fn each_tile(&self, layer: &str, mut visit: impl FnMut(i64, i64, u32) -> Result<()>) -> Result<()> {
        let mut count = 0;
        let mut next = |id: Option<u32>| {
            let id = id.ok_or_else(|| self.error(layer, "is damaged"))?;
            if count == self.area() {
                return Err(self.wrong_size(layer));
            }
            let (x, y) = (count % u64::from(self.width), count / u64::from(self.width));
            count += 1;
            visit(self.x + x as i64, self.y + y as i64, id)
        };
        match &self.data {
            Data::Csv(text) => {
                text.trim().trim_end_matches(',').split(',').try_for_each(|id| next(id.trim().parse().ok()))?
            }
            Data::Base64 { text, compression } => {
                let compact: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
                let packed = STANDARD.decode(compact).map_err(|_| self.error(layer, "is not base64"))?;
                let unpacked: Box<dyn Read> = match compression.as_str() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(
                        ruzstd::decoding::StreamingDecoder::new(&packed[..])
                            .map_err(|_| self.error(layer, "is damaged"))?,
                    ),
                    other => return Err(self.error(layer, &format!("has the unknown compression {}", quoted(other)))),
                };
                let (mut unpacked, mut id) = (BufReader::new(unpacked), [0; 4]);
                while unpacked.read(&mut id[..1]).map_err(|_| self.error(layer, "is damaged"))? > 0 {
                    next(unpacked.read_exact(&mut id[1..]).ok().map(|()| u32::from_le_bytes(id)))?;
                }
            }
        }
        if count == self.area() { Ok(()) } else { Err(self.wrong_size(layer)) }
    }
}
