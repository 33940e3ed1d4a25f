// Adds each particle to its press, its elbows and its census.
// uses: crowd/pass crowd/count

fn add_to_corners(words: vec4u, values: vec4u) {
    atomicAdd(&scratch[words.x], values.x);
    atomicAdd(&scratch[words.y], values.y);
    atomicAdd(&scratch[words.z], values.z);
    atomicAdd(&scratch[words.w], values.w);
}

fn count_one(role: RoleRow, id: u32, state: State) {
    if role.press.columns != 0u {
        let place = place_in_press(role, id, state);
        add_to_corners(role.press.first + cell_number(role.press, place) + corner_steps(role.press), press_shares(role, place, state));
    }
    if role.elbows.columns != 0u {
        let place = place_within(role.elbows, state.position);
        let word = role.elbows.first + 2u * cell_number(role.elbows, place);
        mark(word, elbow_word(place, id));
        mark(word + 1u, ~elbow_word(place, id));
    }
    if role.census.columns != 0u {
        let place = place_within(role.census, state.position);
        let words = role.census.first + 3u * (cell_number(role.census, place) + corner_steps(role.census));
        let shares = census_shares(place, state);
        add_to_corners(words, vec4u(shares));
        add_to_corners(words + 1u, bitcast<vec4u>(shares * census_velocity(state).x));
        add_to_corners(words + 2u, bitcast<vec4u>(shares * census_velocity(state).y));
    }
}

@compute @workgroup_size(LANES)
fn count(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_for(IS_COUNTED, workgroup.x, thread);
    for (var offset = share.offsets.first; offset < share.offsets.end; offset += PACK) {
        let state = load_shifted(share.job, offset);
        if is_moving(state) {
            count_one(roles[share.role], share.job.first_id + offset, state);
        }
    }
}
