//! Telling the labels of rows and columns, as pandas and spreadsheets save them, from tiles.
//!
//! Labels count up from 0, 1 or `A`. So can tiles, since 0 is floor, 1 is wall, and 2 and 3 are the ends.

use super::token::plain;
use crate::{
    base::{
        error::{Error, Result},
        hint::Message,
    },
    format::text::Line,
};

/// The highest number that can be a tile.
const GOAL_MARK: usize = 3;
/// The rows and the values of each that are looked at for what the tiles are like.
const SAMPLE: usize = 200;

#[derive(Debug, Default, PartialEq)]
pub(super) struct TableLabels {
    /// Whether the first row labels the columns, and whether the first column labels the rows.
    pub columns: bool,
    pub rows: bool,
}

#[derive(PartialEq)]
enum LabelVerdict {
    Labels,
    Tiles,
    Either,
}

/// The number of a label such as `3`, `V3` or `col_3`.
fn number(token: &str) -> Option<usize> {
    plain(token).trim_start_matches(|c: char| c.is_alphabetic() || c == '_').parse().ok()
}

fn counts_up(tokens: &[&str]) -> bool {
    let first = tokens.first().and_then(|token| number(token)).filter(|&first| first <= 1);
    first.is_some_and(|first| (first..).zip(tokens).all(|(expected, token)| number(token) == Some(expected)))
}

/// `A` to `Z` and on to `AA`.
fn spells_columns(tokens: &[&str]) -> bool {
    let value = |token: &str| {
        plain(token)
            .bytes()
            .take(4)
            .try_fold(0, |sum, c| c.is_ascii_uppercase().then(|| sum * 26 + usize::from(c - b'@')))
    };
    !tokens.is_empty() && (1..).zip(tokens).all(|(expected, token)| value(token) == Some(expected))
}

/// Whether a row or a column could be nothing but labels.
pub(crate) fn are_labels(tokens: &[&str]) -> bool {
    counts_up(tokens) || spells_columns(tokens)
}

/// Takes away the numbers that were typed before the rows of a maze of characters, and any above its columns.
pub(super) fn strip_typed(lines: &mut Vec<Line<'_>>, notes: &mut Vec<Message>) {
    let is_ruler = |line: &Line<'_>| {
        let digits: Vec<_> = line.text.bytes().filter(|byte| *byte != b' ').collect();
        let counts = |first: usize| {
            let whole: String = (first..).take(digits.len()).map(|number| number.to_string()).collect();
            whole.as_bytes().starts_with(&digits)
                || (first..).zip(&digits).all(|(i, &own)| own == b'0' + (i % 10) as u8)
        };
        digits.len() > GOAL_MARK && (counts(0) || counts(1))
    };
    let top = usize::from(lines.first().is_some_and(is_ruler));
    // The number, and the bytes up to the row with a colon or a bar and one space.
    let label = |line: &Line<'_>| {
        let rest = line.text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let number: usize = line.text[..line.text.len() - rest.len()].trim_start().parse().ok()?;
        let row = rest
            .strip_prefix(" |")
            .or(rest.strip_prefix([':', '|', ')']))
            .map(|row| row.strip_prefix(' ').unwrap_or(row));
        Some((number, line.text.len() - row.or(rest.strip_prefix(' '))?.len()))
    };
    let Some(labels) = lines[top..].iter().map(label).collect::<Option<Vec<_>>>() else { return };
    let counts =
        labels.len() > GOAL_MARK && labels[0].0 <= 1 && labels.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1);
    if !counts
        || !lines[top..].iter().any(|line| line.text.contains(['#', '.', '█', 'X']))
        || lines[top].text.contains([',', ';', '\t'])
    {
        return;
    }
    lines.drain(..top);
    let widest = labels.iter().map(|label| label.1).max().unwrap_or(0);
    for (line, (_, own)) in lines.iter_mut().zip(labels) {
        let is_padded = line.text.get(own..widest).is_some_and(|gap| gap.trim().is_empty());
        let length = if is_padded { widest } else { own };
        (line.text, line.indent) = (line.text[length..].to_owned().into(), line.indent + length);
    }
    notes.push(Message::new("the numbers beside the maze are labels"));
}

