//! Routes in time and exposure, against a plain simulation that is written from the manual.

use std::collections::BTreeSet;

use hedgerow::{
    Check, Drawing, ErrorKind, FaultKind, Format, Gaze, Map, Moves, Piece, Pos, Purpose, Reader, Recipe, Shield, Sight,
    Terrain, Timing,
};

use crate::support::{Dice, bytes, text};

/// A watcher at one tick: the tiles that it has been on since the last, and its gaze.
type Frame = (Vec<Pos>, Gaze);

fn moved(pos: Pos, (across, down): (i32, i32)) -> Pos {
    Pos::new(pos.x().wrapping_add_signed(across), pos.y().wrapping_add_signed(down))
}

/// One who walks to and fro along a row or a column, with a speed of `gain` tiles in `ticks`.
fn walked(lane: &[Pos], heading: u32, gaze: Gaze, (gain, ticks): (usize, usize), pause: usize) -> Vec<Frame> {
    let (leg, cone) = (lane.len() - 1, gaze.settings().1);
    let far = |tick: usize| match (leg * ticks).div_ceil(gain) + pause {
        _ if pause == 0 => tick * gain / ticks,
        time => tick / time * leg + (tick % time * gain / ticks).min(leg),
    };
    let is_back = |&tick: &usize| tick % ticks == 0 && far(tick) % (2 * leg) == 0;
    let period = if pause == 0 { (1..).find(is_back).unwrap() } else { 2 * ((leg * ticks).div_ceil(gain) + pause) };
    let tile = |steps: usize| lane[(steps % (2 * leg)).min(2 * leg - steps % (2 * leg))];
    let frame = |tick: usize| {
        let (before, now) = (far(tick - 1), far(tick));
        let turns_about = now % leg == 0 && far(tick + 1) > now;
        let facing = if (now - 1) % (2 * leg) < leg { heading } else { heading + 180 };
        ((before..=now).map(tile).collect(), if turns_about || cone.is_none() { gaze } else { gaze.facing(facing) })
    };
    (period..2 * period).map(frame).collect()
}

struct Level {
    map: Map,
    sight: Sight,
    rounds: Vec<Vec<Frame>>,
}

fn level(dice: &mut Dice) -> Level {
    let (width, height) = (4 + dice.below(5), 3 + dice.below(4));
    let (mut map, mut rounds) = (Map::new(width, height).unwrap(), Vec::new());
    let tile = |dice: &mut Dice| Pos::new(dice.below(width), dice.below(height));
    (0..dice.below(9))
        .for_each(|_| map.set_terrain(tile(dice), dice.pick(&[Terrain::Wall, Terrain::Wall, Terrain::Fence])).unwrap());
    let (start, goal) = (Pos::new(0, 0), Pos::new(width - 1, height - 1));
    [start, goal].into_iter().for_each(|end| map.set_terrain(end, Terrain::Floor).unwrap());
    map.set_moves(dice.pick(&[Moves::Four, Moves::Four, Moves::Eight]));
    for _ in 0..1 + dice.below(3) {
        let (home, heading, phase) = (tile(dice), 90 * dice.below(4), dice.below(20) as usize);
        let way = [(0, -1), (1, 0), (0, 1), (-1, 0)][heading as usize / 90];
        let lane = std::iter::successors(Some(home), |&pos| Some(moved(pos, way))).take(1 + dice.below(5) as usize);
        let lane: Vec<_> = lane.take_while(|&pos| map.terrain(pos) == Terrain::Floor).collect();
        if lane.is_empty() || map.piece(home).is_some() || [start, goal].contains(&home) {
            continue;
        }
        let gaze =
            Gaze::new().range(f64::from(dice.pick(&[1, 1, 2, 3])) + 0.1).cone(dice.pick(&[None, Some(60), Some(90)]));
        let (timing, pause) = (Timing::new().phase(phase as i32), dice.pick(&[0, 0, 1, 3]));
        let mut round: Vec<Frame> = if lane.len() > 1 {
            let speed = dice.pick(&[(1, 1), (1, 1), (2, 1), (1, 2), (3, 2)]);
            map.set_watcher(home, gaze).and_then(|()| map.set_patrol(home, &lane[lane.len() - 1..])).unwrap();
            map.set_timing(home, timing.speed(speed.0 as f64 / speed.1 as f64).pause(pause as u32)).unwrap();
            walked(&lane, heading, gaze, speed, pause)
        } else {
            map.set_watcher(home, gaze.facing(heading))
                .and_then(|()| map.set_timing(home, timing.sweep(180).speed(90.0)))
                .unwrap();
            [270, 0, 90, 0].map(|turn| (vec![home], gaze.facing(heading + turn))).into()
        };
        let period = round.len();
        round.rotate_left(phase % period);
        rounds.push(round);
    }
    map.set_start(start).and_then(|()| map.set_goals(&[goal])).unwrap();
    Level { map, sight: dice.pick(&[Sight::Straight, Sight::Any, Sight::Shadowcast, Sight::Precise]), rounds }
}

