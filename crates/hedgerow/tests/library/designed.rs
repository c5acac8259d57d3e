//! Designed routes, far ends and hidden pictures, measured on the graph that a user would export.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow::{Algorithm, Analysis, Drawing, Ends, Format, Grid, Mask, Maze, Pos, Recipe, Request, Shape, Size};

use crate::support::{Dice, distances, is_perfect, made, settings, text};

/// The middle of each cell, from 0 to 1 across and down.
fn places(maze: &Maze) -> BTreeMap<Pos, [f64; 2]> {
    let points: Vec<_> = Drawing::of(maze).points(maze.grid().cells()).map(<[f64; 2]>::from).collect();
    let scaled = |point: [f64; 2], axis: usize| {
        let all = || points.iter().map(|point| point[axis]);
        let (low, high) = (all().reduce(f64::min).unwrap(), all().reduce(f64::max).unwrap());
        (point[axis] - low) / (high - low)
    };
    maze.grid().cells().zip(&points).map(|(pos, &point)| (pos, [scaled(point, 0), scaled(point, 1)])).collect()
}

/// The step at which each branch leaves the route, its cells and its depth.
fn branches(maze: &Maze, route: &[Pos]) -> Vec<(usize, usize, u64)> {
    let on_route: BTreeSet<_> = route.iter().collect();
    let off = |pos| maze.passages(pos).into_iter().filter(|next| !on_route.contains(next)).collect::<Vec<_>>();
    let firsts = route.iter().enumerate().flat_map(|(step, &pos)| off(pos).into_iter().map(move |first| (step, first)));
    let measured = |(step, first)| {
        let reached = distances(first, off);
        (step, reached.len(), 1 + reached.values().max().unwrap())
    };
    firsts.map(measured).collect()
}

fn meets_the_figures(maze: &Maze, is_rectangle: bool) -> bool {
    let (route, places) = (maze.solve().unwrap().unwrap(), places(maze));
    let (route, cells) = (route.positions(), places.len());
    let zone = |pos: &Pos| places[pos].map(|at| ((at * 4.0) as u32).min(3));
    let entered: BTreeSet<_> = route.iter().map(zone).collect();
    let spread = 100 * places.keys().filter(|pos| entered.contains(&zone(pos))).count() / cells;
    let branches = branches(maze, route);
    let decoys: Vec<_> = branches.iter().filter(|branch| branch.2 as f64 >= (cells as f64).sqrt() / 3.0).collect();
    assert_eq!(Analysis::of(maze).unwrap().decoys(), Some(decoys.len() as u64));
    let near_edge = route.iter().filter(|pos| places[pos].iter().any(|at| !(0.15..=0.85).contains(at))).count();
    spread >= 85
        && (0..3).all(|third| decoys.iter().filter(|decoy| 3 * decoy.0 / route.len() == third).count() >= 2)
        && branches.iter().all(|branch| 100 * branch.1 <= 15 * cells)
        && (!is_rectangle || 100 * near_edge <= 60 * route.len())
        && branches.iter().any(|branch| branch.0 <= 6 && branch.2 > 2)
}

#[test]
fn nine_in_ten_meet_the_figures() {
    for (head, options) in [
        ("square:15x14", ""),
        ("square:30x20", ":ends=far"),
        ("square:20x20", ":weave=30"),
        ("hex:15x14", ""),
        ("triangle:19x11", ""),
        ("octagon:15x15", ""),
        ("circle:9", ""),
        ("square:22x22", ":shape=star"),
        ("hex:20x22", ":shape=ring"),
        ("square:18x18", ":shape=cat"),
        ("fitted:16x14", ""),
        ("contour:19x17", ""),
        ("organic:18x16", ""),
    ] {
        let is_rectangle = !head.starts_with("circle") && !options.contains("shape");
        let recipe: Recipe = format!("{head}:designed{options}:seed=0").parse().unwrap();
        let mazes = (0..20).map(|seed| recipe.clone().seed(seed).generate().unwrap());
        let good = mazes.filter(|maze| meets_the_figures(maze, is_rectangle)).count();
        assert!(good >= 18, "{head}{options}: {good}");
    }
}

#[test]
fn winding_lengthens_the_route_and_loops_leave_it_long() {
    let steps = |options: &str| -> u64 {
        (0..8)
            .map(|seed| made(&format!("square:30x30:designed:{options}:seed={seed}")).solve().unwrap().unwrap().steps())
            .sum()
    };
    let [short, usual, long, braided] = ["winding=0", "winding=50", "winding=100", "braid=40"].map(steps);
    assert!(
        3 * short < 2 * usual && 4 * usual < 3 * long && 10 * braided > 9 * usual,
        "{short} {usual} {long} {braided}"
    );
    assert_eq!(Analysis::of(&made("square:30x30:designed:braid=100:seed=1")).unwrap().dead_ends(), 0);
}

