//! Maps of the Tiled and LDtk editors. `tmx`, `tmj` and `ldtk` parse a file into one `Level`, `links` fills
//! in what it inherits, `roles` settles what its names mean, `wall_sources` finds its walls,
//! and `walls`, `sight` and `pieces` make a map of it, with each object where Tiled draws it.
//!
//! The `tiled` crate is not used: it hides the raw tile ids that users name, needs every
//! tileset to be present, and inflates layers without a bound.

mod additions;
pub(crate) mod amend;
mod choices;
pub(crate) mod cover;
mod data;
mod doubts;
mod edits;
mod geometry;
mod ldtk;
pub(crate) mod ldtk_amend;
mod ldtk_parts;
pub(crate) mod level;
mod links;
mod meaning;
mod naming;
mod painted;
mod pieces;
mod project;
mod rebase;
mod removal;
mod roles;
mod rooms;
mod scan;
mod sight;
pub(crate) mod source;
pub(crate) mod tileset;
mod tmj;
mod tmx;
mod wall_sources;
mod walls;
pub(crate) mod write;

use std::{borrow::Cow, sync::Arc};

use kurbo::Rect;

use self::{
    choices::Choices,
    geometry::Projection,
    level::{ID_BITS, Level},
    painted::Painting,
    pieces::Things,
    project::Classes,
    source::{LdtkSource, TiledSource},
    wall_sources::{MOST_LISTED, WallSources},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, quoted},
        hint::Message,
    },
    format::{
        context::{Context, Purpose, ReadOptions},
        dialects::json::syntax::JsonText,
        input::Digest,
        source::Source,
    },
    grid::square::Square,
    model::{
        draft::Found,
        map::{Map, from_file::Disputed},
    },
};

/// The top left tile and the size. An infinite map is cut to what is painted, or if no tile is, to its objects.
fn bounds(level: &Level, projection: Projection, control: &Control) -> Result<((i64, i64), (u64, u64))> {
    if !level.infinite {
        return Ok(((0, 0), (level.width.into(), level.height.into())));
    }
    let (mut low, mut high, mut meter) = ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN), control.meter("Reading", 1));
    let mut include = |x: i64, y: i64| (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
    let mut is_painted = false;
    for layer in &level.layers {
        let shift = projection.shift(layer);
        for chunk in &layer.chunks {
            chunk.each_tile(&layer.path(), |x, y, id| {
                if id & ID_BITS != 0 {
                    is_painted = true;
                    include(x + shift.0, y + shift.1);
                }
                meter.idle()
            })?;
        }
    }
    for layer in level.layers.iter().filter(|_| !is_painted) {
        for object in &layer.objects {
            let Rect { x0, y0, x1, y1 } = projection.footprint(object, layer)?.bounds();
            include(x0.floor() as i64, y0.floor() as i64);
            include((x1.ceil() - 1.0).max(x0.floor()) as i64, (y1.ceil() - 1.0).max(y0.floor()) as i64);
        }
    }
    if low > high {
        return Err(Error::input("nothing is painted on this infinite map; paint its floor and walls"));
    }
    Ok((low, (high.0.abs_diff(low.0) + 1, high.1.abs_diff(low.1) + 1)))
}

fn given(options: &ReadOptions) -> Choices {
    let ReadOptions { wall_layers, wall_tiles, wall, watcher_kinds, target_kinds, start, goal, .. } = options.clone();
    let [start, goal] = [start, goal].map(|end| end.map(Into::into));
    Choices { wall_layers, wall_tiles, wall, watcher_kinds, target_kinds, start, goal }
}

pub(crate) fn read(source: &str, context: &mut Context<'_>) -> Result<Found> {
    let level_in = |text: &str| if text.trim_start().starts_with('<') { tmx::level(text) } else { tmj::level(text) };
    let (mut level, mut text) = (level_in(source)?, Cow::from(source.trim_start()));
    if context.options.replan {
        text = removal::without(&text, additions::replanned(context.options))?.into();
        level = level_in(&text)?;
    }
    if !matches!(level.orientation.as_str(), "orthogonal" | "isometric" | "") {
        let orientation = quoted(&level.orientation);
        return Err(Error::input(format!(
            "the tiles of a {orientation} map are not in rows and columns; use an orthogonal map"
        )));
    }
    let shelf = context.options.shelf();
    let classes = Classes::of(shelf)?;
    let unread = links::follow(&mut level, shelf, &classes, &mut context.notes);
    let (cover_tile, choices) = (cover::remembered(&level)?.1, given(context.options).or(cover::reading(&level))?);
    let cover_layers =
        cover::layers(&mut level, cover_tile, additions::replanned(context.options).contains(&additions::OBSTACLE))?;
    let (mut map, projection) = map_of(&mut level, &choices, context)?;
    if let Some(file) = unread {
        let reason = format!("the objects take their meaning from {}, which could not be read", quoted(&file));
        map.from_file.lost_people = Some(Message::new(reason).advice("put it where the map looks for it"));
    }
    context.named.extend(level.files.iter().chain(level.tilesets.iter().flat_map(|set| &set.files)).cloned());
    context.source = Some(Source::Level(Arc::new(TiledSource {
        text: text.into(),
        digest: Digest::of(source.trim().as_bytes()),
        folder: context.options.folder.clone(),
        origin: projection.origin,
        tile_size: level.tile_size,
        is_isometric: level.orientation == "isometric",
        is_infinite: level.infinite,
        ids: cover::tile_ids(&level),
        cover_tile,
        cover_layers,
        choices,
        classes,
        edited: None,
    })));
    Ok(Found::Map(map))
}

