//! The mazes of a book that have a rule.

use super::{
    catalogue::Catalogue,
    pool::usual_turns,
    variety::{Variety, is_misfit},
};
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        error::{Error, Result},
        rng::{Rng, Stream},
    },
    book::{ages::Ages, section::Section},
    draw::backends::pdf::MM,
    grid::Grid,
    model::rule::PuzzleKind,
    puzzle::{make::side_for, questions::Sums},
    recipe::{options::Options, puzzle_search::PuzzleSearch, rated::Candidate},
};

/// From this side on, a board of squares is taller than it is wide, as the page is.
const LEAST_OBLONG: u32 = 7;
/// Children under 9 add and subtract up to 20, and older ones multiply too.
const YOUNG_SUMS: &str = "+ - to 20";
const OLDER_SUMS: &str = "x ÷ to 10";

/// One place in a section that is to have a puzzle.
pub(super) struct RuledSlot {
    pub kind: PuzzleKind,
    pub level: Difficulty,
    /// How many of its kind come before it.
    pub turn: usize,
    pub seed: u64,
}

/// The least size of a cell in which an adult reads what a kind has there.
fn least_cell(kind: PuzzleKind) -> f64 {
    MM * match kind {
        PuzzleKind::Sums => 13.0,
        PuzzleKind::Sequence | PuzzleKind::Jump => 8.5,
        PuzzleKind::NoLeftTurn | PuzzleKind::Ice => 7.0,
        PuzzleKind::Collect | PuzzleKind::Keys => 5.5,
        PuzzleKind::Arrows => 4.5,
    }
}

fn options_of(section: &Section, usual: &Options, slot: &RuledSlot) -> Result<Options> {
    let is_young = section.ages.is_none_or(Ages::is_young);
    let mut options =
        Options { puzzle: Some(slot.kind), ends: section.ends, winding: usual.winding, ..Options::default() };
    match slot.kind {
        PuzzleKind::Sequence => options.labels = section.labels.iter().cycle().nth(slot.turn).cloned(),
        PuzzleKind::Sums => {
            let suited = || if is_young { YOUNG_SUMS } else { OLDER_SUMS }.parse::<Sums>();
            options.sums = Some(section.sums.iter().cycle().nth(slot.turn).cloned().map_or_else(suited, Ok)?);
        }
        kind if kind.is_on_squares() => options.winding = None,
        _ => {}
    }
    Ok(options)
}

fn board(variety: &Variety, kind: PuzzleKind, level: Difficulty) -> Result<Grid> {
    let side = side_for(kind, level.level());
    let is_oblong = side >= LEAST_OBLONG && variety.room.height > variety.room.width;
    let [width, height] = if is_oblong { [side - 1, side + side / 6] } else { [side; 2] };
    if f64::from(width) > variety.room.width || f64::from(height) > variety.room.height {
        return Err(Error::usage("there is no room for it"));
    }
    Grid::square(width, height)
}

/// The puzzle of a slot at the first of `levels` that fits the box, or `None` if none does.
pub(super) fn puzzle(
    catalogue: &Catalogue<'_>,
    slot: &RuledSlot,
    levels: &[Difficulty],
) -> Result<Option<(Candidate, Variety)>> {
    let (section, kind) = (catalogue.section, slot.kind);
    let scale = section.ages.map_or(1.0, |ages| ages.suited().label_scale);
    let catalogue = Catalogue { least_cell: scale * least_cell(kind), ..*catalogue };
    let mut varieties = catalogue.for_puzzle(kind.is_on_squares(), &mut Rng::new(slot.seed, Stream::Book))?;
    // A lesson is at its best on a trail, and the youngest know nothing else yet.
    let is_first_best = section.grids.is_empty()
        && section.outlines.is_empty()
        && section.is_illustrated
        && (kind.is_a_lesson() || section.ages == Some(Ages::Preschool));
    let first = if is_first_best {
        0
    } else {
        (slot.turn + usize::from(section.is_illustrated && kind == PuzzleKind::Keys)) % varieties.len().max(1)
    };
    varieties.rotate_left(first);
    let options = options_of(section, catalogue.options, slot)?;
    for (&level, mut variety) in levels.iter().flat_map(|level| varieties.iter().map(move |own| (level, own.clone()))) {
        variety.cutouts.is_mirrored = slot.turn % 2 == 1 && !kind.is_a_lesson();
        let algorithm = variety.algorithms.iter().cycle().nth(slot.turn).copied().filter(|_| !kind.is_on_squares());
        let options = &Options { algorithm, ends: Some(variety.ends), ..options.clone() };
        let search =
            PuzzleSearch { options, kind, level: Some(level), least_cells: variety.least_cells(), seed: slot.seed };
        let is_usual = |made: &Candidate| kind.is_on_squares() || usual_turns(level).contains(&made.wrong_turns);
        let made = variety.sized().and_then(|sized| {
            let mut grid_near =
                |cells| if kind.is_on_squares() { board(&sized, kind, level) } else { sized.grid_near(cells) };
            search.run(&mut grid_near, &is_usual, catalogue.control)
        });
        match made {
            Ok(made) => return Ok(Some((made, variety))),
            Err(error) if !is_misfit(&error) => return Err(error),
            Err(_) => {}
        }
    }
    Ok(None)
}
