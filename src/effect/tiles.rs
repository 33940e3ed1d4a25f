use serde::{Deserialize, Serialize};

use super::{ColliderId, Response};
use crate::error::Error;
use crate::math::{UVec2, Vec2};
use crate::tiles::TileGrid;

/// A grid of tiles that belongs to an emitter. It moves with an effect, but does not turn or scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Tiles {
    /// What its reports are asked for by.
    pub id: ColliderId,
    /// Where it is.
    pub grid: TileGrid,
    /// What it does.
    pub response: Response,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: ColliderId,
    response: Response,
    corner: Vec2,
    cell: UVec2,
    rows: String,
}

impl TryFrom<Written> for Tiles {
    type Error = Error;

    fn try_from(Written { id, response, corner, cell, rows }: Written) -> Result<Self, Error> {
        Ok(Self { id, response, grid: TileGrid::from_text(corner, cell, &rows)? })
    }
}

impl From<Tiles> for Written {
    fn from(Tiles { id, grid, response }: Tiles) -> Self {
        let (corner, cell) = (grid.bounds().min, grid.cell_size());
        Self { id, response, corner, cell, rows: grid.to_text() }
    }
}
