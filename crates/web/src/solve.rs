//! Solving the user's own file.

use hedgerow::{Control, Drawing, Format, Pos, Purpose, Reader, Search};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, Result, answer, wording::Controls, written};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Clicks {
    /// The points of the drawing where the user wants the ends.
    start: Option<(f64, f64)>,
    goal: Option<(f64, f64)>,
    /// Whether that drawing is the user's own picture.
    on_picture: bool,
}

/// A file whose ends are wrong or missing is still drawn, so that the user can click on it.
pub fn solve(clicks: Clicks, file: &[u8], controls: &Controls, control: &Control) -> Result<Answer> {
    let reader = Reader::new().control(control);
    let bare = || reader.clone().purpose(Purpose::Convert).read(file);
    let [start, goal]: [Option<Pos>; 2] = match [clicks.start, clicks.goal] {
        [None, None] => [None; 2],
        points if clicks.on_picture => points.map(|point| point.map(|(x, y)| Pos::new(x as u32, y as u32))),
        points => bare().map(|document| points.map(|point| Some(Drawing::over(&document).nearest(point?))))?,
    };
    let with_ends = if clicks.on_picture {
        reader.clone().start_pixel(start).goal_pixel(goal)
    } else {
        reader.clone().start(start).goal(goal)
    };
    let (document, problem) = match with_ends.read(file) {
        Ok(document) => (document, None),
        Err(error) => (bare()?, Some(error.worded(|hint| controls.spell(hint)))),
    };
    let subject = document.subject();
    let route = problem
        .is_none()
        .then(|| Search::new().solve_with(subject, control))
        .transpose()?
        .and_then(|found| found.into_route());
    let drawing = Drawing::over(&document).route(route.as_ref()).control(control);
    let is_large = u64::from(subject.size().width()) * u64::from(subject.size().height()) > crate::make::MOST_CELLS;
    let image = match (document.is_picture(), &route) {
        (true, None) => file.to_vec(),
        (true, _) => written(&drawing, Format::Png)?,
        (false, _) if is_large => {
            return Err("the page shows up to 250,000 cells; use the hedgerow command for this file".into());
        }
        (false, _) => written(&drawing, Format::Svg)?,
    };
    let point_of = |end: Option<Pos>| drawing.points(end).next();
    let ends = match &route {
        Some(route) => [point_of(Some(route.start())), point_of(Some(route.goal()))],
        None if clicks.on_picture => [clicks.start.or(point_of(subject.start())), clicks.goal],
        None => [point_of(start.or(subject.start())), point_of(goal)],
    };
    let steps = route.as_ref().map(|route| route.steps());
    answer(
        &json!({"steps": steps, "unit": subject.unit().name(), "note": document.worded_note(|hint| controls.spell(hint)), "problem": problem, "ends": ends, "is_picture": document.is_picture()}),
        image,
    )
}
