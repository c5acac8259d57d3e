//! The calls of a game's inner loop, and of a player's moves over a drawing. They go to the library directly.

use hedgerow::{
    Drawing, Map, Piece, Pos, Result,
    ops::{self, Argument, Caller, DistanceField, Locating, Probe, Settings, Viewpoint},
};
use serde_json::{Value, json};

use crate::handles::{Figure, Reply};

type Answer = fn(&Figure, Vec<Argument>, &Caller<'_>) -> Result<Reply>;

pub fn named(name: &str) -> Option<Answer> {
    Some(match name {
        "cells" => |figure, _, _| Ok(Reply::of(&pairs(figure.inner.maze()?.grid().cells()))),
        "doors" => |figure, _, _| Ok(Reply::of(&pairs(figure.inner.maze()?.doors()))),
        "crossings" => |figure, _, _| Ok(Reply::of(&pairs(figure.inner.maze()?.crossings()))),
        "pieces" => |figure, _, _| Ok(Reply::of(&pieces(figure.inner.map()?))),
        "walls" => |Figure { inner, .. }, _, _| {
            let maze = inner.maze()?;
            Ok(Reply::of_bytes(inner.positions().map(|pos| maze.walls(pos).unwrap_or(u8::MAX)).collect()))
        },
        "passages" => |figure, given, caller| {
            Ok(Reply::of(&pairs(figure.inner.maze()?.passages(Probe::parse(given, caller)?.pos()))))
        },
        "terrain" => |figure, given, caller| {
            Ok(Reply::of(&json!(figure.inner.map()?.terrain(Probe::parse(given, caller)?.pos()).name())))
        },
        "distances" => |figure, given, caller| {
            let distances = DistanceField::parse(given, caller)?.run(figure.inner.subject(), caller)?;
            Ok(Reply::of_bytes(distances.into_iter().flat_map(f64::to_le_bytes).collect()))
        },
        "seen_from" => |Figure { inner, .. }, given, caller| {
            let mut seen = vec![0; inner.area()];
            Viewpoint::parse(given, caller)?.run(inner.map()?, &mut seen)?;
            Ok(Reply::of_bytes(seen))
        },
        "walk" => walk,
        "grown" => grown,
        "points" => |figure, given, caller| {
            let (drawing, asked) = located(figure, given, caller)?;
            Ok(Reply::of(&json!(Vec::from_iter(drawing.points(asked.positions())))))
        },
        "line" => |figure, given, caller| {
            let (drawing, asked) = located(figure, given, caller)?;
            Ok(Reply::of(&json!(drawing.line(&figure.inner.subject().route_through(asked.positions())?)?)))
        },
        "nearest" => |figure, given, caller| {
            let (drawing, asked) = located(figure, given, caller)?;
            Ok(Reply::of(&json!(pair(drawing.nearest(asked.point())))))
        },
        "tileset" => {
            |figure, given, caller| figure.inner.tileset(Locating::parse(given, caller)?.style()).map(Reply::of_bytes)
        }
        "picture" => |figure, _, _| figure.inner.picture().map(Reply::of_bytes),
        _ => return None,
    })
}

fn pair(pos: Pos) -> [u32; 2] {
    pos.into()
}

fn pairs(positions: impl IntoIterator<Item = Pos>) -> Vec<[u32; 2]> {
    positions.into_iter().map(pair).collect()
}

fn located<'a>(figure: &'a Figure, given: Vec<Argument>, caller: &Caller<'_>) -> Result<(Drawing<'a>, Locating)> {
    let asked = Locating::parse(given, caller)?;
    Ok((Drawing::over(&figure.inner.document).style(asked.style()), asked))
}

fn pieces(map: &Map) -> Value {
    let all = |kind: Piece| map.pieces().filter(move |piece| piece.1 == kind).map(|piece| piece.0);
    let gaze = |pos: Pos| {
        let (facing, cone, range) = map.gaze(pos).unwrap_or_default().settings();
        let (speed, phase, pause, sweep) = map.timing(pos).settings();
        json!({
            "at": pair(pos), "facing": facing, "cone": cone, "range": range, "patrol": pairs(map.patrol(pos).to_vec()),
            "speed": speed, "phase": phase, "pause": pause, "sweep": sweep,
        })
    };
    let rooms = map.rooms().iter().map(|(at, size)| json!([at.x(), at.y(), size.width(), size.height()]));
    json!({
        "watchers": Value::from_iter(all(Piece::Watcher).map(gaze)),
        "targets": pairs(all(Piece::Target)), "obstacles": pairs(all(Piece::Obstacle)),
        "rooms": Value::from_iter(rooms), "doorways": pairs(map.doorways().to_vec()),
        "rules": ops::rules_of(map),
    })
}

fn walk(figure: &Figure, given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    let subject = figure.inner.subject();
    let (walker, steps) = ops::Walking::parse(given, caller)?.run(subject)?;
    Ok(Reply::of(
        &json!({"trail": pairs(walker.trail().to_vec()), "steps": steps, "has_arrived": walker.has_arrived(subject)}),
    ))
}

fn grown(figure: &Figure, given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    let growth = match figure.growth.get() {
        Some(growth) => growth,
        None => figure.inner.growth().map(|growth| figure.growth.get_or_init(|| growth))?,
    };
    let maze = growth.at(Probe::parse(given, caller)?.share())?;
    Ok(ops::Reply::of_figure(ops::Figure::new(maze)).into())
}
