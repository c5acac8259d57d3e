//! What each watcher sees at each tick.

use std::collections::{BTreeMap, BTreeSet, HashMap, hash_map::Entry};

use super::beat::{Beat, Stance, gcd};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result, counted, grouped},
        limits, memory,
        order::Order,
        pos::Pos,
    },
    graph::{Graph, Places},
    model::map::{Map, Piece, floor::Floor},
    sight::{eyesight::Eyesight, stands::dilate, view::View},
};

/// The ticks of all rounds together, and the words of all fields of view. Either is some hundreds of megabytes.
const MOST_KEPT: usize = 10_000_000;
/// A message names no more watchers than this.
const MOST_NAMED: usize = 8;

/// A set of tiles as the words of its bits that are not 0, in order, each after its place.
#[derive(Clone, Default)]
pub(crate) struct SeenTiles(Vec<(u32, u64)>);

impl SeenTiles {
    /// Takes the nodes out of `scratch` again.
    fn of(scratch: &mut Bits, fill: impl FnOnce(&mut dyn FnMut(usize)) -> Result<()>) -> Result<Self> {
        let mut places = Vec::new();
        fill(&mut |node| {
            places.extend((scratch.words()[node / 64] == 0).then_some((node / 64) as u32));
            scratch.set(node);
        })?;
        places.sort_unstable();
        let patch = Self(places.into_iter().map(|place| (place, scratch.words()[place as usize])).collect());
        patch.remove_from(scratch);
        Ok(patch)
    }

    pub fn has(&self, node: usize) -> bool {
        let found = self.0.binary_search_by_key(&((node / 64) as u32), |word| word.0);
        found.is_ok_and(|i| self.0[i].1 >> (node % 64) & 1 != 0)
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|&(place, word)| {
            let left = std::iter::successors(Some(word), |&word| Some(word & (word - 1)).filter(|&rest| rest != 0));
            left.map(move |word| place as usize * 64 + word.trailing_zeros() as usize)
        })
    }

    pub fn add_to(&self, bits: &mut Bits) {
        self.0.iter().for_each(|&(place, word)| bits.set_word_at(place as usize * 64, word));
    }

    pub fn remove_from(&self, bits: &mut Bits) {
        self.0.iter().for_each(|&(place, word)| bits.clear_word_at(place as usize * 64, word));
    }
}

/// A watcher with the tiles on which it catches a player: those that it sees, and those that it has just walked onto.
pub(crate) struct Vigil {
    pub beat: Beat,
    fields: Vec<SeenTiles>,
    /// The place among those of each tick's.
    of_tick: Vec<u32>,
    /// All of them together.
    pub ever: SeenTiles,
}

impl Vigil {
    pub fn field(&self, tick: u64) -> &SeenTiles {
        &self.fields[self.of_tick[(tick % self.beat.period()) as usize] as usize]
    }

    /// Whether it catches a player who has gone from one tile to another, or stayed, by `tick`.
    pub fn catches(&self, map: &Map, step: [Pos; 2], tick: u64) -> bool {
        self.field(tick).has(map.node(step[1])) || self.beat.passes(step, tick)
    }
}

pub(crate) struct Timeline<'a> {
    pub map: &'a Map,
    /// Those that walk or turn come first.
    pub watches: Vec<Vigil>,
    moving: usize,
    /// What the others see.
    pub still: Bits,
}

/// The round of each watcher, those that walk or turn first.
pub(crate) fn beats(map: &Map, eyesight: Eyesight, control: &Control) -> Result<Vec<Beat>> {
    // This refuses a patrol that is blocked, or too long to list.
    crate::sight::stands::stands(map, eyesight, control)?;
    let (mut beats, mut ticks) = (Vec::new(), 0);
    for home in map.all(Piece::Watcher) {
        let beat = Beat::of(map, eyesight, home)?;
        ticks += beat.stances.len();
        check_kept(ticks)?;
        beats.push(beat);
    }
    beats.order_by_key(|beat| beat.period() == 1);
    Ok(beats)
}

