//! One tick for one shard: births, forces, motion, colliders, then ageing.

use glam::{IVec2, ivec2};
use multiversion::multiversion;

use super::ShardCounts;
use super::collide::{Colliders, Path, collide, may_touch};
use super::fate::{self, Fate};
use super::forces::{circle, deflect, linear, radial, wave};
use super::particle::{
    State, hold_within, is_setting_off, life, motion, pack_bend, unpack_bend, wait, wrap,
};
use super::prefetch::prefetch;
use super::sieve::sift;
use super::spawn::{birth_rank, find_spawn, spawn};
use super::steer::{aim, is_in_phase, thrust, turn};
use crate::math::fixed::scale2;
use crate::math::hash::random;
use crate::particles::tables::{
    AGE_MASK, AIM, ALIVE, BOUNCED, Block, Census, DEFLECT, EmitterRow, FOR_TIE, ForceRow, LANES,
    RADIAL, SPIRAL, TOP_SPEED, TURN, Tables, Tally, WAITING, WAVE, WORLD,
};

/// A vector for each lane.
pub struct Lanes {
    x: [i32; LANES],
    y: [i32; LANES],
}

impl Lanes {
    const ZERO: Self = Self { x: [0; LANES], y: [0; LANES] };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> IVec2 {
        ivec2(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: IVec2) {
        (self.x[lane], self.y[lane]) = value.into();
    }
}

/// Dead lanes are stepped along with live ones, which is cheaper than skipping them.
#[multiversion(targets = "simd")]
pub fn step(
    tables: &Tables,
    emitter: &EmitterRow,
    parents: &[Fate],
    first_id: u32,
    blocks: &mut [Block],
    counts: &mut ShardCounts,
) {
    let emitter = &{ *emitter };
    let colliders = Colliders {
        emitter,
        rows: &tables.colliders[emitter.colliders.range()],
        slabs: &tables.slabs,
    };
    let has_tiles = colliders.rows.iter().any(|row| row.pose.tiles != 0);
    for (index, first_id) in (0..blocks.len()).zip((first_id..).step_by(LANES)) {
        let (block, later) = blocks[index..].split_first_mut().expect("the index is in range");
        if emitter.shift != IVec2::ZERO {
            for lane in 0..LANES {
                let position = hold_within(block.load(lane).position + emitter.shift, WORLD);
                (block.x[lane], block.y[lane]) = position.into();
            }
        }
        let mut newborn = match parents {
            [] => give_birth(tables, emitter, first_id, block, &mut counts.census),
            _ => fate::give_birth((tables, emitter), parents, first_id, block, &mut counts.census),
        };
        if block.is_empty() {
            continue;
        }
        later.iter().skip(1).take(1).for_each(prefetch);
        let alive_before = count_alive(block);
        let before = (emitter.has_delays != 0).then(|| set_off(block, &mut newborn));
        let is_watched = (emitter.watched | emitter.reports_deaths) != 0;
        let moved = if is_watched { fate::moving(block) } else { 0 };
        let start = Lanes { x: block.x, y: block.y };
        accelerate(&tables.forces[emitter.forces.range()], emitter, first_id, block);
        travel(emitter, block);
        if !colliders.rows.is_empty() {
            let near = near_colliders(&colliders, has_tiles, &start, block);
            collide_block(
                &colliders,
                first_id,
                [near, newborn],
                &start,
                block,
                &mut counts.tallies,
            );
        }
        let spared = if is_watched { fate::moving(block) } else { 0 };
        if emitter.wrap.x != 0 {
            for lane in 0..LANES {
                (block.x[lane], block.y[lane]) = wrap(emitter, &block.load(lane)).into();
            }
        }
        grow_older(emitter, first_id, block);
        if let Some(before) = &before {
            keep_waiting(emitter, before, block);
        }
        if is_watched {
            fate::note(emitter, first_id, block, [moved, spared], counts);
        }
        counts.census.gained += count_alive(block) - alive_before;
    }
    for tally in &mut counts.tallies {
        for hit in &mut tally.hits[..tally.hit_count as usize] {
            let slot = (hit.id - first_id) as usize;
            *hit = blocks[slot / LANES].load(slot % LANES).as_hit(hit.id);
        }
    }
}

#[inline(always)]
fn count_alive(block: &Block) -> i32 {
    block.status.iter().map(|status| (status >> 31) as i32).sum()
}

/// Returns a bit for each lane that was born.
#[inline(always)]
fn give_birth(
    tables: &Tables,
    emitter: &EmitterRow,
    first_id: u32,
    block: &mut Block,
    census: &mut Census,
) -> u64 {
    let holds_cursor = emitter.cursor.wrapping_sub(first_id) < LANES as u32;
    if !holds_cursor && birth_rank(emitter, first_id) >= emitter.births {
        return 0;
    }
    let mut newborn = 0;
    for (lane, id) in (first_id..emitter.capacity).take(LANES).enumerate() {
        let rank = birth_rank(emitter, id);
        if rank >= emitter.births {
            continue;
        }
        let was_alive = block.load(lane).is_alive();
        if was_alive && emitter.refuses != 0 {
            census.refused += 1;
        } else {
            block.store(lane, spawn(find_spawn(tables, emitter, rank), id));
            census.gained += i32::from(!was_alive);
            newborn |= 1 << lane;
        }
    }
    newborn
}

/// Frees the lanes whose delay has run out, which colliders then take for newborn. Returns the block.
#[inline(always)]
fn set_off(block: &mut Block, newborn: &mut u64) -> Block {
    for lane in 0..LANES {
        let sets_off = is_setting_off(&block.load(lane));
        *newborn |= u64::from(sets_off) << lane;
        block.status[lane] &= if sets_off { !WAITING } else { !0 };
    }
    *block
}

/// Undoes the tick for the lanes that are still waiting.
#[inline(always)]
fn keep_waiting(emitter: &EmitterRow, before: &Block, block: &mut Block) {
    for lane in 0..LANES {
        let state = before.load(lane);
        if state.status & WAITING != 0 {
            block.store(lane, State { status: wait(emitter, &state), ..state });
        }
    }
}

/// Sets each lane's velocity. A closure would not be inlined, and so would not be vectorised.
macro_rules! push_lanes {
    ($block:ident, |$position:pat_param, $velocity:ident| $pushed:expr) => {
        for lane in 0..LANES {
            let State { position: $position, velocity: $velocity, .. } = $block.load(lane);
            ($block.velocity_x[lane], $block.velocity_y[lane]) =
                hold_within($pushed, TOP_SPEED).into();
        }
    };
}

#[inline(always)]
fn accelerate(forces: &[ForceRow], emitter: &EmitterRow, first_id: u32, block: &mut Block) {
    let mut bend = Lanes::ZERO;
    let mut is_bent = block.bend.iter().fold(0, |any, bend| any | bend) != 0;
    if is_bent {
        for lane in 0..LANES {
            bend.set(lane, scale2(unpack_bend(block.bend[lane]), emitter.bend_keep));
        }
    }
    push_lanes!(block, |_, velocity| linear(emitter, velocity));
    for &force in forces {
        if force.kind == WAVE {
            push_lanes!(block, |position, velocity| wave(&force, position, velocity));
        } else if force.kind >= SPIRAL {
            swing_round(&force, emitter, first_id, block);
        } else if force.kind > DEFLECT {
            steer(&force, block);
        } else if !is_in_reach(&force, block) {
            continue;
        } else if force.kind == RADIAL {
            push_lanes!(block, |position, velocity| radial(&force, position, velocity));
        } else {
            is_bent = true;
            for lane in 0..LANES {
                let state = block.load(lane);
                let tie = random(emitter.seed, first_id + lane as u32, FOR_TIE);
                let more = deflect(&force, state.position, state.velocity, tie);
                bend.set(lane, hold_within(bend.get(lane) + more, TOP_SPEED));
            }
        }
    }
    if is_bent {
        for lane in 0..LANES {
            block.bend[lane] = pack_bend(bend.get(lane));
        }
    }
}

#[inline(always)]
fn swing_round(row: &ForceRow, emitter: &EmitterRow, first_id: u32, block: &mut Block) {
    for lane in 0..LANES {
        let velocity = circle(row, emitter, first_id + lane as u32, &block.load(lane));
        (block.velocity_x[lane], block.velocity_y[lane]) = hold_within(velocity, TOP_SPEED).into();
    }
}

#[inline(always)]
fn steer(row: &ForceRow, block: &mut Block) {
    let mut any = false;
    for lane in 0..LANES {
        any |= is_in_phase(row, &block.load(lane));
    }
    if !any {
        return;
    }
    let before = Lanes { x: block.velocity_x, y: block.velocity_y };
    match row.kind {
        AIM => push_lanes!(block, |position, velocity| aim(row, position, velocity)),
        TURN => push_lanes!(block, |_, velocity| turn(row, velocity)),
        _ => push_lanes!(block, |_, velocity| thrust(row, velocity)),
    }
    for lane in 0..LANES {
        if !is_in_phase(row, &block.load(lane)) {
            (block.velocity_x[lane], block.velocity_y[lane]) = before.get(lane).into();
        }
    }
}

/// Whether a radial force or a deflector may act on any lane. Particles born together stay
/// together, so this skips most blocks.
#[inline(always)]
fn is_in_reach(force: &ForceRow, block: &Block) -> bool {
    if force.outer == 0 {
        return true;
    }
    // `polar` may find a length short by a part in 8,000, so leave more room than that.
    let reach = (force.outer + if force.kind == RADIAL { force.inner } else { 0 }) as u32;
    let mut nearest = u32::MAX;
    for lane in 0..LANES {
        let offset = (block.load(lane).position - force.center).abs();
        nearest = nearest.min(offset.x.max(offset.y) as u32);
    }
    nearest <= reach + (reach >> 10) + 2
}

#[inline(always)]
fn travel(emitter: &EmitterRow, block: &mut Block) {
    for lane in 0..LANES {
        let state = block.load(lane);
        let position = hold_within(state.position + motion(emitter, &state), WORLD);
        (block.x[lane], block.y[lane]) = position.into();
        block.status[lane] &= !BOUNCED;
    }
}

#[inline(always)]
fn near_colliders(colliders: &Colliders, has_tiles: bool, start: &Lanes, block: &Block) -> u64 {
    let (min, max) = (colliders.emitter.reach_min, colliders.emitter.reach_max);
    let mut near = 0u64;
    for lane in 0..LANES {
        let state = block.load(lane);
        let is_moving = state.status & (ALIVE | WAITING) == ALIVE;
        let is_near = is_moving & may_touch(start.get(lane), state.position, min, max);
        near |= u64::from(is_near) << lane;
    }
    let is_worth_sifting = near.count_ones() > 4 && (has_tiles || colliders.rows.len() > 1);
    if is_worth_sifting { near & sift(colliders, has_tiles, start, block) } else { near }
}

#[inline(always)]
fn collide_block(
    colliders: &Colliders,
    first_id: u32,
    [mut near, newborn]: [u64; 2],
    start: &Lanes,
    block: &mut Block,
    tallies: &mut [Tally],
) {
    while near != 0 {
        let lane = near.trailing_zeros() as usize;
        near &= near - 1;
        let is_newborn = (newborn >> lane) & 1 != 0;
        let path = Path { id: first_id + lane as u32, start: start.get(lane), is_newborn };
        let mut state = block.load(lane);
        collide(colliders, path, &mut state, tallies);
        block.store(lane, state);
    }
}

#[inline(always)]
fn grow_older(emitter: &EmitterRow, first_id: u32, block: &mut Block) {
    for lane in 0..LANES {
        let state = block.load(lane);
        let age = ((state.status & AGE_MASK) + emitter.time_scale as u32).min(AGE_MASK);
        let in_bounds =
            may_touch(state.position, state.position, emitter.bounds_min, emitter.bounds_max);
        let lives_on = (in_bounds | (emitter.wrap.x != 0))
            & ((age as i32) < life(emitter, first_id + lane as u32));
        let status = (state.status & !AGE_MASK) | age;
        block.status[lane] = if lives_on { status } else { status & !ALIVE };
    }
}
