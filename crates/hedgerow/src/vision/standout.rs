//! The mask of a picture: what stands out from its ground.

use image::{DynamicImage, GenericImageView};

use super::{
    decode::{CLEAR, Photo},
    pixels::{Rgb, luma, sample},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    grid::mask::Mask,
    raster::{field::Field, regions::regions},
};

/// Two colours differ once a part of them does by this much, or by half the most that any pixel does.
const CLEARLY: u8 = 70;
/// Less than this is noise.
const FAINTLY: u8 = 20;
/// The colour of the border is the ground when this percentage of it has that colour.
const PLAIN_BORDER: usize = 90;
/// What differs from a dark border is only holes in a dark shape, unless it has this percentage of the picture.
const LEAST_LIGHT_FIGURE: usize = 12;

/// A figure that reaches the border still leaves this percentage of it to the ground.
const LEAST_GROUND: usize = 70;

/// Whether it is a photograph, and not art in a few flat colours.
fn has_many_tones(photo: &Field<Rgb>) -> bool {
    /// In flat art, so many colours of 5 bits a part cover this percentage.
    const FEW: usize = 6;
    const COVERED: usize = 80;
    let mut colors: Vec<_> = sample(photo).map(|color| color.map(|part| part >> 3)).collect();
    colors.sort_unstable();
    let mut counts: Vec<_> = colors.chunk_by(Rgb::eq).map(<[_]>::len).collect();
    counts.sort_unstable();
    counts.iter().rev().take(FEW).sum::<usize>() * 100 < colors.len() * COVERED
}

fn difference(one: Rgb, other: Rgb) -> u8 {
    (0..3).map(|part| one[part].abs_diff(other[part])).max().unwrap_or(0)
}

/// With clear surroundings that is what is opaque. Otherwise the ground is the colour all round the border,
/// or failing that the lightest.
pub(crate) fn mask_of(image: &DynamicImage) -> Result<Mask> {
    let ((width, height), photo) = (image.dimensions(), Photo::of(image.clone())?.pixels);
    let is_clear = |x: u32, y: u32| image.get_pixel(x, y).0[3] < CLEAR;
    let border =
        || (0..width).flat_map(|x| [(x, 0), (x, height - 1)]).chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    let is_cut_out = border().filter(|&(x, y)| is_clear(x, y)).count() * 4 > (width + height) as usize;

    let mut colors: Vec<_> = border().map(|(x, y)| photo[(i64::from(x), i64::from(y))]).collect();
    colors.sort_by_key(|&color| luma(color));
    let (usual, lightest) =
        (colors[colors.len() / 2], sample(&photo).max_by_key(|&color| luma(color)).unwrap_or([255; 3]));
    let contrast = |ground: Rgb| sample(&photo).map(|color| difference(color, ground)).max().unwrap_or(0);
    let differs = |ground: Rgb| {
        let least = (contrast(ground) / 2).min(CLEARLY);
        move |color: &Rgb| difference(*color, ground) > least
    };
    let is_plain = colors.iter().copied().filter(differs(usual)).count() * 100 <= colors.len() * (100 - PLAIN_BORDER);
    let has_figure = sample(&photo).filter(differs(usual)).count() * 100 >= sample(&photo).count() * LEAST_LIGHT_FIGURE;
    let ground = if is_plain && (has_figure || luma(usual) >= 128) { usual } else { lightest };
    // A picture of one colour is all inside if that is dark.
    let (is_flat, stands_out) = (contrast(ground) < FAINTLY, differs(ground));
    let is_on_a_ground = colors.iter().filter(|color| !stands_out(color)).count() * 100 >= colors.len() * LEAST_GROUND;
    if !is_cut_out && !is_plain && !is_on_a_ground && has_many_tones(&photo) {
        return Err(Error::input("this photograph has no clear silhouette")
            .hint("shade", "draw it as a portrait")
            .advice("give a figure on a plain or clear ground"));
    }
    let is_inside = |Pos { x, y }| match photo[(i64::from(x), i64::from(y))] {
        _ if is_cut_out => !is_clear(x, y),
        color if is_flat => luma(color) < 128,
        color => stands_out(&color),
    };
    let figure = Field::from_fn(photo.width, photo.height, |(x, y)| is_inside(Pos::new(x as u32, y as u32)))?;
    Mask::of_field(&inside_of_lines(&figure)?.unwrap_or(figure))
}

/// All that the lines enclose, if a figure is a drawing in lines.
fn inside_of_lines(figure: &Field<bool>) -> Result<Option<Field<bool>>> {
    /// Lines are no wider than this share of the picture's longer side, and may have gaps as wide.
    const WIDEST_LINE: f64 = 0.03;
    /// They are less than this share of what they enclose. The strokes of a word or a logo are more.
    const MOST_INK: f64 = 0.4;
    let changes = |gap: usize| figure.values.iter().zip(figure.values.iter().skip(gap)).filter(|(a, b)| a != b).count();
    let widest = WIDEST_LINE * figure.width.max(figure.height) as f64;
    if 2.0 * figure.count() as f64 > widest * (changes(1) + changes(figure.width)) as f64 {
        return Ok(None);
    }
    // A margin lets the outside go all round, though the lines touch the picture's edge.
    let (radius, margin) = ((widest / 2.0) as u32, widest as i64 + 2);
    let [width, height] = [figure.width, figure.height].map(|side| side + 2 * margin as usize);
    let padded = Field::from_fn(width, height, |(x, y)| figure.get((x - margin, y - margin)) == Some(true))?;
    let (_, places) = regions(&padded.dilated(radius)?)?;
    let inside = places.map(|_, place| place > 0)?.eroded(radius)?;
    Ok(((figure.count() as f64) < MOST_INK * inside.count() as f64).then_some(inside))
}
