//! The limits on what the engine takes. Past one, a file or a definition is refused before anything is
//! allocated for it. A value that arises in play is held to its limit or left out, with a warning.

// The ranges within which the particle step is exact.

/// Particles live at most this far from the origin on each axis, and die beyond it.
pub const WORLD: f32 = 16_000.0;

/// A particle's speed along each axis is held to this many pixels a second.
pub const SPEED: f32 = 3_840.0;

/// The strongest acceleration, in pixels a second per second.
pub const ACCELERATION: f32 = 200_000.0;

/// The longest finite lifetime, in seconds.
pub const LIFETIME: f32 = 240.0;

/// The longest that an emitter can be prewarmed for, in seconds.
pub const PREWARM: f32 = 60.0;

/// The longest that a trail or a ribbon lasts, in seconds.
pub const TRAIL: f32 = 10.0;

/// The capacity of an emitter whose particles have ribbons.
pub const RIBBONS: u32 = 32_768;

/// The capacity up to which each particle's trail is a line, however fast it goes. In a larger emitter
/// most leave only a dot in each frame.
pub const STROKES: u32 = 65_536;

/// The most that an effect can be enlarged.
pub const EFFECT_SCALE: f32 = 64.0;

/// The fastest that an emitter's time can run. The scale is rounded to a multiple of 1/64.
pub const TIME_SCALE: f32 = 4.0;

/// The largest radius or half-length of a collider or of a particle.
pub const COLLIDER_SIZE: f32 = 2_048.0;

/// A collider that moves further than this in one tick has jumped, and touches nothing on the way.
pub const COLLIDER_SWEEP: f32 = 2_048.0;

/// The largest coefficient of friction.
pub const FRICTION: f32 = 4.0;

/// Points in one [`Shape`](crate::effect::Shape).
pub const POINTS: usize = 32;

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

/// Colliders on one emitter in one tick.
pub const COLLIDERS: u32 = 1_000;

/// Pieces of colliders on one emitter in one tick. Each segment of a chain is a piece, and so is each
/// edge of a polygon. Any other collider is one.
pub const EMITTER_PIECES: u32 = 16_384;

/// The same, over all emitters.
pub const PIECES: u32 = 65_536;

/// Cells of different tile grids that are colliders in one tick. Emitters share a grid's.
pub const GRID_CELLS: u32 = 16 * 4_096 * 4_096;

/// Shots fired and calls to `emit` in one tick, over all emitters.
pub const SPAWNS: u32 = 262_144;

/// Hits that a collider lists in one tick, unless its emitter asks for [more](crate::effect::Emitter::most_hits).
pub const HITS: usize = 8;

/// The most that it can ask for.
pub const MOST_HITS: u32 = 65_536;

/// Room for hits and deaths in one tick, over all emitters. Past it, a collider lists only [`HITS`].
pub const LISTED_HITS: u32 = 1 << 20;

/// Colliders whose reports are counted by tag in one tick, over all emitters. Deaths count as one.
pub const TAGGED_REPORTS: u32 = 4_096;

/// The least and the greatest distance between particles of matter, in pixels.
pub const SPACING: std::ops::Range<f32> = 0.125..32.0;

/// Cells in one grid of matter. A grid that would have more gets cells that are twice as wide.
pub const MATTER_CELLS: u32 = 1 << 20;

/// Grids of matter at once. The particles of any more do not meet.
pub const MATTER_GRIDS: u32 = 16;

/// Different materials in one grid. Emitters whose [`Matter`](crate::effect::Matter) is equal count as one.
pub const MATERIALS: u32 = crate::kernels::MATERIALS;

/// Probes on one emitter in one tick.
pub const PROBES: u32 = 1_000;

// Files and windows.

/// The longest side of a window, an atlas's frame or a map's tile. An adapter may allow less.
pub const SIDE: u32 = 16_384;

/// The longest side of a view, within which the pointer is exact to a quarter of a pixel.
pub const VIEW: f32 = 8_000.0;

/// Bytes in a behaviour's text.
pub const BEHAVIOUR_BYTES: usize = 64 << 10;

/// Operations on single numbers in a behaviour, once its loops are unrolled and its calls written out.
pub const BEHAVIOUR_OPERATIONS: u32 = 8_192;

/// Passes of one of its loops.
pub const BEHAVIOUR_PASSES: u32 = 1_024;

/// Its parameters, each of four numbers.
pub const PARAMS: u32 = crate::kernels::PARAMS;

/// Fields on one emitter.
pub const FIELDS: u32 = crate::kernels::FIELDS;

/// Cells in one field.
pub const FIELD_CELLS: u32 = 2_048 * 2_048;

/// Pixels that are not clear, in a picture that particles are born from.
pub const SOURCE_PIXELS: u32 = 2_048 * 2_048;

/// The largest spacing of a crowd, in pixels.
pub const CROWD_SPACING: f32 = 256.0;

/// The furthest that a flock sees, or that a behaviour's watch reaches.
pub const SIGHT: f32 = 2_048.0;

/// Goals of one crowd, and threats.
pub const GOALS: u32 = 255;

/// Tiles within a crowd's bounds that its ways are found over.
pub const ROUTE_CELLS: u32 = 1 << 21;

/// Emitters that at one time are crowds, strike, are struck, are watched or are asked about.
pub const ROLES: u32 = 1_024;

/// Crowds that keep apart from each other.
pub const CROWDS_IN_A_LAYER: u32 = 16;

/// A particle's health, and the damage of one hit.
pub const HEALTH: u32 = 65_535;

/// Emitters that one emitter strikes.
pub const TARGETS: u32 = 32;

/// Pairs of an emitter and one that it strikes.
pub const STRIKES: u32 = crate::kernels::MOST_STRIKES;

/// Emitters that one behaviour watches.
pub const WATCHES: u32 = crate::kernels::WATCHES;

/// Searches and maps of counts on one emitter in a tick.
pub const QUERIES: u32 = 256;

/// Cells of one map of counts.
pub const COUNT_CELLS: u32 = 256 * 256;

/// Cells of all maps of counts in a tick.
pub const COUNTED_CELLS: u32 = 1 << 20;

/// Words of the grids of all crowds and targets. Near this, cells grow.
pub const BOARD_WORDS: u32 = 1 << 24;

/// The radius of a strike, in cells of its target's grid. Those are about as wide as a target.
pub const STRIKE_CELLS: f32 = 64.0;

/// The strength with which anything gives light.
pub const LIGHT: f32 = 1_000.0;

/// Bytes in the uniform of a game's shader.
pub const SHADER_UNIFORM_BYTES: u32 = 8 << 10;

/// Further textures of a game's shader.
pub const SHADER_TEXTURES: usize = 8;

/// Characters in a text that is made into a picture.
pub const TEXT_LENGTH: u32 = 1_000;

/// Its font size.
pub const TEXT_SIZE: f32 = 1_000.0;

/// The pixels of that picture, clear or not.
pub const TEXT_PIXELS: u32 = 4_096 * 4_096;

/// Pixels in one image.
pub const IMAGE_PIXELS: u64 = SIDE as u64 * SIDE as u64;

/// Bytes in an image, a sound or a font file.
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
    assert!(COLLIDERS < 1 << kernels::TALLY_BITS);
};
