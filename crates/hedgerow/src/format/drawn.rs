//! An answer that is a picture.

use crate::{
    base::error::{Error, Result},
    check::{Check, verdict::Verdict},
    model::subject::Subject,
};

impl Check {
    /// Judges a line that was drawn on a picture of `subject`, which may be a photograph of a print, a scan in a PDF, or an SVG. The
    /// maze has to be drawn with plain walls or tiles. It is an error when it is not found there.
    ///
    /// ```
    /// use hedgerow::{Check, Drawing, Format, Recipe};
    ///
    /// let maze = "square:5x4:wilson:seed=1".parse::<Recipe>()?.generate()?;
    /// let mut picture = Vec::new();
    /// Drawing::of(&maze).route(maze.solve()?.as_ref()).write(Format::Png, &mut picture)?;
    /// assert!(Check::new().drawing(&maze, &picture)?.shortest());
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn drawing<'a>(&self, subject: impl Into<Subject<'a>>, picture: &[u8]) -> Result<Verdict> {
        #[cfg(feature = "pictures")]
        {
            use super::{
                dialects::signatures::{is_pdf, is_picture, is_svg},
                text::decode::Decoded,
            };
            use crate::vision::backdrop::{PictureFile, PictureKind};
            let kind = match picture {
                _ if is_picture(picture) => PictureKind::Raster,
                _ if is_pdf(picture) => PictureKind::Pdf,
                _ if is_svg(&Decoded::new(picture)?.text) => PictureKind::Svg,
                _ => return Err(Error::input("this is no picture; give a JPEG, PNG, PDF or SVG file")),
            };
            crate::vision::tracing::judge(
                subject.into(),
                &PictureFile { bytes: picture.into(), kind, page: 1 },
                &self.control,
            )
        }
        #[cfg(not(feature = "pictures"))]
        {
            let _ = (subject, picture);
            Err(Error::left_out("pictures"))
        }
    }
}
