//! Photographs, and drawings that are no lattice of squares: the route is the true one, or there is a refusal.

use hedgerow::{Algorithm, Drawing, ErrorKind, Format, Length, Maze, Pos, Purpose, Reader, Search, Style, Theme, Unit};
use image::{ImageFormat, Rgb, RgbImage, imageops};

use crate::{
    camera::{Grade, Photograph},
    pictures::{drawn, encoded},
    support::{assumed, bytes, made, settings, square},
};

#[test]
fn a_photograph_of_every_grid_is_solved() {
    // Each step goes on to the next grid and the next theme.
    for number in (0..).step_by(crate::support::flat_kinds().len() + 1).take(crate::support::flat_kinds().len()) {
        let (name, photograph) = Photograph::numbered(number, 1_200);
        assert_eq!(photograph.grades(), [Grade::Right, Grade::Right], "{name}");
    }
}

#[test]
fn a_round_maze_with_one_door_is_solved_to_its_centre() {
    let photograph = Photograph::of(made("circle:9:kruskal:seed=83"), Theme::Classic, 83, 1_600);
    assert_eq!(photograph.grade(Reader::new().read(&photograph.jpeg)), Grade::Right);
}

#[test]
fn a_slanted_photograph_gives_a_clean_copy() {
    for (seed, recipe) in (1..).zip(["square:14x11:wilson:seed=1", "square:9x12:prim:braid=50:seed=2"]) {
        let photograph = Photograph::of(made(recipe), Theme::Classic, seed, 1_200);
        assert_eq!(Maze::read(&photograph.jpeg).unwrap(), photograph.maze, "{recipe}");
    }
}

#[test]
fn bridges_are_solved_right_or_refused() {
    for (seed, recipe) in
        (1..).zip(["square:12x10:kruskal:weave=80:seed=1", "square:10x10:backtracker:weave=50:seed=2"])
    {
        let grades = Photograph::of(made(recipe), Theme::Print, seed, 1_200).grades();
        assert!(!grades.contains(&Grade::Wrong), "{recipe}");
    }
}

#[test]
fn one_reading_is_solved_again_with_other_ends() {
    let maze = square(12, 9, Algorithm::Kruskal, 4);
    let drawing = Drawing::of(&maze);
    let document = Reader::new().read(bytes(drawing.clone(), Format::Png)).unwrap();
    let ends = [Pos::new(3, 7), Pos::new(10, 2)];
    let points: Vec<_> = drawing.points(ends).collect();
    let [start, goal] = [0, 1].map(|i| Pos::new(points[i].0 as u32 + 3, points[i].1 as u32 - 3));

    let moved = document.between_pixels(start, goal).unwrap();
    let route = Search::new().solve(&moved).unwrap().into_route().unwrap();
    assert_eq!(Some(&route), Search::new().start(ends[0]).goal(ends[1]).solve(&maze).unwrap().route());
    let line = moved.picture_route(&route).unwrap().unwrap();
    assert!((line[0].0 - points[0].0).hypot(line[0].1 - points[0].1) < 2.0, "{line:?}");

    let off = document.between_pixels(Pos::new(9_000, 5), None).unwrap_err();
    assert_eq!((off.kind(), settings(&off)), (ErrorKind::Usage, vec!["start-pixel"]));
    assert!(Reader::new().start_pixel(start).read("#####\nS   E\n#####").is_err());
}

#[test]
fn of_two_mazes_the_largest_is_meant_unless_the_ends_are_in_the_other() {
    let mazes = [square(12, 10, Algorithm::Wilson, 1), square(9, 8, Algorithm::Prim, 2)];
    let mut sheet = RgbImage::from_pixel(900, 420, Rgb([255; 3]));
    for (maze, left) in mazes.iter().zip([10, 500]) {
        imageops::overlay(&mut sheet, &drawn(Drawing::of(maze)), left, 20);
    }
    let file = encoded(sheet, ImageFormat::Png);
    let document = Reader::new().read(&file).unwrap();
    assert!(assumed(&document).contains("several mazes"));
    assert_eq!(document.into_maze().unwrap(), mazes[0]);

    let (x, y) = Drawing::of(&mazes[1]).points([mazes[1].start()]).next().unwrap();
    let other = Reader::new().start_pixel(Pos::new(x as u32 + 500, y as u32 + 20)).read(&file).unwrap();
    assert_eq!(other.into_maze().unwrap(), mazes[1]);
    let moved = Reader::new().read(&file).unwrap().between_pixels(Pos::new(x as u32 + 500, y as u32 + 20), None);
    assert_eq!(moved.unwrap().into_maze().unwrap(), mazes[1]);
}

#[test]
fn other_grids_are_solved_along_the_true_route() {
    for (recipe, unit) in [
        ("circle:8:backtracker:seed=1", Unit::Cells),
        ("hex:12x10:wilson:seed=2", Unit::Cells),
        ("triangle:21x10:kruskal:seed=3", Unit::Pixels),
        ("hex:16x18:prim:shape=heart:seed=4", Unit::Cells),
    ] {
        for theme in [Theme::Classic, Theme::Print, Theme::Night] {
            let maze = made(recipe);
            let drawing = Drawing::of(&maze).style(Style::new().theme(theme).cell_size(Length::px(30.0)));
            let document = Reader::new()
                .read(bytes(drawing.clone(), Format::Png))
                .unwrap_or_else(|error| panic!("{recipe} {theme}: {error}"));
            let found = Search::new().solve(&document).unwrap().into_route().unwrap();
            assert_eq!(found.unit(), unit, "{recipe} {theme}");

            let line = document.picture_route(&found).unwrap().unwrap();
            let is_passed = |(x, y): (f64, f64)| line.iter().any(|point| (point.0 - x).hypot(point.1 - y) < 22.0);
            let route = maze.solve().unwrap().unwrap();
            assert!(drawing.points(route.positions().iter().copied()).all(is_passed), "{recipe} {theme}");
        }
    }
}

#[test]
fn one_door_leads_to_the_open_centre_and_none_asks_for_ends() {
    let unmarked = |maze: &Maze| bytes(Drawing::of(maze).style(Style::new().marks(false)), Format::Png);
    let round = made("circle:6:wilson:seed=1");
    let document = Reader::new().read(unmarked(&round)).unwrap();
    let steps = Search::new().solve(&document).unwrap().route().unwrap().steps();
    assert_eq!(steps, round.solve().unwrap().unwrap().steps());

    let closed = unmarked(&made("triangle:21x10:wilson:start=5,4:goal=15,6:seed=1"));
    assert_eq!(settings(&Reader::new().read(&closed).unwrap_err()), ["start-pixel", "goal-pixel"]);
    assert!(Reader::new().purpose(Purpose::Convert).read(&closed).is_ok());
}
