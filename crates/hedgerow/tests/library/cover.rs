//! Shielding under every rule, against geometry and brute force that are worked out here.

use std::{collections::BTreeSet, time::Duration};

use hedgerow::{Costs, Gaze, Map, Piece, Pos, Recipe, Shield, Sight, Size, Status, Terrain};

use crate::support::{Dice, distances};

#[derive(Clone, Copy, Debug)]
struct Rules {
    sight: Sight,
    range: Option<i64>,
    cone: u32,
    clearance: u32,
    keep_open: bool,
    keep_way: bool,
    priced: bool,
    route: bool,
}

fn price(pos: Pos) -> u32 {
    (pos.x() * 7 + pos.y() * 3 + pos.x() * pos.y()) % 6
}

fn tiles(map: &Map) -> impl Iterator<Item = Pos> + use<> {
    let width = map.width();
    (0..map.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

fn is_solid(map: &Map, pos: Pos) -> bool {
    matches!(map.terrain(pos), Terrain::Wall | Terrain::Fence) || map.piece(pos) == Some(Piece::Obstacle)
}

impl Rules {
    fn random(dice: &mut Dice, bits: u32) -> Self {
        let has = |bit: u32| bits >> bit & 1 == 1;
        Self {
            sight: [Sight::Straight, Sight::Diagonal, Sight::Any][bits as usize / 32 % 3],
            range: has(0).then(|| 3 + i64::from(dice.below(3))),
            cone: dice.pick(&[90, 90, 180, 270, 360]),
            clearance: has(1).into(),
            keep_open: has(2),
            keep_way: dice.below(4) > 0,
            priced: has(3),
            route: has(4),
        }
    }

    fn shield(self, map: &Map) -> Shield {
        let costs = self.priced.then(|| Costs::from_fn(Size::new(map.width(), map.height()), price).unwrap());
        let shield = Shield::new().sight(self.sight).range(self.range.map(|range| range as f64)).cone(self.cone);
        shield
            .clearance(self.clearance)
            .keep_open(self.keep_open)
            .keep_way(self.keep_way)
            .route(self.route)
            .costs(costs)
            .time_limit(Duration::MAX)
    }

    /// The tiles that an open line crosses, found by sampling it finely enough to meet every corner.
    fn line(self, map: &Map, from: Pos, to: Pos) -> Option<BTreeSet<Pos>> {
        let (dx, dy) = (i64::from(to.x()) - i64::from(from.x()), i64::from(to.y()) - i64::from(from.y()));
        let (ahead, aside) = match map.gaze(from)?.settings().0 {
            None => (1, 0),
            Some(facing) => [(-dy, dx), (dx, dy), (dy, dx), (-dx, dy)][facing as usize / 90],
        };
        let is_faced = ahead >= aside.abs() * (180 - i64::from(self.cone)) / 90 || self.cone == 360;
        let is_allowed =
            dx * dy == 0 || self.sight == Sight::Any || self.sight == Sight::Diagonal && dx.abs() == dy.abs();
        if from == to || !is_faced || !is_allowed || self.range.is_some_and(|range| dx * dx + dy * dy > range * range) {
            return None;
        }
        let (unit, mut crossed) = (4 * dx.abs().max(1) * dy.abs().max(1), BTreeSet::new());
        for i in 0..=unit {
            let [x, y] = [(from.x(), dx), (from.y(), dy)].map(|(at, by)| i64::from(at) * unit + unit / 2 + by * i);
            let tile =
                |left: bool, up: bool| Pos::new((x / unit) as u32 - u32::from(left), (y / unit) as u32 - u32::from(up));
            match (x % unit == 0, y % unit == 0) {
                (false, false) => _ = crossed.insert(tile(false, false)),
                (true, true) => {
                    let flanks = [tile(false, dx * dy > 0), tile(true, dx * dy < 0)];
                    flanks.iter().find(|&&pos| !matches!(map.terrain(pos), Terrain::Wall | Terrain::Grass))?;
                }
                _ => {}
            }
        }
        let stops = |&pos: &Pos| match map.terrain(pos) {
            Terrain::Fence => false,
            Terrain::Grass if pos != from && pos != to => true,
            _ => is_solid(map, pos),
        };
        (!crossed.iter().any(stops)).then_some(crossed)
    }

    /// Whether `built` hide the targets and a `walk` from the start to the goal, and leave that its room.
    fn hides(self, map: &Map, built: &[Pos], walk: &[Pos]) -> bool {
        let mut covered = map.clone();
        built.iter().for_each(|&pos| covered.set_piece(pos, Some(Piece::Obstacle)).unwrap());
        let is_apart = |a: &Pos, b: &Pos| a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y())) > self.clearance;
        let reached = distances(map.start().unwrap(), |pos| steps(pos).filter(|next| walk.contains(next)).collect());
        reached.contains_key(&map.goals()[0])
            && walk.iter().all(|step| built.iter().all(|pos| is_apart(step, pos)))
            && self.seen(&covered).iter().all(|pos| map.piece(*pos) != Some(Piece::Target) && !walk.contains(pos))
            && self.allow(map, built)
    }

    /// Whether `built` leave the floor, and the way to the goal, as open as is asked.
    fn allow(self, map: &Map, built: &[Pos]) -> bool {
        let has_way = |built: &[Pos]| {
            let is_free = |next: &Pos| !is_solid(map, *next) && !built.contains(next) && map.gaze(*next).is_none();
            distances(map.start().unwrap(), |pos| steps(pos).filter(is_free).collect()).contains_key(&map.goals()[0])
        };
        (!self.keep_open || stays_open(map, built)) && (!self.keep_way || has_way(built) || !has_way(&[]))
    }

    fn seen(self, map: &Map) -> Vec<Pos> {
        tiles(map).filter(|&to| map.pieces().any(|(from, _)| self.line(map, from, to).is_some())).collect()
    }
}

