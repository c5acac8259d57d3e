//! The time and size of books.

use hedgerow::{Book, Section};

use crate::measure::seconds;

pub fn run() {
    println!("| Mazes | CPU seconds | MB | Time against 100 |\n|---|---|---|---|");
    let mut first = None;
    for count in [100, 500] {
        let (book, mut pdf) = (Book::new().seed(1).section(Section::new().count(count)), Vec::new());
        let time = seconds(3, || {
            pdf.clear();
            book.write(&mut pdf).unwrap()
        });
        println!("| {count} | {time:.2} | {:.2} | {:.1}× |", pdf.len() as f64 / 1e6, time / *first.get_or_insert(time));
    }
}
