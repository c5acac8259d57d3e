//! Pictures that are easily misread: the answer is earned, or there is a refusal.

use hedgerow::{
    Algorithm, Document, Drawing, Format, Length, Maze, Pos, Purpose, Reader, Search, Style, StyleKind, Theme,
};
use image::{ImageFormat, Rgb, RgbImage, imageops};

use crate::{
    pictures::{drawn, encoded},
    support::{Dice, bytes, made, settings, square},
};

type Point = (f64, f64);

const CELL: u32 = 30;

/// A maze drawn by other hands. `paint` gets a pixel's distances from the nearest wall and from the nearest passage.
fn painted(maze: &Maze, margin: u32, paint: impl Fn(u32, u32, f64, f64) -> u8) -> (RgbImage, Vec<Point>) {
    let map = maze.to_map().unwrap();
    let (half, is_wall) = (f64::from(CELL) / 2.0, |x, y| map.terrain(Pos::new(x, y)) == hedgerow::Terrain::Wall);
    let at = |tile: u32| f64::from(margin) + f64::from(tile) * half;
    let nearest = |x: u32, y: u32, of_walls: bool| {
        let around = |pixel: u32, end: u32| {
            let tile = pixel.saturating_sub(margin) * 2 / CELL;
            tile.saturating_sub(2).min(end)..(tile + 3).min(end)
        };
        let tiles = around(x, map.width()).flat_map(|u| around(y, map.height()).map(move |v| (u, v)));
        let gaps = tiles.filter(|&(u, v)| u % 2 != v % 2 && is_wall(u, v) == of_walls).map(|(u, v)| {
            let (across, down) = ((f64::from(x) + 0.5 - at(u)).abs(), (f64::from(y) + 0.5 - at(v)).abs());
            let (along, aside) = if (u % 2 == 1) == of_walls { (across, down) } else { (down, across) };
            (along - half).max(0.0).hypot(aside)
        });
        gaps.fold(f64::MAX, f64::min)
    };
    let side = |cells: u32| cells * CELL + 2 * margin;
    let image = RgbImage::from_fn(side(maze.grid().width()), side(maze.grid().height()), |x, y| {
        Rgb([paint(x, y, nearest(x, y, true), nearest(x, y, false)); 3])
    });
    let route = maze.solve().unwrap().unwrap();
    (image, route.positions().iter().map(|pos| (at(2 * pos.x() + 1), at(2 * pos.y() + 1))).collect())
}

fn line_of(document: &Document) -> Vec<Point> {
    document.picture_route(Search::new().solve(document).unwrap().route().unwrap()).unwrap().unwrap()
}

fn follows(line: &[Point], route: &[Point]) -> bool {
    route.iter().all(|a| line.iter().any(|b| (a.0 - b.0).hypot(a.1 - b.1) < 0.6 * f64::from(CELL)))
}

fn between_its_ends(image: RgbImage, route: &[Point]) -> hedgerow::Result<Document> {
    let [start, goal] = [route[0], route[route.len() - 1]].map(|(x, y)| Pos::new(x as u32, y as u32));
    Reader::new().start_pixel(start).goal_pixel(goal).read(encoded(image, ImageFormat::Png))
}

#[test]
fn other_ways_of_drawing_are_read() {
    let maze = made("square:9x7:wilson:seed=3");
    let closed = made("square:9x7:wilson:closed=true:seed=3");
    let ink = |is_inked: bool| if is_inked { 20 } else { 240 };
    let pictures = [
        ("light paths", painted(&closed, 40, |_, _, _, path| ink(path > 9.0))),
        ("hollow walls", painted(&maze, 40, |_, _, wall, _| ink((3.0..5.0).contains(&wall)))),
        ("light walls", painted(&maze, 40, |_, _, wall, _| ink(wall > 2.0))),
        ("ruled paper", painted(&maze, 40, |_, y, wall, _| ink(wall < 1.5).min(if y % 37 < 2 { 160 } else { 255 }))),
        ("no outer wall", {
            let is_inner = |at: u32, cells: u32| (2..cells * CELL - 2).contains(&at);
            let (mut image, route) = painted(&closed, 0, |_, _, wall, _| ink(wall < 2.0));
            for (x, y) in (0..9 * CELL).flat_map(|x| (0..7 * CELL).map(move |y| (x, y))) {
                if !is_inner(x, 9) || !is_inner(y, 7) {
                    image[(x, y)] = image[(x.clamp(3, 9 * CELL - 4), y.clamp(3, 7 * CELL - 4))];
                }
            }
            (image, route)
        }),
    ];
    for (name, (image, route)) in pictures {
        let document = between_its_ends(image, &route).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(follows(&line_of(&document), &route), "{name}");
    }
}

#[test]
fn a_faint_wall_is_no_short_cut() {
    let mut right = 0;
    for seed in 0..6 {
        let maze = square(8, 8, Algorithm::Backtracker, seed);
        let shade = |x: u32, y: u32| if (x / 45 + y / 45) % 4 == 1 { 150 } else { 0 };
        let (image, route) = painted(&maze, 40, |x, y, wall, _| if wall < 1.5 { shade(x, y) } else { 255 });
        if let Ok(document) = between_its_ends(image, &route) {
            assert!(follows(&line_of(&document), &route), "{seed}");
            right += 1;
        }
    }
    assert!(right >= 5, "{right}");
}

