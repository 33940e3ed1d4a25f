// Each stage of solving the light, on the GPU. `src/render/light/cpu.rs` has the same loops.
// uses: light/cascades light/map

@group(0) @binding(0) var<uniform> grid: LightGrid;
@group(0) @binding(1) var<storage, read> cascades: array<Cascade>;
@group(0) @binding(2) var<storage, read> splatted: array<u32>;
@group(0) @binding(3) var<storage, read_write> media: array<Medium>;
@group(0) @binding(4) var<storage, read_write> crossings: array<Interval>;
@group(0) @binding(5) var<storage, read_write> light_rays: array<Interval>;
@group(0) @binding(6) var<storage, read_write> light_cones: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> light_probes: array<LightProbe>;
@group(0) @binding(8) var<storage, read_write> pixels: array<u32>;

// As `Stage` in `src/render/light/gpu.rs`.
const GATHER: u32 = 0u;
const CROSS: u32 = 1u;
const BOUNCE: u32 = 2u;
const COLLECT: u32 = 3u;
const SHOW: u32 = 4u;
const EXTEND: u32 = 5u;
const MERGE: u32 = 6u;
override STAGE: u32 = GATHER;

fn for_cell(at: vec2i) {
    let cell = light_cell(grid, at);
    if STAGE == GATHER {
        media[cell] = with_splat(grid, at, media[cell]);
    } else if STAGE == CROSS {
        crossings[cell] = crossing(grid, at, media[cell]);
    } else if STAGE == BOUNCE {
        crossings[cell] = bounced(grid, at, crossings[cell]);
    } else if STAGE == COLLECT {
        var probe = media[cell].direct;
        for (var quadrant = 0u; quadrant < 4u; quadrant++) {
            probe = with_quadrant(grid, probe, cascades[quadrant * MOST_CASCADES], at);
        }
        light_probes[cell] = probe;
    } else {
        let four = light_pixels(grid, at);
        for (var picture = 0; picture < 4; picture++) {
            pixels[u32(at.y + picture * grid.size.y) * grid.stride + u32(at.x)] = four[picture];
        }
    }
}

fn for_strand(level: u32, strand: u32, row: i32) {
    let cascade = cascades[level];
    let directions = u32(cascade.span) + u32(STAGE == EXTEND);
    let index = i32(strand / directions);
    let direction = i32(strand % directions);
    let column = cascade.first_column + index;
    if index >= cascade.columns || row >= cascade.rows {
        return;
    }
    let place = i32(strand) * cascade.rows + row;
    if STAGE == MERGE {
        let upper = cascades[level + 1u - cascade.is_top];
        let first = merged(half_cone_of(cascade, upper, column, direction, 0), row);
        light_cones[cascade.first_cone + place] = first + merged(half_cone_of(cascade, upper, column, direction, 1), row);
    } else if grid.level == 0u {
        light_rays[cascade.first_ray + place] = shortest_ray(grid, cascade, index, direction, row);
    } else {
        light_rays[cascade.first_ray + place] = extended(extension_of(cascades[level - 1u], column, direction), row);
    }
}

@compute @workgroup_size(64)
fn solve(@builtin(global_invocation_id) thread: vec3u) {
    if STAGE >= EXTEND {
        for_strand((thread.y & 3u) * MOST_CASCADES + grid.level, thread.y >> 2u, i32(thread.x));
    } else if i32(thread.x) < grid.size.x {
        for_cell(vec2i(thread.xy));
    }
}
