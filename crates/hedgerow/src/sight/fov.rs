//! The field of view from one tile, read straight off the map, for a game that looks at every turn.

use std::{convert::Infallible, ops::ControlFlow, rc::Rc};

use super::{
    check_range,
    eyesight::Eyesight,
    view::{Clear, View},
};
use crate::{
    base::{control::Control, error::Result, pos::Pos},
    model::map::{Map, gaze::Gaze, rules::Sight},
};

/// A map on which more than the walls decide what is clear.
struct Furnished<'a>(&'a Map);

impl Clear for Furnished<'_> {
    #[inline]
    fn has(&self, node: usize) -> bool {
        !self.0.is_opaque(node) && !self.0.obstacles.get(node)
    }
}

impl Map {
    /// Calls `visit` with each tile that is seen from `pos` with this `gaze`, some more than once. That includes
    /// `pos`, and the walls and obstacles that sight reaches, as game engines light them. The time is that of the
    /// area seen, however large the map is and however it has changed. Without a rule of `sight`, it is the one that the
    /// map's cover was planned for, or else [`Sight::Any`].
    ///
    /// ```
    /// use std::collections::BTreeSet;
    ///
    /// use hedgerow::{Gaze, Map, Pos, Sight};
    ///
    /// let (map, mut seen) = (Map::read("..#.")?, BTreeSet::new());
    /// map.seen_from(Pos::new(0, 0), Sight::Shadowcast, Gaze::new().range(8.0), |pos| _ = seen.insert(pos.x()))?;
    /// assert_eq!(seen, [0, 1, 2].into());
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn seen_from(
        &self,
        pos: Pos,
        sight: impl Into<Option<Sight>>,
        gaze: Gaze,
        mut visit: impl FnMut(Pos),
    ) -> Result<()> {
        self.tile("viewpoint", pos)?;
        let (gaze, sight) = (gaze.checked()?, sight.into().or(self.from_file.rules.sight).unwrap_or(Sight::Any));
        check_range(sight, gaze.range)?;
        visit(pos);
        if [&self.fences, &self.grass, &self.obstacles].iter().all(|tiles| tiles.0.is_none()) {
            look(self, &self.floor, (pos, sight, gaze), visit)
        } else {
            look(self, Furnished(self), (pos, sight, gaze), visit)
        }
    }
}

fn look(
    map: &Map,
    clear: impl Clear,
    (pos, sight, gaze): (Pos, Sight, Gaze),
    mut visit: impl FnMut(Pos),
) -> Result<()> {
    let eye = Eyesight { sight, usual: Gaze::new(), roam: 0 }.eye(pos, gaze, clear.has(map.node(pos)));
    if let Some(engine) = sight.engine() {
        // The same as a view would do, without its checks for many eyes and for cancellation, at twice the speed.
        let (size, frame) = (map.size(), map.frame.clone());
        let is_on_map = move |pos: Pos| pos.x < size.width && pos.y < size.height;
        let is_clear = |pos: Pos| is_on_map(pos) && clear.has(frame.at(pos.x as usize, pos.y as usize));
        let ControlFlow::<Infallible>::Continue(()) =
            engine.look(pos, eye.reach.isqrt() as i64, is_clear, move |pos| {
                if is_on_map(pos) && eye.covers(pos) {
                    visit(pos);
                }
                ControlFlow::Continue(())
            });
        return Ok(());
    }
    let view = View { map, sight, eyes: Rc::new([eye]), visited: Rc::new([]), clear, shows_walls: true };
    view.look(&Control::new(), |line| visit(line.target))
}
