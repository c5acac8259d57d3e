//! The readers of pictures of tiles, which are two tones in blocks.

use std::cmp::Reverse;

use super::{
    blobs::{self, Blob},
    marks,
    survey::first_step,
    tiles::{self, TileGrid},
    tolerances::{AMPLE, ONE_COLOUR},
    tones::{CAMERA_PIXELS, Tones, TwoTones},
    view::PictureView,
};
use crate::{
    base::{error::Result, hint::Message, pos::Pos},
    graph::Places,
    model::{
        draft::Found,
        ends,
        map::{Moves, floor::Floor},
    },
    raster::{field::Field, subpixel::Point},
    vision::{
        hearing::{Hearing, Standing},
        inspection::Inspection,
        judge::claim::{ClaimKind, FloorClaim},
        pixels::{Rgb, is_near, middle, pixel_at, resampled},
        proposal::{MazeProposal, WallShade},
        signs::{GOAL, START, Sign, SignKind},
    },
};

/// A crisp picture with no longer side than this is a pixel a tile, unless a lattice is found in it.
const SMALL_SIDE: usize = 64;

/// A lattice of tiles, and the marks on it.
pub(super) struct Blocks {
    tiled: TileGrid,
    blobs: Vec<Blob>,
    shade: WallShade,
    /// The picture's pixels to one of those that they lie in.
    step: f64,
    is_clean: bool,
    is_exact: bool,
    /// Whether they cannot as well be lines on a lattice of whole pixels, or a drawing of something else.
    is_plain: bool,
}

pub(super) fn marks_on(photo: &Field<Rgb>, tones: TwoTones, pitch: f64) -> Result<Vec<Blob>> {
    let is_colored = |color| !is_near(color, tones.floor, ONE_COLOUR) && tones.mix(color).is_none();
    blobs::colored(photo, photo.map(|_, color| is_colored(color))?, pitch).map(|(blobs, _)| blobs)
}

pub(super) fn plain_tiles(view: &PictureView, hearing: &mut Hearing<'_>) -> Result<()> {
    offer(view, hearing, true)
}

pub(super) fn any_tiles(view: &PictureView, hearing: &mut Hearing<'_>) -> Result<()> {
    offer(view, hearing, false)
}

fn offer(view: &PictureView, hearing: &mut Hearing<'_>, are_plain: bool) -> Result<()> {
    if view.earlier.is_some_and(|earlier| !earlier.had_tiles) || !are_plain && hearing.standing >= Standing::Unsolved {
        return Ok(());
    }
    let (picture, tones) = (hearing.picture, Tones::of(hearing.picture));
    if !view.is_drawing && picture.values.len() > CAMERA_PIXELS || !tones.is_plain(picture) {
        return Ok(());
    }
    let Some(likeliest) = tones.likeliest(view.known_wall()) else { return Ok(()) };
    let step =
        view.earlier.map_or_else(|| first_step(picture, view.is_drawing) as f64, |earlier| earlier.step) / view.size;
    let (photo, mut all) = (resampled(picture, step, view.gamma)?, Vec::new());
    let either = [Some(likeliest), view.known_wall().is_none().then_some(likeliest.swapped())];
    for two in either.into_iter().flatten().filter(|two| hearing.is_open_to(two.shade())) {
        let mut found = Blocks::find(&photo, two.with_gamma(view.gamma), step == 1.0 && tones.is_crisp(picture), view)?;
        for (x, y) in hearing.inspection.given_points().into_iter().flatten() {
            let is_marked = |color| two.is_wall(color) && !is_near(color, two.wall, ONE_COLOUR);
            if picture.get(pixel_at((x, y))).is_some_and(is_marked) {
                found
                    .iter_mut()
                    .filter(|blocks| blocks.tiled.rulings[0].pitch() >= AMPLE)
                    .for_each(|blocks| blocks.open((x / step, y / step)));
            }
        }
        // The lines of any drawing are a floor between light walls, so that needs more to be said for it.
        for blocks in found.iter_mut().filter(|blocks| blocks.is_plain && blocks.shade == WallShade::Light) {
            let (map, is_coarse) = (&blocks.tiled.map, blocks.tiled.rulings[0].pitch() >= AMPLE);
            blocks.is_plain = view.known_wall().is_some()
                || tiles::has_posts(map)
                || !tiles::are_lines(map) && (tiles::is_one_piece(map)? || is_coarse && blocks.marks() >= 2);
        }
        all.extend(found.into_iter().map(|blocks| Blocks {
            step,
            is_clean: view.is_drawing && blocks.is_plain,
            ..blocks
        }));
    }
    all.retain(|blocks| blocks.is_plain == are_plain);
    // Dark is wall, unless the marks lie on it, or that takes finer tiles, or the light goes all round it and it is no
    // outer wall itself.
    let is_walled = all.iter().any(|blocks| blocks.shade == WallShade::Dark && blocks.tiled.is_walled());
    all.sort_by_cached_key(|blocks| {
        let is_shut_in = blocks.shade == WallShade::Light && !is_walled && blocks.tiled.is_walled();
        Reverse((blocks.marks().min(2), blocks.tiled.rulings[0].pitch().log2().round() as i32, is_shut_in))
    });
    for blocks in all {
        if hearing.is_open_to(blocks.shade) {
            let claim = blocks.claim(&photo)?;
            hearing.offer(blocks.proposal(hearing.inspection)?, claim)?;
        }
    }
    Ok(())
}

