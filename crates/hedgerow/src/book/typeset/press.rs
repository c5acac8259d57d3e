//! A user's own pictures as KDP wants them: fine enough to print, and with no transparency.

use std::sync::Arc;

use base64::Engine;
use resvg::usvg::{Group, ImageKind, Node};

use crate::{
    art::svg,
    base::error::{Error, Result},
    book::kdp::{INCH, LEAST_DPI},
    draw::{canvas::Artwork, color::Color},
};

/// A flattened picture is drawn finer than the least, so that its edges stay smooth.
const FLATTENED_DPI: f64 = 450.0;
/// What makes a PDF transparent, as plain SVG spells it.
const SEE_THROUGH: [&str; 5] = ["<image", "opacity", "<mask", "<filter", "mix-blend-mode"];

/// The side of the coarsest pixel in `group`, in the units of its drawing.
fn coarsest_pixel(group: &Group) -> f64 {
    let of_node = |node: &Node| match node {
        Node::Group(inner) => coarsest_pixel(inner),
        Node::Image(image) if !matches!(image.kind(), ImageKind::SVG(_)) => {
            let (across, down) = image.abs_transform().get_scale();
            f64::from(across.max(down))
        }
        _ => 0.0,
    };
    group.children().iter().map(of_node).fold(0.0, f64::max)
}

/// `artwork` for a place where one of its units is `scale` points, and the paper has the colour `ground`.
pub(super) fn flattened(artwork: &Arc<Artwork>, scale: f64, Color(ground): Color) -> Result<Arc<Artwork>> {
    if !SEE_THROUGH.iter().any(|word| artwork.svg.contains(word)) {
        return Ok(artwork.clone());
    }
    let (tree, inches) = (svg::parse(&artwork.svg)?, artwork.size.max_side() * scale / INCH);
    let dpi = INCH / (coarsest_pixel(tree.root()) * scale);
    if dpi.round() < LEAST_DPI {
        return Err(Error::usage(format!(
            "a picture would be printed at {dpi:.0} pixels to the inch, and KDP asks for {LEAST_DPI}; give one of {:.0} \
             pixels or more, or an SVG",
            (inches * LEAST_DPI).ceil()
        )));
    }
    let pixmap = svg::rendered(&tree, ((inches * FLATTENED_DPI) as u32).max(1));
    // The colours come multiplied by their opacity.
    let over_ground = |pixel: &[u8; 4]| {
        [0, 1, 2].map(|i| pixel[i].saturating_add((u32::from(ground[i]) * u32::from(u8::MAX - pixel[3]) / 255) as u8))
    };
    let pixels = pixmap.data().as_chunks().0.iter().flat_map(over_ground).collect();
    let opaque = image::RgbImage::from_raw(pixmap.width(), pixmap.height(), pixels).expect("a pixel has three bytes");
    let mut png = Vec::new();
    opaque.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).map_err(std::io::Error::other)?;
    let size = format!(r#"width="{}" height="{}""#, artwork.size.width, artwork.size.height);
    let link = format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(png));
    let image = format!(r#"<image {size} preserveAspectRatio="none" href="{link}"/>"#);
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>"#);
    Ok(Arc::new(Artwork { svg, size: artwork.size }))
}
