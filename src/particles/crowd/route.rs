//! Finds the ways from each tile to the nearest of some points. `Route` in `shaders/crowd/tables.wgsl` has the words.

use std::hash::Hasher;

use glam::{DVec2, IVec2, UVec2, Vec2};

use crate::kernels::Route;
use crate::limits;
use crate::math::{Rect, StateHasher};
use crate::particles::grid_cells::GridCells;
use crate::particles::plan::point;
use crate::tiles::distances::Distances;
use crate::tiles::{Solidity, TileGrid};

/// A new search takes over from the last this many cells at a time, nearest first, so that no tick is long.
const CELLS_IN_A_TICK: usize = 8_192;
/// With no way round, agents so go to where the wall is thinnest.
const WALL_COST: f64 = 1e7;
/// For a cell that is too near a wall for an agent to stand in its middle.
const SQUEEZE_COST: f64 = 64.0;
const MOST_SQUEEZED_CELLS: f32 = 4.0;
/// With no tiles, the cells only say which point is nearest. There are this many along the longer side.
const OPEN_CELLS: f32 = 96.0;

/// What the ways depend on.
pub struct Survey<'a> {
    pub bounds: Rect,
    pub tiles: Option<&'a TileGrid>,
    pub radius: f32,
    /// How far from a point the urge ends.
    pub reach: f32,
}

/// The part of a grid that a route covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Window {
    first: IVec2,
    size: IVec2,
    cell: UVec2,
}

#[derive(Debug, Default)]
pub struct LiveRoute {
    pub points: Vec<Vec2>,
    window: Window,
    corner: Vec2,
    /// A hash of all that the latest search started from.
    premises: u64,
    is_searching: bool,
    distances: Distances,
    /// The cell of each point, as of then.
    starts: Vec<IVec2>,
    words: Vec<u32>,
    /// It changes whenever the words do.
    version: u64,
}

impl LiveRoute {
    /// Catches up with the points and the tiles. Returns false if those are too many to go round.
    pub fn update(&mut self, survey: Survey) -> bool {
        let tiled =
            survey.tiles.map(|it| self.window_on(it.bounds().min, it.cell_size(), survey.bounds));
        let fitting = tiled.filter(|(it, _)| {
            it.size.as_i64vec2().element_product() <= i64::from(limits::ROUTE_CELLS)
        });
        let survey = Survey { tiles: survey.tiles.filter(|_| fitting.is_some()), ..survey };
        let (window, corner) = fitting.unwrap_or_else(|| self.open_window(&survey));
        let is_new = std::mem::replace(&mut self.window, window) != window;
        self.corner = corner;
        if is_new {
            self.words.clear();
            self.words.resize(window.size.element_product() as usize, 0);
        }
        let has_others = self.starts.len() != self.points.len();
        if has_others {
            // The ways stay until they are replaced, but the numbers of the points mean nothing now.
            self.words.iter_mut().for_each(|it| *it &= 0xff_ffff);
        }
        if is_new || has_others || !self.is_searching {
            let mut hasher = StateHasher::default();
            hasher.add((
                survey.tiles.map_or(0, |it| it.digest),
                survey.radius.to_bits(),
                survey.reach.to_bits(),
            ));
            self.points.iter().for_each(|&it| _ = hasher.add(self.cell_of(it).to_array()));
            if std::mem::replace(&mut self.premises, hasher.finish()) != self.premises
                || is_new
                || has_others
            {
                self.start(&survey);
            }
        }
        if self.is_searching {
            self.search(&survey, if is_new { usize::MAX } else { CELLS_IN_A_TICK });
        }
        fitting.is_some() == tiled.is_some()
    }

    fn window_on(&self, origin: Vec2, cell: UVec2, bounds: Rect) -> (Window, Vec2) {
        let [first, end] = [bounds.min, bounds.max].map(|it| (it - origin) / cell.as_vec2());
        // Bounds that end where a tile does must not gain a way round it by rounding.
        let [first, end] = [(first + 1e-3).floor(), (end - 1e-3).ceil()].map(|it| it.as_ivec2());
        let size = if self.points.is_empty() {
            IVec2::ZERO
        } else {
            end.saturating_sub(first).max(IVec2::ONE)
        };
        (Window { first, size, cell }, origin + first.as_vec2() * cell.as_vec2())
    }

    fn open_window(&self, survey: &Survey) -> (Window, Vec2) {
        let side = survey.bounds.size().max_element().round();
        let is_plain = self.points.len() == 1 && survey.reach.is_infinite();
        let cell = if is_plain { side + 2.0 } else { (side / OPEN_CELLS).ceil() };
        self.window_on(survey.bounds.min, UVec2::splat(cell.max(1.0) as u32), survey.bounds)
    }

