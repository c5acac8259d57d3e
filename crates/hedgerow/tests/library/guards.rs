//! The engines' rules, watchers who move, and the choice of the walk. The engines themselves are compared in the
//! Python tests.

use std::{collections::BTreeSet, time::Duration};

use hedgerow::{Drawing, Format, Gaze, Map, Moves, Piece, Pos, Reader, Shield, Sight, Status, Terrain};

use crate::support::{Dice, distances, remarked, settings, text};

fn tiles(map: &Map) -> Vec<Pos> {
    (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y))).collect()
}

fn is_free(map: &Map, pos: Pos) -> bool {
    !matches!(map.terrain(pos), Terrain::Wall | Terrain::Fence) && map.piece(pos) != Some(Piece::Obstacle)
}

fn beside(map: &Map, pos: Pos) -> Vec<Pos> {
    let step = |(dx, dy)| Pos::new(pos.x().wrapping_add_signed(dx), pos.y().wrapping_add_signed(dy));
    [(0, -1), (1, 0), (0, 1), (-1, 0)].map(step).into_iter().filter(|&next| is_free(map, next)).collect()
}

fn scattered(dice: &mut Dice, width: u32, height: u32, scarcity: u32) -> Map {
    let mut map = Map::new(width, height).unwrap();
    for pos in tiles(&map) {
        let kinds = [Terrain::Wall, Terrain::Wall, Terrain::Fence, Terrain::Grass, Terrain::Reserved];
        let terrain = kinds.get(dice.below(scarcity) as usize).copied().unwrap_or(Terrain::Floor);
        map.set_terrain(pos, terrain).unwrap();
    }
    map
}

/// Puts a piece in some columns, on floor or grass.
fn put(map: &mut Map, dice: &mut Dice, piece: Piece, columns: &[u32]) -> Pos {
    let pos = Pos::new(dice.pick(columns), dice.below(map.height()));
    map.set_terrain(pos, if dice.below(6) == 0 { Terrain::Grass } else { Terrain::Floor }).unwrap();
    map.set_piece(pos, Some(piece)).unwrap();
    pos
}

fn hides(shield: &Shield, map: &Map, built: &[Pos]) -> bool {
    let mut map = map.clone();
    built.iter().for_each(|&pos| map.set_piece(pos, Some(Piece::Obstacle)).unwrap());
    shield.seen(&map).unwrap().into_iter().all(|pos| map.piece(pos) != Some(Piece::Target))
}

/// Whether up to `more` of `spots` hide every target, beside those `built`.
fn can_hide(shield: &Shield, map: &Map, spots: &[Pos], built: &[Pos], more: u64) -> bool {
    hides(shield, map, built)
        || more > 0
            && (0..spots.len())
                .take_while(|&i| hides(shield, map, &[built, &spots[i..]].concat()))
                .any(|i| can_hide(shield, map, &spots[i + 1..], &[built, &[spots[i]]].concat(), more - 1))
}

/// Each rule lasts for several rounds, so that it meets all else that varies with the round.
fn rule(round: usize) -> Sight {
    Sight::ALL[round / 5 % Sight::ALL.len()]
}

#[test]
fn under_every_rule_no_smaller_plan_hides_from_a_patrol() {
    let (mut dice, mut several, mut impossible) = (Dice(1), [0; Sight::ALL.len()], 0);
    for round in 0..720 {
        let (sight, mut map) = (rule(round), scattered(&mut dice, 7, 4, 24));
        (0..3).for_each(|_| _ = put(&mut map, &mut dice, Piece::Target, &[4, 5, 6]));
        let home = put(&mut map, &mut dice, Piece::Watcher, &[0, 1]);
        let end = Pos::new(home.x(), (home.y() + dice.below(2)).min(3));
        map.set_terrain(end, Terrain::Floor).and_then(|()| map.set_patrol(home, &[end])).unwrap();
        let shield = Shield::new().sight(sight).time_limit(Duration::MAX);
        let is_spot = |&pos: &Pos| map.terrain(pos) == Terrain::Floor && map.piece(pos).is_none() && pos != end;
        let (spots, plan) = (tiles(&map).into_iter().filter(is_spot).collect::<Vec<_>>(), shield.solve(&map).unwrap());
        let case = format!("{sight} {}", text(Drawing::of(&map), Format::Json));
        let Some(count) = plan.count() else {
            assert!(plan.status() == Status::Impossible && !hides(&shield, &map, &spots), "{case}");
            impossible += 1;
            continue;
        };
        assert!(plan.status() == Status::Optimal && hides(&shield, &map, plan.obstacles()), "{case}");
        assert!(plan.obstacles().iter().all(is_spot), "{case}");
        assert!(count == 0 || !can_hide(&shield, &map, &spots, &[], count - 1), "{case}");
        shield.verify_proof(&map, plan.proof()).unwrap();
        several[sight as usize] += u32::from(count > 1);
    }
    assert!(several.iter().all(|&count| count > 3) && impossible > 0, "{several:?} {impossible}");
}

