//! The CPU's layout: 64 particles field by field, for SIMD registers.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, ivec2};

use crate::kernels::{ALIVE, State, is_alive, is_moving, is_newborn};
use crate::particles::prefetch::prefetch;
use crate::particles::tables::{BYTES_PER_PARTICLE, LANES, SHARD};

pub const SHARD_BLOCKS: usize = SHARD as usize / LANES;

/// A vector for each lane.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vectors {
    x: [i32; LANES],
    y: [i32; LANES],
}

impl Vectors {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> IVec2 {
        ivec2(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: IVec2) {
        (self.x[lane], self.y[lane]) = value.into();
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.x.iter().zip(&self.y).fold(0, |any, (x, y)| any | x | y) == 0
    }
}

#[repr(C, align(64))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Block {
    pub position: Vectors,
    pub velocity: Vectors,
    pub bend: [u32; LANES],
    pub status: [u32; LANES],
}

const _: () =
    assert!(size_of::<Block>() == LANES * BYTES_PER_PARTICLE as usize && BYTES_PER_PARTICLE == 24);

impl Block {
    pub const EMPTY: Self = {
        let none = Vectors { x: [0; LANES], y: [0; LANES] };
        Self { position: none, velocity: none, bend: [0; LANES], status: [0; LANES] }
    };

    #[inline(always)]
    pub fn load(&self, lane: usize) -> State {
        let (position, velocity) = (self.position.get(lane), self.velocity.get(lane));
        State { position, velocity, bend: self.bend[lane], status: self.status[lane] }
    }

    #[inline(always)]
    pub fn prefetch(&self, lane: usize) {
        let Self { position, velocity, bend, status } = self;
        [
            &position.x,
            &position.y,
            &velocity.x,
            &velocity.y,
            bytemuck::cast_ref(bend),
            bytemuck::cast_ref(status),
        ]
        .into_iter()
        .for_each(|words: &[i32; LANES]| prefetch(&words[lane]));
    }

    #[inline(always)]
    pub fn store(&mut self, lane: usize, state: State) {
        self.position.set(lane, state.position);
        self.velocity.set(lane, state.velocity);
        (self.bend[lane], self.status[lane]) = (state.bend, state.status);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.status.iter().fold(0, |all, status| all | status) & ALIVE == 0
    }

    #[inline(always)]
    pub fn has_newborn(&self) -> bool {
        self.lanes_where(is_newborn) != 0
    }

    #[inline(always)]
    pub fn count_alive(&self) -> u32 {
        self.status.iter().map(|status| status >> 31).sum()
    }

    /// A bit for each lane that passes `test`.
    #[inline(always)]
    pub fn lanes_where(&self, test: impl Fn(&State) -> bool) -> u64 {
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u64::from(test(&self.load(lane))) << lane;
        }
        lanes
    }

    #[inline(always)]
    pub fn alive(&self) -> u64 {
        self.lanes_where(is_alive)
    }

    /// Those that are alive and have set off.
    #[inline(always)]
    pub fn moving(&self) -> u64 {
        self.lanes_where(is_moving)
    }
}

/// The lanes whose bits are set, from the lowest.
#[inline(always)]
pub fn lanes_in(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
