// Notes where a step has left the particles of an emitter with ribbons.
// uses: sim/read draw/track

@group(2) @binding(0) var<uniform> track: TrackUniform;
@group(2) @binding(1) var<storage, read_write> marks: array<Mark>;
@group(2) @binding(2) var<storage, read_write> track_points: array<vec2i>;

@compute @workgroup_size(LANES)
fn note_places(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let share = share_of(offsets_of(job, batch.first + workgroup.x), thread);
    for (var offset = share.first; offset < share.end && job.emitter == track.emitter; offset += PACK) {
        let id = job.first_id + offset;
        let state = load(job.first_slot + offset);
        if id < track.slots && is_alive(state) {
            let noted = tracked(track, emitters[job.emitter], marks[id], state, id);
            marks[id] = noted.mark;
            track_points[ring_place(id, track.head, 0u)] = noted.mark.position;
            if noted.is_new != 0u {
                track_points[ring_place(id, track.head, 1u)] = noted.start;
            }
        }
    }
}
