//! Every format reads back as it was written, with no options, or else says what it loses.

use hedgerow::{
    Drawing, Format, Gaze, Grid, Map, Maze, Moves, Piece, Pos, Purpose, Reader, Recipe, Search, Solver, Terrain,
};
use proptest::{prelude::*, sample::select};

use crate::support::{Dice, cases, named_shapes, passages, remarked, text};

fn readable() -> impl Iterator<Item = Format> {
    use Format::*;
    Format::ALL
        .iter()
        .copied()
        .filter(|format| !matches!(format, Cut | Stl | Svg | Pdf | Braille | Lp | Png | Gif | Ldtk | Picture))
}

/// The file and what is said of it, unless the format refuses.
fn written(drawing: Drawing<'_>, format: Format) -> Option<(Vec<u8>, String)> {
    let mut file = Vec::new();
    drawing.write(format, &mut file).ok()?;
    Some((file, remarked(&drawing, format)))
}

/// Scattered walls, and each of the things that a format may lose one time in three.
fn level(dice: &mut Dice) -> Map {
    let (width, height) = (6 + dice.below(7), 6 + dice.below(7));
    let (mut map, is_walled) = (Map::new(width, height).unwrap(), dice.below(3) > 0);
    let mut free = Vec::new();
    for pos in (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x, y))) {
        let is_edge = pos.x() % (width - 1) == 0 || pos.y() % (height - 1) == 0;
        if is_walled && is_edge || free.len() > 10 && dice.below(3) == 0 {
            map.set_terrain(pos, Terrain::Wall).unwrap();
        } else {
            free.push(pos);
        }
    }
    for thing in 0..10 {
        let pos = free.swap_remove(dice.below(free.len() as u32) as usize);
        match thing {
            _ if dice.below(3) > 0 => Ok(()),
            0 => map.set_start(pos),
            1 | 2 => map.set_goals(&[map.goals(), &[pos]].concat()),
            3 => map.set_watcher(pos, Gaze::new().facing(dice.pick(&[None, Some(0), Some(90), Some(180)]))),
            4 => map.set_watcher(pos, Gaze::new().facing(45).cone(60)),
            5 => map.set_piece(pos, Some(Piece::Target)),
            6 => map.set_piece(pos, Some(Piece::Obstacle)),
            7 => map.set_terrain(pos, Terrain::Reserved),
            8 => map.set_terrain(pos, Terrain::Water),
            _ => {
                map.set_moves(Moves::Eight);
                Ok(())
            }
        }
        .unwrap();
    }
    map
}

