// What the kernels for roles share. Each takes the workgroups of a dispatch of the step.
// uses: sim/store crowd/tables

@group(2) @binding(0) var<storage, read> roles: array<RoleRow>;
@group(2) @binding(1) var<storage, read_write> scratch: array<atomic<u32>>;

// The slots of one thread. It takes every `PACK`th, and none unless their emitter has the duty.
struct Share {
    job: Job,
    offsets: Span,
    role: u32,
}

fn share_for(duty: u32, workgroup: u32, thread: u32) -> Share {
    let job = job_of(batch.jobs, batch.first + workgroup);
    let offsets = share_of(offsets_of(job, batch.first + workgroup), thread);
    let role = emitters[job.emitter].role;
    return Share(job, Span(offsets.first, select(0u, offsets.end, (roles[role].duties & duty) != 0u)), role);
}

fn load_shifted(job: Job, offset: u32) -> State {
    return as_shifted(emitters[job.emitter], load(job.first_slot + offset));
}

// Most marks on a crowded cell lose, and need not queue for it.
fn mark(word: u32, value: u32) {
    if atomicLoad(&scratch[word]) < value {
        atomicMax(&scratch[word], value);
    }
}

fn pair_from(word: u32) -> vec2i {
    return bitcast<vec2i>(vec2(atomicLoad(&scratch[word]), atomicLoad(&scratch[word + 1u])));
}

fn store_pair(word: u32, pair: vec2i) {
    atomicStore(&scratch[word], bitcast<u32>(pair.x));
    atomicStore(&scratch[word + 1u], bitcast<u32>(pair.y));
}
