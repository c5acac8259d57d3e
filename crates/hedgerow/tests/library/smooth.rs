//! Grids with a smooth outline, checked against their own drawings.

use std::collections::{BTreeSet, VecDeque};

use hedgerow::{
    Algorithm, Drawing, Ends, ErrorKind, Format, Grid, GridKind, Length, Mask, Maze, Pos, Recipe, Search, Shape, Size,
    Solver, Style, Theme,
};
use proptest::{prelude::*, sample::select};

use crate::support::{Dice, bytes, cases, is_perfect, made, text};

const KINDS: [GridKind; 3] = [GridKind::Fitted, GridKind::Contour, GridKind::Organic];
const CELL: f64 = 30.0;

/// A drawing as ink and paper.
pub struct Page {
    pub width: usize,
    pub is_ink: Vec<bool>,
    middles: Vec<(Pos, usize)>,
}

impl Page {
    pub fn of(maze: &Maze, wall: f64) -> Self {
        let style = Style::new().theme(Theme::Print).marks(false).face(false).cell_size(Length::px(CELL));
        let drawing = Drawing::of(maze).style(style.wall_width(Length::px(wall * CELL)));
        let picture = image::load_from_memory(&bytes(drawing.clone(), Format::Png)).unwrap().into_luma8();
        let width = picture.width() as usize;
        let middles = drawing.points(maze.grid().cells()).map(|(x, y)| y as usize * width + x as usize);
        Self {
            width,
            // The credit for a shape is lighter than this.
            is_ink: picture.pixels().map(|pixel| pixel[0] < 105).collect(),
            middles: maze.grid().cells().zip(middles).collect(),
        }
    }

    fn middle(&self, pos: Pos) -> usize {
        self.middles[self.middles.binary_search_by_key(&pos, |middle| middle.0).unwrap()].1
    }

    /// The pixels of one colour that connect to one within so many steps.
    pub fn flood(&self, from: usize, most_steps: usize, is_seen: &mut [bool]) -> Vec<usize> {
        let (mut queue, mut reached, width) = (VecDeque::from([(from, 0)]), Vec::new(), self.width as isize);
        is_seen[from] = true;
        while let Some((pixel, steps)) = queue.pop_front() {
            reached.push(pixel);
            let ways = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
            for next in ways[..if self.is_ink[from] { 8 } else { 4 }].iter().map(|&way| pixel.wrapping_add_signed(way))
            {
                if steps < most_steps
                    && self.is_ink.get(next) == Some(&self.is_ink[from])
                    && !std::mem::replace(&mut is_seen[next], true)
                {
                    queue.push_back((next, steps + 1));
                }
            }
        }
        reached
    }
}

/// Every passage can be walked between walls 0.4 of a corridor wide. And the walls are one piece for each
/// door, so there is no other way through them.
fn drawing_agrees(maze: &Maze) -> Result<(), String> {
    let page = Page::of(maze, 0.4);
    let mut is_seen = vec![false; page.is_ink.len()];
    for cell in maze.grid().cells() {
        let apart = |next: Pos| {
            let [from, to] = [cell, next].map(|pos| page.middle(pos));
            (from % page.width).abs_diff(to % page.width) + (from / page.width).abs_diff(to / page.width)
        };
        let reach = maze.passages(cell).into_iter().map(apart).max().unwrap_or(0) + 2 * CELL as usize;
        let near = page.flood(page.middle(cell), reach, &mut is_seen);
        if let Some(next) =
            maze.passages(cell).into_iter().find(|&next| page.is_ink[page.middle(cell)] || !is_seen[page.middle(next)])
        {
            return Err(format!("the way from {cell} to {next} is narrow or shut"));
        }
        near.into_iter().for_each(|pixel| is_seen[pixel] = false);
    }
    let page = Page::of(maze, 0.07);
    let mut pieces = 0;
    for pixel in 0..is_seen.len() {
        if page.is_ink[pixel] && !is_seen[pixel] {
            let piece = page.flood(pixel, usize::MAX, &mut is_seen);
            // An eye in a limb that is left out touches no wall, and no corridor comes near it.
            let beside = piece.iter().min().unwrap() - page.width;
            let around: BTreeSet<_> =
                page.flood(beside, usize::MAX, &mut vec![false; is_seen.len()]).into_iter().collect();
            pieces += usize::from(around.contains(&page.middle(maze.start())));
        }
    }
    if pieces == maze.doors().len().max(1) { Ok(()) } else { Err(format!("the walls are in {pieces} pieces")) }
}

