// The cells that small particles are splatted into.
//
// Cells and pixels hold levels: red, green and blue in ten bits each from the low bits up, as `Rgb10a2`
// has them. One word a cell means one atomic for each particle, and a grid that mostly stays in the cache.
//
// Particles of each width have a plane of cells, so that emitters of different sizes make one picture. Things that
// are drawn between the emitters of one splat are its covers. A tile of cells that they touch is kept apart, as a patch
// for what lies under each and one for what lies over them all. The patches are further rows of the planes and the picture.

struct Grid {
    // The world position of the first cell's corner, and the world size of all the cells.
    origin: vec2i,
    extent: vec2u,
    // Columns and rows of cells, without the patches. The last particles of each reach back into the picture.
    cells: vec2u,
    // Those of the picture, with the patches.
    pixels: vec2u,
    // Cells for each world pixel.
    density: i32,
    // How far back along the last tick's motion to draw.
    rewind: i32,
    // A pixel is the sum of a square of cells from each plane. This has a bit for each width of square, from 1 to 3.
    footprints: u32,
    // Pixels from one row of the picture to the next.
    stride: u32,
    // The levels that every pixel starts from.
    base: u32,
    // Cells from one row to the next. The GPU reads them in fours, and one more.
    cell_stride: u32,
    mode: u32,
    // Cells from one plane to the next.
    plane_stride: u32,
    // Tiles from one row to the next, or 0 if there are no covers.
    tile_stride: u32,
    // A row has two to the power of this many patches.
    @size(12) patch_shift: u32,
}

// What lies over one tile.
struct Covering {
    // A bit for each cover that touches it.
    covers: u32,
    first_patch: u32,
}

const WIDEST_FOOTPRINT: u32 = 3u;
const SPLAT_TILE_SHIFT: u32 = 4u;
// A patch has room round its tile for the widest footprint, and for a clear pixel on each side.
const PATCH_SIDE: u32 = (1u << SPLAT_TILE_SHIFT) + WIDEST_FOOTPRINT + 1u;

// Kinds of `Grid.mode`. Light is summed.
const OF_LIGHT: u32 = 0u;
// So is a liquid, whose channels are its volume, and that times its foam and its place along its colours.
const OF_LIQUID: u32 = 1u;
// A cell keeps the solid particle with the highest word: a height of 8 bits, and 8 bits of each channel.
const OF_SOLIDS: u32 = 2u;

// The pixel that shows such a word.
fn solid_pixel(word: u32) -> u32 {
    let levels = (word & 0xffu) | ((word & 0xff00u) << 2u) | ((word & 0xff0000u) << 4u);
    return levels | select(0u, 3u << 30u, word != 0u);
}

// Pixels that one thread of the resolve takes, down a column.
const COLUMN: u32 = 16u;

// Adds channel by channel. One that overflows stays at 1023, and leaves the others alone.
fn add_levels(a: u32, b: u32) -> u32 {
    const TOP: u32 = EACH_CHANNEL << 9u;
    let low = (a & ~TOP) + (b & ~TOP);
    let overflows = ((a & b) | ((a | b) & low)) & TOP;
    return low | ((a | b) & TOP) | (overflows - (overflows >> 9u));
}

// WGSL has no saturating atomic, so a cell's channels may carry into each other. Each add sees the
// carries that it caused, and counts them in a `vec3u` of their own; `settle` can then undo them
// exactly, in whatever order the adds came. A cell holds its levels above two spare bits, one of
// which says that it has any carries.
const LEVELS_SHIFT: u32 = 2u;
const HAS_CARRIES: u32 = 1u;
// The lowest bit of each channel.
const EACH_CHANNEL: u32 = 0x100401u;
