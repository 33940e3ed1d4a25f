// Makes a sprite of each particle, straight from its state.
// uses: draw/load_style draw/particle_look draw/batch

@group(2) @binding(0) var<storage, read> page: array<Pack>;
@group(3) @binding(0) var<uniform> frame: QuadsUniform;
@group(3) @binding(1) var<storage, read> jobs: array<Job>;
@group(3) @binding(2) var<storage, read> emitters: array<EmitterRow>;
@group(3) @binding(3) var<storage, read> palettes: array<Palette>;
@group(3) @binding(4) var<storage, read> swatches: array<Swatch>;

fn job_of_instance(instance: u32) -> Job {
    var low = 0u;
    var count = frame.job_count;
    while count > 1u {
        let middle = count >> 1u;
        low += select(0u, middle, jobs[low + middle].first_instance <= instance);
        count -= middle;
    }
    return jobs[low];
}

@vertex
fn particle(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Textured {
    let job = job_of_instance(instance);
    let offset = instance - job.first_instance;
    let state = load(job.first_slot + offset);
    if !is_alive(state) {
        return Textured(vec4(2.0, 2.0, 0.0, 1.0), vec2(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    }
    let id = job.first_id + offset;
    let style = load_style(palettes[job.emitter], job, offset, state);
    let quad = quad_for(emitters[job.emitter], palettes[job.emitter], state, id, style, frame.rewind, view.pixel);
    return marked(place_sprite(quad, corner_of(index)), quad.style.x);
}
