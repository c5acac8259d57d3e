//! The time and size of books.

use hedgerow::{Ages, Book, Section, Style};

use crate::measure::seconds;

pub fn run() {
    println!("| Book | Mazes | CPU seconds | MB | Time against the first |\n|---|---|---|---|---|");
    let (mut first, hundred) = (None, || Section::new().count(100));
    let books = [
        ("No flags", 100, hundred(), false),
        ("No flags", 500, Section::new().count(500), false),
        ("Ages 3 to 5, in colour", 100, hundred().ages(Ages::Preschool), true),
        ("Ages 6 to 8, line art", 100, hundred().ages(Ages::Primary), false),
        ("Adults", 100, hundred().ages(Ages::Adult), false),
    ];
    for (name, count, section, is_in_color) in books {
        let (book, mut pdf) = (Book::new().seed(1).style(Style::new().color(is_in_color)).section(section), Vec::new());
        let time = seconds(3, || {
            pdf.clear();
            book.write(&mut pdf).unwrap()
        });
        let (megabytes, ratio) = (pdf.len() as f64 / 1e6, time / *first.get_or_insert(time));
        println!("| {name} | {count} | {time:.2} | {megabytes:.2} | {ratio:.1}× |");
    }
}
