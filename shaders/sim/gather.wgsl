// Adds one dispatch's records to a tally, lists the particles that their marks name, and clears them.
// uses: sim/read

@group(2) @binding(0) var<storage, read_write> counters: array<u32>;
@group(2) @binding(1) var<storage, read> gathers: array<Gather>;
@group(2) @binding(2) var<storage, read_write> tallies: array<Sums>;
@group(2) @binding(3) var<storage, read_write> hits: array<HitRow>;
@group(2) @binding(4) var<storage, read_write> parents: array<HitRow>;

// All threads list one shard together, each taking this many words of its marks.
const WORDS_EACH: u32 = (RECORD_WORDS - MARKS) >> 6u;

var<workgroup> thread_sums: array<Sums, LANES>;

// The entries in so many of a record's parts.
fn entered_in(at: u32, parts: u32) -> u32 {
    var entered = 0u;
    for (var part = 0u; part < parts; part++) {
        entered += counters[at + ENTERED + part];
    }
    return entered;
}

fn sums_of(at: u32) -> Sums {
    let x = widened(bitcast<i32>(counters[at + SUM_X]));
    let y = widened(bitcast<i32>(counters[at + SUM_Y]));
    return Sums(x, y, counters[at + TOUCHED], counters[at + INSIDE], entered_in(at, PARTS));
}

// The shards that one thread adds up and clears.
fn shards_of(records: Records, thread: u32) -> Span {
    let each = (records.shards + LANES - 1u) >> 6u;
    return Span(thread * each, min(thread * each + each, records.shards));
}

fn list_hit(work: Gather, rank: u32, hit: HitRow) {
    if work.list.is_of_parents != 0u {
        parents[work.list.first + 1u + rank] = hit;
    } else {
        hits[work.list.first + rank] = hit;
    }
}

// Lists this thread's part of a shard whose first entry has the rank `first_rank`.
fn list_shard(work: Gather, shard: u32, thread: u32, first_rank: u32) {
    let at = work.records.first_word + shard * RECORD_WORDS;
    let first_word = thread * WORDS_EACH;
    let part = first_word >> 5u;
    if ((counters[at + SUMMARY + part] >> (first_word & 31u)) & ((1u << WORDS_EACH) - 1u)) == 0u {
        return;
    }
    // All of its slots were one workgroup's.
    let group = work.records.first_group + (((shard << SHARD_BITS) + first_word * 32u) >> GROUP_BITS);
    let job = job_of(batch.jobs, group);
    var rank = first_rank + entered_in(at, part);
    for (var word = part * 32u; word < first_word; word++) {
        rank += countOneBits(counters[at + MARKS + word]);
    }
    for (var word = first_word; word < first_word + WORDS_EACH; word++) {
        var marks = counters[at + MARKS + word];
        while marks != 0u && rank < work.list.most {
            let offset = offsets_of(job, group).first + ((word * 32u + countTrailingZeros(marks)) & (GROUP_SLOTS - 1u));
            list_hit(work, rank, hit_of(load(job.first_slot + offset), job.first_id + offset));
            marks &= marks - 1u;
            rank++;
        }
    }
}

fn clear(at: u32) {
    for (var part = 0u; part < PARTS; part++) {
        for (var summary = counters[at + SUMMARY + part]; summary != 0u; summary &= summary - 1u) {
            counters[at + MARKS + part * 32u + countTrailingZeros(summary)] = 0u;
        }
    }
    for (var word = 0u; word < MARKS; word++) {
        counters[at + word] = 0u;
    }
}

// A workgroup takes one tally.
@compute @workgroup_size(LANES)
fn gather(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let work = gathers[batch.first + workgroup.x];
    let own = shards_of(work.records, thread);
    var sums = Sums();
    for (var shard = own.first; shard < own.end; shard++) {
        let at = work.records.first_word + shard * RECORD_WORDS;
        if counters[at + TOUCHED] != 0u {
            sums = add_sums(sums, sums_of(at));
        }
    }
    thread_sums[thread] = sums;
    workgroupBarrier();

    // Earlier dispatches had lower ids, so their entries come first.
    var rank = tallies[work.tally].entered;
    let runs = min(work.records.shards, LANES);
    for (var run = 0u; run < runs && rank < work.list.most; run++) {
        let shards = shards_of(work.records, run);
        let end = rank + thread_sums[run].entered;
        for (var shard = shards.first; rank < min(end, work.list.most); shard++) {
            list_shard(work, shard, thread, rank);
            rank += entered_in(work.records.first_word + shard * RECORD_WORDS, PARTS);
        }
    }
    storageBarrier();

    for (var shard = own.first; shard < own.end; shard++) {
        let at = work.records.first_word + shard * RECORD_WORDS;
        if counters[at + TOUCHED] != 0u {
            clear(at);
        }
    }
    if thread == 0u {
        var total = tallies[work.tally];
        for (var run = 0u; run < runs; run++) {
            total = add_sums(total, thread_sums[run]);
        }
        tallies[work.tally] = total;
        if work.list.is_of_parents != 0u {
            parents[work.list.first].id = total.entered;
        }
    }
}
