// Adds one dispatch's records to a tally, reads its first hits from their marks, and clears them.
// uses: sim/read

@group(2) @binding(0) var<storage, read_write> counters: array<u32>;
@group(2) @binding(1) var<storage, read> gathers: array<Gather>;
@group(2) @binding(2) var<storage, read_write> tallies: array<Tally>;

var<workgroup> thread_sums: array<Sums, LANES>;

fn sums_of(at: u32) -> Sums {
    let x = widened(bitcast<i32>(counters[at + SUM_X]));
    let y = widened(bitcast<i32>(counters[at + SUM_Y]));
    return Sums(x, y, counters[at + TOUCHED], counters[at + INSIDE], counters[at + ENTERED]);
}

// `mark` counts slots from the start of the records' first shard.
fn hit_at(records: Records, mark: u32) -> HitRow {
    let group = records.first_group + (mark >> GROUP_BITS);
    let job = job_of(batch.jobs, group);
    let offset = offsets_of(job, group).first + (mark & (GROUP_SLOTS - 1u));
    return hit_of(load(job.first_slot + offset), job.first_id + offset);
}

// Clears the words of marks that a word of the summary names. Returns the rank of the next hit.
fn take_marks(work: Gather, shard: u32, summary_word: u32, first_rank: u32) -> u32 {
    let at = work.records.first_word + shard * RECORD_WORDS;
    var rank = first_rank;
    var summary = counters[at + SUMMARY + summary_word];
    counters[at + SUMMARY + summary_word] = 0u;
    while summary != 0u {
        let word = summary_word * 32u + countTrailingZeros(summary);
        summary &= summary - 1u;
        var marks = counters[at + MARKS + word];
        counters[at + MARKS + word] = 0u;
        while marks != 0u && rank < HITS {
            let mark = (shard << SHARD_BITS) + word * 32u + countTrailingZeros(marks);
            marks &= marks - 1u;
            tallies[work.tally].hits[rank] = hit_at(work.records, mark);
            rank++;
        }
    }
    return rank;
}

// A workgroup takes one tally, and each of its threads a run of shards.
@compute @workgroup_size(LANES)
fn gather(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let work = gathers[batch.first + workgroup.x];
    let each = (work.records.shards + LANES - 1u) >> 6u;
    let shards = Span(thread * each, min(thread * each + each, work.records.shards));
    var sums = Sums();
    if thread == 0u {
        sums = tallies[work.tally].sums;
    }
    var rank = sums.entered;
    for (var shard = shards.first; shard < shards.end; shard++) {
        let at = work.records.first_word + shard * RECORD_WORDS;
        if counters[at + TOUCHED] != 0u {
            sums = add_sums(sums, sums_of(at));
        }
    }
    thread_sums[thread] = sums;
    workgroupBarrier();

    // The threads before this one have lower ids, so their hits come first. The last has the total.
    if sums.touched != 0u || thread == LANES - 1u {
        for (var earlier = 0u; earlier < min(thread, work.records.shards); earlier++) {
            rank += thread_sums[earlier].entered;
            sums = add_sums(sums, thread_sums[earlier]);
        }
    }
    if thread == LANES - 1u {
        tallies[work.tally].sums = sums;
    }
    for (var shard = shards.first; shard < shards.end; shard++) {
        let at = work.records.first_word + shard * RECORD_WORDS;
        if counters[at + TOUCHED] != 0u {
            for (var word = 0u; word < select(0u, SUMMARY_WORDS, counters[at + ENTERED] != 0u); word++) {
                rank = take_marks(work, shard, word, rank);
            }
            for (var word = 0u; word < SUMMARY; word++) {
                counters[at + word] = 0u;
            }
        }
    }
}
