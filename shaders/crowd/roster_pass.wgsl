// Lists each particle that can be hit, and notes its move.
// uses: crowd/pass crowd/roster

@compute @workgroup_size(LANES)
fn list(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_for(IS_TARGET, workgroup.x, thread);
    let role = roles[share.role];
    for (var offset = share.offsets.first; offset < share.offsets.end; offset += PACK) {
        let state = load_shifted(share.job, offset);
        if !is_moving(state) {
            continue;
        }
        let id = share.job.first_id + offset;
        let stride = expected_move(emitters[share.job.emitter], id, state);
        let first = role.first_stride + STRIDE_WORDS * id;
        store_pair(first, stride.start);
        store_pair(first + 2u, stride.motion);
        atomicStore(&scratch[first + 4u], stride.key);
        let entries = entries_for(role, stride);
        for (var entry = 0u; entry < entries; entry++) {
            let word = roster_word(role, roster_place(role, stride, way_to_entry(stride, entry, entries)));
            mark(word, ~id);
            if role.depth == 2u {
                mark(word + 1u, id + 1u);
            }
        }
    }
}
