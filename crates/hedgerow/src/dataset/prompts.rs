//! The question that a language model is asked about a maze.

use std::str::FromStr;

use super::labels::{is_on_squares, neighbours};
use crate::{
    base::{
        error::{Error, Place, Result},
        names,
        pos::Pos,
    },
    grid::kinds::GridKind,
    model::{
        expand::tile_of,
        map::Terrain,
        maze::Maze,
        rule::{PuzzleKind, Rule},
        subject::Subject,
    },
    puzzle::notation::{Notation, TokenKind},
};

const STYLES: [(&str, &str); 3] = [
    ("grid", "Find a shortest route through this maze, from S to G.\n\n{grid}\n\n{legend}{rule}\n\n{unit} {answer}"),
    (
        "list",
        "Find a shortest route through this maze, from {start} to {goal}. Each line has a place, and then all that can be reached from it in one step.\n\n{list}{rule}\n\n{unit} {answer}",
    ),
    ("picture", "{picture} Find a shortest route from the green dot to the red star.{rule}\n\n{unit} {answer}"),
];
const FIELDS: [&str; 11] =
    ["grid", "legend", "list", "picture", "rule", "unit", "answer", "start", "goal", "width", "height"];

/// How each maze of a benchmark is put to a model. It parses from `grid`, `list` and `picture`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompts {
    /// Each piece of text, with the field that follows it.
    parts: Vec<(String, &'static str)>,
}

impl FromStr for Prompts {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let style = STYLES.iter().find(|style| style.0.eq_ignore_ascii_case(name));
        Self::template(style.ok_or_else(|| names::unknown("style of prompt", name, &STYLES.map(|style| style.0)))?.1)
    }
}

impl Prompts {
    /// A text in which `{grid}`, `{list}` or `{picture}` states the maze. It may also have `{legend}`, `{rule}`, `{unit}`, `{answer}`,
    /// `{start}`, `{goal}`, `{width}` and `{height}`. Other braces stay as they are.
    pub fn template(text: &str) -> Result<Self> {
        let (text, mut parts, mut from) = (text.replace("\r\n", "\n"), Vec::new(), 0);
        for (at, _) in text.match_indices('{') {
            let rest = &text[at + 1..];
            let after = rest.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
            let name = &rest[..rest.len() - after.len()];
            // As in `\boxed{answer}`.
            let is_latex = text[..at].trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('\\');
            if after.starts_with('}') && !name.is_empty() && !is_latex {
                let Place { line, column } = Place::of(&text, at);
                let unknown = || names::unknown("field", name, &FIELDS).into_input().at(line, column);
                parts.push((
                    text[from..at].into(),
                    FIELDS.into_iter().find(|&field| field == name).ok_or_else(unknown)?,
                ));
                from = text.len() - after.len() + 1;
            }
        }
        parts.push((text[from..].trim_end().into(), ""));
        let prompts = Self { parts };
        if !["grid", "list", "picture"].into_iter().any(|field| prompts.has(field)) {
            return Err(Error::input("the template does not state the maze; put {grid}, {list} or {picture} in it"));
        }
        Ok(prompts)
    }

    pub(super) fn has(&self, field: &str) -> bool {
        self.parts.iter().any(|part| part.1 == field)
    }

    /// `may_be_unsolvable` holds for the whole benchmark, so that no prompt tells.
    pub(super) fn about(&self, subject: Subject<'_>, may_be_unsolvable: bool) -> Result<String> {
        if subject.puzzle().is_some() && !self.has("rule") {
            return Err(Error::usage("these mazes have a rule, and the template does not state it; put {rule} in it"));
        }
        let question = PosedMaze {
            subject,
            is_listed: !self.has("grid") && !self.has("picture"),
            is_pictured: self.has("picture"),
        };
        let mut text = String::new();
        for (before, field) in &self.parts {
            text += before;
            text += &match *field {
                "grid" => question.grid()?,
                "legend" => question.legend(),
                "list" => question.list(),
                "picture" => question.picture(),
                "rule" => question.rule(),
                "unit" => question.unit()?,
                "answer" => question.answer(may_be_unsolvable)?,
                "start" => spelt(subject.start().unwrap_or_default()),
                "goal" => spelt(subject.goals()[0]),
                "width" => subject.size().width.to_string(),
                "height" => subject.size().height.to_string(),
                _ => String::new(),
            };
        }
        Ok(text)
    }
}

