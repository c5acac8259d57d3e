//! Reading a teacher's questions, as they are typed or saved from a spreadsheet.

use crate::base::{
    error::{Error, Result, quoted},
    limits,
};

/// What the heading of the questions is called, and that of the answers, in the languages of a book.
const HEADINGS: [&str; 2] = [
    "question problem frage fragen aufgabe aufgaben pregunta pergunta soru sorular",
    "answer result solution translation definition meaning capital antwort ergebnis lösung übersetzung hauptstadt \
     respuesta resultado solución traducción réponse résultat traduction capitale resposta solução tradução cevap sonuç",
];

pub(super) fn has_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the first row names the columns: by its words, or as the only one that has just two capitalised words.
fn has_heading(rows: &[(usize, Vec<String>)]) -> bool {
    let [(_, first), rest @ ..] = rows else { return false };
    let is_named = |(cell, names): (&String, &str)| {
        let cell = cell.to_lowercase();
        let word = cell.trim_end_matches([' ', ':']);
        names.split(' ').any(|name| name == word || Some(name) == word.strip_suffix('s'))
    };
    let stands_out = |is_heading_like: &dyn Fn(&[String]) -> bool| {
        rest.len() > 1 && is_heading_like(first) && !rest.iter().any(|(_, cells)| is_heading_like(cells))
    };
    let is_a_title =
        |cell: &String| cell.starts_with(char::is_uppercase) && !has_digits(cell) && !cell.contains(['?', ' ']);
    first.iter().zip(HEADINGS).any(is_named) || stands_out(&|cells| cells.iter().take(2).all(is_a_title))
}

/// `# of legs` is a question.
fn is_a_comment(line: &str) -> bool {
    line.starts_with('#') && !line.starts_with("# of ")
}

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
    let text = text.lines().map(|line| if is_a_comment(line) { "" } else { line }).collect::<Vec<_>>().join("\n");
    let is_said = |line: &&str| !line.trim().is_empty();
    let is_in_all = |test: &dyn Fn(&str) -> bool| text.lines().filter(is_said).all(test);
    let delimiter = match [b'\t', b';'].into_iter().find(|&own| is_in_all(&|line| line.contains(char::from(own)))) {
        Some(delimiter) => delimiter,
        None if is_in_all(&is_an_equation) => b'=',
        None => b',',
    };
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records().flatten() {
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let skipped = text[from..].lines().take_while(|line| line.is_empty()).count();
        let line = 1 + text[..from].matches('\n').count() + skipped;
        let tidy = |cell: &str| cell.split_whitespace().collect::<Vec<_>>().join(" ");
        let cells: Vec<_> = record.iter().map(tidy).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push((line, cells));
        }
    }
    if has_heading(&rows) {
        rows.remove(0);
    }
    if rows.len() as u64 > limits::LABELS {
        return Err(Error::limit(format!("a lesson is limited to {} questions; split the file", limits::LABELS)));
    }
    for (line, cells) in &mut rows {
        if cells.len() < 2 || cells[..2].iter().any(String::is_empty) {
            let found = quoted(cells.join(" ").trim());
            return Err(Error::input(format!(
                "{found} is not a question and its answer; write each line like: 3 + 4, 7"
            ))
            .on_line(*line));
        } else if let Some(long) = cells.iter().find(|cell| cell.chars().count() as u64 > limits::QUESTION_LETTERS) {
            let (long, most) = (quoted(long), limits::QUESTION_LETTERS);
            return Err(Error::limit(format!("{long} is past the limit of {most} letters; shorten it")).on_line(*line));
        }
        cells.retain(|cell| !cell.is_empty());
    }
    if rows.is_empty() {
        return Err(Error::input("there are no questions here; write each line like: 3 + 4, 7"));
    }
    Ok(rows)
}
