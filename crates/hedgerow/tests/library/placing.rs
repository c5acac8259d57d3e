//! Plans of watchers, and partial plans of cover, against trying every choice.

use hedgerow::{
    Costs, Drawing, Format, Gaze, Guard, GuardPlaces, Map, Piece, Pos, Shield, Sight, Size, Status, Terrain, Watch,
};

use crate::support::{Dice, text};

fn tiles(map: &Map) -> Vec<Pos> {
    (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y))).collect()
}

fn room(dice: &mut Dice, size: Size, walls: u32, pieces: &[Piece]) -> Map {
    let mut map = Map::new(size.width(), size.height()).unwrap();
    let all = tiles(&map);
    (0..walls).for_each(|_| {
        map.set_terrain(dice.pick(&all), dice.pick(&[Terrain::Wall, Terrain::Wall, Terrain::Reserved])).unwrap()
    });
    pieces.iter().for_each(|&piece| _ = map.set_piece(dice.pick(&all), Some(piece)));
    map
}

fn free(map: &Map) -> Vec<Pos> {
    let is_free = |&pos: &Pos| map.terrain(pos) == Terrain::Floor && map.piece(pos).is_none();
    tiles(map)
        .into_iter()
        .filter(is_free)
        .filter(|&pos| map.start() != Some(pos) && !map.goals().contains(&pos))
        .collect()
}

/// Calls `visit` with the tiles that are seen once and twice, and the cost, for each choice of up to one field from each post.
fn each_choice(posts: &[(u64, Vec<u32>)], (once, twice, cost): (u32, u32, u64), visit: &mut impl FnMut(u32, u32, u64)) {
    let [(price, fields), rest @ ..] = posts else { return visit(once, twice, cost) };
    each_choice(rest, (once, twice, cost), visit);
    fields.iter().for_each(|field| each_choice(rest, (once | field, twice | once & field, cost + price), visit));
}

#[test]
fn plans_of_watchers_are_the_best_of_all() {
    let (mut dice, mut possible) = (Dice(35), 0);
    for _ in 0..250 {
        let cone = dice.pick(&[None, None, Some(90)]);
        let size = if cone.is_some() { Size::new(4, 2) } else { Size::new(5, 4) };
        let pieces = [Piece::Watcher, Piece::Target, Piece::Target];
        let count = dice.below(4) as usize;
        let map = room(&mut dice, size, if cone.is_some() { 5 } else { 9 }, &pieces[..count]);
        let (sight, range) = (
            dice.pick(&[Sight::Straight, Sight::Any, Sight::Shadowcast, Sight::Precise]),
            dice.pick(&[None, Some(2.0)]),
        );
        let (twice, best, most_cost) =
            (dice.below(3) == 0, dice.pick(&[None, None, Some(1), Some(3)]), dice.pick(&[1, 1, 4]));
        let watch = if map.pieces().any(|own| own.1 == Piece::Target) { dice.pick(Watch::ALL) } else { Watch::Floor };
        let costs = Costs::from_fn(size, |_| 1 + dice.below(most_cost)).unwrap();
        let is_wanted = |&pos: &Pos| {
            map.terrain(pos) != Terrain::Wall && (watch == Watch::Floor || map.piece(pos) == Some(Piece::Target))
        };
        let wanted: Vec<_> = tiles(&map).into_iter().filter(is_wanted).collect();
        let field = |from, gaze: Gaze| {
            wanted
                .iter()
                .fold(0, |all, &to| all << 1 | u32::from(map.can_see(from, to, sight, gaze.range(range)).unwrap()))
        };
        let gazes: Vec<_> = if cone.is_some() {
            (0..8).map(|i| Gaze::new().cone(cone).facing(45 * i)).collect()
        } else {
            vec![Gaze::new()]
        };
        let posts: Vec<_> = free(&map)
            .into_iter()
            .map(|pos| (costs.at(pos) as u64, gazes.iter().map(|&gaze| field(pos, gaze)).collect()))
            .collect();
        if posts.len() > if cone.is_some() { 6 } else { 16 } {
            continue;
        }
        let standing = map.pieces().find(|own| own.1 == Piece::Watcher).map_or(0, |own| field(own.0, Gaze::new()));
        let (mut cheapest, mut most) = (None::<u64>, 0);
        each_choice(&posts, (standing, 0, 0), &mut |once, double, cost| {
            let seen = u64::from(if twice { double } else { once }.count_ones());
            most = most.max(if best.is_none_or(|best| cost <= u64::from(best)) { seen } else { 0 });
            cheapest = cheapest.into_iter().chain((seen == wanted.len() as u64).then_some(cost)).min();
        });
        let rules = Guard::new().sight(sight).range(range).cone(cone).twice(twice).watch(watch).costs(costs.clone());
        let (plan, shown) = (rules.clone().best(best).solve(&map).unwrap(), text(Drawing::of(&map), Format::Tiles));
        match best {
            Some(_) => assert_eq!(
                (plan.status(), plan.seen(), plan.upper_bound()),
                (Status::Optimal, Some(most), Some(most)),
                "{rules:?}\n{shown}"
            ),
            None if cheapest.is_none() => {
                assert_eq!(plan.status(), Status::Impossible, "{rules:?}\n{shown}");
                assert_eq!(rules.partial(true).solve(&map).unwrap().seen(), Some(most), "{shown}");
            }
            None => {
                assert_eq!(
                    (plan.status(), plan.cost(), plan.lower_bound()),
                    (Status::Optimal, cheapest, cheapest),
                    "{rules:?}\n{shown}"
                );
                rules.verify_plan(&map, plan.watchers()).unwrap();
                assert!(plan.watchers().is_empty() || rules.verify_plan(&map, &plan.watchers()[1..]).is_err());
                possible += 1;
            }
        }
    }
    assert!(possible > 50, "{possible}");
}

