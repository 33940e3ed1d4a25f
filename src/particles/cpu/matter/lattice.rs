//! The planes of one grid, and the loop that runs a stage over them, a row of a tile at a time.
//!
//! A stage reads dozens of neighbouring numbers for each cell. With a bounds check on each it is not
//! vectorised, so the checks are made once for each strip of cells.
#![allow(unsafe_code, reason = "bounds checks would keep the stages from being vectorised")]

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};

use crate::kernels::{EARLIER, PLANES, SpaceRow, Stencil, TILE_HEIGHT, TILE_WIDTH, cells_across};

pub const WIDTH: usize = TILE_WIDTH as usize;
/// The furthest that any stage reads, in cells. Tiles that are awake are further than this from the top and
/// the bottom of their grid.
const REACH: usize = 2;

/// One plane's numbers for one row of a tile.
#[repr(C, align(64))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Line(pub [i32; WIDTH]);

/// Tiles that lie side by side.
#[derive(Clone, Debug)]
pub struct Run {
    pub row: u32,
    pub columns: Range<u32>,
}

impl Run {
    /// Adds a tile that comes after all those of `runs`.
    pub fn add_tile(runs: &mut Vec<Self>, column: u32, row: u32) {
        match runs.last_mut() {
            Some(last) if (last.row, last.columns.end) == (row, column) => last.columns.end += 1,
            _ => runs.push(Self { row, columns: column..column + 1 }),
        }
    }

    /// Those of cells.
    #[inline(always)]
    pub fn rows(&self) -> Range<u32> {
        self.row * TILE_HEIGHT..(self.row + 1) * TILE_HEIGHT
    }

    /// The first cell of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = UVec2> + use<> {
        let y = self.row * TILE_HEIGHT;
        self.columns.clone().map(move |column| UVec2::new(column * TILE_WIDTH, y))
    }
}

/// The planes, as the threads of one stage share them.
///
/// Threads work on different tiles, and no stage reads another cell's part of a plane that it writes. The GPU
/// needs that just as much, and tests compare the two.
#[derive(Clone, Copy)]
pub struct Lattice<'a> {
    pub space: &'a SpaceRow,
    words: *mut i32,
    planes: PhantomData<&'a mut [i32]>,
    plane_words: usize,
    row_words: usize,
    /// From an unknown's plane to the one that has its latest values.
    latest: u32,
}

// SAFETY: as above, no word is written by one thread while another reads or writes it.
unsafe impl Sync for Lattice<'_> {}

impl<'a> Lattice<'a> {
    pub fn new(space: &'a SpaceRow, words: &'a mut [i32]) -> Self {
        let (plane_words, row_words) = (space.plane_words as usize, cells_across(space) as usize);
        assert!(words.len() >= plane_words * PLANES as usize);
        Self {
            space,
            words: words.as_mut_ptr(),
            planes: PhantomData,
            plane_words,
            row_words,
            latest: 0,
        }
    }

    /// The planes as sweep number `sweep` sees them. Each sweep writes over the values of the one before last.
    pub fn for_sweep(self, sweep: u32) -> Self {
        Self { latest: sweep % 2 * EARLIER, ..self }
    }

    /// From an unknown's plane to the one that this sweep writes.
    #[inline(always)]
    pub fn earlier(self) -> u32 {
        EARLIER - self.latest
    }

    /// The row of a tile that starts at `cell`.
    #[inline(always)]
    pub fn strip(self, cell: UVec2) -> Strip<'a> {
        let (index, margin) =
            (cell.y as usize * self.row_words + cell.x as usize, REACH * (self.row_words + 1));
        assert!(index >= margin && index + WIDTH + margin <= self.plane_words);
        Strip { lattice: self, cell, index }
    }

    /// Has `work` take some `rows` of each tile of a `run`.
    #[inline(always)]
    pub fn along(self, run: &Run, rows: Range<u32>, mut work: impl FnMut(Strip<'a>)) {
        for y in rows {
            for column in run.columns.clone() {
                work(self.strip(UVec2::new(column * TILE_WIDTH, y)));
            }
        }
    }

    /// Each row of the tile whose first cell is `corner`.
    #[inline(always)]
    pub fn strips(self, corner: UVec2) -> impl Iterator<Item = Strip<'a>> {
        (0..TILE_HEIGHT).map(move |down| self.strip(corner + UVec2::Y * down))
    }
}

