//! The SVG back end. It streams, with one named path for each thing shown.

use std::{fmt, io::Write, sync::Arc};

use kurbo::{Point, Size, TranslateScale};

use crate::{
    base::error::Result,
    draw::{
        Diagram,
        canvas::{Artwork, Canvas, Paint, Segment},
        color::Color,
        overlay::TICK_HUNDREDTHS,
        scene::{CELL_PIXELS, Scene},
        stamp,
        style::{Length, MM_IN_AN_INCH},
    },
};

/// Some XML parsers refuse an attribute of more than ten megabytes, so a long path is split.
const MOST_SEGMENTS: usize = 100_000;

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let mut scene = Scene::animated(diagram)?;
    let cell = diagram.style.cell_size.unwrap_or(Length::px(CELL_PIXELS));
    let (unit, per_inch) = if cell.physical { ("mm", MM_IN_AN_INCH) } else { ("", 96.0) };
    scene.set_wall(cell.amount, per_inch, per_inch / 96.0)?;
    let size = scene.extent() * cell.amount;
    let ground = (!diagram.style.transparent).then_some(scene.palette.ground);
    let has_rule = diagram.subject.is_more_than_walls();
    document(size, unit, ground, has_rule, out, |canvas| scene.paint(canvas, scene.transform(cell.amount, Point::ZERO)))
}

/// Writes what `paint` paints as a document of `size` in `unit`.
pub(crate) fn document(
    size: Size,
    unit: &str,
    ground: Option<Color>,
    has_rule: bool,
    out: &mut dyn Write,
    paint: impl FnOnce(&mut dyn Canvas) -> Result<()>,
) -> Result<()> {
    let (width, height) = (Number(size.width), Number(size.height));
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
    )?;
    if has_rule {
        writeln!(out, "<desc>{}</desc>", stamp::RULED)?;
    }
    if let Some(ground) = ground {
        writeln!(out, "<rect width=\"{width}\" height=\"{height}\" fill=\"{ground}\"/>")?;
    }
    paint(&mut Svg { out, opening: String::new(), segments: 0, here: Point::ZERO })?;
    Ok(writeln!(out, "</svg>")?)
}

/// A coordinate to a thousandth, without trailing zeros.
#[derive(Clone, Copy)]
struct Number(f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 1000.0).round() / 1000.0 + 0.0).fmt(f)
    }
}

struct Svg<'a> {
    out: &'a mut dyn Write,
    /// The start of the path's tag. It is written with the first segment, so no path is empty.
    opening: String,
    segments: usize,
    here: Point,
}

impl Canvas for Svg<'_> {
    fn begin(&mut self, name: &'static str, paint: Paint) -> Result<()> {
        let paint = match paint {
            Paint::Fill(color) | Paint::Whole(color) => format!("fill=\"{color}\""),
            Paint::Stroke(color, width) => {
                format!("fill=\"none\" stroke=\"{color}\" stroke-width=\"{}\"", Number(width))
            }
            Paint::Patch(color, width) => {
                format!("fill=\"{color}\" stroke=\"{color}\" stroke-width=\"{}\"", Number(width))
            }
        };
        self.opening = format!("<path class=\"{name}\" {paint} d=\"");
        Ok(())
    }

    fn add(&mut self, segment: Segment) -> Result<()> {
        if self.segments > MOST_SEGMENTS && matches!(segment, Segment::Move(_)) {
            self.end()?;
        }
        if self.segments == 0 {
            self.out.write_all(self.opening.as_bytes())?;
        }
        self.segments += 1;
        let out = &mut *self.out;
        match segment {
            Segment::Move(Point { x, y }) => write!(out, "M{} {}", Number(x), Number(y)),
            Segment::Line(Point { x, y }) if y == self.here.y => write!(out, "H{}", Number(x)),
            Segment::Line(Point { x, y }) if x == self.here.x => write!(out, "V{}", Number(y)),
            Segment::Line(Point { x, y }) => write!(out, "L{} {}", Number(x), Number(y)),
            Segment::Quad(control, Point { x, y }) => {
                write!(out, "Q{} {} {} {}", Number(control.x), Number(control.y), Number(x), Number(y))
            }
            Segment::Cubic(first, second, to) => {
                let [a, b, c, d, x, y] = [first.x, first.y, second.x, second.y, to.x, to.y].map(Number);
                write!(out, "C{a} {b} {c} {d} {x} {y}")
            }
            Segment::Arc(arc) => arc.quarters().try_for_each(|arc| {
                let (radius, Point { x, y }) = (Number(arc.radius), arc.at(1.0));
                write!(out, "A{radius} {radius} 0 0 {} {} {}", u8::from(arc.sweep > 0.0), Number(x), Number(y))
            }),
            Segment::Close => write!(out, "Z"),
        }?;
        self.here = segment.end().unwrap_or(self.here);
        Ok(())
    }

    fn artwork(
        &mut self,
        name: &'static str,
        artwork: &Arc<Artwork>,
        TranslateScale { translation, scale }: TranslateScale,
    ) -> Result<()> {
        let (x, y, svg) = (Number(translation.x), Number(translation.y), &artwork.svg);
        Ok(writeln!(
            self.out,
            "<g class=\"{name}\" transform=\"translate({x} {y}) scale({scale})\" stroke-linecap=\"butt\" \
             stroke-linejoin=\"miter\">{svg}</g>"
        )?)
    }

    fn clip(&mut self, outline: Option<&[Segment]>) -> Result<()> {
        let Some(outline) = outline else { return Ok(writeln!(self.out, "</g>")?) };
        // Several drawings can share a web page, so each outline has an id of its own.
        let ends = outline.iter().filter_map(|segment| segment.end()).flat_map(|end| [end.x, end.y]);
        let id = crate::base::rng::fingerprint(ends.map(|at| at as i64 as u64)) as u32;
        write!(self.out, "<clipPath id=\"c{id:x}\">")?;
        self.opening = "<path clip-rule=\"evenodd\" d=\"".into();
        outline.iter().try_for_each(|&segment| self.add(segment))?;
        self.end()?;
        Ok(writeln!(self.out, "</clipPath><g clip-path=\"url(#c{id:x})\">")?)
    }

    /// A viewer that plays no animation shows the first frame.
    fn frame(&mut self, during: Option<(std::ops::Range<u64>, u64)>) -> Result<()> {
        let Some((ticks, length)) = during else { return Ok(writeln!(self.out, "</g>")?) };
        let [from, to] = [ticks.start, ticks.end].map(|tick| tick as f64 / length as f64);
        let (first, seconds) =
            (if ticks.start == 0 { "inline" } else { "none" }, (length * TICK_HUNDREDTHS) as f64 / 100.0);
        Ok(writeln!(
            self.out,
            "<g display=\"{first}\"><animate attributeName=\"display\" values=\"{first};inline;none\" \
             keyTimes=\"0;{from:.6};{to:.6}\" calcMode=\"discrete\" dur=\"{seconds}s\" repeatCount=\"indefinite\"/>"
        )?)
    }

    fn small_print(&mut self, text: &str, end: Point, size: f64, color: Color) -> Result<()> {
        let [x, y, size] = [end.x, end.y, size].map(Number);
        Ok(writeln!(
            self.out,
            "<text class=\"credit\" x=\"{x}\" y=\"{y}\" font-family=\"sans-serif\" font-size=\"{size}\" \
             text-anchor=\"end\" fill=\"{color}\">{text}</text>"
        )?)
    }

    fn end(&mut self) -> Result<()> {
        if std::mem::take(&mut self.segments) > 0 {
            writeln!(self.out, "\"/>")?;
        }
        Ok(())
    }
}