fn steps(pos: Pos) -> impl Iterator<Item = Pos> {
    [(0, -1), (1, 0), (0, 1), (-1, 0)]
        .into_iter()
        .map(move |(dx, dy)| Pos::new(pos.x().wrapping_add_signed(dx), pos.y().wrapping_add_signed(dy)))
}

fn stays_open(map: &Map, built: &[Pos]) -> bool {
    let reach = |from, built: &[Pos]| {
        distances(from, |pos| steps(pos).filter(|next| !is_solid(map, *next) && !built.contains(next)).collect())
    };
    let mut done = BTreeSet::new();
    tiles(map).filter(|pos| !is_solid(map, *pos) && !built.contains(pos)).all(|pos| {
        done.contains(&pos) || {
            let before: Vec<_> = reach(pos, &[]).into_keys().filter(|pos| !built.contains(pos)).collect();
            done.extend(before.iter().copied());
            reach(pos, built).len() == before.len()
        }
    })
}

fn board(dice: &mut Dice, (width, height): (u32, u32), people: u32, letters: &[u8]) -> Map {
    let mut rows: Vec<Vec<_>> = (0..height).map(|_| (0..width).map(|_| dice.pick(letters)).collect()).collect();
    for i in 0..people {
        let (x, y) = if i % 2 == 0 {
            (dice.below(2), dice.below(height))
        } else {
            (width - 1 - dice.below(2), dice.below(height))
        };
        rows[y as usize][x as usize] = if i % 2 == 1 { b'S' } else { dice.pick(b"TTTTTTTT>>^v<") };
    }
    (rows[0][width as usize - 1], rows[height as usize - 1][width as usize - 1]) = (b'A', b'B');
    let mut map = Map::read(rows.join(&b'\n')).unwrap();
    for pos in tiles(&map) {
        match (dice.below(12), map.terrain(pos)) {
            (0..4, Terrain::Wall) => map.set_terrain(pos, Terrain::Fence).unwrap(),
            (0, Terrain::Floor) => map.set_terrain(pos, Terrain::Grass).unwrap(),
            _ => {}
        }
    }
    map
}