fn check_kept(count: usize) -> Result<()> {
    if count <= MOST_KEPT {
        return Ok(());
    }
    Err(Error::limit("the watchers see too much, over all their rounds, to be timed")
        .hint("range", "shorten the range")
        .advice("shorten the patrols"))
}

/// The ticks after which some rounds all repeat. It stops at the greatest number that there is.
pub(super) fn lcm(periods: impl IntoIterator<Item = u64>) -> u64 {
    periods
        .into_iter()
        .fold(1, |all, own| if all == u64::MAX { all } else { (all / gcd(all, own)).saturating_mul(own) })
}

/// The common period of some `beats`, unless that is past `limit`. The commonest rounds are taken to be the ones that are
/// meant, and the refusal names those that do not fit them.
pub(super) fn common_period<'a>(map: &Map, beats: impl Iterator<Item = &'a Beat> + Clone, limit: u64) -> Result<u64> {
    let period = lcm(beats.clone().map(Beat::period));
    if period <= limit {
        return Ok(period);
    }
    let mut counts = BTreeMap::<u64, usize>::new();
    beats.clone().for_each(|beat| *counts.entry(beat.period()).or_default() += 1);
    let mut rounds: Vec<_> = counts.into_iter().collect();
    rounds.order_by_key(|&(round, count)| (std::cmp::Reverse(count), round));
    let fitting =
        rounds.iter().fold(1, |all, &(round, _)| Some(lcm([all, round])).filter(|&own| own <= limit).unwrap_or(all));
    let (odd, others): (Vec<_>, Vec<_>) =
        beats.filter(|beat| beat.period() > 1).partition(|beat| !fitting.is_multiple_of(beat.period()));
    let listed = |beats: &[&Beat]| {
        let named = beats.iter().take(MOST_NAMED);
        let named = named.map(|beat| format!("\n  {}: {}", map.called(beat.home), counted(beat.period(), "tick")));
        let more = (beats.len() > MOST_NAMED).then(|| format!("\n  and {} more", beats.len() - MOST_NAMED));
        named.chain(more).collect::<String>()
    };
    let whole = if period == u64::MAX { "more ticks than can be counted".into() } else { counted(period, "tick") };
    let rest = match others.is_empty() {
        true => String::new(),
        false => format!("\nThe others repeat after {}:{}", counted(fitting, "tick"), listed(&others)),
    };
    Err(Error::limit(format!(
        "the watchers repeat only after {whole}, past the limit of {} for this map. These rounds cause it:{}{rest}\n\
         Make the rounds divide one number, such as 120, by moving a corner or setting a pause",
        grouped(limit),
        listed(&odd)
    )))
}

