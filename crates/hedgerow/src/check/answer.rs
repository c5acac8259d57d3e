//! Reading a proposed route, as people and language models write one.

use crate::{base::error::quoted, model::side::Side};

/// Words that may stand between moves, or before an answer.
const FILLERS: [&str; 11] = ["and", "answer", "final", "go", "move", "moves", "path", "route", "steps", "text", "then"];
/// Ways to say that there is no route, without their fillers.
const DENIALS: [&str; 6] = ["impossible", "infeasible", "no", "nosolution", "none", "unsolvable"];
/// Phrases for taking stairs, in which "up" is not north.
const STAIRS: [(&str, &str); 3] =
    [("up the stairs", "upstairs"), ("down the stairs", "downstairs"), ("take the stairs", "stairs")];
const WAITS: [&str; 3] = ["pause", "stay", "wait"];
const ARROWS: [(char, Side); 4] = [('↑', Side::North), ('→', Side::East), ('↓', Side::South), ('←', Side::West)];
/// What may part moves or numbers.
const PUNCTUATION: &str = ",;:.!()[]{}<>|\"'`*=-_→";
/// maze-dataset's marks round a path, whose positions are row and column.
const PATH_MARKS: [&str; 2] = ["<PATH_START>", "<PATH_END>"];

#[derive(Debug, PartialEq)]
pub(super) enum Proposal {
    /// `None` is a wait.
    Moves(Vec<Option<Side>>),
    /// Pairs of numbers as they were written, and whether the text itself says that rows come first.
    Positions(Vec<[i64; 2]>, bool),
    NoRoute,
}

/// The last part of `text` between two marks. One that is missing is taken to be at that end.
fn between<'a>(text: &'a str, [opening, closing]: [&str; 2]) -> &'a str {
    let rest = text.rsplit_once(opening).map_or(text, |(_, rest)| rest);
    rest.split_once(closing).map_or(rest, |(inside, _)| inside)
}

/// The moves that there are besides those along rows and columns.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    /// This makes `NE` one move and not two.
    pub has_diagonals: bool,
    pub has_waits: bool,
}

/// An error says why the text is no route.
pub(super) fn read(text: &str, vocabulary: Vocabulary) -> Result<Proposal, String> {
    let quoted = text.trim_start().starts_with('"').then(|| serde_json::from_str::<String>(text).ok()).flatten();
    read_plain(quoted.as_deref().unwrap_or(text), vocabulary)
}

fn read_plain(whole: &str, Vocabulary { has_diagonals, has_waits }: Vocabulary) -> Result<Proposal, String> {
    let text = between(between(whole, ["<answer>", "</answer>"]), PATH_MARKS).to_lowercase();
    let text = if has_waits { with_dots_as_waits(&text) } else { text };
    let text = STAIRS.iter().fold(text, |text, (phrase, word)| text.replace(phrase, word));
    let arrow = |c: char| ARROWS.iter().find(|arrow| arrow.0 == c).map(|arrow| arrow.1);
    let is_gap = |c: char| c.is_whitespace() || PUNCTUATION.contains(c);
    if text.chars().all(|c| is_gap(c) || arrow(c).is_some()) {
        return Ok(Proposal::Moves(text.chars().filter_map(arrow).map(Some).collect()));
    }
    // A hyphen may join two words or be a minus, and a point may be in a number.
    let words = text.split(|c: char| is_gap(c) && !matches!(c, '-' | '_' | '.'));
    let words =
        words.map(|word| word.trim_end_matches(is_gap)).filter(|word| !word.is_empty() && !FILLERS.contains(word));
    let words: Vec<_> = words.collect();
    if words.len() <= 2 && DENIALS.contains(&&*words.concat()) {
        return Ok(Proposal::NoRoute);
    }
    if words.first().is_some_and(|word| word.contains(|c: char| c.is_ascii_digit())) {
        let mut groups = text.split(['(', '[']).skip(1).filter_map(|rest| rest.split_once([')', ']']));
        if groups.next().is_some_and(|(inside, _)| inside.split(',').count() == 3) {
            return Err("a position has two numbers; on floors, y counts the rows of all of them".into());
        }
        return Ok(Proposal::Positions(pairs(&words)?, PATH_MARKS.iter().any(|mark| whole.contains(mark))));
    }
    let mut moves = Vec::new();
    // W is west, unless other moves are among the letters of up, down, left and right.
    let is_run = |word: &str| word.chars().all(|c| "udlrw".contains(c));
    let w_waits = has_waits && words.iter().any(|word| is_run(word) && word.contains(['u', 'd', 'l', 'r']));
    for word in words {
        if has_waits && WAITS.contains(&word) {
            moves.push(None);
            continue;
        }
        for (i, part) in word.split(|c| c == 'w' && w_waits && is_run(word)).enumerate() {
            let sides = moves_of(part, has_diagonals).ok_or_else(|| format!("{} is no move", quoted(word)))?;
            moves.extend((i > 0).then_some(None).into_iter().chain(sides.into_iter().map(Some)));
        }
    }
    Ok(Proposal::Moves(moves))
}

/// In a text of nothing but letters of moves, a full stop is a wait wherever it stands.
fn with_dots_as_waits(text: &str) -> String {
    let is_plain = text.chars().all(|c| "udlrnesw.,".contains(c) || c.is_whitespace());
    if is_plain { text.replace('.', " wait ") } else { text.into() }
}

/// One name of a side, or several that are joined by hyphens, or a run of the letters of one alphabet.
fn moves_of(word: &str, has_diagonals: bool) -> Option<Vec<Side>> {
    let is_straight =
        |side: &Side| !matches!(side, Side::NorthEast | Side::SouthEast | Side::SouthWest | Side::NorthWest);
    // Spelt out as a point of the compass, a diagonal is one whatever the grid.
    let is_whole =
        |side: &Side| has_diagonals || is_straight(side) || word.starts_with("north") || word.starts_with("south");
    if let Some(side) = Side::named(word).filter(is_whole) {
        return Some(vec![side]);
    }
    let is_run = |part: &str| ["udlr", "nesw"].iter().any(|letters| part.chars().all(|c| letters.contains(c)));
    let names = word.split(['-', '_']).flat_map(|part| {
        let is_run = is_run(part);
        part.split_inclusive(move |_| is_run)
    });
    names.map(Side::named).collect()
}

fn pairs(words: &[&str]) -> Result<Vec<[i64; 2]>, String> {
    let mut numbers = Vec::new();
    for word in words {
        // Only a hyphen at the start is a minus: `0,0-0,1` is two positions.
        let sign = if word.starts_with('-') { -1 } else { 1 };
        for (i, part) in word.trim_start_matches('-').split('-').enumerate() {
            let number = part
                .trim_end_matches(".0")
                .parse::<i64>()
                .map_err(|_| format!("{} is no whole number", quoted(word)))?;
            numbers.push(if i == 0 { sign * number } else { number });
        }
    }
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.into()),
        ([], _) => Err("one number is no route; give moves or positions".into()),
        _ => Err("the last position has only one number".into()),
    }
}
