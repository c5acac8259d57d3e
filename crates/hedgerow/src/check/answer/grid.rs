//! An answer that is the maze with the route marked on it, or a mask of the route.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Range,
};

use super::phrase::Proposal;
use crate::{
    base::pos::{Pos, Size},
    model::{
        expand::tile_of,
        map::{Map, Terrain},
        side::Side,
        subject::Subject,
    },
};

/// Rows of two numbers are positions.
const NARROWEST: u32 = 3;
/// No tile takes more bytes in a row, with its comma and its space.
const MOST_BYTES: usize = 8;
/// A grid of characters is this maze if so many in a hundred of its walls are there.
const LEAST_ALIKE: usize = 80;
/// Where marks touch at their sides, the search for one line through them all takes up to so many steps.
const MOST_TRIES: u32 = 200_000;
const WALLS: &str = "#█▓■⬛";
const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

/// The `count` symbols of a row or of a whole grid, if it has so many.
fn symbols(text: &str, count: usize) -> Option<Vec<char>> {
    if text.len() < count || text.len() > MOST_BYTES * (count + 1) {
        return None;
    }
    let is_numeric = text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "[],".contains(c));
    if is_numeric && text.contains(|c: char| c.is_ascii_digit()) {
        let is_a_pair =
            |part: &str| part.matches(',').count() == 1 && part.bytes().filter(u8::is_ascii_digit).count() == 2;
        let first = text.split(['[', ']']).find(|part| part.contains(|c: char| c.is_ascii_digit()));
        if first.is_some_and(is_a_pair) || text.split_whitespace().all(is_a_pair) {
            return None;
        }
        return Some(text.chars().filter(char::is_ascii_digit).collect()).filter(|all: &Vec<_>| all.len() == count);
    }
    let bare = text.trim_matches(['\n', '\r']);
    let spaced = bare.trim().split(' ').filter_map(|symbol| symbol.parse().ok()).collect();
    let unquoted = bare.trim().trim_matches(['"', ',', '[', ']']).chars().filter(|c| !"\",\n".contains(*c)).collect();
    [bare.chars().collect(), unquoted, spaced].into_iter().find(|all: &Vec<_>| all.len() == count)
}

/// The marked places of a grid of `width`. Characters need the `tiles` that they redraw.
fn marks(symbols: &[char], width: usize, tiles: Option<&Map>) -> Option<BTreeSet<Pos>> {
    let all = || symbols.iter().enumerate().map(|(i, &symbol)| (Pos::at(i % width, i / width), symbol));
    let those = |is_marked: &dyn Fn(char) -> bool| {
        all().filter(|own| is_marked(own.1)).map(|own| own.0).collect::<BTreeSet<_>>()
    };
    if symbols.iter().all(char::is_ascii_digit) {
        // The Hierarchical Reasoning Model has 1 for wall and 2 for floor, and others have 0 and 1 for those.
        let least = if symbols.iter().all(|&digit| digit <= '1') {
            '1'
        } else if symbols.contains(&'0') {
            '2'
        } else {
            '3'
        };
        let walls = those(&|digit| digit == '1');
        let are_walls = |tiles: &Map| !walls.is_empty() && walls.iter().all(|&pos| tiles.terrain(pos) == Terrain::Wall);
        return (least == '1' || tiles.is_some_and(are_walls)).then(|| those(&|digit| digit >= least));
    }
    let (tiles, mut counts) = (tiles?, BTreeMap::<_, usize>::new());
    all().filter(|own| tiles.terrain(own.0) == Terrain::Wall).for_each(|own| *counts.entry(own.1).or_default() += 1);
    let (wall, count) = counts.iter().max_by_key(|own| own.1).map_or(('#', 0), |(&wall, &count)| (wall, count));
    let is_alike = 100 * count >= LEAST_ALIKE * counts.values().sum::<usize>()
        && WALLS.contains(wall)
        && symbols.contains(&if count == 0 { '.' } else { wall })
        && !symbols.contains(&',');
    let is_end = |symbol| "SGEAB".contains(symbol);
    let is_route = |symbol: char| symbol != wall && !" ._·".contains(symbol) && !is_end(symbol);
    // In our own prompts a dot is a cell, so it marks the route only if it is in a passage too.
    let has_dotted_route = symbols.contains(&' ') && symbols.windows(2).any(|pair| pair == ['.'; 2]);
    let has_route = symbols.iter().any(|&own| is_route(own));
    Some(those(&|symbol| if has_route { is_route(symbol) } else { has_dotted_route && symbol == '.' }))
        .filter(|marks| is_alike && !marks.is_empty())
}

/// The line from the start through `marks`, whose steps are those of `step`, to a goal or else as far as it goes.
fn shortest(start: Pos, goals: &[Pos], step: impl Fn(Pos, Side) -> Option<Pos>) -> Vec<Pos> {
    let (mut before, mut waiting, mut last) = (BTreeMap::from([(start, start)]), VecDeque::from([start]), start);
    while let Some(pos) = waiting.pop_front().filter(|_| !goals.contains(&last)) {
        last = pos;
        for next in SIDES.into_iter().filter_map(|side| step(pos, side)) {
            before.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                pos
            });
        }
    }
    let mut line: Vec<_> =
        std::iter::successors(Some(last), |pos| Some(before[pos]).filter(|_| *pos != start)).collect();
    line.reverse();
    line
}

