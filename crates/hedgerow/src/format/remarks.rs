//! What a format leaves out of a drawing, by its row of the table.

use super::{
    Format,
    drawing::Drawing,
    row::{Holds, Writing},
    source::Source,
};
use crate::{
    base::{hint::Message, pos::Pos},
    draw::style::StyleKind,
    model::{
        map::{Map, Moves, Piece, gaze::Gaze},
        maze::Maze,
        subject::Subject,
    },
};

/// What a maze has that not every format holds, each with what a message calls it.
fn parts_of_maze(maze: &Maze) -> Vec<(Holds, &'static str)> {
    let is_at_an_end = |door: &Pos| *door == maze.start || maze.goals.contains(door);
    let parts = [
        (!maze.doors().iter().all(is_at_an_end), Holds::DOORS, "the doors"),
        (maze.grid.mask().is_some(), Holds::OUTLINE, "the outline"),
        (maze.grid.has_holes().unwrap_or(true), Holds::HOLES, "the holes in the outline"),
    ];
    parts.into_iter().filter(|part| part.0).map(|(_, part, name)| (part, name)).collect()
}

fn parts_of_map(map: &Map, has_plan: bool, holds: Holds) -> Vec<(Holds, &'static str)> {
    let has_own_gaze = |gaze: &Gaze| gaze.named().len() > usize::from(gaze.quarter().is_some());
    let is_floor = |x: u32, y: u32| map.floor.get(map.node(Pos::new(x, y)));
    let (right, bottom) = (map.width() - 1, map.height() - 1);
    let has_frame = [0, bottom].iter().any(|&y| (0..=right).all(|x| is_floor(x, y)))
        || [0, right].iter().any(|&x| (0..=bottom).all(|y| is_floor(x, y)));
    let has_other_letters =
        map.pieces.len() > 1 || map.start.is_some() || !map.goals.is_empty() || map.reserved.ones().next().is_some();
    let has_lone_target = map.all(Piece::Target).next().is_some() && !has_other_letters;
    // Without the pieces, it goes without saying that what belongs to them is lost too.
    let keeps_pieces = holds.has(Holds::PIECES);
    let parts = [
        (!map.pieces.is_empty() || has_plan, Holds::PIECES, "watchers, targets and obstacles"),
        (keeps_pieces && map.gazes.values().any(has_own_gaze), Holds::GAZES, "cones, ranges and slanted facings"),
        (keeps_pieces && !map.patrols.is_empty(), Holds::PATROLS, "patrols"),
        (keeps_pieces && map.timings.values().any(|own| own.sweep.is_some()), Holds::PATROLS, "sweeps"),
        (map.has_fences_or_grass(), Holds::OPACITY, "fences and grass, which become wall and floor"),
        (keeps_pieces && has_lone_target, Holds::LONE_TARGET, "a lone target, which reads back as the start"),
        (map.reserved.ones().next().is_some(), Holds::RESERVED, "reserved floor"),
        (map.rooms.len() + map.doorways.len() > 0, Holds::ROOMS, "the list of rooms and doorways"),
        (map.doors.ones().next().is_some(), Holds::DOOR_TILES, "doors, which become wall or floor"),
        (map.costs.is_some(), Holds::STEP_COSTS, "the costs of steps"),
        (map.water.ones().next().is_some(), Holds::WATER, "water"),
        (map.moves == Moves::Four, Holds::FOUR_MOVES, "the rule of four moves"),
        (map.moves == Moves::Eight, Holds::EIGHT_MOVES, "diagonal moves"),
        (has_frame, Holds::FRAME, "a frame of floor round the walls"),
    ];
    parts.into_iter().filter(|part| part.0).map(|(_, part, name)| (part, name)).collect()
}

