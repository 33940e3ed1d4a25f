//! One emitter's colliders: those of this tick, and where they were on the last.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::plan::poses::{self, Pose};
use super::plan::{Clock, broad_phase, colliders};
use super::reviewer::Reviewer;
use super::tables::Tables;
use crate::effect::{Collider, ColliderId, Response, Review, Shape, Transform, ranges};
use crate::kernels::{BOUNCE, ColliderRow, EmitterRow, KILL, ONCE, POLYGON, SENSE, Span};
use crate::limits;
use crate::math::Rect;
use crate::tiles::TileGrid;

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "most are shapes, and a box would be allocated every tick"
)]
pub enum Outline {
    Shape(Shape),
    /// Its points are these of [`PlacedColliders::chain_points`].
    Chain(Range<usize>, f32),
    Tiles(TileGrid),
}

/// What the rows of an emitter's colliders depend on.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// Those of its definition, and what puts them in the world.
    pub lasting: &'a [Collider],
    pub transform: Transform,
    pub hit_radius: f32,
    /// The width of the cells of its matter, which a wall must fill to hold that back.
    pub thinnest_wall: f32,
    /// The pixels that have been added to all positions since the last step.
    pub shift: IVec2,
    pub clock: Clock,
}

#[derive(Debug, Default)]
pub struct PlacedColliders {
    /// Those that were given for this tick.
    given: Vec<(ColliderId, Outline, Response)>,
    chain_points: Vec<Vec2>,
    /// The last step's, and the one's before that.
    latest: Posed,
    earlier: Posed,
}

#[derive(Debug, Default)]
struct Posed {
    /// By id.
    entries: Vec<Entry>,
    poses: Vec<Pose>,
}

#[derive(Debug)]
struct Entry {
    id: ColliderId,
    response: Response,
    poses: Range<usize>,
}

impl Posed {
    fn poses_of(&self, id: ColliderId) -> Option<&[Pose]> {
        let index = self.entries.binary_search_by_key(&id, |it| it.id).ok()?;
        Some(&self.poses[self.entries[index].poses.clone()])
    }
}

impl PlacedColliders {
    pub fn place(&mut self, id: ColliderId, outline: Outline, response: Response) {
        // One past the limit is kept, so that it is warned of.
        if self.given.len() <= limits::COLLIDERS as usize {
            self.given.push((id, outline, response));
        }
    }

    pub fn chain(&mut self, points: &[Vec2], radius: f32) -> Outline {
        let first = self.chain_points.len();
        self.chain_points.extend(points.iter().take(limits::EMITTER_PIECES as usize + 2));
        Outline::Chain(first..self.chain_points.len(), radius)
    }

    /// Places the `lasting` colliders that are walls, unless their ids are taken.
    pub fn adopt_lasting_walls(&mut self, lasting: &[Collider], transform: Transform) {
        for it in lasting.iter().filter(|it| is_wall(it.response)) {
            if !self.has(it.id) {
                self.place(it.id, Outline::Shape(transform.shape(it.shape)), it.response);
            }
        }
    }

    /// The same for the walls that `other` was given. The `lasting` colliders have taken their ids too.
    pub fn adopt_walls(&mut self, other: &Self, lasting: &[Collider]) {
        for (id, outline, response) in other.given.iter().filter(|it| is_wall(it.2)) {
            if !self.has(*id) && lasting.iter().all(|it| it.id != *id) {
                let outline = match outline {
                    Outline::Chain(points, radius) => {
                        self.chain(&other.chain_points[points.clone()], *radius)
                    }
                    other => other.clone(),
                };
                self.place(*id, outline, *response);
            }
        }
    }

    /// The first grid of tiles that has been placed as a wall.
    pub fn wall_tiles(&self) -> Option<&TileGrid> {
        self.given.iter().find_map(|(_, outline, response)| match outline {
            Outline::Tiles(grid) if is_wall(*response) && grid.bounds().min.is_finite() => {
                Some(grid)
            }
            _ => None,
        })
    }