#[test]
fn a_line_between_two_tiles_is_not_cut_by_one_of_them_in_an_engine() {
    let map = Map::read(".......\n.T.....\n.....S.\n.......").unwrap();
    let counts = [Sight::Any, Sight::Shadowcast, Sight::Precise].map(|sight| {
        let shield = Shield::new().sight(sight).clearance(1);
        (shield.solve(&map).unwrap().count(), shield.verify_plan(&map, &[Pos::new(3, 2)]).is_ok())
    });
    assert_eq!(counts, [(Some(1), true), (Some(2), false), (Some(2), false)]);
}

#[test]
fn one_who_roams_sees_what_all_would_who_stood_within_reach() {
    let mut dice = Dice(2);
    for round in 0..200 {
        let (mut map, steps) = (scattered(&mut dice, 12, 9, 16), 1 + dice.below(3));
        let (home, gaze) =
            (put(&mut map, &mut dice, Piece::Watcher, &[2, 5]), Gaze::new().facing(dice.pick(&[None, Some(90)])));
        map.set_watcher(home, gaze).unwrap();
        let (shield, mut crowd) = (Shield::new().sight(rule(round)).range(6.0), map.clone());
        let near = distances(home, |pos| beside(&map, pos)).into_iter().filter(|&(_, far)| far <= steps.into());
        let mut seen: BTreeSet<_> = near.map(|(pos, _)| pos).collect();
        seen.iter().for_each(|&pos| crowd.set_watcher(pos, gaze).unwrap());
        seen.extend(shield.seen(&crowd).unwrap());
        assert_eq!(shield.roam(steps).seen(&map).unwrap(), Vec::from_iter(seen), "{round}");
    }
}

#[test]
fn one_who_roams_far_sees_what_each_of_its_stands_does() {
    let mut dice = Dice(8);
    for round in 0..40 {
        let mut map = scattered(&mut dice, 40, 30, 60);
        let home = put(&mut map, &mut dice, Piece::Watcher, &[12, 20]);
        let target = put(&mut map, &mut dice, Piece::Target, &[0, 39]);
        let shield = Shield::new().sight(dice.pick(&Sight::ALL[2..]));
        let (mut nobody, mut seen) = (map.clone(), BTreeSet::new());
        nobody.set_piece(home, None).unwrap();
        for (pos, _) in distances(home, |pos| beside(&map, pos)).into_iter().filter(|&(_, far)| far <= 8) {
            let mut alone = nobody.clone();
            alone.set_watcher(pos, Gaze::new()).unwrap();
            seen.extend(shield.seen(&alone).unwrap().into_iter().chain([pos]));
        }
        let shield = shield.roam(8);
        assert_eq!(shield.seen(&map).unwrap(), Vec::from_iter(seen.iter().copied()), "{round}");
        assert_eq!(shield.verify_plan(&map, &[]).is_err(), seen.contains(&target), "{round}");
    }
}

