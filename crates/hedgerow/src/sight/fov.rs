//! The field of view from one tile, read straight off the map, for a game that looks at every turn.

use std::{ops::Range, rc::Rc};

use super::{
    check_range,
    engines::{Engine, Quadrant},
    eyesight::{Eye, Eyesight, SightLine, crossed},
    view::{Clear, View},
};
use crate::{
    base::{control::Control, error::Result, pos::Pos},
    graph::Spot,
    model::map::{Map, gaze::Gaze, rules::Sight},
};

/// What takes the tiles that are seen.
trait Lit {
    fn one(&mut self, pos: Pos);

    /// So many tiles from `first` on, which is at least one, to the east or to the south.
    #[inline]
    fn run(&mut self, first: Pos, (across, down): Spot, count: usize) {
        (0..count as i64).for_each(|i| self.one(first.moved((i * across, i * down))));
    }
}

impl<F: FnMut(Pos)> Lit for F {
    #[inline]
    fn one(&mut self, pos: Pos) {
        self(pos);
    }
}

/// A byte for each tile, row by row.
struct LitTiles<'a> {
    seen: &'a mut [u8],
    width: usize,
}

impl Lit for LitTiles<'_> {
    #[inline]
    fn one(&mut self, pos: Pos) {
        self.seen[pos.y as usize * self.width + pos.x as usize] = 1;
    }

    #[inline(always)]
    fn run(&mut self, first: Pos, (across, _): Spot, count: usize) {
        let rest = &mut self.seen[first.y as usize * self.width + first.x as usize..];
        let step = if across != 0 { 1 } else { self.width };
        // Most runs among walls are this short, and a loop could not be predicted.
        if count <= 3 {
            (rest[0], rest[count / 2 * step], rest[(count - 1) * step]) = (1, 1, 1);
        } else if across != 0 {
            rest[..count].fill(1);
        } else {
            (0..count).for_each(|row| rest[row * step] = 1);
        }
    }
}

/// A map on which more than the walls decide what is clear.
struct Furnished<'a>(&'a Map);

impl Clear for Furnished<'_> {
    #[inline]
    fn has(&self, node: usize) -> bool {
        !self.0.is_opaque(node) && !self.0.obstacles.get(node)
    }

    #[inline]
    fn word_at(&self, node: usize) -> u64 {
        let map = self.0;
        (map.floor.word_at(node) | map.fences.word_at(node)) & !map.grass.word_at(node) & !map.obstacles.word_at(node)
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
        visit: impl FnMut(Pos),
    ) -> Result<()> {
        self.light(pos, sight.into(), gaze, visit)
    }

    /// The same into `seen`, which has a byte for each tile, and gets a 1 for each that is seen.
    pub(crate) fn mark_seen_from(&self, pos: Pos, sight: Option<Sight>, gaze: Gaze, seen: &mut [u8]) -> Result<()> {
        self.light(pos, sight, gaze, LitTiles { seen, width: self.frame.width })
    }

    /// Whether `to` is among the tiles that are [seen from](Self::seen_from) `from`. The time is that of the line between
    /// them.
    pub fn can_see(&self, from: Pos, to: Pos, sight: impl Into<Option<Sight>>, gaze: Gaze) -> Result<bool> {
        let (view, (across, down)) = (self.view_from(from, sight.into(), gaze, Furnished(self))?, from.offset_to(to));
        self.tile("tile", to)?;
        let is_along = |&(x, y): &Spot| (x, y) == (across.signum(), down.signum()) && x * down == y * across;
        let is_in_line = view.sight.steps().is_none_or(|steps| steps.iter().any(is_along));
        Ok(from == to || is_in_line && view.eyes[0].covers(to) && view.is_open(SightLine::new(from, to)))
    }

    /// The tiles that the straight line between the centres of two tiles crosses, with both. They are the same in either
    /// direction, and the ones that sight at [any](Sight::Any) angle has to pass.
    pub fn line_between(&self, from: Pos, to: Pos) -> Result<Vec<Pos>> {
        self.tile("tile", from).and(self.tile("tile", to))?;
        Ok([from].into_iter().chain(crossed(from, to)).collect())
    }

    fn view_from<C: Clear>(&self, pos: Pos, sight: Option<Sight>, gaze: Gaze, clear: C) -> Result<View<'_, C>> {
        let node = self.tile("viewpoint", pos)?;
        let (gaze, sight) = (gaze.checked()?, sight.or(self.from_file.rules.sight).unwrap_or(Sight::Any));
        check_range(sight, gaze.range)?;
        let eye = Eyesight { sight, usual: Gaze::new(), roam: 0 }.eye(pos, gaze, clear.has(node));
        Ok(View { map: self, sight, eyes: Rc::new([eye]), visited: Rc::new([]), clear, shows_walls: true })
    }

    fn light(&self, pos: Pos, sight: Option<Sight>, gaze: Gaze, lit: impl Lit) -> Result<()> {
        if [&self.fences, &self.grass, &self.obstacles].iter().all(|tiles| tiles.0.is_none()) {
            look(&self.view_from(pos, sight, gaze, &self.floor)?, lit)
        } else {
            look(&self.view_from(pos, sight, gaze, Furnished(self))?, lit)
        }
    }
}

fn look(view: &View<'_, impl Clear>, mut lit: impl Lit) -> Result<()> {
    let eye = view.eyes[0];
    lit.one(eye.at);
    let Some(engine) = view.sight.engine() else { return view.look(&Control::new(), |line| lit.one(line.target)) };
    Quadrant::round(eye.at).into_iter().for_each(|quadrant| sweep(view, (engine, eye, quadrant), &mut lit));
    Ok(())
}

/// What a view would do in one quarter, but by whole runs of tiles, and without its checks for many eyes and for
/// cancellation.
fn sweep(view: &View<'_, impl Clear>, (engine, eye, quadrant): (Engine, Eye, Quadrant), lit: &mut impl Lit) {
    let (map, [out, along]) = (view.map, quadrant.axes);
    // The steps from the eye to the edge of the map.
    let room = |way: Spot| {
        let (at, length) = if way.0 != 0 { (eye.at.x, map.width()) } else { (eye.at.y, map.height()) };
        i64::from(if way.0 + way.1 > 0 { length - 1 - at } else { at })
    };
    let on_map = -room((-along.0, -along.1))..room(along) + 1;
    let [outward, sideways] = [out, along].map(|(x, y)| x + y * map.frame.stride() as i64);
    let origin = map.node(eye.at) as i64;
    let is_forwards = sideways > 0;
    engine.look_in_runs(
        room(out).min(eye.reach.isqrt() as i64),
        #[inline(always)]
        |depth: i64, columns: Range<i64>| {
            if !on_map.contains(&columns.start) {
                return Some(columns.start);
            }
            let (first, count) =
                (origin + depth * outward + columns.start * sideways, columns.end.min(on_map.end) - columns.start);
            let wall = columns.start + view.clear.run_length(first as usize, sideways as isize, count as usize) as i64;
            (wall < columns.end).then_some(wall)
        },
        #[inline(always)]
        |depth, columns| {
            let columns = columns.start.max(on_map.start)..columns.end.min(on_map.end);
            if !eye.covers_all() {
                columns
                    .map(|column| quadrant.tile(depth, column))
                    .filter(|&pos| eye.covers(pos))
                    .for_each(|pos| lit.one(pos));
            } else if !columns.is_empty() {
                let first = quadrant.tile(depth, if is_forwards { columns.start } else { columns.end - 1 });
                lit.run(first, (along.0.abs(), along.1.abs()), (columns.end - columns.start) as usize);
            }
        },
    );
}
