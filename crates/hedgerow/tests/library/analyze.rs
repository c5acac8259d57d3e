use hedgerow::{Algorithm, Analysis, Difficulty, GridKind, Map, Maze, Request, Shape, Size};

#[test]
fn a_map_is_counted_by_hand() {
    let analysis = Analysis::of(&Map::read("#######\n#A..#.#\n#.#.###\n#....B#\n#######").unwrap()).unwrap();
    assert_eq!((analysis.cells(), analysis.regions(), analysis.loops(), analysis.is_perfect()), (11, 2, 1, false));
    assert_eq!((analysis.dead_ends(), analysis.junctions(), analysis.steps()), (1, 1, Some(6)));
}

#[test]
fn effort_counts_a_lure_and_not_a_glance() {
    // From the start, the top row heads for the goal and is a dead end three cells deep. The
    // walker takes one step in, sees the end, and steps back; from the goal there is no lure.
    let art = |lure: &str| {
        format!(
            "+---+---+---+---+---+\n| S {lure}| G |\n+   +---+---+---+   +\n|                   |\n+---+---+---+---+---+"
        )
    };
    let effort = |lure| Analysis::of(&Maze::read(art(lure)).unwrap()).unwrap().effort();
    assert_eq!(effort("            "), Some(6 + 1));
    assert_eq!(effort("        |   "), Some(6));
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