    /// It may be outside the window.
    fn cell_of(&self, point: Vec2) -> IVec2 {
        ((point - self.corner) / self.window.cell.as_vec2()).floor().as_ivec2()
    }

    fn start(&mut self, survey: &Survey) {
        let Window { size, cell, .. } = self.window;
        self.distances.restart(size, cell.as_dvec2());
        self.starts.clear();
        for index in 0..self.points.len() {
            let own = self.cell_of(self.points[index]);
            let start = own.clamp(IVec2::ZERO, size - 1);
            // One that is outside is as far as its nearest cell is from it.
            let distance = ((own - start).as_dvec2() * cell.as_dvec2()).length();
            let is_nearest = self.distances.offer(start, distance);
            self.starts
                .iter_mut()
                .filter(|it| is_nearest && **it == start)
                .for_each(|it| *it = IVec2::NEG_ONE);
            self.starts.push(if is_nearest { start } else { IVec2::NEG_ONE });
        }
        if survey.reach.is_finite() {
            self.words.fill(0);
        }
        self.is_searching = true;
    }

    /// A search for threats is short, and is never put off.
    fn search(&mut self, survey: &Survey, most_cells: usize) {
        let Window { first, cell, .. } = self.window;
        let radius = survey.radius.min(MOST_SQUEEZED_CELLS * cell.min_element() as f32);
        let is_solid =
            |cell: IVec2| survey.tiles.is_some_and(|it| it.get(first + cell) == Solidity::Solid);
        let cost = |cell: IVec2| match survey.tiles {
            Some(_) if is_solid(cell) => WALL_COST,
            Some(tiles) if survey.reach.is_infinite() && !tiles.has_room(first + cell, radius) => {
                SQUEEZE_COST
            }
            _ => 1.0,
        };
        self.version += 1;
        for _ in 0..if survey.reach.is_finite() { usize::MAX } else { most_cells } {
            let next = self.distances.settle_next(cost);
            let Some(cell) = next.filter(|&it| self.distances.at(it) <= survey.reach.into()) else {
                self.is_searching = false;
                return;
            };
            let strength =
                (3.0 * (1.0 - self.distances.at(cell) / f64::from(survey.reach))).min(1.0);
            let [x, y] =
                (self.distances.descent(cell) * 127.0 + DVec2::splat(256.5)).as_uvec2().to_array();
            let point = self.point_in_sight(cell, is_solid(cell));
            let index = (cell.y * self.window.size.x + cell.x) as usize;
            self.words[index] =
                u32::from_le_bytes([x as u8, y as u8, (strength * 255.0) as u8, point]);
        }
    }

    /// One more than the number of the point that a cell's way ends at, if no wall is in the box between the two.
    fn point_in_sight(&self, cell: IVec2, is_solid: bool) -> u8 {
        let seen_from = |step: IVec2| {
            let index = self
                .distances
                .index(cell + step)
                .filter(|_| self.distances.at(cell + step).is_finite());
            index.map_or(0, |it| (self.words[it] >> 24) as u8)
        };
        let [across, down] = self.distances.nearer_neighbours(cell);
        if across.1.min(down.1) >= self.distances.at(cell) {
            return self.starts.iter().position(|&it| it == cell).map_or(0, |it| it as u8 + 1);
        }
        let point = seen_from(if down.1 < across.1 { down.0 } else { across.0 });
        let Some(start) = self.starts.get(usize::from(point).wrapping_sub(1)).filter(|_| !is_solid)
        else {
            return 0;
        };
        let toward = (*start - cell).signum();
        let mut steps =
            [toward * IVec2::X, toward * IVec2::Y].into_iter().filter(|it| *it != IVec2::ZERO);
        if steps.all(|it| seen_from(it) == point) { point } else { 0 }
    }

    /// Adds its words to `grids`, unless there is no room. No other route has this `key`.
    pub fn row(&self, key: (u64, u8), grids: &mut GridCells) -> Option<Route> {
        if self.points.is_empty() {
            return Some(Route::default());
        }
        let mut points = [IVec2::ZERO; limits::GOALS as usize];
        points.iter_mut().zip(&self.points).for_each(|(to, &from)| *to = point(from));
        let points: &[u32] = bytemuck::cast_slice(&points[..self.points.len()]);
        Some(Route {
            corner: (self.corner * 256.0).round().as_ivec2(),
            cell_size: self.window.cell,
            size: self.window.size.as_uvec2(),
            first_word: grids.find_or_add(
                StateHasher::default().add((key, self.version)).finish(),
                &self.words,
            )?,
            first_point: grids
                .find_or_add(StateHasher::default().add((key, points)).finish(), points)?,
        })
    }
}
