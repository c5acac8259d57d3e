//! The questions of reasoning-gym's `maze` and `shortest_path` tasks, as text or as the JSON of an entry.
//!
//! A `maze` question draws its four symbols at random, and names them in the sentences round the grid.

use super::json::syntax::{JsonText, parse_within};
use crate::{
    base::{
        error::{Error, Place, Result, quoted},
        pos::Pos,
    },
    format::{
        context::Context,
        text::{self, Line, decode::Decoded, plain::cleaned},
    },
    model::{draft::Found, map::Map},
};

const MAZE_OPENING: &str = "Navigate from '";
const PATH_OPENING: &str = "Your task is to find the shortest path";
/// What the line above the grid of a `shortest_path` question ends in.
const PATH_LEAD: &str = "in the following grid:";
/// The opening words are looked for in this many bytes, which leaves room for a title.
const HEAD: usize = 400;

/// The symbols of a wall, the floor, the start and the goal.
type Symbols = [char; 4];

pub(crate) fn is_question(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD)];
    let head = Decoded::new(head).map_or_else(|_| String::from_utf8_lossy(head), |decoded| decoded.text);
    head.lines().any(|line| [MAZE_OPENING, PATH_OPENING].iter().any(|opening| line.trim_start().starts_with(opening)))
}

pub(crate) fn is_entry(json: &JsonText<'_>) -> bool {
    let question = json.keys.get("question").map(|question| question.get().trim_start_matches('"'));
    question.is_some_and(|question| is_question(question.as_bytes()))
}

pub(crate) fn read_entry(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let question: String = parse_within(json.keys["question"].get(), json.text)?;
    read(question.as_bytes(), context).map_err(|error| json.locate(error.into_input(), "question", None))
}

pub(crate) fn read(bytes: &[u8], _: &mut Context<'_>) -> Result<Found> {
    let decoded = Decoded::new(bytes)?;
    let text = cleaned(&decoded.text)?;
    let mut lines = text::lines(&text)?;
    lines.retain(|line| !line.is_blank());
    let line_where = |is_lead: &dyn Fn(&str) -> bool| lines.iter().position(|line| is_lead(line.text.trim()));
    let cut_short = || Error::input("this question of reasoning-gym lacks its grid or its legend; give all of it");
    if let Some(lead) = line_where(&|line| line.ends_with(PATH_LEAD)) {
        let is_row = |line: &&Line<'_>| line.text.split_whitespace().all(|token| token.len() == 1);
        let rows = lines[lead + 1..].iter().take_while(is_row).count();
        return grid(&lines[lead + 1..][..rows], ['X', 'O', '*', '#']).and_then(|map| map.ok_or_else(cut_short));
    }
    // A row of backticks can be wall, so the fences are told by their places.
    let lead = line_where(&|line| line.starts_with(MAZE_OPENING)).ok_or_else(cut_short)?;
    let legend = line_where(&|line| line.starts_with("Legend: '")).ok_or_else(cut_short)?;
    let before = |line: usize, words: &str| lines[line].text.split_once(words)?.0.chars().next_back();
    let symbols = [(legend, "' = Wall"), (legend, "' = Passage"), (lead, "' (start)"), (lead, "' (goal)")];
    let ([Some(wall), Some(floor), Some(start), Some(goal)], Some(rows)) =
        (symbols.map(|(line, words)| before(line, words)), lines.get(lead + 2..legend.saturating_sub(1)))
    else {
        return Err(cut_short());
    };
    grid(rows, [wall, floor, start, goal])?.ok_or_else(cut_short)
}

/// `None` when there are no rows, or an end is missing.
fn grid(rows: &[Line<'_>], symbols: Symbols) -> Result<Option<Found>> {
    fn tiles<'a>(row: &'a Line<'_>) -> impl Iterator<Item = (Place, char)> + 'a {
        row.text.chars().enumerate().filter(|(_, c)| !c.is_whitespace()).map(|(i, c)| (row.place(i), c))
    }
    let Some(width) = rows.first().map(|row| tiles(row).count()) else { return Ok(None) };
    if let Some(row) = rows.iter().find(|row| tiles(row).count() != width) {
        return Err(row.place(0).error(format!("this row does not have {width} tiles, as the first has; correct it")));
    }
    let mut map = Map::solid(width as u64, rows.len() as u64)?;
    for (y, row) in rows.iter().enumerate() {
        for (x, (place, symbol)) in tiles(row).enumerate() {
            map.floor.put(map.frame.at(x, y), symbol != symbols[0]);
            match symbols.iter().position(|&known| known == symbol) {
                Some(0 | 1) => {}
                Some(2) if map.start.is_none() => map.start = Some(Pos::at(x, y)),
                Some(3) => map.goals.push(Pos::at(x, y)),
                _ => {
                    let symbol = quoted(&symbol.to_string());
                    return Err(place.error(format!("{symbol} is a second start, or is not in the legend; correct it")));
                }
            }
        }
    }
    Ok((map.start.is_some() && !map.goals.is_empty()).then_some(Found::Map(map)))
}
