//! Which maze each line of a file of answers is for.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use serde_json::Value;

use crate::{
    base::error::{Error, Result, counted},
    check::{Check, reply},
};

/// Keys that may number the mazes, though perhaps from 1 or in another run.
const OTHER_INDICES: [&str; 9] =
    ["custom_id", "id", "idx", "i", "doc_id", "maze_id", "maze_index", "question_id", "sample_id"];

/// A batch that was sent to a model's maker comes back with only the `custom_id` that each request was given.
pub(super) fn index_in(line: &str) -> Option<u64> {
    let object = reply::object_in(line)?;
    ["index", "custom_id"].into_iter().find_map(|key| whole(&serde_json::from_str(object.get(key)?.get()).ok()?))
}

fn whole(value: &Value) -> Option<u64> {
    let real = || value.as_f64().filter(|real| real.fract() == 0.0 && *real >= 0.0).map(|real| real as u64);
    value.as_u64().or_else(real).or_else(|| value.as_str()?.trim().parse().ok())
}

/// Also the number that a name such as `request-12` ends in.
fn number_in(line: &str, key: &str) -> Option<u64> {
    let value: Value = serde_json::from_str(reply::object_in(line)?.get(key)?.get()).ok()?;
    whole(&value).or_else(|| value.as_str()?.rsplit(['-', '_']).next()?.parse().ok())
}

/// The index of each of the `count` mazes in the file at `path`: its own, or else its place.
pub(super) fn indices_of(path: &Path, count: usize) -> Result<Vec<u64>> {
    let lines = Check::open_answers(path)?;
    let mut own = lines.iter().filter(|line| !line.trim().is_empty()).map(|line| index_in(line));
    Ok((0..count as u64).map(|place| own.next().flatten().unwrap_or(place)).collect())
}

/// For each answer, the place of its maze among those with these `indices`. Each maze has at least one.
pub(super) fn owners(answers: &mut Vec<String>, indices: &[u64]) -> Result<Vec<usize>> {
    let count = indices.len();
    if count == 0 {
        return Err(Error::input("there is no maze for these answers; give the data set that they answer"));
    }
    let has_indices = count > 1 && answers.iter().any(|line| index_in(line).is_some());
    while answers.len() > count && answers.pop_if(|last| last.trim().is_empty()).is_some() {}
    if !has_indices {
        let is_shuffled = |key: &&str| {
            let numbers: Option<Vec<_>> = answers.iter().map(|line| number_in(line, key)).collect();
            count > 1 && numbers.is_some_and(|numbers| !numbers.is_sorted())
        };
        if let Some(key) = OTHER_INDICES.into_iter().find(is_shuffled) {
            return Err(Error::input(format!(
                "the answers are not in the order of their '{key}'; call it 'index' to match them by it, or remove it"
            )));
        }
        if answers.len() != count && (count > 1 || answers.is_empty()) {
            let (lines, mazes) = (counted(answers.len() as u64, "line"), counted(count as u64, "maze"));
            return Err(Error::input(format!("it has {lines} for {mazes}; give a line for each, even if it is empty")));
        }
        return Ok((0..answers.len()).map(|line| line.min(count - 1)).collect());
    }
    let places: BTreeMap<_, _> = indices.iter().copied().zip(0..).collect();
    if places.len() < count {
        return Err(Error::input("two mazes have one index, so the answers cannot be matched; number the mazes apart"));
    }
    let owner = |(line, answer): (usize, &String)| {
        let why = match index_in(answer).map(|index| (index, places.get(&index))) {
            Some((_, Some(&place))) => return Ok(Some(place)),
            Some((index, None)) => format!("no maze has the index {index}; correct it, or give the file that it is in"),
            None if answer.trim().is_empty() => return Ok(None),
            None => "this answer has no index, and others have; give each one".into(),
        };
        Err(Error::input(why).on_line(line + 1))
    };
    let named = answers.iter().enumerate().map(owner).collect::<Result<Vec<_>>>()?;
    // An empty line is the answer to a maze that has no other.
    let answered: BTreeSet<_> = named.iter().flatten().collect();
    let mut unanswered = (0..count).filter(|place| !answered.contains(place));
    let spare =
        |line: usize| Error::input("this line is empty, and each maze has an answer; remove it").on_line(line + 1);
    let owners =
        named.iter().enumerate().map(|(line, owner)| owner.or_else(|| unanswered.next()).ok_or_else(|| spare(line)));
    let owners = owners.collect::<Result<Vec<_>>>()?;
    match unanswered.next() {
        Some(place) => Err(Error::input(format!(
            "no answer has the index {}; give one for each maze, even if it is empty",
            indices[place]
        ))),
        None => Ok(owners),
    }
}
