//! Reading a teacher's questions, as they are typed or saved from a spreadsheet.

use crate::base::{
    error::{Error, Result, quoted},
    limits,
};

/// What the first cell of a heading begins with, in the languages of a book.
const HEADINGS: [&str; 6] = ["question", "frage", "aufgabe", "pregunta", "pergunta", "soru"];

/// A cell as [`read`] takes it between tabs.
pub(super) fn cell(text: &str) -> String {
    if text.starts_with(['"', '#']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
}

/// Whether a line is like `3 + 4 = 7`, and not like `3 + 4 =,7`.
fn is_an_equation(line: &str) -> bool {
    let blank = |c: char| c.is_whitespace() || "?_\"".contains(c);
    let ends_a_cell = |after: &str| after.trim_start_matches(blank).starts_with(',');
    !line.starts_with('"') && matches!(line.split('=').collect::<Vec<_>>()[..], [_, after] if !ends_a_cell(after))
}

/// The line of each question, and its cells: the question, the answer and any wrong answers.
pub(super) fn read(text: &str) -> Result<Vec<(usize, Vec<String>)>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_said = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let is_in_all = |test: &dyn Fn(&str) -> bool| text.lines().filter(is_said).all(test);
    let delimiter = match [b'\t', b';'].into_iter().find(|&own| is_in_all(&|line| line.contains(char::from(own)))) {
        Some(delimiter) => delimiter,
        None if is_in_all(&is_an_equation) => b'=',
        None => b',',
    };
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter).comment(Some(b'#'));
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records().flatten() {
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let skipped = text[from..].lines().take_while(|line| line.is_empty() || line.starts_with('#')).count();
        let line = 1 + text[..from].matches('\n').count() + skipped;
        let tidy = |cell: &str| cell.split_whitespace().collect::<Vec<_>>().join(" ");
        let cells: Vec<_> = record.iter().map(tidy).collect();
        let is_heading = |first: &str| HEADINGS.contains(&first.to_lowercase().trim_end_matches(['s', ':']));
        if cells.iter().all(String::is_empty) || rows.is_empty() && is_heading(&cells[0]) {
            continue;
        } else if cells.len() < 2 || cells[..2].iter().any(String::is_empty) {
            let found = quoted(cells.join(" ").trim());
            return Err(Error::input(format!(
                "{found} is not a question and its answer; write each line like: 3 + 4, 7"
            ))
            .on_line(line));
        } else if let Some(long) = cells.iter().find(|cell| cell.chars().count() as u64 > limits::QUESTION_LETTERS) {
            let (long, most) = (quoted(long), limits::QUESTION_LETTERS);
            return Err(Error::limit(format!("{long} is past the limit of {most} letters; shorten it")).on_line(line));
        } else if rows.len() as u64 == limits::LABELS {
            return Err(Error::limit(format!("a lesson is limited to {} questions; split the file", limits::LABELS)));
        }
        rows.push((line, cells.into_iter().filter(|cell| !cell.is_empty()).collect()));
    }
    if rows.is_empty() {
        return Err(Error::input("there are no questions here; write each line like: 3 + 4, 7"));
    }
    Ok(rows)
}
