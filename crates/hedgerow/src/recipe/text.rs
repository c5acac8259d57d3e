//! A recipe as one line that needs no quoting in a shell or a link:
//! `GRID:SIZE:ALGORITHM` and then `:key=value` for each setting, with the seed last. A map of a kind begins with
//! `KIND:SIZE`.
//!
//! A mask, or a hidden picture, is the lengths of the runs, in reading order, that are out and in by turns.
//! A smooth grid has an `outline` in their place, unless it is a rounded rectangle.

use std::{fmt, str::FromStr};

use super::{Recipe, maze_option::MazeOption, request::Request};
use crate::{
    base::{
        code,
        error::{Error, Result, quoted},
        names,
        pos::{Pos, Size},
    },
    generate::maps::{DEFAULT_ENDS, MapKind},
    grid::{Grid, mask::Mask, shape::Shape},
};

const OUTLINE: &str = "outline";

impl Recipe {
    /// The size as it is written: that which a shape was fitted to, or the one number of a circle or a cube.
    fn size_text(&self) -> String {
        if let Some(patchwork) = self.grid.patchwork() {
            return patchwork.size.to_string();
        }
        match (self.grid.kind(), self.grid.shape) {
            (kind, _) if kind.sized_by().is_some() => kind.size_for(self.grid.frame()).height.to_string(),
            (_, Some((_, size))) => size.to_string(),
            (_, None) => self.grid.frame().to_string(),
        }
    }

    /// The value of an option with a key, unless the text leaves it out. The seed is not among them.
    fn keyed_value(&self, option: &MazeOption) -> Option<String> {
        let Self { grid, options, .. } = self;
        match (option.name(), option.only_for) {
            (name, _) if options.map.is_some_and(|kind| !kind.takes(name)) => None,
            ("ends", _) if options.map.is_some() => {
                (option.get)(options).filter(|_| options.ends != Some(DEFAULT_ENDS))
            }
            ("difficulty", _) => options.level.map(|level| level.to_string()),
            ("chunk", _) => options.chunk_size().map(|size| size.to_string()),
            ("puzzle", _) => options.puzzle_kind().map(|kind| kind.to_string()),
            ("labels" | "sums", _) => (option.get)(options).map(|text| code::escape(&text)),
            ("shape", _) => grid.shape.map(|(shape, _)| shape.to_string()),
            ("mask", _) => (grid.shape.is_none() && grid.mask().is_some() && !grid.kind().is_smooth())
                .then(|| write_runs(grid.frame(), |pos| grid.contains(pos))),
            ("reveal", _) => self.picture().ok()?.map(|picture| write_runs(picture.size(), |pos| picture.covers(pos))),
            (_, Some(owner)) if owner != options.method().algorithm => None,
            ("stroke" | "newest", _) => (option.get)(options).or_else(|| option.default_value()),
            _ => (option.get)(options).filter(|value| Some(value) != option.default_value().as_ref()),
        }
    }

    /// The parts of its text in order, each with its name: `grid`, `size`, `algorithm`, then each
    /// [`MazeOption`] that it sets, and lastly `seed`. A mask, or the `outline` that a smooth grid has first, is in
    /// the recipe's own code. A map of a kind has `map` for `grid`, and no `algorithm`.
    pub fn parts(&self) -> Vec<(&'static str, String)> {
        let mut parts = match self.options.map {
            Some(kind) => vec![("map", kind.to_string()), ("size", self.size_text())],
            None => vec![
                ("grid", self.grid.kind().to_string()),
                ("size", self.size_text()),
                ("algorithm", self.options.method().algorithm.to_string()),
            ],
        };
        let silhouette = self.grid.patchwork().and_then(|patchwork| patchwork.silhouette.as_ref());
        parts.extend(silhouette.map(|silhouette| (OUTLINE, silhouette.to_string())));
        parts.extend(MazeOption::ALL.iter().filter_map(|option| Some((option.key?, self.keyed_value(option)?))));
        parts.push(("seed", self.seed.to_string()));
        parts
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts();
        let (head, settings) = parts.split_at(if self.options.map.is_some() { 2 } else { 3 });
        f.write_str(&head[0].1)?;
        head[1..].iter().try_for_each(|(_, value)| write!(f, ":{value}"))?;
        settings.iter().try_for_each(|(key, value)| write!(f, ":{key}={value}"))
    }
}

/// The text of a recipe as a request with its kind and any algorithm, its size, and its other settings.
fn split(text: &str) -> Result<(Request, &str, Vec<&str>)> {
    let line = text.trim();
    let line = line.strip_prefix("recipe:").unwrap_or(line).trim_start();
    let parts: Vec<_> = line.split(':').collect();
    match (parts[0].parse::<MapKind>(), &parts[..]) {
        (Ok(kind), [_, size, settings @ ..]) => Ok((Request::new().map(kind), size, settings.into())),
        (_, [kind, size, algorithm, settings @ ..]) => {
            Ok((Request::new().option("grid", kind)?.option("algorithm", algorithm)?, size, settings.into()))
        }
        _ => Err(Error::usage(format!("{} is not a recipe; one looks like square:30x20:wilson:seed=7", quoted(text)))),
    }
}

