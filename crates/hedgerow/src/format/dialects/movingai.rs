//! The maps and scenarios of the Moving AI pathfinding benchmarks (Sturtevant 2012).

use std::{io::Write, path::Path};

use super::{sketch, sketch::Sketch};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, quoted},
        memory,
        pos::{Pos, Size},
    },
    draw::Diagram,
    format::{
        context::Context,
        input::load,
        text,
        text::{Line, decode::Decoded, plain::cleaned, prose::is_prose},
        tile_rows::Tiles,
    },
    model::{
        draft::Found,
        map::{Map, Moves, Terrain},
    },
    solve::{Search, Solver, jump::JumpPointSearch},
};

/// The value on a header line that begins with `key`.
fn value<'a>(line: &'a Line<'_>, key: &str) -> Option<&'a str> {
    let mut words = line.text.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case(key)).map(|_| words.next().unwrap_or_default())
}

fn header<'a, 'b>(lines: &'a [Line<'b>]) -> impl Iterator<Item = &'a Line<'b>> {
    lines.iter().take(30)
}

pub(crate) fn is_map(lines: &[Line<'_>]) -> bool {
    header(lines).any(|line| value(line, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile")))
        || ["height", "width", "map"].iter().all(|key| header(lines).any(|line| value(line, key).is_some()))
}

pub(crate) fn read(lines: &[Line<'_>], context: &mut Context<'_>) -> Result<Found> {
    let missing = |key: &str| {
        lines[0]
            .place(0)
            .error(format!("the header has no line '{key}'; a map begins with type octile, height H, width W and map"))
    };
    let [height, width] = ["height", "width"]
        .map(|key| header(lines).find_map(|line| value(line, key)?.parse::<usize>().ok()).ok_or_else(|| missing(key)));
    let (height, width) = (height?, width?);
    let start = header(lines).position(|line| value(line, "map") == Some("")).ok_or_else(|| missing("map"))?;
    let mut rows = memory::collect(lines[start + 1..].iter().filter(|line| !line.is_blank()))?;
    while rows.len() > height && rows.pop_if(|line| is_prose(line)).is_some() {}
    if let Some(line) = rows.iter().find(|line| line.text.trim_start().chars().count() != width) {
        return Err(line
            .place(0)
            .error(format!("this row is not {width} tiles long, as the header says; correct one or the other")));
    }
    if rows.len() != height {
        return Err(lines[start]
            .place(0)
            .error(format!("the header says {height} rows, but {} follow; the file may be cut short", rows.len())));
    }

    let mut map = Map::solid(width as u64, height as u64)?;
    map.moves = Moves::Eight;
    context.takes_wall = true;
    let chosen = context.options.wall.as_deref();
    for (y, line) in rows.iter().enumerate() {
        let row = line.text.trim_start();
        for (x, c) in row.chars().enumerate() {
            match c.to_ascii_uppercase() {
                _ if chosen.is_some_and(|walls| walls.contains(c)) => {}
                '@' | 'O' | 'T' if chosen.is_none() => {}
                'W' => map.set_terrain(Pos::at(x, y), Terrain::Water)?,
                ground if matches!(ground, '.' | 'G' | 'S') || chosen.is_some() => map.floor.set(map.frame.at(x, y)),
                _ => {
                    let message = format!("{} is no Moving AI terrain", quoted(&c.to_string()));
                    return Err(line
                        .place(line.text.len() - row.len() + x)
                        .error(message)
                        .advice("use . G S @ O T W")
                        .hint("wall", "choose the wall symbols"));
                }
            }
        }
        context.meter.advance(width)?;
    }
    Ok(Found::Map(map))
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let Tiles { width, height, .. } = Tiles::of(diagram)?;
    writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap")?;
    sketch::write(diagram, Sketch::MovingAi, out)
}

/// A Moving AI `.scen` file: pairs of ends on one map, each with its published length.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    rows: Vec<ScenarioRow>,
}

/// One problem of a [`Scenario`].
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioRow {
    line: usize,
    size: Size,
    start: Pos,
    goal: Pos,
    expected: f64,
}

impl ScenarioRow {
    /// Where the route begins.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where the route ends.
    pub fn goal(&self) -> Pos {
        self.goal
    }

    /// The published length. Between two different tiles, 0 means that there is no route.
    pub fn expected(&self) -> f64 {
        self.expected
    }

    /// Whether `length` is the published one, which is rounded: they may differ by 0.01.
    pub fn matches(&self, length: Option<f64>) -> bool {
        let expected = (self.expected != 0.0 || self.start == self.goal).then_some(self.expected);
        length
            .zip(expected)
            .map_or(length.is_none() && expected.is_none(), |(found, published)| (found - published).abs() <= 0.01)
    }

    fn parse(line: &Line<'_>) -> Option<Self> {
        // The name of the map may hold spaces, so the numbers are counted from the right.
        let fields: Vec<_> = line.text.split_whitespace().rev().take(8).collect();
        let [expected, ref numbers @ .., _] = fields[..] else { return None };
        let numbers: Vec<u32> = numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [goal_y, goal_x, start_y, start_x, height, width] = numbers[..] else { return None };
        let expected = expected.parse().ok().filter(|length: &f64| length.is_finite())?;
        Some(Self {
            line: line.number,
            size: Size::new(width, height),
            start: Pos::new(start_x, start_y),
            goal: Pos::new(goal_x, goal_y),
            expected,
        })
    }
}

impl Scenario {
    /// Reads the contents of a `.scen` file.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let decoded = Decoded::new(bytes.as_ref())?;
        let source = cleaned(&decoded.text)?;
        let mut rows = Vec::new();
        for line in text::lines(&source)?.iter().filter(|line| !line.is_blank() && value(line, "version").is_none()) {
            let malformed = || {
                line.place(0).error("a row should be: bucket, map, width, height, start x and y, goal x and y, length; correct this one")
            };
            memory::push(&mut rows, ScenarioRow::parse(line).ok_or_else(malformed)?)?;
        }
        if rows.is_empty() {
            Err(Error::input("the scenario has no rows; check that it is the right file"))
        } else {
            Ok(Self { rows })
        }
    }

    /// Reads the `.scen` file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(Self::read).map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// The problems, in the order of the file.
    pub fn rows(&self) -> &[ScenarioRow] {
        &self.rows
    }

    /// The length of a shortest route for each row, or `None` where there is no route or an end
    /// is inside a wall. It is an error when the scenario is for a map of another size.
    pub fn solve(&self, map: &Map) -> Result<Vec<Option<f64>>> {
        self.solve_with(map, &Control::new())
    }

    /// Like [`solve`](Self::solve), with progress and cancellation.
    pub fn solve_with(&self, map: &Map, control: &Control) -> Result<Vec<Option<f64>>> {
        let size = map.size();
        let is_foreign = |row: &&ScenarioRow| {
            let is_off = |pos: Pos| pos.x >= size.width || pos.y >= size.height;
            row.size != size && row.size != Size::new(size.height, size.width) || is_off(row.start) || is_off(row.goal)
        };
        if let Some(row) = self.rows.iter().find(is_foreign) {
            let message = format!(
                "this row goes from {} to {} on a map of {}, and the map is {size}; give the scenario's own map",
                row.start, row.goal, row.size
            );
            return Err(Error::input(message).at(row.line, 1));
        }
        let (mut meter, quiet) = (control.meter("Solving", self.rows.len()), control.quiet());
        let mut jumper = JumpPointSearch::of(map)?;
        let mut length = |row: &ScenarioRow| {
            meter.tick()?;
            meter.poll()?;
            if map.end_at("start", row.start).and(map.end_at("goal", row.goal)).is_err() {
                return Ok(None);
            }
            let route = match &mut jumper {
                Some(jumper) => jumper.route(row.start, row.goal, &mut quiet.meter("Solving", 1))?,
                None => Search::shortest()
                    .solver(Solver::Auto)
                    .start(row.start)
                    .goal(row.goal)
                    .solve_with(map, &quiet)?
                    .into_route(),
            };
            Ok(route.map(|route| route.length()))
        };
        self.rows.iter().map(&mut length).collect()
    }
}
