//! Trails, topics, characters and names: what their pages show, and that none can be cheated.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow::{
    Ages, Book, Color, Contents, CoverLayout, Drawing, Format, GridKind, Language, Length, Levels, Maze, Picture,
    Poster, Request, Section, Shape, Size, Style, StyleKind, Topic,
};
use image::{Rgb, RgbImage};

use crate::support::{bytes, settings, text, tool};

const CELL: u32 = 24;
const HERO: [u8; 3] = [0, 255, 0];
const GOAL: [u8; 3] = [0, 255, 255];
const ROUTE: [u8; 3] = [255, 0, 0];

type Pixel = (u32, u32);

fn block(color: [u8; 3]) -> Picture {
    let mut file = std::io::Cursor::new(Vec::new());
    RgbImage::from_pixel(30, 30, Rgb(color)).write_to(&mut file, image::ImageFormat::Png).unwrap();
    Picture::read(file.into_inner()).unwrap()
}

fn pixels_of(page: &RgbImage, color: [u8; 3]) -> Vec<Pixel> {
    page.enumerate_pixels().filter(|pixel| pixel.2.0 == color).map(|(x, y, _)| (x, y)).collect()
}

/// Whether a pixel is within `reach` of the box round some others.
fn nearness(pixels: &[Pixel], reach: u32) -> impl Fn(Pixel) -> bool + use<> {
    let span = |own: Vec<u32>| own.iter().min().unwrap().saturating_sub(reach)..=own.iter().max().unwrap() + reach;
    let (across, down) = pixels.iter().copied().unzip();
    let (across, down) = (span(across), span(down));
    move |(x, y)| across.contains(&x) && down.contains(&y)
}

/// Whether a pencil gets from the hero to the goal. It crosses no ink, and the ground only `reach` far from either.
fn is_joined(page: &RgbImage, reach: u32, is_cut: impl Fn(Pixel) -> bool) -> bool {
    let mut stack = pixels_of(page, HERO);
    let near = [nearness(&stack, reach), nearness(&pixels_of(page, GOAL), reach)];
    let mut seen = vec![false; page.pixels().len()];
    while let Some((x, y)) = stack.pop() {
        let Some(&Rgb(color)) = page.get_pixel_checked(x, y) else { continue };
        let is_free = color[1] > 140 || color[0] > 140 && near.iter().any(|is_near| is_near((x, y)));
        if color == GOAL {
            return true;
        } else if is_free && !is_cut((x, y)) && !std::mem::replace(&mut seen[(y * page.width() + x) as usize], true) {
            stack.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
        }
    }
    false
}

/// The route joins the ends, and a cut through it anywhere parts them.
fn assert_has_one_way(maze: &Maze, kind: StyleKind) {
    let (magenta, [red, green, blue]) = (Color::rgb(255, 0, 255), ROUTE);
    let topic = "ocean".parse::<Topic>().unwrap().ground(magenta).edge(Color::rgb(0, 0, 0));
    let style = Style::new().kind(kind).topic(topic).start_picture(block(HERO)).goal_picture(block(GOAL));
    let style = style.background(magenta).route_color(Color::rgb(red, green, blue)).cell_size(Length::px(CELL.into()));
    let drawn = |route| {
        let png = bytes(Drawing::of(maze).route(route).style(style.clone()), Format::Png);
        image::load_from_memory(&png).unwrap().into_rgb8()
    };
    let route = maze.solve().unwrap();
    let (page, name) = (drawn(None), format!("{kind} {:.60}", maze.recipe().unwrap()));
    // An arrow stands between a picture and its door. A trail runs right up to it.
    let reach = if kind == StyleKind::Trail { 0 } else { 2 * CELL };
    assert!(is_joined(&page, reach, |_| false), "{name} has no way");

    let near = [HERO, GOAL].map(|end| nearness(&pixels_of(&page, end), 2 * CELL));
    let mut cuts = pixels_of(&drawn(route.as_ref()), ROUTE);
    cuts.retain(|&pixel| !near.iter().any(|is_near| is_near(pixel)));
    for &cut in cuts.iter().step_by(cuts.len() / 4) {
        assert!(!is_joined(&page, reach, nearness(&[cut], CELL)), "{name} has a way round {cut:?}");
    }
}

#[test]
fn no_look_has_a_way_but_the_mazes_own() {
    let maze = |request: Request| request.seed(2).resolve().unwrap().generate().unwrap();
    for kind in StyleKind::ALL.iter().copied() {
        for &grid in crate::support::flat_kinds().iter().filter(|grid| !grid.has_rings()) {
            assert_has_one_way(&maze(Request::new().grid(grid).size(Size::new(14, 12))), kind);
        }
        for shape in [Shape::Fox, Shape::Whale, Shape::Ring] {
            assert_has_one_way(&maze(Request::new().grid(GridKind::Fitted).shape(shape)), kind);
        }
        let sheet = Poster::new("a5".parse().unwrap());
        assert_has_one_way(&maze(sheet.fit(Request::new(), &Style::new().kind(kind))), kind);
    }
}

fn book(section: Section) -> Book {
    Book::new().seed(1).section(section)
}

fn recipes(contents: &Contents) -> Vec<String> {
    contents.mazes().iter().map(|maze| maze.recipe().to_string()).collect()
}

