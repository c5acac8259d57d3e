//! Deciding which symbols of a table are wall. A guess is always noted.

use super::{
    census::{BLOCKS, Census, FLOORS, INFINITIES, WALLS, letter},
    table::{Alphabet, Symbol, Table},
    token::plain,
};
use crate::{
    base::{
        error::{Result, quoted},
        hint::Message,
    },
    format::marks::end_of,
};

/// A symbol with more than this share of the border is an outer wall with a few doors in it.
const OUTER_WALL_SHARE: f64 = 0.75;
/// Zeros are floor by custom, so it takes more of the border to cast doubt on that.
const RING_OF_ZEROS_SHARE: f64 = 0.8;
/// In a table with fewer rows or columns than this, nearly all is border, and a ring tells nothing.
const LEAST_RINGED_SIDE: usize = 5;
/// The floor of an expanded maze is a little under half of it, and that of a hand-made map over a third.
const LATTICE_FLOOR_SHARE: f64 = 0.4;
const LEAST_FLOOR_SHARE: f64 = 1.0 / 3.0;

/// The names of the symbols that are wall. `chosen` holds the user's choice, or the walls of art.
pub(super) fn choose(
    census: &Census<'_>,
    chosen: Option<&str>,
    named: Option<Alphabet>,
    has_pieces: bool,
    notes: &mut Vec<Message>,
) -> Result<Vec<String>> {
    let table = census.0;
    if let Some(chosen) = chosen {
        let walls = matching(table, chosen);
        if walls.is_empty() {
            let message = format!("the wall symbol {} is nowhere in the file", quoted(chosen));
            return Err(table.place(0, 0).error(message).hint("wall", "choose one that is").among(census.all_names()));
        }
        return Ok(walls);
    }
    let infinities = table
        .symbols
        .iter()
        .map(|symbol| symbol.name.clone())
        .filter(|name| INFINITIES.contains(&name.as_str()))
        .collect::<Vec<_>>();
    if !infinities.is_empty() {
        // Ones beside zeros are the walls of a matrix. Alone, or among other numbers, they are costs or distances.
        let is_matrix = census.count("0") > 1 && census.has("1") && census.count("23") <= 2 && !census.has("456789");
        notes.push(Message::new(if is_matrix { "infinity and '1' are wall" } else { "infinity is wall" }).see("wall"));
        return Ok(infinities.into_iter().chain(is_matrix.then(|| "1".into())).collect());
    }
    if named == Some(Alphabet::Csv) && census.has("1") {
        return Ok(vec!["1".into()]);
    }
    if census.has_sure_walls() {
        return Ok(census.names(&format!("{WALLS}{BLOCKS}")));
    }

    let walls = guess(census, has_pieces)?;
    if !walls.is_empty() {
        notes.push(Message::new(format!("{} is wall", quoted(&walls.concat()))).see("wall").among(census.all_names()));
    }
    Ok(walls)
}

/// `chosen` lists characters, or tokens parted by commas. A token that is all of it is not also its characters.
fn matching(table: &Table, chosen: &str) -> Vec<String> {
    let is_one_token = table.symbols.iter().any(|symbol| {
        chosen.len() > 1 && symbol.name == plain(chosen) && chosen.parse::<u8>().is_err()
            || symbol.name.len() > 1 && symbol.name == chosen
    });
    let is_chosen = |symbol: &&Symbol| {
        chosen.split(',').any(|name| {
            name == symbol.name || name.parse::<u8>().is_err() && plain(name) == symbol.name && name.len() > 1
        }) || !is_one_token && letter(symbol).is_some_and(|c| chosen.contains(c))
    };
    table.symbols.iter().filter(is_chosen).map(|symbol| symbol.name.clone()).collect()
}

fn guess(census: &Census<'_>, has_pieces: bool) -> Result<Vec<String>> {
    let is_matrix = census.has("0") && census.has("1") && census.share("01") > 0.5;
    if is_matrix && zero_may_be_wall(census) {
        return Err(census
            .0
            .place(0, 0)
            .error("either 0 or 1 could be wall here")
            .hint("wall", "choose the wall symbol")
            .among(census.all_names()));
    }
    if is_matrix {
        return Ok(vec!["1".into()]);
    }
    let usual = commonest_candidate(census, has_pieces);
    if census.has(usual) {
        return Ok(census.names(usual));
    }
    Ok(strange_outer_wall(census).into_iter().collect())
}

