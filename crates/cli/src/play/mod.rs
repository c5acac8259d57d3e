//! `hedgerow play`: the terminal and its events. `game` holds the state, and `screen` draws it.

mod endless;
mod game;
mod puzzle;
mod screen;

use std::{
    io::{self, IsTerminal},
    path::Path,
    time::Duration,
};

use clap::Arg;
use hedgerow::{
    Algorithm, EndlessPos, Purpose, PuzzleKind, Request, Result, Side, Size,
    ops::{self, Generating, Reading, Settings},
};
use ratatui::{
    DefaultTerminal,
    crossterm::{
        cursor,
        event::{self, Event, KeyCode, KeyEvent, KeyModifiers},
        execute,
    },
};

use self::{endless::Expedition, game::Game};
use crate::{
    flags,
    invocation::{Answer, Invocation, Verb},
};

const FRAME: Duration = Duration::from_millis(25);

pub const PLAY: Verb = Verb {
    name: "play",
    about: "Watch a maze grow and walk it, in the terminal",
    examples: EXAMPLES,
    tables: || vec![Reading::table()],
    own,
    run,
};

fn own() -> Vec<Arg> {
    let flag = |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
    vec![
        Arg::new("maze")
            .value_name("SIZE | FILE")
            .help("WxH cells, or a file with a square maze or a map [default: fits the window]"),
        flag("algorithm", "NAME")
            .short('a')
            .value_parser(flags::Suggested(Algorithm::ALL.iter().map(|algorithm| algorithm.name()).collect()))
            .default_value(Algorithm::default().name())
            .help("The algorithm to begin with"),
        flag("puzzle", "KIND")
            .value_parser(flags::Suggested(PuzzleKind::ALL.iter().map(|kind| kind.name()).collect()))
            .conflicts_with("recipe")
            .help("Play new puzzles of this kind"),
        flags::switch("endless", "Walk a maze that has no edge").conflicts_with_all(["maze", "puzzle"]),
        flag("window", "X,Y")
            .value_parser(|text: &str| text.parse::<EndlessPos>().map_err(|error| error.to_string()))
            .allow_hyphen_values(true)
            .requires("endless")
            .help("The cell of the endless maze to begin on [default: 0,0, or that of the recipe]"),
        flag("seed", "N").value_parser(clap::value_parser!(u64)).help("The seed of the first maze"),
        flag("recipe", "TEXT")
            .conflicts_with_all(["maze", "seed"])
            .help("Play the maze of a printed recipe. @FILE takes it from a file"),
    ]
}

const EXAMPLES: &str = "\
The keys are shown on the screen.

Examples:
  hedgerow play
  hedgerow play 60x40 -a backtracker
  hedgerow play --puzzle ice
  hedgerow play --endless
  hedgerow play scan.png";

