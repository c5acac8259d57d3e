//! Cutting lines into symbols: at delimiters, at spaces, or character by character.

use super::{
    labels,
    table::{Alphabet, EmptyLine, Table},
    token::plain,
};
use crate::{
    base::{
        error::{Place, Result},
        hint::Message,
    },
    format::{context::Context, text, text::Line},
};

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    At(char),
    Spaces,
    /// A character in every so many columns.
    Characters(usize),
}

fn tokens(text: &str, split: Separator) -> impl Iterator<Item = &str> {
    let is_spaces = split == Separator::Spaces;
    let text = if split == Separator::At('\t') { text.trim_start_matches(' ') } else { text };
    text.split(move |c: char| if let Separator::At(delimiter) = split { c == delimiter } else { c.is_whitespace() })
        .filter(move |token| !is_spaces || !token.is_empty())
}

/// The columns from one symbol to the next, if they are single characters that all stand in columns three or more apart.
fn wide_pitch(lines: &[&Line<'_>]) -> Option<usize> {
    let columns = |line: &Line<'_>| {
        line.text.chars().enumerate().filter(|(_, c)| *c != ' ').map(|(column, _)| column).collect::<Vec<_>>()
    };
    let (mut first, mut pitch) = (usize::MAX, usize::MAX);
    for columns in lines.iter().map(|line| columns(line)) {
        first = first.min(*columns.first()?);
        pitch = columns.windows(2).map(|pair| pair[1] - pair[0]).fold(pitch, usize::min);
        if pitch < 3 {
            return None;
        }
    }
    let is_regular = |line: &&Line<'_>| columns(line).iter().all(|column| (column - first).is_multiple_of(pitch));
    // People on a floor of spaces may stand in such columns by chance. A row of three or more without a gap, and with
    // some terrain in it, shows that the spaces only part the symbols.
    let is_solid_row = |line: &&Line<'_>| {
        let columns = columns(line);
        columns.len() >= 3
            && columns.windows(2).all(|pair| pair[1] - pair[0] == pitch)
            && line.text.contains(|c| !" TSOABG^>v<".contains(c))
    };
    (lines.iter().any(is_solid_row)
        && !lines.iter().any(|line| line.text.contains('\t'))
        && lines.iter().all(is_regular))
    .then_some(pitch)
}

fn choose(lines: &[&Line<'_>]) -> Separator {
    let sample = &lines[..lines.len().min(64)];
    let is_token =
        |token: &str| plain(token).chars().count() == 1 || plain(token).parse::<f64>().is_ok() && token.len() < 32;
    for delimiter in [';', '\t', ','] {
        let delimited: Vec<_> = sample.iter().filter(|line| line.text.trim_start().contains(delimiter)).collect();
        // The first row and column may be labels.
        let labels =
            usize::from(delimited.len() > 2 && tokens(&delimited[0].text, Separator::At(delimiter)).count() > 2);
        let all = || {
            delimited[labels..]
                .iter()
                .flat_map(|line| tokens(&line.text, Separator::At(delimiter)).skip(labels).take(256))
        };
        if delimited.len() * 2 > sample.len() && all().filter(|token| is_token(token)).count() * 10 >= all().count() * 9
        {
            return Separator::At(delimiter);
        }
    }
    // Spaces part tokens unless they are floor, in which case some rows have longer runs of wall.
    let has_gaps = sample.iter().filter(|line| line.text.trim_start().contains(' ')).count() * 2 > sample.len();
    let is_short =
        |token: &str| is_token(token) && (token.len() < 4 || !token.bytes().all(|byte| byte.is_ascii_digit()));
    if !has_gaps || !lines.iter().all(|line| tokens(&line.text, Separator::Spaces).all(is_short)) {
        return Separator::Characters(1);
    }
    if let Some(pitch) = wide_pitch(lines) {
        return Separator::Characters(pitch);
    }
    let is_floor = |token: &str| matches!(&*plain(token), "." | "-" | "_" | "0" | "X" | "x" | "O" | "o" | "~");
    let count = |line: &&Line<'_>| tokens(&line.text, Separator::Spaces).count();
    let is_on_even_columns = |line: &&Line<'_>| line.text.trim_start().chars().skip(1).step_by(2).all(|c| c == ' ');
    let has_blank_floor =
        sample.iter().any(|line| line.text.trim_start().contains("   ")) && lines.iter().all(is_on_even_columns);
    // Several spaces in a row are floor where nothing else is, unless they only line up numbers.
    let has_wide_gaps = sample.iter().any(|line| line.text.trim_start().contains("  "));
    let is_floor_or_number =
        |token: &str| is_floor(token) || token.contains(|c: char| c.is_ascii_digit()) || token.len() > 3;
    let has_other_floor = lines.iter().any(|line| tokens(&line.text, Separator::Spaces).any(is_floor_or_number));
    if has_wide_gaps && !has_other_floor && !has_blank_floor {
        Separator::Characters(1)
    } else if lines.iter().all(|line| count(line) == count(&lines[0])) && !has_blank_floor {
        Separator::Spaces
    } else if has_blank_floor {
        // Only symbols that stand one space apart show that every other column is padding.
        let is_spaced = sample
            .iter()
            .any(|line| line.text.trim_start().replace("  ", "\0").split('\0').any(|run| run.trim().contains(' ')));
        Separator::Characters(1 + usize::from(is_spaced))
    } else if sample.iter().any(|line| tokens(&line.text, Separator::Spaces).any(is_floor))
        || lines.iter().all(is_on_even_columns)
    {
        Separator::Spaces
    } else {
        Separator::Characters(1)
    }
}

/// The one or two numbers of a line that could give the size, as in `10`, `13 40` or `10x10`.
fn size_line(line: &Line<'_>) -> Option<Vec<u32>> {
    let text = line.text.trim().trim_end_matches([',', ';']);
    // After a size with a cross, some programs list their symbols, as in `10x10* o12`.
    let size_length = text.find(|c: char| !c.is_ascii_digit() && c != 'x').unwrap_or(text.len());
    let has_legend = text[..size_length].split('x').filter(|side| !side.is_empty()).count() == 2;
    let text = if has_legend && text.len() - size_length <= 6 { &text[..size_length] } else { text };
    let parts: Vec<_> =
        text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty()).take(3).collect();
    let is_number = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit()) && !part.starts_with('0');
    let looks_right = (1..=2).contains(&parts.len())
        && parts.iter().all(is_number)
        && !text.starts_with(['x', 'X'])
        && !text.ends_with(['x', 'X']);
    parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>().filter(|_| looks_right)
}

