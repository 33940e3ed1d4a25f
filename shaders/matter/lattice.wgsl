// How the GPU reaches the planes of a grid.
// uses: matter/stencil

@group(0) @binding(0) var<uniform> space: SpaceRow;
@group(0) @binding(1) var<storage, read> wakefulness: array<u32>;
@group(0) @binding(2) var<storage, read_write> planes: array<i32>;

// The place in a plane of the cell that this thread is working on.
var<private> cell_index: i32;

fn go_to(cell: vec2u) {
    cell_index = i32(cell.y * cells_across(space) + cell.x);
}

fn plane_at(plane: u32, offset: vec2i) -> i32 {
    return planes[plane * space.plane_words + u32(cell_index + offset.y * i32(cells_across(space)) + offset.x)];
}

fn set_plane(plane: u32, value: i32) {
    planes[plane * space.plane_words + u32(cell_index)] = value;
}

// A workgroup takes a tile.
fn cell_in(tile: vec2u, thread: u32) -> vec2u {
    return tile * vec2(TILE_WIDTH, TILE_HEIGHT) + vec2(thread & (TILE_WIDTH - 1u), thread >> TILE_X_BITS);
}

fn is_awake(cell: vec2u) -> bool {
    return wakefulness[tile_index(space, cell)] != 0u;
}
