//! The keys by which the native document and a graph carry a smooth grid.

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        error::{Error, Result},
        pos::Size,
    },
    grid::{Grid, kinds::GridKind},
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
        let Some(patchwork) = grid.patchwork() else { return Self::default() };
        let outline = patchwork.silhouette.as_ref().map(ToString::to_string);
        Self { frame: Some([patchwork.size.width, patchwork.size.height]), outline }
    }

    /// The grid, which should have the columns and rows of `positions`.
    pub fn grid(&self, kind: GridKind, positions: Size) -> Result<Grid> {
        let [width, height] =
            self.frame.ok_or_else(|| Error::input(format!("a {kind} grid needs its \"frame\"; add it")))?;
        let silhouette = self.outline.as_deref().map(str::parse).transpose().map_err(Error::into_input)?;
        let grid = Grid::outlined(kind, Size::new(width, height), silhouette).map_err(Error::into_input)?;
        if grid.frame() != positions {
            return Err(Error::input("the cells are not those of the frame and the outline; restore them"));
        }
        Ok(grid)
    }
}
