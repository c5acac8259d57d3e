//! Laying out patrols such that the goal can be reached unseen, but not by walking straight there.
//!
//! Each guard is put across the best way that those before it have left, on its own stretch of that way. It is kept only if a
//! timed route remains. Legs run along rows and columns and cones are of 90°, so that no rounding decides what is seen.

use super::Recipe;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result, counted},
        memory,
        pos::Pos,
        rng::{Rng, Stream},
    },
    graph::{Graph, Places, Spot, Walk, breadth_first::breadth_first, each},
    model::map::{Map, Terrain, floor::Floor, gaze::Gaze, timing::Timing},
    sight::{Shield, timed::search::quickest},
};

/// Each round takes one of these many ticks, so all repeat after 48.
const ROUNDS: [u32; 4] = [8, 12, 16, 24];
const CONE: u32 = 90;
const RANGE: f64 = 5.0;
/// The steps of a beat that is walked to and fro, and of each side of one that goes round.
const SHORTEST_BEAT: u32 = 3;
const LONGEST_BEAT: u32 = 10;
const SIDES: std::ops::RangeInclusive<u32> = 2..=5;
const LOOPS_IN_A_HUNDRED: u32 = 40;
/// A beat begins up to so many tiles beside the way.
const SCATTER: u32 = 2;
/// A guard has so many places drawn for it. So many of those that fit are tried along the way, and then as many anywhere. Of
/// those that leave a route, it takes the best of a few, and the last guard of more.
const DRAWS: u32 = 600;
const TRIES: u32 = 30;
const FEW: u32 = 5;
const MORE: u32 = 30;
/// Up to so many layouts are made, and fewer with many guards, so that about so many guards are placed in all.
const LAYOUTS: u32 = 6;
const GUARDS_IN_ALL: u32 = 48;

/// A map with some guards, and the ways through it.
struct Garrison {
    map: Map,
    /// The quickest route in time, and a shortest one that nobody ever sees.
    timed: Vec<Pos>,
    hidden: Option<Vec<Pos>>,
    /// Whether every shortest way is seen, if it is walked at once.
    needs_care: bool,
    /// The tiles that guards walk over.
    walked: Bits,
}

fn shortest_way(map: &Map, floor: &Floor<'_>, control: &Control) -> Result<Option<Vec<Pos>>> {
    let Some((start, goal)) = map.start.and_then(|start| floor.node(start)).zip(floor.node(map.goals[0])) else {
        return Ok(None);
    };
    let mut far = memory::filled(floor.span(), u32::MAX)?;
    breadth_first(floor, goal, "Searching", control, |node, steps| far[node] = steps)?;
    let nearer =
        |&node: &usize| each(floor.exits(node)).map(|side| floor.next(node, side)).find(|&next| far[next] < far[node]);
    Ok((far[start] < u32::MAX)
        .then(|| std::iter::successors(Some(start), nearer).map(|node| floor.pos(node)).collect()))
}

impl Garrison {
    /// `None` if there is no way past the guards, or if one of them ever sees the start.
    fn of(map: Map, control: &Control) -> Result<Option<Self>> {
        let (start, (timeline, period)) =
            (map.start.unwrap_or_default(), Shield::new().control(control).timeline(&map)?);
        let (mut unseen, mut walked) = (map.open_floor()?, Bits::new(map.frame.span())?);
        for watch in &timeline.watches {
            watch.ever.remove_from(&mut unseen);
            watch.beat.circuit.iter().for_each(|&pos| walked.set(map.node(pos)));
        }
        let straight = shortest_way(&map, &Floor::new(&map, map.moves)?, control)?;
        let Some(straight) = straight.filter(|_| unseen.get(map.node(start))) else { return Ok(None) };
        let timed = quickest(&timeline, period, start, control)?.positions;
        let hidden = shortest_way(&map, &Floor::over(&map, map.moves, unseen)?, control)?;
        drop(timeline);
        Ok((!timed.is_empty()).then_some(Self { needs_care: timed.len() > straight.len(), map, timed, hidden, walked }))
    }

    /// The best way that is left.
    fn way(&self) -> &[Pos] {
        self.hidden.as_deref().unwrap_or(&self.timed)
    }

    fn is_free(&self, pos: Pos) -> bool {
        let map = &self.map;
        map.terrain(pos) == Terrain::Floor
            && map.piece(pos).is_none()
            && !map.is_end(pos)
            && !self.walked.get(map.node(pos))
    }