impl Blocks {
    pub fn exact(tiled: TileGrid, blobs: Vec<Blob>, shade: WallShade) -> Self {
        Self { tiled, blobs, shade, step: 1.0, is_clean: true, is_exact: true, is_plain: true }
    }

    /// Larger tiles, and then a pixel a tile if the picture `is_crisp`.
    fn find(photo: &Field<Rgb>, tones: TwoTones, is_crisp: bool, view: &PictureView) -> Result<Vec<Self>> {
        let (ink, mut found) = (photo.map(|_, color| tones.is_wall(color))?, Vec::new());
        let pixels = is_crisp.then(|| TileGrid::of_ink(&ink)).transpose()?;
        let is_fine = pixels.as_ref().is_some_and(|pixels| tiles::is_fine(&pixels.map));
        // Tiles of a few pixels fit anything, unless they show a maze's detail.
        let is_telling = |tiled: &TileGrid| is_crisp || tiles::is_fine(&tiled.map) || tiled.rulings[0].pitch() >= AMPLE;
        if !is_fine
            && let Some((tiled, inked)) =
                tiles::read(photo, &ink)?.filter(|found| is_telling(&found.0) && found.0.has_floor_of(photo, tones))
        {
            let mut blobs = marks_on(photo, tones, tiled.rulings[0].pitch())?;
            blobs.extend(inked);
            let is_coarse =
                tiles::is_fine(&tiled.map) || tiled.rulings[0].pitch() >= AMPLE || !tiles::has_thin_walls(&tiled.map);
            let is_plain = is_coarse
                && (tiled.is_filled(&ink)
                    || !view.is_drawing && !tiles::has_posts(&tiled.map) && tiled.rulings[0].pitch() >= AMPLE)
                && !tiles::are_lines(&tiled.map);
            found.push(Self { is_exact: is_crisp, is_plain, ..Self::exact(tiled, blobs, tones.shade()) });
        }
        if let Some(tiled) = pixels.map(TileGrid::trimmed).transpose()? {
            let is_small = tiled.map.frame.width.max(tiled.map.frame.height) <= SMALL_SIDE;
            if (is_fine || is_small || tiled.is_walled()) && tiles::is_credible(&tiled.map)? {
                let is_plain = is_fine || is_small && !tiles::are_lines(&tiled.map);
                found.push(Self { is_plain, ..Self::exact(tiled, marks_on(photo, tones, 1.0)?, tones.shade()) });
            }
        }
        Ok(found)
    }

