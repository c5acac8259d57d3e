//! Floors, cylinders, tori and cubes.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow::{
    Algorithm, Analysis, Book, Check, Drawing, Ends, Format, Grid, GridKind, Length, MapKind, Maze, Pos, PuzzleKind,
    Reader, Recipe, Request, Search, Section, Shape, Side, Size, Solver, Style, Terrain, Walker,
};
use proptest::{prelude::*, sample::select};

use crate::{
    solid::{facets, tunnels, volume},
    support::{bytes, cases, distances, is_connected, is_perfect, made, remarked, settings, text},
};

const SURFACES: [GridKind; 3] = [GridKind::Cylinder, GridKind::Torus, GridKind::Cube];

fn grid_of(kind: GridKind, width: u32, height: u32) -> Grid {
    match kind {
        GridKind::Cube | GridKind::Circle => Grid::new(kind, Size::new(height / 2 + 1, height / 2 + 1)),
        _ => Grid::new(kind, Size::new(width, height)),
    }
    .unwrap()
}

fn floors_along(maze: &Maze, route: &[Pos]) -> Vec<u32> {
    let mut floors: Vec<_> = route.iter().map(|pos| pos.y() / (maze.grid().height() / maze.grid().floors())).collect();
    floors.dedup();
    floors
}

/// A maze of each kind with links, with loops if `braid` says.
fn samples(braid: u32) -> Vec<Maze> {
    let stacked = GridKind::ALL.iter().map(|&kind| Recipe::new(grid_of(kind, 7, 6)).floors(3));
    let heart = Recipe::new(Grid::hex(12, 12).unwrap().with_shape(Shape::Heart).unwrap()).floors(2);
    let recipes = stacked.chain([heart]).chain(SURFACES.map(|kind| Recipe::new(grid_of(kind, 7, 6))));
    recipes.zip(0..).map(|(recipe, seed)| recipe.braid(braid).seed(seed).generate().unwrap()).collect()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn every_algorithm_is_perfect_on_every_surface(width in 3..12u32, height in 3..9u32, ends in select(Ends::ALL), seed: u64) {
        for grid in SURFACES.map(|kind| grid_of(kind, width, height)) {
            for &algorithm in Algorithm::ALL {
                let recipe = Recipe::new(grid.clone()).algorithm(algorithm).ends(ends).seed(seed);
                let Ok(maze) = recipe.generate() else {
                    prop_assert!(!algorithm.supports(&grid), "{recipe}");
                    continue;
                };
                prop_assert!(is_perfect(&maze) && maze.start() != maze.goals()[0], "{recipe}");
                prop_assert_eq!(made(&recipe.to_string()), maze);
            }
        }
    }

    #[test]
    fn every_algorithm_is_perfect_on_floors_of_every_grid(
        width in 5..9u32, height in 4..8u32, floors in 2..5u32, stairs in 0..=25u32, ends in select(Ends::ALL), seed: u64,
    ) {
        for grid in GridKind::ALL.iter().map(|&kind| grid_of(kind, width, height)) {
            for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.supports(&grid)) {
                let recipe = Recipe::new(grid.clone()).algorithm(algorithm).floors(floors).stairs(stairs).ends(ends).seed(seed);
                let maze = recipe.generate().unwrap();
                prop_assert!(is_perfect(&maze), "{recipe}");
                prop_assert_eq!(maze.grid().cell_count(), grid.cell_count() * u64::from(floors));
                prop_assert_eq!(maze.step(maze.start(), Side::Stairs).or(maze.step(maze.goals()[0], Side::Stairs)), None);
            }
        }
    }
}

#[test]
fn stairs_go_straight_up_from_their_share_of_the_cells() {
    for (percent, expected) in [(0, 3), (2, 8), (10, 40)] {
        let maze = made(&format!("square:20x20:kruskal:floors=3:stairs={percent}:seed=1"));
        assert!(maze.links().iter().all(|[lower, upper]| (upper.x(), upper.y()) == (lower.x(), lower.y() + 20)));
        assert_eq!(maze.links().len(), 2 * expected);
        assert_eq!(maze.links().concat().into_iter().collect::<BTreeSet<_>>().len(), 4 * expected);
    }
}

#[test]
fn a_designed_route_uses_every_floor_and_comes_back_down() {
    for (seed, &kind) in (0..44).zip(GridKind::ALL.iter().cycle()) {
        let (grid, floors) = (grid_of(kind, 6 + seed % 7, 6), 2 + seed % 3);
        let recipe = Recipe::new(grid).algorithm(Algorithm::Designed).floors(floors).seed(seed.into());
        let maze = recipe.generate().unwrap();
        let visited = floors_along(&maze, maze.solve().unwrap().unwrap().positions());
        assert!((0..floors).all(|floor| visited.contains(&floor)), "{recipe}");
        assert!(visited.windows(2).any(|pair| pair[1] < pair[0]), "{recipe}");
    }
}

