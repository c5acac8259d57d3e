//! Books for children and for sale, their covers and images, and single sheets.

use hedgerow::{
    Ages, Answers, Book, Contents, Drawing, ErrorKind, Format, GridKind, Language, Levels, Outline, Poster, Request,
    Section, Stock, Word,
};

use crate::support::settings;

fn on(paper: &str) -> Book {
    Book::new().seed(1).paper(Some(paper.parse().unwrap()))
}

/// Small square mazes, which are quick to make.
fn plain() -> Section {
    Section::new().grids([GridKind::Square]).outlines([Outline::None]).difficulty(Levels::new(2, 4).unwrap())
}

fn is_shaped(recipe: &str) -> bool {
    ["outline=", "shape=", "mask="].iter().any(|key| recipe.contains(key))
}

fn recipes(contents: &Contents) -> Vec<String> {
    contents.mazes().iter().map(|maze| maze.recipe().to_string()).collect()
}

fn page_size(pdf: &[u8]) -> [f64; 2] {
    let text = String::from_utf8_lossy(pdf);
    let numbers = text.split("/MediaBox").nth(1).unwrap().split([' ', '[', ']']).filter_map(|word| word.parse().ok());
    numbers.skip(2).take(2).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn shapes_and_bridges_go_on_to_the_hard_end() {
    let contents = on("8.5x11")
        .kdp(true)
        .section(Section::new().count(32).difficulty(Levels::new(9, 10).unwrap()))
        .contents()
        .unwrap();
    let looks: Vec<_> =
        recipes(&contents).iter().map(|recipe| (is_shaped(recipe), recipe.contains("weave="))).collect();
    assert!(
        looks.chunks(16).all(|half| half.iter().any(|look| look.1) && half.iter().any(|look| !look.1)),
        "{looks:?}"
    );
    assert!(recipes(&contents).windows(7).all(|run| run.iter().any(|recipe| is_shaped(recipe))));
}

#[test]
fn children_get_shapes_and_stories_in_their_language() {
    let book = on("a4").section(Section::new().count(8).ages(Ages::Preschool));
    let contents = book.clone().language(Some("German".parse().unwrap())).contents().unwrap();
    assert!(
        contents
            .mazes()
            .iter()
            .all(|maze| maze.caption().unwrap().split(' ').count() > 2 && maze.difficulty().level() <= 2)
    );
    assert!(recipes(&contents).iter().filter(|recipe| is_shaped(recipe)).count() >= 3);
    assert_ne!(contents.mazes()[0].caption(), book.contents().unwrap().mazes()[0].caption());
    let italian = book.word(Word::Maze, "Labirinto").contents().unwrap();
    assert!(italian.mazes().iter().all(|maze| maze.caption().is_none()) && italian.notes()[0].contains("language"));
    for &language in Language::ALL {
        on("a5")
            .language(language)
            .how_to_play(true)
            .belongs_to(true)
            .copyright("")
            .section(plain().count(1))
            .write(Vec::new())
            .unwrap();
    }
}

#[test]
fn each_child_gets_a_sheet_with_a_story_of_the_plan() {
    let plan = "names = ['Zoë', 'Ali']\nages = '6-8'\n[[story]]\nstart = 'bee'\ngoal = '🌼'\ncaption = 'Fly, {name}!'";
    let contents = Book::read(plan).unwrap().contents().unwrap();
    let captions: Vec<_> = contents.mazes().iter().map(|maze| maze.caption().unwrap()).collect();
    assert_eq!(captions, ["Fly, Zoë!", "Fly, Ali!"]);
    assert!(Book::read(plan.replace("bee", "bea")).unwrap_err().to_string().contains("line 4"));
}

#[test]
fn a_book_has_exactly_its_pages() {
    for (pages, per_page, is_single, answers) in
        (9..22).map(|pages| (pages, [1, 2, 4][pages as usize % 3], pages % 4 == 0, pages % 5 > 0))
    {
        let book =
            on("a4").pages(pages).single_sided(is_single).answers(if answers { Answers::Back } else { Answers::None });
        let contents = book.section(plain().per_page(per_page)).contents().unwrap();
        assert_eq!((contents.pages(), contents.notes().len()), (pages, 0));
        assert!(!is_single || contents.mazes().iter().all(|maze| maze.page() % 2 == 1));
    }
    assert_eq!(settings(&on("a4").pages(10).section(plain().count(30)).contents().unwrap_err()), ["pages", "count"]);
    assert_eq!(on("8.5x11").kdp(true).section(plain().count(700)).contents().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_cover_wraps_round_its_pages() {
    for (stock, spine) in [(Stock::White, 0.2252), (Stock::Cream, 0.25)] {
        let (book, mut cover) = (on("6x9").kdp(true).pages(100).stock(stock).section(plain()), Vec::new());
        book.write_cover(&book.contents().unwrap(), &mut cover).unwrap();
        let [width, height] = page_size(&cover).map(|points| points / 72.0);
        assert!((width - 12.25 - spine).abs() < 0.001 && (height - 9.25).abs() < 0.001, "{width}x{height}");
    }
}

#[test]
fn images_come_in_numbered_pairs() {
    let (folder, book) = (tempfile::tempdir().unwrap(), on("a5").section(plain().count(2)));
    let contents = book.contents().unwrap();
    book.save_images(&contents, folder.path().join("new"), Format::Png).unwrap();
    assert_eq!(std::fs::read_dir(folder.path().join("new")).unwrap().count(), 4);
    let read = hedgerow::Maze::read(std::fs::read(folder.path().join("new/002-puzzle.png")).unwrap()).unwrap();
    assert_eq!(read, contents.mazes()[1].recipe().generate().unwrap());
}

#[test]
fn a_maze_fills_its_sheet() {
    for (paper, is_landscape, kind) in
        [("a5", false, GridKind::Square), ("a4", true, GridKind::Hex), ("a5", true, GridKind::Organic)]
    {
        let (poster, mut png) = (Poster::new(paper.parse().unwrap()).landscape(is_landscape), Vec::new());
        let maze = poster
            .fit(Request::new().grid(kind).seed(1), &hedgerow::Style::new())
            .resolve()
            .unwrap()
            .generate()
            .unwrap();
        poster.write(&Drawing::of(&maze), Format::Png, &mut png).unwrap();
        let page = image::load_from_memory(&png).unwrap().into_luma8();
        let ink: Vec<_> = page.enumerate_pixels().filter(|pixel| pixel.2[0] < 60).map(|(x, y, _)| [x, y]).collect();
        let span =
            |axis: usize| ink.iter().map(|at| at[axis]).max().unwrap() - ink.iter().map(|at| at[axis]).min().unwrap();
        assert!(span(0) * 4 > page.width() * 3 && span(1) * 4 > page.height() * 3, "{kind}");
        assert_eq!(page.width() > page.height(), is_landscape);
    }
}
