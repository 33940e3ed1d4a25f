// What the kernels that find slots for births share. They run in this order: the survey if a pool may
// have to recycle, the count, the scan, and the births themselves.
// uses: sim/arena sim/vacancies

var<workgroup> thread_counts: array<vec2u, LANES>;

// The sum of `own` over the threads before this one. All threads of a workgroup call it together.
fn sum_before(thread: u32, own: vec2u, is_needed: bool) -> vec2u {
    thread_counts[thread] = own;
    workgroupBarrier();
    var sum = vec2(0u);
    for (var earlier = 0u; earlier < select(0u, thread, is_needed); earlier++) {
        sum += thread_counts[earlier];
    }
    return sum;
}

fn pair_at(word: u32) -> vec2u {
    return vec2(ledgers[word], ledgers[word + 1u]);
}

fn count_word(job: Job, group: u32) -> u32 {
    return job.first_count + 2u * (group - job.first_group);
}

fn vacancies_in(job: Job, offsets: Span, threshold: u32) -> vec2u {
    var count = vec2(0u);
    for (var offset = offsets.first; offset < offsets.end; offset++) {
        count += vacancy(threshold, status_at(job.first_slot + offset));
    }
    return count;
}