type Vector = [i64; 3];

/// The middle of each side of each cell in space, in half cells, when the net is folded at its creases.
fn folded(side: i64) -> BTreeMap<Vector, Vec<(Pos, u8)>> {
    let add = |a: Vector, times: i64, b: Vector| [0, 1, 2].map(|axis| a[axis] + times * b[axis]);
    let minus = |a: Vector| a.map(|part| -part);
    let net = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (1, 3)];
    // Each face has its outward direction, and those of its rows and its columns.
    let (mut faces, mut waiting) = (BTreeMap::new(), vec![((1, 1), [[0, 0, -1], [1, 0, 0], [0, 1, 0]])]);
    while let Some(((x, y), [out, right, down])) = waiting.pop() {
        if net.contains(&(x, y)) && !faces.contains_key(&(x, y)) {
            faces.insert((x, y), [out, right, down]);
            waiting.extend([((x + 1, y), [right, minus(out), down]), ((x - 1, y), [minus(right), out, down])]);
            waiting.extend([((x, y + 1), [down, right, minus(out)]), ((x, y - 1), [minus(down), right, out])]);
        }
    }
    let mut sides = BTreeMap::<_, Vec<_>>::new();
    for ((column, row), [out, right, down]) in faces {
        for (x, y) in (0..side * side).map(|i| (i % side, i / side)) {
            for (number, (dx, dy)) in (0..).zip([(0, -1), (1, 0), (0, 1), (-1, 0)]) {
                let on_face = add(add([0; 3], side, out), 2 * x + 1 + dx - side, right);
                let pos = Pos::new((column * side + x) as u32, (row * side + y) as u32);
                sides.entry(add(on_face, 2 * y + 1 + dy - side, down)).or_default().push((pos, number));
            }
        }
    }
    sides
}

#[test]
fn each_passage_of_a_drawn_net_meets_its_partner_when_it_is_folded() {
    for side in 2..7 {
        let maze = made(&format!("cube:{side}:wilson:seed={side}"));
        let drawing = || Drawing::of(&maze).style(Style::new().cell_size(Length::px(40.0)));
        let picture = image::load_from_memory(&bytes(drawing(), Format::Png)).unwrap().into_luma8();
        let is_walled = |(pos, number): (Pos, u8)| {
            let ((x, y), (dx, dy)) =
                (drawing().points([pos]).next().unwrap(), [(0, -1), (1, 0), (0, 1), (-1, 0)][number as usize]);
            picture.get_pixel((x as i32 + 20 * dx) as u32, (y as i32 + 20 * dy) as u32).0[0] < 70
        };
        let sides = folded(side);
        assert_eq!(sides.len() as i64, 12 * side * side);
        for meeting in sides.into_values() {
            let [one, other] = meeting[..] else { panic!("{meeting:?}") };
            assert_eq!(is_walled(one), is_walled(other), "{meeting:?}");
            assert_eq!(maze.step(one.0, Side::Number(one.1)), (!is_walled(one)).then_some(other.0));
        }
    }
}

#[test]
fn a_seam_leads_to_the_opposite_edge() {
    for (kind, seams) in [(GridKind::Cylinder, 5), (GridKind::Torus, 12)] {
        let open = Maze::from_walls(Grid::new(kind, Size::new(7, 5)).unwrap(), |_| 0).unwrap();
        assert_eq!(open.step(Pos::new(0, 2), Side::West), Some(Pos::new(6, 2)));
        assert_eq!(open.step(Pos::new(3, 0), Side::North), (kind == GridKind::Torus).then_some(Pos::new(3, 4)));
        assert_eq!(open.links().len(), seams);
        let mut straight = open;
        straight.set_start(Pos::new(5, 2)).and_then(|()| straight.set_goals(&[Pos::new(1, 2)])).unwrap();
        let analysis = Analysis::of(&straight).unwrap();
        assert_eq!((analysis.steps(), analysis.turns()), (Some(3), Some(0)));
    }
}

