use std::io::Cursor;

use hedgerow::{
    Algorithm, Color, Document, Drawing, ErrorKind, Format, Grid, Length, Map, Mask, Maze, Pos, Reader, Search, Style,
    Subject, Terrain, Theme,
};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};

use crate::support::{Dice, bytes, made, passages, square};

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut out = Cursor::new(Vec::new());
    image.into().write_to(&mut out, format).unwrap();
    out.into_inner()
}

pub fn drawn(drawing: Drawing<'_>) -> RgbImage {
    image::load_from_memory(&bytes(drawing, Format::Png)).unwrap().into_rgb8()
}

fn read(image: RgbImage) -> hedgerow::Result<Document> {
    Reader::new().read(encoded(image, ImageFormat::Png))
}

fn styles() -> Vec<Style> {
    let sized = |cell, wall| Style::new().cell_size(Length::px(cell)).wall_width(Length::px(wall));
    let mut styles: Vec<_> = Theme::ALL.iter().map(|&theme| Style::new().theme(theme)).collect();
    styles.extend(
        Theme::ALL.iter().map(|&theme| Style::new().theme(theme).transparent(true).cell_size(Length::px(15.0))),
    );
    styles.extend([sized(4.0, 1.0), sized(7.0, 1.0), sized(40.0, 1.0), sized(24.0, 12.0), sized(20.0, 14.0)]);
    styles.push(Style::new().wall_color(Color::rgb(0, 0, 200)).background(Color::rgb(255, 240, 150)));
    styles.push(Style::new().wall_color(Color::rgb(255, 190, 0)).route_color(Color::rgb(0, 0, 255)));
    styles.push(Style::new().wall_color(Color::rgb(255, 255, 0)).background(Color::rgb(70, 0, 90)));
    styles
}

