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

fn load(slot: u32) -> State {
    let moving = page[slot >> PACK_BITS].position_and_velocity[slot & (PACK - 1u)];
    let rest = page[slot >> PACK_BITS].bend_and_status[slot & (PACK - 1u)];
    return State(moving.xy, moving.zw, rest.x, rest.y);
}
