//! The formats of a data set that have a line for each maze.

use std::io::Write;

use serde::Serialize;

use super::{batch::Batch, item::Item};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
    },
    format::{
        Format,
        dialects::json::{
            native_out::NativeOut,
            stream::{LineBreaks, write_json},
        },
        drawing::Drawing,
    },
    model::route::Route,
};

pub(super) const CSV_HEADER: &str = "source,question,answer,rating";

#[derive(Serialize)]
struct Record<'a> {
    index: u64,
    steps: Option<u64>,
    goal: [u32; 2],
    #[serde(flatten)]
    document: NativeOut<'a>,
}

pub(super) fn add_json(item: &Item, text: &mut Vec<u8>, control: &Control) -> Result<()> {
    let (subject, route) = (item.subject(), item.route.as_ref());
    let (drawing, recipe) = (Drawing::of(subject).route(route), item.recipe.to_string());
    let mut document = NativeOut::of(&drawing.diagram, None);
    document.recipe = Some(&recipe);
    let record =
        Record { index: item.index, steps: route.map(Route::steps), goal: subject.goals()[0].into(), document };
    write_json(&record, LineBreaks::OneLine, control, text)
}

pub(super) fn add_tokens(item: &Item, text: &mut Vec<u8>, control: &Control) -> Result<()> {
    if item.recipe.is_for_map() {
        return Err(
            Error::usage("tokens list the passages of a maze, and have no place for a map").advice("write .jsonl")
        );
    }
    Drawing::of(item.subject()).route(item.route.as_ref()).control(control).write(Format::Tokens, text)
}

/// A row as the Hierarchical Reasoning Model's benchmark of mazes has them. Its reader takes the side of a grid to
/// be the root of the length of its string.
pub(super) fn add_csv(item: &Item, text: &mut Vec<u8>, _: &Control) -> Result<()> {
    let size = Batch::size_of(&item.recipe)?;
    if size.width != size.height {
        return Err(Error::usage(format!("a row of .csv has no place for a width, so it cannot hold {size} tiles"))
            .hint("size", "make them as wide as they are high")
            .advice("write .npz or .jsonl"));
    }
    let mut batch = Batch::with_room(size, 1, None)?;
    let [start, goal] = batch.add(item)?;
    let mut question: Vec<_> = batch.tiles().iter().map(|&tile| b" #"[usize::from(tile)]).collect();
    (question[start], question[goal]) = (b'S', b'G');
    let answer =
        question.iter().zip(batch.routes()).map(|(&tile, &on)| if tile == b' ' && on == 1 { b'o' } else { tile });
    // A recipe has a comma in each position.
    let recipe = item.recipe.to_string();
    let quote = if recipe.contains(',') { "\"" } else { "" };
    write!(text, "{quote}{recipe}{quote},")?;
    text.extend(question.iter().copied().chain([b',']).chain(answer));
    Ok(writeln!(text, ",{}", batch.routes().iter().filter(|&&on| on == 1).count() - 1)?)
}
