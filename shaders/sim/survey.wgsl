// Counts the slots of each seniority, in the pools that may have to recycle.
// uses: sim/read sim/particle

@group(2) @binding(0) var<storage, read_write> ledgers: array<atomic<u32>>;

var<workgroup> slots: array<atomic<u32>, SENIORITIES>;

@compute @workgroup_size(LANES)
fn survey(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    if emitters[job.emitter].births.recycles != 0u {
        let share = share_of(offsets_of(job, batch.first + workgroup.x), thread);
        for (var offset = share.first; offset < share.end; offset += PACK) {
            atomicAdd(&slots[seniority(status_at(job.first_slot + offset))], 1u);
        }
    }
    workgroupBarrier();
    for (var sort = thread; sort < SENIORITIES; sort += LANES) {
        let count = atomicLoad(&slots[sort]);
        if count != 0u {
            atomicAdd(&ledgers[job.ledger + sort], count);
        }
    }
}
