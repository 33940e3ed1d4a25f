// Sums cells into pixels.

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read> cells: array<array<u32, 3>>;
@group(0) @binding(2) var<storage, read_write> picture: array<u32>;

const FULL: vec3u = vec3(0xffffu);

// Rounds a sum to Rgb10a2.
fn pack(sum: vec3u) -> u32 {
    let level = min(sum, FULL) >> vec3(INK_BITS);
    return level.r | (level.g << 10u) | (level.b << 20u);
}

@compute @workgroup_size(64)
fn resolve(@builtin(global_invocation_id) pixel: vec3u) {
    if pixel.x >= grid.pixels.x {
        return;
    }
    var sum = unpack_ink(grid.base) + (1u << (INK_BITS - 1u));
    for (var down = 0u; down < grid.footprint; down++) {
        for (var across = 0u; across < grid.footprint; across++) {
            let cell = &cells[(pixel.y + down) * grid.cells.x + pixel.x + across];
            sum += min(vec3(cell[0], cell[1], cell[2]), FULL);
        }
    }
    picture[pixel.y * grid.stride + pixel.x] = pack(sum);
}
