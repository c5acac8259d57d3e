//! What is shown of stealth on a map, besides a route or a plan of cover.

use std::ops::Range;

use crate::{
    base::{
        control::Control,
        error::{Error, Result, counted, grouped},
        limits,
    },
    model::map::Map,
    sight::{
        guard::plan::GuardPlan,
        timed::{
            exposure::Exposure,
            route::TimedRoute,
            timeline::{self, Timeline},
        },
    },
};

/// The length of a tick in an animation.
pub(crate) const TICK_HUNDREDTHS: u64 = 25;
/// The last frame of a route stays for so many ticks more, before it begins again.
pub(crate) const LINGERING: u64 = 6;
/// With no route, the watchers' rounds are shown for up to so many ticks, which is a minute.
const MOST_IDLE_TICKS: u64 = 240;
/// Each frame goes over all tiles.
const MOST_FRAME_TILES: u64 = 200_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Overlay<'a> {
    Timed(&'a TimedRoute),
    /// The shares of the time, or the numbers of watchers.
    Exposure {
        exposure: &'a Exposure,
        counts_watchers: bool,
    },
    Guards(&'a GuardPlan),
}

/// A timed route as an animation.
pub(crate) struct Film<'a> {
    pub route: &'a TimedRoute,
    pub timeline: Timeline<'a>,
    pub frames: u64,
    pub shown: FilmPart,
}

/// What is painted of a film. A canvas of pixels puts each frame together from two plates, which is far quicker than painting it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FilmPart {
    Frames,
    /// All that never moves, with the floor as it is when nobody who moves sees it, or as if they saw all.
    Plate {
        is_lit: bool,
    },
}

impl<'a> Film<'a> {
    pub fn new(map: &'a Map, route: &'a TimedRoute, control: &Control) -> Result<Self> {
        let frames = route.ticks().map_or(route.period().min(MOST_IDLE_TICKS), |ticks| ticks + 1);
        let limit = (MOST_FRAME_TILES / map.size().area()).clamp(1, limits::FRAMES);
        if frames > limit {
            let (frames, limit) = (counted(frames, "frame"), grouped(limit));
            return Err(Error::limit(format!(
                "the animation would have {frames}, past the limit of {limit} for this map"
            ))
            .hint("format=png", "draw a still picture"));
        }
        let timeline = Timeline::new(map, route.eyesight, timeline::beats(map, route.eyesight, control)?, control)?;
        Ok(Self { route, timeline, frames, shown: FilmPart::Frames })
    }

    /// The ticks from its beginning until it begins again.
    pub fn length(&self) -> u64 {
        self.frames + if self.route.ticks().is_some() { LINGERING } else { 0 }
    }

    /// The ticks for which a frame stays.
    pub fn stay(&self, frame: u64) -> Range<u64> {
        frame..if frame + 1 == self.frames { self.length() } else { frame + 1 }
    }
}
