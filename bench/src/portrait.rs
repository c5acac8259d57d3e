//! The time from a photograph of 12 megapixels to its portrait on a sheet.

use hedgerow::{Drawing, Format, Photograph, Poster, Request, Style};

use crate::measure::seconds;

pub fn run() {
    let (width, height) = (3_000_u32, 4_000);
    let color = |i: u32| {
        [3, 5, 7]
            .map(|wave| (128.0 + 120.0 * f64::from((i % width + i / width * 2) * wave).div_euclid(400.0).sin()) as u8)
    };
    let mut file = format!("P6 {width} {height} 255\n").into_bytes();
    file.extend((0..width * height).flat_map(color));
    println!("| Portrait | Cells | Seconds | MB of PDF |\n|---|---|---|---|");
    for paper in ["a4", "a3"] {
        let (sheet, mut cells, mut pdf) = (Poster::new(paper.parse().unwrap()), 0, Vec::new());
        let time = seconds(3, || {
            let style = Style::new().shade(Photograph::read(&file).unwrap());
            let maze = sheet.fit(Request::new().seed(1), &style).resolve().unwrap().generate().unwrap();
            (cells, pdf) = (maze.grid().cell_count(), Vec::new());
            sheet.write(&Drawing::of(&maze).style(style), Format::Pdf, &mut pdf).unwrap();
        });
        println!("| {paper} | {cells} | {time:.2} | {:.1} |", pdf.len() as f64 / 1e6);
    }
}
