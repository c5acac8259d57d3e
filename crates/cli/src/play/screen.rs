//! Drawing a game: two columns a tile, with the view following the player.

use std::collections::HashSet;

use hedgerow::{Piece, Pos, Size, Terrain};
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Block, Clear, Padding, Paragraph},
};

use super::{
    game::{Game, Level},
    puzzle::ShownPuzzle,
};

/// Each key, its word in the bottom line, and its line in the help.
const KEYS: [(&str, &str, &str); 9] = [
    ("←↑↓→", "walk", "walk; h j k l do the same"),
    ("u", "undo", "take a step back"),
    ("n", "new", "grow a new maze"),
    ("s", "solve", "show the search and the route"),
    ("c", "clear", "clear the route, and start again"),
    ("a", "algorithm", "try the next algorithm"),
    ("+ -", "size", "a larger or a smaller maze"),
    ("?", "help", "this help; any key closes it"),
    ("q", "quit", "quit, and print the recipe"),
];

/// The cells that fit a window of so many columns and rows, beside the two lines of text.
pub fn fitting((columns, rows): (u16, u16)) -> Size {
    let cells = |tiles: u16| u32::from(tiles.saturating_sub(1) / 2).clamp(1, 1000);
    Size::new(cells(columns / 2), cells(rows.saturating_sub(2)))
}

pub fn draw(game: &Game, frame: &mut Frame<'_>) {
    let [top, field, bottom] =
        frame.area().layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]));
    draw_level(&game.level, field, frame);

    let kind = game.level.puzzle.as_ref().and_then(|puzzle| puzzle.subject().puzzle()).map(|kind| kind.name());
    let name = kind.or(game.level.algorithm.as_deref()).unwrap_or("from a file");
    frame.render_widget(Line::from(format!("{} {name} ", game.level.size())).dim().right_aligned(), top);
    frame.render_widget(Span::from(format!(" {} ", game.level.status())).bold(), top);
    // A narrow window keeps the last keys, which lead to all the others.
    let keys = |first: usize| {
        Line::from_iter(
            KEYS[first..].iter().flat_map(|(key, word, _)| [format!(" {key}").bold(), format!(" {word} ").into()]),
        )
    };
    frame.render_widget(
        (0..KEYS.len()).map(keys).find(|line| line.width() <= bottom.width.into()).unwrap_or_default(),
        bottom,
    );

    if game.shows_help {
        let lines: Vec<_> =
            KEYS.iter().map(|(key, _, help)| Line::from_iter([format!("{key:6}").bold(), (*help).into()])).collect();
        let area = frame.area().centered(Constraint::Length(44), Constraint::Length(KEYS.len() as u16 + 4));
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(lines).block(Block::bordered().title(" Keys ").padding(Padding::new(2, 0, 1, 0))),
            area,
        );
    }
}

fn draw_level(level: &Level, field: Rect, frame: &mut Frame<'_>) {
    let (map, trail, symbols) =
        (&level.map, level.trail(), level.puzzle.as_ref().map(ShownPuzzle::symbols).unwrap_or_default());
    // A tile is as wide as the longest label.
    let (player, width) =
        (trail[trail.len() - 1], symbols.values().map(|own| Span::raw(own).width()).fold(2, usize::max) as u16);
    // The first tile that shows, how many do, and the room before them.
    let view = |tiles: u32, room: u16, focus: u32| {
        let shown = tiles.min(room.into());
        (focus.saturating_sub(shown / 2).min(tiles - shown), shown as u16, (room - shown as u16) / 2)
    };
    let (across, down) =
        (view(map.width(), field.width / width, player.x()), view(map.height(), field.height, player.y()));
    let (trail, solution): (HashSet<_>, HashSet<_>) =
        (trail.into_iter().collect(), level.solution().into_iter().collect());
    for (column, row) in (0..down.1).flat_map(|row| (0..across.1).map(move |column| (column, row))) {
        let pos = Pos::new(across.0 + u32::from(column), down.0 + u32::from(row));
        let (symbol, style) = match (map.terrain(pos), map.piece(pos)) {
            (Terrain::Wall, _) if !symbols.contains_key(&pos) => ("██", Style::new().green()),
            (Terrain::Door, _) => ("++", Style::new().yellow()),
            (Terrain::Fence, _) => ("╳╳", Style::new().green()),
            _ if pos == player => ("@ ", Style::new().cyan().bold().reversed()),
            _ if symbols.contains_key(&pos) && trail.contains(&pos) => (&*symbols[&pos], Style::new().cyan()),
            _ if symbols.contains_key(&pos) && solution.contains(&pos) => {
                (&*symbols[&pos], Style::new().yellow().bold().reversed())
            }
            _ if symbols.contains_key(&pos) => (&*symbols[&pos], Style::new().bold()),
            _ if map.goals().binary_search(&pos).is_ok() => ("G ", Style::new().red().bold().reversed()),
            _ if map.start() == Some(pos) => ("S ", Style::new().bold()),
            (_, Some(Piece::Watcher)) => ("T ", Style::new().red()),
            (_, Some(Piece::Obstacle)) => ("▓▓", Style::new()),
            _ if trail.contains(&pos) => ("o ", Style::new().cyan()),
            _ if solution.contains(&pos) => ("● ", Style::new().yellow().bold()),
            _ if level.is_searched(pos) => ("· ", Style::new().blue()),
            (Terrain::Water, _) => ("~~", Style::new().blue()),
            (Terrain::Grass, _) => ("\"\"", Style::new().green()),
            _ => continue,
        };
        let symbol = if symbol == "██" { "█".repeat(width.into()) } else { symbol.into() };
        frame.buffer_mut().set_string(field.x + width * (across.2 + column), field.y + down.2 + row, symbol, style);
    }
}