#[test]
fn solvers_checks_and_walkers_take_the_links() {
    for maze in samples(0).into_iter().chain(samples(60)) {
        assert!(is_connected(&maze));
        let fewest = distances(maze.start(), |pos| maze.passages(pos))[&maze.goals()[0]];
        for solver in [Solver::Bfs, Solver::Astar] {
            assert_eq!(Search::new().solver(solver).solve(&maze).unwrap().route().unwrap().steps(), fewest);
        }
        let route = maze.solve().unwrap().unwrap();
        let listed: String = route.positions().iter().map(|pos| format!("({pos}) ")).collect();
        assert!(Check::new().answer(&maze, &listed).unwrap().shortest(), "{:?}", maze.recipe());
        let mut walker = Walker::new(&maze, Vec::new()).unwrap();
        for &next in &route.positions()[1..] {
            let keys = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)].map(Some);
            let pressed = keys.into_iter().chain([None]).map(|key| {
                let mut own = walker.clone();
                match key {
                    Some((x, y)) => own.step(&maze, (x.into(), y.into())).unwrap(),
                    None => own.take_stairs(&maze),
                };
                own
            });
            walker = { pressed }.find(|own| own.position() == next).expect("some key leads on");
        }
        assert!(walker.has_arrived(&maze));
    }
}

#[test]
fn an_answer_says_when_it_takes_the_stairs() {
    let maze = made("square:5x5:designed:floors=2:seed=1");
    let route = maze.solve().unwrap().unwrap();
    let word = |pair: &[Pos]| {
        let sides = [Side::North, Side::East, Side::South, Side::West, Side::Upstairs, Side::Downstairs];
        sides.into_iter().find(|&side| maze.step(pair[0], side) == Some(pair[1])).unwrap().to_string()
    };
    let moves = route.positions().windows(2).map(word).collect::<Vec<_>>().join(", ");
    let passes = |moves: &str| Check::new().answer(&maze, moves).unwrap().shortest();
    assert!(passes(&moves) && passes(&moves.replace("upstairs", "up the stairs").replace("downstairs", "stairs")));
    assert!(!passes(&moves.replace("downstairs", "upstairs")) && !passes(&moves.replace("upstairs", "up")));
}

#[test]
fn json_and_graph_keep_the_links_and_other_formats_refuse() {
    for maze in samples(20) {
        assert!(text(Drawing::of(&maze), Format::Json).contains("\"format\": 3"));
        for format in [Format::Json, Format::Graph] {
            let read = Maze::read(bytes(Drawing::of(&maze), format)).unwrap();
            assert_eq!((&read, read.recipe()), (&maze, maze.recipe().filter(|_| format == Format::Json)));
        }
        let drawings =
            [Format::Json, Format::Graph, Format::Svg, Format::Png, Format::Gif, Format::Pdf, Format::Braille];
        let is_solid = maze.grid().floors() == 1 && maze.grid().kind() != GridKind::Torus;
        for &format in Format::ALL.iter().filter(|&&format| format != Format::Picture) {
            let holds_it = drawings.contains(&format) || format == Format::Stl && is_solid;
            assert_eq!(Drawing::of(&maze).write(format, Vec::new()).is_ok(), holds_it, "{format} {:?}", maze.recipe());
        }
        assert!(maze.to_map().is_err());
    }
}

#[test]
fn a_picture_with_links_is_not_solved_as_if_it_had_none() {
    let maze = made("cylinder:9x9:wilson:seed=1");
    for format in [Format::Png, Format::Svg, Format::Pdf] {
        let error = Reader::new().read(bytes(Drawing::of(&maze), format)).unwrap_err();
        assert!(error.to_string().contains("stairs or seams"), "{error}");
    }
}