#[test]
fn a_topic_fills_48_pages_with_no_caption_twice_and_even_levels() {
    let section = Section::new().count(48).ages(Ages::Preschool).topic("ocean".parse::<Topic>().unwrap());
    let contents = book(section).language(Language::ALL[2]).contents().unwrap();
    let mazes = contents.mazes();
    assert!(mazes.iter().all(|maze| maze.topic().unwrap().name() == "ocean"));
    assert_eq!(mazes.iter().map(|maze| maze.caption().unwrap()).collect::<BTreeSet<_>>().len(), 48);

    let outline = |recipe: &String| recipe.split(':').find(|part| part.starts_with("outline=")).map(String::from);
    let outlines: Vec<_> = recipes(&contents).iter().map(outline).collect();
    assert!(outlines.iter().flatten().count() >= 6);
    assert!(outlines.windows(2).all(|pair| pair[0].is_none() || pair[0] != pair[1]));

    let mut turns = BTreeMap::<_, BTreeSet<_>>::new();
    for maze in mazes {
        turns.entry(maze.difficulty()).or_default().insert(maze.wrong_turns());
    }
    assert!(turns.values().all(|own| *own.last().unwrap() <= 2 * own.first().unwrap()), "{turns:?}");
}

#[test]
fn a_shape_brings_its_story_and_a_page_with_no_topic_gets_one() {
    let whale = Section::new().count(1).ages(Ages::Primary).outlines(["whale".parse().unwrap()]);
    let contents = book(whale).contents().unwrap();
    assert!(contents.mazes()[0].caption().unwrap().contains("whale"));
    let contents = book(Section::new().count(6).ages(Ages::Preschool)).contents().unwrap();
    assert!(contents.mazes().iter().map(|maze| maze.topic().unwrap().name()).collect::<BTreeSet<_>>().len() > 3);
}

#[test]
fn a_plan_has_its_own_topic() {
    let plan = "ages = '3-5'\ncount = 2\n[topic]\nname = 'pirates'\nlike = 'ocean'\n\
                [[topic.story]]\nstart = '🦜'\ngoal = '💰'\ncaption = 'Gold!'";
    let contents = Book::read(plan).unwrap().contents().unwrap();
    let first = &contents.mazes()[0];
    assert_eq!((first.topic().unwrap().name(), first.caption()), ("pirates", Some("Gold!")));
    let nameless = Book::read(plan.replace("Gold", "{name}")).unwrap();
    assert_eq!(settings(&nameless.contents().unwrap_err()), ["names"]);
    assert!(Book::read(plan.replace("ocean", "oceen")).unwrap_err().to_string().contains("'ocean'"));
}

#[test]
fn one_maze_is_drawn_again_and_the_others_stay() {
    let book = book(Section::new().count(5).ages(Ages::Preschool));
    let [first, second, third] =
        [vec![], vec![3], vec![3, 3]].map(|again| recipes(&book.clone().redraw(again).contents().unwrap()));
    assert!((0..5).all(|i| (first[i] == second[i]) == (i != 2)) && third[2] != second[2] && third[2] != first[2]);
    assert!(book.redraw([6]).contents().unwrap_err().to_string().contains('6'));
}

#[test]
fn any_name_gets_a_sheet_at_the_level_of_its_class() {
    let names = ["Jo", "Amelia-Rose", "Christopher", "lily", "محمد"];
    let section = Section::new().ages(Ages::Primary).difficulty(Levels::new(3, 3).unwrap()).names(names);
    let contents = book(section).contents().unwrap();
    assert_eq!(contents.mazes().iter().map(|maze| maze.difficulty().level()).collect::<Vec<_>>(), [3; 5]);
}

#[test]
fn hidden_words_are_wrapped_or_turned_to_fit() {
    let stacked = Request::new().reveal_text("WELL DONE").resolve().unwrap();
    assert!(stacked.grid().width() < 3 * stacked.grid().height());
    let contents = book(Section::new().count(2).ages(Ages::Primary).reveal_texts(["CAT", "GOLD"])).contents().unwrap();
    let is_upright = |maze: &hedgerow::Puzzle| maze.recipe().grid().width() > maze.recipe().grid().height();
    assert_eq!(contents.mazes().iter().map(is_upright).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_drawing_credits_its_art_and_no_other_does() {
    let svg = |request: Request, style: Style| {
        text(Drawing::of(&request.seed(1).resolve().unwrap().generate().unwrap()).style(style), Format::Svg)
    };
    assert!(svg(Request::new(), Style::new().kind(StyleKind::Trail)).contains("Twemoji"));
    assert!(svg(Request::new().grid(GridKind::Fitted).shape(Shape::Fox), Style::new()).contains("Twemoji"));
    assert!(!svg(Request::new(), Style::new().start_picture(block(HERO))).contains("Twemoji"));
}

#[test]
#[ignore = "needs poppler"]
fn a_book_and_each_cover_carry_the_credit_and_the_count_once() {
    let folder = tempfile::tempdir().unwrap();
    let words = |file: &str| String::from_utf8(tool(folder.path(), &format!("pdftotext {file} -"))).unwrap();
    let book = book(Section::new().count(6).ages(Ages::Preschool)).subtitle("6 mazes").certificate(true);
    let contents = book.save(folder.path().join("b.pdf")).unwrap();
    assert!(words("b.pdf").contains("CC BY 4.0") && words("b.pdf").contains("certificate"));
    assert_eq!(words("b.pdf").matches("6 mazes").count(), 1);
    for layout in [CoverLayout::Trail, CoverLayout::Character, CoverLayout::Sober] {
        let mut cover = Vec::new();
        book.clone().cover_layout(layout).write_cover(&contents, &mut cover).unwrap();
        std::fs::write(folder.path().join("c.pdf"), cover).unwrap();
        assert!(words("c.pdf").contains("CC BY 4.0") && words("c.pdf").matches("6 mazes").count() == 1, "{layout}");
    }
}