/// Of the symbols that are sometimes wall, only the commonest can be.
fn commonest_candidate(census: &Census<'_>, has_pieces: bool) -> &'static str {
    let mut candidates = Vec::new();
    if census.has(" .") && !census.0.is_delimited {
        candidates.push("0");
    }
    candidates.push("1");
    if !has_pieces && (census.has(FLOORS) || census.has("Oo")) {
        candidates.push("*");
    }
    if !has_pieces {
        candidates.push("Xx");
    }
    candidates.into_iter().max_by_key(|candidate| census.count(candidate)).unwrap_or_default()
}

/// A symbol with no other meaning that runs round the table.
fn strange_outer_wall(census: &Census<'_>) -> Option<String> {
    let table = census.0;
    if table.rows.len() < 3 || table.symbols.len() < 2 {
        return None;
    }
    let has_meaning = |c: char| FLOORS.contains(c) || "OoXxTt~*^<>".contains(c) || end_of(c).is_some();
    let mut strange = table.symbols.iter().filter(|symbol| !letter(symbol).is_some_and(has_meaning));
    strange.find(|symbol| census.border_share(&symbol.name) > OUTER_WALL_SHARE).map(|symbol| symbol.name.clone())
}

/// Whether 0 makes as good a wall as 1. In a matrix 1 is wall by custom, unless the 0s stand just
/// where an expanded maze has its posts; rows of bare digits have no such custom.
fn zero_may_be_wall(census: &Census<'_>) -> bool {
    let table = census.0;
    let (width, height) = (table.width(), table.rows.len());
    let is_ringed = width.min(height) >= LEAST_RINGED_SIDE && census.border_share("0") > RING_OF_ZEROS_SHARE;
    if is_ringed && census.share("1") > LATTICE_FLOOR_SHARE && zeros_are_posts(census) {
        return true;
    }
    if table.is_delimited {
        return false;
    }
    // Contest problems walk on 1 from corner to corner.
    let ones_link_corners = census.is_at(0, 0, "1")
        && census.is_at(width - 1, height - 1, "1")
        && census.border_share("1") < OUTER_WALL_SHARE
        && table.symbols.len() == 2;
    ones_link_corners || is_ringed && census.share("1") > LEAST_FLOOR_SHARE
}

/// Whether no 1 stands on a post of an expanded maze, and no 0 on a cell.
fn zeros_are_posts(census: &Census<'_>) -> bool {
    let width = census.0.width();
    (0..census.0.rows.len()).all(|y| {
        let intruder = if y % 2 == 0 { "1" } else { "0" };
        (y % 2..width).step_by(2).all(|x| !census.is_at(x, y, intruder))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed(rows: &str) -> Option<String> {
        guess(&Census(&Table::of_characters(rows)), false).ok().map(|walls| walls.concat())
    }

    #[test]
    fn the_commonest_candidate_is_wall() {
        assert_eq!(guessed("xxxx\nx*.x\nxxxx").unwrap(), "x");
        assert_eq!(guessed("****\n*x.*\n****").unwrap(), "*");
        assert_eq!(guessed("0000\n0..0\n0000").unwrap(), "0");
    }

    #[test]
    fn a_strange_symbol_is_wall_only_round_the_border() {
        assert_eq!(guessed("@@@@\n@..@\n@@@@").unwrap(), "@");
        assert_eq!(guessed("....\n.@@.\n....").unwrap(), "");
    }

    #[test]
    fn one_is_wall_unless_zero_is_as_likely() {
        assert_eq!(guessed("11111\n10001\n10111\n10001\n11111").unwrap(), "1");
        assert_eq!(guessed("0000000\n0111110\n0100010\n0111110\n0000000"), None);
        assert_eq!(guessed("1100\n0100\n0111"), None);
    }

    #[test]
    fn a_chosen_token_is_not_also_its_characters() {
        let mut table = Table::delimited();
        table.start_row(1).unwrap();
        ["10", "1", "0"].iter().for_each(|token| table.push(token, Default::default()).unwrap());
        assert_eq!(matching(&table, "10"), ["10"]);
        assert_eq!(matching(&table, "1"), ["1"]);
    }
}
