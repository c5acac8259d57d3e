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