#[test]
fn every_combination_of_rules_agrees_with_brute_force() {
    let (mut dice, mut planned, mut impossible, mut dearer) = (Dice(1), [0; 96], 0, 0);
    for round in 0..96 * 45 {
        let rules = Rules::random(&mut dice, round);
        let people = 2 + dice.below(4);
        let map = board(&mut dice, (5 + 2 * rules.clearance, 4), people, b"............~##O");
        let shield = rules.shield(&map);
        if rules.route && map.start().and_then(|_| map.solve().unwrap()).is_none() {
            continue;
        }
        let plan = shield.solve(&map).unwrap();
        let walk = plan.walk();
        let targets: Vec<_> =
            tiles(&map).filter(|pos| map.piece(*pos) == Some(Piece::Target) || walk.contains(pos)).collect();
        let people: Vec<_> = tiles(&map).filter(|pos| map.gaze(*pos).is_some() || targets.contains(pos)).collect();
        let is_far = |pos: Pos| {
            people.iter().all(|other| other.x().abs_diff(pos.x()).max(other.y().abs_diff(pos.y())) > rules.clearance)
        };
        let is_end = |pos| map.start() == Some(pos) || map.goals().contains(&pos);
        let spots: Vec<_> = tiles(&map)
            .filter(|&pos| {
                map.terrain(pos) == Terrain::Floor && map.piece(pos).is_none() && is_far(pos) && !is_end(pos)
            })
            .collect();
        let lines = people
            .iter()
            .flat_map(|&from| targets.iter().map(move |&to| (from, to)))
            .filter_map(|(from, to)| rules.line(&map, from, to));
        let masks: Vec<u32> =
            lines.map(|line| (0..spots.len()).filter(|&i| line.contains(&spots[i])).map(|i| 1 << i).sum()).collect();

        let built = |set: u32| (0..spots.len()).filter(|i| set >> i & 1 == 1).map(|i| spots[i]).collect::<Vec<_>>();
        let cost =
            |built: &[Pos]| built.iter().map(|&pos| if rules.priced { u64::from(price(pos)) } else { 1 }).sum::<u64>();
        let mut sets: Vec<u32> = (0..1 << spots.len()).filter(|set| masks.iter().all(|mask| mask & set != 0)).collect();
        sets.sort_by_cached_key(|&set| cost(&built(set)));
        let best = sets.iter().map(|&set| built(set)).find(|built| rules.allow(&map, built));

        let case =
            || format!("{rules:?}\n{}", crate::support::text(hedgerow::Drawing::of(&map), hedgerow::Format::Tiles));
        assert_eq!(
            (plan.cost(), plan.lower_bound()),
            (best.as_deref().map(cost), best.as_deref().map(cost)),
            "{}",
            case()
        );
        assert_eq!(plan.status(), if best.is_some() { Status::Optimal } else { Status::Impossible }, "{}", case());
        shield.verify_proof(&map, plan.proof()).unwrap();
        if best.is_some() {
            assert!(sets.iter().any(|&set| built(set) == plan.obstacles()), "{}", case());
            assert!(rules.allow(&map, plan.obstacles()), "{}", case());
        }
        let tried = dice.below(1 << spots.len());
        let is_sound = sets.contains(&tried) && rules.allow(&map, &built(tried));
        let reviewed = shield.review(&map, &built(tried)).unwrap();
        let is_sound = is_sound || reviewed.walk() != walk && rules.hides(&map, reviewed.obstacles(), reviewed.walk());
        assert_eq!(shield.verify_plan(&map, &built(tried)).is_ok(), is_sound, "{:?} {}", built(tried), case());
        planned[round as usize % 96] += u32::from(plan.count() > Some(0));
        impossible += u32::from(best.is_none());
        dearer += u32::from(best.is_some() && plan.cost() > Some(cost(&built(sets[0]))));
    }
    assert!(
        planned.iter().filter(|&&count| count > 0).count() > 85 && impossible > 100 && dearer > 20,
        "{planned:?} {impossible} {dearer}"
    );
}

#[test]
fn what_is_seen_follows_the_model_and_is_mutual() {
    let mut dice = Dice(2);
    for round in 0..300 {
        let (rules, map) = (
            Rules::random(&mut dice, round % 2 + 32 * (round % 6).min(2)),
            board(&mut dice, (13, 11), 3, b"..........##O"),
        );
        assert_eq!(rules.shield(&map).seen(&map).unwrap(), rules.seen(&map), "{rules:?} {round}");
    }
    let map = board(&mut dice, (12, 12), 0, b"......#O");
    let sight = |from: Pos| {
        let mut map = map.clone();
        map.set_watcher(from, Gaze::new()).unwrap();
        Shield::new().sight(Sight::Any).seen(&map).unwrap().into_iter().map(move |to| (from, to))
    };
    let pairs: BTreeSet<_> = tiles(&map)
        .filter(|&pos| !is_solid(&map, pos))
        .flat_map(sight)
        .filter(|&(_, to)| !is_solid(&map, to))
        .collect();
    assert!(pairs.len() > 1000 && pairs.iter().all(|&(from, to)| pairs.contains(&(to, from))));
}

