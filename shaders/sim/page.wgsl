// How the GPU stores particles.
// uses: sim/tables

const PACK_BITS: u32 = 3u;
const PACK: u32 = 1u << PACK_BITS;

// Eight neighbouring threads read a whole cache line at once, and each particle takes two wide loads.
struct Pack {
    position_and_velocity: array<vec4i, PACK>,
    bend_and_status: array<vec2u, PACK>,
}
