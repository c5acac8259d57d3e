//! Routes that obey the rule of a puzzle.

use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{route::Route, subject::Subject},
    puzzle::{game::Game, states::StateGraph},
};

/// The shortest, and the search that found it.
pub(super) fn route(game: &Game, subject: Subject<'_>) -> (Option<Route>, StateGraph) {
    let graph = game.explore(game.first());
    let positions = graph.solution().map(|states| states.into_iter().map(|state| game.position(state)).collect());
    (positions.map(|positions| Route { positions, unit: subject.unit() }), graph)
}

impl Subject<'_> {
    /// The route that goes through `positions`. It is an error when a step cannot be taken, or when a position comes
    /// twice in anything but a puzzle.
    pub fn route_through(self, positions: Vec<Pos>) -> Result<Route> {
        let Some(game) = Game::between(self, positions.first().copied(), None)?.filter(|_| !positions.is_empty())
        else {
            return self.plain_route_through(positions);
        };
        match positions.get(game.replay(&positions).len() - 1..) {
            Some([from, to, ..]) => {
                Err(Error::usage(format!("the rule lets no route go on from {from} to {to}; correct it")))
            }
            _ => Ok(Route { positions, unit: self.unit() }),
        }
    }
}
