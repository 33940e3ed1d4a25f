// Runs one of the stages that know of the walls or add to the report.
// uses: matter/lattice matter/reports

@group(0) @binding(3) var<storage, read> walls: array<WallRow>;
@group(0) @binding(4) var<storage, read> colliders: array<ColliderRow>;
@group(0) @binding(5) var<storage, read> tile_cells: array<u32>;
@group(0) @binding(6) var<storage, read> probes: array<ProbeRow>;
@group(0) @binding(7) var<storage, read_write> words: array<atomic<i32>>;

// 0 finds the walls, 1 sums their loads, and 2 takes the probes' samples, with a workgroup for each probe.
override STAGE: u32 = 0u;

fn report(word: u32, value: i32) {
    atomicAdd(&words[word], value);
}

fn find_wall(tile: vec2u, position: vec2i) {
    let low = node_position(space, cell_in(tile, 0u));
    let high = node_position(space, cell_in(tile, LANES - 1u));
    var nearest = no_wall(space);
    for (var wall = space.first_wall; wall < space.end_wall; wall++) {
        if is_wall_near(space, wall, low, high) && is_wall_near(space, wall, position, position) {
            nearest = nearer_wall(space, nearest, wall, position);
        }
    }
    note_wall(space, nearest, velocity_of_wall(space, nearest, position));
}

@compute @workgroup_size(LANES)
fn stage(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let cell = cell_in(workgroup.xy, thread);
    if STAGE == 2u {
        take_sample(space, probes[space.first_probe + workgroup.x], thread);
    } else if is_awake(cell) {
        go_to(cell);
        if STAGE == 0u {
            find_wall(workgroup.xy, node_position(space, cell));
        } else {
            load_walls(space, node_position(space, cell));
        }
    }
}