#[test]
fn a_changed_picture_gives_the_same_route() {
    let maze = made("triangle:17x9:wilson:seed=2");
    let picture = drawn(Drawing::of(&maze).style(Style::new().cell_size(Length::px(30.0))));
    let scaled = |scale: f32| {
        let [width, height] = [picture.width(), picture.height()].map(|side| (side as f32 * scale) as u32);
        (imageops::resize(&picture, width, height, imageops::FilterType::Triangle), f64::from(scale))
    };
    let length = |file: Vec<u8>| {
        let line = line_of(&Reader::new().read(file).unwrap());
        line.windows(2).map(|pair| (pair[0].0 - pair[1].0).hypot(pair[0].1 - pair[1].1)).sum::<f64>()
    };
    let (expected, mut inverted) = (length(encoded(picture.clone(), ImageFormat::Png)), picture.clone());
    imageops::invert(&mut inverted);
    let same_size =
        [imageops::rotate90(&picture), imageops::flip_vertical(&picture), imageops::brighten(&picture, 70), inverted];
    for (i, (changed, scale)) in
        same_size.map(|image| (image, 1.0)).into_iter().chain([0.6, 1.5].map(scaled)).enumerate()
    {
        assert!((length(encoded(changed, ImageFormat::Jpeg)) / scale / expected - 1.0).abs() < 0.06, "{i}");
    }
}

#[test]
fn ribbons_and_bridges_read_back() {
    let recipes = [
        "square:10x8:kruskal:weave=70:seed=1",
        "square:14x14:kruskal:shape=heart:weave=60:seed=2",
        "square:9x7:wilson:seed=3",
    ];
    for (maze, theme) in recipes.map(made).iter().flat_map(|maze| Theme::ALL.iter().map(move |&theme| (maze, theme))) {
        let drawing = Drawing::of(maze).style(Style::new().theme(theme).kind(StyleKind::Ribbon));
        assert_eq!(&Maze::read(bytes(drawing, Format::Png)).unwrap(), maze, "{theme}");
    }
}

#[test]
fn the_arrow_that_points_in_is_the_start_whatever_stands_beside_it() {
    let pictures = ["bee", "flower"].map(|name| hedgerow::Picture::named(name).unwrap());
    let style = Style::new().theme(Theme::Print).start_picture(pictures[0].clone()).goal_picture(pictures[1].clone());
    for recipe in [
        "square:8x6:wilson:seed=1",
        "square:8x6:wilson:start=7,5:goal=0,0:seed=1",
        "hex:7x7:prim:start=6,6:goal=0,2:seed=2",
    ] {
        let maze = made(recipe);
        let read = Maze::read(bytes(Drawing::of(&maze).style(style.clone()), Format::Png)).unwrap();
        assert_eq!((read.start(), read.goals()), (maze.start(), maze.goals()), "{recipe}");
    }
}

#[test]
fn ends_that_do_not_show_are_asked_for_even_after_a_reading_for_something_else() {
    let maze = made("hex:9x8:wilson:start=4,4:goal=2,5:seed=1");
    let file = bytes(Drawing::of(&maze).style(Style::new().marks(false)), Format::Png);
    assert_eq!(settings(&Reader::new().read(&file).unwrap_err()), ["start-pixel", "goal-pixel"]);
    let document = Reader::new().purpose(Purpose::Convert).read(&file).unwrap();
    assert_eq!(settings(&document.between_pixels(Pos::new(100, 100), None).unwrap_err()), ["goal-pixel"]);
    assert!(document.between_pixels(Pos::new(100, 100), Pos::new(150, 150)).is_ok());
}

#[test]
fn writing_is_no_maze() {
    let mut dice = Dice(5);
    for (size, is_boxed) in [(3, false), (4, true), (12, false), (30, true)] {
        // Each letter is some of the seven strokes of a digital display.
        let letters: Vec<_> = (0..4_096).map(|_| dice.below(128) | 1 << dice.below(7)).collect();
        let page = RgbImage::from_fn(640, 480, |x, y| {
            let (letter, u, v) = (letters[(y / size / 11 * 64 + x / size / 6) as usize], x / size % 6, y / size % 11);
            let strokes = [v == 0, v == 3, v == 6, u == 0 && v < 4, u == 3 && v < 4, u == 0 && v > 2, u == 3 && v > 2];
            let is_stroke = u < 4 && v < 7 && (0..7).any(|i| strokes[i] && letter >> i & 1 == 1);
            let inset = x.min(639 - x).min(y).min(479 - y);
            Rgb([if is_stroke && inset > 20 || is_boxed && (8..11).contains(&inset) { 0 } else { 255 }; 3])
        });
        assert!(Reader::new().read(encoded(page, ImageFormat::Jpeg)).is_err(), "{size}");
    }
}

#[test]
fn every_stage_can_be_looked_at() {
    let (sender, titles) = std::sync::mpsc::channel();
    let reader = Reader::new().on_stage(move |stage| {
        assert_eq!(stage.rgb.len() as u32, 3 * stage.width * stage.height);
        sender.send(stage.title.clone()).unwrap();
    });
    reader.read(bytes(Drawing::of(&square(6, 6, Algorithm::Prim, 1)), Format::Png)).unwrap();
    assert_eq!(titles.try_iter().filter(|title| title.contains("the route holds")).count(), 2);
}
