//! The tones of a photograph over a drawing: cropped, sharpened and stretched.

use image::{
    DynamicImage, Rgb, Rgb32FImage, RgbImage,
    imageops::{self, FilterType},
};

/// A ground is plain if this percentage of the border is within so much of one colour.
const PLAIN_BORDER: usize = 98;
const SAME_COLOR: u8 = 12;
/// Of the height that is cropped, this share comes off the top, since heads are there.
const OFF_THE_TOP: f64 = 0.3;
/// Detail is set against a blur of so many samples, and this share of the difference is added.
const SHARPENING_RADIUS: f32 = 4.0;
const SHARPENING: f32 = 0.7;
/// This share of the samples becomes black, and as many white.
const CLIPPED: f32 = 0.02;
/// A narrower range of tones is not stretched all the way, since it is mostly noise.
const LEAST_RANGE: f32 = 0.2;

pub(super) fn luma([red, green, blue]: [f32; 3]) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

/// The colour all round a logo or a cut-out.
fn plain_ground(picture: &RgbImage) -> Option<Rgb<u8>> {
    let (right, bottom, corner) = (picture.width() - 1, picture.height() - 1, picture[(0, 0)]);
    let border = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]).chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    let is_same = |&at: &(u32, u32)| (0..3).all(|part| picture[at][part].abs_diff(corner[part]) <= SAME_COLOR);
    (border.clone().filter(is_same).count() * 100 >= border.count() * PLAIN_BORDER).then_some(corner)
}

/// A picture on a plain ground is shown whole, on more of that ground. Any other fills the frame.
fn framed(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let [own_width, own_height] = [picture.width(), picture.height()].map(f64::from);
    let (across, down) = (f64::from(width) / own_width, f64::from(height) / own_height);
    let whole = |side: f64| (side.round() as u32).max(1);
    if let Some(ground) = plain_ground(picture) {
        let (scale, mut frame) = (across.min(down), RgbImage::from_pixel(width, height, ground));
        let fitted =
            imageops::resize(picture, whole(own_width * scale), whole(own_height * scale), FilterType::Triangle);
        let [x, y] = [width - fitted.width(), height - fitted.height()].map(|spare| i64::from(spare / 2));
        imageops::replace(&mut frame, &fitted, x, y);
        return frame;
    }
    let [kept_width, kept_height] = [width, height].map(|side| f64::from(side) / across.max(down));
    let (left, top) = ((own_width - kept_width) / 2.0, (own_height - kept_height) * OFF_THE_TOP);
    let kept = imageops::crop_imm(picture, left as u32, top as u32, whole(kept_width), whole(kept_height));
    imageops::resize(&*kept, width, height, FilterType::Triangle)
}

/// Each part of a colour is from 0 to 1.
pub(super) fn of(picture: &RgbImage, width: u32, height: u32) -> Rgb32FImage {
    let mut tones = DynamicImage::from(framed(picture, width, height)).into_rgb32f();
    let mut lumas: Vec<_> = tones.pixels().map(|pixel| luma(pixel.0)).collect();
    lumas.sort_unstable_by(f32::total_cmp);
    let clipped = (lumas.len() as f32 * CLIPPED) as usize;
    // A logo keeps its own colours.
    let darkest = if plain_ground(picture).is_some() { 0.0 } else { lumas[clipped] };
    let lightest = lumas[lumas.len() - 1 - clipped];
    let (range, blurred) = ((lightest - darkest).max(LEAST_RANGE), imageops::blur(&tones, SHARPENING_RADIUS));
    let black = darkest.min(lightest - range).max(0.0);
    for (pixel, blurred) in tones.pixels_mut().zip(blurred.pixels()) {
        let detail = SHARPENING * (luma(pixel.0) - luma(blurred.0));
        pixel.0 = pixel.0.map(|part| ((part + detail - black) / range).clamp(0.0, 1.0));
    }
    tones
}
