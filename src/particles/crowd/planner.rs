//! Fills in the rows of a step's roles, and lays out their boards.

use glam::IVec2;

use super::board::{MOST_CELLS, MOST_NODES, board};
use super::gait::{LEAST_ELBOW_ROOM, Scaled};
use super::queries::Query;
use super::report::Meaning;
use super::rows::RoleTables;
use crate::kernels::{
    Board, CELL, CENSUS_PLANES, IS_COUNTED, IS_QUERIED, IS_STEERED, IS_TARGET, RoleRow,
    STRIDE_WORDS, Span, SummaryRow, WATCHES,
};
use crate::limits;
use crate::math::Rect;
use crate::math::fixed::to_fixed;
use crate::particles::commands::Particles;
use crate::particles::grid_cells::GridCells;
use crate::particles::live_emitter::{LiveEmitter, Step};
use crate::warnings::Warnings;

/// What the largest agent of a layer adds to its press.
const HEAVIEST: f32 = 64.0;
const FEW_CELLS: u32 = 1_024;

/// One step's roles, as they are being planned.
pub struct Planner<'a> {
    emitters: &'a [Box<LiveEmitter>],
    pub warnings: &'a mut Warnings,
    origin: IVec2,
    /// What is left for boards, and for maps of counts.
    spare_words: u32,
    spare_counts: u32,
    grids: &'a mut GridCells,
    pub tables: &'a mut RoleTables,
}

impl<'a> Planner<'a> {
    pub fn new(
        Particles { emitters, warnings, origin, .. }: &'a mut Particles,
        grids: &'a mut GridCells,
        tables: &'a mut RoleTables,
    ) -> Self {
        Self {
            emitters,
            warnings,
            origin: *origin,
            spare_words: limits::BOARD_WORDS,
            spare_counts: limits::COUNTED_CELLS,
            grids,
            tables,
        }
    }

    /// Fills in the row of each role, and lists the roles that each one watches.
    pub fn plan(mut self, step: Step, watched: &mut Vec<[usize; WATCHES as usize]>) {
        let roles = 1..self.tables.roles.len();
        watched.clear();
        for role in roles.clone() {
            self.add_strikes(role);
            self.add_layer(role);
            self.add_steering(role);
            watched.push(self.add_watches(role));
            if step.prewarming == 0 {
                self.add_queries(role);
            }
        }
        roles.for_each(|role| self.add_roster(role));
        self.place_sums();
        self.place_marks();
    }

