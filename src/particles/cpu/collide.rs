//! Takes one particle's move through its emitter's colliders.

use glam::{IVec2, UVec2};

use super::geometry::{
    crosses, free_share, is_within, outward, support, to_local, to_world_direction,
};
use super::particle::{State, hold_within};
use super::tiles::{bounce_off_tiles, meet_tiles};
use crate::limits::HITS;
use crate::math::fixed::{ONE, along, project, scale, scale2, shrink2};
use crate::math::hash::random;
use crate::particles::tables::{
    ALIVE, BOUNCE, BOUNCED, CENTROID_SHIFT, ColliderRow, EmitterRow, FOR_TIE, HitRow, KILL, MARKED,
    ONCE, SLABS, SlabRow, TOP_SPEED, Tally, WORLD,
};

/// A bounce leaves a particle this far clear of the surface, so that rounding cannot sink it.
pub const SKIN: i32 = ONE >> 3;

/// An emitter's colliders and their broad phase.
pub struct Colliders<'a> {
    pub emitter: &'a EmitterRow,
    pub rows: &'a [ColliderRow],
    pub slabs: &'a [SlabRow],
}

impl Colliders<'_> {
    #[inline(always)]
    pub fn slabs_of(&self, group: usize) -> &[SlabRow; SLABS] {
        &self.slabs[self.emitter.first_slab as usize..].as_chunks().0[group]
    }
}

/// One particle's move in one tick. It ends at the state's position.
#[derive(Clone, Copy)]
pub struct Path {
    pub id: u32,
    pub start: IVec2,
    pub is_newborn: bool,
}

/// How a move met a collider.
#[derive(Default)]
pub struct Meeting {
    pub touched: bool,
    pub was_inside: bool,
    pub inside: bool,
    /// The move, in the collider's frame.
    pub start: IVec2,
    pub end: IVec2,
}

/// Whether the box round a move overlaps the box from `min` to `max`.
#[inline(always)]
pub fn may_touch(start: IVec2, end: IVec2, min: IVec2, max: IVec2) -> bool {
    let (low, high) = (start.min(end), start.max(end));
    (low.x <= max.x) & (low.y <= max.y) & (high.x >= min.x) & (high.y >= min.y)
}

#[inline(always)]
pub fn slab_of(emitter: &EmitterRow, corner: IVec2) -> UVec2 {
    let held = corner.max(emitter.reach_min).min(emitter.reach_max);
    (held - emitter.reach_min).as_uvec2() >> (emitter.slab_shift & 31)
}

/// The colliders, of one group of 32, that a move may touch.
#[inline(always)]
fn nearby(colliders: &Colliders, group: usize, start: IVec2, end: IVec2) -> u32 {
    let (low, high) =
        (slab_of(colliders.emitter, start.min(end)), slab_of(colliders.emitter, start.max(end)));
    overlapping(colliders.slabs_of(group), [low.x as u8, low.y as u8, high.x as u8, high.y as u8])
}

#[inline(always)]
pub fn overlapping(rows: &[SlabRow; SLABS], [left, top, right, bottom]: [u8; 4]) -> u32 {
    let row = |slab: u8| &rows[usize::from(slab)];
    row(right).started.x & row(bottom).started.y & row(left).unfinished.x & row(top).unfinished.y
}

#[inline(always)]
fn meet(
    slabs: &[SlabRow],
    collider: &ColliderRow,
    world_start: IVec2,
    world_end: IVec2,
) -> Meeting {
    if !may_touch(world_start, world_end, collider.reach_min, collider.reach_max) {
        return Meeting::default();
    }
    let pose = &collider.pose;
    if pose.tiles != 0 {
        return meet_tiles(slabs, pose, world_start, world_end);
    }
    let (start, end) = (to_local(&collider.previous, world_start), to_local(pose, world_end));
    let was_inside = is_within(&collider.previous, start, 0);
    let inside = is_within(pose, end, 0);
    let touched =
        inside || (!was_inside && (is_within(pose, start, 0) || crosses(pose, start, end)));
    Meeting { touched, was_inside, inside, start, end }
}

