//! Puzzles in books.

use hedgerow::{Ages, Book, Labels, Language, Levels, PuzzleKind, Section};

use crate::support::tool;

fn kinds(section: Section) -> Vec<Option<PuzzleKind>> {
    Book::new().seed(1).section(section).contents().unwrap().mazes().iter().map(|maze| maze.puzzle()).collect()
}

#[test]
fn a_book_for_an_age_mixes_in_puzzles_unless_it_is_told_otherwise() {
    let young = || Section::new().count(8).ages(Ages::Preschool);
    assert_eq!(kinds(young()).into_iter().flatten().collect::<Vec<_>>(), [PuzzleKind::Sequence, PuzzleKind::Collect]);
    assert_eq!(kinds(young().count(4).puzzles([None])), [None; 4]);
    assert_eq!(kinds(young().count(2).labels(["A..Z".parse::<Labels>().unwrap()])), [Some(PuzzleKind::Sequence); 2]);
}

#[test]
fn a_level_that_a_kind_cannot_have_on_the_page_is_refused() {
    let section =
        Section::new().count(1).per_page(6).puzzles([PuzzleKind::Keys]).difficulty(Levels::new(10, 10).unwrap());
    assert!(
        Book::new()
            .section(section)
            .contents()
            .unwrap_err()
            .to_string()
            .contains("keys puzzles of level 10 do not fit")
    );
}

#[test]
#[ignore = "needs poppler"]
fn each_page_states_its_rule_in_its_language() {
    let folder = tempfile::tempdir().unwrap();
    let section =
        Section::new().count(8).puzzles(PuzzleKind::ALL.iter().copied()).difficulty(Levels::new(2, 2).unwrap());
    let book = Book::new().seed(1).language(Language::German).section(section);
    let contents = book.save(folder.path().join("b.pdf")).unwrap();
    let words = ["1, 2, 3", "Aufgabe", "Sammle alle", "Schlüssel", "Pfeils", "links", "Eis", "Spring"];
    for (maze, word) in contents.mazes().iter().zip(words) {
        let page = tool(folder.path(), &format!("pdftotext -f {0} -l {0} b.pdf -", maze.page()));
        assert!(String::from_utf8(page).unwrap().contains(word), "{word}");
    }
}