#[test]
fn own_pictures_read_back_in_every_style() {
    let recipes = [
        "square:13x9:wall-growth:seed=1",
        "square:3x3:backtracker:seed=2",
        "square:2x2:prim:seed=2",
        "square:7x1:prim:seed=2",
        "square:12x12:kruskal:rooms=2:braid=60:seed=3",
        "square:11x8:wilson:start=5,4:goal=2,2:seed=4",
        "square:9x9:division:start=8,8:goal=0,3:seed=5",
        "square:17x17:backtracker:shape=heart:seed=6",
        "square:20x15:wall-growth:braid=50:seed=33",
    ];
    let (mut faults, count) = (Vec::new(), if std::env::var_os("THOROUGH").is_some() { 3 } else { 1 });
    for (number, (recipe, maze)) in recipes.map(|recipe| (recipe, made(recipe))).into_iter().enumerate() {
        let route = maze.solve().unwrap();
        for (i, style) in styles().into_iter().enumerate() {
            let plain = Drawing::of(&maze).style(style);
            // Each style meets each extra with three of the mazes, or with all if THOROUGH is set.
            let extras =
                [("", plain.clone()), ("route", plain.clone().route(route.as_ref())), ("heat", plain.heat(true))];
            for (extra, drawing) in extras.into_iter().cycle().skip((number + i) % 3).take(count) {
                let same = |read: &Maze| match i {
                    // In cells this small or this full, a mark is a speck.
                    10 | 11 | 14 => passages(read) == passages(&maze) && read.doors() == maze.doors(),
                    _ => *read == maze,
                };
                let is_told = matches!(i, 10 | 11 | 14);
                let reader = Reader::new().start(is_told.then(|| maze.start())).goal(is_told.then(|| maze.goals()[0]));
                match reader.read(bytes(drawing, Format::Png)).and_then(Document::into_maze) {
                    Ok(read) if same(&read) => {}
                    Ok(read) => faults.push(format!(
                        "{recipe} {i} {extra}: {:?} {:?} {:?}",
                        read.grid(),
                        read.start(),
                        read.goals()
                    )),
                    Err(error) => faults.push(format!("{recipe} {i} {extra}: {:.30}", error.to_string())),
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// The picture turned by `degrees` on a larger sheet, under uneven light and with grain.
fn scanned(image: &RgbImage, degrees: f32) -> RgbImage {
    let (width, height, (sin, cos)) = (image.width() + 120, image.height() + 120, degrees.to_radians().sin_cos());
    let mut dice = Dice(3);
    RgbImage::from_fn(width, height, |x, y| {
        let (dx, dy) = (x as f32 - width as f32 / 2.0, y as f32 - height as f32 / 2.0);
        let from =
            (dx * cos - dy * sin + image.width() as f32 / 2.0, dx * sin + dy * cos + image.height() as f32 / 2.0);
        let color = imageops::interpolate_bilinear(image, from.0, from.1).unwrap_or(Rgb([255; 3]));
        let (light, grain) = (0.95 - 0.4 * x as f32 / width as f32, dice.below(13) as f32);
        Rgb(color.0.map(|part| (f32::from(part) * light + grain) as u8))
    })
}

#[test]
fn a_crooked_shaded_jpeg_gives_the_same_maze() {
    let maze = square(18, 14, Algorithm::Backtracker, 8);
    for degrees in [0.0, 0.7, -3.0, 8.0] {
        let scan = encoded(scanned(&drawn(Drawing::of(&maze)), degrees), ImageFormat::Jpeg);
        assert_eq!(Maze::read(scan).unwrap(), maze, "{degrees} degrees");
    }
}

#[test]
fn a_pitch_need_not_be_whole_and_any_picture_format_will_do() {
    let maze = square(21, 13, Algorithm::Kruskal, 2);
    let small = imageops::resize(&drawn(Drawing::of(&maze)), 263, 175, imageops::FilterType::Triangle);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        assert_eq!(Maze::read(encoded(small.clone(), format)).unwrap(), maze, "{format:?}");
    }
}

#[test]
fn frames_and_captions_are_passed_over() {
    let maze = square(10, 10, Algorithm::Wilson, 5);
    let mut page = RgbImage::from_fn(500, 600, |x, y| {
        let is_frame =
            [x.min(499 - x), y.min(599 - y)].into_iter().min().is_some_and(|inset| (10..14).contains(&inset));
        let is_letter = (50..75).contains(&y) && (90..400).contains(&x) && (x % 22 < 4 || x % 22 < 15 && y % 10 < 3);
        Rgb([if is_frame || is_letter { 0 } else { 255 }; 3])
    });
    imageops::overlay(&mut page, &drawn(Drawing::of(&maze)), 90, 170);
    assert_eq!(read(page).unwrap().into_maze().unwrap(), maze);
}

fn walls(map: &Map) -> Vec<Vec<bool>> {
    (0..map.height())
        .map(|y| (0..map.width()).map(|x| map.terrain(Pos::new(x, y)) == Terrain::Wall).collect())
        .collect()
}

#[test]
fn tiles_of_any_size_with_or_without_grid_lines() {
    let room = "############\n#A...#.....#\n#.##.#.###.#\n#.##...#...#\n#....###.###\n##.#.......#\n#..#.####.B#\n############";
    let open = "..#......#\n..#.##....\n....##..#.\n.#......#.\n.####...#.\nA...#....B";
    for source in [room, open] {
        let map = Map::read(source).unwrap();
        let lines = [None, Some([190; 3]), Some([0; 3])];
        for (tile, line) in
            [1, 2, 5, 16, 33].into_iter().flat_map(|tile| lines.map(|line| (tile, line.filter(|_| tile > 5))))
        {
            let extra = u32::from(line.is_some());
            let image = RgbImage::from_fn(map.width() * tile + extra, map.height() * tile + extra, |x, y| {
                let pos = Pos::new(x / tile, y / tile);
                Rgb(match line.filter(|_| x % tile == 0 || y % tile == 0) {
                    Some(color) => color,
                    None if map.start() == Some(pos) => [0, 200, 0],
                    None if map.goals() == [pos] => [220, 0, 0],
                    None => [if map.terrain(pos) == Terrain::Wall { 0 } else { 255 }; 3],
                })
            });
            let found =
                read(image).and_then(Document::into_map).unwrap_or_else(|error| panic!("{tile} {line:?}: {error}"));
            assert_eq!(
                (walls(&found), found.start(), found.goals()),
                (walls(&map), map.start(), map.goals()),
                "{tile} {line:?}"
            );
        }
        for &theme in Theme::ALL {
            let image = drawn(Drawing::of(&map).style(Style::new().theme(theme)));
            assert_eq!(read(image).unwrap().into_map().unwrap(), map, "{theme}");
        }
    }
}

#[test]
fn a_margin_is_no_way_round_a_pixel_maze() {
    let maze = square(9, 9, Algorithm::Backtracker, 1);
    let mut page = RgbImage::from_pixel(25, 25, Rgb([255; 3]));
    imageops::overlay(
        &mut page,
        &image::load_from_memory(&bytes(Drawing::of(&maze), Format::Pixels)).unwrap().into_rgb8(),
        3,
        3,
    );
    let route = Search::new().solve(&read(page).unwrap()).unwrap().into_route().unwrap();
    assert_eq!(route.steps(), 2 * maze.solve().unwrap().unwrap().steps() + 2);
}

#[test]
fn the_route_goes_over_the_users_own_picture() {
    let maze = square(8, 8, Algorithm::Prim, 4);
    let original = drawn(Drawing::of(&maze).style(Style::new().theme(Theme::Hedge)));
    let document = read(original.clone()).unwrap();
    assert!(matches!(document.subject(), Subject::Maze(_)));
    let route = Search::new().solve(&document).unwrap().into_route();
    let over = drawn(Drawing::over(&document).route(route.as_ref()));
    let changed: Vec<_> = original.pixels().zip(over.pixels()).filter(|(before, after)| before != after).collect();
    assert_eq!(over.dimensions(), original.dimensions());
    assert!(changed.len() > 1000 && changed.iter().all(|(before, _)| before.0[0] > 200), "the route covers a wall");
}

#[test]
fn what_is_no_maze_is_refused() {
    let mut dice = Dice(9);
    let grey = |paint: &mut dyn FnMut(u32, u32) -> u32| RgbImage::from_fn(240, 200, |x, y| Rgb([paint(x, y) as u8; 3]));
    let pictures = [
        ("blank", grey(&mut |_, _| 255)),
        ("black", grey(&mut |_, _| 0)),
        ("ramp", grey(&mut |x, _| x)),
        ("grain", grey(&mut |_, _| dice.below(256))),
        ("static", grey(&mut |_, _| 255 * dice.below(2))),
        ("graph paper", grey(&mut |x, y| if x % 20 == 5 || y % 20 == 5 { 0 } else { 255 })),
        ("chessboard", grey(&mut |x, y| (x / 20 + y / 20) % 2 * 255)),
        ("disc", grey(&mut |x, y| if x.abs_diff(120).pow(2) + y.abs_diff(100).pow(2) < 4000 { 0 } else { 255 })),
        (
            "ripples",
            grey(&mut |x, y| (128.0 + 60.0 * (x as f64 / 7.0).sin() + 60.0 * ((x + 2 * y) as f64 / 23.0).cos()) as u32),
        ),
    ];
    for (name, picture) in pictures {
        assert!(read(picture).is_err_and(|error| error.to_string().contains("no maze")), "{name}");
    }
}

#[test]
fn a_declared_size_is_refused_before_decoding_and_a_cut_file_is_an_error() {
    assert_eq!(Reader::new().read(b"P4\n90000 90000\n\0").unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Reader::new().read(b"P6\n20000 20000\n255\n\0").unwrap_err().kind(), ErrorKind::Limit);
    let image = drawn(Drawing::of(&square(9, 9, Algorithm::Prim, 1)));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let file = encoded(image.clone(), format);
        assert_eq!(Reader::new().read(&file[..file.len() * 2 / 3]).unwrap_err().kind(), ErrorKind::Input, "{format:?}");
    }
}

#[test]
fn a_mask_is_what_is_dark_or_what_is_opaque() {
    let is_inside = |x: u32, y: u32| (20..180).contains(&x) && (20..100).contains(&y) && (x < 60 || y < 60);
    let dark = RgbImage::from_fn(200, 120, |x, y| Rgb(if is_inside(x, y) { [230, 40, 60] } else { [255; 3] }));
    let opaque = RgbaImage::from_fn(200, 120, |x, y| Rgba([255, 255, 255, if is_inside(x, y) { 255 } else { 0 }]));
    for file in [encoded(dark, ImageFormat::Jpeg), encoded(opaque, ImageFormat::Png)] {
        let grid = Grid::square(16, 16).unwrap().with_mask(&Mask::read(file).unwrap()).unwrap();
        assert_eq!((grid.width(), grid.height(), grid.cell_count()), (16, 8, 80));
    }
}