    /// Makes floor of the tile at a point, where a dark mark was taken for wall.
    fn open(&mut self, (x, y): Point) {
        let TileGrid { map, rulings: [across, down] } = &mut self.tiled;
        if let Some((x, y)) = across.space(x).zip(down.space(y)) {
            map.floor.set(map.frame.at(x, y));
        }
    }

    /// The number of plain marks on the floor.
    fn marks(&self) -> usize {
        let is_plain = |blob: &&Blob| blob.is_green() || blob.is_red() || blob.color.is_none();
        self.blobs.iter().filter(is_plain).filter_map(|blob| self.tile_at(blob.centre)).count()
    }

    fn tile_at(&self, (x, y): Point) -> Option<Pos> {
        let [across, down] = self.tiled.rulings;
        Some(Pos::at(across.space(x)?, down.space(y)?)).filter(|&pos| self.tiled.map.end_at("end", pos).is_ok())
    }

    fn claim(&self, photo: &Field<Rgb>) -> Result<FloorClaim> {
        let (map, [across, down]) = (&self.tiled.map, self.tiled.rulings);
        let columns: Vec<_> = (0..photo.width).map(|x| across.space(x as f64 + 0.5)).collect();
        let rows: Vec<_> = (0..photo.height).map(|y| down.space(y as f64 + 0.5)).collect();
        let floor = Field::from_fn(photo.width, photo.height, |(x, y)| {
            columns[x as usize].zip(rows[y as usize]).is_some_and(|(x, y)| map.floor.get(map.frame.at(x, y)))
        })?;
        let side = across.pitch().min(down.pitch());
        Ok(FloorClaim {
            kind: ClaimKind::Tiles,
            floor,
            step: self.step,
            corridor: side,
            stroke: side,
            inset: 0.0,
            has_ends: false,
            doors: 0,
            bridges: Vec::new(),
        })
    }

    pub fn proposal(self, inspection: &Inspection<'_>) -> Result<MazeProposal> {
        let (map, warp, pitch) = (&self.tiled.map, self.tiled.warp(), self.tiled.rulings[0].pitch());
        let sign =
            |kind, pos: Pos, role| Sign { kind, pos, point: warp.at(middle((pos.x.into(), pos.y.into()))), role };
        let floor = Floor::new(map, Moves::Four)?;
        let doors = ends::doors(map, &floor).into_iter().map(|pos| sign(SignKind::Door, pos, None)).collect();
        let mut signs = marks::signs(&self.blobs, doors, pitch, |point| self.tile_at(point));
        // A map may have gaps in its edge that mean nothing.
        if signs.iter().filter(|sign| sign.kind != SignKind::Door).count() >= 2 {
            signs.retain(|sign| sign.kind != SignKind::Door);
        }
        if self.tiled.is_walled() && tiles::is_fine(map) {
            let corners = [(START, floor.nodes().next()), (GOAL, floor.nodes().last())];
            signs.extend(
                corners.into_iter().filter_map(|(end, node)| Some(sign(SignKind::Corner, floor.pos(node?), Some(end)))),
            );
        }
        drop(floor);
        signs.iter_mut().for_each(|sign| sign.point = (sign.point.0 * self.step, sign.point.1 * self.step));

        let [left, top] = self.tiled.rulings.map(|ruling| ruling.first as u32);
        let margin = (pitch == 1.0 && (left, top) != (0, 0))
            .then(|| Message::new(format!("tile 0,0 is pixel {left},{top}, inside a margin")).see("from=pixels"));
        Ok(MazeProposal {
            name: format!("{:?} tiles, {}", self.shade, map.size()),
            shade: self.shade,
            backdrop: inspection.backdrop(warp.scaled(self.step), pitch * self.step, None),
            found: Found::Map(self.tiled.map),
            kind: ClaimKind::Tiles,
            signs,
            notes: margin.into_iter().collect(),
            is_clean: self.is_clean,
            is_exact: self.is_exact,
            has_tokens: false,
        })
    }
}