fn spelt(pos: Pos) -> String {
    format!("({pos})")
}

struct PosedMaze<'a> {
    subject: Subject<'a>,
    /// Whether the answer is positions, since nothing shows which way is up.
    is_listed: bool,
    is_pictured: bool,
}

impl PosedMaze<'_> {
    fn place(&self) -> &'static str {
        if matches!(self.subject, Subject::Maze(_)) { "cell" } else { "tile" }
    }

    fn extent(&self) -> String {
        let size = self.subject.size();
        format!("{} {}s wide and {} high", size.width, self.place(), size.height)
    }

    fn grid(&self) -> Result<String> {
        let (expanded, start, goals) =
            (matches!(self.subject, Subject::Maze(_)), self.subject.start(), self.subject.goals());
        let tiles = match self.subject {
            Subject::Maze(maze) => &Maze { rule: None, ..maze.clone() }.to_map().map_err(|_| {
                Error::usage("a grid of characters shows only flat squares, without bridges")
                    .hint("prompts=list", "list the passages")
            })?,
            Subject::Map(map) => map,
        };
        let is = |end: &Pos, tile: Pos| tile == if expanded { tile_of(*end) } else { *end };
        let symbol = |tile: Pos| match tile {
            _ if start.iter().any(|start| is(start, tile)) => 'S',
            _ if goals.iter().any(|goal| is(goal, tile)) => 'G',
            _ if tiles.terrain(tile) == Terrain::Wall || tiles.end_at("", tile).is_err() => '#',
            _ if expanded && tile.x & tile.y & 1 == 0 => ' ',
            _ => '.',
        };
        let rows = (0..tiles.height()).map(|y| (0..tiles.width()).map(|x| symbol(Pos::new(x, y))).collect::<String>());
        Ok(rows.collect::<Vec<_>>().join("\n"))
    }

    fn legend(&self) -> String {
        let symbols = match self.subject {
            Subject::Maze(_) => {
                "S, G and each dot are cells. Between two neighbouring cells, a space is an opening and # is a wall."
            }
            Subject::Map(_) => "Each character is a tile: # is a wall, and S, G and each dot are floor.",
        };
        format!("The maze is {}. {symbols}", self.extent())
    }

    fn list(&self) -> String {
        let size = self.subject.size();
        let places: Vec<_> = match self.subject {
            Subject::Maze(maze) => maze.grid.cells().collect(),
            Subject::Map(map) => (0..size.height)
                .flat_map(|y| (0..size.width).map(move |x| Pos::new(x, y)))
                .filter(|&pos| map.end_at("", pos).is_ok())
                .collect(),
        };
        let line = |pos: Pos| {
            let beyond: Vec<_> = neighbours(self.subject, pos).into_iter().map(spelt).collect();
            format!("{}: {}", spelt(pos), if beyond.is_empty() { "nothing".into() } else { beyond.join(" ") })
        };
        places.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn picture(&self) -> String {
        match self.subject {
            Subject::Map(_) => format!("The picture shows a maze that is {}. Black tiles are walls.", self.extent()),
            Subject::Maze(maze) if maze.crossings.is_some() => {
                format!(
                    "The picture shows a maze of paths that is {}. A step under a bridge goes straight on, to the cell beyond it.",
                    self.extent()
                )
            }
            Subject::Maze(_) if self.subject.puzzle() == Some(PuzzleKind::NoLeftTurn) => {
                format!("The picture shows a maze of streets that is {}.", self.extent())
            }
            Subject::Maze(maze) if maze.grid.kind() == GridKind::Circle => {
                "The picture shows a round maze. Black lines are walls.".into()
            }
            Subject::Maze(_) => format!("The picture shows a maze that is {}. Black lines are walls.", self.extent()),
        }
    }

    /// After a blank line, unless there is none.
    fn rule(&self) -> String {
        let Some((notation, rule)) = Notation::of(self.subject).zip(self.subject.rule()) else { return String::new() };
        let instruction =
            if self.is_pictured { notation.instruction } else { notation.instruction.replace("the star", "the goal") };
        let mut lines = vec![format!("\n\nThere is a rule. {instruction}")];
        let things: Vec<_> = match rule {
            _ if self.is_pictured => Vec::new(),
            Rule::Sums { questions, labels } => {
                let questions = questions.iter().map(|own| format!("{} has the question {}", spelt(own.at), own.text));
                questions
                    .chain(labels.iter().map(|own| format!("{} has the answer {}", spelt(own.at), own.text)))
                    .collect()
            }
            _ => Vec::from_iter(notation.tokens.iter().map(|token| {
                let what = match token.kind {
                    TokenKind::Label | TokenKind::Question => format!("the label {}", token.text),
                    TokenKind::Item => "an item".into(),
                    TokenKind::Key(_) => format!("the key {}", token.text),
                    TokenKind::Gate(_) => format!("the gate {}", token.text),
                    TokenKind::Number => format!("the number {}", token.text),
                    TokenKind::Arrow(to) => format!("an arrow to {}", spelt(to)),
                };
                format!("{} has {what}", spelt(token.at))
            })),
        };
        if !things.is_empty() && !self.is_listed {
            lines.push(self.coordinates());
        }
        lines.into_iter().chain(things).collect::<Vec<_>>().join("\n")
    }

    fn coordinates(&self) -> String {
        format!("A {} is (x,y): its column from the left and its row from the top, both from 0.", self.place())
    }

    fn moves(&self) -> Result<&'static str> {
        match self.subject {
            _ if is_on_squares(self.subject) => Ok("up, down, left or right"),
            Subject::Maze(maze) if maze.grid.kind() == GridKind::Hex && !maze.grid.has_links() => {
                Ok("east, west, north-east, north-west, south-east or south-west")
            }
            _ => Err(Error::usage("the moves on this grid have no names to ask for")
                .hint("prompts=list", "list the passages")
                .advice("write a template without {unit} and {answer}, and judge drawings")),
        }
    }

    fn unit(&self) -> Result<String> {
        let what = match (self.subject.puzzle(), self.subject) {
            (Some(PuzzleKind::Ice), _) => "One move is a whole slide".into(),
            (Some(PuzzleKind::Jump), _) => "One move is a whole jump".into(),
            (_, Subject::Maze(_)) if !self.is_listed && !self.is_pictured => {
                "One move goes from a cell to the next cell, which is two characters on".into()
            }
            _ => format!("One move goes from a {0} to the next {0}", self.place()),
        };
        Ok(match self.is_listed {
            true if is_on_squares(self.subject) => format!("{} {what}.", self.coordinates()),
            true => format!("{what}."),
            false => format!("{what}: {}.", self.moves()?),
        })
    }

    fn answer(&self, may_be_unsolvable: bool) -> Result<String> {
        let form = match self.is_listed {
            true => "the places of the route in order, with the start and the goal, in the form <answer>(x,y) (x,y) ...</answer>".into(),
            false => {
                let some: Vec<_> = self.moves()?.split([',', ' ']).filter(|name| name.len() > 2 || *name == "up").collect();
                format!("your moves in order, in the form <answer>{}, {}, {}</answer>", some[0], some[2], some[2])
            }
        };
        let none = if may_be_unsolvable { " If there is no route, end with <answer>no route</answer>." } else { "" };
        Ok(format!("End your reply with {form}.{none}"))
    }
}
