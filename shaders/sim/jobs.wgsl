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
    // From a particle's slot to its first extra one, and from there to its second.
    stride: u32,
    // Workgroups are numbered through all jobs in turn.
    first_group: u32,
    // And so are slots, for drawing them as instances.
    first_instance: u32,
    // For births: the first word of its emitter's ledger, and the word that counts its own first workgroup.
    ledger: u32,
    first_count: u32,
    records: Records,
}

// Where one emitter's contacts are counted during one dispatch: a record for each tally and each shard.
struct Records {
    first_word: u32,
    shards: u32,
    // The workgroup whose first slot is the first of shard 0.
    first_group: u32,
}

// A record's words. The marks are a bit for each slot that entered. For each part of 1,024 slots there is
// a count of those, and a summary with a bit for each word of marks that is not 0.
const PART_BITS: u32 = 10u;
const PARTS: u32 = 1u << (SHARD_BITS - PART_BITS);
const SUM_X: u32 = 0u;
const SUM_Y: u32 = 1u;
const TOUCHED: u32 = 2u;
const INSIDE: u32 = 3u;
const ENTERED: u32 = 4u;
const SUMMARY: u32 = ENTERED + PARTS;
const MARKS: u32 = SUMMARY + PARTS;
const RECORD_WORDS: u32 = MARKS + (1u << (SHARD_BITS - 5u));

// A shard's `Population`, as words.
const GAINED: u32 = 0u;
const REFUSED: u32 = 1u;
const RECYCLED: u32 = 2u;
const POPULATION_WORDS: u32 = 3u;

// A ledger's words: the number of slots with each seniority, the `Vacancies`, and then a pair of counts
// for each workgroup and one more. The scan turns each pair into the sum of those before it.
const TOTAL: u32 = SENIORITIES;
const BEFORE_CURSOR: u32 = TOTAL + 2u;
const THRESHOLD: u32 = BEFORE_CURSOR + 2u;
const GROUP_COUNTS: u32 = THRESHOLD + 1u;

// One emitter that has births.
struct Scan {
    emitter: u32,
    ledger: u32,
    groups: u32,
    cursor_group: u32,
}

// The records to add to one tally.
struct Gather {
    records: Records,
    tally: u32,
    list: List,
}

// One dispatch.
struct Batch {
    @size(16) jobs: Span,
    // The number of its first workgroup, or the row of its first `Gather` or `Scan`.
    first: u32,
    // The word of the counters at which the counts by tag start.
    tag_counts: u32,
    // The row of the forces at which the behaviours' shared words start.
    @size(8) shared_rows: u32,
}
