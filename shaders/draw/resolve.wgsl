// Sums cells into pixels.

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read> carries: array<vec3u>;
@group(0) @binding(3) var<storage, read_write> picture: array<u32>;

const COLUMN: u32 = 16u;
const FULL: vec3u = vec3(1023u);

fn unpack(levels: u32) -> vec3u {
    return (vec3(levels) >> CHANNEL_SHIFTS) & FULL;
}

fn pack(sum: vec3u) -> u32 {
    let placed = min(sum, FULL) << CHANNEL_SHIFTS;
    return placed.r | placed.g | placed.b;
}

fn cell_at(x: u32, y: u32) -> vec3u {
    let cell = y * grid.cells.x + x;
    let word = cells[cell];
    var sum = unpack(word >> LEVELS_SHIFT);
    if (word & HAS_CARRIES) != 0u {
        let out = carries[cell];
        // Held low enough not to overflow, and high enough to outweigh any count of particles.
        sum += (min(out, vec3(1u << 21u)) << vec3(10u)) - vec3(0u, out.r, out.g);
    }
    return min(sum, FULL);
}

fn sum_across(x: u32, y: u32) -> vec3u {
    return cell_at(x, y) + cell_at(x + grid.footprint - 1u, y) * (grid.footprint - 1u);
}

// Each thread goes down a column, so that a row's sum serves the pixels above and below it.
@compute @workgroup_size(64)
fn resolve(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.pixels.x {
        return;
    }
    let base = unpack(grid.base);
    let extra = grid.footprint - 1u;
    let top = thread.y * COLUMN;
    var above = sum_across(thread.x, top);
    for (var y = top; y < min(top + COLUMN, grid.pixels.y); y++) {
        let below = sum_across(thread.x, y + extra);
        picture[y * grid.stride + thread.x] = pack(base + above * extra + below);
        above = below;
    }
}
