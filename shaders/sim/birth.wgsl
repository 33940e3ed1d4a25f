// Gives birth in the slots that have been picked. It runs before the step, which then moves the newborn too.
// uses: sim/store sim/spawn sim/ledger

@group(2) @binding(0) var<storage, read_write> counters: array<atomic<u32>>;
@group(2) @binding(1) var<storage, read> spawns: array<SpawnRow>;
// The particles that died or were hit on the last tick, and have children.
@group(2) @binding(2) var<storage, read> parents: array<HitRow>;
@group(2) @binding(3) var<storage, read> ledgers: array<u32>;
@group(2) @binding(4) var<storage, read> tile_cells: array<u32>;

override OF_CHILDREN: bool = false;

fn newborn(emitter: EmitterRow, rank: u32, id: u32) -> State {
    if OF_CHILDREN {
        return spawn_child(emitter, rank, id);
    }
    return spawn_own(emitter.births, rank, id);
}

@compute @workgroup_size(LANES)
fn birth(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = batch.first + workgroup.x;
    let job = job_of(batch.jobs, group);
    let offsets = offsets_of(job, group);
    let emitter = emitters[job.emitter];
    let found = Vacancies(
        pair_at(job.ledger + TOTAL),
        pair_at(job.ledger + BEFORE_CURSOR),
        ledgers[job.ledger + THRESHOLD],
        birth_count(emitter.births),
    );
    let before_group = pair_at(count_word(job, group));
    let in_group = pair_at(count_word(job, group) + 2u) - before_group;
    let ids = Span(job.first_id + offsets.first, job.first_id + offsets.end);
    let is_due = may_give_birth(emitter.births, found, ids, before_group, in_group);

    let pack = pack_of(Span(offsets.first, select(0u, offsets.end, is_due)), thread);
    var earlier = before_group + sum_before(thread, vacancies_in(job, pack, found.threshold), is_due);
    // Births in free slots, and in the high half those that replaced a particle.
    var born = 0u;
    for (var offset = pack.first; offset < pack.end; offset++) {
        let status = status_at(job.first_slot + offset);
        let own = vacancy(found.threshold, status);
        let rank = birth_rank(emitter.births, found, job.first_id + offset, earlier, own);
        earlier += own;
        if rank < found.births {
            born += select(1u, 1u << 16u, (status & ALIVE) != 0u);
            store(job.first_slot + offset, newborn(emitter, rank, job.first_id + offset));
            if compiles(HAS_EXTRA_SLOTS) && emitter.extra_slots != 0u {
                store(job.first_slot + offset + job.stride, spawn_extras(emitter.births, rank));
            }
            for (var slot = 2u; compiles(HAS_EXTRA_SLOTS) && slot <= emitter.extra_slots; slot++) {
                store(job.first_slot + offset + slot * job.stride, State());
            }
        }
    }
    if born != 0u {
        atomicAdd(&counters[population_word(emitter, ids.first) + GAINED], born & 0xffffu);
    }
    if born > 0xffffu {
        atomicAdd(&counters[population_word(emitter, ids.first) + RECYCLED], born >> 16u);
    }
}
