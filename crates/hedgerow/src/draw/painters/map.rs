//! Painting a map: terrain, heat, route, sight lines and pieces.

use kurbo::Point;

use super::{
    marks, route, sight, stealth,
    tiles::{block, centre, paint_watchers, trace_tiles},
};
use crate::{
    base::error::Result,
    draw::{
        canvas::{Paint, Pen},
        heat::{BANDS, Heat},
        picture::Placed,
        scene::Scene,
    },
    graph::Places,
    model::map::{Map, Piece, Terrain},
};

pub(crate) fn paint(scene: &Scene<'_>, map: &Map, pen: &mut Pen<'_>) -> Result<()> {
    let palette = scene.palette;
    let tint = |color, share| palette.ground.towards(color, share);
    if let Some(shade) = &scene.shade {
        sight::paint_shade(scene, map, shade, pen)?;
    }
    let terrains = [
        ("reserved", Terrain::Reserved, tint(palette.wall, 0.14), map.reserved.0.is_some()),
        ("water", Terrain::Water, tint(crate::draw::color::Color::hex(0x3d8fd9), 0.45), map.water.0.is_some()),
        ("grass", Terrain::Grass, tint(crate::draw::color::Color::hex(0x4f9d3a), 0.55), map.grass.0.is_some()),
    ];
    for (name, terrain, color, _) in terrains.into_iter().filter(|layer| layer.3) {
        pen.path(name, Paint::Fill(color), |pen| trace_tiles(map, pen, |node| map.terrain_at(node) == terrain))?;
    }
    stealth::paint_floor(scene, map, pen)?;
    if let Some(heat) = &scene.heat {
        for band in 1..=BANDS {
            pen.path("heat", Paint::Fill(Heat::color(band)), |pen| trace_tiles(map, pen, |node| heat.0[node] == band))?;
        }
    }
    if scene.diagram.shows_pieces() {
        pen.path("grid", Paint::Stroke(tint(palette.wall, 0.16), 0.04), |pen| trace_grid(map, pen))?;
    }
    pen.path("walls", Paint::Fill(palette.wall), |pen| {
        trace_tiles(map, pen, |node| !map.floor.get(node) && !map.fences.get(node))
    })?;
    if map.doors.0.is_some() {
        let wood = crate::draw::color::Color::hex(0xb5762f);
        for (door, color) in [(Terrain::Door, wood), (Terrain::OpenDoor, tint(wood, 0.35))] {
            pen.path("doors", Paint::Fill(color), |pen| trace_tiles(map, pen, |node| map.terrain_at(node) == door))?;
        }
    }
    if map.fences.0.is_some() {
        pen.path("fences", Paint::Stroke(palette.wall, 0.1), |pen| trace_fences(map, pen))?;
    }
    if let Some(route) = scene.plain_route() {
        // A route must show even where a tile is a speck.
        let width = (1.0 / pen.transform.scale).clamp(if scene.film.is_some() { 0.14 } else { 0.4 }, 1.0);
        pen.path("route", Paint::Stroke(palette.route, width), |pen| {
            route::through(route.positions.iter().map(|&pos| centre(pos)), |segment| pen.add(segment))
        })?;
    }
    if let Some(plan) = scene.diagram.plan {
        sight::paint_plan(scene, plan, pen)?;
    }
    if !map.patrols.is_empty() {
        pen.path("patrols", Paint::Stroke(palette.watcher, if scene.film.is_some() { 0.08 } else { 0.22 }), |pen| {
            let mut legs = map.patrols.values().flat_map(|corners| corners.windows(2));
            legs.try_for_each(|leg| pen.line(centre(leg[0]), centre(leg[1])))
        })?;
    }
    pen.path("route", Paint::Fill(palette.route), |pen| {
        scene.diagram.walk().try_for_each(|pos| pen.circle(centre(pos), 0.2))
    })?;
    paint_pieces(scene, map, pen)?;
    stealth::paint_top(scene, pen)
}

/// A cross on each tile, so that a row of them is a trellis.
fn trace_fences(map: &Map, pen: &mut Pen<'_>) -> Result<()> {
    map.fences.ones().map(|node| centre(map.frame.pos(node))).try_for_each(|Point { x, y }| {
        [-0.45, 0.45].into_iter().try_for_each(|rise| pen.line((x - 0.45, y - rise), (x + 0.45, y + rise)))
    })
}

fn trace_grid(map: &Map, pen: &mut Pen<'_>) -> Result<()> {
    let rows = pen.rows(map.frame.height);
    (rows.start..=rows.end).try_for_each(|y| pen.line((0.0, y as f64), (f64::from(map.width()), y as f64)))?;
    (0..=map.width()).try_for_each(|x| pen.line((f64::from(x), rows.start as f64), (f64::from(x), rows.end as f64)))
}

/// A target is a bull's-eye, and an obstacle a block.
fn paint_pieces(scene: &Scene<'_>, map: &Map, pen: &mut Pen<'_>) -> Result<()> {
    let palette = scene.palette;
    let all = |kind| map.all(kind);
    let discs = |pen: &mut Pen<'_>, name, kind, color, radius| {
        pen.path(name, Paint::Fill(color), |pen| all(kind).try_for_each(|pos| pen.circle(centre(pos), radius)))
    };
    pen.path("obstacles", Paint::Patch(palette.ground.towards(palette.wall, 0.6), 0.3), |pen| {
        all(Piece::Obstacle).try_for_each(|pos| block(pen, pos))
    })?;
    let standing = all(Piece::Watcher).filter(|&pos| scene.film.is_none() || !map.moves_in_time(pos));
    let watchers: Vec<_> = standing.map(|pos| (pos, map.gaze(pos).unwrap_or_default())).collect();
    paint_watchers(watchers.into_iter(), palette.watcher, palette.ground, pen)?;
    for (color, radius) in [(palette.start, 0.38), (palette.ground, 0.26), (palette.start, 0.15)] {
        discs(pen, "targets", Piece::Target, color, radius)?;
    }
    let style = &scene.diagram.style;
    for (name, picture, tiles) in [
        ("start-picture", &style.start_picture, map.start.as_slice()),
        ("goal-picture", &style.goal_picture, &map.goals),
    ] {
        picture.iter().try_for_each(|picture| {
            tiles.iter().try_for_each(|&pos| Placed::new(picture, centre(pos), 0.9).paint(name, scene.inking(0.9), pen))
        })?;
    }
    let is_marked = |picture: &Option<_>| picture.is_none() && !style.hides_marks;
    pen.path("start", Paint::Fill(palette.start), |pen| {
        map.start
            .iter()
            .filter(|_| is_marked(&style.start_picture))
            .try_for_each(|&pos| marks::dot(pen, centre(pos), 0.6))
    })?;
    pen.path("goal", Paint::Fill(palette.goal), |pen| {
        map.goals
            .iter()
            .filter(|_| is_marked(&style.goal_picture))
            .try_for_each(|&pos| marks::star(pen, centre(pos), 0.58))
    })
}