#[test]
fn any_two_ends_are_joined() {
    let mut dice = Dice(1);
    for seed in 0..300 {
        let [start, goal] = [(); 2].map(|()| Pos::new(dice.below(6), dice.below(5)));
        let recipe = Recipe::new(Grid::square(6, 5).unwrap()).algorithm(Algorithm::Designed).start(start).goal(goal);
        let maze = recipe.weave(dice.below(101)).seed(seed).generate().unwrap();
        assert!(is_perfect(&maze) && (maze.start(), maze.goals()) == (start, &[goal][..]), "{seed}");
    }
}

#[test]
fn far_ends_are_doors_that_vary() {
    for head in ["square:20x14:prim", "hex:20x22:prim:shape=heart", "circle:8:prim"] {
        let mazes: Vec<_> = (0..20).map(|seed| made(&format!("{head}:ends={}:seed={seed}", Ends::Far))).collect();
        for maze in &mazes {
            let places = places(maze);
            let (start, goal) = (places[&maze.start()], places[&maze.goals()[0]]);
            assert!(maze.doors().len() == 2 && (start[0] - goal[0]).hypot(start[1] - goal[1]) > 0.7, "{head}");
        }
        assert!(mazes.iter().map(Maze::doors).collect::<BTreeSet<_>>().len() >= 12, "{head}");
    }
}

#[test]
fn the_route_is_the_picture() {
    let mut dice = Dice(2);
    for seed in 0..200 {
        let size = Size::new(1 + dice.below(9), 1 + dice.below(9));
        let density = 20 + dice.below(80);
        let mut pixels: BTreeSet<_> = (0..size.width() * size.height()).filter(|_| dice.below(100) < density).collect();
        pixels.insert(0);
        let is_inside = |x: u32, y: u32| pixels.contains(&(y * size.width() + x));
        let picture = Mask::from_fn(size, |pos| is_inside(pos.x(), pos.y())).unwrap();
        let recipe = Request::new().reveal(picture).seed(seed).resolve().unwrap();
        let maze = recipe.generate().unwrap();
        assert!(is_perfect(&maze) && maze.doors().len() == 2 && made(&recipe.to_string()) == maze, "{recipe}");
        let route = maze.solve().unwrap().unwrap();
        let shaded: BTreeSet<_> = route.positions().iter().copied().collect();
        assert!(
            maze.grid().cells().all(|cell| !is_inside(cell.x() / 2, cell.y() / 2) || shaded.contains(&cell)),
            "{recipe}"
        );
    }
}

#[test]
fn a_picture_has_short_leads_and_hides_in_its_background() {
    let rows = (0..20).map(|y: i32| {
        (0..24).map(|x: i32| if (x - 12).pow(2) + (y - 10).pow(2) < 64 { '#' } else { '.' }).collect::<String>()
    });
    let disc = rows.collect::<Vec<_>>().join("\n");
    let maze = Request::new().reveal(Mask::read(&disc).unwrap()).seed(1).resolve().unwrap().generate().unwrap();
    let route = maze.solve().unwrap().unwrap();
    assert_eq!(route.positions().len(), 4 * disc.matches('#').count() + 2 * (3 + 2));
    let analysis = Analysis::of(&maze).unwrap();
    assert!(100 * analysis.dead_ends() < 5 * (analysis.cells() - route.steps()), "{analysis:?}");
    let svg = text(Drawing::of(&maze).route(&route), Format::Svg);
    let shading = svg.lines().find(|line| line.contains("class=\"route\"")).unwrap();
    assert_eq!(shading.matches('Z').count(), route.positions().len());
}

#[test]
fn a_picture_fits_any_size_that_shows_it_and_refuses_what_would_spoil_it() {
    let heart = || Request::new().reveal(Mask::try_from(Shape::Heart).unwrap()).seed(1);
    for size in [Size::new(31, 19), Size::new(60, 18)] {
        let recipe = heart().size(size).resolve().unwrap();
        assert!(is_perfect(&made(&recipe.to_string())) && recipe.grid().width() == size.width(), "{recipe}");
    }
    assert_eq!(settings(&heart().size(Size::new(60, 9)).resolve().unwrap_err()), ["size"]);
    for (request, setting) in
        [(heart().braid(10), "braid"), (heart().shape(Shape::Star), "shape"), (heart().weave(5), "weave")]
    {
        assert!(settings(&request.resolve().unwrap().generate().unwrap_err()).contains(&setting));
    }
}
