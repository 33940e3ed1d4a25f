// Applies the forces of one space's emitters, and adds each particle to its cell.
// uses: sim/store sim/accelerate matter/transfer

@group(2) @binding(0) var<uniform> space: SpaceRow;
@group(2) @binding(1) var<storage, read> members: array<MemberRow>;
@group(2) @binding(2) var<storage, read> forces: array<PackedForce>;
// Each material's `Deposit`s in turn, as words.
@group(2) @binding(3) var<storage, read_write> deposits: array<atomic<u32>>;
// For each tile, a bit for each material that is in it.
@group(2) @binding(4) var<storage, read_write> marks: array<atomic<u32>>;

fn force_at(index: u32) -> PackedForce {
    return forces[index];
}

fn add_words(first: u32, words: vec4u) {
    atomicAdd(&deposits[first], words.x);
    atomicAdd(&deposits[first + 1u], words.y);
    atomicAdd(&deposits[first + 2u], words.z);
    atomicAdd(&deposits[first + 3u], words.w);
}

fn add_to_cell(material: u32, state: State) {
    let row = cell_row(space, state, 0u);
    if row != 0u {
        let deposit = deposit_of(space, state);
        let first = 8u * (first_row_of(space, material) + row);
        add_words(first, deposit.shares);
        add_words(first + 4u, bitcast<vec4u>(deposit.momenta));
        // Reading first keeps a tile's thousands of particles from queueing at one word.
        let bit = 1u << (material & 31u);
        if (atomicLoad(&marks[row >> (TILE_X_BITS + TILE_Y_BITS)]) & bit) == 0u {
            atomicOr(&marks[row >> (TILE_X_BITS + TILE_Y_BITS)], bit);
        }
    }
}

@compute @workgroup_size(LANES)
fn deposit(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let member = members[job.emitter];
    if member.space != space.number {
        return;
    }
    let emitter = with_forces(emitters[job.emitter], member);
    let share = share_of(offsets_of(job, batch.first + workgroup.x), thread);
    for (var offset = share.first; offset < share.end; offset += PACK) {
        let stored = load(job.first_slot + offset);
        if is_moving(stored) {
            // The step shifts it for good.
            let before = State(shifted(emitter, stored.position), stored.velocity, 0u, stored.status);
            let state = straightened(accelerate(emitter, job.first_id + offset, before));
            store(job.first_slot + offset, State(stored.position, state.velocity, 0u, stored.status));
            add_to_cell(member.material, state);
        }
    }
}
