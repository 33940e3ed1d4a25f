// Adds up the counts of one emitter's workgroups, so that each knows how many vacancies come before it.
// uses: sim/write_ledger

// A workgroup takes one emitter, and each of its threads a run of counts.
@compute @workgroup_size(LANES)
fn scan(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let work = scans[batch.first + workgroup.x];
    let counts = work.ledger + GROUP_COUNTS;
    let each = (work.groups + LANES - 1u) >> 6u;
    let groups = Span(thread * each, min(thread * each + each, work.groups));
    var own = vec2(0u);
    for (var group = groups.first; group < groups.end; group++) {
        own += pair_at(counts + 2u * group);
    }
    var sum = sum_before(thread, own, groups.first < groups.end);
    for (var group = groups.first; group < groups.end; group++) {
        let count = pair_at(counts + 2u * group);
        set_pair(counts + 2u * group, sum);
        if group == work.cursor_group {
            set_pair(work.ledger + BEFORE_CURSOR, pair_at(work.ledger + BEFORE_CURSOR) + sum);
        }
        sum += count;
    }
    if groups.first < groups.end && groups.end == work.groups {
        set_pair(counts + 2u * work.groups, sum);
        set_pair(work.ledger + TOTAL, sum);
        let births = birth_count(emitters[work.emitter].births);
        counters[population_word(emitters[work.emitter], 0u) + REFUSED] += refusals(births, sum);
    }
}
