//! A book, as a preview or as the PDF.

use hedgerow::{Book, Control, Levels, Paper, Section, Style, Theme};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, Result, answer, chosen};

#[derive(Deserialize)]
pub struct Order {
    title: String,
    count: u32,
    levels: (u32, u32),
    paper: String,
    per_page: u32,
    name_line: bool,
    kdp: bool,
    theme: String,
    seed: u64,
    is_preview: bool,
}

pub fn book(order: Order, control: &Control) -> Result<Answer> {
    let levels = Levels::new(order.levels.0, order.levels.1)?;
    let book = if order.title.trim().is_empty() { Book::new() } else { Book::new().title(order.title) };
    let book = book
        .section(Section::new().count(order.count).difficulty(levels).per_page(order.per_page))
        .paper(chosen::<Paper>(&order.paper)?)
        .name_line(order.name_line)
        .kdp(order.kdp)
        .style(Style::new().theme(chosen::<Theme>(&order.theme)?))
        .seed(order.seed)
        .control(control);
    let mut pdf = Vec::new();
    let (contents, pictures) = if order.is_preview { book.preview()? } else { (book.write(&mut pdf)?, Vec::new()) };
    answer(&json!({"pages": contents.pages(), "notes": contents.notes(), "pictures": pictures}), pdf)
}