impl Recipe {
    /// About how many cells the recipe in `text` has, without building its grid. Rings count as the square round them.
    pub(crate) fn cells_named_by(text: &str) -> Result<u64> {
        /// A shape is fitted in its frame and then trimmed, to as little as one part in this many.
        const MOST_TRIMMED: u64 = 4;
        let (request, size, settings) = split(text)?;
        let size: Size = size.parse()?;
        let side = u64::from(size.height).saturating_mul(2);
        let frame = match request.kind() {
            kind if kind.has_rings() => side.saturating_mul(side),
            kind if kind.is_cube() => size.area().saturating_mul(6),
            _ => size.area(),
        };
        let floors = settings.iter().find_map(|setting| setting.strip_prefix("floors=")?.parse().ok());
        let frame = frame.saturating_mul(floors.filter(|_| request.options.map.is_none()).unwrap_or(1));
        Ok(if settings.iter().any(|setting| setting.starts_with("shape=")) { frame / MOST_TRIMMED } else { frame })
    }

    /// The [`parts`](Self::parts) of the recipe in `text` as they are written, without building its grid.
    pub(crate) fn parts_named_by(text: &str) -> Result<Vec<(String, String)>> {
        let (request, size, settings) = split(text)?;
        let head = match request.options.map {
            Some(kind) => vec![("map", kind.to_string())],
            None => vec![
                ("grid", request.kind().to_string()),
                ("algorithm", request.options.method().algorithm.to_string()),
            ],
        };
        let keyed = settings.iter().filter_map(|setting| setting.split_once('='));
        let rest = keyed.chain([("size", size)]).map(|(key, value)| (key, value.to_owned()));
        Ok(head.into_iter().chain(rest).map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// The same with another seed.
    pub(crate) fn reseeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut request, size, settings) = split(text)?;
        let (mut runs, mut picture, mut outline, mut seen) = (None, None, None, Vec::new());
        for setting in settings {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            if seen.contains(&key) {
                return Err(Error::usage(format!("the recipe sets its {key} twice; keep one")));
            }
            seen.push(key);
            if key == OUTLINE {
                outline = Some(value.parse()?);
                continue;
            }
            match option_with_key(key)?.name() {
                "mask" => runs = Some(value),
                "reveal" if !value.parse().is_ok_and(Shape::is_geometric) => picture = Some(value),
                name @ ("labels" | "sums") => {
                    let text = code::unescape(value).ok_or_else(|| damaged(name))?;
                    request = request.option(name, &text).map_err(|error| error.after("in the recipe, "))?;
                }
                name => request = request.option(name, value).map_err(|error| error.after("in the recipe, "))?,
            }
        }
        request.options.level = request.difficulty.take();
        request.options.check()?;
        let Some(seed) = request.seed else {
            return Err(Error::usage("the recipe is cut short: it should end in :seed=N; copy the whole line"));
        };
        if let Some(kind) = request.options.map {
            let coded = [("mask", runs.is_some()), ("reveal", picture.is_some()), ("shape", outline.is_some())];
            return match coded.into_iter().find(|setting| setting.1) {
                Some((option, _)) => Err(kind.refusal_of(option)),
                None => request.size(size.parse::<Size>()?).resolve_map(kind, seed),
            };
        }
        if runs.is_some() && request.shape.is_some() {
            return Err(Error::usage("the recipe has both a shape and a mask; keep one"));
        }
        let is_smooth = request.kind().is_smooth();
        if request.emoji.is_some() || request.shape.is_some_and(|shape| is_smooth || !shape.is_geometric()) {
            return Err(Error::usage("a recipe carries the outline of this shape, and not its name")
                .hint("shape", "ask for the shape, and keep the recipe that is printed"));
        }
        let mut grid = match outline {
            None => request.grid_of(size.parse()?)?,
            outline => Grid::outlined(request.kind(), size.parse()?, outline)?,
        };
        if let Some(runs) = runs {
            if !grid.kind().takes_outline() || is_smooth {
                return Err(damaged("mask"));
            }
            let mut inside = read_runs(grid.frame(), runs, "mask")?;
            grid = grid.masked(grid.select(|_| inside.next() == Some(true))?);
        }
        if let Some(runs) = picture {
            let size = Size::new(grid.width() / 2, grid.height() / 2);
            let mut inside = read_runs(size, runs, "picture")?;
            request.options.reveal = Some(Mask::from_fn(size, |_| inside.next() == Some(true))?);
            request.options.check()?;
        }
        Ok(Self { grid, seed, options: request.options })
    }
}

fn option_with_key(key: &str) -> Result<&'static MazeOption> {
    let keys = || MazeOption::ALL.iter().filter_map(|option| option.key).collect::<Vec<_>>();
    let option = MazeOption::ALL.iter().find(|option| option.key == Some(key));
    option.ok_or_else(|| names::unknown("recipe setting", key, &keys()))
}

fn write_runs(Size { width, height }: Size, is_inside: impl Fn(Pos) -> bool) -> String {
    let mut runs = vec![0];
    for pos in (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x, y))) {
        if is_inside(pos) != (runs.len() % 2 == 0) {
            runs.push(0);
        }
        *runs.last_mut().expect("there is a first run") += 1;
    }
    code::encode(runs)
}

fn damaged(what: &str) -> Error {
    Error::usage(format!("the recipe's {what} is damaged or does not match its grid; copy the whole line again"))
}

/// Whether each position of `size` is inside, in reading order.
fn read_runs(size: Size, text: &str, what: &str) -> Result<impl Iterator<Item = bool> + use<>> {
    let runs = code::decode(text).ok_or_else(|| damaged(what))?;
    let has_cells = runs.iter().skip(1).step_by(2).any(|&run| run > 0);
    if !has_cells || runs.iter().sum::<u64>() != size.area() {
        return Err(damaged(what));
    }
    Ok(runs.into_iter().enumerate().flat_map(|(i, run)| (0..run).map(move |_| i % 2 == 1)))
}
