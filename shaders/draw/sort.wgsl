// Makes quads of some emitters' particles, in the order of their bands. It is a counting sort in four rounds.
// uses: sim/read draw/order draw/particle_look draw/load_style

@group(2) @binding(0) var<uniform> order: OrderUniform;
@group(2) @binding(1) var<storage, read> palettes: array<Palette>;
@group(2) @binding(2) var<storage, read> swatches: array<Swatch>;
// Each band's count, which becomes its start; then each particle's turn in its band; then who has each place.
@group(2) @binding(3) var<storage, read_write> words: array<atomic<u32>>;
@group(2) @binding(4) var<storage, read_write> quads: array<Quad>;

const COUNT: u32 = 0u;
const SUM: u32 = 1u;
const PLACE: u32 = 2u;
override ROUND: u32 = COUNT;

// Particles take their turns by a race. In a band with more than this many, that is left as the order.
const MOST_TIES: u32 = 1024u;
const TURNS: u32 = BANDS + 1u;

var<workgroup> totals: array<u32, LANES>;

fn sum_bands(thread: u32) {
    let first = thread * (BANDS / LANES);
    var total = 0u;
    for (var band = first; band < first + BANDS / LANES; band++) {
        total += atomicLoad(&words[band]);
    }
    totals[thread] = total;
    workgroupBarrier();
    var start = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) {
        start += totals[earlier];
    }
    for (var band = first; band < first + BANDS / LANES; band++) {
        start += atomicExchange(&words[band], start);
    }
    if thread == LANES - 1u {
        atomicStore(&words[BANDS], start);
    }
}

fn sort_one(job: Job, offset: u32, state: State) {
    let palette = palettes[job.emitter];
    let who = palette.first_slot + job.first_id + offset;
    let band = band_of(order, emitters[job.emitter], palette, state);
    if ROUND == COUNT {
        atomicStore(&words[TURNS + who], atomicAdd(&words[band], 1u));
        return;
    }
    let places = Span(atomicLoad(&words[band]), atomicLoad(&words[band + 1u]));
    var place = places.first + atomicLoad(&words[TURNS + who]);
    if ROUND == PLACE {
        atomicStore(&words[TURNS + order.slots + place], who);
        return;
    }
    // The first and the last band are out of sight.
    if band == 0u || band == BANDS - 1u {
        return;
    }
    if places.end - places.first <= MOST_TIES {
        place = places.first;
        for (var other = places.first; other < places.end; other++) {
            place += u32(atomicLoad(&words[TURNS + order.slots + other]) < who);
        }
    }
    let style = load_style(palette, job, offset, state);
    quads[place] = quad_for(emitters[job.emitter], palette, state, job.first_id + offset, style, order.rewind, order.pixel);
}

@compute @workgroup_size(LANES)
fn sort(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    if ROUND == SUM {
        sum_bands(thread);
        return;
    }
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let share = share_of(offsets_of(job, batch.first + workgroup.x), thread);
    for (var offset = share.first; offset < share.end && palettes[job.emitter].tags != 0u; offset += PACK) {
        let state = load(job.first_slot + offset);
        if is_alive(state) {
            sort_one(job, offset, state);
        }
    }
}
