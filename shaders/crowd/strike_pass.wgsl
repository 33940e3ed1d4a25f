// Has each shot deal its blows.
// uses: crowd/pass crowd/strike

@group(2) @binding(2) var<storage, read> colliders: array<ColliderRow>;
@group(2) @binding(3) var<storage, read> strips: array<StripRow>;
@group(2) @binding(4) var<storage, read> tile_cells: array<u32>;
@group(2) @binding(5) var<uniform> strikes: array<StrikeRow, MOST_STRIKES>;

fn listed(word: u32) -> u32 {
    return atomicLoad(&scratch[word]);
}

// A GPU hides the wait for memory behind other threads.
fn expect(role: u32, first_word: u32, step: u32, count: i32) {}

fn move_of(role: u32, id: u32) -> Stride {
    let word = roles[role].first_stride + STRIDE_WORDS * id;
    return Stride(pair_from(word), pair_from(word + 2u), atomicLoad(&scratch[word + 4u]));
}

fn deal(strike: u32, id: u32, blow: Blow) {
    let word = roles[strikes[strike].role].first_blow + 4u * id;
    atomicAdd(&scratch[word], bitcast<u32>(blow.push.x));
    atomicAdd(&scratch[word + 1u], bitcast<u32>(blow.push.y));
    atomicAdd(&scratch[word + 2u], blow.damage);
    atomicMax(&scratch[word + 3u], blow.tag);
    atomicAdd(&scratch[strikes[strike].tally], 1u);
}

@compute @workgroup_size(LANES)
fn strike(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_for(IS_STRIKER, workgroup.x, thread);
    for (var offset = share.offsets.first; offset < share.offsets.end; offset += PACK) {
        let slot = share.job.first_slot + offset;
        let state = set_off(load_shifted(share.job, offset));
        if !is_moving(state) {
            continue;
        }
        var memory = State();
        if roles[share.role].remembers != 0u {
            memory = load(slot + 3u * share.job.stride);
        }
        let striker = strike_all(emitters[share.job.emitter], share.job.first_id + offset, state, memory);
        if striker.has_hit {
            store(slot, after_striking(load(slot), state, striker));
            if striker.is_spent {
                set_status(slot + share.job.stride, status_at(slot + share.job.stride) | SPENT);
            } else if roles[share.role].remembers != 0u {
                store(slot + 3u * share.job.stride, striker.memory);
            }
        }
    }
}
