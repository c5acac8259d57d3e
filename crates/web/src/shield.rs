//! Shielding a board that is being painted. The page keeps it in the letters of `tiles`.

use std::time::Duration;

use hedgerow::{Control, Drawing, Format, Pos, Purpose, Reader, Shield, Sight};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, Result, answer, chosen, wording::Controls, written};

const LONGEST_SIDE: u32 = 200;

/// Any file as a board.
pub fn board(file: &[u8], controls: &Controls, control: &Control) -> Result<Answer> {
    let document = Reader::new().purpose(Purpose::Shield).control(control).read(file)?;
    let size = document.subject().size();
    if size.width().max(size.height()) > LONGEST_SIDE {
        return Err(format!(
            "the map is {size}, and the page paints up to {LONGEST_SIDE} tiles a side; use the hedgerow command"
        )
        .into());
    }
    let drawing = Drawing::of(&document);
    let mut notes = Vec::from_iter(document.worded_note(|hint| controls.spell(hint)));
    notes.extend(drawing.remarks(Format::Tiles).iter().map(|remark| remark.worded(|hint| controls.spell(hint))));
    answer(&json!({"notes": notes}), written(&drawing, Format::Tiles)?)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Painting {
    board: String,
    sight: String,
    range: Option<f64>,
    cone: Option<u32>,
    clearance: Option<u32>,
    keep_open: bool,
    seconds: f64,
}

pub fn shield(painting: Painting, control: &Control) -> Result<Answer> {
    let map = Reader::new().purpose(Purpose::Shield).from(Format::Tiles).read(&painting.board)?.into_map()?;
    let plan = Shield::new()
        .sight(chosen::<Sight>(&painting.sight)?)
        .range(painting.range)
        .cone(painting.cone)
        .clearance(painting.clearance)
        .keep_open(painting.keep_open)
        .time_limit(Duration::try_from_secs_f64(painting.seconds)?)
        .control(control)
        .solve(&map)?;
    let drawing = Drawing::of(&map).plan(&plan).control(control);
    let facts = json!({
        "status": plan.status().name(), "count": plan.count(), "lower_bound": plan.lower_bound(), "exposed": plan.exposed().len(),
        "first": drawing.points([Pos::new(0, 0)]).next(),
        "text": String::from_utf8(written(&drawing, Format::Tiles)?)?,
    });
    answer(&facts, written(&drawing, Format::Svg)?)
}
