// Undoes the carries between a cell's channels, leaving each saturated. It also leaves the counts of
// carries at zero, ready for the next splat.
// uses: draw/grid

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read_write> cells: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> carries: array<vec3u>;

const CHANNEL_SHIFTS: vec3u = vec3(0u, 10u, 20u);
const FULL: vec3u = vec3(1023u);

fn settled(word: u32, out: vec3u) -> u32 {
    let left = (vec3(word >> LEVELS_SHIFT) >> CHANNEL_SHIFTS) & FULL;
    // Held low enough not to overflow, and high enough to outweigh any count of particles.
    let sum = left + (min(out, vec3(1u << 21u)) << vec3(10u)) - vec3(0u, out.r, out.g);
    let placed = min(sum, FULL) << CHANNEL_SHIFTS;
    return (placed.r | placed.g | placed.b) << LEVELS_SHIFT;
}

// One thread for four cells.
@compute @workgroup_size(64)
fn settle(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x * 4u >= grid.cell_stride {
        return;
    }
    let four = thread.y * (grid.cell_stride >> 2u) + thread.x;
    var words = cells[four];
    let flags = (words & vec4(HAS_CARRIES)) << vec4(0u, 1u, 2u, 3u);
    var unsettled = flags.x | flags.y | flags.z | flags.w;
    while unsettled != 0u {
        let which = countTrailingZeros(unsettled);
        unsettled &= unsettled - 1u;
        let word = settled(words[which], carries[4u * four + which]);
        words = select(words, vec4(word), vec4(which) == vec4(0u, 1u, 2u, 3u));
        carries[4u * four + which] = vec3(0u);
        cells[four] = words;
    }
}
