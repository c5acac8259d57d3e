//! Making the maze of a recipe with floors.

use super::Recipe;
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        pos::Pos,
    },
    generate::{
        braid::braid,
        ends::{self, Ends},
        floors::Building,
    },
    graph::Places,
    grid::on_cells,
    model::{
        maze::{Door, Maze},
        passages::Passages,
    },
};

impl Recipe {
    /// Whether its maze has stairs or seams.
    pub(crate) fn has_links(&self) -> bool {
        self.options.map.is_none() && (self.options.floors() > 1 || self.grid.has_links())
    }

    pub(super) fn check_floors(&self) -> Result<()> {
        let options = &self.options;
        let spoilers = [
            (self.has_bridges(), "weave", "bridges"),
            (options.rooms() > 0, "rooms", "rooms"),
            (options.reveal.is_some(), "reveal", "hidden picture"),
            (options.puzzle_kind().is_some(), "puzzle", "rule"),
            (self.has_pieces(), "watchers", "watchers or targets"),
        ];
        match spoilers.into_iter().find(|row| row.0) {
            _ if options.floors() == 1 => Ok(()),
            Some((_, setting, what)) => Err(Error::usage(format!("a maze with floors has no {what}"))
                .hint(setting, "drop that")
                .hint("floors", "drop the floors")),
            None => self.grid.check_floors(options.floors()),
        }
    }

    /// The ends, and the side of each that has a door. They lie as on one floor, with the start on the lowest and the
    /// goal on the highest unless they are `given`.
    fn ends_on_floors(&self, given: [Option<Pos>; 2], control: &Control) -> Result<[(Pos, Option<u8>); 2]> {
        let (plan, rows, rule) = (&self.grid, self.grid.height(), (self.options.ends(), self.seed));
        let in_plan = given.map(|end| end.map(|pos| plan.cell_at(Pos::new(pos.x, pos.y % rows))));
        on_cells!(plan, |cells| {
            let (ends, doors) = ends::choose(plan, cells, rule, in_plan, control)?;
            let mut doors = doors.into_iter().peekable();
            Ok([(0, 0), (1, self.options.floors() - 1)].map(|(end, floor)| {
                let Pos { x, y } = cells.pos(ends[end]);
                let door = doors.next_if(|door| door.cell == ends[end]);
                (given[end].unwrap_or(Pos::new(x, y + floor * rows)), door.map(|door| door.side))
            }))
        })
    }

    pub(super) fn on_floors(&self, control: &Control) -> Result<Maze> {
        let (Self { grid: plan, options, .. }, seed) = (self, self.seed);
        let given = [options.start, options.goal];
        if given != [None; 2] {
            let whole = plan.stacked(options.floors(), Vec::new())?;
            ["start", "goal"]
                .into_iter()
                .zip(given)
                .try_for_each(|(end, pos)| pos.into_iter().try_for_each(|pos| whole.end_at(end, pos).map(drop)))?;
        }
        let mut ends = self.ends_on_floors(given, control)?;
        let building = Building {
            plan,
            floors: options.floors(),
            stairs_percent: options.stairs(),
            ends: ends.map(|(pos, _)| pos),
            method: options.method(),
            winding: options.winding(),
        };
        let (grid, mut carved) = building.carve(seed, control)?;
        on_cells!(grid, |cells| {
            if options.braid() > 0 {
                braid(cells, &mut carved, options.braid(), seed, control)?;
            }
            if options.ends() == Ends::Longest {
                let walk = Passages { cells, open: &carved.open, crossings: None };
                let longest = ends::longest(&walk, given.map(|end| end.map(|pos| grid.cell_at(pos))), control)?;
                ends = self.ends_on_floors(longest.map(|cell| Some(cells.pos(cell))), control)?;
            }
            let doors =
                ends.iter().filter_map(|&(pos, side)| Some(Door { cell: grid.cell_at(pos), side: side? })).collect();
            Ok(Maze { grid: grid.clone(), ..self.maze(cells, carved, ends.map(|(pos, _)| grid.cell_at(pos)), doors) })
        })
    }
}
