//! A maze or a map as a package holds it.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::edit::positions;
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    draw::style::Style,
    format::{Format, dialects::json::puzzle_keys::PuzzleKeys, document::Document, drawing::Drawing},
    model::{map::Map, maze::Maze, subject::Subject},
    recipe::{Recipe, endless::Endless, growth::Growth},
    sight::plan::Plan,
};

#[derive(Clone)]
pub struct Figure {
    pub document: Arc<Document>,
    /// What is drawn on it, if it stands for a plan.
    pub(super) plan: Option<Plan>,
    /// The endless maze that it is a window of. That keeps the parts that were stepped in.
    endless: Arc<OnceLock<Endless>>,
}

#[derive(Serialize)]
pub struct Facts {
    unit: &'static str,
    width: u32,
    height: u32,
    start: Option<[u32; 2]>,
    goals: Vec<[u32; 2]>,
    recipe: Option<String>,
    /// A map has none.
    grid: Option<&'static str>,
    has_rings: bool,
    floors: u32,
    links: Vec<[[u32; 2]; 2]>,
    picture_size: Option<(f64, f64)>,
    puzzle: Option<PuzzleKeys>,
}

impl Figure {
    pub fn new(document: impl Into<Document>) -> Self {
        Self { document: Arc::new(document.into()), plan: None, endless: Arc::default() }
    }

    pub(super) fn with_plan(&self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self.clone() }
    }

    pub(super) fn endless(&self) -> Result<&Endless> {
        if let Some(endless) = self.endless.get() {
            return Ok(endless);
        }
        let endless = Endless::new(&self.maze()?.recipe().unwrap_or_default().parse()?)?;
        Ok(self.endless.get_or_init(|| endless))
    }

    pub fn subject(&self) -> Subject<'_> {
        self.document.subject()
    }

    pub fn map(&self) -> Result<&Map> {
        map_of(&self.document)
    }

    pub fn maze(&self) -> Result<&Maze> {
        let Subject::Maze(maze) = self.subject() else {
            return Err(Error::usage("this needs a maze; convert the map to one"));
        };
        Ok(maze)
    }

    pub fn facts(&self) -> Facts {
        let subject = self.subject();
        let maze = self.maze().ok();
        let kind = maze.map(|maze| maze.grid().kind());
        Facts {
            unit: subject.unit().name(),
            width: subject.size().width,
            height: subject.size().height,
            start: subject.start().map(Into::into),
            goals: subject.goals().iter().map(|&goal| goal.into()).collect(),
            recipe: self.document.recipe().map(Into::into),
            grid: kind.map(|kind| kind.name()),
            has_rings: kind.is_some_and(|kind| kind.has_rings()),
            floors: maze.map_or(1, |maze| maze.grid().floors()),
            links: maze.into_iter().flat_map(Maze::links).map(|ends| ends.map(Into::into)).collect(),
            picture_size: self.document.picture_size(),
            puzzle: PuzzleKeys::of(subject),
        }
    }

    /// The map of a maze, or the maze of a map.
    pub fn converted(&self) -> Result<Self> {
        Ok(Self::new(match self.subject() {
            Subject::Maze(maze) => self.document.changed_to(maze.to_map()?),
            Subject::Map(map) => self.document.changed_to(map.to_maze()?),
        }))
    }

    /// How the maze grew.
    pub fn growth(&self) -> Result<Growth> {
        let recipe =
            self.maze()?.recipe().ok_or_else(|| Error::usage("only a maze with a recipe knows how it grew"))?;
        recipe.parse::<Recipe>()?.grow()
    }

    /// The picture that it was read from, as a PNG.
    pub fn picture(&self) -> Result<Vec<u8>> {
        #[cfg(feature = "pictures")]
        {
            let mut png = Vec::new();
            self.document.write_picture(&mut png).map(|()| png)
        }
        #[cfg(not(feature = "pictures"))]
        Err(Error::left_out("pictures"))
    }

    /// The PNG that a new Tiled map of it needs.
    pub fn tileset(&self, style: Style) -> Result<Vec<u8>> {
        Drawing::of(self.subject()).style(style).tileset(Format::Tmx)?.ok_or_else(|| Error::left_out("tiled"))
    }

    /// The number of its positions, with those where there is no cell.
    pub fn area(&self) -> usize {
        self.subject().size().area() as usize
    }

    /// Each of those, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        positions(self.subject().size())
    }
}

pub(super) fn map_of(document: &Document) -> Result<&Map> {
    let Subject::Map(map) = document.subject() else {
        return Err(Error::usage("this needs a map; convert the maze to one"));
    };
    Ok(map)
}
