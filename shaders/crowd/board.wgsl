// A board is a grid of square cells, of any width, over an emitter's bounds. It is filled afresh on each tick.
// uses: sim/shares

// A place on a board is in 4,096ths of a cell.
const CELL_BITS: u32 = 12u;
const CELL: i32 = 1 << CELL_BITS;
// A particle adds this much to the nodes of a census.
const HEAD: u32 = 64u;

// It has no padding, as a behaviour reads it as a list of words.
struct Board {
    // The corners of the bounds, and the place of the first. There is a margin of cells round them.
    low: vec2i,
    high: vec2i,
    start: vec2i,
    // Cells to a pixel.
    fineness: i32,
    // With no columns, there is no board.
    columns: u32,
    rows: u32,
    // Where the particles' sums or marks start in the scratch words.
    first: u32,
    // Where what is made of the sums starts in `tile_cells`, plane after plane.
    nodes: u32,
    // The width of a cell.
    cell: i32,
}

// The planes of a census: the heads, their mean velocity in 256ths of a pixel a tick, and their slope.
const HEADS: u32 = 0u;
const MEAN_VELOCITY: u32 = 1u;
const SLOPE: u32 = 2u;
const CENSUS_PLANES: u32 = 3u;

// It may be off the board.
fn place_on(board: Board, position: vec2i) -> vec2i {
    return scale2((position >> vec2(4u)) - (board.low >> vec2(4u)), board.fineness) + board.start;
}

// The same for the nearest position in the bounds.
fn place_within(board: Board, position: vec2i) -> vec2i {
    let offset = vec2u(clamp(position, board.low, board.high) - board.low) >> vec2(4u);
    let fineness = u32(board.fineness);
    return vec2i((offset >> vec2(16u)) * fineness + (((offset & vec2(0xffffu)) * fineness) >> vec2(16u))) + board.start;
}

// The number of a place's cell, which is also that of the node at its top left corner.
fn cell_number(board: Board, place: vec2i) -> u32 {
    return u32(place.y >> CELL_BITS) * board.columns + u32(place.x >> CELL_BITS);
}

// From the first node of a cell to each: top left, top right, bottom left, bottom right.
fn corner_steps(board: Board) -> vec4u {
    return vec4(0u, 1u, board.columns, board.columns + 1u);
}

fn plane_start(board: Board, plane: u32) -> u32 {
    return board.nodes + plane * board.columns * board.rows;
}

// How far a place is across its cell, of `WHOLE`.
fn share_of_cell(place: vec2i) -> vec2i {
    return (place >> vec2(CELL_BITS - 8u)) & vec2(WHOLE - 1);
}

// What each corner gets of a particle that is `far` of the way across, out of `whole`.
fn corner_shares(far: vec2i, whole: i32) -> vec4i {
    let near = whole - far;
    return vec4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y);
}
