//! The picture of the tileset of a map that we write: one row of tiles, painted as any map is.

use std::io::Write;

use kurbo::{Rect, TranslateScale};

use super::{
    level::RESERVED_LAYER,
    write::{TILE_PIXELS, TILESET, id_of},
};
use crate::{
    base::{error::Result, pos::Pos},
    draw::{
        Diagram,
        backends::raster::Raster,
        canvas::{Paint, Pen},
        painters::tiles::centre,
        scene::Scene,
        style::Style,
    },
    model::map::{Map, Piece, Terrain},
};

pub(crate) fn write(style: &Style, out: &mut dyn Write) -> Result<()> {
    let at = |name| Pos::at(id_of(name) - 1, 0);
    let mut map = Map::new(TILESET.len() as u32, 1)?;
    map.set_terrain(at("walls"), Terrain::Wall)?;
    map.set_terrain(at(RESERVED_LAYER), Terrain::Reserved)?;
    map.set_start(at("start"))?;
    map.set_goals(&[at("goal")])?;
    for (name, piece) in [("watcher", Piece::Watcher), ("target", Piece::Target), ("obstacle", Piece::Obstacle)] {
        map.set_piece(at(name), Some(piece))?;
    }
    let diagram = Diagram { style: style.clone(), ..Diagram::of(&map) };
    let scene = Scene::unheated(&diagram);
    let (width, height) = (TILE_PIXELS as usize * TILESET.len(), TILE_PIXELS as usize);
    let mut canvas = Raster::new(vec![0; width * height * 4], width, height);
    let transform = TranslateScale::scale(TILE_PIXELS.into());
    let mut pen = Pen { canvas: &mut canvas, transform, meter: diagram.control.meter("Drawing", 1) };
    pen.path("floor", Paint::Fill(scene.palette.ground), |pen| pen.rectangle(Rect::new(0.0, 0.0, 1.0, 1.0)))?;
    pen.path("route", Paint::Fill(scene.palette.route), |pen| pen.circle(centre(at("route")), 0.2))?;
    scene.paint(&mut canvas, transform)?;
    canvas.write_png(out)
}
