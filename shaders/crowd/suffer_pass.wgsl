// Has each particle take its blows. The step then ends those that are slain.
// uses: crowd/pass crowd/roster sim/health

@compute @workgroup_size(LANES)
fn suffer(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_for(IS_TARGET, workgroup.x, thread);
    for (var offset = share.offsets.first; offset < share.offsets.end; offset += PACK) {
        let word = roles[share.role].first_blow + 4u * (share.job.first_id + offset);
        let rest = bitcast<vec2u>(pair_from(word + 2u));
        let blow = Blow(pair_from(word), rest.x, rest.y);
        if any(blow.push != vec2(0)) || any(rest != vec2(0u)) {
            let slot = share.job.first_slot + offset;
            store(slot, struck(load(slot), blow));
            if (emitters[share.job.emitter].features & HAS_HEALTH) != 0u {
                set_status(slot + share.job.stride, wounded(status_at(slot + share.job.stride), blow.damage));
            }
            atomicAdd(&scratch[roles[share.role].taken], split_damage(blow).x);
            atomicAdd(&scratch[roles[share.role].taken + 1u], split_damage(blow).y);
        }
    }
}