#[test]
fn watchers_keep_to_their_places_and_off_patrols() {
    let mut hall = Map::new(7, 7).unwrap();
    hall.set_piece(Pos::new(0, 0), Some(Piece::Watcher))
        .and_then(|()| hall.set_patrol(Pos::new(0, 0), &[Pos::new(6, 0)]))
        .unwrap();
    let rules = Guard::new().sight(Sight::Any).range(7.0);
    let corners = rules.clone().places(GuardPlaces::Corners).solve(&hall).unwrap();
    assert_eq!(Vec::from_iter(corners.watchers().iter().map(|own| own.0)), [Pos::new(0, 6), Pos::new(6, 6)]);
    assert_eq!(rules.clone().places(GuardPlaces::Walls).solve(&hall).unwrap().count(), Some(1));
    assert!(rules.verify_plan(&hall, &[(Pos::new(3, 0), Gaze::new())]).unwrap_err().to_string().contains("3,0"));
}

#[test]
fn partial_plans_hide_the_most_of_all() {
    let (mut dice, mut with_a_loss) = (Dice(36), 0);
    for _ in 0..150 {
        let pieces = [Piece::Watcher, Piece::Target, Piece::Target, Piece::Watcher, Piece::Target, Piece::Target];
        let mut map = room(&mut dice, Size::new(5, 4), 7, &pieces);
        if dice.below(2) == 0 {
            _ = map.set_start(Pos::new(0, 0)).and_then(|()| map.set_goals(&[Pos::new(4, 3)]));
        }
        let spots = free(&map);
        if spots.len() > 9 {
            continue;
        }
        let sight = dice.pick(&[Sight::Straight, Sight::Diagonal, Sight::Any, Sight::Shadowcast, Sight::Precise]);
        let rules = Shield::new().sight(sight).keep_open(dice.below(3) == 0).partial(true);
        let targets: Vec<_> = map.pieces().filter(|own| own.1 == Piece::Target).map(|own| own.0).collect();
        let outcome = |built: &[Pos]| {
            let mut covered = map.clone();
            built.iter().for_each(|&pos| covered.set_piece(pos, Some(Piece::Obstacle)).unwrap());
            let seen = rules.seen(&covered).unwrap();
            (targets.iter().filter(|pos| !seen.contains(pos)).count() as u64, built.len() as u64)
        };
        let choices = (0..1 << spots.len())
            .map(|bits| Vec::from_iter((0..spots.len()).filter(|i| bits >> i & 1 != 0).map(|i| spots[i])));
        let all: Vec<_> =
            choices.filter(|built| rules.verify_plan(&map, built).is_ok()).map(|built| outcome(&built)).collect();
        let shown = text(Drawing::of(&map), Format::Tiles);
        for best in [None, Some(0), Some(1), Some(2)] {
            let plan = rules.clone().best(best).solve(&map).unwrap();
            let most = all.iter().filter(|own| best.is_none_or(|best| own.1 <= u64::from(best))).map(|own| own.0).max();
            assert_eq!((plan.status(), plan.hidden()), (Status::Optimal, most), "{best:?} {rules:?}\n{shown}");
            assert_eq!(outcome(plan.obstacles()).0 + plan.still_seen().len() as u64, targets.len() as u64);
            let fewest = all.iter().filter(|own| Some(own.0) == most).map(|own| own.1).min();
            assert!(plan.lower_bound().is_none() || plan.count() == fewest, "{rules:?}\n{shown}");
            with_a_loss += u32::from(!plan.still_seen().is_empty() && !plan.obstacles().is_empty());
        }
    }
    assert!(with_a_loss > 50, "{with_a_loss}");
}
