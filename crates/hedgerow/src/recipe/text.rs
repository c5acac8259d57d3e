//! A recipe as one line that needs no quoting in a shell or a link:
//! `GRID:SIZE:ALGORITHM` and then `:key=value` for each setting, with the seed last.
//!
//! A mask is the lengths of the runs of cells, in reading order, that are out and in by turns.
//! Each length is written five bits to a character, lowest first, from the first half of the
//! alphabet for its last character and from the second half for the others.

use std::{fmt, str::FromStr};

use super::{Recipe, options::Options};
use crate::{
    base::{
        error::{Error, Result, quoted},
        names,
        pos::{Pos, Size},
    },
    generate::{Algorithm, ends::Ends},
    grid::{Grid, GridKind},
};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const KEYS: &[&str] =
    &["shape", "mask", "stroke", "newest", "rooms", "braid", "ends", "start", "goal", "watchers", "targets", "seed"];

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, seed, options } = self;
        let method = options.method();
        match (grid.kind(), grid.shape) {
            (GridKind::Circle, _) => write!(f, "circle:{}", grid.height()),
            (kind, Some((_, size))) => write!(f, "{kind}:{size}"),
            (kind, None) => write!(f, "{kind}:{}", grid.frame()),
        }?;
        write!(f, ":{}", method.algorithm)?;
        let settings = [
            ("shape", grid.shape.map(|(shape, _)| shape.to_string())),
            ("mask", (grid.shape.is_none() && grid.mask().is_some()).then(|| write_mask(grid))),
            ("stroke", (method.algorithm == Algorithm::WallGrowth).then(|| method.stroke.to_string())),
            ("newest", (method.algorithm == Algorithm::GrowingTree).then(|| method.newest.to_string())),
            ("rooms", options.rooms.filter(|&rooms| rooms > 0).map(|rooms| rooms.to_string())),
            ("braid", options.braid.filter(|&braid| braid > 0).map(|braid| braid.to_string())),
            ("ends", options.ends.filter(|&ends| ends != Ends::default()).map(|ends| ends.to_string())),
            ("start", options.start.map(|start| start.to_string())),
            ("goal", options.goal.map(|goal| goal.to_string())),
            ("watchers", options.watchers.filter(|&count| count > 0).map(|count| count.to_string())),
            ("targets", options.targets.filter(|&count| count > 0).map(|count| count.to_string())),
            ("seed", Some(seed.to_string())),
        ];
        settings.into_iter().try_for_each(|(key, value)| value.map_or(Ok(()), |value| write!(f, ":{key}={value}")))
    }
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let line = text.trim();
        let line = line.strip_prefix("recipe:").unwrap_or(line).trim_start();
        let parts: Vec<_> = line.split(':').collect();
        let [kind, size, algorithm, ref settings @ ..] = parts[..] else {
            let message = format!("{} is not a recipe; one looks like square:30x20:wilson:seed=7", quoted(text));
            return Err(Error::usage(message));
        };
        let mut options = Options { algorithm: Some(algorithm.parse()?), ..Options::default() };
        let (mut seed, mut outline, mut seen) = (None, None, Vec::new());
        for setting in settings {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            if seen.contains(&key) || outline.is_some() && matches!(key, "shape" | "mask") {
                return Err(Error::usage(format!("the recipe sets its {key} twice; keep one")));
            }
            seen.push(key);
            match key {
                "shape" | "mask" => outline = Some((key, value)),
                "stroke" => options.stroke = Some(number(key, value)?),
                "newest" => options.newest = Some(number(key, value)?),
                "rooms" => options.rooms = Some(number(key, value)?),
                "braid" => options.braid = Some(number(key, value)?),
                "ends" => options.ends = Some(value.parse()?),
                "start" => options.start = Some(value.parse()?),
                "goal" => options.goal = Some(value.parse()?),
                "watchers" => options.watchers = Some(number(key, value)?),
                "targets" => options.targets = Some(number(key, value)?),
                "seed" => seed = Some(number(key, value)?),
                _ => return Err(names::unknown("recipe setting", key, KEYS)),
            }
        }
        options.check()?;
        let seed =
            seed.ok_or_else(|| Error::usage("the recipe is cut short: it should end in :seed=N; copy the whole line"))?;
        let whole = Grid::new(kind.parse()?, size.parse()?)?;
        let grid = match outline {
            Some(("shape", name)) => whole.with_shape(name.parse()?)?,
            Some((_, runs)) => read_mask(&whole, runs)?,
            None => whole,
        };
        Ok(Self { grid, seed, options })
    }
}

fn number<T: FromStr>(key: &str, value: &str) -> Result<T> {
    let message = || format!("the recipe's {key} should be a whole number, not {}; copy it again", quoted(value));
    value.parse().map_err(|_| Error::usage(message()))
}

fn write_mask(grid: &Grid) -> String {
    let Size { width, height } = grid.frame();
    let mut text = String::new();
    let mut end_run = |mut run: usize| {
        while run >= 32 {
            text.push(ALPHABET[32 + run % 32].into());
            run /= 32;
        }
        text.push(ALPHABET[run].into());
    };
    let (mut inside, mut run) = (false, 0);
    for pos in (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x, y))) {
        if grid.contains(pos) != inside {
            end_run(std::mem::take(&mut run));
            inside = !inside;
        }
        run += 1;
    }
    end_run(run);
    text
}

fn read_mask(whole: &Grid, text: &str) -> Result<Grid> {
    let damaged = || Error::usage("the recipe's mask is damaged or does not match its grid; copy the whole line again");
    let (mut runs, mut run, mut shift) = (Vec::new(), 0u64, 0);
    for byte in text.bytes() {
        let digit = ALPHABET.iter().position(|&known| known == byte).filter(|_| shift < 35).ok_or_else(damaged)?;
        run |= (digit as u64 % 32) << shift;
        shift += 5;
        if digit < 32 {
            runs.push(run);
            (run, shift) = (0, 0);
        }
    }
    let has_cells = runs.iter().skip(1).step_by(2).any(|&run| run > 0);
    if shift > 0 || !has_cells || runs.iter().sum::<u64>() != whole.frame().area() || whole.kind() == GridKind::Circle {
        return Err(damaged());
    }
    let mut inside = runs.iter().enumerate().flat_map(|(i, &run)| (0..run).map(move |_| i % 2 == 1));
    Ok(whole.masked(whole.select(|_| inside.next() == Some(true))?))
}