/// What the `first` row or column is, by itself and by the `others` beside it.
fn judge(first: &[&str], others: &[&str]) -> LabelVerdict {
    let has = |wanted: &str| others.iter().any(|token| plain(token).len() == 1 && wanted.contains(&*plain(token)));
    if spells_columns(first) {
        // `A` and `B` are the ends, but `C` is nothing.
        return if first.len() > 2 { LabelVerdict::Labels } else { LabelVerdict::Tiles };
    }
    if !counts_up(first) || others.is_empty() {
        return LabelVerdict::Tiles;
    }
    let last = number(first[first.len() - 1]).unwrap_or(0);
    let is_whole = |token: &&str| token.trim().trim_matches('"').bytes().all(|byte| byte.is_ascii_digit());
    let has_prefix = plain(first[0]).parse::<usize>().is_err();
    let is_spelt_otherwise = first.iter().all(is_whole) && others.iter().all(|token| !is_whole(token)) && has("01");
    let is_among_letters = !has("01") && (has(" .#Xx") || first.len() > 2);
    if last > GOAL_MARK || has_prefix || is_spelt_otherwise || is_among_letters {
        LabelVerdict::Labels
    } else if last <= 1 {
        LabelVerdict::Tiles
    } else if has("2SsAa") {
        // The start is marked elsewhere.
        LabelVerdict::Labels
    } else {
        LabelVerdict::Either
    }
}

/// `values` gives those of each of the `height` rows. With `marks_win`, what could be either is tiles.
/// An error comes with its row.
pub(super) fn find<'a, I: Iterator<Item = &'a str>>(
    height: usize,
    values: impl Fn(usize) -> I,
    marks_win: bool,
) -> Result<TableLabels, (usize, Error)> {
    if height < 2 {
        return Ok(TableLabels::default());
    }
    let column = |from: usize| (from..height).filter_map(|y| values(y).next()).collect::<Vec<_>>();
    let sample = |from: usize, skip: usize| {
        (from..height.min(SAMPLE)).flat_map(|y| values(y).skip(skip).take(SAMPLE)).collect::<Vec<_>>()
    };
    let header: Vec<_> = values(0).collect();

    // Where the two kinds of label meet there is an empty corner, a word, or in print nothing at all.
    let has_corner = plain(header[0]) == " " || plain(header[0]).len() > 1 && number(header[0]).is_none();
    let names = &header[usize::from(has_corner)..];
    let lacks_corner = (1..height).all(|y| values(y).count() == header.len() + 1);
    let index = column(1);
    let numbers: Option<Vec<_>> = index.iter().map(|token| number(token)).collect();
    let rises = numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b)) || spells_columns(&index);
    if (has_corner || lacks_corner) && rises && (counts_up(names) || spells_columns(names)) {
        return Ok(TableLabels { columns: true, rows: true });
    }

    let settle = |verdict: LabelVerdict, y: usize, line: &str| match verdict {
        LabelVerdict::Either if !marks_win => {
            let error = Error::input(format!(
                "the first {line} could be labels, or tiles with 2 for the start and 3 for the goal"
            ));
            Err((y, error.advice("save the table without labels").hint("from=csv", "read them as tiles")))
        }
        verdict => Ok(verdict == LabelVerdict::Labels),
    };
    let columns = settle(judge(names, &sample(1, 0)), 0, "row")?;
    let top = usize::from(columns);
    Ok(TableLabels { columns, rows: settle(judge(&column(top), &sample(top, 1)), top, "column")? })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(table: &str) -> Option<(bool, bool)> {
        let rows: Vec<_> = table.split(' ').collect();
        find(rows.len(), |y| rows[y].split(','), false).ok().map(|labels| (labels.columns, labels.rows))
    }

    #[test]
    fn labels_are_found_at_any_size() {
        for both in [
            ",0 0,1",
            ",0,1 0,0,1 1,1,0",
            "0,1 0,0,1 1,1,0",
            ",A,B 1,T, 2,,S",
            ",V1,V2 1,0,1 2,1,0",
            ",0,1 4,0,1 9,1,0",
        ] {
            assert_eq!(found(both), Some((true, true)), "{both}");
        }
        for header in ["0,1,2,3,4 0,0,0,0,1", "0,1 0.0,1.0", "0,1,2 T,,S", "0,1,2 2,0,3", "A,B,C 0,1,0"] {
            assert_eq!(found(header), Some((true, false)), "{header}");
        }
        assert_eq!(found("1,T,X 2,X,S"), Some((false, true)));
    }

    #[test]
    fn tiles_are_no_labels_and_what_could_be_either_is_refused() {
        for tiles in ["0,1 1,0", "A,B .,#", "1,1,1 1,2,3"] {
            assert_eq!(found(tiles), Some((false, false)), "{tiles}");
        }
        for either in ["0,1,2,3 0,0,0,1", "1,2 0,0", "0,1,1 1,0,0 2,0,1"] {
            assert_eq!(found(either), None, "{either}");
        }
    }
}