#[test]
fn the_unseen_route_is_seen_least_and_then_shortest() {
    let mut dice = Dice(3);
    for round in 0..200 {
        let (rules, mut map) =
            (Rules::random(&mut dice, 1 + 32 * (round % 3)), board(&mut dice, (9, 8), 3, b"......#"));
        let Ok(()) = map.set_start(Pos::new(0, 0)) else { continue };
        let seen = rules.seen(&map);
        let toll = |pos: Pos| u64::from(seen.contains(&pos));
        let mut best = std::collections::BTreeMap::from([(Pos::new(0, 0), (toll(Pos::new(0, 0)), 0))]);
        for _ in 0..72 {
            for (pos, (seen, length)) in best.clone() {
                for next in steps(pos).filter(|&next| !is_solid(&map, next) && map.gaze(next).is_none()) {
                    let offer = (seen + toll(next), length + 1);
                    best.entry(next).and_modify(|known| *known = offer.min(*known)).or_insert(offer);
                }
            }
        }
        let found = rules.shield(&map).unseen_route(&map).unwrap().map(|(route, seen)| (seen, route.steps()));
        assert_eq!(found, best.get(&map.goals()[0]).copied());
    }
}

#[test]
fn without_time_the_plan_is_sound_and_the_bound_honest() {
    let mut map = Map::new(40, 40).unwrap();
    let mut dice = Dice(4);
    for i in 0..50 {
        let piece = if i < 12 { Piece::Watcher } else { Piece::Target };
        map.set_piece(Pos::new(4 * dice.below(10), 4 * dice.below(10)), Some(piece)).unwrap();
    }
    let shield = Shield::new().sight(Sight::Any).clearance(1);
    let (hasty, best) = (shield.clone().time_limit(Duration::ZERO).solve(&map).unwrap(), shield.solve(&map).unwrap());
    assert_eq!(hasty.status(), Status::Feasible);
    assert!(hasty.lower_bound() <= best.lower_bound() && best.cost() <= hasty.cost());
}

#[test]
fn scattered_levels_usually_have_a_plan() {
    let has_plan = |seed: &u32| {
        let recipe: Recipe =
            format!("square:24x16:wall-growth:rooms=6:braid=50:watchers=6:targets=10:seed={seed}").parse().unwrap();
        let map = recipe.generate_map().unwrap();
        let all: Vec<_> =
            map.pieces().map(|(pos, _)| pos).chain(map.start()).chain(map.goals().iter().copied()).collect();
        assert!(all.len() == 18 && map.solve().unwrap().is_some());
        assert!((0..18).all(|i| {
            all[..i].iter().all(|other| other.x().abs_diff(all[i].x()).max(other.y().abs_diff(all[i].y())) >= 4)
        }));
        let status = Shield::new().sight(Sight::Any).keep_open(true).solve(&map).unwrap().status();
        assert!(matches!(status, Status::Optimal | Status::Impossible));
        status == Status::Optimal
    };
    let count = (0..100).filter(has_plan).count();
    assert!(count >= 75, "{count}");
}

#[test]
fn too_many_lines_are_refused_with_a_way_out() {
    let mut map = Map::new(600, 3).unwrap();
    for (x, (y, piece)) in (0..600).flat_map(|x| [(x, (0, Piece::Watcher)), (x, (2, Piece::Target))]) {
        map.set_piece(Pos::new(x, y), Some(piece)).unwrap();
    }
    assert_eq!(crate::support::settings(&Shield::new().sight(Sight::Any).solve(&map).unwrap_err()), ["range"]);
    assert_eq!(Shield::new().sight(Sight::Any).range(3.0).solve(&map).unwrap().count(), Some(600));
}

#[test]
fn costs_are_read_as_people_save_them() {
    let plain = Costs::from_fn(Size::new(3, 2), |pos| pos.x() + 3 * pos.y()).unwrap();
    for source in [
        "0 1 2\n3 4 5",
        "\u{feff}\"0\";1.0;2;\r\n3;4;5;\r\n",
        "Price list\n012\n345\n",
        "[[0, 1, 2],\n [3, 4, 5]\n]",
        "[[0,1,2],[3,4,5]]",
    ] {
        assert_eq!(Costs::read(source).unwrap(), plain, "{source}");
    }
    let forbidding = Shield::new().costs(Costs::read("0 7 # 8 0").unwrap());
    assert_eq!(forbidding.solve(&Map::read("T...S").unwrap()).unwrap().obstacles(), [Pos::new(1, 0)]);
    for (source, line) in [("1,,2\n3,4,5", 1), ("1 2\n3 -4", 2), ("1 2.5.\n3 4", 1), ("1,2\n3,,\n", 2)] {
        assert_eq!(Costs::read(source).unwrap_err().line(), Some(line), "{source}");
    }
}
