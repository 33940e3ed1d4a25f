use glam::{UVec2, uvec2};

use super::layout::{Entry, Layout};
use crate::asset::document::Fault;
use crate::limits::ATLAS_FRAMES;
use crate::picture::Cut;

/// How a sheet is divided into equal cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The size of a cell.
    pub cell: UVec2,
    /// The pixels before the first column and the first row.
    pub margin: UVec2,
    /// The pixels between one cell and the next.
    pub spacing: UVec2,
}

impl Grid {
    /// Cells with nothing between them.
    pub const fn new(cell: UVec2) -> Self {
        Self { cell, margin: UVec2::ZERO, spacing: UVec2::ZERO }
    }

    pub(super) fn layout(self, sheet: UVec2) -> Result<Layout, Fault> {
        let Self { cell, margin, spacing } = self;
        let pitch = cell.saturating_add(spacing).max(UVec2::ONE);
        let counts = sheet.saturating_sub(margin).saturating_add(spacing) / pitch;
        let count = u64::from(counts.x) * u64::from(counts.y);
        if cell.min_element() == 0 || !(1..=ATLAS_FRAMES as u64).contains(&count) {
            return Err(format!(
                "cells of {}x{} must fit its {}x{} sheet from 1 to {ATLAS_FRAMES} times",
                cell.x, cell.y, sheet.x, sheet.y
            ));
        }
        let entries = (0..count as u32).map(|index| {
            let corner = margin + uvec2(index % counts.x, index / counts.x) * pitch;
            Entry::new(index.to_string(), Cut::plain(corner, cell))
        });
        Ok(Layout::new("grid", None, entries.collect()))
    }
}