    pub fn member(&self, role: usize) -> &'a LiveEmitter {
        &self.emitters[self.tables.emitters[role]]
    }

    /// One with so many `words` for each cell. It takes at most half of those that are left, or a few.
    pub fn board(&mut self, area: Rect, cell: f32, most_cells: u32, words: u32) -> Board {
        let board = board(
            area,
            cell,
            (self.spare_words / 2 / words).clamp(FEW_CELLS, most_cells),
            self.origin,
        );
        self.spare_words = self.spare_words.saturating_sub(board.cells() * words);
        board
    }

    fn crowd(&self, role: usize) -> Option<(Scaled<'a>, Rect)> {
        let live = self.member(role);
        Some(Scaled::new(live.definition.crowd.as_ref()?, live.placement.scale)).zip(live.area())
    }

    /// The first role after `role` whose emitter has this name.
    pub fn next_named(&self, name: &str, role: usize) -> Option<usize> {
        (role + 1..self.tables.roles.len()).find(|&it| self.member(it).definition.name == name)
    }

    /// It warns if not.
    pub fn has_bounds(&mut self, role: usize, key: &str) -> bool {
        let live = self.member(role);
        if live.definition.bounds.is_none() {
            let message =
                format_args!("another emitter {key} it, so it needs `bounds`; it was left out");
            live.reviewer(self.warnings).warn("add", key, message);
        }
        live.definition.bounds.is_some()
    }

    /// If `first` is the first crowd of its layer, gives all of those their press and their elbows.
    fn add_layer(&mut self, first: usize) {
        let keeping_apart =
            |planner: &Self, role| planner.crowd(role).filter(|it| it.0.spacing > 0.0);
        let Some((leader, mut area)) =
            keeping_apart(self, first).filter(|_| self.tables.roles[first].press.columns == 0)
        else {
            return;
        };
        let (mut layer, mut count) = ([(first, leader); limits::CROWDS_IN_A_LAYER as usize], 1);
        // Each that joins widens the area, which may then reach others.
        while let Some((role, (crowd, own))) = (first + 1..self.tables.roles.len())
            .filter(|&role| {
                self.tables.roles[role].press.columns == 0
                    && layer[..count].iter().all(|it| it.0 != role)
            })
            .filter_map(|role| Some(role).zip(keeping_apart(self, role)))
            .find(|(_, (it, own))| it.crowd.layer == leader.crowd.layer && own.overlaps(area))
        {
            if count == layer.len() {
                self.member(role).reviewer(self.warnings).too_many(
                    "crowd",
                    "crowds in a layer",
                    limits::CROWDS_IN_A_LAYER,
                );
                break;
            }
            (layer[count], count, area) = ((role, crowd), count + 1, area.union(own));
        }
        let layer = &layer[..count];
        let largest = |of: fn(Scaled) -> f32| layer.iter().map(|it| of(it.1)).fold(0.0, f32::max);
        let (widest, press) = (
            largest(|it| it.spacing),
            self.board(area, largest(|it| it.press_cell()), MOST_NODES, 1),
        );
        let volume = to_fixed((widest / press.width()).min(1.0).powi(2)).max(1);
        self.tables.summaries.push(SummaryRow {
            board: Board { first: first as u32, ..press },
            volume,
            ..Default::default()
        });
        for (index, &(role, Scaled { spacing, .. })) in layer.iter().enumerate() {
            let elbows =
                (spacing >= LEAST_ELBOW_ROOM).then(|| self.board(area, spacing, MOST_CELLS, 2));
            let row = &mut self.tables.roles[role];
            let weight = (HEAVIEST * (spacing / widest) * (spacing / widest)).max(1.0);
            (row.press, row.next_in_layer) = (press, layer[(index + 1) % count].0 as u32);
            row.weight = weight.round() as u32;
            row.weight_on_wall =
                (weight * (press.width() / widest / 4.0).clamp(1.0, 8.0)).round() as u32;
            row.duties |= IS_COUNTED;
            (row.elbows, row.scatter) = elbows.map_or((Board::default(), CELL / 128), |it| (it, 0));
        }
    }

    fn add_steering(&mut self, role: usize) {
        let (live, Some((scaled, _))) = (self.member(role), self.crowd(role)) else { return };
        if let Some(flock) = scaled.crowd.flock {
            self.add_census(role, flock.sight * live.placement.scale);
        }
        let [goals, threats] = [0, 1].map(|kind| {
            let route = live.role.as_ref()?.routes[kind].row((live.serial, kind as u8), self.grids);
            route.or_else(|| self.lacks_words(role))
        });
        let row = &mut self.tables.roles[role];
        (row.goals, row.threats) = (goals.unwrap_or_default(), threats.unwrap_or_default());
        row.gait = scaled.gait(row.press.width(), live.clock.rate());
        row.duties |= if live.clock.scale > 0 { IS_STEERED } else { 0 };
    }

    fn lacks_words<T>(&mut self, role: usize) -> Option<T> {
        self.member(role).reviewer(self.warnings).too_many(
            "crowd",
            "words of grids in a tick",
            limits::GRID_CELLS / 16,
        );
        None
    }

    /// Has an emitter counted on cells that are no wider than `reach`.
    fn add_census(&mut self, role: usize, reach: f32) {
        let Some(area) = self.member(role).area() else { return };
        let known = self.tables.roles[role].census;
        if known.columns == 0 || reach < 0.9 * known.width() {
            let census = self.board(area, reach, MOST_NODES, CENSUS_PLANES);
            let row = &mut self.tables.roles[role];
            (row.census, row.duties) = (census, row.duties | IS_COUNTED);
        }
    }

    /// Returns the role of each emitter that it watches, or 0.
    fn add_watches(&mut self, role: usize) -> [usize; WATCHES as usize] {
        let (live, mut found) = (self.member(role), [0; WATCHES as usize]);
        for (watch, found) in live.definition.watches.iter().zip(&mut found) {
            let named = std::iter::successors(self.next_named(&watch.emitter, 0), |&it| {
                self.next_named(&watch.emitter, it)
            });
            let best = named.min_by_key(|&it| self.member(it).family != live.family);
            if let Some(watched) = best.filter(|&it| self.has_bounds(it, "watches")) {
                self.add_census(watched, watch.reach * live.placement.scale);
                *found = watched;
            }
        }
        found
    }

    fn add_queries(&mut self, role: usize) {
        let (live, first) = (self.member(role), self.tables.queries.len());
        for &(id, query) in live.role.iter().flat_map(|it| &it.queries) {
            if let Query::Counts(..) = query {
                let Some(left) = self.spare_counts.checked_sub(query.words()) else {
                    live.reviewer(self.warnings).too_many(
                        "count_in",
                        "counted cells in a tick",
                        limits::COUNTED_CELLS,
                    );
                    continue;
                };
                self.spare_counts = left;
            }
            let first_word = self.tables.expected.add(live.serial, Meaning::Answer(id, query));
            self.tables.queries.push(query.row(live.hit_radius(), first_word));
            self.tables.roles[role].duties |= IS_QUERIED;
        }
        self.tables.roles[role].queries = Span::new(first, self.tables.queries.len());
    }

    /// Finds room for the presses and the censuses. Until then, a summary's `first` is the role that it is for.
    fn place_sums(&mut self) {
        let censuses = (0..).zip(&self.tables.roles).filter(|it| it.1.census.columns != 0);
        let summary = |(first, row): (u32, &RoleRow)| SummaryRow {
            board: Board { first, ..row.census },
            ..Default::default()
        };
        self.tables.summaries.extend(censuses.map(summary));
        self.tables.sums_end = self.tables.expected.words;
        for index in 0..self.tables.summaries.len() {
            let SummaryRow { board, volume, .. } = self.tables.summaries[index];
            let (role, words) =
                (board.first as usize, board.cells() * if volume == 0 { CENSUS_PLANES } else { 1 });
            let nodes = self.grids.reserve(words).or_else(|| self.lacks_words(role));
            let placed = nodes.map(|nodes| Board { first: self.tables.sums_end, nodes, ..board });
            self.tables.sums_end += nodes.map_or(0, |_| words);
            self.tables.summaries[index].board = placed.unwrap_or_default();
            let roles = &mut self.tables.roles;
            if volume == 0 {
                roles[role].census = placed.unwrap_or_default();
                roles[role].gait.flies &= u32::from(placed.is_some());
                continue;
            }
            let mut member = role;
            loop {
                (roles[member].press, member) =
                    (placed.unwrap_or_default(), roles[member].next_in_layer as usize);
                if member == role {
                    break;
                }
            }
        }
        self.tables.summaries.retain(|it| it.board.columns != 0);
    }

    /// The same for the elbows, the rosters, and what each target has for each slot.
    fn place_marks(&mut self) {
        let RoleTables { roles, emitters, sums_end, .. } = &mut *self.tables;
        let mut end = u64::from(*sums_end);
        let mut take = |words: u64| {
            end += words;
            end - words
        };
        for row in &mut *roles {
            row.elbows.first = take((2 * row.elbows.cells()).into()) as u32;
            row.roster.first = take((row.depth * row.roster.cells()).into()) as u32;
        }
        let marks_end = take(0);
        let mut for_each_slot = |words: u64, first: fn(&mut RoleRow) -> &mut u32| {
            for (row, &emitter) in
                roles.iter_mut().zip(&*emitters).filter(|it| it.0.duties & IS_TARGET != 0)
            {
                *first(row) =
                    take(words * u64::from(self.emitters[emitter].definition.capacity)) as u32;
            }
            take(0)
        };
        let ends = [
            for_each_slot(4, |it| &mut it.first_blow),
            for_each_slot(STRIDE_WORDS.into(), |it| &mut it.first_stride),
        ];
        (self.tables.marks_end, [self.tables.blows_end, self.tables.strides_end]) =
            (marks_end, ends);
    }
}
