// Runs one stage, other than the sweeps and those with walls, on each tile that is awake.
// uses: matter/lattice matter/relax matter/flow

@group(0) @binding(3) var<uniform> materials: array<MaterialRow, MATERIALS>;
@group(0) @binding(4) var<storage, read> marks: array<u32>;
@group(0) @binding(5) var<storage, read_write> deposits: array<Deposit>;
@group(0) @binding(6) var<storage, read_write> flows: array<Flow>;

// In the order that they run.
override STAGE: u32 = 0u;

fn unknown_at(plane: u32, offset: vec2i) -> i32 {
    return plane_at(plane, offset);
}

fn has_material(tile: u32, material: u32) -> bool {
    return ((marks[tile] >> (material & 31u)) & 1u) != 0u;
}

fn fetch_unknown(plane: u32) {
    let index = cell_index + space.moved;
    var stress = 0;
    if index >= 0 && u32(index) < space.plane_words {
        stress = planes[plane * space.plane_words + u32(index)];
    }
    set_plane(plane + EARLIER, stress);
}

// It leaves the deposits empty for the next tick.
fn absorb_all(tile: u32, thread: u32) {
    absorb(materials[0], Deposit(), true);
    for (var material = 0u; material < space.materials; material++) {
        if has_material(tile, material) {
            let row = first_row_of(space, material) + tile * LANES + thread;
            absorb(materials[material], deposits[row], false);
            deposits[row] = Deposit();
        }
    }
    for (var plane = PRESSURE; plane <= CROWDING; plane++) {
        fetch_unknown(plane);
    }
}

fn publish(tile: u32, thread: u32) {
    for (var material = 0u; material < space.materials; material++) {
        if has_material(tile, material) {
            flows[first_row_of(space, material) + tile * LANES + thread] = flow_of(space, materials[material]);
        }
    }
}

@compute @workgroup_size(LANES)
fn stage(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile = workgroup.y * space.tiles.x + workgroup.x;
    if wakefulness[tile] == 0u {
        return;
    }
    go_to(cell_in(workgroup.xy, thread));
    if STAGE == 0u {
        absorb_all(tile, thread);
    } else if STAGE == 1u {
        survey_nodes();
    } else if STAGE == 2u {
        survey_cells();
    } else if STAGE == 3u {
        link_faces(space);
    } else if STAGE == 4u {
        pose_equations(space);
    } else if STAGE == 5u {
        stress_faces();
    } else if STAGE == 6u {
        extend_to_surface();
    } else {
        publish(tile, thread);
    }
}