impl Level {
    fn is_caught_by(&self, round: &[Frame], [from, to]: [Pos; 2], tick: usize) -> bool {
        let (trail, gaze) = &round[tick % round.len()];
        let at = trail[trail.len() - 1];
        let is_swapped = trail.windows(2).any(|step| step == [to, from]);
        is_swapped || trail[1..].contains(&to) || self.map.can_see(at, to, self.sight, *gaze).unwrap()
    }

    fn is_caught(&self, step: [Pos; 2], tick: usize) -> bool {
        self.rounds.iter().any(|round| self.is_caught_by(round, step, tick))
    }

    fn period(&self) -> usize {
        (1..).find(|ticks| self.rounds.iter().all(|round| ticks % round.len() == 0)).unwrap()
    }

    fn moves(&self, from: Pos) -> Vec<Pos> {
        let is_free = |pos| {
            self.map.terrain(pos) == Terrain::Floor
                && (self.map.piece(pos).is_none() || !self.map.patrol(pos).is_empty())
        };
        let ways = (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down)));
        let ways = ways.filter(|&(across, down)| across * down == 0 || self.map.moves() == Moves::Eight);
        let is_open = |&(across, down): &(i32, i32)| {
            [(across, down), (across, 0), (0, down)].iter().all(|&way| is_free(moved(from, way)))
        };
        ways.filter(is_open).map(|way| moved(from, way)).collect()
    }

    /// All the places where the player can be, tick by tick, until that repeats.
    fn fewest_ticks(&self) -> Option<u64> {
        let (start, period) = (self.map.start().unwrap(), self.period());
        let (mut places, mut earlier) =
            (BTreeSet::from_iter((!self.is_caught([start; 2], 0)).then_some(start)), BTreeSet::new());
        for tick in 0.. {
            if places.contains(&self.map.goals()[0]) {
                return Some(tick as u64);
            } else if !earlier.insert((tick % period, places.clone())) {
                break;
            }
            let steps = places.iter().flat_map(|&from| self.moves(from).into_iter().map(move |to| [from, to]));
            places = steps.filter(|&step| !self.is_caught(step, tick + 1)).map(|step| step[1]).collect();
        }
        None
    }

    fn passes(&self, positions: &[Pos]) -> bool {
        let is_sound = |(tick, step): (usize, &[Pos])| {
            self.moves(step[0]).contains(&step[1]) && !self.is_caught([step[0], step[1]], tick)
        };
        !self.is_caught([positions[0]; 2], 0) && (1..).zip(positions.windows(2)).all(is_sound)
    }
}

/// The route with one step so many ticks late, and as many of the later waits left out.
fn delayed(positions: &[Pos], step: usize, late: usize) -> Vec<Pos> {
    let (mut all, mut owed) = ([&positions[..=step], &vec![positions[step]; late]].concat(), late);
    for pair in positions[step..].windows(2) {
        if pair[0] == pair[1] && owed > 0 { owed -= 1 } else { all.push(pair[1]) }
    }
    all
}

fn written(positions: &[Pos]) -> String {
    positions.iter().map(|pos| format!("({pos}) ")).collect()
}

