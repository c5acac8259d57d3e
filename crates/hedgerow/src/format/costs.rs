//! Reading costs: a table of numbers, or rows of single digits.

use std::path::Path;

use super::{
    dialects::{
        npy,
        signatures::{is_workbook, refusal},
        symbols::labels,
    },
    input::load,
    text,
    text::{Line, decode::Decoded, plain::cleaned, prose::is_prose},
};
use crate::{
    base::{
        error::{Result, grouped, quoted},
        limits, memory,
        pos::Size,
    },
    model::costs::Costs,
};

const DELIMITERS: [char; 8] = [' ', '\t', ',', ';', '"', '\'', '[', ']'];

/// The values of a row, each with its place.
fn values<'a>(line: &'a Line<'_>, as_digits: bool) -> impl Iterator<Item = (&'a str, usize)> {
    let words = line.text.split(DELIMITERS).filter(|word| !word.is_empty());
    let values = words.flat_map(move |word| word.split_inclusive(move |_| as_digits));
    values.map(|value| (value, value.as_ptr().addr() - line.text.as_ptr().addr()))
}

fn is_title(line: &Line<'_>) -> bool {
    let numbers = values(line, false).filter(|(value, _)| value.parse::<f64>().is_ok()).count();
    line.text.starts_with("sep=") || is_prose(line) && numbers * 2 < values(line, false).count()
}

