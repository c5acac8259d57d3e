//! The occupancy maps of ROS: a picture, and a YAML file that names it and says which greys are free. Only ground that
//! is known to be free is floor.

use std::collections::BTreeMap;

use image::DynamicImage;
use yaml_rust2::parser::{Event, Parser};

use crate::{
    base::{
        error::{Error, Place, Result, quoted},
        hint::Message,
        pos::Pos,
    },
    format::{context::Context, linked::file_name},
    model::{draft::Found, map::Map},
    vision::decode::upright,
};

/// The greys that ROS saves for what is occupied, unknown and free.
const SAVED: [u8; 3] = [0, 205, 254];
/// Its default for the highest chance of being occupied that counts as free.
const FREE_THRESHOLD: f64 = 0.196;

/// The plain values at the top of a YAML file, each with its place.
fn settings(text: &str) -> Result<BTreeMap<String, (String, Place)>> {
    let (mut parser, mut settings) = (Parser::new_from_str(text), BTreeMap::new());
    let (mut depth, mut key) = (0, None);
    loop {
        let (event, marker) = parser.next_token().map_err(|error| {
            let message = format!("the YAML cannot be read here ({}); correct it", error.info());
            Error::input(message).at(error.marker().line(), error.marker().col() + 1)
        })?;
        match event {
            Event::MappingStart(..) | Event::SequenceStart(..) => (depth, key) = (depth + 1, None),
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            Event::Scalar(value, ..) if depth == 1 => match key.take() {
                Some(key) => _ = settings.insert(key, (value, Place { line: marker.line(), column: marker.col() + 1 })),
                None => key = Some(value),
            },
            Event::Alias(_) => key = None,
            Event::StreamEnd => return Ok(settings),
            _ => {}
        }
    }
}

/// Whether a picture has just the three greys that ROS saves, and some of each.
fn is_as_saved(image: &DynamicImage) -> bool {
    let mut greys = [false; 256];
    image.as_luma8().into_iter().flat_map(|image| image.iter()).for_each(|&grey| greys[usize::from(grey)] = true);
    (0..=u8::MAX).filter(|&grey| greys[usize::from(grey)]).eq(SAVED)
}

pub(crate) fn read(text: &str, context: &mut Context<'_>) -> Result<Found> {
    let settings = settings(text)?;
    let said = |key: &str| settings.get(key).map(|(value, _)| value.to_lowercase()).unwrap_or_default();
    let wrong = |key: &str, wanted: &str| settings[key].1.error(format!("{key} should be {wanted}; correct it"));
    let (name, place) = settings.get("image").ok_or_else(|| Error::input("the map names no image; add one"))?;
    let threshold = match &*said("free_thresh") {
        "" => FREE_THRESHOLD,
        value => value.parse().map_err(|_| wrong("free_thresh", "a number from 0 to 1"))?,
    };
    let is_negated = match &*said("negate") {
        "" | "0" | "false" => false,
        "1" | "true" => true,
        _ => return Err(wrong("negate", "0 or 1")),
    };
    let is_raw = match &*said("mode") {
        "" | "trinary" | "scale" => false,
        "raw" => true,
        _ => return Err(wrong("mode", "trinary, scale or raw")),
    };
    let missing =
        || place.error(format!("the picture {} could not be read; put it where this file says", quoted(name)));
    // The path is often that on the robot, and the picture was copied beside this file.
    let (shelf, beside) = (context.options.shelf(), file_name(name));
    let bytes = shelf.load(name).or_else(|| shelf.load(beside)).ok_or_else(missing)?;
    let image = upright(&bytes).map_err(|error| error.in_file(name))?;
    context.named.extend([name.clone(), beside.into()]);
    // ROS 2 saves a threshold under which its own grey for unknown ground would be free.
    let unknown = (!is_negated && !is_raw).then_some(f64::from(SAVED[1]));
    let chance = |grey: f64| match (is_raw, is_negated) {
        (true, _) => grey / 100.0,
        (false, true) => grey / 255.0,
        (false, false) => 1.0 - grey / 255.0,
    };
    map_of(&image, |grey| chance(grey) < threshold && Some(grey) != unknown, context)
}

/// The picture alone, if it is plainly such a map.
pub(crate) fn read_picture(bytes: &[u8], context: &mut Context<'_>) -> Result<Option<Found>> {
    /// The depth and the type of colour of a PNG of plain greys, and where its header has them.
    const GREY_PNG: (usize, [u8; 2]) = (24, [8, 0]);
    let is_grey_png = bytes.starts_with(b"\x89PNG") && bytes.get(GREY_PNG.0..GREY_PNG.0 + 2) == Some(&GREY_PNG.1);
    if !(is_grey_png || bytes.starts_with(b"P5") || bytes.starts_with(b"P2")) || context.options.wall.is_some() {
        return Ok(None);
    }
    let Some(image) = upright(bytes).ok().filter(is_as_saved) else { return Ok(None) };
    context.notes.push(Message::new("this is an occupancy map of ROS, whose grey is unknown ground and no floor"));
    map_of(&image, |grey| grey == f64::from(SAVED[2]), context).map(Some)
}

fn map_of(image: &DynamicImage, is_free: impl Fn(f64) -> bool, context: &mut Context<'_>) -> Result<Found> {
    let mut map = Map::solid(image.width().into(), image.height().into())?;
    for (x, y, pixel) in image::GenericImageView::pixels(image) {
        let [red, green, blue, alpha] = pixel.0;
        let grey = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        map.floor.put(map.node(Pos::new(x, y)), alpha == u8::MAX && is_free(grey));
        context.meter.idle()?;
    }
    // A tile is a pixel, so an end may be given as either.
    context.given = [0, 1].map(|end| context.given[end].or(context.options.pixel_ends[end]));
    context.takes_pixels = true;
    Ok(Found::Map(map))
}
