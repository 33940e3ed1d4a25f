// Makes the pieces of one emitter's ribbons. Those that are left over stay clear, and have no size.
// uses: sim/read draw/particle_ribbon draw/load_style

@group(2) @binding(0) var<uniform> own_ribbon: RibbonUniform;
@group(2) @binding(1) var<storage, read> swatches: array<Swatch>;
@group(2) @binding(2) var<storage, read> alongs: array<f32>;
@group(2) @binding(3) var<storage, read> marks: array<Mark>;
@group(2) @binding(4) var<storage, read> track_points: array<vec2i>;
@group(2) @binding(5) var<storage, read_write> pieces: array<RibbonPiece>;

@compute @workgroup_size(LANES)
fn cut_pieces(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let share = share_of(offsets_of(job, batch.first + workgroup.x), thread);
    for (var offset = share.first; offset < share.end && job.emitter == own_ribbon.track.emitter; offset += PACK) {
        let id = job.first_id + offset;
        let state = load(job.first_slot + offset);
        if id >= own_ribbon.track.slots || !is_alive(state) {
            continue;
        }
        let style = load_style(own_ribbon.palette, job, offset, state);
        let head = ribbon_head(own_ribbon, emitters[job.emitter], marks[id], state, id, style);
        for (var index = 0u; index < own_ribbon.pieces; index++) {
            if has_piece(head, index) {
                pieces[id * own_ribbon.pieces + index] = ribbon_piece(own_ribbon, head, index);
            }
        }
    }
}