/// Puts a particle on the near side of the surface, keeping its motion along it.
fn bounce(collider: &ColliderRow, meeting: &Meeting, tie: u32, state: &mut State) {
    let pose = &collider.pose;
    if pose.tiles != 0 {
        return bounce_off_tiles(collider, meeting, state);
    }
    let free = free_share(pose, meeting.start, meeting.end);
    let local = outward(pose, meeting.start + scale2(meeting.end - meeting.start, free), tie);
    let depth = support(pose, local) + pose.radius + SKIN - project(meeting.end, local);
    let normal = hold_within(to_world_direction(pose, local), ONE);
    let closing = (-project(state.velocity - collider.velocity, normal)).max(0);
    let rebound = along(normal, closing + scale(closing, collider.restitution));
    state.position = hold_within(state.position + along(normal, depth.max(0)), WORLD);
    state.velocity = hold_within(state.velocity + rebound, TOP_SPEED);
    state.bend = 0;
    state.status |= BOUNCED;
}

fn first_touch(collider: &ColliderRow, meeting: &Meeting, start: IVec2, end: IVec2) -> IVec2 {
    if collider.pose.tiles != 0 {
        return meeting.start;
    }
    start + scale2(end - start, free_share(&collider.pose, meeting.start, meeting.end))
}

/// Whether a bounced move runs into a second bouncing collider.
fn is_wedged(colliders: &Colliders, bouncer: usize, start: IVec2, end: IVec2) -> bool {
    for group in 0..colliders.rows.len().div_ceil(32) {
        let mut near = nearby(colliders, group, start, end);
        while near != 0 {
            let index = group * 32 + near.trailing_zeros() as usize;
            near &= near - 1;
            let collider = &colliders.rows[index];
            if index != bouncer && collider.response == BOUNCE {
                let meeting = meet(colliders.slabs, collider, start, end);
                if meeting.touched && !meeting.was_inside {
                    return true;
                }
            }
        }
    }
    false
}

#[inline(always)]
pub fn record(tally: &mut Tally, id: u32, position: IVec2, inside: bool, entered: bool) {
    let coarse = shrink2(position, CENTROID_SHIFT);
    tally.sum_x += i64::from(coarse.x);
    tally.sum_y += i64::from(coarse.y);
    tally.touched += 1;
    tally.inside += u32::from(inside);
    tally.entered += u32::from(entered);
    if entered {
        tally.push_hit(HitRow { id, ..Default::default() });
    }
}

/// Hits are recorded by id alone; the step fills them in once their particles have settled.
#[inline(always)]
pub fn collide(colliders: &Colliders, path: Path, state: &mut State, tallies: &mut [Tally]) {
    let incoming = state.velocity;
    let mut bouncer = None;
    for group in 0..colliders.rows.len().div_ceil(32) {
        let mut near = nearby(colliders, group, path.start, state.position);
        while near != 0 {
            let bit = near.trailing_zeros();
            near &= near - 1;
            let index = group * 32 + bit as usize;
            let collider = &colliders.rows[index];
            let meeting = meet(colliders.slabs, collider, path.start, state.position);
            let kills = collider.response == KILL;
            if kills && (meeting.touched || meeting.was_inside) {
                state.position = first_touch(collider, &meeting, path.start, state.position);
                state.status &= !ALIVE;
                return record(&mut tallies[index], path.id, state.position, meeting.inside, true);
            }
            let is_fresh = path.is_newborn || collider.was_there == 0;
            if !(meeting.touched || (is_fresh && meeting.was_inside)) {
                continue;
            }
            let counts_once = collider.response == ONCE;
            if counts_once && state.status & MARKED != 0 {
                continue;
            }
            state.status |= if counts_once { MARKED } else { 0 };
            if collider.response == BOUNCE && bouncer.is_none() {
                bounce(collider, &meeting, random(colliders.emitter.seed, path.id, FOR_TIE), state);
                bouncer = Some(index);
                near = nearby(colliders, group, path.start, state.position) & (!1 << bit);
            }
            let entered = is_fresh || counts_once || !meeting.was_inside;
            record(&mut tallies[index], path.id, state.position, meeting.inside, entered);
        }
    }
    // In a corner, one bounce would push it through the other wall: send it back instead.
    if let Some(index) = bouncer
        && is_wedged(colliders, index, path.start, state.position)
    {
        state.position = path.start;
        state.velocity = scale2(-incoming, colliders.rows[index].restitution);
    }
}

impl Tally {
    fn push_hit(&mut self, hit: HitRow) {
        if (self.hit_count as usize) < HITS {
            self.hits[self.hit_count as usize] = hit;
            self.hit_count += 1;
        }
    }

    /// Adds the tally of a shard with higher ids.
    pub fn merge(&mut self, later: &Self) {
        self.sum_x += later.sum_x;
        self.sum_y += later.sum_y;
        self.touched += later.touched;
        self.inside += later.inside;
        self.entered += later.entered;
        later.hits[..later.hit_count as usize].iter().for_each(|&hit| self.push_hit(hit));
    }
}
