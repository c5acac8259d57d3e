use hedgerow::{
    Algorithm, Drawing, Format, Grid, Map, Maze, Moves, Piece, Pos, Purpose, Reader, Recipe, Size, Terrain,
};
use proptest::{prelude::*, sample::select};

use crate::support::{Dice, bytes, cases, named_shapes, passages, text, tiled_kinds};

fn is_readable(format: Format) -> bool {
    use Format::*;
    !matches!(format, Svg | Pdf | Braille | Lp | Png | Gif | Ldtk | Picture | Cut | Stl)
}

fn tiles(map: &Map) -> impl Iterator<Item = Pos> + use<> {
    let width = map.width();
    (0..map.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

fn walls(map: &Map) -> Vec<Pos> {
    tiles(map).filter(|&pos| map.terrain(pos) == Terrain::Wall).collect()
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn every_format_keeps_the_walls_of_a_maze(
        width in 1..14u32, height in 1..14u32, algorithm in select(Algorithm::ALL), braid in select(&[0, 50][..]), solved: bool, seed: u64,
    ) {
        let maze = Recipe::new(Grid::square(width, height).unwrap()).algorithm(algorithm).braid(braid).seed(seed).generate().unwrap();
        let route = maze.solve().unwrap().filter(|_| solved);
        for &format in Format::ALL.iter().filter(|&&format| is_readable(format) && (![Format::Maz, Format::Tokens].contains(&format) || width == height)) {
            let file = bytes(Drawing::of(&maze).route(route.as_ref()), format);
            // A very small maze is too little to tell every format by.
            for from in [Some(format), None].into_iter().take(if width.min(height) < 3 { 1 } else { 2 }) {
                let read = Reader::new().purpose(Purpose::Convert).from(from).read(&file).and_then(|document| document.into_maze());
                prop_assert!(read.is_ok(), "{format} {from:?}: {read:?}");
                let read = read.unwrap();
                prop_assert_eq!(passages(&read), passages(&maze), "{} {:?}", format, from);
                if matches!(format, Format::Box | Format::Ascii | Format::Blocks | Format::Json | Format::Graph) {
                    prop_assert_eq!(&read, &maze, "{}", format);
                }
            }
        }
    }

    #[test]
    fn json_and_graph_keep_any_maze(kind in select(tiled_kinds()), side in 6..15u32, shape in select(named_shapes()), seed: u64) {
        let whole = Grid::new(kind, Size::new(side, side)).unwrap();
        for grid in whole.with_shape(shape).into_iter().chain([whole]) {
            let maze = Recipe::new(grid).braid(30).seed(seed).generate().unwrap();
            let read = Maze::read(bytes(Drawing::of(&maze), Format::Json)).unwrap();
            prop_assert_eq!((&read, read.recipe()), (&maze, maze.recipe()));
            prop_assert_eq!(&Maze::read(bytes(Drawing::of(&maze), Format::Graph)).unwrap(), &maze);
        }
    }

    #[test]
    fn art_keeps_a_shaped_maze(side in 9..20u32, shape in select(named_shapes()), seed: u64) {
        let maze = Recipe::new(Grid::square(side, side).unwrap().with_shape(shape).unwrap()).seed(seed).generate().unwrap();
        for format in [Format::Box, Format::Ascii, Format::Blocks, Format::Tiles] {
            let read = Maze::read(bytes(Drawing::of(&maze), format)).unwrap();
            prop_assert_eq!(read.solve().unwrap(), maze.solve().unwrap(), "{}", format);
        }
    }

    #[test]
    fn every_format_of_tiles_keeps_the_walls_of_a_map(width in 1..14u32, height in 1..14u32, seed: u64) {
        use Format::*;
        let (mut map, mut dice) = (Map::new(width, height).unwrap(), Dice(seed));
        tiles(&map).filter(|_| dice.below(3) == 0).for_each(|pos| map.set_terrain(pos, Terrain::Wall).unwrap());
        for format in [Tiles, Board, Csv, Npy, Pixels, Pbm, MovingAi, Tmx, Tmj, Json, Graph] {
            let read = Reader::new().purpose(Purpose::Convert).from(format).read(bytes(Drawing::of(&map), format));
            prop_assert!(read.is_ok(), "{format}: {read:?}");
            let read = read.unwrap().into_map().unwrap();
            prop_assert_eq!((read.width(), read.height(), walls(&read)), (width, height, walls(&map)), "{}", format);
        }

        for pos in tiles(&map) {
            map.set_terrain(pos, dice.pick(&[Terrain::Floor, Terrain::Floor, Terrain::Reserved, Terrain::Water, Terrain::Wall])).unwrap();
            let _ = match dice.below(9) {
                0 => map.set_start(pos),
                1 => map.set_goals(&[map.goals(), &[pos]].concat()),
                2 | 3 => map.set_piece(pos, Some(dice.pick(&[Piece::Watcher, Piece::Target, Piece::Obstacle]))),
                _ => Ok(()),
            };
        }
        map.set_moves(dice.pick(Moves::ALL));
        prop_assert_eq!(Map::read(bytes(Drawing::of(&map), Json)).unwrap(), map);
    }
}

#[test]
fn damaged_files_never_panic() {
    let maze = crate::support::square(4, 4, Algorithm::Prim, 1);
    let mut dice = Dice(5);
    let (mut read, mut refused) = (0, 0);
    for &format in Format::ALL.iter().filter(|&&format| is_readable(format)) {
        let file = bytes(Drawing::of(&maze), format);
        for round in 0..300 {
            let (mut damaged, at) = (file.clone(), dice.below(file.len() as u32) as usize);
            match round % 4 {
                0 => damaged.truncate(at),
                1 => damaged[at] = dice.pick(b"0129 \n\t#+-|_,\"[]{}<\xff\0"),
                2 => _ = damaged.remove(at),
                _ => damaged.insert(at, dice.pick(&file)),
            }
            match Reader::new().from((round % 3 == 0).then_some(format)).read(damaged) {
                Ok(document) => read += u32::from(hedgerow::Analysis::of(&document).is_ok()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(read > 100 && refused > 1000, "{read} {refused}");
}

#[test]
fn micromouse_counts_from_the_bottom_and_aims_at_the_centre() {
    // Every cell is walled in, but for a corridor up the left side and along row 7 from the bottom.
    let mut cells = [15u8; 256];
    (0..7).for_each(|y| (cells[y], cells[y + 1]) = (cells[y] & !1, cells[y + 1] & !4));
    (0..7).for_each(|x| (cells[16 * x + 7], cells[16 * x + 23]) = (cells[16 * x + 7] & !2, cells[16 * x + 23] & !8));
    let maze = Maze::read(cells).unwrap();
    let route = maze.solve().unwrap().unwrap();
    assert_eq!(
        (route.start(), route.goal(), route.steps(), maze.goals().len()),
        (Pos::new(0, 15), Pos::new(7, 8), 14, 4)
    );
    assert_eq!(bytes(Drawing::of(&maze), Format::Maz), cells);
    for format in [Format::Micromouse, Format::Num] {
        assert_eq!(Maze::read(text(Drawing::of(&maze), format)).unwrap(), maze);
    }
}

#[test]
fn svg_has_one_path_for_the_walls_and_true_arcs() {
    let svg = text(Drawing::of(&crate::support::made("circle:9:wilson:seed=1")), Format::Svg);
    let walls: Vec<_> = svg.lines().filter(|line| line.contains("class=\"walls\"")).collect();
    assert!(walls.len() == 1 && walls[0].matches('A').count() > 30);
}
