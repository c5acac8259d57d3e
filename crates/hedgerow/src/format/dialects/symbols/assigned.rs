//! The ends that a program assigns beside its list of rows, as in `start = (0, 4)`.

use crate::{
    base::{
        error::{Place, Result},
        pos::Pos,
    },
    format::context::{Context, Purpose},
    model::draft::Found,
};

const NAMES: [&[&str]; 2] =
    [&["start", "source", "src", "entrance"], &["goal", "end", "exit", "finish", "dest", "target"]];

/// The pair that is assigned to one of `names` at the start of a line, and where that line begins.
fn pair(source: &str, names: &[&str]) -> Option<([u32; 2], usize)> {
    source.lines().find_map(|line| {
        let (name, value) = line.split_once('=')?;
        let name = name.split_whitespace().next_back()?.to_lowercase();
        let (first, second) = value.trim_start().trim_start_matches(['(', '[', '{']).split_once(',')?;
        let second = second.split([')', ']', '}', ';', '#']).next()?;
        let pair = [first.trim().parse().ok()?, second.trim().parse().ok()?];
        names.contains(&name.trim_end_matches("_pos")).then(|| (pair, line.as_ptr().addr() - source.as_ptr().addr()))
    })
}

/// Sets those that are neither marked nor given. A pair may be x,y or row,column, so only one of those may fit.
pub(super) fn set_ends(found: &mut Found, source: &str, context: &Context<'_>) -> Result<()> {
    let Found::Map(map) = found else { return Ok(()) };
    let is_open = [map.start.is_none(), map.goals.is_empty()];
    let pairs = [0, 1].map(|end| pair(source, NAMES[end]).filter(|_| is_open[end] && context.given[end].is_none()));
    let Some(&(_, line)) = pairs.iter().flatten().next() else { return Ok(()) };
    let read = |across: usize| pairs.map(|pair| pair.map(|(pair, _)| Pos::new(pair[across], pair[1 - across])));
    let is_free = |ends: &[Option<Pos>; 2]| ends.iter().flatten().all(|&pos| map.end_at("end", pos).is_ok());
    let mut readings: Vec<_> = [read(0), read(1)].into_iter().filter(is_free).collect();
    readings.dedup();
    match readings[..] {
        [[start, goal]] => {
            start.into_iter().try_for_each(|start| map.set_start(start))?;
            goal.into_iter().try_for_each(|goal| map.set_goals(&[goal]))
        }
        _ if context.options.purpose != Purpose::Solve => Ok(()),
        _ => {
            let how = if readings.is_empty() { "fit neither as x,y nor" } else { "may be x,y or may be read" };
            let error = Place::of(source, line).error(format!("the ends that are set here {how} as row,column"));
            Err(error.hint("start", "give the start").hint("goal", "give the goal"))
        }
    }
}
