//! The kinds of file that a picture comes in.

use std::io::Cursor;

use hedgerow::{
    Algorithm, Book, Drawing, ErrorKind, Format, GridKind, Levels, Map, Maze, Pos, Reader, Section, Terrain,
};
use image::{ImageFormat, imageops};

use crate::{
    pictures::{drawn, encoded},
    support::{bytes, passages, square},
};

/// EXIF data that says how the picture is turned.
fn exif(orientation: u8) -> Vec<u8> {
    [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..]].concat()
}

#[test]
fn our_svg_and_pdf_and_a_tiff_read_back() {
    let maze = square(14, 9, Algorithm::Wilson, 3);
    let tiff = encoded(drawn(Drawing::of(&maze)), ImageFormat::Tiff);
    for file in [bytes(Drawing::of(&maze), Format::Svg), bytes(Drawing::of(&maze), Format::Pdf), tiff] {
        assert_eq!(Maze::read(file).unwrap(), maze);
    }
}

#[test]
fn a_page_of_a_pdf_is_chosen() {
    let mut pdf = Vec::new();
    let section = Section::new().count(2).grids([GridKind::Square]).difficulty(Levels::new(2, 3).unwrap());
    let book = Book::new().section(section).seed(1).write(&mut pdf).unwrap();
    let entry = &book.mazes()[1];
    let read = Reader::new().page(entry.page()).read(&pdf).unwrap().into_maze().unwrap();
    assert_eq!(passages(&read), passages(&entry.recipe().generate().unwrap()));
    assert_eq!(Reader::new().page(99).read(&pdf).unwrap_err().kind(), ErrorKind::Usage);
    assert!(Reader::new().read(&pdf[..pdf.len() / 2]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn an_svg_loads_nothing_from_outside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.png");
    Drawing::of(&square(8, 8, Algorithm::Prim, 1)).save(&path, Format::Png).unwrap();
    let image = format!(r#"<image href="{}" width="300" height="300"/>"#, path.display());
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300">{image}</svg>"#);
    assert_eq!(Reader::new().read(svg).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_cut_jpeg_is_refused_though_its_thumbnail_is_whole() {
    let image = drawn(Drawing::of(&square(12, 12, Algorithm::Prim, 1)));
    let thumbnail = encoded(imageops::thumbnail(&image, 40, 40), ImageFormat::Jpeg);
    let segment = [b"Exif\0\0", &exif(1)[..], &thumbnail].concat();
    let length = (segment.len() as u16 + 2).to_be_bytes();
    let file = [&[0xff, 0xd8, 0xff, 0xe1], &length[..], &segment, &encoded(image, ImageFormat::Jpeg)[2..]].concat();
    assert!(Maze::read(&file).is_ok());
    assert!(Maze::read(&file[..file.len() * 4 / 5]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_one_bit_png_is_turned_as_a_viewer_turns_it() {
    let mut info = png::Info::with_size(8, 2);
    (info.bit_depth, info.exif_metadata) = (png::BitDepth::One, Some(exif(6).into()));
    let mut file = Cursor::new(Vec::new());
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(&[0b0111_1111, 0b1111_1111]).unwrap();
    writer.finish().unwrap();
    let map = Reader::new().from(Format::Pixels).read(file.into_inner()).unwrap().into_map().unwrap();
    assert_eq!((map.width(), map.height(), map.terrain(Pos::new(1, 0))), (2, 8, Terrain::Wall));
}

#[test]
fn a_pbm_header_may_have_comments() {
    let rows = [0xff, 0x00, 0xff];
    let plain = Map::read([b"P4\n8 3\n", &rows[..]].concat()).unwrap();
    for header in ["P4# by hand\n8 3\n", "P4\n8# wide\n3\n", "P4\n# a\n# b\n8 3# high\n", "P4 8 3# high\n\n"] {
        assert_eq!(Map::read([header.as_bytes(), &rows].concat()).unwrap(), plain, "{header:?}");
    }
    let greys = [[0; 8], [255; 8], [0; 8]];
    assert_eq!(Map::read([b"P5 8# wide\n3 255# white\n", greys.as_flattened()].concat()).unwrap(), plain);
}

#[test]
fn a_pdf_may_have_bytes_before_and_after_it() {
    let maze = square(5, 4, Algorithm::Wilson, 3);
    let pdf = bytes(Drawing::of(&maze), Format::Pdf);
    assert_eq!(Maze::read([b"\r\n", &pdf[..], &[0; 5_000]].concat()).unwrap(), maze);
    let cut_update = [&pdf[..], b"\n99 0 obj\n<< >>\nendobj\n"].concat();
    assert!(Reader::new().read(cut_update).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_page_of_a_tiff_is_chosen() {
    let mazes = [square(6, 5, Algorithm::Wilson, 1), square(7, 4, Algorithm::Prim, 2)];
    let mut tiff = b"II*\0".to_vec();
    for image in mazes.each_ref().map(|maze| imageops::grayscale(&drawn(Drawing::of(maze)))) {
        let (first, length) = (tiff.len() as u32 + 4, image.len() as u32);
        tiff.extend([&(first + length).to_le_bytes()[..], &image, &[7, 0]].concat());
        let tags = [
            (256, image.width()),
            (257, image.height()),
            (258, 8),
            (262, 1),
            (273, first),
            (278, image.height()),
            (279, length),
        ];
        tiff.extend(
            tags.into_iter().flat_map(|(tag, value): (u32, u32)| [tag | 4 << 16, 1, value]).flat_map(u32::to_le_bytes),
        );
    }
    tiff.extend([0; 4]);
    for (page, maze) in (1..).zip(&mazes) {
        let document = Reader::new().page(page).read(&tiff).unwrap();
        assert!(document.remarks().is_empty());
        assert_eq!(passages(&document.into_maze().unwrap()), passages(maze));
    }
    assert_eq!(Reader::new().page(3).read(&tiff).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_webp_is_turned_as_a_viewer_turns_it() {
    use image::{ImageEncoder, codecs::webp::WebPEncoder};

    let maze = square(7, 4, Algorithm::Prim, 2);
    let stored = imageops::rotate270(&drawn(Drawing::of(&maze)));
    for prefix in [&b""[..], b"Exif\0\0"] {
        let mut file = Vec::new();
        let mut encoder = WebPEncoder::new_lossless(&mut file);
        encoder.set_exif_metadata([prefix, &exif(6)].concat()).unwrap();
        stored.write_with_encoder(encoder).unwrap();
        assert_eq!(Maze::read(file).unwrap(), maze);
    }
}

#[test]
fn an_svg_that_cannot_be_drawn_in_full_is_refused_for_that() {
    let svg = String::from_utf8(bytes(Drawing::of(&square(5, 4, Algorithm::Wilson, 3)), Format::Svg)).unwrap();
    let styled = svg.replace("</svg>", "<style>path { stroke: var(--ink) }</style></svg>");
    assert!(Reader::new().read(styled).unwrap_err().to_string().contains("CSS variables"));
}
