// Adds one page's sums to each collider's tally, and reads the first hits from its marks.

@group(0) @binding(0) var<storage, read> tiles: array<Tile>;
@group(0) @binding(1) var<storage, read> parts: array<Part>;
@group(1) @binding(0) var<storage, read> emitters: array<EmitterRow>;
@group(1) @binding(1) var<storage, read> colliders: array<ColliderRow>;
@group(1) @binding(2) var<storage, read> scratch: array<u32>;
@group(1) @binding(3) var<storage, read_write> tallies: array<Tally>;

// Adds a signed word to a 64-bit sum.
fn add_wide(sum: vec2u, word: u32) -> vec2u {
    let low = sum.x + word;
    return vec2(low, sum.y + u32(low < word) - (word >> 31u));
}

// Appends the marked slots of one shard to a tally's hits, until they are full.
fn push_hits(tally: u32, part: Part, shard: u32, first_place: u32) {
    var count = tallies[tally].hit_count;
    let goal = min(HITS, count + scratch[shard + ENTERED]);
    for (var word = 0u; word < MARK_WORDS && count < goal; word++) {
        var marks = scratch[shard + MARKS + word];
        while marks != 0u && count < goal {
            let place = first_place + word * 32u + countTrailingZeros(marks);
            marks &= marks - 1u;
            let state = load(part.first_slot + place);
            tallies[tally].hits[count] =
                HitRow(state.position, state.velocity, part.first_id + place, state.status);
            count++;
        }
    }
    tallies[tally].hit_count = count;
}

// One thread for each collider (x) of each part (y).
@compute @workgroup_size(LANES)
fn gather(@builtin(global_invocation_id) thread: vec3u) {
    let part = parts[thread.y];
    let span = emitters[part.emitter].colliders;
    let index = span.first + thread.x;
    if index >= span.end {
        return;
    }
    var shard = colliders[index].scratch;
    for (var place = 0u; place < part.slots; place += 1u << SHARD_BITS) {
        if scratch[shard + TOUCHED] != 0u {
            tallies[index].sum_x = add_wide(tallies[index].sum_x, scratch[shard + SUM_X]);
            tallies[index].sum_y = add_wide(tallies[index].sum_y, scratch[shard + SUM_Y]);
            tallies[index].touched += scratch[shard + TOUCHED];
            tallies[index].inside += scratch[shard + INSIDE];
            tallies[index].entered += scratch[shard + ENTERED];
            push_hits(index, part, shard, place);
        }
        shard += SHARD_WORDS;
    }
}
