//! Remarks beside the rows of a maze, such as `<- exit here`. The row is still a row.

use std::collections::{BTreeMap, BTreeSet};

use super::Line;
use crate::base::error::Result;

/// What sets a remark off from its row, whatever its words.
const OPENINGS: [&str; 10] = ["<-", "<=", "←", "->", "→", "//", "--", "(", "# ", "; "];
/// The characters of a line, from its end, among which a remark may begin.
const LONGEST_REMARK: usize = 200;
/// Fewer symbols than this, with words after them, are a line of a legend unless the rows are as short.
const LEAST_ROW: usize = 4;

/// Where a remark begins, and whether it has an opening.
fn remark_in(text: &str, has_words: &impl Fn(&str) -> bool) -> Option<(usize, bool)> {
    let tail = text.floor_char_boundary(text.len().saturating_sub(LONGEST_REMARK));
    let letters: Vec<_> =
        text[tail..].char_indices().filter(|(_, c)| c.is_alphabetic()).map(|(at, _)| tail + at).collect();
    letters.windows(2).find(|pair| text[pair[0]..pair[1]].chars().count() == 1)?;
    let mut starts = text[tail..].match_indices([' ', '\t']).map(|(at, _)| tail + at + 1);
    starts.find_map(|at| {
        let rest = &text[at..];
        let opening = OPENINGS.iter().find(|&&opening| rest.starts_with(opening));
        let after = opening.map_or(rest, |opening| rest[opening.len()..].trim_start_matches(['-', '=', ' ']));
        let word = after.split([' ', '\t']).next()?;
        let is_word = word.starts_with(char::is_alphabetic) && has_words(word);
        // After an arrow, even "the top" or "a gap" is a remark.
        let is_remark = match opening {
            Some(&"# ") => after.starts_with(char::is_alphabetic) && word.len() > 1 && has_words(after),
            Some(&"; ") if text[..at].contains(';') => false,
            Some(_) => after.starts_with(char::is_alphabetic) && after.chars().filter(|c| c.is_lowercase()).count() > 1,
            None => is_word,
        };
        is_remark.then_some((at, opening.is_some()))
    })
}

/// Takes the remarks off the rows among `lines`. `has_words` tells whether a text reads as words.
pub(super) fn strip(lines: &mut [Line<'_>], has_words: impl Fn(&str) -> bool) -> Result<()> {
    let remarks: Vec<_> = lines.iter().map(|line| remark_in(&line.text, &has_words)).collect();
    let row_of = |i: usize| remarks[i].map_or(&*lines[i].text, |(at, _)| lines[i].text[..at].trim_end());
    if !(0..lines.len()).any(|i| remarks[i].is_some() || has_words(row_of(i))) {
        return Ok(());
    }
    let (mut widths, mut marks) = (BTreeMap::<usize, usize>::new(), BTreeSet::new());
    for i in (0..lines.len()).filter(|&i| !row_of(i).trim().is_empty() && !has_words(row_of(i))) {
        // A legend has a symbol or two before its words, and must not outvote the rows.
        let is_of_a_legend = remarks[i].is_some()
            && row_of(i).split([' ', '=', ':', '-']).all(|part| part.chars().count() < 2)
            && row_of(i).trim().chars().count() < LEAST_ROW;
        if !is_of_a_legend {
            *widths.entry(row_of(i).chars().count()).or_default() += 1;
            marks.extend(row_of(i).chars().take(LONGEST_REMARK).filter(|_| remarks[i].is_none()));
        }
    }
    let Some((width, _)) = widths.into_iter().max_by_key(|&(_, count)| count).filter(|&(_, count)| count > 1) else {
        return Ok(());
    };
    let is_of_the_marks = |row: &str| {
        marks.is_empty()
            || row.chars().filter(|c| marks.contains(c) || c.is_alphabetic()).count() * 2 >= row.chars().count()
    };
    let mut cuts = Vec::new();
    for (i, line) in lines.iter().enumerate() {
        let (row, own) = (row_of(i), row_of(i).chars().count());
        // A heading may stand between two rules.
        let is_heading = row.trim().chars().all(|c| line.text.ends_with(c));
        match remarks[i] {
            Some((at, has_opening)) if !has_words(row) && !is_heading && is_of_the_marks(row) && width > 1 => {
                let stands_apart = line.text[..at].chars().count() > width && own > 0;
                if own == width || has_opening && (stands_apart || 2 * own > width) {
                    cuts.push((i, row.len()));
                }
            }
            _ if has_words(&line.text) => {
                let last = line.text.rsplit([' ', '\t']).next().unwrap_or_default();
                let is_a_row = last.chars().count() == width && width >= LEAST_ROW && !has_words(last);
                let is_rule = last.chars().all(|c| line.text.starts_with(c));
                if is_a_row && !is_rule && last.chars().filter(|c| marks.contains(c)).count() * 2 > width {
                    return Err(line.place(0).error("this line has words before a row; put them after it, or above"));
                }
            }
            _ => {}
        }
    }
    for (i, length) in cuts {
        (lines[i].text, lines[i].padding) = (lines[i].text[..length].to_owned().into(), 0);
    }
    Ok(())
}
