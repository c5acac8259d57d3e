//! Drawings against their reference pictures. `UPDATE=1` renews the pictures: look at them before
//! you commit.

use std::path::Path;

use hedgerow::{
    Algorithm, Book, Drawing, Format, GridKind, Length, Levels, Map, Request, Section, Shape, Shield, Sight, Size,
    Style, Theme,
};

use crate::support::{bytes, made, tool};
use hedgerow::StyleKind;

/// Two renderers, or two versions of one, smooth an edge differently by up to this much of 255.
const EDGE_SHADE: u8 = 64;
/// One wall of a reference picture is about this many pixels, so that a missing one is noticed.
const MOST_CHANGED_PIXELS: usize = 16;

fn compare(name: &str, png: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/looks/{name}.png"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, png).unwrap();
    }
    let reference = image::open(&path).unwrap_or_else(|error| panic!("{name}: {error}; run with UPDATE=1")).into_rgb8();
    let picture = image::load_from_memory(png).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), reference.dimensions(), "{name}");
    let differs = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|i| a[i].abs_diff(b[i]) > EDGE_SHADE);
    let changed = picture.pixels().zip(reference.pixels()).filter(differs).count();
    assert!(changed <= MOST_CHANGED_PIXELS, "{changed} pixels of {name} changed; if that is meant, run with UPDATE=1");
}

fn small() -> Style {
    Style::new().cell_size(Length::px(16.0))
}

#[test]
fn each_grid_looks_as_it_did() {
    for &kind in GridKind::ALL {
        let request = Request::new().grid(kind).algorithm(Algorithm::Wilson).seed(1);
        let maze = request.resolve().unwrap().generate().unwrap();
        let route = maze.solve().unwrap();
        compare(&format!("grid-{kind}"), &bytes(Drawing::of(&maze).route(route.as_ref()).style(small()), Format::Png));

        let ribbon = Drawing::of(&maze).route(route.as_ref()).style(small().kind(StyleKind::Ribbon));
        compare(&format!("ribbon-{kind}"), &bytes(ribbon, Format::Png));
        if let Ok(recipe) = request.size(Size::new(15, 15)).shape(Shape::Ring).resolve() {
            let maze = recipe.generate().unwrap();
            compare(&format!("ring-{kind}"), &bytes(Drawing::of(&maze).heat(true).style(small()), Format::Png));
        }
    }
}

#[test]
fn bridges_look_as_they_did() {
    let maze = made("square:10x8:designed:weave=40:seed=1");
    compare("weave", &bytes(Drawing::of(&maze).route(maze.solve().unwrap().as_ref()), Format::Png));
}

#[test]
fn each_theme_looks_as_it_did() {
    let maze = made("square:8x6:wilson:goal=4,3:seed=1");
    let route = maze.solve().unwrap();
    for &theme in Theme::ALL {
        let drawing = Drawing::of(&maze).route(route.as_ref()).style(small().theme(theme));
        compare(&format!("theme-{theme}"), &bytes(drawing, Format::Png));
    }
}

#[test]
fn a_plan_looks_as_it_did() {
    let map = Map::read("T...#..S\n..~.....\n.>...S..\nS..O...T").unwrap();
    // The plan is given, since the choice among equally good ones may change.
    let obstacles = [(0, 1), (4, 2), (7, 1)].map(Into::into);
    let plan = Shield::new().sight(Sight::Any).review(&map, &obstacles).unwrap();
    compare("plan", &bytes(Drawing::of(&map).plan(&plan), Format::Png));
}

#[test]
#[ignore = "needs poppler"]
fn a_page_of_a_book_looks_as_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let section = Section::new().count(2).per_page(2).difficulty(Levels::new(3, 4).unwrap()).grids([GridKind::Square]);
    Book::new().seed(1).name_line(true).section(section).save(folder.path().join("b.pdf")).unwrap();
    compare("book-page", &tool(folder.path(), "pdftoppm -r 50 -gray -png -f 2 -l 2 b.pdf"));
}

#[test]
fn colours_are_those_of_css() {
    for (text, code) in [("darkgreen", "#006400"), (" Navy ", "#000080"), ("1a7", "#11aa77"), ("rgb(1 2 3)", "#010203")]
    {
        assert_eq!(text.parse::<hedgerow::Color>().unwrap().to_string(), code);
    }
    assert!(["#11223380", "transparent", "greeen", ""].iter().all(|text| text.parse::<hedgerow::Color>().is_err()));
}
