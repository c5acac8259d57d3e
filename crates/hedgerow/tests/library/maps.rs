//! Caves, dungeons and scattered walls.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow::{Drawing, Ends, Format, Map, MapKind, Piece, Pos, Recipe, Request, Side, Size, Terrain};
use proptest::{prelude::*, sample::select};

use crate::support::{cases, distances, settings, text};

fn made(recipe: &str) -> Map {
    recipe.parse::<Recipe>().unwrap().generate_map().unwrap()
}

fn floor(map: &Map) -> Vec<Pos> {
    let tiles = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Pos::new(x, y)));
    tiles.filter(|&pos| map.terrain(pos) == Terrain::Floor && map.piece(pos) != Some(Piece::Watcher)).collect()
}

fn onward(map: &Map, pos: Pos) -> Vec<Pos> {
    (0..4).filter_map(|side| map.step(pos, Side::Number(side))).collect()
}

fn from_the_start(map: &Map) -> BTreeMap<Pos, u64> {
    distances(map.start().unwrap(), |pos| onward(map, pos))
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn all_floor_of_a_cave_or_a_dungeon_is_connected_and_walled_in(
        is_cave: bool, width in 0..50u32, height in 0..30u32, ends in select(Ends::ALL), seed: u64,
    ) {
        let (kind, least) = if is_cave { (MapKind::Cave, 7) } else { (MapKind::Dungeon, 11) };
        let (width, height, pieces) = (least + width, least + height, width * height / 200);
        let request = Request::new().map(kind).size(Size::new(width, height)).ends(ends).seed(seed);
        let recipe = request.watchers(pieces).targets(pieces).resolve().unwrap();
        let map = recipe.generate_map().unwrap();
        prop_assert_eq!((map.width(), map.height(), map.pieces().count() as u32), (width, height, 2 * pieces));
        prop_assert!(from_the_start(&map).into_keys().eq(floor(&map)) && map.start() != Some(map.goals()[0]));
        prop_assert!(floor(&map).iter().all(|pos| pos.x() % (width - 1) > 0 && pos.y() % (height - 1) > 0));
        prop_assert_eq!(made(&recipe.to_string()), map);
    }

    #[test]
    fn a_dungeon_has_no_dead_end_and_lists_every_way_out_of_a_room(width in 11..70u32, height in 11..40u32, seed: u64) {
        let map = made(&format!("dungeon:{width}x{height}:seed={seed}"));
        prop_assert!(map.rooms().len() >= 2 && floor(&map).iter().all(|&pos| onward(&map, pos).len() > 1));
        let mut ways_out = BTreeSet::new();
        for &(corner, size) in map.rooms() {
            let tiles = (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| Pos::new(corner.x() + x, corner.y() + y)));
            let tiles: BTreeSet<_> = tiles.collect();
            prop_assert!(tiles.iter().all(|&pos| map.terrain(pos) == Terrain::Floor));
            ways_out.extend(tiles.iter().flat_map(|&pos| onward(&map, pos)).filter(|pos| !tiles.contains(pos)));
        }
        prop_assert!(ways_out.iter().eq(map.doorways()));
    }

    #[test]
    fn a_scatter_has_its_share_of_walls_and_joined_ends(
        width in 2..30u32, height in 2..30u32, density in 0..=90u32, ends in select(Ends::ALL), seed: u64,
    ) {
        let map = made(&format!("scatter:{width}x{height}:density={density}:ends={ends}:seed={seed}"));
        let (tiles, walls) = (width * height, width * height - floor(&map).len() as u32);
        prop_assert_eq!(walls, ((f64::from(tiles * density) / 100.0).round() as u32).min(tiles - 2));
        prop_assert!(from_the_start(&map)[&map.goals()[0]] > 0);
    }
}

#[test]
fn the_ends_are_far_apart_on_foot_and_on_the_page() {
    for (kind, seed) in ["cave", "dungeon"].into_iter().flat_map(|kind| (0..40).map(move |seed| (kind, seed))) {
        let map = made(&format!("{kind}:60x40:seed={seed}"));
        let (start, goal, steps) = (map.start().unwrap(), map.goals()[0], from_the_start(&map));
        assert!(steps[&goal] * 2 >= *steps.values().max().unwrap(), "{kind} {seed}");
        assert!(start.x().abs_diff(goal.x()) + start.y().abs_diff(goal.y()) >= 40, "{kind} {seed}");
    }
}

#[test]
fn rooms_and_doorways_come_back_from_json_and_tiled() {
    let map = made("dungeon:41x31:rooms=6:watchers=2:targets=1:seed=3");
    assert_eq!(map.rooms().len(), 6);
    for format in [Format::Json, Format::Tmx, Format::Tmj] {
        let read = Map::read(text(Drawing::of(&map), format)).unwrap();
        assert_eq!((&read, read.recipe()), (&map, map.recipe().filter(|_| format == Format::Json)));
    }
    assert!(Drawing::of(&map).remarks(Format::Tiles)[0].text().contains("rooms"));
}

#[test]
fn an_edited_map_drops_its_recipe() {
    let mut map = made("cave:20x12:seed=1");
    let json = text(Drawing::of(&map), Format::Json);
    assert_eq!(Map::read(json.replacen("####", "##.#", 1)).unwrap().recipe(), None);
    map.set_start(map.start().unwrap()).unwrap();
    assert!(map.recipe().is_some());
    map.set_terrain(Pos::new(0, 0), Terrain::Floor).unwrap();
    assert_eq!(map.recipe(), None);
}

#[test]
fn what_only_a_maze_has_is_refused() {
    for (name, value) in
        [("braid", "10"), ("grid", "hex"), ("shape", "heart"), ("algorithm", "prim"), ("density", "30")]
    {
        let error = Request::new().map(MapKind::Cave).option(name, value).unwrap().resolve().unwrap_err();
        assert_eq!(settings(&error), [name, "map"]);
    }
    assert!(Request::new().density(40).resolve().is_err());
    assert!("cave:20x20:seed=1".parse::<Recipe>().unwrap().generate().is_err());
    for recipe in
        ["cave:6x40:seed=1", "dungeon:20:weave=5:seed=1", "scatter:20000:seed=1", "dungeon:20:rooms=99:seed=1"]
    {
        assert!(recipe.parse::<Recipe>().and_then(|recipe| recipe.generate_map()).is_err(), "{recipe}");
    }
}
