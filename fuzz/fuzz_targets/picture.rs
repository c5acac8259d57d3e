//! Rectangles painted on a small sheet, which reach the picture readers without having to get
//! past a decoder.

#![no_main]

use hedgerow::{Drawing, Format, Reader, Search};

const COLORS: [[u8; 3]; 8] = [[0; 3], [0; 3], [0; 3], [255; 3], [150; 3], [0, 200, 0], [220, 0, 0], [0, 0, 255]];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let &[width, height, pitch, ref strokes @ ..] = bytes else { return };
    let [width, height, pitch] = [width % 90, height % 90, pitch % 12].map(|number| usize::from(number) + 1);
    let mut pixels = vec![[255u8; 3]; width * height];
    for &[x, y, size, color] in strokes.as_chunks().0 {
        let span = |at: u8, cells: u8, most: usize| {
            let from = usize::from(at) * pitch % most;
            from..(from + usize::from(cells) * pitch + usize::from(color >> 6) + 1).min(most)
        };
        for y in span(y, size >> 4, height) {
            pixels[y * width..][span(x, size & 15, width)].fill(COLORS[usize::from(color % 8)]);
        }
    }
    let file = [format!("P6\n{width} {height}\n255\n").as_bytes(), pixels.as_flattened()].concat();
    if let Ok(document) = Reader::new().read(file) {
        let outcome = Search::new().solve(&document).unwrap();
        Drawing::over(&document).route(outcome.route()).write(Format::Png, std::io::sink()).unwrap();
    }
});
