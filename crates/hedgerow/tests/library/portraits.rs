//! Mazes that look like a photograph.

use hedgerow::{Drawing, Format, GridKind, Length, Mask, Photograph, Poster, Request, Size, Style};
use image::{GrayImage, imageops};

use crate::support::{bytes, made, settings, text};

const SIDE: u32 = 120;

/// Smooth hills and hollows, with no plain ground.
fn hills() -> GrayImage {
    GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let [x, y] = [x, y].map(f64::from);
        [(128.0 + 60.0 * (x / 7.0).sin() + 60.0 * (y / 11.0 + x / 23.0).cos()) as u8].into()
    })
}

fn file_of(picture: &GrayImage) -> Vec<u8> {
    [format!("P5 {} {} 255\n", picture.width(), picture.height()).as_bytes(), picture.as_raw()].concat()
}

fn style() -> Style {
    Style::new().shade(Photograph::read(file_of(&hills())).unwrap())
}

fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    let together =
        |a: &[f64], b: &[f64]| mean(&a.iter().zip(b).map(|(a, b)| a * b).collect::<Vec<_>>()) - mean(a) * mean(b);
    together(one, other) / (together(one, one) * together(other, other)).sqrt()
}

#[test]
fn from_afar_a_portrait_is_its_photograph_on_every_grid() {
    /// Only the middle is compared, since a circle has no corners.
    fn middle(picture: &GrayImage) -> Vec<f64> {
        let small = imageops::resize(picture, 30, 30, imageops::FilterType::Triangle);
        small
            .enumerate_pixels()
            .filter(|&(x, y, _)| x.min(y) >= 6 && x.max(y) < 24)
            .map(|(.., tone)| tone[0].into())
            .collect()
    }
    for kind in crate::support::flat_kinds() {
        let size = match kind {
            GridKind::Circle => Size::new(24, 24),
            GridKind::Hex => Size::new(48, 55),
            GridKind::Triangle => Size::new(82, 48),
            _ => Size::new(48, 48),
        };
        let maze = Request::new().grid(kind).size(size).seed(1).resolve().unwrap().generate().unwrap();
        let png = bytes(Drawing::of(&maze).style(style().marks(false).cell_size(Length::px(10.0))), Format::Png);
        let likeness = correlation(&middle(&image::load_from_memory(&png).unwrap().into_luma8()), &middle(&hills()));
        assert!(likeness > 0.9, "{kind}: {likeness}");
    }
}

#[test]
fn a_portrait_fills_its_sheet_and_leaves_room_for_a_pencil() {
    let sheet = Poster::new("a5".parse().unwrap());
    let maze = sheet.fit(Request::new().seed(1), &style()).resolve().unwrap().generate().unwrap();
    assert!(maze.grid().width() >= 44 && maze.grid().height() >= 64, "{:?}", maze.grid());
    sheet.write(&Drawing::of(&maze).style(style()), Format::Pdf, Vec::new()).unwrap();
    assert!(
        sheet.write(&Drawing::of(&made("square:60x60:prim:seed=1")).style(style()), Format::Pdf, Vec::new()).is_err()
    );

    let sized = |cell: f64| Drawing::of(&maze).style(style().cell_size(Length::mm(cell)));
    let svg = text(sized(2.7), Format::Svg);
    let widths =
        svg.split("stroke-width=\"").skip(1).map(|rest| rest.split('"').next().unwrap().parse::<f64>().unwrap());
    assert!((0.8..0.85).contains(&(2.7 - widths.fold(0.0, f64::max))));
    assert_eq!(settings(&sized(2.5).write(Format::Svg, Vec::new()).unwrap_err()), ["cell-size"]);
}

#[test]
fn a_photograph_is_no_mask_and_bridges_make_no_portrait() {
    assert_eq!(settings(&Mask::read(file_of(&hills())).unwrap_err()), ["shade"]);
    let woven = made("square:8x8:prim:weave=50:seed=1");
    assert_eq!(
        settings(&Drawing::of(&woven).style(style()).write(Format::Svg, Vec::new()).unwrap_err()),
        ["weave", "shade"]
    );
}