    /// The corners of a beat near `anchor`, and its steps, if it lies on free floor.
    fn beat(&self, anchor: Pos, rng: &mut Rng) -> Option<(Vec<Pos>, u32)> {
        const WAYS: [Spot; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        let mut aside = || i64::from(rng.below(2 * SCATTER + 1)) - i64::from(SCATTER);
        let first = Some(anchor.moved((aside(), aside()))).filter(|&pos| self.is_free(pos))?;
        let run = |from: Pos, way: Spot, most: u32| {
            let onward = std::iter::successors(Some(from), move |pos| Some(pos.moved(way))).skip(1);
            onward
                .take(most as usize)
                .take_while(|&pos| self.is_free(pos))
                .fold((from, 0), |(_, steps), pos| (pos, steps + 1))
        };
        let turn = rng.index(WAYS.len());
        if rng.chance(LOOPS_IN_A_HUNDRED) {
            let sides = [0, 1].map(|_| SIDES.start() + rng.below(SIDES.end() - SIDES.start() + 1));
            let (mut corners, spin) = (vec![first], 1 + 2 * rng.index(2));
            for leg in 0..4 {
                let (corner, steps) = run(corners[leg], WAYS[(turn + leg * spin) % 4], sides[leg % 2]);
                corners.push(Some(corner).filter(|_| steps == sides[leg % 2])?);
            }
            // Only then can a pause at each corner make up a round.
            return (sides[0] % 2 == sides[1] % 2).then_some((corners, 2 * (sides[0] + sides[1])));
        }
        let length = SHORTEST_BEAT + rng.below(LONGEST_BEAT - SHORTEST_BEAT + 1);
        let home = run(first, WAYS[turn ^ 2], rng.below(length + 1)).0;
        let (end, steps) = run(home, WAYS[turn], length);
        (steps >= SHORTEST_BEAT).then(|| (vec![home, end], 2 * steps))
    }

    /// The map with one more guard.
    fn with(&self, corners: &[Pos], steps: u32, rng: &mut Rng) -> Result<Map> {
        let (mut map, stops) = (self.map.clone(), if corners.len() == 2 { 2 } else { 4 });
        let round = ROUNDS.into_iter().find(|&round| round > steps).expect("no beat is as long as the longest round");
        let facing = match corners[0].offset_to(corners[1]) {
            (0, ..0) => 0,
            (0, _) => 180,
            (1.., _) => 90,
            _ => 270,
        };
        map.set_watcher(corners[0], Gaze::new().facing(facing).cone(CONE).range(RANGE))?;
        map.set_patrol(corners[0], corners)?;
        map.set_timing(corners[0], Timing::new().pause((round - steps) / stops).phase(rng.below(round) as i32))?;
        Ok(map)
    }

    /// The best of a few layouts with guard `number` of `count` added, unless none is found.
    fn extended(&self, number: u32, count: u32, rng: &mut Rng, control: &Control) -> Result<Option<Self>> {
        let (way, is_last) = (self.way(), number + 1 == count);
        let (mut best, mut tried, mut passable) = (None::<([bool; 4], Self)>, 0, 0);
        for draw in 0..DRAWS {
            // Its own stretch first, and then any.
            let stretch = if draw < DRAWS / 6 && tried < TRIES / 3 { number } else { rng.below(count) };
            let along =
                (u64::from(stretch) * way.len() as u64 + u64::from(rng.below(way.len() as u32))) / u64::from(count);
            let anchor = match draw < DRAWS / 2 && tried < TRIES {
                true => way[along as usize],
                false if best.is_some() || tried == 2 * TRIES => break,
                false => Pos::new(rng.below(self.map.width()), rng.below(self.map.height())),
            };
            let Some((corners, steps)) = self.beat(anchor, rng) else { continue };
            tried += 1;
            let Some(layout) = Self::of(self.with(&corners, steps, rng)?, control)? else { continue };
            let delays = layout.timed.len() > self.timed.len();
            let merit = [layout.needs_care, layout.hidden.is_none(), delays, layout.way() != way];
            if best.as_ref().is_none_or(|best| merit > best.0) {
                best = Some((merit, layout));
            }
            passable += 1;
            if merit == [true; 4] || passable == if is_last { MORE } else { FEW } {
                break;
            }
        }
        Ok(best.map(|best| best.1))
    }
}

impl Recipe {
    /// Of a few layouts, the first in which no way is hidden throughout, or else the first in which the straight way is seen.
    pub(super) fn patrolled(&self, map: &Map, control: &Control) -> Result<Map> {
        let (count, quiet) = (self.options.patrols(), &control.quiet());
        let (mut rng, mut fair) = (Rng::new(self.seed, Stream::Patrols), None);
        for _ in
            (0..GUARDS_IN_ALL.div_ceil(count).min(LAYOUTS)).filter(|_| map.start.is_some() && !map.goals.is_empty())
        {
            let mut layout = Garrison::of(map.clone(), quiet)?;
            for number in 0..count {
                control.report("Placing guards", number.into(), count.into())?;
                layout = layout.map_or(Ok(None), |layout| layout.extended(number, count, &mut rng, quiet))?;
            }
            match layout.filter(|layout| layout.needs_care) {
                Some(layout) if layout.hidden.is_none() => return Ok(layout.map),
                other => fair = fair.or(other),
            }
        }
        fair.map(|layout| layout.map).ok_or_else(|| {
            Error::usage(format!("no layout of {} was found that can be sneaked past", counted(count.into(), "patrol")))
                .hint("patrols", "ask for fewer")
                .hint("size", "make the map larger")
                .hint("seed", "try another")
        })
    }
}