/// Gives the terminal back however the game ends.
struct Screen(DefaultTerminal);

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    let _ = ratatui::try_restore();
    let _ = execute!(io::stdout(), cursor::Show);
}

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (maze, reading) = (call.text("maze"), call.settings::<Reading>()?);
    let algorithm = call.text("algorithm").unwrap_or_default().parse()?;
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() && maze.as_deref() != Some("-") {
        return Err(io::Error::other("play needs a terminal; in a pipe or a script, use generate or solve").into());
    }
    let seed = call.matches.get_one("seed").copied();
    if call.matches.get_flag("endless") {
        let fresh = || Request::new().algorithm(algorithm).seed(seed).window(EndlessPos::default()).resolve();
        let recipe = call.text("recipe").map_or_else(fresh, |text| ops::recipe(&text))?;
        let of_recipe =
            recipe.parts().into_iter().find(|(name, _)| *name == "window").and_then(|(_, at)| at.parse().ok());
        let from = call.matches.get_one::<EndlessPos>("window").copied().or(of_recipe).unwrap_or_default();
        let mut expedition = Expedition::new(recipe, from)?;
        let result = on_screen(call, |screen| wander(&mut expedition, screen));
        call.terminal.say(format_args!("recipe: {}", expedition.recipe.clone().window(expedition.position())));
        return result;
    }
    let window = screen::fitting(ratatui::crossterm::terminal::size()?);
    let is_size = |text: &str| {
        text != "-" && !Path::new(text).exists() && text.chars().all(|c| c.is_ascii_digit() || "xX×-".contains(c))
    };
    let mut game = match (maze.as_deref(), call.text("recipe")) {
        (Some(path), _) if !is_size(path) => {
            Game::of(call.read_file(&reading, Some(Path::new(path)), Purpose::Solve)?.subject(), algorithm, window)?
        }
        (_, Some(recipe)) => {
            Game::of(Generating::run(&ops::recipe(&recipe)?, &call.caller)?.subject(), algorithm, window)?
        }
        (size, None) => {
            let size = size.map(str::parse::<Size>).transpose()?;
            match call.text("puzzle") {
                Some(kind) => Game::of_puzzle(kind.parse()?, size, seed, window)?,
                None => Game::new(size, algorithm, seed, window)?,
            }
        }
    };
    let result = on_screen(call, |screen| play(&mut game, screen));
    if let Some(recipe) = game.recipe() {
        call.terminal.say(format_args!("recipe: {recipe}"));
    }
    result
}

fn on_screen(call: &Invocation<'_>, play: impl FnOnce(Screen) -> Result<()>) -> Result<Answer> {
    call.terminal.clear_bar();
    // When the terminal has gone, reading from it never returns, so a signal ends the process.
    let _ = ctrlc::set_handler(|| {
        give_back();
        std::process::exit(130);
    });
    play(Screen(ratatui::try_init()?)).map(|()| Answer::Yes)
}

fn wander(expedition: &mut Expedition, mut screen: Screen) -> Result<()> {
    use KeyCode::*;
    loop {
        screen.0.try_draw(|frame| expedition.draw(frame).map_err(io::Error::other))?;
        let Some(key) = event::read()?.as_key_event().filter(|key| !key.is_release()) else { continue };
        match key.code {
            _ if quits(key) => return Ok(()),
            Char('u') | Backspace => expedition.undo(),
            Up | Char('k') => expedition.step(Side::North)?,
            Right | Char('l') => expedition.step(Side::East)?,
            Down | Char('j') => expedition.step(Side::South)?,
            Left | Char('h') => expedition.step(Side::West)?,
            _ => {}
        }
    }
}

fn quits(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('q')
        || matches!(key.code, KeyCode::Char('c' | 'd')) && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn play(game: &mut Game, mut screen: Screen) -> Result<()> {
    loop {
        screen.0.draw(|frame| screen::draw(game, frame))?;
        if !game.is_animating() || event::poll(FRAME)? {
            match event::read()? {
                Event::Key(key) if !key.is_release() && !press(game, key)? => return Ok(()),
                Event::Resize(columns, rows) => game.window = screen::fitting((columns, rows)),
                _ => {}
            }
        }
        game.animate()?;
    }
}

/// Tells whether the game goes on.
fn press(game: &mut Game, key: KeyEvent) -> Result<bool> {
    use KeyCode::*;
    match key.code {
        _ if quits(key) => return Ok(false),
        _ if game.is_animating() => game.skip()?,
        _ if game.shows_help => game.shows_help = false,
        Char('?') => game.shows_help = true,
        Char('n') => game.renew(None)?,
        Char('a') => game.next_algorithm()?,
        Char('+' | '=') => game.resize(true)?,
        Char('-') => game.resize(false)?,
        Char('s') => game.solve()?,
        Char('c') => game.clear()?,
        Char('u') | Backspace => game.undo(),
        Char(' ') => game.take_stairs()?,
        Up | Char('k') => game.step((0.0, -1.0))?,
        Right | Char('l') => game.step((1.0, 0.0))?,
        Down | Char('j') => game.step((0.0, 1.0))?,
        Left | Char('h') => game.step((-1.0, 0.0))?,
        _ => {}
    }
    Ok(true)
}
