use std::collections::BTreeSet;

use hedgerow::{Analysis, Answers, Book, Contents, GridKind, Levels, Maze, Outline, Section, Word};

use crate::support::{passages, tool};

fn levels(count: u32, first: u32, last: u32) -> Section {
    Section::new().count(count).difficulty(Levels::new(first, last).unwrap())
}

fn on(paper: &str) -> Book {
    Book::new().seed(1).paper(Some(paper.parse().unwrap()))
}

fn made(book: &Book) -> (Contents, Vec<u8>) {
    let mut pdf = Vec::new();
    (book.write(&mut pdf).unwrap(), pdf)
}

fn refusal(book: hedgerow::Result<Book>) -> String {
    book.and_then(|book| book.write(std::io::sink())).unwrap_err().to_string()
}

#[test]
fn effort_rises_over_the_whole_range_and_nothing_repeats() {
    let (contents, _) = made(&on("a4").section(levels(30, 1, 6)));
    let mazes: Vec<_> = contents.mazes().iter().map(|maze| maze.recipe().generate().unwrap()).collect();
    for (maze, listed) in mazes.iter().zip(contents.mazes()) {
        assert_eq!(Analysis::of(maze).unwrap().effort(), Some(listed.effort()));
    }
    assert!(contents.mazes().is_sorted_by_key(|maze| maze.difficulty()));
    assert!(contents.mazes().windows(6).all(|run| run[0].effort() < run[5].effort()));
    assert_eq!([0, 29].map(|i| contents.mazes()[i].difficulty().level()), [1, 6]);
    assert_eq!(mazes.iter().map(passages).collect::<BTreeSet<_>>().len(), 30);
    let recipes: Vec<_> = contents.mazes().iter().map(|maze| maze.recipe().to_string()).collect();
    for look in ["square", "fitted", "weave=", "outline="] {
        assert!(recipes.iter().any(|recipe| recipe.contains(look)), "{look}");
    }
}

#[test]
fn a_level_with_few_efforts_still_gives_different_mazes() {
    let (contents, _) = made(&on("a4").section(levels(60, 1, 1).per_page(6)));
    let walls = contents.mazes().iter().map(|maze| passages(&maze.recipe().generate().unwrap()));
    assert_eq!(walls.collect::<BTreeSet<_>>().len(), 60);
    assert!(contents.mazes().iter().all(|maze| maze.difficulty().level() == 1));
}

#[test]
fn a_book_has_designed_routes_bridges_and_a_hidden_picture() {
    let plan = "seed = 1\nstyle = 'ribbon'\ncount = 3\ndifficulty = '3..4'\nweave = 40\nreveal = 'heart'";
    let recipes: Vec<_> =
        made(&Book::read(plan).unwrap()).0.mazes().iter().map(|maze| maze.recipe().to_string()).collect();
    assert!(
        recipes[..2].iter().all(|recipe| recipe.contains(":designed:") && recipe.contains(":weave=40:")),
        "{recipes:?}"
    );
    assert!(recipes[2].contains(":reveal="));
}

#[test]
fn threads_change_nothing() {
    let book = on("a5").section(levels(9, 2, 4));
    assert_eq!(made(&book.clone().threads(1)), made(&book.threads(3)));
}

#[test]
fn a_level_that_does_not_fit_names_the_highest_that_does() {
    made(&on("6x9").kdp(true).section(levels(1, 7, 7)));
    made(&on("a4").section(levels(1, 10, 10)));
    let crowded = |last| on("a5").section(levels(2, 1, last).per_page(4));
    let message = refusal(Ok(crowded(9)));
    let highest: u32 = message.split("fits is ").nth(1).unwrap()[..1].parse().unwrap();
    assert_eq!(made(&crowded(highest)).0.mazes()[1].difficulty().level(), highest);
    assert!(refusal(Ok(crowded(highest + 1))).contains("under 3 mm"));
}

#[test]
fn the_answer_key_can_be_left_out_or_stand_alone() {
    let pages = |answers| made(&on("a4").answers(answers).section(levels(7, 1, 2))).0.pages();
    assert_eq!([Answers::Back, Answers::None, Answers::Only].map(pages), [10, 8, 2]);
}

#[test]
fn a_missing_glyph_is_named() {
    let book = on("a4").section(levels(1, 1, 1));
    made(&book.clone().title("Çıkış ğİ Λαβύρινθος Лабиринт").word(Word::Start, "Başla"));
    assert!(refusal(Ok(book.clone().title("Ada 迷路"))).contains("'迷' (U+8FF7)"));
    assert!(refusal(book.font(*b"no font")).contains("TrueType"));
}

