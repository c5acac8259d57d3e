//! The pixels of a picture file of any kind. Drawings are rendered, with nothing from outside the file.

use image::DynamicImage;

use super::{
    backdrop::{PictureFile, PictureKind},
    decode, tiff,
};
use crate::{
    base::error::{Error, Result},
    draw::stamp,
};

/// The longer side of a drawing. The corridors of the finest maze that can be printed are then ten pixels wide.
#[cfg(any(feature = "svg", feature = "pdf-pages"))]
const SIDE: f32 = 3_200.0;

pub(crate) struct Rendered {
    pub image: DynamicImage,
    /// Its pixels to a pixel of an SVG, or to a point of a PDF.
    pub zoom: f64,
    pub pages: usize,
    /// Whether it is stamped as the picture of a puzzle.
    pub has_rule: bool,
}

fn is_stamped(bytes: &[u8]) -> bool {
    /// The stamp follows the header.
    const HEAD: usize = 512;
    bytes[..bytes.len().min(HEAD)].windows(stamp::RULED.len()).any(|window| window == stamp::RULED.as_bytes())
}

pub(crate) fn render(file: &PictureFile) -> Result<Rendered> {
    match file.kind {
        PictureKind::Raster => {
            let (bytes, pages) = tiff::page(&file.bytes, file.page)?;
            Ok(Rendered { image: decode::upright(&bytes)?, zoom: 1.0, pages, has_rule: is_stamped(&bytes) })
        }
        PictureKind::Svg => svg(&String::from_utf8_lossy(&file.bytes)),
        PictureKind::Pdf => pdf(&file.bytes, file.page),
    }
}

#[cfg(feature = "svg")]
fn svg(text: &str) -> Result<Rendered> {
    /// What the renderer passes over without a word, and so might leave out walls.
    const UNDRAWN: [(&str, &str); 5] = [
        ("var(--", "CSS variables"),
        ("calc(", "CSS calculations"),
        ("@import", "a style sheet outside it"),
        ("<?xml-stylesheet", "a style sheet outside it"),
        ("<script", "a script"),
    ];
    if let Some((_, what)) = UNDRAWN.iter().find(|(sign, _)| text.contains(sign)) {
        return Err(Error::input(format!(
            "the SVG uses {what}, which cannot be drawn here; export it as a PNG or a PDF"
        )));
    }
    let tree = crate::art::svg::parse(text)?;
    let pixmap = crate::art::svg::rendered(&tree, SIDE as u32);
    let image = image::RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take_demultiplied());
    let zoom = f64::from(SIDE / tree.size().width().max(tree.size().height()));
    Ok(Rendered {
        image: image.expect("a pixel has four bytes").into(),
        zoom,
        pages: 1,
        has_rule: is_stamped(text.as_bytes()),
    })
}

#[cfg(not(feature = "svg"))]
fn svg(_: &str) -> Result<Rendered> {
    Err(Error::left_out("svg"))
}

#[cfg(feature = "pdf-pages")]
fn pdf(bytes: &[u8], number: u32) -> Result<Rendered> {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    };

    use hayro::{
        RenderCache, RenderSettings,
        hayro_interpret::{InterpreterSettings, InterpreterWarning},
        hayro_syntax::{LoadPdfError, Pdf},
        vello_cpu::color::palette::css::WHITE,
    };

    let unreadable = |cause: &str| Error::input(format!("the PDF {cause}")).advice("save the page as a PNG");
    // The parser mends what it can, and would give a page with part of its walls.
    let find = |word: &[u8]| bytes.windows(word.len()).rposition(|window| window == word);
    let Some(end) = find(b"%%EOF").filter(|&end| find(b"endobj").is_none_or(|object| object < end)) else {
        return Err(Error::input("the PDF is cut short; fetch or save it again"));
    };
    // Its offsets count from its header, whatever a server or a mailer has put round it.
    let first = bytes[..end].windows(5).position(|window| window == b"%PDF-").unwrap_or(0);
    let pdf = Pdf::new(bytes[first..end + 5].to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => unreadable("is locked with a password"),
        LoadPdfError::Invalid => unreadable("is damaged"),
    })?;
    let pages = pdf.pages().len();
    let Some(page) = pdf.pages().get((number as usize).wrapping_sub(1)) else {
        return Err(
            Error::usage(format!("there is no page {number}; the PDF's pages go from 1 to {pages}")).see("page")
        );
    };
    let (width, height) = page.render_dimensions();
    let zoom = SIDE / width.max(height);
    let [width, height] = [width, height].map(|side| ((side * zoom).round() as u16).max(1));
    let lacks_picture = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&lacks_picture);
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let settings =
        RenderSettings { x_scale: zoom, y_scale: zoom, width: Some(width), height: Some(height), bg_color: WHITE };
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, ..Default::default() },
        &settings,
    );
    if lacks_picture.load(Ordering::Relaxed) {
        return Err(unreadable("has a picture on this page that cannot be decoded"));
    }
    let image = image::RgbaImage::from_raw(width.into(), height.into(), pixmap.data_as_u8_slice().to_vec());
    let keywords = String::from_utf8_lossy(pdf.metadata().keywords.as_deref().unwrap_or_default());
    let has_rule = keywords.split(',').any(|keyword| keyword.trim() == stamp::keyword_for(number));
    Ok(Rendered { image: image.expect("a pixel has four bytes").into(), zoom: zoom.into(), pages, has_rule })
}

#[cfg(not(feature = "pdf-pages"))]
fn pdf(_: &[u8], _: u32) -> Result<Rendered> {
    Err(Error::left_out("pdf-pages"))
}
