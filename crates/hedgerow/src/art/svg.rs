//! Reading SVG. Nothing is loaded from outside the file, and text is set in the built-in font.

use std::sync::atomic::{AtomicBool, Ordering};

use resvg::usvg::{Options, Tree};
use tiny_skia::{Pixmap, Transform};

use super::shaping::built_in;
use crate::base::error::{Error, Result};

pub(crate) fn parse(text: &str) -> Result<Tree> {
    const FAMILY: &str = "DejaVu Sans";
    let (has_links, mut options) =
        (AtomicBool::new(false), Options { font_family: FAMILY.into(), ..Options::default() });
    options.image_href_resolver.resolve_string = Box::new(|_, _| {
        has_links.store(true, Ordering::Relaxed);
        None
    });
    let fonts = options.fontdb_mut();
    for bytes in built_in() {
        fonts.load_font_source(resvg::usvg::fontdb::Source::Binary(std::sync::Arc::new(bytes)));
    }
    // A family that is not there falls back to this one.
    fonts.set_serif_family(FAMILY);
    let unreadable = |cause| Error::input(format!("the SVG cannot be read ({cause}); export it again, or as a PNG"));
    let tree = Tree::from_str(text.trim_start(), &options).map_err(unreadable)?;
    if has_links.load(Ordering::Relaxed) {
        return Err(Error::input("the SVG links to a picture outside it; embed that, or export it as a PNG"));
    }
    Ok(tree)
}

/// The drawing on a clear ground, with `side` pixels the longer way.
pub(crate) fn rendered(tree: &Tree, side: u32) -> Pixmap {
    let scale = side as f32 / tree.size().width().max(tree.size().height());
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|own| ((own * scale).round() as u32).clamp(1, side));
    let mut pixmap = Pixmap::new(width, height).expect("the size is not empty");
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap
}
