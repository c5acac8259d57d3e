//! Crossings: making, solving, saving and refusing them.

use hedgerow::{Algorithm, Analysis, Drawing, Ends, Format, Grid, Maze, Pos, Recipe, Search, Solver, Walker};
use proptest::{prelude::*, sample::select};

use crate::support::{bytes, cases, distances, is_connected, is_perfect, made, named_shapes, text};

const SMALLEST: &str = r#"{"format": 2, "kind": "maze", "width": 3, "height": 3, "start": [0, 1], "goals": [[2, 1]],
    "crossings": [[1, 1]], "walls": ["93b", "eaa", "d46"]}"#;

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_weave_is_perfect_and_reads_back(
        width in 1..18u32, height in 1..18u32, shape in proptest::option::of(select(named_shapes())),
        algorithm in select([Algorithm::ALL, &[Algorithm::Designed; 8]].concat()),
        ends in select(Ends::ALL), weave in 1..=100u32, seed: u64,
    ) {
        let whole = Grid::square(width, height).unwrap();
        let grid = shape.and_then(|shape| whole.with_shape(shape).ok()).filter(|grid| algorithm.supports(grid)).unwrap_or(whole);
        let recipe = Recipe::new(grid).algorithm(algorithm).ends(ends).weave(weave).seed(seed);
        let maze = recipe.generate().unwrap();
        prop_assert!(is_perfect(&maze) && Analysis::of(&maze).unwrap().is_perfect(), "{recipe}");
        prop_assert!(100 * maze.crossings().len() as u32 <= weave * width.saturating_sub(2) * height.saturating_sub(2));
        for format in [Format::Json, Format::Graph] {
            prop_assert_eq!(&Maze::read(bytes(Drawing::of(&maze), format)).unwrap(), &maze);
        }
        let looped = recipe.braid(60).generate().unwrap();
        prop_assert!(is_connected(&looped) && Maze::read(bytes(Drawing::of(&looped), Format::Json)).unwrap() == looped);
        let fewest = distances(looped.start(), |pos| looped.passages(pos))[&looped.goals()[0]];
        for &solver in Solver::ALL {
            let steps = |maze| Search::new().solver(solver).solve(maze).unwrap().into_route().map(|route| route.steps());
            prop_assert_eq!(steps(&maze), maze.solve().unwrap().map(|route| route.steps()));
            prop_assert!(matches!(solver, Solver::Dfs | Solver::WallFollower) || steps(&looped) == Some(fewest));
        }
    }
}

#[test]
fn a_step_under_a_bridge_goes_to_the_cell_beyond() {
    let maze = Maze::read(SMALLEST).unwrap();
    assert_eq!(maze.passages(Pos::new(1, 1)), [Pos::new(1, 0), Pos::new(1, 2)]);
    assert_eq!(maze.solve().unwrap().unwrap().positions(), [Pos::new(0, 1), Pos::new(2, 1)]);
    let mut walker = Walker::new(&maze, Vec::new()).unwrap();
    assert!(walker.step(&maze, (1.0, 0.0)).unwrap() && walker.has_arrived(&maze));
    for (at, why) in [("[[0, 1]]", "four neighbours"), ("[[7, 7]]", "four neighbours")] {
        let error = Maze::read(SMALLEST.replace("[[1, 1]]", at)).unwrap_err();
        assert!(error.to_string().contains(why) && error.line() == Some(2), "{error}");
    }
}

#[test]
fn a_designed_route_goes_over_and_under() {
    let (mut over, mut under) = (0, 0);
    for seed in 0..20 {
        let maze = made(&format!("square:20x20:designed:weave=10:seed={seed}"));
        let route = maze.solve().unwrap().unwrap();
        let bridges = route.positions().iter().filter(|pos| maze.crossings().contains(pos)).count();
        let is_tunnel = |pair: &&[Pos]| pair[0].x().abs_diff(pair[1].x()) + pair[0].y().abs_diff(pair[1].y()) == 2;
        let tunnels = route.positions().windows(2).filter(is_tunnel).count();
        assert!(bridges + tunnels >= 5, "{seed}");
        (over, under) = (over + bridges, under + tunnels);
    }
    assert!(over > 20 && under > 20);
}

#[test]
fn only_crossings_need_format_2_and_other_formats_refuse_them() {
    let (woven, plain) = (made("square:9x9:prim:rooms=1:weave=50:seed=1"), made("square:2x2:prim:weave=50:seed=1"));
    let version = |maze| {
        serde_json::from_str::<serde_json::Value>(&text(Drawing::of(maze), Format::Json)).unwrap()["format"].clone()
    };
    assert_eq!([version(&woven), version(&plain)], [2, 1]);
    let holds = |format| Drawing::of(&woven).write(format, std::io::sink()).is_ok();
    let holding: Vec<_> = Format::ALL.iter().filter(|&&format| holds(format)).map(|format| format.name()).collect();
    assert!(
        holding.iter().all(|name| ["svg", "png", "gif", "picture", "pdf", "braille", "json", "graph"].contains(name)),
        "{holding:?}"
    );
    assert!(woven.to_map().unwrap_err().to_string().contains("bridges"));
}
