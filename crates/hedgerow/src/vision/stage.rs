//! Pictures of the stages of reading, for finding out why a picture is read as it is.

use std::{fmt, sync::Arc};

use super::pixels::Rgb;
use crate::{base::error::Result, raster::field::Field};

/// One stage in the reading of a picture: see [`Reader::on_stage`](crate::Reader::on_stage).
#[non_exhaustive]
pub struct PictureStage<'a> {
    /// What is shown. For a proposal, that is followed by the judge's reasons.
    pub title: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The red, green and blue of each pixel, in reading order.
    pub rgb: &'a [u8],
}

type Show = dyn Fn(&PictureStage<'_>) + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Onlooker(pub Option<Arc<Show>>);

impl Onlooker {
    /// The stage is drawn only if someone looks on.
    pub fn show(&self, stage: impl FnOnce() -> Result<(String, Field<Rgb>)>) -> Result<()> {
        if let Some(show) = &self.0 {
            let (title, Field { width, height, values }) = stage()?;
            show(&PictureStage { title, width: width as u32, height: height as u32, rgb: values.as_flattened() });
        }
        Ok(())
    }
}

impl fmt::Debug for Onlooker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Onlooker").finish_non_exhaustive()
    }
}
