// What the kernels that change particles share.
// uses: sim/arena

@group(0) @binding(0) var<storage, read_write> page: array<Pack>;
@group(1) @binding(0) var<uniform> batch: Batch;
@group(1) @binding(1) var<storage, read> jobs: array<Job>;
@group(1) @binding(2) var<storage, read> emitters: array<EmitterRow>;

fn store(slot: u32, state: State) {
    let pack = &page[slot >> PACK_BITS];
    pack.position_and_velocity[slot & (PACK - 1u)] = vec4(state.position, state.velocity);
    pack.bend_and_status[slot & (PACK - 1u)] = vec2(state.bend, state.status);
}

fn set_status(slot: u32, status: u32) {
    page[slot >> PACK_BITS].bend_and_status[slot & (PACK - 1u)].y = status;
}
