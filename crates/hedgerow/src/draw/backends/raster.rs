//! The PNG back end. A large picture is painted and compressed in bands, so memory stays small.

use std::io::Write;

use kurbo::{Point, Size, TranslateScale, Vec2};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke};

use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, memory,
    },
    draw::{
        Diagram,
        canvas::{Canvas, Paint, Segment},
        color::Color,
        profile::{Base, Profile},
        scene::{CELL_PIXELS, Scene},
    },
    model::subject::Subject,
};

const BAND_PIXELS: usize = 8_000_000;
/// Without a cell size, a picture is kept within this many pixels if it can be.
const COMFORTABLE_PIXELS: f64 = 40_000_000.0;
const PRINT_DPI: f64 = 300.0;
/// Painting is slower than linear in the length of a path, so a path is painted in pieces.
const MOST_SEGMENTS: usize = 48;

/// The cell size in whole pixels, and whether that is less than the default.
pub(crate) fn cell_pixels(profile: &Profile<'_>) -> Result<(f64, bool)> {
    let Size { width, height } = profile.extent();
    let least = if matches!(profile.base, Base::Maze { .. }) { 4.0 } else { 1.0 };
    let fitting = (COMFORTABLE_PIXELS / (width * height)).sqrt().min(limits::PICTURE_SIDE as f64 / width.max(height));
    let asked = profile.style.cell_size.map(|size| size.measure(PRINT_DPI, 1.0).round().max(1.0));
    let cell = asked.unwrap_or(fitting.floor().clamp(least, CELL_PIXELS));
    if least > 1.0 && cell < 2.0 {
        return Err(Error::usage("a cell needs at least 2 pixels").hint("cell-size", "make the cells larger"));
    }
    let (width, height) = ((width * cell).ceil(), (height * cell).ceil());
    if width * height > limits::PICTURE_PIXELS as f64 || width.max(height) > limits::PICTURE_SIDE as f64 {
        return Err(Error::limit(format!(
            "the picture would be {width}x{height} pixels, past the limit of {} in all or {} on a side",
            grouped(limits::PICTURE_PIXELS),
            grouped(limits::PICTURE_SIDE)
        ))
        .hint("cell-size", "make the cells smaller")
        .hint("format=pixels", "write a pixel for each tile")
        .hint("format=svg", "write vectors"));
    }
    Ok((cell, asked.is_none() && cell < CELL_PIXELS))
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    cell_pixels(profile).map(drop)
}

/// Fits the walls to cells of so many pixels. Returns the width and the height of the picture, and where the scene lies in it.
pub(super) fn fitted(scene: &mut Scene<'_>, cell: f64) -> Result<([usize; 2], TranslateScale)> {
    scene.set_wall(cell, PRINT_DPI, 1.0)?;
    let size = (scene.extent() * cell).ceil();

    // Walls of whole pixels, on pixel boundaries, are crisp.
    let wall = (scene.wall * cell).round().max(1.0);
    scene.wall = wall / cell;
    let mut transform = scene.transform(cell, Point::ZERO);
    let nudge = if matches!(scene.diagram.subject, Subject::Maze(_)) { wall % 2.0 / 2.0 } else { 0.0 };
    transform.translation = transform.translation.floor() + Vec2::new(nudge, nudge);
    Ok(([size.width as usize, size.height as usize], transform))
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let (cell, _) = cell_pixels(&Profile::of(diagram))?;
    let mut scene = Scene::new(diagram)?;
    let ([width, height], transform) = fitted(&mut scene, cell)?;

    let transparent = diagram.style.transparent;
    let mut encoder = new_encoder(out, [width, height], transparent, diagram.subject.is_more_than_walls());
    if diagram.style.cell_size.is_some_and(|size| size.physical) {
        let per_metre = (PRINT_DPI / 0.0254).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    }
    encode(encoder, |stream| {
        let band_height = (BAND_PIXELS / width).clamp(1, height);
        let mut canvas = Raster::new(memory::filled(width * band_height * 4, 0)?, width, band_height);
        let mut meter = diagram.control.meter("Drawing", width * height);
        for top in (0..height).step_by(band_height) {
            canvas.top = top as f64;
            canvas.pixmap.fill(if transparent {
                tiny_skia::Color::TRANSPARENT
            } else {
                skia_color(scene.palette.ground)
            });
            scene.paint_with(&mut canvas, transform, &diagram.control.quiet())?;
            canvas.write_rows(height - top, transparent, stream)?;
            meter.advance(width * band_height)?;
        }
        Ok(())
    })
}

