// Answers the game's questions, in three rounds: the least distance and the maps, the lowest id at that
// distance, and then that particle.
// uses: crowd/pass crowd/queries

@group(2) @binding(2) var<storage, read> queries: array<QueryRow>;

override ROUND: u32 = 0u;

fn answer(query: QueryRow, id: u32, state: State) {
    let word = query.first_word;
    if query.kind == COUNTS {
        if ROUND == 0u && cell_in_map(query, state) < query.size.x * query.size.y {
            atomicAdd(&scratch[word + cell_in_map(query, state)], 1u);
        }
        return;
    }
    let best = ~atomicLoad(&scratch[word]);
    if ROUND == 2u {
        if atomicLoad(&scratch[word + 1u]) == ~id {
            store_pair(word + 2u, state.position);
            store_pair(word + 4u, state.velocity);
            store_pair(word + 6u, bitcast<vec2i>(vec2(id, state.status)));
        }
    } else if may_be_nearer(query, state, best) {
        let distance = distance_for(query, state);
        if ROUND == 0u {
            mark(word, ~distance);
        } else if distance == best && best != TOO_FAR {
            mark(word + 1u, ~id);
        }
    }
}

@compute @workgroup_size(LANES)
fn query(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_for(IS_QUERIED, workgroup.x, thread);
    for (var offset = share.offsets.first; offset < share.offsets.end; offset += PACK) {
        let state = load(share.job.first_slot + offset);
        for (var row = roles[share.role].queries.first; row < roles[share.role].queries.end && is_moving(state); row++) {
            answer(queries[row], share.job.first_id + offset, state);
        }
    }
}
