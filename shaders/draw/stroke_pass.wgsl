// Draws each particle's way since the last frame, for its trail.
// uses: sim/read draw/trail draw/load_style

@group(2) @binding(0) var<uniform> grid: Grid;
@group(2) @binding(1) var<uniform> trail: TrailUniform;
@group(2) @binding(2) var<uniform> own_palette: Palette;
@group(2) @binding(3) var<storage, read> colors: array<SplatColor>;
@group(2) @binding(4) var<storage, read_write> marks: array<Mark>;
@group(2) @binding(5) var<storage, read_write> strokes: array<atomic<u32>>;

fn stroke_one(job: Job, offset: u32, state: State) {
    let id = job.first_id + offset;
    let emitter = emitters[job.emitter];
    let slot = ((id / LANES) >> trail.thinning) * LANES + (id & (LANES - 1u));
    let last = marks[slot];
    let mark = mark_at(trail.marking, emitter, last, state, id, shown_position(emitter, state, grid.rewind));
    marks[slot] = mark;
    let stroke = stroke_of(grid, trail, emitter, last, mark, state);
    let style = load_style(own_palette, job, offset, state);
    let levels = rounded(styled_color(colors[styled_shade(emitter, own_palette, state, id, style)], style), dither(id));
    for (var index = 1u; index < stroke.samples; index++) {
        let share = sample_share(stroke, index);
        let spot = stroke_spot(grid, emitter, own_palette, stroke, share);
        for (var corner = 0u; corner < stroke_corners(grid); corner++) {
            let pixel = stroke_pixel(grid, spot, corner);
            if pixel != NO_PIXEL {
                atomicMax(&strokes[pixel], stroke_word(stroke, share, levels));
            }
        }
    }
}

// Each thread takes one lane of every block, so that all have as much to do when blocks are left out.
@compute @workgroup_size(LANES)
fn draw_strokes(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let offsets = offsets_of(job, batch.first + workgroup.x);
    for (var offset = offsets.first + thread; offset < offsets.end && job.emitter == trail.emitter; offset += LANES) {
        if (((job.first_id + offset) / LANES) & ((1u << trail.thinning) - 1u)) == 0u {
            let state = load(job.first_slot + offset);
            if is_alive(state) {
                stroke_one(job, offset, state);
            }
        }
    }
}
