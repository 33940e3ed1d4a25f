// One tick for each live particle: forces, its behaviour, motion, colliders, then ageing.
// uses: sim/store sim/accelerate sim/collide sim/fate sim/no_behaviour

// Each shard's `Population`, then the counts by tag, then the records of contacts.
@group(2) @binding(0) var<storage, read_write> counters: array<atomic<u32>>;
@group(2) @binding(1) var<storage, read> forces: array<PackedForce>;
@group(2) @binding(2) var<storage, read> colliders: array<ColliderRow>;
@group(2) @binding(3) var<storage, read> strips: array<StripRow>;
@group(2) @binding(4) var<storage, read> tile_cells: array<u32>;
// The start of `forces` again. A software adapter reads a uniform buffer several times faster.
@group(2) @binding(5) var<uniform> first_forces: array<PackedForce, UNIFORM_FORCES>;

var<private> emitter_index: u32;
var<private> held_emitter: EmitterRow;
// This workgroup's record for tally 0, the words from there to the next tally's, and what to add to an
// id to get its mark.
var<private> first_record: u32;
var<private> record_stride: u32;
var<private> id_to_mark: u32;
// The damage that colliders have done to the particle that is being stepped.
var<private> harm_done: u32;

// Sums and marks do not depend on the order of threads. The gather reads them.
fn record(tally: u32, id: u32, state: State, inside: bool, entered: bool) {
    let at = first_record + tally * record_stride;
    let coarse = bitcast<vec2u>(shrink2(state.position, CENTROID_SHIFT));
    atomicAdd(&counters[at + SUM_X], coarse.x);
    atomicAdd(&counters[at + SUM_Y], coarse.y);
    atomicAdd(&counters[at + TOUCHED], 1u);
    if inside {
        atomicAdd(&counters[at + INSIDE], 1u);
    }
    if entered {
        let mark = (id + id_to_mark) & ((1u << SHARD_BITS) - 1u);
        atomicAdd(&counters[at + ENTERED + (mark >> PART_BITS)], 1u);
        atomicOr(&counters[at + SUMMARY + (mark >> PART_BITS)], 1u << ((mark >> 5u) & 31u));
        atomicOr(&counters[at + MARKS + (mark >> 5u)], 1u << (mark & 31u));
    }
    if compiles(HAS_TAG_COUNTS) && (own_emitter().features & HAS_TAG_COUNTS) != 0u {
        let word = batch.tag_counts + own_emitter().first_tag_word + tag_word(tally, state);
        atomicAdd(&counters[word], u32(inside));
        atomicAdd(&counters[word + 1u], u32(entered));
    }
}

fn hurt(id: u32, damage: u32) {
    harm_done += damage;
}

fn force_at(index: u32) -> PackedForce {
    if compiles(HAS_LATE_FORCES) {
        return forces[index];
    }
    return first_forces[index];
}

// A step with bounces is short of scalar registers, so it reads each field only when it needs it.
fn own_emitter() -> EmitterRow {
    if compiles(HAS_BOUNCES) {
        return emitters[emitter_index];
    }
    return held_emitter;
}

fn run_behaviour(job: Job, offset: u32, before: State, state: State) -> Behaved {
    let own_slot = job.first_slot + job.stride + offset;
    let given = Behaving(state, load(own_slot), job.first_id + offset, before.bend);
    let behaved = behave(given, batch.shared_rows + own_emitter().first_shared_row);
    if WRITES_OWN {
        store(own_slot, behaved.own);
    }
    if WRITES_STYLE && own_emitter().extra_slots >= 2u {
        store(own_slot + job.stride, behaved.style);
    }
    return behaved;
}

fn move_on(id: u32, before: State, pushed: State) -> State {
    var state = travel(own_emitter(), pushed);
    if compiles(HAS_STREAM) && is_newborn(before) {
        state = cut_short(own_emitter(), before, state);
    }
    if compiles(HAS_COLLIDERS) && is_near_colliders(own_emitter(), before.position, state.position) {
        state = collide(own_emitter(), id, before, state);
    }
    return state;
}

fn step_particle(job: Job, offset: u32, stored: State) -> State {
    let id = job.first_id + offset;
    var before = stored;
    if compiles(HAS_SHIFT) && !is_newborn(before) {
        before.position = shifted(own_emitter(), before.position);
    }
    if compiles(HAS_DELAYS) {
        before = set_off(before);
        if is_waiting(before) {
            return wait(own_emitter(), before);
        }
    }
    var state = accelerate(own_emitter(), id, without_marker(before));
    var has_event = false;
    if BEHAVES {
        let behaved = run_behaviour(job, offset, before, state);
        state = behaved.state;
        has_event = behaved.event != 0u;
        before.position = start_of_move(own_emitter(), before, state.position);
    }
    let has_health = compiles(HAS_HEALTH) && (own_emitter().features & HAS_HEALTH) != 0u;
    var vitals = 0u;
    if has_health {
        vitals = status_at(job.first_slot + job.stride + offset);
        harm_done = 0u;
    }
    let goes_on = (!BEHAVES || is_alive(state)) && !(has_health && is_slain(own_emitter().health, vitals));
    if goes_on {
        state = move_on(id, before, state);
    } else {
        state = halted(state);
    }
    if compiles(HAS_WRAPS) {
        state.position = wrap(own_emitter(), state);
    }
    let was_killed = goes_on && !is_alive(state);
    var was_slain = false;
    if has_health {
        let after = wounded(recovered(vitals), harm_done);
        if after != vitals {
            set_status(job.first_slot + job.stride + offset, after);
        }
        was_slain = is_slain(own_emitter().health, after);
        state.status &= select(~0u, ~ALIVE, was_slain);
    }
    state.status = grow_older(own_emitter(), id, state);
    if compiles(HAS_FATES) && (has_fate(state) || has_event) {
        record_fates(own_emitter(), id, state, Befallen(was_killed, was_slain, has_event));
    }
    return state;
}

@compute @workgroup_size(LANES)
fn step_group(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = batch.first + workgroup.x;
    let job = job_of(batch.jobs, group);
    let offsets = offsets_of(job, group);
    emitter_index = job.emitter;
    if !compiles(HAS_BOUNCES) {
        held_emitter = emitters[job.emitter];
    }
    let groups_before = group - job.records.first_group;
    first_record = job.records.first_word + (groups_before >> (SHARD_BITS - GROUP_BITS)) * RECORD_WORDS;
    record_stride = job.records.shards * RECORD_WORDS;
    id_to_mark = (groups_before << GROUP_BITS) - (job.first_id + offsets.first);

    var deaths = 0u;
    let share = share_of(offsets, thread);
    for (var offset = share.first; offset < share.end; offset += PACK) {
        var state = load(job.first_slot + offset);
        if is_alive(state) {
            state = step_particle(job, offset, state);
            deaths += u32(!is_alive(state));
            store(job.first_slot + offset, state);
        }
    }
    if deaths != 0u {
        atomicSub(&counters[population_word(own_emitter(), job.first_id + offsets.first) + GAINED], deaths);
    }
}