#[test]
fn wrong_stairs_in_a_file_are_refused_and_older_formats_keep_the_keys_for_users() {
    let file = |format: u32, keys: &str| {
        format!(
            r#"{{"format": {format}, "kind": "maze", "width": 2, "height": 3, {keys}, "walls": ["d7", "d7", "d7"]}}"#
        )
    };
    assert!(Maze::read(file(3, r#""floors": 3, "stairs": [[0, 0], [1, 1]]"#)).is_ok_and(|maze| is_perfect(&maze)));
    for (keys, cause) in [
        (r#""floors": 2, "stairs": []"#, "cannot be shared"),
        (r#""floors": 0, "stairs": []"#, "cannot be shared"),
        (r#""floors": 3, "stair": [[0, 0]]"#, "go together"),
        (r#""stairs": [[0, 0]]"#, "go together"),
        (r#""floors": 3, "stairs": [[0, 2]]"#, "top floor"),
        (r#""floors": 3, "stairs": [[2, 0]]"#, "no cell"),
        (r#""floors": 3, "stairs": [[0, 0], [0, 1]]"#, "one flight"),
    ] {
        assert!(Maze::read(file(3, keys)).unwrap_err().to_string().contains(cause), "{keys}");
        assert_eq!(Maze::read(file(2, keys)).unwrap().grid().floors(), 1);
    }
}

#[test]
fn what_floors_cannot_have_is_refused() {
    let floors = || Request::new().floors(2);
    for (request, setting) in [
        (floors().weave(30), "weave"),
        (floors().rooms(2), "rooms"),
        (floors().puzzle(PuzzleKind::Keys), "puzzle"),
        (Request::new().stairs(5), "floors"),
        (floors().floor(1), "floor"),
        (Request::new().grid(GridKind::Torus).shape(Shape::Heart), "grid"),
    ] {
        let error = request.resolve().and_then(|recipe| recipe.generate()).unwrap_err();
        assert!(settings(&error).contains(&setting), "{error}");
    }
    assert!(floors().size(Size::new(1, 2)).resolve().unwrap().generate().is_err());
    assert!(Request::new().floors(50).size(Size::new(1000, 1000)).resolve().unwrap().generate().is_err());
}

#[test]
fn a_sleeve_and_a_cube_are_closed_solids_with_the_maze_sunk_in() {
    for (recipe, holes) in [("cylinder:3x1", 1), ("cylinder:17x10", 1), ("cube:2", 0), ("cube:7", 0)] {
        for (braid, has_open_rim) in [(0, false), (60, true)] {
            let maze = made(&format!("{recipe}:wilson:braid={braid}:seed=1"));
            let facets = facets(&bytes(Drawing::of(&maze).style(Style::new().open_rim(has_open_rim)), Format::Stl));
            assert_eq!((tunnels(&facets), volume(&facets) > 0.0), (Some(holes), true), "{recipe}");
        }
    }
    let (maze, plain) = (made("cube:4:kruskal:seed=1"), Style::new().marks(false));
    let on_an_edge = folded(4).into_iter().filter(|(middle, _)| middle.iter().filter(|at| at.abs() == 4).count() == 2);
    let round_edges = on_an_edge.filter(|(_, sides)| maze.step(sides[0].0, Side::Number(sides[0].1)).is_some()).count();
    // Cells are 8 mm square and 6 deep. A passage takes out a wall of 2 mm, and round an edge two and a block of 6.
    let sunk = 96 * 8 * 8 * 6 + 95 * 8 * 2 * 6 + round_edges * 8 * 6 * (2 + 6);
    let solid = volume(&facets(&bytes(Drawing::of(&maze).style(plain), Format::Stl)));
    assert!((solid - (54 * 54 * 54 - sunk) as f64).abs() < 1.0, "{solid}");
    assert!(remarked(&Drawing::of(&maze), Format::Stl).contains("54 mm along each edge"));
}

#[test]
fn each_floor_of_a_dungeon_starts_where_the_last_one_ends() {
    for (seed, size) in (0..30).zip([(11, 11), (12, 30), (61, 31)].into_iter().cycle()) {
        let whole = Recipe::new(Grid::square(size.0, size.1).unwrap()).map(MapKind::Dungeon).floors(4).seed(seed);
        assert_eq!(settings(&whole.generate_map().unwrap_err()), ["floor"]);
        let maps: Vec<_> = whole.each_floor().iter().map(|recipe| recipe.generate_map().unwrap()).collect();
        assert!(maps.len() == 4 && maps.windows(2).all(|pair| pair[1].start() == Some(pair[0].goals()[0])));
        for map in &maps {
            assert_eq!(map.terrain(map.goals()[0]), Terrain::Floor);
            assert_eq!(Analysis::of(map).unwrap().regions(), 1);
            assert_eq!(&map.recipe().unwrap().parse::<Recipe>().unwrap().generate_map().unwrap(), map);
        }
    }
}

#[test]
fn books_from_age_nine_mix_in_floors_and_a_cube() {
    let recipes = |section: Section| {
        let contents = Book::new().section(section.count(6)).seed(1).write(Vec::new()).unwrap();
        contents.mazes().iter().map(|maze| maze.recipe().to_string()).collect::<Vec<_>>()
    };
    let count = |recipes: &[String], word: &str| recipes.iter().filter(|recipe| recipe.contains(word)).count();
    let for_ages = |ages: &str| Section::new().ages(ages.parse::<hedgerow::Ages>().unwrap());
    let [junior, flat] = [recipes(for_ages("9-12")), recipes(for_ages("9-12").floors(1))];
    assert_eq!(
        [count(&junior, "cube:"), count(&junior, "floors="), count(&flat, "cube:") + count(&flat, "floors=")],
        [1, 1, 0]
    );
    assert_eq!(count(&recipes(Section::new().floors(2)), "floors=2"), 6);
}