/// Writes a page whose size is in points, at 300 pixels to the inch or as near as is comfortable.
#[cfg(feature = "book")]
pub(crate) fn write_page(
    size: Size,
    ground: Option<Color>,
    has_rule: bool,
    out: &mut dyn Write,
    paint: impl FnOnce(&mut dyn Canvas) -> Result<()>,
) -> Result<()> {
    let scale = (PRINT_DPI / 72.0).min((COMFORTABLE_PIXELS / size.area()).sqrt());
    let (width, height) = ((size.width * scale).round() as usize, (size.height * scale).round() as usize);
    let mut canvas = Raster { scale, ..Raster::new(memory::filled(width * height * 4, 0)?, width, height) };
    ground.inspect(|&ground| canvas.pixmap.fill(skia_color(ground)));
    paint(&mut canvas)?;
    let mut encoder = new_encoder(out, [width, height], ground.is_none(), has_rule);
    let per_metre = (scale * 72.0 / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    encode(encoder, |stream| canvas.write_rows(height, ground.is_none(), stream))
}

fn new_encoder(
    out: &mut dyn Write,
    [width, height]: [usize; 2],
    has_alpha: bool,
    has_rule: bool,
) -> png::Encoder<'static, &mut dyn Write> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
    if has_rule {
        encoder.add_text_chunk("Comment".into(), crate::draw::stamp::RULED.into()).expect("the text is Latin-1");
    }
    encoder
}

/// Writes a PNG whose rows `rows` supplies.
pub(crate) fn encode(
    encoder: png::Encoder<'_, &mut dyn Write>,
    rows: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let failed = |error| match error {
        png::EncodingError::IoError(error) => Error::from(error),
        other => Error::limit(format!("the picture cannot be written as PNG: {other}")),
    };
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    rows(&mut stream)?;
    stream.finish().map_err(failed)?;
    writer.finish().map_err(failed)
}