/// Refuses the marks that part thousands in one country and begin a fraction in another.
fn check_separators(lines: &[Line<'_>]) -> Result<()> {
    let all = || lines.iter().flat_map(|line| values(line, false).map(move |(value, offset)| (line, value, offset)));
    // Thousands never follow a lone zero, so then all are fractions.
    let has_fractions = all()
        .any(|(_, value, _)| value.starts_with("0.") || value.split_once('.').is_some_and(|(_, rest)| rest.len() != 3));
    let may_have_thousands =
        |value: &str| value.split_once('.').is_some_and(|(whole, rest)| whole.len() <= 3 && rest.len() == 3);
    let mut doubtful =
        all().find(|(_, value, _)| !has_fractions && may_have_thousands(value)).map(|(line, _, offset)| (line, offset));
    for line in lines {
        let has_other_delimiter = line.text.trim_matches(DELIMITERS).contains([';', '\t']);

        let mut is_quoted = false;
        let is_inside_a_number = |&(at, mark): &(usize, &str)| {
            is_quoted ^= mark == "\"";
            let (before, after) = (&line.text[..at], &line.text[at + 1..]);

            let has_zero_first = after.starts_with('0') && after[1..].starts_with(|c: char| c.is_ascii_digit());
            let is_between_digits =
                before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(|c: char| c.is_ascii_digit());
            is_between_digits && (has_other_delimiter || is_quoted || has_zero_first)
        };
        doubtful =
            doubtful.or_else(|| line.text.match_indices([',', '"']).find(is_inside_a_number).map(|(at, _)| (line, at)));
    }
    let Some((line, offset)) = doubtful else { return Ok(()) };
    let place = line.place(line.text[..offset].chars().count());
    Err(place.error(
        "the mark in this number could part thousands or begin a fraction; write plain numbers, such as 1.5 or 1000",
    ))
}

fn has_gap(line: &Line<'_>) -> bool {
    [",,", ";;", ", ,", "; ;"].iter().any(|gap| line.text.trim_matches(DELIMITERS).contains(gap))
}

fn table(lines: &[Line<'_>], as_digits: bool) -> Result<Costs> {
    let width = values(lines.first().ok_or_else(text::empty)?, as_digits).count();
    let mut costs = Vec::new();
    for line in lines {
        if has_gap(line) {
            return Err(line.place(0).error("a cost is missing in this row; fill it in"));
        }
        let length = values(line, as_digits).count();
        if length != width {
            return Err(line
                .place(0)
                .error(format!("this row has {length} costs, and the first has {width}; give one for each tile")));
        }
        for (value, offset) in values(line, as_digits) {
            let cost = match value.parse::<f64>() {
                Ok(number) if number == f64::INFINITY || (0.0..=limits::COST.into()).contains(&number) => number,
                _ if value == "#" => f64::INFINITY,
                _ => {
                    let (most, place) = (grouped(limits::COST.into()), line.place(line.text[..offset].chars().count()));
                    return Err(place.error(format!("{} is no cost; give a number from 0 to {most}", quoted(value))));
                }
            };
            memory::push(&mut costs, cost)?;
        }
    }
    Costs::new(Size::new(width as u32, lines.len() as u32), costs)
}

/// The table without its first row, its first column or both, as far as those look like labels.
fn without_labels(lines: &[Line<'_>]) -> Vec<Costs> {
    let header: Vec<_> = values(&lines[0], false).map(|(value, _)| value).collect();
    let has_header = !has_gap(&lines[0]) && (labels::are_labels(&header) || labels::are_labels(&header[1..]));
    let mut readings = Vec::new();
    for rows in [Some(lines), lines.get(1..).filter(|_| has_header)].into_iter().flatten() {
        let is_under_the_header =
            |costs: &Costs| rows.len() < lines.len() && costs.size().width as usize == header.len();
        readings.extend(table(rows, false).ok().filter(is_under_the_header));
        let index: Vec<_> = rows.iter().filter_map(|line| Some(values(line, false).next()?.0)).collect();
        let unlabelled = |line: &Line<'_>| {
            let (_, offset) = values(line, false).nth(1)?;
            Some(Line { text: line.text[offset..].to_owned().into(), indent: line.indent + offset, ..line.clone() })
        };
        // The first number of a lone row is a cost.
        let has_index = lines.len() > 1 && labels::are_labels(&index);
        let rows = rows.iter().map(unlabelled).collect::<Option<Vec<_>>>().filter(|_| has_index);
        readings.extend(rows.and_then(|rows| table(&rows, false).ok()));
    }
    readings
}

#[cfg(feature = "xlsx")]
fn workbook_as_table(bytes: &[u8]) -> Result<String> {
    let options = super::context::ReadOptions::default();
    super::dialects::workbook::as_table(bytes, &mut super::context::Context::new(&options, false, bytes.len()))
}

#[cfg(not(feature = "xlsx"))]
fn workbook_as_table(_: &[u8]) -> Result<String> {
    Err(crate::base::error::Error::left_out("xlsx"))
}

impl Costs {
    /// Reads a row of numbers for each row of the map, parted by spaces, commas, semicolons
    /// or tabs, or else single digits side by side. `#` or `inf` is a tile that is forbidden.
    /// A two-dimensional `.npy` array or a workbook works too. So does a table with labels, as pandas saves one.
    ///
    /// Lines that each have one number are a column for a map that is one tile wide, and digits for any other.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = bytes.as_ref();
        if bytes.starts_with(npy::MAGIC) {
            return table(&text::lines(&npy::as_rows(bytes)?)?, false);
        }
        if is_workbook(bytes) {
            return Self::read(workbook_as_table(bytes)?);
        }
        if let Some(refusal) = refusal(bytes) {
            return Err(refusal);
        }
        let decoded = Decoded::new(bytes)?;
        let whole = cleaned(&decoded.text)?;
        let mut source = text::unfenced(&whole);
        if !source.trim().contains('\n') {
            // Nested lists on one line.
            source = source.replace(']', "\n").into();
        }
        let mut lines = text::lines(&source)?;
        lines.retain(|line| values(line, false).next().is_some());
        let lines = &lines[lines.iter().take_while(|line| is_title(line)).count()..];
        check_separators(lines)?;
        let as_numbers = table(lines, false);
        if !lines.iter().all(|line| values(line, false).count() == 1) {
            // Labels that count up could be costs too, so the size of the map has to tell.
            let mut readings = as_numbers.iter().cloned().chain(without_labels(lines)).collect::<Vec<_>>().into_iter();
            let Some(first) = readings.next() else {
                // Under labels, the fault is not that they are fewer than the costs.
                let header: Vec<_> = values(&lines[0], false).map(|(value, _)| value).collect();
                let below = lines.get(1..).filter(|rows| !rows.is_empty() && labels::are_labels(&header));
                return below
                    .and_then(|rows| table(rows, false).err())
                    .filter(|_| !has_gap(&lines[0]) && header.len() > 2)
                    .map_or(as_numbers, Err);
            };
            return Ok(first.or_else(readings));
        }
        match (table(lines, true), as_numbers) {
            (Ok(digits), column) => Ok(digits.or_else(column.ok())),
            (Err(error), column) => column.or(Err(error)),
        }
    }

    /// Reads the costs in the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(Self::read).map_err(|error| error.in_file(path.as_ref().display()))
    }
}