impl<'a> Timeline<'a> {
    /// `beats` are those of the map.
    pub fn new(map: &'a Map, eyesight: Eyesight, beats: Vec<Beat>, control: &Control) -> Result<Self> {
        let mut view = View::bare(map, eyesight.sight)?;
        let floor = (eyesight.roam > 0).then(|| Floor::over(map, map.moves, map.open_floor()?)).transpose()?;
        let (mut scratch, mut still) = (Bits::new(map.frame.span())?, Bits::new(map.frame.span())?);
        let (mut watches, mut words, quiet) = (Vec::new(), 0, control.quiet());
        let ticks = beats.iter().map(Beat::period).sum::<u64>();
        let (moving, mut done) = (beats.iter().filter(|beat| beat.period() > 1).count(), 0);
        for beat in beats {
            let mut field_of = |stance: Stance| {
                let mut places = BTreeSet::from([stance.at]);
                floor.iter().try_for_each(|floor| dilate(&mut places, eyesight.roam, map, floor))?;
                let eye = |&at: &Pos| eyesight.eye(at, stance.gaze, view.is_clear(at));
                view.eyes = places.iter().map(eye).collect();
                SeenTiles::of(&mut scratch, |add| {
                    let walked = beat.steps_to(stance).map(|step| step[1]);
                    places.iter().copied().chain(walked).for_each(|pos| add(map.node(pos)));
                    view.look(&quiet, |line| add(map.node(line.target)))
                })
            };
            let (mut fields, mut of_tick, mut known) = (Vec::<SeenTiles>::new(), Vec::new(), HashMap::new());
            for &stance in &beat.stances {
                let key = (stance.at, stance.gaze.facing, stance.gaze.cone, (stance.steps > 1).then_some(stance.from));
                of_tick.push(match known.entry((key, stance.steps.max(1))) {
                    Entry::Occupied(place) => *place.get(),
                    Entry::Vacant(place) => {
                        fields.push(field_of(stance)?);
                        words += fields[fields.len() - 1].0.len();
                        check_kept(words).and(control.report("Looking", done + of_tick.len() as u64, ticks))?;
                        *place.insert(fields.len() as u32 - 1)
                    }
                });
            }
            done += beat.period();
            let ever = SeenTiles::of(&mut scratch, |add| {
                fields.iter().flat_map(SeenTiles::nodes).for_each(add);
                Ok(())
            })?;
            if beat.period() == 1 {
                ever.add_to(&mut still);
            }
            memory::push(&mut watches, Vigil { beat, fields, of_tick, ever })?;
        }
        Ok(Self { map, watches, moving, still })
    }

    /// The same, with the common period. One that is too long to search is refused before any watcher looks.
    pub fn periodic(map: &'a Map, eyesight: Eyesight, control: &Control) -> Result<(Self, u64)> {
        let beats = beats(map, eyesight, control)?;
        let limit = (limits::TIMED_STATES / map.size().area()).clamp(1, limits::PERIOD);
        let period = common_period(map, beats.iter(), limit)?;
        Ok((Self::new(map, eyesight, beats, control)?, period))
    }

    pub fn moving(&self) -> &[Vigil] {
        &self.watches[..self.moving]
    }

    /// The first watcher who catches a player on a step, or in a wait, that ends at `tick`.
    pub fn catcher(&self, step: [Pos; 2], tick: u64) -> Option<&Vigil> {
        let suspects = if self.still.get(self.map.node(step[1])) { &self.watches } else { self.moving() };
        suspects.iter().find(|watch| watch.catches(self.map, step, tick))
    }

    /// How a player is caught there, in words.
    pub fn capture(&self, step: [Pos; 2], tick: u64) -> Option<String> {
        let Vigil { beat, .. } = self.catcher(step, tick)?;
        let (stance, watcher) = (beat.stance(tick), self.map.called(beat.home));
        let is_met = stance.at == step[1] || beat.steps_to(stance).any(|own| own[1] == step[1]);
        Some(match stance.at {
            _ if is_met => format!("at tick {tick}, {watcher} is met on {}", step[1]),
            _ if beat.passes(step, tick) => {
                format!("at tick {tick}, {watcher} is passed between {} and {}", step[0], step[1])
            }
            at if at == beat.home => format!("at tick {tick}, {watcher} sees {}", step[1]),
            at => format!("at tick {tick}, {watcher} has walked to {at}, and sees {}", step[1]),
        })
    }

    /// The steps that a player may take if nobody looks. A patrol leaves its own tile free.
    pub fn floor(&self) -> Result<Floor<'a>> {
        let (map, mut free) = (self.map, self.map.open_floor()?);
        map.all(Piece::Watcher).filter(|&pos| map.patrol(pos).is_empty()).for_each(|pos| free.clear(map.node(pos)));
        if let Some(costs) = &map.costs {
            free.try_retain(|node| Ok(!costs.forbids(map.frame.pos(node))))?;
        }
        Floor::over(map, map.moves, free)
    }
}