pub(super) fn table(mut lines: Vec<Line<'_>>, named: Option<Alphabet>, context: &mut Context<'_>) -> Result<Table> {
    // A first row of a few ones looks like a size, but is then as long as the row below it.
    let declared = size_line(&lines[0]).filter(|numbers| {
        let next = lines.iter().skip(1).find(|line| !line.is_blank());
        let text = lines[0].text.trim();
        let could_be_a_row = text.chars().all(|c| !c.is_ascii_digit() || c < '4')
            && next.is_some_and(|next| next.text.trim().len() == text.len() && next.text.contains(['0', '1']));
        next.is_some()
            && (!could_be_a_row || numbers.len() == 2 && numbers.iter().all(|&side| side == 2) && lines.len() == 3)
    });
    let header = declared.map(|numbers| (numbers, lines.remove(0).place(0)));
    lines.drain(..lines.iter().take_while(|line| line.is_blank()).count());

    labels::strip_typed(&mut lines, &mut context.notes);

    let split = choose(&lines.iter().filter(|line| !line.is_blank()).collect::<Vec<_>>());
    let mut table = match split {
        Separator::Characters(step) => {
            text::align(&mut lines);
            characters(&lines, step, context)?
        }
        _ => delimited(&lines, split, named, context)?,
    };
    if let Some((numbers, place)) = header {
        check_size(&mut table, &numbers, place)?;
    }
    Ok(table)
}

/// Holds the table to its size line, which may give rows and columns in either order.
fn check_size(table: &mut Table, numbers: &[u32], place: Place) -> Result<()> {
    let with_empty_lines = table.rows.len() + table.empty_lines.len();
    let fits_without =
        numbers.len() == 2 && [table.rows.len(), table.width()].iter().all(|&side| numbers.contains(&(side as u32)));
    if numbers.contains(&(with_empty_lines as u32)) && !fits_without {
        table.empty_lines.iter_mut().for_each(|line| line.is_row = true);
    } else {
        table.empty_lines.clear();
    }
    table.has_size_line = true;
    let (rows, columns) =
        (table.rows.len() + table.empty_lines.len(), table.all_rows().map(<[u8]>::len).max().unwrap_or(0));
    let may_be_stripped = !table.is_delimited && table.by_ascii[usize::from(b' ')] != 0;
    let fits = |width: usize| width == columns || width > columns && may_be_stripped && width < 2 * columns + 2;
    let width = match *numbers {
        [side] if side as usize == rows => Some(if fits(rows) { rows } else { columns }),
        [a, b] => [(a, b), (b, a)]
            .into_iter()
            .find(|&(height, width)| height as usize == rows && fits(width as usize))
            .map(|(_, width)| width as usize),
        _ => None,
    };
    let said: Vec<_> = numbers.iter().map(u32::to_string).collect();
    let mismatch = || {
        format!(
            "the size line says {}, but {rows} rows of {columns} follow; correct it or remove it",
            said.join(" by ")
        )
    };
    table.least_width = width.ok_or_else(|| place.error(mismatch()))?;
    Ok(())
}

