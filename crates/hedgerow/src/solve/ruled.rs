//! Routes that obey the rule of a puzzle.

use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{map::Terrain, route::Route, subject::Subject},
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

    /// The same for a route that is only to be drawn. On a map it may be that of any walker, so its tiles only have to touch.
    pub(crate) fn route_to_draw(self, positions: Vec<Pos>) -> Result<Route> {
        let Self::Map(map) = self else { return self.route_through(positions) };
        let touch = |step: &[Pos]| step[0].x.abs_diff(step[1].x).max(step[0].y.abs_diff(step[1].y)) == 1;
        let is_walked = |&pos: &Pos| map.terrain(pos) != Terrain::Wall;
        match !positions.is_empty() && positions.iter().all(is_walked) && positions.windows(2).all(touch) {
            true => Ok(Route { positions, unit: self.unit() }),
            false => self.route_through(positions),
        }
    }
}