    /// A hash of the cells of the grids in the last plan.
    pub fn digest_of_tiles(&self) -> u64 {
        self.latest.poses.iter().fold(0, |sum, it| sum.wrapping_add(it.digest))
    }

    fn has(&self, id: ColliderId) -> bool {
        self.given.iter().any(|it| it.0 == id)
    }

    /// Has one collider, or all, touch nothing on the way to where it is next placed.
    pub fn teleport(&mut self, id: Option<ColliderId>) {
        let entries = &mut self.latest.entries;
        match id.map(|id| entries.binary_search_by_key(&id, |it| it.id)) {
            Some(Ok(index)) => entries[index].poses = 0..0,
            Some(Err(_)) => {}
            None => entries.clear(),
        }
    }

    pub fn move_by(&mut self, by: Vec2) {
        self.chain_points.iter_mut().for_each(|point| *point += by);
        for (_, outline, _) in &mut self.given {
            match outline {
                Outline::Shape(shape) => shape.move_by(by),
                Outline::Tiles(grid) => grid.move_by(by),
                Outline::Chain(..) => {}
            }
        }
    }

    /// Forgets those that were given for this tick.
    pub fn end_tick(&mut self) {
        self.given.clear();
        self.chain_points.clear();
    }

    /// The ids in the last plan, in the order of their tallies.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ColliderId> {
        self.latest.entries.iter().map(|it| it.id)
    }

    pub fn plan(
        &mut self,
        row: &mut EmitterRow,
        tables: &mut Tables,
        setting: Setting,
        reviewer: &mut Reviewer,
    ) {
        std::mem::swap(&mut self.latest, &mut self.earlier);
        self.pose_all(tables, setting, reviewer);
        let first = tables.colliders.len();
        self.add_rows(&mut tables.colliders, &[KILL], setting);
        self.add_rows(&mut tables.colliders, &[BOUNCE], setting);
        row.blockers = broad_phase::add(tables, first);
        self.add_rows(&mut tables.colliders, &[SENSE, ONCE], setting);
        row.sensors = broad_phase::add(tables, row.blockers.rows.end as usize);
        [row.reach_min, row.reach_max] = broad_phase::reach(&tables.colliders[first..]);
        (first..tables.colliders.len())
            .for_each(|index| self.add_edges(&mut tables.colliders, index));
    }

    /// Only now are they reviewed, because a shift of the origin may have brought one into the world.
    fn pose_all(&mut self, tables: &mut Tables, setting: Setting, reviewer: &mut Reviewer) {
        let Self { given, chain_points, latest: Posed { entries, poses }, .. } = self;
        entries.clear();
        poses.clear();
        let room = (limits::PIECES as usize).saturating_sub(tables.colliders.len());
        let mut add = |id, outline: &Outline, response| {
            let (call, first) = (outline.call(), poses.len());
            let Some(response) = reviewer.admit(call, response, ranges::response) else { return };
            outline.add_poses(poses, chain_points, tables, setting.hit_radius, reviewer);
            if setting.thinnest_wall > 0.0 && is_wall(response) {
                poses::thicken(&mut poses[first..], setting.thinnest_wall);
            }
            let excess = [
                (
                    entries.len() >= limits::COLLIDERS as usize,
                    "colliders on an emitter",
                    limits::COLLIDERS,
                ),
                (
                    poses.len() > limits::EMITTER_PIECES as usize,
                    "pieces on an emitter",
                    limits::EMITTER_PIECES,
                ),
                (poses.len() > room, "pieces of colliders", limits::PIECES),
            ];
            if let Some((_, what, most)) = excess.into_iter().find(|it| it.0) {
                reviewer.too_many(call, what, most);
                poses.truncate(first);
            }
            entries.extend((poses.len() > first).then_some(Entry {
                id,
                response,
                poses: first..poses.len(),
            }));
        };
        for it in setting.lasting {
            add(it.id, &Outline::Shape(setting.transform.shape(it.shape)), it.response);
        }
        given.iter().for_each(|(id, outline, response)| add(*id, outline, *response));
        entries.sort_unstable_by_key(|it| (it.id, it.poses.start));
        entries.dedup_by(|later, Entry { id: ColliderId(id), .. }| {
            let is_repeat = later.id.0 == *id;
            if is_repeat {
                let message = format_args!(
                    "collider {id} was given twice in a tick; the second was left out"
                );
                reviewer.warn("collide", "id", message);
            }
            is_repeat
        });
    }

    /// An entry's poses, and those on the last tick if it was cut into as many.
    fn poses_of(&self, entry: &Entry) -> (&[Pose], Option<&[Pose]>) {
        let now = &self.latest.poses[entry.poses.clone()];
        (now, self.earlier.poses_of(entry.id).filter(|it| it.len() == now.len()))
    }

    fn add_rows(
        &self,
        rows: &mut Vec<ColliderRow>,
        kinds: &[u32],
        Setting { shift, clock, .. }: Setting,
    ) {
        for (tally, entry) in (0..).zip(&self.latest.entries) {
            if kinds.contains(&colliders::kind_of(entry.response)) {
                let (now, earlier) = self.poses_of(entry);
                let pieces = if now[0].outline == POLYGON { &now[..1] } else { now };
                let reachable = pieces.iter().enumerate().filter(|(_, it)| it.low.x <= it.high.x);
                rows.extend(reachable.map(|(index, pose)| ColliderRow {
                    tally,
                    ..colliders::row(
                        pose,
                        earlier.map(|it| &it[index]),
                        shift,
                        entry.response,
                        clock,
                    )
                }));
            }
        }
    }

    /// If the collider in row `index` is a polygon.
    fn add_edges(&self, rows: &mut Vec<ColliderRow>, index: usize) {
        let ColliderRow { outline, tally, was_there, .. } = rows[index];
        if outline == POLYGON {
            let (now, earlier) = self.poses_of(&self.latest.entries[tally as usize]);
            let edges = now.iter().zip(earlier.filter(|_| was_there != 0).unwrap_or(now)).skip(1);
            rows[index].edges = Span::new(rows.len(), rows.len() + edges.len());
            rows.extend(edges.map(|(now, earlier)| ColliderRow {
                frame: now.frame,
                previous: earlier.frame,
                ..Default::default()
            }));
        }
    }
}

