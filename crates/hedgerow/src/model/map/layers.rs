//! A map as games keep theirs: what can be walked, what can be seen through, and what a step costs.

use super::{Map, Terrain};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
        rng::{Rng, Stream},
    },
    graph::Places,
    model::costs::Costs,
};

impl Map {
    /// A map from whether each tile is `walkable` and `transparent`, row by row. One that is only walkable is
    /// [`Terrain::Grass`], and one that is only transparent a [`Terrain::Fence`].
    pub fn from_arrays(size: Size, walkable: &[bool], transparent: &[bool]) -> Result<Self> {
        if [walkable, transparent].iter().any(|array| array.len() as u64 != size.area()) {
            return Err(Error::usage(format!("the arrays do not both have {size} tiles; make them agree")));
        }
        let mut map = Self::solid(size.width.into(), size.height.into())?;
        for (index, passes) in walkable.iter().zip(transparent).enumerate() {
            let terrain = match passes {
                (true, true) => Terrain::Floor,
                (true, false) => Terrain::Grass,
                (false, true) => Terrain::Fence,
                (false, false) => continue,
            };
            map.set_terrain(Pos::at(index % map.frame.width, index / map.frame.width), terrain)?;
        }
        Ok(map)
    }

    /// Whether each tile can be stood on, row by row. Walls, fences, shut doors and obstacles cannot.
    pub fn walkable(&self) -> Result<Vec<bool>> {
        self.each_tile(|node| self.floor.get(node) && !self.obstacles.get(node))
    }

    /// Whether sight passes each tile, row by row. Walls, grass, shut doors and obstacles stop it.
    pub fn transparent(&self) -> Result<Vec<bool>> {
        self.each_tile(|node| !self.is_opaque(node) && !self.obstacles.get(node))
    }

    fn each_tile(&self, holds: impl Fn(usize) -> bool) -> Result<Vec<bool>> {
        let mut all = memory::reserved(self.size().area() as usize)?;
        (0..self.frame.height).for_each(|y| all.extend(self.frame.row(y).map(&holds)));
        Ok(all)
    }

    /// What a step onto each tile costs, if the map says.
    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    /// Gives the map the cost of a step onto each tile, or with `None` takes them away. Routes and distances are then the
    /// cheapest, unless a search has costs of its own. Measures and checks still count steps.
    pub fn set_costs(&mut self, costs: impl Into<Option<Costs>>) -> Result<()> {
        let costs = costs.into().map(|costs| costs.of_size(self.size(), false).cloned()).transpose()?;
        self.costs = costs.map(|mut costs| {
            costs.least = self.least_of(&costs);
            costs
        });
        self.recipe.0 = None;
        Ok(())
    }

    /// The least of `costs` on a tile that can be stepped on. Walls are often given 0.
    pub(crate) fn least_of(&self, costs: &Costs) -> f64 {
        let nodes = (0..self.frame.height).flat_map(|y| self.frame.row(y));
        let stepped_on =
            nodes.zip(costs.values.iter()).filter(|&(node, _)| self.floor.get(node) || self.doors.get(node));
        stepped_on.fold(f64::INFINITY, |least, (_, &cost)| least.min(cost))
    }

    /// A tile that can be stepped on and has no piece, or `None` if there is none. Each is as likely, and a seed gives the same on
    /// the same map.
    pub fn random_floor(&self, seed: u64) -> Result<Option<Pos>> {
        self.random_place(seed, &[], 1)
    }

    /// The same for the top left tile of a square of `size` that has none of the `blocked`.
    pub(crate) fn random_place(&self, seed: u64, blocked: &[Pos], size: u32) -> Result<Option<Pos>> {
        let mut free: Bits = self.floor.try_clone()?;
        let taken = self.pieces.keys().chain(blocked).filter_map(|&pos| self.frame.node(pos));
        taken.for_each(|node| free.clear(node));
        self.water.0.iter().for_each(|water| free.remove_all(water));
        if let Some(costs) = &self.costs {
            free.try_retain(|node| Ok(!costs.forbids(self.frame.pos(node))))?;
        }
        for stride in [1, self.frame.stride()].into_iter().flat_map(|stride| (1..size).map(move |_| stride)) {
            let before = free.try_clone()?;
            free.try_retain(|node| Ok(before.word_at(node + stride) & 1 != 0))?;
        }
        let count = free.count() as u32;
        let rank = (count > 0).then(|| Rng::new(seed, Stream::Spawning).below(count));
        Ok(rank.and_then(|rank| free.member(rank as usize)).map(|node| self.frame.pos(node)))
    }
}