pub(crate) fn read_ldtk(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let (mut level, place) = ldtk::level(json, context)?;
    let choices = given(context.options).or(cover::reading(&level))?;
    let map = map_of(&mut level, &choices, context)?.0;
    context.source = place.map(|place| {
        Source::Project(Arc::new(LdtkSource {
            text: json.text.into(),
            digest: Digest::of(json.text.trim().as_bytes()),
            level: place,
            side: level.tile_size.width,
            replanned: additions::replanned(context.options),
            choices,
        }))
    });
    Ok(Found::Map(map))
}

fn map_of(level: &mut Level, choices: &Choices, context: &mut Context<'_>) -> Result<(Map, Projection)> {
    let painting = Painting::taken_from(level, Projection::of(level))?;
    roles::settle(level, choices)?;
    let level = &*level;
    for layer in &level.layers {
        layer.chunks.iter().try_for_each(|chunk| chunk.check_size(&layer.path()))?;
    }
    let (mut projection, options) = (Projection::of(level), context.options);
    let (origin, (width, height)) = bounds(level, projection, &options.control)?;
    let size = Square::new(width, height, "tiles")?.size();
    projection.origin = origin;
    if origin != (0, 0) {
        context.notes.push(Message::new(format!("0,0 is the tile that Tiled calls {},{}", origin.0, origin.1)));
    }
    context.takes_layers = true;

    let (sources, things) = (WallSources::choose(level, choices, context)?, Things::of(level, projection)?);
    let terrain = |sources: &WallSources, notes: &mut Vec<Message>| {
        let mut map = Map::new(size.width, size.height)?;
        let mut found = walls::build(level, projection, sources, &mut map, options, notes)?;
        let occupied = things.occupied(&map.frame);
        let is_occupied = |node| occupied.contains(&node);
        scan::block(&found.contours, &map.frame, &mut map.floor, is_occupied, &options.control)?;
        notes.extend(std::mem::take(&mut found.opacity).apply(&mut map, is_occupied, &options.control)?);
        Ok::<_, Error>((map, found))
    };
    let (mut map, found) = terrain(&sources, &mut context.notes)?;
    things.place(&mut map, &found.cover, context)?;
    rooms::read(level, projection, &mut map, &mut context.notes)?;
    map.from_file.rules = cover::remembered(level)?.0;
    map.from_file.passed_over = found.passed_over.into_iter().take(MOST_LISTED).collect();
    map.from_file.lost_people = map.from_file.lost_people.take().or_else(|| roles::doubt(level));
    if options.purpose.is_sight() {
        let remembered = [choices.start.filter(|_| map.start.is_none()), choices.goal.filter(|_| map.goals.is_empty())];
        context.given = [0, 1].map(|end| context.given[end].or(remembered[end].map(Into::into)));
    }

    if let Some(question) = sources.question(level, &found.doubtful, &found.hidden) {
        let other = terrain(&WallSources { takes_doubts: true, ..sources.clone() }, &mut Vec::new())?.0;
        let mut tiles = map.floor.try_clone()?;
        tiles.remove_all(&other.floor);
        map.from_file.disputed = Some(Disputed { tiles, question }).filter(|disputed| disputed.tiles.count() > 0);
    }
    painting.apply(&mut map, projection, &found.cover)?;
    // A copy would keep the guess and lose the doubt. Walls that are only drawn are too usual to stop one.
    let is_usual = sources.are_outranked && found.doubtful.is_empty() && found.hidden.is_empty();
    if options.purpose == Purpose::Convert && map.from_file.disputed.is_some() && !is_usual {
        return Err(map.dispute_at(map.first_disputed()));
    }
    Ok((map, projection))
}
