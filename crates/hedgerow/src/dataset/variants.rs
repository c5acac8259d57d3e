//! Changing a maze of a data set so that it has one shortest route, or none; and telling its mirror images.

use super::{
    item::Item,
    labels::{DistanceTable, neighbours},
};
#[cfg(feature = "dataset")]
use crate::{
    base::{
        control::Control,
        rng::{Rng, Stream},
    },
    model::{rule::PuzzleKind, side::Side, subject::Subject},
    solve::first_shortest,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
        rng,
    },
    model::{expand::tile_of, map::Terrain, maze::Maze, rule::Rule},
    puzzle::game::Game,
};

/// Takes up to `count` walls out of a maze that has no route, and leaves it none. So the number of its walls does not tell.
#[cfg(feature = "dataset")]
fn open_harmless_walls(maze: &mut Maze, count: usize, rng: &mut Rng) -> Result<()> {
    let (reached, plain) = (DistanceTable::from(&[maze.start], (&*maze).into())?, Subject::Maze(maze));
    let beside = |pos: Pos| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|way| [pos, pos.moved(way)]);
    let is_harmless = |&[a, b]: &[Pos; 2]| {
        plain.adjoins(a, b) && !maze.passages(a).contains(&b) && reached.at(a).is_some() == reached.at(b).is_some()
    };
    let mut walls: Vec<_> = maze.grid.cells().flat_map(beside).filter(is_harmless).collect();
    rng.shuffle(&mut walls);
    // The sides of a bridge cannot be changed.
    walls.into_iter().filter(|&[a, b]| maze.set_wall(a, Side::Towards(b), false).is_ok()).take(count).for_each(drop);
    Ok(())
}

impl Item {
    /// The places at which another shortest route leaves the label.
    fn ties(&self) -> Result<Vec<Pos>> {
        let (subject, route) = (self.subject(), self.route.as_ref().map_or(&[][..], |route| route.positions()));
        let left = DistanceTable::from(subject.goals(), subject)?;
        let others = |step: &[Pos]| {
            let (next, left) = (step[1], &left);
            neighbours(subject, step[0])
                .into_iter()
                .filter(move |&other| other != next && left.at(other) == left.at(next))
        };
        Ok(route.windows(2).flat_map(others).collect())
    }

    /// Whether it has exactly one shortest route. On open ground hardly any has, so a plain map gets a wall on each tie.
    pub(super) fn keep_to_one_route(&mut self) -> Result<bool> {
        if let Some(game) = Game::of(self.subject())? {
            return Ok(game.prove().shortest_solutions == 1);
        } else if self.route.is_none() || self.map.is_none() && self.recipe.is_perfect() {
            return Ok(self.route.is_some());
        }
        let ties = self.ties()?;
        let Some(map) = self.map.as_mut().filter(|map| map.pieces().next().is_none()) else {
            return Ok(ties.is_empty());
        };
        self.is_changed = !ties.is_empty();
        ties.into_iter().try_for_each(|tie| map.set_terrain(tie, Terrain::Wall)).map(|()| true)
    }

    /// Builds walls across its routes until none is left, and returns the last: the two cells that it parts, or twice its tile.
    /// `None` if no wall can go there, as between ends that touch.
    #[cfg(feature = "dataset")]
    pub(super) fn cut(&mut self, seed: u64, control: &Control) -> Result<Option<[Pos; 2]>> {
        if self.subject().puzzle() == Some(PuzzleKind::Jump) {
            return Err(
                Error::usage("a board of jumps has no wall to make a near miss with").hint("unsolvable", "drop that")
            );
        }
        let (mut cut, mut rng, mut last) = (self.clone(), Rng::new(seed, Stream::NearMiss), None);
        let (rule, mut built) = (self.subject().rule(), 0);
        while let Some(route) = cut.route.take() {
            // A slide is stopped at its first cell.
            let is_sliding = matches!(rule, Some(Rule::Ice));
            let next = |from: Pos, to: Pos| {
                let (across, down) = from.offset_to(to);
                if is_sliding { from.moved((across.signum(), down.signum())) } else { to }
            };
            let mut steps: Vec<_> =
                route.positions().windows(2).map(|step| [step[0], next(step[0], step[1])]).collect();
            rng.shuffle(&mut steps);
            let spared = rule.map(Rule::places).unwrap_or_default();
            last = steps.into_iter().find_map(|[from, to]| match (&mut cut.map, &mut cut.maze) {
                (Some(map), _) if map.is_end(to) || spared.contains(&to) => None,
                (Some(map), _) => map.set_terrain(to, Terrain::Wall).ok().map(|()| [to; 2]),
                (_, Some(_)) if matches!(rule, Some(Rule::Arrows { one_way }) if one_way.contains(&[from, to])) => None,
                (_, maze) => maze.as_mut()?.set_wall(from, Side::Towards(to), true).ok().map(|()| [from, to]),
            });
            if last.is_none() {
                return Ok(None);
            }
            cut.route = first_shortest(cut.subject(), false, control)?;
            built += 1;
        }
        if let Some(maze) = cut.maze.as_mut().filter(|_| cut.map.is_none() && rule.is_none()) {
            open_harmless_walls(maze, built, &mut rng)?;
        }
        *self = Self { is_changed: last.is_some() || self.is_changed, ..cut };
        Ok(last)
    }

    /// A hash of the walls that is the same for each rotation and mirror image.
    pub(super) fn symmetric_fingerprint(&self) -> Result<u128> {
        let expanded = self.maze.as_ref().map(|maze| Maze { rule: None, ..maze.clone() }.to_map()).transpose();
        let expanded = expanded.map_err(|_| {
            Error::usage("mirror images are told only on flat squares, without bridges")
                .hint("up-to-symmetry", "drop that")
        })?;
        let map = expanded.as_ref().or(self.map.as_ref()).expect("an item has a maze or a map");
        let (width, height) = (map.width() as usize, map.height() as usize);
        let mut tiles: Vec<_> = (0..width * height)
            .map(|i| u64::from(map.terrain(Pos::at(i % width, i / width)) == Terrain::Wall))
            .collect();
        if let Some(Rule::Jump { numbers }) = self.subject().rule() {
            for (pos, &number) in numbers
                .iter()
                .enumerate()
                .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, own)| (tile_of(Pos::at(x, y)), own)))
            {
                tiles[pos.y as usize * width + pos.x as usize] = 2 + u64::from(number);
            }
        }
        let image = |way: u8| {
            let (across, down) = if way & 4 == 0 { (width, height) } else { (height, width) };
            let tile = |i: usize| {
                let (x, y) = if way & 4 == 0 { (i % across, i / across) } else { (i / across, i % across) };
                tiles[if way & 2 == 0 { y } else { height - 1 - y } * width
                    + if way & 1 == 0 { x } else { width - 1 - x }]
            };
            rng::fingerprint([across as u64, down as u64].into_iter().chain((0..tiles.len()).map(tile)))
        };
        Ok((0..8).map(image).min().unwrap_or_default())
    }
}
