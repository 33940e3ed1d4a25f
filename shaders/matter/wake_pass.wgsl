// Wakes each tile that has matter, or is next to one that has.
// uses: matter/tables

@group(0) @binding(0) var<uniform> space: SpaceRow;
@group(0) @binding(1) var<storage, read> marks: array<u32>;
@group(0) @binding(2) var<storage, read_write> wakefulness: array<u32>;

@compute @workgroup_size(LANES)
fn wake(@builtin(global_invocation_id) id: vec3u) {
    let count = space.tiles.x * space.tiles.y;
    if id.x < count {
        // The marks have room past the end, and no tile in the border has one.
        let above = max(id.x, space.tiles.x + 1u) - space.tiles.x;
        let near = marks_round(above) | marks_round(max(id.x, 1u)) | marks_round(id.x + space.tiles.x);
        wakefulness[id.x] = ((wakefulness[id.x] & NEAR_MATTER) * WAS_NEAR_MATTER) | select(0u, NEAR_MATTER, near != 0u);
    }
}

fn marks_round(tile: u32) -> u32 {
    return marks[tile - 1u] | marks[tile] | marks[tile + 1u];
}
