//! Mazes in chunks, and endless ones.

use hedgerow::{
    Algorithm, Analysis, Control, Drawing, Endless, EndlessPos, Format, Grid, Maze, Pos, Recipe, Request, Side, Size,
};

const EAST: u8 = 2;
const SOUTH: u8 = 4;

fn chunked(width: u32, height: u32, chunk: u32) -> Recipe {
    Recipe::new(Grid::square(width, height).unwrap()).chunk(chunk).seed((width * height).into())
}

fn endless(chunk: u32) -> Endless {
    Endless::new(&Request::new().seed(3).chunk(chunk).resolve().unwrap()).unwrap()
}

#[test]
fn any_size_and_algorithm_gives_a_perfect_maze() {
    let sizes = [(1, 1), (1, 90), (90, 1), (2, 37), (11, 12), (13, 70), (64, 64), (150, 41), (300, 210)];
    for &algorithm in Algorithm::ALL {
        for ((width, height), chunk) in sizes.into_iter().flat_map(|size| [8, 9, 30].map(|chunk| (size, chunk))) {
            match chunked(width, height, chunk).algorithm(algorithm).generate() {
                Ok(maze) => assert!(Analysis::of(&maze).unwrap().is_perfect(), "{:?}", maze.recipe()),
                Err(error) => assert!(error.to_string().contains("cannot fill a chunk"), "{error}"),
            }
        }
    }
}

#[test]
fn threads_change_no_maze_and_a_stream_is_the_same_picture() {
    let recipe = chunked(700, 500, 16);
    let maze = recipe.clone().threads(1).generate().unwrap();
    assert_eq!(recipe.clone().threads(3).generate().unwrap(), maze);
    assert_eq!(maze.recipe().unwrap().parse::<Recipe>().unwrap().generate().unwrap(), maze);
    for format in [Format::Pbm, Format::Pixels] {
        let (mut streamed, mut whole) = (Vec::new(), Vec::new());
        recipe.write_streamed(format, &Control::new(), &mut streamed).unwrap();
        Drawing::of(&maze).write(format, &mut whole).unwrap();
        assert!(streamed == whole, "{format}");
    }
    assert!(recipe.braid(10).write_streamed(Format::Pbm, &Control::new(), Vec::new()).is_err());
}

#[test]
fn no_row_or_column_has_more_wall_than_chance_gives() {
    const SIDE: u32 = 1200;
    let maze = chunked(SIDE, SIDE, 64).generate().unwrap();
    let share = |bit: u8, pos: &dyn Fn(u32) -> Pos| {
        (0..SIDE).filter(|&i| maze.walls(pos(i)).unwrap() & bit != 0).count() as f64 / f64::from(SIDE)
    };
    // The outer wall has its effect on any maze.
    for line in 8..SIDE - 8 {
        for share in [share(SOUTH, &|x| Pos::new(x, line)), share(EAST, &|y| Pos::new(line, y))] {
            assert!((share - 0.5).abs() < 4.5 * 0.5 / f64::from(SIDE).sqrt(), "{share} on {line}");
        }
    }
}

fn cells(size: u32) -> impl Iterator<Item = Pos> {
    (0..size).flat_map(move |y| (0..size).map(move |x| Pos::new(x, y)))
}

#[test]
fn windows_and_single_steps_agree_wherever_they_lie() {
    let maze = endless(16);
    for (x, y) in [(0, 0), (-37, -5), (1 << 40, -(1 << 55)), (i64::MIN, i64::MIN), (i64::MAX - 59, i64::MAX - 59)] {
        let window = |by: i64, side| maze.window(EndlessPos::new(x + by, y + by), Size::new(side, side)).unwrap();
        let (whole, part) = (window(0, 60), window(23, 30));
        assert!(cells(30).all(|pos| part.walls(pos) == whole.walls(Pos::new(pos.x() + 23, pos.y() + 23))));
        let place = |pos: Pos| EndlessPos::new(x + i64::from(pos.x()), y + i64::from(pos.y()));
        assert!(cells(60).all(|pos| maze.walls(place(pos)).ok() == whole.walls(pos)));
        assert_eq!(whole.recipe().unwrap().parse::<Recipe>().unwrap().generate().unwrap(), whole);
    }
    assert_eq!(maze.step(EndlessPos::new(i64::MAX, 0), Side::East).unwrap(), None);
    assert!(maze.window(EndlessPos::new(i64::MAX, 0), Size::new(2, 2)).is_err());
}

/// The cells from which no way leads out of a window.
fn sealed_off(window: &Maze) -> usize {
    let far = hedgerow::Search::new().distances(window, &window.doors()).unwrap();
    far.iter().filter(|far| far.is_infinite()).count()
}

#[test]
fn an_endless_maze_has_no_loop_and_no_sealed_pocket() {
    // With chunks of 8, such a window spans several of the next two levels.
    for place in [EndlessPos::new(-300, -300), EndlessPos::new(1 << 62, 77)] {
        let window = endless(8).window(place, Size::new(600, 600)).unwrap();
        assert_eq!((Analysis::of(&window).unwrap().loops(), sealed_off(&window)), (0, 0));
    }
}