pub(super) fn skia_color(Color([red, green, blue]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

/// One band of a picture.
pub(crate) struct Raster {
    pub pixmap: Pixmap,
    top: f64,
    /// Pixels to a unit of what is painted.
    scale: f64,
    paint: Paint,
    path: PathBuilder,
    clip: Option<tiny_skia::Mask>,
}

impl Raster {
    /// A canvas over premultiplied RGBA `data`.
    pub fn new(data: Vec<u8>, width: usize, height: usize) -> Self {
        let size = tiny_skia::IntSize::from_wh(width as u32, height as u32);
        let pixmap =
            size.and_then(|size| Pixmap::from_vec(data, size)).expect("the data fits a size within the limits");
        Self { pixmap, top: 0.0, scale: 1.0, paint: Paint::Fill(Color::hex(0)), path: PathBuilder::new(), clip: None }
    }

    /// Writes up to `count` rows as RGB, or as RGBA.
    fn write_rows(&self, count: usize, alpha: bool, out: &mut dyn Write) -> Result<()> {
        let mut row = Vec::new();
        for pixels in self.pixmap.pixels().chunks(self.pixmap.width() as usize).take(count) {
            row.clear();
            for pixel in pixels.iter().map(|pixel| pixel.demultiply()) {
                row.extend([pixel.red(), pixel.green(), pixel.blue()]);
                if alpha {
                    row.push(pixel.alpha());
                }
            }
            out.write_all(&row)?;
        }
        Ok(())
    }

    /// Writes the canvas as a whole picture.
    #[cfg(any(feature = "pictures", all(feature = "tiled", feature = "save")))]
    pub fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let alpha = self.pixmap.pixels().iter().any(|pixel| !pixel.is_opaque());
        let mut encoder = png::Encoder::new(out, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(if alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encode(encoder, |stream| self.write_rows(usize::MAX, alpha, stream))
    }

    fn local(&self, Point { x, y }: Point) -> (f32, f32) {
        ((x * self.scale) as f32, (y * self.scale - self.top) as f32)
    }

    fn flush(&mut self) {
        let Some(path) = std::mem::take(&mut self.path).finish() else { return };
        let (color, filled, width) = match self.paint {
            Paint::Fill(color) | Paint::Whole(color) => (color, true, 0.0),
            Paint::Stroke(color, width) => (color, false, (width * self.scale) as f32),
            Paint::Patch(color, width) => (color, true, (width * self.scale) as f32),
        };
        if path.bounds().bottom() + width < 0.0 || path.bounds().top() - width > self.pixmap.height() as f32 {
            return;
        }
        let mut paint = tiny_skia::Paint::default();
        paint.set_color(skia_color(color));
        if filled {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Default::default(), self.clip.as_ref());
        }
        // Outlined first, since a stroke of one pixel would be taken for a hairline and blurred.
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(outline) = (width > 0.0).then(|| path.stroke(&stroke, 1.0)).flatten() {
            self.pixmap.fill_path(&outline, &paint, FillRule::Winding, Default::default(), self.clip.as_ref());
        }
    }
}

impl Canvas for Raster {
    fn begin(&mut self, _: &'static str, paint: Paint) -> Result<()> {
        self.paint = paint;
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        if matches!(segment, Segment::Move(_)) && !matches!(self.paint, Paint::Whole(_)) {
            self.flush();
        } else if self.path.len() > MOST_SEGMENTS && matches!(self.paint, Paint::Stroke(..)) {
            let here = self.path.last_point().unwrap_or_default();
            self.flush();
            self.path.move_to(here.x, here.y);
        }
        let (x, y) = self.local(segment.end().unwrap_or_default());
        match segment {
            Segment::Move(_) => self.path.move_to(x, y),
            Segment::Line(_) => self.path.line_to(x, y),
            Segment::Quad(control, _) => {
                let (cx, cy) = self.local(control);
                self.path.quad_to(cx, cy, x, y);
            }
            Segment::Cubic(first, second, _) => {
                let [a, b] = [first, second].map(|point| self.local(point));
                self.path.cubic_to(a.0, a.1, b.0, b.1, x, y);
            }
            Segment::Arc(arc) => arc.cubics().for_each(|points| {
                let [a, b, end] = points.map(|point| self.local(point));
                self.path.cubic_to(a.0, a.1, b.0, b.1, end.0, end.1);
            }),
            Segment::Close => self.path.close(),
        }
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.flush();
        Ok(())
    }

    #[cfg(feature = "svg")]
    fn artwork(
        &mut self,
        _: &'static str,
        artwork: &std::sync::Arc<crate::draw::canvas::Artwork>,
        at: TranslateScale,
    ) -> Result<()> {
        let (scale, (x, y)) = ((at.scale * self.scale) as f32, self.local(at.translation.to_point()));
        let placed = tiny_skia::Transform::from_scale(scale, scale).post_translate(x, y);
        resvg::render(&crate::art::svg::parse(&artwork.svg)?, placed, &mut self.pixmap.as_mut());
        Ok(())
    }

    fn clip(&mut self, outline: Option<&[Segment]>) -> Result<()> {
        self.clip = None;
        let Some(outline) = outline else { return Ok(()) };
        self.paint = Paint::Whole(Color::BLACK);
        outline.iter().try_for_each(|&segment| self.add(segment))?;
        self.clip = tiny_skia::Mask::new(self.pixmap.width(), self.pixmap.height());
        if let Some((mask, path)) = self.clip.as_mut().zip(std::mem::take(&mut self.path).finish()) {
            mask.fill_path(&path, FillRule::EvenOdd, true, Default::default());
        }
        Ok(())
    }

    #[cfg(feature = "art")]
    fn small_print(&mut self, text: &str, end: Point, size: f64, color: Color) -> Result<()> {
        let (line, width) = crate::art::glyphs::plain_line(text);
        let placed = kurbo::Affine::scale(size).then_translate(Vec2::new(end.x - width * size, end.y));
        self.begin("credit", Paint::Whole(color))?;
        crate::draw::canvas::segments_of(&line, placed).try_for_each(|segment| self.add(segment))?;
        self.end()
    }

    fn window(&self) -> (f64, f64) {
        (self.top, self.top + f64::from(self.pixmap.height()))
    }
}
