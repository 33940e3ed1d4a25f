// Gives each particle of one space the flow of its cell. The step then moves it.
// uses: sim/store matter/transfer

@group(2) @binding(0) var<uniform> space: SpaceRow;
@group(2) @binding(1) var<storage, read> members: array<MemberRow>;
@group(2) @binding(2) var<storage, read> flows: array<Flow>;

@compute @workgroup_size(LANES)
fn carry(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let member = members[job.emitter];
    if member.space != space.number {
        return;
    }
    let share = share_of(offsets_of(job, batch.first + workgroup.x), thread);
    for (var offset = share.first; offset < share.end; offset += PACK) {
        let stored = load(job.first_slot + offset);
        let before = State(shifted(emitters[job.emitter], stored.position), stored.velocity, 0u, stored.status);
        let row = cell_row(space, before, 0u);
        if row != 0u {
            let state = carried(space, flows[first_row_of(space, member.material) + row], job.first_id + offset, before);
            store(job.first_slot + offset, State(stored.position, state.velocity, state.bend, stored.status));
        }
    }
}
