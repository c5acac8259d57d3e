use crate::support::{made, text};
use hedgerow::{Algorithm, Analysis, Difficulty, Drawing, Format, GridKind, Map, Maze, Pos, Request, Shape, Size};

#[test]
fn a_map_is_counted_by_hand() {
    let analysis = Analysis::of(&Map::read("#######\n#A..#.#\n#.#.###\n#....B#\n#######").unwrap()).unwrap();
    assert_eq!((analysis.cells(), analysis.regions(), analysis.loops(), analysis.is_perfect()), (11, 2, 1, false));
    assert_eq!((analysis.dead_ends(), analysis.junctions(), analysis.steps()), (1, 1, Some(6)));
}

#[test]
fn effort_counts_steps_turns_and_decoys() {
    // The top row is a dead end three cells deep, and the route has six steps and two turns.
    let art = "+---+---+---+---+---+\n| S             | G |\n+   +---+---+---+   +\n|                   |\n+---+---+---+---+---+";
    let analysis = Analysis::of(&Maze::read(art).unwrap()).unwrap();
    assert_eq!([analysis.turns(), analysis.decoys(), analysis.spread()], [Some(2), Some(1), Some(80)]);
    assert_eq!(analysis.effort(), Some(6 + 2 * 2 + 3 / 2));
}

/// The effort of the maze with each cell moved, and with its ends swapped.
fn effort_after(maze: &Maze, moved: impl Fn(u32, u32) -> [u32; 2]) -> Option<u64> {
    let mut graph: serde_json::Value = serde_json::from_str(&text(Drawing::of(maze), Format::Graph)).unwrap();
    for node in graph["nodes"].as_array_mut().unwrap() {
        let [x, y] = [0, 1].map(|axis| node["cell"][axis].as_u64().unwrap() as u32);
        node["cell"] = moved(x, y).to_vec().into();
    }
    let [goal, start] = [maze.start(), maze.goals()[0]].map(|pos| moved(pos.x(), pos.y()));
    let crossings: Vec<_> = maze.crossings().iter().map(|pos| moved(pos.x(), pos.y())).collect();
    graph["graph"] =
        serde_json::json!({"grid": maze.grid().kind().name(), "start": start, "goals": [goal], "crossings": crossings});
    Analysis::of(&Maze::read(graph.to_string()).unwrap()).unwrap().effort()
}

#[test]
fn effort_is_the_same_in_a_mirror_turned_and_backwards() {
    let ring = |y: u32| hedgerow::Grid::circle(y + 1).unwrap().width();
    for (seed, options) in (0..30).zip(["designed", "wilson:braid=40", "prim:braid=100"].iter().cycle()) {
        let check = |head: &str, moved: &dyn Fn(u32, u32) -> [u32; 2]| {
            let maze = made(&format!("{head}:{options}:seed={seed}"));
            assert_eq!(effort_after(&maze, moved), Analysis::of(&maze).unwrap().effort(), "{head} {options} {seed}");
        };
        check("square:14x11", &|x, y| [13 - x, y]);
        check("square:14x11", &|x, y| [10 - y, x]);
        check("hex:12x11", &|x, y| [x, 10 - y]);
        check("triangle:15x8", &|x, y| [14 - x, y]);
        check("octagon:11x11", &|x, y| [y, x]);
        check("circle:14", &|x, y| [ring(y) - 1 - x, y]);
        check("circle:14", &|x, y| [(x + ring(y) / 6) % ring(y), y]);
    }
    let maze = made("square:20x20:designed:seed=1");
    assert_eq!(Analysis::of(&maze.to_map().unwrap()).unwrap().effort(), Analysis::of(&maze).unwrap().effort());
}

#[test]
fn a_corridor_that_looks_straight_has_few_turns() {
    for recipe in ["hex:1x30", "triangle:40x1", "square:30x1"] {
        assert!(Analysis::of(&made(&format!("{recipe}:prim:seed=1"))).unwrap().turns() <= Some(1), "{recipe}");
    }
}

#[test]
fn a_long_route_with_no_choices_is_easy() {
    let row = |y: usize| match y % 4 {
        1 => format!("{}.", "#".repeat(80)),
        3 => format!(".{}", "#".repeat(80)),
        _ => ".".repeat(81),
    };
    let mut snake = Map::read((0..81).map(row).collect::<Vec<_>>().join("\n")).unwrap();
    snake.set_start(Pos::new(0, 0)).unwrap();
    snake.set_goals(&[Pos::new(80, 80)]).unwrap();
    let analysis = Analysis::of(&snake).unwrap();
    assert!(analysis.steps() > Some(3000) && analysis.difficulty() <= Difficulty::new(3).ok(), "{analysis:?}");
}

#[test]
fn a_size_reaches_its_easiest_and_hardest_levels() {
    for (side, levels) in [(5, [1, 2]), (13, [1, 5]), (22, [2, 7]), (40, [4, 9])] {
        for level in levels.map(|level| Difficulty::new(level).unwrap()) {
            let recipe = Request::new().size(Size::new(side, side)).difficulty(level).seed(1).resolve().unwrap();
            assert_eq!(Analysis::of(&recipe.generate().unwrap()).unwrap().difficulty(), Some(level), "{recipe}");
        }
    }
    assert!(
        Request::new().difficulty(Difficulty::new(6).unwrap()).resolve().unwrap().to_string().contains(":designed:")
    );
}

#[test]
fn every_level_is_delivered_on_every_grid() {
    for level in (1..=10).map(|level| Difficulty::new(level).unwrap()) {
        let plain = GridKind::ALL.iter().map(|&kind| Request::new().grid(kind));
        for request in plain.chain([Request::new().shape(Shape::Heart), Request::new().algorithm(Algorithm::Prim)]) {
            let recipe = request.difficulty(level).seed(u64::from(level.level())).resolve().unwrap();
            assert_eq!(Analysis::of(&recipe.generate().unwrap()).unwrap().difficulty(), Some(level), "{recipe}");
        }
    }
}

#[test]
fn a_level_out_of_reach_names_those_within_it() {
    let error =
        Request::new().size(Size::new(5, 5)).difficulty(Difficulty::new(9).unwrap()).seed(1).resolve().unwrap_err();
    assert!(error.to_string().contains("levels 1, 2"), "{error}");
}
