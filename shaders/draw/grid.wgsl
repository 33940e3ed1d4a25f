// The cells that small particles are splatted into.
//
// Cells and pixels hold levels: red, green and blue in ten bits each from the low bits up, as `Rgb10a2`
// has them. One word a cell means one atomic for each particle, and a grid that mostly stays in the cache.

struct Grid {
    // The world position of the first cell's corner, and the world size of all the cells.
    origin: vec2i,
    extent: vec2u,
    // Columns and rows of cells: `footprint - 1` more than of pixels.
    cells: vec2u,
    pixels: vec2u,
    // Cells for each world pixel.
    density: i32,
    // How far back along the last tick's motion to draw.
    rewind: i32,
    // A pixel is the sum of a square of cells that is this wide: 1 or 2.
    footprint: u32,
    // Pixels from one row of the picture to the next.
    stride: u32,
    // The levels that every pixel starts from.
    base: u32,
    // Cells from one row to the next. The GPU reads them in fours, and one more.
    cell_stride: u32,
    @size(8) mode: u32,
}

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
