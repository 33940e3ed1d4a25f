//! The limits on what the engine takes. Past one, it refuses before it allocates.

// The ranges within which the particle step is exact.

/// Particles live at most this far from the origin on each axis, and die beyond it.
pub const WORLD: f32 = 16_000.0;

/// A particle's speed along each axis is held to this many pixels a second.
pub const SPEED: f32 = 3_840.0;

/// The strongest acceleration, in pixels a second per second.
pub const ACCELERATION: f32 = 200_000.0;

/// The longest finite lifetime, in seconds.
pub const LIFETIME: f32 = 240.0;

/// The fastest that an emitter's time can run. The scale is rounded to a multiple of 1/64.
pub const TIME_SCALE: f32 = 4.0;

/// The largest radius or half-length of a collider or of a particle.
pub const COLLIDER_SIZE: f32 = 2_048.0;

/// A collider that moves further than this in one tick has jumped, and touches nothing on the way.
pub const COLLIDER_SWEEP: f32 = 2_048.0;

/// The capacity of all emitters together.
pub const PARTICLES: u32 = 1_000_000_000;

/// The count that a player can choose. It leaves room for a game's other emitters.
pub const CHOSEN_PARTICLES: u32 = PARTICLES / 2;

/// Emitters alive at once.
pub const EMITTERS: u32 = 16_384;

/// Emitters in one effect.
pub const EFFECT: u32 = 256;

/// The capacity of one emitter that has children. A child finds its parent by a division that is
/// exact up to here.
pub const PARENT: u32 = 1_000_000;

/// The capacity of all emitters that have children, together.
pub const PARENTS: u32 = 4_000_000;

/// Children that one particle can have in one emitter.
pub const BROOD: u32 = 1_000_000;

/// The fastest orbit, in radians a second.
pub const ORBIT_RATE: f32 = 60.0;

/// Forces on one emitter in one tick.
pub const FORCES: u32 = 256;

/// Phases of one emitter.
pub const PHASES: u32 = 256;

/// Colliders in one tick, over all emitters.
pub const COLLIDERS: u32 = 1_000;

/// Shots fired and calls to `emit` in one tick, over all emitters.
pub const SPAWNS: u32 = 262_144;

/// Hits that one collider reports one by one in one tick. Its counts have no limit.
pub const HITS: usize = 8;

// Files and windows.

/// The longest side of a window, an atlas's frame or a map's tile. An adapter may allow less.
pub const SIDE: u32 = 16_384;

/// The longest side of a view, within which the pointer is exact to a quarter of a pixel.
pub const VIEW: f32 = 8_000.0;

/// Pixels in one image.
pub const IMAGE_PIXELS: u64 = SIDE as u64 * SIDE as u64;

/// Bytes in an image or a sound file.
pub const MEDIA_BYTES: u64 = 1 << 30;

/// Bytes in an atlas, an effect, a map or a replay file.
pub const FILE_BYTES: u64 = 64 << 20;

/// Bytes in a settings file.
pub const SETTINGS_BYTES: u64 = 1 << 20;

/// Frames in one atlas.
pub const ATLAS_FRAMES: usize = 262_144;

/// Cells in one map, over all of its layers.
pub const MAP_CELLS: u64 = 32 << 20;

/// Ticks in one replay: a day.
pub const REPLAY_TICKS: u64 = 24 * 60 * 60 * 60;

// The kernels have the same limits in their own units.
const _: () = {
    use crate::kernels;
    assert!(WORLD as i32 * kernels::ONE == kernels::WORLD);
    assert!(SPEED as i32 / 60 * kernels::ONE == kernels::TOP_SPEED);
    assert!(HITS == kernels::HITS as usize);
};
