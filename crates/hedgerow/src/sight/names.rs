//! Naming many tiles and sight lines in few words, by the designer's own objects.

use std::collections::BTreeMap;

use super::{
    eyesight::{Eyesight, SightLine},
    stands::stands,
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Result, counted},
        pos::Pos,
    },
    graph::Graph,
    grid::areas::{areas, labels},
    model::map::{Map, Piece},
};

/// A list has up to so many lines, which fit a screen.
const MOST_LISTED: usize = 20;

/// Tiles that are named together: those of one object, or else those of one kind that touch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clump<'a> {
    Object(&'a str),
    Targets(u32),
    Others(u32),
}

fn clumps<'a>(map: &'a Map, tiles: impl Iterator<Item = Pos>) -> Result<impl Fn(Pos) -> Clump<'a>> {
    let mut marked = Bits::new(map.frame.span())?;
    tiles.for_each(|pos| marked.set(map.node(pos)));
    let labels = labels(&map.frame, &areas(&map.frame, &marked)?)?;
    Ok(move |pos| match (map.piece(pos), map.from_file.names.get(&pos)) {
        (Some(Piece::Target), Some(name)) => Clump::Object(name),
        (Some(Piece::Target), None) => Clump::Targets(labels[map.node(pos)]),
        _ => Clump::Others(labels[map.node(pos)]),
    })
}

/// The corners of the rectangle round some `tiles`.
pub(crate) fn extent(tiles: &[Pos]) -> String {
    let corner = |pick: fn(u32, u32) -> u32| {
        tiles.iter().copied().reduce(|a, b| Pos::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    format!("from {} to {}", corner(u32::min), corner(u32::max))
}

/// `other` is the word for tiles that are no targets.
fn described(map: &Map, clump: Clump<'_>, tiles: &mut Vec<Pos>, other: &str) -> String {
    tiles.sort_unstable();
    tiles.dedup();
    let (first, count) = (tiles[0], tiles.len() as u64);
    let span = extent(tiles);
    match (clump, count) {
        (Clump::Others(_), 1) => format!("the {other} at {first}"),
        (_, 1) => map.called(first),
        (Clump::Object(name), _) => format!("{} of the target {name}, {span}", counted(count, "tile")),
        (Clump::Targets(_), _) => format!("{}, {span}", counted(count, "target")),
        (Clump::Others(_), _) => format!("{} of the {other}, {span}", counted(count, "tile")),
    }
}

/// Each of some `items` on a line of its own, after a line end.
fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let rest = (more > 0).then(|| format!("and {more} more, which the JSON report lists"));
    items.take(MOST_LISTED).chain(rest).map(|item| format!("\n  {item}")).collect()
}

/// A list of targets, or of other floor.
pub(crate) fn tiles(map: &Map, tiles: &[Pos]) -> Result<String> {
    let (clump, mut groups) = (clumps(map, tiles.iter().copied())?, BTreeMap::<_, Vec<_>>::new());
    tiles.iter().for_each(|&pos| groups.entry(clump(pos)).or_default().push(pos));
    Ok(listed(groups.into_iter().map(|(clump, mut tiles)| described(map, clump, &mut tiles, "floor"))))
}

/// A list of who sees what along some `lines`. A patrol is one watcher, wherever it looks from.
pub(crate) fn lines(map: &Map, eyesight: Eyesight, lines: &[SightLine], control: &Control) -> Result<String> {
    let (stands, clump) = (stands(map, eyesight, control)?, clumps(map, lines.iter().map(|line| line.target))?);
    let mut groups = BTreeMap::<_, (Vec<_>, bool)>::new();
    for &SightLine { watcher, target } in lines {
        let here =
            stands[stands.partition_point(|stand| stand.at < watcher)..].iter().take_while(|own| own.at == watcher);
        let mut looking =
            here.filter(|stand| watcher == target || eyesight.eye(watcher, stand.gaze, true).covers(target));
        let group = groups.entry((looking.next().map_or(watcher, |stand| stand.home), clump(target))).or_default();
        group.0.push(target);
        group.1 |= watcher == target;
    }
    Ok(listed(groups.into_iter().map(|((home, clump), (mut tiles, is_walked_over))| {
        let why = if is_walked_over { ", which it walks over" } else { "" };
        format!("{} and {}{why}", map.called(home), described(map, clump, &mut tiles, "route"))
    })))
}
