// Finds particles in a page of the GPU's arena. Each kernel declares `page` and `jobs` itself, because
// they bind them differently.
// uses: sim/jobs sim/page

// The one of `among` that a workgroup belongs to.
fn job_of(among: Span, group: u32) -> Job {
    var low = among.first;
    var count = among.end - low;
    while count > 1u {
        let middle = count >> 1u;
        low += select(0u, middle, jobs[low + middle].first_group <= group);
        count -= middle;
    }
    return jobs[low];
}

// The slots of a workgroup, counted from the start of its job.
fn offsets_of(job: Job, group: u32) -> Span {
    let first = (group - job.first_group) << GROUP_BITS;
    return Span(first, min(first + GROUP_SLOTS, job.slots));
}

// A thread takes every `PACK`th of these. Eight neighbouring threads so work through one block together,
// a whole pack at a time.
fn share_of(offsets: Span, thread: u32) -> Span {
    let first = offsets.first + (thread >> PACK_BITS) * LANES + (thread & (PACK - 1u));
    return Span(first, min(first + LANES, offsets.end));
}

// For kernels that need the order of ids: a thread takes one pack.
fn pack_of(offsets: Span, thread: u32) -> Span {
    let first = offsets.first + thread * PACK;
    return Span(first, min(first + PACK, offsets.end));
}

fn status_at(slot: u32) -> u32 {
    return page[slot >> PACK_BITS].bend_and_status[slot & (PACK - 1u)].y;
}

// The word of the counters at which the `Population` of a particle's shard starts.
fn population_word(emitter: EmitterRow, id: u32) -> u32 {
    return POPULATION_WORDS * (emitter.first_shard + (id >> SHARD_BITS));
}

fn load(slot: u32) -> State {
    let moving = page[slot >> PACK_BITS].position_and_velocity[slot & (PACK - 1u)];
    let rest = page[slot >> PACK_BITS].bend_and_status[slot & (PACK - 1u)];
    return State(moving.xy, moving.zw, rest.x, rest.y);
}