#[test]
fn timed_routes_and_their_slack_are_those_of_a_plain_simulation() {
    let (mut dice, mut counts) = (Dice(33), [0; 3]);
    for _ in 0..400 {
        let level = level(&mut dice);
        let (rules, shown) = (Shield::new().sight(level.sight), text(Drawing::of(&level.map), Format::Json));
        let found = rules.timed_route(&level.map).unwrap();
        assert_eq!((found.ticks(), found.period()), (level.fewest_ticks(), level.period() as u64), "{shown}");
        let (positions, check) = (found.positions(), Check::new().timed(rules));
        let Some(ticks) = found.ticks() else {
            assert!(check.answer(&level.map, "none").unwrap().correct());
            counts[0] += 1;
            continue;
        };
        counts[1 + usize::from(ticks > found.route().unwrap().steps())] += 1;
        assert!(
            level.passes(positions) && check.answer(&level.map, &written(positions)).unwrap().shortest(),
            "{shown}"
        );
        for (step, slack) in
            found.slack().iter().enumerate().filter(|&(step, _)| positions[step] != positions[step + 1])
        {
            let horizon = (level.period() + positions.len()).min(40);
            let too_late = (0..horizon).find(|&late| !level.passes(&delayed(positions, step, late)));
            assert_eq!(
                slack.map(|slack| slack as usize + 1).filter(|&late| late < horizon),
                too_late,
                "{step} {shown}"
            );
            let verdict =
                too_late.map(|late| check.answer(&level.map, &written(&delayed(positions, step, late))).unwrap());
            assert!(verdict.is_none_or(|verdict| verdict.first_fault().unwrap().kind() == FaultKind::Caught));
        }
    }
    assert!(counts.iter().all(|&count| count >= 25), "{counts:?}");
}

#[test]
fn exposure_is_that_of_a_plain_simulation_and_within_what_a_plan_allows_for() {
    let mut dice = Dice(34);
    for _ in 0..100 {
        let level = level(&mut dice);
        let (map, rules, period) = (&level.map, Shield::new().sight(level.sight), level.period());
        let (exposure, seen) = (rules.exposure(map).unwrap(), rules.seen(map).unwrap());
        for pos in (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y))) {
            let is_floor = map.terrain(pos) == Terrain::Floor;
            let ticks = (0..period).filter(|&tick| is_floor && level.is_caught([pos; 2], tick)).count();
            let ever_sees = |round: &&Vec<Frame>| {
                is_floor && (0..round.len()).any(|tick| level.is_caught_by(round, [pos; 2], tick))
            };
            assert_eq!(
                exposure.share(pos).map(|share| (share * period as f64).round() as usize),
                is_floor.then_some(ticks)
            );
            assert_eq!(exposure.watchers(pos) as usize, level.rounds.iter().filter(ever_sees).count());
            assert_eq!(exposure.safe_spots().iter().any(|spot| spot.contains(&pos)), is_floor && ticks == 0);
            assert!(ticks == 0 || seen.contains(&pos) || map.piece(pos).is_some());
        }
    }
}