/// Each part of a map, under a word of the note that tells of its loss.
fn parts(map: &Map, original: &Map) -> [(&'static [&'static str], String); 7] {
    let tiles = || (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y)));
    // Water may turn into other ground where it is lost.
    let all = |terrain| {
        let is_it = |&pos: &Pos| {
            map.terrain(pos) == terrain && (terrain == Terrain::Water || original.terrain(pos) != Terrain::Water)
        };
        format!("{:?}", tiles().filter(is_it).collect::<Vec<_>>())
    };
    // Where they are lost, water and what bars the way may turn into wall.
    let is_plain_wall = |&pos: &Pos| {
        map.terrain(pos) == Terrain::Wall && original.terrain(pos) != Terrain::Water && original.piece(pos).is_none()
    };
    let gazes: Vec<_> = tiles().filter_map(|pos| map.gaze(pos)).collect();
    [
        (&[], format!("{:?}", tiles().filter(is_plain_wall).collect::<Vec<_>>())),
        (&["water"], all(Terrain::Water)),
        (&["reserved"], all(Terrain::Reserved)),
        (&["moves"], map.moves().to_string()),
        (&["start", "goal"], format!("{:?} {:?}", map.start(), map.goals())),
        (&["target"], format!("{:?}", map.pieces().collect::<Vec<_>>())),
        (&["watchers", "cones"], format!("{gazes:?}")),
    ]
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_map_is_kept_but_for_what_is_noted(seed: u64) {
        let map = level(&mut Dice(seed));
        for format in readable() {
            let Some((file, note)) = written(Drawing::of(&map), format) else { continue };
            if note.contains("frame") || note.contains("a wall is added") {
                continue;
            }
            let shown = String::from_utf8_lossy(&file);
            let read = Reader::new().purpose(Purpose::Convert).read(&file).and_then(|document| document.into_map());
            prop_assert!(read.is_ok(), "{format}: {read:?}\n{shown}");
            for ((words, before), (_, after)) in parts(&map, &map).into_iter().zip(parts(&read.unwrap(), &map)) {
                let is_noted = words.iter().any(|word| note.contains(word));
                prop_assert!(before == after || is_noted, "{format} {note:?}: {before} became {after}\n{shown}");
            }
        }
    }

    #[test]
    fn a_maze_is_kept_but_for_what_is_noted(
        side in 9..14u32, shape in proptest::option::of(select(named_shapes())), goals in 0..3u32, seed: u64,
    ) {
        let (grid, mut dice) = (Grid::square(side, side).unwrap(), Dice(seed));
        let grid = shape.map_or(grid.clone(), |shape| grid.with_shape(shape).unwrap());
        let cells: Vec<_> = grid.cells().collect();
        let mut maze = Recipe::new(grid).seed(seed).generate().unwrap();
        if goals > 0 {
            maze.set_goals(&(0..goals).map(|_| dice.pick(&cells)).collect::<Vec<_>>()).unwrap();
        }
        for format in readable() {
            let Some((file, note)) = written(Drawing::of(&maze), format) else { continue };
            if note.contains("outline") {
                continue;
            }
            let shown = String::from_utf8_lossy(&file);
            let read = Reader::new().purpose(Purpose::Convert).read(&file).and_then(|document| document.into_maze());
            prop_assert!(read.is_ok(), "{format}: {read:?}\n{shown}");
            let read = read.unwrap();
            let ends = |maze: &Maze| (maze.start(), maze.goals().to_vec());
            prop_assert!(passages(&read) == passages(&maze), "{format} {note:?}: the walls\n{shown}");
            // A door goes without saying at an end, and tiles leave it out.
            let is_accounted_for = |door: &Pos| read.doors().contains(door) || *door == maze.start() || maze.goals().contains(door);
            prop_assert!(maze.doors().iter().all(is_accounted_for) || note.contains("doors"), "{format} {note:?}: the doors\n{shown}");
            prop_assert!(ends(&read) == ends(&maze) || note.contains("goal") || note.contains("one tile"), "{format} {note:?}: the ends\n{shown}");
        }
    }
}

#[test]
fn a_format_that_loses_nothing_says_nothing() {
    let map = Map::read("#####\n#T.S#\n#A.B#\n#####").unwrap();
    for format in [Format::Json, Format::Tiles, Format::Board, Format::Tmx] {
        assert_eq!(remarked(&Drawing::of(&map), format), "", "{format}");
    }
}

#[test]
fn art_shows_the_route_that_was_found() {
    let maze = Recipe::new(Grid::square(9, 9).unwrap()).braid(100).seed(4).generate().unwrap();
    let map = maze.to_map().unwrap();
    let maze = map.to_maze().unwrap();
    let drawn = [Solver::Bfs, Solver::Dfs].map(|solver| {
        let route = Search::new().solver(solver).solve(&map).unwrap().into_route().unwrap();
        let cells = route.positions().iter().filter(|pos| pos.x() % 2 == 1 && pos.y() % 2 == 1);
        let in_cells = cells.map(|pos| Pos::new(pos.x() / 2, pos.y() / 2)).collect::<Vec<_>>();
        let in_cells = hedgerow::Subject::from(&maze).route_through(in_cells).unwrap();
        let art = text(Drawing::of(&map).route(Some(&route)), Format::Box);
        assert_eq!(art, text(Drawing::of(&maze).route(Some(&in_cells)), Format::Box));
        art
    });
    assert_ne!(drawn[0], drawn[1]);
}
