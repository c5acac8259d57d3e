//! The state of a game. A maze is shown as its tiles, and walked two tiles at a step.

use std::{collections::HashMap, io, time::Instant};

use hedgerow::{
    Algorithm, GridKind, Growth, Map, Moves, Pos, PuzzleKind, Recipe, Request, Result, Search, Size, Subject, Walker,
    ops::counted,
};

use super::puzzle::ShownPuzzle;

const LONGEST_SIDE: u32 = 1000;
const GROWING_SECONDS: f64 = 1.6;
const SEARCHING_SECONDS: f64 = 1.4;

pub struct Game {
    /// The cells that fit the window.
    pub window: Size,
    /// The size of new mazes, unless they fit the window.
    size: Option<Size>,
    algorithm: Algorithm,
    pub level: Level,
    pub shows_help: bool,
}

pub struct Level {
    pub map: Map,
    recipe: Option<String>,
    /// The tiles in one step.
    pub stride: u32,
    growing: Option<(Growth, Instant)>,
    /// Each tile that the search reached, with the share of the search that had passed by then.
    searched: HashMap<Pos, f64>,
    searching: Option<Instant>,
    /// The solution, once it has been asked for. It is empty when there is none.
    solution: Option<Vec<Pos>>,
    /// The name of the algorithm in the recipe.
    pub algorithm: Option<String>,
    /// It walks the puzzle, if there is one, and else the map.
    walker: Walker,
    pub puzzle: Option<ShownPuzzle>,
    steps: u64,
    /// The fewest steps, once the player has arrived.
    shortest: Option<u64>,
}

impl Level {
    fn new(mut map: Map, stride: u32, recipe: Option<&str>, puzzle: Option<ShownPuzzle>) -> Result<Self> {
        map.set_moves(Moves::Four);
        let (growing, searched, searching, solution, steps, shortest) = Default::default();
        let walker = Walker::new(puzzle.as_ref().map_or(Subject::Map(&map), ShownPuzzle::subject), Vec::new())?;
        let parts = recipe.and_then(|text| text.parse::<Recipe>().ok()).map_or(Vec::new(), |recipe| recipe.parts());
        let algorithm = parts.into_iter().find(|(name, _)| *name == "algorithm").map(|(_, value)| value);
        let recipe = recipe.map(Into::into);
        Ok(Self {
            map,
            recipe,
            algorithm,
            stride,
            growing,
            searched,
            searching,
            solution,
            walker,
            puzzle,
            steps,
            shortest,
        })
    }

    fn grown(size: Size, algorithm: Algorithm, seed: Option<u64>) -> Result<Self> {
        if size.width().max(size.height()) > LONGEST_SIDE {
            return Err(io::Error::other(format!(
                "play takes up to {LONGEST_SIDE} cells a side; choose a smaller size"
            ))
            .into());
        }
        let growth = Request::new().size(size).algorithm(algorithm).seed(seed).resolve()?.grow()?;
        let level = Self::new(growth.at(0.0)?.to_map()?, 2, growth.maze().recipe(), None)?;
        Ok(Self { growing: Some((growth, Instant::now())), ..level })
    }

    fn of(subject: Subject<'_>) -> Result<Self> {
        let puzzle = ShownPuzzle::of(subject);
        match subject {
            Subject::Maze(maze) if maze.grid().kind() == GridKind::Square || maze.grid().kind().is_surface() => {
                let is_flat = maze.grid().floors() == 1 && !maze.grid().kind().is_surface();
                let flat = if is_flat { maze.clone().without_puzzle() } else { maze.unfolded()? };
                Self::new(flat.to_map()?, 2, maze.recipe(), puzzle)
            }
            Subject::Map(map) => Self::new(map.clone(), 1, None, puzzle),
            _ => Err(io::Error::other("play shows square mazes; the web page plays any grid").into()),
        }
    }

    fn subject(&self) -> Subject<'_> {
        self.puzzle.as_ref().map_or(Subject::Map(&self.map), ShownPuzzle::subject)
    }

    /// The walker's steps in one of the player's.
    fn pace(&self) -> u32 {
        if self.puzzle.is_some() { 1 } else { self.stride }
    }

    fn tiles(&self, positions: &[Pos]) -> Vec<Pos> {
        self.puzzle.as_ref().map_or(positions.to_vec(), |puzzle| puzzle.tiles(positions))
    }

    /// The tiles from the start to the player.
    pub fn trail(&self) -> Vec<Pos> {
        self.tiles(self.walker.trail())
    }

    /// The size in cells, or in tiles for a map.
    pub fn size(&self) -> Size {
        Size::new(self.map.width() / self.stride, self.map.height() / self.stride)
    }

    pub fn is_searched(&self, pos: Pos) -> bool {
        let share = self.searching.map_or(1.0, |began| began.elapsed().as_secs_f64() / SEARCHING_SECONDS);
        self.searched.get(&pos).is_some_and(|&reached| reached <= share)
    }

    pub fn solution(&self) -> Vec<Pos> {
        self.tiles(self.solution.as_deref().filter(|_| self.searching.is_none()).unwrap_or_default())
    }

    pub fn status(&self) -> String {
        let walked = counted(self.steps, "step");
        match (self.shortest, &self.solution) {
            _ if self.growing.is_some() => "Growing. Any key skips.".into(),
            _ if self.searching.is_some() => "Searching. Any key skips.".into(),
            (Some(shortest), _) if shortest == self.steps => format!("You made it in {walked}: the shortest!"),
            (Some(shortest), _) => format!("You made it in {walked}. The shortest is {shortest}."),
            (_, Some(route)) if route.is_empty() => "There is no route.".into(),
            (_, Some(route)) => {
                format!("The route takes {}.", counted((route.len() as u64 - 1) / u64::from(self.pace()), "step"))
            }
            _ if self.puzzle.is_some() => {
                self.puzzle.iter().map(|puzzle| puzzle.hint_at(self.walker.position())).collect()
            }
            _ if self.steps == 0 => "Walk from @ to G.".into(),
            _ => walked,
        }
    }
}

