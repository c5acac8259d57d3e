//! Walking an endless maze. The player stays in the middle of the window.

use std::collections::HashSet;

use hedgerow::{Endless, EndlessPos, Recipe, Result, Side, ops::counted};
use ratatui::{
    Frame,
    layout::{Constraint, Layout},
    style::{Style, Stylize},
    text::Line,
};

/// The bits of [`Endless::walls`].
const EAST: u8 = 2;
const SOUTH: u8 = 4;

pub struct Expedition {
    maze: Endless,
    pub recipe: Recipe,
    /// From where the walk began to the player, without the ways that were walked back.
    trail: Vec<EndlessPos>,
}

impl Expedition {
    pub fn new(recipe: Recipe, from: EndlessPos) -> Result<Self> {
        Ok(Self { maze: Endless::new(&recipe)?, recipe, trail: vec![from] })
    }

    pub fn position(&self) -> EndlessPos {
        self.trail[self.trail.len() - 1]
    }

    pub fn step(&mut self, side: Side) -> Result<()> {
        match self.maze.step(self.position(), side)? {
            Some(to) if self.trail.iter().nth_back(1) == Some(&to) => self.undo(),
            to => self.trail.extend(to),
        }
        Ok(())
    }

    pub fn undo(&mut self) {
        self.trail.truncate(self.trail.len().max(2) - 1);
    }

    /// Two columns a tile. A cell has its own tile, and those of its east side, its south side and the post between them.
    pub fn draw(&self, frame: &mut Frame<'_>) -> Result<()> {
        let [top, field, bottom] =
            frame.area().layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]));
        let (player, trail) = (self.position(), HashSet::<_>::from_iter(self.trail.iter().copied()));
        let cell = |across: i64, down: i64| {
            Some(EndlessPos::new(player.x().checked_add(across)?, player.y().checked_add(down)?))
        };
        for (column, row) in (0..field.height).flat_map(|row| (0..field.width / 2).map(move |column| (column, row))) {
            let (x, y) = (i64::from(column) - i64::from(field.width / 4), i64::from(row) - i64::from(field.height / 2));
            let Some(own) = cell(x.div_euclid(2), y.div_euclid(2)) else { continue };
            let is_wall = match (x % 2 != 0, y % 2 != 0) {
                (false, false) => false,
                (true, false) => self.maze.walls(own)? & EAST != 0,
                (false, true) => self.maze.walls(own)? & SOUTH != 0,
                (true, true) => true,
            };
            let beyond = cell((x + 1).div_euclid(2), (y + 1).div_euclid(2));
            let (symbol, style) = match (x, y) {
                _ if is_wall => ("██", Style::new().green()),
                (0, 0) => ("@ ", Style::new().cyan().bold().reversed()),
                _ if trail.contains(&own) && beyond.is_some_and(|beyond| trail.contains(&beyond)) => {
                    ("o ", Style::new().cyan())
                }
                _ => continue,
            };
            frame.buffer_mut().set_string(field.x + 2 * column, field.y + row, symbol, style);
        }
        let walked = counted(self.trail.len() as u64 - 1, "step");
        frame.render_widget(Line::from(format!(" At {player}, {walked} from where you began")).bold(), top);
        let keys = [("←↑↓→", "walk"), ("u", "undo"), ("q", "quit")];
        let keys = keys.into_iter().flat_map(|(key, word)| [format!(" {key}").bold(), format!(" {word} ").into()]);
        frame.render_widget(Line::from_iter(keys), bottom);
        Ok(())
    }
}