#[derive(Clone, Copy)]
pub struct Strip<'a> {
    lattice: Lattice<'a>,
    /// Its first.
    pub cell: UVec2,
    index: usize,
}

impl<'a> Strip<'a> {
    /// Runs a `stage` that sets the `N` planes from `first` on.
    #[inline(always)]
    pub fn run<const N: usize>(self, first: u32, mut stage: impl FnMut(&mut Cell<'a, '_, N>)) {
        // Apart from the planes, so that the compiler knows that no write changes what is read.
        let mut results = [Line::zeroed(); N];
        for lane in 0..WIDTH {
            stage(&mut Cell { strip: self, lane, first, results: &mut results });
        }
        for (index, line) in results.iter().enumerate() {
            self.set(first + index as u32, *line);
        }
    }

    #[inline(always)]
    pub fn set(self, plane: u32, line: Line) {
        assert!(plane < PLANES);
        let Lattice { words, plane_words, .. } = self.lattice;
        // SAFETY: `strip` has checked that the line is within a plane, and `new` that each plane is there.
        unsafe {
            words
                .add(plane as usize * plane_words + self.index)
                .cast::<Line>()
                .write_unaligned(line)
        }
    }

    #[inline(always)]
    pub fn get(self, plane: u32) -> Line {
        self.get_moved(plane, 0)
    }

    /// The line that is `by` cells further on, or zeros if there is none.
    #[inline(always)]
    pub fn get_moved(self, plane: u32, by: i32) -> Line {
        let Lattice { words, plane_words, .. } = self.lattice;
        match self.index.checked_add_signed(by as isize) {
            Some(index) if plane < PLANES && index + WIDTH <= plane_words => {
                // SAFETY: that has just been checked.
                unsafe {
                    words.add(plane as usize * plane_words + index).cast::<Line>().read_unaligned()
                }
            }
            _ => Line::zeroed(),
        }
    }
}

/// The cell that a stage is working on.
pub struct Cell<'a, 'b, const N: usize> {
    strip: Strip<'a>,
    pub lane: usize,
    first: u32,
    results: &'b mut [Line; N],
}

impl<const N: usize> Cell<'_, '_, N> {
    /// `set` is 0 or `EARLIER`. The kernels' planes and offsets are constants, so the check costs nothing.
    #[inline(always)]
    fn read(&self, plane: u32, set: u32, offset: IVec2) -> i32 {
        assert!(plane < PLANES && offset.abs().max_element() <= REACH as i32);
        let Strip { lattice: Lattice { words, plane_words, row_words, .. }, index, .. } =
            self.strip;
        let word = ((plane + set) as usize * plane_words + index) as isize;
        // Unlike `offset`, this has no check of its own in a debug build.
        let line = words
            .wrapping_offset(word + offset.y as isize * row_words as isize + offset.x as isize);
        // SAFETY: `strip` has checked that all cells within reach are in the plane.
        unsafe { line.wrapping_add(self.lane).read() }
    }

    /// An unknown as it was before the last sweep.
    #[inline(always)]
    pub fn before(&self, unknown: u32) -> i32 {
        assert!(unknown + EARLIER < PLANES);
        self.read(unknown, self.strip.lattice.earlier(), IVec2::ZERO)
    }

    /// Sets the plane that is `index` after the stage's first.
    #[inline(always)]
    pub fn set_result(&mut self, index: u32, value: i32) {
        self.results[index as usize].0[self.lane] = value;
    }
}

impl<const N: usize> Stencil for Cell<'_, '_, N> {
    #[inline(always)]
    fn plane_at(&mut self, plane: u32, offset: IVec2) -> i32 {
        self.read(plane, 0, offset)
    }

    #[inline(always)]
    fn unknown_at(&mut self, plane: u32, offset: IVec2) -> i32 {
        assert!(plane + EARLIER < PLANES);
        self.read(plane, self.strip.lattice.latest, offset)
    }

    #[inline(always)]
    fn set_plane(&mut self, plane: u32, value: i32) {
        self.set_result(plane - self.first, value);
    }
}
