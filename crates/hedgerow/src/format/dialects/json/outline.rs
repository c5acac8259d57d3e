//! The keys by which the native document and a graph carry a smooth grid, and floors.

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    grid::{Grid, kinds::GridKind},
    model::maze::Maze,
};

#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct OutlineKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<String>,
}

impl OutlineKeys {
    pub fn of(grid: &Grid) -> Self {
        let Some(patchwork) = grid.plan().patchwork() else { return Self::default() };
        let outline = patchwork.silhouette.as_ref().map(ToString::to_string);
        Self { frame: Some([patchwork.size.width, patchwork.size.height]), outline }
    }

    /// The grid of one floor, which should have the columns and rows of `positions`. `has_cell` tells its mask.
    pub fn grid(&self, kind: GridKind, positions: Size, has_cell: Option<&dyn Fn(Pos) -> bool>) -> Result<Grid> {
        let grid = if kind.is_smooth() {
            let [width, height] =
                self.frame.ok_or_else(|| Error::input(format!("a {kind} grid needs its \"frame\"; add it")))?;
            let silhouette = self.outline.as_deref().map(str::parse).transpose().map_err(Error::into_input)?;
            Grid::outlined(kind, Size::new(width, height), silhouette).map_err(Error::into_input)?
        } else {
            Grid::new(kind, kind.size_for(positions))?
        };
        match has_cell.filter(|_| kind.takes_outline() && !kind.is_smooth()) {
            Some(has_cell) => Ok(grid.masked(grid.select(has_cell)?)),
            None if grid.frame() == positions || kind.has_rings() => Ok(grid),
            None if kind.is_cube() => {
                Err(Error::input("the net of a cube is three faces wide and four high; correct the size"))
            }
            None => Err(Error::input("the cells are not those of the frame and the outline; restore them")),
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct FloorKeys {
    floors: u32,
    /// The cells from which stairs go up.
    #[serde(default)]
    stairs: Vec<[u32; 2]>,
}

impl FloorKeys {
    pub fn of(maze: &Maze) -> Option<Self> {
        let (floors, signs) = (Some(maze.grid.floors()).filter(|&floors| floors > 1)?, maze.link_signs());
        let stairs = signs.iter().filter(|sign| sign.is_stairs() && sign.at < sign.beyond).map(|sign| sign.at.into());
        Some(Self { floors, stairs: stairs.collect() })
    }

    pub fn has_stairs(&self) -> bool {
        !self.stairs.is_empty()
    }

    /// The columns and rows of one floor, of those of all.
    pub fn plan_size(keys: Option<&Self>, whole: Size) -> Result<Size> {
        match keys.map_or(1, |keys| keys.floors) {
            floors if floors > 0 && whole.height.is_multiple_of(floors) => {
                Ok(Size::new(whole.width, whole.height / floors))
            }
            floors => Err(Error::input(format!(
                "{} rows cannot be shared among {floors} floors; make them agree",
                whole.height
            ))),
        }
    }

    pub fn stacked(keys: Option<&Self>, plan: Grid) -> Result<Grid> {
        match keys.filter(|keys| keys.floors > 1 || !keys.stairs.is_empty()) {
            Some(keys) => plan.stacked(keys.floors, keys.stairs.iter().map(|&at| at.into()).collect()),
            None => Ok(plan),
        }
    }
}
