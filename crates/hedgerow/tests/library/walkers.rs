//! The searches of a game, against a plain relaxation that knows only the rules.

use std::collections::BTreeSet;

use hedgerow::{
    CornerCutting, Costs, Drawing, Facing, Format, Gaze, Map, Moves, Piece, Pos, Search, Side, Sight, Size, Solver,
    Terrain,
};

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    fn on(&mut self, map: &Map) -> Pos {
        Pos::new(self.below(map.width()), self.below(map.height()))
    }

    fn map(&mut self, longest: u32, others: &[Terrain]) -> Map {
        let mut map = Map::new(1 + self.below(longest), 1 + self.below(longest)).unwrap();
        for _ in 0..self.below(map.width() * map.height() / 2 + 1) {
            map.set_terrain(self.on(&map), others[self.below(others.len() as u32) as usize]).unwrap();
        }
        map
    }
}

fn tiles(map: &Map) -> impl Iterator<Item = Pos> + use<> {
    let width = map.width();
    (0..map.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

struct Rules {
    /// The tiles beside a diagonal step that have to be free, or 3 for no such steps.
    needed: usize,
    size: u32,
    opens_doors: bool,
    blocked: Vec<Pos>,
}

impl Rules {
    fn search(&self) -> Search {
        let corners = [CornerCutting::Always, CornerCutting::One, CornerCutting::Never, CornerCutting::Never];
        let search = Search::new().moves(if self.needed == 3 { Moves::Four } else { Moves::Eight });
        let search = search.cut_corners(corners[self.needed]).footprint(self.size).opens_doors(self.opens_doors);
        search.blocked(self.blocked.clone())
    }

    fn body(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        (0..self.size.pow(2)).map(move |i| Pos::new(pos.x() + i % self.size, pos.y() + i / self.size))
    }

    fn fits(&self, map: &Map, x: u32, y: u32) -> bool {
        let is_free = |pos: Pos| match map.terrain(pos) {
            Terrain::Wall => false,
            Terrain::Door if !self.opens_doors => false,
            _ => !self.blocked.contains(&pos) && map.piece(pos).is_none(),
        };
        x < map.width() && y < map.height() && self.body(Pos::new(x, y)).all(is_free)
    }

    fn steps(&self, map: &Map, pos: Pos) -> Vec<(Pos, f64)> {
        let mut steps = Vec::new();
        for (across, down) in (0..9).filter(|&i| i != 4).map(|i| (i % 3 - 1, i / 3 - 1)) {
            let (x, y) = (pos.x().wrapping_add_signed(across), pos.y().wrapping_add_signed(down));
            let beside = usize::from(self.fits(map, x, pos.y())) + usize::from(self.fits(map, pos.x(), y));
            if self.fits(map, x, y) && (across * down == 0 || beside >= self.needed) {
                let onto = |costs: &Costs| self.body(Pos::new(x, y)).map(|pos| costs.at(pos)).fold(0.0, f64::max);
                steps.push((Pos::new(x, y), map.costs().map_or(1.0, onto) * f64::from(across).hypot(down.into())));
            }
        }
        steps.retain(|step| step.1.is_finite());
        steps
    }

    fn relaxed(&self, map: &Map, source: Pos) -> Vec<f64> {
        let index = |pos: Pos| (pos.y() * map.width() + pos.x()) as usize;
        let (mut far, mut changed) =
            (vec![f64::INFINITY; tiles(map).count()], std::collections::VecDeque::from([source]));
        far[index(source)] = 0.0;
        while let Some(pos) = changed.pop_front() {
            for (to, cost) in self.steps(map, pos) {
                if far[index(pos)] + cost < far[index(to)] - 1e-10 {
                    far[index(to)] = far[index(pos)] + cost;
                    changed.push_back(to);
                }
            }
        }
        far
    }
}

fn is_near(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() < 1e-6
}

#[test]
fn routes_distances_and_neighbours_follow_every_choice_of_a_walker() {
    let mut dice = Dice(1);
    for round in 0..700 {
        let mut map = dice.map(if round % 10 == 0 { 80 } else { 14 }, &[Terrain::Wall, Terrain::Wall, Terrain::Door]);
        let prices: &[f64] =
            [&[][..], &[], &[1.0, 2.0, 9.0], &[0.3, 1.001, 1.0, 750.5, f64::INFINITY], &[0.0, 1.0]][round % 7 % 5];
        if !prices.is_empty() {
            let costs = tiles(&map).map(|_| prices[dice.below(prices.len() as u32) as usize]).collect();
            map.set_costs(Costs::new(Size::new(map.width(), map.height()), costs).unwrap()).unwrap();
        }
        _ = map.set_piece(dice.on(&map), Some(Piece::Watcher).filter(|_| round % 3 == 0));
        let blocked = (0..dice.below(3)).map(|_| dice.on(&map)).collect();
        let (needed, size) = (dice.below(4) as usize, [1, 1, 1, 2, 3][dice.below(5) as usize]);
        let rules = Rules { needed, size, opens_doors: dice.below(2) == 0, blocked };
        let places: Vec<_> = tiles(&map).filter(|pos| rules.fits(&map, pos.x(), pos.y())).collect();
        let Some(&start) = places.get(dice.below(places.len() as u32) as usize) else { continue };
        let (search, far) = (rules.search().start(start), rules.relaxed(&map, start));
        let at = |pos: Pos| far[(pos.y() * map.width() + pos.x()) as usize];

        let neighbors = BTreeSet::from_iter(search.neighbors(&map, start).unwrap());
        assert_eq!(neighbors, rules.steps(&map, start).into_iter().map(|step| step.0).collect());
        if size == 1 {
            let limit = [f64::INFINITY, 4.25][round % 2];
            let own = search.clone().limit(limit).distances(&map, &[start]).unwrap();
            let within = |far: f64| if far <= limit { far } else { f64::INFINITY };
            assert!(own.iter().zip(&far).all(|(&own, &far)| is_near(own, within(far))), "{round}");
        }
        for goal in (0..4).map(|_| places[dice.below(places.len() as u32) as usize]) {
            let route = search.clone().goal(goal).solve(&map).unwrap().into_route();
            let walked = route.iter().flat_map(|route| route.positions().windows(2)).map(|step| {
                rules.steps(&map, step[0]).into_iter().find(|own| own.0 == step[1]).expect("the step is allowed").1
            });
            assert!(is_near(if route.is_some() { walked.sum() } else { f64::INFINITY }, at(goal)), "{round}");
            assert!(route.is_none_or(|route| (route.start(), route.goal()) == (start, goal)));

            let square = |pos: Pos| pos.x().abs_diff(goal.x()).pow(2) + pos.y().abs_diff(goal.y()).pow(2);
            let nearest = search.clone().goal(goal).nearest(true).solve(&map).unwrap().into_route().unwrap().goal();
            assert_eq!(Some(square(nearest)), tiles(&map).filter(|&pos| at(pos).is_finite()).map(square).min());
        }
    }
}

#[test]
fn kept_memory_follows_a_map_that_changes_between_searches() {
    let (mut dice, mut map) = (Dice(2), Map::new(70, 50).unwrap());
    for round in 0..1500 {
        map.set_terrain(dice.on(&map), [Terrain::Wall, Terrain::Floor][dice.below(2) as usize]).unwrap();
        map.set_moves([Moves::Four, Moves::Eight][round % 2]);
        let [start, goal] = [0, 1].map(|_| map.random_floor(dice.below(u32::MAX).into()).unwrap());
        let length = |solver| {
            let outcome = Search::new().solver(solver).start(start).goal(goal).solve(&map).unwrap();
            outcome.route().map_or(f64::INFINITY, |route| route.length())
        };
        assert!(is_near(length(Solver::Auto), length(Solver::DeadEndFill)), "{round}");
    }
}

#[test]
fn a_route_may_begin_and_end_on_a_piece_and_goes_round_the_others() {
    let map = Map::read("T.T.T\n.....").unwrap();
    let search = Search::new().start(Pos::new(0, 0)).goal(Pos::new(4, 0)).blocked([Pos::new(0, 0), Pos::new(4, 0)]);
    assert_eq!(search.solve(&map).unwrap().route().unwrap().steps(), 6);
    let (open, wide) = (Map::new(5, 3).unwrap(), Search::new().footprint(2).start(Pos::new(0, 0)).goal(Pos::new(4, 2)));
    assert_eq!(wide.solve(&open).unwrap().route().unwrap().goal(), Pos::new(3, 1));
    assert_eq!(
        wide.blocked([Pos::new(2, 1), Pos::new(0, 1), Pos::new(4, 0)]).random_floor(&open, 1).unwrap(),
        Some(Pos::new(3, 1))
    );
    assert!(search.blocked([Pos::new(2, 1)]).solve(&map).unwrap().route().is_none());
}

#[test]
fn downhill_is_a_shortest_way_and_a_turned_field_leads_out_of_a_corner() {
    let mut dice = Dice(3);
    for _ in 0..60 {
        let (map, search) = (dice.map(20, &[Terrain::Wall]), Search::new().moves(Moves::Eight));
        let [Some(source), Some(from)] = [1, 2].map(|seed| map.random_floor(seed).unwrap()) else { continue };
        let field = search.distances(&map, &[source]).unwrap();
        let way: Vec<_> =
            std::iter::successors(Some(from), |&pos| search.downhill(&map, &field, pos).unwrap()).collect();
        let slant =
            |step: &[Pos]| f64::from(step[0].x().abs_diff(step[1].x())).hypot(step[0].y().abs_diff(step[1].y()).into());
        let far = field[(from.y() * map.width() + from.x()) as usize];
        assert!(far.is_infinite() || is_near(way.windows(2).map(slant).sum(), far));
    }
    // The hunter is in the room's middle, and the long way out is past it.
    let (map, search, cornered) =
        (Map::read(format!("...{}\n...{}", ".".repeat(40), "#".repeat(40))).unwrap(), Search::new(), Pos::new(0, 0));
    let from_hunter = search.distances(&map, &[Pos::new(1, 1)]).unwrap();
    let to_safety = search.distances_over(&map, &Vec::from_iter(from_hunter.iter().map(|far| far * -1.2))).unwrap();
    assert_eq!(search.uphill(&map, &from_hunter, cornered).unwrap(), None);
    assert_eq!(search.downhill(&map, &to_safety, cornered).unwrap(), Some(Pos::new(1, 0)));
}

#[test]
fn one_line_of_sight_is_judged_as_the_whole_view_is() {
    let mut dice = Dice(4);
    for round in 0..140 {
        let others = [Terrain::Wall, Terrain::Wall, Terrain::Grass, Terrain::Fence, Terrain::Door, Terrain::Floor];
        let (map, sight) = (dice.map(16, &others[round % 2 * 2..][..4]), Sight::ALL[round % Sight::ALL.len()]);
        let gaze = [Gaze::new(), Gaze::new().range(5.0), Gaze::new().facing(Side::SouthWest).cone(120)][round % 3];
        let (from, mut seen) = (dice.on(&map), BTreeSet::new());
        map.seen_from(from, sight, gaze, |pos| _ = seen.insert(pos)).unwrap();
        assert_eq!(
            seen,
            tiles(&map).filter(|&to| map.can_see(from, to, sight, gaze).unwrap()).collect(),
            "{sight} {round}"
        );
        let to = dice.on(&map);
        assert!(map.line_between(from, to).unwrap().iter().eq(map.line_between(to, from).unwrap().iter().rev()));
    }
}

#[test]
fn a_facing_is_a_word_or_any_angle() {
    let all = [
        Facing::from(-135),
        584.6.into(),
        Side::SouthWest.into(),
        "Down left".parse().unwrap(),
        "-135".parse().unwrap(),
    ];
    assert!(all.into_iter().all(|facing| Gaze::new().facing(facing).settings().0 == Some(225)));
    assert!(Map::new(1, 1).unwrap().set_watcher(Pos::new(0, 0), Gaze::new().facing(f64::NAN)).is_err());
}

#[test]
fn doors_and_costs_change_routes_and_sight_and_are_saved() {
    let (mut map, door) = (Map::read("A.B\n...").unwrap(), Pos::new(1, 0));
    let state = |map: &Map| {
        let is_seen = map.can_see(Pos::new(0, 0), Pos::new(2, 0), None, Gaze::new()).unwrap();
        (map.solve().unwrap().unwrap().steps(), is_seen)
    };
    assert!(map.open_door(door).is_err());
    map.close_door(door).unwrap();
    assert_eq!((state(&map), map.terrain(door), map.doors()), ((4, false), Terrain::Door, vec![door]));
    map.open_door(door).unwrap();
    assert_eq!(state(&map), (2, true));
    map.set_costs(Costs::new(Size::new(3, 2), vec![f64::INFINITY, 3.1, 1.0, 1.0, 0.1, 1.0]).unwrap()).unwrap();
    assert_eq!(state(&map), (4, true));

    map.close_door(Pos::new(0, 1)).unwrap();
    let text = crate::support::text(Drawing::of(&map), Format::Json);
    assert!(text.contains("\"format\": 3"), "{text}");
    assert_eq!(Map::read(text).unwrap(), map);
    assert!(Drawing::of(&map).remarks(Format::Tiles)[0].to_string().contains("doors"));
}

#[test]
fn the_arrays_of_a_map_give_it_back() {
    let map = Dice(5).map(30, &[Terrain::Wall, Terrain::Grass, Terrain::Fence]);
    let size = Size::new(map.width(), map.height());
    assert_eq!(Map::from_arrays(size, &map.walkable().unwrap(), &map.transparent().unwrap()).unwrap(), map);
    let drawn: BTreeSet<_> = (0..9000).filter_map(|seed| map.random_floor(seed).unwrap()).collect();
    assert_eq!(drawn.len(), map.walkable().unwrap().iter().filter(|is_free| **is_free).count());
}
