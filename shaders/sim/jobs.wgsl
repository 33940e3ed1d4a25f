// How the GPU's work is cut up. src/particles/gpu/schedule.rs plans it.
// uses: sim/tables

// A workgroup takes this many slots of one emitter, so that all its threads read the same table rows.
// It is a block of `LANES` slots for every eight threads.
const GROUP_BITS: u32 = 9u;
const GROUP_SLOTS: u32 = 1u << GROUP_BITS;

// A run of one emitter's slots in one page.
struct Job {
    emitter: u32,
    first_id: u32,
    first_slot: u32,
    slots: u32,
    // Workgroups are numbered through all jobs in turn.
    first_group: u32,
    // And so are slots, for drawing them as instances.
    first_instance: u32,
    // For a birth: where the copy of its parent's particles starts.
    first_parent: u32,
    records: Records,
}

// Where one emitter's contacts are counted during one dispatch: a record for each tally and each shard.
struct Records {
    first_word: u32,
    shards: u32,
    // The workgroup whose first slot is the first of shard 0.
    first_group: u32,
}

// A record's words: five sums, a bit for each word of marks that is not 0, and the marks, which are a
// bit for each slot that entered.
const SUM_X: u32 = 0u;
const SUM_Y: u32 = 1u;
const TOUCHED: u32 = 2u;
const INSIDE: u32 = 3u;
const ENTERED: u32 = 4u;
const SUMMARY: u32 = 5u;
const SUMMARY_WORDS: u32 = 1u << (SHARD_BITS - 10u);
const MARKS: u32 = SUMMARY + SUMMARY_WORDS;
const RECORD_WORDS: u32 = MARKS + (1u << (SHARD_BITS - 5u));

// The records to add to one tally.
struct Gather {
    records: Records,
    tally: u32,
}

// One dispatch.
struct Batch {
    @size(16) jobs: Span,
    // The number of its first workgroup, or the row of its first `Gather`.
    @size(16) first: u32,
}
