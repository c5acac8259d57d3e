//! One watcher's round: where it is and how it looks at each tick, until that repeats.

use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, memory,
        pos::Pos,
    },
    model::map::{Map, gaze::Gaze, timing::Timing},
    sight::{
        eyesight::{Eyesight, crossed},
        stands::{cone_ahead, heading, swept},
    },
};

/// The degrees that a sweep turns in a tick.
const DEFAULT_TURN: f64 = 15.0;
/// A patrol with a higher speed has it in pixels, or for each second.
const FASTEST: f64 = 10.0;

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A watcher at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stance {
    pub at: Pos,
    pub gaze: Gaze,
    /// The place in the circuit at which it was a tick before, and the steps that it has taken since.
    pub from: u32,
    pub steps: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Beat {
    pub home: Pos,
    /// The tiles that it walks over in turn, from its own until just before it is back.
    pub circuit: Vec<Pos>,
    /// One for each tick of its round, from tick 0.
    pub stances: Vec<Stance>,
}

/// How far a watcher has gone at each tick of a round over `legs` of these lengths, and lastly when that is over. If it
/// `stops`, a tick ends at the end of each leg. `None` if the round is past the limit.
fn progress(legs: &[u64], (gain, ticks): (u64, u64), pause: u64, stops: bool) -> Option<Vec<u64>> {
    if !stops {
        let length = legs.iter().sum::<u64>() * ticks;
        let period = length / gcd(length, gain);
        return (period <= limits::PERIOD).then(|| (0..=period).map(|tick| tick * gain / ticks).collect());
    }
    let (mut all, mut done) = (vec![0], 0);
    for &leg in legs {
        let period = (leg * ticks).div_ceil(gain) + pause;
        if all.len() as u64 - 1 + period > limits::PERIOD {
            return None;
        }
        all.extend((1..=period).map(|tick| done + (tick * gain / ticks).min(leg)));
        done += leg;
    }
    Some(all)
}

impl Beat {
    pub fn of(map: &Map, eyesight: Eyesight, home: Pos) -> Result<Self> {
        let about = |error: Error| error.after(format_args!("{} cannot be timed: ", map.called(home)));
        if let Some(fault) = map.from_file.mistimed.get(&home) {
            return Err(about(Error::asking(fault.clone()).into_input()));
        }
        let (own, timing) = (map.gaze(home).unwrap_or_default(), map.timing(home));
        let gaze = own.cone(cone_ahead(eyesight, own)).range(own.range.or(eyesight.usual.range));
        let beat = match (map.patrol(home), timing.sweep) {
            ([], None) if own.facing.is_none() && own.cone.is_some_and(|cone| cone < 360) => {
                Err(Error::input("it has a cone and no facing; give it the facing that it looks in, such as north"))
            }
            ([], None) => {
                let gaze = if gaze.facing.is_some() { gaze } else { gaze.cone(None) };
                Ok(Some(Self::standing(home, [gaze])))
            }
            ([], Some(sweep)) => Self::sweeping(home, gaze, timing, sweep),
            (corners, None) => Self::walking(corners, gaze, timing),
            (_, Some(_)) => Err(Error::input("it has a sweep, and a patrol looks where it walks; remove one")),
        };
        let too_long = || {
            let limit = grouped(limits::PERIOD);
            Error::limit(format!("its round is past the limit of {limit} ticks; shorten its way or its pause"))
        };
        let mut beat = beat.and_then(|beat| beat.ok_or_else(too_long)).map_err(about)?;
        let passed = i64::from(timing.phase.unwrap_or(0)).rem_euclid(beat.period() as i64);
        beat.stances.rotate_left(passed as usize);
        Ok(beat)
    }

    fn standing(home: Pos, gazes: impl IntoIterator<Item = Gaze>) -> Self {
        let stances = gazes.into_iter().map(|gaze| Stance { at: home, gaze, from: 0, steps: 0 });
        Self { home, circuit: vec![home], stances: stances.collect() }
    }

    /// A sweep to and fro begins at its anticlockwise end.
    fn sweeping(home: Pos, gaze: Gaze, timing: Timing, sweep: u32) -> Result<Option<Self>> {
        let Some(facing) = gaze.facing.map(u64::from) else {
            return Err(Error::input("it has a sweep and no facing; give it the facing that it turns from"));
        };
        let speed = Timing::fraction_of(timing.speed.unwrap_or(DEFAULT_TURN)).expect("a map checks its timings");
        let (pause, width) = (timing.pause.map_or(0, u64::from), u64::from(sweep - sweep % 2));
        let (legs, stops): (&[u64], _) = match width {
            0 => return Ok(Some(Self::standing(home, [gaze]))),
            360 => (&[width], pause > 0),
            _ => (&[width, width], true),
        };
        let faced = |&turned: &u64| match width {
            360 => facing + turned,
            _ => facing + 360 - width / 2 + turned.min(2 * width - turned),
        };
        Ok(progress(legs, speed, pause, stops).map(|turned| {
            Self::standing(home, turned[..turned.len() - 1].iter().map(|own| gaze.facing((faced(own) % 360) as u32)))
        }))
    }

    fn walking(corners: &[Pos], gaze: Gaze, timing: Timing) -> Result<Option<Self>> {
        let speed = timing.speed.unwrap_or(1.0);
        if speed > FASTEST {
            return Err(Error::input(format!(
                "its speed is {speed}; give the tiles that it walks in a tick, up to {FASTEST}"
            )));
        }
        let mut corners = corners.to_vec();
        if corners.first() != corners.last() {
            corners.extend(corners.clone().into_iter().rev().skip(1));
        }
        let (mut circuit, mut headings, mut legs) = (Vec::new(), Vec::new(), Vec::new());
        for (&from, &to) in corners.iter().zip(&corners[1..]) {
            circuit.extend([from].into_iter().chain(crossed(from, to)).filter(|&pos| pos != to));
            legs.push((circuit.len() - headings.len()) as u64);
            headings.resize(circuit.len(), heading(from, to));
        }
        let (speed, pause) = (Timing::fraction_of(speed).expect("a map checks its timings"), timing.pause.unwrap_or(0));
        let Some(walked) = progress(&legs, speed, pause.into(), pause > 0) else { return Ok(None) };
        let (period, length) = (walked.len() - 1, circuit.len());
        let stance = |tick: usize| {
            let before = (tick + period - 1) % period;
            let place = walked[tick] as usize % length;
            let came = headings[(place + length - 1) % length];
            // It turns in its last tick on a tile.
            let goes = if walked[tick + 1] > walked[tick] { headings[place] } else { came };
            let (facing, cone) = gaze.cone.map_or((None, None), |cone| swept(came, goes, cone)[0]);
            Stance {
                at: circuit[place],
                gaze: gaze.facing(facing.filter(|_| cone != Some(360))).cone(cone.filter(|&cone| cone < 360)),
                from: (walked[before] as usize % length) as u32,
                steps: (walked[before + 1] - walked[before]) as u32,
            }
        };
        let stances = memory::collect((0..period).map(stance))?;
        Ok(Some(Self { home: corners[0], circuit, stances }))
    }

    pub fn period(&self) -> u64 {
        self.stances.len() as u64
    }

    pub fn stance(&self, tick: u64) -> Stance {
        self.stances[(tick % self.period()) as usize]
    }

    /// The steps that it took to reach a stance, each from one tile to the next.
    pub fn steps_to(&self, stance: Stance) -> impl Iterator<Item = [Pos; 2]> {
        let tile = |place: u32| self.circuit[place as usize % self.circuit.len()];
        (stance.from..stance.from + stance.steps).map(move |place| [tile(place), tile(place + 1)])
    }

    /// Whether a player who steps from one tile to another by `tick` goes through it, head on or across a corner.
    pub fn passes(&self, [from, to]: [Pos; 2], tick: u64) -> bool {
        let middle = |[a, b]: [Pos; 2]| (a.x + b.x, a.y + b.y);
        from != to && self.steps_to(self.stance(tick)).any(|step| middle(step) == middle([from, to]))
    }
}