fn is_wall(response: Response) -> bool {
    colliders::kind_of(response) == BOUNCE
}

impl Outline {
    fn call(&self) -> &'static str {
        match self {
            Self::Shape(_) => "collide",
            Self::Chain(..) => "collide_chain",
            Self::Tiles(_) => "collide_tiles",
        }
    }

    /// It adds none if it is left out.
    fn add_poses(
        &self,
        poses: &mut Vec<Pose>,
        chain_points: &[Vec2],
        tables: &mut Tables,
        hit_radius: f32,
        reviewer: &mut Reviewer,
    ) -> Option<()> {
        match self {
            Self::Shape(shape) => {
                poses::add_shape(
                    poses,
                    &reviewer.admit(self.call(), *shape, ranges::shape)?,
                    hit_radius,
                );
            }
            Self::Chain(points, radius) => {
                let points = &chain_points[points.clone()];
                let radius = reviewer
                    .admit(self.call(), *radius, |it, radius| ranges::chain(it, points, radius))?;
                poses::add_chain(poses, points, radius + hit_radius);
            }
            Self::Tiles(grid) => {
                reviewer.admit(
                    self.call(),
                    grid.bounds(),
                    |review: &mut Review, bounds: &mut Rect| {
                        review.finite("grid", bounds.min.to_array());
                        review.place("grid", bounds.clamp(Vec2::ZERO));
                    },
                )?;
                let first_word =
                    tables.grids.find_or_add(grid.digest, &grid.words).or_else(|| {
                        reviewer.too_many(self.call(), "cells of grids", limits::GRID_CELLS);
                        None
                    })?;
                poses.push(poses::of_grid(grid, first_word, hit_radius));
            }
        }
        Some(())
    }
}
