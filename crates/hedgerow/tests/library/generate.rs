use std::collections::BTreeMap;

use hedgerow::{
    Algorithm, Analysis, Drawing, Ends, ErrorKind, Format, Grid, GridKind, Mask, Pos, Recipe, Request, Shape, Size,
};
use proptest::{prelude::*, sample::select};

use crate::support::{
    Dice, cases, distances, is_connected, is_perfect, made, named_shapes, passages, square, text, tiled_kinds,
};

/// A mask with random holes, some of which meet at corners.
fn holed(size: Size, seed: u64) -> Mask {
    let mut dice = Dice(seed);
    Mask::from_fn(size, |_| dice.below(100) >= 14).unwrap()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_algorithm_grid_and_mask_is_perfect(width in 1..24u32, height in 1..24u32, shape in select(named_shapes()), seed: u64) {
        for kind in tiled_kinds() {
            let size = if kind.has_rings() { Size::new(height / 2 + 1, height / 2 + 1) } else { Size::new(width, height) };
            let Ok(whole) = Grid::new(kind, size) else {
                prop_assert!(kind == GridKind::Triangle && width == 1);
                continue;
            };
            let cut = [whole.with_shape(shape), whole.with_mask(&holed(size, seed))];
            for grid in cut.into_iter().flatten().chain([whole]) {
                for &algorithm in Algorithm::ALL {
                    let recipe = Recipe::new(grid.clone()).algorithm(algorithm).seed(seed);
                    match recipe.generate() {
                        Ok(maze) => prop_assert!(is_perfect(&maze), "{recipe}"),
                        Err(error) => prop_assert!(!algorithm.supports(&grid) && error.to_string().contains("wilson")),
                    }
                }
            }
        }
    }

    #[test]
    fn a_recipe_parses_back_to_the_same_maze(
        kind in select(tiled_kinds()), algorithm in select(Algorithm::ALL), braid in 0..=100u32,
        ends in select(Ends::ALL), seed: u64,
    ) {
        let size = Size::new(12, 12);
        let whole = Grid::new(kind, size).unwrap();
        let cut = [whole.with_shape(Shape::Cat), whole.with_mask(&holed(size, seed))];
        for grid in cut.into_iter().flatten().chain([whole]).filter(|grid| algorithm.supports(grid)) {
            let recipe = Recipe::new(grid).algorithm(algorithm).braid(braid).ends(ends).seed(seed);
            prop_assert_eq!(made(&recipe.to_string()), recipe.generate().unwrap());
        }
    }
}

#[test]
fn every_small_size_is_perfect_with_one_whole_outer_wall() {
    for &algorithm in Algorithm::ALL {
        for (width, height) in (1..8).flat_map(|width| (1..8).map(move |height| (width, height))) {
            let maze = square(width, height, algorithm, u64::from(width * 8 + height));
            assert!(is_perfect(&maze), "{algorithm} {width}x{height}");
            assert_eq!((maze.start(), maze.goals()), (Pos::new(0, 0), &[Pos::new(width - 1, height - 1)][..]));
            assert_eq!(maze.doors(), [maze.start(), maze.goals()[0]]);
            let tiles = text(Drawing::of(&maze), Format::Tiles);
            let rows: Vec<_> = tiles.lines().collect();
            let wall = "#".repeat(2 * width as usize + 1);
            assert_eq!((rows.len(), rows[0], rows[rows.len() - 1]), (2 * height as usize + 1, &*wall, &*wall));
            assert!(rows.iter().all(|row| row.len() == wall.len() && row.starts_with('#') && row.ends_with('#')));
            assert!(rows[1] != wall && rows[rows.len() - 2] != wall);
        }
    }
}

/// The mean shares of dead ends and of the route, in percent, at 100x100.
fn texture(algorithm: Algorithm, count: u64) -> (f64, f64) {
    let analyses = (0..count).map(|seed| Analysis::of(&square(100, 100, algorithm, seed)).unwrap());
    let (dead_ends, route) =
        analyses.fold((0, 0), |sum, one| (sum.0 + one.dead_ends(), sum.1 + one.steps().unwrap() + 1));
    (dead_ends as f64 / count as f64 / 100.0, route as f64 / count as f64 / 100.0)
}

#[test]
fn textures_match_the_published_figures() {
    use Algorithm::*;
    let published = [
        (WallGrowth, 25.2, 2.8),
        (Backtracker, 10.0, 19.0),
        (HuntAndKill, 10.2, 9.0),
        (Prim, 35.5, 2.3),
        (Kruskal, 30.5, 4.0),
        (Wilson, 29.3, 4.4),
        (AldousBroder, 29.3, 4.4),
        (Eller, 29.0, 4.0),
        (Sidewinder, 27.7, 2.6),
        (BinaryTree, 25.0, 2.0),
        (Division, 23.1, 7.4),
    ];
    let measured = published.map(|(algorithm, ..)| (algorithm, texture(algorithm, 40)));
    for ((_, dead_ends, route), (_, found)) in published.into_iter().zip(measured) {
        assert!((found.0 - dead_ends).abs() < 1.0 && (found.1 / route - 1.0).abs() < 0.3, "{measured:.1?}");
    }
}

#[test]
fn the_growing_tree_follows_its_mix() {
    let dead_ends = [0, 50, 100].map(|newest| {
        Analysis::of(&made(&format!("square:100x100:growing-tree:newest={newest}:seed=1"))).unwrap().dead_ends()
    });
    assert!(
        dead_ends[0] > dead_ends[1] + 400 && dead_ends[1] > dead_ends[2] + 400 && dead_ends[2].abs_diff(1000) < 100,
        "{dead_ends:?}"
    );
}