#[test]
fn a_plan_has_sections_and_its_slips_have_places() {
    let plan =
        "seed = 1\ngrid = 'hex'\n[[section]]\ncount = 2\ndifficulty = 2\n[[section]]\ncount = 1\ngrid = 'circle'";
    let (contents, _) = made(&Book::read(plan).unwrap());
    let kinds: Vec<_> = contents.mazes().iter().map(|maze| maze.recipe().grid().kind()).collect();
    assert_eq!(kinds, [GridKind::Hex, GridKind::Hex, GridKind::Circle]);
    for (plan, words) in [
        (
            "[[section]]\ndificulty = 3",
            "line 2, column 1: unknown key of a section 'dificulty' (did you mean 'difficulty'?)",
        ),
        ("\ncount = -1", "line 2, column 9"),
        ("difficulty = 2..5", "difficulty = \"2..5\""),
        ("[[section]]\npaper = 'a4'", "move it above"),
    ] {
        assert!(refusal(Book::read(plan)).contains(words), "{}", refusal(Book::read(plan)));
    }
}

#[test]
#[ignore = "needs poppler"]
fn a_rendered_page_reads_back_as_the_same_maze() {
    let folder = tempfile::tempdir().unwrap();
    let section = levels(5, 1, 8).grids([GridKind::Square]).outlines([Outline::None]);
    for puzzle in on("a4").section(section).save(folder.path().join("b.pdf")).unwrap().mazes() {
        let picture = tool(folder.path(), &format!("pdftoppm -r 150 -png -f {0} -l {0} b.pdf", puzzle.page()));
        assert_eq!(Maze::read(picture).unwrap(), puzzle.recipe().generate().unwrap());
    }
}

#[test]
#[ignore = "needs poppler and qpdf"]
fn a_kdp_interior_keeps_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let text = |line: &str| String::from_utf8_lossy(&tool(folder.path(), line)).into_owned();
    let book = on("6x9").kdp(true).title("<Ada>(&\\co").section(levels(9, 2, 7));
    assert_eq!(book.save(folder.path().join("b.pdf")).unwrap().pages(), 24);
    text("qpdf --check b.pdf");
    assert!(text("pdftotext -l 1 b.pdf -").contains("<Ada>(&\\co"));
    let info = text("pdfinfo b.pdf");
    assert!(info.contains("432 x 648") && !["Title", "Producer", "Date"].iter().any(|key| info.contains(key)));
    assert!(text("pdffonts b.pdf").lines().skip(2).all(|font| font.contains("yes yes")));

    let plain = text("qpdf --qdf --object-streams=disable b.pdf -");
    assert!(!["/Metadata", "/Outlines", "/SMask", "/ca ", "/CA ", "/XObject"].iter().any(|key| plain.contains(key)));
    let words: Vec<_> = plain.split_whitespace().collect();
    for (operator, least) in [("w", 0.75), ("Tf", 7.0)] {
        let operands = words.windows(2).filter(|pair| pair[1] == operator).filter_map(|pair| pair[0].parse().ok());
        assert!(operands.reduce(f64::min).unwrap() >= least, "{operator}");
    }

    // At 72 dots to the inch, the gutter of 0.375 inches is 27 dots and the other margins are 18.
    for page in 1..=24 {
        let picture = tool(folder.path(), &format!("pdftoppm -r 72 -gray -f {page} -l {page} b.pdf"));
        let across = if page % 2 == 1 { 27..432 - 18 } else { 18..432 - 27 };
        let mut inked = picture[picture.len() - 432 * 648..].iter().enumerate().filter(|(_, grey)| **grey < 255);
        assert!(inked.all(|(i, _)| across.contains(&(i % 432)) && (18..648 - 18).contains(&(i / 432))), "{page}");
    }
}

#[test]
fn a_key_alone_has_the_mazes_of_the_book_without_answers() {
    let recipes = |book: &Book, answers| {
        let contents = book.clone().answers(answers).contents().unwrap();
        contents.mazes().iter().map(|maze| (maze.page(), maze.recipe().to_string())).collect::<Vec<_>>()
    };
    let easy = Section::new().difficulty(Levels::new(1, 1).unwrap());
    for book in [Book::new().section(easy.clone()).pages(6), Book::new().section(easy.count(3)).kdp(true)] {
        let book = book.seed(3);
        assert_eq!(recipes(&book, Answers::Only), recipes(&book, Answers::None));
    }
}