impl Game {
    pub fn new(size: Option<Size>, algorithm: Algorithm, seed: Option<u64>, window: Size) -> Result<Self> {
        let level = Level::grown(size.unwrap_or(window), algorithm, seed)?;
        let mut game = Self { window, size, algorithm, level, shows_help: false };
        game.skip()?;
        Ok(game)
    }

    pub fn of(subject: Subject<'_>, algorithm: Algorithm, window: Size) -> Result<Self> {
        Ok(Self { window, size: None, algorithm, level: Level::of(subject)?, shows_help: false })
    }

    /// With a new puzzle of a kind.
    pub fn of_puzzle(kind: PuzzleKind, size: Option<Size>, seed: Option<u64>, window: Size) -> Result<Self> {
        let maze = Request::new().puzzle(kind).size(size).seed(seed).resolve()?.generate()?;
        Ok(Self { size, ..Self::of((&maze).into(), Algorithm::default(), window)? })
    }

    pub fn recipe(&self) -> Option<&str> {
        self.level.recipe.as_deref()
    }

    pub fn renew(&mut self, size: Option<Size>) -> Result<()> {
        if let Some(kind) = self.level.subject().puzzle() {
            // A size that has no such puzzle leaves the game as it is.
            Self::of_puzzle(kind, size.or(self.size), None, self.window).into_iter().for_each(|game| *self = game);
            return Ok(());
        }
        self.size = size.or(self.size);
        self.level = Level::grown(self.size.unwrap_or(self.window), self.algorithm, None)?;
        Ok(())
    }

    pub fn next_algorithm(&mut self) -> Result<()> {
        let mut later = Algorithm::ALL.iter().skip_while(|&&algorithm| algorithm != self.algorithm);
        self.algorithm = *later.nth(1).unwrap_or(&Algorithm::ALL[0]);
        self.renew(None)
    }

    pub fn resize(&mut self, larger: bool) -> Result<()> {
        let side =
            |side: u32| if larger { side + side.div_ceil(5) } else { side - side.div_ceil(6) }.clamp(2, LONGEST_SIDE);
        self.renew(Some(Size::new(side(self.level.size().width()), side(self.level.size().height()))))
    }

    pub fn is_animating(&self) -> bool {
        self.level.growing.is_some() || self.level.searching.is_some()
    }

    pub fn animate(&mut self) -> Result<()> {
        let level = &mut self.level;
        level.searching.take_if(|began| began.elapsed().as_secs_f64() > SEARCHING_SECONDS);
        match level.growing.as_ref().map(|(growth, began)| (growth, began.elapsed().as_secs_f64() / GROWING_SECONDS)) {
            Some((growth, share @ ..1.0)) => level.map = growth.at(share)?.to_map()?,
            Some(_) => self.skip()?,
            None => {}
        }
        Ok(())
    }

    pub fn skip(&mut self) -> Result<()> {
        self.level.searching = None;
        if let Some((growth, _)) = self.level.growing.take() {
            self.level.map = growth.maze().to_map()?;
        }
        Ok(())
    }

    pub fn clear(&mut self) -> Result<()> {
        self.level = Level::new(self.level.map.clone(), self.level.stride, self.recipe(), self.level.puzzle.clone())?;
        Ok(())
    }

    pub fn step(&mut self, direction: (f64, f64)) -> Result<()> {
        let mut walker = self.level.walker.clone();
        for _ in 0..self.level.pace() {
            if !walker.step(self.level.subject(), direction)? {
                break;
            }
        }
        self.go_on_as(walker)
    }

    pub fn take_stairs(&mut self) -> Result<()> {
        let mut walker = self.level.walker.clone();
        walker.take_stairs(self.level.subject());
        self.go_on_as(walker)
    }

    fn go_on_as(&mut self, walker: Walker) -> Result<()> {
        let level = &mut self.level;
        if level.shortest.is_some() {
            return Ok(());
        }
        let has_moved = walker.position() != level.walker.position();
        (level.walker, level.steps) = (walker, level.steps + u64::from(has_moved));
        if level.walker.has_arrived(level.subject()) {
            let outcome = Search::new().solve(level.subject())?;
            level.shortest = outcome.route().map(|route| route.steps() / u64::from(level.pace()));
        }
        Ok(())
    }

    pub fn undo(&mut self) {
        let level = &mut self.level;
        if level.shortest.is_none() && (0..level.pace()).all(|_| level.walker.undo()) {
            level.steps += 1;
        }
    }

    pub fn solve(&mut self) -> Result<()> {
        let (outcome, order) = Search::new().explore(self.level.subject())?;
        let order: Vec<_> = order.iter().flat_map(|&pos| self.level.tiles(&[pos])).collect();
        self.level.searched = (0..).zip(&order).map(|(i, &pos)| (pos, f64::from(i) / order.len() as f64)).collect();
        self.level.solution = Some(outcome.route().map_or(Vec::new(), |route| route.positions().to_vec()));
        self.level.searching = Some(Instant::now());
        Ok(())
    }
}