/// One line to a goal that has `count` places, by depth-first search.
fn through_all(start: Pos, goals: &[Pos], count: usize, step: impl Fn(Pos, Side) -> Option<Pos>) -> Option<Vec<Pos>> {
    let (mut line, mut taken) = (vec![(start, SIDES.into_iter())], BTreeSet::from([start]));
    for _ in 0..MOST_TRIES {
        let length = line.len();
        let (pos, sides) = line.last_mut()?;
        if length == count && goals.contains(pos) {
            return Some(line.into_iter().map(|own| own.0).collect());
        }
        match sides.find_map(|side| step(*pos, side).filter(|&next| taken.insert(next))) {
            Some(next) => line.push((next, SIDES.into_iter())),
            None => _ = taken.remove(&line.pop()?.0),
        }
    }
    None
}

/// The walk that `marks` make on `board`, or a mark that is off it. A line that meets a wall is left for the judge.
fn walk(mut marks: BTreeSet<Pos>, board: Subject<'_>) -> Result<Vec<Pos>, Pos> {
    let (start, goals) = (board.start().unwrap_or_default(), board.goals());
    marks.extend(goals.iter().chain([&start]));
    let open = |pos, side| board.step(pos, side).filter(|next| marks.contains(next));
    let line = shortest(start, goals, open);
    if !line.last().is_some_and(|end| goals.contains(end)) {
        let forced = shortest(start, goals, |pos, side| side.beyond_tile(pos).filter(|next| marks.contains(next)));
        return Ok(if forced.last().is_some_and(|end| goals.contains(end)) { forced } else { line });
    }
    let on_it: BTreeSet<_> = line.iter().chain(goals).collect();
    match marks.iter().find(|mark| !on_it.contains(mark)) {
        Some(&stray) => through_all(start, goals, marks.len() + 1 - goals.len(), open).ok_or(stray),
        None => Ok(line),
    }
}

/// The last grid of `size` in `text` that has marks.
fn last_of(text: &str, size: Size, tiles: Option<&Map>) -> Option<(Range<usize>, BTreeSet<Pos>)> {
    let (width, height) = (size.width as usize, size.height as usize);
    if let Some(marks) = symbols(text, width * height).and_then(|all| marks(&all, width, tiles)) {
        return Some((0..text.len(), marks));
    }
    let (mut rows, mut end, mut last) = (Vec::new(), 0, None);
    for line in text.split_inclusive('\n').chain([""]) {
        match symbols(line, width) {
            Some(row) if rows.len() <= height => rows.push((end, row)),
            Some(_) => {}
            None if rows.len() == height => {
                let (start, all) = (rows[0].0, rows.drain(..).flat_map(|row| row.1).collect::<Vec<_>>());
                last = marks(&all, width, tiles).map(|marks| (start..end, marks)).or(last);
            }
            None => rows.clear(),
        }
        end += line.len();
    }
    last
}

/// Where in `text` the last such answer is, and its route.
pub(super) fn last(text: &str, subject: Subject<'_>) -> Option<(Range<usize>, Proposal)> {
    let size = subject.size();
    if (text.len() as u64) < size.area() || subject.puzzle().is_some() {
        return None;
    }
    let proposal = |walk: Result<Vec<Pos>, Pos>| match walk {
        Ok(walk) => Proposal::Positions(walk.into_iter().map(|pos| [pos.x.into(), pos.y.into()]).collect(), false),
        Err(stray) => Proposal::Stray(stray),
    };
    let on = |tiles| {
        last_of(text, size, tiles)
            .filter(|_| size.width >= NARROWEST)
            .map(|(span, marks)| (span, proposal(walk(marks, subject))))
    };
    let maze = match subject {
        Subject::Map(map) => return on(Some(map)),
        Subject::Maze(maze) => maze,
    };
    let tiles = maze.to_map().ok()?;
    let Some((span, mut marks)) = last_of(text, tiles.size(), Some(&tiles)) else { return on(None) };
    // The outer wall has only doors to mark.
    marks.retain(|mark| (1..tiles.width() - 1).contains(&mark.x) && (1..tiles.height() - 1).contains(&mark.y));
    let cell = |tile: Pos| Pos::new(tile.x.saturating_sub(1) / 2, tile.y.saturating_sub(1) / 2);
    let cells = |tiles: Vec<Pos>| tiles.into_iter().filter(|&tile| tile_of(cell(tile)) == tile).map(cell).collect();
    let walked = match marks.iter().all(|&mark| tile_of(cell(mark)) == mark) {
        true => walk(marks.into_iter().map(cell).collect(), subject),
        false => walk(marks, (&tiles).into()).map(cells).map_err(cell),
    };
    Some((span, proposal(walked)))
}
