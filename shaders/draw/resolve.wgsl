// Sums cells into pixels, four at a time.
// uses: draw/grid

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read> cells: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> picture: array<vec4u>;

fn add_four(a: vec4u, b: vec4u) -> vec4u {
    if grid.mode == OF_SOLIDS {
        return max(a, b);
    }
    return vec4(add_levels(a.x, b.x), add_levels(a.y, b.y), add_levels(a.z, b.z), add_levels(a.w, b.w));
}

// The sum of the first `count` of three.
fn add_first(count: u32, a: vec4u, b: vec4u, c: vec4u) -> vec4u {
    return add_four(add_four(a, b * u32(count > 1u)), c * u32(count > 2u));
}

fn sum_across(four: u32, footprint: u32) -> vec4u {
    let shift = vec4(select(LEVELS_SHIFT, 0u, grid.mode == OF_SOLIDS));
    let here = cells[four] >> shift;
    let next = cells[four + 1u].xy >> shift.xy;
    return add_first(footprint, here, vec4(here.yzw, next.x), vec4(here.zw, next));
}

// Adds one plane to a column of the picture. It goes down, so that a row's sum serves all the pixels that need it.
fn resolve_plane(thread: vec2u, plane: u32, footprint: u32, is_last: bool) {
    let top = thread.y * COLUMN;
    var above = vec4(0u);
    var further_above = vec4(0u);
    for (var row = top; row < min(top + COLUMN, grid.pixels.y) + footprint - 1u; row++) {
        let lowest = sum_across(((plane * grid.plane_stride + row * grid.cell_stride) >> 2u) + thread.x, footprint);
        if row + 1u >= top + footprint {
            let y = row + 1u - footprint;
            let four = y * (grid.stride >> 2u) + thread.x;
            var sum = vec4(select(0u, grid.base, y < grid.cells.y));
            if plane != 0u {
                sum = picture[four];
            }
            sum = add_four(sum, add_first(footprint, lowest, above, further_above));
            if is_last && grid.mode == OF_SOLIDS {
                sum = vec4(solid_pixel(sum.x), solid_pixel(sum.y), solid_pixel(sum.z), solid_pixel(sum.w));
            }
            picture[four] = sum;
        }
        further_above = above;
        above = lowest;
    }
}

@compute @workgroup_size(64)
fn resolve(@builtin(global_invocation_id) thread: vec3u) {
    var left = select(grid.footprints, 0u, thread.x * 4u >= grid.pixels.x);
    for (var plane = 0u; left != 0u; plane++) {
        let footprint = countTrailingZeros(left);
        left &= left - 1u;
        resolve_plane(thread.xy, plane, footprint, left == 0u);
    }
}