impl Drawing<'_> {
    /// What the user should be told about this drawing in `format`: what it leaves out, what has no
    /// effect on it, and what it decides by itself. The wording may change.
    pub fn remarks(&self, format: Format) -> Vec<Message> {
        let format = self.choose_format(format, None, false).unwrap_or(format);
        let (holds, is_tiled) = (format.row().holds, matches!(format.row().writing, Writing::Linked(_)));
        let mut remarks = Vec::new();
        if self.diagram.route.is_some() && !holds.has(Holds::ROUTE) {
            remarks.push(Message::new(format!("the {format} format has no way to show the route")));
        }
        // What is shown in colour on a terminal is not kept, and the user's own map loses nothing.
        let is_kept =
            !self.diagram.ansi && (if is_tiled { self.makes_new_level(format) } else { !self.shows_exposure() });
        if let Some((last, others)) = self.losses(holds).split_last().filter(|_| is_kept) {
            let listed = if others.is_empty() { last.to_string() } else { format!("{}; or {last}", others.join("; ")) };
            remarks.push(Message::new(format!(
                "the {format} format does not keep {listed}. The json format keeps everything"
            )));
        }
        if self.makes_new_level(format) && self.source.is_some_and(Source::is_level) {
            remarks.push(Message::new(
                "this is a new map with plain tiles; a plan or a route, in the format that was read, goes into your own",
            ));
        }
        if self.cover_tile.is_some() && (!is_tiled || self.makes_new_level(format)) {
            let remark = "choosing the cover's tile has no effect, since this is not your own Tiled map with a plan";
            remarks.push(Message::new(remark).see("cover-tile"));
        }
        if format == Format::PointMaze && super::dialects::point_maze::lacks_outer_wall(&self.diagram).unwrap_or(false)
        {
            remarks.push(Message::new(
                "a wall is added round the map, which PointMaze needs, so each tile lies one farther on",
            ));
        }
        let in_colour = self.diagram.ansi && holds.has(Holds::ANSI) && !holds.has(Holds::ANY_GRID);
        if self.diagram.heat && !in_colour && !holds.has(Holds::LOOK) {
            remarks.push(
                Message::new("heat shows only in svg, png and pdf, and in square text on a colour terminal")
                    .see("heat"),
            );
        }
        if format == Format::Gif && self.diagram.style.transparent {
            remarks.push(Message::new("a GIF is not made transparent").hint("format=png", "write a PNG"));
        }
        for (setting, words) in self.diagram.style.settings() {
            if let Some(why) = self.ignores(setting, format) {
                remarks.push(Message::new(format!("setting {words} has no effect {why}")).see(setting));
            }
        }
        if let (Subject::Maze(maze), Some(photograph), true) =
            (self.diagram.subject, &self.diagram.style.shade, holds.has(Holds::LOOK))
        {
            remarks.extend(crate::draw::portrait::remarks(&maze.grid, photograph));
        }
        #[cfg(feature = "solid")]
        if let (Subject::Maze(maze), Format::Stl | Format::Cut) = (self.diagram.subject, format) {
            remarks.push(Message::new(crate::draw::solid::plan::sizes(
                maze,
                &self.diagram.style,
                format == Format::Stl,
            )));
        }
        #[cfg(feature = "png")]
        if format == Format::Png
            && self.own_file(format).is_none()
            && let Ok((cell, true)) =
                crate::draw::backends::raster::cell_pixels(&crate::draw::profile::Profile::of(&self.diagram))
        {
            remarks.push(
                Message::new(format!("the cell size is cut to {cell} px to keep the picture manageable"))
                    .see("cell-size"),
            );
        }
        remarks
    }

    /// What the subject has and a format that `holds` so much does not.
    fn losses(&self, holds: Holds) -> Vec<&'static str> {
        let (start, goals) = (self.diagram.subject.start(), self.diagram.subject.goals());
        let mut parts = Vec::new();
        if start.is_some() || !goals.is_empty() {
            parts.push((Holds::ENDS, "the start and the goal"));
        }
        let is_shared = |&pos: &Pos| matches!(self.diagram.subject, Subject::Map(map) if map.piece(pos).is_some());
        if holds.has(Holds::ENDS) && goals.len() > 1 {
            parts.push((Holds::GOALS, "more than one goal"));
        }
        if holds.has(Holds::ENDS)
            && (start.is_some_and(|start| goals.contains(&start)) || start.iter().chain(goals).any(is_shared))
        {
            parts.push((Holds::SHARED_TILES, "two things on one tile"));
        }
        parts.extend(match self.diagram.subject {
            Subject::Maze(maze) => parts_of_maze(maze),
            Subject::Map(map) => parts_of_map(map, self.diagram.plan.is_some(), holds),
        });
        parts.into_iter().filter(|&(part, _)| !holds.has(part)).map(|(_, name)| name).collect()
    }

    /// Why a setting of the style makes no difference in `format`, if it makes none.
    fn ignores(&self, setting: &str, format: Format) -> Option<String> {
        let colours_the_tileset =
            self.makes_new_level(format) && matches!(setting, "theme" | "wall-color" | "route-color" | "background");
        let needed = match setting {
            "wall-height" | "base" => Holds::HEIGHTS,
            "open-rim" => Holds::SIZES,
            "cell-size" | "wall-width" | "no-marks" if format.row().holds.has(Holds::SIZES) => Holds::SIZES,
            _ => Holds::LOOK,
        };
        if !format.row().holds.has(needed) && !colours_the_tileset {
            Some(format!("on the {format} format"))
        } else if format == Format::Png
            && self.own_file(format).is_some()
            && !matches!(setting, "route-color" | "theme")
        {
            Some("on your own picture".into())
        } else if matches!(setting, "style" | "topic") && matches!(self.diagram.subject, Subject::Map(_)) {
            Some("on a map".into())
        } else if setting == "style"
            && self.diagram.kind() == StyleKind::Ribbon
            && self.diagram.style.kind == Some(StyleKind::Walls)
        {
            Some("on bridges, which are always drawn as ribbons".into())
        } else if setting == "wall-width" && matches!(self.diagram.subject, Subject::Map(_)) {
            Some("on a map, whose walls are whole tiles".into())
        } else if setting == "route-color"
            && self.diagram.route.is_none()
            && self.diagram.walk().next().is_none()
            && !colours_the_tileset
        {
            Some("where no route is drawn".into())
        } else {
            None
        }
    }
}