/// `ROUNDS=10` tries ten times as many sizes and silhouettes.
fn rounds() -> u32 {
    std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// A few discs, some of which are holes.
fn blobs(seed: u64) -> Mask {
    let mut dice = Dice(seed);
    let discs: Vec<_> = (0..14)
        .map(|i| [100 + dice.below(400), 100 + dice.below(400), 8 + dice.below(if i < 9 { 92 } else { 40 })])
        .collect();
    let covers =
        |pos: Pos, &[x, y, radius]: &[u32; 3]| pos.x().abs_diff(x).pow(2) + pos.y().abs_diff(y).pow(2) < radius.pow(2);
    Mask::from_fn(Size::new(600, 600), |pos| {
        discs.iter().rposition(|disc| covers(pos, disc)).is_some_and(|last| last < 9)
    })
    .unwrap()
}

fn check(grid: &Grid, seed: u64) {
    let algorithms: Vec<_> = Algorithm::ALL.iter().filter(|algorithm| algorithm.supports(grid)).collect();
    assert_eq!(algorithms.len(), Algorithm::ALL.len() - 4);
    for (i, &algorithm) in algorithms.iter().copied().enumerate() {
        let recipe = Recipe::new(grid.clone()).algorithm(algorithm).ends(Ends::Far).seed(seed);
        let maze = recipe.generate().unwrap();
        assert!(is_perfect(&maze), "{recipe}");
        if i as u64 == seed % algorithms.len() as u64 {
            assert_eq!(drawing_agrees(&maze), Ok(()), "{recipe}");
        }
    }
}

#[test]
fn every_algorithm_is_perfect_in_every_shape() {
    for (i, &shape) in (0..).zip(Shape::ALL.iter().cycle().take(rounds() as usize * Shape::ALL.len())) {
        let side = 13 + i % 11;
        let whole = Grid::new(KINDS[(i + i / Shape::ALL.len() as u32) as usize % 3], Size::new(side, side)).unwrap();
        check(&whole.with_shape(shape).unwrap_or_else(|error| panic!("{shape}: {error}")), i.into());
    }
}

proptest! {
    #![proptest_config(cases(24 * rounds()))]

    #[test]
    fn any_silhouette_gives_a_perfect_maze(kind in select(&KINDS), side in 10..24u32, seed: u64) {
        check(&Grid::new(kind, Size::new(side, side)).unwrap().with_mask(&blobs(seed)).unwrap(), seed);
    }

    #[test]
    fn recipes_and_files_keep_a_maze(kind in select(&KINDS), side in 10..16u32, ends in select(Ends::ALL), seed: u64) {
        let whole = Grid::new(kind, Size::new(side, side)).unwrap();
        let grid = if seed % 4 == 0 { whole } else { whole.with_mask(&blobs(seed)).unwrap() };
        let recipe = Recipe::new(grid).braid(40).ends(ends).seed(seed);
        let maze = recipe.generate().unwrap();
        prop_assert_eq!(&made(&recipe.to_string()), &maze);
        let json = text(Drawing::of(&maze), Format::Json);
        let read = Maze::read(&json).unwrap();
        prop_assert!(json.contains("\"format\": 2") && read == maze && read.recipe() == maze.recipe());
        prop_assert_eq!(&Maze::read(bytes(Drawing::of(&maze), Format::Graph)).unwrap(), &maze);
        let steps = |solver| Search::new().solver(solver).solve(&maze).unwrap().into_route().map(|route| route.steps());
        prop_assert_eq!(steps(Solver::Astar), steps(Solver::Bfs));
    }
}

#[test]
fn every_small_rounded_rectangle_is_perfect_or_refused() {
    for (kind, width, height) in KINDS.into_iter().flat_map(|kind| (0..36).map(move |i| (kind, 1 + i % 6, 1 + i / 6))) {
        match Grid::new(kind, Size::new(width, height)) {
            Ok(grid) => check(&grid, (width + height).into()),
            Err(error) => {
                assert!(width.min(height) == 1 && error.to_string().contains("larger"), "{kind} {width}x{height}")
            }
        }
    }
}

#[test]
fn the_drawn_outline_is_the_silhouette() {
    for shape in ["disc", "diamond", "ell", "clover", "cushion"] {
        let covers = |(x, y): (f64, f64)| match shape {
            "disc" => (x - 0.5).hypot(y - 0.5) < 0.5,
            "diamond" => (x - 0.5).abs() + (y - 0.5).abs() < 0.5,
            "ell" => x < 0.4 || y > 0.6,
            "clover" => (x - 0.5).hypot(y - 0.5) < 0.4 + 0.1 * (4.0 * (y - 0.5).atan2(x - 0.5)).cos(),
            _ => (x - 0.5).abs().powi(3) + (y - 0.5).abs().powi(3) < 0.125,
        };
        let mask = Mask::from_fn(Size::new(500, 500), |pos| {
            covers(((f64::from(pos.x()) + 0.5) / 500.0, (f64::from(pos.y()) + 0.5) / 500.0))
        });
        let grid = Grid::new(GridKind::Fitted, Size::new(9, 9)).unwrap().with_mask(&mask.unwrap()).unwrap();
        // With both ends inside there is no door, so the air stays out.
        let mut mazes = grid.cells().map(|pos| Recipe::new(grid.clone()).start(pos).goal(pos).generate().unwrap());
        let page = Page::of(&mazes.find(|maze| maze.doors().is_empty()).unwrap(), 0.034);
        let mut is_air = vec![false; page.is_ink.len()];
        page.flood(0, usize::MAX, &mut is_air);
        let (mut both, mut either) = (0, 0);
        for (pixel, &is_air) in is_air.iter().enumerate() {
            let [x, y] =
                [pixel % page.width, pixel / page.width].map(|at| (at as f64 - CELL / 2.0 + 0.5) / (9.0 * CELL));
            let is_inside = (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y) && covers((x, y));
            (both, either) = (both + u32::from(is_inside && !is_air), either + u32::from(is_inside || !is_air));
        }
        assert!(both * 100 >= either * 97, "{shape}: {both} of {either}");
    }
}

#[test]
fn a_shape_that_is_all_limbs_is_refused_with_a_size_that_will_do() {
    let cross =
        Mask::from_fn(Size::new(400, 400), |pos| pos.x().abs_diff(200) < 8 || pos.y().abs_diff(200) < 8).unwrap();
    let fitted = |size| Grid::new(GridKind::Fitted, size).unwrap().with_mask(&cross);
    let error = fitted(Size::new(8, 8)).unwrap_err().to_string();
    let size = error.strip_suffix(" will do").unwrap().rsplit(' ').next().unwrap();
    assert!(fitted(size.parse().unwrap()).unwrap().cell_count() > 30, "{error}");
}

#[test]
fn a_damaged_or_oversized_recipe_is_refused() {
    let recipe = Recipe::new(Grid::new(GridKind::Fitted, Size::new(8, 8)).unwrap().with_shape(Shape::House).unwrap())
        .to_string();
    let (start, mut dice) = (recipe.find("outline=").unwrap() + 8, Dice(1));
    for _ in 0..150 {
        let mut damaged = recipe.clone().into_bytes();
        damaged[start + dice.below(60) as usize] = dice.pick(b"ABCDZaz09-_");
        if let Ok(recipe) = String::from_utf8(damaged).unwrap().parse::<Recipe>() {
            assert!(is_perfect(&recipe.generate().unwrap()), "{recipe}");
        }
    }
    assert_eq!("fitted:251x250:prim:seed=1".parse::<Recipe>().unwrap_err().kind(), ErrorKind::Limit);
    for line in
        ["fitted:9x9:prim:shape=heart:seed=1", "square:9x9:prim:shape=duck:seed=1", &recipe.replace("fitted", "hex")]
    {
        assert!(line.parse::<Recipe>().unwrap_err().to_string().contains("outline"), "{line}");
    }
}

#[test]
fn walls_grow_when_the_first_outer_wall_lies_apart_from_the_cells() {
    let cat_with_its_nose_outside = "\
        iBo2B4BoQiDyQ-DoQ5EwMGwODwOC8GGyGFoTjFwZzFgKxB4PToMkEgE-EAgOUoDwGsDoJoQ8N0I8PiEksBiFs5B4B03BhCszBpf8\
        Q7HsCjJgN7KgDnBA9DsBlHgDrJgGvEwI9BGwtB4jBsIbsQgFgHqEwIcoQzEG44CLwHmEwIa4IboHpEkQ_EYxlCkN5FiBsEyC8LQs\
        HTsGR4B4BoGchIUoEiDgI8CwPDoIzDpClCgMjBwEpBdjBkIkBkSJ1DlCwGf4B3CkLhB0N0B";
    for seed in 0..3 {
        assert!(is_perfect(&made(&format!("contour:4x4:wall-growth:outline={cat_with_its_nose_outside}:seed={seed}"))));
    }
}