#[test]
fn a_cone_faces_along_the_patrol_and_sweeps_round_its_corners() {
    let seen = |corners: &[(u32, u32)], gaze: Gaze| {
        let mut map = Map::new(5, 5).unwrap();
        map.set_watcher(Pos::new(1, 1), gaze).unwrap();
        map.set_patrol(Pos::new(1, 1), &corners.iter().map(|&corner| corner.into()).collect::<Vec<_>>()).unwrap();
        let seen = Shield::new().sight(Sight::Straight).seen(&map).unwrap();
        let letters: Vec<_> = tiles(&map).iter().map(|pos| if seen.contains(pos) { 'x' } else { '.' }).collect();
        letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(seen(&[(3, 1)], Gaze::new()), ".xxx. xxxxx .xxx. .xxx. .xxx.");
    // It may turn about either way at each end, and looks only along its row between them.
    assert_eq!(seen(&[(3, 1)], Gaze::new().cone(60)), ".x.x. xxxxx .x.x. .x.x. .x.x.");
    assert_eq!(seen(&[(3, 1), (3, 3), (1, 3), (1, 1)], Gaze::new().cone(60)), ".x... .xxxx .x.x. xxxx. ...x.");

    // Only in turning from east to south does it face the south-east.
    let mut map = Map::read("T....\n.....\n....S\n.....").unwrap();
    map.set_watcher(Pos::new(0, 0), Gaze::new().cone(10)).unwrap();
    let corners = [(2, 0), (2, 3), (0, 3), (0, 0)].map(Pos::from);
    map.set_patrol(Pos::new(0, 0), &corners).unwrap();
    assert_eq!(Shield::new().solve(&map).unwrap().obstacles(), [Pos::new(3, 1)]);
}

#[test]
fn a_patrol_through_a_wall_is_refused_and_one_over_a_target_is_impossible() {
    let mut map = Map::read("T.#.\n....\nS...").unwrap();
    map.set_patrol(Pos::new(0, 0), &[Pos::new(3, 0)]).unwrap();
    assert!(Shield::new().solve(&map).unwrap_err().to_string().contains("blocked at 2,0"));
    map.set_patrol(Pos::new(0, 0), &[Pos::new(0, 2)]).unwrap();
    for &sight in Sight::ALL {
        let plan = Shield::new().sight(sight).cone(1).range(0.5).solve(&map).unwrap();
        assert_eq!(plan.exposed().iter().map(|line| line.target()).collect::<Vec<_>>(), [Pos::new(0, 2)]);
    }
    assert!(map.set_patrol(Pos::new(1, 0), &[]).is_err() && map.set_patrol(Pos::new(0, 0), &[Pos::new(4, 0)]).is_err());
    let mut wide = Map::new(400, 400).unwrap();
    wide.set_watcher(Pos::new(0, 0), Gaze::new()).unwrap();
    assert_eq!(settings(&Shield::new().roam(u32::MAX).seen(&wide).unwrap_err()), ["roam"]);
}

#[test]
fn patrols_fences_and_grass_are_saved_or_their_loss_is_told() {
    let mut map = scattered(&mut Dice(3), 9, 7, 8);
    let home = put(&mut map, &mut Dice(3), Piece::Watcher, &[4]);
    map.set_watcher(home, Gaze::new().cone(70)).unwrap();
    map.set_patrol(home, &[Pos::new(0, 0), Pos::new(8, 3), home]).unwrap();
    assert!(text(Drawing::of(&map), Format::Json).replace(' ', "").contains("\"format\":2"));
    for format in [Format::Json, Format::Tmx, Format::Tmj] {
        assert_eq!(Map::read(text(Drawing::of(&map), format)).unwrap(), map, "{format}");
        assert!(Drawing::of(&map).remarks(format).is_empty());
    }
    let notes = remarked(&Drawing::of(&map), Format::Tiles);
    assert!(notes.contains("patrols") && notes.contains("fences and grass"), "{notes}");
}

/// Every walk from the end of `walk` to the goal that does not come back beside itself.
fn walks(map: &Map, walk: &mut Vec<Pos>, all: &mut Vec<Vec<Pos>>) {
    let last = walk[walk.len() - 1];
    if map.goals().contains(&last) {
        return all.push(walk.clone());
    }
    for next in beside(map, last).into_iter().filter(|&next| map.gaze(next).is_none()) {
        if !walk.contains(&next) && beside(map, next).iter().all(|pos| *pos == last || !walk.contains(pos)) {
            walk.push(next);
            walks(map, walk, all);
            walk.pop();
        }
    }
}

#[test]
fn a_route_is_impossible_only_when_no_walk_can_be_hidden() {
    let (mut dice, mut detours, mut impossible) = (Dice(4), 0, 0);
    for round in 0..400 {
        let clearance = round / 10 % 2;
        let mut map = scattered(&mut dice, 6 + clearance, 4 + clearance, 18);
        put(&mut map, &mut dice, Piece::Watcher, &[3]);
        let ends = [0, map.width() - 1].map(|x| Pos::new(x, dice.below(map.height())));
        ends.iter().for_each(|&pos| map.set_terrain(pos, Terrain::Floor).unwrap());
        map.set_start(ends[0]).and_then(|()| map.set_goals(&ends[1..])).unwrap();
        let shield = Shield::new().sight(rule(round as usize)).clearance(clearance).keep_open(round % 2 == 0);
        let shield = shield.time_limit(Duration::MAX);
        let can_be_hidden = |walk: &[Pos]| {
            let mut map = map.clone();
            walk.iter().for_each(|&pos| map.set_piece(pos, Some(Piece::Target)).unwrap());
            shield.solve(&map).unwrap().count().is_some()
        };
        let Some((least_seen, _)) = shield.unseen_route(&map).unwrap() else { continue };
        let (plan, mut all) = (shield.clone().route(true).solve(&map).unwrap(), Vec::new());
        walks(&map, &mut vec![ends[0]], &mut all);
        let status = if all.iter().any(|walk| can_be_hidden(walk)) { Status::Optimal } else { Status::Impossible };
        assert_eq!(plan.status(), status, "{round} {}", text(Drawing::of(&map), Format::Json));
        let on_the_walk = |pos| beside(&map, pos).into_iter().filter(|next| plan.walk().contains(next)).collect();
        assert!(distances(ends[0], on_the_walk).contains_key(&ends[1]));
        assert_eq!(shield.clone().route(true).verify_plan(&map, plan.obstacles()).is_ok(), status == Status::Optimal);
        detours += u32::from(status == Status::Optimal && !can_be_hidden(least_seen.positions()));
        impossible += u32::from(status == Status::Impossible);
    }
    assert!(detours > 20 && impossible > 20, "{detours} {impossible}");
}

#[test]
fn a_walk_with_diagonal_steps_can_still_be_walked_unseen() {
    let (mut dice, mut planned) = (Dice(5), 0);
    for round in 0..100 {
        let mut map = scattered(&mut dice, 10, 8, 40);
        put(&mut map, &mut dice, Piece::Watcher, &[4, 5]);
        map.set_moves(Moves::Eight);
        let shield = Shield::new().sight(rule(round)).route(true);
        let has_ends = map.set_start(Pos::new(0, 0)).and_then(|()| map.set_goals(&[Pos::new(9, 7)])).is_ok();
        if let Some(plan) = shield.solve(&map).ok().filter(|plan| has_ends && plan.count().is_some()) {
            plan.apply(&mut map).unwrap();
            assert_eq!(shield.unseen_route(&map).unwrap().unwrap().1, 0, "{round}");
            planned += 1;
        }
    }
    assert!(planned > 60, "{planned}");
}

#[test]
fn a_long_row_of_watchers_who_face_one_way_has_one_line() {
    let row = format!("{}.S{}", ">".repeat(60_000), ".".repeat(60_000));
    let map =
        Reader::new().from(Format::Tiles).purpose(hedgerow::Purpose::Shield).read(row).unwrap().into_map().unwrap();
    let shield = Shield::new().sight(Sight::Straight);
    let plan = shield.solve(&map).unwrap();
    assert_eq!((plan.lines().len(), plan.count()), (1, Some(1)));
    assert_eq!(shield.seen(&map).unwrap().len(), 120_001);
}

#[test]
fn the_judge_answers_from_a_bound_where_a_proof_is_out_of_reach() {
    let (mut dice, mut map) = (Dice(6), Map::new(60, 60).unwrap());
    for i in 0..130 {
        let piece = if i < 30 { Piece::Watcher } else { Piece::Target };
        map.set_piece(Pos::new(3 * dice.below(20), 3 * dice.below(20)), Some(piece)).unwrap();
    }
    let judge = |count| Shield::new().sight(Sight::Any).can_hide_with_exactly(&map, count).unwrap();
    assert!(!judge(3) && judge(1000));
}
