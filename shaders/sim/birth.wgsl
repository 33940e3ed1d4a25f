// Gives birth in the slots that are due. It runs before the step, which then moves the newborn too.
// uses: sim/store sim/spawn sim/fate

@group(2) @binding(1) var<storage, read> spawns: array<SpawnRow>;
// The particles of each parent as the last tick left them, since its own births may overwrite them.
@group(2) @binding(2) var<storage, read> parents: array<Pack>;

override OF_CHILDREN: bool = false;

fn parent_at(slot: u32) -> State {
    let moving = parents[slot >> PACK_BITS].position_and_velocity[slot & (PACK - 1u)];
    let rest = parents[slot >> PACK_BITS].bend_and_status[slot & (PACK - 1u)];
    return State(moving.xy, moving.zw, rest.x, rest.y);
}

fn give_birth(emitter: EmitterRow, job: Job, offset: u32) {
    let id = job.first_id + offset;
    var parent = State();
    var row = emitter.births.spawns.first;
    if OF_CHILDREN {
        parent = parent_at(job.first_parent + quotient(id, emitter.parent.children_each));
        if (fate_kept_in(parent) & emitter.parent.trigger) == 0u {
            return;
        }
    } else {
        row = find_spawn(emitter.births, birth_rank(emitter, id));
    }
    let was_alive = is_alive(load(job.first_slot + offset));
    if was_alive && emitter.births.refuses != 0u {
        atomicAdd(&counters[population_word(emitter, id) + 1u], 1u);
        return;
    }
    var state = spawn(row, id);
    if OF_CHILDREN {
        state = inherit(emitter, parent, state);
    }
    state.bend = NEWBORN;
    store(job.first_slot + offset, state);
    if !was_alive {
        atomicAdd(&counters[population_word(emitter, id)], 1u);
    }
}

@compute @workgroup_size(LANES)
fn birth(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let offsets = offsets_of(job, batch.first + workgroup.x);
    let emitter = emitters[job.emitter];
    let share = share_of(offsets, thread);
    for (var offset = share.first; offset < share.end; offset += PACK) {
        give_birth(emitter, job, offset);
    }
}
