// The cells that small particles are summed into: the twin of src/particles/splat.rs.

struct Grid {
    origin: vec2i,
    extent: vec2u,
    cells: vec2u,
    pixels: vec2u,
    density: i32,
    rewind: i32,
    footprint: u32,
    stride: u32,
    base: u32,
    cell_stride: u32,
}

// WGSL has no saturating atomic, so a cell's channels may carry into each other. Each add sees the
// carries that it caused, and counts them in a `vec3u` of their own; `settle` can then undo them
// exactly, in whatever order the adds came. A cell holds its levels above two spare bits, one of
// which says that it has any carries.
const LEVELS_SHIFT: u32 = 2u;
const HAS_CARRIES: u32 = 1u;
const EACH_CHANNEL: u32 = 0x100401u;
