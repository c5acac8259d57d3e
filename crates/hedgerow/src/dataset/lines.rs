//! The formats of a data set that have a line for each maze.

use std::io::Write;

use serde::Serialize;

use super::{
    Dataset,
    batch::Batch,
    item::Item,
    labels::{self, DistanceTable, ExtraLabel},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        rng,
    },
    format::{
        Format,
        dialects::json::{
            native_out::NativeOut,
            stream::{LineBreaks, write_json},
        },
        drawing::Drawing,
    },
    model::{maze::Maze, route::Route, subject::Subject},
};

pub(super) const CSV_HEADER: &str = "source,question,answer,rating";

/// A name and the contents.
pub(super) type NamedFile = (String, Vec<u8>);

#[derive(Serialize)]
struct Record<'a> {
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    near_miss: Option<Vec<[u32; 2]>>,
    steps: Option<u64>,
    goal: [u32; 2],
    #[serde(flatten)]
    document: NativeOut<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    directions: Option<Option<Vec<&'static str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<Vec<&'a [Option<u32>]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<String>,
}

impl Dataset {
    pub(super) fn has_pngs(&self) -> bool {
        self.labels.contains(&ExtraLabel::Pngs) || self.prompts.as_ref().is_some_and(|prompts| prompts.has("picture"))
    }
}

pub(super) struct Lines<'a> {
    pub dataset: &'a Dataset,
    pub png_folder: String,
    pub control: &'a Control,
}

impl Lines<'_> {
    fn has(&self, label: ExtraLabel) -> bool {
        self.dataset.labels.contains(&label)
    }

    fn png_name(&self, item: &Item, ending: &str) -> String {
        format!("{}/{}{ending}.png", self.png_folder, item.index)
    }

    /// They have no doors, so that the marks are on the ends and the first move is from the start.
    pub fn pngs(&self, item: &Item) -> Result<Vec<NamedFile>> {
        if !self.dataset.has_pngs() {
            return Ok(Vec::new());
        }
        let shut =
            item.maze.as_ref().filter(|_| item.map.is_none()).map(|maze| Maze { doors: Vec::new(), ..maze.clone() });
        let subject = shut.as_ref().map_or(item.subject(), Subject::Maze);
        let solved = item.route.as_ref().filter(|_| self.has(ExtraLabel::Pngs)).map(|route| ("-solved", Some(route)));
        let png = |(ending, route)| {
            let mut bytes = Vec::new();
            Drawing::of(subject).route(route).control(self.control).write(Format::Png, &mut bytes)?;
            Ok((self.png_name(item, ending), bytes))
        };
        [("", None)].into_iter().chain(solved).map(png).collect()
    }

    /// A maze that is to be a near miss is made one here, after its own walls have decided where it goes.
    pub fn add_json(&self, item: &mut Item, text: &mut Vec<u8>) -> Result<()> {
        let (dataset, percent) = (self.dataset, self.dataset.unsolvable.unwrap_or(0));
        // No candidate has this number.
        let seed = rng::derived_seed(rng::derived_seed(dataset.seed(), item.index), u64::MAX);
        let wall = if seed % 100 < percent.into() { item.cut(seed, self.control)? } else { None };
        let (subject, route) = (item.subject(), item.route.as_ref());
        let distances = self.has(ExtraLabel::Distances).then(|| DistanceTable::to_goal(subject)).transpose()?;
        let (drawing, recipe) = (Drawing::of(subject).route(route), item.recipe.to_string());
        let mut document = NativeOut::of(&drawing.diagram, None);
        document.recipe = Some(&*recipe).filter(|_| !item.is_changed);
        let directions = || route.map(|route| labels::directions(subject, route)).transpose();
        let record = Record {
            index: item.index,
            prompt: dataset.prompts.as_ref().map(|prompts| prompts.about(subject, percent > 0)).transpose()?,
            picture: dataset.has_pngs().then(|| self.png_name(item, "")),
            solvable: (percent > 0).then_some(route.is_some()),
            near_miss: wall.map(|wall| wall.chunk_by(|a, b| a == b).map(|same| same[0].into()).collect()),
            steps: route.map(Route::steps),
            goal: subject.goals()[0].into(),
            document,
            directions: self.has(ExtraLabel::Moves).then(directions).transpose()?,
            distances: distances.as_ref().map(|table| table.rows().collect()),
            trace: self.has(ExtraLabel::Trace).then(|| labels::trace(subject)).transpose()?,
        };
        write_json(&record, LineBreaks::OneLine, self.control, text)
    }

    pub fn add_tokens(&self, item: &Item, text: &mut Vec<u8>) -> Result<()> {
        if item.recipe.is_for_map() {
            return Err(
                Error::usage("tokens list the passages of a maze, and have no place for a map").advice("write .jsonl")
            );
        }
        Drawing::of(item.subject()).route(item.route.as_ref()).control(self.control).write(Format::Tokens, text)
    }

    /// A row as the Hierarchical Reasoning Model's benchmark of mazes has them. Its reader takes the side of a grid to
    /// be the root of the length of its string.
    pub fn add_csv(&self, item: &Item, text: &mut Vec<u8>) -> Result<()> {
        let size = Batch::size_of(&item.recipe)?;
        if size.width != size.height {
            return Err(Error::usage(format!(
                "a row of .csv has no place for a width, so it cannot hold {size} tiles"
            ))
            .hint("size", "make them as wide as they are high")
            .advice("write .npz or .jsonl"));
        }
        let mut batch = self.dataset.empty_batch(size, 1)?;
        let [start, goal] = batch.add(item)?;
        let mut question: Vec<_> = batch.tiles().iter().map(|&tile| b" #"[usize::from(tile)]).collect();
        (question[start], question[goal]) = (b'S', b'G');
        let answer =
            question.iter().zip(batch.routes()).map(|(&tile, &on)| if tile == b' ' && on == 1 { b'o' } else { tile });
        // A recipe has a comma in each position.
        let recipe = format!("{}{}", item.recipe, if item.is_changed { " with its ties walled" } else { "" });
        let quote = if recipe.contains(',') { "\"" } else { "" };
        write!(text, "{quote}{recipe}{quote},")?;
        text.extend(question.iter().copied().chain([b',']).chain(answer));
        Ok(writeln!(text, ",{}", batch.routes().iter().filter(|&&on| on == 1).count() - 1)?)
    }
}
