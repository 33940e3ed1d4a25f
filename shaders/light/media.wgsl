// The grid that light crosses: what is in each cell, and what arrives at each cell's top left corner, its probe.

struct LightGrid {
    ambient: vec4f,
    size: vec2i,
    // The optical depth of a cell of air.
    haze: f32,
    // The share of the light on a white wall that leaves it again.
    bounce: f32,
    // What a level of the splat that is being gathered adds to a cell's emission and to its depth.
    splat_gains: vec2f,
    splat_stride: u32,
    // Pixels from one row of the light map to the next.
    stride: u32,
    // Emission fades out over this many cells at the grid's edge, so that a light does not pop as it leaves.
    border: f32,
    // The cascade that a pass works on.
    @size(12) level: u32,
}

struct Medium {
    // What a ray gains by crossing the cell.
    emission: vec4f,
    // The optical depth of each channel; then how much of the cell is solid.
    depth: vec4f,
    // The colour of what is solid, times how much of the cell that is.
    albedo: vec4f,
    // What cone lights bring to the probe.
    direct: LightProbe,
}

struct LightProbe {
    // The mean over all directions.
    fluence: vec4f,
    // The sum of the directions that light comes from, each times its brightness.
    @size(16) toward: vec2f,
}

// What a stretch of a ray adds, and what it lets through from beyond.
struct Interval {
    radiance: vec4f,
    transmittance: vec4f,
}

// The mean length of a ray within a cell, in cells.
const SLANT: f32 = 1.12;
// A diffuse wall gives off about this much for each unit of fluence that meets it head on.
const DIFFUSION: f32 = 2.0;

fn brightness_of(light: vec4f) -> f32 {
    return light.x + light.y + light.z;
}

// A wall is blurred over its neighbours, so a cell that is half covered stops all light, and a faint edge stops none.
fn opacity_of(medium: Medium) -> f32 {
    return saturate((medium.depth.w - 0.15) / 0.33);
}

fn clearness(grid: LightGrid, medium: Medium) -> vec4f {
    return exp((medium.depth + vec4(grid.haze)) * -SLANT) * (1.0 - opacity_of(medium));
}

fn light_cell(grid: LightGrid, at: vec2i) -> i32 {
    let held = clamp(at, vec2(0), grid.size - vec2(1));
    return held.y * grid.size.x + held.x;
}

// What is emitted inside a wall stays there, or it would shine out of both faces.
fn crossing(grid: LightGrid, at: vec2i, medium: Medium) -> Interval {
    let from_edge = min(at, grid.size - vec2(1) - at);
    let fade = saturate(f32(min(from_edge.x, from_edge.y)) / grid.border);
    let clear = clearness(grid, medium);
    return Interval(medium.emission * (clear + vec4(1.0 - opacity_of(medium))) * (0.5 * fade), clear);
}

fn levels_of(pixel: u32) -> vec4f {
    return vec4(f32(pixel & 1023u), f32((pixel >> 10u) & 1023u), f32((pixel >> 20u) & 1023u), 0.0);
}

// A cell with the particles of a splat that has two pixels across it.
fn with_splat(grid: LightGrid, at: vec2i, medium: Medium) -> Medium {
    let first = 2u * (u32(at.y) * grid.splat_stride + u32(at.x));
    let upper = levels_of(splatted[first]) + levels_of(splatted[first + 1u]);
    let sum = upper + levels_of(splatted[first + grid.splat_stride]) + levels_of(splatted[first + grid.splat_stride + 1u]);
    return Medium(medium.emission + sum * grid.splat_gains.x, medium.depth + sum * grid.splat_gains.y, medium.albedo, medium.direct);
}

// What a cell gets back from the neighbour on one `side`, if that is more solid.
fn reflected(grid: LightGrid, at: vec2i, side: vec2i, solid: f32) -> vec4f {
    let wall = media[light_cell(grid, at + side)];
    let facing = opacity_of(wall) - solid;
    if facing <= 0.0 {
        return vec4(0.0);
    }
    let corner = at + max(side, vec2(0));
    let a = light_probes[light_cell(grid, corner)];
    let b = light_probes[light_cell(grid, corner + abs(side.yx))];
    let toward = (a.toward + b.toward) * vec2f(side);
    // Light that comes head on counts twice as much as light that grazes.
    let head_on = saturate(-(toward.x + toward.y) / max(brightness_of(a.fluence + b.fluence), 1e-6));
    return (a.fluence + b.fluence) * wall.albedo * (0.25 * (1.0 + head_on) * facing / wall.depth.w);
}

fn bounced(grid: LightGrid, at: vec2i, direct: Interval) -> Interval {
    let solid = opacity_of(media[light_cell(grid, at)]);
    let across = reflected(grid, at, vec2(1, 0), solid) + reflected(grid, at, vec2(-1, 0), solid);
    let all_round = across + reflected(grid, at, vec2(0, 1), solid) + reflected(grid, at, vec2(0, -1), solid);
    return Interval(direct.radiance + all_round * (DIFFUSION * grid.bounce * (1.0 - solid)), direct.transmittance);
}

// The way from a probe to the next, between two cells. It is open if either of them is.
fn link_of(grid: LightGrid, at: vec2i, way: vec2i) -> Interval {
    let cell = min(at, at + way);
    let a = crossings[light_cell(grid, cell)];
    let b = crossings[light_cell(grid, cell - abs(way.yx))];
    return Interval((a.radiance + b.radiance) * 0.5, max(a.transmittance, b.transmittance));
}
