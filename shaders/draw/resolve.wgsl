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

// `value` if particles cover two cells each way, and otherwise nothing.
fn if_wide(value: vec4u) -> vec4u {
    return value * (grid.footprint - 1u);
}

fn sum_across(x: u32, y: u32) -> vec4u {
    let four = y * (grid.cell_stride >> 2u) + x;
    let shift = select(LEVELS_SHIFT, 0u, grid.mode == OF_SOLIDS);
    let here = cells[four] >> vec4(shift);
    return add_four(here, if_wide(vec4(here.yzw, cells[four + 1u].x >> shift)));
}

fn pixels_of(sum: vec4u) -> vec4u {
    if grid.mode == OF_SOLIDS {
        return vec4(solid_pixel(sum.x), solid_pixel(sum.y), solid_pixel(sum.z), solid_pixel(sum.w));
    }
    return add_four(vec4(grid.base), sum);
}

// Each thread goes down a column, so that a row's sum serves the pixels above and below it.
@compute @workgroup_size(64)
fn resolve(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x * 4u >= grid.pixels.x {
        return;
    }
    let top = thread.y * COLUMN;
    var above = sum_across(thread.x, top);
    for (var y = top; y < min(top + COLUMN, grid.pixels.y); y++) {
        let below = sum_across(thread.x, y + grid.footprint - 1u);
        let sum = add_four(if_wide(above), below);
        picture[y * (grid.stride >> 2u) + thread.x] = pixels_of(sum);
        above = below;
    }
}
