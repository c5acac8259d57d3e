//! Reading a route again, as if it counted in the other unit or gave its numbers otherwise.

use super::{answer::Proposal, verdict::Convention};
use crate::model::subject::Subject;

/// `None` if the `other` convention cannot apply, or would change nothing.
pub(super) fn reread(proposal: &Proposal, other: Convention, subject: Subject<'_>) -> Option<Proposal> {
    let is_a_maze = matches!(subject, Subject::Maze(_));
    match (proposal, other) {
        (Proposal::Positions(pairs, false), Convention::RowsFirst) => Some(Proposal::Positions(pairs.clone(), true)),
        (Proposal::Positions(pairs, true), Convention::XFirst) => Some(Proposal::Positions(pairs.clone(), false)),
        (&Proposal::Positions(ref pairs, rows_first), Convention::FromOne) => Some(Proposal::Positions(
            pairs.iter().map(|pair| pair.map(|number| number.saturating_sub(1))).collect(),
            rows_first,
        )),
        (&Proposal::Positions(ref pairs, rows_first), Convention::Tiles) if is_a_maze => {
            let of_cells = pairs.iter().filter(|pair| pair.iter().all(|number| number % 2 == 1));
            let cells: Vec<_> = of_cells.map(|pair| pair.map(|number| number / 2)).collect();
            (!cells.is_empty()).then_some(Proposal::Positions(cells, rows_first))
        }
        (Proposal::Moves(moves), Convention::Tiles) if is_a_maze => {
            let halved = moves.chunks(2).map(|pair| (pair.get(1) == Some(&pair[0])).then_some(pair[0]));
            halved.collect::<Option<_>>().map(Proposal::Moves)
        }
        (&Proposal::Positions(ref pairs, rows_first), Convention::Cells) if !is_a_maze => {
            let between = |a: [i64; 2], b: [i64; 2]| [0, 1].map(|i| a[i].saturating_add(b[i]).saturating_add(1));
            let later = pairs.windows(2).flat_map(|step| [between(step[0], step[1]), between(step[1], step[1])]);
            Some(Proposal::Positions([between(pairs[0], pairs[0])].into_iter().chain(later).collect(), rows_first))
        }
        (Proposal::Moves(moves), Convention::Cells) if !is_a_maze => {
            Some(Proposal::Moves(moves.iter().flat_map(|&side| [side; 2]).collect()))
        }
        _ => None,
    }
}