/// A symbol for each character, or for one in every `step`.
pub(super) fn characters(lines: &[Line<'_>], step: usize, context: &mut Context<'_>) -> Result<Table> {
    let mut table = Table::new(false);
    let filled = || lines.iter().filter(|line| !line.is_blank());
    // Trailing spaces are floor only when every row is padded alike and some row needs it.
    let padded = filled().map(|line| line.width() + line.padding).min().unwrap_or(0);
    let is_unwalled = |line: &&Line<'_>| line.padding > 0 && line.width() + line.padding == padded;
    let has_short_rows = filled().filter(|line| line.width() + 1 < padded).count() * 2 > filled().count()
        && filled().any(|line| line.width() != lines[0].width());
    let has_row_of_spaces = lines.iter().any(|line| line.is_blank() && line.padding == padded + lines[0].indent);
    let is_padded = filled().all(|line| is_unwalled(&line)) && (has_short_rows || has_row_of_spaces);
    table.least_width = if is_padded { padded.div_ceil(step) } else { 0 };
    let (width, mut buffer) = (filled().map(Line::width).max().unwrap_or(0), [0; 4]);
    for line in lines {
        if line.is_blank() {
            let is_row = line.padding >= width + lines[0].indent;
            table.empty_lines.push(EmptyLine { before: table.rows.len(), number: line.number, is_row });
            continue;
        }
        table.start_row(line.number)?;
        for (i, c) in line.text.chars().enumerate().step_by(step) {
            table.push(c.encode_utf8(&mut buffer), line.place(i))?;
        }
        context.meter.advance(line.text.len() / 2)?;
    }

    Ok(table)
}

fn delimited(
    lines: &[Line<'_>],
    split: Separator,
    named: Option<Alphabet>,
    context: &mut Context<'_>,
) -> Result<Table> {
    let is_empty = |token: &str| plain(token) == " ";
    let mut rows: Vec<_> = lines.iter().filter(|line| !tokens(&line.text, split).all(is_empty)).collect();
    // Empty columns on either side come from indentation, a closing delimiter or a spreadsheet.
    let leading = |line: &&Line<'_>| tokens(&line.text, split).take_while(|token| is_empty(token)).count();
    let used = |line: &&Line<'_>| {
        tokens(&line.text, split).enumerate().filter(|(_, token)| !is_empty(token)).last().map_or(0, |(i, _)| i + 1)
    };
    let (mut skip, end) = (rows.iter().map(leading).min().unwrap_or(0), rows.iter().map(used).max().unwrap_or(0));

    let values = |y: usize| tokens(&rows[y].text, split).take(end).skip(skip);
    let labels = labels::find(rows.len(), values, named == Some(Alphabet::Csv))
        .map_err(|(y, error)| error.at(rows[y].number, 1))?;
    if labels.columns {
        context.notes.push(Message::new(format!("line {} labels the columns", rows.remove(0).number)));
    }
    if labels.rows {
        context.notes.push(Message::new("the first column labels the rows"));
        skip += 1;
    }

    let (mut table, mut rows) = (Table::delimited(), rows.into_iter().peekable());
    for line in lines {
        if rows.next_if(|row| row.number == line.number).is_none() {
            if !table.rows.is_empty() && rows.peek().is_some() {
                let is_row = !line.is_blank() || split == Separator::At('\t') && line.padding + 1 >= end;
                table.empty_lines.push(EmptyLine { before: table.rows.len(), number: line.number, is_row });
            }
            continue;
        }
        table.start_row(line.number)?;
        let (mut counted, mut column) = (0, 0);
        for token in tokens(&line.text, split).take(end).skip(skip) {
            let offset = token.as_ptr().addr() - line.text.as_ptr().addr();
            column += line.text[counted..offset].chars().count();
            counted = offset;
            table.push(&plain(token), line.place(column))?;
        }
        // Tabs at the end of a line are gone with its other white space.
        if split == Separator::At('\t') {
            let count = tokens(&line.text, split).count();
            for _ in count.max(skip)..end.min(count + line.padding) {
                table.push(" ", line.place(line.width()))?;
            }
        }
        context.meter.advance(line.text.len() / 2)?;
    }
    Ok(table)
}
