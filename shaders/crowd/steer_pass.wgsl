// Gives each agent its velocity. The step then applies its forces, and moves it.
// uses: crowd/pass crowd/steer

@group(2) @binding(2) var<storage, read> tile_cells: array<u32>;

fn nodes_round(board: Board, plane: u32, place: vec2i) -> vec4u {
    let words = plane_start(board, plane) + cell_number(board, place) + corner_steps(board);
    return vec4(tile_cells[words.x], tile_cells[words.y], tile_cells[words.z], tile_cells[words.w]);
}

fn point_for(route: Route, way: u32) -> vec2i {
    return bitcast<vec2i>(vec2(tile_cells[point_word(route, way)], tile_cells[point_word(route, way) + 1u]));
}

fn urge_of(role: u32, id: u32, state: State) -> Urge {
    var urge = Urge();
    if roles[role].goals.size.x != 0u {
        let way = tile_cells[route_word(roles[role].goals, state.position)];
        urge = seeking(roles[role], id, state.position, way, point_for(roles[role].goals, way));
    }
    if roles[role].gait.flies != 0u {
        let census = roles[role].census;
        let place = place_within(census, state.position);
        urge = flocking(roles[role].gait, id, state.velocity, urge, place, nodes_round(census, MEAN_VELOCITY, place), nodes_round(census, SLOPE, place));
    }
    if roles[role].threats.size.x != 0u {
        let way = tile_cells[route_word(roles[role].threats, state.position)];
        urge = fleeing(urge, state.position, way, point_for(roles[role].threats, way));
    }
    return urge;
}

fn jostle_among(so_far: Jostle, role: u32, theirs: u32, id: u32, position: vec2i, way: vec2i) -> Jostle {
    let board = roles[theirs].elbows;
    let among = elbowing(roles[role].gait, roles[theirs].gait, board);
    let place = place_within(board, position);
    var jostle = so_far;
    for (var cells = vec2(-1); cells.y <= 1; cells = select(cells + vec2(1, 0), vec2(-1, cells.y + 1), cells.x == 1)) {
        let word = board.first + 2u * cell_number(board, place + cells * CELL);
        let highest = atomicLoad(&scratch[word]);
        if highest != 0u {
            jostle = jostled(jostle, among, way, elbow_word(place, id), cells, highest);
            jostle = jostled(jostle, among, way, elbow_word(place, id), cells, second_of(highest, atomicLoad(&scratch[word + 1u])));
        }
    }
    return jostle;
}

fn steer_one(role: u32, seed: u32, id: u32, state: State) -> vec2i {
    let urge = urge_of(role, id, state);
    var jostle = Jostle();
    var theirs = role;
    loop {
        if roles[theirs].elbows.columns != 0u {
            jostle = jostle_among(jostle, role, theirs, id, state.position, urge.way);
        }
        continuing {
            theirs = roles[theirs].next_in_layer;
            break if theirs == role;
        }
    }
    var press = vec3(0);
    if roles[role].press.columns != 0u {
        let place = place_in_press(roles[role], id, state);
        press = press_at(place, nodes_round(roles[role].press, 0u, place));
    }
    return steered(roles[role].gait, seed, id, state.velocity, urge, jostle, press);
}

@compute @workgroup_size(LANES)
fn steer(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_for(IS_STEERED, workgroup.x, thread);
    for (var offset = share.offsets.first; offset < share.offsets.end; offset += PACK) {
        var stored = load(share.job.first_slot + offset);
        if is_moving(stored) {
            let emitter = share.job.emitter;
            stored.velocity = steer_one(share.role, emitters[emitter].births.seed, share.job.first_id + offset, as_shifted(emitters[emitter], stored));
            store(share.job.first_slot + offset, stored);
        }
    }
}
