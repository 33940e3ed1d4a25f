// Sums the state hash.
// uses: sim/read sim/fingerprint

@group(2) @binding(0) var<storage, read_write> partial_hashes: array<atomic<u32>, 2u * PARTIAL_HASHES>;

var<workgroup> group_hash: array<atomic<u32>, 2>;

@compute @workgroup_size(LANES)
fn digest(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let offsets = offsets_of(job, batch.first + workgroup.x);
    var sum = vec2(0u);
    let share = share_of(offsets, thread);
    for (var offset = share.first; offset < share.end; offset += PACK) {
        let state = load(job.first_slot + offset);
        sum += fingerprint(emitters[job.emitter].seed, job.first_id + offset, state);
        if emitters[job.emitter].extra_slots != 0u {
            let own = load(job.first_slot + offset + job.stride);
            sum += own_fingerprint(emitters[job.emitter].seed, job.first_id + offset, state, own);
        }
    }
    atomicAdd(&group_hash[0], sum.x);
    atomicAdd(&group_hash[1], sum.y);
    workgroupBarrier();
    if thread < 2u {
        atomicAdd(&partial_hashes[2u * (workgroup.x & (PARTIAL_HASHES - 1u)) + thread], atomicLoad(&group_hash[thread]));
    }
}
