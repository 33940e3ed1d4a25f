//! One particle's state, and what follows from it.

use glam::{IVec2, ivec2};

use crate::math::fixed::{quotient, scale, scale2, shrink, shrink2};
use crate::math::hash::random_unit;
use crate::particles::splat::{LIFE_STEPS, Palette};
use crate::particles::tables::{
    AGE_MASK, ALIVE, BOUNCED, Block, EmitterRow, FOR_LIFE, HitRow, TAG_SHIFT, TIME_BITS, WAITING,
};

/// Bits that a bend loses when it is packed.
const BEND_SHIFT: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub position: IVec2,
    pub velocity: IVec2,
    pub bend: u32,
    pub status: u32,
}

impl State {
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.status & ALIVE != 0
    }

    pub fn as_hit(&self, id: u32) -> HitRow {
        HitRow { position: self.position, velocity: self.velocity, id, status: self.status }
    }
}

impl Block {
    #[inline(always)]
    pub fn load(&self, lane: usize) -> State {
        State {
            position: ivec2(self.x[lane], self.y[lane]),
            velocity: ivec2(self.velocity_x[lane], self.velocity_y[lane]),
            bend: self.bend[lane],
            status: self.status[lane],
        }
    }

    #[inline(always)]
    pub fn store(&mut self, lane: usize, state: State) {
        (self.x[lane], self.y[lane]) = state.position.into();
        (self.velocity_x[lane], self.velocity_y[lane]) = state.velocity.into();
        self.bend[lane] = state.bend;
        self.status[lane] = state.status;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.status.iter().fold(0, |all, status| all | status) & ALIVE == 0
    }
}

#[inline(always)]
pub fn hold_within(value: IVec2, limit: i32) -> IVec2 {
    ivec2(value.x.max(-limit).min(limit), value.y.max(-limit).min(limit))
}

#[inline(always)]
pub fn pack_bend(bend: IVec2) -> u32 {
    let held = hold_within(ivec2(shrink(bend.x, BEND_SHIFT), shrink(bend.y, BEND_SHIFT)), 0x7fff);
    (held.x as u32 & 0xffff) | ((held.y as u32) << 16)
}

#[inline(always)]
pub fn unpack_bend(bend: u32) -> IVec2 {
    ivec2((bend << 16) as i32 >> 16, bend as i32 >> 16) * (1 << BEND_SHIFT)
}

/// How far a particle goes in one tick.
#[inline(always)]
pub fn motion(emitter: &EmitterRow, state: &State) -> IVec2 {
    shrink2((state.velocity + unpack_bend(state.bend)) * emitter.time_scale, TIME_BITS)
}

/// The age at which the particle in a slot dies.
#[inline(always)]
pub fn life(emitter: &EmitterRow, id: u32) -> i32 {
    // The compiler makes a loop for each case, and one of them is spared a hash.
    if emitter.life_spread == 0 {
        return emitter.shortest_life;
    }
    emitter.shortest_life + scale(emitter.life_spread, random_unit(emitter.seed, id, FOR_LIFE))
}

/// Whether its delay has just run out.
#[inline(always)]
pub fn is_setting_off(state: &State) -> bool {
    state.status & (WAITING | AGE_MASK) == WAITING
}

/// The status of a particle that has waited for another tick.
#[inline(always)]
pub fn wait(emitter: &EmitterRow, state: &State) -> u32 {
    (state.status - (state.status & AGE_MASK).min(emitter.time_scale as u32)) | BOUNCED
}

/// Where a particle is once it has come in at the other side. A killed one stays where it hit.
#[inline(always)]
pub fn wrap(emitter: &EmitterRow, state: &State) -> IVec2 {
    let (at, min, max) = (state.position, emitter.bounds_min, emitter.bounds_max);
    let way_x = i32::from(at.x < min.x) - i32::from(at.x > max.x);
    let way_y = i32::from(at.y < min.y) - i32::from(at.y > max.y);
    at + ivec2(way_x, way_y) * emitter.wrap * i32::from(state.is_alive())
}

/// Where to draw a particle: `rewind` of the way back to where it was a tick ago.
#[inline(always)]
pub fn shown_position(emitter: &EmitterRow, state: &State, rewind: i32) -> IVec2 {
    let rewind = if state.status & BOUNCED == 0 { rewind } else { 0 };
    state.position - scale2(motion(emitter, state), rewind)
}

/// Where the palette's entries for a particle's tag start.
#[inline(always)]
pub fn first_shade(palette: &Palette, state: &State) -> u32 {
    palette.first + ((state.status >> TAG_SHIFT) & 0xff).min(palette.tags - 1) * LIFE_STEPS
}

#[inline(always)]
pub fn shown_age(state: &State) -> u32 {
    if state.status & WAITING == 0 { state.status & AGE_MASK } else { 0 }
}

/// How far round a cycling look a particle is.
#[inline(always)]
pub fn phase_of(palette: &Palette, id: u32) -> u32 {
    palette.phase.wrapping_add(id.wrapping_mul(0xc13f_a9a9))
}

/// How many of the steps of its life, or of its cycle, a particle has passed.
#[inline(always)]
pub fn life_step(emitter: &EmitterRow, palette: &Palette, state: &State, id: u32) -> u32 {
    let life = life(emitter, id).max(1) as u32;
    let by_age = quotient(shown_age(state).min(life - 1) * LIFE_STEPS, life);
    if palette.cycles == 0 { by_age } else { phase_of(palette, id) >> 26 }
}