#[test]
fn wall_growth_combs_no_side() {
    // By symmetry, walls should stand off each of the four sides equally often.
    let mut walls = [0; 4];
    for maze in (0..400).map(|seed| square(20, 20, Algorithm::WallGrowth, seed)) {
        let is_wall = |a: (u32, u32), b: (u32, u32)| u32::from(!maze.passages(a.into()).contains(&b.into()));
        for (along, depth) in (0..19).flat_map(|along| (0..3).map(move |depth| (along, depth))) {
            for (side, at) in [depth, 19 - depth].into_iter().enumerate() {
                walls[side] += is_wall((along, at), (along + 1, at));
                walls[side + 2] += is_wall((at, along), (at, along + 1));
            }
        }
    }
    assert!(walls.iter().all(|&count| count.abs_diff(walls[0]) * 40 < walls[0]), "{walls:?}");
}

#[test]
fn wilson_and_aldous_broder_are_uniform() {
    for algorithm in [Algorithm::Wilson, Algorithm::AldousBroder] {
        let mut counts = BTreeMap::<_, f64>::new();
        (0..192 * 100).for_each(|seed| *counts.entry(passages(&square(3, 3, algorithm, seed))).or_default() += 1.0);
        let chi_square: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        // With 191 degrees of freedom, one fair sample in a thousand is past 257.
        assert!(counts.len() == 192 && chi_square < 257.0, "{algorithm}: {chi_square}");
    }
}

#[test]
fn large_mazes_need_no_deep_stack() {
    let work = || {
        for &algorithm in Algorithm::ALL {
            let maze = square(520, 480, algorithm, 1);
            assert!(Analysis::of(&maze).unwrap().is_perfect(), "{algorithm}");
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn work_grows_with_the_cells_and_no_faster() {
    // Progress is reported at a fixed rate of work, so the reports count the work.
    for algorithm in [Algorithm::Kruskal, Algorithm::HuntAndKill, Algorithm::WallGrowth] {
        let [small, large] = [500, 1500].map(|side| {
            let reports = std::sync::Arc::new(std::sync::atomic::AtomicU32::new(0));
            let counter = reports.clone();
            let control = hedgerow::Control::new()
                .on_progress(move |_| _ = counter.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
            Recipe::new(Grid::square(side, side).unwrap()).algorithm(algorithm).generate_with(&control).unwrap();
            reports.load(std::sync::atomic::Ordering::Relaxed)
        });
        assert!(small > 0 && large <= 12 * small, "{algorithm}: {small} and {large}");
    }
}

#[test]
fn a_seed_gives_one_maze_and_no_seed_a_new_one() {
    for &algorithm in Algorithm::ALL {
        assert_eq!(square(15, 9, algorithm, 7), square(15, 9, algorithm, 7));
        assert_ne!(square(15, 9, algorithm, 7), square(15, 9, algorithm, 8));
    }
    assert_ne!(Request::new().resolve().unwrap(), Request::new().resolve().unwrap());
}

#[test]
fn braiding_opens_its_share_of_dead_ends() {
    for grid in ["square:40x40", "hex:40x40", "circle:20"] {
        let dead_ends =
            |braid| Analysis::of(&made(&format!("{grid}:kruskal:braid={braid}:seed=1"))).unwrap().dead_ends();
        assert!(dead_ends(30).abs_diff(dead_ends(0) * 7 / 10) <= 1, "{grid}");
        assert_eq!(dead_ends(100), 0, "{grid}");
    }
}

#[test]
fn rooms_only_take_walls_away() {
    let (plain, roomy) = (made("square:24x16:prim:seed=3"), made("square:24x16:prim:rooms=6:seed=3"));
    assert!(is_connected(&roomy) && Analysis::of(&roomy).unwrap().loops() >= 6);
    assert!(
        passages(&plain).iter().all(|(cell, beyond)| beyond.iter().all(|next| roomy.passages(*cell).contains(next)))
    );
    assert_eq!(
        "square:4x4:prim:rooms=9:seed=3".parse::<Recipe>().unwrap().generate().unwrap_err().kind(),
        ErrorKind::Usage
    );
}

#[test]
fn the_ends_go_where_they_are_asked() {
    let longest = made("hex:9x7:wilson:ends=longest:seed=2");
    let farthest =
        longest.grid().cells().flat_map(|cell| distances(cell, |pos| longest.passages(pos)).into_values()).max();
    assert_eq!(Some(longest.solve().unwrap().unwrap().steps()), farthest);
    assert_eq!(made("square:9x7:wilson:ends=sides:seed=2").doors(), [Pos::new(0, 3), Pos::new(8, 3)]);
    assert_eq!(made("circle:5:wilson:seed=2").goals(), [Pos::new(0, 0)]);
    assert_eq!(made("square:9x7:wilson:start=4,4:seed=2").doors(), [Pos::new(8, 6)]);
    for shape in named_shapes() {
        let maze = made(&format!("square:30x30:prim:shape={shape}:seed=1"));
        assert!(maze.doors().len() == 2 && maze.solve().unwrap().unwrap().steps() > 30, "{shape}");
    }
}

#[test]
fn a_mask_loses_its_specks_and_must_be_one_part() {
    let request = |text: &str| Request::new().mask(Mask::read(text).unwrap()).resolve();
    let ring = request("#####  #\n#   #\n#####").unwrap();
    assert_eq!((ring.grid().cell_count(), ring.grid().dropped_cells()), (12, 1));
    assert!(request("### ### ###\n### ### ###").unwrap_err().to_string().contains("3 separate parts"));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert_eq!(Grid::square(40_000, 40_000).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Grid::square(u32::MAX, u32::MAX).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Grid::hex(4000, 4000).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Grid::circle(u32::MAX).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Grid::square(0, 5).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(Grid::triangle(1, 3).unwrap_err().kind(), ErrorKind::Usage);
}
