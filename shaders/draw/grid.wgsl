// The cells that small particles are summed into: the twin of src/particles/splat.rs.

struct Grid {
    origin: vec2i,
    extent: vec2u,
    cells: vec2u,
    pixels: vec2u,
    base: vec2u,
    density: i32,
    rewind: i32,
    footprint: u32,
    stride: u32,
}

const INK_BITS: u32 = 6u;

// An ink is four 16-bit channels, the last one spare.
fn unpack_ink(ink: vec2u) -> vec3u {
    return vec3(ink.x & 0xffffu, ink.x >> 16u, ink.y & 0xffffu);
}