fn with_watchers(tiles: &[&str], watchers: &str) -> Map {
    let (width, height) = (tiles[0].len(), tiles.len());
    let size = format!(r#""width": {width}, "height": {height}, "start": [0, 0], "goals": [[{}, 0]]"#, width - 1);
    Map::read(format!(r#"{{"format": 2, "kind": "map", {size}, "tiles": {tiles:?}, "watchers": [{watchers}]}}"#))
        .unwrap()
}

#[test]
fn a_watcher_is_not_passed_head_on_or_across_a_corner() {
    let rules = Shield::new().range(0.0);
    let lane = with_watchers(&["......"], r#"{"at": [1, 0], "patrol": [[4, 0]]}"#);
    assert_eq!(rules.timed_route(&lane).unwrap().ticks(), None);
    let mut square = with_watchers(&["...", "..."], r#"{"at": [1, 0], "patrol": [[0, 1]]}"#);
    square.set_moves(Moves::Eight);
    let verdict = Check::new().timed(rules).answer(&square, "south-east north-east").unwrap();
    assert!(verdict.first_fault().unwrap().message().contains("is passed between 0,0 and 1,1"));
}

#[test]
fn a_wait_is_read_however_it_is_written() {
    let map = with_watchers(&[".....", "##.##", "##.##"], r#"{"at": [2, 2], "patrol": [[2, 0]]}"#);
    let check = Check::new().timed(Shield::new().range(0.0));
    for answer in [
        "R.RRR",
        "RWRRR",
        "R W R R R",
        "e . e e e",
        "right, wait, right, right, right",
        "[[0,0],[1,0],[1,0],[2,0],[3,0],[4,0]]",
    ] {
        assert!(check.answer(&map, answer).unwrap().shortest(), "{answer}");
    }
    assert_eq!(
        check.answer(&map, "RRRR").unwrap().first_fault().map(|fault| (fault.kind(), fault.step())),
        Some((FaultKind::Caught, 2))
    );
    assert!(check.answer(&map, "EWEEEE").unwrap().reached());
}

#[test]
fn a_long_period_is_refused_with_the_patrols_that_cause_it_and_exposure_is_still_measured() {
    let mut map = Map::new(100, 100).unwrap();
    for (row, length) in (0..).zip([6, 6, 6, 12, 31, 37, 41]) {
        map.set_piece(Pos::new(5, 5 + 10 * row), Some(Piece::Watcher)).unwrap();
        map.set_patrol(Pos::new(5, 5 + 10 * row), &[Pos::new(5 + length, 5 + 10 * row)]).unwrap();
    }
    map.set_start(Pos::new(0, 0)).and_then(|()| map.set_goals(&[Pos::new(99, 99)])).unwrap();
    let error = Shield::new().range(3.0).timed_route(&map).unwrap_err();
    let blamed = error.to_string().split("The others").next().unwrap().to_owned();
    assert!(
        error.kind() == ErrorKind::Limit && blamed.contains("5,65: 82 ticks") && !blamed.contains("5,5:"),
        "{error}"
    );
    assert_eq!(Shield::new().range(0.0).exposure(&map).unwrap().share(Pos::new(6, 65)), Some(2.0 / 82.0));
}

#[test]
fn a_timing_that_means_something_else_stops_only_what_counts_ticks() {
    for (timing, words) in
        [(r#""speed": "fast""#, "give a number"), (r#""speed": 80"#, "up to 10"), (r#""pause": 1.5"#, "whole number")]
    {
        let watcher = format!(r#"{{"at": [2, 1], "name": "Bo", "patrol": [[3, 1]], {timing}}}"#);
        let map = with_watchers(&[".....", "....."], &watcher);
        let error = Shield::new().timed_route(&map).unwrap_err().to_string();
        assert!(Shield::new().solve(&map).is_ok() && error.contains("'Bo' at 2,1") && error.contains(words), "{error}");
    }
}

#[test]
fn timings_are_kept_in_json_and_tiled() {
    let watchers = r#"{"at": [2, 1], "patrol": [[4, 1]], "speed": 0.5, "phase": -3, "pause": 2}, {"at": [1, 1], "facing": 0, "sweep": 90}"#;
    let map = with_watchers(&[".....", "....."], watchers);
    assert_eq!(map.timing(Pos::new(2, 1)), Timing::new().speed(0.5).phase(-3).pause(2));
    assert!(text(Drawing::of(&map), Format::Json).contains("\"format\": 3"));
    for format in [Format::Json, Format::Tmx, Format::Tmj] {
        let again = Reader::new().purpose(Purpose::Shield).read(bytes(Drawing::of(&map), format)).unwrap();
        assert_eq!(again.into_map().unwrap(), map, "{format}");
    }
}

#[test]
fn an_animation_has_a_frame_for_each_tick() {
    let map = "dungeon:31x21:patrols=2:seed=1".parse::<Recipe>().unwrap().generate_map().unwrap();
    let route = Shield::new().timed_route(&map).unwrap();
    let (drawing, frames) = (Drawing::of(&map).timed(&route), route.positions().len());
    assert_eq!(text(drawing.clone(), Format::Svg).matches("class=\"player\"").count(), 3 * frames);
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(bytes(drawing, Format::Gif))).unwrap();
    let pictures = image::AnimationDecoder::into_frames(gif).collect_frames().unwrap();
    assert_eq!(pictures.len(), frames);
    for (picture, pos) in pictures.iter().zip(route.positions()) {
        let [red, green, blue, _] = picture.buffer().get_pixel(24 * pos.x() + 28, 24 * pos.y() + 28).0;
        assert!(red > 220 && (100..150).contains(&green) && blue < 60, "{pos}");
    }
}

#[test]
fn generated_patrols_see_the_straight_way_and_leave_a_timed_one() {
    for (kind, seed) in ["dungeon:41x25", "cave:40x24", "scatter:21x21"]
        .into_iter()
        .flat_map(|kind| (1..=5).map(move |seed| (kind, seed)))
    {
        let map = format!("{kind}:patrols={seed}:seed={seed}").parse::<Recipe>().unwrap().generate_map().unwrap();
        assert_eq!(map.pieces().filter(|&(pos, _)| map.patrol(pos).len() > 1).count(), seed);
        let (straight, timed) = (map.solve().unwrap().unwrap(), Shield::new().timed_route(&map).unwrap());
        let verdict = Check::new().timed(Shield::new()).answer(&map, &written(straight.positions())).unwrap();
        assert_eq!(verdict.first_fault().unwrap().kind(), FaultKind::Caught, "{kind} {seed}");
        assert!(timed.ticks().unwrap() > straight.steps() && 48 % timed.period() == 0);
    }
}
